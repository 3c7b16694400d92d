//! Solutions that other builds have something to say about.

use turnwise_runner::Run;

use super::script::{FOR_EVER, Script, prints, program, sum, taking};
use super::{LIST, failure, reasons};
use crate::{Conclusion, Verdict};

fn finds_line(line: &str, is_found: bool, run: Run) -> Run {
    Run { stderr: if is_found { line.into() } else { String::new() }, ..run }
}

#[test]
fn a_failure_of_the_patterned_build_is_shrunk_in_that_build() {
    let patterned =
        move |input: &[i64], _| if input[0] >= 3 { prints(-1) } else { sum(input, true) };
    let script = Script { builds: [Some(program(patterned)), None], ..Script::new(LIST, &sum) };
    for report in script.reports() {
        let failure = failure(report, Verdict::WrongAnswer);
        assert_eq!((&*failure.input, failure.hints[0].id()), ("3\n1 1 1\n", "unset-memory"));
    }
}

#[test]
fn the_time_of_other_builds_is_no_verdict() {
    let slow = move |input: &[i64], _| taking(FOR_EVER, sum(input, true));
    for report in (Script { builds: [Some(program(slow)); 2], ..Script::new(LIST, &sum) }).reports()
    {
        assert_eq!((report.conclusion(), report.warnings.len()), (Conclusion::Passed, 0));
    }
}

#[test]
fn a_finding_beside_a_right_answer_is_one_warning() {
    let checked = move |_: &[i64], _| finds_line("14", true, prints("anything"));
    for report in
        (Script { builds: [None, Some(program(checked))], ..Script::new(LIST, &sum) }).reports()
    {
        let ids = Vec::from_iter(report.warnings.iter().map(|it| it.id));
        assert_eq!((report.conclusion(), ids), (Conclusion::Passed, vec!["undefined"]));
    }
}

#[test]
fn a_finding_only_beyond_the_reference_is_inconclusive() {
    let reference =
        move |input: &[i64], _| taking(FOR_EVER * f64::from(input[0] > 20), sum(input, true));
    let checked = move |input: &[i64], _| finds_line("14", input[0] > 900, sum(input, true));
    let builds = [None, Some(program(checked))];
    for report in
        (Script { builds, reference: program(reference), ..Script::new(LIST, &sum) }).reports()
    {
        assert_eq!(reasons(&report), ["undefined-unanswered"]);
    }
}

#[test]
fn a_failure_has_the_first_three_lines_found() {
    let (wrong, checked) =
        (|_: &[i64], _| prints(0), |_: &[i64], _| finds_line("9\n9\n2\n5\n7", true, prints(0)));
    for report in
        (Script { builds: [None, Some(program(checked))], ..Script::new(LIST, program(wrong)) })
            .reports()
    {
        let lines = failure(report, Verdict::WrongAnswer).lines;
        assert_eq!(Vec::from_iter(lines.iter().map(|it| it.number)), [9, 2, 5]);
    }
}

#[test]
fn a_finding_is_a_failure_where_the_judge_runs_sanitizers() {
    let checked = program(|input, _| finds_line("14", input[0] >= 3, sum(input, true)));
    let change =
        |it: &mut turnwise_problems::Definition| it.judge = turnwise_problems::Judge::LeetCode;
    for report in
        (Script { builds: [None, Some(checked)], change: &change, ..Script::new(LIST, &sum) })
            .reports()
    {
        let failure = failure(report, Verdict::RuntimeError);
        assert_eq!((&*failure.input, failure.hints[0].id()), ("3\n1 1 1\n", "sanitizers-decide"));
        assert_eq!(failure.lines[0].number, 14);
    }
}
