//! Up to 63 neighbouring gears as bit planes, with the odd ones mirrored.
//!
//! A block does not know how far the tree has turned it as a whole, so reads take that `Phase`.

use std::ops::{BitAnd, BitOr, BitXor, RangeInclusive, Shr};

use fearless_simd::prelude::*;

use super::Gear;
use super::planes::{Phase, Planes, gather_bit, mask};

/// How far apart blocks start. Even, so that a gear is mirrored alike in both its blocks.
pub const STRIDE: usize = 62;

const EVEN: u64 = 0x5555_5555_5555_5555;

#[derive(Clone)]
pub struct Block(Planes);

impl Block {
    /// A block of the first gears of `gears`.
    pub fn new(gears: &[Gear]) -> Self {
        let gears: &[u8] = bytemuck::cast_slice(&gears[..gears.len().min(STRIDE + 1)]);
        let mut padded = [[0; 8]; 8];
        padded.as_flattened_mut()[..gears.len()].copy_from_slice(gears);
        let teeth = std::array::from_fn(|tooth| {
            u64::from_le_bytes(padded.map(|eight| gather_bit(eight, tooth)))
        });
        Self(Planes(mirror_odd(teeth)))
    }

    /// The block's own gears, without the one that it shares with the next block.
    pub fn gears(&self, phase: Phase) -> [Gear; STRIDE] {
        let teeth = mirror_odd(std::array::from_fn(|tooth| self.0.at(tooth, phase)));
        std::array::from_fn(|place| {
            Gear((0..8).fold(0, |bits, tooth| bits | ((teeth[tooth] >> place & 1) as u8) << tooth))
        })
    }

    pub fn south_poles_on_top(&self, phase: Phase) -> usize {
        (self.0.at(Gear::TOP, phase) & mask(0..STRIDE)).count_ones() as usize
    }

    /// The gears that turn with gear `place`, in a block of `pairs + 1` gears.
    #[inline(always)]
    pub fn run_around(&self, place: usize, pairs: usize, phase: Phase) -> RangeInclusive<usize> {
        let touching = [Gear::RIGHT, Gear::LEFT].map(|tooth| self.0.at(tooth, phase));
        let breaks = !meshed_pairs(touching, pairs);
        let first = (u64::BITS - (breaks & mask(0..place)).leading_zeros()) as usize;
        first..=place + (breaks >> place).trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn turn<S: Simd>(&mut self, simd: S, run: RangeInclusive<usize>, step: Phase) {
        self.0.rotate(simd, *run.start()..run.end() + 1, step);
    }

    /// Whether a turn would pass through the whole block, as a lane for the tree: it rotates as
    /// the gears do, and bit 0 is the answer.
    #[inline(always)]
    pub fn meshed_phases<S: Simd>(&self, simd: S, pairs: usize) -> u8 {
        let planes = self.0.load(simd);
        let touching =
            [planes.slide::<{ Gear::RIGHT }>(planes), planes.slide::<{ Gear::LEFT }>(planes)];
        meshed_pairs(touching, pairs).simd_eq(mask(0..STRIDE)).to_bitmask() as u8
    }
}

/// Bit `i` is set where gears `i` and `i + 1` mesh, given the planes of the right and left teeth.
/// Because one of the two is mirrored, a pair's touching teeth lie in the same plane.
#[inline(always)]
fn meshed_pairs<W>([right, left]: [W; 2], pairs: usize) -> W
where
    W: Copy
        + BitXor<Output = W>
        + BitOr<Output = W>
        + BitAnd<u64, Output = W>
        + Shr<u32, Output = W>,
{
    ((right ^ right >> 1) & EVEN | (left ^ left >> 1) & !EVEN) & mask(0..pairs)
}

/// Swaps left and right in the odd lanes.
fn mirror_odd(teeth: [u64; 8]) -> [u64; 8] {
    std::array::from_fn(|tooth| teeth[tooth] & EVEN | teeth[(8 - tooth) % 8] & !EVEN)
}
