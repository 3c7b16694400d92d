//! A guess at what a check asks of one node, in terms that a shape can state.

use turnwise_shape::Expr;

use super::blueprint::Fixup;
use super::wire::NodeId;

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
    Fixup(Fixup),
}

impl Says {
    pub fn of(self, node: NodeId) -> Rule {
        Rule { node, says: self }
    }
}

impl Rule {
    /// Whether it says how values are arranged, and not how large they are.
    pub fn is_structure(&self) -> bool {
        matches!(
            self.says,
            Says::Graph(..)
                | Says::Suffix(_)
                | Says::DistinctCells
                | Says::Fixup(_)
                | Says::Alphabet(_)
                | Says::Choice(_)
                | Says::Closer(..)
        )
    }

    /// Whether it may be one part of a check. A sum or an order helps a little with many by chance.
    pub fn may_be_a_part(&self) -> bool {
        match &self.says {
            Says::Where(_, test) => !test.starts_with("sum(") && !test.starts_with("count("),
            Says::Suffix(words) => !words.starts_with("sorted"),
            _ => true,
        }
    }

    /// Whether it limits a word's length or a loop's rounds.
    pub fn is_limit(&self) -> bool {
        match &self.says {
            Says::Where(_, test) => test.starts_with("sum(len") && test.contains('<'),
            says => matches!(says, Says::AtMost(_) | Says::Exactly(_) | Says::Choice(_)),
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
