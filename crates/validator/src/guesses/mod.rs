//! The rules that might satisfy a failed check: its translation, and then the usual ones.
//!
//! The source only decides which are worth trying. Runs decide whether one is right.

mod restate;
mod usual;

use turnwise_shape::Expr;

use crate::blueprint::Blueprint;
use crate::rule::{Rule, Says};
use crate::sketch::Sketch;
use crate::source::{Literals, Site, Term};
use crate::tuning::{PLAUSIBLE_LIMITS, SUSPECTS};
use crate::wire::{NodeId, NodeKind, Reply};

#[derive(PartialEq)]
pub enum Guess {
    /// What the check's own syntax says.
    Stated(Vec<Rule>),
    Usual(Vec<Rule>),
    /// A set, from which the members that pass make a rule.
    Letters(NodeId, Vec<u8>),
    Words(NodeId, Vec<String>),
    Numbers(NodeId, Vec<i64>),
}

/// What is known of one failed check, and the guesses so far.
pub struct Clues<'a> {
    sketch: &'a Sketch,
    blueprint: &'a Blueprint,
    /// The nodes that are sizes.
    sizes: Vec<NodeId>,
    /// A run that failed the check.
    reply: &'a Reply,
    literals: Literals,
    /// The nodes that the check rests on, and then those that were read last.
    suspects: Vec<NodeId>,
    guesses: Vec<Guess>,
}

impl<'a> Clues<'a> {
    pub fn new(
        sketch: &'a Sketch,
        blueprint: &'a Blueprint,
        sizes: Vec<NodeId>,
        reply: &'a Reply,
    ) -> Self {
        let (literals, suspects, guesses) = Default::default();
        let mut clues = Self { sketch, blueprint, sizes, reply, literals, suspects, guesses };
        let (literals, named) = sketch.code.clues(reply.failure.line, &|site| clues.node_at(site));
        let mut latest = Vec::from_iter(1..blueprint.nodes.len());
        latest.sort_by_key(|&id| -reply.nodes[id].last_read);
        for id in named.into_iter().chain(latest) {
            let is_read = reply.nodes[id].count > 0 && sketch.node(id).kind != NodeKind::Loop;
            clues.suspects.extend((is_read && !clues.suspects.contains(&id)).then_some(id));
        }
        clues.suspects.truncate(SUSPECTS);
        // A crash has no check to take them from.
        clues.literals =
            if reply.failure.line == 0 { sketch.code.literals.clone() } else { literals };
        clues
    }

    /// For a small input.
    pub fn all(mut self) -> Vec<Guess> {
        self.translate(None);
        if self.guesses.is_empty() {
            for id in self.suspects.clone() {
                let word = Term::Word(id, self.blueprint.parts[id].choices.clone());
                match self.sketch.node(id).kind {
                    NodeKind::Integer => self.translate(Some(Term::Number(Expr::Field(id)))),
                    NodeKind::Word => self.translate(Some(word)),
                    _ => {}
                }
            }
        }
        self.usual();
        self.limits();
        self.closers()
    }

    /// For a large input, which has failed where small ones pass.
    pub fn caps(mut self) -> Vec<Guess> {
        self.translate(None);
        self.limits();
        self.guesses
    }

    fn translate(&mut self, stand_in: Option<Term>) {
        let (line, is_sure) = (self.reply.failure.line, stand_in.is_none());
        for it in self.sketch.code.translations(line, &|site| self.node_at(site), stand_in) {
            let rules = self.restate(&it.condition, &it.sums_begin);
            if is_sure || rules.iter().all(|it| self.is_believable(it)) {
                self.push(Guess::Stated(rules));
            }
        }
    }

    /// A function that is called from several places has a node for each. The latest counts.
    fn node_at(&self, site: &Site) -> Option<(NodeId, Vec<String>)> {
        let nodes = &self.blueprint.nodes;
        let is_there =
            |&id: &NodeId| nodes[id].kind == site.kind && site.lines.contains(&nodes[id].line);
        let alike = (1..nodes.len()).filter(is_there).skip(site.place).step_by(site.neighbours);
        let last_read = |&id: &NodeId| {
            self.sketch
                .sites_in(id)
                .into_iter()
                .chain([id])
                .map(|it| self.reply.nodes[it].last_read)
                .max()
        };
        let id = alike.max_by_key(last_read)?;
        Some((id, self.blueprint.parts[id].choices.clone()))
    }

    fn push(&mut self, guess: Guess) {
        if !self.guesses.contains(&guess) {
            self.guesses.push(guess);
        }
    }

    fn add(&mut self, rules: Vec<Rule>) {
        if rules.iter().all(|it| self.is_believable(it)) {
            self.push(Guess::Usual(rules));
        }
    }

    /// Smaller inputs pass any hard check more often, which is no reason to limit their size.
    fn is_believable(&self, rule: &Rule) -> bool {
        let Some(id) = rule.limited().filter(|id| self.sizes.contains(id)) else { return true };
        match &rule.says {
            Says::AtMost(Expr::Constant(cap)) | Says::Exactly(Expr::Constant(cap)) => {
                PLAUSIBLE_LIMITS.contains(cap) || self.is_checked_at_once(id)
            }
            _ => true,
        }
    }

    /// Whether it is a number that the check comes right after, before anything that it may count.
    fn is_checked_at_once(&self, id: NodeId) -> bool {
        let own = &self.reply.nodes[id];
        let mut later = self.reply.nodes.iter().filter(|it| it.last_read > own.last_read);
        self.is_number(id) && later.all(|it| it.node.depth <= own.node.depth)
    }

    fn is_text(&self, id: NodeId) -> bool {
        self.sketch.node(id).kind == NodeKind::Word && self.blueprint.parts[id].choices.is_empty()
    }

    fn is_number(&self, id: NodeId) -> bool {
        matches!(self.sketch.node(id).kind, NodeKind::Integer | NodeKind::Real)
    }
}
