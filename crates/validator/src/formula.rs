//! Formulas over a validator's nodes.
//!
//! A node's field is its number, its word's length or choice, or its loop's round from 0. A word's
//! letters have a field of their own.

use turnwise_shape::{Aggregate, Expr, Operator};

use crate::wire::{MOST_NODES, NodeId};

pub fn letters_of(word: NodeId) -> usize {
    word + MOST_NODES
}

/// The node of a field, and whether the field is its letters.
pub fn node_of(field: usize) -> (NodeId, bool) {
    (field % MOST_NODES, field >= MOST_NODES)
}

/// The place counts from 1.
pub fn letter_at(word: NodeId, place: Expr) -> Expr {
    Expr::Element(letters_of(word), vec![place])
}

pub fn plus(formula: Expr, step: i64) -> Expr {
    match formula {
        _ if step == 0 => formula,
        Expr::Constant(value) => Expr::Constant(value.saturating_add(step)),
        Expr::Binary(operator @ (Operator::Add | Operator::Subtract), sides)
            if let Expr::Constant(old) = sides[1] =>
        {
            let old = if operator == Operator::Add { old } else { old.saturating_neg() };
            plus(sides[0].clone(), step.saturating_add(old))
        }
        _ => Expr::binary(Operator::Add, formula, Expr::Constant(step)),
    }
}

pub fn sum(term: Expr) -> Expr {
    Expr::Over(Aggregate::Sum, Box::new(term))
}

pub fn between(value: &Expr, ends: [i64; 2]) -> Expr {
    let [low, high] = ends.map(Expr::Constant);
    let above = Expr::binary(Operator::AtMost, low, value.clone());
    Expr::binary(Operator::And, above, Expr::binary(Operator::AtMost, value.clone(), high))
}

pub fn all(tests: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    tests.into_iter().reduce(|left, right| Expr::binary(Operator::And, left, right))
}

pub fn any(tests: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    tests.into_iter().reduce(|left, right| Expr::binary(Operator::Or, left, right))
}

/// The tests that it joins with `and`.
pub fn conjuncts(test: &Expr) -> Vec<&Expr> {
    match test {
        Expr::Binary(Operator::And, sides) => sides.iter().flat_map(conjuncts).collect(),
        _ => vec![test],
    }
}

/// The one field or element that a formula has, however often.
pub fn only_value(formula: &Expr) -> Option<&Expr> {
    fn values(formula: &Expr) -> Vec<&Expr> {
        match formula {
            Expr::Constant(_) => Vec::new(),
            Expr::Binary(_, sides) => sides.iter().flat_map(values).collect(),
            _ => vec![formula],
        }
    }
    let mut values = values(formula);
    values.dedup();
    values.pop().filter(|_| values.is_empty())
}

/// With this in place of its [`only_value`].
pub fn with_value(formula: &Expr, value: i64) -> Expr {
    match formula {
        Expr::Constant(_) => formula.clone(),
        Expr::Binary(operator, sides) => {
            Expr::binary(*operator, with_value(&sides[0], value), with_value(&sides[1], value))
        }
        _ => Expr::Constant(value),
    }
}
