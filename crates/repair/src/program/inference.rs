//! A rough guess at what an expression holds. A wrong guess only costs a candidate.

use turnwise_syntax::{Language, Node};

use super::rough_type::Base;
use super::{Program, RoughType, Variable};

const NUMBER_TYPES: &str = "int long short char byte float double unsigned signed size_t int64_t uint64_t \
    int32_t __int128 Integer Long Double Character";
const SEQUENCES: [&str; 6] = ["vector", "array", "deque", "List", "ArrayList", "LinkedList"];
const NUMBER_CALLS: &str = "len int float abs pow sum ord round size length sqrt floor ceil gcd count index \
    indexOf nextInt nextLong parseInt parseLong charAt Number bisect_left bisect_right";
const TRUTH_CALLS: &str =
    "any all empty isEmpty equals contains containsKey startswith startsWith has includes";
const TEXT_CALLS: &str =
    "input str chr strip rstrip join substr substring toString readLine readline next nextToken";
const ITERATOR_CALLS: &str =
    "begin end rbegin rend lower_bound upper_bound max_element min_element";
const LIST_CALLS: &str =
    "list sorted set dict deque split defaultdict Counter range map zip enumerate";

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|each| each == word)
}

impl<'t> Program<'t> {
    /// In order, so that a variable's initial value can use the types of earlier ones.
    pub(super) fn infer_variables(&mut self) {
        for place in 0..self.variables.len() {
            self.variables[place].rough_type = self.type_of_variable(&self.variables[place]);
        }
    }

    fn type_of_variable(&self, variable: &Variable<'t>) -> RoughType<'t> {
        let declared = variable.declaration().filter(|_| self.language().is_typed());
        let declared =
            declared.and_then(|it| it.child("type")).map(|it| self.type_named(it.text()));
        if let Some(rough_type) = declared.filter(|it| it.base != Base::Unknown) {
            let declarators = variable
                .origin
                .upwards()
                .skip(1)
                .take_while(|it| it.kind().ends_with("declarator"));
            let brackets = declarators.map(|it| match it.kind() {
                "array_declarator" | "pointer_declarator" => 1,
                _ => it.child("dimensions").map_or(0, |it| it.text().matches('[').count()),
            });
            return RoughType { depth: rough_type.depth + brackets.sum::<usize>(), ..rough_type };
        }
        let initial = variable.initial_value().map(|it| self.type_of(it));
        (initial.filter(|&it| it != RoughType::UNKNOWN))
            .or_else(|| variable.mentions.iter().find_map(|&it| Self::type_by_use(it)))
            .unwrap_or(RoughType::UNKNOWN)
    }

    pub fn type_of(&self, node: Node<'t>) -> RoughType<'t> {
        let (node, language) = (node.bare(), self.language());
        let (first, last) = (node.parts().next(), node.parts().last());
        let type_of =
            |part: Option<Node<'t>>| part.map_or(RoughType::UNKNOWN, |it| self.type_of(it));
        match (node.kind(), node.operator().map_or("", Node::kind)) {
            ("char_literal" | "character_literal", _) => RoughType::NUMBER,
            _ if node.is_number() => RoughType::NUMBER,
            _ if node.is_string() => RoughType::of(Base::Text),
            ("true" | "false" | "comparison_operator" | "not_operator" | "boolean_operator", _)
            | (_, "!" | "&&" | "||" | "<" | "<=" | ">" | ">=" | "==" | "!=" | "===" | "!==") => {
                RoughType::of(Base::Truth)
            }
            ("list" | "array" | "tuple" | "set" | "dictionary", _) | ("list_comprehension", _) => {
                let item = type_of(first);
                RoughType { depth: item.depth + 1, ..item }
            }
            ("conditional_expression", _) if language == Language::Python => type_of(first),
            ("conditional_expression" | "ternary_expression", _) => type_of(last),
            ("cast_expression", _) => {
                first.map_or(RoughType::UNKNOWN, |it| self.type_named(it.text()))
            }
            (_, "+" | "*") if first != last => match (type_of(first), type_of(last)) {
                (RoughType::NUMBER | RoughType::UNKNOWN, RoughType::NUMBER)
                | (RoughType::NUMBER, RoughType::UNKNOWN) => RoughType::NUMBER,
                (RoughType::NUMBER | RoughType::UNKNOWN, other) | (other, _) => other,
            },
            (_, "=") => type_of(last),
            (_, operator) if !operator.is_empty() => RoughType::NUMBER,
            _ if node.is_subscript() && last.is_some_and(|it| it.kind() == "slice") => {
                type_of(first)
            }
            _ if node.is_subscript() => type_of(first).item(language),
            _ if node.is_member() && last.is_some_and(|it| it.text() == "length") => {
                RoughType::NUMBER
            }
            _ if node.is_member() && first.is_some_and(|it| it.text() == "System") => {
                RoughType::OPAQUE
            }
            _ if node.is_call() => self.type_of_call(node),
            _ => self.variable(node).map_or(RoughType::UNKNOWN, |it| it.rough_type),
        }
    }

    /// Whether arithmetic on it makes sense.
    pub fn is_numeric(&self, node: Node<'t>) -> bool {
        let rough_type = self.type_of(node);
        let could_be =
            rough_type == RoughType::UNKNOWN && !is_used_as_container(node) && !node.is_condition();
        rough_type == RoughType::NUMBER || could_be
    }

    /// Whether it may be a Java object, which `==` compares by identity.
    pub fn is_object(&self, node: Node<'t>) -> bool {
        let first = node.descendants().find_map(|it| self.variable(it));
        let declared = first.and_then(Variable::declaration).and_then(|it| it.child("type"));
        let is_boxed = declared.is_some_and(|it| it.text().contains(char::is_uppercase));
        let is_plain = node.operator().is_some()
            || node.is_number()
            || matches!(node.called_name(), Some("size" | "length" | "charAt"));
        !is_plain
            && (is_boxed
                || self.type_of(node).is_text()
                || self.type_of(node) == RoughType::UNKNOWN)
    }

    fn type_of_call(&self, call: Node<'t>) -> RoughType<'t> {
        let name = call.called_name().unwrap_or_default();
        let arguments = call.child("arguments").into_iter().flat_map(Node::parts);
        match name {
            "min" | "max" if arguments.clone().count() > 1 => RoughType::NUMBER,
            "get" if self.language() == Language::Java => call
                .child("object")
                .map_or(RoughType::UNKNOWN, |it| self.type_of(it).item(Language::Java)),
            _ if is_among(ITERATOR_CALLS, name) && self.language() == Language::Cpp => {
                RoughType::OPAQUE
            }
            _ if is_among(NUMBER_CALLS, name) => RoughType::NUMBER,
            _ if is_among(TRUTH_CALLS, name) => RoughType::of(Base::Truth),
            _ if is_among(TEXT_CALLS, name) => RoughType::of(Base::Text),
            _ if is_among(LIST_CALLS, name) => RoughType::LIST,
            _ => RoughType::UNKNOWN,
        }
    }

    fn type_named(&self, text: &'t str) -> RoughType<'t> {
        let words = self.aliases.resolve(text);
        let mut depth = words.iter().filter(|it| **it == "[]").count();
        let mut words =
            words.into_iter().filter(|it| !is_among("[] * std const struct java util", it));
        let word = words.find(|word| {
            depth += usize::from(SEQUENCES.contains(word));
            !SEQUENCES.contains(word)
        });
        let base = match word.unwrap_or("auto") {
            "auto" | "var" => Base::Unknown,
            "bool" | "boolean" | "Boolean" => Base::Truth,
            "string" | "String" => Base::Text,
            word if is_among(NUMBER_TYPES, word) => Base::Number,
            name => Base::Other { name, has_arguments: words.next().is_some() },
        };
        RoughType { base, depth }
    }

    /// For a variable with no declared type, what one of its uses shows.
    fn type_by_use(node: Node) -> Option<RoughType<'t>> {
        let outer = node.dressed();
        let operator = outer.parent().and_then(Node::operator).map_or("", Node::kind);
        let is_index = outer.parent().is_some_and(Node::is_subscript);
        match operator {
            _ if is_used_as_container(node) => Some(RoughType::LIST),
            "-" | "/" | "//" | "%" | "<<" | ">>" | "**" | "<" | "<=" | ">" | ">=" | "-=" => {
                Some(RoughType::NUMBER)
            }
            _ => (is_index || callee_around(outer) == Some("range")).then_some(RoughType::NUMBER),
        }
    }
}

fn is_used_as_container(node: Node) -> bool {
    let (outer, Some(parent)) = (node.dressed(), node.dressed().parent()) else { return false };
    let is_first = outer.range().start == parent.range().start;
    let is_iterated = parent.kind().contains("for_") && matches!(outer.field(), "right" | "value");
    is_iterated
        || (is_first && (parent.is_subscript() || parent.is_member() || parent.is_call()))
        || outer.previous_sibling().is_some_and(|it| matches!(it.kind(), "in" | "not in"))
        || parent.kind() == "list_splat"
        || callee_around(outer)
            .is_some_and(|it| is_among("len sum sorted list set enumerate zip join map", it))
}

/// The function that it is an argument of.
fn callee_around(node: Node<'_>) -> Option<&str> {
    node.parent().filter(|it| it.field() == "arguments")?.parent()?.called_name()
}
