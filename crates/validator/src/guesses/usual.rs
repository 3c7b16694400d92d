//! What checks usually ask, for those that cannot be translated. The weakest come first.

use turnwise_shape::{Expr, Operator};

use super::{Clues, Guess};
use crate::blueprint::Fixup;
use crate::formula::{letters_of, sum};
use crate::rule::Says;
use crate::source::Literals;
use crate::tuning::{FEW_VALUES, PLAUSIBLE_LIMITS};
use crate::wire::{NodeId, NodeKind};

const GRAPHS: [&str; 12] = [
    "simple directed graph",
    "connected graph",
    "simple graph",
    "simple ordered graph",
    "connected simple graph",
    "connected simple ordered graph",
    "dag",
    "tree",
    "ordered tree",
    "connected dag",
    "rooted tree",
    "connected simple directed graph",
];

impl Clues<'_> {
    pub(super) fn usual(&mut self) {
        let kinds =
            [Self::spelling, Self::repetition, Self::members, Self::comparisons, Self::totals];
        for kind in kinds {
            self.suspects.clone().into_iter().for_each(|id| kind(self, id));
        }
    }

    /// That a size, or the total of a value, is at most a number of the check.
    pub(super) fn limits(&mut self) {
        let mut caps =
            Vec::from_iter(self.literals.numbers.iter().flat_map(|&it| [it, it.saturating_sub(1)]));
        caps.retain(|cap| cap >= PLAUSIBLE_LIMITS.start());
        caps.sort_by_key(|&cap| -cap);
        let loops = (1..self.blueprint.nodes.len()).filter(|&id| self.sketch.is_uncounted(id));
        for id in Vec::from_iter(loops.chain(self.suspects.clone())) {
            let values = &self.reply.trace[id].values;
            let total = values.iter().fold(0, |sum, it| it.saturating_add(sum));
            // A check on a number that is taken digit by digit may count the digits.
            if self.reply.nodes[id].range == (0, i64::MAX) {
                let digits = self
                    .literals
                    .numbers
                    .iter()
                    .filter_map(|&it| 10i64.checked_pow(it.try_into().ok()?));
                let mut caps = Vec::from_iter(digits.map(|it| it - 1).chain(caps.clone()));
                caps.sort_by_key(|&cap| -cap);
                let stated = |cap| Guess::Stated(vec![Says::AtMost(Expr::Constant(cap)).of(id)]);
                self.guesses.splice(0..0, caps.into_iter().map(stated));
            }
            for &cap in &caps {
                if self.sketch.is_uncounted(id) || values.iter().any(|&it| it > cap) {
                    self.say(id, Says::AtMost(Expr::Constant(cap)));
                }
                if total > cap && self.sketch.node(id).depth > 0 {
                    self.require(Operator::AtMost, sum(Expr::Field(id)), Expr::Constant(cap), 0);
                }
            }
        }
    }

    /// For a run that did not end: the ways in which a loop may be closed.
    pub fn closers(mut self) -> Vec<Guess> {
        let Literals { numbers, texts } = &self.sketch.code.literals;
        let numbers = [-1, i64::MIN, i64::MAX].iter().chain(numbers);
        let closers = (texts.iter().map(|text| Says::Closer(0, text.clone())))
            .chain(numbers.map(|&number| Says::Closer(number, number.to_string())));
        for id in (1..self.blueprint.nodes.len()).filter(|&id| self.sketch.may_have_closer(id)) {
            self.guesses.extend(closers.clone().map(|says| Guess::Stated(vec![says.of(id)])));
        }
        self.guesses
    }

    fn spelling(&mut self, id: NodeId) {
        let part = &self.blueprint.parts[id];
        if !self.is_text(id) {
            return self.guesses.extend(
                (!part.choices.is_empty()).then(|| Guess::Words(id, part.choices.clone())),
            );
        }
        let alphabet = &part.alphabet[..part.usable];
        let is_spelt = |text: &&String| text.bytes().all(|it| part.alphabet.contains(&it));
        let words = Guess::Words(
            id,
            self.sketch.code.literals.texts.iter().filter(is_spelt).cloned().collect(),
        );
        let signs = self.literals.letters().chain(*b" ").filter(|it| alphabet.contains(it));
        let brackets =
            [b"()", b"[]"].into_iter().filter(|it| it.iter().all(|it| alphabet.contains(it)));
        let fixups =
            signs.map(Fixup::Separator).chain(brackets.map(|it| Fixup::Balanced(it[0], it[1])));
        for fixup in Vec::from_iter(fixups) {
            self.say(id, Says::Fixup(fixup));
        }
        let unrepeated = Guess::Usual(vec![Says::Fixup(Fixup::Unrepeated).of(id)]);
        let mut sets = [Guess::Letters(id, alphabet.to_vec()), unrepeated, words];
        sets.rotate_right(self.literals.texts.iter().any(|text| text.len() > 1).into());
        self.guesses.extend(sets);
    }

    fn repetition(&mut self, id: NodeId) {
        let (sketch, node) = (self.sketch, self.sketch.node(id));
        let (parent, outer) = (node.parent, sketch.node(node.parent).parent);
        if parent == 0 {
            return;
        }
        // A value that is alone in its round gets more variety from a rule of its own.
        for around in
            [parent, outer].into_iter().filter(|&it| it != 0 && sketch.entries[it].children != [id])
        {
            self.say(around, Says::Distinct);
        }
        let are_ends = |pair: &&[NodeId]| {
            pair.contains(&id) && pair.iter().all(|&it| sketch.node(it).kind == NodeKind::Integer)
        };
        if let Some(&[from, to]) = sketch.entries[parent].children.windows(2).find(are_ends) {
            GRAPHS.iter().for_each(|kind| self.say(parent, Says::Graph([from, to], kind)));
        }
        self.say(id, Says::Distinct);
        for order in
            [Says::Rising, Says::Falling].into_iter().filter(|_| node.kind != NodeKind::Word)
        {
            self.say(id, order.clone());
            self.add(vec![order.of(id), Says::Distinct.of(id)]);
        }
        if outer != 0 && self.is_number(id) {
            self.say(id, Says::DistinctCells);
        }
        if outer != 0 || self.is_text(id) {
            self.say(id, Says::Fixup(Fixup::Symmetric));
        }
    }

    fn members(&mut self, id: NodeId) {
        let (node, seen) = (self.sketch.node(id), &self.reply.nodes);
        if node.kind == NodeKind::Rest {
            self.push(Guess::Numbers(id, vec![0]));
        }
        if self.sizes.contains(&id) && !self.is_checked_at_once(id) && node.kind != NodeKind::Word {
            return;
        }
        if node.kind == NodeKind::Integer {
            let (low, high) = seen[id].range;
            let mut values = self.values(id);
            values.retain(|value| (low..=high).contains(value));
            self.say(id, Says::Fixup(Fixup::Prime));
            self.push(Guess::Numbers(id, values));
        }
        let is_list = |&other: &NodeId| {
            let list = self.sketch.node(other);
            (list.kind == node.kind && list.depth > 0 && list.parent != node.parent)
                && seen[other].last_read < seen[id].last_read
        };
        for other in Vec::from_iter((1..self.blueprint.nodes.len()).filter(is_list)) {
            self.say(id, Says::Fixup(Fixup::Among(other)));
        }
    }

    fn comparisons(&mut self, id: NodeId) {
        let own = Expr::Field(id);
        for other in self.quantities(id, id) {
            if self.is_number(id) {
                self.require(Operator::Unequal, own.clone(), other.clone(), 0);
                for operator in [Operator::AtMost, Operator::Less] {
                    self.require(operator, own.clone(), other.clone(), 0);
                    self.require(operator, other.clone(), own.clone(), 0);
                }
            } else if self.is_text(id) && !other.uses().is_empty() {
                self.require(Operator::Equal, own.clone(), other, 0);
            }
        }
    }

    /// How often a value comes, and what all add up to, in each loop around them from the outermost.
    fn totals(&mut self, id: NodeId) {
        let own = Expr::Field(if self.is_text(id) { letters_of(id) } else { id });
        let count = |value| sum(Expr::binary(Operator::Equal, own.clone(), Expr::Constant(value)));
        let counts: Vec<_> = self.values(id).into_iter().map(count).collect();
        let inner = if self.is_text(id) { id } else { self.sketch.node(id).parent };
        let insides = std::iter::successors(Some(inner), |&it| Some(self.sketch.node(it).parent));
        for inside in Vec::from_iter(insides.take_while(|&it| it != 0)).into_iter().rev() {
            let once = counts.iter().map(|count| (count.clone(), Expr::Constant(1)));
            let sums = self.quantities(id, inside).into_iter().filter(|_| self.is_number(id));
            for (total, amount) in Vec::from_iter(once.chain(sums.map(|it| (sum(own.clone()), it))))
            {
                let block = self.sketch.node(inside).parent;
                self.require(Operator::AtMost, amount.clone(), total.clone(), block);
                self.require(Operator::AtMost, total.clone(), amount.clone(), block);
                self.require(Operator::Equal, total, amount, block);
            }
        }
    }

    fn say(&mut self, id: NodeId, says: Says) {
        self.add(vec![says.of(id)]);
    }

    fn require(&mut self, operator: Operator, left: Expr, right: Expr, sums_begin: NodeId) {
        self.add(self.restate(&Expr::binary(operator, left, right), &[sums_begin]));
    }

    /// The other suspects that are known at `place`, and the check's numbers in a node's own units.
    fn quantities(&self, id: NodeId, place: NodeId) -> Vec<Expr> {
        let known =
            self.sketch.variables(place).into_iter().filter(|it| self.suspects.contains(it));
        let unit = 10i64.pow(self.blueprint.parts[id].places);
        let numbers = self.literals.numbers.iter().chain(&[0]).map(|it| it.saturating_mul(unit));
        known.map(Expr::Field).chain(numbers.map(Expr::Constant)).collect()
    }

    /// All the values, letters or choices of a node if they are few, or else those of the check.
    fn values(&self, id: NodeId) -> Vec<i64> {
        let (part, (low, high)) = (&self.blueprint.parts[id], self.reply.nodes[id].range);
        match self.sketch.node(id).kind {
            NodeKind::Word if !part.choices.is_empty() => (0..part.choices.len() as i64).collect(),
            NodeKind::Word if part.usable as i64 <= FEW_VALUES => {
                part.alphabet[..part.usable].iter().map(|&it| it.into()).collect()
            }
            NodeKind::Word => self.literals.letters().map(i64::from).collect(),
            _ if high.saturating_sub(low) < FEW_VALUES => (low..=high).collect(),
            _ => [&self.literals.numbers[..], &[0]].concat(),
        }
    }
}
