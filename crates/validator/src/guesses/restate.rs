//! Restating a condition as the rules that a shape keeps most cheaply.
//!
//! A bound or an alphabet costs nothing, while a `where` has to be mended after its values are drawn.

use turnwise_shape::{Expr, Operator};

use super::Clues;
use crate::blueprint::Fixup;
use crate::formula::{conjuncts, node_of, only_value, plus, sum, with_value};
use crate::rule::{Rule, Says};
use crate::tuning::SMALL_ATOMS;
use crate::wire::{NodeId, NodeKind};

impl Clues<'_> {
    /// Its sums begin anew in the rounds of the deepest of `sums_begin`, and otherwise never.
    pub(super) fn restate(&self, condition: &Expr, sums_begin: &[NodeId]) -> Vec<Rule> {
        let rule = |test: &Expr| {
            let cheap = self.as_bound(test).or_else(|| self.as_members(condition, test));
            cheap.unwrap_or_else(|| self.as_where(test, sums_begin))
        };
        let mut rules: Vec<_> = conjuncts(condition).into_iter().map(rule).collect();
        rules.dedup();
        rules
    }

    /// A test of one letter or one number is tried on all that it can be, together with the other
    /// tests of the condition that are about the same one.
    fn as_members(&self, condition: &Expr, test: &Expr) -> Option<Rule> {
        let value = only_value(test)?;
        let (Expr::Field(field) | Expr::Element(field, _)) = *value else { return None };
        let mut alike = conjuncts(condition);
        alike.retain(|it| only_value(it) == Some(value));
        let holds = |value| alike.iter().all(|it| with_value(it, value).value(&[]) != Some(0));
        let (id, is_letter) = node_of(field);
        if is_letter {
            return Some(self.letters(id, value, |&letter| holds(letter.into()))?.of(id));
        }
        let [Expr::Constant(low), Expr::Constant(high)] = self.sketch.range(id) else {
            return None;
        };
        let count =
            Some(high.abs_diff(low)).filter(|&it| it < SMALL_ATOMS && self.is_number(id))?;
        let members = Vec::from_iter((low..=high).filter(|&it| holds(it)));
        // Where they are many, mending finds one nearby.
        (1..=count.isqrt()).contains(&(members.len() as u64)).then(|| Says::OneOf(members).of(id))
    }

    fn letters(
        &self,
        word: NodeId,
        value: &Expr,
        passes: impl Fn(&u8) -> bool + Copy,
    ) -> Option<Says> {
        let part = &self.blueprint.parts[word];
        let letters = |from: &[u8]| {
            Some(Vec::from_iter(from.iter().copied().filter(passes))).filter(|it| !it.is_empty())
        };
        Some(match value {
            Expr::Element(_, place) if self.sketch.range(word)[1] != Expr::Constant(1) => {
                let is_from_end = only_value(&place[0]) == Some(&Expr::Field(word));
                let place = if is_from_end { with_value(&place[0], 0) } else { place[0].clone() };
                let place = place.uses().is_empty().then(|| place.value(&[]))??;
                let usable = letters(&part.alphabet[..part.usable]);
                Says::Fixup(Fixup::Letter(place, usable.or_else(|| letters(&part.alphabet))?))
            }
            _ => Says::Alphabet(letters(&part.alphabet[..part.usable])?),
        })
    }

    /// A comparison is solved for the value that is read last.
    fn as_bound(&self, test: &Expr) -> Option<Rule> {
        let Expr::Binary(operator, sides) = test else { return None };
        let (uses, parts) = (test.uses(), test.parts());
        let is_plain = |it: &&Expr| !matches!(it, Expr::Element(..) | Expr::Over(..));
        if !parts.iter().all(is_plain) || uses.iter().any(|&it| node_of(it).1) {
            return None;
        }
        let is_last = |id: NodeId| {
            let earlier = self.sketch.variables(id);
            uses.iter().filter(|it| !earlier.contains(it)).count() == 1
        };
        let id = uses
            .iter()
            .copied()
            .find(|&id| is_last(id) && self.blueprint.parts[id].choices.is_empty())?;
        let is_left = sides[0].uses().contains(&id);
        let [own, other] = [!is_left, is_left].map(|side| sides[usize::from(side)].clone());
        let other =
            plus(other, if *operator == Operator::Less { 1 - 2 * i64::from(is_left) } else { 0 });
        let may_divide = is_left && matches!(operator, Operator::Less | Operator::AtMost);
        let kind = self.sketch.node(id).kind;
        // A loop's field is its round from 0.
        let bound =
            plus(solve(own, id, other, may_divide)?.folded(), (kind == NodeKind::Loop).into());
        let says = match operator {
            Operator::Less | Operator::AtMost if is_left => Says::AtMost(bound),
            Operator::Less | Operator::AtMost => Says::AtLeast(bound),
            Operator::Equal => Says::Exactly(bound),
            Operator::Unequal if self.is_number(id) => Says::Except(bound),
            _ => return None,
        };
        Some(says.of(id))
    }

    /// It stands in the innermost loop that all its single values need.
    fn as_where(&self, test: &Expr, sums_begin: &[NodeId]) -> Rule {
        let block = |part: &Expr| {
            let (Expr::Field(field) | Expr::Element(field, _)) = *part else { return None };
            let (id, node) = (node_of(field).0, self.sketch.node(node_of(field).0));
            Some(if node.kind == NodeKind::Loop { id } else { node.parent })
        };
        let blocks = test.parts().into_iter().filter_map(block).chain(sums_begin.iter().copied());
        let block = blocks.max_by_key(|&id| (id != 0, self.sketch.node(id).depth)).unwrap_or(0);
        let test = match test {
            _ if test.uses().iter().any(|&it| node_of(it).1) => {
                sum(test.clone().negated()).negated()
            }
            // In this form, a shape keeps a total while it builds.
            Expr::Binary(Operator::Less, sides) => {
                Expr::binary(Operator::AtMost, sides[0].clone(), plus(sides[1].clone(), -1))
            }
            _ => test.clone(),
        };
        Says::Where(test).of(block)
    }
}

/// The value of node `id` at which `own` is `other`, if `own` rises with it. Dividing rounds down.
fn solve(own: Expr, id: NodeId, other: Expr, may_divide: bool) -> Option<Expr> {
    let Expr::Binary(operator, sides) = own else { return Some(other) };
    let is_left = sides[0].uses().contains(&id);
    let [inner, rest] = [!is_left, is_left].map(|side| sides[usize::from(side)].clone());
    let inverse = match operator {
        Operator::Add => Operator::Subtract,
        Operator::Subtract if is_left => Operator::Add,
        Operator::Multiply if may_divide => Operator::Divide,
        _ => return None,
    };
    solve(inner, id, Expr::binary(inverse, other, rest), may_divide)
}
