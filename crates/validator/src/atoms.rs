//! Between a validator's traces and the atoms of its learnt shape.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashSet;

use turnwise_shape::backend::Path;
use turnwise_shape::backend::{Atom, Follow, Measures, Source, Stuck};
use turnwise_shape::{Case, Shape};

use crate::driver::Driver;
use crate::growth::Growth;
use crate::tuning::{MOST_ATOMS, SMALL_ATOMS};
use crate::wire::{Column, NodeId, NodeKind, Reply, Token, Trace};

/// Atoms on their way to a validator. They must come in the order of the input.
struct Wishes<'a> {
    shape: &'a Shape,
    driver: &'a Driver,
    trace: Trace,
    /// A word's length comes before the builder has seen whether it can afford the word.
    longest_word: u64,
}

impl<'a> Wishes<'a> {
    fn new(shape: &'a Shape, driver: &'a Driver, longest_word: u64) -> Self {
        Self { shape, driver, trace: vec![Column::default(); driver.fields.len()], longest_word }
    }

    #[inline]
    fn push(&mut self, Atom { field, path, value }: Atom) {
        let Some(id) = self.driver.nodes[field] else { return };
        let (node, column) = (&self.driver.blueprint.nodes[id], &mut self.trace[id]);
        let token = Token { path: &path[..node.depth], value, word: &[] };
        let index = |len: usize| value.clamp(0, len as i64 - 1) as usize;
        let part = &self.driver.blueprint.parts[id];
        match node.kind {
            // As in a trace, the rounds include the one that closes the loop.
            NodeKind::Loop => {
                let closing = part.is_closed.into();
                column.push(Token { value: value.saturating_add(closing), ..token });
            }
            NodeKind::Word if !part.choices.is_empty() => {
                column.push(token.with_word(part.choices[index(part.choices.len())].as_bytes()));
            }
            NodeKind::Word if self.shape.word_of(field).is_none() => {
                let (len, at) = (
                    column.values.last().map_or(0, |&len| len as usize),
                    path[node.depth] as usize,
                );
                if at < len && column.paths.ends_with(token.path) {
                    let start = column.letters.len() - len;
                    column.letters[start + at] = part.alphabet[index(part.alphabet.len())];
                }
            }
            NodeKind::Word => {
                let len = if value.unsigned_abs() > self.longest_word { 0 } else { value.max(0) };
                column.push(Token { value: len, ..token });
                column.letters.resize(column.letters.len() + len as usize, part.alphabet[0]);
            }
            _ => column.push(token),
        }
    }
}

impl Driver {
    /// What a shape's rules make of a source's wishes.
    pub(super) fn wishes(
        &self,
        shape: &Shape,
        source: &mut impl Source,
        max_work: u64,
    ) -> Result<Trace, Stuck> {
        let max_work = max_work.min(MOST_ATOMS);
        let wishes = RefCell::new(Wishes::new(shape, self, max_work));
        let restart = || wishes.borrow_mut().trace.fill(Column::default());
        shape.build_atoms(source, max_work, restart, |atom| wishes.borrow_mut().push(atom))?;
        let mut trace = wishes.into_inner().trace;
        for (id, part) in self.blueprint.parts.iter().enumerate() {
            part.fixups.iter().for_each(|fixup| fixup.apply(id, &mut trace, &self.blueprint));
        }
        Ok(trace)
    }

    /// What a shape's rules make of an input that is small.
    pub(super) fn conformed(&self, shape: &Shape, trace: &Trace) -> Result<Trace, Stuck> {
        let atoms = self.atoms(shape, trace);
        // A shape counts its rounds and lines as work too.
        self.wishes(shape, &mut Follow::new(shape, &atoms), 4 * SMALL_ATOMS)
    }

    /// What they make of an example that has grown to the sizes of a source.
    pub(super) fn grown(
        &self,
        shape: &Shape,
        growth: &Growth,
        sizes: &mut impl Source,
        max_work: u64,
    ) -> Result<Trace, Stuck> {
        // The example is valid, so it needs no rule that is stricter than the validator.
        let shape = self.looser.as_ref().unwrap_or(shape);
        let atoms = self.atoms(shape, &growth.example);
        self.wishes(shape, &mut growth.source(shape, atoms, sizes), max_work)
    }

    /// Field by field.
    pub(super) fn atoms(&self, shape: &Shape, trace: &Trace) -> Vec<Atom> {
        let mut atoms = Vec::new();
        self.visit_atoms(shape, trace, |atom| atoms.push(atom));
        atoms
    }

    /// `None` if a word is longer than `max_work`.
    pub(super) fn wishes_of(&self, shape: &Shape, atoms: &[Atom], max_work: u64) -> Option<Trace> {
        let max_work = max_work.min(MOST_ATOMS);
        let lengths = atoms.iter().filter(|atom| shape.word_of(atom.field).is_some());
        if lengths.fold(0, |sum, atom| atom.value.unsigned_abs().saturating_add(sum)) > max_work {
            return None;
        }
        let mut wishes = Wishes::new(shape, self, max_work);
        self.in_order(atoms.to_vec()).into_iter().for_each(|atom| wishes.push(atom));
        Some(wishes.trace)
    }

    /// A valid reply's input, and its trace if the shape has all its nodes.
    pub(super) fn case(&self, shape: &Shape, reply: Reply) -> Option<(Case, Option<Trace>)> {
        let text = String::from_utf8(reply.text).ok().filter(|_| reply.is_valid)?;
        let mut measures = Measures::new(shape);
        self.visit_atoms(shape, &reply.trace, |atom| measures.add(atom.field, atom.value));
        measures.weight.tokens = text.split_ascii_whitespace().count() as u64;
        let is_whole = !reply.is_partial && reply.trace.len() == self.fields.len();
        Some((measures.into_case(shape, text), is_whole.then_some(reply.trace)))
    }

    /// `None` if the shape cannot spell one of the words.
    pub(super) fn exact_atoms(&self, shape: &Shape, trace: &Trace) -> Option<Vec<Atom>> {
        let mut atoms = Vec::new();
        self.visit_atoms(shape, trace, |atom| atoms.push(atom)).then(|| self.in_order(atoms))
    }

    /// Visits them field by field. Returns whether they spell every word as it is.
    pub(super) fn visit_atoms(
        &self,
        shape: &Shape,
        trace: &Trace,
        mut visit: impl FnMut(Atom),
    ) -> bool {
        let mut is_exact = true;
        for (id, &field) in self.fields.iter().enumerate().take(trace.len()) {
            let Some(field) = field else { continue };
            let (part, word) = (&self.blueprint.parts[id], shape.word_of(field));
            let mut indices = [None; 256];
            part.alphabet
                .iter()
                .zip(0..)
                .for_each(|(&letter, at)| indices[usize::from(letter)] = Some(at));
            for token in self.tokens(trace, id) {
                let mut path = Path::default();
                path[..token.path.len()].copy_from_slice(token.path);
                let choice = || part.choices.iter().position(|it| it.as_bytes() == token.word);
                let value = match part.choices.len() {
                    0 => token.value - i64::from(part.is_closed),
                    count => choice().unwrap_or_else(|| {
                        is_exact = false;
                        token.word.iter().map(|&letter| usize::from(letter)).sum::<usize>() % count
                    }) as i64,
                };
                visit(Atom { field, path, value });
                let Some(field) = word else { continue };
                for (&letter, at) in token.word.iter().zip(0..) {
                    path[token.path.len()] = at;
                    is_exact &= indices[usize::from(letter)].is_some();
                    visit(Atom { field, path, value: indices[usize::from(letter)].unwrap_or(0) });
                }
            }
        }
        is_exact
    }

    /// A node's values, but for those in a round that only closes its loop.
    pub(super) fn tokens<'t>(
        &self,
        trace: &'t Trace,
        id: NodeId,
    ) -> impl Iterator<Item = Token<'t>> {
        let nodes = &self.blueprint.nodes;
        let closed = self.loops_around(id).filter(|&it| self.blueprint.parts[it].is_closed);
        let last_round = |it: Token| [it.path, &[(it.value - 1) as u32]].concat();
        let closing: Vec<(usize, HashSet<Vec<u32>>)> = closed
            .map(|it| (nodes[it].depth + 1, trace[it].tokens(&nodes[it]).map(last_round).collect()))
            .collect();
        let is_kept = move |token: &Token| {
            closing.iter().all(|(depth, rounds)| !rounds.contains(&token.path[..*depth]))
        };
        trace[id].tokens(&nodes[id]).filter(is_kept)
    }

    /// From the innermost.
    fn loops_around(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let parent =
            |id: &NodeId| Some(self.blueprint.nodes[*id].parent).filter(|&parent| parent != 0);
        std::iter::successors(parent(&id), parent)
    }

    fn in_order(&self, mut atoms: Vec<Atom>) -> Vec<Atom> {
        let loops_of = |node: &Option<NodeId>| {
            let inwards: Vec<_> = node.iter().flat_map(|&node| self.loops_around(node)).collect();
            inwards.into_iter().rev().collect()
        };
        let loops: Vec<Vec<_>> = self.nodes.iter().map(loops_of).collect();
        atoms.sort_by(|a, b| {
            let shared =
                loops[a.field].iter().zip(&loops[b.field]).take_while(|(a, b)| a == b).count();
            match a.path[..shared].cmp(&b.path[..shared]) {
                Ordering::Equal => (a.field, a.path).cmp(&(b.field, b.path)),
                order => order,
            }
        });
        atoms
    }
}
