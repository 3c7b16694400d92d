//! The small edits that might mend a program.

mod expressions;
mod fillers;
mod kinds;
mod layout;
mod literals;
mod pattern;
mod repeats;
mod rules;
mod statements;
mod types;

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use turnwise_syntax::{Language, Node};

use crate::change::{Change, changed};
use crate::program::precedence::{self, ATOM};
use crate::program::{Program, is_about_io, is_target};
use crate::tuning::edits::ODD_PLACE;
use fillers::Fillers;
pub use fillers::has_effect;
use kinds::{Action, Coded, Kind};
pub use kinds::{Purpose, Round};
use pattern::Term;

/// A candidate for the fix.
#[derive(Clone)]
pub struct Edit {
    /// In order, and apart.
    pub changes: Vec<Change>,
    /// The line that it blames.
    pub line: usize,
    /// The index of the node that it was made at.
    pub node: usize,
    pub cost: f32,
    pub what: &'static str,
    pub purpose: Purpose,
}

/// What the problem's behaviour adds to the values that an edit may use.
#[derive(Default)]
pub struct Hints {
    /// The limits of the input's sizes.
    pub limits: Vec<i64>,
    /// Words that right outputs have.
    pub words: Vec<String>,
}

/// One way to change a node, and what it costs beyond its kind.
struct Proposal {
    changes: Vec<Change>,
    cost: f32,
}

impl Edit {
    pub fn applied_to(&self, text: &str) -> String {
        changed(text, 0..text.len(), &self.changes)
    }

    /// Whether it may change which variables are set, or which statements are reached.
    pub fn changes_flow(&self, program: &Program) -> bool {
        let is_stored_in = |it: &Change| is_target(program.tree.covering(it.range.clone()));
        matches!(self.what, "removal" | "move" | "addition" | "statement" | "operator")
            || self.changes.iter().any(is_stored_in)
    }
}

impl Proposal {
    fn new(changes: impl IntoIterator<Item = Change>, cost: f32) -> Self {
        let mut changes = Vec::from_iter(changes);
        changes.sort_by_key(|it| (it.range.start, it.range.end));
        changes.dedup();
        Self { changes, cost }
    }

    fn text(node: Node, text: impl Into<String>, cost: f32) -> Self {
        Self::new([Change::new(node.range(), text)], cost)
    }

    fn term(node: Node, term: &Term, cost: f32) -> Self {
        Self::new([replacement(node, term)], cost)
    }
}

/// Puts an expression in a node's place, with just the parentheses that it needs there.
fn replacement(node: Node, term: &Term) -> Change {
    let parentheses = node.parent().filter(|it| {
        it.kind() == "parenthesized_expression"
            && precedence::needed(*it) > 1
            && term.precedence == ATOM
    });
    let place = parentheses.unwrap_or(node);
    let before = &node.tree().text()[..place.range().start];
    let would_fuse = before.ends_with(['-', '+']) && term.text.starts_with(['-', '+']);
    let needed = if would_fuse { ATOM } else { precedence::needed(place) };
    // Python lets a keyword touch a bracket, as in `if(a)` or `in[1]`.
    let gap = if before.ends_with(char::is_alphanumeric) { " " } else { "" };
    Change::new(place.range(), format!("{gap}{}", term.within(needed)))
}

/// The edits of a round at these nodes, each once and at its lowest cost.
pub fn at<'t>(
    program: &Program<'t>,
    nodes: impl Iterator<Item = Node<'t>>,
    round: Round,
    hints: &Hints,
) -> Vec<Edit> {
    let kinds = Vec::from_iter(kinds::of(program.language()).iter().filter(|it| it.round == round));
    let (text, mut edits) = (program.tree.text(), Vec::new());
    let literals = literals::Literals::new(program, hints);
    for node in nodes
        .filter(|it| !it.has_error() || it.parent().is_none())
        .filter(|it| !it.is_parenthesized())
    {
        let (fillers, place_penalty) = (Fillers::new(program, node), place_penalty(program, node));
        for &kind in &kinds {
            for Proposal { changes, cost } in proposals(kind, &fillers, &literals) {
                let is_apart =
                    changes.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start);
                if is_apart && changes.iter().any(|it| text[it.range.clone()] != it.text) {
                    let line = blamed_line(node, &changes);
                    let (cost, what, purpose) =
                        (kind.cost + cost + place_penalty, &*kind.what, kind.purpose);
                    edits.push(Edit { changes, line, node: node.index(), cost, what, purpose });
                }
            }
        }
    }
    // C has no `min` or `max`. Using one fails only at link time, with no line to say which edit
    // did it.
    for name in ["min", "max"].into_iter().filter(|_| program.language() == Language::C) {
        let is_defined = program.tree.root().descendants().any(|it| it.called_name() == Some(name));
        edits.retain(|edit| {
            is_defined
                || edit
                    .changes
                    .iter()
                    .all(|it| it.text != name && !it.text.contains(&format!("{name}(")))
        });
    }
    edits.sort_by_key(|it| it.node);
    if round == Round::Slips {
        edits.extend(repeats::repeated(text, &edits));
    }
    edits.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut seen = HashSet::new();
    edits.retain(|edit| {
        seen.insert(Vec::from_iter(edit.changes.iter().map(|it| trimmed(text, it))))
    });
    edits
}

/// What an edit costs for being made here. A slip is seldom in how a value is read, or in which variable
/// first takes it, though an edit there can often make up for one further on.
fn place_penalty(program: &Program, node: Node) -> f32 {
    let is_origin = program.variable(node).is_some_and(|it| it.origin == node) && is_python(node);
    let is_reading =
        node.is_call() && node.descendants().filter_map(Node::called_name).any(is_about_io);
    if is_origin || (is_reading && program.is_value(node)) { ODD_PLACE } else { 0.0 }
}

fn proposals(kind: &Kind, fillers: &Fillers, literals: &literals::Literals) -> Vec<Proposal> {
    let (program, node) = (fillers.program, fillers.node);
    match &kind.action {
        Action::Words(words) => rules::words(words, program, node),
        Action::Replace(pattern, templates) => rules::replacements(pattern, templates, fillers),
        Action::Insert(spot, templates) => statements::insertions(*spot, templates, fillers),
        Action::Coded(Coded::Number) => literals.numbers(node),
        Action::Coded(Coded::Bound) => literals.bounds(node),
        Action::Coded(Coded::String) => literals.strings(node),
        Action::Coded(Coded::Drop) => expressions::drops(program, node),
        Action::Coded(Coded::Swap) => expressions::swaps(program, node),
        Action::Coded(Coded::Regroup) => expressions::regroupings(node),
        Action::Coded(Coded::Widen) => types::widenings(program, node),
        Action::Coded(Coded::Initialise) => types::initialisations(program, node),
        Action::Coded(Coded::Delete) => statements::deletions(node),
        Action::Coded(Coded::Move) => statements::moves(node),
        Action::Coded(Coded::Reset) => statements::resets(program, node),
        Action::Coded(Coded::Else) => statements::elses(node),
        Action::Coded(Coded::Copy) => statements::copies(program, node),
    }
}

/// Whether it is a condition, or an operand of `and` or `or`.
pub fn is_clause(node: Node) -> bool {
    let joiner = node.dressed().parent().and_then(Node::operator).map(Node::text);
    let is_constant = matches!(node.text(), "true" | "True" | "1");
    node.is_named()
        && !node.is_parenthesized()
        && !is_constant
        && (node.is_condition() || matches!(joiner, Some("&&" | "||" | "and" | "or")))
}

/// The node's own line, unless the edit is elsewhere, as a statement that is added after it is.
fn blamed_line(node: Node, changes: &[Change]) -> usize {
    let (text, start) = (node.tree().text(), node.range().start);
    let first = trimmed(text, &changes[0]).0;
    let is_own = changes.len() > 1 || node.is_statement() && !changes[0].range.is_empty();
    match first.checked_sub(start).filter(|_| !is_own) {
        Some(length) => node.line() + text[start..start + length].matches('\n').count(),
        None => node.line(),
    }
}

/// A change without what it leaves as it was, so that two ways to one text are equal.
fn trimmed(text: &str, change: &Change) -> (usize, usize, String) {
    let (old, new) = (&text[change.range.clone()], &*change.text);
    let common = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let start = common(&mut old.chars().zip(new.chars()));
    let end = common(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
    (change.range.start + start, change.range.end - end, new[start..new.len() - end].to_owned())
}

fn is_python(node: Node) -> bool {
    node.language() == Language::Python
}
