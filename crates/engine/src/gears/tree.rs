//! A 64-way tree that finds and turns a run of fully meshed blocks in O(log n).
//!
//! For each child a node keeps the phases at which everything below it meshes. When all of that
//! turns together, the set of phases only rotates. So the node rotates the child's lane, adds one
//! to the child's `turned`, and never tells the levels below: rotations commute, and a block's
//! true phase is the sum of `turned` on its path to the root.

use std::ops::Range;

use fearless_simd::Simd;

use super::planes::{Phase, Planes, mask};

pub const CHILDREN: usize = 64;

#[derive(Clone, Copy)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone)]
struct Node {
    /// A lane for each child, with its `turned` applied. Bit 0 says that it meshes throughout.
    meshed: Planes,
    turned: [Phase; CHILDREN],
    /// Each child's lane as it was reported, so that an unchanged one costs a single comparison.
    reported: [u8; CHILDREN],
}

#[derive(Clone)]
pub struct Tree {
    /// From the blocks' parents up to the root.
    levels: Vec<Vec<Node>>,
    /// How many levels, from the lowest, have ever turned a child. Short runs leave it at 0.
    turned_levels: usize,
}

impl Tree {
    /// A tree over blocks that never mesh throughout.
    pub fn new(mut blocks: usize) -> Self {
        let empty = Node {
            meshed: Planes::default(),
            turned: [Phase::default(); CHILDREN],
            reported: [0; CHILDREN],
        };
        let mut levels = Vec::new();
        while blocks > 1 {
            blocks = blocks.div_ceil(CHILDREN);
            levels.push(vec![empty.clone(); blocks]);
        }
        Self { levels, turned_levels: 0 }
    }

    /// How far a block has been turned as a whole.
    #[inline(always)]
    pub fn phase(&self, block: usize) -> Phase {
        self.phase_from(0, block)
    }

    /// Records the phases at which a block meshes throughout.
    #[inline(always)]
    pub fn set_meshed<S: Simd>(&mut self, simd: S, block: usize, phases: u8) {
        self.report(simd, 0, block, phases);
    }

    /// Turns the fully meshed blocks that follow `home` on one side. Returns the block after
    /// them, unless the row ends there.
    #[inline(always)]
    pub fn turn_meshed_blocks<S: Simd>(
        &mut self,
        simd: S,
        home: usize,
        side: Side,
        step: Phase,
    ) -> Option<usize> {
        let next = match side {
            Side::Left => home - 1,
            Side::Right => home + 1,
        };
        if self.levels[0][next / CHILDREN].reported[next % CHILDREN] == 0 {
            return Some(next);
        }
        // Climb until a sibling on that side stops the run, then descend into that sibling.
        let (mut level, mut index) = (0, home);
        let mut stop = loop {
            if level == self.levels.len() {
                return None;
            }
            let siblings = match side {
                Side::Left => 0..index % CHILDREN,
                Side::Right => index % CHILDREN + 1..CHILDREN,
            };
            index /= CHILDREN;
            match self.turn_children(simd, level, index, siblings, side, step) {
                Some(stop) => break stop,
                None => level += 1,
            }
        };
        for level in (0..level).rev() {
            let child = self.turn_children(simd, level, stop, 0..CHILDREN, side, step);
            stop = child.expect("a node that does not mesh has a child that does not");
        }
        Some(stop)
    }

    /// Turns a node's `children`, going towards `side`, up to the first that does not mesh
    /// throughout. Returns that child's index in its own level.
    #[inline(always)]
    fn turn_children<S: Simd>(
        &mut self,
        simd: S,
        level: usize,
        index: usize,
        children: Range<usize>,
        side: Side,
        step: Phase,
    ) -> Option<usize> {
        let phase = self.phase_from(level + 1, index);
        let node = &mut self.levels[level][index];
        let stops = !node.meshed.at(0, phase) & mask(children.clone());
        let stop = (stops != 0).then(|| match side {
            Side::Left => stops.ilog2() as usize,
            Side::Right => stops.trailing_zeros() as usize,
        });
        let run = match (stop, side) {
            (None, _) => children,
            (Some(stop), Side::Left) => stop + 1..children.end,
            (Some(stop), Side::Right) => children.start..stop,
        };
        if !run.is_empty() {
            self.turned_levels = self.turned_levels.max(level + 1);
            node.meshed.rotate(simd, run.clone(), step);
            let (first, len) = (run.start as u8, run.len() as u8);
            // The whole line is visited, which makes this one vector operation.
            for (turned, child) in node.turned.iter_mut().zip(0u8..) {
                *turned += if child.wrapping_sub(first) < len { step } else { Phase::default() };
            }
            let phases = node.meshed.common_bits(simd);
            self.report(simd, level + 1, index, phases);
        }
        stop.map(|child| index * CHILDREN + child)
    }

    /// The sum of `turned` from a child of a node at `level` up to the root.
    #[inline(always)]
    fn phase_from(&self, level: usize, mut index: usize) -> Phase {
        let mut phase = Phase::default();
        for nodes in self.levels.get(level..self.turned_levels).unwrap_or_default() {
            phase += nodes[index / CHILDREN].turned[index % CHILDREN];
            index /= CHILDREN;
        }
        phase
    }

    /// Passes a child's new lane up from `level`, as far as it changes anything.
    #[inline(always)]
    fn report<S: Simd>(&mut self, simd: S, level: usize, mut index: usize, mut phases: u8) {
        for nodes in &mut self.levels[level..] {
            let (node, child) = (&mut nodes[index / CHILDREN], index % CHILDREN);
            if std::mem::replace(&mut node.reported[child], phases) == phases {
                return;
            }
            node.meshed.set_lane(simd, child, node.turned[child].rotate(phases));
            phases = node.meshed.common_bits(simd);
            index /= CHILDREN;
        }
    }
}
