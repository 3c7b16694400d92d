//! Making a failing input as small as it can be while it stays valid and keeps failing.
//!
//! Passes propose edits to the best input so far. An edit is tried only if the valid input that it
//! leads to is simpler, so the search always ends. The passes repeat until none makes progress.

mod neighbours;
mod structure;
mod text;
mod values;
mod words;

use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::draft::Draft;
use crate::interrupt::is_interrupted;
use crate::model::{Case, Shape};
use crate::numbers::complexity;
pub use neighbours::Edit;
pub use text::shrink_text;

/// Says that no more inputs can be tried.
#[derive(Clone, Copy, Debug)]
pub struct Stop;

type Step<T = ()> = Result<T, Stop>;

impl Shape {
    /// Whether it can take this input apart. A learnt shape may not know all of a valid one.
    pub fn can_edit(&self, case: &Case) -> bool {
        !self.is_learnt() || self.take_apart(&case.text).is_ok()
    }

    /// The simplest input that can be reached from `case` through inputs that fail: the fewest
    /// tokens, then the smallest values. It is the last one that `fails` said yes to, if any.
    ///
    /// `fails` sees only valid inputs, each at most once, and the same ones on every run.
    pub fn shrink(&self, case: &Case, mut fails: impl FnMut(&Case) -> Step<bool>) -> Case {
        let Ok((best, atoms)) = self.take_apart(&case.text) else { return case.clone() };
        let mut shrinker = Shrinker {
            best,
            draft: Draft { shape: self, atoms },
            fails: &mut fails,
            tried: HashSet::new(),
            hasher: RandomState::new(),
            rng: Pcg64Mcg::seed_from_u64(0),
            gains: 0,
        };
        // Being stopped still leaves the best so far.
        let _ = shrinker.run();
        shrinker.best
    }
}

type Pass<'a> = fn(&mut Shrinker<'a>) -> Step;

struct Shrinker<'a> {
    best: Case,
    draft: Draft<'a>,
    fails: &'a mut dyn FnMut(&Case) -> Step<bool>,
    tried: HashSet<u64>,
    hasher: RandomState,
    rng: Pcg64Mcg,
    /// How many edits have been kept.
    gains: u64,
}

impl<'a> Shrinker<'a> {
    fn run(&mut self) -> Step {
        // Cheap and far-reaching passes come first, and run again after any later one gains.
        let tiers: [&[Pass<'a>]; 4] = [
            &[
                Self::remove_items,
                Self::cut_trees,
                Self::contract_edges,
                Self::shrink_words_together,
                Self::simplify_stretches,
            ],
            &[Self::try_each_length, Self::lower_together, Self::lower_each],
            &[Self::merge_items, Self::trade_counts, Self::change_forms, Self::change_pairs],
            &[Self::explore],
        ];
        let mut tier = 0;
        while let Some(passes) = tiers.get(tier) {
            let before = self.gains;
            passes.iter().try_for_each(|pass| pass(self))?;
            tier = if self.gains > before { 0 } else { tier + 1 };
        }
        Ok(())
    }

    /// Keeps the draft if it gives a simpler input that still fails.
    fn attempt(&mut self, draft: Draft<'a>) -> Step<bool> {
        let Some((case, draft)) = draft.build() else {
            // No later draft could be built either, and each costs a copy of the input.
            return if is_interrupted() { Err(Stop) } else { Ok(false) };
        };
        let complexities = |draft: &Draft| {
            draft.atoms.iter().map(|atom| complexity(atom.value)).collect::<Vec<_>>()
        };
        let order = case
            .weight
            .cmp(&self.best.weight)
            .then_with(|| complexities(&draft).cmp(&complexities(&self.draft)));
        let kept = order == Ordering::Less
            && self.tried.insert(self.hasher.hash_one(&case.text))
            && (self.fails)(&case)?;
        if kept {
            (self.best, self.draft) = (case, draft);
            self.gains += 1;
        }
        Ok(kept)
    }

    fn attempt_values(&mut self, changes: impl IntoIterator<Item = (usize, i64)>) -> Step<bool> {
        self.attempt(self.draft.with_values(changes))
    }

    /// Visits each index of the atoms in turn, though the visits may shorten them.
    fn for_each_atom(&mut self, mut visit: impl FnMut(&mut Self, usize) -> Step) -> Step {
        let mut at = 0;
        while at < self.draft.atoms.len() {
            visit(self, at)?;
            at += 1;
        }
        Ok(())
    }
}

/// Up to `most` starts for a stretch of `len` among `total` items: the last first, evenly spread.
fn starts(total: usize, len: usize, most: usize) -> impl Iterator<Item = usize> {
    let last = total.saturating_sub(len);
    let steps = last.div_ceil(len).min(most - 1);
    (0..=steps).rev().map(move |step| (last * step).checked_div(steps).unwrap_or(0))
}

/// `from`, its half, and so on down to 1.
fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors((from > 0).then_some(from), |&len| (len > 1).then(|| len.div_ceil(2)))
}
