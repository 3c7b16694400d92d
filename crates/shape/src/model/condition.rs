//! A parsed `where` line.

use std::ops::Range;

use crate::expr::{Aggregate, Expr};
use crate::ids::FieldId;

/// A `where` line, laid out so that it is quick to work out again after a change. The fields
/// of its expressions are indices into `leaves`.
#[derive(Clone, Default)]
pub struct Condition {
    pub test: Expr,
    /// Each uses only those before it.
    pub leaves: Vec<Leaf>,
    pub span: Range<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Leaf {
    Single(FieldId),
    /// One value of a series, by its place from 0.
    Element(Series, Expr),
    /// Each value of a series in turn, inside an aggregate.
    Each(Series),
    Aggregate(Aggregate, Expr),
}

/// A field's values since the start of the round that is under way at some depth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Series {
    pub field: FieldId,
    pub depth: usize,
}

impl Leaf {
    pub fn field(&self) -> Option<FieldId> {
        match self {
            Self::Single(field) => Some(*field),
            Self::Element(series, _) | Self::Each(series) => Some(series.field),
            Self::Aggregate(..) => None,
        }
    }
}

impl Condition {
    /// The fields that it mentions.
    pub fn fields(&self) -> impl Iterator<Item = FieldId> {
        self.leaves.iter().filter_map(Leaf::field)
    }

    /// What its aggregates are made of.
    pub fn terms(&self) -> impl Iterator<Item = &Expr> {
        self.leaves.iter().filter_map(|leaf| match leaf {
            Leaf::Aggregate(_, term) => Some(term),
            _ => None,
        })
    }

    /// The series that an aggregate of this term goes through, each with its leaf.
    pub fn series_in(&self, term: &Expr) -> Vec<(usize, Series)> {
        let series = |leaf| match self.leaves[leaf] {
            Leaf::Each(series) => Some((leaf, series)),
            _ => None,
        };
        term.uses().into_iter().filter_map(series).collect()
    }
}
