//! Comparing what functions return: by value, however each language spells it.

use std::ops::Range;

use super::{Difference, Reading, Rules};
use crate::notation::{is_null, pieces, truth, unquoted};

/// LeetCode's tolerance for real numbers.
const TOLERANCE: f64 = 1e-5;
/// What adding up doubles loses, as a share. JavaScript spells a sum that happens to be whole with no point.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

pub fn difference(rules: Rules, expected: &str, actual: &str) -> Option<Difference> {
    let [mut right, mut given] =
        [expected, actual].map(|text| values(rules.reading, text).map(|span| &text[span]));
    for index in 0.. {
        match (right.next(), given.next()) {
            (None, None) => break,
            (Some(expected), Some(actual)) if agree(rules, expected, actual) => {}
            (expected, actual) => {
                return Some(Difference::at(
                    index,
                    expected.map(Into::into),
                    actual.map(Into::into),
                ));
            }
        }
    }
    None
}

/// What is compared, one by one. Against a program's output, that is only the words.
pub fn values(reading: Reading, text: &str) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
    if reading == Reading::Results {
        return Box::new(pieces(text));
    }
    let words = text
        .split(|c: char| c.is_ascii_whitespace() || "[],\"'".contains(c))
        .filter(|it| !it.is_empty());
    Box::new(words.map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    }))
}

pub fn agree(rules: Rules, expected: &str, actual: &str) -> bool {
    if expected == actual || (is_null(expected) && is_null(actual)) {
        return true;
    }
    match (unquoted(expected), unquoted(actual)) {
        (Some(expected), Some(actual)) => {
            expected == actual || (rules.ignore_case && expected.eq_ignore_ascii_case(&actual))
        }
        // A stored answer may have been typed without its quotes.
        (None, Some(actual)) => {
            expected == actual && truth(expected).is_none() && expected.parse::<f64>().is_err()
        }
        (Some(_), None) => false,
        (None, None) if truth(expected).is_some() => truth(expected) == truth(actual),
        (None, None) => numbers_agree(rules, expected, actual),
    }
}

fn numbers_agree(rules: Rules, expected: &str, actual: &str) -> bool {
    let as_tokens =
        |tolerance| Rules { tolerance, ..rules }.agree(expected.as_bytes(), actual.as_bytes());
    let is_whole = |piece: &str| piece.bytes().all(|it| it.is_ascii_digit() || it == b'-');
    let (whole, real) = match (is_whole(expected), is_whole(actual)) {
        _ if rules.tolerance.is_some() => return as_tokens(rules.tolerance),
        (true, true) => return expected == actual,
        (false, false) => return as_tokens(Some(TOLERANCE.into())),
        (true, false) => (expected, actual),
        (false, true) => (actual, expected),
    };
    // A relative error would forgive `/` for `//`, and the digits that a real number has lost.
    let (Ok(whole), Ok(real)) = (whole.parse::<i128>(), real.parse::<f64>()) else { return false };
    real.round() as i128 == whole
        && (real - real.round()).abs() <= TOLERANCE.max(ROUNDING * real.abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees(reading: Reading, expected: &str, actual: &str) -> bool {
        difference(Rules { reading, ..Rules::default() }, expected, actual).is_none()
    }

    #[test]
    fn results_agree_by_value() {
        for (expected, actual, is_same) in [
            ("[1, 2]", "[1,2]", true),
            ("[[1],[2,3]]", "[[1,2],[3]]", false),
            ("[1]", "1", false),
            ("3", "3.0", true),
            ("1.0E10", "10000000000", true),
            ("0.3", "0.30000000000000004", true),
            ("0.3", "0.3001", false),
            ("1000000000", "1000000000.5", false),
            ("9007199254740993", "9007199254740992.0", false),
            ("1766178294443", "1766178294442.9998", true),
            ("1766178294443", "1766178294443.25", false),
            ("0", "NaN", false),
            ("\"1\"", "1", false),
            ("1", "\"1\"", false),
            ("\"a b\"", "\"a  b\"", false),
            ("\"a\\n\"", "\"a\\u000a\"", true),
            ("True", "true", true),
            ("true", "\"true\"", false),
            ("abc", "\"abc\"", true),
            ("[]", "null", false),
        ] {
            assert_eq!(agrees(Reading::Results, expected, actual), is_same, "{expected} {actual}");
        }
    }

    #[test]
    fn a_result_agrees_with_a_program_that_prints_its_values() {
        assert!(agrees(Reading::Values, "1 2\n3 a b\nTrue", "[[1,2],[3,\"a b\"],true]"));
        assert!(!agrees(Reading::Values, "1 2", "[1,2,3]"));
    }
}
