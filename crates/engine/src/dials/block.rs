//! One cache line of residues, and the only place that knows how they are added up.
//!
//! Modulo 2 a block holds 512 bits, and adding is XOR. Otherwise it holds 16 words. Dividing is
//! the dear part of a sum of products, so the products pile up until the next one might overflow,
//! and are reduced together. Below 256, even that needs no division.

use fearless_simd::{prelude::*, u32x16};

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

    /// How many residues a block holds.
    pub fn per_block(self) -> usize {
        if self.is_binary() { 32 * WORDS } else { WORDS }
    }

    #[inline(always)]
    pub fn read(self, blocks: &[Block], index: usize) -> u32 {
        if self.is_binary() {
            blocks[index / 32 / WORDS].0[index / 32 % WORDS] >> (index % 32) & 1
        } else {
            blocks[index / WORDS].0[index % WORDS]
        }
    }

    pub fn write(self, blocks: &mut [Block], index: usize, value: u32) {
        if self.is_binary() {
            let word = &mut blocks[index / 32 / WORDS].0[index / 32 % WORDS];
            *word = *word & !(1 << (index % 32)) | value << (index % 32);
        } else {
            blocks[index / WORDS].0[index % WORDS] = value;
        }
    }

    /// Adds `factor * block` to `sum` for each term. No factor may be zero.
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
                for (_, block) in terms {
                    bits ^= block.load(simd);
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

    /// Barrett's reduction of words below 2^16: the quotient it guesses is at most one too small.
    #[inline(always)]
    fn reduce_small<S: Simd>(self, words: u32x16<S>) -> u32x16<S> {
        let quotients = (words * ((1 << 16) / self.m)) >> 16;
        let rests = words - quotients * self.m;
        rests.min(rests - self.m)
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
