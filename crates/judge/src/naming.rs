//! Naming a mistake by how the program behaves, never by its source.
//!
//! Every model that fits the counterexample is a candidate. The program then runs on many more
//! inputs, above all on those where a candidate departs from the right answer or from another
//! candidate. One wrong prediction rules a model out. A name is given only if all that remain share
//! it, and one of them has many right predictions of failure behind it.

use std::time::Instant;

use turnwise_problems::{Model, Prediction, Sizes, Task};
use turnwise_shape::Case;
use turnwise_text::message;

use crate::compare::{first_difference, is_buried};
use crate::examiner::Attempt;
use crate::inquiry::Inquiry;
use crate::report::{Mistake, Trouble, Verdict};
use crate::schedule::Planned;
use crate::{CATALOGUE, Trial};

/// How many inputs are run whatever the candidates predict, and how many are looked at in all.
const PLAIN_RUNS: usize = 120;
const LOOK_AT: usize = 3000;
/// Inputs for naming stay below this size, as the models are plain and slow.
const MAX_SIZE: u64 = 150;
/// How many failures a model must predict, and how many are sought.
const FAILURES_NEEDED: u32 = 8;
const FAILURES_SOUGHT: u32 = 40;
/// Each time-out takes a second, so fewer must do.
const TIME_OUTS_NEEDED: u32 = 3;
/// A model that predicts no output must also predict passes, or any crashing program would fit.
const PASSES_NEEDED: u32 = 3;

struct Candidate {
    /// `None` stands for right answers among other output.
    model: Option<Model>,
    failures: u32,
    passes: u32,
    /// Whether a failure was predicted down to its output.
    exact: bool,
}

pub fn name(inquiry: &mut Inquiry, failure: &Attempt) -> Result<Option<Mistake>, Trouble> {
    let (trial, deadline) = (inquiry.trial, inquiry.deadline(0.6));
    let models = trial.problem.models().map(Some).chain([None]);
    let mut candidates: Vec<_> =
        models.map(|model| Candidate { model, failures: 0, passes: 0, exact: false }).collect();
    let predictions = predict(trial, &candidates, &failure.case);
    rule_out(&mut candidates, predictions, failure);
    // A model with nothing to say about the counterexample is no explanation of it.
    candidates.retain(|candidate| candidate.failures > 0);

    let timed_out = failure.verdict == Some(Verdict::TimeLimit);
    let (needed, sought) = if timed_out {
        (TIME_OUTS_NEEDED, TIME_OUTS_NEEDED)
    } else {
        (FAILURES_NEEDED, FAILURES_SOUGHT)
    };
    let size = failure.case.sizes.iter().fold(MAX_SIZE, |most, &size| most.max(size as u64));
    let inputs = trial.schedule(trial.options.seed.wrapping_add(1), Some(size)).take(LOOK_AT);
    let cases =
        inputs.map_while(
            |planned| if let Planned::Case { case, .. } = planned { Some(case) } else { None },
        );
    for (index, case) in cases.enumerate() {
        let settled =
            index >= PLAIN_RUNS * 3 && candidates.len() == 1 && candidates[0].has_shown(sought);
        if candidates.is_empty() || settled || Instant::now() >= deadline {
            break;
        }
        let predictions = predict(trial, &candidates, &case);
        let right = task(trial, &case).map(|task| Prediction::Output(task.answer()));
        let mut definite =
            predictions.iter().filter(|prediction| **prediction != Prediction::Anything);
        let divides = definite.next().is_some_and(|first| definite.any(|other| other != first));
        let adds_evidence =
            candidates.iter().zip(&predictions).any(|(candidate, prediction)| match prediction {
                Prediction::Anything => false,
                passing if Some(passing) == right.as_ref() => candidate.passes < PASSES_NEEDED,
                _ => candidate.failures < sought,
            });
        let plain = !timed_out && index % 3 == 0 && index < PLAIN_RUNS * 3;
        if (plain || divides || adds_evidence)
            && case != failure.case
            && let Some(attempt) = inquiry.attempt(case)?
        {
            rule_out(&mut candidates, predictions, &attempt);
        }
    }
    let id = |candidate: &Candidate| candidate.model.map_or("extra-output", |model| model.id());
    let best = candidates.iter().find(|candidate| candidate.has_shown(needed));
    let agreed = best.filter(|best| candidates.iter().all(|other| id(other) == id(best)));
    Ok(agreed.map(|best| Mistake {
        id: id(best),
        text: best.model.map_or_else(|| message!("extra-output"), |model| model.text()),
        model: best.model,
    }))
}

impl Candidate {
    fn has_shown(&self, failures: u32) -> bool {
        self.failures >= failures && (self.exact || self.passes >= PASSES_NEEDED)
    }
}

fn task(trial: &Trial, case: &Case) -> Option<Task> {
    trial.problem.read(case.text.as_str().into(), Sizes::Judge).ok()
}

fn predict(trial: &Trial, candidates: &[Candidate], case: &Case) -> Vec<Prediction> {
    let task = task(trial, case);
    let prediction = |candidate: &Candidate| Some(task.as_ref()?.predict(candidate.model?));
    candidates
        .iter()
        .map(|candidate| prediction(candidate).unwrap_or(Prediction::Anything))
        .collect()
}

/// Drops the candidates that the attempt contradicts, and credits those that predicted it.
fn rule_out(candidates: &mut Vec<Candidate>, predictions: Vec<Prediction>, attempt: &Attempt) {
    let (verdict, output) = (attempt.verdict, &attempt.run.stdout);
    let ended_well = matches!(verdict, None | Some(Verdict::WrongAnswer));
    let mut predictions = predictions.into_iter();
    candidates.retain_mut(|candidate| {
        let (fits, exact) = match (predictions.next(), candidate.model) {
            (_, None) => {
                (verdict.is_none() || (ended_well && is_buried(&attempt.expected, output)), true)
            }
            (Some(Prediction::Output(text)), _) => {
                (ended_well && first_difference(&text, output, None).is_none(), true)
            }
            (Some(Prediction::Crash), _) => {
                (matches!(verdict, Some(Verdict::RuntimeError | Verdict::MemoryLimit)), false)
            }
            (Some(Prediction::TimeOut), _) => (verdict == Some(Verdict::TimeLimit), false),
            (Some(Prediction::Anything) | None, _) => return true,
        };
        candidate.exact |= exact && verdict.is_some();
        *(if verdict.is_some() { &mut candidate.failures } else { &mut candidate.passes }) += 1;
        fits
    });
}
