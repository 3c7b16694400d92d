//! The slots still in use, with "remove the one of this rank" in a few vector instructions.
//!
//! One bit stands for each slot. Above the bits is a tree whose nodes are one cache line each and
//! hold, for every child, how many live slots come before it. Comparing the whole line with the
//! rank finds the child, and the same comparison marks the counts to lower.
//!
//! ```text
//!   before   0  64  90 154 ...     rank 100
//!   > rank   .   .   .   x  x      child 2 holds it, at rank 10; each x drops by one
//! ```
//!
//! | Level | Children | Slots below a node |
//! |---|---|---|
//! | leaf | 32 words | 2,048 |
//! | branch | 32 leaves | 65,536, the most that 16-bit counts allow |
//! | trunk, as many as needed | 16, with 32-bit counts | 16 times the level below |

use fearless_simd::{prelude::*, u16x32, u32x16};

use super::word::nth_set_bit;

const WORD_SLOTS: usize = u64::BITS as usize;
const NARROW: usize = 32;
const WIDE: usize = 16;
pub const LEAF_SLOTS: usize = WORD_SLOTS * NARROW;
pub const BRANCH_SLOTS: usize = LEAF_SLOTS * NARROW;

#[repr(align(64))]
struct Counts<T, const CHILDREN: usize>([T; CHILDREN]);

struct Leaf {
    counts: Counts<u16, NARROW>,
    words: [u64; NARROW],
}

pub struct LiveSet {
    /// From the root down.
    trunk: Vec<Vec<Counts<u32, WIDE>>>,
    branches: Vec<Counts<u16, NARROW>>,
    leaves: Vec<Leaf>,
}

impl LiveSet {
    /// Slots `0..len`, all live.
    pub fn new(len: usize) -> Self {
        let leaves = full_level(len, WORD_SLOTS).enumerate().map(|(leaf, counts)| Leaf {
            counts,
            words: std::array::from_fn(|word| {
                let slots = len.saturating_sub(leaf * LEAF_SLOTS + word * WORD_SLOTS);
                !u64::MAX.unbounded_shl(slots as u32)
            }),
        });
        let spans = std::iter::successors(Some(BRANCH_SLOTS), |span| span.checked_mul(WIDE));
        let spans = spans.take_while(|&span| span < len);
        let mut trunk: Vec<_> = spans.map(|span| full_level(len, span).collect()).collect();
        trunk.reverse();
        Self { trunk, branches: full_level(len, LEAF_SLOTS).collect(), leaves: leaves.collect() }
    }

    /// The first half of a removal: lowers the counts above the leaves, and returns the leaf that
    /// holds the slot and its rank there.
    #[inline(always)]
    pub fn remove_above<S: Simd>(&mut self, simd: S, mut rank: u32) -> (usize, u32) {
        let mut node = 0;
        for level in &mut self.trunk {
            node = node * WIDE + level[node].descend(simd, &mut rank);
        }
        (node * NARROW + self.branches[node].descend(simd, &mut rank), rank)
    }

    /// The second half of a removal. Returns the slot.
    #[inline(always)]
    pub fn remove_in_leaf<S: Simd>(&mut self, simd: S, leaf: usize, mut rank: u32) -> u32 {
        let Leaf { counts, words } = &mut self.leaves[leaf];
        let word = counts.descend(simd, &mut rank);
        let bit = nth_set_bit(simd, words[word], rank);
        words[word] ^= bit;
        (leaf * LEAF_SLOTS + word * WORD_SLOTS) as u32 + bit.trailing_zeros()
    }

    #[inline(always)]
    pub fn live_in_leaf(&self, leaf: usize) -> u32 {
        let Leaf { counts, words } = &self.leaves[leaf];
        u32::from(counts.0[NARROW - 1]) + words[NARROW - 1].count_ones()
    }

    /// The live slots in ascending order.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.leaves.iter().flat_map(|leaf| leaf.words).enumerate().flat_map(|(index, mut word)| {
            (0..word.count_ones()).map(move |_| {
                let bit = word.trailing_zeros() as usize;
                word &= word - 1;
                index * WORD_SLOTS + bit
            })
        })
    }
}

/// One level of the tree over `len` live slots, where a child covers `span` of them.
fn full_level<T: TryFrom<usize>, const CHILDREN: usize>(
    len: usize,
    span: usize,
) -> impl Iterator<Item = Counts<T, CHILDREN>> {
    (0..len).step_by(span.saturating_mul(CHILDREN)).map(move |first| {
        Counts(std::array::from_fn(|child| {
            let before = child.saturating_mul(span).min(len - first);
            T::try_from(before).ok().expect("a level's counts fit its lanes")
        }))
    })
}

macro_rules! descend {
    ($lane:ty, $children:ident, $vector:ident) => {
        impl Counts<$lane, $children> {
            /// Takes one slot out of the child that holds `rank`. Returns that child, and makes
            /// `rank` relative to it.
            #[inline(always)]
            fn descend<S: Simd>(&mut self, simd: S, rank: &mut u32) -> usize {
                let before = $vector::load_array(simd, self.0);
                let reached = before.simd_le(*rank as $lane);
                let child = (reached.to_bitmask().count_ones() as usize - 1) % $children;
                *rank -= u32::from(self.0[child]);
                reached.select(before, before - 1).store_array(&mut self.0);
                child
            }
        }
    };
}

descend!(u16, NARROW, u16x32);
descend!(u32, WIDE, u32x16);
