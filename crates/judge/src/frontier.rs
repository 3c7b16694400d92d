//! Where a program turns slow, as far as its runs have shown.
//!
//! An input is likely to be slow if a slow one was no larger in any way: in length, in any of its
//! sizes, or in its numbers.
//!
//! ```text
//! magnitude │ . . x ? ? ?      . was quick
//!           │ . . . . x ?      x was slow
//!           │ . . . . x ?      ? is likely to be slow
//!           └──────────── atoms
//! ```

use std::collections::BTreeSet;

use turnwise_shape::Case;

/// The steps of a scale in one doubling.
const DOUBLING: u32 = 4;

/// The things that can make an input hard, each on a rough scale.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Demand(Vec<u32>);

#[derive(Clone, Default)]
pub struct Frontier(BTreeSet<Demand>);

impl Demand {
    pub fn of(case: &Case) -> Self {
        let fine = |value: u64| u128::from(value.max(1)).saturating_pow(DOUBLING).ilog2();
        // Up to 64 the scale is fine, as a brute force may be exponential in such a number. Above
        // that, each step is a factor of 4.
        let coarse = |value: u64| fine(value.min(64)) + (value / 64).max(1).ilog(4);
        let numbers = case.sizes.iter().map(|size| size.unsigned_abs()).chain([case.magnitude]);
        Self([fine(case.weight.atoms)].into_iter().chain(numbers.map(coarse)).collect())
    }

    fn covers(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own >= other)
    }
}

impl Frontier {
    pub fn add_slow(&mut self, demand: Demand) {
        self.0.insert(demand);
    }

    /// Forgets the slow inputs that are no larger than this quick one, as their times were noise.
    pub fn add_quick(&mut self, demand: &Demand) {
        self.0.retain(|slow| !demand.covers(slow));
    }

    pub fn is_beyond(&self, demand: &Demand) -> bool {
        self.0.iter().any(|slow| demand.covers(slow))
    }
}
