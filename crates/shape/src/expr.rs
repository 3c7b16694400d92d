//! Formulas: bounds, counts and conditions.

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
    /// One of a field's values or letters, by its place from 1. Only a condition has such.
    Element(FieldId, Vec<Expr>),
    /// A term over all the values of the fields in it. Only a condition has such.
    Over(Aggregate, Box<Expr>),
}

/// What is made of many terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Aggregate {
    Sum,
    Min,
    Max,
    Gcd,
    /// How many different ones there are.
    Distinct,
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

/// What gives the fields of a formula their values.
pub(crate) trait Scope {
    fn value(&self, field: FieldId) -> Option<i64>;
}

impl Scope for [i64] {
    #[inline(always)]
    fn value(&self, field: FieldId) -> Option<i64> {
        Some(self[field])
    }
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

    /// The value, given each field's latest. `None` on overflow, on a division by zero, and where
    /// it takes earlier values too.
    #[inline]
    pub fn value(&self, scope: &[i64]) -> Option<i64> {
        self.value_in(scope)
    }

    #[inline]
    pub(crate) fn value_in(&self, scope: &(impl Scope + ?Sized)) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Field(field) => scope.value(*field),
            Self::Binary(..) => self.wide_value(scope)?.try_into().ok(),
            Self::Element(..) | Self::Over(..) => None,
        }
    }

    /// The value as a number of things.
    pub(crate) fn count(&self, scope: &[i64]) -> Option<u32> {
        self.value(scope)?.try_into().ok()
    }

    /// Itself and the formulas in it, from left to right, but for those inside an aggregate.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Binary(_, sides) => &sides[..],
            Self::Element(_, places) => places,
            _ => &[],
        };
        std::iter::once(self).chain(inner.iter().flat_map(Self::parts)).collect()
    }

    /// The fields among its [parts](Self::parts).
    pub fn uses(&self) -> Vec<FieldId> {
        let field = |part: &Self| if let Self::Field(field) = part { Some(*field) } else { None };
        self.parts().into_iter().filter_map(field).collect()
    }

    /// As one number, if it has no field and is one.
    pub fn folded(self) -> Self {
        let value = self.uses().is_empty().then(|| self.value(&[])).flatten();
        value.map_or(self, Self::Constant)
    }

    pub(crate) fn constants(&self) -> Vec<i64> {
        let number = |part: &Self| if let Self::Constant(it) = part { Some(*it) } else { None };
        self.parts().into_iter().filter_map(number).collect()
    }

    /// With another expression in place of each field of its arithmetic.
    pub(crate) fn replace(&self, with: &mut impl FnMut(FieldId) -> Self) -> Self {
        match self {
            Self::Field(field) => with(*field),
            Self::Binary(operator, sides) => {
                Self::binary(*operator, sides[0].replace(with), sides[1].replace(with))
            }
            _ => self.clone(),
        }
    }

    /// The conditions that it joins with `and`, or else itself.
    pub(crate) fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Operator::And, sides) => sides.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    /// It and a fixed number, added.
    pub(crate) fn plus(self, number: i64) -> Self {
        Self::binary(Operator::Add, self, Self::Constant(number)).folded()
    }

    /// Whether it is true or false, and no number.
    pub fn is_test(&self) -> bool {
        matches!(self, Self::Binary(operator, _) if *operator >= Operator::Less)
    }

    /// The condition that holds where this is false or 0.
    pub fn negated(self) -> Self {
        let is_test = self.is_test();
        match self {
            Self::Binary(operator, sides) if is_test => {
                let [left, right] = *sides;
                match operator {
                    Operator::Less => Self::binary(Operator::AtMost, right, left),
                    Operator::AtMost => Self::binary(Operator::Less, right, left),
                    Operator::Equal => Self::binary(Operator::Unequal, left, right),
                    Operator::Unequal => Self::binary(Operator::Equal, left, right),
                    Operator::And => Self::binary(Operator::Or, left.negated(), right.negated()),
                    _ => Self::binary(Operator::And, left.negated(), right.negated()),
                }
            }
            number => Self::binary(Operator::Equal, number, Self::Constant(0)),
        }
    }

    /// As the shape language has it. `name` spells a field, such as `n` or `len(s)`.
    ///
    /// ```
    /// use turnwise_shape::{Aggregate, Expr, Operator};
    ///
    /// let sum = Expr::Over(Aggregate::Sum, Box::new(Expr::Field(0)));
    /// let test = Expr::binary(Operator::Less, sum, Expr::Constant(9));
    /// assert_eq!(test.negated().spell(&|_| "a".into()), "9 <= sum(a)");
    /// ```
    pub fn spell(&self, name: &dyn Fn(FieldId) -> String) -> String {
        const SIGNS: [&str; 15] =
            ["+", "-", "*", "/", "%", "^", "min", "max", "gcd", "<", "<=", "==", "!=", "and", "or"];
        let operand = |side: &Self| match side {
            Self::Binary(Operator::Min | Operator::Max | Operator::Gcd, _) => side.spell(name),
            Self::Binary(..) | Self::Constant(..0) => format!("({})", side.spell(name)),
            _ => side.spell(name),
        };
        match self {
            // The least number has no positive twin to put a sign before.
            Self::Constant(i64::MIN) => "-2^63".to_owned(),
            Self::Constant(value) => value.to_string(),
            Self::Field(field) => name(*field),
            Self::Binary(call @ (Operator::Min | Operator::Max | Operator::Gcd), sides) => {
                let [left, right] = sides.each_ref().map(|side| side.spell(name));
                format!("{}({left}, {right})", SIGNS[*call as usize])
            }
            Self::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(operand);
                format!("{left} {} {right}", SIGNS[*operator as usize])
            }
            Self::Element(field, places) => {
                places.iter().fold(name(*field), |text, it| format!("{text}[{}]", it.spell(name)))
            }
            Self::Over(kind, term) => {
                let call = ["sum", "min", "max", "gcd", "distinct"][*kind as usize];
                format!("{call}({})", term.spell(name))
            }
        }
    }

    /// How far it is from being true, as by how much one side of a comparison falls short.
    pub(crate) fn distance(&self, scope: &(impl Scope + ?Sized)) -> Option<u128> {
        let Self::Binary(operator, sides) = self else {
            return Some((self.value_in(scope)? == 0).into());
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
    fn wide_value(&self, scope: &(impl Scope + ?Sized)) -> Option<i128> {
        let Self::Binary(operator, operands) = self else {
            return self.value_in(scope).map(i128::from);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn a_condition_and_its_negation_are_read_back_as_they_are_spelt() {
        use Operator::*;
        let (binary, number) = (Expr::binary, Expr::Constant);
        let [x, each] = [0, 1].map(Expr::Field);
        let last = Expr::Element(1, vec![binary(Subtract, number(1), number(-1))]);
        let count = Expr::Over(Aggregate::Sum, Box::new(binary(Less, each, x.clone())));
        let square = binary(Power, binary(Subtract, number(0), x.clone()), number(2));
        let either = binary(Or, binary(Equal, last, number(-1)), binary(AtMost, number(2), count));
        let test = binary(And, either, binary(Unequal, binary(Max, square, number(1)), number(4)));
        let [holds, fails] = [test.clone(), test.negated()].map(|it| {
            let condition = it.spell(&|field| ["x", "a"][field].into());
            Shape::parse(&format!("x: -2..2; a[2]: -2..2; where {condition}")).unwrap()
        });
        for [x, a, b] in (0..125).map(|it| [it / 25, it / 5 % 5, it % 5].map(|it| it - 2)) {
            let (text, truth) = (format!("{x} {a} {b}"), (b == -1 || a.max(b) < x) && x * x != 4);
            assert_eq!((holds.read(&*text).is_ok(), fails.read(&*text).is_ok()), (truth, !truth));
        }
    }
}
