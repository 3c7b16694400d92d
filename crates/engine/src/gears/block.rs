//! Up to 63 neighbouring gears as bit planes, with the odd ones mirrored.
//!
//! A block does not know how far the tree has turned it as a whole, so reads take that `Phase`.

use std::ops::RangeInclusive;

use super::Gear;
use super::planes::{Phase, Planes, mask};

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
        let breaks = !self.meshed_pairs(pairs).at(0, phase);
        let first = (u64::BITS - (breaks & mask(0..place)).leading_zeros()) as usize;
        first..=place + (breaks >> place).trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn turn(&mut self, run: RangeInclusive<usize>, step: Phase) {
        self.0.rotate(*run.start()..run.end() + 1, step);
    }

    /// The phases at which a turn would pass through the whole block, as a lane for the tree.
    #[inline(always)]
    pub fn meshed_phases(&self, pairs: usize) -> u8 {
        self.meshed_pairs(pairs).equal_to(mask(0..STRIDE))
    }

    /// Lane `i` is the pair of gears `i` and `i + 1`. It rotates as the gears do, and the pair
    /// meshes when its bit 0 is set.
    #[inline(always)]
    fn meshed_pairs(&self, pairs: usize) -> Planes {
        // Because one of the two is mirrored, a pair's touching teeth lie in the same plane.
        let differ = self.0.0.map(|plane| plane ^ plane >> 1);
        let (even, odd) = (mask(0..pairs) & EVEN, mask(0..pairs) & !EVEN);
        Planes(std::array::from_fn(|j| {
            differ[(j + Gear::RIGHT) % 8] & even | differ[(j + Gear::LEFT) % 8] & odd
        }))
    }
}

/// Swaps left and right in the odd lanes.
fn mirror_odd(teeth: [u64; 8]) -> [u64; 8] {
    std::array::from_fn(|tooth| teeth[tooth] & EVEN | teeth[(8 - tooth) % 8] & !EVEN)
}

/// Bit `bit` of each of eight bytes, packed into one: the product moves each to the top byte.
fn gather_bit(bytes: [u8; 8], bit: usize) -> u8 {
    let bits = u64::from_le_bytes(bytes) >> bit & 0x0101_0101_0101_0101;
    (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
