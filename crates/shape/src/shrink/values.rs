//! The passes that make values simpler.

use std::collections::BTreeMap;

use super::structure::SMALL;
use super::{Shrinker, Step, halvings, starts};

/// Below this, every simpler value is tried. A bisection would step over a lone failing one.
const FEW: i64 = 12;

impl Shrinker<'_> {
    /// Gives stretches of a field its simplest value, from long to short.
    pub(super) fn simplify_stretches(&mut self) -> Step {
        for field in self.free_fields() {
            for len in halvings(self.draft.places_of(field).len()) {
                let mut places = self.draft.places_of(field);
                let simplest = self.draft.with_values(places.iter().map(|&at| (at, 0))).build();
                let simplest = simplest.map(|(_, draft)| draft.atoms).unwrap_or_default();
                places.retain(|&at| simplest.get(at) != Some(&self.draft.atoms[at]));
                let atoms = self.draft.atoms.len();
                for start in starts(places.len(), len, 16) {
                    if self.draft.atoms.len() == atoms {
                        self.attempt_values(
                            places.iter().skip(start).take(len).map(|&at| (at, 0)),
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn lower_each(&mut self) -> Step {
        // The atoms that are as simple as they can be are found in one go, not one build each.
        let free = (0..self.draft.atoms.len()).filter(|&at| !self.draft.counts(at));
        let simplest = self.draft.with_values(free.map(|at| (at, 0))).build();
        let simplest = simplest.map(|(_, draft)| draft.atoms).unwrap_or_default();
        self.for_each_atom(|shrinker, at| {
            let settled = simplest.get(at) == Some(&shrinker.draft.atoms[at]);
            if settled || shrinker.draft.counts(at) { Ok(()) } else { shrinker.lower(&[at]) }
        })
    }

    /// Lowers equal values as one, and then each field's values by one amount or one factor.
    pub(super) fn lower_together(&mut self) -> Step {
        let mut equal = BTreeMap::<_, Vec<_>>::new();
        for (at, atom) in
            self.draft.atoms.iter().enumerate().filter(|&(at, _)| !self.draft.counts(at))
        {
            equal.entry(atom.value.unsigned_abs()).or_default().push(at);
        }
        for places in equal.into_values().rev().filter(|places| places.len() > 1).take(SMALL) {
            self.lower(&places)?;
        }
        for field in self.free_fields() {
            self.lower(&self.draft.places_of(field))?;
            loop {
                let halves = self
                    .draft
                    .places_of(field)
                    .into_iter()
                    .map(|at| (at, self.draft.atoms[at].value / 2));
                if !self.attempt(self.draft.with_values(halves))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Swaps two values, or lowers one while the other drops or rises with it.
    pub(super) fn change_pairs(&mut self) -> Step {
        if self.draft.atoms.len() > SMALL {
            return Ok(());
        }
        let free: Vec<_> =
            (0..self.draft.atoms.len()).filter(|&at| !self.draft.counts(at)).collect();
        for (index, &first) in free.iter().enumerate() {
            for &second in free[index + 1..].iter().take(8) {
                let Some(&[a, b]) = self.values_at(&[first, second]).as_deref() else { continue };
                let filled = self.draft.with_values([(second, a.saturating_add(b))]).build();
                let filled =
                    filled.and_then(|(_, draft)| Some(draft.atoms.get(second)?.value)).unwrap_or(b);
                let _kept = self.attempt_values([(first, b), (second, a)])?
                    || self.attempt_values([
                        (first, a.saturating_sub(filled.saturating_sub(b))),
                        (second, filled),
                    ])?
                    || self.attempt_values([
                        (first, a.saturating_neg()),
                        (second, b.saturating_neg()),
                    ])?;
                self.lower(&[first, second])?;
            }
        }
        Ok(())
    }

    /// Moves these atoms towards zero by one amount, as far as the input keeps failing.
    fn lower(&mut self, places: &[usize]) -> Step {
        let Some(values) = self.values_at(places) else { return Ok(()) };
        let Some(most) = values.iter().map(|value| value.saturating_abs()).min() else {
            return Ok(());
        };
        let atoms = self.draft.atoms.len();
        let mut attempt = |by: i64, sign: i64| {
            let lowered =
                values.iter().map(|value| (value - value.signum() * by).saturating_mul(sign));
            Ok(self.draft.atoms.len() == atoms
                && self.attempt_values(places.iter().copied().zip(lowered))?)
        };
        for left in 0..=most.min(FEW) {
            if attempt(most - left, 1)? || attempt(most - left, -1)? {
                return Ok(());
            }
        }
        // Lowering by `good` fails as it should, and by `bad` does not.
        let (mut good, mut bad) = (0, most - FEW);
        while bad - good > 1 {
            let by = good + (bad - good) / 2;
            *(if attempt(by, 1)? { &mut good } else { &mut bad }) = by;
        }
        let _kept = attempt(good.saturating_add(2).min(most), 1)? || attempt(good, -1)?;
        Ok(())
    }

    fn values_at(&self, places: &[usize]) -> Option<Vec<i64>> {
        places.iter().map(|&at| self.draft.atoms.get(at).map(|atom| atom.value)).collect()
    }

    fn free_fields(&self) -> Vec<usize> {
        let fields = &self.draft.shape.fields;
        (0..fields.len()).filter(|&field| !fields[field].role.counts).collect()
    }
}
