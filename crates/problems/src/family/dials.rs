//! Problems about clocks and lights.

use std::io::{self, Write};
use std::iter::repeat_n;
use std::mem;
use std::ops::Range;

use turnwise_engine::dials::{self, Board, Pattern};
use turnwise_replay::Trace;
use turnwise_shape::Values;
use turnwise_text::{Catalogue, catalogue};

use crate::generators;
use crate::puzzles::{self, PlayerPuzzle};
use crate::rules::{Checks, Puzzle};

catalogue!("../../locales/dials");

/// The clocks, A to I, that each of the nine moves turns.
const NINE_MOVES: [&str; 9] = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];

#[derive(Clone)]
pub struct Dials {
    pub puzzle: dials::Puzzle,
    pub layout: Layout,
}

/// What the dials are, and how many stand in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Clocks { columns: usize },
    Lights { columns: usize },
}

impl Puzzle for Dials {
    /// The cheapest presses, if any reach the goal.
    type Outcome = Option<Vec<i64>>;

    fn text() -> &'static Catalogue {
        &CATALOGUE
    }

    fn solve(self) -> Self::Outcome {
        self.puzzle.solve().ok().map(|solution| solution.presses)
    }

    fn trace(&self) -> Trace {
        let (puzzle, answer) = (self.puzzle.clone(), self.puzzle.solve());
        let columns = match self.layout {
            Layout::Clocks { columns } => columns,
            Layout::Lights { columns } => {
                let board = plain_board(puzzle.start().len() / columns, columns);
                return PlayerPuzzle { puzzle, layout: puzzles::Layout::Grid(board) }.trace(answer);
            }
        };
        let (clocks, moves) = clock_names(&puzzle);
        let layout = puzzles::Layout::Named { dials: clocks.clone(), moves: moves.clone() };
        let named = PlayerPuzzle { puzzle, layout };
        let conclusion = named.conclusion(&answer);
        let layout = turnwise_replay::Layout::Clocks { columns, clocks, moves };
        Trace::dials(named.puzzle, layout, answer, conclusion)
    }
}

/// The clocks and moves as the statements name them: A to I and 1 to 9, or else both from 0.
fn clock_names(puzzle: &dials::Puzzle) -> (Vec<String>, Vec<String>) {
    let numbers = |range: Range<usize>| range.map(|number| number.to_string()).collect();
    match puzzle.start().len() {
        9 => (('A'..='I').map(String::from).collect(), numbers(1..puzzle.moves() + 1)),
        clocks => (numbers(0..clocks), numbers(0..puzzle.moves())),
    }
}

fn plain_board(rows: usize, columns: usize) -> Board {
    Board { rows, columns, pattern: Pattern::Cross, wrap: false }
}

/// Clocks, given in quarter turns past twelve, and the clocks that each move turns by one.
pub fn clocks(
    columns: usize,
    quarters: impl IntoIterator<Item = i64>,
    moves: impl IntoIterator<Item = impl Iterator<Item = usize>>,
) -> Dials {
    let start = quarters.into_iter().map(|quarters| quarters as u32);
    let moves = moves.into_iter().map(|clocks| clocks.map(|clock| (clock, 1)));
    Dials { puzzle: dials::Puzzle::new(4, start, moves), layout: Layout::Clocks { columns } }
}

pub fn nine_clocks(quarters: impl IntoIterator<Item = i64>) -> Dials {
    let moves = NINE_MOVES.map(|clocks| clocks.bytes().map(|clock| usize::from(clock - b'A')));
    clocks(3, quarters, moves)
}

pub fn quarters(hours: &[i64]) -> impl Iterator<Item = i64> {
    hours.iter().map(|hour| hour / 3 % 4)
}

/// The checks of a problem whose starting positions `store` can write back.
pub const fn checks(store: fn(&[Dials], &mut Values)) -> Checks<Dials> {
    Checks { generators: generators::dials::ALL, store, ..Checks::NONE }
}

/// Where every dial of every puzzle starts.
pub fn starts(puzzles: &[Dials]) -> impl Iterator<Item = i64> {
    puzzles.iter().flat_map(|dials| dials.puzzle.start()).map(|&position| position.into())
}

/// The same in hours, for clocks.
pub fn hours(puzzles: &[Dials]) -> impl Iterator<Item = i64> {
    starts(puzzles).map(|quarters| (quarters + 3) % 4 * 3 + 3)
}

/// A plain Lights Out board, given row by row.
pub fn lights(rows: usize, columns: usize, lit: impl IntoIterator<Item = bool>) -> Dials {
    Dials { puzzle: plain_board(rows, columns).puzzle(lit), layout: Layout::Lights { columns } }
}

/// Each move's number as often as it is pressed, on one line.
pub fn write_moves(presses: Option<Vec<i64>>, _: usize, out: &mut dyn Write) -> io::Result<()> {
    let presses = presses.expect("every board of nine clocks can be solved");
    write_line((1..).zip(presses).flat_map(|(number, times)| repeat_n(number, times as usize)), out)
}

/// The fewest presses, or -1.
pub fn write_cost(presses: Option<Vec<i64>>, _: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", presses.map_or(-1, |presses| presses.iter().sum()))
}

pub fn write_line(numbers: impl Iterator<Item = i64>, out: &mut dyn Write) -> io::Result<()> {
    let mut gap = "";
    for number in numbers {
        write!(out, "{}{number}", mem::replace(&mut gap, " "))?;
    }
    writeln!(out)
}
