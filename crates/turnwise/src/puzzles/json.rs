//! An answer, for programs.

use serde::Serialize;
use turnwise_problems::puzzles::{Layout, PlayerPuzzle};

use super::Answer;

#[derive(Serialize)]
pub struct Report<'a> {
    status: &'static str,
    presses: Option<&'a [i64]>,
    cost: Option<u64>,
    optimal: bool,
    lower_bound: Option<u64>,
    solutions: String,
    certificate: Option<Proof<'a>>,
    #[serde(flatten)]
    labels: Labels<'a>,
}

#[derive(Serialize)]
struct Proof<'a> {
    modulus: u32,
    weights: &'a [u32],
}

/// What the places in `presses` and `weights` stand for.
#[derive(Serialize)]
#[serde(untagged)]
enum Labels<'a> {
    Named { dials: &'a [String], moves: &'a [String] },
    Grid { rows: usize, columns: usize },
}

impl<'a> Report<'a> {
    pub fn new(puzzle: &'a PlayerPuzzle, answer: &'a Answer) -> Self {
        let (solution, certificate) = (answer.as_ref().ok(), answer.as_ref().err());
        Self {
            status: if answer.is_ok() { "solved" } else { "unsolvable" },
            presses: solution.map(|solution| solution.presses.as_slice()),
            cost: solution.map(|solution| solution.cost),
            optimal: solution.is_some_and(|solution| solution.is_optimal()),
            lower_bound: solution.map(|solution| solution.lower_bound),
            solutions: solution.map_or("0".into(), |solution| solution.count.to_string()),
            certificate: certificate.map(|it| Proof { modulus: it.modulus, weights: &it.weights }),
            labels: match &puzzle.layout {
                Layout::Dials { dials, moves } | Layout::Clocks { clocks: dials, moves, .. } => {
                    Labels::Named { dials, moves }
                }
                &Layout::Lights { columns } => {
                    Labels::Grid { rows: puzzle.puzzle.start().len() / columns, columns }
                }
            },
        }
    }
}
