//! A set of whole numbers.

use smallvec::SmallVec;

/// Ranges that include both ends, in ascending order and with a gap between each two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numbers(SmallVec<[(i64, i64); 2]>);

impl Numbers {
    pub fn add(&mut self, mut low: i64, mut high: i64) {
        if low > high {
            return;
        }
        self.0.retain(|&mut (first, last)| {
            let apart = last.saturating_add(1) < low || high.saturating_add(1) < first;
            if !apart {
                (low, high) = (low.min(first), high.max(last));
            }
            apart
        });
        self.0.insert(self.0.partition_point(|range| range.0 < low), (low, high));
    }

    pub fn remove(&mut self, low: i64, high: i64) {
        if low > high {
            return;
        }
        let pieces = self.0.iter().flat_map(|&(first, last)| {
            let below = (first < low).then(|| (first, last.min(low - 1)));
            let above = (last > high).then(|| (first.max(high + 1), last));
            below.into_iter().chain(above)
        });
        self.0 = pieces.collect();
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
}
