//! An array whose values are the nodes of a binary tree, in level order.
//!
//! A tree's form is one link for each node, which says what children it has.

use crate::ids::FieldId;

/// In this order, the least link throughout gives a left chain, the greatest a right chain, and
/// the two in turn a zigzag.
pub const LEFT: i64 = 0;
pub const BOTH: i64 = 1;
pub const LEAF: i64 = 2;
pub const RIGHT: i64 = 3;

/// Three nulls in a list, and a byte to fill one wide store.
pub const NULLS: &[u8; 16] = b"null,null,null,n";
pub const NULL_LEN: usize = 5;

#[derive(Clone, Copy, Default)]
pub struct Tree {
    /// The hidden field that holds the links.
    pub links: FieldId,
    /// Its values are sorted from left to right.
    pub search: bool,
    /// Each level is filled from the left before the next begins.
    pub complete: bool,
    /// No node has just one child.
    pub full: bool,
    /// Every level is filled.
    pub perfect: bool,
}

/// Whether a node with this link has a left child, and a right one.
#[inline(always)]
pub fn sides(link: i64) -> [bool; 2] {
    [link <= BOTH, link & 1 == 1]
}

#[inline(always)]
pub fn link([left, right]: [bool; 2]) -> i64 {
    [[LEAF, RIGHT], [LEFT, BOTH]][usize::from(left)][usize::from(right)]
}

#[inline(always)]
pub fn children(link: i64) -> usize {
    [1, 2, 0, 1][link as usize & 3]
}

/// For each node, how many nulls come just before it in its tree's list.
pub fn gaps(links: &[i64]) -> Vec<u32> {
    // With random links, a branch on each side would be mispredicted half the time.
    let (mut gaps, mut node) = (vec![0; links.len() + 1], 1);
    for &link in links {
        let [left, right] = sides(link);
        gaps[node] += u32::from(!left);
        node += usize::from(left);
        gaps[node] += u32::from(!right);
        node += usize::from(right);
    }
    gaps.pop();
    gaps
}

impl Tree {
    /// The links that a node may have, where `placed` of all `count` have a parent or are the root.
    #[inline(always)]
    pub fn choices(&self, node: usize, placed: usize, count: usize) -> &'static [i64] {
        let is_last = node + 1 == placed;
        match count - placed {
            0 => &[LEAF],
            1 if self.full => &[],
            1 if self.complete => &[LEFT],
            1 if is_last => &[LEFT, RIGHT],
            1 => &[LEFT, LEAF, RIGHT],
            _ if self.complete || (self.full && is_last) => &[BOTH],
            _ if self.full => &[BOTH, LEAF],
            _ if is_last => &[LEFT, BOTH, RIGHT],
            _ => &[LEFT, BOTH, LEAF, RIGHT],
        }
    }

    pub fn allows_count(&self, count: usize) -> bool {
        !self.perfect || (count + 1).is_power_of_two()
    }

    /// Whether these links, which make a tree, make one of this kind.
    pub fn allows(&self, links: &[i64]) -> bool {
        let mut placed = 1;
        let mut is_allowed = |(node, &link): (usize, &i64)| {
            let choices = self.choices(node, placed, links.len());
            placed += children(link);
            choices.contains(&link)
        };
        let is_free = !self.complete && !self.full;
        is_free || (self.allows_count(links.len()) && links.iter().enumerate().all(&mut is_allowed))
    }
}

/// A tree's form, for walking and editing. A node goes by its first place in level order.
pub struct Nodes {
    root: Option<u32>,
    children: Vec<[Option<u32>; 2]>,
}

impl Nodes {
    /// Links that lead past the last node are left out.
    pub fn new(links: &[i64]) -> Self {
        let mut unplaced = 0..links.len() as u32;
        let root = unplaced.next();
        let children = links.iter().map(|&it| sides(it).map(|has| has.then(|| unplaced.next())?));
        Self { root, children: children.collect() }
    }

    /// The nodes from left to right.
    pub fn in_order(&self) -> impl Iterator<Item = usize> {
        let (mut above, mut next) = (Vec::new(), self.root);
        std::iter::from_fn(move || {
            while let Some(node) = next {
                above.push(node as usize);
                next = self.children[node as usize][0];
            }
            above.pop().inspect(|&node| next = self.children[node][1])
        })
    }

    /// The nodes that are still in the tree, each with its link.
    pub fn level_order(&self) -> Vec<(u32, i64)> {
        let (mut nodes, mut links) = (Vec::from_iter(self.root), Vec::new());
        while let Some(&node) = nodes.get(links.len()) {
            let children = self.children[node as usize];
            links.push((node, link(children.map(|it| it.is_some()))));
            nodes.extend(children.into_iter().flatten());
        }
        links
    }

    /// Takes out some nodes of a new tree, and keeps the others in their order from left to right.
    pub fn remove(&mut self, is_gone: impl Fn(u32) -> bool) {
        // What has become of each subtree: its root and its rightmost node.
        let mut kept: Vec<Option<(u32, u32)>> = vec![None; self.children.len()];
        for node in (0..self.children.len()).rev() {
            let [left, right] = self.children[node].map(|child| kept[child? as usize]);
            self.children[node] = [left, right].map(|side| Some(side?.0));
            kept[node] = match (is_gone(node as u32), left, right) {
                (false, ..) => Some((node as u32, right.map_or(node as u32, |it| it.1))),
                (true, Some((root, last)), Some(right)) => {
                    self.children[last as usize][1] = Some(right.0);
                    Some((root, right.1))
                }
                (true, ..) => left.or(right),
            };
        }
        self.root = self.root.and_then(|root| Some(kept[root as usize]?.0));
    }

    pub fn apply(&mut self, node: u32, edit: Edit) {
        let children = self.children[node as usize];
        match edit {
            Edit::Keep => self.root = Some(node),
            Edit::Prune => self.replace(node, None),
            Edit::Lift(side) => self.replace(node, children[side]),
            Edit::Mirror => self.children[node as usize].reverse(),
            Edit::Grow(side) => {
                let mut below = [None; 2];
                below[side] = children[side];
                self.children[node as usize][side] = Some(self.children.len() as u32);
                self.children.push(below);
            }
        }
    }

    fn replace(&mut self, node: u32, with: Option<u32>) {
        let mut places = self.children.iter_mut().flatten().chain([&mut self.root]);
        places.find(|it| **it == Some(node)).into_iter().for_each(|it| *it = with);
    }
}

/// A change at one node. A side is 0 for the left and 1 for the right.
#[derive(Clone, Copy)]
pub enum Edit {
    /// Its subtree becomes the whole tree.
    Keep,
    /// Its subtree goes.
    Prune,
    /// Its child takes its place.
    Lift(usize),
    /// Its children change places.
    Mirror,
    /// A new node comes below it.
    Grow(usize),
}

impl Edit {
    pub const SHRINKING: [Self; 5] =
        [Self::Keep, Self::Prune, Self::Lift(0), Self::Lift(1), Self::Mirror];
    pub const GROWING: [Self; 2] = [Self::Grow(0), Self::Grow(1)];
}
