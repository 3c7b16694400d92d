//! Reading a function's parameters and result, from its syntax or else from its documentation.

use super::{Candidate, Function, Parameter, Returns, Site, Type};
use crate::{Aliases, Language, Node};

pub fn read(&Candidate { node, name, class, .. }: &Candidate) -> Function {
    let is_method = class.is_some();
    let (language, aliases) = (node.language(), Aliases::of(node.tree().root()));
    let list = declarator(node).unwrap_or(node).child("parameters");
    let parts = list.into_iter().flat_map(Node::parts).chain(node.child("parameter"));
    let is_static =
        node.parent().is_some_and(|it| it.parts().any(|it| it.text() == "@staticmethod"));
    let has_self = language == Language::Python && is_method && !is_static;
    let parameter = |part: Node| {
        let name = name_in(part)?;
        let stated = type_of(part, name).or_else(|| documented(node, Some(name.text())));
        let declared = stated.and_then(|text| Type::parse(language, &text, &aliases));
        let is_optional = part.children().any(|it| it.kind() == "=");
        let mut uses = node.descendants().filter(|it| it.is_token() && it.text() == name.text());
        let is_used_as_sequence = uses.any(is_taken_as_sequence);
        Some(Parameter { name: name.text().to_owned(), declared, is_optional, is_used_as_sequence })
    };
    let stated = match declarator(node).and_then(|it| it.child("declarator")) {
        Some(name) => Some(node.tree().text()[node.range().start..name.range().start].to_owned()),
        None => node.child("return_type").or(node.child("type")).map(|it| it.text().to_owned()),
    };
    let result = match stated.or_else(|| documented(node, None)) {
        Some(text) if matches!(text.split_whitespace().last(), Some("void" | "None")) => {
            Returns::Void
        }
        Some(text) => Returns::Value(Type::parse(language, &text, &aliases)),
        None if gives_a_value(node) => Returns::Value(None),
        None => Returns::Nothing,
    };
    let start = statement(node).range().start;
    let end = node.body().map_or(node.range().end, |it| it.range().start);
    let last = node.children().take_while(|it| it.range().end <= end && it.kind() != ":").last();
    let head = &node.tree().text()[start..last.map_or(end, |it| it.range().end)];
    let is_programmers = name == "solution" && (!is_method || language == Language::Java);
    Function {
        site: if is_programmers { Site::Programmers } else { Site::LeetCode },
        name: name.to_owned(),
        class: class.map(|class| {
            let mut names = Vec::from_iter(class.upwards().filter_map(Node::defined_name));
            names.reverse();
            names.join("$")
        }),
        signature: head.split_whitespace().collect::<Vec<_>>().join(" "),
        parameters: parts.skip(usize::from(has_self)).filter_map(parameter).collect(),
        result,
    }
}

/// In C and C++, the part of a definition that has its name and parameters.
pub fn declarator(function: Node<'_>) -> Option<Node<'_>> {
    function.child("declarator")?.descendants().find(|it| it.kind() == "function_declarator")
}

/// Whether a comment gives the types of its parameters, as LeetCode's templates do.
pub fn is_documented(function: Node) -> bool {
    comment(function).contains("@param {")
}

/// The function, or the declaration that gives it its name.
fn statement(function: Node<'_>) -> Node<'_> {
    let declaration = function
        .upwards()
        .take(3)
        .find(|it| it.is_declaration() || it.kind() == "expression_statement");
    declaration.unwrap_or(function)
}

fn is_taken_as_sequence(name: Node) -> bool {
    const TAKERS: [&str; 8] =
        ["len", "set", "list", "sorted", "sum", "enumerate", "zip", "Counter"];
    name.parent().is_some_and(|parent| {
        let is_owner =
            (parent.is_subscript() || parent.is_member()) && parent.parts().next() == Some(name);
        let is_looped_over = parent.kind().starts_with("for") && name.field() == "right";
        is_owner
            || is_looped_over
            || parent.parent().and_then(Node::called_name).is_some_and(|it| TAKERS.contains(&it))
    })
}

fn name_in(parameter: Node<'_>) -> Option<Node<'_>> {
    let holder = ["name", "declarator", "left"].iter().find_map(|it| parameter.child(it));
    let is_rest = parameter.kind().contains("splat");
    holder.unwrap_or(parameter).descendants().find(|it| it.kind() == "identifier" && !is_rest)
}

fn type_of(parameter: Node, name: Node) -> Option<String> {
    if !parameter.language().is_typed() {
        return parameter.child("type").map(|it| it.text().to_owned());
    }
    let (text, whole) = (parameter.tree().text(), parameter.range());
    let after = text[name.range().end..whole.end].split('=').next().unwrap_or_default();
    Some(format!("{}{after}", text[whole.start..name.range().start].trim_end()))
}

/// The text before a JavaScript function, or a Python function's docstring.
fn comment(function: Node<'_>) -> &str {
    if function.language() == Language::Python {
        let first = function.body().and_then(|it| it.parts().next()?.parts().next());
        return first.filter(|it| it.is_string()).map_or("", Node::text);
    }
    let statement = statement(function);
    let start = statement.previous_sibling().map_or(0, |it| it.range().end);
    let before = &function.tree().text()[start..statement.range().start];
    before.rsplit("/**").next().unwrap_or_default()
}

/// The type of a parameter or of the result, as in `@param {number[]} nums` or `:rtype: int`.
fn documented(function: Node, parameter: Option<&str>) -> Option<String> {
    let in_line = |line: &str| {
        let text = match (
            line.split_once('{').and_then(|it| Some((it.0, it.1.split_once('}')?))),
            parameter,
        ) {
            (Some((tag, (text, rest))), Some(name)) => (tag.contains("@param")
                && rest.split_whitespace().next() == Some(name))
            .then_some(text),
            (Some((tag, (text, _))), None) => tag.contains("@return").then_some(text),
            (None, Some(name)) => line.trim().strip_prefix(&format!(":type {name}:")),
            (None, None) => line.trim().strip_prefix(":rtype:")?.split(" Do not ").next(),
        };
        Some(text?.trim().to_owned())
    };
    comment(function).lines().find_map(in_line)
}

fn gives_a_value(function: Node) -> bool {
    let gives = |it: &Node| match it.kind() {
        "return_statement" => it.parts().any(|value| value.kind() != "none"),
        kind => kind == "yield",
    };
    function.body().is_some_and(|it| !it.is_block())
        || function.descendants().filter(gives).any(|it| it.function() == function)
}
