//! Changes to a text.

use std::cmp::Reverse;
use std::ops::Range;

/// New text for some bytes. An empty range is always a place between statements.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub range: Range<usize>,
    pub text: String,
}

/// Text to put on both sides of some bytes. Wraps nest, as nodes do.
pub struct Wrap {
    pub range: Range<usize>,
    pub before: String,
    pub after: String,
}

impl Change {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }
}

impl Wrap {
    pub fn new(range: Range<usize>, before: impl Into<String>, after: impl Into<String>) -> Self {
        Self { range, before: before.into(), after: after.into() }
    }
}

/// These bytes of the text, with the changes, which are in order and do not overlap.
pub fn changed<'a>(
    text: &str,
    within: Range<usize>,
    changes: impl IntoIterator<Item = &'a Change>,
) -> String {
    let (mut result, mut done) = (String::with_capacity(within.len() + 64), within.start);
    for change in changes {
        result += &text[done..change.range.start.max(done)];
        result += &change.text;
        done = change.range.end.min(within.end);
    }
    result + &text[done..within.end]
}

/// Of two wraps with the same range, the earlier is outside.
pub fn wrapped(text: &str, wraps: Vec<Wrap>) -> String {
    let mut pieces = Vec::new();
    for (index, Wrap { range, before, after }) in wraps.into_iter().enumerate() {
        let (length, index) = (range.len() as isize, index as isize);
        // At one place, what ends there comes first, and what begins there last.
        if range.is_empty() {
            pieces.push(((range.start, 1, Reverse(0), index), before + &after));
        } else {
            pieces.push(((range.start, 2, Reverse(length), index), before));
            pieces.push(((range.end, 0, Reverse(-length), -index), after));
        }
    }
    pieces.sort_by_key(|piece| piece.0);
    let changes =
        Vec::from_iter(pieces.into_iter().map(|((at, ..), text)| Change::new(at..at, text)));
    changed(text, 0..text.len(), &changes)
}

#[test]
fn wraps_nest_whatever_their_order() {
    let wraps =
        [(1..2, "<", ">"), (0..1, "(", ")"), (1..1, "|", ""), (0..2, "[", "]"), (0..2, "{", "}")];
    let wraps = wraps.map(|(range, before, after)| Wrap::new(range, before, after));
    assert_eq!(wrapped("abc", wraps.into()), "[{(a)|<b>}]c");
}
