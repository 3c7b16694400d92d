//! Changing values until a condition holds.
//!
//! Each change is kept if it brings the condition nearer to holding. The values of a series go
//! first and sizes last, so that a condition does not keep an input small.

mod numbers;
mod order;
mod words;

use std::cmp::Reverse;
use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use smallvec::SmallVec;

use super::State;
use crate::ids::FieldId;
use crate::interrupt::is_interrupted;
use crate::model::{Condition, Leaf, LeafId, Reach, Series, Shape, Step, Stuck};

const SWEEPS: u32 = 3;
/// Mending may cost this many times as much as checking, and the second figure besides.
const WORK: (u64, u64) = (40, 3000);
/// A condition on each of many places may cost this much more for each that fails.
const WORK_A_PLACE: u64 = 300;
/// A prime, so that steps of it visit all of a shorter series.
const STRIDE: u64 = 4_294_967_311;

/// One value among those of a field.
#[derive(Clone, Copy)]
struct Place {
    field: FieldId,
    index: usize,
}

/// What to change for a leaf.
#[derive(Clone, Copy)]
enum Target {
    One(Place),
    Word(Place),
    All(Series),
}

struct Mender<'a, 'b, 's> {
    shape: &'s Shape,
    condition: &'a Condition,
    state: &'a mut State<'b, 's>,
    /// The place at which the condition fails.
    index: usize,
    distance: u128,
    most_work: u64,
    has_changed: bool,
    rng: &'a mut Pcg64Mcg,
}

impl Condition {
    /// Returns whether it changed a value. It is stuck if it does not hold, and nothing helped.
    pub fn mend(&self, state: &mut State, seed: u64) -> Step<bool> {
        let (mut rng, mut work_left) = (Pcg64Mcg::seed_from_u64(seed), None);
        // Sorting goes through the loops too, which must not count twice.
        let (steps, is_sorted) = (state.recall.steps, self.sort(state)?);
        state.recall.steps = steps;
        self.for_each_place(state, 0, &mut |state, index| {
            let distance = state.distance(&self.test, index);
            if distance == 0 {
                return Ok(());
            }
            let (shape, start) = (state.values.shape, state.recall.work);
            let series = self.test.leaves.iter().flat_map(|&leaf| shape.leaves[leaf].series());
            let cost = || series.map(|&it| state.places(it).len() as u64).sum::<u64>() + 1;
            let budget = work_left.map_or_else(|| WORK.0 * cost() + WORK.1, |it| it + WORK_A_PLACE);
            let (most_work, rng) = (start + budget, &mut rng);
            let mut mender = Mender {
                shape,
                condition: self,
                state,
                index,
                distance,
                most_work,
                has_changed: false,
                rng,
            };
            mender.run();
            work_left = Some(most_work.saturating_sub(mender.state.recall.work));
            match mender.has_changed && (mender.distance == 0 || self.own.is_none()) {
                _ if is_interrupted() => Err(Stuck::Interrupted),
                true => Ok(()),
                false => Err(Stuck::Unmet(self.span.start)),
            }
        })?;
        Ok(is_sorted || work_left.is_some())
    }
}

impl<'s> Mender<'_, '_, 's> {
    fn run(&mut self) {
        let mut targets = self.targets();
        // The latest value goes first, so that what holds of the earlier ones stays.
        targets.sort_by_key(|&target| {
            let (field, index) = match target {
                Target::One(it) | Target::Word(it) => (it.field, it.index),
                Target::All(series) => (series.field, usize::MAX),
            };
            let is_far = matches!(target, Target::All(_)) && self.has_places();
            (self.shape.fields[field].role.size, is_far, Reverse((field, index)))
        });
        if self.has_places() && self.condition.sought.is_none() {
            self.swap_distinct();
        }
        for sweep in 0..SWEEPS {
            for &target in &targets {
                match target {
                    _ if self.is_done() => return,
                    Target::One(place) => self.settle(place),
                    Target::Word(place) => self.settle_word(place),
                    Target::All(series) if self.is_word(series) => self.sweep_words(series, sweep),
                    Target::All(series) => self.sweep(series, sweep),
                }
            }
        }
    }

    /// The values that may change. Those of earlier rounds may not, as others rest on them.
    fn targets(&self) -> SmallVec<[Target; 4]> {
        let one = |series: Series, index| {
            let place = Place { field: series.field, index };
            if self.is_word(series) { Target::Word(place) } else { Target::One(place) }
        };
        let mut targets = SmallVec::<[Target; 4]>::new();
        for (_, leaf) in self.leaves().filter(|it| Some(it.0) != self.condition.sought) {
            match leaf {
                Leaf::Single(field) => {
                    let index = self.state.values.len(*field).checked_sub(1);
                    targets.extend(index.map(|index| Target::One(Place { field: *field, index })));
                }
                Leaf::Aggregate(summary) => {
                    targets.extend(summary.each.iter().filter_map(|&series| match series.reach {
                        Reach::Ended => Some(Target::All(series)),
                        Reach::SoFar => Some(one(series, self.latest(series).next_back()?)),
                        Reach::Past => None,
                    }));
                }
                Leaf::Each(series) if !self.condition.each.contains(series) => {}
                _ => {
                    let place = self.state.view(self.index).place(leaf);
                    let place = place.filter(|it| it.0.reach == Reach::Ended);
                    targets.extend(place.map(|(series, index)| one(series, index)));
                }
            }
        }
        targets.retain(|target| {
            let (Target::One(Place { field, .. })
            | Target::Word(Place { field, .. })
            | Target::All(Series { field, .. })) = target;
            self.condition.own.as_ref().is_none_or(|own| own.contains(field))
        });
        targets
    }

    /// Whether the condition is on each of many places.
    fn has_places(&self) -> bool {
        !self.condition.loops.is_empty() || !self.condition.each.is_empty()
    }

    /// The values that a series has got in the round that is under way.
    fn latest(&self, series: Series) -> Range<usize> {
        self.state.places(Series { depth: series.depth + 1, ..series })
    }

    fn is_word(&self, series: Series) -> bool {
        series.whole && self.shape.measured(series.field) != series.field
    }

    fn leaves(&self) -> impl Iterator<Item = (LeafId, &'s Leaf)> {
        let all = &self.shape.leaves;
        self.condition.test.leaves.iter().map(move |&leaf| (leaf, &all[leaf]))
    }

    /// Each series in which the condition looks a value up, with its tally.
    fn searched(&self) -> SmallVec<[(LeafId, Series); 2]> {
        let searched = |(_, leaf): (_, &Leaf)| {
            let Leaf::Count(tally, _) = leaf else { return None };
            let Leaf::Aggregate(summary) = &self.shape.leaves[*tally] else { return None };
            Some((*tally, *summary.each.first()?))
        };
        self.leaves().filter_map(searched).collect()
    }

    /// The places of a series in a scattered order.
    fn scattered(&mut self, series: Series) -> impl Iterator<Item = Place> + use<> {
        let (places, mut at) = (self.state.places(series), u64::from(self.rng.random::<u32>()));
        places.clone().map(move |_| {
            at = (at + STRIDE) % places.len() as u64;
            Place { field: series.field, index: places.start + at as usize }
        })
    }

    /// Whether the change that was just made is one to keep.
    fn has_gained(&mut self, place: Place) -> bool {
        let distance = self.state.distance(&self.condition.test, self.index);
        let is_nearer = distance < self.distance && !self.spoils_others(place);
        if is_nearer {
            (self.distance, self.has_changed) = (distance, true);
        }
        is_nearer
    }

    /// Where values are to be kept out of a series, one that goes in must not be among them, and
    /// one of them must stay distinct if they are.
    fn spoils_others(&self, Place { field, index }: Place) -> bool {
        let Some((tally, own)) = self.condition.sought.zip(self.condition.each.first()) else {
            return false;
        };
        let code = self.state.values.code(field, index, own.whole);
        let count = code.and_then(|it| self.state.recall.tallies[tally].counts.get(&it));
        match field == own.field {
            true => self.shape.fields[field].rules.distinct && count > Some(&1),
            false => count.is_some(),
        }
    }

    fn is_done(&self) -> bool {
        self.distance == 0 || self.state.recall.work > self.most_work
    }
}
