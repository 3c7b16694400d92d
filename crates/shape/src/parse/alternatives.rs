//! A value that may be of several kinds, as in `1..9 | null`.

use std::ops::Range;

use turnwise_text::message;

use super::{CATALOGUE, Cursor, Parsed, Parser};
use crate::expr::Expr;
use crate::model::{Domain, Item, Kind, NULL};

impl<'a> Parser<'a> {
    /// Whether the next value has alternatives that are neither all words nor all numbers.
    pub(super) fn has_mixed_alternatives(&self) -> bool {
        let bars = self.cursor.outline().take_while(|it| it.1 != ',').filter(|it| it.1 == '|');
        let starts = [self.cursor.at].into_iter().chain(bars.map(|it| it.0 + 1));
        let pieces = Vec::from_iter(starts.map(|at| Cursor { at, ..self.cursor }));
        pieces.len() > 1
            && !pieces.iter().all(|it| self.is_word(it.clone()))
            && !pieces.iter().all(|it| self.is_number(it.clone()))
    }

    fn is_word(&self, mut piece: Cursor<'a>) -> bool {
        // Alone among words, a list's name is one more word.
        let is_bare = piece.clone().name().is_some() && !self.has_draw_word(piece.clone());
        if piece.has_parts() || (self.is_drawn(piece.clone()) && (self.strings > 0 || !is_bare)) {
            return false;
        }
        let word = piece.quoted_text().ok().flatten().or_else(|| piece.name());
        word.is_some()
            && !piece.rest().starts_with(['.', '~', '(', '[', '+', '-', '*', '/', '%', '^'])
    }

    fn is_number(&self, mut piece: Cursor<'a>) -> bool {
        let is_quoted = piece.rest().starts_with(['"', '\'']);
        let is_other =
            piece.rest().starts_with('[') || piece.has_parts() || self.is_drawn(piece.clone());
        !(is_other || self.is_null(piece.peek_name()) || (is_quoted && self.is_word(piece)))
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
        let (mut alternatives, outer_names) = (Vec::new(), self.names.len());
        while alternatives.is_empty() || self.cursor.eat("|") {
            let (start, next) = (self.cursor.start(), self.cursor.peek_name());
            let alternative = if self.is_null(next) {
                self.cursor.name();
                self.add(name, span.clone(), Kind::Choice(vec![NULL.into()]), Domain::indices(1))
            } else {
                self.is_alternative = true;
                let alternative = self.field(name, span.clone(), Vec::new())?.field;
                self.is_alternative = false;
                self.axes.truncate(self.fields[either].axes.len());
                self.names.truncate(outer_names);
                alternative
            };
            let is_ruled = |id: usize| {
                let field = &self.fields[id];
                let is_own = field.rules.of_letters
                    || field.depth() > self.axes.len()
                    || matches!(field.kind, Kind::Drawn(_));
                (field.rules.distinct || field.rules.sorted) && !is_own
            };
            if (alternative..self.fields.len()).any(is_ruled) {
                return Err(self
                    .cursor
                    .error(self.cursor.since(start), message!("rule-in-alternative")));
            }
            self.fields[alternative].is_bare = true;
            alternatives.push(alternative);
        }
        let has_spaces = alternatives.iter().any(|&it| self.may_hold(it, ' '));
        let may_be_empty = alternatives.iter().any(|&it| self.may_be_empty(it));
        self.adopt_later_fields(either);
        let field = &mut self.fields[either];
        (field.has_spaces, field.may_be_empty) = (has_spaces, may_be_empty);
        (field.domain, field.kind) =
            (Domain::indices(alternatives.len()), Kind::Either(alternatives));
        Ok(Item { dimensions, ..Item::single(either) })
    }

    /// Takes the `|` before more numbers or words of the same value.
    pub(super) fn eat_bar(&mut self) -> bool {
        !self.is_alternative && self.cursor.eat("|")
    }
}
