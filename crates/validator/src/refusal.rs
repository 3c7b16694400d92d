//! Why a validator has refused a text, at its place in that text.

use turnwise_shape::backend::{letters, one_of, spell_decimal};
use turnwise_text::{Diagnostic, Message, Spot, catalogue, message};

use super::wire::{NodeKind, Reply, Sighting};

catalogue!("../locales/validator");

/// The conditions that are matched here are the words of `support/testlib.h`.
pub fn refusal(reply: &Reply, text: &str) -> Diagnostic {
    let failure = &reply.failure;
    let Some(span) =
        Some(failure.span.clone()).filter(|it| failure.line != 0 && it.end <= text.len())
    else {
        return message!("refused").into();
    };
    let span =
        text.floor_char_boundary(span.start.min(span.end))..text.ceil_char_boundary(span.end);
    let at = |error| Diagnostic::at(Spot::new(text, span.clone()), error);
    let expected = |what: Message| message!("validator-expects", what = what);
    let is_latest = |it: &&Sighting| it.count > 0 && it.last_read == failure.progress.0;
    let latest = reply
        .nodes
        .iter()
        .filter(is_latest)
        .find(|it| !matches!(it.node.kind, NodeKind::Loop | NodeKind::Rest));
    match (&*failure.condition, latest) {
        ("the value must be in its range", Some(read)) => {
            let name = if read.name.is_empty() {
                message!("this-value")
            } else {
                message!("named-value", name = &read.name)
            };
            at(message!("not-allowed", name = name)).with_help(expected(allowed(read)))
        }
        ("a whole number must come", _) => at(expected(message!("a-whole-number"))),
        ("a real number must come", _) => at(expected(message!("a-real-number"))),
        ("a token must come", _) => at(expected(message!("a-word"))),
        ("a space must come", _) => at(expected(message!("a-space"))),
        ("the line must end", _) => at(expected(message!("the-lines-end"))),
        ("the input must end", _) => at(expected(message!("the-inputs-end"))),
        ("another character must come", _) => at(expected(message!("another-character"))),
        (check, _) => at(message!("refused-at", line = failure.line.to_string(), check = check)),
    }
}

fn allowed(read: &Sighting) -> Message {
    let (low, high) = read.range;
    match read.node.kind {
        NodeKind::Real => {
            let [low, high] = [low, high].map(|it| spell_decimal(it, read.places));
            message!("real-range", low = low, high = high)
        }
        NodeKind::Word if !read.choices.is_empty() => one_of(read.choices.iter().cloned()),
        NodeKind::Word if read.is_plain => {
            message!("word-range", low = low, high = high, letters = letters(&read.alphabet))
        }
        NodeKind::Word => message!("its-pattern", line = read.node.line.to_string()),
        _ => message!("whole-range", low = low, high = high),
    }
}
