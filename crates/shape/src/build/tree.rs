//! Writing a binary tree: first its form, and then its values in level order.

use rand::RngExt;

use super::output::{NUMBER_ROOM, write_number};
use super::{Builder, arrange};
use crate::ids::{FieldId, Path};
use crate::memory;
use crate::model::{Kind, NULL, Rules, Source, Step, Stuck};
use crate::numbers::Numbers;
use crate::tree::{self, Nodes, Tree};

/// About how many bytes a node takes while its tree is arranged.
const BYTES_A_NODE: usize = 64;
/// So many entries are written between two looks at the output's limits.
const PIECE: usize = 1024;

impl<S: Source> Builder<'_, '_, S> {
    /// Writes what stands between the brackets.
    pub(super) fn tree(&mut self, id: FieldId, tree: &Tree, count: u32) -> Step {
        let (field, stuck) = (&self.shape.fields[id], Stuck::NoValue(id));
        let axis = field.depth() - 1;
        if count == 0 {
            return Ok(());
        } else if !tree.allows_count(count as usize) {
            return Err(stuck);
        }
        memory::ensure(count as usize * BYTES_A_NODE)?;
        self.lengths[axis] = count;
        let links = self.links(tree, axis, count as usize).map_err(|it| match it {
            Stuck::NoValue(_) => stuck,
            other => other,
        })?;
        let locate = |path: &mut Path, node| path[axis] = node as u32;
        if tree.search {
            let (wishes, allowed) = self.wishes(id, count.into(), locate)?;
            let rules = Rules { sorted: true, ..field.rules };
            let sorted = arrange::values(wishes, &allowed, rules).ok_or(stuck)?;
            let mut values = vec![0; sorted.len()];
            Nodes::new(&links).in_order().zip(sorted).for_each(|(node, it)| values[node] = it);
            self.planned[id] = values.into_iter();
        } else {
            self.plan(id, count.into(), locate)?;
        }
        let allowed = self.allowed(id)?;
        if self.is_unwatched() && matches!(field.kind, Kind::Number) && field.rules.total.is_none()
        {
            self.plain_entries(id, &allowed, &links)?;
        } else {
            self.entries(id, &allowed, &links)?;
        }
        self.path[axis] = 0;
        Ok(())
    }

    /// Whether only the text and its measures are wanted, and no single atom.
    fn is_unwatched(&self) -> bool {
        self.output.is_only_text() && !self.shape.looks_back
    }

    fn links(&mut self, tree: &Tree, axis: usize, count: usize) -> Step<Vec<i64>> {
        let (mut links, mut placed) = (Vec::with_capacity(count), 1);
        if self.is_unwatched()
            && let Some(rng) = self.source.uniform(&mut [tree.links].into_iter(), count as u64)
        {
            for node in 0..count {
                let choices = tree.choices(node, placed, count);
                let at = rng.random_range(0..choices.len().max(1) as u64);
                links.push(*choices.get(at as usize).ok_or(Stuck::NoValue(tree.links))?);
                placed += tree::children(links[node]);
            }
            return self.output.add_atoms(tree.links, &links).map(|()| links);
        }
        let (mut choices, mut allowed) = (&[][..], Numbers::default());
        for node in 0..count {
            if choices != tree.choices(node, placed, count) {
                (choices, allowed) = (tree.choices(node, placed, count), Numbers::default());
                choices.iter().for_each(|&link| allowed.add(link, link));
            }
            self.path[axis] = node as u32;
            links.push(self.choose(tree.links, &allowed, &[])?);
            placed += tree::children(links[node]);
        }
        Ok(links)
    }

    fn entries(&mut self, id: FieldId, allowed: &Numbers, links: &[i64]) -> Step {
        let (axis, mut nodes) = (self.shape.fields[id].depth() - 1, 0);
        for is_node in tree::entries(links) {
            if nodes > 0 {
                self.output.punctuate(",");
            }
            if is_node {
                (self.path[axis], nodes) = (nodes, nodes + 1);
                self.token(id, allowed, &[])?;
            } else {
                self.output.punctuate(NULL);
                self.output.account(1, 0)?;
            }
        }
        Ok(())
    }

    /// The same for whole numbers, a piece at a time.
    fn plain_entries(&mut self, id: FieldId, allowed: &Numbers, links: &[i64]) -> Step {
        let (axis, count) = (self.shape.fields[id].depth() - 1, links.len());
        let mut values = Vec::from_iter(std::mem::take(&mut self.planned[id]));
        if values.is_empty()
            && let Some(rng) = self.source.uniform(&mut [id].into_iter(), count as u64)
        {
            let len = allowed.len();
            values.extend((0..count).map(|_| allowed.nth(rng.random_range(0..len))));
        }
        for node in values.len()..count {
            self.path[axis] = node as u32;
            values.push(self.grant(id, allowed, &[]).ok_or(Stuck::NoValue(id))?);
        }
        self.output.add_atoms(id, &values)?;
        let (mut entries, mut nodes) = (tree::entries(links), 0);
        while nodes < count {
            let (room, _) = self.output.room(PIECE.min(2 * count) * NUMBER_ROOM);
            let (mut len, mut tokens) = (0, 0);
            for is_node in entries.by_ref().take(PIECE) {
                if is_node {
                    (len, nodes) = (len + write_number(values[nodes], &mut room[len..]), nodes + 1);
                } else {
                    room[len..][..NULL.len()].copy_from_slice(NULL.as_bytes());
                    len += NULL.len();
                }
                (room[len], len, tokens) = (b',', len + 1, tokens + 1);
            }
            let unused = room.len() - len + usize::from(nodes == count);
            self.output.give_back(unused);
            self.output.account(tokens, 0)?;
        }
        Ok(())
    }
}
