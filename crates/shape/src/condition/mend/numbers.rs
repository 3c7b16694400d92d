//! The values to try in place of a number, a letter or a choice.

use rand::RngExt;

use super::{Mender, Place};
use crate::alphabet::letter_of;
use crate::expr::Scope;
use crate::ids::FieldId;
use crate::model::{Kind, Leaf, Reach, Series};
use crate::numbers::{Numbers, complexity};

/// A single value is tried this far on each side, which gets past any small remainder.
const NEAR: u64 = 40;
/// How many random values it gets after those, and how far a search for a free one goes.
const RANDOM: usize = 16;
const SCANNED: usize = 1000;

impl Mender<'_, '_, '_> {
    /// Gives one value the nearest of those that help most.
    pub(super) fn settle(&mut self, place: Place) {
        let Some(allowed) = self.allowed(place) else { return };
        let old = self.get(place);
        // What is likely to do it at once spares a walk through the neighbours.
        let leaps = steps(old, self.distance).into_iter().filter(|_| self.distance > NEAR.into());
        let likely = [Vec::from_iter(leaps), self.members_and_strangers(place, &allowed)].concat();
        for value in likely.into_iter().filter(|&it| allowed.contains(it)) {
            let before = (self.distance, self.has_changed);
            if self.attempt(place, value) && self.distance == 0 {
                return;
            }
            self.state.set(place.field, place.index, old);
            (self.distance, self.has_changed) = before;
        }
        let (at, distance) = (allowed.index_of(old), self.distance);
        let near =
            (1..=NEAR.min(allowed.len())).flat_map(|it| [at.checked_sub(it), at.checked_add(it)]);
        self.attempt_all(place, near.flatten().map(|index| allowed.nth(index)));
        if self.is_done() || allowed.len() <= NEAR {
            return;
        }
        let mut far = self.constants(place.field);
        far.extend(self.as_values(place.field, self.condition.test.value.constants().into_iter()));
        far.extend(steps(old, distance).into_iter().chain([i64::MIN, i64::MAX]));
        let mut far: Vec<_> = far.into_iter().filter_map(|it| allowed.nearest(it)).collect();
        far.sort_by_key(|value| (value.abs_diff(old), complexity(*value)));
        self.attempt_all(place, far.into_iter());
        if self.distance == 0 {
            return self.draw_back(place, old, &allowed);
        }
        let any = [(); RANDOM].map(|()| allowed.nth(self.rng.random_range(0..allowed.len())));
        self.attempt_all(place, any.into_iter());
    }

    /// Where all values must differ, as in a permutation, two change places.
    pub(super) fn swap_distinct(&mut self) {
        let view = self.state.view(self.index);
        let is_free = |series: &Series| {
            let field = &self.shape.fields[series.field];
            field.rules.distinct
                && !field.rules.sorted
                && matches!(field.kind, Kind::Number)
                && series.reach == Reach::Ended
        };
        let own = self.leaves().filter_map(|it| view.place(it.1)).filter(|it| is_free(&it.0));
        let Some((series, index)) = own.max_by_key(|it| it.1) else { return };
        let place = Place { field: series.field, index };
        for other in self.scattered(series).take(RANDOM) {
            let swap = |mender: &mut Self| {
                let (first, second) = (mender.get(place), mender.get(other));
                mender.state.set(place.field, place.index, second);
                mender.state.set(other.field, other.index, first);
            };
            swap(self);
            if self.state.distance(&self.condition.test, self.index) == 0 {
                (self.distance, self.has_changed) = (0, true);
                return;
            }
            swap(self);
        }
    }

    /// An end of the range may be much further from `short` than a value has to go.
    fn draw_back(&mut self, place: Place, mut short: i64, allowed: &Numbers) {
        let mut best = self.get(place);
        while best.abs_diff(short) > NEAR {
            let Some(middle) = allowed.nearest(best.midpoint(short)) else { break };
            if middle == best || middle == short {
                break;
            }
            self.state.set(place.field, place.index, middle);
            let holds = self.state.distance(&self.condition.test, self.index) == 0;
            *(if holds && !self.spoils_others(place) { &mut best } else { &mut short }) = middle;
        }
        self.state.set(place.field, place.index, best);
    }

    /// For each series that is searched, values that it has, and values that it lacks.
    fn members_and_strangers(&mut self, place: Place, allowed: &Numbers) -> Vec<i64> {
        let mut codes = Vec::new();
        for (tally, series) in self.searched().into_iter().filter(|it| !it.1.whole) {
            let members = self.scattered(series).take(3);
            codes
                .extend(members.filter_map(|it| self.state.values.code(it.field, it.index, false)));
            let any = allowed.nth(self.rng.random_range(0..allowed.len()));
            let counts = &self.state.recall.tallies[tally].counts;
            let run = counts
                .range(any..)
                .take(SCANNED)
                .zip(0..)
                .take_while(|it| it.0.0.abs_diff(any) == it.1);
            codes.push(any.saturating_add(run.count() as i64));
            codes.extend(counts.last_key_value().map(|it| it.0.saturating_add(1)));
            codes.extend(counts.first_key_value().map(|it| it.0.saturating_sub(1)));
        }
        self.as_values(place.field, codes.into_iter())
    }

    /// Goes through a series. Each value bears a share of a sum's change, by how far it is from
    /// that end of its range.
    pub(super) fn sweep(&mut self, series: Series, sweep: u32) {
        let (places, field) = (self.state.places(series), series.field);
        let allowed = self.shape.fields[field].domain.resolve(self.state.scope);
        let Some(allowed) = &allowed.filter(|allowed| allowed.len() > 0) else { return };
        let (constants, uncounted) = (self.constants(field), self.uncounted(field, allowed));
        let ends = [allowed.nth(0), allowed.nth(u64::MAX)];
        let rooms = |value: i64| ends.map(|end| u128::from(value.abs_diff(end)));
        let all = places.map(|index| rooms(self.get(Place { field, index })));
        let mut room_left = all.fold([0; 2], |sum, room| [sum[0] + room[0], sum[1] + room[1]]);
        // A value that is to be kept out has only to be changed where it is.
        let is_focused = sweep == 0 && self.condition.sought.is_some() && !series.whole;
        for place in self.scattered(series) {
            if self.is_done() {
                return;
            }
            let (old, room) = (self.get(place), rooms(self.get(place)));
            if is_focused {
                let tries = if constants.contains(&old) { RANDOM } else { 0 };
                let _kept = (0..tries).any(|_| {
                    let any = allowed.nth(self.rng.random_range(0..allowed.len()));
                    self.attempt(place, any)
                });
                continue;
            }
            let share = |side: usize| {
                self.distance.saturating_mul(room[side]).div_ceil(room_left[side].max(1))
            };
            let steps = [steps(old, share(0))[0], steps(old, share(1))[1]];
            room_left = [0, 1].map(|side| room_left[side].saturating_sub(room[side]));
            let [neutral, any] =
                [&uncounted, allowed].map(|it| it.nth(self.rng.random_range(0..it.len().max(1))));
            // Among few values, a step would land on one that another condition counts.
            let first = steps.into_iter().filter(|_| allowed.len() > NEAR);
            let likely = first.chain([neutral]).chain(constants.iter().copied());
            let values = likely.chain([any]).chain(ends).chain(steps);
            let _kept =
                values.filter_map(|it| allowed.nearest(it)).any(|it| self.attempt(place, it));
        }
    }

    /// What a value may be, beside the values of its own round. A repeat's counter has no range.
    pub(super) fn allowed(&self, Place { field, index }: Place) -> Option<Numbers> {
        let (values, fields) = (&self.state.values, &self.shape.fields);
        let domain = &fields[field].domain;
        let allowed = if index + 1 == values.len(field) || domain.is_fixed() {
            domain.resolve(self.state.scope)
        } else {
            let mut scope = self.state.scope.to_vec();
            for used in domain.uses().filter(|&it| values.len(it) == values.len(field)) {
                scope[used] = values.atom(used, index)?;
            }
            domain.resolve(&scope)
        };
        allowed.filter(|allowed| allowed.len() > 0)
    }

    /// The values that no condition counts, so that putting one in breaks none.
    fn uncounted(&self, field: FieldId, allowed: &Numbers) -> Numbers {
        let mut uncounted = allowed.clone();
        for condition in self.shape.conditions().filter(|it| it.fields.contains(&field)) {
            let codes = condition.test.leaves.iter().flat_map(|&it| self.constants_of(it));
            self.as_values(field, codes).into_iter().for_each(|it| uncounted.remove(it, it));
        }
        uncounted
    }

    fn constants_of(&self, leaf: usize) -> Vec<i64> {
        match &self.shape.leaves[leaf] {
            Leaf::Aggregate(summary) => summary.term.constants(),
            _ => Vec::new(),
        }
    }

    /// The numbers in the condition's aggregates and its single values, as values of this field.
    fn constants(&self, field: FieldId) -> Vec<i64> {
        let view = self.state.view(self.index);
        let values = self.leaves().filter_map(|(id, leaf)| match leaf {
            Leaf::Count(_, key) => key.value_in(&view),
            Leaf::Each(series) if !self.condition.each.contains(series) => None,
            Leaf::Size(_) => None,
            _ => leaf.field().and_then(|_| view.value(id)),
        });
        self.as_values(field, self.leaves().flat_map(|it| self.constants_of(it.0)).chain(values))
    }

    /// A condition has a letter by its code, and a field by its place in the alphabet.
    fn as_values(&self, field: FieldId, constants: impl Iterator<Item = i64>) -> Vec<i64> {
        match &self.shape.fields[field].kind {
            Kind::Letters { alphabet, .. } => {
                constants.filter_map(|code| alphabet.place(letter_of(code))).collect()
            }
            _ => constants.collect(),
        }
    }

    fn attempt_all(&mut self, place: Place, values: impl Iterator<Item = i64>) {
        for value in values {
            if self.is_done() {
                return;
            }
            self.attempt(place, value);
        }
    }

    /// Keeps the value if it brings the condition nearer.
    fn attempt(&mut self, place: Place, value: i64) -> bool {
        let old = self.get(place);
        if value == old {
            return false;
        }
        self.state.set(place.field, place.index, value);
        let is_kept = self.has_gained(place);
        if !is_kept {
            self.state.set(place.field, place.index, old);
        }
        is_kept
    }

    fn get(&self, place: Place) -> i64 {
        self.state.values.atom(place.field, place.index).expect("it was recorded")
    }
}

/// The two values that are so far away.
fn steps(from: i64, distance: u128) -> [i64; 2] {
    let step = distance.try_into().unwrap_or(i64::MAX);
    [from.saturating_sub(step), from.saturating_add(step)]
}
