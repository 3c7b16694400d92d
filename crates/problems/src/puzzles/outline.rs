//! A puzzle file with its lists left for later.
//!
//! The TOML parser holds some 200 bytes for each number until it has read them all. So one quick
//! pass blanks out each innermost value in brackets, and refuses a file that is too large:
//!
//! ```text
//! left = [1, 0, -1]     ──>     left = [        ]
//! ```
//!
//! What remains is small, has everything in its old place, and each list is parsed when needed.

use std::ops::Range;

use toml::de::DeValue;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::toml_text::Value;

/// The most words, signs, spaces and line breaks in the outline, and in any one list.
pub const MOST_TOKENS: usize = 500_000;

/// A value whose closing bracket is still to come.
struct Open {
    inside: usize,
    closer: TokenKind,
    tokens_before: usize,
    values: usize,
}

/// The outline, or the place at which there are too many tokens or values in a list.
pub fn outline(text: &str, most_values: usize) -> Result<String, Range<usize>> {
    let mut outline = text.as_bytes().to_vec();
    let (mut open, mut previous, mut tokens) = (None::<Open>, TokenKind::Newline, 0);
    for token in Source::new(text).lex() {
        let (kind, span) = (token.kind(), token.span().start()..token.span().end());
        tokens += 1;
        if tokens - open.as_ref().map_or(0, |list| list.tokens_before) > MOST_TOKENS {
            return Err(span);
        }
        let opened = |closer| {
            let list = Open { inside: span.end, closer, tokens_before: tokens, values: 1 };
            (previous == TokenKind::Equals).then_some(list)
        };
        match (kind, &mut open) {
            (TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment, _) => continue,
            (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket, _)
                if tokens > MOST_TOKENS =>
            {
                return Err(span);
            }
            (TokenKind::LeftSquareBracket, _) => open = opened(TokenKind::RightSquareBracket),
            (TokenKind::LeftCurlyBracket, _) => open = opened(TokenKind::RightCurlyBracket),
            (_, Some(list)) if kind == list.closer => {
                outline[list.inside..span.start].fill(b' ');
                (tokens, open) = (list.tokens_before + 2, None);
            }
            (_, Some(list)) if previous == TokenKind::Comma => {
                list.values += 1;
                if list.values > most_values {
                    return Err(span);
                }
            }
            _ => {}
        }
        previous = kind;
    }
    Ok(String::from_utf8(outline).expect("only whole tokens were blanked"))
}

/// Whether this value of the outline may have had more in it.
pub fn is_blanked(value: &Value, text: &str) -> bool {
    match value.get_ref() {
        DeValue::Array(items) => items.is_empty(),
        DeValue::Table(table) => table.is_empty() && text[value.span()].starts_with('{'),
        _ => false,
    }
}
