//! The letters that a word may have.

use crate::numbers::Numbers;

/// Letters in the order written. An input's letter goes by its place here.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Alphabet {
    /// The first and the last code of each run of consecutive letters.
    runs: Vec<(u32, u32)>,
    len: usize,
    /// All its letters, if they are ASCII.
    bytes: Option<Vec<u8>>,
}

impl Alphabet {
    /// A letter that comes again keeps its first place.
    pub fn new(letters: impl IntoIterator<Item = char>) -> Self {
        let (mut alphabet, mut seen) = (Self::default(), Numbers::default());
        alphabet.bytes = Some(Vec::new());
        for letter in letters {
            let code = u32::from(letter);
            if seen.contains(code.into()) {
                continue;
            }
            seen.add(code.into(), code.into());
            match alphabet.runs.last_mut() {
                Some((_, last)) if *last + 1 == code => *last = code,
                _ => alphabet.runs.push((code, code)),
            }
            alphabet.bytes.take_if(|_| !letter.is_ascii());
            alphabet.bytes.iter_mut().for_each(|bytes| bytes.push(code as u8));
            alphabet.len += 1;
        }
        alphabet
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Its letters, unless one takes several bytes.
    #[inline(always)]
    pub fn ascii(&self) -> Option<&[u8]> {
        self.bytes.as_deref()
    }

    pub fn runs(&self) -> impl DoubleEndedIterator<Item = (char, char)> {
        self.runs.iter().map(|&(first, last)| (letter_of(first.into()), letter_of(last.into())))
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.runs().flat_map(|(first, last)| first..=last)
    }

    #[inline]
    pub fn letter(&self, place: i64) -> char {
        let mut left = place as u32;
        for &(first, last) in &self.runs {
            match left.checked_sub(last - first + 1) {
                Some(rest) => left = rest,
                None => return letter_of((first + left).into()),
            }
        }
        unreachable!("a letter's place is in its alphabet")
    }

    #[inline]
    pub fn place(&self, letter: char) -> Option<i64> {
        let (code, mut before) = (u32::from(letter), 0);
        for &(first, last) in &self.runs {
            if (first..=last).contains(&code) {
                return Some((before + code - first).into());
            }
            before += last - first + 1;
        }
        None
    }

    pub fn has(&self, letter: char) -> bool {
        self.place(letter).is_some()
    }

    /// The place of each letter of a word, if it has them all.
    pub fn spell(&self, word: &str) -> Option<Vec<i64>> {
        word.chars().map(|letter| self.place(letter)).collect()
    }
}

/// The letter with this code.
#[inline]
pub fn letter_of(code: i64) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}
