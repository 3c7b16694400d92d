//! Errors that point at a place in the user's text.

use std::fmt;
use std::ops::Range;

use crate::{Message, printable};

/// How many characters an excerpt keeps before, in and after the marked text.
const CONTEXT: usize = 22;

/// What is wrong with some text, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    message: Message,
    spot: Option<Spot>,
    help: Vec<Message>,
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// A marked stretch of one line, with a little of the line around it. Always short and printable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Where the marked text starts.
    pub position: Position,
    /// The line up to the marked text.
    pub before: String,
    /// The marked text, which is empty where something is missing.
    pub marked: String,
    /// The line after the marked text.
    pub after: String,
}

impl Diagnostic {
    /// A fault at a place.
    pub fn at(spot: Spot, message: Message) -> Self {
        Self(Box::new(Parts { message, spot: Some(spot), help: Vec::new() }))
    }

    /// Adds a line on what was expected or how to mend it.
    pub fn with_help(mut self, help: impl Into<Option<Message>>) -> Self {
        self.0.help.extend(help.into());
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// Where, unless the fault is with the text as a whole.
    pub fn spot(&self) -> Option<&Spot> {
        self.0.spot.as_ref()
    }

    /// What was expected, or how to mend it.
    pub fn help(&self) -> &[Message] {
        &self.0.help
    }
}

impl From<Message> for Diagnostic {
    fn from(message: Message) -> Self {
        Self(Box::new(Parts { message, spot: None, help: Vec::new() }))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Spot { position, .. }) = self.spot() {
            write!(f, "{}:{}: ", position.line, position.column)?;
        }
        write!(f, "{}", self.message())?;
        self.help().iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Diagnostic {}

impl Position {
    /// The start of a file.
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position reached by going on through `text`, which is UTF-8.
    pub fn after(self, text: &[u8]) -> Self {
        match memchr::memrchr(b'\n', text) {
            None => Self { column: self.column + bytecount::num_chars(text), ..self },
            Some(last) => Self {
                line: self.line + bytecount::count(text, b'\n'),
                column: 1 + bytecount::num_chars(&text[last + 1..]),
            },
        }
    }
}

impl Spot {
    /// How many bytes on each side of the marked text an excerpt can draw on.
    pub const REACH: usize = 4 * (CONTEXT + 2);

    /// The bytes `range` of a whole text.
    ///
    /// # Panics
    /// If the range is not inside the text.
    pub fn new(text: &str, range: Range<usize>) -> Self {
        Self::in_window(Position::START, text.as_bytes(), range)
    }

    /// The bytes `range` of a window onto a longer text, where the window begins at `start`.
    pub fn in_window(start: Position, window: &[u8], range: Range<usize>) -> Self {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let before = &window[range.start.saturating_sub(Self::REACH)..range.start];
        let before = String::from_utf8_lossy(before.rsplit(is_break).next().unwrap_or_default());
        let line_start = |bytes: &[u8]| {
            let bytes = bytes[..bytes.len().min(Self::REACH)].split(is_break).next();
            shorten(String::from_utf8_lossy(bytes.unwrap_or_default()).chars())
        };
        let marked = &window[range.clone()];
        Self {
            position: start.after(&window[..range.start]),
            before: shorten(before.chars().rev()).chars().rev().collect(),
            marked: line_start(marked),
            after: if marked.iter().any(is_break) {
                String::new()
            } else {
                line_start(&window[range.end..])
            },
        }
    }
}

fn shorten(mut characters: impl Iterator<Item = char>) -> String {
    let mut kept: String = characters.by_ref().take(CONTEXT).collect();
    kept.extend(characters.next().map(|_| '…'));
    printable(&kept).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        let spot = Spot::new("첫 줄\r\n둘째 x y\r\n", 16..17);
        assert_eq!(spot.position, Position { line: 2, column: 4 });
        assert_eq!([spot.before, spot.marked, spot.after], ["둘째 ", "x", " y"]);
    }

    #[test]
    fn a_long_line_is_cut_on_both_sides() {
        let spot = Spot::new(&"가".repeat(1000), 1500..1503);
        assert_eq!(spot.before, format!("…{}", "가".repeat(CONTEXT)));
        assert_eq!(spot.after, format!("{}…", "가".repeat(CONTEXT)));
    }
}
