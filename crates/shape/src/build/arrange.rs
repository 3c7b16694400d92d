//! Turning wishes into values that are sorted, distinct, or the edges of a graph.
//!
//! Wishes that are valid already come back unchanged.

use std::collections::HashMap;

use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Bfs, DfsPostOrder, Walker};

use crate::graph::{Edge, EdgeSet, Graph};
use crate::model::Rules;
use crate::numbers::Numbers;

/// Values near `wishes` that keep the rules. Distinct values keep the wishes' relative order.
pub fn values(mut wishes: Vec<i64>, allowed: &Numbers, rules: Rules) -> Option<Vec<i64>> {
    if rules.sorted {
        wishes.sort_unstable();
    }
    if rules.falling {
        let rising = values(wishes, allowed, Rules { falling: false, ..rules })?;
        return Some(rising.into_iter().rev().collect());
    }
    if !rules.distinct {
        return wishes.into_iter().map(|wish| allowed.nearest(wish)).collect();
    }
    allowed.spread(wishes)
}

/// Scales down wishes that add up to more than `room`: to half of it, as keeping them distinct or
/// in range raises some again.
pub fn fit_total(wishes: &mut [i64], room: i128) {
    let sum: i128 = wishes.iter().map(|&wish| i128::from(wish)).sum();
    if sum > room && room >= 0 {
        for wish in wishes {
            *wish = (i128::from(*wish).saturating_mul(room) / (2 * sum)) as i64;
        }
    }
}

/// Edges near `wishes` that make this kind of graph on the vertices `first..=last`.
pub fn edges(wishes: Vec<Edge>, graph: &Graph, (first, last): (i64, i64)) -> Option<Vec<Edge>> {
    let (span, count) = (first.abs_diff(last), wishes.len() as u64);
    if (graph.connected && count < span) || (graph.tree && count > span) {
        return None;
    }
    // The edges of a dag or a rooted tree are given their directions afterwards.
    let rules = Graph { directed: graph.directed && !graph.acyclic, rooted: false, ..*graph };
    let mut seen = EdgeSet::default();
    let mut joins = graph.connected.then(|| Joins::new(first, span));
    let mut every_pair = (first..=last).flat_map(|from| (first..=last).map(move |to| (from, to)));
    let next = |vertex: i64| if vertex < last { vertex + 1 } else { first };
    let mut edges = Vec::with_capacity(wishes.len());
    for ((from, to), left) in wishes.into_iter().zip((1..=count).rev()) {
        let (from, to) = (from.clamp(first, last), to.clamp(first, last));
        let nearby = [(from, to), (from, next(to)), (next(from), to)];
        let ordered = |(from, to): Edge| {
            if graph.ordered { (from.min(to), from.max(to)) } else { (from, to) }
        };
        let forced =
            joins.as_mut().filter(|joins| joins.needed == left).map(|joins| joins.bridge(nearby));
        let mut candidates = forced.into_iter().chain(nearby).chain(&mut every_pair).map(ordered);
        let edge = candidates.find(|&edge| seen.add(&rules, edge).is_ok())?;
        joins.iter_mut().for_each(|joins| joins.add(edge));
        edges.push(edge);
    }
    Some(match graph {
        Graph { acyclic: true, .. } => without_cycles(edges),
        Graph { rooted: true, .. } => away_from(first, edges),
        _ => edges,
    })
}

/// The pieces of a graph that has to end up connected.
struct Joins {
    first: i64,
    pieces: UnionFind<usize>,
    /// How many more edges must join two pieces.
    needed: u64,
    /// Every vertex before this one is joined to the first.
    loose: usize,
}

impl Joins {
    fn new(first: i64, span: u64) -> Self {
        Self { first, pieces: UnionFind::new(span as usize + 1), needed: span, loose: 0 }
    }

    fn add(&mut self, (from, to): Edge) {
        self.needed -= u64::from(self.pieces.union(self.index(from), self.index(to)));
    }

    /// One of `nearby` that joins two pieces, or else another edge from the same vertex that does.
    fn bridge(&mut self, nearby: [Edge; 3]) -> Edge {
        while self.pieces.equiv(0, self.loose) {
            self.loose += 1;
        }
        let from = nearby[0].0;
        let mut candidates =
            nearby.into_iter().chain([(from, self.first), (from, self.first + self.loose as i64)]);
        let apart = |&(from, to): &Edge| !self.pieces.equiv(self.index(from), self.index(to));
        candidates.find(apart).expect("a vertex is apart from the first vertex or the loose one")
    }

    fn index(&self, vertex: i64) -> usize {
        self.first.abs_diff(vertex) as usize
    }
}

/// Turns round each edge that a depth-first search finds leading back.
fn without_cycles(edges: Vec<Edge>) -> Vec<Edge> {
    let graph = DiGraphMap::<i64, ()>::from_edges(&edges);
    let (mut search, mut finished) = (DfsPostOrder::empty(&graph), HashMap::new());
    for root in graph.nodes() {
        search.move_to(root);
        while let Some(vertex) = search.next(&graph) {
            finished.insert(vertex, finished.len());
        }
    }
    let forwards =
        |(from, to): Edge| if finished[&from] > finished[&to] { (from, to) } else { (to, from) };
    edges.into_iter().map(forwards).collect()
}

/// Turns each edge of a tree so that the end nearer the root comes first.
fn away_from(root: i64, edges: Vec<Edge>) -> Vec<Edge> {
    let mut tree = UnGraphMap::<i64, ()>::from_edges(&edges);
    tree.add_node(root);
    let order: HashMap<_, _> = Bfs::new(&tree, root).iter(&tree).zip(0..).collect();
    let outwards =
        |(from, to): Edge| if order[&from] < order[&to] { (from, to) } else { (to, from) };
    edges.into_iter().map(outwards).collect()
}
