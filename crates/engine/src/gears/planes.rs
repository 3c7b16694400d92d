//! Sixty-four values of eight bits, stored sideways, so that any subset rotates at once.

use std::ops::{Add, AddAssign, Range};

/// A number of steps of rotation, modulo 8.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Phase(u8);

impl Phase {
    #[inline(always)]
    pub fn step(forwards: bool) -> Self {
        Self(if forwards { 1 } else { 7 })
    }

    /// One lane, rotated by this phase.
    #[inline(always)]
    pub fn rotate(self, lane: u8) -> u8 {
        lane.rotate_left(self.0.into())
    }

    /// The plane that shows at `position` once the planes have rotated by this phase.
    #[inline(always)]
    fn source_of(self, position: usize) -> usize {
        position.wrapping_sub(self.0.into()) % 8
    }
}

impl Add for Phase {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Phase {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Word `j` holds bit `j` of every lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Planes(pub [u64; 8]);

impl Planes {
    /// Bit `position` of every lane, as it would be after rotating them all by `phase`.
    #[inline(always)]
    pub fn at(&self, position: usize, phase: Phase) -> u64 {
        self.0[phase.source_of(position)]
    }

    /// Rotates the lanes in `lanes` by one step, forwards or back.
    #[inline(always)]
    pub fn rotate(&mut self, lanes: Range<usize>, step: Phase) {
        let (old, moving) = (*self, mask(lanes));
        let forwards = if step == Phase::step(true) { moving } else { 0 };
        let back = moving ^ forwards;
        self.0 = std::array::from_fn(|j| {
            old.0[j] & !moving | old.0[(j + 7) % 8] & forwards | old.0[(j + 1) % 8] & back
        });
    }

    /// Bit `j` is set where word `j` equals `word`.
    #[inline(always)]
    pub fn equal_to(&self, word: u64) -> u8 {
        (0..8).fold(0, |bits, j| bits | u8::from(self.0[j] == word) << j)
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, bits: u8) {
        for (j, word) in self.0.iter_mut().enumerate() {
            *word = *word & !(1 << lane) | u64::from(bits >> j & 1) << lane;
        }
    }
}

/// The word with these bits set.
#[inline(always)]
pub fn mask(lanes: Range<usize>) -> u64 {
    u64::MAX.unbounded_shl(lanes.start as u32) & !u64::MAX.unbounded_shl(lanes.end as u32)
}
