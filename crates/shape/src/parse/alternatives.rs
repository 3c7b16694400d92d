//! A value that may be of several kinds, as in `1..9 | null`.

use std::ops::Range;

use super::{Cursor, Parsed, Parser};
use crate::expr::Expr;
use crate::model::{Domain, Item, Kind, NULL};

impl Parser<'_> {
    /// Whether the next value has alternatives that are neither all words nor all numbers.
    pub(super) fn has_mixed_alternatives(&self) -> bool {
        let pieces = pieces(self.cursor.clone());
        let is_word = |piece: &&str| {
            let mut cursor = Cursor { text: piece, at: 0 };
            let word = cursor.quoted().ok().flatten().or_else(|| cursor.name());
            word.is_some() && (cursor.rest().is_empty() || cursor.peek_name().is_some())
        };
        let is_number = |piece: &&str| {
            let name = Cursor { text: piece, at: 0 }.name();
            !piece.starts_with(['"', '\'', '[']) && !self.is_null(name)
        };
        pieces.len() > 1 && !pieces.iter().all(is_word) && !pieces.iter().all(is_number)
    }

    fn is_null(&self, name: Option<&str>) -> bool {
        name.is_some_and(|it| [NULL, "None"].contains(&it) && self.lookup(it).is_none())
    }

    pub(super) fn alternatives(
        &mut self,
        name: &str,
        span: Range<usize>,
        dimensions: Vec<Expr>,
    ) -> Parsed<Item> {
        let either = self.add(name, span.clone(), Kind::Hidden, Domain::default());
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.cursor.eat("|") {
            let next = self.cursor.peek_name();
            alternatives.push(if self.is_null(next) {
                self.cursor.name();
                self.add(name, span.clone(), Kind::Choice(vec![NULL.into()]), Domain::indices(1))
            } else {
                self.is_alternative = true;
                let alternative = self.field(name, span.clone(), Vec::new());
                self.is_alternative = false;
                self.axes.truncate(self.fields[either].axes.len());
                alternative?.field
            });
        }
        self.fields[either + 1..].iter_mut().for_each(|it| _ = it.within.get_or_insert(either));
        let has_spaces = alternatives.iter().any(|&it| self.fields[it].is_line());
        let field = &mut self.fields[either];
        (field.domain, field.has_spaces) = (Domain::indices(alternatives.len()), has_spaces);
        field.kind = Kind::Either(alternatives);
        Ok(Item {
            stacked: has_spaces && !dimensions.is_empty(),
            dimensions,
            ..Item::single(either)
        })
    }

    /// Takes the `|` before more numbers or words of the same value.
    pub(super) fn eat_bar(&mut self) -> bool {
        !self.is_alternative && self.cursor.eat("|")
    }
}

/// The texts between the bars of the value that comes next.
fn pieces(mut cursor: Cursor<'_>) -> Vec<&str> {
    let text = cursor.rest();
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
    let (mut closer, mut is_escaped, mut end) = (None, false, text.len());
    for (at, c) in text.char_indices() {
        match (c, closer) {
            ('\n' | '\r', _) | ('#' | ';', None) => end = at,
            (_, Some(']')) if is_escaped => is_escaped = false,
            ('\\', Some(']')) => is_escaped = true,
            (_, Some(sign)) => closer = Some(sign).filter(|&sign| sign != c),
            ('"' | '\'', _) => closer = Some(c),
            ('[', _) => closer = Some(']'),
            ('(' | '{', _) => depth += 1,
            (')' | '}' | ',', _) if depth == 0 => end = at,
            (')' | '}', _) => depth -= 1,
            ('|', _) if depth == 0 => {
                pieces.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
        if end == at {
            break;
        }
    }
    pieces.push(text[start..end].trim());
    pieces
}
