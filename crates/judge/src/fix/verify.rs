//! Testing a fix as a solution of its own. Any suspect is enough to refuse it.

use std::sync::Arc;
use std::time::Duration;

use turnwise_repair::{Test, Verified};
use turnwise_text::message;

use super::edits::{input_of, test_of};
use crate::concern::Concern;
use crate::conclude::{SearchNotes, conclude, report_of};
use crate::input::Plan;
use crate::oracle::{Answer, is_tiny};
use crate::pool::{Job, Pool};
use crate::search::Search;
use crate::trouble::{Interrupt, Step};
use crate::tuning::budget::STEP_RUNS;
use crate::tuning::run::{LONG_WAIT, wait_after};
use crate::tuning::size::HUGE_BYTES;
use crate::worker::Outcome;
use crate::{CATALOGUE, Conclusion, audit, one_process};

/// The pool runs the edited source. The first `fresh` of the failing tests run in new processes.
/// Where the fault `was_undefined` behaviour, a fix may leave none.
pub fn verify(pool: &mut Pool, failing: &[Test], fresh: usize, was_undefined: bool) -> Verified {
    let context = pool.context;
    let (mut search, mut notes) = (Search::new(context), SearchNotes::default());
    search.patience = LONG_WAIT;
    match first_refusal(&mut search, pool, failing, fresh, &mut notes) {
        Ok(Some(refusal)) => return refusal,
        _ if was_undefined && !notes.undefined.is_empty() => return Verified::Unfit,
        // A build that was cancelled has found nothing.
        Ok(None) if !context.canceller.is_cancelled() => {}
        _ => return Verified::Unsure,
    }
    match refusal_among(|| search.next_suspect(pool)) {
        Ok(Some(refusal)) => return refusal,
        Ok(None) => {}
        // The time may well be up before the budget is, if the inputs at the limits are slow.
        Err(Interrupt::Cancelled) if search.has_swept() && !was_hanging(&search, pool) => {}
        Err(_) => return Verified::Unsure,
    }
    let mut report = report_of(context, &search);
    if conclude(context, &search, &notes, &mut report).is_err()
        || report.conclusion() != Conclusion::Passed
    {
        return Verified::Unsure;
    }
    let is_short = report.has(Concern::LimitStoodIn) || context.setup.shape().is_none();
    let coverage = &report.coverage;
    let tested = match (coverage.is_exhaustive && coverage.compared == coverage.inputs, is_short) {
        (true, _) => message!("fix-passes-all"),
        (_, true) => message!("fix-passes-these"),
        _ => message!("fix-passes"),
    };
    let caveats = report.warnings.into_iter().map(|it| it.text);
    Verified::Passed([tested.with("inputs", pool.cases())].into_iter().chain(caveats).collect())
}

/// Whether the run that the deadline cut off may have been an endless loop.
fn was_hanging(search: &Search, pool: &mut Pool) -> bool {
    pool.workers().any(|it| it.cut_off > wait_after(search.costs.slowest()))
}

/// What no fix is offered without: the known failures, the first sweep and the other builds.
fn first_refusal(
    search: &mut Search,
    pool: &mut Pool,
    failing: &[Test],
    fresh: usize,
    notes: &mut SearchNotes,
) -> Step<Option<Verified>> {
    let context = pool.context;
    let job = |(index, test): (usize, &Test)| Job {
        is_measured: index < fresh,
        answer: Some(test.answer.clone().map_or(Answer::TooSlow, Answer::Given)),
        ..Plan::Ready(input_of(test)).into()
    };
    let (known, near) = (Vec::from_iter(failing.iter().enumerate().map(job)), near(pool, failing));
    for (jobs, is_whole) in [(&known[..fresh], true), (&known[fresh..], false), (&near, false)] {
        let deadline =
            if is_whole { Duration::MAX } else { context.share_until(search.budget.end()) };
        if let Some(suspect) = search.try_these(jobs, deadline, pool)? {
            return Ok(Some(refusal_on(&suspect)));
        }
    }
    if let Some(refusal) = refusal_among(|| search.next_suspect_of_sweep(pool))? {
        return Ok(Some(refusal));
    }
    if let Some(suspect) = one_process::suspect(pool, &search.tally.audit_inputs.small())? {
        return Ok(Some(refusal_on(&suspect)));
    }
    if audit::audit(pool, &search.tally.audit_inputs, &mut notes.undefined)?.is_some() {
        return Ok(Some(Verified::Unfit));
    }
    // No search can make up for that.
    Ok(notes.undefined.iter().any(|it| !it.outcome.was_compared()).then_some(Verified::Unsure))
}

/// The refusal on the first suspect that is not in doubt.
fn refusal_among(mut next: impl FnMut() -> Step<Option<Arc<Outcome>>>) -> Step<Option<Verified>> {
    while let Some(suspect) = next()? {
        if !suspect.is_in_doubt() {
            return Ok(Some(refusal_on(&suspect)));
        }
    }
    Ok(None)
}

fn refusal_on(suspect: &Outcome) -> Verified {
    let is_slow =
        suspect.verdict.is_some_and(|it| it.is_measured()) && !is_tiny(&suspect.input.case);
    // A broken limit on a large input does not refute the edit, as the original may break it too.
    if is_slow || suspect.is_in_doubt() {
        Verified::Unsure
    } else {
        Verified::Broken(test_of(suspect))
    }
}

/// Changes to the tests that the solution fails. A wrong fix fails near there.
fn near(pool: &Pool, failing: &[Test]) -> Vec<Job> {
    let setup = pool.context.setup;
    let small = failing
        .iter()
        .filter(|it| it.case.text.len() <= HUGE_BYTES && setup.searchable_shape().is_some());
    let pairs = small.clone().cycle().zip(small.rev().cycle()).zip(setup.options.seed >> 1..);
    let plans = pairs.map(|((parent, other), seed)| Plan::Mutation {
        parent: Arc::clone(&parent.case),
        other: Arc::clone(&other.case),
        seed,
    });
    plans.take(STEP_RUNS).map(Job::from).collect()
}
