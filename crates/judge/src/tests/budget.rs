//! The order of the search, and how long it takes.

use std::time::Duration;

use super::script::{Script, prints, program, sum, taking};
use super::{LIST, failure, reasons};
use crate::{Conclusion, Effort, Verdict};

const GRIDS: &str = "t: 1..20; repeat t { h, w: 1..60; g[h][w]: 0..1 }";
const LONGEST_WAIT: Duration = Duration::from_secs(15);

#[test]
fn each_size_and_each_grid_peaks_alone_before_they_peak_together() {
    let runs = Script::new(GRIDS, &sum).play(1).runs;
    let first = |sizes: [i64; 3]| runs.iter().position(|it| it.0[..3] == sizes).unwrap();
    let alone = [[20, 1, 1], [1, 60, 1], [1, 1, 60], [1, 60, 60]].map(first);
    assert!(alone.iter().all(|&it| 300 < it && it < first([20, 60, 60])), "{alone:?}");
}

#[test]
fn sides_that_peak_only_apart_make_no_pass() {
    let narrow = program(|it, _| {
        if it[0].min(it[1]) > 5 { super::script::crashes("AssertionError") } else { prints("") }
    });
    let script =
        Script { validator: Some(narrow), ..Script::new("h, w: 1..60; g[h][w]: 0..1", &sum) };
    let report = script.play(1).result.unwrap();
    assert_eq!(reasons(&report), ["validator-falls-short"]);
    assert!(report.warnings[0].text.to_string().starts_with("h × w reached only"), "{report:?}");
    // Where the shape itself keeps them apart, that is the limit.
    let report = Script::new("h: 1..60, w: 1..300/h; g[h][w]: 0..1", &sum).play(1).result.unwrap();
    assert_eq!(report.conclusion(), Conclusion::Passed);
}

#[test]
fn validating_counts_and_is_cut_off() {
    let endings = [
        (4000, Conclusion::Passed, "ran out"),
        (1000, Conclusion::Inconclusive, "t had reached only 12 of 20"),
    ];
    for (most, verdict, says) in endings {
        let slow =
            program(move |it, _| taking(if it.len() > most { 9.0 } else { 0.0 }, prints("")));
        let played = Script { validator: Some(slow), ..Script::new(GRIDS, &sum) }.play(1);
        assert!(played.elapsed < LONGEST_WAIT, "{:?}", played.elapsed);
        let report = played.result.unwrap();
        assert_eq!((report.conclusion(), report.warnings[0].id), (verdict, "budget"));
        assert!(report.warnings[0].text.to_string().contains(says), "{report:?}");
    }
}

#[test]
fn no_verdict_takes_longer_than_promised() {
    for seconds in [0.0, 0.03, 0.3, 0.9] {
        let slow = move |it: &[i64], run| taking(seconds * (it[0] as f64 / 1000.0).max(0.1), run);
        let right = program(move |it, fresh| slow(it, sum(it, fresh)));
        let wrong =
            program(move |it, _| slow(it, prints(it.iter().sum::<i64>() + i64::from(it[0] > 700))));
        for solution in [right, wrong] {
            let played = Script { reference: right, ..Script::new(LIST, solution) }.play(1);
            // A failure's confirmation, and its smallest input's, come on top.
            let confirming = Duration::from_secs_f64(4.0 * seconds);
            assert!(played.elapsed < LONGEST_WAIT + confirming, "{seconds}: {:?}", played.elapsed);
        }
    }
}

#[test]
fn small_inputs_get_their_share_however_slow_the_limits_are() {
    let solution =
        program(|it, fresh| taking(if it.len() > 20_000 { 0.9 } else { 0.0 }, sum(it, fresh)));
    let effort = Effort::Budget(Duration::from_secs(4));
    let played = Script { effort, ..Script::new(GRIDS, solution) }.play(1);
    let last_slow = played.runs.iter().rposition(|it| it.0[..3] == [20, 60, 60]).unwrap();
    assert!(played.runs.len() > last_slow + 30, "{last_slow} of {}", played.runs.len());
}

#[test]
fn compiling_a_generator_takes_nothing_from_the_search() {
    let generator = Some(program(|seed, _| prints(format!("2 424242 {}", seed[0] % 99 + 1))));
    let wrong = program(|it, fresh| if it[1] == 424_242 { prints(0) } else { sum(it, fresh) });
    let script = Script {
        generator,
        compiling: 60,
        change: &super::script::borrowed,
        ..Script::new(LIST, wrong)
    };
    assert_eq!(failure(script.play(1).result.unwrap(), Verdict::WrongAnswer).input, "1\n424242\n");
}
