//! Marking a validator's source, so that our header knows what each loop does.

use std::ops::Range;

use turnwise_shape::Expr;
use turnwise_syntax::{Language, Node, Tree};

use super::calls::{check_of, is_peek, read_of, reads_any_letter};
use super::flow::{branches, enclosing_loop, exits};
use super::translate::{Term, Translator};
use crate::formula;

/// Some bytes of the source, and what replaces them.
type Edit = (Range<usize>, String);

/// The characters on which a loop goes on, and those on which it ends.
struct Choice {
    more: String,
    end: String,
}

/// The source with each loop announced to our header, so that a read knows its round, and
/// with `assert` as a check like any other. No line moves.
///
/// A loop that looks at the next character is told which to see, and one that takes digits one by
/// one reads a whole number.
pub fn with_marked_loops(source: &str) -> String {
    let mut marked = source.to_owned();
    let Some(tree) = Tree::parse(Language::Cpp, source) else { return marked };
    let mut edits: Vec<_> = tree.root().descendants().filter_map(edit).collect();
    edits.sort_by_key(|(range, _)| range.start);
    edits.into_iter().rev().for_each(|(range, text)| marked.replace_range(range, &text));
    marked
}

fn edit(node: Node) -> Option<Edit> {
    let (word, parent) = (node.text(), node.parent()?);
    let text = match node.kind() {
        // The grammar leaves the body of a macro unparsed.
        "preproc_arg" if parent.kind() != "preproc_call" => with_marked_loops(word),
        "while" if parent.kind() == "do_statement" => return None,
        "for" | "while" | "do" => match digit_ends(parent) {
            Some(ends) => format!("TURNWISE_DIGITS({ends:?}) {word}"),
            None => format!("TURNWISE_{word}"),
        },
        "identifier" if word == "assert" && node.field() == "function" => {
            "TURNWISE_assert".to_owned()
        }
        _ if is_peek(node) || reads_any_letter(node) => {
            let ends = enclosing_loop(node).and_then(digit_ends);
            let Choice { more, end } =
                ends.map(|end| Choice { more: end.clone(), end }).or_else(|| choice(node))?;
            let peek = format!("inf.turnwise_peek({more:?}, {end:?})");
            // A separator that decides whether the loop goes on is no value of its own.
            let is_separator = more != end && more.len() == 1 && end.len() == 1;
            if is_peek(node) {
                peek
            } else {
                is_separator.then(|| format!("inf.readChar({peek})"))?
            }
        }
        _ => return None,
    };
    Some((node.range(), text))
}

/// What ends a loop that does nothing but take digits.
fn digit_ends(repeated: Node) -> Option<String> {
    let mut reads = repeated.descendants().filter(|&it| read_of(it).is_some());
    let takes_letters =
        repeated.is_loop() && reads.next().is_some_and(reads_any_letter) && reads.next().is_none();
    let looks =
        repeated.descendants().filter(|&it| takes_letters && (is_peek(it) || reads_any_letter(it)));
    let choices = looks.filter(|&it| enclosing_loop(it) == Some(repeated)).filter_map(choice);
    choices.into_iter().find(|it| it.more == "0123456789" && it.end != it.more).map(|it| it.end)
}

/// What the tests around a call allow its character to be. `None` if they say nothing of it.
fn choice(call: Node) -> Option<Choice> {
    let repeated = enclosing_loop(call);
    let within = repeated.unwrap_or(call.function());
    let statement = |node: Node| node.upwards().find(|it| it.is_statement()).map(Node::index);
    let is_same =
        |it: Node| it == call || (is_peek(call) && is_peek(it) && statement(it) == statement(call));
    let reads = |it: Node| is_same(it).then_some(Term::Number(Expr::Field(0)));
    let (mut goes_on, mut allowed) = (Vec::new(), Vec::new());
    let test = repeated.and_then(|it| it.child("condition"));
    goes_on
        .extend(test.and_then(|test| Translator::new(&reads, None).check(Some((test, true)), &[])));
    let leaving = ["break_statement", "return_statement"];
    for node in within.descendants().filter(|&it| enclosing_loop(it) == repeated) {
        let guards = [branches(node, within), exits(node, within, &leaving)].concat();
        let check = |test| Translator::new(&reads, None).check(test, &guards);
        match check_of(node) {
            Some(test) => allowed.extend(check(test)),
            None if leaving.contains(&node.kind()) && repeated.is_some() => {
                goes_on.extend(check(None));
            }
            None => {}
        }
    }
    let holds = |tests: &[Expr], letter: char| {
        let about_it = tests.iter().flat_map(formula::conjuncts).filter(|it| !it.uses().is_empty());
        about_it.into_iter().all(|it| it.value(&[letter as i64]) != Some(0))
    };
    let letters = || std::iter::once('\n').chain(' '..='~');
    let (more, end): (String, String) =
        letters().filter(|&it| holds(&allowed, it)).partition(|&it| holds(&goes_on, it));
    let end = if end.is_empty() { more.clone() } else { end };
    (1..letters().count()).contains(&more.len()).then_some(Choice { more, end })
}
