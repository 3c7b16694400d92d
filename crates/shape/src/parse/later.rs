//! Bounds that look back, such as `l[i]`, and what must wait for the last form of a `one of`.
//!
//! A form's conditions and bounds may name the forms after it. So their text is skipped at first.

use std::ops::Range;

use turnwise_text::message;

use super::{CATALOGUE, Parsed, Parser};
use crate::expr::{Aggregate, Expr, Operator};
use crate::ids::FieldId;
use crate::model::{Computed, Condition, Domain, Kind, Leaf, Series, origin};

pub struct Later {
    task: Task,
    at: usize,
    /// The names in scope there, and the place of its form among all.
    names: Vec<FieldId>,
    form: usize,
}

/// In the order in which they are done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// What this field is drawn from.
    Source(FieldId),
    Formula(FieldId),
    Condition,
}

impl Parser<'_> {
    /// Keeps a task for later, if a form is being parsed. Its text comes next.
    pub(super) fn put_off(&mut self, task: Task) -> bool {
        let later = Later {
            task,
            at: self.cursor.start(),
            names: self.names.clone(),
            form: self.forms.len(),
        };
        self.later.as_mut().map(|all| all.push(later)).is_some()
    }

    /// Does what was put off, and adds each condition to those of its form.
    pub(super) fn catch_up(&mut self, conditions: &mut [Vec<Condition>]) -> Parsed<()> {
        let mut all = self.later.take().unwrap_or_default();
        all.sort_by_key(|it| it.task);
        let (end, outer_names) = (self.cursor.at, std::mem::take(&mut self.names));
        for Later { task, at, names, form } in all {
            (self.cursor.at, self.names) = (at, names);
            let form = self.forms[form].clone();
            self.own_form = Some((form.chooser, form.fields));
            match task {
                Task::Source(id) => {
                    let source = self.source(true)?;
                    self.set_source(id, source);
                    // The values around it have been laid out for a plain token.
                    let field = &self.fields[id];
                    if field.is_line() && (field.within.is_some() || self.arrays.contains(&id)) {
                        return Err(self
                            .cursor
                            .error(self.cursor.since(at), message!("bad-source")));
                    }
                    self.reads_lines |= field.is_line();
                }
                Task::Formula(id) => self.define(id)?,
                Task::Condition => {
                    let end = self.cursor.end_of_line();
                    conditions[form.index].push(self.condition()?);
                    if self.cursor.start() < end {
                        return Err(self.unexpected_after_value());
                    }
                }
            }
        }
        (self.cursor.at, self.names, self.own_form) = (end, outer_names, None);
        Ok(())
    }

    /// A hidden field for the operand that comes next, if it takes more than the latest values.
    pub(super) fn computed_operand(&mut self) -> Parsed<Option<Expr>> {
        let (start, mut ahead) = (self.cursor.start(), self.cursor.clone());
        let Some(name) = ahead.name() else { return Ok(None) };
        let field = |name| self.earlier_field(name, start).ok().flatten();
        let mut inside = ahead.clone();
        let is_computed = if inside.eat("(") {
            let is_many = inside.name().and_then(field).is_some_and(|it| !self.is_single(it));
            ahead.rest();
            ahead.skip_nest();
            match name {
                "min" | "max" => (is_many || inside.member().is_some()) && inside.eat(")"),
                "len" => is_many || inside.member().is_some(),
                _ => ["sum", "count", "distinct", "gcd", "abs", "year", "month", "day"]
                    .contains(&name),
            }
        } else {
            let is_drawn =
                |id: FieldId| self.is_single(id) && matches!(self.fields[id].kind, Kind::Drawn(_));
            field(name).is_some_and(|id| ahead.skip_brackets() > 0 || is_drawn(id))
        };
        if !is_computed {
            return Ok(None);
        }
        let id = self.add_computed(start..ahead.at);
        if !self.put_off(Task::Formula(id)) {
            self.define(id)?;
        }
        self.cursor = ahead;
        Ok(Some(Expr::Field(id)))
    }

    pub(super) fn add_computed(&mut self, span: Range<usize>) -> FieldId {
        let id = self.add("", span, Kind::Hidden, Domain::default());
        self.computed.push(id);
        self.looks_back = true;
        id
    }

    fn define(&mut self, id: FieldId) -> Parsed<()> {
        let formula = self.lone_operand()?;
        self.fields[id].computed = Some(Computed { about: self.about(&formula.value), formula });
        Ok(())
    }

    /// Roughly a formula's value, where all values of a field are alike.
    pub(super) fn about(&self, formula: &Expr) -> Expr {
        let times = |left, right| Expr::binary(Operator::Multiply, left, right);
        let size = |series: &Series| {
            let field = if series.whole { self.measured(series.field) } else { series.field };
            self.extents[field][series.depth..].iter().cloned().fold(Expr::Constant(1), times)
        };
        formula.replace(&mut |leaf| match &self.leaves[leaf] {
            Leaf::Size(series) => size(series),
            Leaf::Aggregate(summary) => match summary.kind {
                Aggregate::Sum if !summary.term.is_test() => {
                    times(self.about(&summary.term), size(&summary.each[0]))
                }
                Aggregate::Sum | Aggregate::Distinct => size(&summary.each[0]),
                _ => self.about(&summary.term),
            },
            other => other
                .field()
                .map_or(Expr::Constant(1), |it| Expr::Field(origin(&self.fields, it).0)),
        })
    }
}
