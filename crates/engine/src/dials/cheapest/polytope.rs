//! How far `point + Σ z·basis` reaches with no negative coordinate, for real `z`.
//!
//! This is the simplex method in whole numbers over one common denominator. Bland's rule, to
//! take the lowest coordinate wherever there is a choice, keeps it from going in circles.

use std::iter;
use std::ops::ControlFlow::Continue;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::reduction::Point;
use super::{Flow, Search};

/// The work of updating one entry.
const ENTRY_WORK: usize = 32;

/// A bounded body, seen from one of its corners.
pub(super) struct Polytope {
    /// A row for each coordinate, and then one for the last `z`. Each has its rate of change
    /// along each edge from the corner, and then its value there.
    rows: Vec<Vec<BigInt>>,
    denominator: BigInt,
    /// For each edge, the coordinate that is zero at the corner and grows along it.
    edges: Vec<usize>,
}

impl Polytope {
    /// `None` if the body is empty. The basis must be independent, and each vector add up to 0.
    pub fn new(search: &mut Search, point: &Point, basis: &[Point]) -> Flow<Option<Self>> {
        let size = basis.len();
        let row = |i: usize| basis.iter().chain([point]).map(|vector| vector[i].clone()).collect();
        let last_z = (0..=size).map(|column| u8::from(column + 1 == size).into()).collect();
        let rows = (0..point.len()).map(row).chain(iter::once(last_z)).collect();
        let mut body = Self { rows, denominator: 1.into(), edges: vec![0; size] };
        for edge in 0..size {
            let row = body.coordinates().position(|row| !row[edge].is_zero());
            body.pivot(search, row.expect("the basis is independent"), edge)?;
        }
        loop {
            let negative = body.coordinates().position(|row| row[size].is_negative());
            let Some(row) = negative else { return Continue(Some(body)) };
            let Some(edge) = body.edge_where(row, Signed::is_positive) else {
                return Continue(None);
            };
            body.pivot(search, row, edge)?;
        }
    }

    /// The least and the greatest whole value of the last `z`.
    pub fn layers(&mut self, search: &mut Search) -> Flow<(BigInt, BigInt)> {
        let row = self.rows.len() - 1;
        let first =
            Integer::div_ceil(&self.extreme(search, row, Signed::is_negative)?, &self.denominator);
        let last = self.extreme(search, row, Signed::is_positive)?.div_floor(&self.denominator);
        Continue((first, last))
    }

    /// How many whole values each coordinate can take, if it goes down to zero.
    pub fn widths(&mut self, search: &mut Search) -> Flow<Vec<f64>> {
        let mut widths = Vec::new();
        for row in 0..self.rows.len() - 1 {
            let greatest = self.extreme(search, row, Signed::is_positive)? / &self.denominator;
            widths.push(greatest.to_f64().unwrap_or(f64::MAX) + 1.0);
        }
        Continue(widths)
    }

    fn coordinates(&self) -> impl Iterator<Item = &Vec<BigInt>> {
        self.rows[..self.rows.len() - 1].iter()
    }

    fn edge_where(&self, row: usize, is_wanted: fn(&BigInt) -> bool) -> Option<usize> {
        let edges = (0..self.edges.len()).filter(|&edge| is_wanted(&self.rows[row][edge]));
        edges.min_by_key(|&edge| self.edges[edge])
    }

    /// Follows edges on which `row` changes the wanted way, and returns its last numerator.
    fn extreme(
        &mut self,
        search: &mut Search,
        row: usize,
        is_wanted: fn(&BigInt) -> bool,
    ) -> Flow<BigInt> {
        let value = self.edges.len();
        while let Some(edge) = self.edge_where(row, is_wanted) {
            let falling = self.coordinates().enumerate().filter(|(_, row)| row[edge].is_negative());
            let first_to_zero = falling
                .min_by(|(_, a), (_, b)| (&b[value] * &a[edge]).cmp(&(&a[value] * &b[edge])));
            self.pivot(search, first_to_zero.expect("the body is bounded").0, edge)?;
        }
        Continue(self.rows[row][value].clone())
    }

    /// Moves along `edge` to where the coordinate `row` is zero. Every division is exact.
    fn pivot(&mut self, search: &mut Search, row: usize, edge: usize) -> Flow {
        let pivot_row = self.rows[row].clone();
        let denominator = pivot_row[edge].abs();
        for row in &mut self.rows {
            let rate = &row[edge] * pivot_row[edge].signum();
            for (entry, pivot_entry) in row.iter_mut().zip(&pivot_row) {
                *entry = (&*entry * &denominator - &rate * pivot_entry) / &self.denominator;
            }
            row[edge] = rate;
        }
        (self.denominator, self.edges[edge]) = (denominator, row);
        search.spend(ENTRY_WORK * self.rows.len() * pivot_row.len())
    }
}
