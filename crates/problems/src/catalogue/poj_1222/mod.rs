use super::Entry;
use crate::family::dials::{self, Dials};
use crate::rules::Rules;

pub static ENTRY: Entry =
    Entry { names: &["poj-1222"], file: include_str!("problem.toml"), rules: &RULES };

const ROWS: usize = 5;
const COLUMNS: usize = 6;

static RULES: Rules<Dials> = Rules {
    read: |shape, input| {
        // Copies share the moves.
        let dark = dials::lights(ROWS, COLUMNS, [false; ROWS * COLUMNS]);
        let board = |cells: &[i64]| Dials {
            puzzle: dark.puzzle.clone().with_start(cells.iter().map(|&cell| cell as u32)),
            ..dark
        };
        Ok(shape.read(input)?.numbers("light").chunks(ROWS * COLUMNS).map(board).collect())
    },
    write: |presses, board, out| {
        writeln!(out, "PUZZLE #{board}")?;
        let presses = presses.expect("every five by six board can be solved");
        presses.chunks(COLUMNS).try_for_each(|row| dials::write_line(row.iter().copied(), out))
    },
    checks: dials::checks(|puzzles, values| values.set_numbers("light", dials::starts(puzzles))),
};
