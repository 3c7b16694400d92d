//! Guesses about all the values of a loop together.

use turnwise_shape::{Expr, Operator};

use super::{Clues, FEW_VALUES, SUSPECTS};
use crate::blueprint::Fixup;
use crate::rule::Says;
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
    pub(super) fn repetition(&mut self, id: NodeId) {
        let (node, parent) = (self.sketch.node(id), self.sketch.node(id).parent);
        if parent == 0 {
            return;
        }
        let outer = self.sketch.node(parent).parent;
        // A value that is alone in its round gets more variety from a rule of its own.
        let loops = [parent, outer]
            .into_iter()
            .filter(|&it| it != 0 && self.sketch.entries[it].children != [id]);
        let loops = loops.collect::<Vec<_>>().into_iter();
        loops.for_each(|it| self.add(it, Says::Suffix("distinct".into())));
        let siblings = &self.sketch.entries[parent].children;
        let before = siblings.windows(2).find(|pair| pair[1] == id).map(|pair| pair[0]);
        if let Some(from) =
            before.filter(|&it| [node.kind, self.sketch.node(it).kind] == [NodeKind::Integer; 2])
        {
            GRAPHS.iter().for_each(|kind| self.add(parent, Says::Graph([from, id], kind)));
        }
        self.add(id, Says::Suffix("distinct".into()));
        if outer != 0 && self.is_number(id) {
            self.add(id, Says::DistinctCells);
        }
        if outer != 0 || self.is_text(id) {
            let cells = if self.is_text(id) {
                self.literals.letters().map(i64::from).collect()
            } else {
                self.constants(id)
            };
            cells.into_iter().for_each(|cell| self.add(id, Says::Fixup(Fixup::Diagonal(cell))));
            self.add(id, Says::Fixup(Fixup::Symmetric));
        }
    }

    /// What the first or the last value of an array is.
    pub(super) fn ends(&mut self, id: NodeId) {
        let parent = self.sketch.node(id).parent;
        if parent == 0 || !self.is_number(id) || !self.named.contains(&id) {
            return;
        }
        let (block, values) = self.blocks(id, parent).swap_remove(0);
        for place in ["1".to_owned(), self.sketch.spell(&self.sketch.range(parent)[0])] {
            values
                .iter()
                .for_each(|value| self.require(id, block, format!("v{id}[{place}] == {value}")));
        }
    }

    pub(super) fn order(&mut self, id: NodeId) {
        if self.is_number(id) && self.sketch.node(id).depth > 0 {
            for order in
                ["sorted", "sorted descending", "sorted distinct", "sorted descending distinct"]
            {
                self.add(id, Says::Suffix(order.into()));
            }
        }
    }

    pub(super) fn total(&self, id: NodeId, cap: i64) -> Says {
        match self.is_text(id) {
            true => Says::Where(0, format!("sum({}) <= {cap}", self.spell(id))),
            false => Says::Suffix(format!("total ({cap})")),
        }
    }

    /// The loops at the end of whose rounds all of a node's values so far can be counted, from the
    /// innermost, each with the numbers that are known there.
    fn blocks(&self, id: NodeId, inner: NodeId) -> Vec<(NodeId, Vec<String>)> {
        let insides = std::iter::successors(Some(inner), |&it| Some(self.sketch.node(it).parent))
            .take_while(|&it| it != 0);
        let block = |inside: NodeId| {
            let known =
                self.sketch.variables(inside).into_iter().filter(|it| self.named.contains(it));
            let known = known.take(SUSPECTS.1).map(|it| self.spell(it));
            let constants = self.constants(id).into_iter().map(|it| format!("({it})"));
            (self.sketch.node(inside).parent, known.chain(constants).collect())
        };
        insides.map(block).collect()
    }

    pub(super) fn sums(&mut self, id: NodeId) {
        if !(self.is_number(id) || self.is_text(id))
            || !(self.named.is_empty() || self.named.contains(&id))
        {
            return;
        }
        let (own, blocks) = (self.spell(id), self.blocks(id, self.sketch.node(id).parent));
        for (block, values) in blocks {
            for value in values.iter().filter(|_| self.text.contains(" % ")).collect::<Vec<_>>() {
                self.require(id, block, format!("sum({own}) % {value} == 0"));
            }
            for (is, value) in ["<=", "<", ">=", ">", "=="]
                .iter()
                .flat_map(|is| values.iter().map(move |it| (is, it)))
            {
                self.require(id, block, format!("sum({own}) {is} {value}"));
            }
        }
    }

    pub(super) fn counts(&mut self, id: NodeId) {
        let (part, (low, high)) = (&self.blueprint.parts[id], self.reply.nodes[id].range);
        let values: Vec<i64> = match self.sketch.node(id).kind {
            NodeKind::Word if !part.choices.is_empty() => (0..part.choices.len() as i64).collect(),
            NodeKind::Word if part.usable as i64 <= FEW_VALUES => {
                self.alphabet(id).into_iter().map(i64::from).collect()
            }
            NodeKind::Word => self
                .sketch
                .code
                .literals
                .letters()
                .filter(|it| part.alphabet.contains(it))
                .map(i64::from)
                .collect(),
            _ if high.saturating_sub(low) < FEW_VALUES => (low..=high).collect(),
            _ => self.constants(id),
        };
        let inner = if self.is_text(id) { id } else { self.sketch.node(id).parent };
        if self.text.contains("find(") && self.is_text(id) {
            for other in
                self.partners(id).into_iter().filter(|&it| self.is_text(it)).collect::<Vec<_>>()
            {
                self.require(
                    id,
                    self.sketch.node(id).parent,
                    format!("count(v{id}, v{other}[1]) >= 1"),
                );
            }
        }
        // The outermost count asks least.
        for (block, amounts) in self.blocks(id, inner).into_iter().rev() {
            let amounts = ["<=", ">=", "=="]
                .iter()
                .flat_map(|is| amounts.iter().map(move |it| format!("{is} {it}")));
            for test in [">= 1".to_owned()].into_iter().chain(amounts) {
                values.iter().for_each(|value| {
                    self.require(id, block, format!("count(v{id}, {value}) {test}"));
                });
            }
        }
    }

    /// Limits on the product of two sizes, in one round or over all.
    pub(super) fn product_caps(&mut self, caps: &[i64]) {
        let ids: Vec<_> =
            self.named.iter().chain(&self.suspects).copied().take(SUSPECTS.1).collect();
        let caps = if self.text.contains('*') { caps } else { &[] };
        for (&cap, &id) in caps.iter().flat_map(|cap| ids.iter().map(move |id| (cap, id))) {
            for other in self.partners(id).into_iter().chain([id]).filter(|it| ids.contains(it)) {
                if other != id {
                    self.add(
                        id,
                        Says::AtMost(Expr::binary(
                            Operator::Divide,
                            Expr::Constant(cap),
                            Expr::Field(other),
                        )),
                    );
                }
                self.require(
                    id,
                    0,
                    format!("sum({} * {}) <= {cap}", self.spell(id), self.spell(other)),
                );
            }
        }
    }
}
