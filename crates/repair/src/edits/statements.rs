//! Edits that add, remove or move a statement.

use turnwise_syntax::{Language, Node};

use super::fillers::Fillers;
use super::kinds::Spot;
use super::layout::{self, after, before, removal, unindented};
use super::pattern::Template;
use super::{Proposal, is_python};
use crate::change::Change;
use crate::program::{Program, Variable, statement_of};
use crate::tuning::edits::{FURTHER, MOST_FILLERS};

/// A longer statement is not moved or removed. That would be no small fix.
const MOST_LINES: usize = 6;
/// Nor is one moved further into its block than this.
const LONGEST_BLOCK: usize = 50;

fn is_jump(statement: Node) -> bool {
    matches!(
        statement.kind(),
        "return_statement"
            | "break_statement"
            | "continue_statement"
            | "throw_statement"
            | "raise_statement"
    )
}

/// Whether it is a statement that can be taken from its place.
fn is_loose(node: Node) -> bool {
    let is_bound = node.is_declaration()
        || node.kind().contains("import")
        || node.kind().ends_with("al_statement");
    let is_last_word =
        node.kind() == "return_statement" && node.language().is_typed() && node.parts().count() > 0;
    node.is_statement()
        && !is_bound
        && !is_last_word
        && node.kind() != "pass_statement"
        && node.text().lines().count() <= MOST_LINES
}

/// Each line of it makes an edit less natural.
fn bulk(statement: Node) -> f32 {
    0.3 * (statement.text().lines().count() - 1) as f32
}

fn statements(block: Node) -> impl Iterator<Item = Node> {
    let own = block.is_statement().then_some(block);
    own.into_iter().chain(block.parts().filter(move |it| block.is_block() && it.is_statement()))
}

fn neighbour<'t>(node: Node<'t>, step: fn(Node<'t>) -> Option<Node<'t>>) -> Option<Node<'t>> {
    let is_in_block = node.parent().is_some_and(Node::is_block);
    std::iter::successors(step(node), |&it| step(it))
        .find(|it| it.is_named())
        .filter(|it| is_in_block && it.is_statement())
}

/// The statement whose body it is directly in.
fn owner(statement: Node) -> Option<Node> {
    let parent = statement.upwards().skip(1).find(|it| it.is_statement() || it.is_function())?;
    first_of_chain(parent).filter(|it| it.is_statement())
}

/// The rest of an `else if` chain belongs to its first `if`.
fn first_of_chain(statement: Node) -> Option<Node> {
    statement.upwards().find(|it| {
        it.field() != "alternative" && !it.parent_kind().starts_with("else")
            || it.parent().is_some_and(Node::is_block)
    })
}

fn terminated(code: &str, language: Language) -> String {
    format!("{code}{}", if language == Language::Python { "" } else { ";" })
}

pub fn insertions(spot: Spot, templates: &[Template], fillers: &Fillers) -> Vec<Proposal> {
    let node = fillers.node;
    if spot == Spot::Top {
        return at_the_top(templates, fillers);
    }
    let is_last = || neighbour(node, Node::next_sibling).is_none();
    let is_first = || neighbour(node, Node::previous_sibling).is_none();
    let owner = node.is_statement().then(|| owner(node));
    let places: &[fn(Node, &str) -> Change] = match (spot, owner) {
        (_, None) => return Vec::new(),
        (Spot::BlockEnd, Some(Some(_))) if is_last() && !is_jump(node) => &[after],
        (Spot::LoopStart, Some(Some(owner))) if owner.is_loop() && is_first() => &[before],
        (Spot::FunctionStart, Some(None)) if is_first() && node.function().is_function() => {
            &[before]
        }
        (Spot::Anywhere, _) if is_last() && !is_jump(node) => &[before, after],
        (Spot::Anywhere, _) => &[before],
        _ => return Vec::new(),
    };
    let is_in_loop = node.upwards().skip(1).take_while(|it| !it.is_function()).any(Node::is_loop);
    let returned = node.function().child("type").map(Node::text);
    let is_allowed = |code: &str| match code {
        "break" | "continue" => is_in_loop,
        "return" => node.function().is_function() && returned.is_none_or(|it| it == "void"),
        "return 0" => returned.is_some_and(|it| it != "void"),
        _ => true,
    };
    let codes =
        templates.iter().flat_map(|it| fillers.fill(it, &[])).filter(|it| is_allowed(&it.0.text));
    let proposals = codes.flat_map(|(code, cost)| {
        places.iter().map(move |place| {
            Proposal::new([place(node, &terminated(&code.text, node.language()))], cost)
        })
    });
    proposals.collect()
}

/// Before the first statement of `main`, or in Python the first that is no import.
fn at_the_top(templates: &[Template], fillers: &Fillers) -> Vec<Proposal> {
    let (node, root) = (fillers.node, fillers.node.tree().root());
    let code = match is_python(node) {
        true => Some(root).filter(|_| node.parent() == Some(root)),
        false => node
            .parent()
            .filter(|it| it.is_block() && it.parent().and_then(Node::defined_name) == Some("main")),
    };
    if code.and_then(|code| code.parts().find(|it| !it.kind().contains("import"))) != Some(node) {
        return Vec::new();
    }
    let imports =
        root.parts().take_while(|it| *it != node).filter(|it| it.kind() == "import_statement");
    let has_sys = imports.flat_map(Node::parts).any(|it| it.text() == "sys");
    let proposals = templates.iter().flat_map(|it| fillers.fill(it, &[])).map(|(code, cost)| {
        let import = (code.text.contains("sys.") && !has_sys)
            .then(|| format!("import sys{}", layout::newline(node)));
        Proposal::new(
            [before(
                node,
                &(import.unwrap_or_default() + &terminated(&code.text, node.language())),
            )],
            cost,
        )
    });
    proposals.collect()
}

pub fn deletions(node: Node) -> Vec<Proposal> {
    Vec::from_iter(is_loose(node).then(|| Proposal::new([removal(node)], bulk(node))))
}

/// Past its neighbour, out of its block, or into its neighbour's.
pub fn moves(node: Node) -> Vec<Proposal> {
    if !is_loose(node) {
        return Vec::new();
    }
    let code = unindented(node);
    let (previous, next) =
        (neighbour(node, Node::previous_sibling), neighbour(node, Node::next_sibling));
    let mut places = Vec::new();
    if !is_jump(node) {
        places.extend(next.filter(|&it| !is_jump(it)).map(|it| (after(it, &code), 0.2)));
        places
            .extend(previous.filter(|it| !it.is_declaration()).map(|it| (before(it, &code), 0.2)));
        places
            .extend(owner(node).filter(|_| previous.is_none()).map(|it| (before(it, &code), 0.2)));
        let first = next.and_then(Node::body).and_then(|it| statements(it).next());
        places.extend(first.map(|it| (before(it, &code), 0.1)));
        // To the end of its block, where a statement that came too early belongs.
        let last = node
            .parent()
            .filter(|it| it.is_block())
            .and_then(|it| statements(it).take(LONGEST_BLOCK).last());
        let last = last.filter(|it| it.index() > node.index());
        places.extend(last.filter(|&it| !is_jump(it)).map(|it| (after(it, &code), 0.7)));
    }
    let is_fit = !is_jump(node) || !node.language().is_typed();
    places
        .extend(owner(node).filter(|_| next.is_none() && is_fit).map(|it| (after(it, &code), 0.0)));
    let last = previous.and_then(|it| {
        it.descendants().rfind(|&inner| inner.is_statement() && owner(inner) == Some(it))
    });
    places.extend(last.filter(|&it| !is_jump(it)).map(|it| (after(it, &code), 0.0)));
    // A line that is removed must not take the place of the new one with it.
    let (gone, has_own_line) = (removal(node), layout::starts_its_line(node));
    let moved = |(mut added, cost): (Change, f32)| {
        if gone.text.is_empty()
            && has_own_line
            && gone.range.contains(&added.range.start)
            && added.range.is_empty()
        {
            let text = added.text.trim_start_matches(['\r', '\n']);
            added = Change::new(
                gone.range.end..gone.range.end,
                format!("{text}{}", layout::newline(node)),
            );
        }
        Proposal::new([gone.clone(), added], cost + bulk(node))
    };
    places.into_iter().map(moved).collect()
}

/// Gives a variable that a loop changes its first value again, at the start of each round.
pub fn resets<'t>(program: &Program<'t>, node: Node<'t>) -> Vec<Proposal> {
    let is_first = node.is_statement() && neighbour(node, Node::previous_sibling).is_none();
    let Some(repeated) = is_first.then(|| owner(node)).flatten().filter(|it| it.is_loop()) else {
        return Vec::new();
    };
    let reset = |variable: &Variable<'t>| {
        let is_changed = |it: &Node| !program.is_value(*it) || variable.rough_type.is_container();
        let inside = variable
            .mentions
            .iter()
            .filter(|&&it| repeated.body().is_some_and(|body| body.contains(it)));
        inside.copied().find(is_changed).filter(|_| !repeated.contains(variable.origin))?;
        let is_plain = |it: &Node| !it.text().contains(['\n', '{']) && !it.text().contains("input");
        let is_zeroed = variable.rough_type.depth == 0
            && !variable.rough_type.is_container()
            && node.language().is_typed();
        let value = variable.initial_value().map(|it| Some(it).filter(is_plain).map(Node::text));
        let value = value.unwrap_or(is_zeroed.then_some("0"))?;
        Some(terminated(&format!("{} = {value}", variable.name()), node.language()))
    };
    let codes = program.visible(node).into_iter().filter_map(reset).take(MOST_FILLERS).enumerate();
    codes.map(|(rank, code)| Proposal::new([before(node, &code)], rank as f32 * FURTHER)).collect()
}

/// Makes a statement depend on the `if` before it, or an `else if` stand alone.
pub fn elses(node: Node) -> Vec<Proposal> {
    if node.kind() == "else" && !is_python(node) {
        let next = node.next_sibling().filter(|it| it.kind() == "if_statement");
        return Vec::from_iter(next.map(|it| {
            Proposal::new([Change::new(node.range().start..it.range().start, "")], 0.0)
        }));
    }
    let is_open = |it: &Node| {
        let mut chain = it.descendants().filter(|inner| {
            inner.kind() == "else" && statement_of(*inner).and_then(first_of_chain) == Some(*it)
        });
        it.kind() == "if_statement"
            && chain.all(|it| it.next_sibling().is_some_and(|it| it.kind() == "if_statement"))
    };
    let previous = is_loose(node).then(|| neighbour(node, Node::previous_sibling)).flatten();
    let text = match previous.filter(is_open) {
        None => return Vec::new(),
        Some(_) if is_python(node) => {
            let inner = format!("{}{}    ", layout::newline(node), layout::indent(node));
            format!("else:{inner}{}", node.text().replace('\n', "\n    "))
        }
        Some(_) => format!("else {}", node.text()),
    };
    // The change spans both statements, since neither makes sense alone.
    let start = previous.map_or(0, |it| it.range().start);
    let kept = &node.tree().text()[start..node.range().start];
    vec![Proposal::new([Change::new(start..node.range().end, kept.to_owned() + &text)], 0.0)]
}

/// Repeats a statement from nearby before or after this one.
pub fn copies<'t>(program: &Program<'t>, node: Node<'t>) -> Vec<Proposal> {
    if !node.is_statement() {
        return Vec::new();
    }
    let fillers = Fillers::new(program, node);
    let is_simple = |it: &Node| it.kind() == "expression_statement" && !it.text().contains('\n');
    let mut near = Vec::from_iter(node.function().descendants().filter(is_simple));
    near.sort_by_key(|it| it.index().abs_diff(node.index()));
    let near = near.into_iter().filter(|&it| fillers.could_be_here(it)).take(MOST_FILLERS);
    let places: &[fn(Node, &str) -> Change] =
        if is_jump(node) { &[before] } else { &[before, after] };
    let proposals = near.enumerate().flat_map(|(rank, copied)| {
        places
            .iter()
            .map(move |place| Proposal::new([place(node, copied.text())], rank as f32 * FURTHER))
    });
    proposals.collect()
}
