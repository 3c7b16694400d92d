use super::Entry;
use crate::family::dials::{self, Dials};
use crate::rules::Rules;

pub static ENTRY: Entry =
    Entry { names: &["boj-5520", "clocks"], file: include_str!("problem.toml"), rules: &RULES };

pub static RULES: Rules<Dials> = Rules {
    read: |shape, input| {
        Ok(vec![dials::nine_clocks(shape.read(input)?.numbers("clock").iter().copied())])
    },
    write: dials::write_moves,
};
