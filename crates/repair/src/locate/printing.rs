//! Where a solution prints, for when it is wrong on every input and no edit helps.

use turnwise_syntax::Node;
use turnwise_text::{Message, message};

use crate::CATALOGUE;
use crate::program::{head, is_stream};
use crate::search::Search;
use crate::tuning::tests::PANEL;

/// The line of the only statement that prints, if no test passes and there are enough to fill the panel.
pub fn line(search: &Search) -> Option<(usize, Message)> {
    let tests = search.corpus.entries.len();
    (tests >= PANEL && search.corpus.failing().count() == tests).then_some(())?;
    let run = search.suspicion.as_ref()?.keys().map(|&it| search.program.tree.node(it));
    let mut printing = run.filter(|&it| !search.program.is_plumbing(it) && head(it).any(prints));
    let only = printing.next().filter(|_| printing.next().is_none())?;
    Some((only.line(), message!("only-print", tests = tests)))
}

fn prints(node: Node) -> bool {
    let is_call = matches!(
        node.called_name(),
        Some("print" | "println" | "printf" | "puts" | "write" | "log")
    );
    (is_call && !node.text().starts_with("Math.") && !node.text().starts_with("math."))
        || (is_stream(node) && node.text().ends_with("cout"))
}
