//! Comparing outputs as a judge does: token by token, and by their spacing where that counts.

mod order;
mod results;

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::EUC_KR;
pub use order::Levels;
pub use turnwise_problems::Spacing;
use turnwise_problems::{Convention, Definition, KattisFlags};
use turnwise_text::token_span;

/// The first place where two outputs differ. If both tokens are the same, the spacing before them
/// is what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// How many tokens agree before it.
    pub index: usize,
    /// The same in the right output. It is another only where the order does not count.
    pub expected_index: usize,
    /// Whether `expected` is an item that the output lacks in any order, and `actual` one too many.
    pub is_unordered: bool,
    /// The right token, unless the right output has ended.
    pub expected: Option<String>,
    /// The solution's token, unless its output has ended.
    pub actual: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    Same,
    /// The same once one of them is decoded from CP949.
    OtherEncoding,
    /// The same tokens, in a spacing that Baekjoon would refuse and this judge may not.
    OtherSpacing,
    Differs(Difference),
}

/// What a judge forgives. By default, only spacing.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    pub spacing: Spacing,
    pub reading: Reading,
    pub unordered: Levels,
}

/// Numbers agree if their error is within either of these.
#[derive(Clone, Copy)]
pub struct Tolerance {
    absolute: f64,
    relative: f64,
}

impl From<f64> for Tolerance {
    fn from(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }
}

impl Tolerance {
    fn around(self, expected: f64) -> f64 {
        self.absolute.max(self.relative * expected.abs())
    }
}

/// What two outputs are taken to be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reading {
    /// What programs have printed.
    #[default]
    Tokens,
    /// What functions have returned.
    Results,
    /// One of each, so that only the values count, and no brackets or quotes.
    Values,
}

impl Difference {
    fn at(index: usize, expected: Option<String>, actual: Option<String>) -> Self {
        Self { index, expected_index: index, is_unordered: false, expected, actual }
    }

    /// Whether the tokens agree, and only the spaces or line breaks before them differ.
    pub fn is_spacing(&self) -> bool {
        self.expected == self.actual
    }
}

impl Rules {
    pub fn of(problem: &Definition) -> Self {
        let usual =
            if let Convention::Kattis(flags) = &problem.convention { Some(flags) } else { None };
        let rules = Self {
            tolerance: problem.tolerance.map(Tolerance::from),
            ignore_case: problem.ignore_case,
            spacing: problem.judge.rules().spacing,
            reading: Reading::Tokens,
            unordered: Levels::of(problem.any_order),
        };
        rules.with(problem, usual)
    }

    /// Those of Kattis's default validator, if there are flags. What the user has given comes first.
    pub fn with(self, problem: &Definition, flags: Option<&KattisFlags>) -> Self {
        let Some(flags) = flags else { return self };
        let errors = [flags.absolute_error, flags.relative_error];
        let [absolute, relative] = errors.map(Option::unwrap_or_default);
        let stated = (errors != [None; 2]).then_some(Tolerance { absolute, relative });
        Self {
            tolerance: problem.tolerance.map(Tolerance::from).or(stated),
            ignore_case: problem.ignore_case || !flags.case_sensitive,
            spacing: if flags.space_change_sensitive { Spacing::Exact } else { Spacing::Ignored },
            ..self
        }
    }

    pub fn compare(self, expected: &[u8], actual: &[u8]) -> Comparison {
        if self.spacing != Spacing::Exact && expected.trim_ascii_end() == actual.trim_ascii_end() {
            return Comparison::Same;
        }
        if self.reading != Reading::Tokens || !self.unordered.is_empty() {
            return self
                .first_wrong_token(expected, actual)
                .map_or(Comparison::Same, Comparison::Differs);
        }
        let as_bytes = self.compare_bytes(expected, actual);
        if !matches!(as_bytes, Comparison::Differs(_)) || expected.is_ascii() || actual.is_ascii() {
            return as_bytes;
        }
        let agrees = |expected: &[u8], actual: &[u8]| {
            !matches!(self.compare_bytes(expected, actual), Comparison::Differs(_))
        };
        let is_same = from_cp949(expected).is_some_and(|text| agrees(text.as_bytes(), actual))
            || from_cp949(actual).is_some_and(|text| agrees(expected, text.as_bytes()));
        if is_same { Comparison::OtherEncoding } else { as_bytes }
    }

    /// The first token that differs, whatever the spacing.
    pub fn first_wrong_token(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if !self.unordered.is_empty() {
            return order::difference(self, &readable(expected), &readable(actual));
        } else if self.reading != Reading::Tokens {
            return results::difference(self, &readable(expected), &readable(actual));
        }
        let (mut expected, mut actual) = (tokens(expected), tokens(actual));
        for index in 0.. {
            match (expected.next(), actual.next()) {
                (None, None) => break,
                (Some(expected), Some(actual)) if self.agree(expected, actual) => {}
                (expected, actual) => {
                    let [expected, actual] =
                        [expected, actual].map(|token| token.map(|it| readable(it).into_owned()));
                    return Some(Difference::at(index, expected, actual));
                }
            }
        }
        None
    }

    /// Where in an output the token with this index is, or else its end.
    pub fn span(self, output: &str, index: usize) -> Range<usize> {
        let output = output.trim_ascii_end();
        match self.reading {
            Reading::Tokens => token_span(output, index),
            reading => {
                results::values(reading, output).nth(index).unwrap_or(output.len()..output.len())
            }
        }
    }

    fn compare_bytes(self, expected: &[u8], actual: &[u8]) -> Comparison {
        if let Some(difference) = self.first_wrong_token(expected, actual) {
            return Comparison::Differs(difference);
        }
        let spacing_differs = |index| {
            let token = tokens(actual).nth(index).map(|token| readable(token).into_owned());
            Comparison::Differs(Difference::at(index, token.clone(), token))
        };
        match self.spacing {
            Spacing::Ignored => return Comparison::Same,
            Spacing::Exact => {
                // Windows prints a carriage return before each line break, and the judge's system does not.
                let is_same = |(a, b): (&[u8], &[u8])| {
                    a.iter().filter(|&&it| it != b'\r').eq(b.iter().filter(|&&it| it != b'\r'))
                };
                let mut pairs = blanks(expected).zip(blanks(actual));
                return pairs.position(|it| !is_same(it)).map_or(Comparison::Same, spacing_differs);
            }
            Spacing::Layout | Spacing::Baekjoon => {}
        }
        let is_drawn = gaps(expected).enumerate().any(|(index, gap)| gap.is_layout(index == 0));
        let is_forgiven = |(expected, actual): (Gap, Gap)| {
            let is_one_for_one = expected.is_single() && actual.is_single() && !actual.is_padded;
            (expected.line_breaks, expected.spaces) == (actual.line_breaks, actual.spaces)
                || (!is_drawn && is_one_for_one)
        };
        match gaps(expected).zip(gaps(actual)).position(|pair| !is_forgiven(pair)) {
            None => Comparison::Same,
            Some(index) if is_drawn || self.spacing == Spacing::Baekjoon => spacing_differs(index),
            Some(_) => Comparison::OtherSpacing,
        }
    }

    pub fn agree(self, expected: &[u8], actual: &[u8]) -> bool {
        let close = || {
            let tolerance = self.tolerance?;
            let (expected, actual) = (str::from_utf8(expected).ok()?, str::from_utf8(actual).ok()?);
            // Whole numbers may have more digits than an `f64` keeps.
            if let (Ok(expected), Ok(actual)) = (expected.parse::<i128>(), actual.parse::<i128>()) {
                return Some(expected.abs_diff(actual) as f64 <= tolerance.around(expected as f64));
            }
            let (expected, actual) = (expected.parse::<f64>().ok()?, actual.parse::<f64>().ok()?);
            // An error of exactly the tolerance must not fail on how the two were rounded.
            let room =
                tolerance.around(expected) + 4.0 * f64::EPSILON * expected.abs().max(actual.abs());
            Some(expected.is_finite() && actual.is_finite() && (expected - actual).abs() <= room)
        };
        expected == actual
            || (self.ignore_case && expected.eq_ignore_ascii_case(actual))
            || close() == Some(true)
    }
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// A program's output as text, in which different bytes still look different.
pub fn readable(bytes: &[u8]) -> Cow<'_, str> {
    let escaped = || {
        let chunks = bytes.utf8_chunks();
        chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
    };
    str::from_utf8(bytes).map(Cow::from).ok().or_else(|| from_cp949(bytes)).unwrap_or_else(escaped)
}

fn from_cp949(bytes: &[u8]) -> Option<Cow<'_, str>> {
    EUC_KR.decode_without_bom_handling_and_without_replacement(bytes)
}

/// The white space before a token. Spaces at the end of a line are left out.
#[derive(Clone, Copy)]
struct Gap<'a> {
    line_breaks: usize,
    spaces: &'a [u8],
    /// Whether any were left out.
    is_padded: bool,
}

impl Gap<'_> {
    fn is_single(self) -> bool {
        self.line_breaks + self.spaces.len() == 1
    }

    /// Whether it indents a line or is several spaces, as in a drawing or a table.
    fn is_layout(self, is_first: bool) -> bool {
        self.spaces.len() > usize::from(self.line_breaks == 0 && !is_first)
    }
}

/// The white space before each token, and after the last.
fn blanks(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut end = 0;
    tokens(text).chain([&text[text.len()..]]).map(move |token| {
        let start = token.as_ptr().addr() - text.as_ptr().addr();
        &text[std::mem::replace(&mut end, start + token.len())..start]
    })
}

fn gaps(text: &[u8]) -> impl Iterator<Item = Gap<'_>> {
    blanks(text).zip(tokens(text)).map(|(gap, _)| {
        let mut lines = gap.split(|&byte| byte == b'\n');
        Gap {
            line_breaks: lines.clone().count() - 1,
            spaces: lines.next_back().unwrap_or_default(),
            is_padded: lines.any(|it| it.iter().any(|&byte| byte != b'\r')),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const BAEKJOON: Rules = Rules {
        tolerance: None,
        ignore_case: false,
        spacing: Spacing::Baekjoon,
        reading: Reading::Tokens,
        unordered: Levels::of(None),
    };

    fn difference(rules: Rules, expected: &str, actual: &str) -> Option<Difference> {
        match rules.compare(expected.as_bytes(), actual.as_bytes()) {
            Comparison::Differs(difference) => Some(difference),
            _ => None,
        }
    }

    #[test]
    fn plain_spacing_does_not_matter_but_spelling_does() {
        assert_eq!(Rules::default().compare(b"1 2\n", b"\n1\r\n2 "), Comparison::OtherSpacing);
        let difference = |actual| difference(Rules::default(), "1 2\n", actual).unwrap();
        assert_eq!((difference("1 02").index, difference("1 02").actual), (1, Some("02".into())));
        assert_eq!((difference("1").actual, difference("1 2 3").expected), (None, None));
    }

    #[test]
    fn a_drawing_must_keep_its_layout() {
        let wrong_at = |expected, actual| {
            difference(Rules::default(), expected, actual).map(|it| (it.index, it.is_spacing()))
        };
        assert_eq!(wrong_at(" *\n**\n", "*\n**\n"), Some((0, true)));
        assert_eq!(wrong_at("*  *\n* *\n", "*  *\n*\n*\n"), Some((3, true)));
        assert_eq!(wrong_at(" *\n**\n", " *  \r\n** \r\n\r\n"), None);
    }

    #[test]
    fn baekjoon_forgives_only_trailing_spaces_and_a_line_break_for_a_space() {
        for right in ["<3, 6> ", "<3,\n6>\n\n", "<3,\r\n6>"] {
            assert_eq!(BAEKJOON.compare(b"<3, 6>\n", right.as_bytes()), Comparison::Same);
        }
        assert_eq!(BAEKJOON.compare(b"1\n2\n", b"1 \r\n2 \r\n"), Comparison::Same);
        for wrong in [" <3, 6>", "<3,  6>", "\n<3, 6>", "<3,\n\n6>", "<3,\n 6>", "<3, \n6>"] {
            assert!(difference(BAEKJOON, "<3, 6>\n", wrong).unwrap().is_spacing(), "{wrong:?}");
        }
    }

    #[test]
    fn different_bytes_agree_only_as_the_same_korean() {
        let compare = |expected: &[u8], actual: &[u8]| Rules::default().compare(expected, actual);
        let (yes, no) = (b"\xbf\xb9", b"\xbe\xc6");
        assert_eq!(compare("예\n".as_bytes(), yes), Comparison::OtherEncoding);
        // In CP949, this letter happens to be valid UTF-8 too.
        assert_eq!(compare(b"\xc4\xa1", "치".as_bytes()), Comparison::OtherEncoding);
        for (expected, actual) in [(&yes[..], &no[..]), (b"\xff", b"\xfe"), ("예".as_bytes(), no)]
        {
            let Comparison::Differs(difference) = compare(expected, actual) else { panic!() };
            assert_ne!(difference.expected, difference.actual);
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        let rules = Rules { tolerance: Some(1e-6.into()), ..Rules::default() };
        let within = |expected, actual| difference(rules, expected, actual).is_none();
        assert!(within("0.5", "0.500001") && within("2000000", "2000001.5") && within("-0.0", "0"));
        assert!(!within("0.5", "0.500002") && !within("1", "nan") && !within("inf", "1"));
    }

    #[test]
    fn long_whole_numbers_keep_every_digit() {
        let agree = |tolerance: f64| {
            let rules = Rules { tolerance: Some(tolerance.into()), ..Rules::default() };
            rules.agree(b"1000000000000000000", b"1000000000000000500")
        };
        assert!(!agree(0.0) && agree(1e-9));
    }
}
