//! What has been learnt of a validator, as plain data that can be stored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use turnwise_shape::Shape;
use turnwise_shape::backend::Spelling;

use super::source::Literals;
use super::wire::{Node, NodeId, NodeKind};
use super::{Driver, Validator};

/// For each node or field, the index of its counterpart.
type Links = Vec<Option<usize>>;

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
    pub(super) is_exact: bool,
    pub(super) hard_check: Option<usize>,
    /// A word or a loop that nothing seems to limit.
    pub(super) unlimited: Option<usize>,
    /// Set if long inputs are never accepted, and so not worth making.
    pub(super) most_atoms: Option<u64>,
}

/// What the text does not say of a node.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub places: u32,
    pub is_narrowed: bool,
    /// Every letter that its pattern allows. Only the first so many are known to pass the checks.
    pub alphabet: Vec<u8>,
    pub usable: usize,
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
    /// The cells on a square grid's diagonal are all this number, or this letter.
    Diagonal(i64),
    /// Each value is one that this earlier node has had.
    Among(NodeId),
    Prime,
    /// The letter is never first, last or doubled, as a space between words is.
    Separator(u8),
    /// The two brackets are balanced.
    Balanced(u8, u8),
    /// No letter comes twice in a word.
    Unrepeated,
    /// The letter at this place in each word is one of these.
    Letter(usize, Vec<u8>),
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Blueprint").field(&self.text).finish()
    }
}

impl Blueprint {
    /// The shape of the inputs that this validator accepts. It must be the one that was learnt.
    pub fn into_shape(self, validator: Arc<dyn Validator>) -> Option<Shape> {
        Some(self.into_shape_and_driver(validator)?.0)
    }

    pub(super) fn into_shape_and_driver(
        self,
        validator: Arc<dyn Validator>,
    ) -> Option<(Shape, Arc<Driver>)> {
        let (shape, fields, nodes) = self.parse(&self.text)?;
        let looser = self.looser_text.as_ref().and_then(|text| self.parse(text));
        let looser = looser.filter(|it| it.2 == nodes).map(|it| it.0);
        let driver = Arc::new(Driver { validator, blueprint: self, looser, fields, nodes });
        Some((shape.with_backend(driver.clone()), driver))
    }

    /// Also gives each node's field, and each field's node.
    fn parse(&self, text: &str) -> Option<(Shape, Links, Links)> {
        let mut shape = Shape::parse(text).ok()?;
        let nodes: Links =
            shape.field_names().map(|name| name.strip_prefix('v')?.parse().ok()).collect();
        let mut fields = vec![None; self.nodes.len()];
        for (field, node) in nodes.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
            let part = self.parts.get(node)?;
            let spelling = match self.nodes.get(node)?.kind {
                NodeKind::Integer => Spelling::Unchanged,
                NodeKind::Real => Spelling::Decimal(part.places),
                NodeKind::Loop => Spelling::Hidden,
                NodeKind::Word if part.choices.is_empty() => {
                    Spelling::Letters(part.alphabet.clone(), part.usable)
                }
                NodeKind::Word => Spelling::Choice(part.choices.clone()),
            };
            shape.respell(field, &part.name, spelling);
            fields[node].get_or_insert(field);
        }
        Some((shape, fields, nodes))
    }
}
