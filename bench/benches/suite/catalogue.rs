//! Every command on every problem, at the judge's limit and far above it, to show up a slow corner.

use std::time::Duration;

use turnwise_problems::{Problem, Sizes};

use crate::harness::{Bench, cell, medians_within, time};
use crate::process::Process;

/// A large input has about this many bytes of input or answer, as far as the ceilings allow.
const LARGE: usize = 400_000;
const TIME_A_CELL: Duration = Duration::from_millis(100);

pub fn run(bench: &Bench) {
    let wanted: Vec<_> = Problem::all()
        .filter(|problem| bench.wants(&format!("catalogue {}", problem.id())))
        .collect();
    if !wanted.is_empty() {
        println!("\n| Problem | Size | `gen` | `solve` | library | `explain --steps 1..20` |");
        println!("|---|--:|--:|--:|--:|--:|");
    }
    for problem in wanted {
        let [judges, ceiling] = [Sizes::Judge, Sizes::Lifted]
            .map(|sizes| problem.shape(sizes).map_or(0, |shape| shape.largest_size()));
        let mut sizes = vec![judges];
        let tenfold = std::iter::successors(Some(judges), |size| Some((size * 10).min(ceiling)));
        let bytes = |size| {
            let input =
                bench.input(&String::from_utf8_lossy(&generator(bench, &problem, size).output()));
            input.metadata().map_or(0, |file| file.len() as usize)
                + bench.turnwise(&["solve", problem.id()]).reading(&input).output().len()
        };
        let large = tenfold
            .take(8)
            .find(|&size| size == ceiling || bytes(size) >= LARGE)
            .unwrap_or(ceiling);
        sizes.extend([large, (large * 10).min(ceiling)]);
        sizes.dedup();
        sizes.into_iter().for_each(|size| row(bench, &problem, size));
    }
}

fn generator(bench: &Bench, problem: &Problem, size: u64) -> Process {
    let solvable = problem.generators().find(|&name| name == "scrambled");
    bench.turnwise(&[
        "gen",
        problem.id(),
        "--seed",
        "1",
        "--size",
        &size.to_string(),
        "--pattern",
        solvable.unwrap_or("random"),
    ])
}

fn row(bench: &Bench, problem: &Problem, size: u64) {
    let generate = generator(bench, problem, size);
    let text = String::from_utf8(generate.output()).expect("an input is text");
    let input = bench.input(&text);
    let measure = |process: Process| {
        let refused = !process.command().output().is_ok_and(|output| output.status.success());
        if refused {
            "refused".to_owned()
        } else {
            cell(
                medians_within(TIME_A_CELL, [&mut || process.time()])[0],
                Some(process.peak_memory()),
            )
        }
    };
    let answer =
        || problem.read(text.as_str().into(), Sizes::Lifted).expect("a valid input").answer();
    let cells = [
        measure(generate),
        measure(bench.turnwise(&["solve", problem.id()]).reading(&input)),
        cell(medians_within(TIME_A_CELL, [&mut || time(answer)])[0], None),
        measure(
            bench
                .turnwise(&["explain", problem.id(), "--case", "1", "--steps", "1..20"])
                .reading(&input),
        ),
    ];
    println!(
        "| {} | {} | {} |",
        problem.id(),
        if size == 0 { "fixed".into() } else { size.to_string() },
        cells.join(" | ")
    );
}
