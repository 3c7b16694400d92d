//! How many mistakes with no model `check` finds at its default budget, and how small.

mod mutant;

use std::time::Instant;

use turnwise_judge::Effort;

use crate::harness::Bench;
use mutant::Outcome;

const SEEDS: [u64; 3] = [1, 2, 3];

pub fn run(bench: &Bench) {
    let mut outcomes = Vec::new();
    for seed in SEEDS {
        for mutant in mutant::all() {
            let job = format!("mutants, seed {seed}, {mutant}");
            if bench.wants(&job) {
                let (start, outcome) = (Instant::now(), mutant.check(seed, Effort::default()));
                println!(
                    "| {job}: {outcome:?} | {:.1} s | | | | | |",
                    start.elapsed().as_secs_f64()
                );
                outcomes.push(outcome);
            }
        }
    }
    let count = |is: fn(&&Outcome) -> bool| outcomes.iter().filter(is).count();
    if !outcomes.is_empty() {
        println!(
            "\nOf {} runs on mutants: {} found, {} at the smallest size and unnamed, {} named.",
            outcomes.len(),
            count(|outcome| **outcome != Outcome::Missed),
            count(|outcome| **outcome == Outcome::Smallest),
            count(|outcome| matches!(outcome, Outcome::Named(_))),
        );
    }
}
