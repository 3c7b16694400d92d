use super::{Entry, clocks};

pub static ENTRY: Entry =
    Entry { names: &["poj-1166"], file: include_str!("problem.toml"), rules: &clocks::RULES };
