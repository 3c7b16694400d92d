//! What is remembered about the values so far, so that no formula goes through them all again.

use std::ops::Range;

use super::pool::Pool;
use super::tally::Tally;
use crate::ids::{FieldId, MAX_AXES};
use crate::model::{Kind, Leaf, LeafId, Reach, Series, Shape, Values};

#[derive(Default)]
pub struct Recall {
    /// For each depth, how many values each field had when the round there began.
    marks: [Vec<usize>; MAX_AXES + 1],
    /// How many rounds have begun, and the last before which each field had got a value.
    rounds: u64,
    pub(super) last_rounds: Vec<u64>,
    /// How often a value of each field has been changed.
    pub(super) changes: Vec<i64>,
    /// By leaf.
    pub(super) tallies: Vec<Tally>,
    /// By field, each aggregate that goes through it, as which of its series, and whether whole.
    watchers: Vec<Vec<(LeafId, usize, bool)>>,
    /// By field.
    pub(super) pools: Vec<Pool>,
    /// How many terms and tests have been worked out, and how many steps loops have taken.
    pub(super) work: u64,
    pub(super) steps: u64,
}

impl Recall {
    pub fn new(shape: &Shape) -> Self {
        if !shape.looks_back {
            return Self::default();
        }
        let fields = shape.fields.len();
        let mut watchers = vec![Vec::new(); fields];
        for (id, leaf) in shape.leaves.iter().enumerate() {
            let Leaf::Aggregate(summary) = leaf else { continue };
            for (which, series) in summary.each.iter().enumerate() {
                watchers[series.field].push((id, which, series.whole));
            }
        }
        let has_previous = shape.leaves.iter().any(|leaf| matches!(leaf, Leaf::Previous(_)));
        let has_pools = shape.fields.iter().any(|field| matches!(field.kind, Kind::Drawn(_)));
        Self {
            watchers,
            last_rounds: vec![0; if has_previous { fields } else { 0 }],
            changes: vec![0; fields],
            tallies: vec![Tally::default(); shape.leaves.len()],
            pools: if has_pools { vec![Pool::default(); fields] } else { Vec::new() },
            ..Self::default()
        }
    }

    pub fn begin_round(&mut self, depth: usize, values: &Values) {
        self.rounds += 1;
        self.marks[depth].resize(values.columns.len(), 0);
        for (field, last) in self.last_rounds.iter_mut().enumerate() {
            if values.len(field) > self.marks[depth][field]
                && values.shape.fields[field].depth() == depth
            {
                *last = self.rounds;
            }
        }
        for (field, mark) in self.marks[depth].iter_mut().enumerate() {
            *mark = values.len(field);
        }
    }

    /// Begins a new array, or a new run of a repeat, of these fields.
    pub fn restart(&mut self, fields: Range<FieldId>) {
        self.pools.get_mut(fields).unwrap_or_default().iter_mut().for_each(Pool::restart);
    }

    #[inline]
    pub fn places(&self, series: Series, values: &Values) -> Range<usize> {
        let field = if series.whole { values.shape.measured(series.field) } else { series.field };
        let mark = |depth: usize| self.marks[depth].get(field).copied().unwrap_or(0);
        let end =
            if series.reach == Reach::Past { mark(series.depth + 1) } else { values.len(field) };
        mark(series.depth)..end
    }

    pub(super) fn counts_whole(&self, field: FieldId) -> bool {
        self.watchers[field].iter().any(|it| it.2)
    }

    /// One value of a field has changed: at the first index by itself, and at the second as a token.
    pub(super) fn note_change(&mut self, field: FieldId, at: [Option<usize>; 2]) {
        self.changes[field] += 1;
        self.for_each_term(field, at, Tally::note_change);
    }

    /// The same for all its values from there on.
    pub(super) fn rewind(&mut self, field: FieldId, from: [usize; 2]) {
        self.changes[field] += 1;
        self.for_each_term(field, from.map(Some), Tally::rewind);
    }

    #[inline(always)]
    fn for_each_term(
        &mut self,
        field: FieldId,
        at: [Option<usize>; 2],
        visit: impl Fn(&mut Tally, usize, usize),
    ) {
        for &(leaf, which, whole) in &self.watchers[field] {
            if let Some(at) = at[usize::from(whole)] {
                visit(&mut self.tallies[leaf], which, at);
            }
        }
    }
}
