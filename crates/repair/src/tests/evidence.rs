//! Which lines are named where there is no fix.

use super::script::{FORCED, RIVAL, SLIP, SOURCE, Script, is_hard, mended_by, named};

#[test]
fn an_edit_counts_by_what_it_mends_and_what_it_breaks() {
    let fails = |edit: &str, input: u64| match edit {
        RIVAL => input % 16 == 6,
        SLIP => input % 16 == 6 || input % 4 == 1,
        // It mends only the counterexample.
        "cost += 8" => is_hard(input) && input != 2,
        _ => is_hard(input),
    };
    let (diagnosis, _) = Script::new(SOURCE, &fails).run();
    assert_eq!(named(&diagnosis), [(2, "mends-some"), (3, "mends-and-breaks")]);
}

#[test]
fn an_edit_that_mends_all_but_the_counterexample_is_evidence_too() {
    let fails = |edit: &str, input| if edit == SLIP { input == 2 } else { is_hard(input) };
    assert_eq!(named(&Script::new(SOURCE, &fails).run().0)[0].0, 3);
}

#[test]
fn a_forced_condition_says_more_than_a_forced_value() {
    let fails = |edit: &str, input| {
        is_hard(input) && !(edit.contains(FORCED) && (edit.contains('<') || edit.contains('*')))
    };
    let (diagnosis, _) = Script::new(SOURCE, &fails).run();
    assert_eq!(named(&diagnosis), [(3, "forced-condition"), (2, "forced-value")]);
}

#[test]
fn no_line_is_named_without_evidence() {
    let (diagnosis, log) = Script::new(SOURCE, &mended_by(&[])).run();
    assert!(diagnosis.lines.is_empty() && diagnosis.fix.is_none() && log.verified.is_empty());
}

#[test]
fn where_every_test_fails_only_a_lone_print_is_pointed_at() {
    let (diagnosis, _) = Script::new(SOURCE, &|_, _| true).run();
    assert_eq!(named(&diagnosis), [(5, "only-print")]);
    let (diagnosis, _) = Script::new(&format!("{SOURCE}print(n)\n"), &|_, _| true).run();
    assert!(diagnosis.lines.is_empty() && diagnosis.fix.is_none());
}
