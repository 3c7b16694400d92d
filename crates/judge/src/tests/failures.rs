use std::sync::atomic::{AtomicU64, Ordering};

use turnwise_runner::{Canceller, Ending, Run};

use super::script::{FOR_EVER, Program, Script, WORKERS, crashes, prints, program, sum, taking};
use super::{LIST, failure, reasons};
use crate::{Effort, Event, Progress, Stage, Verdict};

/// Right, unless the input is one that `is_wrong`.
fn wrong_if(is_wrong: impl Fn(&[i64]) -> bool + Sync + 'static) -> Program {
    program(move |input, fresh| if is_wrong(input) { prints(-1) } else { sum(input, fresh) })
}

#[test]
fn with_a_count_the_report_is_the_same_on_any_number_of_workers() {
    let wrong = wrong_if(|input| input[0] > 20 && input.contains(&7));
    for solution in [program(wrong), &sum] {
        let script = Script { effort: Effort::Cases(1500), ..Script::new(LIST, solution) };
        let [one, two, eight] = script.reports().map(|it| serde_json::to_string(&it).unwrap());
        assert_eq!((&one, &one), (&two, &eight));
    }
}

#[test]
fn a_failure_is_shrunk_and_gets_its_nearest_passing_input() {
    for report in Script::new(LIST, wrong_if(|input| input[0] >= 3 && input[1] > 50)).reports() {
        let failure = failure(report, Verdict::WrongAnswer);
        assert_eq!((&*failure.input, failure.expected), ("3\n51 1 1\n", Some("56".into())));
        assert_eq!(failure.nearest.unwrap().input, "3\n50 1 1\n");
        assert_eq!(failure.hints.last().unwrap().id(), "check-legal");
    }
}

#[test]
fn a_small_space_is_covered_to_its_last_input() {
    for report in Script::new("n: 1..1000", wrong_if(|input| input == [819])).reports() {
        assert_eq!(failure(report, Verdict::WrongAnswer).input, "819\n");
    }
}

#[test]
#[ignore = "slow"]
fn nested_sizes_peak_together() {
    let wrong = wrong_if(|input| input.len() > 1 + 29 * 401);
    let script = Script::new("t: 1..30; repeat t { n: 1..400; a[n]: 1..9 }", program(wrong));
    let report = Script { effort: Effort::Budget(Default::default()), ..script }.play(2).result;
    assert_eq!(reasons(&report.unwrap()), ["cut-short"]);
    assert!(
        failure(script.play(2).result.unwrap(), Verdict::WrongAnswer).input.starts_with("30\n")
    );
}

#[test]
fn a_bug_behind_a_rare_answer_is_found() {
    // "Yes" needs two large values to be equal, and the bug needs a third to be their sum.
    let answer = move |input: &[i64], _| prints(if input[0] == input[1] { "Yes" } else { "No" });
    let wrong = move |input: &[i64], _| match input[0] > 5000 && input[2] == input[0] + input[1] {
        true => prints("No"),
        false => answer(input, true),
    };
    let script = Script::new("a, b, c: 1..10^9", program(wrong));
    for report in
        (Script { reference: program(answer), effort: Effort::Cases(20_000), ..script }).reports()
    {
        assert_eq!(failure(report, Verdict::WrongAnswer).expected.unwrap(), "Yes");
    }
}

#[test]
fn a_crash_needs_no_answer() {
    let solution =
        move |it: &[i64], _| if it[0] > 300 { crashes("IndexError") } else { sum(it, true) };
    let slow = move |it: &[i64], _| taking(if it[0] > 20 { FOR_EVER } else { 0.0 }, sum(it, true));
    let deep =
        move |it: &[i64], _| if it[0] > 20 { crashes("RecursionError") } else { sum(it, true) };
    for reference in [program(slow), program(deep)] {
        for report in (Script { reference, ..Script::new(LIST, program(solution)) }).reports() {
            let failure = failure(report, Verdict::RuntimeError);
            assert!(failure.input.starts_with("301\n") && failure.expected.is_none());
        }
    }
}

#[test]
fn a_failure_only_where_the_reference_crashes_is_inconclusive() {
    let crashing =
        move |it: &[i64], _| if it[0] > 300 { crashes("IndexError") } else { sum(it, true) };
    for report in
        (Script { reference: program(crashing), ..Script::new(LIST, program(crashing)) }).reports()
    {
        assert_eq!(reasons(&report), ["fails-in-doubt"]);
    }
    let wrong =
        move |it: &[i64], _| if it[0] > 100 { crashes("IndexError") } else { sum(it, true) };
    for report in
        (Script { reference: program(crashing), ..Script::new(LIST, program(wrong)) }).reports()
    {
        assert!(failure(report, Verdict::RuntimeError).input.starts_with("101\n"));
    }
}

#[test]
fn a_helpers_fault_never_loses_a_failure() {
    let reference =
        move |it: &[i64], _| if it[0] == 2 { crashes("AssertionError") } else { sum(it, true) };
    let wrong = wrong_if(|input| input == [1]);
    for report in
        (Script { reference: program(reference), ..Script::new("n: 1..99", program(wrong)) })
            .reports()
    {
        assert_eq!(failure(report, Verdict::WrongAnswer).input, "1\n");
    }
    // This checker breaks on the outputs that only shrinking leads to.
    let checker = move |output: &[i64], _| match output[0] {
        -1 => Run { ending: Ending::Failed(1), ..prints("too small") },
        ..0 => crashes("ValueError"),
        _ => prints(""),
    };
    let wrong = move |it: &[i64], _| match it[1] {
        ..1000 => sum(it, true),
        1000..1100 => prints(-2),
        _ => prints(-1),
    };
    for report in
        (Script { checker: Some(program(checker)), ..Script::new(LIST, program(wrong)) }).reports()
    {
        assert_eq!(report.warnings[0].id, "helper");
        assert_eq!(failure(report, Verdict::WrongAnswer).input, "1\n1100\n");
    }
}

#[test]
fn a_checker_refuses_only_by_one_two_or_an_assertion() {
    let exits = |code| Run { ending: Ending::Failed(code), ..prints("") };
    let signal = Run { ending: Ending::Signal(11), ..prints("") };
    let refusals = [exits(1), exits(2), crashes("AssertionError")].map(|run| (run, true));
    let faults = [exits(3), crashes("IndexError"), signal].map(|run| (run, false));
    for (run, is_refusal) in refusals.into_iter().chain(faults) {
        let refusal = run.clone();
        let checker =
            move |output: &[i64], _| if output[0] < 0 { refusal.clone() } else { prints("") };
        let wrong = wrong_if(|_| true);
        let played =
            Script { checker: Some(program(checker)), ..Script::new(LIST, program(wrong)) }.play(2);
        assert_eq!(
            played.result.is_ok_and(|report| report.failure.is_some()),
            is_refusal,
            "{run:?}"
        );
    }
}

#[test]
fn what_only_warm_runs_show_is_no_verdict() {
    let unlike = move |it: &[i64], fresh: bool| if fresh { sum(it, true) } else { prints(-1) };
    assert!(
        Script::new(LIST, program(unlike))
            .reports()
            .iter()
            .all(|it| it.conclusion().id() == "passed")
    );
    // A host's own calls make a recursion fail a little sooner.
    let deep = move |it: &[i64], fresh: bool| match it[0] > if fresh { 100 } else { 95 } {
        true => crashes("RecursionError"),
        false => sum(it, true),
    };
    for report in Script::new(LIST, program(deep)).reports() {
        assert!(failure(report, Verdict::RuntimeError).input.starts_with("101\n"));
    }
}

#[test]
fn a_failure_in_the_last_measurement_counts() {
    let solution = move |it: &[i64], fresh: bool| match (it[0], fresh) {
        (3, true) => crashes("IndexError"),
        (3, false) => taking(0.9, sum(it, true)),
        _ => sum(it, true),
    };
    for report in Script::new("n: 1..9", program(solution)).reports() {
        assert_eq!(failure(report, Verdict::RuntimeError).input, "3\n");
    }
}

#[test]
fn cancelling_keeps_a_confirmed_failure_and_otherwise_concludes_nothing() {
    let wrong = wrong_if(|input| input[0] > 40);
    for stage in [Stage::Searching, Stage::Shrinking] {
        let watcher = |event: Event, canceller: &Canceller| match event {
            Event::Progress(Progress { stage: now, cases: 5.. }) if now == stage => {
                canceller.cancel();
            }
            _ => {}
        };
        for report in (Script { watcher: &watcher, ..Script::new(LIST, program(wrong)) }).reports()
        {
            assert_eq!(report.failure.is_some(), stage == Stage::Shrinking);
            assert_eq!(reasons(&report) == ["cancelled"], stage == Stage::Searching);
        }
    }
}

#[test]
fn the_next_solution_meets_the_last_ones_counterexample_first() {
    let (first, second) = (wrong_if(|it| it[0] >= 77), wrong_if(|it| it[0] == 77));
    let script = Script { effort: Effort::Cases(60), ..Script::new(LIST, program(second)) };
    assert!(script.play(2).result.unwrap().failure.is_none());
    assert!(script.play_after(&[program(first)], 2).result.unwrap().failure.is_some());
}

#[test]
fn a_panic_in_one_worker_ends_the_others() {
    for workers in WORKERS {
        let runs = AtomicU64::new(0);
        let solution = move |it: &[i64], _| {
            assert_ne!(runs.fetch_add(1, Ordering::Relaxed), 30, "scripted");
            sum(it, true)
        };
        let script = Script::new(LIST, program(solution));
        let play = std::panic::AssertUnwindSafe(|| script.play(workers));
        assert!(std::panic::catch_unwind(play).is_err());
    }
}

#[test]
fn every_stored_test_runs_whatever_the_budget_or_the_number_of_cases() {
    let stored = Vec::from_iter((0..100).map(|it| format!("{}", 123_456_000 + it)));
    let solution =
        move |it: &[i64], _| taking(0.9, prints(it[0] + i64::from(it[0] == 123_456_099)));
    for effort in [crate::Effort::default(), crate::Effort::Cases(20)] {
        let script =
            Script { stored: &stored, effort, ..Script::new("n: 1..10^9", program(solution)) };
        assert_eq!(script.play(1).result.unwrap().failure.unwrap().input, "123456099\n");
    }
}

#[test]
fn one_kill_from_outside_is_no_failure_and_a_failure_now_and_then_is_one() {
    use std::sync::atomic::{AtomicU32, Ordering};
    let runs = AtomicU32::new(0);
    let killed_once = move |it: &[i64], fresh| match fresh
        && runs.fetch_add(1, Ordering::Relaxed) == 0
    {
        true => turnwise_runner::Run { ending: turnwise_runner::Ending::Signal(9), ..prints("") },
        false => sum(it, fresh),
    };
    assert!(
        Script::new("n: 1..50", program(killed_once)).play(1).result.unwrap().failure.is_none()
    );
    let runs = AtomicU32::new(0);
    let erratic = move |it: &[i64], _| {
        prints(
            it[0] + i64::from(it[0] == 7 && runs.fetch_add(1, Ordering::Relaxed).is_multiple_of(5)),
        )
    };
    assert_eq!(
        Script::new("n: 1..50", program(erratic)).play(1).result.unwrap().failure.unwrap().input,
        "7\n"
    );
}
