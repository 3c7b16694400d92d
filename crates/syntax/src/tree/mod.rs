//! Parsing, and the flat form of the result.

mod kotlin;
mod macros;
mod node;

use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, ParseState, Parser};

use crate::Language;
pub(crate) use macros::MACRO_LOOP;
pub use node::Node;

/// A megabyte of real code takes a tenth of this. Recovery from errors can take without end.
const PATIENCE: Duration = Duration::from_secs(3);

/// In the order of [`Language`].
static GRAMMARS: LazyLock<[tree_sitter::Language; 7]> = LazyLock::new(|| {
    [
        tree_sitter_python::LANGUAGE,
        tree_sitter_java::LANGUAGE,
        tree_sitter_c::LANGUAGE,
        tree_sitter_cpp::LANGUAGE,
        tree_sitter_javascript::LANGUAGE,
        tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        tree_sitter_kotlin_sg::LANGUAGE,
    ]
    .map(Into::into)
});

/// A source and its syntax.
#[derive(Debug)]
pub struct Tree {
    language: Language,
    text: String,
    /// Each before its children, so that a node's descendants follow it.
    nodes: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    pub kind: &'static str,
    pub field: &'static str,
    pub range: Range<usize>,
    pub line: usize,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    pub is_named: bool,
    pub has_error: bool,
}

impl Tree {
    /// What the grammar does not know becomes a node that [has an error](Node::has_error). `None` if
    /// that takes seconds.
    pub fn parse(language: Language, text: &str) -> Option<Self> {
        let grammar = &GRAMMARS[language as usize];
        let parsed = parse(grammar, text.as_bytes())?;
        let mut nodes = flatten(grammar, &parsed);
        for index in (1..nodes.len()).filter(|_| language == Language::Kotlin) {
            let parent = nodes[index].parent.expect("only the root has none");
            nodes[index].field =
                kotlin::field(nodes[parent].kind, nodes[index].kind, index == parent + 1);
        }
        let tree = Self { language, text: text.to_owned(), nodes };
        let Some(masked) = macros::with_loops_masked(&tree) else { return Some(tree) };
        let mut nodes = flatten(grammar, &parse(grammar, &masked)?);
        for node in nodes.iter_mut().filter(|it| it.kind == "if_statement") {
            if !text[node.range.clone()].starts_with("if") {
                node.kind = MACRO_LOOP;
            }
        }
        Some(Self { nodes, ..tree })
    }

    /// Its language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The source.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The node of the whole source.
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    /// Whether it defines a class or a structure of this name, or in JavaScript a function.
    pub fn defines(&self, name: &str) -> bool {
        let is_definition = |it: &Node| {
            it.body().or(it.child("value")).or(it.child("parameters")).is_some()
                || it.kind() == "type_definition"
                    && it.child("type").is_some_and(|it| it.body().is_some())
        };
        self.root().descendants().filter(is_definition).any(|it| it.defined_name() == Some(name))
    }

    /// The node of this [index](Node::index).
    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    /// The innermost node that holds all of these bytes.
    pub fn covering(&self, range: Range<usize>) -> Node<'_> {
        let index = self.nodes.partition_point(|it| it.range.start <= range.start);
        let last = Node { tree: self, index: index.saturating_sub(1) };
        last.upwards().find(|node| node.range().end >= range.end).unwrap_or(self.root())
    }
}

fn parse(grammar: &tree_sitter::Language, text: &[u8]) -> Option<tree_sitter::Tree> {
    let (mut parser, start) = (Parser::new(), Instant::now());
    parser.set_language(grammar).expect("the grammars suit this tree-sitter");
    let mut progress = |_: &ParseState| match start.elapsed() > PATIENCE {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut |at, _| text.get(at..).unwrap_or_default(), None, Some(options))
}

fn flatten(grammar: &'static tree_sitter::Language, parsed: &tree_sitter::Tree) -> Vec<Entry> {
    let (mut nodes, mut cursor, mut parent) = (Vec::<Entry>::new(), parsed.walk(), None);
    loop {
        let node = cursor.node();
        if !node.is_extra() || node.is_error() {
            let field = cursor.field_id().and_then(|id| grammar.field_name_for_id(id.get()));
            nodes.push(Entry {
                kind: grammar.node_kind_for_id(node.kind_id()).unwrap_or_default(),
                field: field.unwrap_or_default(),
                range: node.byte_range(),
                line: node.start_position().row + 1,
                parent,
                end: nodes.len() + 1,
                is_named: node.is_named(),
                has_error: node.has_error(),
            });
            if cursor.goto_first_child() {
                parent = Some(nodes.len() - 1);
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            let Some(closed) = parent.filter(|_| cursor.goto_parent()) else { return nodes };
            nodes[closed].end = nodes.len();
            // In Python, a comment after a block's last statement counts as part of the block.
            let last = nodes[nodes.len() - 1].range.end;
            nodes[closed].range.end = last.max(nodes[closed].range.start);
            parent = nodes[closed].parent;
        }
    }
}
