//! Problems about clocks and lights.

use std::io::{self, Write};

use turnwise_engine::dials::{self, Solution};
use turnwise_text::{Catalogue, catalogue};

use crate::rules::Puzzle;

catalogue!("../../locales/dials");

/// The clocks, A to I, that each of the nine moves turns.
const NINE_MOVES: [&str; 9] = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];

#[derive(Clone)]
pub struct Dials(pub dials::Puzzle);

impl Puzzle for Dials {
    /// The cheapest presses, if any reach the goal.
    type Outcome = Option<Solution>;

    fn text() -> &'static Catalogue {
        &CATALOGUE
    }

    fn solve(self) -> Self::Outcome {
        self.0.solve().ok()
    }
}

/// The nine clocks, given in quarter turns past twelve.
pub fn nine_clocks(quarters: impl IntoIterator<Item = i64>) -> Dials {
    let moves = NINE_MOVES.map(|clocks| clocks.bytes().map(|clock| (usize::from(clock - b'A'), 1)));
    Dials(dials::Puzzle::new(4, quarters.into_iter().map(|quarters| quarters as u32), moves))
}

/// Each move's number as often as it is pressed, on one line.
pub fn write_moves(solution: Option<Solution>, _: usize, out: &mut dyn Write) -> io::Result<()> {
    let presses = solution.expect("every board of nine clocks can be solved").presses;
    let moves =
        (1..).zip(presses).flat_map(|(number, times)| (0..times).map(move |_| number.to_string()));
    writeln!(out, "{}", moves.collect::<Vec<_>>().join(" "))
}
