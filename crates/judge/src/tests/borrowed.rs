//! Someone else's problem, whose limits and references may be at fault.

use turnwise_problems::{Definition, Problem, Test};
use turnwise_runner::Run;

use super::script::{FOR_EVER, Program, Script, borrowed, crashes, prints, program, sum, taking};
use super::{LIST, failure, reasons};
use crate::{Conclusion, Report, Verdict};

fn report(script: Script) -> Report {
    Script { change: &borrowed, ..script }.play(1).result.unwrap()
}

fn passes_with(report: &Report, text: &str) -> bool {
    report.conclusion() == Conclusion::Passed
        && report.warnings.iter().any(|it| it.text.id() == text)
}

fn hungry_from(size: i64) -> Program {
    program(move |it, fresh| Run { memory: u64::from(it[0] >= size) << 32, ..sum(it, fresh) })
}

#[test]
fn an_input_that_an_accepted_solution_cannot_cope_with_blames_nobody() {
    let hungry = hungry_from(990);
    let excused = report(Script { reference: hungry, ..Script::new(LIST, hungry) });
    assert!(passes_with(&excused, "beyond-the-judge"), "{excused:?}");
    let shared = report(Script { second_reference: Some(hungry), ..Script::new(LIST, hungry) });
    assert_eq!(reasons(&shared), ["too-much-for-some"]);
    failure(report(Script::new(LIST, hungry)), Verdict::MemoryLimit);
}

#[test]
fn generators_stand_in_for_a_size_that_is_not_reached_and_a_sample_does_not() {
    let validator =
        Some(program(|it, _| if it[0] > 20 { crashes("AssertionError") } else { prints("") }));
    let script = Script { validator, ..Script::new(LIST, &sum) };
    let generator = Some(program(|seed, _| prints(format!("1 {}", seed[0] % 99 + 1))));
    assert!(passes_with(&report(Script { generator, ..script }), "folder-falls-short"));
    for (name, verdict) in
        [("sample_1.in", Conclusion::Inconclusive), ("big.in", Conclusion::Passed)]
    {
        let change = |it: &mut Definition| {
            borrowed(it);
            it.folder.as_mut().unwrap().tests.push(Test::new(name.into(), "1\n5\n".into(), None));
        };
        assert_eq!(
            Script { change: &change, ..script }.play(1).result.unwrap().conclusion(),
            verdict
        );
    }
}

#[test]
fn a_number_of_cases_counts_only_as_far_as_a_statement_is_known_to_allow_it() {
    let slow =
        program(|it, fresh| taking(if it[0] > 5000 { FOR_EVER } else { 0.0 }, sum(it, fresh)));
    let script = Script::new("t: 1..100000; repeat t { n: 1..9 }", slow);
    assert!(passes_with(&report(script), "cases-unstated"));
    let change = |it: &mut Definition| {
        let stated = "input = 'n: 1'\n[statement]\nen = 'There are T cases (1 <= T <= 100,000).'";
        it.statement = Problem::from_unfinished_file("p.toml".as_ref(), stated)
            .unwrap()
            .definition()
            .statement
            .clone();
        borrowed(it);
    };
    failure(Script { change: &change, ..script }.play(1).result.unwrap(), Verdict::TimeLimit);
    // Nor does a judge put many of the largest cases in one input.
    let each = program(|it, fresh| {
        let vertices: i64 = it.iter().skip(1).step_by(2).sum();
        taking(vertices as f64 * 1e-7, sum(it, fresh))
    });
    let report = report(Script::new("t: 1..100000; repeat t { n: 1..10^6; a[1]: 1..n }", each));
    assert_eq!(report.conclusion(), Conclusion::Passed, "{report:?}");
}

#[test]
fn a_failure_in_doubt_is_shown_in_full_unless_there_is_a_sure_one() {
    let change = |it: &mut Definition| {
        borrowed(it);
        it.folder.as_mut().unwrap().has_many_answers = true;
    };
    let other = |it: &[i64], fresh| if it[0] > 40 { prints(0) } else { sum(it, fresh) };
    let report =
        Script { change: &change, ..Script::new(LIST, program(other)) }.play(1).result.unwrap();
    assert_eq!((reasons(&report), report.failure.is_none()), (vec!["lacks-checker"], true));
    let json = serde_json::to_value(&report).unwrap();
    assert_eq!([&json["verdict"], &json["expected"], &json["actual"]], ["inconclusive", "82", "0"]);
    let crash = program(
        move |it, fresh| if it[0] > 900 { crashes("IndexError") } else { other(it, fresh) },
    );
    let report = Script { change: &change, ..Script::new(LIST, crash) }.play(1).result.unwrap();
    assert!(report.doubtful.is_none());
    assert!(failure(report, Verdict::RuntimeError).input.starts_with("901\n"));
}
