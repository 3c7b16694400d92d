//! What a puzzle is, and what pressing its moves does.

use std::sync::Arc;

use super::modulus::Modulus;
use super::sparse::Sparse;

/// Dials that wrap around, and moves that each turn some of them.
///
/// ```
/// use turnwise_engine::dials::{Goal, Puzzle};
///
/// // Four cubes in a row; a hit turns a cube and its neighbours.
/// let hits = [0..2, 0..3, 1..4, 2..4].map(|cubes| cubes.map(|cube| (cube, 1)));
/// let puzzle = Puzzle::new(4, [0, 0, 0, 2], hits).with_goal(Goal::Equal);
/// assert_eq!(puzzle.solve().unwrap().cost, 2);
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) modulus: Modulus,
    pub(super) start: Vec<u32>,
    pub(super) goal: Goal,
    /// A row for each move, a column for each dial. Copies of a puzzle share it.
    pub(super) moves: Arc<Sparse>,
    /// Whether `moves` is known to be its own transpose.
    pub(super) is_symmetric: bool,
    pub(super) reversible: bool,
    pub(super) minimize: Minimize,
}

/// Where the dials must end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// At these positions, one for each dial.
    Exactly(Vec<u32>),
    /// All at the same position, whichever that is.
    Equal,
}

/// What makes one solution cheaper than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Minimize {
    /// The number of presses.
    #[default]
    Presses,
    /// The number of different moves used.
    Moves,
}

impl Puzzle {
    /// A puzzle whose goal is every dial at 0, in the fewest presses, all forwards.
    ///
    /// Each move lists `(dial, steps)`. Steps may be negative, and add up if a dial comes twice.
    ///
    /// # Panics
    /// If `positions` is zero, a dial starts outside `0..positions`, or a move turns a dial that
    /// is not there.
    pub fn new(
        positions: u32,
        start: impl IntoIterator<Item = u32>,
        moves: impl IntoIterator<Item = impl IntoIterator<Item = (usize, i64)>>,
    ) -> Self {
        let modulus = Modulus::new(positions);
        let start: Vec<u32> = start.into_iter().collect();
        assert!(start.iter().all(|&dial| dial < positions), "a dial starts out of range");
        let mut rows = Sparse::new(start.len());
        let mut turns = Vec::new();
        for effects in moves {
            effects.into_iter().for_each(|(dial, steps)| turns.push((dial, modulus.reduce(steps))));
            turns.sort_unstable();
            assert!(turns.last().is_none_or(|&(dial, _)| dial < start.len()), "no such dial");
            turns.dedup_by(|next, kept| {
                let is_same_dial = next.0 == kept.0;
                if is_same_dial {
                    kept.1 = modulus.multiply_add(kept.1, 1, next.1);
                }
                is_same_dial
            });
            rows.push(turns.drain(..));
        }
        let goal = Goal::Exactly(vec![0; start.len()]);
        Self {
            modulus,
            start,
            goal,
            moves: Arc::new(rows),
            is_symmetric: false,
            reversible: false,
            minimize: Minimize::Presses,
        }
    }

    /// The same moves and goal, from another start.
    ///
    /// # Panics
    /// Unless there is a position for each dial.
    pub fn with_start(self, start: impl IntoIterator<Item = u32>) -> Self {
        let start: Vec<_> = start.into_iter().map(|dial| dial % self.positions()).collect();
        assert_eq!(start.len(), self.start.len(), "a start has a position for each dial");
        Self { start, ..self }
    }

    /// Sets the goal.
    ///
    /// # Panics
    /// If an exact goal does not give each dial one of its positions.
    pub fn with_goal(self, goal: Goal) -> Self {
        if let Goal::Exactly(dials) = &goal {
            assert_eq!(dials.len(), self.start.len(), "the goal needs a position for each dial");
            assert!(dials.iter().all(|&dial| dial < self.positions()), "a goal is out of range");
        }
        Self { goal, ..self }
    }

    /// Sets whether a move may also be pressed backwards, at the same cost.
    pub fn with_reversible(self, reversible: bool) -> Self {
        Self { reversible, ..self }
    }

    /// Sets what to minimise.
    pub fn with_minimize(self, minimize: Minimize) -> Self {
        Self { minimize, ..self }
    }

    /// How many positions each dial has.
    pub fn positions(&self) -> u32 {
        self.modulus.m
    }

    /// Where each dial starts.
    pub fn start(&self) -> &[u32] {
        &self.start
    }

    /// Where the dials must end.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// How many moves there are.
    pub fn moves(&self) -> usize {
        self.moves.rows().len()
    }

    /// What is minimised.
    pub fn minimize(&self) -> Minimize {
        self.minimize
    }

    /// The `(dial, steps)` of a move, by dial, with steps in `1..positions`.
    ///
    /// # Panics
    /// If there is no such move.
    pub fn effects(&self, index: usize) -> impl Iterator<Item = (usize, u32)> {
        self.moves.row(index).iter().map(|entry| (entry.column(), entry.value))
    }

    /// Turns `dials` by pressing a move so many `times`; backwards, if that is negative.
    ///
    /// # Panics
    /// If there is no such move, or `dials` lacks one that it turns.
    pub fn press(&self, dials: &mut [u32], index: usize, times: i64) {
        let times = self.modulus.reduce(times);
        for (dial, steps) in self.effects(index) {
            dials[dial] = self.modulus.multiply_add(dials[dial], times, steps);
        }
    }

    /// Whether `presses`, a count for each move, are allowed and lead from the start to the goal.
    pub fn is_solved_by(&self, presses: &[i64]) -> bool {
        let is_allowed = self.reversible || presses.iter().all(|&times| times >= 0);
        if !is_allowed || presses.len() != self.moves.rows().len() {
            return false;
        }
        let mut dials = self.start.clone();
        for (index, &times) in presses.iter().enumerate().filter(|&(_, &times)| times != 0) {
            self.press(&mut dials, index, times);
        }
        match &self.goal {
            Goal::Exactly(goal) => dials == *goal,
            Goal::Equal => dials.windows(2).all(|pair| pair[0] == pair[1]),
        }
    }

    /// How far each dial is from its goal; from 0, if any common position will do.
    pub(super) fn distances(&self) -> Vec<u32> {
        let starts = self.start.iter();
        match &self.goal {
            Goal::Exactly(goal) => {
                starts.zip(goal).map(|(&start, &goal)| self.modulus.subtract(goal, start)).collect()
            }
            Goal::Equal => starts.map(|&start| self.modulus.negate(start)).collect(),
        }
    }
}
