//! Words that come again. Among many letters, two random words are never equal.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg as Rng;

use crate::ids::FieldId;
use crate::model::{Kind, Shape, Slot};

/// No more words than this are kept to come again.
const MOST: u64 = 1000;

/// The first few words of an input, which later ones repeat.
#[derive(Clone)]
pub struct Echo {
    /// Each with its field, and as the wishes for its length and then its letters.
    words: Vec<(FieldId, Vec<i64>)>,
    most: usize,
    /// The word that is being repeated, or else noted.
    current: Option<(usize, bool)>,
}

impl Echo {
    /// For some of the inputs that can have several words.
    pub fn now_and_then(shape: &Shape, size: u64, rng: &mut Rng) -> Option<Self> {
        let words = shape
            .fields
            .iter()
            .filter(|it| matches!(it.kind, Kind::Letters { .. }) && it.rules.once == 0);
        let count: usize = words.map(|it| 1 + it.depth()).sum();
        (count > 1 && rng.random_ratio(1, 3)).then(|| {
            let most = [2, 3, 5, size.clamp(2, MOST)].choose(rng).map_or(0, |&it| it as usize);
            Self { words: Vec::new(), most, current: None }
        })
    }

    /// The wish that repeats a word, if this is part of one that does.
    pub fn repeat(&mut self, shape: &Shape, slot: &Slot, rng: &mut Rng) -> Option<i64> {
        if let Some(field) = shape.word_of(slot.field) {
            let alphabet = |id: FieldId| match &shape.fields[id].kind {
                Kind::Letters { alphabet, .. } => Some(alphabet),
                _ => None,
            };
            let earlier = rng.random_range(0..(self.words.len() + 2).min(self.most + 1));
            let word = self.words.get(earlier).filter(|it| alphabet(it.0) == alphabet(field));
            self.current = word.map(|_| (earlier, true));
            if word.is_none() && self.words.len() < self.most {
                self.current = Some((self.words.len(), false));
                self.words.push((field, Vec::new()));
            }
        }
        let (word, _) = self.current.filter(|it| it.1)?;
        self.words[word].1.get(place_in_word(shape, slot)?).copied()
    }

    /// Takes note of any other wish.
    pub fn note(&mut self, shape: &Shape, slot: &Slot, wish: i64) {
        if let Some((word, false)) = self.current
            && place_in_word(shape, slot).is_some()
        {
            self.words[word].1.push(wish);
        }
    }
}

/// 0 for a word's length, and from 1 for its letters.
fn place_in_word(shape: &Shape, slot: &Slot) -> Option<usize> {
    let field = &shape.fields[slot.field];
    match field.kind {
        Kind::Letters { .. } => Some(slot.path[field.depth()] as usize + 1),
        _ => shape.word_of(slot.field).map(|_| 0),
    }
}
