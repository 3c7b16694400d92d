//! A guess at what a check asks of one node, in terms that a shape can state.

use super::touch::Touch;
use super::wire::NodeId;
use crate::expr::Expr;

#[derive(Clone, PartialEq)]
pub struct Rule {
    pub node: NodeId,
    pub says: Says,
}

/// A bound is on a number, on a word's length or on a loop's rounds.
#[derive(Clone, PartialEq)]
pub enum Says {
    AtLeast(Expr),
    AtMost(Expr),
    Exactly(Expr),
    Except(Expr),
    OneOf(Vec<i64>),
    /// Words of the shape language that follow a range, or the braces of a loop.
    Suffix(String),
    /// No two cells of this grid are equal.
    DistinctCells,
    /// Two reads of this loop are the ends of an edge, in a graph of this kind.
    Graph([NodeId; 2], &'static str),
    /// A condition at the end of each round of this loop, on some nodes.
    Where(NodeId, String),
    Alphabet(Vec<u8>),
    Choice(Vec<String>),
    /// This loop ends with a round in which every number, and every word, is this one.
    Closer(i64, String),
    Touch(Touch),
}

impl Says {
    pub fn of(self, node: NodeId) -> Rule {
        Rule { node, says: self }
    }
}

impl Rule {
    /// Whether it still leaves inputs of many kinds, so that it may be adopted though the check
    /// asks for less.
    pub fn leaves_variety(&self) -> bool {
        match &self.says {
            Says::Exactly(value) => !value.uses().is_empty(),
            Says::OneOf(_) | Says::Choice(_) => false,
            Says::Alphabet(letters) => letters.len() > 1,
            _ => true,
        }
    }

    /// The number that it keeps its node below, if it does.
    pub fn cap(&self) -> Option<i64> {
        match &self.says {
            Says::AtMost(Expr::Constant(cap)) | Says::Exactly(Expr::Constant(cap)) => Some(*cap),
            Says::OneOf(values) => values.iter().copied().max(),
            _ => None,
        }
    }
}
