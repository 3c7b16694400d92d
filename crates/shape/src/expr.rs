//! The arithmetic in bounds and counts.

use crate::tree::FieldId;

#[derive(Clone, PartialEq)]
pub enum Expr {
    Constant(i64),
    Field(FieldId),
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// The value, given each field's latest. `None` on overflow or a division by zero.
    #[inline]
    pub fn value(&self, scope: &[i64]) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Field(field) => Some(scope[*field]),
            Self::Binary(..) => self.wide_value(scope)?.try_into().ok(),
        }
    }

    /// The value as a number of things.
    pub fn count(&self, scope: &[i64]) -> Option<u32> {
        self.value(scope)?.try_into().ok()
    }

    /// The fields that it mentions, from left to right.
    pub fn uses(&self) -> Vec<FieldId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Field(field) => vec![*field],
            Self::Binary(_, operands) => operands.iter().flat_map(Self::uses).collect(),
        }
    }

    /// Intermediate results may pass 64 bits, as in `2^63 - 1`.
    fn wide_value(&self, scope: &[i64]) -> Option<i128> {
        let Self::Binary(operator, operands) = self else {
            return self.value(scope).map(i128::from);
        };
        let (left, right) = (operands[0].wide_value(scope)?, operands[1].wide_value(scope)?);
        match operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div(right),
            Operator::Remainder => left.checked_rem(right),
            Operator::Power => left.checked_pow(right.try_into().ok()?),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
        }
    }
}
