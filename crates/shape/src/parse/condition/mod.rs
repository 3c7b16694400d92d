//! `where sum(a) >= k`: a condition and its loops.
//!
//! Its text is first parsed into an expression over [`Operand`]s. What an operand means can depend
//! on what it is compared with, so a second step turns each into a leaf.

mod item;
mod leaves;
mod limits;
mod names;
mod operands;
mod sorts;

use std::ops::Range;

use turnwise_text::message;

use super::expression::COMPARISON_STRENGTH;
use super::{CATALOGUE, Cursor, Parsed, Parser};
use crate::expr::{Aggregate, Expr, Operator};
use crate::ids::{FieldId, MAX_AXES};
use crate::model::{Condition, Domain, Formula, Kind, Leaf, LeafId, each_in};
use leaves::Context;
use operands::Operand;

/// A condition that is being parsed.
#[derive(Default)]
pub struct Unfinished {
    /// The fields of its expressions are indices into these.
    operands: Vec<(Operand, Range<usize>)>,
    /// The latest field of words, letters or times, which gives text in quotes its meaning.
    near: Option<FieldId>,
    /// The names that `for x in a` gives.
    aliases: Vec<(String, Expr)>,
    item_loop: Option<item::ItemLoop>,
    words: Vec<String>,
    counters_from_0: Vec<FieldId>,
}

type Loops = Vec<(FieldId, [Formula; 2])>;

impl Parser<'_> {
    pub(super) fn condition(&mut self) -> Parsed<Condition> {
        let (start, outer_names) = (self.cursor.start(), self.names.len());
        self.unfinished = Some(Unfinished::default());
        let is_all = self.eat_whole_all();
        let (mut loops, test) = self.loops_and_test()?;
        if is_all {
            self.cursor.expect(")")?;
        }
        let span = self.cursor.since(start);
        if !test.is_test() {
            let is_rule =
                matches!(self.as_operand(&test), Some(Operand::Over(Aggregate::Distinct, _)));
            let message =
                if is_rule { message!("rule-as-condition") } else { message!("not-a-condition") };
            return Err(self.cursor.error(span, message));
        }
        loops.extend(self.item_loop(&test));
        let test = self.lay_out(&test, Context { is_termwise: is_all, ..Context::default() })?;
        let each = each_in(&test, &self.leaves);
        // Another array would no longer be paired with the item.
        if self.unfinished().item_loop.is_some() && !each.is_empty() {
            return Err(self.misused_item(span));
        }
        self.check_aligned(&each, span.clone())?;
        self.names.truncate(outer_names);
        let words = self.unfinished.take().map(|it| it.words).unwrap_or_default();
        self.cap_total(&test);
        let limits = self.limits.len();
        let condition = self.condition_of(test, span);
        self.limits.truncate(if loops.is_empty() { usize::MAX } else { limits });
        Ok(Condition { loops, words, ..condition })
    }

    /// The operand that comes next in a bound, as a formula.
    pub(super) fn lone_operand(&mut self) -> Parsed<Formula> {
        self.unfinished = Some(Unfinished::default());
        let start = self.cursor.start();
        let operand = self.condition_operand(&mut 0)?.unwrap_or_default();
        let formula = self.one_value(&operand, start);
        self.unfinished = None;
        formula
    }

    fn one_value(&mut self, value: &Expr, start: usize) -> Parsed<Formula> {
        if self.item_in_aggregate(value, false).is_some() {
            return Err(self.misused_item(self.cursor.since(start)));
        }
        let value = self.lay_out(value, Context::default())?;
        if let Some(series) = each_in(&value, &self.leaves).first() {
            let name = &self.fields[series.field].name;
            return Err(self
                .cursor
                .error(self.cursor.since(start), message!("many-values", name = name)));
        }
        Ok(Formula::new(value, &self.leaves))
    }

    /// The condition with this test, whose fields are leaves.
    pub(super) fn condition_of(&mut self, test: Expr, span: Range<usize>) -> Condition {
        let each = each_in(&test, &self.leaves);
        let sought = self.sought(&test);
        let mut test = Formula::new(test, &self.leaves);
        let fields = test.leaves.iter().filter_map(|&leaf| self.leaves[leaf].field()).collect();
        test.leaves.extend(sought);
        if each.is_empty() {
            self.find_limits(&test.value);
        }
        self.looks_back = true;
        let own = self.own_form.as_ref().map(|it| it.1.clone());
        Condition { test, each, sought, own, fields, span, ..Condition::default() }
    }

    /// For `b not in a`, the tally of `b`.
    fn sought(&mut self, test: &Expr) -> Option<LeafId> {
        let Expr::Binary(Operator::Equal, sides) = test else { return None };
        let [Expr::Field(count), Expr::Constant(0)] = **sides else { return None };
        let Leaf::Count(_, Expr::Field(key)) = self.leaves[count] else { return None };
        let Leaf::Each(series) = self.leaves[key] else { return None };
        Some(self.tally(series))
    }

    /// Takes `all(` if its parenthesis closes at the end of the condition.
    fn eat_whole_all(&mut self) -> bool {
        let open = |cursor: &mut Cursor| {
            (cursor.eat_keyword("all") && cursor.rest().starts_with('(')).then_some(())?;
            let mut after = cursor.clone();
            after.skip_nest();
            (after.start() >= cursor.end_of_line() && cursor.eat("(")).then_some(())
        };
        self.cursor.attempt(open).is_some()
    }

    /// The loops come first, wherever they stand, as the test uses their names.
    fn loops_and_test(&mut self) -> Parsed<(Loops, Expr)> {
        let start = self.cursor.start();
        let Some(at) = loop_start(&mut self.cursor) else {
            return Ok((Vec::new(), self.operations(0, &mut 0)?));
        };
        self.cursor.at = at;
        let (mut loops, mut count) = (Vec::new(), 0);
        while self.cursor.eat(",") | self.cursor.eat_keyword("for") {
            count += 1;
            if count > MAX_AXES {
                return Err(self.cursor.error_here(message!("too-deep", limit = MAX_AXES)));
            }
            loops.extend(self.one_loop()?);
        }
        if at == start {
            self.cursor.expect(":")?;
            return Ok((loops, self.operations(0, &mut 0)?));
        }
        let end = std::mem::replace(&mut self.cursor.at, start);
        let test = self.operations(0, &mut 0)?;
        if self.cursor.start() < at {
            return Err(self.unexpected_after_value());
        }
        self.cursor.at = end;
        Ok((loops, test))
    }

    /// `i in 1..n`, or `x in a`, which gives the array another name: see [`item`].
    fn one_loop(&mut self) -> Parsed<Option<(FieldId, [Formula; 2])>> {
        let start = self.cursor.start();
        let name = loop_name(&mut self.cursor)
            .ok_or_else(|| self.cursor.error_here(message!("loop-example")))?;
        let (span, first_start) = (self.cursor.since(start), self.cursor.start());
        let first = self.operations(COMPARISON_STRENGTH, &mut 0)?;
        if !self.cursor.eat_range_sign() {
            let is_alias = self.mark_as_item(&first) && self.unfinished().aliases.is_empty();
            self.unfinished().aliases.push((name.to_owned(), first));
            return if is_alias {
                Ok(None)
            } else {
                Err(self.cursor.error(self.cursor.since(start), message!("loop-example")))
            };
        }
        let last = self.operations(COMPARISON_STRENGTH, &mut 0)?;
        let ends = [self.one_value(&first, first_start)?, self.one_value(&last, first_start)?];
        let counter = self.add(name, span, Kind::Hidden, Domain::default());
        self.unfinished().counters_from_0.extend((first == Expr::Constant(0)).then_some(counter));
        self.declare(counter).map(|()| Some((counter, ends)))
    }

    /// A cap on a sum over the whole input is kept while the input is built, or a first try at it
    /// could be many times too large.
    fn cap_total(&mut self, test: &Expr) {
        if let Expr::Binary(Operator::AtMost, sides) = test
            && let [Expr::Field(sum), Expr::Constant(cap)] = **sides
            && let Leaf::Aggregate(summary) = &self.leaves[sum]
            && let (Aggregate::Sum, Expr::Field(term)) = (summary.kind, &summary.term)
            && let Leaf::Each(series) = self.leaves[*term]
            && self.repeats.is_empty()
            && self.own_form.is_none()
            && let field = &mut self.fields[series.field]
            && (matches!(field.kind, Kind::Hidden) || field.is_never_negative())
        {
            field.rules.total = Some(field.rules.total.map_or(cap, |total| total.min(cap)));
        }
    }

    fn unfinished(&mut self) -> &mut Unfinished {
        self.unfinished.as_mut().expect("a condition is being parsed")
    }

    fn operand_at(&self, index: usize) -> &(Operand, Range<usize>) {
        &self.unfinished.as_ref().expect("a condition is being parsed").operands[index]
    }
}

/// Where the first `for` stands, outside any brackets that open later.
fn loop_start(cursor: &mut Cursor) -> Option<usize> {
    let (start, text) = (cursor.start(), cursor.text);
    let starts_loop = |&at: &usize| {
        let mut ahead = Cursor { text, at };
        (at == start || !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
            && ahead.eat_keyword("for")
            && loop_name(&mut ahead).is_some()
    };
    cursor.outline().map(|it| it.0).find(starts_loop)
}

/// Takes `i in`, or `every i in`.
fn loop_name<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    cursor.attempt(|cursor| {
        let mut name = cursor.name()?;
        if ["all", "each", "every"].contains(&name) && cursor.peek_name() != Some("in") {
            name = cursor.name()?;
        }
        cursor.eat_keyword("in").then_some(name)
    })
}
