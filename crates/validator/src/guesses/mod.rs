//! The rules that might satisfy a failed check, the weakest first.
//!
//! The check's text only decides which are worth trying. Runs decide whether one is right.

mod series;
mod values;
mod words;

use turnwise_shape::Expr;

use super::Blueprint;
use super::rule::{Rule, Says};
use super::sketch::Sketch;
use super::source::{Literals, names_in};
use super::wire::{NodeId, NodeKind, Reply, Trace};

/// How many of the latest reads a rule may be about, and how many if the check names none of them.
const SUSPECTS: (usize, usize) = (6, 3);
/// A range with up to this many values has each of them tried.
const FEW_VALUES: i64 = 12;

/// A rule, or a set from which the members that pass make one.
pub enum Guess {
    Rule(Rule),
    Letters(NodeId, Vec<u8>),
    LettersAt(NodeId, usize, Vec<u8>),
    Words(NodeId, Vec<String>),
    Numbers(NodeId, Vec<i64>),
}

pub struct Clues<'a> {
    sketch: &'a Sketch,
    blueprint: &'a Blueprint,
    reply: &'a Reply,
    /// The check's text, with what its names were given.
    text: String,
    pub literals: Literals,
    /// The nodes whose variables it names.
    named: Vec<NodeId>,
    suspects: Vec<NodeId>,
    guesses: Vec<Guess>,
}

impl<'a> Clues<'a> {
    pub fn new(sketch: &'a Sketch, blueprint: &'a Blueprint, reply: &'a Reply) -> Self {
        let text = sketch.code.check(reply.failure.line, &reply.failure.condition);
        let names = names_in(&text);
        let is_read =
            |&id: &NodeId| reply.nodes[id].count > 0 && sketch.node(id).kind != NodeKind::Loop;
        let mut suspects: Vec<_> = (1..blueprint.nodes.len()).filter(is_read).collect();
        suspects.sort_by_key(|&id| -reply.nodes[id].last_read);
        let is_named = |&id: &NodeId| {
            sketch.entries[id].variable.as_ref().is_some_and(|it| names.contains(it))
        };
        let named: Vec<_> = suspects.iter().copied().filter(is_named).take(SUSPECTS.0).collect();
        suspects.sort_by_key(|id| !named.contains(id));
        suspects.truncate(SUSPECTS.0);
        Self {
            sketch,
            blueprint,
            reply,
            literals: Literals::of(&text),
            text,
            named,
            suspects,
            guesses: Vec::new(),
        }
    }

    /// For a run that did not end: the ways in which a loop may be closed.
    pub fn closers(&self) -> Vec<Guess> {
        let Literals { numbers, texts } = &self.sketch.code.literals;
        let numbers =
            [-1, i64::MIN, i64::MAX].into_iter().chain(numbers.iter().flat_map(|&it| [it, -it]));
        let closers: Vec<_> = (texts.iter().map(|text| Says::Closer(0, text.clone())))
            .chain(numbers.map(|number| Says::Closer(number, number.to_string())))
            .collect();
        let loops = (1..self.blueprint.nodes.len()).filter(|&id| self.sketch.may_have_closer(id));
        loops
            .flat_map(|id| closers.iter().map(move |says| Guess::Rule(says.clone().of(id))))
            .collect()
    }

    /// For a large input: the limits on sizes and sums that these wishes pass.
    pub fn caps(mut self, wishes: &Trace) -> Vec<Guess> {
        let mut caps: Vec<_> = self
            .literals
            .numbers
            .iter()
            .flat_map(|&it| [it, it - 1])
            .filter(|&it| it > 2)
            .collect();
        caps.sort_by_key(|&cap| -cap);
        for &cap in &caps {
            for id in self.open_loops() {
                self.add(id, Says::AtMost(Expr::Constant(cap)));
            }
            for id in self
                .suspects
                .clone()
                .into_iter()
                .filter(|&id| wishes[id].values.iter().any(|&it| it > cap))
            {
                self.add(id, Says::AtMost(Expr::Constant(cap)));
            }
        }
        for (id, cap) in caps
            .iter()
            .flat_map(|&cap| self.suspects.iter().map(move |&id| (id, cap)))
            .collect::<Vec<_>>()
        {
            let sum = wishes[id].values.iter().fold(0, |sum, it| it.saturating_add(sum));
            if self.sketch.node(id).depth > 0 && sum > cap {
                self.add(id, self.total(id, cap));
            }
        }
        self.product_caps(&caps);
        self.guesses
    }

    pub fn all(mut self) -> Vec<Guess> {
        let likeliest = if self.named.is_empty() { SUSPECTS.1 } else { self.named.len() };
        let likeliest: Vec<_> = self.suspects.iter().copied().take(likeliest).collect();
        likeliest.iter().for_each(|&id| self.exceptions(id));
        likeliest.iter().for_each(|&id| self.bounds(id));
        self.open_loops().into_iter().for_each(|id| self.bounds(id));
        let kinds: [fn(&mut Self, NodeId); 8] = [
            Self::spelling,
            Self::repetition,
            Self::divisibility,
            Self::order,
            Self::ends,
            Self::members,
            Self::sums,
            Self::counts,
        ];
        for kind in kinds {
            self.suspects.clone().into_iter().for_each(|id| kind(&mut self, id));
        }
        self.product_caps(&self.literals.numbers.clone());
        let closers = self.closers();
        self.guesses.into_iter().chain(closers).collect()
    }

    fn add(&mut self, id: NodeId, says: Says) {
        let rule = says.of(id);
        if !self.guesses.iter().any(|it| matches!(it, Guess::Rule(other) if *other == rule)) {
            self.guesses.push(Guess::Rule(rule));
        }
    }

    fn require(&mut self, id: NodeId, block: NodeId, condition: String) {
        self.add(id, Says::Where(block, condition));
    }

    fn open_loops(&self) -> Vec<NodeId> {
        (1..self.blueprint.nodes.len()).filter(|&id| self.sketch.is_uncounted(id)).collect()
    }

    fn is_text(&self, id: NodeId) -> bool {
        self.sketch.node(id).kind == NodeKind::Word && self.blueprint.parts[id].choices.is_empty()
    }

    fn is_number(&self, id: NodeId) -> bool {
        matches!(self.sketch.node(id).kind, NodeKind::Integer | NodeKind::Real)
    }

    fn alphabet(&self, id: NodeId) -> Vec<u8> {
        self.blueprint.parts[id].alphabet[..self.blueprint.parts[id].usable].to_vec()
    }

    /// Its value or its length in a condition.
    fn spell(&self, id: NodeId) -> String {
        self.sketch.spell(&Expr::Field(id))
    }

    /// The values that a node may be compared with: those that the check names, or else the latest.
    fn partners(&self, id: NodeId) -> Vec<NodeId> {
        let mut partners = self.sketch.variables(id);
        partners.sort_by_key(|it| !self.named.contains(it));
        let named = partners.iter().filter(|it| self.named.contains(it)).count();
        partners.truncate(named.max(SUSPECTS.1));
        let parent = self.sketch.node(id).parent;
        partners.extend((parent != 0 && !partners.contains(&parent)).then_some(parent));
        partners
    }

    /// The check's numbers and 0, in the node's own units.
    fn constants(&self, id: NodeId) -> Vec<i64> {
        let unit = 10i64.pow(self.blueprint.parts[id].places);
        let signs: &[i64] = if self.text.contains('-') { &[1, -1] } else { &[1] };
        let numbers =
            self.literals.numbers.iter().flat_map(|&it| signs.iter().map(move |sign| sign * it));
        numbers.chain([0, 1]).map(|it| it.saturating_mul(unit)).collect()
    }
}
