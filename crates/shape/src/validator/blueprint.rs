//! What has been learnt of a validator, as plain data that can be stored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::source::Literals;
use super::touch::Touch;
use super::wire::{Node, NodeKind};
use super::{Driver, Validator};
use crate::tree::{Domain, Kind, Shape};

/// All that is needed to make inputs with a validator, without learning it again.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Blueprint {
    /// A shape in which node 7 is `v7`, with stand-ins for what the language cannot spell.
    pub(super) text: String,
    pub(super) nodes: Vec<Node>,
    /// By node.
    pub(super) parts: Vec<Part>,
    pub(super) literals: Literals,
    pub(super) examples: Vec<String>,
    pub(super) is_exact: bool,
    pub(super) hard_check: Option<usize>,
}

/// What the text does not say of a node.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub places: u32,
    /// Every letter that its pattern allows. Only the first so many are known to pass the checks.
    pub alphabet: Vec<u8>,
    pub usable: usize,
    pub choices: Vec<String>,
    /// Whether it is a loop whose last round only says that it ends, as `0 0` does.
    pub is_closed: bool,
    pub touches: Vec<Touch>,
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Blueprint").field(&self.text).finish()
    }
}

impl Blueprint {
    /// The shape of the inputs that this validator accepts. It must be the one that was learnt.
    pub fn into_shape(self, validator: Arc<dyn Validator>) -> Option<Shape> {
        let mut shape = Shape::parse(&self.text).ok()?;
        let (mut fields, mut nodes) =
            (vec![None; self.nodes.len()], vec![None; shape.fields.len()]);
        for (id, field) in shape.fields.iter_mut().enumerate() {
            let Some(Ok(node)) = field.name.strip_prefix('v').map(str::parse::<usize>) else {
                continue;
            };
            let part = self.parts.get(node)?;
            match (&mut field.kind, self.nodes.get(node)?.kind) {
                (Kind::Letters { alphabet, .. }, _) => {
                    alphabet.clone_from(&part.alphabet);
                    field.domain = Domain::indices(part.usable);
                }
                (kind @ Kind::Number, NodeKind::Word) => *kind = Kind::Choice(part.choices.clone()),
                (kind, NodeKind::Real) => *kind = Kind::Decimal(part.places),
                (kind, NodeKind::Loop) => *kind = Kind::Hidden,
                _ => {}
            }
            field.name.clone_from(&part.name);
            fields[node].get_or_insert(id);
            nodes[id] = Some(node);
        }
        shape.driver = Some(Arc::new(Driver { validator, blueprint: self, fields, nodes }));
        Some(shape)
    }
}
