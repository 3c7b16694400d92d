//! Writing a binary tree: first its form, and then its values in level order.

use rand::RngExt;

use super::output::{NUMBER_ROOM, write_number};
use super::{Builder, arrange};
use crate::ids::{FieldId, Path};
use crate::memory;
use crate::model::{Kind, Rules, Source, Step, Stuck};
use crate::numbers::Numbers;
use crate::tree::{self, NULL_LEN, NULLS, Nodes, Tree};

/// About how many bytes a node takes while its tree is arranged.
const BYTES_A_NODE: usize = 64;
/// So many nodes are written between two looks at the output's limits.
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
            self.plan(id, count.into(), &locate)?;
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
            // A local copy stays in registers.
            let mut local = rng.clone();
            for node in 0..count {
                let choices = tree.choices(node, placed, count);
                let at = local.random_range(0..choices.len().max(1) as u64);
                let link = *choices.get(at as usize).ok_or(Stuck::NoValue(tree.links))?;
                links.push(link);
                placed += tree::children(link);
            }
            *rng = local;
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
        let axis = self.shape.fields[id].depth() - 1;
        for (gap, node) in tree::gaps(links).into_iter().zip(0..) {
            self.output.punctuate(if node > 0 { "," } else { "" });
            for _ in 0..gap {
                self.output.punctuate("null,");
                self.output.account(1, 0)?;
            }
            self.path[axis] = node;
            self.token(id, allowed, &[])?;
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
        let gaps = tree::gaps(links);
        for (values, gaps) in values.chunks(PIECE).zip(gaps.chunks(PIECE)) {
            let nulls = gaps.iter().map(|&it| it as usize).sum::<usize>();
            let (room, _) =
                self.output.room(values.len() * NUMBER_ROOM + nulls * NULL_LEN + NULLS.len());
            let mut len = 0;
            for (&value, &gap) in values.iter().zip(gaps) {
                // Nulls are always written, and the number overwrites those that are not wanted.
                let end = len + gap as usize * NULL_LEN;
                loop {
                    room[len..][..NULLS.len()].copy_from_slice(NULLS);
                    len += NULLS.len() - 1;
                    if len >= end {
                        break;
                    }
                }
                len = end + write_number(value, &mut room[end..]);
                (room[len], len) = (b',', len + 1);
            }
            let unused = room.len() - len;
            self.output.give_back(unused + 1);
            self.output.account((values.len() + nulls) as u64, 0)?;
            self.output.punctuate(",");
        }
        self.output.give_back(1);
        Ok(())
    }
}
