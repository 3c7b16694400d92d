//! Which edit becomes the fix.

use super::script::{
    DEARER, FORCED, REWRITE, RIVAL, SLIP, SOURCE, Script, fix, is_hard, mended_by, named,
};
use crate::Verified;

#[test]
fn a_slip_is_verified_once_and_ends_the_search() {
    let (diagnosis, log) = Script::new(SOURCE, &mended_by(&[SLIP])).run();
    assert_eq!(diagnosis.fix.as_ref().unwrap().source, SOURCE.replace('<', "<="));
    assert_eq!(named(&diagnosis), [(3, "mends-all")]);
    assert_eq!(log.verified, [(SLIP.into(), vec![2])]);
    assert!(log.times(FORCED).is_empty() && log.times(REWRITE).is_empty());
}

#[test]
fn with_no_verifier_there_is_a_line_and_no_fix() {
    let (diagnosis, _) =
        Script { wants_fix: false, ..Script::new(SOURCE, &mended_by(&[SLIP])) }.run();
    assert_eq!((named(&diagnosis), fix(&diagnosis)), (vec![(3, "mends-all")], None));
}

#[test]
fn the_most_natural_edit_wins_on_any_number_of_benches() {
    let fails = mended_by(&[RIVAL, DEARER, SLIP]);
    for benches in 1..4 {
        let (diagnosis, log) = Script { benches, ..Script::new(SOURCE, &fails) }.run();
        assert_eq!(log.verified_edits(), [SLIP]);
        assert_eq!(named(&diagnosis), [(3, "mends-all"), (2, "mends-all")]);
    }
}

#[test]
fn an_edit_where_only_failing_tests_go_comes_first() {
    let fails = mended_by(&[RIVAL, "cost += 8"]);
    let script = Script::new(SOURCE, &fails);
    assert_eq!(script.run().1.verified_edits(), [RIVAL]);
    let reaches = |statement, input| statement != 3 || is_hard(input);
    assert_eq!(Script { reaches: &reaches, ..script }.run().1.verified_edits(), ["cost += 8"]);
}

#[test]
fn removing_a_branch_is_preferred_to_disabling_it() {
    let (_, log) = Script::new(SOURCE, &mended_by(&[DEARER, "-if n < 10:"])).run();
    assert_eq!(log.verified_edits(), ["-if n < 10:"]);
}

#[test]
fn an_edit_that_fails_any_gathered_test_never_reaches_the_verifier() {
    for broken in 0..100 {
        let fails = |edit: &str, input| match edit {
            SLIP => input == broken,
            _ => mended_by(&[DEARER])(edit, input),
        };
        assert_eq!(Script::new(SOURCE, &fails).run().1.verified_edits(), [DEARER], "{broken}");
    }
}

#[test]
fn the_input_that_refutes_a_fix_is_held_against_the_next() {
    let fails = |edit: &str, input| match edit {
        SLIP | DEARER => input == 700,
        _ => mended_by(&["cost -= 7"])(edit, input),
    };
    let (diagnosis, log) = Script::new(SOURCE, &fails).run();
    assert_eq!(log.verified, [(SLIP.into(), vec![2]), ("cost -= 7".into(), vec![2, 700])]);
    assert_eq!(named(&diagnosis), [(4, "mends-all")]);
}

#[test]
fn a_refuted_fix_is_not_offered_and_its_line_stays() {
    let fails = |edit: &str, input| if edit == SLIP { input == 700 } else { is_hard(input) };
    let (diagnosis, log) = Script::new(SOURCE, &fails).run();
    assert_eq!((named(&diagnosis), fix(&diagnosis)), (vec![(3, "mends-some")], None));
    assert_eq!(log.verified_edits(), [SLIP]);
}

#[test]
fn an_unfit_edit_gives_way_and_one_that_cannot_be_vouched_for_ends_the_search() {
    let fails = mended_by(&[SLIP, DEARER]);
    for (verdict, offered) in [(Verified::Unfit, Some(DEARER)), (Verified::Unsure, None)] {
        let script = Script { verdicts: vec![(SLIP, verdict)], ..Script::new(SOURCE, &fails) };
        let (diagnosis, log) = script.run();
        assert_eq!(fix(&diagnosis).as_deref(), offered);
        assert!(named(&diagnosis) == [(3, "mends-all")] && log.times(REWRITE).is_empty());
    }
}

#[test]
fn a_rewrite_is_the_fix_where_no_slip_is() {
    let (diagnosis, _) = Script::new(SOURCE, &mended_by(&[REWRITE])).run();
    assert_eq!(fix(&diagnosis).as_deref(), Some(REWRITE));
}

#[test]
fn two_slips_are_mended_together_and_both_lines_are_named() {
    let both = format!("{RIVAL}; {SLIP}");
    // What the first leaves is among the tests, or only the verifier finds it.
    for left in [50, 700] {
        let fails = |edit: &str, input| match edit {
            _ if edit == both => false,
            _ => input == left || (is_hard(input) && !edit.contains(SLIP)),
        };
        let (diagnosis, _) = Script::new(SOURCE, &fails).run();
        assert_eq!(fix(&diagnosis).as_ref(), Some(&both));
        assert_eq!(named(&diagnosis), [(3, "mends-with-another"), (2, "mends-with-another")]);
    }
}

#[test]
fn compiled_edits_share_a_build_which_is_made_again_without_those_refused() {
    let source = "int main() {\nint n = getchar();\nif (n < 10) n += 7;\nputchar(n);\n}";
    let fails = |edit: &str, input| is_hard(input) && !edit.contains("(n <= 10)");
    let script = Script { language: "C", refused: Some("n >= 10"), ..Script::new(source, &fails) };
    let (diagnosis, log) = Script { wants_fix: false, ..script }.run();
    assert_eq!(named(&diagnosis), [(3, "mends-all")]);
    assert_eq!([log.times("n >= 10").len(), log.times("(n <= 10)").len()], [1, 2]);
    assert!(diagnosis.candidates > 5 * log.builds.len() as u64);
}
