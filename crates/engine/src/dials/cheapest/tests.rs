use rand::RngExt;

use super::*;
use crate::dials::System;
use crate::testing::{seeded, simd_levels};

type Method = fn(&mut Search) -> Flow;

fn random_solutions(seed: u64, m: u32, equations: usize, unknowns: usize) -> Solutions {
    let mut rng = seeded(seed);
    let x: Vec<i64> = (0..unknowns).map(|_| rng.random_range(0..m).into()).collect();
    let mut system = System::new(m, unknowns);
    for _ in 0..equations {
        let scale = rng.random_range(1..=3);
        let row: Vec<i64> = (0..unknowns).map(|_| scale * rng.random_range(0..30)).collect();
        let total = row.iter().zip(&x).map(|(a, x)| a * x).sum();
        system.add_equation(row, total);
    }
    system.solve().unwrap()
}

fn cheapest_of_all(here: &Vector, kernel: &[crate::dials::Generator], cost: Cost) -> u64 {
    let Some((first, rest)) = kernel.split_first() else {
        return here.iter().map(|value| u64::from(cost.of(value, here.modulus.m))).sum();
    };
    let with = |multiple| {
        let mut there = here.clone();
        there.add(multiple, &first.vector);
        cheapest_of_all(&there, rest, cost)
    };
    (0..first.multiples).map(with).min().unwrap()
}

fn run(solutions: &Solutions, cost: Cost, method: Method, work_limit: u64) -> Found {
    let mut never = || false;
    let mut search = Search::new(solutions.clone(), cost, 0, &mut never);
    search.attempt(work_limit, method);
    search.best
}

/// Wherever the method is cut short, the optimum lies between its bound and its answer.
fn assert_brackets_the_optimum(solutions: &mut Solutions, cost: Cost, method: Method) {
    if solutions.kernel.is_empty() || solutions.count() > 70_000u32.into() {
        return;
    }
    let optimum = cheapest_of_all(&solutions.particular, &solutions.kernel, cost);
    for work_limit in [30, 300, 1000, 3000, 10_000] {
        let found = run(solutions, cost, method, work_limit);
        assert!(found.lower_bound <= optimum && optimum <= found.cost, "{solutions:?}");
    }
    for level in simd_levels() {
        solutions.particular.modulus.level = level;
        let found = run(solutions, cost, method, u64::MAX);
        assert_eq!((found.cost, found.lower_bound), (optimum, optimum), "{solutions:?}");
        assert_eq!(cheapest_of_all(&found.vector, &[], cost), optimum);
    }
}

#[test]
fn information_sets_find_the_optimum() {
    for (m, spare) in [(2, 12), (3, 7), (4, 5), (6, 4), (8, 3), (9, 3), (12, 2), (1000, 1)] {
        for seed in 0..45 {
            let equations = 1 + seed as usize % 10;
            let mut solutions = random_solutions(seed, m, equations, equations + spare);
            let cost = [Cost::Forwards, Cost::EitherWay, Cost::Nonzero][seed as usize % 3];
            assert_brackets_the_optimum(&mut solutions, cost, information_sets::search);
        }
    }
}

#[test]
fn supports_find_the_optimum() {
    for (m, spare) in [(4, 5), (12, 2), (17, 3), (36, 1)] {
        for seed in 0..30 {
            let equations = 1 + seed as usize % 6;
            let mut solutions = random_solutions(seed, m, equations, equations + spare);
            assert_brackets_the_optimum(&mut solutions, Cost::Nonzero, supports::search);
        }
    }
}

#[test]
fn the_lattice_finds_the_optimum() {
    for (m, spare) in [(4, 4), (12, 2), (17, 3), (36, 2), (251, 2), (1000, 1), (65_536, 1)] {
        for seed in 0..12 {
            let equations = 1 + seed as usize % 3;
            let mut solutions = random_solutions(seed, m, equations, equations + spare);
            let cost = [Cost::Forwards, Cost::EitherWay][seed as usize % 2];
            assert_brackets_the_optimum(&mut solutions, cost, lattice::search);
        }
    }
}

#[test]
fn a_lattice_of_only_some_moves_proves_nothing() {
    let solutions = random_solutions(0, 1_000_003, 1, 40);
    let found = run(&solutions, Cost::Forwards, lattice::search, 1 << 22);
    assert_eq!(found.lower_bound, 0);
}

#[test]
fn the_transform_finds_the_optimum() {
    for dimension in 1..=14 {
        for unknowns in [20, 150] {
            // Full rank: each equation has an unknown of its own.
            let mut rng = seeded(dimension as u64);
            let mut system = System::new(2, unknowns);
            for own in dimension..unknowns {
                let total = rng.random_range(0..2);
                let entry = |i| i64::from(i == own || i < dimension && rng.random());
                system.add_equation((0..unknowns).map(entry), total);
            }
            assert_brackets_the_optimum(
                &mut system.solve().unwrap(),
                Cost::Forwards,
                walsh::search,
            );
        }
    }
}

#[test]
fn a_stopped_search_asks_no_more_and_claims_no_proof() {
    for (m, cost) in [
        (2, Cost::Forwards),
        (6, Cost::EitherWay),
        (1 << 31, Cost::Nonzero),
        (1 << 31, Cost::Forwards),
    ] {
        let solutions = random_solutions(0, m, 300, 340);
        let mut asked = 0;
        let mut stop = || {
            asked += 1;
            asked == 3
        };
        let found = Search::new(solutions, cost, 1, &mut stop).run(u64::MAX);
        assert!(found.lower_bound < found.cost);
        assert_eq!(asked, 3);
    }
}
