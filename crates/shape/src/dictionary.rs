//! The numbers and words in programs' sources. Special cases hide behind them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// The most numbers, and words, that are kept.
const MOST: usize = 200;

static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#""((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'|\b(\d(?:['_]?\d)*)(?:e(\d+)|[uUL]*\s*(\*\*|<<)\s*(\d+))?"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Numbers and words that may mean something to a program, such as those in its source.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    /// The numbers.
    pub numbers: Vec<i64>,
    /// The words.
    pub words: Vec<String>,
}

impl Dictionary {
    /// The literals of these sources, in any of the usual languages.
    pub fn of<'a>(sources: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
        for found in sources.into_iter().flat_map(|source| LITERAL.captures_iter(source)) {
            match found.get(1).or(found.get(2)) {
                Some(text) if text.len() > 40 => {}
                Some(text) => words.extend(text.as_str().split_ascii_whitespace().map(Into::into)),
                // Every other source of inputs has plenty of the smallest.
                None => numbers.extend(number(&found).filter(|&number| number > 2)),
            }
        }
        Self {
            numbers: numbers.into_iter().take(MOST).collect(),
            words: words.into_iter().take(MOST).collect(),
        }
    }
}

fn number(found: &Captures) -> Option<i64> {
    let text = |group| found.get(group).map(|it| it.as_str());
    let first: i64 = text(3)?.replace(['_', '\''], "").parse().ok()?;
    let Some(second) = text(4).or(text(6)) else { return Some(first) };
    match (text(5), second.parse().ok()?) {
        (Some("**"), power) => first.checked_pow(power),
        (Some(_), bits) => first.checked_mul(2i64.checked_pow(bits)?),
        (None, zeroes) => first.checked_mul(10i64.checked_pow(zeroes)?),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn literals_are_read_as_their_values() {
        let source = r#"if s == "At it" or x2 > 1_000: n = 10**9 + 2e5 - (1LL << 4) + 1 + 3'000"#;
        let found = super::Dictionary::of([source]);
        assert_eq!(found.numbers, [16, 1000, 3000, 200_000, 1_000_000_000]);
        assert_eq!(found.words, ["At", "it"]);
    }
}
