//! Guesses about a value by itself, or beside those read just before it.

use turnwise_shape::{Expr, Operator};

use super::{Clues, FEW_VALUES, Guess};
use crate::blueprint::Fixup;
use crate::fit::{plus, terms};
use crate::rule::Says;
use crate::wire::{Column, NodeId, NodeKind, Sighting};

impl Clues<'_> {
    fn quantities(&self, id: NodeId) -> Vec<Expr> {
        let partners = self.partners(id);
        let named: Vec<_> =
            partners.iter().copied().filter(|it| self.named.contains(it)).take(3).collect();
        let mut quantities =
            terms(&named, &self.literals.numbers[..self.literals.numbers.len().min(3)]);
        quantities.extend(partners.into_iter().skip(named.len()).map(Expr::Field));
        for (&other, &number) in
            named.iter().flat_map(|it| self.literals.numbers.iter().map(move |n| (it, n)))
        {
            quantities.extend((number > 2).then(|| {
                Expr::binary(Operator::Subtract, Expr::Constant(number), Expr::Field(other))
            }));
        }
        quantities.into_iter().chain(self.constants(id).into_iter().map(Expr::Constant)).collect()
    }

    pub(super) fn exceptions(&mut self, id: NodeId) {
        let partners = self.partners(id);
        if self.is_text(id) && self.text.contains("==") {
            self.quantities(id).into_iter().for_each(|it| self.add(id, Says::Exactly(it)));
            partners
                .iter()
                .flat_map(|&it| [-1, 1].map(|step| plus(Expr::Field(it), step)))
                .for_each(|it| self.add(id, Says::Exactly(it)));
        }
        if !self.is_number(id) {
            return;
        }
        let parent = self.sketch.node(id).parent;
        // Two points differ, or one is not the origin, if either coordinate does.
        let earlier: Vec<_> = partners.iter().copied().filter(|&it| self.is_number(it)).collect();
        if let Some(&x) =
            earlier.first().filter(|_| self.text.contains("||") || self.text.contains("!("))
        {
            let points = self.sketch.variables(x);
            let points =
                points.windows(2).take(4).map(|it| [it[1], it[0]].map(|it| self.spell(it)));
            let fixed =
                self.constants(id).into_iter().map(|it| [format!("({it})"), format!("({it})")]);
            for [first, second] in points.chain(fixed).collect::<Vec<_>>() {
                self.require(id, parent, format!("v{x} != {first} or v{id} != {second}"));
            }
        }
        let alike: Vec<_> =
            earlier.iter().copied().chain([id]).filter(|it| self.named.contains(it)).collect();
        let pairs = alike
            .iter()
            .enumerate()
            .flat_map(|(at, x)| alike[..at].iter().map(move |y| format!("v{x} != v{y}")));
        let all_differ = Some(pairs.collect::<Vec<_>>().join(" and ")).filter(|_| alike.len() > 2);
        let counters = self
            .sketch
            .variables(id)
            .into_iter()
            .filter(|&it| self.sketch.node(it).kind == NodeKind::Loop);
        let rounds =
            counters.flat_map(|counter| (0..3).map(move |step| plus(Expr::Field(counter), step)));
        let values = partners
            .into_iter()
            .map(Expr::Field)
            .chain(rounds)
            .chain(self.constants(id).into_iter().map(Expr::Constant));
        values.collect::<Vec<_>>().into_iter().for_each(|value| self.add(id, Says::Except(value)));
        all_differ.into_iter().for_each(|test| self.require(id, parent, test));
    }

    pub(super) fn bounds(&mut self, id: NodeId) {
        if self.sketch.node(id).kind == NodeKind::Word && !self.is_text(id) {
            return;
        }
        let latest = |(seen, column): (&Sighting, &Column)| match seen.node.kind {
            NodeKind::Loop => 0,
            _ => {
                seen.count.checked_sub(1).and_then(|at| column.values.get(at)).copied().unwrap_or(0)
            }
        };
        let scope: Vec<_> = self.reply.nodes.iter().zip(&self.reply.trace).map(latest).collect();
        let quantities = self.quantities(id);
        let near = |steps: [i64; 2]| {
            quantities.iter().flat_map(move |it| steps.map(|step| plus(it.clone(), step)))
        };
        let (mut lows, mut highs): (Vec<_>, Vec<_>) =
            (near([0, 1]).collect(), near([0, -1]).collect());
        highs.extend(
            (self.sketch.node(id).depth > 0)
                .then(|| plus(Expr::Field(self.sketch.node(id).parent), 1)),
        );
        // A formula comes before a number that it happens to equal, and a loose bound before a tight one.
        let is_stated = |it: &Expr| matches!(it, Expr::Constant(number @ 2..) if self.literals.numbers.contains(number));
        lows.sort_by_key(|it| (!is_stated(it), it.uses().is_empty(), it.value(&scope)));
        highs.sort_by_key(|it| (it.uses().is_empty(), std::cmp::Reverse(it.value(&scope))));
        lows.into_iter().for_each(|it| self.add(id, Says::AtLeast(it)));
        highs.into_iter().for_each(|it| self.add(id, Says::AtMost(it)));
        if self.text.contains("==") {
            near([0, -1]).chain(near([1, 0])).for_each(|it| self.add(id, Says::Exactly(it)));
        }
    }

    pub(super) fn divisibility(&mut self, id: NodeId) {
        let (parent, own) = (self.sketch.node(id).parent, self.spell(id));
        if !(self.is_number(id) || self.is_text(id)) {
            return;
        }
        if self.text.contains("rime") && self.is_number(id) {
            self.add(id, Says::Fixup(Fixup::Prime));
        }
        if self.text.contains(" % ") || self.text.contains("& 1") || self.text.contains("%2") {
            for divisor in self.literals.numbers.clone().into_iter().chain([2]).filter(|&it| it > 1)
            {
                ["!= 0", "== 0", "== 1"]
                    .iter()
                    .for_each(|is| self.require(id, parent, format!("{own} % {divisor} {is}")));
            }
            for other in self.partners(id).into_iter().map(|it| self.spell(it)).collect::<Vec<_>>()
            {
                self.require(id, parent, format!("{own} % {other} == 0"));
                self.require(id, parent, format!("{other} % {own} == 0"));
            }
        }
        for other in
            self.partners(id).into_iter().filter(|_| self.text.contains("gcd")).collect::<Vec<_>>()
        {
            self.require(id, parent, format!("gcd({own}, {}) == 1", self.spell(other)));
        }
    }

    pub(super) fn members(&mut self, id: NodeId) {
        let (kind, (low, high)) = (self.sketch.node(id).kind, self.reply.nodes[id].range);
        if kind == NodeKind::Integer {
            let mut values = if high.saturating_sub(low) < FEW_VALUES {
                (low..=high).collect()
            } else {
                self.constants(id)
            };
            values.retain(|value| (low..=high).contains(value));
            self.guesses.push(Guess::Numbers(id, values));
        }
        let is_list = |&other: &NodeId| {
            let (node, seen) = (self.sketch.node(other), &self.reply.nodes);
            node.kind == kind
                && node.depth > 0
                && node.parent != self.sketch.node(id).parent
                && seen[other].last_read < seen[id].last_read
        };
        let lists: Vec<_> = (1..self.blueprint.nodes.len()).filter(is_list).collect();
        lists.into_iter().for_each(|other| self.add(id, Says::Fixup(Fixup::Among(other))));
    }
}
