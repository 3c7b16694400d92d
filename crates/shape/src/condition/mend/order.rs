//! Meeting an order between the values of an array, as in `a[i] < a[i+1] for i in 1..k`.
//!
//! One value at a time, each would be pushed past the last until the range ran out. So the values
//! that the order ties together are sorted instead.

use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;

use super::State;
use crate::expr::{Expr, Operator};
use crate::ids::FieldId;
use crate::model::{Condition, Kind, Leaf, Reach, Step, unguarded};

impl Condition {
    /// Does nothing unless it is such an order.
    pub(super) fn sort(&self, state: &mut State) -> Step<bool> {
        let Some((id, sides, is_strict)) = self.order(state) else { return Ok(false) };
        let (mut pairs, mut holds) = (Vec::new(), true);
        self.for_each_place(state, 0, &mut |state, index| {
            holds &= state.distance(&self.test, index) == 0;
            let [low, high] = sides.map(|leaf| Some(state.view(index).place(leaf)?.1));
            pairs.extend(low.zip(high));
            Ok(())
        })?;
        let allowed = state.values.shape.fields[id].domain.resolve(state.scope).unwrap_or_default();
        let Some(first) = pairs.iter().map(|it| it.0.min(it.1)).min().filter(|_| !holds) else {
            return Ok(false);
        };
        let edges = pairs.iter().map(|it| ((it.0 - first) as u32, (it.1 - first) as u32));
        let graph = DiGraph::<(), ()>::from_edges(edges);
        let Ok(order) = toposort(&graph, None) else { return Ok(false) };
        let mut groups = UnionFind::new(graph.node_count());
        pairs.iter().for_each(|it| _ = groups.union(it.0 - first, it.1 - first));
        let mut order = Vec::from_iter(order.into_iter().map(NodeIndex::index));
        order.sort_by_cached_key(|&it| groups.find_mut(it));
        for group in order.chunk_by(|&a, &b| groups.equiv(a, b)).filter(|it| it.len() > 1) {
            let mut values =
                Vec::from_iter(group.iter().filter_map(|it| state.values.atom(id, first + it)));
            values.sort_unstable();
            let spread = is_strict.then(|| allowed.spread(values.clone())).flatten();
            for (place, value) in group.iter().zip(spread.unwrap_or(values)) {
                state.set(id, first + place, value);
            }
        }
        Ok(true)
    }

    /// The field, its lower and its higher value, and whether they must differ.
    fn order<'s>(&self, state: &State<'_, 's>) -> Option<(FieldId, [&'s Leaf; 2], bool)> {
        let shape = state.values.shape;
        (!self.loops.is_empty() || !self.each.is_empty()).then_some(())?;
        let Expr::Binary(operator @ (Operator::Less | Operator::AtMost), sides) =
            unguarded(&self.test.value, &shape.leaves)
        else {
            return None;
        };
        let [Expr::Field(low), Expr::Field(high)] = **sides else { return None };
        let sides = [low, high].map(|leaf| &shape.leaves[leaf]);
        let [[low], [high]] = sides.map(Leaf::series) else { return None };
        let is_number = matches!(
            shape.fields[low.field].kind,
            Kind::Number | Kind::Stamp(_) | Kind::Letters { .. }
        );
        let is_order = low == high && low.reach == Reach::Ended && is_number;
        is_order.then_some((low.field, sides, *operator == Operator::Less))
    }
}
