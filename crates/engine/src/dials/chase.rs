//! Light chasing, for any sparse equations.
//!
//! In Lights Out, once the presses of the top row are chosen, a light there can only be put out
//! from the cell below it, and so on down the board:
//!
//! ```text
//! a b c     seeds: unknowns that are guessed
//! ↓ ↓ ↓     each forced by the light above it
//! ↓ ↓ ↓
//! = = =     the bottom lights are left over: three equations in a, b and c
//! ```
//!
//! Nothing here knows about grids. Equations are read in order; each forces the last unknown that
//! it is the first to mention, and its other new unknowns become seeds. A board of a million cells
//! leaves a dense system of a thousand. One sweep carries a whole block of guesses side by side:
//! first one for each seed, to learn that system, and then its solutions, to fill them in.

use std::sync::Arc;
use std::{iter, slice};

use fearless_simd::dispatch;

use super::block::Block;
use super::modulus::Modulus;
use super::sparse::Sparse;
use super::system::{Solutions, System};
use super::vector::Vector;

/// `coefficients * x = totals`
pub(super) struct Equations {
    pub modulus: Modulus,
    pub coefficients: Arc<Sparse>,
    pub totals: Vec<u32>,
}

impl Equations {
    pub fn solve(&self) -> Option<Solutions> {
        let chase = Chase::plan(self);
        let is_worthwhile = 2 * chase.seeds.len() <= self.coefficients.columns();
        if is_worthwhile { chase.solve() } else { self.dense().solve() }
    }

    fn dense(&self) -> System {
        let (modulus, unknowns) = (self.modulus, self.coefficients.columns());
        let rows = self.coefficients.rows().zip(&self.totals).map(|(entries, &total)| {
            let mut row = Vector::zero(modulus, unknowns + 1);
            entries.iter().for_each(|entry| row.set(entry.column(), entry.value));
            row.set(unknowns, total);
            row
        });
        System { modulus, unknowns, rows: rows.collect() }
    }
}

struct Chase<'a> {
    equations: &'a Equations,
    seeds: Vec<usize>,
    /// For each equation, the unknown it forces and what the rest must be multiplied by to give it.
    forced: Vec<Option<(u32, u32)>>,
}

impl<'a> Chase<'a> {
    fn plan(equations: &'a Equations) -> Self {
        let Equations { modulus, coefficients, .. } = equations;
        let mut mentioned = vec![false; coefficients.columns()];
        let mut is_seed = vec![true; coefficients.columns()];
        let forced = coefficients.rows().map(|row| {
            let last = row.iter().rfind(|e| !mentioned[e.column()] && modulus.is_unit(e.value));
            row.iter().for_each(|entry| mentioned[entry.column()] = true);
            let last = last?;
            is_seed[last.column()] = false;
            Some((last.column() as u32, modulus.negate(modulus.normalizer(last.value))))
        });
        let forced = forced.collect();
        let seeds = (0..is_seed.len()).filter(|&unknown| is_seed[unknown]).collect();
        Self { equations, seeds, forced }
    }

    fn solve(mut self) -> Option<Solutions> {
        let (modulus, unknowns) = (self.equations.modulus, self.equations.coefficients.columns());
        // The totals count as the coefficients of one more seed, whose value is -1.
        self.seeds.push(unknowns);
        let mut values = vec![Block::default(); unknowns + 1];
        let core = self.core(&mut values).solve()?;

        let guesses: Vec<_> =
            iter::once(&core.particular).chain(core.kernel.iter().map(|g| &g.vector)).collect();
        let mut filled = Vec::new();
        for guesses in guesses.chunks(modulus.per_block()) {
            self.seeds.iter().for_each(|&seed| values[seed] = Block::default());
            for (lane, guess) in guesses.iter().enumerate() {
                for (&seed, value) in self.seeds.iter().zip(guess.iter()) {
                    modulus.write(slice::from_mut(&mut values[seed]), lane, value);
                }
            }
            if filled.is_empty() {
                modulus.write(slice::from_mut(&mut values[unknowns]), 0, modulus.m - 1);
            }
            self.sweep(&mut values);
            filled.extend(Vector::unzip(modulus, &values[..unknowns], guesses.len()));
        }
        let (mut kernel, particular) = (core.kernel, filled.remove(0));
        kernel.iter_mut().zip(filled).for_each(|(generator, vector)| generator.vector = vector);
        Some(Solutions { particular, kernel })
    }

    /// The equations that are left over, in terms of the seeds.
    fn core(&self, values: &mut [Block]) -> System {
        let modulus = self.equations.modulus;
        let left_over = self.forced.iter().filter(|forced| forced.is_none()).count();
        let mut rows = vec![Vector::zero(modulus, self.seeds.len()); left_over];
        for (at, seeds) in self.seeds.chunks(modulus.per_block()).enumerate() {
            self.seeds.iter().for_each(|&seed| values[seed] = Block::default());
            for (lane, &seed) in seeds.iter().enumerate() {
                modulus.write(slice::from_mut(&mut values[seed]), lane, 1);
            }
            rows.iter_mut().zip(self.sweep(values)).for_each(|(row, sum)| row.blocks[at] = sum);
        }
        System { modulus, unknowns: self.seeds.len() - 1, rows }
    }

    /// Works out every unknown from the seeds, and returns the sums of the equations left over.
    fn sweep(&self, values: &mut [Block]) -> Vec<Block> {
        let Equations { modulus, coefficients, totals } = self.equations;
        let mut left_over = Vec::new();
        dispatch!(modulus.level, simd => {
            for ((row, &total), &forced) in coefficients.rows().zip(totals).zip(&self.forced) {
                if let Some((unknown, _)) = forced {
                    values[unknown as usize] = Block::default();
                }
                let mut sum = Block::default();
                modulus.accumulate(simd, &mut sum, row.iter().map(|e| (e.value, &values[e.column()])));
                if total != 0 {
                    modulus.accumulate(simd, &mut sum, iter::once((total, &values[values.len() - 1])));
                }
                match forced {
                    Some((unknown, factor)) => {
                        modulus.accumulate(simd, &mut values[unknown as usize], iter::once((factor, &sum)));
                    }
                    None => left_over.push(sum),
                }
            }
        });
        left_over
    }
}
