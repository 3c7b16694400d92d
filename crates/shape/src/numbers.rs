//! A set of whole numbers.

use std::hint::select_unpredictable;
use std::ops::Range;

use smallvec::SmallVec;

/// A number's place in the order 0, 1, -1, 2, -2, ...
pub fn complexity(value: i64) -> u128 {
    2 * u128::from(value.unsigned_abs()) - u128::from(value > 0)
}

/// Ranges that include both ends, in ascending order and with a gap between each two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numbers(SmallVec<[(i64, i64); 2]>);

impl Numbers {
    pub fn add(&mut self, low: i64, high: i64) {
        if low > high {
            return;
        } else if self.0.is_empty() {
            return self.0.push((low, high));
        }
        let joined = self.meeting(low.saturating_sub(1), high.saturating_add(1));
        let widen = |(low, high): (i64, i64), (first, last)| (low.min(first), high.max(last));
        let merged = self.0.drain(joined.clone()).fold((low, high), widen);
        self.0.insert(joined.start, merged);
    }

    pub fn remove(&mut self, low: i64, high: i64) {
        let cut = self.meeting(low, high);
        if low > high || cut.is_empty() {
            return;
        }
        let (first, last) = (self.0[cut.start].0, self.0[cut.end - 1].1);
        self.0.drain(cut.clone());
        if last > high {
            self.0.insert(cut.start, (high + 1, last));
        }
        if first < low {
            self.0.insert(cut.start, (first, low - 1));
        }
    }

    /// The indices of the ranges that have a member in `low..=high`.
    fn meeting(&self, low: i64, high: i64) -> Range<usize> {
        self.0.partition_point(|range| range.1 < low)
            ..self.0.partition_point(|range| range.0 <= high)
    }

    pub fn ranges(&self) -> &[(i64, i64)] {
        &self.0
    }

    /// The least and the greatest, unless the set is empty.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    /// How many there are, up to `u64::MAX`.
    pub fn len(&self) -> u64 {
        let lens = self.0.iter().map(|(first, last)| first.abs_diff(*last).saturating_add(1));
        lens.fold(0, u64::saturating_add)
    }

    /// The member at this index, counting from the least. Past the end, the greatest.
    #[inline]
    pub fn nth(&self, mut index: u64) -> i64 {
        // No early exit: with random indices that branch would be mispredicted half the time.
        let mut member = 0;
        let mut found = false;
        for &(first, last) in &self.0 {
            let span = first.abs_diff(last);
            member =
                select_unpredictable(found, member, first.wrapping_add_unsigned(index.min(span)));
            found |= index <= span;
            index = index.wrapping_sub(span).wrapping_sub(1);
        }
        member
    }

    /// How many members are less than `value`.
    pub fn index_of(&self, value: i64) -> u64 {
        let below = self.0.iter().filter(|range| range.0 < value);
        below.map(|&(first, last)| first.abs_diff(last.min(value - 1)) + 1).sum()
    }

    /// The member closest to `value`; of two, the simpler.
    #[inline]
    pub fn nearest(&self, value: i64) -> Option<i64> {
        if self.contains(value) {
            return Some(value);
        }
        let closest = self.0.iter().map(|&(first, last)| value.clamp(first, last));
        closest.min_by_key(|&member| (member.abs_diff(value), complexity(member)))
    }

    /// Distinct members near `wishes`, in the same relative order.
    pub fn spread(&self, mut wishes: Vec<i64>) -> Option<Vec<i64>> {
        let spare = self.len().checked_sub(wishes.len() as u64)?;
        let mut ascending: Vec<_> = wishes.iter().copied().zip(0..).collect();
        ascending.sort_unstable();
        let mut lowest = 0;
        for (before, (wish, at)) in (0..).zip(ascending) {
            // Above the one before, and leaving room for those after.
            let index = self.index_of(wish).clamp(lowest, spare + before);
            (wishes[at], lowest) = (self.nth(index), index + 1);
        }
        Some(wishes)
    }

    /// The members from the simplest on: 0, 1, -1, 2, -2 and so on.
    pub fn by_simplicity(&self) -> impl Iterator<Item = i64> {
        let mut up = self.0.iter().flat_map(|&(first, last)| first.max(0)..=last).peekable();
        let negative = self.0.iter().flat_map(|&(first, last)| first..=last.min(-1));
        let mut down = negative.rev().peekable();
        std::iter::from_fn(move || match (up.peek(), down.peek()) {
            (Some(&high), Some(&low)) if complexity(low) < complexity(high) => down.next(),
            _ => up.next().or_else(|| down.next()),
        })
    }

    #[inline]
    pub fn contains(&self, value: i64) -> bool {
        self.contains_all(&[value])
    }

    /// Counts rather than stops early, so that it runs on vectors.
    #[inline(always)]
    pub fn contains_all(&self, values: &[i64]) -> bool {
        let mut inside = 0;
        for &(first, last) in &self.0 {
            for &value in values {
                inside += usize::from((first <= value) & (value <= last));
            }
        }
        inside == values.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_merge_and_split() {
        let mut numbers = Numbers::default();
        for (low, high) in [(5, 6), (1, 2), (9, 8), (3, 4), (i64::MAX, i64::MAX)] {
            numbers.add(low, high);
        }
        assert_eq!(numbers.ranges(), [(1, 6), (i64::MAX, i64::MAX)]);
        numbers.remove(3, 3);
        numbers.remove(6, i64::MAX);
        assert_eq!(numbers.ranges(), [(1, 2), (4, 5)]);
        assert_eq!(numbers.len(), 4);
    }

    #[test]
    fn edits_agree_with_a_plain_set() {
        use rand::{RngExt, SeedableRng};
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let (mut numbers, mut plain) = (Numbers::default(), std::collections::BTreeSet::new());
        for _ in 0..5000 {
            let low = rng.random_range(0..40);
            let high = low + rng.random_range(-2..8);
            if rng.random() {
                numbers.add(low, high);
                plain.extend(low..=high);
            } else {
                numbers.remove(low, high);
                plain.retain(|member| !(low..=high).contains(member));
            }
            let members: Vec<i64> = plain.iter().copied().collect();
            let runs = members.chunk_by(|left, right| left + 1 == *right);
            assert_eq!(
                numbers.ranges(),
                Vec::from_iter(runs.map(|run| (run[0], run[run.len() - 1])))
            );
        }
    }

    #[test]
    fn members_are_found_by_index_distance_and_simplicity() {
        let mut numbers = Numbers::default();
        numbers.add(-2, 3);
        numbers.remove(0, 0);
        assert_eq!([0, 1, 2, 4, 9].map(|index| numbers.nth(index)), [-2, -1, 1, 3, 3]);
        assert_eq!([-2, 0, 1, 9].map(|value| numbers.index_of(value)), [0, 2, 2, 5]);
        assert_eq!([-9, 0, 2].map(|value| numbers.nearest(value).unwrap()), [-2, 1, 2]);
        assert!(numbers.by_simplicity().eq([1, -1, 2, -2, 3]));
    }
}
