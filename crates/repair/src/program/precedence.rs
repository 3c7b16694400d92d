//! How tightly expressions bind, and so where parentheses are needed.

use turnwise_syntax::{Language, Node};

/// That of a name, a call or anything else that never needs parentheses.
pub const ATOM: u8 = 17;
const UNARY: u8 = 15;
const CHOICE: u8 = 2;

pub fn of(node: Node) -> u8 {
    let is_python = node.language() == Language::Python;
    match (node.kind(), node.operator().map_or("", Node::kind)) {
        ("expression_list" | "comma_expression" | "sequence_expression", _) => 0,
        ("conditional_expression" | "ternary_expression", _) => CHOICE,
        ("not_operator", _) => 5,
        ("comparison_operator", _) => 6,
        (
            "unary_expression" | "unary_operator" | "update_expression" | "cast_expression"
            | "pointer_expression",
            _,
        ) => UNARY,
        _ if node.is_assignment() || node.is_function() => 1,
        _ if node.is_number() && node.text().starts_with('-') => UNARY,
        (_, "||" | "or" | "??") => 3,
        (_, "&&" | "and") => 4,
        (_, "|") => 7,
        (_, "^") => 8,
        (_, "&") => 9,
        (_, "==" | "!=" | "===" | "!==") if !is_python => 10,
        (_, "<" | "<=" | ">" | ">=" | "in" | "instanceof") => 11,
        (_, "<<" | ">>" | ">>>") => 12,
        (_, "+" | "-") => 13,
        (_, "*" | "/" | "//" | "%") => 14,
        (_, "**") => 16,
        _ => ATOM,
    }
}

/// The least that an expression needs to stand in this node's place without parentheses.
pub fn needed(node: Node) -> u8 {
    let Some(parent) = node.parent() else { return 0 };
    let (own, is_first) = (of(parent), node.range().start == parent.range().start);
    match own {
        ATOM if is_first && (parent.is_call() || parent.is_subscript() || parent.is_member()) => {
            ATOM
        }
        ATOM if matches!(parent.kind(), "list_splat" | "for_in_clause" | "if_clause") => CHOICE + 1,
        ATOM | 0 | 1 => 1,
        5 | UNARY => own,
        CHOICE | 6 | 16 => own + 1,
        _ => own + u8::from(!is_first),
    }
}

/// The text, in parentheses if it binds less tightly than is needed.
pub fn enclosed(text: &str, precedence: u8, needed: u8) -> String {
    if precedence < needed { format!("({text})") } else { text.to_owned() }
}
