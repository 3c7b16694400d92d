//! The functions and classes that a source defines.

use super::signature;
use crate::{Language, Node};

/// A function at the top of a source, or a method.
#[derive(Clone, Copy)]
pub struct Candidate<'t> {
    pub node: Node<'t>,
    pub name: &'t str,
    pub class: Option<Node<'t>>,
    pub is_private: bool,
}

impl Candidate<'_> {
    pub fn is_constructor(&self) -> bool {
        let makes_it = |it: Node| {
            [it.defined_name(), Some("__init__"), Some("constructor")].contains(&Some(self.name))
        };
        self.class.is_some_and(makes_it)
    }
}

/// The statements at the top of a source, without `export` or decorators.
pub fn top(root: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    root.parts().map(|it| it.child("declaration").or(it.child("definition")).unwrap_or(it))
}

pub fn is_class(node: &Node) -> bool {
    (node.kind().starts_with("class_") || node.kind() == "struct_specifier")
        && node.body().is_some()
}

/// The outer ones first. In Java, a file's name makes people nest a class in another.
pub fn classes(root: Node<'_>) -> Vec<Node<'_>> {
    let outer = top(root).filter(is_class);
    let inner = outer.clone().filter_map(Node::body).flat_map(Node::parts).filter(is_class);
    outer.chain(inner.filter(|_| root.language() == Language::Java)).collect()
}

pub fn functions(root: Node<'_>) -> impl Iterator<Item = Candidate<'_>> {
    top(root).filter_map(definition).map(|(node, name)| Candidate {
        node,
        name,
        class: None,
        is_private: name.starts_with('_'),
    })
}

/// With its constructors.
pub fn methods(class: Node<'_>) -> Vec<Candidate<'_>> {
    let mut is_hidden = class.kind() == "class_specifier";
    let mut found = Vec::new();
    for member in class.body().into_iter().flat_map(Node::parts) {
        if member.kind() == "access_specifier" {
            is_hidden = member.text() != "public";
        }
        let Some((node, name)) = definition(member) else { continue };
        let has = |word| {
            member.parts().any(|it| it.kind().contains("modifier") && it.text().contains(word))
        };
        let is_private = match node.language() {
            Language::Java => !has("public"),
            _ => is_hidden || has("private") || name.starts_with(['_', '#', '~']),
        };
        found.push(Candidate { node, name, class: Some(class), is_private });
    }
    found
}

/// The function that a statement defines, and its name.
pub fn definition(statement: Node<'_>) -> Option<(Node<'_>, &str)> {
    if statement.is_declaration() {
        let declarator = statement.parts().find(|it| it.kind() == "variable_declarator")?;
        let function = declarator.child("value").filter(|it| it.is_function())?;
        return Some((function, declarator.defined_name()?));
    }
    if let Some((name, function)) = assigned_function(statement) {
        return (name.kind() == "identifier").then(|| (function, name.text()));
    }
    if statement.kind().ends_with("field_definition") {
        let name = statement.child("name").or(statement.child("property"))?;
        return Some((statement.child("value").filter(|it| it.is_function())?, name.text()));
    }
    let function =
        Some(statement.child("definition").unwrap_or(statement)).filter(|it| it.is_function())?;
    let name = match function.language().is_native() {
        true => signature::declarator(function)?.child("declarator")?.text(),
        false => function.defined_name()?,
    };
    Some((function, name))
}

/// The two sides of a statement such as `f = function () {}`.
pub fn assigned_function(statement: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let assignment = statement.parts().next().filter(|it| it.is_assignment())?;
    let function = assignment.child("right").filter(|it| it.is_function())?;
    (statement.kind() == "expression_statement").then_some((assignment.child("left")?, function))
}
