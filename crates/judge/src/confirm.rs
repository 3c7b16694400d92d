//! From a suspect to a failure, or to a false alarm.

use std::sync::Arc;
use std::time::Duration;

use turnwise_runner::Ending;
use turnwise_text::{Message, message};

use crate::concern::Weight;
use crate::doubt::{Doubt, doubt};
use crate::helpers::how_it_ended;
use crate::oracle::{Answer, Ask};
use crate::pool::Pool;
use crate::trouble::Step;
use crate::tuning::run::{PATIENCE, REPEATS};
use crate::worker::{Method, Outcome};
use crate::{CATALOGUE, Curve, Stage};

/// What a suspect turns out to be.
pub enum Confirmation {
    Failure(Confirmed),
    /// It passed this run.
    FalseAlarm(Arc<Outcome>),
    /// It fails, but the input or its answer cannot be relied on.
    InDoubt(Doubt),
}

/// A failure in a fresh process, under the full limits.
#[derive(Clone)]
pub struct Confirmed {
    pub outcome: Arc<Outcome>,
    /// Whether the same input passed when it was run again.
    pub is_erratic: bool,
    /// How its time grows with its input.
    pub growth: Option<Message>,
    pub curve: Option<Curve>,
    /// Set for one that is shown, though it may not count.
    pub doubt: Option<Doubt>,
}

impl Confirmed {
    fn new(outcome: Arc<Outcome>) -> Self {
        Self { outcome, is_erratic: false, growth: None, curve: None, doubt: None }
    }

    pub fn in_doubt(doubt: &Doubt) -> Self {
        Self { doubt: Some(doubt.clone()), ..Self::new(Arc::clone(&doubt.outcome)) }
    }
}

impl Confirmation {
    /// For an outcome of [`Method::FINAL`].
    pub fn of(outcome: Arc<Outcome>) -> Self {
        match outcome.verdict {
            None => Self::FalseAlarm(outcome),
            Some(_) if outcome.is_in_doubt() => {
                let reason = message!("fails-in-doubt", how = how_it_ended(&outcome.run));
                Self::InDoubt(Doubt { outcome, reason, weight: Weight::Decisive })
            }
            Some(_) => Self::Failure(Confirmed::new(outcome)),
        }
    }
}

pub fn confirm(pool: &mut Pool, suspect: &Arc<Outcome>) -> Step<Confirmation> {
    pool.enter(Stage::Confirming);
    let (context, worker, input) = (pool.context, pool.worker(), &suspect.input);
    let answer = match worker.answer(input, Ask::Afresh, Duration::ZERO)? {
        Some(Answer::TooSlow) if suspect.answer.given().is_some() => suspect.answer.clone(),
        answer => answer.unwrap_or(Answer::NotAsked),
    };
    let method = Method { ask: Ask::Never, ..Method::FINAL };
    let rerun = worker.retest(input.clone(), answer, method)?;
    let mut suspect = Arc::clone(suspect);
    // A warm run may have misled, or the solution may fail only now and then.
    if rerun.verdict.is_none() && !suspect.run.fresh && is_its_own_doing(&suspect) {
        let end = context.now() + PATIENCE;
        for _ in (0..REPEATS).take_while(|_| context.now() < end) {
            let again = worker.retest(input.clone(), rerun.answer.clone(), method)?;
            if again.verdict.is_some() {
                suspect = again;
                break;
            }
        }
    }
    // A wrong output from a fresh process is a failure, even if it does not come every time.
    let is_erratic = rerun.verdict.is_none()
        && suspect.run.fresh
        && is_its_own_doing(&suspect)
        && !rerun.is_in_doubt()
        && suspect.answer.given().is_none_or(|answer| Some(answer) == rerun.answer.given());
    let finding = match is_erratic {
        true => {
            let outcome =
                Arc::new(Outcome { answer: rerun.answer.clone(), ..Outcome::clone(&suspect) });
            Confirmation::Failure(Confirmed { is_erratic, ..Confirmed::new(outcome) })
        }
        false => Confirmation::of(rerun),
    };
    let doubt = match &finding {
        Confirmation::Failure(Confirmed { outcome, .. })
        | Confirmation::InDoubt(Doubt { outcome, .. }) => doubt(worker, outcome)?,
        Confirmation::FalseAlarm(_) => None,
    };
    Ok(doubt.map_or(finding, Confirmation::InDoubt))
}

/// Whether a run failed in a way that the machine's load cannot cause. A system that is short of
/// memory ends a process with signal 9.
fn is_its_own_doing(outcome: &Outcome) -> bool {
    outcome.verdict.is_some_and(|it| !it.is_measured()) && outcome.run.ending != Ending::Signal(9)
}

/// Puts the last of these suspects that is as sure a failure in the place of `best`, by bisection.
/// Returns whether it is the very last.
pub fn confirm_last(pool: &mut Pool, suspects: &[Arc<Outcome>], best: &mut Confirmed) -> bool {
    let (mut low, mut high) = (0, suspects.len());
    while low < high {
        let index = if high == suspects.len() { high - 1 } else { low.midpoint(high) };
        match confirm(pool, &suspects[index]) {
            Ok(Confirmation::Failure(confirmed)) => (*best, low) = (confirmed, index + 1),
            Ok(Confirmation::InDoubt(it)) if it.weight == Weight::Shown && best.doubt.is_some() => {
                (*best, low) = (Confirmed::in_doubt(&it), index + 1);
            }
            _ => high = index,
        }
    }
    low == suspects.len()
}
