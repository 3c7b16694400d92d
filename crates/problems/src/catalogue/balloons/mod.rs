use turnwise_engine::ring::Ring;

use super::Entry;
use crate::family::ring;
use crate::rules::Rules;

pub static ENTRY: Entry =
    Entry { names: &["boj-2346", "balloons"], file: include_str!("problem.toml"), rules: &RULES };

static RULES: Rules<Ring> = Rules {
    read: |shape, input| {
        let mut notes = Vec::new();
        shape.read_in_batches(input, |values| {
            notes.extend(values.numbers("notes").iter().map(|&note| note as i32));
        })?;
        Ok(vec![Ring::balloons(notes)])
    },
    write: |ring, _, out| ring::SPACED.write(ring, out),
};
