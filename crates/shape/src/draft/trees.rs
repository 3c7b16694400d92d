//! Edits of the binary trees in a draft, in which each value stays with its node.

use std::ops::Range;

use super::{Draft, encloses};
use crate::ids::FieldId;
use crate::model::{Atom, Item};
use crate::tree::{Edit, Nodes};

impl Draft<'_> {
    /// Where the link of each node is.
    pub fn nodes(&self) -> Vec<usize> {
        let links = Vec::from_iter(self.shape.items().filter_map(|item| Some(item.tree?.links)));
        let is_link = |&at: &usize| links.contains(&self.atoms[at].field);
        (0..self.atoms.len()).filter(is_link).collect()
    }

    /// With a change at the node whose link is the atom at `node`.
    pub fn with_tree_edit(&self, node: usize, edit: Edit) -> Option<Self> {
        let link = *self.atoms.get(node)?;
        let item =
            self.shape.items().find(|it| it.tree.is_some_and(|it| it.links == link.field))?;
        let axes = &self.shape.fields[link.field].axes;
        let (index, mut draft) = (link.path[axes.len() - 1], self.clone());
        let root = node.checked_sub(index as usize)?;
        let gained = draft.reshape(item, root, |nodes| nodes.apply(index, edit));
        if gained != 0 {
            draft.atoms[self.owner(axes[axes.len() - 1]?, link)?].value += gained;
        }
        Some(draft)
    }

    /// Takes these nodes out of each tree whose nodes `count` counts. Returns the trees' fields.
    pub(super) fn remove_nodes(&mut self, count: Atom, items: &Range<u32>) -> Vec<FieldId> {
        let (shape, mut fields) = (self.shape, Vec::new());
        for item in shape.items() {
            let Some(links) = item.tree.map(|tree| tree.links) else { continue };
            let axes = &shape.fields[links].axes;
            if axes.iter().position(|&it| it == Some(count.field)) != Some(axes.len() - 1) {
                continue;
            }
            fields.extend(shape.measured(item.field)..=links);
            for root in self.places_of(links).into_iter().rev() {
                let atom = self.atoms.get(root).filter(|it| it.field == links);
                if atom
                    .is_some_and(|&it| it.path[axes.len() - 1] == 0 && encloses(shape, count, it))
                {
                    self.reshape(item, root, |nodes| nodes.remove(|node| items.contains(&node)));
                }
            }
        }
        fields
    }

    /// Changes the tree whose first link is the atom at `root`. Returns how many nodes it gained.
    fn reshape(&mut self, item: &Item, root: usize, change: impl FnOnce(&mut Nodes)) -> i64 {
        let first = self.atoms[root];
        let axis = self.shape.fields[first.field].axes.len() - 1;
        let fields = self.shape.measured(item.field)..=first.field;
        let is_own =
            |it: &&Atom| fields.contains(&it.field) && it.path[..axis] == first.path[..axis];
        let old = Vec::from_iter(self.atoms[root..].iter().take_while(is_own).copied());
        let (links, values) = old.split_at(old.partition_point(|it| it.field == first.field));
        let values = Vec::from_iter(values.chunk_by(|a, b| a.path[axis] == b.path[axis]));
        let mut nodes = Nodes::new(&Vec::from_iter(links.iter().map(|it| it.value)));
        change(&mut nodes);
        let order = nodes.level_order();
        let moved = |mut atom: Atom, to: u32| {
            atom.path[axis] = to;
            atom
        };
        let new_links =
            order.iter().zip(0..).map(|(it, to)| Atom { value: it.1, ..moved(first, to) });
        let new_values = order.iter().zip(0..).flat_map(|(it, to)| {
            let own = values.get(it.0 as usize).copied().unwrap_or_default();
            own.iter().map(move |&atom| moved(atom, to))
        });
        self.atoms.splice(root..root + old.len(), new_links.chain(new_values));
        order.len() as i64 - links.len() as i64
    }
}
