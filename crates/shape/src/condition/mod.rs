//! What must hold between values that have all been chosen: `where` lines, and distinct rounds.
//!
//! The reader refuses an input that breaks one. The builder mends its values, and builds again.

mod mend;
mod rounds;

use std::collections::BTreeMap;
use std::ops::Range;

use crate::expr::{Aggregate, Expr, Operator, gcd};
use crate::ids::{FieldId, MAX_AXES};
use crate::model::{Condition, Leaf, Series, Values};
pub use rounds::Rounds;

/// For each depth, how many values each field had when the round there began.
#[derive(Default)]
pub struct Marks([Vec<usize>; MAX_AXES + 1]);

impl Marks {
    pub fn begin_round(&mut self, depth: usize, values: &Values) {
        self.0[depth].clear();
        self.0[depth].extend((0..values.columns.len()).map(|field| values.len(field)));
    }

    fn places(&self, Series { field, depth }: Series, values: &Values) -> Range<usize> {
        self.0[depth].get(field).copied().unwrap_or(0)..values.len(field)
    }
}

/// The values so far, as a condition sees them.
pub struct State<'a, 's> {
    pub values: &'a mut Values<'s>,
    /// Each field's latest value.
    pub scope: &'a mut [i64],
    pub marks: &'a Marks,
}

/// An aggregate, in a form that one term can leave and enter.
#[derive(Clone, Default)]
struct Tally {
    sum: i128,
    counts: BTreeMap<i64, i64>,
    /// How many terms have no value, as after a division by zero.
    undefined: i64,
}

struct Evaluation<'a, 'b, 's> {
    condition: &'a Condition,
    state: &'a mut State<'b, 's>,
    leaves: Vec<i64>,
    /// By leaf.
    tallies: Vec<Tally>,
    /// How many terms and tests it has worked out.
    work: u64,
}

impl State<'_, '_> {
    fn set(&mut self, field: FieldId, index: usize, value: i64) {
        self.values.set_atom(field, index, value);
        if index + 1 == self.values.len(field) {
            self.scope[field] = value;
        }
    }
}

impl Condition {
    pub fn holds(&self, state: &mut State) -> bool {
        Evaluation::new(self, state).distance() == 0
    }
}

impl<'a, 'b, 's> Evaluation<'a, 'b, 's> {
    fn new(condition: &'a Condition, state: &'a mut State<'b, 's>) -> Self {
        let count = condition.leaves.len();
        let (leaves, tallies) = (vec![0; count], vec![Tally::default(); count]);
        let mut evaluation = Self { condition, state, leaves, tallies, work: 0 };
        (0..count).for_each(|leaf| evaluation.count_anew(leaf));
        evaluation
    }

    /// How far the condition is from holding. It is 0 if it holds.
    fn distance(&mut self) -> u128 {
        self.work += 1;
        let (test, missing) = (&self.condition.test, self.fill(self.leaves.len()));
        // Only the comparison that uses a missing value fails, so `or` can guard it.
        let undefined = || Expr::binary(Operator::Divide, Expr::Constant(0), Expr::Constant(0));
        let mut guard =
            |leaf| if missing.contains(&leaf) { undefined() } else { Expr::Field(leaf) };
        let guarded = (!missing.is_empty()).then(|| test.replace(&mut guard));
        guarded.as_ref().unwrap_or(test).distance(&self.leaves).unwrap_or(u128::MAX)
    }

    /// Works out the first leaves, and returns those that have no value.
    fn fill(&mut self, count: usize) -> Vec<usize> {
        let mut missing = Vec::new();
        for (index, leaf) in self.condition.leaves[..count].iter().enumerate() {
            let value = match leaf {
                Leaf::Single(field) => Some(self.state.scope[*field]),
                Leaf::Element(series, place) => {
                    self.place(*series, place).map(|at| self.state.values.code(series.field, at))
                }
                Leaf::Each(_) => continue,
                Leaf::Aggregate(kind, _) => self.tallies[index].value(*kind),
            };
            match value {
                Some(value) => self.leaves[index] = value,
                None => missing.push(index),
            }
        }
        missing
    }

    fn place(&self, series: Series, place: &Expr) -> Option<usize> {
        self.places(series).nth(place.value(&self.leaves)?.try_into().ok()?)
    }

    fn places(&self, series: Series) -> Range<usize> {
        self.state.marks.places(series, self.state.values)
    }

    fn count_anew(&mut self, leaf: usize) {
        let Leaf::Aggregate(_, term) = &self.condition.leaves[leaf] else { return };
        let series = self.condition.series_in(term);
        let is_undefined = self.fill(leaf).iter().any(|missing| term.uses().contains(missing));
        self.tallies[leaf] = Tally { undefined: is_undefined.into(), ..Tally::default() };
        let terms = series.iter().map(|&(_, it)| self.places(it).len()).min().unwrap_or(0);
        (0..terms).for_each(|index| self.count_term(leaf, &series, index, 1));
    }

    /// Counts one term of an aggregate in, or with `times` of -1 out.
    fn count_term(&mut self, leaf: usize, series: &[(usize, Series)], index: usize, times: i64) {
        let Leaf::Aggregate(kind, term) = &self.condition.leaves[leaf] else { return };
        for &(each, series) in series {
            let Some(place) = self.places(series).nth(index) else { return };
            self.leaves[each] = self.state.values.code(series.field, place);
        }
        self.work += 1;
        let tally = &mut self.tallies[leaf];
        match term.value(&self.leaves) {
            None => tally.undefined += times,
            Some(value) if *kind == Aggregate::Sum => {
                tally.sum += i128::from(value) * i128::from(times);
            }
            Some(value) => {
                let count = tally.counts.entry(value).or_default();
                *count += times;
                if *count == 0 {
                    tally.counts.remove(&value);
                }
            }
        }
    }
}

impl Tally {
    fn value(&self, kind: Aggregate) -> Option<i64> {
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
        (self.undefined == 0).then(|| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }
}
