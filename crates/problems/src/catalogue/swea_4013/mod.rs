use turnwise_engine::gears::Gear;

use super::Entry;
use crate::family::gears::{self, Gears};
use crate::rules::{Checks, Rules};

pub static ENTRY: Entry =
    Entry { names: &["swea-4013"], file: include_str!("problem.toml"), rules: &RULES };

static RULES: Rules<Gears> = Rules {
    read: |shape, input| {
        let values = shape.read(input)?;
        let teeth = values.numbers("tooth").as_chunks().0;
        let mut gears = teeth.iter().map(|teeth| Gear::from_digits(teeth.map(|tooth| tooth as u8)));
        let mut turns = gears::turns(&values);
        let case = |&count| {
            Gears::new(
                gears.by_ref().take(4).collect(),
                turns.by_ref().take(count as usize).collect(),
            )
        };
        Ok(values.numbers("K").iter().map(case).collect())
    },
    write: |train, case, out| writeln!(out, "#{case} {}", gears::score(&train)),
    checks: Checks {
        store: |puzzles, values| {
            values.set_numbers("tooth", gears::teeth(puzzles).map(i64::from));
            gears::store_turns(puzzles, values);
        },
        ..gears::CHECKS
    },
};
