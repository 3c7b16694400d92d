//! What can be told of a solution from its source alone: its variables, and what its expressions hold.

mod inference;
pub mod precedence;
mod rough_type;
mod unused;
mod variables;

use std::collections::HashMap;

use turnwise_syntax::{Aliases, Function, Language, Node, Tree};

use crate::tuning::{DEEPEST_SOURCE, LONGEST_SOURCE};
pub use rough_type::RoughType;
pub use variables::Variable;

pub struct Program<'t> {
    pub tree: &'t Tree,
    pub variables: Vec<Variable<'t>>,
    /// Places in `variables`, by name.
    named: HashMap<&'t str, Vec<usize>>,
    aliases: Aliases<'t>,
    /// What a site calls, if it is no whole program.
    pub function: Option<&'t Function>,
    /// The names and long numbers that it takes remainders by, or calls `mod`.
    pub moduli: Vec<Node<'t>>,
}

/// A function or class with one of these in its name only reads or prints, and is seldom at fault.
const PLUMBING: [&str; 10] =
    ["read", "next", "scan", "input", "print", "write", "flush", "output", "fastio", "buffer"];

impl<'t> Program<'t> {
    pub fn new(tree: &'t Tree, function: Option<&'t Function>) -> Self {
        let aliases = Aliases::of(tree.root());
        let mut program = Self {
            tree,
            variables: Vec::new(),
            named: HashMap::new(),
            aliases,
            function,
            moduli: Vec::new(),
        };
        program.find_variables();
        program.infer_variables();
        program.moduli = tree.root().descendants().filter(|&it| program.is_modulus(it)).collect();
        program
    }

    pub fn language(&self) -> Language {
        self.tree.language()
    }

    /// A function-style solution reads and prints nothing, whatever its names.
    pub fn is_plumbing(&self, node: Node) -> bool {
        let owners =
            node.upwards().filter(|it| it.is_function() || it.kind().starts_with("class_"));
        self.function.is_none() && owners.filter_map(Node::defined_name).any(is_about_io)
    }

    fn is_modulus(&self, node: Node) -> bool {
        let operator = node.parent().and_then(Node::operator).map(Node::text);
        let is_divisor = node.field() == "right" && matches!(operator, Some("%" | "%="));
        match self.variable(node) {
            Some(variable) => {
                is_divisor || (variable.origin == node && node.text().eq_ignore_ascii_case("mod"))
            }
            None => is_divisor && node.is_number() && node.text().len() > 4,
        }
    }

    /// Whether a node is an expression whose value is used, so that another could take its place.
    pub fn is_value(&self, node: Node) -> bool {
        let Some(parent) = node.dressed().parent() else { return false };
        let is_used = !matches!(
            parent.kind(),
            "expression_statement" | "delete_statement" | "pointer_expression" | "decorator"
        ) && !matches!(
            node.dressed().field(),
            "function" | "update" | "increment" | "constructor"
        );
        is_used && self.is_expression(node) && !is_target(node) && !is_stream(node)
    }

    pub fn is_expression(&self, node: Node) -> bool {
        if node.is_token() && node.kind().ends_with("identifier") {
            return self.variable(node).is_some() && !self.is_declared_at(node);
        }
        node.is_named()
            && (node.operator().is_some() && !node.is_assignment()
                || node.is_call()
                || node.is_subscript()
                || node.is_member()
                || node.is_number() && node.kind() != "preproc_arg"
                || node.is_string()
                || matches!(
                    node.kind(),
                    "conditional_expression"
                        | "ternary_expression"
                        | "cast_expression"
                        | "true"
                        | "false"
                        | "list"
                        | "list_comprehension"
                ))
    }
}

/// Whether something is stored in it.
pub fn is_target(node: Node) -> bool {
    let groups = ["pattern_list", "tuple_pattern", "list_pattern", "array_pattern"];
    let whole = node.upwards().find(|it| !groups.contains(&it.parent_kind())).unwrap_or(node);
    whole.parent().is_some_and(|parent| match parent.operator().map(Node::text) {
        Some(">>") => whole.field() == "right" && is_stream(parent),
        _ if parent.kind() == "update_expression" => true,
        _ => {
            whole.field() == "left" && (parent.is_assignment() || parent.kind().starts_with("for_"))
        }
    })
}

/// Whether it is `cin` or `cout`, with or without operands.
pub fn is_stream(node: Node) -> bool {
    let shifted =
        |node: &Node<'_>| node.operator().is_some_and(|it| matches!(it.text(), "<<" | ">>"));
    let mut lefts =
        std::iter::successors(Some(node), |it| it.child("left").filter(|_| shifted(it)));
    node.language() == Language::Cpp
        && lefts.any(|it| matches!(it.text().trim_start_matches("std::"), "cin" | "cout" | "cerr"))
}

pub fn is_about_io(name: &str) -> bool {
    let name = name.to_lowercase();
    PLUMBING.iter().any(|word| name.contains(word))
}

/// The statement or declaration that a node is part of.
pub fn statement_of(node: Node) -> Option<Node> {
    let is_outside = |it: Node| it.is_declaration() && it.function().parent().is_none();
    node.upwards().find(|&it| it.is_statement() || is_outside(it))
}

/// The nodes of a statement that are in no statement inside it.
pub fn head(statement: Node) -> impl Iterator<Item = Node> {
    let mut open = vec![statement];
    std::iter::from_fn(move || {
        let node = open.pop()?;
        open.extend(
            Vec::from_iter(node.children().filter(|it| !it.is_statement())).into_iter().rev(),
        );
        Some(node)
    })
}

/// The tree to edit. `None` if the source is past the limits.
pub fn parse(language: Language, source: &str, function: Option<&Function>) -> Option<Tree> {
    let tree = Tree::parse(language, Some(source).filter(|it| it.len() <= LONGEST_SOURCE)?)?;
    let is_deep = tree
        .root()
        .descendants()
        .any(|it| it.is_token() && it.upwards().nth(DEEPEST_SOURCE).is_some());
    match language {
        _ if is_deep => None,
        Language::Java if !tree.root().has_error() => {
            Tree::parse(language, &unused::blanked(&tree, function))
        }
        _ => Some(tree),
    }
}
