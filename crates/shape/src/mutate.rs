//! Random edits of an input, for finding others like it.
//!
//! Independent random values are hardly ever equal, or a sum of others, or a word that a program
//! looks for. Each edit here makes such a coincidence, and the builder keeps the result valid.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::dictionary::Dictionary;
use crate::draft::{Dependants, Draft};
use crate::model::{Atom, Case, Kind, Shape};
use crate::tree;

/// An edit seldom takes a size far past this, since a run may then cost as much as hundreds.
const SMALL: u64 = 2100;
/// No solution counts up to a size that may pass this, so a large one costs no more.
const NO_LOOP: u64 = 100_000_000;

impl Shape {
    /// A valid input a few random edits from `case`. An edit may take values from `other`.
    pub fn mutate(
        &self,
        case: &Case,
        other: &Case,
        dictionary: &Dictionary,
        seed: u64,
    ) -> Option<Case> {
        let draft = Draft { shape: self, atoms: self.take_apart(&case.text).ok()?.1 };
        let mut mutator = Mutator { draft, other, dictionary, rng: Pcg64Mcg::seed_from_u64(seed) };
        let mut edits = EDITS.to_vec();
        edits.extend(self.items().any(|item| item.tree.is_some()).then_some(TREE_EDIT));
        edits.extend((mutator.draft.words().len() > 1).then_some(WORD_EDIT));
        loop {
            let edit = edits.choose_weighted(&mut mutator.rng, |edit| edit.1).expect("not empty").0;
            let applied = edit(&mut mutator).is_some();
            let edited;
            (edited, mutator.draft) = mutator.draft.build()?;
            // Half go on to a further edit, and nearly all whose edit did not suit the input.
            if mutator.rng.random_bool(if applied { 0.5 } else { 0.05 }) {
                let size = |case: &Case| case.sizes.iter().map(|it| it.unsigned_abs()).max();
                let has_grown =
                    size(&edited) > size(case).map(|it| it.saturating_mul(2).max(SMALL));
                return (!has_grown
                    || self.largest_size() > NO_LOOP
                    || mutator.rng.random_ratio(1, 32))
                .then_some(edited);
            }
        }
    }
}

/// `None` if the input has nothing for it to change.
type Edit = fn(&mut Mutator) -> Option<()>;

/// Each with how often it is chosen.
const EDITS: [(Edit, u32); 11] = [
    (|it| it.nudge(), 4),
    (|it| it.relate(), 5),
    (|it| it.put_number(), 3),
    (|it| it.put_word(), 2),
    (|it| it.put_words(), 2),
    (|it| it.reorder(), 2),
    (|it| it.copy_stretch(), 3),
    (|it| it.transform(), 2),
    (|it| it.resize(), 3),
    (|it| it.blend(), 2),
    (|it| it.redraw(), 2),
];

/// These two are only for inputs with trees, and with several words.
const TREE_EDIT: (Edit, u32) = (|it| it.edit_tree(), 15);
const WORD_EDIT: (Edit, u32) = (|it| it.copy_word(), 6);

struct Mutator<'a> {
    draft: Draft<'a>,
    other: &'a Case,
    dictionary: &'a Dictionary,
    rng: Pcg64Mcg,
}

impl Mutator<'_> {
    fn nudge(&mut self) -> Option<()> {
        let (at, by) = (self.place()?, *[-2, -1, -1, 1, 1, 2].choose(&mut self.rng)?);
        self.set(at, self.value(at).saturating_add(by))
    }

    /// Gives a value another of any order of magnitude, or an end of its range.
    fn redraw(&mut self) -> Option<()> {
        let (at, any) = (self.place()?, self.rng.random::<i64>() >> self.rng.random_range(0..64));
        let choices = [any, any.saturating_abs(), 0, i64::MIN, i64::MAX, self.value(at) / 2];
        let value = *choices.choose(&mut self.rng)?;
        self.set(at, value)
    }

    /// Makes a value equal to another, or to what some others add or multiply to.
    fn relate(&mut self) -> Option<()> {
        let [at, first, second] = [self.place()?, self.any_place()?, self.any_place()?];
        let (a, b) = (self.value(first), self.value(second));
        let alike = self.draft.places_of(self.draft.atoms[first].field).into_iter();
        let sum =
            alike.filter(|&it| it != at).fold(0, |sum, it| self.value(it).saturating_add(sum));
        let (plus, minus, times) = (a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b));
        let choices = [a, a, a, a.saturating_neg(), plus, minus, times, sum];
        let value = *choices.choose(&mut self.rng)?;
        self.set_near(at, value)
    }

    fn put_number(&mut self) -> Option<()> {
        let (at, number) = (self.any_place()?, *self.dictionary.numbers.choose(&mut self.rng)?);
        self.set_near(at, number)
    }

    /// Writes a word of the dictionary in place of a word of the input, or over a part of it.
    fn put_word(&mut self) -> Option<()> {
        let (at, is_whole) = (self.place()?, self.rng.random());
        self.write_word(self.draft.atoms[at], is_whole)
    }

    /// Does so for one word of each name, as a program may look for several together.
    fn put_words(&mut self) -> Option<()> {
        let fields = 0..self.draft.shape.fields.len();
        let put = |field| {
            let at = *self.draft.places_of(field).choose(&mut self.rng)?;
            self.write_word(self.draft.atoms[at], true)
        };
        fields.filter_map(put).reduce(|(), ()| ())
    }

    fn write_word(&mut self, letter: Atom, is_whole: bool) -> Option<()> {
        let shape = self.draft.shape;
        let field = &shape.fields[letter.field];
        let Kind::Letters { alphabet, length } = &field.kind else { return None };
        let words: Vec<_> =
            self.dictionary.words.iter().filter_map(|it| alphabet.spell(it)).collect();
        let (word, axis) = (words.choose(&mut self.rng)?, field.depth());
        let start = if is_whole || self.rng.random_ratio(1, 3) { 0 } else { letter.path[axis] };
        let end = start + word.len() as u32;
        let is_here = |atom: &Atom| atom.path[..axis] == letter.path[..axis];
        let atoms = &mut self.draft.atoms;
        let len = &mut atoms.iter_mut().find(|it| it.field == *length && is_here(it))?.value;
        *len = if is_whole { end.into() } else { (*len).max(end.into()) };
        atoms.retain(|it| {
            it.field != letter.field || !is_here(it) || !(start..end).contains(&it.path[axis])
        });
        for (index, &value) in (start..).zip(word) {
            let mut atom = Atom { value, ..letter };
            atom.path[axis] = index;
            atoms.push(atom);
        }
        atoms.sort_by_key(|atom| (atom.field, atom.path));
        Some(())
    }

    fn reorder(&mut self) -> Option<()> {
        let places = self.stretch()?;
        let mut values = self.values(&places);
        let last = values.len().checked_sub(1).filter(|&last| last > 0)?;
        match self.rng.random_range(0..5) {
            0 => values.swap(0, last),
            1 => values.reverse(),
            2 => values.rotate_left(1),
            3 => values.sort_unstable(),
            _ => values.shuffle(&mut self.rng),
        }
        self.set_all(&places, values)
    }

    /// Makes a stretch of values the same as another, or as its mirror image, or a shuffle of it.
    fn copy_stretch(&mut self) -> Option<()> {
        let (from, to) = (self.stretch()?, self.stretch()?);
        let mut values = self.values(&from);
        match self.rng.random_range(0..4) {
            0 => values.reverse(),
            1 => values.shuffle(&mut self.rng),
            _ => {}
        }
        self.set_all(&to, values.into_iter().cycle())
    }

    /// Moves or stretches many values alike, which keeps how they stand to one another.
    fn transform(&mut self) -> Option<()> {
        let free = (0..self.draft.atoms.len()).filter(|&at| !self.draft.counts(at)).collect();
        let places = if self.rng.random() { free } else { self.stretch()? };
        let bits = self.rng.random_range(1..63);
        let (by, is_factor) = (self.rng.random_range(1..=1 << bits), self.rng.random());
        let change =
            |it: i64| if is_factor { it.saturating_mul(by) } else { it.saturating_add(by) };
        self.set_all(&places, self.values(&places).into_iter().map(change))
    }

    /// Drops an item, or repeats one.
    fn resize(&mut self) -> Option<()> {
        let has_items = |&at: &usize| self.draft.counts(at) && self.value(at) > 0;
        let counts: Vec<_> = (0..self.draft.atoms.len()).filter(has_items).collect();
        let count = *counts.choose(&mut self.rng)?;
        let item = self.rng.random_range(0..u32::try_from(self.value(count)).ok()?);
        self.draft = match self.rng.random_ratio(1, 3) {
            true => self.draft.without(count, item..item + 1, Dependants::Clamp),
            false => self.draft.with_twice(count, item),
        };
        Some(())
    }

    /// Makes a word the same as another, or its start, or the same in the other case.
    fn copy_word(&mut self) -> Option<()> {
        let (shape, words) = (self.draft.shape, self.draft.words());
        let (from, to) = (words.choose(&mut self.rng)?, words.choose(&mut self.rng)?);
        let [source, target] =
            [from, to].map(|it| &shape.fields[self.draft.atoms[it.start].field + 1].kind);
        let (Kind::Letters { alphabet: source, .. }, Kind::Letters { alphabet: target, .. }) =
            (source, target)
        else {
            return None;
        };
        let word =
            String::from_iter(self.draft.letters(from).into_iter().map(|it| source.letter(it)));
        let changed = match self.rng.random_range(0..6) {
            0 => word.to_uppercase(),
            1 => word.to_lowercase(),
            2 => word.chars().take(self.rng.random_range(1..=from.len())).collect(),
            _ => word.clone(),
        };
        let letters = target.spell(&changed).or_else(|| target.spell(&word))?;
        self.draft = self.draft.with_words(std::slice::from_ref(to), |_| letters.clone());
        Some(())
    }

    fn edit_tree(&mut self) -> Option<()> {
        let node = *self.draft.nodes().choose(&mut self.rng)?;
        let edits =
            if self.rng.random() { &tree::Edit::GROWING[..] } else { &tree::Edit::SHRINKING };
        self.draft = self.draft.with_tree_edit(node, *edits.choose(&mut self.rng)?)?;
        Some(())
    }

    /// Takes values from the other input, or goes halfway to them. Between two inputs with
    /// different answers, that closes in on where the answer changes.
    fn blend(&mut self) -> Option<()> {
        let (_, others) = self.draft.shape.take_apart(&self.other.text).ok()?;
        let goes_halfway = self.rng.random_ratio(2, 3);
        for (atom, other) in self.draft.atoms.iter_mut().zip(others) {
            match atom.field == other.field {
                true if goes_halfway => atom.value = atom.value.midpoint(other.value),
                true if self.rng.random() => atom.value = other.value,
                _ => {}
            }
        }
        Some(())
    }

    /// An atom that is no count. Each field is as likely as another, however many values it has.
    fn place(&mut self) -> Option<usize> {
        (0..8).find_map(|_| self.any_place().filter(|&at| !self.draft.counts(at)))
    }

    fn any_place(&mut self) -> Option<usize> {
        let field = self.rng.random_range(0..self.draft.shape.fields.len());
        let any = self.rng.random_range(0..self.draft.atoms.len().max(1));
        let place = self.draft.places_of(field).choose(&mut self.rng).copied();
        place.or((any < self.draft.atoms.len()).then_some(any))
    }

    /// Atoms of one field that follow one another. Half the time, all of them.
    fn stretch(&mut self) -> Option<Vec<usize>> {
        let at = self.place()?;
        let mut places = self.draft.places_of(self.draft.atoms[at].field);
        if self.rng.random() {
            places.retain(|&place| place >= at);
            places.truncate(self.rng.random_range(1..=places.len()));
        }
        Some(places)
    }

    fn value(&self, at: usize) -> i64 {
        self.draft.atoms[at].value
    }

    fn values(&self, places: &[usize]) -> Vec<i64> {
        places.iter().map(|&at| self.value(at)).collect()
    }

    fn set(&mut self, at: usize, value: i64) -> Option<()> {
        self.set_all(&[at], [value])
    }

    /// The value, or now and then one beside it.
    fn set_near(&mut self, at: usize, value: i64) -> Option<()> {
        let beside = *[-1, 0, 0, 0, 1].choose(&mut self.rng)?;
        self.set(at, value.saturating_add(beside))
    }

    fn set_all(&mut self, places: &[usize], values: impl IntoIterator<Item = i64>) -> Option<()> {
        places.iter().zip(values).for_each(|(&at, value)| self.draft.atoms[at].value = value);
        Some(())
    }
}
