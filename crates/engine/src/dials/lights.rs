//! Lights Out as a dial puzzle: a dial of two positions and a move for each cell.

use super::puzzle::Puzzle;

/// The shape and rules of a Lights Out board. Cells are numbered row by row.
///
/// ```
/// use turnwise_engine::dials::{Board, Pattern};
///
/// let board = Board { rows: 5, columns: 5, pattern: Pattern::Cross, wrap: false };
/// let solution = board.puzzle([true; 25]).solve().unwrap();
/// assert_eq!((solution.cost, solution.count), (15, 4u32.into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    /// What a press flips.
    pub pattern: Pattern,
    /// Whether opposite edges are neighbours. A cell that is a neighbour twice still flips once.
    pub wrap: bool,
}

/// Which cells a press flips, besides its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    /// The four that share a side with it.
    #[default]
    Cross,
    /// All eight around it.
    Eight,
    /// Its whole row and column.
    RowColumn,
}

impl Board {
    /// The puzzle of putting out the cells that are `lit`.
    ///
    /// Solving it takes O(cells × (rows + columns)) bit operations, or O(cells³) for
    /// [`Pattern::RowColumn`], before the search for the fewest presses.
    ///
    /// # Panics
    /// Unless `lit` has a value for each cell.
    pub fn puzzle(self, lit: impl IntoIterator<Item = bool>) -> Puzzle {
        let cells = self.rows * self.columns;
        let moves = (0..cells).map(|cell| self.flips(cell).into_iter().map(|cell| (cell, 1)));
        let puzzle = Puzzle::new(2, lit.into_iter().map(u32::from), moves);
        assert_eq!(puzzle.start().len(), cells, "more lights than cells");
        puzzle
    }

    fn flips(self, cell: usize) -> Vec<usize> {
        let (row, column) = (cell / self.columns, cell % self.columns);
        let at = |row, column| row * self.columns + column;
        let rows = self.neighbours(row, self.rows);
        let columns = self.neighbours(column, self.columns);
        let mut cells = Vec::with_capacity(9);
        match self.pattern {
            Pattern::Cross => {
                cells.extend(rows.map(|row| at(row, column)));
                cells.extend(columns.map(|column| at(row, column)));
            }
            Pattern::Eight => cells.extend(rows.iter().flat_map(|&r| columns.map(|c| at(r, c)))),
            Pattern::RowColumn => {
                cells.extend((0..self.rows).map(|row| at(row, column)));
                cells.extend((0..self.columns).map(|column| at(row, column)));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// `index` and those on either side of it, with `index` again for one that is not there.
    fn neighbours(self, index: usize, len: usize) -> [usize; 3] {
        if self.wrap {
            [(index + len - 1) % len, index, (index + 1) % len]
        } else {
            [index.saturating_sub(1), index, (index + 1).min(len - 1)]
        }
    }
}
