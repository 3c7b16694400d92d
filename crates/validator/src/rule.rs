//! What a check asks of one node, in terms that a shape can state.

use turnwise_shape::{Expr, Operator};

use crate::blueprint::Fixup;
use crate::formula::node_of;
use crate::wire::NodeId;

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
    /// A value differs from round to round, or the rounds of a loop differ as a whole.
    Distinct,
    Rising,
    Falling,
    /// No two cells of this grid are equal.
    DistinctCells,
    /// Two reads of this loop are the ends of an edge. The kind of graph is as a shape words it.
    Graph([NodeId; 2], &'static str),
    /// A condition at the end of each round of this loop.
    Where(Expr),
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
        use Says::{AtLeast, AtMost, Exactly, Except, OneOf, Where};
        !matches!(self.says, AtLeast(_) | AtMost(_) | Exactly(_) | Except(_) | OneOf(_) | Where(_))
    }

    /// Whether it may be one part of a check. A sum or an order helps a little with many by chance.
    pub fn may_be_a_part(&self) -> bool {
        match &self.says {
            Says::Where(test) => !test.parts().iter().any(|it| matches!(it, Expr::Over(..))),
            says => !matches!(says, Says::Rising | Says::Falling),
        }
    }

    /// The node that it keeps from being large, if it does.
    pub fn limited(&self) -> Option<NodeId> {
        match &self.says {
            Says::AtMost(_) | Says::Exactly(_) | Says::OneOf(_) | Says::Choice(_) => {
                Some(self.node)
            }
            Says::Where(Expr::Binary(Operator::AtMost, sides))
                if let Expr::Over(_, term) = &sides[0]
                    && let Expr::Field(field) = **term =>
            {
                Some(node_of(field).0)
            }
            _ => None,
        }
    }
}
