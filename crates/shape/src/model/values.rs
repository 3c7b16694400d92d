//! What was read.

use std::borrow::Cow;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use super::{Kind, Shape};
use crate::alphabet::letter_of;
use crate::ids::FieldId;
use crate::memory::{self, OutOfMemory};

/// The values of an input, gathered by name in the order they came.
pub struct Values<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) columns: Vec<Column>,
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Also the codes of letters, where not all are ASCII.
    pub numbers: Vec<i64>,
    pub letters: Vec<u8>,
    /// If the shape looks back: where each word's letters start, each drawn value's series, or
    /// each alternative's value.
    pub starts: Vec<usize>,
    /// The text of each string of parts.
    pub texts: Vec<Box<str>>,
}

/// What a whole token is to a formula. Two tokens share one by a chance of 1 in 2^64.
pub fn word_code(token: &str) -> i64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(token) as i64
}

impl Column {
    /// A number, or the code of a letter.
    #[inline(always)]
    fn get(&self, index: usize) -> Option<i64> {
        self.numbers.get(index).copied().or_else(|| Some((*self.letters.get(index)?).into()))
    }

    /// The letters at these places.
    pub fn word(&self, span: Range<usize>) -> Option<Cow<'_, str>> {
        Some(match self.numbers.is_empty() {
            true => String::from_utf8_lossy(self.letters.get(span)?),
            false => self.numbers.get(span)?.iter().map(|&code| letter_of(code)).collect(),
        })
    }
}

impl<'a> Values<'a> {
    /// With no values yet.
    pub fn new(shape: &'a Shape) -> Self {
        Self { shape, columns: vec![Column::default(); shape.fields.len()] }
    }

    /// Every number with this name. For a choice of words, the index of each word.
    ///
    /// # Panics
    /// If the shape has no such name.
    pub fn numbers(&self, name: &str) -> &[i64] {
        &self.columns[self.field(name)].numbers
    }

    /// The first number with this name.
    ///
    /// # Panics
    /// If there is none.
    pub fn number(&self, name: &str) -> i64 {
        self.numbers(name)[0]
    }

    /// The letters of every word with this name, run together.
    ///
    /// # Panics
    /// If the shape has no such name.
    pub fn letters(&self, name: &str) -> &[u8] {
        &self.columns[self.field(name)].letters
    }

    /// Replaces every number with this name. There must be as many as before.
    ///
    /// # Panics
    /// If the shape has no such name.
    pub fn set_numbers(&mut self, name: &str, numbers: impl IntoIterator<Item = i64>) {
        let field = self.field(name);
        self.columns[field].numbers.clear();
        self.columns[field].numbers.extend(numbers);
    }

    /// Replaces the letters of every word with this name. There must be as many as before.
    ///
    /// # Panics
    /// If the shape has no such name.
    pub fn set_letters(&mut self, name: &str, letters: impl IntoIterator<Item = u8>) {
        let field = self.field(name);
        self.columns[field].letters.clear();
        self.columns[field].letters.extend(letters);
    }

    /// Makes room for so many more tokens of a field, and for their letters if they are words.
    #[inline]
    pub(crate) fn reserve(
        &mut self,
        field: FieldId,
        tokens: usize,
        letters: usize,
    ) -> Result<(), OutOfMemory> {
        let Kind::Letters { length, .. } = self.shape.fields[field].kind else {
            return memory::reserve(&mut self.columns[field].numbers, tokens);
        };
        memory::reserve(&mut self.columns[length].numbers, tokens)?;
        memory::reserve(&mut self.columns[field].letters, letters)
    }

    /// A field's value with this index. A letter goes by its place in the alphabet.
    #[inline(always)]
    pub(crate) fn atom(&self, field: FieldId, index: usize) -> Option<i64> {
        let column = &self.columns[field];
        match &self.shape.fields[field].kind {
            Kind::Letters { alphabet, .. } => alphabet.place(letter_of(column.get(index)?)),
            _ => column.numbers.get(index).copied(),
        }
    }

    /// A value as a formula sees it. A letter goes by its character code, and a drawn value by what
    /// it is. Unless it is taken `whole`, a word among numbers has none.
    #[inline(always)]
    pub(crate) fn code(&self, field: FieldId, index: usize, whole: bool) -> Option<i64> {
        let is_plain = |kind| !matches!(kind, &Kind::Drawn(_) | &Kind::Either(_) | &Kind::Parts(_));
        if !whole && is_plain(&self.shape.fields[field].kind) {
            return self.columns[field].get(index);
        }
        self.code_of_target(field, index, whole)
    }

    fn code_of_target(&self, field: FieldId, index: usize, whole: bool) -> Option<i64> {
        let (id, at, is_letter) = self.target(field, index)?;
        let found = &self.shape.fields[id];
        match found.kind {
            _ if whole => Some(word_code(&self.token(field, index))),
            Kind::Letters { .. } if is_letter => self.columns[id].get(at),
            Kind::Choice(_) if found.is_bare => None,
            Kind::Letters { .. } | Kind::Parts(_) => Some(word_code(&self.token(field, index))),
            _ => self.columns[id].get(at),
        }
    }

    /// The value that a drawn one or an alternative stands for, and whether it is one letter.
    pub(crate) fn target(&self, mut id: FieldId, mut at: usize) -> Option<(FieldId, usize, bool)> {
        let mut is_letter = false;
        loop {
            let column = &self.columns[id];
            let parts = || Some((*column.numbers.get(at)? as usize, *column.starts.get(at)?));
            (id, at, is_letter) = match &self.shape.fields[id].kind {
                Kind::Drawn(draw) => {
                    let (place, start) = parts()?;
                    (draw.source.field, start + place, !draw.source.whole)
                }
                Kind::Either(alternatives) => (alternatives[parts()?.0], parts()?.1, false),
                _ => return Some((id, at, is_letter)),
            };
        }
    }

    /// The text of a field's token, in a shape that looks back.
    pub(crate) fn token(&self, field: FieldId, index: usize) -> Cow<'_, str> {
        self.target(field, index)
            .map(|(id, at, is_letter)| self.text(id, at, is_letter))
            .unwrap_or_default()
    }

    /// The text of a token that refers to no other, or of one letter. While values are being
    /// mended, one may be missing. Its text is then empty.
    pub(crate) fn text(&self, id: FieldId, at: usize, is_letter: bool) -> Cow<'_, str> {
        let column = &self.columns[id];
        let text = match &self.shape.fields[id].kind {
            Kind::Letters { .. } if is_letter => column.word(at..at + 1),
            Kind::Letters { .. } => self.word_span(id, at).and_then(|span| column.word(span)),
            Kind::Choice(words) if words.len() == 1 => Some(words[0].as_str().into()),
            Kind::Parts(_) => column.texts.get(at).map(|it| (**it).into()),
            kind => column.numbers.get(at).map(|&value| kind.spell(value).into()),
        };
        text.unwrap_or_default()
    }

    /// Where a word's letters are, in a shape that looks back.
    pub(crate) fn word_span(&self, id: FieldId, at: usize) -> Option<Range<usize>> {
        let starts = &self.columns[id].starts;
        Some(*starts.get(at)?..starts.get(at + 1).copied().unwrap_or(self.len(id)))
    }

    /// Notes where the content of a field's next token starts.
    #[inline]
    pub(crate) fn note_start(&mut self, id: FieldId, content: FieldId) {
        if self.shape.looks_back {
            let start = self.len(content);
            self.columns[id].starts.push(start);
        }
    }

    /// Replaces a word with one that its alphabet can spell.
    pub(crate) fn set_word(&mut self, id: FieldId, at: usize, word: &str) {
        let Kind::Letters { alphabet, length } = &self.shape.fields[id].kind else { return };
        let (Some(span), len) = (self.word_span(id, at), word.chars().count()) else { return };
        self.columns[*length].numbers[at] = len as i64;
        let column = &mut self.columns[id];
        if len != span.len() {
            column.starts[at + 1..].iter_mut().for_each(|it| *it = *it + len - span.len());
        }
        match alphabet.ascii() {
            Some(_) => drop(column.letters.splice(span, word.bytes())),
            None => drop(column.numbers.splice(span, word.chars().map(|it| u32::from(it).into()))),
        }
    }

    /// Drops a field's values from this index on.
    pub(crate) fn truncate(&mut self, id: FieldId, len: usize) {
        let tokens = match self.shape.measured(id) {
            length if length != id => self.len(length),
            _ => len,
        };
        let column = &mut self.columns[id];
        column.numbers.truncate(len);
        column.letters.truncate(len);
        column.starts.truncate(tokens);
        column.texts.truncate(tokens);
    }

    /// How many numbers or letters a field has.
    pub(crate) fn len(&self, field: FieldId) -> usize {
        self.columns[field].numbers.len() + self.columns[field].letters.len()
    }

    /// Replaces the value with this index, or adds it if there is none.
    pub fn set_atom(&mut self, field: FieldId, index: usize, value: i64) {
        fn put<T>(list: &mut Vec<T>, index: usize, value: T) {
            match list.get_mut(index) {
                Some(place) => *place = value,
                None => list.push(value),
            }
        }
        let column = &mut self.columns[field];
        match &self.shape.fields[field].kind {
            Kind::Letters { alphabet, .. } => match alphabet.ascii() {
                Some(bytes) => put(&mut column.letters, index, bytes[value as usize]),
                None => put(&mut column.numbers, index, u32::from(alphabet.letter(value)).into()),
            },
            _ => put(&mut column.numbers, index, value),
        }
    }

    pub(crate) fn clear(&mut self) {
        for column in &mut self.columns {
            column.numbers.clear();
            column.letters.clear();
            column.texts.clear();
        }
    }

    fn field(&self, name: &str) -> FieldId {
        self.shape.field_named(name).unwrap_or_else(|| panic!("the shape has no {name}"))
    }
}

impl fmt::Debug for Values<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.shape.fields.iter().map(|field| &field.name);
        f.debug_map().entries(names.zip(&self.columns)).finish()
    }
}
