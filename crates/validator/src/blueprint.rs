//! What has been learnt of a validator, as plain data that can be stored.

use serde::{Deserialize, Serialize};
use turnwise_shape::Shape;
use turnwise_shape::backend::{Gaps, Spelling};

use crate::growth::Growth;
use crate::source::Literals;
use crate::wire::{Node, NodeId, NodeKind};

/// All that is needed to make inputs with a validator, without learning it again.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Blueprint {
    /// A shape in which node 7 is `v7`, with stand-ins for what the language cannot spell.
    pub(super) text: String,
    /// The same without the rules that are stricter than their checks, if there are such.
    pub(super) looser_text: Option<String>,
    pub(super) nodes: Vec<Node>,
    /// By node.
    pub(super) parts: Vec<Part>,
    pub(super) literals: Literals,
    pub(super) examples: Vec<String>,
    /// Ways to large inputs, where random ones are refused.
    pub(super) growths: Vec<Growth>,
    pub(super) gaps: Gaps,
}

/// What the text does not say of a node.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub places: u32,
    /// Every letter that its pattern allows. Only the first so many are known to pass the checks.
    pub alphabet: Vec<u8>,
    pub usable: usize,
    /// Whether other letters are valid too, though random words with them are not.
    pub has_more_letters: bool,
    pub choices: Vec<String>,
    /// Whether it is a loop whose last round only says that it ends, as `0 0` does.
    pub is_closed: bool,
    pub fixups: Vec<Fixup>,
}

/// A change to a node's wishes, for a rule that no shape can state.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Fixup {
    /// A square grid is its own mirror image.
    Symmetric,
    /// Each value is one that this earlier node has had.
    Among(NodeId),
    Prime,
    /// The letter is never first, last or doubled, as a space between words is.
    Separator(u8),
    /// The two brackets are balanced.
    Balanced(u8, u8),
    /// No letter comes twice in a word.
    Unrepeated,
    /// The letter at this place in each word is one of these. The first is at 1, the last at 0, and
    /// those before it below 0.
    Letter(i64, Vec<u8>),
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Blueprint").field(&self.text).finish()
    }
}

impl Blueprint {
    /// Also gives each field's node.
    pub(super) fn shape(&self) -> Option<(Shape, Vec<Option<NodeId>>)> {
        self.parse(&self.text, |part| part.usable)
    }

    /// The same without the rules that are stricter than their checks, if there are such.
    pub(super) fn looser_shape(&self) -> Option<(Shape, Vec<Option<NodeId>>)> {
        let usable = |it: &Part| if it.has_more_letters { it.alphabet.len() } else { it.usable };
        self.parse(self.looser_text.as_ref()?, usable)
    }

    fn parse(
        &self,
        text: &str,
        usable: impl Fn(&Part) -> usize,
    ) -> Option<(Shape, Vec<Option<NodeId>>)> {
        let mut shape = Shape::parse(text).ok()?;
        let nodes: Vec<Option<NodeId>> =
            shape.field_names().map(|name| name.strip_prefix('v')?.parse().ok()).collect();
        let spelling = |node: NodeId| match (self.nodes[node].kind, &self.parts[node]) {
            (NodeKind::Integer, _) => Spelling::Unchanged,
            (NodeKind::Real, part) => Spelling::Decimal(part.places),
            (NodeKind::Loop | NodeKind::Rest, _) => Spelling::Hidden,
            (NodeKind::Word, part) if part.choices.is_empty() => {
                Spelling::Letters(part.alphabet.clone(), usable(part))
            }
            (NodeKind::Word, part) => Spelling::Choice(part.choices.clone()),
        };
        shape.respell(nodes.iter().enumerate().filter_map(|(field, node)| {
            let node = node.filter(|&it| it < self.nodes.len().min(self.parts.len()))?;
            Some((field, self.parts[node].name.clone(), spelling(node)))
        }));
        Some((shape, nodes))
    }
}
