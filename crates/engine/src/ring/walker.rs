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
            self.set.remove_above(simd, self.live_before_leaf);
            self.gap = self.live_before_leaf + rank_in_leaf;
        } else {
            let rank = self.gap + offset.rem_euclid(self.live as i32) as u32;
            self.gap = rank.min(rank.wrapping_sub(self.live));
            (self.leaf, rank_in_leaf) = self.set.remove_above(simd, self.gap);
            let slots_an_item = self.len as f32 / self.live as f32;
            let slots_in_1024 = (slots_an_item * 1024.0) as usize;
            on_guess(self.leaf * LEAF_SLOTS + rank_in_leaf as usize * slots_in_1024 / 1024);
            self.live_before_leaf = self.gap - rank_in_leaf;
            self.live_in_leaf = self.set.live_in_leaf(self.leaf);
        }
        self.live -= 1;
        self.live_in_leaf -= 1;
        self.set.remove_in_leaf(simd, self.leaf, rank_in_leaf)
    }

    pub fn gap(&self) -> u32 {
        self.gap
    }

    pub fn live_slots(&self) -> impl Iterator<Item = usize> {
        self.set.slots()
    }
}
