//! Calls and results as people and sites write them: JSON, with Python's spellings too.

use std::borrow::Cow;
use std::ops::Range;

use turnwise_shape::Value;
use turnwise_text::{Diagnostic, Spot, message};

use crate::CATALOGUE;

const SIGNS: &[u8] = b"[](){}=";
/// More brackets than any argument that can be passed has around a value.
const DEEPEST: usize = 8;

/// Each bracket, string and word. Commas only part them.
pub fn pieces(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let (bytes, mut end) = (text.as_bytes(), 0);
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || *byte == b',';
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|it| !is_gap(it))?;
        let (first, rest) = (bytes[start], &bytes[start + 1..]);
        let length = match first {
            b'"' | b'\'' => {
                let mut is_escaped = false;
                let closes = |&byte: &u8| {
                    let was_escaped = is_escaped;
                    is_escaped = byte == b'\\' && !was_escaped;
                    byte == first && !was_escaped
                };
                rest.iter().position(closes).map(|at| at + 1)
            }
            _ if SIGNS.contains(&first) => Some(0),
            _ => rest.iter().position(|it| is_gap(it) || SIGNS.contains(it)),
        };
        end = start + 1 + length.unwrap_or(rest.len());
        Some(start..end)
    })
}

/// Each item of the list that a text starts with.
pub fn items(text: &str) -> Vec<Range<usize>> {
    let (mut items, mut depth) = (Vec::<Range<usize>>::new(), 0_usize);
    for span in pieces(text).skip(1) {
        match (items.last_mut().filter(|_| depth > 0), &text[span.clone()]) {
            (None, "]") => break,
            (None, _) => items.push(span.clone()),
            (Some(item), _) => item.end = span.end,
        }
        depth = depth + usize::from(&text[span.clone()] == "[") - usize::from(&text[span] == "]");
    }
    items
}

/// What a piece in quotes stands for.
pub fn unquoted(piece: &str) -> Option<Cow<'_, str>> {
    let quote = piece.chars().next().filter(|it| matches!(it, '"' | '\''))?;
    let inner = piece[1..].strip_suffix(quote)?;
    match (inner.contains('\\'), quote) {
        (false, _) => Some(inner.into()),
        (true, '"') => serde_json::from_str(piece).ok(),
        (true, _) => {
            serde_json::from_str(&format!("\"{}\"", inner.replace("\\'", "'").replace('"', "\\\"")))
                .ok()
        }
    }
}

pub fn truth(piece: &str) -> Option<bool> {
    ["false", "true"].iter().position(|it| piece.eq_ignore_ascii_case(it)).map(|it| it == 1)
}

pub fn is_null(piece: &str) -> bool {
    ["null", "None", "undefined"].contains(&piece)
}

/// With a space after each comma that is in no string.
pub fn spaced(text: &str) -> String {
    let mut end = 0;
    let each = pieces(text).flat_map(|piece| {
        let gap = &text[std::mem::replace(&mut end, piece.end)..piece.start];
        [if gap == "," { ", " } else { gap }, &text[piece]]
    });
    each.collect::<String>() + &text[end..]
}

/// Whether a text that does not fit a shape is meant as arguments.
pub fn is_call(text: &str) -> bool {
    text.contains(['(', '[', '"', '='])
}

/// The arguments in `f([1, 2], 3)`, in `nums = [1,2], k = 3`, or on a line each.
pub fn arguments(text: &str) -> Result<Vec<Value>, Diagnostic> {
    let error = |span| {
        Diagnostic::at(Spot::new(text, span), message!("not-an-argument"))
            .with_help(message!("call-example"))
    };
    let (mut pieces, mut values) = (pieces(text).peekable(), Vec::new());
    // For each open bracket, what closes it and the values before it. A call's own has none.
    let mut open: Vec<(&str, Option<Vec<Value>>)> = Vec::new();
    while let Some(span) = pieces.next() {
        let piece = &text[span.clone()];
        let is_name =
            piece.starts_with(|c: char| c.is_alphabetic() || c == '_') && truth(piece).is_none();
        if let Some(sign) = pieces.next_if(|it| is_name && matches!(&text[it.clone()], "(" | "=")) {
            open.extend((&text[sign] == "(").then_some((")", None)));
        } else if let Some(kind) =
            ["[", "(", "{"].iter().position(|it| *it == piece && open.len() < DEEPEST)
        {
            open.push((["]", ")", "}"][kind], Some(std::mem::take(&mut values))));
        } else if let Some((_, outer)) = open.pop_if(|it| it.0 == piece) {
            if let Some(outer) = outer {
                let items = std::mem::replace(&mut values, outer);
                values.push(Value::List(items.into()));
            }
        } else {
            values.push(single(piece).ok_or_else(|| error(span))?);
        }
    }
    let end = text.trim_end().len();
    if open.is_empty() { Ok(values) } else { Err(error(end..end)) }
}

fn single(piece: &str) -> Option<Value> {
    let real = || serde_json::from_str::<f64>(piece).ok().map(|_| Value::Real(piece.into()));
    let text = || unquoted(piece).map(|it| Value::Text(it.into()));
    piece
        .parse()
        .ok()
        .map(Value::Integer)
        .or_else(real)
        .or_else(text)
        .or(truth(piece).map(Value::Boolean))
        .or(is_null(piece).then_some(Value::Null))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_write_arguments_gives_the_same() {
        for text in [
            r#"solution([[3, 1], []], "a,\"b", true, 0.5)"#,
            "[[3,1],[]]\r\n\"a,\\\"b\"\r\ntrue\r\n0.5\r\n",
            r#"grid = [(3,1),()], s = 'a,"b', on = True, x = 0.5"#,
            "{{3, 1}, {}}\t'a,\"b'\ttrue\t0.5",
        ] {
            let values = Value::List(arguments(text).unwrap().into());
            assert_eq!(values.to_string(), r#"[[[3,1],[]],"a,\"b",true,0.5]"#, "{text}");
        }
    }

    #[test]
    fn what_is_no_argument_is_pointed_at() {
        let deep = "[".repeat(100_000);
        for (text, column) in
            [("f([1, 2)", 8), ("f([1], abc)", 8), ("f(\"a)", 3), ("[1", 3), ("'", 1), (&deep, 9)]
        {
            assert_eq!(arguments(text).unwrap_err().spot().unwrap().position.column, column);
        }
    }

    #[test]
    fn commas_in_strings_get_no_space() {
        assert_eq!(spaced("[[1,2],[\"a,b\"]]\n"), "[[1, 2], [\"a,b\"]]\n");
    }
}
