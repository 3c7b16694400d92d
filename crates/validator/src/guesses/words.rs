//! Guesses about how a word is spelt.

use super::{Clues, Guess};
use crate::blueprint::Fixup;
use crate::rule::Says;
use crate::wire::{NodeId, NodeKind};

const BRACKETS: [[u8; 2]; 2] = [*b"()", *b"[]"];

impl Clues<'_> {
    pub(super) fn spelling(&mut self, id: NodeId) {
        if self.sketch.node(id).kind != NodeKind::Word {
            return;
        }
        let (parent, alphabet, part) =
            (self.sketch.node(id).parent, self.alphabet(id), &self.blueprint.parts[id]);
        let quoted: Vec<_> = self.literals.letters().filter(|it| alphabet.contains(it)).collect();
        let texts =
            if part.choices.is_empty() { &self.sketch.code.literals.texts } else { &part.choices };
        let is_spelt = |text: &&String| {
            !part.choices.is_empty()
                || text.len() == 1
                || text.bytes().all(|it| part.alphabet.contains(&it))
        };
        let words = Guess::Words(id, texts.iter().filter(is_spelt).cloned().collect());
        if !self.is_text(id) {
            return self.guesses.push(words);
        }
        for &letter in &quoted {
            self.require(id, parent, format!("len(v{id}) < 2 or v{id}[1] != {letter}"));
            for place in ["1".to_owned(), format!("len(v{id})")] {
                ["!=", "=="].iter().for_each(|is| {
                    self.require(id, parent, format!("v{id}[{place}] {is} {letter}"));
                });
            }
        }
        let signs = quoted.iter().copied().chain(*b" ").filter(|it| alphabet.contains(it));
        signs.for_each(|sign| self.add(id, Says::Fixup(Fixup::Separator(sign))));
        for [left, right] in
            BRACKETS.into_iter().filter(|pair| pair.iter().all(|it| alphabet.contains(it)))
        {
            self.add(id, Says::Fixup(Fixup::Balanced(left, right)));
        }
        // A check on `s[2]` leaves the other letters free.
        let places =
            self.text.split('[').skip(1).filter_map(|rest| rest.split_once(']')?.0.parse().ok());
        let places = places.chain(self.text.contains("front()").then_some(0));
        let at_places: Vec<_> =
            places.take(2).map(|place| Guess::LettersAt(id, place, alphabet.clone())).collect();
        let has_words =
            self.literals.texts.iter().any(|text| text.len() > 1 && !text.contains(' '));
        let unrepeated = Guess::Rule(Says::Fixup(Fixup::Unrepeated).of(id));
        let mut sets = [Guess::Letters(id, alphabet), unrepeated, words];
        sets.rotate_right(has_words.into());
        self.guesses.extend(at_places.into_iter().chain(sets));
    }
}
