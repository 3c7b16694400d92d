//! An input taken apart into atoms, and the edits that change its structure.
//!
//! An edit need not be valid. Building a draft grants the nearest valid input.

mod trees;
mod words;

use std::ops::Range;

use crate::ids::{FieldId, Path};
use crate::model::{Atom, Case, Kind, Repeat, Shape, Slot, Source};

#[derive(Clone)]
pub struct Draft<'a> {
    pub shape: &'a Shape,
    pub atoms: Vec<Atom>,
}

/// What becomes of the values bounded by a count when that count drops.
#[derive(Clone, Copy)]
pub enum Dependants {
    /// Those now out of range are clamped.
    Clamp,
    /// They are positions, and keep pointing at the same items.
    Renumber,
    /// They drop in proportion.
    Scale,
}

impl<'a> Draft<'a> {
    /// The nearest valid input, and its own draft.
    pub fn build(&self) -> Option<(Case, Self)> {
        let (shape, max_work) = (self.shape, 4 * self.atoms.len() as u64 + 1000);
        let (case, atoms) = match &shape.backend {
            Some(backend) => backend.rebuild(shape, &self.atoms, max_work)?,
            None => shape.build_with_atoms(&mut Follow::new(shape, &self.atoms), max_work).ok()?,
        };
        Some((case, Self { shape, atoms }))
    }

    pub fn with_values(&self, changes: impl IntoIterator<Item = (usize, i64)>) -> Self {
        let mut draft = self.clone();
        changes.into_iter().for_each(|(at, value)| draft.atoms[at].value = value);
        draft
    }

    /// Whether the atom at this index says how many there are of something.
    pub fn counts(&self, at: usize) -> bool {
        self.shape.fields[self.atoms[at].field].role.counts
    }

    /// Where the atoms of a field are.
    pub fn places_of(&self, field: FieldId) -> Vec<usize> {
        (0..self.atoms.len()).filter(|&at| self.atoms[at].field == field).collect()
    }

    /// Without these items of everything that the atom at `count` counts.
    pub fn without(&self, count: usize, items: Range<u32>, dependants: Dependants) -> Self {
        let mut draft = self.clone();
        let removed = i64::from(items.end - items.start);
        let old = draft.atoms[count].value;
        draft.atoms[count].value -= removed;
        draft.follow_sources(self.atoms[count], &items);
        let in_trees = draft.remove_nodes(self.atoms[count], &items);
        draft.cut(self.atoms[count], &items, |field| !in_trees.contains(&field));
        draft.change_dependants(self.atoms[count], |value| match dependants {
            Dependants::Clamp => value,
            Dependants::Renumber => {
                value
                    - value.signum()
                        * (value.saturating_abs() - i64::from(items.start)).clamp(0, removed)
            }
            Dependants::Scale => {
                (i128::from(value) * i128::from(old - removed) / i128::from(old.max(1))) as i64
            }
        });
        draft
    }

    /// With one item of everything that the atom at `count` counts there twice.
    pub fn with_twice(&self, count: usize, item: u32) -> Self {
        let (mut draft, owner) = (self.clone(), self.atoms[count]);
        draft.atoms[count].value = owner.value.saturating_add(1);
        let mut copies = Vec::new();
        for atom in draft.atoms.iter_mut().filter(|atom| encloses(self.shape, owner, **atom)) {
            let axes = &self.shape.fields[atom.field].axes;
            let Some(axis) = axes.iter().position(|&axis| axis == Some(owner.field)) else {
                continue;
            };
            copies.extend((atom.path[axis] == item).then_some(*atom));
            atom.path[axis] += u32::from(atom.path[axis] >= item);
        }
        draft.atoms.extend(copies);
        draft.atoms.sort_by_key(|atom| (atom.field, atom.path));
        draft
    }

    /// With the two ends of an edge merged into one vertex. `from` is the atom of its first end.
    pub fn contracted(&self, repeat: &Repeat, from: usize) -> Option<Self> {
        let (first_end, ends) =
            (self.atoms[from], [self.atoms[from].value, self.atoms.get(from + 1)?.value]);
        let field = &self.shape.fields[first_end.field];
        let vertices = self.owner(field.domain.uses().last()?, first_end)?;
        let edges = self.owner(field.axes[repeat.depth]?, first_end)?;
        let (kept, gone) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let first_vertex = field.domain.ranges[0].0.value(&vec![0; self.shape.fields.len()])?;
        let (vertex, edge) =
            (u32::try_from(gone.checked_sub(first_vertex)?).ok()?, first_end.path[repeat.depth]);

        let mut draft =
            self.with_values([vertices, edges].map(|at| (at, self.atoms[at].value - 1)));
        draft.cut(self.atoms[vertices], &(vertex..vertex.checked_add(1)?), |field| {
            !repeat.fields.contains(&field)
        });
        draft.cut(self.atoms[edges], &(edge..edge + 1), |field| repeat.fields.contains(&field));
        draft.change_dependants(self.atoms[vertices], |end| {
            if end == gone { kept } else { end - i64::from(end > gone) }
        });
        Some(draft)
    }

    /// The atom of `field` that applies where `atom` stands.
    fn owner(&self, field: FieldId, atom: Atom) -> Option<usize> {
        self.atoms
            .iter()
            .position(|owner| owner.field == field && encloses(self.shape, *owner, atom))
    }

    /// Drops `items` along each axis that `count` sets, in the chosen fields, and closes the gap.
    fn cut(&mut self, count: Atom, items: &Range<u32>, chosen: impl Fn(FieldId) -> bool) {
        self.atoms.retain_mut(|atom| {
            if !chosen(atom.field) || !encloses(self.shape, count, *atom) {
                return true;
            }
            let axes = self.shape.fields[atom.field].axes.iter().zip(&mut atom.path);
            axes.filter(|(axis, _)| **axis == Some(count.field)).all(|(_, index)| {
                let kept = !items.contains(index);
                *index -= if *index >= items.end { items.end - items.start } else { 0 };
                kept
            })
        });
    }

    /// Keeps drawn values pointing at the same ones, once these items of `count` are gone.
    fn follow_sources(&mut self, count: Atom, items: &Range<u32>) {
        let shape = self.shape;
        for (id, field) in shape.fields.iter().enumerate() {
            let Kind::Drawn(draw) = field.kind else { continue };
            let source = if draw.source.whole {
                shape.measured(draw.source.field)
            } else {
                draw.source.field
            };
            let is_gone = |atom: &Atom| {
                let mut axes = shape.fields[source].axes.iter().zip(atom.path);
                encloses(shape, count, *atom)
                    && axes.any(|(&axis, at)| axis == Some(count.field) && items.contains(&at))
            };
            // The round that the source starts in, how many values it has had, and which are gone.
            let (mut round, mut places, mut gone) = (Path::default(), 0, Vec::new());
            for atom in self.atoms.iter_mut().filter(|it| it.field == source || it.field == id) {
                if atom.path[..draw.source.depth] != round[..draw.source.depth] {
                    (round, places, gone) = (atom.path, 0, Vec::new());
                }
                if atom.field == id {
                    atom.value -= gone.partition_point(|&it| it < atom.value) as i64;
                } else {
                    gone.extend(is_gone(atom).then_some(places));
                    places += 1;
                }
            }
        }
    }

    fn change_dependants(&mut self, count: Atom, change: impl Fn(i64) -> i64) {
        let fields = self.shape.fields.iter();
        let depends: Vec<_> = fields
            .map(|field| !field.role.counts && field.domain.uses().any(|used| used == count.field))
            .collect();
        for atom in &mut self.atoms {
            if depends[atom.field] && encloses(self.shape, count, *atom) {
                atom.value = change(atom.value);
            }
        }
    }
}

/// Whether `atom` stands in the same round of every repeat that `owner` stands in.
fn encloses(shape: &Shape, owner: Atom, atom: Atom) -> bool {
    let depth = shape.fields[owner.field].axes.len();
    owner.path[..depth] == atom.path[..depth]
}

/// Wishes for each field's atoms, kept last first. Where one is missing, for the simplest value.
#[derive(Debug)]
pub struct Follow(Vec<Vec<(Path, i64)>>);

impl Follow {
    /// Each field's atoms must be in the order of their paths.
    pub fn new(shape: &Shape, atoms: &[Atom]) -> Self {
        let mut fields = vec![Vec::new(); shape.fields.len()];
        atoms.iter().rev().for_each(|atom| fields[atom.field].push((atom.path, atom.value)));
        Self(fields)
    }
}

impl Source for Follow {
    fn wish(&mut self, slot: &Slot) -> i64 {
        let atoms = &mut self.0[slot.field];
        while atoms.pop_if(|(path, _)| *path < *slot.path).is_some() {}
        atoms.pop_if(|(path, _)| path == slot.path).map_or(0, |(_, value)| value)
    }
}
