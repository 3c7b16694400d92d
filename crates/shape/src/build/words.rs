//! Writing words: plain, distinct or sorted ones, and the rows of a grid with letters that come once.

use std::collections::HashSet;

use super::Builder;
use crate::alphabet::Alphabet;
use crate::ids::{FieldId, Path};
use crate::model::{Kind, Slot, Source, Step, Stuck};
use crate::numbers::Numbers;

/// How many other last letters a word that is taken gets tried with.
const LAST_LETTERS: i64 = 100;

/// The words that a `distinct` field has used, as indices into its alphabet.
#[derive(Clone, Default)]
pub struct Lexicon {
    used: HashSet<Vec<i64>>,
    /// Every word before this one, by length and then by letters, is used.
    cursor: Vec<i64>,
}

impl Lexicon {
    /// The wish, or one with another last letter, or else the first word that is still free.
    fn claim(&mut self, mut wish: Vec<i64>, letters: i64, lengths: &Numbers) -> Option<Vec<i64>> {
        let (shortest, longest) = lengths.bounds()?;
        for _ in 0..letters.min(LAST_LETTERS) {
            if longest == 0 || self.used.insert(wish.clone()) {
                return Some(wish);
            }
            wish.last_mut().into_iter().for_each(|last| *last = (*last + 1) % letters);
        }
        while self.cursor.is_empty() || !self.used.insert(self.cursor.clone()) {
            let wheel = self.cursor.iter().rposition(|&letter| letter + 1 < letters);
            if let Some(wheel) = wheel {
                self.cursor[wheel] += 1;
                self.cursor[wheel + 1..].fill(0);
            } else {
                let len = shortest.max(self.cursor.len() as i64 + 1);
                if len > longest {
                    return (shortest == 0 && self.used.insert(Vec::new())).then(Vec::new);
                }
                self.cursor = vec![0; len as usize];
            }
        }
        Some(self.cursor.clone())
    }
}

impl Slot<'_> {
    /// How many cells of its grid of letters are still to be filled, this one included.
    pub fn cells_left(&self) -> u64 {
        let [row, column] = [2, 1].map(|back| self.lengths.len() - back);
        u64::from(self.lengths[row] - self.path[row]) * u64::from(self.lengths[column])
            - u64::from(self.path[column])
    }
}

impl<'a, S: Source> Builder<'a, '_, S> {
    pub(super) fn word(
        &mut self,
        field: FieldId,
        letters: &Numbers,
        alphabet: &'a Alphabet,
        length: FieldId,
    ) -> Step {
        let (rules, axis) = (self.shape.fields[field].rules, self.shape.fields[field].depth());
        let lengths = self.allowed(length)?;
        if rules.distinct && !rules.sorted && !rules.of_letters {
            let word = self.next_word(field, letters, length, &lengths)?;
            self.planned[length] = vec![word.len() as i64].into_iter();
            self.planned[field] = word.into_iter();
        }
        let len = self.choose(length, &lengths, &[])?;
        let len = self.begin_word(axis, len)?;
        self.values.note_start(field, field);
        if rules.of_letters {
            self.plan_values(field, len.into(), rules, &|path, index| path[axis] = index as u32)?;
        }
        let done = alphabet.ascii().map_or(Ok(0), |bytes| self.bulk_letters(field, bytes, len))?;
        for index in done..len {
            self.path[axis] = index;
            let letter = match rules.once {
                0 => self.choose(field, letters, &[])?,
                _ => self.cell(field)?,
            };
            match alphabet.ascii() {
                Some(bytes) => self.output.letter(bytes[letter as usize], index == done),
                None => self.output.wide_letter(alphabet.letter(letter), index == done),
            }
        }
        self.path[axis] = 0;
        Ok(())
    }

    fn begin_word(&mut self, axis: usize, len: i64) -> Step<u32> {
        self.lengths[axis] = u32::try_from(len).map_err(|_| Stuck::TooLarge)?;
        self.output.afford(self.lengths[axis].into()).map(|()| self.lengths[axis])
    }

    /// Chooses a field's next `count` words, and puts them in the order of a dictionary.
    pub(super) fn plan_sorted_words(
        &mut self,
        id: FieldId,
        count: u64,
        locate: &dyn Fn(&mut Path, u64),
    ) -> Step {
        let field = &self.shape.fields[id];
        let Kind::Letters { alphabet, length } = &field.kind else { return Ok(()) };
        let (mut words, mut letters_so_far) = (Vec::new(), 0);
        for index in 0..count {
            locate(&mut self.path, index);
            let word = self.next_word(id, &self.allowed(id)?, *length, &self.allowed(*length)?)?;
            letters_so_far += word.len() as u64;
            self.output.afford(letters_so_far)?;
            words.push(word);
        }
        words.sort_by_cached_key(|word| {
            String::from_iter(word.iter().map(|&it| alphabet.letter(it)))
        });
        if field.rules.falling {
            words.reverse();
        }
        self.planned[*length] = Vec::from_iter(words.iter().map(|it| it.len() as i64)).into_iter();
        self.planned[id] = words.concat().into_iter();
        Ok(())
    }

    /// Chooses a whole word. If the field is distinct, it differs from the earlier ones.
    fn next_word(
        &mut self,
        field: FieldId,
        letters: &Numbers,
        length: FieldId,
        lengths: &Numbers,
    ) -> Step<Vec<i64>> {
        let (axis, stuck) = (self.shape.fields[field].depth(), Stuck::NoValue(field));
        let len = self.grant(length, lengths, &[]).ok_or(stuck)?;
        let wish = (0..self.begin_word(axis, len)?).map(|index| {
            self.path[axis] = index;
            self.grant(field, letters, &[])
        });
        let wish = wish.collect::<Option<_>>().ok_or(stuck)?;
        self.path[axis] = 0;
        match self.shape.fields[field].rules.distinct {
            true => self.lexicons[field].claim(wish, letters.len() as i64, lengths).ok_or(stuck),
            false => Ok(wish),
        }
    }

    /// One letter of a grid. The letters that must come once take the last cells if they have to.
    fn cell(&mut self, id: FieldId) -> Step<i64> {
        let field = &self.shape.fields[id];
        let (mut allowed, plain) = (self.unplaced.clone(), field.plain_letters());
        let lengths = &self.lengths[..field.axes.len()];
        if (Slot { field: id, path: &self.path, lengths, allowed: &allowed }).cells_left()
            > allowed.len()
        {
            allowed.add(0, plain - 1);
        }
        let letter = self.choose(id, &allowed, &[])?;
        self.unplaced.remove(letter, letter);
        Ok(letter)
    }
}
