//! Aggregates, in a form that one term can leave and enter.

use std::collections::BTreeMap;

use super::State;
use crate::expr::{Aggregate, Expr, Scope, gcd};
use crate::model::{Formula, Leaf, LeafId, Summary};

#[derive(Clone, Default)]
pub struct Tally {
    sum: i128,
    /// How often each value comes. A sum does without.
    pub counts: BTreeMap<i64, i64>,
    /// How many terms have no value, as after a division by zero.
    undefined: i64,
    terms: Vec<Option<i64>>,
    /// Where its series start, and then all else that its terms were worked out from.
    basis: Vec<Option<i64>>,
    /// The terms that are out of date: these, and all past the first so many.
    changed: Vec<usize>,
    fresh: usize,
}

impl Tally {
    pub fn value(&self, kind: Aggregate) -> Option<i64> {
        let mut values = self.counts.keys().copied();
        let value = match kind {
            Aggregate::Sum => self.sum,
            Aggregate::Min => values.next()?.into(),
            Aggregate::Max => values.next_back()?.into(),
            Aggregate::Distinct => values.len() as i128,
            Aggregate::Gcd => {
                let step = |so_far, next: i64| Some(gcd(so_far, next.into())).filter(|&it| it != 1);
                values.try_fold(0, step).unwrap_or(1)
            }
        };
        (self.undefined == 0 && !self.basis.contains(&None))
            .then(|| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    /// The value at this index of one of its series has changed.
    pub fn note_change(&mut self, series: usize, index: usize) {
        let term = self.start(series).and_then(|start| index.checked_sub(start));
        let is_new = |term: &usize| *term < self.fresh && self.changed.last() != Some(term);
        if let Some(term) = term.filter(is_new) {
            self.changed.push(term);
        }
    }

    /// So have all from this index on.
    pub fn rewind(&mut self, series: usize, index: usize) {
        self.fresh = self.fresh.min(index.saturating_sub(self.start(series).unwrap_or(0)));
    }

    fn start(&self, series: usize) -> Option<usize> {
        Some((*self.basis.get(series)?)? as usize)
    }

    #[inline(always)]
    fn add(&mut self, kind: Aggregate, term: Option<i64>) {
        self.terms.push(term);
        self.count(kind, term, 1);
    }

    /// Counts one term in, or with `times` of -1 out.
    #[inline(always)]
    fn count(&mut self, kind: Aggregate, term: Option<i64>, times: i64) {
        match term {
            None => self.undefined += times,
            Some(value) if kind == Aggregate::Sum => {
                self.sum += i128::from(value) * i128::from(times);
            }
            Some(value) => {
                let count = self.counts.entry(value).or_default();
                *count += times;
                if *count == 0 {
                    self.counts.remove(&value);
                }
            }
        }
    }
}

impl State<'_, '_> {
    /// Brings the aggregates of a formula up to date.
    #[inline]
    pub(super) fn update(&mut self, formula: &Formula) {
        for &leaf in &formula.leaves {
            if let Leaf::Aggregate(summary) = &self.values.shape.leaves[leaf] {
                self.recount(leaf, summary);
            }
        }
    }

    fn recount(&mut self, leaf: LeafId, summary: &Summary) {
        let (kind, term, len) = (summary.kind, &summary.term, self.renew_basis(leaf, summary));
        let tally = &mut self.recall.tallies[leaf];
        while tally.terms.len() > tally.fresh.min(len) {
            let old = tally.terms.pop().flatten();
            tally.count(kind, old, -1);
        }
        let kept = tally.terms.len();
        tally.fresh = len;
        tally.terms.reserve(len - kept);
        self.recall.work += (tally.changed.len() + len - kept) as u64;
        while let Some(index) = self.recall.tallies[leaf].changed.pop() {
            if index < kept {
                let (new, tally) =
                    (term.value_in(&self.view(index)), &mut self.recall.tallies[leaf]);
                let old = std::mem::replace(&mut tally.terms[index], new);
                tally.count(kind, old, -1);
                tally.count(kind, new, 1);
            }
        }
        if let ([series], Expr::Field(each)) = (&summary.each[..], term)
            && matches!(self.values.shape.leaves[*each], Leaf::Each(_))
        {
            // Most terms are just the value.
            let (places, tally) = (self.places(*series), &mut self.recall.tallies[leaf]);
            for at in places.start + kept..places.end {
                tally.add(kind, self.values.code(series.field, at, series.whole));
            }
            return;
        }
        for index in kept..len {
            let new = term.value_in(&self.view(index));
            self.recall.tallies[leaf].add(kind, new);
        }
    }

    /// Puts all its terms out of date if what they rest on has changed. Returns how many it has now.
    #[inline]
    fn renew_basis(&mut self, leaf: LeafId, summary: &Summary) -> usize {
        let (mut at, mut len) = (0, usize::MAX);
        let mut note = |state: &mut Self, value: Option<i64>| {
            let tally = &mut state.recall.tallies[leaf];
            if tally.basis.get(at) != Some(&value) {
                tally.basis.truncate(at);
                tally.basis.push(value);
                tally.fresh = 0;
            }
            at += 1;
        };
        for &series in &summary.each {
            let places = self.places(series);
            len = len.min(places.len());
            note(self, Some(places.start as i64));
        }
        for &steady in &summary.steady {
            note(self, self.view(0).value(steady));
        }
        for &series in &summary.searched {
            let (places, changes) = (self.places(series), self.recall.changes[series.field]);
            [places.start as i64, places.end as i64, changes]
                .into_iter()
                .for_each(|it| note(self, Some(it)));
        }
        len
    }
}
