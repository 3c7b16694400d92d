//! Edits of whole words in a draft.

use std::ops::Range;

use super::Draft;
use crate::model::Atom;

impl Draft<'_> {
    /// Where each word's atoms are: its length, and then its letters.
    pub fn words(&self) -> Vec<Range<usize>> {
        let word = |(at, length): (usize, &Atom)| {
            let letters = self.shape.word_of(length.field)?;
            Some(
                at..at
                    + 1
                    + self.atoms[at + 1..].iter().take_while(|it| it.field == letters).count(),
            )
        };
        self.atoms.iter().enumerate().filter_map(word).collect()
    }

    pub fn letters(&self, word: &Range<usize>) -> Vec<i64> {
        self.atoms[word.start + 1..word.end].iter().map(|it| it.value).collect()
    }

    /// With the letters of each of these words changed. They must be in order.
    pub fn with_words(
        &self,
        words: &[Range<usize>],
        change: impl Fn(Vec<i64>) -> Vec<i64>,
    ) -> Self {
        let (mut atoms, mut done) = (Vec::new(), 0);
        for word in words {
            let (length, letters) = (self.atoms[word.start], change(self.letters(word)));
            atoms.extend(&self.atoms[done..word.start]);
            atoms.push(Atom { value: letters.len() as i64, ..length });
            for (value, index) in letters.into_iter().zip(0..) {
                let mut letter = Atom { field: length.field + 1, value, ..length };
                letter.path[self.shape.fields[letter.field].depth()] = index;
                atoms.push(letter);
            }
            done = word.end;
        }
        atoms.extend(&self.atoms[done..]);
        Self { shape: self.shape, atoms }
    }
}
