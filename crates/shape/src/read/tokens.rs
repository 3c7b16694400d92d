//! The tokens of a stream, through a window that stays small however long the lines are.

use std::io::{BufRead, ErrorKind, Read};
use std::ops::Range;

use fearless_simd::Level;
use turnwise_text::{Diagnostic, Position, Spot, message};

use super::CATALOGUE;
use super::scan::scan;
use crate::model::List;

/// Bytes kept past the text, so that any token's first eight can be loaded at once.
const PADDING: usize = 8;
pub const FIRST_READ: usize = 1 << 12;
/// Small enough for the text and its edges to stay in cache.
const FULL_READ: usize = 1 << 16;
/// A token up to this long is always seen whole, whatever was expected.
pub const MAX_SHORT_TOKEN: usize = 1 << 16;
/// The longest word that can be read.
pub const MAX_WORD: usize = 1 << 28;

pub struct Tokens<'a> {
    source: &'a mut dyn BufRead,
    /// Whether the window takes one line at a time, so that a whole line can be a token.
    by_line: bool,
    ended: bool,
    window: Vec<u8>,
    filled: usize,
    read_len: usize,
    /// The position of the window's first byte.
    start: Position,
    /// Where in the window the edges count from.
    origin: usize,
    edges: Vec<u32>,
    /// The whole tokens of the window that are not yet taken.
    unread: Range<usize>,
    /// Where the text that is not yet a whole token starts.
    pending: usize,
    /// The end of the last token of the earlier windows.
    last_end: Spot,
}

/// Whole tokens that lie ready in the window.
#[derive(Clone, Copy)]
pub struct Ready<'a> {
    /// The text, with padding after it.
    pub text: &'a [u8],
    pub spans: &'a [[u32; 2]],
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a mut dyn BufRead, by_line: bool) -> Self {
        Self {
            source,
            by_line,
            ended: false,
            window: Vec::new(),
            filled: 0,
            read_len: FIRST_READ,
            start: Position::START,
            origin: 0,
            edges: Vec::new(),
            unread: 0..0,
            pending: 0,
            last_end: Spot::new("", 0..0),
        }
    }

    pub fn ready(&self) -> Ready<'_> {
        Ready {
            text: &self.window[self.origin..],
            spans: &self.edges.as_chunks().0[self.unread.clone()],
        }
    }

    pub fn skip(&mut self, count: usize) {
        self.unread.start += count;
    }

    /// Makes a token ready, unless the input has ended. A token much longer than `longest` is cut
    /// short, as it is wrong whatever follows.
    pub fn wait(&mut self, longest: usize) -> Result<bool, Diagnostic> {
        while self.unread.is_empty() && !self.ended {
            match self.by_line {
                true => self.load_line()?,
                false => self.refill(longest.clamp(MAX_SHORT_TOKEN, MAX_WORD))?,
            }
        }
        Ok(!self.unread.is_empty())
    }

    /// Makes the next line, or the rest of this one, the only ready token.
    pub fn wait_line(&mut self, may_be_empty: bool) -> Result<bool, Diagnostic> {
        self.wait_line_after(0, may_be_empty)
    }

    /// The same, past up to this many blank lines.
    pub fn wait_line_after(
        &mut self,
        mut blanks: u64,
        may_be_empty: bool,
    ) -> Result<bool, Diagnostic> {
        let mut start = 0;
        if self.unread.is_empty() {
            self.load_line()?;
            while self.line().is_empty() && (blanks > 0 || !may_be_empty) && !self.ended {
                blanks = blanks.saturating_sub(1);
                self.load_line()?;
            }
        } else if self.unread.start > 0 {
            start = self.edges[2 * self.unread.start];
        }
        let end = self.line().len() as u32;
        self.set_tokens(vec![start, end]);
        self.unread.end = usize::from(may_be_empty || end > 0);
        Ok(!self.unread.is_empty())
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Splits the line that is ready into the values of a list, and returns how many they are.
    pub fn split(&mut self, list: &List) -> Option<usize> {
        let line = str::from_utf8(self.peek()).ok()?;
        let inside = line.trim().strip_prefix(list.open.trim())?.strip_suffix(list.close.trim())?;
        let pieces: Vec<_> = match list.separator.trim() {
            _ if inside.trim().is_empty() => Vec::new(),
            "" => inside.split_whitespace().collect(),
            separator => inside.split(separator).map(str::trim).collect(),
        };
        let start =
            |piece: &str| piece.as_ptr().addr() - self.window[self.origin..].as_ptr().addr();
        let edges = pieces.iter().flat_map(|it| [start(it), start(it) + it.len()]);
        self.set_tokens(edges.map(|edge| edge as u32).collect());
        Some(self.unread.len())
    }

    fn set_tokens(&mut self, edges: Vec<u32>) {
        (self.unread, self.edges) = (0..edges.len() / 2, edges);
    }

    /// The latest line, without its break.
    fn line(&self) -> &[u8] {
        let line = &self.window[self.origin..self.filled];
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        line.strip_suffix(b"\r").unwrap_or(line)
    }

    fn load_line(&mut self) -> Result<(), Diagnostic> {
        self.slide();
        self.window.truncate(self.filled);
        let read = self.source.take(MAX_WORD as u64).read_until(b'\n', &mut self.window);
        self.ended = read.map_err(|error| message!("unreadable", reason = &error))? == 0;
        (self.filled, self.pending) = (self.window.len(), self.window.len());
        // The padding also ends the last token.
        self.window.extend([b'\n'; PADDING]);
        self.unread = 0..scan(Level::new(), &self.window[self.origin..], &mut self.edges) / 2;
        Ok(())
    }

    /// The first ready token.
    pub fn peek(&self) -> &[u8] {
        &self.window[self.span(self.unread.start)]
    }

    /// The first ready token's place.
    pub fn spot(&self) -> Spot {
        self.spot_of(self.span(self.unread.start))
    }

    /// The place of some of its bytes.
    pub fn spot_within(&self, bytes: Range<usize>) -> Spot {
        let start = self.span(self.unread.start).start;
        self.spot_of(start + bytes.start..start + bytes.end)
    }

    /// The place just after the last token taken.
    pub fn end_spot(&self) -> Spot {
        let Some(last) = self.unread.start.checked_sub(1) else { return self.last_end.clone() };
        let end = self.span(last).end;
        self.spot_of(end..end)
    }

    fn spot_of(&self, span: Range<usize>) -> Spot {
        Spot::in_window(self.start, &self.window[..self.filled], span)
    }

    fn span(&self, token: usize) -> Range<usize> {
        let [start, end] = [0, 1].map(|side| self.origin + self.edges[2 * token + side] as usize);
        start..end
    }

    fn refill(&mut self, longest: usize) -> Result<(), Diagnostic> {
        self.slide();
        let carried = self.filled - self.origin;
        let room = self.read_len.max(carried);
        if self.window.len() < self.filled + room + PADDING {
            self.window.resize(self.filled + room + PADDING, 0);
        }
        // A long token is scanned again at each refill, so each must at least double it.
        let wanted = self.filled + if carried > FIRST_READ { carried } else { 1 };
        let end = self.filled + room;
        while self.filled < wanted && !self.ended {
            match self.source.read(&mut self.window[self.filled..end]) {
                Ok(0) => self.ended = true,
                Ok(len) => self.filled += len,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(message!("unreadable", reason = &error).into()),
            }
        }
        if self.filled == end {
            self.read_len = FULL_READ;
        }

        let text = &self.window[self.origin..self.filled];
        let mut edges = scan(Level::new(), text, &mut self.edges);
        self.pending = self.filled;
        if edges % 2 == 1 {
            let open = self.edges[edges - 1] as usize;
            if self.ended || (edges == 1 && text.len() - open > longest + PADDING) {
                self.edges[edges] = text.len() as u32;
                edges += 1;
            } else {
                self.pending = self.origin + open;
            }
        }
        self.unread = 0..edges / 2;
        Ok(())
    }

    /// Drops the text that is done with, but for enough to show in an excerpt.
    fn slide(&mut self) {
        self.last_end = self.end_spot();
        self.unread = 0..0;
        let dropped = self.pending.saturating_sub(Spot::REACH);
        self.start = self.start.after(&self.window[..dropped]);
        self.window.copy_within(dropped..self.filled, 0);
        self.filled -= dropped;
        self.origin = self.pending - dropped;
    }
}
