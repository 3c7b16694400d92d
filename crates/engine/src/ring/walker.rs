//! The counting rule: from a step to the rank of the item that it reaches.

use fearless_simd::Simd;

use super::live_set::{LEAF_SLOTS, LiveSet};

pub struct Walker {
    set: LiveSet,
    len: u32,
    live: u32,
    /// How many live items stand before the gap.
    gap: u32,
    /// The leaf of the last removal. A short step stays inside it and need not wait for the tree.
    leaf: usize,
    live_before_leaf: u32,
    live_in_leaf: u32,
}

impl Walker {
    /// A full ring of `len` slots, with the gap just before slot `gap`.
    pub fn new(len: usize, gap: u32) -> Self {
        let (set, len) = (LiveSet::new(len), len as u32);
        Self { set, len, live: len, gap, leaf: 0, live_before_leaf: 0, live_in_leaf: 0 }
    }

    /// Removes the item that `step` reaches and returns its slot. After a long step, `on_guess`
    /// first hears roughly which slot that will be.
    #[inline(always)]
    pub fn remove<S: Simd>(&mut self, simd: S, step: i32, on_guess: impl FnOnce(usize)) -> u32 {
        // The item right of the gap has the gap's own rank, so going right counts one less.
        let offset = step - i32::from(step > 0);
        let mut rank_in_leaf = (self.gap - self.live_before_leaf).wrapping_add_signed(offset);
        if rank_in_leaf < self.live_in_leaf {
            self.set.remove_above(simd, self.live_before_leaf, self.leaf * LEAF_SLOTS);
            self.gap = self.live_before_leaf + rank_in_leaf;
        } else {
            // The one division does not depend on the step, so it runs while that is awaited.
            let inverse = u64::MAX / u64::from(self.live);
            self.gap = self.wrap(offset, inverse);
            // Where an item would be if the live ones were spread evenly.
            let slots_in_65536 = ((inverse >> 32) * u64::from(self.len)) >> 16;
            let spread = |rank: u32| ((u64::from(rank) * slots_in_65536) >> 16) as usize;
            (self.leaf, rank_in_leaf) = self.set.remove_above(simd, self.gap, spread(self.gap));
            on_guess(self.leaf * LEAF_SLOTS + spread(rank_in_leaf));
            self.live_before_leaf = self.gap - rank_in_leaf;
            self.live_in_leaf = self.set.live_in_leaf(self.leaf);
        }
        self.live -= 1;
        self.live_in_leaf -= 1;
        self.set.remove_in_leaf(simd, self.leaf, rank_in_leaf)
    }

    /// `gap + offset` modulo `live`, by two multiplications. Lemire, Kaser and Kurz ("Faster
    /// remainder by direct computation") show it exact for a 33-bit number and a 31-bit divisor.
    #[inline(always)]
    fn wrap(&self, offset: i32, inverse: u64) -> u32 {
        let whole_laps = self.live << self.live.leading_zeros();
        let rank = (u64::from(self.gap) + u64::from(whole_laps)).wrapping_add_signed(offset.into());
        let fraction = inverse.wrapping_add(1).wrapping_mul(rank);
        ((u128::from(fraction) * u128::from(self.live)) >> 64) as u32
    }

    pub fn gap(&self) -> u32 {
        self.gap
    }

    /// Moves the values of the live slots to the front.
    #[inline(always)]
    pub fn pack<S: Simd>(&self, simd: S, values: &mut [u32]) {
        self.set.pack(simd, values);
    }
}
