//! A valid input, and how large it is.

use std::fmt;

use super::{Kind, Shape};
use crate::ids::FieldId;
use crate::numbers::complexity;

/// A valid input, laid out as its shape says, and how large it is.
#[derive(Clone, PartialEq, Eq)]
pub struct Case {
    /// The text.
    pub text: String,
    /// How far it is from the simplest input.
    pub weight: Weight,
    /// For each of [`Shape::size_names`], its value that is furthest from zero.
    pub sizes: Vec<i64>,
    /// The largest absolute value of any number in it.
    pub magnitude: u64,
}

/// Orders inputs: by tokens, then by letters and numbers, then by the sum of their values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    /// How many tokens it has.
    pub tokens: u64,
    /// How many numbers and letters it has.
    pub atoms: u64,
    complexity: u128,
}

impl Case {
    /// A text that has no shape, such as one from a generator program.
    pub fn shapeless(text: String) -> Self {
        let tokens = text.split_ascii_whitespace().count() as u64;
        let weight = Weight { tokens, atoms: text.len() as u64, complexity: 0 };
        Self { text, weight, sizes: Vec::new(), magnitude: 0 }
    }
}

/// The size of an input, as its atoms come.
#[derive(Debug)]
pub struct Measures {
    /// So far. Whoever writes the text counts its tokens.
    pub weight: Weight,
    /// Each field's value that is furthest from zero.
    largest: Vec<i64>,
}

impl Measures {
    /// Of an empty input.
    pub fn new(shape: &Shape) -> Self {
        Self { weight: Weight::default(), largest: vec![0; shape.fields.len()] }
    }

    /// Counts one atom.
    #[inline(always)]
    pub fn add(&mut self, field: FieldId, value: i64) {
        self.weight.atoms += 1;
        self.weight.complexity += complexity(value);
        let largest = &mut self.largest[field];
        if value.unsigned_abs() > largest.unsigned_abs() {
            *largest = value;
        }
    }

    /// The input with these measures.
    pub fn into_case(self, shape: &Shape, text: String) -> Case {
        let largest = || shape.fields.iter().zip(&self.largest);
        let sizes = largest().filter(|(field, _)| field.role.size).map(|(_, &size)| size).collect();
        let numbers = largest().filter(|(field, _)| matches!(field.kind, Kind::Number));
        let magnitude = numbers.map(|(_, largest)| largest.unsigned_abs()).max().unwrap_or(0);
        Case { text, weight: self.weight, sizes, magnitude }
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
