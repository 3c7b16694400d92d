use std::time::Duration;

use turnwise_runner::Run;

use super::script::{FOR_EVER, Script, crashes, prints, program, sum, taking};
use super::{LIST, reasons};
use crate::{Conclusion, Effort, Report};

fn named(sizes: &[Vec<(String, i64)>]) -> Vec<String> {
    sizes.iter().map(|sizes| crate::input::spell(sizes)).collect()
}

#[track_caller]
fn assert_clean(report: &Report) {
    assert!(report.conclusion() == Conclusion::Passed && report.warnings.is_empty(), "{report:?}");
}

#[test]
fn a_pass_says_which_sizes_were_reached_together() {
    let shape = "t: 1..50; repeat t { n: 1..200 total 200; a[n]: 1..9 }";
    for report in Script::new(shape, &sum).reports() {
        assert_clean(&report);
        assert_eq!(report.sizes, [("t".into(), 1..=50), ("n".into(), 1..=200)]);
        let largest = named(&report.coverage.largest);
        assert!(largest[0].starts_with("t = 50") && largest[1] == "t = 1, n = 200", "{largest:?}");
        assert!(report.coverage.answers > 100 && !report.coverage.is_exhaustive);
    }
}

#[test]
fn a_small_space_is_said_to_be_covered() {
    for (shape, inputs) in [("a: -300..300", 601), ("n: 1..3; a[n]: 1..4", 84), ("n: 5", 1)] {
        for report in Script::new(shape, &sum).reports() {
            assert_clean(&report);
            assert_eq!((report.coverage.is_exhaustive, report.cases), (true, inputs));
        }
    }
}

#[test]
fn a_slow_reference_does_not_prevent_a_pass() {
    let reference =
        move |it: &[i64], _| taking(2f64.powi(it[0].min(40) as i32) * 1e-6, sum(it, true));
    for report in (Script { reference: program(reference), ..Script::new(LIST, &sum) }).reports() {
        assert_eq!(report.conclusion(), Conclusion::Passed);
        assert_eq!(report.warnings[0].text.id(), "compared-up-to");
        assert_eq!(named(&report.coverage.largest), ["n = 1000"]);
        let compared = report.coverage.largest_compared[0][0].1;
        assert!((12..=21).contains(&compared), "{compared}");
    }
}

#[test]
#[ignore = "slow"]
fn too_few_results_are_inconclusive() {
    let hangs =
        move |it: &[i64], _| taking(if it == [1, 1] { 0.0 } else { FOR_EVER }, sum(it, true));
    let (silent, fixed) = (|_: &[i64], _| prints(""), |_: &[i64], _| prints("No"));
    let small =
        move |it: &[i64], _| if it[0] > 100 { crashes("AssertionError") } else { prints("") };
    let few = move |it: &[i64], _| if it[0] > 1 || it[1] > 3 { crashes("") } else { prints("") };
    let (one, short) =
        (|_: &[i64], _| prints("1 5"), |it: &[i64], _| prints(format!("1 {}", it[0] % 9999 + 1)));
    let right = Script::new(LIST, &sum);
    for (script, reason) in [
        (Script { reference: program(hangs), ..right }, "few-compared"),
        (Script { reference: program(silent), solution: program(silent), ..right }, "no-answers"),
        (
            Script {
                reference: program(silent),
                solution: program(silent),
                effort: Effort::Cases(3),
                ..right
            },
            "no-answers",
        ),
        (Script { reference: program(fixed), solution: program(fixed), ..right }, "one-answer"),
        (Script { generator: Some(program(one)), ..right }, "few-generated"),
        (
            Script { generator: Some(program(one)), effort: Effort::Cases(9), ..right },
            "few-generated",
        ),
        (Script { generator: Some(program(short)), ..right }, "generator-falls-short"),
        (Script { validator: Some(program(small)), ..right }, "validator-falls-short"),
        (
            Script {
                validator: Some(program(few)),
                effort: Effort::Cases(99),
                shape: "n: 1..9; a[n]: 1..99",
                ..right
            },
            "few-valid",
        ),
        (Script { effort: Effort::Budget(Duration::from_millis(1)), ..right }, "cut-short"),
    ] {
        script.reports().iter().for_each(|report| assert_eq!(reasons(report), [reason]));
    }
}

#[test]
fn stopping_at_a_count_or_a_validators_last_value_is_no_reason() {
    let odd =
        move |it: &[i64], _| if it[0] % 2 == 0 { crashes("AssertionError") } else { prints("") };
    let right = Script::new(LIST, &sum);
    Script { validator: Some(program(odd)), ..right }.reports().iter().for_each(assert_clean);
    for cases in [1, 2, 30] {
        for report in (Script { effort: Effort::Cases(cases), ..right }).reports() {
            assert_clean(&report);
            assert_eq!(report.cases, cases);
        }
    }
}

#[test]
fn the_first_sweep_may_run_over_a_short_budget() {
    let effort = Effort::Budget(Duration::from_millis(100));
    for report in (Script { effort, ..Script::new(LIST, &sum) }).reports() {
        assert_clean(&report);
        assert_eq!(report.sizes[0].1, 1..=1000);
    }
}

#[test]
fn the_share_of_a_limit_decides_between_a_pass_a_warning_and_no_verdict() {
    for (share, warnings, is_decisive) in [(0.7, 0, false), (0.9, 1, false), (1.4, 1, true)] {
        let at_the_limit = move |it: &[i64]| if it[0] == 30 { share } else { 0.0 };
        let slow = move |it: &[i64], _| taking(2.0 * at_the_limit(it), sum(it, true));
        let large =
            move |it: &[i64], _| Run { memory: (at_the_limit(it) * 512e6) as u64, ..sum(it, true) };
        for (solution, id) in [(program(slow), "time"), (program(large), "memory")] {
            for report in Script::new("n: 1..30", solution).reports() {
                assert_eq!(report.warnings.len(), warnings, "{share} {id}");
                assert!(
                    report.warnings.iter().all(|it| (it.id, it.is_decisive) == (id, is_decisive))
                );
            }
        }
    }
}

#[test]
fn a_few_slow_small_inputs_leave_time_for_the_rest() {
    let solution = move |it: &[i64], _| taking(if it[0] > 8 { 0.3 } else { 0.0 }, sum(it, true));
    let report = Script::new("n: 1..12; a[n]: 1..99", program(solution)).play(1).result.unwrap();
    assert!(report.cases > 200, "{}", report.cases);
}

#[test]
fn a_validator_that_refuses_everything_is_found_out_within_the_budget() {
    let validator = move |_: &[i64], _| crashes("NameError");
    let played = Script { validator: Some(program(validator)), ..Script::new(LIST, &sum) }.play(2);
    assert_eq!(played.result.unwrap_err().diagnostic.message().id(), "nothing-valid");
}

#[test]
fn a_validator_that_crashes_is_told_of() {
    let validator =
        move |it: &[i64], _| if it[0] == 7 { crashes("NameError: m") } else { prints("") };
    let script = Script { validator: Some(program(validator)), ..Script::new("n: 1..50", &sum) };
    let mut warnings = script.play(1).result.unwrap().warnings;
    warnings.retain(|it| it.id == "variety");
    assert!(warnings.len() == 1 && warnings[0].text.to_string().contains("input 7 (NameError: m)"));
}

#[test]
fn the_tiniest_inputs_run_before_slow_ones_take_the_time() {
    let solution = move |it: &[i64], _| match it {
        [7, 9] => prints(0),
        _ => taking(if it[1] > 100 { 1.4 } else { 0.0 }, sum(it, true)),
    };
    for report in Script::new("low: 0..10^9, high: low..10^9", program(solution)).reports() {
        assert_eq!(report.failure.unwrap().input, "7 9\n");
    }
}

#[test]
fn a_solution_that_is_slow_on_tiny_inputs_still_meets_the_limits() {
    for report in Script::new(LIST, &|it, fresh| taking(0.2, sum(it, fresh))).reports() {
        assert_clean(&report);
        assert_eq!((&report.sizes[0].1, report.notes[0].id()), (&(1..=1000), "few-tiny"));
    }
}
