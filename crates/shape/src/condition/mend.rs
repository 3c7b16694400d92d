//! Changing values until a condition holds.
//!
//! Each change is kept if it brings the condition nearer to holding. The values of a series go
//! first and sizes last, so that a condition does not keep an input small.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Evaluation, State};
use crate::expr::Expr;
use crate::ids::FieldId;
use crate::model::{Condition, Kind, Leaf, Line, Series};
use crate::numbers::{Numbers, complexity};

const SWEEPS: u32 = 3;
/// A single value is tried this far on each side, which gets past any small remainder.
const NEAR: u64 = 40;
/// Mending may cost this many times as much as checking, and the second figure besides.
const WORK: (u64, u64) = (40, 3000);
/// A prime, so that steps of it visit all of a shorter series.
const STRIDE: u64 = 4_294_967_311;

/// One value among those of a field.
struct Place {
    field: FieldId,
    index: usize,
}

/// An aggregate's leaf, its series, and the other fields that its terms rest on.
type Inputs = (usize, Vec<(usize, Series)>, Vec<FieldId>);

struct Mender<'a, 'b, 's> {
    evaluation: Evaluation<'a, 'b, 's>,
    aggregates: Vec<Inputs>,
    distance: u128,
    most_work: u64,
    has_changed: bool,
    rng: Pcg64Mcg,
}

impl Condition {
    /// Returns whether it changed a value. `None` if it does not hold, and nothing helped.
    pub fn mend(&self, state: &mut State, seed: u64) -> Option<bool> {
        let fields = &state.values.shape.fields;
        let mut evaluation = Evaluation::new(self, state);
        let distance = evaluation.distance();
        if distance == 0 {
            return Some(false);
        }
        let mut mender = Mender {
            most_work: WORK.0 * evaluation.work + WORK.1,
            evaluation,
            aggregates: (0..self.leaves.len()).filter_map(|leaf| self.aggregate(leaf)).collect(),
            distance,
            has_changed: false,
            rng: Pcg64Mcg::seed_from_u64(seed),
        };
        let mut leaves: Vec<_> =
            self.leaves.iter().filter_map(|it| Some((it.field()?, it))).collect();
        leaves.sort_by_key(|&(field, _)| (fields[field].role.size, Reverse(field)));
        for _ in 0..SWEEPS {
            leaves.iter().for_each(|(_, leaf)| mender.visit(leaf));
        }
        mender.has_changed.then_some(true)
    }

    fn aggregate(&self, leaf: usize) -> Option<Inputs> {
        let Leaf::Aggregate(_, term) = &self.leaves[leaf] else { return None };
        let others = term.uses().into_iter().map(|used| &self.leaves[used]);
        let others = others.filter(|it| !matches!(it, Leaf::Each(_))).filter_map(Leaf::field);
        Some((leaf, self.series_in(term), others.collect()))
    }
}

impl Mender<'_, '_, '_> {
    fn visit(&mut self, leaf: &Leaf) {
        let Some(field) = leaf.field().filter(|_| !self.is_done()) else { return };
        let state = &self.evaluation.state;
        let allowed = state.values.shape.fields[field].domain.resolve(state.scope);
        // A repeat's counter has no range, and nobody chooses it.
        let Some(allowed) = allowed.filter(|allowed| allowed.len() > 0) else { return };
        match leaf {
            Leaf::Each(series) => self.sweep(*series, &allowed),
            Leaf::Element(series, place) => {
                if let Some(index) = self.evaluation.place(*series, place) {
                    self.settle(&Place { field, index }, &allowed);
                }
            }
            _ => self.settle(&Place { field, index: state.values.len(field) - 1 }, &allowed),
        }
    }

    /// Gives one value the nearest of those that help most.
    fn settle(&mut self, place: &Place, allowed: &Numbers) {
        let old = self.get(place);
        let at = allowed.index_of(old);
        let near = (1..=NEAR).flat_map(|step| [at.saturating_sub(step), at.saturating_add(step)]);
        let mut far = self.constants(place.field);
        far.extend(
            self.as_values(place.field, self.evaluation.condition.test.constants().into_iter()),
        );
        far.extend(steps(old, self.distance).into_iter().chain([i64::MIN, i64::MAX]));
        let mut far: Vec<_> = far.into_iter().filter_map(|it| allowed.nearest(it)).collect();
        far.sort_by_key(|value| (value.abs_diff(old), complexity(*value)));
        let mut best = old;
        for value in near.map(|index| allowed.nth(index)).chain(far) {
            if !self.is_done() && self.attempt(place, value) {
                best = value;
            }
        }
        // An end of the range may be much further than it has to go.
        let mut short = old;
        while self.distance == 0 && best.abs_diff(short) > NEAR {
            let Some(middle) = allowed.nearest(best.midpoint(short)) else { break };
            if middle == best || middle == short {
                break;
            }
            self.set(place, middle);
            *(if self.evaluation.distance() == 0 { &mut best } else { &mut short }) = middle;
        }
        self.set(place, best);
    }

    /// Goes through a series in a scattered order. Each value bears a share of a sum's change, by
    /// how far it is from that end of its range.
    fn sweep(&mut self, series: Series, allowed: &Numbers) {
        let (places, field) = (self.evaluation.places(series), series.field);
        let (len, constants, uncounted) =
            (places.len() as u64, self.constants(field), self.uncounted(field, allowed));
        let ends = [allowed.nth(0), allowed.nth(u64::MAX)];
        let rooms = |value: i64| ends.map(|end| u128::from(value.abs_diff(end)));
        let all = places.clone().map(|index| rooms(self.get(&Place { field, index })));
        let mut room_left = all.fold([0; 2], |sum, room| [sum[0] + room[0], sum[1] + room[1]]);
        let mut at = u64::from(self.rng.random::<u32>());
        for _ in 0..len {
            if self.is_done() {
                return;
            }
            at = (at + STRIDE) % len;
            let place = Place { field, index: places.start + at as usize };
            let (old, room) = (self.get(&place), rooms(self.get(&place)));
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
                values.filter_map(|it| allowed.nearest(it)).any(|it| self.attempt(&place, it));
        }
    }

    /// The values that no condition counts, so that putting one in breaks none.
    fn uncounted(&self, field: FieldId, allowed: &Numbers) -> Numbers {
        let (shape, mut uncounted) = (self.evaluation.state.values.shape, allowed.clone());
        for line in shape.all_lines() {
            let Line::Where(condition) = line else { continue };
            let codes = condition.terms().filter(|_| condition.fields().any(|it| it == field));
            self.as_values(field, codes.flat_map(Expr::constants))
                .into_iter()
                .for_each(|it| uncounted.remove(it, it));
        }
        uncounted
    }

    /// The numbers in the condition's aggregates and its single values, as values of this field.
    fn constants(&self, field: FieldId) -> Vec<i64> {
        let Evaluation { condition, leaves, .. } = &self.evaluation;
        let is_one = |it: &(&Leaf, _)| matches!(it.0, Leaf::Single(_) | Leaf::Element(..));
        let values = condition.leaves.iter().zip(leaves).filter(is_one).map(|(_, &value)| value);
        self.as_values(field, condition.terms().flat_map(Expr::constants).chain(values))
    }

    /// A condition has a letter by its code, and a field by its place in the alphabet.
    fn as_values(&self, field: FieldId, constants: impl Iterator<Item = i64>) -> Vec<i64> {
        match &self.evaluation.state.values.shape.fields[field].kind {
            Kind::Letters { alphabet, .. } => {
                let index = |code| alphabet.iter().position(|&letter| i64::from(letter) == code);
                constants.filter_map(index).map(|index| index as i64).collect()
            }
            _ => constants.collect(),
        }
    }

    /// Keeps the value if it brings the condition nearer.
    fn attempt(&mut self, place: &Place, value: i64) -> bool {
        let old = self.get(place);
        if value == old {
            return false;
        }
        self.set(place, value);
        let distance = self.evaluation.distance();
        let is_nearer = distance < self.distance;
        match is_nearer {
            true => (self.distance, self.has_changed) = (distance, true),
            false => self.set(place, old),
        }
        is_nearer
    }

    fn get(&self, place: &Place) -> i64 {
        self.evaluation.state.values.atom(place.field, place.index).expect("it was recorded")
    }

    fn set(&mut self, &Place { field, index }: &Place, value: i64) {
        let evaluation = &mut self.evaluation;
        let recount = |evaluation: &mut Evaluation, times| {
            for (leaf, series, others) in &self.aggregates {
                let own = series.iter().find(|(_, it)| it.field == field);
                if !others.contains(&field) {
                    let term =
                        own.and_then(|(_, it)| index.checked_sub(evaluation.places(*it).start));
                    term.inspect(|&term| evaluation.count_term(*leaf, series, term, times));
                } else if times > 0 {
                    evaluation.count_anew(*leaf);
                }
            }
        };
        recount(evaluation, -1);
        evaluation.state.set(field, index, value);
        recount(evaluation, 1);
    }

    fn is_done(&self) -> bool {
        self.distance == 0 || self.evaluation.work > self.most_work
    }
}

/// The two values that are so far away.
fn steps(from: i64, distance: u128) -> [i64; 2] {
    let step = distance.try_into().unwrap_or(i64::MAX);
    [from.saturating_sub(step), from.saturating_add(step)]
}
