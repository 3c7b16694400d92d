//! Binary trees, held against a plain recursive reading of their text.

use std::collections::HashSet;

use super::{only, shape};
use crate::{Case, Recipe};

/// Each node's value, by its place in a heap: the children of `i` are `2i` and `2i + 1`.
fn heap(case: &Case) -> Vec<(u128, i64)> {
    let list = case.text.lines().nth(1).unwrap().trim_matches(['[', ']']);
    let (mut nodes, mut places) = (Vec::new(), std::collections::VecDeque::from([1u128]));
    for entry in list.split(',').filter(|it| !it.is_empty()) {
        let place = places.pop_front().unwrap();
        if entry != "null" {
            nodes.push((place, entry.parse().unwrap()));
            places.extend([2 * place, 2 * place + 1]);
        }
    }
    nodes
}

fn has(nodes: &[(u128, i64)], place: u128) -> bool {
    nodes.iter().any(|it| it.0 == place)
}

#[test]
fn each_kind_of_tree_is_just_the_trees_of_that_kind() {
    type Holds = fn(&[(u128, i64)]) -> bool;
    let complete: Holds = |nodes| nodes.iter().all(|it| it.0 <= nodes.len() as u128);
    let kinds: [(&str, &str, Holds); 4] = [
        ("0..7; t[n]: 0", "complete", complete),
        ("0..7; t[n]: 0", "full", |all| {
            all.iter().all(|it| has(all, 2 * it.0) == has(all, 2 * it.0 + 1))
        }),
        ("0..7; t[n]: 0", "perfect", |all| {
            [0, 1, 3, 7].contains(&all.len()) && all.iter().all(|it| it.0 <= all.len() as u128)
        }),
        ("0..4; t[n]: 1..4", "search", |all| {
            let is_under = |it: u128, top| (0..9).any(|up| it >> up == top);
            let keeps = |a: &(u128, i64), b: &(u128, i64)| {
                (!is_under(b.0, 2 * a.0) || b.1 < a.1) && (!is_under(b.0, 2 * a.0 + 1) || b.1 > a.1)
            };
            all.iter().all(|a| all.iter().all(|b| keeps(a, b)))
        }),
    ];
    for (values, kind, holds) in kinds {
        let [any, ruled] = ["binary", kind].map(|it| shape(&format!("n: {values} as {it} tree")));
        let all = Vec::from_iter(any.every_input(100_000).unwrap());
        // The Catalan numbers, times the values.
        assert!([626, 1 + 4 + 2 * 16 + 5 * 64 + 14 * 256].contains(&all.len()));
        for case in &all {
            assert_eq!(ruled.read(&*case.text).is_ok(), holds(&heap(case)), "{kind} {case:?}");
        }
        let valid = all.into_iter().filter(|it| holds(&heap(it))).map(|it| it.text);
        let made = ruled.every_input(100_000).unwrap().map(|it| it.text);
        assert_eq!(HashSet::<String>::from_iter(made), HashSet::from_iter(valid), "{kind}");
    }
}

#[test]
fn styles_give_chains_and_filled_trees_at_any_size() {
    let shape = shape("n: 0..10^5; t[n]: 7 as binary tree");
    for (style, list) in [
        ("least", "[7,7,null,7,null,7]"),
        ("greatest", "[7,null,7,null,7,null,7]"),
        ("alternating", "[7,7,null,null,7,7]"),
        ("uniform,form(t)=1", "[7,7,7,7]"),
    ] {
        let settings = shape.settings(style).unwrap();
        assert_eq!(shape.generate_with(&settings, 4, 1).unwrap().text, format!("4\n{list}\n"));
        let largest = shape.generate_with(&settings, 100_000, 1).unwrap();
        assert_eq!(shape.case(&largest.text).unwrap().sizes, [100_000]);
    }
}

#[test]
fn a_tree_shrinks_to_the_nodes_that_matter() {
    let shape = shape("n: 0..99; t[n]: 0..9 as binary tree");
    let fails = |case: &Case| {
        let nodes = heap(case);
        nodes.iter().any(|it| it.1 == 7 && nodes.contains(&(2 * it.0 + 1, 3)))
    };
    let cases = (0..200).map(|seed| shape.generate(Recipe::Plain, 60, seed).unwrap());
    let shrunk = cases.filter(fails).take(8).map(|it| shape.shrink(&it, |it| Ok(fails(it))).text);
    assert_eq!(HashSet::from_iter(shrunk), only("2\n[7,null,3]\n"));
}

#[test]
fn a_bad_tree_is_marked_where_it_goes_wrong() {
    let shape = shape("n: 0..9; t[n]: 1..9 as binary tree");
    for (input, id, column) in [
        ("2\n[1,null,null,2]", "no-parent", 14),
        ("1\n[null,1]", "no-parent", 7),
        ("2\n[1,null,10]", "out-of-range", 9),
        ("2\n[1]", "tree-size", 1),
        ("1\n1", "not-a-list", 1),
    ] {
        let error = shape.read(input).unwrap_err();
        assert_eq!((error.message().id(), error.spot().unwrap().position.column), (id, column));
    }
}
