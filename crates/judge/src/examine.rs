//! The stages of one solution's examination, in their order.

use std::sync::Arc;
use std::time::Duration;

use turnwise_runner::Profile;
use turnwise_text::message;

use crate::concern::{Concern, Weight};
use crate::conclude::{SearchNotes, conclude, report_of};
use crate::confirm::{Confirmation, Confirmed, confirm, confirm_last};
use crate::context::Setup;
use crate::explain::{describe, explain};
use crate::input::Input;
use crate::machine::Built;
use crate::oracle::Ask;
use crate::pool::{Pool, with_pool};
use crate::search::Search;
use crate::shrink::shrink;
use crate::trouble::{Interrupt, Step};
use crate::tuning::run::wait_after;
use crate::tuning::size::EDITABLE_ATOMS;
use crate::worker::{Method, Outcome};
use crate::{
    CATALOGUE, Effort, Event, Failure, Report, Request, Reveal, Stage, Trouble, Verdict, audit,
    fix, one_process, timeout,
};

/// `first` runs before the search, and its result is sent at once as [`Event::Retried`]. `annotate`
/// adds what the solution's source shows, before anyone sees the report.
pub fn examine(
    setup: &Setup,
    solution: &Built,
    mut first: Option<Input>,
    request: &Request,
    events: &(dyn Fn(Event) + Sync),
    annotate: &dyn Fn(&mut Report) -> Result<(), Trouble>,
) -> Result<Report, Trouble> {
    let own = setup.options.effort;
    let mut examine_for = |effort: Effort| {
        let setup = &setup.searching(setup.options.seed, effort);
        with_pool(setup, solution, effort.is_audited(), &request.canceller, events, |pool| {
            let (mut report, confirmed) = judge(pool, first.take())?;
            annotate(&mut report)?;
            if let Some(confirmed) = confirmed.filter(|_| setup.options.reveal > Reveal::Input) {
                events(Event::Found(&report));
                fix::add_diagnosis(pool, &confirmed, &mut report);
            }
            Ok::<_, Trouble>(report)
        })
    };
    if let Some(shorter) = request.budget.filter(|&it| Some(it) < own.budget()) {
        let report = examine_for(Effort::Budget(shorter))?;
        if !report.has(Concern::CutShort) && !report.has(Concern::SweepCutShort) {
            return Ok(report);
        }
    }
    examine_for(own)
}

/// Returns the report, without lines or a fix, and the failure that it shows.
fn judge(pool: &mut Pool, first: Option<Input>) -> Result<(Report, Option<Confirmed>), Trouble> {
    let context = pool.context;
    let (mut search, mut notes) = (Search::new(context), SearchNotes::default());
    let sure = match find_failure(&mut search, pool, first, &mut notes) {
        Ok(confirmed) => confirmed,
        Err(Interrupt::Trouble(trouble)) => return Err(trouble),
        Err(Interrupt::Cancelled) => {
            notes.is_cancelled = true;
            None
        }
    };
    let mut report = report_of(context, &search);
    let doubtful = notes.doubt.as_ref().filter(|it| it.weight == Weight::Shown);
    let mut shown = sure.or(doubtful.map(Confirmed::in_doubt));
    if let Some(confirmed) = &mut shown {
        let end = search.budget.end_of_follow_up(context.now());
        let (failure, trouble) = follow_up(pool, confirmed, search.fresh, end);
        *(if confirmed.doubt.is_some() { &mut report.doubtful } else { &mut report.failure }) =
            Some(failure);
        notes.doubt = confirmed.doubt.clone();
        report.warnings.extend(trouble.map(|trouble| {
            let text = message!("helper-fault", fault = trouble.diagnostic.message().clone());
            Concern::HelperFault.warning(text)
        }));
    }
    if report.failure.is_none() {
        conclude(context, &search, &notes, &mut report)?;
    }
    report.warnings.extend(context.setup.prepared.faults.warnings());
    let tried =
        context.setup.corpus.counterexamples().into_iter().filter(|it| pool.has_run(&it.input));
    let counterexamples = tried.map(|it| it.input.id).collect();
    Ok((Report { cases: pool.cases(), counterexamples, ..report }, shown))
}

fn find_failure(
    search: &mut Search,
    pool: &mut Pool,
    first: Option<Input>,
    notes: &mut SearchNotes,
) -> Step<Option<Confirmed>> {
    let mut first = first.map(|input| retry(pool, input)).transpose()?.flatten();
    while let Some(suspect) =
        first.take().map_or_else(|| search.next_suspect(pool), |it| Ok(Some(it)))?
    {
        // The verdict is inconclusive already, so another input on which the reference crashes is
        // not worth confirming.
        if suspect.is_in_doubt() && notes.is_in_doubt() {
            continue;
        }
        let finding = match suspect.timed_out() {
            true => timeout::investigate(pool, &suspect)?,
            false => confirm(pool, &suspect)?,
        };
        match finding {
            Confirmation::Failure(confirmed) => return Ok(Some(confirmed)),
            Confirmation::FalseAlarm(rerun) => search.false_alarm(&suspect, &rerun),
            Confirmation::InDoubt(doubt) => notes.add(doubt),
        }
    }
    if let Some(suspect) = one_process::suspect(pool, &search.tally.audit_inputs.small())? {
        match confirm(pool, &suspect)? {
            Confirmation::Failure(confirmed) => return Ok(Some(confirmed)),
            Confirmation::FalseAlarm(_) => {}
            Confirmation::InDoubt(doubt) => notes.add(doubt),
        }
    }
    match pool.context.setup.options.effort.is_audited() {
        true => audit::audit(pool, &search.tally.audit_inputs, &mut notes.undefined),
        false => Ok(None),
    }
}

/// The outcome, if it is a failure.
fn retry(pool: &mut Pool, input: Input) -> Step<Option<Arc<Outcome>>> {
    let outcome = pool.worker().test(input, Method { ask: Ask::Always, ..Method::FINAL })?;
    let Some(outcome) = outcome.filter(|it| !it.is_in_doubt()) else { return Ok(None) };
    let failure = outcome.verdict.map(|_| describe(pool.context, &outcome, Profile::Plain));
    (pool.context.events)(Event::Retried(failure.as_ref()));
    failure.iter().for_each(|_| pool.count(&outcome));
    Ok(failure.map(|_| outcome))
}

/// Shrinks and explains a failure. Nothing that goes wrong here can lose it.
fn follow_up(
    pool: &mut Pool,
    confirmed: &mut Confirmed,
    fresh: bool,
    end: Duration,
) -> (Failure, Option<Trouble>) {
    let (context, mut is_cut_short, mut trouble) = (pool.context, false, None);
    let Outcome { verdict, ref run, .. } = *confirmed.outcome;
    let mut method = Method {
        fresh: fresh || verdict == Some(Verdict::MemoryLimit),
        patience: Some(wait_after(run.time)),
        ask: if verdict == Some(Verdict::WrongAnswer) { Ask::Always } else { Ask::IfQuick },
    };
    // Explaining keeps its share.
    let deadline = end.saturating_sub(context.share_until(end).saturating_sub(context.now()));
    // A time-out has been shrunk as far as it can be without waiting again, and so have calls that
    // fail together.
    while !confirmed.outcome.timed_out()
        && !confirmed.outcome.input.has_several_calls()
        && context.allowed.memory > 0
    {
        pool.enter(Stage::Shrinking);
        let shrunk = shrink(pool, &confirmed.outcome, method, deadline);
        (is_cut_short, trouble) = (shrunk.is_cut_short, trouble.or(shrunk.trouble));
        // The smallest input may fail only in a warm run, as when the host's own frames deepen a
        // recursion. Then shrink again in new processes.
        if confirm_last(pool, &shrunk.trail, confirmed)
            || std::mem::replace(&mut method.fresh, true)
        {
            break;
        }
    }
    if confirmed.doubt.is_none() {
        let Outcome { input, verdict, .. } = &*confirmed.outcome;
        context.setup.corpus.keep_counterexample(input, verdict.is_some_and(Verdict::is_measured));
    }
    let mut failure = explain(pool, confirmed, fresh, end);
    failure.hints.extend(is_cut_short.then(|| {
        match confirmed.outcome.input.atoms() > EDITABLE_ATOMS {
            true => message!("too-large-to-edit"),
            false => message!("hurried"),
        }
    }));
    (failure, trouble)
}
