use std::sync::Mutex;
use std::time::Duration;

use turnwise_problems::{Definition, Judge};
use turnwise_runner::{Canceller, Ending, Run};

use super::script::{FOR_EVER, Script, WORKERS, program, sum, taking};
use super::{LIST, failure, reasons};
use crate::{Conclusion, Event, Failure, Verdict};

/// The longest run under the scripts' limit of 2 s.
const STOP: Duration = Duration::from_secs(3);

fn time_outs(
    shape: &'static str,
    seconds: impl Fn(&[i64]) -> f64 + Sync + 'static,
) -> [Failure; 3] {
    let solution = move |input: &[i64], _| taking(seconds(input).min(FOR_EVER), sum(input, true));
    Script::new(shape, program(solution))
        .reports()
        .map(|report| failure(report, Verdict::TimeLimit))
}

#[test]
fn polynomial_growth_is_measured_and_its_input_is_given_as_a_command() {
    for failure in time_outs("n: 1..8000; a[n]: 1..9", |it| (it[0] as f64 / 1000.0).powi(2)) {
        assert_eq!(
            failure.ending[1].to_string(),
            "It takes 0.25 s at n = 500, and 4 times that at each doubling, so about 64 s at n = 8000.",
        );
        assert!(
            failure.command.unwrap().starts_with("turnwise gen p --size 8000 --pattern uniform")
        );
    }
}

#[test]
fn exponential_growth_is_told_by_its_step() {
    for failure in time_outs("n: 1..60; a[n]: 1..9", |it| 2f64.powi(it[0] as i32) * 1e-7) {
        let text = failure.ending[1].to_string();
        assert!(text.contains("2 times that each time n rises by 1"), "{text}");
    }
}

#[test]
fn an_endless_loop_is_shrunk_and_waited_out_once() {
    let seconds = move |it: &[i64]| if it[0] >= 3 && it[1] > 1 { FOR_EVER } else { 0.0 };
    let solution = move |input: &[i64], _| taking(seconds(input), sum(input, true));
    let played = Script::new(LIST, program(solution)).play(1);
    assert_eq!(played.runs.iter().filter(|it| it.1 >= STOP).count(), 1);
    for failure in time_outs(LIST, seconds) {
        assert_eq!((&*failure.input, failure.ending[1].id()), ("3\n2 1 1\n", "endless"));
    }
}

#[test]
fn a_worst_case_that_random_values_never_give_is_found() {
    // As in a knapsack search, which only light items under a large capacity make slow.
    let shape = "n: 1..100, room: 1..10^5; repeat n { weight: 1..10^5, value: 0..1000 }";
    let fits = move |it: &[i64]| it[0] > 60 && it[2..].iter().step_by(2).sum::<i64>() <= it[1];
    assert_eq!(
        time_outs(shape, move |it| if fits(it) { FOR_EVER } else { 0.0 }).len(),
        WORKERS.len()
    );
}

#[test]
#[ignore = "slow"]
fn climbing_combines_what_each_name_adds() {
    let shape = "n: 1..200; a[n]: 0..99; b[n]: 0..99; c[n]: 0..99";
    let seconds = move |it: &[i64]| {
        let [a, b, c] = [0, 1, 2].map(|at| &it[1 + at * it[0] as usize..][..it[0] as usize]);
        let falls =
            move |list: &[i64]| list.is_sorted_by(|x, y| x >= y) && list[0] > list[list.len() - 1];
        let rises = b.is_sorted() && b[0] < b[b.len() - 1];
        let hard = [falls(a), rises, c.iter().all(|&it| it == 99)];
        [0.0, 0.55, 0.7, FOR_EVER][hard.iter().filter(|&&it| it && a.len() == 200).count()]
    };
    let solution = move |input: &[i64], _| taking(seconds(input), sum(input, true));
    let effort = crate::Effort::Budget(Duration::from_secs(200));
    let finds = |&seed: &u64| {
        let report = Script { effort, seed, ..Script::new(shape, program(solution)) }
            .play(1)
            .result
            .unwrap();
        report.conclusion() == Conclusion::Failed(Verdict::TimeLimit)
    };
    // It is a random search, which finds this one about 17 times in 20.
    assert!((1..=20).filter(finds).count() >= 14);
}

#[test]
fn too_much_memory_at_an_extreme_is_found() {
    let is_full = move |it: &[i64]| it[0] > 500 && it[1..].iter().all(|&value| value == 1_000_000);
    let solution =
        move |it: &[i64], _| Run { memory: u64::from(is_full(it)) << 32, ..sum(it, true) };
    for report in Script::new(LIST, program(solution)).reports() {
        failure(report, Verdict::MemoryLimit);
    }
}

#[test]
fn a_slow_run_within_the_limit_is_no_failure() {
    let solution = move |it: &[i64], _| taking(it[0] as f64 * 0.0013, sum(it, true));
    for report in Script::new(LIST, program(solution)).reports() {
        assert_eq!((report.conclusion(), &report.sizes[0].1), (Conclusion::Passed, &(1..=1000)));
    }
}

#[test]
fn under_a_long_limit_the_suspect_is_shown_before_the_wait() {
    let solution =
        move |it: &[i64], _| taking(if it[0] > 1 { FOR_EVER } else { 0.0 }, sum(it, true));
    let shown = Mutex::new(Vec::new());
    let watcher = |event: Event, _: &Canceller| {
        if let Event::Suspect(suspect) = event {
            shown.lock().unwrap().push((suspect.input.to_owned(), suspect.wait.as_secs()));
        }
    };
    let script =
        Script { watcher: &watcher, seconds: 30, ..Script::new("n: 1..9", program(solution)) };
    for workers in WORKERS {
        let played = script.play(workers);
        assert_eq!(played.runs.iter().filter(|it| it.1.as_secs() > 5).count(), 1);
        assert_eq!(std::mem::take(&mut *shown.lock().unwrap()), [("2\n".to_owned(), 45)]);
    }
}

#[test]
fn a_slow_run_is_never_edited_into_an_input_that_its_generator_would_not_give() {
    let generator =
        move |seed: &[i64], _| super::script::prints(format!("3 {} 2 7", seed[0] % 99 + 1));
    let seconds = move |it: &[i64]| if it.last() == Some(&7) { 1.2 } else { FOR_EVER };
    let solution = move |input: &[i64], _| taking(seconds(input), sum(input, true));
    let script = Script {
        generator: Some(program(generator)),
        ..Script::new("n: 1..3; a[n]: 1..99", program(solution))
    };
    assert!(script.reports().iter().all(|report| report.failure.is_none()));
}

#[test]
fn a_worst_case_of_two_halves_beside_a_pair_is_found() {
    let solution = move |it: &[i64], fresh| {
        let (text, rest) = it[1..].split_at(it[0] as usize);
        let (low, high) = text.split_at(text.len() / 2);
        let nests = low.iter().all(|&it| it == 1) && high.iter().all(|&it| it == 99);
        let rounds = if nests && rest == [2, 1, 99] { text.len() as f64 } else { 1.0 };
        taking(rounds * text.len() as f64 * 1e-6, sum(it, fresh))
    };
    for report in
        Script::new("n: 1..5000; a[n]: 1..99; m: 1..36; b[m]: 1..99", program(solution)).reports()
    {
        failure(report, Verdict::TimeLimit);
    }
}

#[test]
fn a_deadlock_is_shrunk_to_the_smallest_input_in_few_waits() {
    let solution = program(|it, fresh| match it[0] >= 3 && it[1] > 1 {
        true => Run { ending: Ending::OutOfWallTime, ..sum(it, fresh) },
        false => sum(it, fresh),
    });
    // With so few cases, the search meets a long input first.
    let played = Script { effort: crate::Effort::Cases(40), ..Script::new(LIST, solution) }.play(1);
    let waits = Vec::from_iter(played.runs.iter().filter(|it| it.1.as_millis() > 100));
    assert!(waits.len() <= 6, "{waits:?}");
    let failure = failure(played.result.unwrap(), Verdict::TimeLimit);
    assert_eq!((&*failure.input, failure.ending[1].id()), ("3\n2 1 1\n", "was-waiting"));
}

#[test]
fn under_a_limit_that_the_judge_does_not_tell_only_a_far_faster_reference_fails_a_solution() {
    let slow =
        program(|it, fresh| taking(if it[0] > 900 { FOR_EVER } else { 0.0 }, sum(it, fresh)));
    let change = |it: &mut Definition| {
        (it.judge, it.time_basis) = (Judge::Programmers, turnwise_problems::TimeBasis::Assumed);
    };
    let script = Script { change: &change, ..Script::new(LIST, slow) };
    failure(script.play(1).result.unwrap(), Verdict::TimeLimit);
    let report = Script { reference: slow, ..script }.play(1).result.unwrap();
    assert_eq!(reasons(&report), ["reference-no-faster"]);
    assert_eq!(report.doubtful.unwrap().verdict, Verdict::TimeLimit);
}
