//! What a diagnosis gives.

use std::time::Duration;

use similar::{Algorithm, DiffTag, capture_diff_slices};
use turnwise_text::{Message, message};

use crate::CATALOGUE;

/// The lines at fault, and a fix.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Up to three, likeliest first.
    pub lines: Vec<Line>,
    /// An edit that has passed a new search.
    pub fix: Option<Fix>,
    /// How many edits were run.
    pub candidates: u64,
    /// The time that making, compiling and running them took.
    pub screening: Duration,
}

/// A line of the user's file, and what goes wrong there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// The line itself.
    pub code: String,
    /// The evidence against it.
    pub text: Message,
}

/// An edit of the user's file that has been tested.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// The whole file, with the edit.
    pub source: String,
    /// Each run of lines that changes.
    pub hunks: Vec<Hunk>,
    /// All of them as one, with the lines between.
    pub whole: Hunk,
    /// How it was tested.
    pub tested: Vec<Message>,
}

/// Lines that take the place of others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    /// The first line that goes, or that the new ones come before, counted from 1.
    pub line: usize,
    /// The lines that go.
    pub before: Vec<String>,
    /// The lines that come.
    pub after: Vec<String>,
}

impl Line {
    /// The line of this number in a source.
    pub fn new(source: &str, number: usize, text: Message) -> Self {
        let code = source.lines().nth(number.saturating_sub(1)).unwrap_or_default().to_owned();
        Self { number, code, text }
    }

    /// Its number and its text together.
    pub fn sentence(&self) -> Message {
        message!("at-line", number = self.number.to_string(), what = self.text.clone())
    }
}

impl Fix {
    pub(crate) fn new(original: &str, source: String, tested: Vec<Message>) -> Self {
        let [old, new] =
            [original, &source].map(|text| Vec::from_iter(text.lines().map(str::to_owned)));
        let changes = capture_diff_slices(Algorithm::Myers, &old, &new)
            .into_iter()
            .map(|it| it.as_tag_tuple());
        let ranges =
            Vec::from_iter(changes.filter(|it| it.0 != DiffTag::Equal).map(|it| (it.1, it.2)));
        let hunk = |(from, to): (std::ops::Range<usize>, std::ops::Range<usize>)| Hunk {
            line: from.start + 1,
            before: old[from].to_vec(),
            after: new[to].to_vec(),
        };
        let ends = ranges.first().zip(ranges.last());
        let whole =
            ends.map(|(first, last)| (first.0.start..last.0.end, first.1.start..last.1.end));
        Self {
            whole: hunk(whole.unwrap_or_default()),
            hunks: ranges.into_iter().map(hunk).collect(),
            source,
            tested,
        }
    }
}

#[test]
fn a_fix_has_a_hunk_for_each_run_of_lines() {
    let fix = Fix::new("a\r\nb\r\nc\r\nd\r\n", "a\r\nB\r\nc\r\nx\r\nd\r\n".into(), Vec::new());
    let shown = |it: &Hunk| (it.line, it.before.join(","), it.after.join(","));
    assert_eq!(
        Vec::from_iter(fix.hunks.iter().map(shown)),
        [(2, "b".into(), "B".into()), (4, String::new(), "x".into())]
    );
    assert_eq!(shown(&fix.whole), (2, "b,c".into(), "B,c,x".into()));
}
