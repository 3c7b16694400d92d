//! One cache line of residues, and the only place that knows how they are added up.
//!
//! | Modulus | A block holds | A sum of products is |
//! |---|---|---|
//! | 2 | 512 bits | XOR |
//! | below 256 | 32 half-words | reduced by multiplying |
//! | larger | 16 words | reduced by dividing |
//!
//! Reducing is the dear part, so products pile up until the next one might overflow.

use fearless_simd::{prelude::*, u16x32, u32x16};

use super::modulus::Modulus;

pub(super) const WORDS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Block(pub [u32; WORDS]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, words: u32x16<S>) {
        words.store_slice(&mut self.0);
    }
}

impl Modulus {
    pub fn is_binary(self) -> bool {
        self.m == 2
    }

    /// The base-2 logarithm of how many residues share a word.
    #[inline(always)]
    fn packing(self) -> usize {
        match self.m {
            2 => 5,
            ..256 => 1,
            _ => 0,
        }
    }

    /// How many residues a block holds.
    pub fn per_block(self) -> usize {
        WORDS << self.packing()
    }

    /// The word that holds a residue, how far up in it the residue lies, and its mask.
    #[inline(always)]
    fn locate(self, index: usize) -> (usize, usize, u32) {
        let bits = 32 >> self.packing();
        (index >> self.packing(), index * bits % 32, u32::MAX >> (32 - bits))
    }

    #[inline(always)]
    pub fn read(self, blocks: &[Block], index: usize) -> u32 {
        let (word, shift, mask) = self.locate(index);
        blocks[word / WORDS].0[word % WORDS] >> shift & mask
    }

    pub fn write(self, blocks: &mut [Block], index: usize, value: u32) {
        let (word, shift, mask) = self.locate(index);
        let word = &mut blocks[word / WORDS].0[word % WORDS];
        *word = *word & !(mask << shift) | value << shift;
    }

    /// The sum of `term` over the pairs of residues in two blocks, which must not be bits.
    #[inline(always)]
    pub fn sum_pairs(self, a: &Block, b: &Block, term: impl Fn(u32, u32) -> u64) -> u128 {
        let words = a.0.iter().zip(&b.0);
        if self.packing() == 0 {
            words.map(|(&a, &b)| u128::from(term(a, b))).sum()
        } else {
            let halves =
                |(&a, &b): (&u32, &u32)| term(a & 0xffff, b & 0xffff) + term(a >> 16, b >> 16);
            words.map(|pair| halves(pair) as u32).sum::<u32>().into()
        }
    }

    /// Adds `factor * block` to `sum` for each term.
    #[inline(always)]
    pub fn accumulate<'a, S: Simd>(
        self,
        simd: S,
        sum: &mut Block,
        terms: impl Iterator<Item = (u32, &'a Block)>,
    ) {
        match self.m {
            2 => {
                let mut bits = sum.load(simd);
                for (factor, block) in terms {
                    bits ^= block.load(simd) & factor.wrapping_neg();
                }
                sum.store(bits);
            }
            ..256 => self.accumulate_small(simd, sum, terms),
            _ => self.accumulate_large(sum, terms),
        }
    }

    #[inline(always)]
    fn accumulate_small<'a, S: Simd>(
        self,
        simd: S,
        sum: &mut Block,
        terms: impl Iterator<Item = (u32, &'a Block)>,
    ) {
        let capacity = (1 << 16) / (self.m * self.m);
        let (mut words, mut room) = (sum.load(simd), capacity);
        for (factor, block) in terms {
            if room == 0 {
                (words, room) = (self.reduce_small(words), capacity);
            }
            words += block.load(simd) * factor;
            room -= 1;
        }
        sum.store(self.reduce_small(words));
    }

    /// Barrett's reduction of each half-word: the quotient it guesses is at most one too small.
    #[inline(always)]
    fn reduce_small<S: Simd>(self, words: u32x16<S>) -> u32x16<S> {
        let reciprocal = (1 << 16) / self.m;
        let low = ((words & 0xffff) * reciprocal) >> 16;
        let high = ((words >> 16) * reciprocal) & 0xffff_0000;
        let rests: u16x32<S> = (words - (low | high) * self.m).bitcast();
        rests.min(rests - self.m as u16).bitcast()
    }

    #[inline(always)]
    fn accumulate_large<'a>(self, sum: &mut Block, terms: impl Iterator<Item = (u32, &'a Block)>) {
        let m = u64::from(self.m);
        let capacity = u64::MAX / (m * m);
        let (mut words, mut room) = (sum.0.map(u64::from), capacity);
        for (factor, block) in terms {
            if room == 0 {
                (words, room) = (words.map(|word| word % m), capacity);
            }
            for (word, &value) in words.iter_mut().zip(&block.0) {
                *word += u64::from(value) * u64::from(factor);
            }
            room -= 1;
        }
        sum.0 = words.map(|word| (word % m) as u32);
    }
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller corners.
pub(super) fn transpose_bits(square: &mut [u32; 32]) {
    for (size, mask) in
        [(16, 0xffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
    {
        for rows in square.chunks_exact_mut(2 * size) {
            let (upper, lower) = rows.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> size ^ *lower) & mask;
                *upper ^= difference << size;
                *lower ^= difference;
            }
        }
    }
}
