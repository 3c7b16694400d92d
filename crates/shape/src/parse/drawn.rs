//! A value that is drawn from earlier ones: `names`, `from a once`, `permutation of a`.

use std::mem;
use std::ops::Range;

use turnwise_text::message;

use super::later::Task;
use super::{CATALOGUE, Cursor, Parsed, Parser};
use crate::expr::{Expr, Operator};
use crate::ids::FieldId;
use crate::model::{
    Computed, Domain, Draw, Formula, Item, Kind, Leaf, List, Reach, Series, origin,
};

/// The words before the name of what is drawn from.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Bare,
    From,
    Permutation,
    Subsequence,
}

fn way(cursor: &mut Cursor) -> Way {
    let words = |cursor: &mut Cursor| {
        let way = match cursor.name()? {
            "from" | "in" => Way::From,
            "one" if cursor.eat_keyword("of") => Way::From,
            "permutation" | "anagram" if cursor.eat_keyword("of") => Way::Permutation,
            "subsequence" if cursor.eat_keyword("of") => Way::Subsequence,
            _ => return None,
        };
        let is_rule = |name: &str| ["distinct", "sorted", "except", "total", "as"].contains(&name);
        cursor.peek_name().filter(|name| !is_rule(name)).map(|_| way)
    };
    cursor.attempt(words).unwrap_or(Way::Bare)
}

impl<'a> Parser<'a> {
    pub(super) fn has_draw_word(&self, mut cursor: Cursor) -> bool {
        way(&mut cursor) != Way::Bare || (cursor.name().is_some() && cursor.member().is_some())
    }

    /// Whether a drawn value comes next.
    pub(super) fn is_drawn(&self, mut cursor: Cursor<'a>) -> bool {
        if self.has_draw_word(cursor.clone()) {
            return true;
        }
        let Some(Ok(Some(field))) = cursor.name().map(|name| self.earlier_field(name, 0)) else {
            return false;
        };
        let mut inside = cursor.clone();
        if inside.eat("[") {
            return inside.outline().any(|(at, _)| Cursor { at, ..inside }.eat_range_sign());
        }
        let is_alone = !cursor.clone().eat_range_sign()
            && !cursor.rest().starts_with(['(', '+', '-', '*', '/', '%', '^']);
        let kind = &self.fields[origin(&self.fields, field).0].kind;
        is_alone
            && !(self.is_single(field)
                && matches!(kind, Kind::Number | Kind::Hidden | Kind::Stamp(_)))
    }

    pub(super) fn drawn(
        &mut self,
        name: &str,
        span: Range<usize>,
        dimensions: Vec<Expr>,
    ) -> Parsed<Item> {
        let start = self.cursor.start();
        let way = way(&mut self.cursor);
        let source = self.cursor.peek_name().and_then(|it| self.lookup(it));
        let is_word = source.is_some_and(|it| self.is_single(it) && self.measured(it) != it);
        if (is_word || dimensions.is_empty()) && matches!(way, Way::Permutation | Way::Subsequence)
        {
            return Ok(Item { dimensions, ..self.drawn_word(name, span, way)? });
        }
        let id = self.drawn_field(name, span, way)?;
        let is_sliced = self.cursor.eat("[");
        if is_sliced {
            let (first, last) = self.range()?;
            self.cursor.expect("]")?;
            let (low, high) = &mut self.fields[id].domain.ranges[0];
            *low = Expr::binary(Operator::Max, low.clone(), first.plus(-1));
            *high = Expr::binary(Operator::Min, high.clone(), last.plus(-1));
        }
        let (once, distinct) =
            (self.cursor.eat_keyword("once"), self.cursor.eat_keyword("distinct"));
        let (field, whole) = (&mut self.fields[id], self.cursor.since(start));
        field.rules.distinct = distinct;
        if let Kind::Drawn(draw) = &mut field.kind {
            draw.once |= once;
            let is_ruled = distinct || draw.once;
            if (is_sliced && (is_ruled || draw.in_order))
                || (distinct && draw.in_order)
                || self.fields.len() > id + 1
            {
                return Err(self.cursor.error(whole, message!("bad-draw")));
            } else if is_ruled && dimensions.is_empty() && !self.is_alternative {
                self.check_across_rounds(&Domain::default(), whole)?;
            }
        }
        Ok(Item { dimensions, ..Item::single(id) })
    }

    /// A word with the letters of an earlier one.
    fn drawn_word(&mut self, name: &str, span: Range<usize>, way: Way) -> Parsed<Item> {
        let (start, source) = (self.cursor.start(), self.cursor.peek_name().unwrap_or_default());
        let word = self.lookup(source).filter(|&it| self.is_single(it));
        let Some(&Kind::Letters { length, .. }) = word.map(|it| &self.fields[it].kind) else {
            return Err(self.cursor.error_here(message!(
                "draw-needs-count",
                name = name,
                source = source
            )));
        };
        let id = self.add(name, start..start + source.len(), Kind::Hidden, Domain::indices(1));
        let (outer_axes, outer_computed) = (self.axes.len(), mem::take(&mut self.computed));
        let own_count = (way == Way::Subsequence).then(|| {
            let least = Expr::binary(Operator::Min, Expr::Field(length), Expr::Constant(1));
            self.add(
                &format!("len({name})"),
                span.clone(),
                Kind::Hidden,
                Domain::range(least, Expr::Field(length)),
            )
        });
        let count = Expr::Field(own_count.unwrap_or(length));
        self.enter_axis(&count, span.clone())?;
        let letters = self.drawn_field(name, span, way)?;
        self.axes.truncate(outer_axes);
        self.fields[letters].is_bare = true;
        let computed = mem::replace(&mut self.computed, outer_computed);
        let (dimensions, list) = (vec![count], List::like("123"));
        self.close_string(
            id,
            vec![Item { dimensions, list, computed, own_count, ..Item::single(letters) }],
        );
        self.fields[id].may_be_empty = !self.fields[length].domain.never_has(0);
        Ok(Item::single(id))
    }

    /// Adds the field, after a hidden one for how many values it can choose from. The name of its
    /// source comes next.
    fn drawn_field(&mut self, name: &str, span: Range<usize>, way: Way) -> Parsed<FieldId> {
        let (at, mut ahead) = (self.cursor.start(), self.cursor.clone());
        let is_ahead =
            ahead.name().is_some_and(|form| ahead.member().is_some() && !self.has_ended_form(form));
        let size = self.add_computed(at..ahead.at);
        let domain = Domain::range(Expr::Constant(0), Expr::Field(size).plus(-1));
        // Until its source is known, it is its own.
        let source =
            Series { field: size + 1, depth: 0, whole: way == Way::Bare, reach: Reach::Ended };
        let draw =
            Draw { source, once: way == Way::Permutation, in_order: way == Way::Subsequence };
        let known = if is_ahead && self.put_off(Task::Source(size + 1)) {
            self.cursor = ahead;
            None
        } else {
            Some(self.source(way == Way::Bare)?)
        };
        let id = self.add(name, span, Kind::Drawn(draw), domain);
        known.into_iter().for_each(|source| self.set_source(id, source));
        Ok(id)
    }

    /// One word gives its letters, unless it is named alone. So does a grid.
    pub(super) fn source(&mut self, is_bare: bool) -> Parsed<Series> {
        let start = self.cursor.start();
        let name = self.cursor.peek_name().unwrap_or_default();
        let Some((field, is_running)) = self.earlier_name()? else {
            return Err(self.unknown_name(name));
        };
        let first = &self.fields[origin(&self.fields, field).0];
        if matches!(first.kind, Kind::Hidden | Kind::Drawn(_)) {
            return Err(self.cursor.error(self.cursor.since(start), message!("bad-source")));
        }
        let is_word = matches!(self.fields[field].kind, Kind::Letters { .. });
        let gives_letters =
            self.is_grid(field) || (self.is_single(field) && !is_bare && !is_running);
        Ok(self.series(field, is_word && !gives_letters, is_running))
    }

    pub(super) fn set_source(&mut self, id: FieldId, source: Series) {
        let size = Formula::new(self.leaf(Leaf::Size(source)), &self.leaves);
        self.fields[id - 1].computed =
            Some(Computed { about: self.about(&size.value), formula: size });
        if let Kind::Drawn(draw) = &mut self.fields[id].kind {
            draw.source = source;
        }
        let may_be_empty = !origin(&self.fields, id).1 && self.may_be_empty(source.field);
        (self.fields[id].has_spaces, self.fields[id].may_be_empty) =
            (self.may_hold(id, ' '), may_be_empty);
    }
}
