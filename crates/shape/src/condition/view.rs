//! The value of each leaf of a formula.

use super::Recall;
use crate::expr::Scope;
use crate::model::{Leaf, LeafId, Series, Values};
use crate::stamp;

/// The leaves at one place of the series that a formula goes through.
pub struct View<'a> {
    pub values: &'a Values<'a>,
    pub scope: &'a [i64],
    pub recall: &'a Recall,
    pub index: usize,
}

impl View<'_> {
    /// Where a leaf's value is, if it is one of a series.
    #[inline]
    pub fn place(&self, leaf: &Leaf) -> Option<(Series, usize)> {
        let places = |series: &Series| self.recall.places(*series, self.values);
        let last = |series: &Series| Some((*series, places(series).next_back()?));
        match leaf {
            Leaf::Each(series) => Some((*series, places(series).nth(self.index)?)),
            Leaf::Element(series, place) => {
                Some((*series, places(series).nth(place.value_in(self)?.try_into().ok()?)?))
            }
            Leaf::Latest(series) => last(series),
            Leaf::Previous(all) => {
                all.iter().filter_map(last).max_by_key(|it| self.recall.last_rounds[it.0.field])
            }
            _ => None,
        }
    }
}

impl Scope for View<'_> {
    #[inline]
    fn value(&self, id: LeafId) -> Option<i64> {
        match &self.values.shape.leaves[id] {
            Leaf::Single(field) => Some(self.scope[*field]),
            Leaf::Each(series) => {
                let places = self.recall.places(*series, self.values);
                let index = Some(places.start + self.index).filter(|&it| it < places.end)?;
                self.values.code(series.field, index, series.whole)
            }
            Leaf::Position => Some(self.index as i64),
            Leaf::Lacks(leaf) => Some(self.value(*leaf).is_none().into()),
            Leaf::Size(series) => Some(self.recall.places(*series, self.values).len() as i64),
            Leaf::Aggregate(summary) => self.recall.tallies[id].value(summary.kind),
            Leaf::Count(tally, key) => {
                let counts = &self.recall.tallies[*tally].counts;
                Some(counts.get(&key.value_in(self)?).copied().unwrap_or(0))
            }
            Leaf::Calendar(part, days) => Some(stamp::date(days.value_in(self)?)[*part]),
            leaf => {
                let (series, index) = self.place(leaf)?;
                self.values.code(series.field, index, series.whole)
            }
        }
    }
}
