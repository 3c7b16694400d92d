//! Naming a mistake by how the program behaves, never by its source.
//!
//! Every model that fits the counterexample is a candidate. The program then runs on many more
//! inputs, above all on those where a candidate departs from the right answer or from another
//! candidate. One wrong prediction rules a model out. A name is given only if all that remain share
//! it, and one of them has many right predictions of failure behind it.

use std::collections::HashSet;
use std::time::Duration;

use turnwise_problems::{Model, Prediction, Problem, Sizes, Task};
use turnwise_shape::Case;

use super::misprints::{MISPRINTS, Misprint};
use crate::compare::{Reading, Rules, tokens};
use crate::oracle::Ask;
use crate::pool::Pool;
use crate::search::Schedule;
use crate::trouble::{Interrupt, Step};
use crate::tuning::budget::STEP_LOOKS;
use crate::tuning::naming::{
    EVIDENCE_NEEDED, EVIDENCE_SOUGHT, LONG_OUTPUT, MAX_SIZE, PASSES_NEEDED, PLAIN_RUNS, STRONG,
};
use crate::tuning::run::PATIENCE;
use crate::worker::{Method, Outcome};
use crate::{CATALOGUE, Mistake, Verdict};

#[derive(Clone, Copy)]
enum Cause {
    Model(Model),
    Misprint(&'static Misprint),
}

struct Candidate {
    cause: Cause,
    evidence: u32,
    passes: u32,
    /// Whether a failure was predicted down to its output.
    exact: bool,
    /// Whether a misprint was seen that can be nothing else.
    is_plain: bool,
}

pub fn name(
    pool: &mut Pool,
    failure: &Outcome,
    fresh: bool,
    deadline: Duration,
) -> Step<Option<Mistake>> {
    let (context, setup) = (pool.context, pool.context.setup);
    let Some(shape) = setup.searchable_shape().filter(|_| setup.rules.reading == Reading::Tokens)
    else {
        return Ok(None);
    };
    let (problem, mut candidates) =
        (setup.resolved.problem, explanations(setup.resolved.problem, failure));
    let (sought, mut plain_left) =
        if failure.timed_out() { (EVIDENCE_NEEDED, 0) } else { (EVIDENCE_SOUGHT, PLAIN_RUNS) };
    // A model of a time-out only has to predict a long run. Any other needs the whole output.
    let patience = failure.timed_out().then_some(PATIENCE);
    let method = Method { fresh, patience, ask: Ask::IfQuick };
    let sizes = failure.input.case.sizes.iter().map(|size| size.unsigned_abs());
    let schedule = Schedule::new(setup, shape, setup.options.seed.wrapping_add(1));
    let mut tried = HashSet::from([failure.input.id]);
    for (index, job) in schedule.up_to(sizes.fold(MAX_SIZE, u64::max)).take(STEP_LOOKS).enumerate()
    {
        let settled = plain_left == 0 && agreed(&candidates, sought).is_some();
        if candidates.is_empty() || settled || context.now() >= deadline {
            break;
        }
        let input = pool.worker().make(&job.plan)?;
        let Some(input) = input.filter(|input| tried.insert(input.id)) else { continue };
        let predictions = predict(problem, &candidates, &input.case);
        // A slow program gets few runs, so inputs that separate the candidates come first.
        let promising = candidates.iter().any(|candidate| candidate.evidence >= EVIDENCE_NEEDED);
        let plain = plain_left > 0 && index % 3 == 0 && (promising || index > 300);
        if !(plain || tells(problem, &input.case, &candidates, &predictions, sought)) {
            continue;
        }
        plain_left -= u32::from(plain);
        match pool.test(input, method) {
            Ok(Some(outcome)) => rule_out(&mut candidates, &predictions, &outcome),
            Ok(None) | Err(Interrupt::Trouble(_)) => {}
            Err(Interrupt::Cancelled) => return Err(Interrupt::Cancelled),
        }
    }
    // A predicted crash is weak evidence, so such a model must also survive a third of the
    // `PLAIN_RUNS` unselected inputs.
    let tried = |best: &&Candidate| best.exact || plain_left <= PLAIN_RUNS * 2 / 3;
    let is_sure = |best: &&Candidate| best.model().is_some() || best.is_plain || best.passes == 0;
    Ok(agreed(&candidates, EVIDENCE_NEEDED).filter(tried).filter(is_sure).map(|best| Mistake {
        id: best.id(),
        text: best
            .model()
            .map_or_else(|| CATALOGUE.message(format!("mistake-{}", best.id())), Model::text),
        model: best.model(),
    }))
}

impl Candidate {
    fn id(&self) -> &'static str {
        match self.cause {
            Cause::Model(model) => model.id(),
            Cause::Misprint(misprint) => misprint.id,
        }
    }

    fn model(&self) -> Option<Model> {
        if let Cause::Model(model) = self.cause { Some(model) } else { None }
    }
}

/// The candidates that predict the counterexample. One with nothing to say does not explain it.
fn explanations(problem: &Problem, failure: &Outcome) -> Vec<Candidate> {
    if failure.answer.given().is_none() {
        return Vec::new();
    }
    let causes = problem.models().map(Cause::Model).chain(MISPRINTS.iter().map(Cause::Misprint));
    let candidates: Vec<_> = causes
        .map(|cause| Candidate { cause, evidence: 0, passes: 0, exact: false, is_plain: false })
        .collect();
    let predictions = predict(problem, &candidates, &failure.input.case);
    let (mut candidates, predictions): (_, Vec<_>) = (candidates.into_iter().zip(predictions))
        .filter(|(candidate, said)| candidate.model().is_none() || *said != Prediction::Anything)
        .unzip();
    rule_out(&mut candidates, &predictions, failure);
    candidates
}

/// A candidate with this much evidence, if all the others share its name.
fn agreed(candidates: &[Candidate], evidence: u32) -> Option<&Candidate> {
    let best = candidates.iter().find(|candidate| {
        candidate.evidence >= evidence && (candidate.exact || candidate.passes >= PASSES_NEEDED)
    });
    best.filter(|best| candidates.iter().all(|other| other.id() == best.id()))
}

/// Whether an input would divide the candidates, or give one of them evidence that it lacks.
fn tells(
    problem: &Problem,
    case: &Case,
    candidates: &[Candidate],
    predictions: &[Prediction],
    sought: u32,
) -> bool {
    let right = task(problem, case).map(|task| Prediction::Output(task.answer()));
    let mut definite = predictions.iter().filter(|said| **said != Prediction::Anything);
    let divides = definite.next().is_some_and(|first| definite.any(|other| other != first));
    divides
        || candidates.iter().zip(predictions).any(|(candidate, prediction)| match prediction {
            Prediction::Anything if candidate.model().is_none() => candidate.evidence < sought,
            Prediction::Anything | Prediction::Fails => false,
            passing if Some(passing) == right.as_ref() => {
                !candidate.exact && candidate.passes < PASSES_NEEDED
            }
            _ => candidate.evidence < sought,
        })
}

fn task(problem: &Problem, case: &Case) -> Option<Task> {
    problem.read(case.text.as_str().into(), Sizes::Judge).ok()
}

fn predict(problem: &Problem, candidates: &[Candidate], case: &Case) -> Vec<Prediction> {
    let task = task(problem, case);
    let prediction = |candidate: &Candidate| Some(task.as_ref()?.predict(candidate.model()?));
    candidates
        .iter()
        .map(|candidate| prediction(candidate).unwrap_or(Prediction::Anything))
        .collect()
}

/// Drops the candidates that the outcome contradicts, and credits those that predicted it.
fn rule_out(candidates: &mut Vec<Candidate>, predictions: &[Prediction], outcome: &Outcome) {
    let Outcome { verdict, run, .. } = outcome;
    let Some(expected) = outcome.answer.given() else { return };
    let ended_well = matches!(verdict, None | Some(Verdict::WrongAnswer));
    let crashed = matches!(verdict, Some(Verdict::RuntimeError | Verdict::MemoryLimit));
    let printed = |text: &[u8]| Rules::default().first_wrong_token(text, &run.stdout).is_none();
    let output = if tokens(&run.stdout).count() >= LONG_OUTPUT { STRONG } else { 1 };
    let mut predictions = predictions.iter();
    candidates.retain_mut(|candidate| {
        let (fits, evidence, exact) = match predictions.next().expect("one for each candidate") {
            _ if let Cause::Misprint(misprint) = candidate.cause => {
                let fits =
                    verdict.is_some() && ended_well && (misprint.fits)(expected, &run.stdout);
                candidate.is_plain |= fits && (misprint.is_plain)(expected, &run.stdout);
                (fits || verdict.is_none(), 1, true)
            }
            Prediction::Output(text) => (ended_well && printed(text.as_bytes()), output, true),
            Prediction::OneOf(texts) => {
                (ended_well && texts.iter().any(|text| printed(text.as_bytes())), output, true)
            }
            Prediction::Crash => (crashed, 1, false),
            Prediction::CrashWhenEmpty => {
                let says_why =
                    ["by zero", "from an empty"].iter().any(|words| run.stderr.contains(words));
                (crashed && says_why && printed(expected), output, true)
            }
            Prediction::TimeOut => (*verdict == Some(Verdict::TimeLimit), STRONG, false),
            Prediction::Fails => (crashed || *verdict == Some(Verdict::WrongAnswer), 0, false),
            Prediction::Anything => return true,
        };
        match verdict {
            Some(_) => candidate.evidence += evidence,
            None => candidate.passes += 1,
        }
        candidate.exact |= exact && verdict.is_some();
        fits
    });
}
