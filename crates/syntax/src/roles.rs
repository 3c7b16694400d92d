//! What a node is, in words that hold for the grammars of [`Language::WITH_ROLES`].

use crate::tree::MACRO_LOOP;
use crate::{Language, Node};

impl<'t> Node<'t> {
    /// Whether its parts are statements that run one after another.
    pub fn is_block(self) -> bool {
        match self.kind() {
            "program" => self.language() == Language::JavaScript,
            "function_body" => self.text().starts_with('{'),
            "block" => self.parent_kind() != "match_statement",
            "module" | "compound_statement" | "statement_block" | "constructor_body" => true,
            "switch_block_statement_group"
            | "case_statement"
            | "switch_case"
            | "switch_default" => true,
            _ => false,
        }
    }

    /// Whether it is a statement that runs where it stands. A block is none.
    pub fn is_statement(self) -> bool {
        let is_in_block = || self.parent().is_some_and(Self::is_block);
        match self.kind() {
            "compound_statement" | "case_statement" => false,
            "switch_expression" => is_in_block(),
            _ if self.is_declaration() => is_in_block(),
            // In the head of a `for`, and after the arrow of a `case`, it stands for an expression.
            _ if matches!(self.field(), "initializer" | "condition") => false,
            _ if self.parent_kind() == "switch_rule" => false,
            kind => {
                (kind.ends_with("_statement") || self.is_loop())
                    && self.parent_kind() != "translation_unit"
            }
        }
    }

    /// Whether it declares variables.
    pub fn is_declaration(self) -> bool {
        matches!(
            self.kind(),
            "declaration"
                | "field_declaration"
                | "local_variable_declaration"
                | "lexical_declaration"
                | "variable_declaration"
        )
    }

    /// Whether it is a loop statement.
    pub fn is_loop(self) -> bool {
        matches!(
            self.kind(),
            "for_statement"
                | "while_statement"
                | "do_statement"
                | "enhanced_for_statement"
                | "for_range_loop"
                | "for_in_statement"
                | MACRO_LOOP
        )
    }

    /// Whether it defines a function, with or without a name.
    pub fn is_function(self) -> bool {
        self.is_named()
            && matches!(
                self.kind(),
                "function_definition"
                    | "function_declaration"
                    | "function_expression"
                    | "method_declaration"
                    | "method_definition"
                    | "constructor_declaration"
                    | "arrow_function"
                    | "lambda_expression"
                    | "lambda"
            )
    }

    /// The innermost function around it, or else the root.
    pub fn function(self) -> Self {
        self.upwards().find(|node| node.is_function()).unwrap_or(self.tree().root())
    }

    /// What a loop repeats, a function does, or an `if` does when its condition holds.
    pub fn body(self) -> Option<Self> {
        self.child("body").or_else(|| self.child("consequence"))
    }

    /// The name that a function or class defines.
    pub fn defined_name(self) -> Option<&'t str> {
        let declarators =
            std::iter::successors(self.child("declarator"), |it| it.child("declarator"));
        Some(self.child("name").or(declarators.last())?.text())
    }

    /// Whether it only puts parentheses around an expression.
    pub fn is_parenthesized(self) -> bool {
        matches!(self.kind(), "parenthesized_expression" | "condition_clause")
            && self.parts().count() == 1
    }

    /// The expression inside any parentheses.
    pub fn bare(self) -> Self {
        let inner = |node: &Self| node.parts().next().filter(|_| node.is_parenthesized());
        std::iter::successors(Some(self), inner).last().unwrap_or(self)
    }

    /// The expression with any parentheses around it.
    pub fn dressed(self) -> Self {
        let outer = self.upwards().skip(1).take_while(|node| node.is_parenthesized());
        outer.last().unwrap_or(self)
    }

    /// Whether it is the whole condition of a branch or a loop, without parentheses.
    pub fn is_condition(self) -> bool {
        let (outer, is_bare) = (self.dressed(), self.is_named() && !self.is_parenthesized());
        let after = |word| outer.previous_sibling().is_some_and(|it| it.kind() == word);
        is_bare
            && match outer.parent_kind() {
                "switch_statement" | "switch_expression" | MACRO_LOOP => false,
                "conditional_expression" | "if_clause" if self.language() == Language::Python => {
                    after("if")
                }
                _ => outer.field() == "condition" && !self.kind().ends_with("statement"),
            }
    }

    /// The operator of a unary or binary operation, or of an assignment.
    pub fn operator(self) -> Option<Self> {
        let is_operation = matches!(
            self.kind(),
            "binary_expression"
                | "binary_operator"
                | "boolean_operator"
                | "comparison_operator"
                | "unary_expression"
                | "unary_operator"
                | "not_operator"
                | "update_expression"
                | "assignment"
                | "augmented_assignment"
                | "assignment_expression"
                | "augmented_assignment_expression"
        );
        is_operation.then(|| self.children().find(|child| !child.is_named()))?
    }

    /// Whether it gives a variable a new value, as `=`, `+=` and `++` do.
    pub fn is_assignment(self) -> bool {
        self.kind().contains("assignment") && self.operator().is_some()
            || self.kind() == "update_expression"
    }

    /// Whether it calls a function.
    pub fn is_call(self) -> bool {
        matches!(self.kind(), "call" | "call_expression" | "method_invocation")
    }

    /// The last word before a call's arguments, such as `max` for `Math.max(a, b)`.
    pub fn called_name(self) -> Option<&'t str> {
        let callee =
            self.child("name").or_else(|| self.child("function")).filter(|_| self.is_call())?;
        Some(callee.descendants().next_back()?.text())
    }

    /// Whether it takes an item of a container.
    pub fn is_subscript(self) -> bool {
        matches!(self.kind(), "subscript" | "subscript_expression" | "array_access")
    }

    /// Whether it takes a field or a method of an object.
    pub fn is_member(self) -> bool {
        matches!(
            self.kind(),
            "attribute" | "field_access" | "field_expression" | "member_expression"
        )
    }

    /// Whether it is a number, written out.
    pub fn is_number(self) -> bool {
        match self.kind() {
            "integer" | "float" | "number" => self.is_named(),
            "number_literal"
            | "decimal_integer_literal"
            | "hex_integer_literal"
            | "decimal_floating_point_literal" => true,
            "preproc_arg" => self.text().trim().parse::<f64>().is_ok(),
            _ => false,
        }
    }

    /// Whether it is a string or a character, written out.
    pub fn is_string(self) -> bool {
        matches!(
            self.kind(),
            "string" | "string_literal" | "template_string" | "char_literal" | "character_literal"
        )
    }
}

#[cfg(test)]
mod tests {
    use crate::{Language, Node, Tree};

    #[test]
    fn the_same_program_has_the_same_roles_in_every_language() {
        let body = "while (f(a[i]) < 9) { if (!p) i += 1; /* no */ }";
        for (language, code) in [
            (
                Language::Python,
                "def g():\n while f(a[i]) < 9:\n  if not p: i += 1  # no\n".to_owned(),
            ),
            (Language::Java, format!("class A {{ void g() {{ {body} }} }}")),
            (Language::C, format!("void g() {{ {body} }}")),
            (Language::Cpp, format!("void g() {{ {body} }}")),
            (Language::JavaScript, format!("function g() {{ {body} }}")),
        ] {
            let tree = Tree::parse(language, &code).unwrap();
            let all = |is: fn(Node) -> bool| {
                Vec::from_iter(tree.root().descendants().filter(|&it| is(it)))
            };
            assert_eq!(all(|it| it.is_statement()).len(), 3, "{code}");
            assert_eq!(all(|it| it.is_condition()).len(), 2, "{code}");
            assert_eq!(all(|it| it.is_condition())[0].operator().unwrap().text(), "<");
            assert_eq!(all(|it| it.is_call())[0].called_name(), Some("f"));
            assert_eq!(all(|it| it.is_subscript())[0].text(), "a[i]");
            assert_eq!(all(|it| it.is_number()).len(), 2, "{code}");
            let assignment = all(|it| it.is_assignment())[0];
            assert_eq!(assignment.function().defined_name(), Some("g"));
            assert_eq!(tree.covering(assignment.range()), assignment);
            assert!(!all(|it| it.kind() == "if_statement")[0].text().contains("no\n"));
        }
    }
}
