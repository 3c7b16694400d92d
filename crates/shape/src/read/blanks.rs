//! The blank line of an empty array, which must not be taken for a line of text that is empty.
//!
//! A generated input has it, and one written by hand may not, so a text can need several readings.

use std::io::{self, Read};
use std::mem::take;

use super::{Outcome, Reader};
use crate::model::{Item, Kind, Shape};

/// What a reading expects of blank lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    /// All are there, as they are generated.
    All,
    /// The same, but those at the end may be cut off.
    Trimmed,
    /// An empty array has none.
    Omitted,
}

impl Shape {
    pub(super) fn may_have_empty_line(&self) -> bool {
        self.fields.iter().filter(|it| it.is_line()).any(|field| match field.kind {
            Kind::Letters { length, .. } => !self.fields[length].domain.never_has(0),
            _ => field.may_be_empty,
        })
    }
}

impl Reader<'_, '_> {
    /// Makes the next line of text ready, past the blank lines that are due before it.
    pub(super) fn wait_text(&mut self, may_be_empty: bool) -> Outcome<bool> {
        let due = if self.blanks == Blanks::Omitted { 0 } else { self.blanks_due };
        let is_there = self.tokens.wait_line_after(due, may_be_empty)?;
        Ok(is_there && !(self.blanks == Blanks::All && self.tokens.has_ended()))
    }

    pub(super) fn note_text(&mut self) {
        (self.has_text, self.blanks_due) = (true, 0);
    }

    /// Ends some lines, which were blank if no text was read from them.
    pub(super) fn end_lines(&mut self, count: u64) {
        if !take(&mut self.has_text) {
            self.blanks_due = self.blanks_due.saturating_add(count);
        }
    }

    /// How many lines an item is generated on.
    pub(super) fn line_count(&self, item: &Item) -> u64 {
        match item.extent(&self.scope) {
            Some((rows @ 1.., columns @ 1..)) => if item.stacked { columns } else { rows }.into(),
            _ => 1,
        }
    }
}

/// A stream that can be read again from its start. It takes no more than a reading asks for.
pub struct Replay<R> {
    source: R,
    seen: Vec<u8>,
    at: usize,
}

impl<R> Replay<R> {
    pub fn new(source: R) -> Self {
        Self { source, seen: Vec::new(), at: 0 }
    }

    pub fn rewound(&mut self) -> &mut Self {
        self.at = 0;
        self
    }
}

impl<R: Read> Read for Replay<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut len = (&self.seen[self.at..]).read(buffer)?;
        if len == 0 {
            len = self.source.read(buffer)?;
            self.seen.extend_from_slice(&buffer[..len]);
        }
        self.at += len;
        Ok(len)
    }
}
