//! Code with holes: patterns that match a node, and templates that give its new text.
//!
//! Both are parsed by the solution's own grammar, so `A + B` serves every language.

use turnwise_syntax::{Language, Node, Tree};

use crate::program::precedence::{self, ATOM};

pub enum Pattern {
    Hole(char),
    Token(String),
    Node(&'static str, Vec<Pattern>),
}

pub struct Template {
    pieces: Vec<Piece>,
    precedence: u8,
}

enum Piece {
    Text(String),
    /// With the precedence that its place needs.
    Hole(char, u8),
}

/// An expression as text.
#[derive(Clone, Debug)]
pub struct Term {
    pub text: String,
    pub precedence: u8,
}

impl From<Node<'_>> for Term {
    fn from(node: Node) -> Self {
        Self { text: node.bare().text().to_owned(), precedence: precedence::of(node.bare()) }
    }
}

impl Term {
    pub fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), precedence: ATOM }
    }

    /// Its text for a place that needs this precedence.
    pub fn within(&self, needed: u8) -> String {
        precedence::enclosed(&self.text, self.precedence, needed)
    }
}

impl Pattern {
    pub fn parse(language: Language, code: &str) -> Self {
        with_parsed(language, code, Self::of)
    }

    fn of(node: Node) -> Self {
        let node = node.bare();
        match hole(node) {
            Some(letter) => Self::Hole(letter),
            None if node.is_token() || node.is_string() => Self::Token(node.text().to_owned()),
            None => Self::Node(node.kind(), node.children().map(Self::of).collect()),
        }
    }

    /// Adds what each hole has matched. `accepts` says whether a node suits a hole.
    pub fn matches<'t>(
        &self,
        node: Node<'t>,
        accepts: &impl Fn(char, Node<'t>) -> bool,
        found: &mut Vec<(char, Node<'t>)>,
    ) -> bool {
        let node = node.bare();
        match self {
            Self::Token(text) => node.text() == text,
            &Self::Hole(letter) => {
                found.push((letter, node));
                node.is_named() && accepts(letter, node)
            }
            Self::Node(kind, parts) => {
                node.kind() == *kind
                    && node.children().count() == parts.len()
                    && parts
                        .iter()
                        .zip(node.children())
                        .all(|(part, child)| part.matches(child, accepts, found))
            }
        }
    }
}

impl Template {
    pub fn parse(language: Language, code: &str) -> Self {
        with_parsed(language, code, |root| {
            let (text, mut pieces, mut done) = (root.tree().text(), Vec::new(), root.range().start);
            for (letter, node) in root.descendants().filter_map(|it| Some((hole(it)?, it))) {
                pieces.push(Piece::Text(text[done..node.range().start].to_owned()));
                pieces.push(Piece::Hole(
                    letter,
                    if node == root { 0 } else { precedence::needed(node) },
                ));
                done = node.range().end;
            }
            pieces.push(Piece::Text(
                text[done..root.range().end.min(root.range().start + code.len())].to_owned(),
            ));
            Self { pieces, precedence: precedence::of(root) }
        })
    }

    pub fn holes(&self) -> impl Iterator<Item = char> {
        self.pieces.iter().filter_map(|piece| {
            if let Piece::Hole(letter, _) = piece { Some(*letter) } else { None }
        })
    }

    pub fn fill<'a>(&self, term: impl Fn(char) -> &'a Term) -> Term {
        let (mut text, mut precedence) = (String::new(), self.precedence);
        for piece in &self.pieces {
            match *piece {
                Piece::Text(ref own) => text += own,
                Piece::Hole(letter, 0) => Term { text, precedence } = term(letter).clone(),
                // Two signs in a row would be read as one token.
                Piece::Hole(letter, _)
                    if text.ends_with('-') && term(letter).text.starts_with('-') =>
                {
                    text += &term(letter).within(ATOM);
                }
                Piece::Hole(letter, needed) => text += &term(letter).within(needed),
            }
        }
        Term { text, precedence }
    }
}

fn hole(node: Node) -> Option<char> {
    let letter = node.text().parse::<char>().ok().filter(char::is_ascii_uppercase);
    letter.filter(|_| node.is_token() && node.kind().ends_with("identifier"))
}

/// Parses the code as an expression if it is one, and else as a statement. Of a declaration of
/// `name`, only the type counts.
fn with_parsed<T>(language: Language, code: &str, take: impl FnOnce(Node) -> T) -> T {
    let (open, close) = match language {
        Language::Python => ("", "\n"),
        Language::Java => ("class W { void w() { ", "; } }"),
        _ if language.is_native() => ("void w() { ", "; }"),
        _ => ("", ";"),
    };
    let is_statement = matches!(code, "break" | "continue" | "return") || code.ends_with(" name");
    let mut forms = [("w = (", ")"), ("", "")].into_iter().skip(usize::from(is_statement));
    let parsed = forms.find_map(|(before, after)| {
        let tree = Tree::parse(language, &format!("{open}{before}{code}{after}{close}"))?;
        (!tree.root().has_error()).then_some((tree, open.len() + before.len()))
    });
    let (tree, start) = parsed.unwrap_or_else(|| panic!("{code} is no {}", language.name()));
    take(tree.covering(start..start + code.trim_end_matches(" name").len()))
}
