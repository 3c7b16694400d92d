//! Growing a valid input by repeating a part of it, for checks that random inputs rarely pass.
//!
//! What comes before the part stays at the start, and what comes after it at the end. So a grid keeps
//! its borders and its paths, and a list of claims stays true.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use turnwise_shape::Shape;
use turnwise_shape::backend::{Atom, Slot, Source};

use crate::wire::Trace;

/// A valid input, and the way to make it longer.
#[derive(Clone, Serialize, Deserialize)]
pub struct Growth {
    pub example: Trace,
    /// Where the repeated part starts and ends along each axis, from 0 to 1.
    part: [f64; 2],
    /// Whether the sizes inside loops, such as the lengths of words, stay as they are.
    is_shallow: bool,
}

/// Takes its sizes from another source, and all else from an example.
struct Grown<'a, S> {
    shape: &'a Shape,
    growth: &'a Growth,
    /// By field, in the order of their paths.
    atoms: Vec<Vec<Atom>>,
    sizes: &'a mut S,
}

impl Growth {
    /// The part is one item, some, or all.
    pub fn random(example: Trace, is_shallow: bool, rng: &mut Pcg64Mcg) -> Self {
        let [start, end]: [f64; 2] = rng.random();
        let parts = [[start, start], [start, start], [start.min(end), start.max(end)], [0.0, 1.0]];
        Self { example, part: parts[rng.random_range(0..parts.len())], is_shallow }
    }

    /// The part is the last item.
    pub fn at_end(example: Trace) -> Self {
        Self { example, part: [1.0; 2], is_shallow: true }
    }

    /// `atoms` are those of the example.
    pub fn source<'a>(
        &'a self,
        shape: &'a Shape,
        atoms: Vec<Atom>,
        sizes: &'a mut impl Source,
    ) -> impl Source {
        let mut by_field = vec![Vec::new(); shape.field_names().count()];
        atoms.into_iter().for_each(|atom| by_field[atom.field].push(atom));
        Grown { shape, growth: self, atoms: by_field, sizes }
    }

    /// Where the part starts and ends among `old` items.
    fn span(&self, old: u32) -> [u32; 2] {
        let start = ((self.part[0] * f64::from(old)) as u32).min(old.saturating_sub(1));
        [start, ((self.part[1] * f64::from(old)).ceil() as u32).max(start + 1)]
    }

    /// Which of the example's `old` items stands at this index of `new` ones.
    fn origin(&self, index: u32, new: u32, old: u32) -> u32 {
        let [start, end] = self.span(old);
        match index {
            _ if index < start => index,
            _ if new - index <= old - end => old - (new - index),
            _ => start + (index - start) % (end - start),
        }
    }
}

impl<S: Source> Source for Grown<'_, S> {
    fn wish(&mut self, slot: &Slot) -> i64 {
        let mut atoms = &self.atoms[slot.field][..];
        for (axis, &length) in slot.lengths.iter().enumerate() {
            let Some(last) = atoms.last() else { break };
            let origin = self.growth.origin(slot.path[axis], length, last.path[axis] + 1);
            atoms = &atoms[atoms.partition_point(|it| it.path[axis] < origin)..];
            atoms = &atoms[..atoms.partition_point(|it| it.path[axis] == origin)];
        }
        let (role, is_outermost) = (self.shape.role(slot.field), slot.lengths.is_empty());
        let grows = if is_outermost {
            role.size || role.bounds
        } else {
            role.size && !self.growth.is_shallow
        };
        match atoms.first() {
            Some(old) if !grows => old.value,
            // Test cases can be left out, but a part of one may be needed.
            Some(old) if !role.counts_cases => {
                let wish = slot.allowed.nearest(self.sizes.wish(slot)).unwrap_or(old.value);
                let more = wish.saturating_sub(old.value).max(0);
                // The part is repeated whole, as `+a` must be in `a+a`.
                let [start, end] = self.growth.span(old.value as u32);
                old.value + more - if role.counts { more % i64::from(end - start) } else { 0 }
            }
            _ => self.sizes.wish(slot),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_repeated_between_the_start_and_the_end() {
        let origins = |part, new| {
            let growth = Growth { example: Trace::new(), part, is_shallow: false };
            Vec::from_iter((0..new).map(|index| growth.origin(index, new, 4)))
        };
        assert_eq!(origins([0.3, 0.3], 7), [0, 1, 1, 1, 1, 2, 3]);
        assert_eq!(origins([0.3, 0.7], 8), [0, 1, 2, 1, 2, 1, 2, 3]);
        assert_eq!(origins([0.0, 1.0], 6), [0, 1, 2, 3, 0, 1]);
        assert_eq!(origins([0.6, 0.6], 4), [0, 1, 2, 3]);
    }
}
