//! Folding a large ring down to the stretch that matters: the two ends of the walk.
//!
//! ```text
//!   1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16       from 3, count 11
//!   [2] 3 4 5 [   7   ]        13 14 [ 2 ]       what is left between the ends is one cell
//! ```

use super::Step;

/// One place of the ring, or several that are folded together.
#[derive(Debug, PartialEq, Eq)]
pub struct Cell {
    pub first: usize,
    pub len: usize,
    /// How many of its items are in the ring before the step.
    pub live: usize,
    /// What the count has reached once it is past this cell; 0 if the cell is not counted.
    pub count: usize,
    pub is_walked: bool,
}

/// The ring from its first place on. With a `reach`, only so many counted items at each end of the
/// walk keep a cell of their own.
pub fn of(step: &Step, reach: Option<usize>) -> Vec<Cell> {
    let len = step.ring.len();
    let (mut counts, mut counted) = (vec![None; len], Vec::new());
    for place in step.path() {
        counted.extend(step.is_live(place).then_some(place));
        counts[place] = Some(if step.is_live(place) { counted.len() } else { 0 });
    }
    let mut bounds: Vec<_> = match reach {
        None => (0..len).collect(),
        Some(reach) => {
            let ends = counted.iter().take(reach).chain(counted.iter().rev().take(reach)).copied();
            // A short walk leaves room for the items that come next.
            let last = step.target.or(step.origin()).unwrap_or(0);
            let next =
                (last..len).chain(0..last).filter(|&p| step.is_live(p) && counts[p].is_none());
            let next = next.take((2 * reach).saturating_sub(counted.len()));
            let kept = ends.chain(next).chain(step.origin()).chain(step.target);
            kept.flat_map(|place| [place, place + 1]).collect()
        }
    };
    bounds.extend([0, len]);
    bounds.sort_unstable();
    bounds.dedup();
    let cell = |&[first, end]: &[usize; 2]| {
        let count = counts[first..end].iter().max().copied().flatten();
        let live = (first..end).filter(|&place| step.is_live(place)).count();
        Cell {
            first,
            len: end - first,
            live,
            count: count.unwrap_or(0),
            is_walked: count.is_some(),
        }
    };
    bounds.array_windows().map(cell).collect()
}
