//! The rules that hold between a field's values, checked as each comes.

use std::collections::HashSet;

use crate::model::{Field, Kind};

/// What a field's rules need to remember of its earlier values.
#[derive(Clone, Default)]
pub struct History {
    seen: HashSet<i64>,
    words: HashSet<Vec<u8>>,
    /// The letters that come once, and have come.
    pub placed: Vec<char>,
    previous: Option<i64>,
    previous_word: Option<Vec<u8>>,
    total: i128,
}

/// What is wrong with a token.
pub enum Fault {
    Malformed,
    Overflow,
    OutOfRange,
    /// It is not among the values that it is drawn from.
    Absent,
    UsedUp,
    Length(usize),
    Repeated,
    SecondLetter(char),
    LetterOrder,
    /// With the token before it.
    Unsorted(String),
    OverTotal(i64),
}

impl History {
    /// Begins a new array, or a new run of a repeat.
    pub fn restart(&mut self) {
        *self = Self { total: self.total, ..Self::default() };
    }

    pub fn admit(&mut self, field: &Field, token: &[u8], value: i64) -> Result<(), Fault> {
        let rules = field.rules;
        if matches!(field.kind, Kind::Letters { .. } | Kind::Parts(_)) {
            return self.admit_word(field, token);
        }
        self.total += i128::from(value);
        match self.previous.replace(value) {
            Some(previous)
                if rules.sorted && value != previous && (value > previous) == rules.falling =>
            {
                Err(Fault::Unsorted(field.kind.spell(previous)))
            }
            _ if rules.distinct && !self.seen.insert(value) => Err(Fault::Repeated),
            _ => rules
                .total
                .filter(|&cap| self.total > cap.into())
                .map_or(Ok(()), |cap| Err(Fault::OverTotal(cap))),
        }
    }

    fn admit_word(&mut self, field: &Field, word: &[u8]) -> Result<(), Fault> {
        let rules = field.rules;
        if rules.of_letters {
            return admit_letters(field, &String::from_utf8_lossy(word));
        }
        if rules.once > 0 {
            let once = Vec::from_iter(once_letters(field));
            for letter in String::from_utf8_lossy(word).chars().filter(|it| once.contains(it)) {
                if self.placed.contains(&letter) {
                    return Err(Fault::SecondLetter(letter));
                }
                self.placed.push(letter);
            }
        }
        // UTF-8 sorts as its characters do.
        if rules.sorted
            && let Some(previous) = self.previous_word.replace(word.to_vec())
            && word != previous
            && (word > &previous[..]) == rules.falling
        {
            return Err(Fault::Unsorted(String::from_utf8_lossy(&previous).into()));
        }
        let repeated = rules.distinct && !self.words.insert(word.to_vec());
        if repeated { Err(Fault::Repeated) } else { Ok(()) }
    }
}

fn admit_letters(field: &Field, word: &str) -> Result<(), Fault> {
    let (Kind::Letters { alphabet, .. }, rules) = (&field.kind, field.rules) else { return Ok(()) };
    let mut seen = HashSet::new();
    if let Some(letter) = word.chars().find(|&letter| rules.distinct && !seen.insert(letter)) {
        return Err(Fault::SecondLetter(letter));
    }
    let places = word.chars().map(|letter| alphabet.place(letter));
    let is_sorted = !rules.sorted || places.is_sorted_by(|a, b| a == b || (a > b) == rules.falling);
    if is_sorted { Ok(()) } else { Err(Fault::LetterOrder) }
}

pub fn once_letters(field: &Field) -> impl Iterator<Item = char> {
    let first = field.plain_letters();
    (first..first + i64::from(field.rules.once)).filter_map(|place| match &field.kind {
        Kind::Letters { alphabet, .. } => Some(alphabet.letter(place)),
        _ => None,
    })
}
