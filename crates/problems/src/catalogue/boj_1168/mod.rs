use super::{Entry, boj_1158};

pub static ENTRY: Entry =
    Entry { names: &["boj-1168"], file: include_str!("problem.toml"), rules: &boj_1158::RULES };
