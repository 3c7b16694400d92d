//! Solutions that talk with their judge, which no input can stand for.

use crate::{Node, Tree};

/// What LeetCode's interactive problems give a solution to ask.
const QUESTIONS: [&str; 6] = ["isBadVersion", "guess", "knows", "rand7", "read4", "commonSetBits"];
const READERS: [&str; 8] =
    ["input", "scanf", "cin", "readline", "readLine", "nextInt", "nextLine", "next"];

/// The judge's function that a source calls and does not define, if there is one.
pub fn judges_function(tree: &Tree) -> Option<&str> {
    let all = tree.root().descendants();
    let is_bare = |call: &Node| {
        call.child("object").is_none() && call.child("function").is_none_or(Node::is_token)
    };
    let is_defined = |name: &str| {
        let defines = |it: &Node| {
            !it.is_call()
                && it.kind() != "declaration"
                && !it.kind().contains("function_declarator")
        };
        all.clone().filter(defines).any(|it| {
            it.defined_name() == Some(name) || it.child("left").is_some_and(|it| it.text() == name)
        })
    };
    let called = all.clone().filter(is_bare).filter_map(Node::called_name);
    QUESTIONS.into_iter().find(|&name| called.clone().any(|it| it == name) && !is_defined(name))
}

/// Whether a program prints a question, as in `? 3 5`, and reads the reply.
pub fn asks_its_judge(tree: &Tree) -> bool {
    let is_question = |it: Node| {
        let text = it.text().trim_start_matches('f').get(1..).unwrap_or_default();
        it.is_string() && text.starts_with('?') && text[1..].starts_with([' ', '"', '\''])
    };
    exchanges(tree).any(|it| it.descendants().any(is_question))
}

/// Whether it sends some output and then reads. Any program may, but an interactive one must.
pub fn reads_after_printing(tree: &Tree) -> bool {
    exchanges(tree).next().is_some()
}

/// The statements that print something which is flushed, shortly before a read.
fn exchanges(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    let has = |node: Node, words: &[&str]| {
        node.descendants().any(|it| it.is_token() && words.contains(&it.text()))
    };
    let statements = tree.root().descendants().filter(|it| it.kind() == "expression_statement");
    statements.filter(move |&statement| {
        let after = std::iter::successors(statement.next_sibling(), |it| it.next_sibling()).take(3);
        has(statement, &["print", "println", "printf", "cout", "write"])
            && after.clone().chain([statement]).any(|it| has(it, &["flush", "fflush", "endl"]))
            && after.into_iter().any(|it| has(it, &READERS))
    })
}
