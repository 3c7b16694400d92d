//! The values that were involved in a crash.

use std::collections::HashMap;

use turnwise_runner::{Choice, Loaded};
use turnwise_syntax::{Language, Node};
use turnwise_text::{Message, message};

use crate::CATALOGUE;
use crate::build::{owners, probes};
use crate::change::wrapped;
use crate::edits::has_effect;
use crate::lab::{Bench, Step, Test};
use crate::program::{Program, RoughType, statement_of};
use crate::tuning::tests::COUNTEREXAMPLE_TIME;

const MOST_VALUES: usize = 6;

/// Of the lines in a stack trace, the innermost that is not in a reader or a writer.
pub fn line(program: &Program, trace: &[usize]) -> Option<usize> {
    let is_own = |line: &usize| {
        program
            .tree
            .root()
            .descendants()
            .find(|it| it.line() == *line)
            .is_some_and(|it| !program.is_plumbing(it))
    };
    trace.iter().copied().find(is_own).or(trace.first().copied())
}

/// Such as "i = 5, a has length 5", as they last were on this line of a run that crashed.
pub fn values<'t>(
    bench: &mut dyn Bench,
    program: &Program<'t>,
    line: usize,
    test: &Test,
) -> Step<Option<Message>> {
    let on_line = program.tree.root().descendants().filter(|it| it.line() == line);
    let Some(statement) = on_line.clone().find(|&it| probes::is_probed(it)) else {
        return Ok(None);
    };
    let mut watched = Vec::from_iter(on_line.filter(|&it| is_involved(program, it)).zip(1..));
    for _ in 0..3 {
        let source = watching(program, statement, &watched);
        let Loaded::Refused(lines) = bench.load(&source)? else {
            let attempt = bench.run(Choice::default(), test, COUNTEREXAMPLE_TIME)?;
            let has_crashed =
                attempt.ending.is_exit() && attempt.ending != turnwise_runner::Ending::Finished;
            return Ok(has_crashed.then(|| listed(&attempt.errors, &watched)).flatten());
        };
        let refused = owners(&source, &lines);
        watched.retain(|(_, number)| !refused.contains(number) && !refused.is_empty());
    }
    Ok(None)
}

/// Whether it is a variable, or a container, an index or a divisor.
fn is_involved<'t>(program: &Program<'t>, node: Node<'t>) -> bool {
    let place = node
        .dressed()
        .parent()
        .and_then(|it| if it.kind() == "subscript_argument_list" { it.parent() } else { Some(it) });
    let is_divisor = node.dressed().field() == "right"
        && matches!(
            place.and_then(Node::operator).map(Node::text),
            Some("/" | "%" | "//" | "/=" | "%=" | "//=")
        );
    let is_wanted =
        program.variable(node).is_some() || is_divisor || place.is_some_and(Node::is_subscript);
    let rough_type = program.type_of(node);
    // C gives no length of an array, and takes no comma expression as a place to store in.
    let is_shown = !node.language().is_native()
        || rough_type == RoughType::NUMBER
        || (node.language() == Language::Cpp
            && (rough_type.is_container() || rough_type.is_text()));
    let is_literal = node.is_number() || node.is_string();
    is_wanted
        && is_shown
        && !is_literal
        && program.is_value(node)
        && !has_effect(node)
        && statement_of(node).is_some()
        && node.kind() != "type_identifier"
}

fn watching<'t>(program: &Program<'t>, statement: Node, watched: &[(Node<'t>, usize)]) -> String {
    let language = program.language();
    let start = probes::before(statement, &format!("{}(0, 0)", probes::name(language, "seen")));
    let each = watched.iter().map(|&(node, number)| {
        probes::seen(node, number, program.type_of(node) != RoughType::NUMBER)
    });
    let source = probes::runnable(
        language,
        wrapped(program.tree.text(), [start].into_iter().chain(each).collect()),
        false,
    );
    // So that a wrong index into a container ends the run there, with its values still the last.
    if language == Language::Cpp {
        format!("#define _GLIBCXX_ASSERTIONS\n{source}")
    } else {
        source
    }
}

fn listed(errors: &str, watched: &[(Node, usize)]) -> Option<Message> {
    let mut last = HashMap::new();
    for (kind, number, value) in probes::records(errors).rev().take_while(|it| it.1 != 0) {
        if let Some((node, _)) = watched.iter().find(|it| it.1 == number) {
            last.entry(node.text()).or_insert((kind, value));
        }
    }
    let each = watched.iter().filter_map(|(node, _)| {
        let (kind, value) = last.remove(node.text())?;
        let text = if kind == "length" { message!("has-length") } else { message!("has-value") };
        Some(text.with("name", node.text()).with("value", value))
    });
    each.take(MOST_VALUES).reduce(|list, next| message!("and-value", list = list, next = next))
}
