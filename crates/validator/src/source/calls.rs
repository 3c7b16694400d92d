//! The calls of testlib in a syntax tree, and the literals around them.

use turnwise_syntax::Node;

use super::flow::{Guard, arguments};
use crate::wire::NodeKind;

/// The kind of value that a call reads, and whether it reads many of them.
pub fn read_of(call: Node) -> Option<(NodeKind, bool)> {
    let name =
        call.called_name().filter(|_| call.child("function").is_some_and(Node::is_member))?;
    let single = name.trim_end_matches('s');
    let kind = match single {
        "readInt" | "readInteger" | "readLong" | "readUnsignedLong" => NodeKind::Integer,
        "readReal" | "readDouble" | "readStrictReal" | "readStrictDouble" => NodeKind::Real,
        "readToken" | "readWord" | "readLine" | "readString" => NodeKind::Word,
        _ if reads_any_letter(call) => NodeKind::Word,
        _ => return None,
    };
    Some((kind, single != name))
}

/// Whether it takes one character, without saying which.
pub fn reads_any_letter(call: Node) -> bool {
    matches!(call.called_name(), Some("readChar" | "nextChar")) && arguments(call).is_empty()
}

pub fn is_peek(call: Node) -> bool {
    call.called_name() == Some("curChar")
}

/// What a check asks. The inner `None` is for one that fails whenever it is reached.
pub fn check_of(call: Node) -> Option<Option<Guard>> {
    let test = |holds| arguments(call).first().map(|&test| (test, holds));
    match call.called_name()? {
        "ensure" | "ensuref" | "assert" => Some(test(true)),
        "quitif" => Some(test(false)),
        "quitf" => Some(None),
        _ => None,
    }
}

/// The value of a number that is written out, if it is whole.
pub fn number(literal: Node) -> Option<i64> {
    // The body of a macro has the rest of its line.
    let text = literal.text().split("//").next()?.to_lowercase().replace(['\'', '(', ')', ' '], "");
    let digits = text.trim().trim_end_matches(['u', 'l']);
    let real = || digits.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as i64);
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok().or_else(real),
    }
}

/// What stands between the quotes of a string or a character.
pub fn text(literal: Node) -> Option<String> {
    let piece = |it: Node| match (it.kind(), it.text()) {
        (_, "\\n") => "\n".to_owned(),
        (_, "\\r") => "\r".to_owned(),
        (_, "\\t") => "\t".to_owned(),
        (_, "\\0") => "\0".to_owned(),
        ("escape_sequence", text) => text[1..].to_owned(),
        (_, text) => text.to_owned(),
    };
    literal.is_string().then(|| literal.parts().map(piece).collect())
}
