//! The arithmetic in bounds, counts and conditions.

use crate::ids::FieldId;

/// A formula over the fields of a shape. One that is true or false is a condition.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A number.
    Constant(i64),
    /// A field's value.
    Field(FieldId),
    /// An operation on two formulas.
    Binary(Operator, Box<[Expr; 2]>),
}

/// What joins two formulas.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    /// This and the rest give 1 or 0.
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

impl Default for Expr {
    fn default() -> Self {
        Self::Constant(0)
    }
}

impl Expr {
    /// `left operator right`.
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

    /// As one number, if it has no field and is one.
    pub fn folded(self) -> Self {
        let value = self.uses().is_empty().then(|| self.value(&[])).flatten();
        value.map_or(self, Self::Constant)
    }

    /// The numbers in it, from left to right.
    pub fn constants(&self) -> Vec<i64> {
        match self {
            Self::Constant(value) => vec![*value],
            Self::Field(_) => Vec::new(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::constants).collect(),
        }
    }

    /// With another expression in place of each field.
    pub fn replace(&self, with: &mut impl FnMut(FieldId) -> Self) -> Self {
        match self {
            Self::Constant(_) => self.clone(),
            Self::Field(field) => with(*field),
            Self::Binary(operator, sides) => {
                Self::binary(*operator, sides[0].replace(with), sides[1].replace(with))
            }
        }
    }

    /// Whether it is true or false, and no number.
    pub fn is_test(&self) -> bool {
        matches!(self, Self::Binary(operator, _) if *operator >= Operator::Less)
    }

    /// How far it is from being true, as by how much one side of a comparison falls short.
    pub fn distance(&self, scope: &[i64]) -> Option<u128> {
        let Self::Binary(operator, sides) = self else {
            return Some((self.value(scope)? == 0).into());
        };
        let distance = |side: usize| sides[side].distance(scope);
        let excess = || sides[0].wide_value(scope)?.checked_sub(sides[1].wide_value(scope)?);
        Some(match operator {
            Operator::And => distance(0)?.saturating_add(distance(1)?),
            Operator::Or => distance(0).into_iter().chain(distance(1)).min()?,
            Operator::Less => excess()?.saturating_add(1).max(0).unsigned_abs(),
            Operator::AtMost => excess()?.max(0).unsigned_abs(),
            Operator::Equal => excess()?.unsigned_abs(),
            Operator::Unequal => (excess()? == 0).into(),
            _ => (self.wide_value(scope)? == 0).into(),
        })
    }

    /// Intermediate results may pass 64 bits, as in `2^63 - 1`.
    fn wide_value(&self, scope: &[i64]) -> Option<i128> {
        let Self::Binary(operator, operands) = self else {
            return self.value(scope).map(i128::from);
        };
        if self.is_test() {
            return Some((self.distance(scope)? == 0).into());
        }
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
            _ => Some(gcd(left, right)),
        }
    }
}

pub fn gcd(left: i128, right: i128) -> i128 {
    left.checked_rem(right).map_or(left.saturating_abs(), |rest| gcd(right, rest))
}
