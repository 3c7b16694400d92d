//! What other builds of a C or C++ solution show, where the judge's plain build has passed or failed.
//!
//! The patterned build fills unset memory with a pattern. Its failures count, since unset memory
//! need not be zero at the judge. The checked build (sanitizers) only locates undefined behaviour,
//! unless the judge runs one too.

use std::ops::ControlFlow;
use std::sync::Arc;

use turnwise_runner::{Finding, Profile};
use turnwise_text::{Message, message};

use crate::confirm::{Confirmation, Confirmed, confirm};
use crate::context::is_huge;
use crate::input::Plan;
use crate::oracle::{Answer, Ask};
use crate::pool::{Batch, Done, Job, Pool};
use crate::search::AuditInputs;
use crate::trouble::Step;
use crate::tuning::audit::{CHECKED, MOST_LINES};
use crate::tuning::run::PATIENCE;
use crate::worker::{Method, Outcome, Worker};
use crate::{CATALOGUE, Line, Stage};

/// Undefined behaviour on an input that passed.
pub struct Undefined {
    pub finding: Finding,
    /// The plain build's outcome.
    pub outcome: Arc<Outcome>,
}

/// A failure of another build. If there is one, the pool is left running that build.
pub fn audit(
    pool: &mut Pool,
    samples: &AuditInputs,
    undefined: &mut Vec<Undefined>,
) -> Step<Option<Confirmed>> {
    pool.enter(Stage::Auditing);
    if let Some(failure) = patterned_failure(pool, samples)? {
        return Ok(Some(failure));
    }
    if pool.switch_to(Profile::Checked) {
        *undefined = undefined_behaviour(pool, samples)?;
    }
    let decides = pool.context.setup.definition().judge.rules().sanitizers_decide;
    if let Some(first) = undefined.first().filter(|_| decides)
        && let Confirmation::Failure(confirmed) = confirm(pool, &first.outcome)?
        && pool.worker().fails_at_the_judge(&confirmed.outcome)
    {
        return Ok(Some(confirmed));
    }
    pool.switch_to(Profile::Plain);
    Ok(None)
}

fn patterned_failure(pool: &mut Pool, samples: &AuditInputs) -> Step<Option<Confirmed>> {
    if pool.switch_to(Profile::Patterned) {
        let fails = |outcome: &Outcome| outcome.verdict.is_some_and(|it| !it.is_measured());
        for (mut outcomes, mut fresh) in [(samples.small(), false), (samples.large(), true)] {
            while let Some((index, suspect)) = rerun(pool, &outcomes, fresh, true, fails)? {
                if let Confirmation::Failure(confirmed) = confirm(pool, &suspect)?
                    && pool.worker().fails_at_the_judge(&confirmed.outcome)
                {
                    return Ok(Some(confirmed));
                }
                // The suspect was a false alarm. Run the rest in new processes, so that further
                // false alarms do not each cost a confirmation.
                (outcomes, fresh) = (outcomes.split_off(index + 1), true);
            }
        }
    }
    Ok(None)
}

/// What the checked build finds, once for each line. Inputs with a known answer come first.
fn undefined_behaviour(pool: &mut Pool, samples: &AuditInputs) -> Step<Vec<Undefined>> {
    let mut found: Vec<Undefined> = Vec::new();
    let solution = pool.context.solution;
    let [small, large] = [samples.small(), samples.large()]
        .map(|all| all.into_iter().partition::<Vec<_>, _>(|it| it.was_compared()));
    for (mut outcomes, fresh) in
        [(small.0, false), (large.0, true), (small.1, false), (large.1, true)]
    {
        outcomes =
            outcomes.iter().step_by(outcomes.len().div_ceil(CHECKED).max(1)).cloned().collect();
        let news = |checked: &Outcome| {
            let mut findings = solution.findings(Profile::Checked, &checked.run);
            findings.retain(|new| found.iter().all(|old| old.finding.line != new.line));
            findings
        };
        if let Some((index, checked)) =
            rerun(pool, &outcomes, fresh, false, |it| !news(it).is_empty())?
        {
            let undefined = |finding| Undefined { finding, outcome: Arc::clone(&outcomes[index]) };
            let news = news(&checked);
            found.extend(news.into_iter().take(MOST_LINES).map(undefined));
        }
    }
    Ok(found)
}

/// The lines that the other builds point at on a counterexample, likeliest first.
pub fn lines(worker: &mut Worker, failure: &Outcome) -> Vec<(usize, Message)> {
    // A time-out on a large input would only be waited for again.
    if failure.verdict.is_some_and(|it| it.is_measured()) && is_huge(&failure.input) {
        return Vec::new();
    }
    let (solution, failed_in) = (worker.context.solution, worker.profile);
    let mut findings = Vec::new();
    for profile in [Profile::Checked, Profile::Patterned]
        .into_iter()
        .filter(|&it| solution.build(it).is_some())
    {
        worker.profile = profile;
        let method = Method { fresh: true, ..Method::quick(PATIENCE, Ask::Never) };
        let Ok(other) = worker.retest(failure.input.clone(), Answer::NotAsked, method) else {
            continue;
        };
        // The compiler only suspects a variable. It is to blame if the pattern changes the result.
        let is_changed = other.run.ending.is_exit()
            && (other.run.ending, &other.run.stdout) != (failure.run.ending, &failure.run.stdout);
        if profile == Profile::Checked {
            findings.extend(solution.findings(profile, &other.run));
        } else if is_changed || failed_in == profile {
            findings.splice(0..0, solution.findings(Profile::Warned, &other.run));
        }
    }
    worker.profile = failed_in;
    findings.into_iter().filter_map(|Finding { line, text }| Some((line?, text))).collect()
}

impl Undefined {
    /// What was seen, and what it means. The caller must add the message's `input` argument.
    pub fn text(&self) -> Message {
        let what = self.finding.text.clone();
        let what = match self.finding.line {
            Some(number) => Line::new("", number, what).sentence(),
            None => what,
        };
        match self.outcome.was_compared() {
            true => message!("undefined", what = what),
            false => message!("undefined-unanswered", what = what),
        }
    }
}

/// Runs the inputs of these outcomes again, until one `is_sought`. Returns its place in the list.
fn rerun(
    pool: &mut Pool,
    outcomes: &[Arc<Outcome>],
    fresh: bool,
    compares: bool,
    is_sought: impl Fn(&Outcome) -> bool + Sync,
) -> Step<Option<(usize, Arc<Outcome>)>> {
    let job = |outcome: &Arc<Outcome>| {
        let answer = if compares { outcome.answer.clone() } else { Answer::NotAsked };
        Job { answer: Some(answer), ask: Ask::Never, ..Plan::Ready(outcome.input.clone()).into() }
    };
    let (context, jobs) = (pool.context, Vec::from_iter(outcomes.iter().map(job)));
    let deadline = context.budget().turn(context.now()).deadline;
    let batch = Batch { deadline, ..Batch::new(fresh, Some(PATIENCE)) };
    let (seen, found) = pool.run(&jobs, &batch, |_, done| match done {
        Done::New(it) | Done::Again(it) if is_sought(&it) => ControlFlow::Break(it),
        _ => ControlFlow::Continue(()),
    })?;
    Ok(found.map(|outcome| (seen - 1, outcome)))
}
