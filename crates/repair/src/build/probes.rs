//! Probes in a source, and what they report. [`turnwise_runner::Choice`] lists them.

use std::collections::HashMap;
use std::time::Duration;

use turnwise_syntax::{Language, Node, Tree};

use super::owned;
use crate::change::{Wrap, wrapped};

/// `signed` stands for `int`, which solutions like to redefine.
const DECLARATIONS: &str = "extern signed turnwise_variant; void turnwise_hit(signed); signed turnwise_nudge(void); \
    void turnwise_seen(signed, long double); void turnwise_length(signed, long long);";

/// What the statements of one run did, by their nodes' indices.
#[derive(Clone, Default)]
pub struct Hits {
    pub each: HashMap<usize, Hit>,
    pub last: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Hit {
    pub count: u64,
    /// Until the next statement began.
    pub time: Duration,
}

pub fn name(language: Language, probe: &str) -> String {
    format!("turnwise{}{probe}", if language == Language::Java { ".Probe." } else { "_" })
}

/// A source with what its probes need. A hasty one is not optimised.
pub fn runnable(language: Language, source: String, is_hasty: bool) -> String {
    match language {
        Language::Java => Tree::parse(language, &source).map_or(source, |tree| with_ticks(&tree)),
        Language::C | Language::Cpp => {
            // A precompiled header is used only if nothing comes before it.
            let header = source.find("<bits/stdc++.h>").filter(|&at| !source[..at].contains("#if"));
            let at = header.and_then(|at| Some(at + source[at..].find('\n')? + 1)).unwrap_or(0);
            let pragma = if is_hasty { "#pragma GCC optimize(\"O0\")\n" } else { "" };
            let (open, close) =
                if language == Language::Cpp { ("extern \"C\" {", "}") } else { ("", "") };
            format!("{}{pragma}{open}{DECLARATIONS}{close}\n{}", &source[..at], &source[at..])
        }
        _ => source,
    }
}

fn with_ticks(tree: &Tree) -> String {
    let owners = tree.root().descendants().filter(|it| it.is_loop() || it.is_function());
    let tick = name(Language::Java, "tick();");
    let wraps = owners.filter_map(|owner| match owner.body()? {
        body if body.kind() == "block" => {
            Some(Wrap::new(body.range().start + 1..body.range().start + 1, &tick, ""))
        }
        body => owner.is_loop().then(|| Wrap::new(body.range(), format!("{{{tick}"), "}")),
    });
    wrapped(tree.text(), wraps.collect())
}

/// Has an expression worked out just before a statement.
pub fn before(statement: Node, call: &str) -> Wrap {
    let (range, text) = (statement.range(), statement.tree().text());
    let start = range.start..range.start;
    match statement.language() {
        Language::Python if statement.descendants().any(|it| it.kind() == "block") => {
            let indent = &text[text[..range.start].rfind('\n').map_or(0, |at| at + 1)..range.start];
            Wrap::new(start, format!("{call}\n{indent}"), "")
        }
        _ if statement.parent().is_some_and(Node::is_block) => {
            Wrap::new(start, format!("{call}; "), "")
        }
        _ => Wrap::new(range, format!("{{{call}; "), "}"),
    }
}

/// Whether a probe can be put before it.
pub fn is_probed(node: Node) -> bool {
    let is_constant = || node.function().children().any(|it| it.text() == "constexpr");
    node.is_statement()
        && !node.kind().contains("import")
        && node.parent_kind() != "labeled_statement"
        && !node.previous_sibling().is_some_and(Node::has_error)
        && !(node.language() == Language::Cpp && is_constant())
}

/// The source with each statement counted and timed.
pub fn counted(tree: &Tree) -> String {
    let hit = name(tree.language(), "hit");
    let statements = tree.root().descendants().filter(|&it| is_probed(it));
    // A native probe has room for only so many, so they are numbered apart from the other nodes.
    let wraps = statements.enumerate().map(|(number, it)| before(it, &format!("{hit}({number})")));
    runnable(tree.language(), wrapped(tree.text(), wraps.collect()), false)
}

/// Has the value or the length of an expression reported under a number.
pub fn seen(node: Node, number: usize, is_container: bool) -> Wrap {
    let (language, code) = (node.language(), node.text());
    match language.is_native() {
        true if is_container => Wrap::new(
            node.range(),
            format!("({}", owned(number, &format!("turnwise_length({number}, ({code}).size()),"))),
            ")",
        ),
        true => Wrap::new(
            node.range(),
            format!("({}", owned(number, &format!("turnwise_seen({number}, {code}),"))),
            ")",
        ),
        false => Wrap::new(node.range(), format!("{}({number}, ", name(language, "seen")), ")"),
    }
}

/// The words after `turnwise-` on each line of a report.
pub fn records(errors: &str) -> impl DoubleEndedIterator<Item = (&str, usize, &str)> {
    errors.lines().filter_map(|line| {
        let (kind, rest) = line.rsplit_once("turnwise-")?.1.split_once(' ')?;
        let (number, rest) = rest.split_once(' ').unwrap_or((rest, ""));
        Some((kind, number.parse().ok()?, rest))
    })
}

impl Hits {
    /// `statements` are the indices of the probed nodes.
    pub fn read(errors: &str, statements: &[usize]) -> Self {
        let mut hits = Self::default();
        for (kind, number, rest) in records(errors) {
            let mut numbers = rest.split(' ').flat_map(str::parse::<u64>);
            match (kind, statements.get(number), numbers.next().zip(numbers.next())) {
                ("hit", Some(&index), Some((count, nanoseconds))) => {
                    hits.each.insert(index, Hit { count, time: Duration::from_nanos(nanoseconds) });
                }
                ("last", index, _) => hits.last = index.copied(),
                _ => {}
            }
        }
        hits
    }

    pub fn of(&self, statement: Node) -> Hit {
        self.each.get(&statement.index()).copied().unwrap_or_default()
    }
}
