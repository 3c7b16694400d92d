//! The names and functions that a condition has, as they are written.

use std::ops::Range;

use turnwise_text::message;

use super::super::expression::{COMPARISON_STRENGTH, NOT_STRENGTH};
use super::super::{CATALOGUE, Cursor, Parsed, Parser};
use super::loop_start;
use crate::expr::{Aggregate, Expr, Operator};
use crate::ids::FieldId;
use crate::model::{Kind, NULL, origin};

#[derive(Clone)]
pub enum Operand {
    Value(Named),
    Length(Named),
    Previous(Named),
    /// A word, a letter or a time, with the field named last before it.
    Text(String, Option<FieldId>),
    Over(Aggregate, Expr),
    /// `count(among, key)`.
    Count([Expr; 2]),
    /// The same, as `key in among` has it.
    Occurrences([Expr; 2]),
    /// How many lines have had the form that starts with this word.
    Calls(String),
    Calendar(usize, Expr),
}

#[derive(Clone)]
pub struct Named {
    pub field: FieldId,
    /// They count from 1.
    pub places: Vec<Expr>,
    /// Whether words were asked for, or letters.
    pub whole: Option<bool>,
    /// It stands for the values of all rounds so far.
    pub is_running: bool,
    /// It was named by `for x in a`.
    pub is_item: bool,
}

impl Parser<'_> {
    /// `None` for an operand that any expression may have.
    pub(in crate::parse) fn condition_operand(
        &mut self,
        operands: &mut usize,
    ) -> Parsed<Option<Expr>> {
        let start = self.cursor.start();
        self.cursor.clone().quoted_text()?;
        if let Some(text) = self.cursor.stamp(false) {
            return Ok(Some(self.text(text, start)));
        }
        if self.cursor.eat("!") || self.cursor.eat_keyword("not") {
            let operand = self.operations(NOT_STRENGTH, operands)?;
            // Turned round, such a test still says how far it is from holding, and holds at first.
            let turns = |&it: &usize| {
                matches!(self.operand_at(it).0, Operand::Previous(_) | Operand::Occurrences(_))
            };
            return Ok(Some(match operand.uses().iter().any(turns) {
                true => operand.negated(),
                false => Expr::binary(Operator::Equal, operand, Expr::Constant(0)),
            }));
        }
        let mut ahead = self.cursor.clone();
        let Some(name) = ahead.name() else { return Ok(None) };
        if !ahead.eat("(") {
            return self.named_value(name, operands).map(Some);
        }
        self.cursor = ahead.clone();
        let call = self.call(name, start, operands).and_then(|call| {
            let is_loop = self.cursor.peek_name() == Some("for");
            let closed = self.cursor.expect(")");
            closed.map_err(|it| it.with_help(is_loop.then(|| message!("loop-example"))))?;
            Ok(call)
        });
        // Moved to the end of the condition, such a loop would say "for all".
        call.map(Some).map_err(|error| match loop_start(&mut ahead).filter(|_| name != "all") {
            Some(at) => {
                self.cursor.error(at..at + "for".len(), message!("loop-inside", name = name))
            }
            None => error,
        })
    }

    /// `in a`, `not in 1..9` or `in "aeiou"` after `key`, if that comes next.
    pub(in crate::parse) fn membership(
        &mut self,
        key: &Expr,
        operands: &mut usize,
    ) -> Parsed<Option<Expr>> {
        let start = self.cursor.start();
        let words = |it: &mut Cursor| Some(it.eat_keyword("not")).filter(|_| it.eat_keyword("in"));
        let Some(is_negated) = self.cursor.attempt(words) else { return Ok(None) };
        let compare = |operator, left: &Expr, right: &Expr| {
            Expr::binary(operator, left.clone(), right.clone())
        };
        if let Some(members) = self.members(operands)? {
            let each = members.iter().map(|member| compare(Operator::Equal, key, member));
            let test = each.reduce(|left, right| Expr::binary(Operator::Or, left, right));
            return Ok(test.map(|test| if is_negated { test.negated() } else { test }));
        }
        let among = self.operations(COMPARISON_STRENGTH, operands)?;
        let test = if self.cursor.eat_range_sign() {
            let last = self.operations(COMPARISON_STRENGTH, operands)?;
            Expr::binary(
                Operator::And,
                compare(Operator::AtMost, &among, key),
                compare(Operator::AtMost, key, &last),
            )
        } else if let Some(Operand::Text(letters, _)) = self.as_operand(&among).cloned() {
            *operands += letters.chars().count();
            self.check_length(*operands)?;
            let each = letters
                .chars()
                .map(|it| compare(Operator::Equal, key, &self.text(&it.to_string(), start)));
            each.reduce(|left, right| Expr::binary(Operator::Or, left, right)).unwrap_or_default()
        } else {
            let count = self.push(Operand::Occurrences([among, key.clone()]), start);
            return Ok(Some(if is_negated {
                count.negated()
            } else {
                Expr::binary(Operator::AtMost, Expr::Constant(1), count)
            }));
        };
        Ok(Some(if is_negated { test.negated() } else { test }))
    }

    /// `[1, 2, 3]`, also in parentheses or braces, if that comes next.
    fn members(&mut self, operands: &mut usize) -> Parsed<Option<Vec<Expr>>> {
        let mut inside = self.cursor.clone();
        let signs = [("[", "]"), ("{", "}"), ("(", ")")].into_iter().find(|it| inside.eat(it.0));
        let Some((_, close)) = signs.filter(|_| inside.outline().any(|it| it.1 == ',')) else {
            return Ok(None);
        };
        self.cursor = inside;
        let mut members = vec![self.operations(COMPARISON_STRENGTH, operands)?];
        while self.cursor.eat(",") {
            members.push(self.operations(COMPARISON_STRENGTH, operands)?);
        }
        self.cursor.expect(close).map(|()| Some(members))
    }

    fn call(&mut self, name: &str, start: usize, operands: &mut usize) -> Parsed<Expr> {
        if name == "count"
            && let Some(form) = self.form_name()
        {
            return Ok(self.push(Operand::Calls(form), start));
        }
        let mut arguments = vec![self.argument(name, operands)?];
        while self.cursor.eat(",") {
            arguments.push(self.operations(0, operands)?);
        }
        let (first, last) = (arguments[0].clone(), arguments[arguments.len() - 1].clone());
        let joined =
            |operator| arguments.iter().cloned().reduce(|a, b| Expr::binary(operator, a, b));
        let negative = Expr::binary(Operator::Subtract, Expr::Constant(0), first.clone());
        let named = self.as_named(&first).cloned();
        let operand = match (name, arguments.len(), named) {
            ("abs", 1, _) => return Ok(Expr::binary(Operator::Max, first, negative)),
            ("min", 2.., _) => return Ok(joined(Operator::Min).unwrap_or(first)),
            ("max", 2.., _) => return Ok(joined(Operator::Max).unwrap_or(first)),
            ("gcd", 2.., _) => return Ok(joined(Operator::Gcd).unwrap_or(first)),
            ("all", 1, _) => {
                return Ok(self
                    .push(Operand::Over(Aggregate::Sum, first.negated()), start)
                    .negated());
            }
            ("any", 1, _) if first.is_test() => {
                let count = self.push(Operand::Over(Aggregate::Sum, first), start);
                return Ok(Expr::binary(Operator::AtMost, Expr::Constant(1), count));
            }
            ("disjoint", 2, _) => {
                let [first, last] = [first, last].map(|it| self.as_items(it, start));
                return Ok(self.push(Operand::Occurrences([first, last]), start).negated());
            }
            ("count", 2, _) => Operand::Count([first, last]),
            ("count", 1, _) if first.is_test() => Operand::Over(Aggregate::Sum, first),
            ("sum", 1, _) => Operand::Over(Aggregate::Sum, first),
            ("min", 1, _) => Operand::Over(Aggregate::Min, first),
            ("max", 1, _) => Operand::Over(Aggregate::Max, first),
            ("gcd", 1, _) => Operand::Over(Aggregate::Gcd, first),
            ("distinct", 1, _) => Operand::Over(Aggregate::Distinct, first),
            ("year", 1, _) => Operand::Calendar(0, first),
            ("month", 1, _) => Operand::Calendar(1, first),
            ("day", 1, _) => Operand::Calendar(2, first),
            ("sorted" | "unique", 1, _) => {
                return Err(self
                    .cursor
                    .error(start..start + name.len(), message!("rule-as-condition")));
            }
            ("len", 1, Some(named)) => Operand::Length(named),
            ("previous" | "prev", 1, Some(named)) if named.places.is_empty() => {
                Operand::Previous(named)
            }
            ("letters" | "words", 1, Some(named)) => {
                Operand::Value(Named { whole: Some(name == "words"), ..named })
            }
            _ => {
                return Err(self
                    .cursor
                    .error(start..start + name.len(), message!("condition-functions")));
            }
        };
        Ok(self.push(operand, start))
    }

    /// In `previous(t)`, any of several values may have the name.
    fn argument(&mut self, function: &str, operands: &mut usize) -> Parsed<Expr> {
        let (start, name) = (self.cursor.start(), self.cursor.peek_name().unwrap_or_default());
        let is_it = |&id: &FieldId| {
            self.is_in_round(id) && self.fields[id].name == name && !self.fields[id].is_bare
        };
        let is_shared = function.starts_with("prev") && self.earlier_field(name, start).is_err();
        let Some(field) = (0..self.fields.len()).rfind(is_it).filter(|_| is_shared) else {
            return self.operations(0, operands);
        };
        self.cursor.name();
        let named =
            Named { field, places: Vec::new(), whole: None, is_running: true, is_item: false };
        Ok(self.push(Operand::Value(named), start))
    }

    /// Takes the word that starts some form, if it stands alone in its parentheses.
    fn form_name(&mut self) -> Option<String> {
        let mut ahead = self.cursor.clone();
        let word = ahead.quoted().ok()?.or_else(|| ahead.name())?;
        (ahead.rest().starts_with(')') && self.has_ended_form(word))
            .then(|| self.cursor = ahead)?;
        Some(word.to_owned())
    }

    /// A name, perhaps with places in brackets, or a bare word.
    fn named_value(&mut self, name: &str, operands: &mut usize) -> Parsed<Expr> {
        let start = self.cursor.start();
        if let Some((_, item)) = self.unfinished().aliases.iter().find(|it| it.0 == name).cloned() {
            self.cursor.name();
            return Ok(item);
        }
        let Some((field, is_running)) = self.earlier_name()? else {
            let near = self.unfinished().near;
            let is_word =
                self.fields.iter().any(|it| it.has_word(name) && (name == NULL || !it.is_bare));
            if !is_word && near.is_none_or(|near| self.code_of(name, near).is_none()) {
                return Err(self.unknown_name(name));
            }
            self.cursor.name();
            return Ok(self.text(name, start));
        };
        match self.fields[origin(&self.fields, field).0].kind {
            Kind::Decimal(_) => {
                return Err(self
                    .cursor
                    .error(self.cursor.since(start), message!("not-a-number", name = name)));
            }
            Kind::Letters { .. } | Kind::Choice(_) | Kind::Stamp(_) => {
                self.unfinished().near = Some(field);
            }
            _ => {}
        }
        let mut places = Vec::new();
        while self.cursor.eat("[") {
            let (first, place) = (self.cursor.start(), self.operations(0, operands)?);
            self.check_place(&place, self.cursor.since(first))?;
            places.push(place);
            self.cursor.expect("]")?;
        }
        Ok(self.push(
            Operand::Value(Named { field, places, whole: None, is_running, is_item: false }),
            start,
        ))
    }

    /// Code counts from 0, and such a place never has a value.
    fn check_place(&mut self, place: &Expr, span: Range<usize>) -> Parsed<()> {
        let field = self.as_named(place).map(|it| it.field);
        if field.is_some_and(|it| self.unfinished().counters_from_0.contains(&it)) {
            return Err(self.cursor.error(span, message!("place-0")));
        } else if *place == Expr::Constant(0) {
            self.doubt(span, message!("place-0"));
        }
        Ok(())
    }

    /// The items of a list: of one word or a grid its letters, and otherwise its whole values.
    fn as_items(&mut self, list: Expr, start: usize) -> Expr {
        match self.as_named(&list).cloned() {
            Some(named) => self.push(Operand::Value(self.itemized(named)), start),
            None => list,
        }
    }

    pub(super) fn itemized(&self, named: Named) -> Named {
        let is_word = matches!(self.fields[named.field].kind, Kind::Letters { .. })
            && named.places.is_empty();
        let gives_letters =
            self.is_grid(named.field) || (self.is_single(named.field) && !named.is_running);
        Named { whole: named.whole.or(is_word.then_some(!gives_letters)), ..named }
    }

    /// Makes a list stand for each of its items. Returns whether it is a list's name.
    pub(super) fn mark_as_item(&mut self, list: &Expr) -> bool {
        let named = self.as_named(list).cloned().filter(|it| it.places.is_empty());
        let (Some(named), &Expr::Field(index)) = (named, list) else { return false };
        self.unfinished().operands[index].0 =
            Operand::Value(Named { is_item: true, ..self.itemized(named) });
        true
    }

    pub(super) fn as_operand(&self, formula: &Expr) -> Option<&Operand> {
        if let Expr::Field(index) = formula { Some(&self.operand_at(*index).0) } else { None }
    }

    pub(super) fn as_named(&self, formula: &Expr) -> Option<&Named> {
        if let Operand::Value(named) = self.as_operand(formula)? { Some(named) } else { None }
    }

    fn text(&mut self, text: &str, start: usize) -> Expr {
        let near = self.unfinished().near;
        self.push(Operand::Text(text.to_owned(), near), start)
    }

    pub(super) fn push(&mut self, operand: Operand, start: usize) -> Expr {
        let span = self.cursor.since(start);
        let operands = &mut self.unfinished().operands;
        operands.push((operand, span));
        Expr::Field(operands.len() - 1)
    }
}
