//! Testing a fix.

use std::sync::atomic::{AtomicU64, Ordering};

use turnwise_repair::Verified;
use turnwise_runner::Run;

use super::LIST;
use super::script::{FOR_EVER, Program, Script, is_cut_off, prints, program, sum, taking};

#[test]
fn a_fix_whose_last_run_was_hanging_when_the_time_ended_is_not_offered() {
    let verified = |seconds| {
        let runs = AtomicU64::new(0);
        let fix = move |input: &[i64], fresh| match runs.fetch_add(1, Ordering::Relaxed) {
            600 => is_cut_off(taking(seconds, sum(input, fresh))),
            _ => sum(input, fresh),
        };
        Script::new(LIST, program(fix)).verify()
    };
    assert!(matches!(verified(0.0), Verified::Passed(_)));
    assert!(matches!(verified(1.0), Verified::Unsure));
}

#[test]
fn a_fix_meets_the_other_builds_as_any_solution_does() {
    let checked = move |input: &[i64], fresh| Run {
        stderr: if input[0] > 900 { "14".into() } else { String::new() },
        ..sum(input, fresh)
    };
    let slow =
        move |input: &[i64], fresh| taking(FOR_EVER * f64::from(input[0] > 20), sum(input, fresh));
    let verified = |builds: [Option<Program>; 2], reference: Program| {
        Script { builds, reference, ..Script::new(LIST, &sum) }.verify()
    };
    assert!(matches!(verified([Some(&|_, _| prints(-1)), None], &sum), Verified::Unfit));
    assert!(matches!(verified([None, Some(program(checked))], program(slow)), Verified::Unsure));
    let Verified::Passed(words) = verified([None, Some(program(checked))], &sum) else { panic!() };
    assert_eq!(words[1].id(), "undefined");
}
