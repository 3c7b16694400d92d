//! The order of the rounds, and how they share the time.

use std::time::Duration;

use super::script::{FORCED, REWRITE, RIVAL, SLIP, SOURCE, Script, fix, mended_by, named};
use crate::Verified;
use crate::tuning::time::{BUDGET, GLANCE};

const FOR_EVER: Duration = Duration::from_secs(1000);

#[test]
fn slips_come_first_then_forcing_then_slips_on_another_test_then_rewrites() {
    let (_, log) = Script::new(SOURCE, &mended_by(&[])).run();
    let (slips, forced) = (log.times(SLIP), log.times(FORCED));
    let turns = [slips[0], forced[0], *forced.last().unwrap(), slips[1], log.times(REWRITE)[0]];
    assert!(turns.is_sorted(), "{turns:?}");
}

#[test]
fn a_round_that_cannot_finish_leaves_time_for_the_others() {
    let (fails, build) = (mended_by(&[]), Duration::from_millis(200));
    let (_, log) = Script { build, ..Script::new(SOURCE, &fails) }.run();
    let forced = log.times(FORCED);
    assert!((BUDGET / 2..BUDGET / 2 + GLANCE).contains(&forced[0]), "{forced:?}");
    assert!(forced.last() < log.builds.last().map(|it| &it.1) && log.now < BUDGET);
}

#[test]
fn rivals_of_a_fix_get_a_glance_unless_the_result_is_to_repeat() {
    let (fails, build) = (mended_by(&[SLIP]), Duration::from_millis(100));
    for (is_repeatable, least, most) in [(false, GLANCE, 2 * GLANCE), (true, BUDGET / 2, BUDGET)] {
        let (diagnosis, log) = Script { build, is_repeatable, ..Script::new(SOURCE, &fails) }.run();
        assert!(diagnosis.fix.is_some() && (least..most).contains(&log.now), "{:?}", log.now);
    }
}

#[test]
fn an_edit_that_is_found_too_late_to_be_tested_is_not_offered() {
    let (fails, verdicts) = (mended_by(&[SLIP, RIVAL]), vec![(SLIP, Verified::Unfit)]);
    let (diagnosis, log) =
        Script { verifying: BUDGET, verdicts, ..Script::new(SOURCE, &fails) }.run();
    assert_eq!((named(&diagnosis), fix(&diagnosis)), (vec![(2, "mends-all")], None));
    assert_eq!(log.verified_edits(), [SLIP]);
}

#[test]
fn edits_that_hang_are_cut_short() {
    let takes = |edit: &str, _| if ["", RIVAL].contains(&edit) { Duration::ZERO } else { FOR_EVER };
    let fails = mended_by(&[RIVAL]);
    let (diagnosis, log) = Script { takes: &takes, ..Script::new(SOURCE, &fails) }.run();
    assert!(fix(&diagnosis).as_deref() == Some(RIVAL) && log.now < GLANCE, "{:?}", log.now);
}

#[test]
fn a_time_out_is_put_where_the_time_goes_and_edits_for_speed_come_first() {
    let source = "n = int(input())\nif n < 10:\n    n = 10\nprint(n ** n % 97)\n";
    let quick = "print(pow(n, n, 97))";
    let takes =
        |edit: &str, input| if input > 900 && edit != quick { FOR_EVER } else { Duration::ZERO };
    let (diagnosis, log) = Script { takes: &takes, ..Script::new(source, &|_, _| false) }.run();
    assert_eq!((named(&diagnosis), fix(&diagnosis)), (vec![(4, "slow-line")], Some(quick.into())));
    assert!(log.times(SLIP).is_empty());
}
