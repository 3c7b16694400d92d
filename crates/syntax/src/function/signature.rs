//! Reading a function's parameters and result, from its syntax or else from its documentation.

use super::{Candidate, Function, Parameter, Returns, Scalar, Site, Type, c_arrays};
use crate::{Aliases, Language, Node};

pub fn read(&Candidate { node, name, class, .. }: &Candidate) -> Function {
    let is_method = class.is_some();
    let (language, aliases) = (node.language(), Aliases::of(node.tree().root()));
    let list = declarator(node).unwrap_or(node).child("parameters");
    let parts = list.into_iter().flat_map(Node::parts).chain(node.child("parameter"));
    // In Kotlin, a default value stands beside its parameter.
    let parts = parts.filter(|it| language != Language::Kotlin || it.kind().ends_with("parameter"));
    let is_programmers = name == "solution" && (!is_method || language.is_jvm());
    let is_static =
        node.parent().is_some_and(|it| it.parts().any(|it| it.text() == "@staticmethod"));
    let has_self = [Language::Python, Language::C].contains(&language) && is_method && !is_static;
    let parameter = |part: Node| {
        let name = name_in(part)?;
        let stated = type_of(part, name).or_else(|| documented(node, Some(name.text())));
        let declared = stated.and_then(|text| Type::parse(language, &text, &aliases));
        let is_optional =
            !language.is_jvm() && part.children().any(|it| ["=", "?"].contains(&it.kind()));
        let uses = node.descendants().filter(|it| it.is_token() && it.text() == name.text());
        let is_used_as_sequence = uses.clone().any(is_taken_as_sequence);
        let declared = declared.or_else(|| node_by_use(name, uses).filter(|_| !is_programmers));
        Some(Parameter { name: name.text().to_owned(), declared, is_optional, is_used_as_sequence })
    };
    let stated = match declarator(node).and_then(|it| it.child("declarator")) {
        Some(name) => Some(node.tree().text()[node.range().start..name.range().start].to_owned()),
        None => node.child("return_type").or(node.child("type")).map(annotation),
    };
    let mut result = match stated.or_else(|| documented(node, None)) {
        Some(text) if is_void(&text) => Returns::Void,
        Some(text) => Returns::Value(Type::parse(language, &text, &aliases)),
        None if gives_a_value(node) => Returns::Value(None),
        None => Returns::Nothing,
    };
    let start = statement(node).range().start;
    let end = node.body().map_or(node.range().end, |it| it.range().start);
    let last = node.children().take_while(|it| it.range().end <= end && it.kind() != ":").last();
    let head = &node.tree().text()[start..last.map_or(end, |it| it.range().end)];
    let mut parameters = parts.skip(usize::from(has_self)).filter_map(parameter).collect();
    if language == Language::C {
        c_arrays::gather(&mut parameters, &mut result);
    }
    Function {
        site: if is_programmers { Site::Programmers } else { Site::LeetCode },
        name: name.to_owned(),
        symbol: name.to_owned(),
        class: class.map(path),
        signature: head.split_whitespace().collect::<Vec<_>>().join(" "),
        parameters,
        result,
        methods: Vec::new(),
    }
}

fn is_void(stated: &str) -> bool {
    let last = stated.split_whitespace().last();
    matches!(last, Some("void" | "None" | "Unit")) && !stated.contains('|')
}

/// A class's name, as `Outer$Inner` if it is nested.
pub fn path(class: Node) -> String {
    let mut names = Vec::from_iter(class.upwards().filter_map(Node::defined_name));
    names.reverse();
    names.join("$")
}

/// The type of a parameter that states none, if it is used as a node, or is named as one in a source
/// that follows links.
fn node_by_use<'t>(name: Node<'t>, uses: impl Iterator<Item = Node<'t>>) -> Option<Type> {
    let linked_by = |member: Node| match member.parts().last()?.text() {
        _ if !member.is_member() || member.field() == "function" => None,
        "next" => Some(Scalar::ListNode),
        "left" | "right" => Some(Scalar::TreeNode),
        _ => None,
    };
    let usual = [("head", Scalar::ListNode), ("root", Scalar::TreeNode)];
    let named = usual.iter().find(|it| name.text().starts_with(it.0)).map(|it| it.1);
    let all = name.tree().root().descendants();
    let named = named.filter(|&it| all.clone().any(|member| linked_by(member) == Some(it)));
    let mut members = uses.filter(|it| it.previous_sibling().is_none()).filter_map(Node::parent);
    members.find_map(linked_by).or(named).map(|it| Type::of_nodes(it, 0))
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
    let holder =
        ["name", "declarator", "left", "pattern"].iter().find_map(|it| parameter.child(it));
    let is_rest = parameter.kind().contains("splat");
    holder
        .unwrap_or(parameter)
        .descendants()
        .find(|it| ["identifier", "simple_identifier"].contains(&it.kind()) && !is_rest)
}

/// TypeScript's grammar counts the colon as part of the type.
fn annotation(node: Node) -> String {
    node.text().trim_start_matches([':', ' ']).to_owned()
}

fn type_of(parameter: Node, name: Node) -> Option<String> {
    if !parameter.language().is_typed() || parameter.language() == Language::Kotlin {
        return parameter.child("type").map(annotation);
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
