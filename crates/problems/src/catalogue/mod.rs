//! The built-in problems, a folder each.

use crate::rules::AnyRules;

pub struct Entry {
    /// The id, then perhaps a short name.
    pub names: &'static [&'static str],
    /// The text of its `problem.toml`.
    pub file: &'static str,
    pub rules: &'static dyn AnyRules,
}

macro_rules! problems {
    ($($folder:ident),+ $(,)?) => {
        $(mod $folder;)+
        pub static CATALOGUE: &[&Entry] = &[$(&$folder::ENTRY),+];
    };
}

problems! {
    gears,
    boj_15662,
    clocks,
    poj_1166,
    balloons,
}
