//! Sixty-four values of eight bits, stored sideways, so that any subset rotates at once.

use std::ops::{Add, AddAssign, Range};

use fearless_simd::{mask64x8, prelude::*, u64x8};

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

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }

    /// Rotates the lanes in `lanes` by one step, forwards or back.
    #[inline(always)]
    pub fn rotate<S: Simd>(&mut self, simd: S, lanes: Range<usize>, step: Phase) {
        let (old, moving) = (self.load(simd), mask(lanes));
        let forwards = std::hint::select_unpredictable(step == Phase::step(true), moving, 0);
        let (ahead, back) =
            (old.slide::<7>(old) & forwards, old.slide::<1>(old) & (moving ^ forwards));
        (old & !moving | ahead | back).store_array(&mut self.0);
    }

    #[inline(always)]
    pub fn set_lane<S: Simd>(&mut self, simd: S, lane: usize, bits: u8) {
        let old = self.load(simd);
        let set = mask64x8::from_bitmask(simd, bits.into());
        set.select(old | 1 << lane, old & !(1 << lane)).store_array(&mut self.0);
    }

    /// The bits that are set in every lane.
    #[inline(always)]
    pub fn common_bits<S: Simd>(&self, simd: S) -> u8 {
        self.load(simd).simd_eq(u64::MAX).to_bitmask() as u8
    }
}

/// The word with these bits set.
#[inline(always)]
pub fn mask(lanes: Range<usize>) -> u64 {
    u64::MAX.unbounded_shl(lanes.start as u32) & !u64::MAX.unbounded_shl(lanes.end as u32)
}

/// Bit `bit` of each of eight bytes, packed into one: the product moves each to the top byte.
#[inline]
pub fn gather_bit(bytes: [u8; 8], bit: usize) -> u8 {
    let bits = u64::from_le_bytes(bytes) >> bit & 0x0101_0101_0101_0101;
    (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
