//! Writing one of several things: a line's form, a value's alternative, or an earlier value.

use smallvec::SmallVec;

use super::Builder;
use crate::ids::FieldId;
use crate::model::{Condition, Item, Source, Step, Stuck};
use crate::numbers::Numbers;

/// Copying so many bytes counts as one unit of work.
const BYTES_A_STEP: u64 = 20;

impl<S: Source> Builder<'_, '_, S> {
    /// A form that turns out to be impossible here, as `pop` is on an empty stack, gives way to
    /// the nearest other.
    pub(super) fn one_of(
        &mut self,
        id: FieldId,
        forms: &[Vec<Item>],
        conditions: &[Vec<Condition>],
    ) -> Step {
        let mut allowed = self.allowed(id)?;
        let mut chosen = self.choose(id, &allowed, &[])?;
        if !self.shape.looks_back {
            return self.items(&forms[chosen as usize]);
        }
        let last = forms.iter().flatten().last().map_or(id, |item| item.field);
        let (fields, path) = (id + 1..self.shape.family(last).end, self.path);
        let lens = SmallVec::<[usize; 16]>::from_iter(fields.clone().map(|it| self.values.len(it)));
        loop {
            let written = self.items(&forms[chosen as usize]);
            let mut conditions = conditions[chosen as usize].iter();
            let stuck = match written.and_then(|()| conditions.try_for_each(|it| self.meet(it))) {
                Err(stuck @ (Stuck::NoValue(_) | Stuck::Unmet(_))) => stuck,
                outcome => return outcome,
            };
            allowed.remove(chosen, chosen);
            chosen = allowed.nearest(chosen).ok_or(stuck)?;
            self.state().take_back(fields.clone(), &lens);
            self.planned[fields.clone()].fill(Vec::new().into_iter());
            (self.path, self.unplaced, self.unsettled) = (path, Numbers::default(), Some(stuck));
            let index = self.values.len(id) - 1;
            self.state().set(id, index, chosen);
        }
    }

    pub(super) fn either(
        &mut self,
        id: FieldId,
        allowed: &Numbers,
        alternatives: &[FieldId],
    ) -> Step {
        let mut possible = allowed.clone();
        for (&alternative, at) in alternatives.iter().zip(0..) {
            if self.allowed(self.shape.measured(alternative)).is_err() {
                possible.remove(at, at);
            }
        }
        let chosen = alternatives[self.choose(id, &possible, &[])? as usize];
        self.values.note_start(id, self.shape.measured(chosen));
        self.token(chosen, &self.allowed(chosen)?, &[])
    }

    pub(super) fn drawn(&mut self, id: FieldId, allowed: &Numbers) -> Step {
        let wish = self.planned[id].next().or_else(|| self.grant(id, allowed, &[]));
        let place = wish.and_then(|it| self.state().draw_near(id, it)).ok_or(Stuck::NoValue(id))?;
        self.keep(id, place)?;
        let token = self.values.token(id, self.values.len(id) - 1);
        self.output.text(&token);
        self.output.account(0, token.len() as u64 / BYTES_A_STEP)
    }
}
