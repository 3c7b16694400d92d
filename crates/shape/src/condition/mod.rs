//! What rests on values that have been chosen: `where` lines, bounds such as `l[i]`, drawn values
//! and distinct rounds.
//!
//! The reader refuses an input that breaks a condition. The builder mends its values, and builds again.

mod mend;
mod pool;
mod recall;
mod rounds;
mod tally;
mod view;

use std::ops::Range;

use crate::ids::FieldId;
use crate::interrupt::is_interrupted;
use crate::model::{Condition, Formula, Series, Step, Stuck, Values};
pub use recall::Recall;
pub use rounds::Rounds;
use view::View;

/// How many steps the `for` loops of one input may take.
pub const MAX_STEPS: u64 = 1 << 24;

/// The values so far, as a formula sees them.
pub struct State<'a, 's> {
    pub values: &'a mut Values<'s>,
    /// Each field's latest value.
    pub scope: &'a mut [i64],
    pub recall: &'a mut Recall,
}

impl State<'_, '_> {
    pub fn value(&mut self, formula: &Formula) -> Option<i64> {
        self.update(formula);
        formula.value.value_in(&self.view(0))
    }

    /// Gives these hidden fields their values. The error is one that has none.
    pub fn compute(&mut self, fields: &[FieldId]) -> Result<(), FieldId> {
        for &id in fields {
            let computed = self.values.shape.fields[id].computed.as_ref();
            self.scope[id] = computed.and_then(|it| self.value(&it.formula)).ok_or(id)?;
        }
        Ok(())
    }

    /// The same, and keeps them among the values.
    #[inline(always)]
    pub fn record(&mut self, fields: &[FieldId]) -> Result<(), FieldId> {
        if !fields.is_empty() {
            self.compute(fields)?;
            fields.iter().for_each(|&id| self.values.columns[id].numbers.push(self.scope[id]));
        }
        Ok(())
    }

    /// Forgets the latest values of these fields, down to so many of each.
    pub fn take_back(&mut self, fields: Range<FieldId>, lens: &[usize]) {
        for (field, &len) in fields.zip(lens) {
            let tokens = self.values.len(self.values.shape.measured(field)).min(len);
            self.values.truncate(field, len);
            self.recall.rewind(field, [len, tokens]);
        }
    }

    fn places(&self, series: Series) -> Range<usize> {
        self.recall.places(series, self.values)
    }

    fn view(&self, index: usize) -> View<'_> {
        View { values: self.values, scope: self.scope, recall: self.recall, index }
    }

    /// How far a test is from holding at this place. It is 0 if it holds.
    fn distance(&mut self, test: &Formula, index: usize) -> u128 {
        self.recall.work += 1;
        self.update(test);
        test.value.distance(&self.view(index)).unwrap_or(u128::MAX)
    }

    pub fn set(&mut self, field: FieldId, index: usize, value: i64) {
        self.values.set_atom(field, index, value);
        if index + 1 == self.values.len(field) {
            self.scope[field] = value;
        }
        // A letter's word is looked for only if some aggregate has whole words.
        let is_letter = self.values.shape.measured(field) != field;
        let word =
            || self.values.columns[field].starts.partition_point(|&it| it <= index).checked_sub(1);
        let token = if is_letter {
            self.recall.counts_whole(field).then(word).flatten()
        } else {
            Some(index)
        };
        self.recall.note_change(field, [Some(index), token]);
    }

    fn set_word(&mut self, field: FieldId, index: usize, word: &str) {
        let (shape, len) = (self.values.shape, word.chars().count());
        let Some(old) = self.values.word_span(field, index) else { return };
        if old.len() != len {
            // The later letters all move.
            self.recall.work += (self.values.len(field) - old.end) as u64 / 256;
        }
        self.values.set_word(field, index, word);
        self.set(shape.measured(field), index, len as i64);
        self.recall.note_change(field, [None, Some(index)]);
        self.recall.rewind(field, [old.start, usize::MAX]);
    }
}

impl Condition {
    /// The error says why it does not hold: that it is unmet, or too much work.
    pub fn check(&self, state: &mut State) -> Step {
        self.for_each_place(state, 0, &mut |state, index| match state.distance(&self.test, index) {
            0 => Ok(()),
            _ => Err(Stuck::Unmet(self.span.start)),
        })
    }

    /// Visits each place at which it must hold, while the counters of its loops from `level` on go
    /// through their values.
    fn for_each_place(
        &self,
        state: &mut State,
        level: usize,
        visit: &mut impl FnMut(&mut State, usize) -> Step,
    ) -> Step {
        let Some((counter, ends)) = self.loops.get(level) else {
            let places = self.each.iter().map(|&it| state.places(it).len()).min().unwrap_or(1);
            state.recall.steps += if level > 0 { places.saturating_sub(1) as u64 } else { 0 };
            return (0..places).try_for_each(|index| visit(state, index));
        };
        let [first, last] = ends.each_ref().map(|end| state.value(end));
        let (first, last) = first.zip(last).ok_or(Stuck::Unmet(self.span.start))?;
        if last.saturating_sub(first) >= MAX_STEPS as i64 {
            return Err(Stuck::TooLarge);
        } else if is_interrupted() {
            return Err(Stuck::Interrupted);
        }
        for value in first..=last {
            state.scope[*counter] = value;
            state.recall.steps += 1;
            if state.recall.steps > MAX_STEPS {
                return Err(Stuck::TooLarge);
            }
            self.for_each_place(state, level + 1, visit)?;
        }
        Ok(())
    }
}
