//! Strings made of parts, such as `f"{h: 00..23}:{m: 00..59}"`.

use std::mem;

use turnwise_text::message;

use super::{CATALOGUE, Parsed, Parser};
use crate::expr::Expr;
use crate::ids::{FieldId, MAX_AXES};
use crate::model::{Domain, Item, Kind, List};

impl Parser<'_> {
    pub(super) fn string(&mut self, name: &str, dimensions: Vec<Expr>) -> Parsed<Item> {
        let start = self.cursor.start();
        if self.strings == MAX_AXES {
            return Err(self.cursor.error_here(message!("too-deep", limit = MAX_AXES)));
        }
        let id = self.add(name, start..start, Kind::Hidden, Domain::indices(1));
        let outer = (mem::take(&mut self.is_alternative), self.array_start);
        self.array_start = if dimensions.is_empty() { outer.1 } else { Some(id) };
        self.strings += 1;
        self.cursor.eat("f");
        let parts = self.parts(name)?;
        self.strings -= 1;
        (self.is_alternative, self.array_start) = outer;
        self.fields[id].span = start..self.cursor.at;
        self.close_string(id, parts);
        if !dimensions.is_empty() {
            self.arrays.extend(id + 1..self.fields.len());
        }
        if self.cursor.eat_keyword("distinct") {
            if dimensions.is_empty() {
                self.check_across_rounds(&Domain::default(), self.cursor.since(start))?;
            }
            (self.fields[id].rules.distinct, self.looks_back) = (true, true);
        }
        Ok(Item { dimensions, ..Item::single(id) })
    }

    pub(super) fn close_string(&mut self, id: FieldId, parts: Vec<Item>) {
        let is_spaced =
            |part: &Item| part.list.as_ref().is_some_and(|it| it.separator.contains(' '));
        let has_spaces = parts.iter().any(|it| is_spaced(it) || self.may_hold(it.field, ' '));
        let may_be_empty = parts.iter().all(|part| {
            let may_have_none = |count: &Expr| match count {
                Expr::Field(field) => !self.fields[*field].domain.never_has(0),
                count => !matches!(count, Expr::Constant(1..)),
            };
            part.dimensions.iter().any(may_have_none) || self.may_be_empty(part.field)
        });
        self.adopt_later_fields(id);
        let field = &mut self.fields[id];
        (field.kind, field.has_spaces, field.may_be_empty) =
            (Kind::Parts(parts), has_spaces, may_be_empty);
    }

    /// Makes the fields after this one its parts or alternatives.
    pub(super) fn adopt_later_fields(&mut self, id: FieldId) {
        self.fields[id + 1..].iter_mut().for_each(|it| _ = it.within.get_or_insert(id));
    }

    /// From quote to quote.
    fn parts(&mut self, name: &str) -> Parsed<Vec<Item>> {
        let (open, text) = (self.cursor.at, self.cursor.text);
        let (quote, mut parts, mut fixed) =
            (text.as_bytes()[open].into(), Vec::new(), String::new());
        self.cursor.at += 1;
        loop {
            let (at, mut rest) = (self.cursor.at, text[self.cursor.at..].chars());
            let next = rest.next().filter(|c| !matches!(c, '\n' | '\r'));
            let next =
                next.ok_or_else(|| self.cursor.error(open..open + 1, message!("unclosed-string")))?;
            let is_doubled = matches!(next, '{' | '}') && rest.next() == Some(next);
            self.cursor.at += next.len_utf8() + usize::from(is_doubled);
            if is_doubled || (next != '{' && next != quote) {
                fixed.push(next);
                continue;
            }
            if !fixed.is_empty() {
                let span = at - fixed.len()..at;
                let kind = Kind::Choice(vec![mem::take(&mut fixed)]);
                parts.push(Item::single(self.add(name, span, kind, Domain::indices(1))));
                self.fields.last_mut().into_iter().for_each(|it| it.is_bare = true);
            }
            if next == quote {
                return Ok(parts);
            }
            let part = self.part(name).and_then(|part| self.cursor.expect("}").map(|()| part));
            parts.push(part.map_err(|error| match error.help() {
                [] => error.with_help(message!("parts-example")),
                _ => error,
            })?);
        }
    }

    /// What stands in a pair of braces. Without a name of its own, it has the string's.
    fn part(&mut self, outer_name: &str) -> Parsed<Item> {
        let (start, outer_axes) = (self.cursor.start(), self.axes.len());
        let outer_computed = mem::take(&mut self.computed);
        let mut ahead = self.cursor.clone();
        let name = ahead.name().filter(|_| ahead.skip_brackets() <= 1 && ahead.eat(":"));
        let (mut dimensions, mut own_count) = (Vec::new(), None);
        if let Some(name) = name {
            self.cursor.name();
            if self.cursor.eat("[") {
                let mut count = self.count()?;
                if self.cursor.eat_range_sign() {
                    let counts = Domain::range(count, self.count()?);
                    self.refuse_empty(&counts, self.cursor.since(start))?;
                    let id = self.add(
                        &format!("count({name})"),
                        self.cursor.since(start),
                        Kind::Hidden,
                        counts,
                    );
                    (count, own_count) = (Expr::Field(id), Some(id));
                }
                self.cursor.expect("]")?;
                self.enter_axis(&count, self.cursor.since(start))?;
                dimensions.push(count);
            }
            self.cursor.expect(":")?;
        }
        let span = start..start + name.map_or(0, str::len);
        let mut item = self.field(name.unwrap_or(outer_name), span, dimensions)?;
        self.axes.truncate(outer_axes);
        (item.stacked, item.own_count) = (false, own_count);
        item.computed = mem::replace(&mut self.computed, outer_computed);
        if !item.dimensions.is_empty() {
            item.list = Some(self.separator()?);
            self.arrays.push(item.field);
        }
        self.fields[item.field].is_bare = name.is_none();
        name.map_or(Ok(()), |_| self.declare(item.field)).map(|()| item)
    }

    /// What an example such as `as "1,2,3"` has between its values, or else a space.
    fn separator(&mut self) -> Parsed<List> {
        let start = self.cursor.start();
        let example =
            if self.cursor.eat_keyword("as") { self.cursor.quoted_text()? } else { Some("1 2 3") };
        let list =
            example.and_then(List::like).filter(|it| it.open.is_empty() && it.close.is_empty());
        list.ok_or_else(|| self.cursor.error(self.cursor.since(start), message!("bad-separator")))
    }
}
