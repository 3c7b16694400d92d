//! `where sum(a) >= k`: the names and functions that only a condition has.

use turnwise_text::message;

use super::{CATALOGUE, Parsed, Parser};
use crate::expr::{Aggregate, Expr, Operator};
use crate::ids::FieldId;
use crate::model::{Condition, Kind, Leaf, Series};

/// A condition that is being parsed.
#[derive(Default)]
pub struct Unfinished {
    /// The latest field of words or letters, which gives a word in quotes its meaning.
    words: Option<FieldId>,
}

impl Parser<'_> {
    /// Takes `where`, unless it is a value's name.
    pub(super) fn eat_where(&mut self) -> bool {
        let keyword = |cursor: &mut super::Cursor| {
            (cursor.eat_keyword("where") && !cursor.rest().starts_with([':', '[', ',']))
                .then_some(())
        };
        self.cursor.attempt(keyword).is_some()
    }

    pub(super) fn condition(&mut self) -> Parsed<Condition> {
        let start = self.cursor.start();
        self.unfinished = Some(Unfinished::default());
        let test = self.operations(0, &mut 0)?;
        let span = self.cursor.since(start);
        self.unfinished = None;
        if let Some(&field) = self.series_in(&test).first() {
            let name = &self.fields[field].name;
            return Err(self.cursor.error(span, message!("many-values", name = name)));
        }
        if !test.is_test() {
            return Err(self.cursor.error(span, message!("not-a-condition")));
        }
        if self.mixes_words(&test) {
            return Err(self.cursor.error(span, message!("other-words")));
        }
        self.cap_total(&test);
        Ok(self.lay_out_condition(&test, span))
    }

    pub(super) fn lay_out_condition(&self, test: &Expr, span: std::ops::Range<usize>) -> Condition {
        let mut leaves = Vec::new();
        Condition { test: self.lay_out(test, &mut leaves), leaves, span }
    }

    /// A word goes by its place in its list, so two can be compared only if their lists are the same.
    fn mixes_words(&self, formula: &Expr) -> bool {
        let words = |side: &Expr| match side {
            Expr::Field(field) | Expr::Element(field, _) => Some(match &self.fields[*field].kind {
                Kind::Choice(words) => Some(words),
                _ => None,
            }),
            _ => None,
        };
        formula.parts().into_iter().any(|part| match part {
            Expr::Binary(_, sides) => {
                words(&sides[0]).zip(words(&sides[1])).is_some_and(|(left, right)| left != right)
            }
            Expr::Over(_, term) => self.mixes_words(term),
            _ => false,
        })
    }

    /// A cap on a sum over the whole input is kept while the input is built, or a first try at it
    /// could be many times too large.
    fn cap_total(&mut self, test: &Expr) {
        if let Expr::Binary(Operator::AtMost, sides) = test
            && let [Expr::Over(Aggregate::Sum, ref term), Expr::Constant(cap)] = **sides
            && let Expr::Field(field) = **term
            && self.repeats.is_empty()
            && let field = &mut self.fields[field]
            && (matches!(field.kind, Kind::Hidden) || field.is_never_negative())
        {
            field.rules.total = Some(field.rules.total.map_or(cap, |total| total.min(cap)));
        }
    }

    /// The formula with a leaf in place of each value, element and aggregate.
    fn lay_out(&self, formula: &Expr, leaves: &mut Vec<Leaf>) -> Expr {
        let leaf = match formula {
            Expr::Constant(_) => return formula.clone(),
            Expr::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.lay_out(side, leaves));
                return Expr::binary(*operator, left, right);
            }
            Expr::Field(field) if self.is_single(*field) => Leaf::Single(*field),
            Expr::Field(field) => Leaf::Each(self.series(*field)),
            Expr::Element(field, places) => {
                let place = self.place(*field, places).expect("it was checked");
                Leaf::Element(self.series(*field), self.lay_out(&place, leaves))
            }
            Expr::Over(kind, term) => Leaf::Aggregate(*kind, self.lay_out(term, leaves)),
        };
        Expr::Field(leaves.iter().position(|it| *it == leaf).unwrap_or_else(|| {
            leaves.push(leaf);
            leaves.len() - 1
        }))
    }

    /// `None` for an operand that any expression may have.
    pub(super) fn condition_operand(&mut self, operands: &mut usize) -> Parsed<Option<Expr>> {
        let start = self.cursor.start();
        if let Some(word) = self.cursor.quoted_text()? {
            return self.word_code(word, start).map(Some);
        }
        if self.cursor.eat("!") || self.cursor.eat_keyword("not") {
            let operand = self.operations(super::expression::NOT_STRENGTH, operands)?;
            return Ok(Some(Expr::binary(Operator::Equal, operand, Expr::Constant(0))));
        }
        let Some(name) = self.cursor.name() else { return Ok(None) };
        if !self.cursor.eat("(") {
            return self.named_value(name, start, operands).map(Some);
        }
        let call = match name {
            "len" => self.length(),
            _ => self.call(name, start, operands),
        }?;
        self.cursor.expect(")").map(|()| Some(call))
    }

    fn call(&mut self, name: &str, start: usize, operands: &mut usize) -> Parsed<Expr> {
        let mut arguments = vec![self.operations(0, operands)?];
        while self.cursor.eat(",") {
            arguments.push(self.operations(0, operands)?);
        }
        let (first, count) = (arguments[0].clone(), arguments.len());
        let joined =
            |operator| arguments.iter().cloned().reduce(|a, b| Expr::binary(operator, a, b));
        let negative = Expr::binary(Operator::Subtract, Expr::Constant(0), first.clone());
        let (kind, term) = match (name, count) {
            ("abs", 1) => return Ok(Expr::binary(Operator::Max, first, negative)),
            ("min", 2..) => return Ok(joined(Operator::Min).unwrap_or(first)),
            ("max", 2..) => return Ok(joined(Operator::Max).unwrap_or(first)),
            ("gcd", 2..) => return Ok(joined(Operator::Gcd).unwrap_or(first)),
            ("count", 2) => (Aggregate::Sum, joined(Operator::Equal).unwrap_or(first)),
            ("count", 1) if first.is_test() => (Aggregate::Sum, first),
            ("sum", 1) => (Aggregate::Sum, first),
            ("min", 1) => (Aggregate::Min, first),
            ("max", 1) => (Aggregate::Max, first),
            ("gcd", 1) => (Aggregate::Gcd, first),
            ("distinct", 1) => (Aggregate::Distinct, first),
            _ => {
                return Err(self
                    .cursor
                    .error(start..start + name.len(), message!("condition-functions")));
            }
        };
        let series = self.series_in(&term);
        let axes = |field: &FieldId| &self.fields[*field].axes;
        if series.is_empty() || series.iter().any(|it| axes(it) != axes(&series[0])) {
            return Err(self.cursor.error(self.cursor.since(start), message!("needs-series")));
        }
        Ok(Expr::Over(kind, Box::new(term)))
    }

    fn length(&mut self) -> Parsed<Expr> {
        let name = self.cursor.peek_name().unwrap_or_default();
        let field =
            self.earlier_field(name, self.cursor.at)?.ok_or_else(|| self.unknown_name(name))?;
        let Kind::Letters { length, .. } = self.fields[field].kind else {
            return Err(self.cursor.error_here(message!("not-a-word", name = name)));
        };
        self.cursor.name();
        Ok(Expr::Field(length))
    }

    /// A name, perhaps with places in brackets. They count from 1.
    fn named_value(&mut self, name: &str, start: usize, operands: &mut usize) -> Parsed<Expr> {
        let Some(field) = self.earlier_field(name, start)? else {
            return self.word_code(name, start).map_err(|_| {
                self.cursor.at = start;
                self.unknown_name(name)
            });
        };
        match self.fields[field].kind {
            Kind::Decimal(_) | Kind::Either(_) => {
                let error = message!("not-a-number", name = name);
                return Err(self.cursor.error(self.cursor.since(start), error));
            }
            Kind::Letters { .. } | Kind::Choice(_) => self.unfinished().words = Some(field),
            _ => {}
        }
        let (start, mut places) = (self.cursor.start(), Vec::new());
        while self.cursor.eat("[") {
            places.push(self.operations(0, operands)?);
            self.cursor.expect("]")?;
        }
        if let Kind::Letters { length, .. } = self.fields[field].kind
            && places.is_empty()
            && self.is_single(length)
            && self.fields[length].is_always(1)
        {
            places.push(Expr::Constant(1));
        }
        match self.place(field, &places) {
            Some(_) => Ok(Expr::Element(field, places)),
            None if places.is_empty() => Ok(Expr::Field(field)),
            None => Err(self.cursor.error(self.cursor.since(start), message!("bad-place"))),
        }
    }

    /// The place from 0 that `[i]` or `[row][column]` stands for, if the field has such places.
    fn place(&self, field: FieldId, places: &[Expr]) -> Option<Expr> {
        let axes = self.fields[field].axes.len() - self.series(field).depth;
        let width = self.lookup(&self.fields[field].name).and(self.widths.get(&field));
        let from_0 = |it: &Expr| Expr::binary(Operator::Subtract, it.clone(), Expr::Constant(1));
        match (places, width) {
            _ if places.iter().any(|it| !self.series_in(it).is_empty()) => None,
            ([place], _) if axes == 1 => Some(from_0(place)),
            ([row, column], Some(width)) => {
                let before = Expr::binary(Operator::Multiply, from_0(row), width.clone());
                let is_inside = Expr::binary(
                    Operator::And,
                    Expr::binary(Operator::AtMost, Expr::Constant(0), from_0(column)),
                    Expr::binary(Operator::Less, from_0(column), width.clone()),
                );
                // Outside the row, this divides by zero and so has no value.
                let column = Expr::binary(Operator::Divide, from_0(column), is_inside);
                Some(Expr::binary(Operator::Add, before, column))
            }
            _ => None,
        }
    }

    /// What a word stands for beside the field that it is compared with.
    fn word_code(&mut self, word: &str, start: usize) -> Parsed<Expr> {
        let code = match self.unfinished().words.map(|field| &self.fields[field].kind) {
            Some(Kind::Choice(words)) => words.iter().position(|it| it == word),
            Some(Kind::Letters { alphabet, .. }) => {
                alphabet.iter().find(|&&letter| [letter] == word.as_bytes()).map(|&it| it.into())
            }
            _ => None,
        };
        let error =
            || self.cursor.error(self.cursor.since(start), message!("unknown-word", word = word));
        code.map(|code| Expr::Constant(code as i64)).ok_or_else(error)
    }

    /// A name in scope, or else the only such from a repeat or a form that has ended.
    fn earlier_field(&self, name: &str, start: usize) -> Parsed<Option<FieldId>> {
        let is_it = |&id: &FieldId| {
            self.fields[id].name == name && !matches!(self.fields[id].kind, Kind::Hidden)
        };
        match (self.lookup(name), &Vec::from_iter((0..self.fields.len()).filter(is_it))[..]) {
            (None, [_, _, ..]) => Err(self
                .cursor
                .error(start..start + name.len(), message!("name-twice", name = name))),
            (known, ended) => Ok(known.or(ended.first().copied())),
        }
    }

    /// Whether it has one value here. A word has one length, and many letters.
    fn is_single(&self, field: FieldId) -> bool {
        let is_letters = |id: FieldId| {
            self.fields.get(id).is_some_and(|it| matches!(it.kind, Kind::Letters { .. }))
        };
        let named = field + usize::from(is_letters(field + 1));
        !is_letters(field) && self.names.contains(&named) && !self.arrays.contains(&named)
    }

    /// The fields with many values that a formula mentions outside an aggregate.
    fn series_in(&self, formula: &Expr) -> Vec<FieldId> {
        formula.uses().into_iter().filter(|&field| !self.is_single(field)).collect()
    }

    fn series(&self, field: FieldId) -> Series {
        Series { field, depth: self.repeats.iter().filter(|&&first| first <= field).count() }
    }

    fn unfinished(&mut self) -> &mut Unfinished {
        self.unfinished.as_mut().expect("a condition is being parsed")
    }
}
