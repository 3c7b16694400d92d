//! A validator's source as a syntax tree: its reads, its checks, and what each check is about.

mod calls;
mod flow;
mod marks;
#[cfg(test)]
mod tests;
mod translate;

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use turnwise_shape::Expr;
use turnwise_syntax::{Language, Node, Tree};

use crate::formula;
use crate::wire::{NodeId, NodeKind};
use calls::{check_of, read_of, reads_any_letter};
pub use marks::with_marked_loops;
pub use translate::Term;
use translate::Translator;

pub struct Code {
    tree: Tree,
    pub literals: Literals,
}

/// The numbers and quoted texts of some code, each once, in their order.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Literals {
    pub numbers: Vec<i64>,
    pub texts: Vec<String>,
}

/// A read or a loop, as a run can tell it from others: by its lines, and its place among those of
/// its kind there.
pub struct Site {
    pub kind: NodeKind,
    pub lines: RangeInclusive<usize>,
    pub place: usize,
    pub neighbours: usize,
}

/// Finds a site's node, with its choices if it is one of a few words.
pub type Nodes<'a> = &'a dyn Fn(&Site) -> Option<(NodeId, Vec<String>)>;

/// What a check asks, in terms of nodes.
#[derive(Clone, PartialEq)]
pub struct Translation {
    pub condition: Expr,
    /// The loops in whose rounds its sums begin anew.
    pub sums_begin: Vec<NodeId>,
}

impl Literals {
    fn of<'t>(nodes: impl Iterator<Item = Node<'t>>) -> Self {
        let mut found = Self::default();
        for node in nodes {
            let is_fixed =
                node.descendants().all(|it| it.kind() != "identifier") && !node.is_string();
            let number =
                is_fixed.then(|| Translator::new(&|_| None, None).number(node)?.value(&[]));
            found.numbers.extend(number.flatten().filter(|it| !found.numbers.contains(it)));
            let is_prose = node.parent_kind() == "preproc_include"
                || node.upwards().any(|it| read_of(it).is_some() || is_reason(it));
            let text = calls::text(node).filter(|it| !is_prose && !it.is_empty());
            found.texts.extend(text.filter(|it| !found.texts.contains(it)));
        }
        found
    }

    /// The texts that are one character.
    pub fn letters(&self) -> impl Iterator<Item = u8> {
        self.texts.iter().filter(|text| text.len() == 1).map(|text| text.as_bytes()[0])
    }
}

impl Code {
    pub fn new(source: &str) -> Option<Self> {
        let tree = Tree::parse(Language::Cpp, source)?;
        Some(Self { literals: Literals::of(tree.root().descendants()), tree })
    }

    fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.root().descendants()
    }

    /// Its reads of numbers and words.
    pub fn reads(&self) -> impl Iterator<Item = Site> {
        self.nodes()
            .filter(|&it| !reads_any_letter(it))
            .filter_map(|it| Some(site(it, read_of(it)?.0)))
    }

    /// The variable that a read on this line goes into. `place` counts the reads of its kind there.
    pub fn variable(&self, line: usize, kind: NodeKind, place: usize) -> Option<&str> {
        let is_it =
            |&it: &Node| read_of(it).is_some_and(|it| it.0 == kind) && lines(it).contains(&line);
        let read = self.nodes().filter(is_it).nth(place)?;
        let target = read.upwards().skip(1).take_while(|it| !it.is_statement()).find_map(|it| {
            it.child("declarator")
                .or(it.child("left").filter(|_| it.is_assignment()))
                .or(flow::object(it).filter(|_| it.is_call()))
        })?;
        target.descendants().find(|it| it.kind() == "identifier").map(Node::text)
    }

    /// The numbers that its checks and branches rest on, but for those on some lines.
    pub fn tested_numbers(&self, except: &[usize]) -> Vec<i64> {
        let is_branch = |it: Node| it.field() == "condition" && it.parent_kind() == "if_statement";
        let tests = self.nodes().filter(|&it| is_branch(it) || check_of(it).is_some());
        let tests = tests.filter(|&it| !except.iter().any(|line| lines(it).contains(line)));
        Literals::of(behind(tests.collect()).into_iter()).numbers
    }

    fn checks(&self, line: usize) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(move |&it| check_of(it).is_some() && lines(it).contains(&line))
    }

    /// The literals and the nodes that the checks on a line rest on, the nearest first.
    pub fn clues(&self, line: usize, nodes: Nodes) -> (Literals, Vec<NodeId>) {
        let behind = behind(self.checks(line).collect());
        let node = |&it: &Node| Some(nodes(&site(it, read_of(it)?.0))?.0);
        (Literals::of(behind.iter().copied()), behind.iter().filter_map(node).collect())
    }

    /// What the checks on a line ask: without regard to the statements that may leave before them,
    /// and then with. A variable that cannot be followed is taken for `stand_in`.
    pub fn translations(
        &self,
        line: usize,
        nodes: Nodes,
        stand_in: Option<Term>,
    ) -> Vec<Translation> {
        let reads = |node: Node| term(node, nodes);
        let translation = |exits: &[&str]| {
            let mut translator = Translator::new(&reads, stand_in.clone());
            let condition = formula::all(self.checks(line).filter_map(|check| {
                let within = check.function();
                let guards = [flow::branches(check, within), flow::exits(check, within, exits)];
                translator.check(check_of(check)?, &guards.concat())
            }))?;
            Some(Translation { condition, sums_begin: translator.sums_begin })
        };
        let exits = ["break_statement", "continue_statement", "return_statement"];
        [&[][..], &exits].into_iter().filter_map(translation).collect()
    }
}

/// What a call reads, or which round a loop is in.
fn term(node: Node, nodes: Nodes) -> Option<Term> {
    let round = || Some(Expr::Field(nodes(&site(node, NodeKind::Loop))?.0));
    if node.is_loop() {
        return loops_and_reads(node).then(round)?.map(Term::Number);
    }
    let (kind, is_many) = read_of(node)?;
    let (id, choices) = nodes(&site(node, kind))?;
    let one = match kind {
        NodeKind::Word if reads_any_letter(node) => {
            Term::Number(formula::letter_at(id, Expr::Constant(1)))
        }
        NodeKind::Word => Term::Word(id, choices),
        NodeKind::Integer => Term::Number(Expr::Field(id)),
        // It is held in other units than the source has.
        _ => return None,
    };
    Some(if is_many { Term::Items(round()?, Box::new(one)) } else { one })
}

/// Whether it repeats something that may read, as a call of the source's own functions may.
fn loops_and_reads(node: Node) -> bool {
    let may_read = |it: Node| read_of(it).is_some() || flow::callee(it).is_some();
    read_of(node).is_some_and(|it| it.1) || (node.is_loop() && node.descendants().any(may_read))
}

fn site(node: Node, kind: NodeKind) -> Site {
    let is_alike = |&it: &Node| match kind {
        NodeKind::Loop => loops_and_reads(it),
        _ => read_of(it).is_some_and(|it| it.0 == kind),
    };
    let on_its_line = node.tree().root().descendants().filter(|it| it.line() == node.line());
    let alike: Vec<_> = on_its_line.filter(is_alike).collect();
    let place = alike.iter().position(|&it| it == node).unwrap_or(0);
    Site { kind, lines: lines(node), place, neighbours: alike.len().max(1) }
}

/// Those of a call, or of a loop's head. Compilers differ in which of them they report.
fn lines(node: Node) -> RangeInclusive<usize> {
    let body = node.body().filter(|_| node.is_loop());
    let last = body.map_or(node.descendants().next_back(), Node::previous_sibling);
    node.line()..=last.unwrap_or(node).line()
}

/// Whether it is an argument of a check that only words its failure.
fn is_reason(node: Node) -> bool {
    let check = node.parent().and_then(Node::parent).and_then(check_of);
    node.field().is_empty() && check.is_some_and(|test| test.is_none_or(|it| it.0 != node))
}

/// These tests, with all that their values rest on, the nearest first. A read rests on nothing.
fn behind(tests: Vec<Node>) -> Vec<Node> {
    let (mut found, mut queue) = (Vec::new(), VecDeque::from(tests));
    while let Some(piece) = queue.pop_front() {
        if found.contains(&piece) {
            continue;
        }
        queue.extend(flow::branches(piece, piece.function()).into_iter().map(|it| it.0));
        let is_hidden = |node: Node| {
            let mut inside = node.upwards().take_while(|&it| it != piece);
            inside.any(|it| is_reason(it) || it.parent().and_then(read_of).is_some())
        };
        for node in piece.descendants().filter(|&it| !is_hidden(it)) {
            let declared = flow::declaration(node).filter(|_| node.kind() == "identifier");
            for write in declared.into_iter().flat_map(flow::writes) {
                queue.push_back(if let flow::Change::Each(items) = write.change {
                    items
                } else {
                    write.at
                });
            }
            queue.extend(flow::callee(node).and_then(Node::body));
            found.push(node);
        }
    }
    found
}
