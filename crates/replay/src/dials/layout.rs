//! What a puzzle's dials look like, and what they are called.

use turnwise_text::printable;

/// A name in a picture is cut to this many characters.
const LONGEST_NAME: usize = 16;

/// What a puzzle's dials and moves are to the player, and so how they are drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Clock faces. They have four positions, from twelve on, and every move turns them a quarter.
    Clocks {
        /// How many stand in a row; at most 4.
        columns: usize,
        /// A name for each clock.
        clocks: Vec<String>,
        /// A name for each move.
        moves: Vec<String>,
    },
    /// A board of lights, row by row, with a move for each. A dial at 1 is a light that is on.
    Lights {
        /// How many make a row.
        columns: usize,
    },
    /// Dials that show numbers.
    Dials {
        /// A name for each dial.
        dials: Vec<String>,
        /// A name for each move.
        moves: Vec<String>,
    },
}

impl Layout {
    /// The names of the dials and of the moves. Lights have none.
    pub fn names(&self) -> Option<(&[String], &[String])> {
        match self {
            Self::Clocks { clocks: dials, moves, .. } | Self::Dials { dials, moves } => {
                Some((dials, moves))
            }
            Self::Lights { .. } => None,
        }
    }

    pub(super) fn dial(&self, index: usize) -> String {
        self.names().map_or_else(|| (index + 1).to_string(), |(dials, _)| short(&dials[index]))
    }

    pub(super) fn move_name(&self, index: usize) -> String {
        self.names().map_or_else(|| (index + 1).to_string(), |(_, moves)| short(&moves[index]))
    }
}

fn short(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((cut, _)) => format!("{}...", printable(&name[..cut])),
        None => printable(name).into_owned(),
    }
}
