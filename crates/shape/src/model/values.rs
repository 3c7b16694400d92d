//! What was read.

use std::fmt;

use super::{Kind, Shape};
use crate::ids::FieldId;
use crate::memory::{self, OutOfMemory};

/// The values of an input, gathered by name in the order they came.
pub struct Values<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) columns: Vec<Column>,
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub numbers: Vec<i64>,
    pub letters: Vec<u8>,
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
            Kind::Letters { alphabet, .. } => {
                let read = column.letters.get(index)?;
                Some(alphabet.iter().take_while(|&letter| letter != read).count() as i64)
            }
            _ => column.numbers.get(index).copied(),
        }
    }

    /// The same, but a letter goes by its character code.
    pub(crate) fn code(&self, field: FieldId, index: usize) -> i64 {
        let column = &self.columns[field];
        column.letters.get(index).map_or_else(|| column.numbers[index], |&letter| letter.into())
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
            Kind::Letters { alphabet, .. } => {
                put(&mut column.letters, index, alphabet[value as usize]);
            }
            _ => put(&mut column.numbers, index, value),
        }
    }

    pub(crate) fn clear(&mut self) {
        for column in &mut self.columns {
            column.numbers.clear();
            column.letters.clear();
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
