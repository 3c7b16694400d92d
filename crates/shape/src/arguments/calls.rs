//! The lines of a shape that are calls of a class's methods.

use super::{Part, Value};
use crate::ids::FieldId;
use crate::model::{Item, Line, Repeat, Shape};

impl Shape {
    /// The lines that are calls, or repeats of them, in order.
    pub(super) fn call_lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| match line {
            Line::Repeat(repeat) => self.calls_in(repeat).next().is_some(),
            line => line.is_call(&self.fields),
        })
    }

    pub(super) fn calls_in<'a>(&'a self, repeat: &'a Repeat) -> impl Iterator<Item = &'a Line> {
        repeat.lines.iter().filter(|line| line.is_call(&self.fields) && !repeat.as_string)
    }

    /// The forms of every call.
    pub(super) fn call_forms(&self) -> impl Iterator<Item = &[Item]> {
        self.call_lines().flat_map(|line| match line {
            Line::Repeat(repeat) => self.calls_in(repeat).flat_map(Line::forms).collect(),
            line => line.forms(),
        })
    }

    /// The values of a form that are passed: its name, and then its arguments.
    pub(super) fn passed<'a>(&'a self, form: &'a [Item]) -> impl Iterator<Item = &'a Item> {
        let counts = |id: FieldId| {
            let is_counted = |it: &Item| self.fields[it.field].axes.contains(&Some(id));
            self.fields[id].role.counts && form.iter().any(is_counted)
        };
        form.iter().filter(move |item| !counts(item.field))
    }

    /// The form of this line that has the call's name.
    pub(super) fn form_of<'a>(&self, line: &'a Line, call: &Value) -> Option<&'a [Item]> {
        let Value::Text(name) = call.items().first()? else { return None };
        let has_name = |form: &&[Item]| self.fields[form[0].field].has_word(name);
        line.forms().into_iter().find(has_name)
    }

    /// Deals calls to the lines that take them, a list for each line in a repeat. Returns also
    /// those that no line takes.
    pub(super) fn deal<'a>(&self, mut calls: &'a [Value]) -> (Vec<(Part, Value)>, &'a [Value]) {
        let (lines, mut dealt) = (Vec::from_iter(self.call_lines()), Vec::new());
        for (at, line) in lines.iter().enumerate() {
            let Line::Repeat(repeat) = line else {
                dealt.extend(calls.split_off_first().map(|call| (line.call(), call.clone())));
                continue;
            };
            let round = Vec::from_iter(self.calls_in(repeat));
            let kept = lines[at..].iter().filter(|it| !matches!(it, Line::Repeat(_))).count();
            let fits = |calls: &&[Value]| {
                round.iter().zip(*calls).all(|(line, call)| self.form_of(line, call).is_some())
            };
            let rounds = calls[..calls.len().saturating_sub(kept)].chunks_exact(round.len());
            let own;
            (own, calls) = calls.split_at(rounds.take_while(fits).count() * round.len());
            for (first, line) in round.iter().enumerate() {
                let column = own.iter().skip(first).step_by(round.len()).cloned();
                dealt.push((line.call(), Value::List(column.collect())));
            }
        }
        (dealt, calls)
    }
}

impl Line {
    /// What stands for the call on this line.
    pub(super) fn call(&self) -> Part {
        Part::Call(self.forms().first().map_or(FieldId::MAX, |form| form[0].field))
    }
}
