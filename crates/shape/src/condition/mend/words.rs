//! The words to try in place of a word.

use rand::RngExt;

use super::{Mender, Place};
use crate::model::{Kind, Leaf, Series};

/// How many random words are tried.
const RANDOM: u32 = 24;

impl Mender<'_, '_, '_> {
    pub(super) fn settle_word(&mut self, place: Place) {
        for word in self.known_words() {
            if !self.is_done() {
                self.attempt_word(place, &word);
            }
        }
        for change in 0..RANDOM {
            if !self.is_done() {
                self.attempt_variant(place, change);
            }
        }
    }

    /// A word of another length moves all the later letters, so those are tried last.
    pub(super) fn sweep_words(&mut self, series: Series, sweep: u32) {
        let known = if sweep == 0 { Vec::new() } else { self.known_words() };
        for place in self.scattered(series) {
            if self.is_done() {
                return;
            }
            let _kept = known.iter().any(|word| self.attempt_word(place, word))
                || (0..2).any(|change| self.attempt_variant(place, change));
        }
    }

    /// The words in the condition, and some from each series that it searches.
    fn known_words(&mut self) -> Vec<String> {
        let mut places = Vec::new();
        for (_, series) in self.searched() {
            places.extend(self.scattered(series).take(3).map(|it| (it.field, it.index)));
        }
        let view = self.state.view(self.index);
        let is_one =
            |leaf: &&Leaf| !matches!(leaf, Leaf::Each(it) if !self.condition.each.contains(it));
        let named = self.leaves().map(|it| it.1).filter(is_one).filter_map(|it| view.place(it));
        places.extend(named.filter(|it| it.0.whole).map(|(series, index)| (series.field, index)));
        let tokens =
            places.into_iter().map(|(id, at)| self.state.values.token(id, at).into_owned());
        self.condition.words.iter().cloned().chain(tokens).collect()
    }

    /// Another last letter, then other letters throughout, and then another length too.
    fn attempt_variant(&mut self, place: Place, change: u32) -> bool {
        let Kind::Letters { alphabet, length } = &self.shape.fields[place.field].kind else {
            return false;
        };
        let mut letters = Vec::from_iter(self.state.values.token(place.field, place.index).chars());
        if change >= RANDOM / 2
            && let Some(lengths) = self.allowed(Place { field: *length, ..place })
        {
            let at = lengths.index_of(letters.len() as i64) + self.rng.random_range(0..4);
            letters.resize(lengths.nth(at.saturating_sub(1)) as usize, ' ');
        }
        let (kept, count) =
            (if change == 0 { letters.len().saturating_sub(1) } else { 0 }, alphabet.len());
        letters[kept..].fill_with(|| alphabet.letter(self.rng.random_range(0..count as i64)));
        self.attempt_word(place, &String::from_iter(letters))
    }

    /// Keeps the word if it may stand there, and brings the condition nearer.
    fn attempt_word(&mut self, place: Place, word: &str) -> bool {
        let Kind::Letters { alphabet, length } = &self.shape.fields[place.field].kind else {
            return false;
        };
        let old = self.state.values.token(place.field, place.index).into_owned();
        let lengths = self.allowed(Place { field: *length, ..place }).unwrap_or_default();
        let fits = alphabet.spell(word).is_some_and(|it| lengths.contains(it.len() as i64));
        if word == old || !fits {
            return false;
        }
        self.state.set_word(place.field, place.index, word);
        let is_kept = self.has_gained(place);
        if !is_kept {
            self.state.set_word(place.field, place.index, &old);
        }
        is_kept
    }
}
