//! The fewest different moves, when each can be pressed too many ways to try them all.
//!
//! Only whether a move is used matters, so ask just that, move by move. Leaving one out is one
//! more equation, which narrows the solutions; using it costs 1 and narrows nothing. The number
//! of moves allowed goes up one at a time, so each round that fails proves a lower bound.

use std::ops::ControlFlow::Continue;

use super::{Flow, Search};
use crate::dials::howell::Pivot;
use crate::dials::vector::Vector;

pub(super) fn search(search: &mut Search) -> Flow {
    let (particular, generators) = (search.solutions.particular.clone(), search.generators());
    loop {
        let allowance = search.best.lower_bound;
        explore(search, particular.clone(), generators.clone(), 0, allowance)?;
        search.prove(allowance + 1)?;
    }
}

/// Looks among `here` plus `generators` for a solution with at most `allowance` moves from
/// `first` on.
fn explore(
    search: &mut Search,
    mut here: Vector,
    mut generators: Vec<Vector>,
    first: usize,
    mut allowance: u64,
) -> Flow {
    for column in first..here.len() {
        search.spend_vectors(generators.len() + 1)?;
        let step = generators
            .iter()
            .fold(here.modulus.m, |step, generator| num_integer::gcd(step, generator.get(column)));
        if !here.get(column).is_multiple_of(step) {
            let Some(rest) = allowance.checked_sub(1) else { return Continue(()) };
            allowance = rest;
        } else if step < here.modulus.m {
            if allowance > 0 {
                explore(search, here.clone(), generators.clone(), column + 1, allowance - 1)?;
            }
            let pivot = Pivot::take(&mut generators, column).expect("the column is not zero");
            generators.iter_mut().chain([&mut here]).for_each(|row| pivot.clear(row));
        }
    }
    search.offer(&here)?;
    Continue(())
}
