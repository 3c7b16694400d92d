//! Building an input again from the values that were read.

use turnwise_text::Diagnostic;

use crate::model::{Atom, Case, Shape, Slot, Source, Values};

impl Shape {
    /// Validates a text and lays it out as the shape says.
    pub fn case(&self, text: &str) -> Result<Case, Diagnostic> {
        match &self.backend {
            Some(backend) => backend.read(self, text),
            None => self.read(text)?.into_case(),
        }
    }

    /// Whether this is a valid input with a word of no letters.
    pub fn has_empty_word(&self, text: &str) -> bool {
        let is_empty = |atom: &Atom| atom.value == 0 && self.word_of(atom.field).is_some();
        self.take_apart(text).is_ok_and(|(_, atoms)| atoms.iter().any(is_empty))
    }

    pub(crate) fn take_apart(&self, text: &str) -> Result<(Case, Vec<Atom>), Diagnostic> {
        if let Some(backend) = &self.backend {
            return backend.take_apart(self, text);
        }
        self.build_with_atoms(&mut Replay::new(self.read(text)?), u64::MAX)
            .map_err(|stuck| self.explain(stuck))
    }
}

impl Values<'_> {
    /// The valid input that is nearest to these values.
    pub fn into_case(self) -> Result<Case, Diagnostic> {
        let shape = self.shape;
        shape.build(&mut Replay::new(self), u64::MAX).map_err(|stuck| shape.explain(stuck))
    }
}

/// Wishes for these values, and where they run out for the same again.
pub(super) struct Replay<'a> {
    values: Values<'a>,
    taken: Vec<usize>,
}

impl<'a> Replay<'a> {
    pub fn new(values: Values<'a>) -> Self {
        Self { taken: vec![0; values.columns.len()], values }
    }
}

impl Source for Replay<'_> {
    fn wish(&mut self, slot: &Slot) -> i64 {
        self.taken[slot.field] += 1;
        let (index, count) = (self.taken[slot.field] - 1, self.values.len(slot.field).max(1));
        self.values.atom(slot.field, if index < count { index } else { index % count }).unwrap_or(0)
    }
}
