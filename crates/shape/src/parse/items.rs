//! The values on one line.

use turnwise_text::{Diagnostic, message};

use super::{CATALOGUE, Cursor, Parsed, Parser};
use crate::expr::Expr;
use crate::ids::FieldId;
use crate::model::{Domain, Item, Kind, List};

impl Parser<'_> {
    /// A line's values. `literal` is the first of them, if it has been parsed already.
    /// A form may have values that need their own lines.
    pub(super) fn items(
        &mut self,
        mut literal: Option<FieldId>,
        is_form: bool,
    ) -> Parsed<Vec<Item>> {
        let starts_a_value = |c: char| c.is_alphanumeric() || "_'\"".contains(c);
        let mut items = Vec::new();
        loop {
            if literal.is_none() {
                literal = self.literal()?;
            }
            items.push(literal.map_or_else(|| self.item(), |field| Ok(Item::single(field)))?);
            self.refuse_thousands()?;
            // After a fixed word or number, the comma may be left out.
            let goes_on = literal.take().is_some()
                && self.cursor.rest().starts_with(starts_a_value)
                && !self.cursor.clone().eat_any_where();
            if !(goes_on || self.cursor.eat(",")) {
                break;
            }
        }
        for item in items.iter().filter(|_| items.len() > 1 && !is_form) {
            let field = &self.fields[item.field];
            if self.may_hold(item.field, ' ') || item.list.is_some() {
                return Err(self.cursor.error(field.span.clone(), message!("line-alone")));
            } else if item.dimensions.len() > 1 || item.stacked {
                return Err(self.cursor.error(field.span.clone(), message!("grid-alone")));
            }
        }
        Ok(items)
    }

    /// `1..100,000` would quietly be `1..100` and then a fixed 0.
    fn refuse_thousands(&mut self) -> Parsed<()> {
        let is_digit = |c: char| c.is_ascii_digit();
        let after = self.cursor.rest().strip_prefix(',').unwrap_or_default();
        let digits = after.len() - after.trim_start_matches(is_digit).len();
        match digits == 3 && self.cursor.text[..self.cursor.at].ends_with(is_digit) {
            true => Err(self.cursor.error_here(message!("thousands"))),
            false => Ok(()),
        }
    }

    fn item(&mut self) -> Parsed<Item> {
        let start = self.cursor.start();
        match self.cursor.name() {
            None => Err(self.cursor.error_here(message!("expected-value"))),
            Some("repeat") => {
                Err(self.cursor.error(self.cursor.since(start), message!("repeat-alone")))
            }
            Some(name) => self.named_item(name, start, false),
        }
    }

    /// What follows a name, which stands at `start`. It is `counted` after `[i in 1..n]`.
    pub(super) fn named_item(&mut self, name: &str, start: usize, counted: bool) -> Parsed<Item> {
        let (outer_axes, mut dimensions) = (self.axes.len(), Vec::new());
        while !counted && dimensions.len() < 2 && self.cursor.eat("[") {
            let (first, count) = (self.cursor.start(), self.count()?);
            if self.cursor.eat_range_sign() {
                let text = |start| self.cursor.text[start..self.cursor.end_of_line()].trim();
                let (range, last) = (text(first), text(self.cursor.at));
                let message = match self.count()? {
                    Expr::Constant(_) => message!("range-as-count", name = name, range = range),
                    _ => message!("places-as-count", name = name, range = range, last = last),
                };
                return Err(self.cursor.error(self.cursor.since(first), message));
            }
            self.cursor.expect("]")?;
            self.enter_axis(&count, self.cursor.since(start))?;
            dimensions.push(count);
        }
        // In `u, v: 1..n`, the range is parsed once for each name.
        let (rest, comma) = (self.cursor.rest(), self.cursor.at);
        let shared = rest.find([':', ';', '#', '}', '\n', '\r']).filter(|_| rest.starts_with(','));
        self.cursor.at += shared.unwrap_or(0);
        if !self.cursor.eat(":") {
            self.cursor.at = comma;
            return Err(Self::lacks_colon(&mut self.cursor, name));
        }
        let width = dimensions.get(1).cloned();
        let mut item = self.field(name, start..start + name.len(), dimensions)?;
        item.computed = std::mem::take(&mut self.computed);
        if self.fields[item.field].is_line() {
            if item.dimensions.len() > 1 {
                return Err(self.cursor.error(start..start + name.len(), message!("line-alone")));
            }
            (item.stacked, self.reads_lines) = (!item.dimensions.is_empty(), true);
        }
        let has_cells = item.dimensions.len() == 1
            || !matches!(self.fields[item.field].kind, Kind::Letters { .. });
        self.widths.extend(width.filter(|_| has_cells).map(|width| (item.field, width)));
        if !counted && !self.linked(&mut item)? {
            item.list = self.list(&item)?;
        }
        if shared.is_some() {
            self.doubt_columns(&item, start);
            self.cursor.at = comma;
        }
        self.axes.truncate(outer_axes);
        self.declare(item.field)?;
        self.arrays.extend((!item.dimensions.is_empty()).then_some(item.field));
        Ok(item)
    }

    pub(super) fn lacks_colon(cursor: &mut Cursor, name: &str) -> Diagnostic {
        let error = cursor.error_here(message!("expected-symbol", symbol = ":"));
        error.with_help(match cursor.peek_name() {
            Some(next) => message!("names-need-commas", name = name, next = next),
            None => message!("value-example", name = name),
        })
    }

    /// Whether a token of this field may have this character.
    pub(super) fn may_hold(&self, id: FieldId, c: char) -> bool {
        let field = &self.fields[id];
        if c == ' ' && matches!(field.kind, Kind::Parts(_) | Kind::Either(_)) {
            return field.has_spaces;
        }
        match &field.kind {
            Kind::Letters { alphabet, .. } => alphabet.has(c),
            Kind::Stamp(stamp) => stamp.may_hold(c),
            Kind::Drawn(draw) => draw.source.field != id && self.may_hold(draw.source.field, c),
            Kind::Parts(parts) => parts.iter().any(|part| {
                part.list.as_ref().is_some_and(|it| it.separator.contains(c))
                    || self.may_hold(part.field, c)
            }),
            Kind::Choice(words) => words.iter().any(|word| word.contains(c)),
            Kind::Either(alternatives) => alternatives.iter().any(|&it| self.may_hold(it, c)),
            Kind::Decimal(_) => c.is_ascii_digit() || "-.".contains(c),
            _ => c.is_ascii_digit() || (c == '-' && !field.is_never_negative()),
        }
    }

    /// Whether a token of this field may have no characters.
    pub(super) fn may_be_empty(&self, id: FieldId) -> bool {
        match self.fields[id].kind {
            Kind::Letters { length, .. } => !self.fields[length].domain.never_has(0),
            _ => self.fields[id].may_be_empty,
        }
    }

    /// `as "[1,2,3]"`, which shows by example how an array is written, if that comes next.
    fn list(&mut self, item: &Item) -> Parsed<Option<List>> {
        let start = self.cursor.start();
        if !self.cursor.eat_keyword("as") {
            return Ok(None);
        }
        let example = self.cursor.quoted_text()?.unwrap_or_default();
        let is_in_values = |c: char| self.may_hold(item.field, c);
        let is_row = item.dimensions.len() == 1 && !item.stacked;
        let is_clear =
            |it: &List| is_row && !it.separator.is_empty() && !it.separator.contains(is_in_values);
        let list = List::like(example).filter(is_clear);
        self.reads_lines = true;
        list.map(Some)
            .ok_or_else(|| self.cursor.error(self.cursor.since(start), message!("bad-list")))
    }

    /// A fixed word or number that stands without a name, such as `"push"`.
    fn literal(&mut self) -> Parsed<Option<FieldId>> {
        let start = self.cursor.start();
        let (kind, domain) =
            if self.cursor.has_parts() && self.cursor.clone().quoted().ok().flatten().is_none() {
                return Err(self
                    .cursor
                    .error_here(message!("expected-value"))
                    .with_help(message!("parts-example")));
            } else if let Some(word) = self.cursor.quoted()? {
                (Kind::Choice(vec![word.to_owned()]), Domain::indices(1))
            } else if self.cursor.rest().starts_with(|c: char| c.is_ascii_digit() || c == '-') {
                let value = Expr::Constant(self.constant()?);
                if self.cursor.rest().starts_with("..") {
                    let help = message!("value-example", name = "n");
                    return Err(self
                        .cursor
                        .error(self.cursor.since(start), message!("expected-value"))
                        .with_help(help));
                }
                self.doubt_literal(self.cursor.since(start));
                (Kind::Number, Domain::range(value.clone(), value))
            } else {
                return Ok(None);
            };
        let span = self.cursor.since(start);
        let literal = self.add(&self.cursor.text[span.clone()], span, kind, domain);
        self.fields[literal].is_bare = true;
        Ok(Some(literal))
    }
}
