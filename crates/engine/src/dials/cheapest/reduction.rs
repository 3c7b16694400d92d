//! The lattice reduction of Lenstra, Lenstra and Lovász.
//!
//! Each vector is shortened by the earlier ones, and moved ahead of the one before it if it stands
//! out much less from the rest. The layers that the last vector crosses end up far apart.

use std::ops::ControlFlow::Continue;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use super::{Flow, Search};

/// Rounding could keep the reduction going for ever, and any basis gives right answers.
const MOST_STEPS: usize = 20_000;

pub(super) type Point = Vec<BigInt>;

pub(super) fn add_multiple(point: &mut Point, factor: &BigInt, other: &Point) {
    point.iter_mut().zip(other).for_each(|(sum, value)| *sum += factor * value);
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gives the same lattice a basis that is short when each coordinate is measured in its `unit`.
pub(super) fn reduce(search: &mut Search, basis: &mut [Point], units: &[f64]) -> Flow {
    let measure = |point: &Point| -> Vec<f64> {
        point.iter().zip(units).map(|(x, unit)| x.to_f64().unwrap_or(0.0) / unit).collect()
    };
    // Of each vector done so far, the part that is at right angles to those before it.
    let mut upright: Vec<Vec<f64>> = Vec::new();
    for _ in 0..MOST_STEPS {
        let index = upright.len();
        let (done, [vector, ..]) = basis.split_at_mut(index) else { break };
        search.spend(8 * (index + 4) * units.len())?;
        let mut part = measure(vector);
        let before = dot(&part, &part);
        for (earlier, axis) in done.iter().zip(&upright).rev() {
            let times = (dot(&part, axis) / dot(axis, axis)).round();
            if let Some(factor) = BigInt::from_f64(-times).filter(|_| times != 0.0) {
                add_multiple(vector, &factor, earlier);
                part = measure(vector);
            }
        }
        if 4.0 * dot(&part, &part) < before {
            // It was long, so rounding may have left more to take off.
            continue;
        }
        let mut before_last = 0.0;
        for axis in &upright {
            before_last = dot(&part, &part);
            let share = dot(&part, axis) / dot(axis, axis);
            part.iter_mut().zip(axis).for_each(|(x, along)| *x -= share * along);
        }
        if upright.pop_if(|last| before_last < 0.9 * dot(last, last)).is_some() {
            basis.swap(index - 1, index);
        } else {
            upright.push(part);
        }
    }
    Continue(())
}
