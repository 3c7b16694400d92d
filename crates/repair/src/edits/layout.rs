//! Adding and removing whole statements, in the layout of the code around them.

use turnwise_syntax::Node;

use super::is_python;
use crate::change::Change;

pub fn newline(node: Node) -> &'static str {
    if node.tree().text().split('\n').next().is_some_and(|line| line.ends_with('\r')) {
        "\r\n"
    } else {
        "\n"
    }
}

/// What comes before a node on its line.
fn lead(node: Node<'_>) -> &str {
    let before = &node.tree().text()[..node.range().start];
    &before[before.rfind('\n').map_or(0, |at| at + 1)..]
}

/// What comes after it on its last line.
fn trail(node: Node<'_>) -> &str {
    let after = &node.tree().text()[node.range().end..];
    &after[..after.find(['\r', '\n']).unwrap_or(after.len())]
}

pub fn starts_its_line(node: Node) -> bool {
    lead(node).trim().is_empty()
}

fn ends_its_line(node: Node) -> bool {
    let rest = trail(node).trim();
    rest.is_empty() || rest.starts_with(if is_python(node) { "#" } else { "//" })
}

pub fn indent(node: Node<'_>) -> &str {
    let lead = lead(node);
    &lead[..lead.len() - lead.trim_start().len()]
}

/// A statement's text, as if it had no indent.
pub fn unindented(statement: Node) -> String {
    statement.text().replace(&format!("\n{}", indent(statement)), "\n")
}

fn is_in_block(statement: Node) -> bool {
    statement.parent().is_some_and(Node::is_block)
}

/// What separates a statement from a new one beside it, and the new one's text.
fn beside(statement: Node, code: &str, has_own_line: bool) -> (String, String) {
    let gap = match has_own_line {
        true => format!("{}{}", newline(statement), indent(statement)),
        false => if is_python(statement) { "; " } else { " " }.to_owned(),
    };
    (gap, code.replace('\n', &format!("\n{}", indent(statement))))
}

pub fn before(statement: Node, code: &str) -> Change {
    let (start, (gap, code)) =
        (statement.range().start, beside(statement, code, starts_its_line(statement)));
    match is_in_block(statement) {
        true => Change::new(start..start, code + &gap),
        false => Change::new(statement.range(), format!("{{ {code} {} }}", statement.text())),
    }
}

pub fn after(statement: Node, code: &str) -> Change {
    let has_own_line = starts_its_line(statement) && ends_its_line(statement);
    let end = statement.range().end + if has_own_line { trail(statement).len() } else { 0 };
    let (gap, code) = beside(statement, code, has_own_line);
    match is_in_block(statement) {
        true => Change::new(end..end, gap + &code),
        false => Change::new(statement.range(), format!("{{ {} {code} }}", statement.text())),
    }
}

pub fn removal(statement: Node) -> Change {
    let (range, text) = (statement.range(), statement.tree().text());
    let is_alone = statement.parent().is_some_and(|it| it.parts().nth(1).is_none());
    let has_own_line = starts_its_line(statement) && trail(statement).trim().is_empty();
    match (is_python(statement), is_in_block(statement)) {
        (true, _) if is_alone || !has_own_line => Change::new(range, "pass"),
        (false, false) => Change::new(range, "{}"),
        _ if has_own_line => {
            let end = text[range.end..].find('\n').map_or(text.len(), |at| range.end + at + 1);
            Change::new(range.start - lead(statement).len()..end, "")
        }
        _ => Change::new(range, ""),
    }
}
