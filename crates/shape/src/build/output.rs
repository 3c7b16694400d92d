//! The text of an input as it is built, and its measures.

use turnwise_text::{MAX_DIGITS, write_decimal};

use super::{Atom, Case, Measures, Step, Stuck};
use crate::tree::{Kind, Shape};
use crate::validator::Wishes;

/// The longest input. The largest of any built-in problem takes a little over 2 GB.
pub const MAX_BYTES: u64 = 3_000_000_000;

pub struct Output<'a> {
    shape: &'a Shape,
    /// Each token is followed by a space, which the end of its line replaces.
    text: Vec<u8>,
    measures: Measures,
    atoms: Option<Vec<Atom>>,
    /// Set if a validator is to write the text.
    wishes: Option<Wishes<'a>>,
    work_left: u64,
    /// Where the latest punctuation ends. A space before that is no token's.
    punctuated: usize,
}

impl<'a> Output<'a> {
    pub fn new(shape: &'a Shape, max_work: u64, keep_atoms: bool) -> Self {
        Self {
            shape,
            text: Vec::new(),
            measures: Measures::new(shape),
            atoms: keep_atoms.then(Vec::new),
            wishes: None,
            work_left: max_work,
            punctuated: 0,
        }
    }

    pub fn for_wishes(shape: &'a Shape, max_work: u64, wishes: Wishes<'a>) -> Self {
        Self { wishes: Some(wishes), ..Self::new(shape, max_work, false) }
    }

    pub fn into_wishes(self) -> Wishes<'a> {
        self.wishes.expect("it was made for wishes")
    }

    /// Refuses a count that is bound to be too large, before anything is done for it.
    pub fn afford(&self, count: u64) -> Step {
        if count <= self.work_left { Ok(()) } else { Err(Stuck::TooLarge) }
    }

    #[inline(always)]
    pub fn spend(&mut self) -> Step {
        self.work_left = self.work_left.checked_sub(1).ok_or(Stuck::TooLarge)?;
        if self.text.len() as u64 > MAX_BYTES { Err(Stuck::TooLong) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn atom(&mut self, atom: Atom) -> Step {
        self.measures.add(&atom);
        if let Some(wishes) = &mut self.wishes {
            // A word's letters get their room at once.
            if self.shape.word_of(atom.field).is_some() && atom.value as u64 > self.work_left {
                return Err(Stuck::TooLarge);
            }
            wishes.push(atom);
        }
        self.atoms.iter_mut().for_each(|atoms| atoms.push(atom));
        self.spend()
    }

    #[inline(always)]
    pub fn token(&mut self, kind: &Kind, value: i64) {
        self.measures.weight.tokens += 1;
        if let Kind::Choice(words) = kind {
            let word = &words[value as usize];
            self.text.extend(word.bytes().chain(*b" "));
            self.work_left = self.work_left.saturating_sub((word.len() / MAX_DIGITS) as u64);
            return;
        }
        // A minus sign is always written, and the digits overwrite it where it is not wanted.
        let start = self.text.len() + usize::from(value < 0);
        self.text.extend_from_slice(&[b'-'; MAX_DIGITS + 2]);
        let end = start + write_decimal(value.unsigned_abs(), &mut self.text[start..]);
        self.text[end] = b' ';
        self.text.truncate(end + 1);
    }

    #[inline(always)]
    pub fn letter(&mut self, letter: u8, starts_word: bool) {
        if starts_word {
            self.measures.weight.tokens += 1;
        } else {
            self.text.pop();
        }
        self.text.extend_from_slice(&[letter, b' ']);
    }

    /// Writes a list's bracket or separator, right after what came before.
    pub fn punctuate(&mut self, sign: &str) {
        self.drop_space();
        self.text.extend(sign.bytes());
        self.punctuated = self.text.len();
    }

    fn drop_space(&mut self) {
        let is_tokens = self.text.len() > self.punctuated;
        self.text.pop_if(|last| is_tokens && *last == b' ');
    }

    pub fn end_line(&mut self) -> Step {
        self.drop_space();
        self.text.push(b'\n');
        self.spend()
    }

    pub fn finish(self) -> (Case, Vec<Atom>) {
        let text = String::from_utf8(self.text).expect("tokens are text");
        (self.measures.into_case(self.shape, text), self.atoms.unwrap_or_default())
    }
}
