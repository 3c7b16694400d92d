//! The text of an input as it is built, and its measures.

use turnwise_text::{MAX_DIGITS, write_decimal};

use crate::ids::FieldId;
use crate::interrupt::is_interrupted;
use crate::memory;
use crate::model::{Atom, Case, Kind, Measures, Shape, Step, Stuck};

/// The longest input. The largest of any built-in problem takes a little over 2 GB.
pub const MAX_BYTES: u64 = 3_000_000_000;

/// How many bytes [`write_number`] may touch, with one more for a space.
pub const NUMBER_ROOM: usize = MAX_DIGITS + 2;
/// Less than this many bytes are written between two checks of the text's length.
const HEADROOM: usize = 1 << 20;
/// A rehearsal keeps a text of up to this many bytes, which then need not be built again.
const HELD: usize = if cfg!(test) { 100 } else { 16 << 20 };
/// A text that is not kept is passed on in pieces of about this many bytes.
const PIECE: usize = if cfg!(test) { 7 } else { 1 << 17 };

/// Takes a piece of text, and says whether to go on.
pub type Print<'a> = &'a dyn Fn(&str) -> bool;

/// Where the text goes as it grows.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Memory,
    Nowhere,
    Print(Print<'a>),
}

pub struct Output<'a> {
    shape: &'a Shape,
    destination: Destination<'a>,
    /// Past this length, the text is passed on or given more room.
    limit: usize,
    /// How many bytes were passed on.
    passed: u64,
    /// Each token is followed by a space, which the end of its line replaces.
    text: Vec<u8>,
    measures: Measures,
    atoms: Option<Vec<Atom>>,
    /// Takes each atom, if a validator is to write the text.
    wishes: Option<&'a dyn Fn(Atom)>,
    work_left: u64,
    /// Where the latest punctuation ends. A space before that is no token's.
    punctuated: usize,
    /// How many strings are being written whose text is wanted afterwards.
    open_strings: usize,
}

/// Where a string of parts starts, and how many tokens came before it.
pub struct Opening(usize, u64);

impl<'a> Output<'a> {
    pub fn new(shape: &'a Shape, max_work: u64, keep_atoms: bool) -> Self {
        let atoms = keep_atoms.then(Vec::new);
        Self { atoms, ..Self::to(Destination::Memory, shape, max_work) }
    }

    pub fn to(destination: Destination<'a>, shape: &'a Shape, max_work: u64) -> Self {
        Self {
            shape,
            destination,
            limit: if let Destination::Memory = destination { HEADROOM } else { PIECE },
            passed: 0,
            text: Vec::new(),
            measures: Measures::new(shape),
            atoms: None,
            wishes: None,
            work_left: max_work,
            punctuated: 0,
            open_strings: 0,
        }
    }

    pub fn for_wishes(shape: &'a Shape, max_work: u64, wishes: &'a dyn Fn(Atom)) -> Self {
        Self { wishes: Some(wishes), ..Self::new(shape, max_work, false) }
    }

    /// Refuses a count that is bound to be too large, before anything is done for it.
    pub fn afford(&self, count: u64) -> Step {
        if count <= self.work_left { Ok(()) } else { Err(Stuck::TooLarge) }
    }

    #[inline(always)]
    pub fn spend(&mut self) -> Step {
        self.account(0, 1)
    }

    #[inline(always)]
    pub fn account(&mut self, tokens: u64, work: u64) -> Step {
        self.measures.weight.tokens += tokens;
        self.work_left = self.work_left.checked_sub(work).ok_or(Stuck::TooLarge)?;
        if self.text.len() > self.limit { self.make_room() } else { Ok(()) }
    }

    #[cold]
    fn make_room(&mut self) -> Step {
        if is_interrupted() {
            return Err(Stuck::Interrupted);
        }
        if self.passed + self.text.len() as u64 > MAX_BYTES {
            return Err(Stuck::TooLong);
        }
        let most = match self.destination {
            Destination::Memory => MAX_BYTES as usize,
            _ if self.open_strings > 0 => MAX_BYTES as usize,
            Destination::Nowhere if self.is_whole() => HELD,
            _ => 0,
        };
        if self.text.len() <= most {
            match (memory::reserve(&mut self.text, 2 * HEADROOM), self.destination) {
                (Ok(()), _) => {
                    self.limit = (self.text.capacity() - HEADROOM).min(most);
                    return Ok(());
                }
                (Err(refusal), Destination::Memory) => return Err(refusal.into()),
                (Err(refusal), _) if self.open_strings > 0 => return Err(refusal.into()),
                // A rehearsal can do without its text.
                (Err(_), _) => {}
            }
        }
        self.limit = PIECE;
        self.pass_on(self.text.len() - usize::from(self.ends_in_space()))
    }

    fn pass_on(&mut self, len: usize) -> Step {
        if let Destination::Print(print) = self.destination
            && !print(str::from_utf8(&self.text[..len]).expect("tokens are text"))
        {
            return Err(Stuck::TooLong);
        }
        self.text.drain(..len);
        (self.passed, self.punctuated) = (self.passed + len as u64, 0);
        Ok(())
    }

    /// Passes on the rest of the text.
    pub fn close(mut self) -> Step {
        self.pass_on(self.text.len())
    }

    /// Whether it still holds all of its text.
    pub fn is_whole(&self) -> bool {
        self.passed == 0
    }

    /// Whether only the length of its text still counts.
    pub fn is_discarding(&self) -> bool {
        matches!(self.destination, Destination::Nowhere) && !self.is_whole()
    }

    /// Counts `len` bytes that were never written.
    pub fn skip(&mut self, len: usize) -> Step {
        self.passed += len as u64;
        self.make_room()
    }

    /// Whether no one wants its atoms one by one.
    pub fn is_only_text(&self) -> bool {
        self.atoms.is_none() && self.wishes.is_none()
    }

    pub fn work_left(&self) -> u64 {
        self.work_left
    }

    /// Adds `len` bytes for the caller to write. The measures come too, if they are to be kept.
    pub fn room(&mut self, len: usize) -> (&mut [u8], Option<&mut Measures>) {
        let start = self.text.len();
        self.text.resize(start + len, 0);
        let is_kept = matches!(self.destination, Destination::Memory);
        (&mut self.text[start..], is_kept.then_some(&mut self.measures))
    }

    /// Takes off the end of the [`room`](Self::room) that was not written.
    pub fn give_back(&mut self, len: usize) {
        self.text.truncate(self.text.len() - len);
    }

    #[inline(always)]
    pub fn atom(&mut self, atom: Atom) -> Step {
        self.measures.add(atom.field, atom.value);
        if let Some(wishes) = self.wishes {
            // A word's letters get their room at once.
            if self.shape.word_of(atom.field).is_some() && atom.value as u64 > self.work_left {
                return Err(Stuck::TooLarge);
            }
            wishes(atom);
        }
        self.atoms.iter_mut().for_each(|atoms| atoms.push(atom));
        self.spend()
    }

    /// Counts atoms that no one wants one by one.
    pub fn add_atoms(&mut self, field: FieldId, values: &[i64]) -> Step {
        values.iter().for_each(|&value| self.measures.add(field, value));
        self.account(0, values.len() as u64)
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
        let start = self.text.len();
        self.text.extend_from_slice(&[0; NUMBER_ROOM]);
        let end = start + write_number(value, &mut self.text[start..]);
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

    /// The same for a letter that is not ASCII.
    pub fn wide_letter(&mut self, letter: char, starts_word: bool) {
        for (at, byte) in letter.encode_utf8(&mut [0; 4]).bytes().enumerate() {
            self.letter(byte, starts_word && at == 0);
        }
    }

    /// Writes a whole token.
    pub fn text(&mut self, token: &str) {
        self.measures.weight.tokens += 1;
        self.text.extend(token.bytes().chain(*b" "));
    }

    /// Begins one token that is written in pieces, with punctuation after each.
    pub fn open_string(&mut self) -> Opening {
        self.punctuated = self.text.len();
        self.open_strings += usize::from(self.shape.looks_back);
        Opening(self.text.len(), self.measures.weight.tokens)
    }

    /// Ends it, and returns its text if the shape looks back.
    pub fn close_string(&mut self, Opening(start, tokens): Opening) -> Option<Box<str>> {
        let text = self.shape.looks_back.then(|| {
            self.open_strings -= 1;
            String::from_utf8_lossy(&self.text[start..]).into()
        });
        self.measures.weight.tokens = tokens;
        self.text("");
        text
    }

    /// Writes a list's bracket or separator, right after what came before.
    pub fn punctuate(&mut self, sign: &str) {
        self.drop_space();
        self.text.extend(sign.bytes());
        self.punctuated = self.text.len();
    }

    fn drop_space(&mut self) {
        self.give_back(self.ends_in_space().into());
    }

    /// Whether it ends in a token's space, which may yet be taken back.
    fn ends_in_space(&self) -> bool {
        self.text.len() > self.punctuated && self.text.ends_with(b" ")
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

/// Writes a number at the start of `room`, and returns its length.
#[inline(always)]
pub fn write_number(value: i64, room: &mut [u8]) -> usize {
    // A minus sign is always written, and the digits overwrite it where it is not wanted.
    room[0] = b'-';
    let start = usize::from(value < 0);
    start + write_decimal(value.unsigned_abs(), &mut room[start..])
}

/// What [`write_number`] would return.
#[inline(always)]
pub fn number_len(value: i64) -> usize {
    usize::from(value < 0) + value.unsigned_abs().max(1).ilog10() as usize + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_as_long_as_it_is_written() {
        let powers = (0..19).map(|power| 10i64.pow(power));
        for value in powers.flat_map(|it| [it, it - 1, -it, 1 - it]).chain([i64::MIN, i64::MAX]) {
            let mut room = [0; NUMBER_ROOM];
            let len = write_number(value, &mut room);
            assert_eq!((&room[..len], number_len(value)), (value.to_string().as_bytes(), len));
        }
    }
}
