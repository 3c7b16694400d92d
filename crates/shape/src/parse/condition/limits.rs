//! Finding the conditions that can be met as a value is chosen, such as `t > previous(t)`.
//!
//! Mending would move such a value just far enough, and leave later rounds no room.

use super::super::Parser;
use crate::expr::{Expr, Operator, Scope};
use crate::ids::FieldId;
use crate::model::{Formula, Kind, Leaf, Limit, Pace, Reach, unguarded};

/// With it, a bound such as `previous(t) + 5` is its least step.
struct Zeroes;

impl Scope for Zeroes {
    fn value(&self, _: FieldId) -> Option<i64> {
        Some(0)
    }
}

impl Parser<'_> {
    /// Notes each part of a test that has a number of this round alone on one side.
    pub(super) fn find_limits(&mut self, test: &Expr) {
        for part in test.conjuncts() {
            let part = unguarded(part, &self.leaves);
            let Expr::Binary(
                operator @ (Operator::Less | Operator::AtMost | Operator::Equal),
                sides,
            ) = part
            else {
                continue;
            };
            let step = i64::from(*operator == Operator::Less);
            for (own, is_upper, step) in [(0, true, -step), (1, false, step)] {
                let Expr::Field(leaf) = sides[own] else { continue };
                let Leaf::Single(field) = self.leaves[leaf] else { continue };
                let bound = Formula::new(sides[1 - own].clone().plus(step), &self.leaves);
                if self.can_limit(field, &bound) {
                    let other = (*operator == Operator::Equal)
                        .then(|| Limit { bound: bound.clone(), is_upper: !is_upper });
                    self.limits.extend(
                        [Limit { bound, is_upper }].into_iter().chain(other).map(|it| (field, it)),
                    );
                }
            }
        }
    }

    /// Whether all of a bound is known by the time that a field of this round is chosen.
    fn can_limit(&self, id: FieldId, bound: &Formula) -> bool {
        let own = self.own_form.as_ref().map(|it| &it.1);
        let is_known = |field: FieldId| field < id || own.is_some_and(|own| !own.contains(&field));
        let field = &self.fields[id];
        matches!(field.kind, Kind::Number | Kind::Stamp(_))
            && self.is_in_round(id)
            && own.is_none_or(|own| own.contains(&id))
            && bound.leaves.iter().all(|&leaf| match &self.leaves[leaf] {
                Leaf::Single(field) => *field < id,
                other => {
                    other.series().iter().all(|it| it.reach == Reach::Past || is_known(it.field))
                }
            })
    }

    /// Gives fields the limits that rest on earlier rounds, and a pace to those that go one way.
    pub(in crate::parse) fn set_limits(&mut self) {
        let [rising, falling] = [false, true].map(|falls| self.gaps(falls));
        for (id, limit) in std::mem::take(&mut self.limits) {
            let is_running = |&leaf: &usize| match &self.leaves[leaf] {
                Leaf::Single(field) => rising[*field].or(falling[*field]).is_some(),
                other => other.series().iter().any(|it| it.reach != Reach::Ended),
            };
            if limit.bound.leaves.iter().any(is_running) {
                self.fields[id].limits.push(limit);
            }
        }
        for (falls, gaps, opposite) in [(false, &rising, &falling), (true, &falling, &rising)] {
            for id in (0..gaps.len()).filter(|&id| gaps[id].is_some() && opposite[id].is_none()) {
                // Of the forms' values with one name, a round has only one.
                let mut round = Vec::from_iter((0..gaps.len()).filter(|&it| {
                    gaps[it].is_some() && self.fields[it].axes == self.fields[id].axes
                }));
                round.dedup_by_key(|it| &self.fields[*it].name);
                let sum = |fields: &[FieldId]| {
                    [
                        fields.len() as u64,
                        fields.iter().filter_map(|&it| gaps[it]).fold(0, u64::saturating_add),
                    ]
                };
                let rest = sum(&round[round.partition_point(|&it| it <= id)..]);
                self.fields[id].pace = Some(Pace { falls, round: sum(&round), rest });
            }
        }
    }

    /// For each field that goes this way from round to round, the least that it is past its bound.
    fn gaps(&self, falls: bool) -> Vec<Option<u64>> {
        let mut gaps = vec![None; self.fields.len()];
        let is_previous = |leaf: &&Leaf| matches!(leaf, Leaf::Previous(_));
        let fed_back = Vec::from_iter(
            self.leaves.iter().filter(is_previous).flat_map(Leaf::series).map(|it| it.field),
        );
        for (id, field) in self.fields.iter().enumerate().filter(|_| !fed_back.is_empty()) {
            let follows = |other: FieldId| gaps[other].is_some() && fed_back.contains(&id);
            let is_pushed = |&leaf: &usize| match &self.leaves[leaf] {
                Leaf::Single(other) => follows(*other),
                other => is_previous(&other),
            };
            let limits = self.limits.iter().filter(|it| it.0 == id && it.1.is_upper == falls);
            let limits = limits.map(|it| &it.1.bound).filter(|it| it.leaves.iter().any(is_pushed));
            let ends = field.domain.ranges.iter().map(|(low, high)| if falls { high } else { low });
            let bounds = ends
                .filter(|it| it.uses().into_iter().any(follows))
                .chain(limits.map(|it| &it.value));
            let step = |bound: &Expr| {
                bound.value_in(&Zeroes).unwrap_or(0).saturating_mul(if falls { -1 } else { 1 })
            };
            gaps[id] = bounds.map(|bound| step(bound).max(0) as u64).max();
        }
        gaps
    }
}
