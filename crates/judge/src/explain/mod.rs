//! What can be said about a confirmed failure.

mod hints;
mod misprints;
mod naming;

use std::iter::from_fn;
use std::ops::Range;
use std::time::Duration;

use turnwise_problems::stored::Judging;
use turnwise_problems::{Problem, Sizes};
use turnwise_runner::Profile;
use turnwise_text::{Message, message};

use crate::confirm::Confirmed;
use crate::context::{Context, Setup};
use crate::machine::making;
use crate::oracle::Ask;
use crate::pool::Pool;
use crate::trouble::{Interrupt, Step};
use crate::tuning::MB;
use crate::tuning::budget::STEP_RUNS;
use crate::tuning::run::wait_after;
use crate::tuning::size::{BULK_ATOMS, RESIZED_ATOMS};
use crate::worker::{Method, Outcome};
use crate::{Allowed, CATALOGUE, Failure, Nearest, Options, Stage, Verdict, WrongStep};

/// A run with up to this many steps is told in full where the output does not show steps.
const FEW_STEPS: usize = 4;
/// How much of a flood of output is kept.
const FLOOD: usize = 4096;
/// Two tokens that share more bytes than this might look the same once they are cut.
const LONG_PREFIX: usize = 20;

/// `fresh` says that warm runs cannot be trusted. A part that fails or has no time is left out.
pub fn explain(pool: &mut Pool, confirmed: &Confirmed, fresh: bool, end: Duration) -> Failure {
    pool.enter(Stage::Explaining);
    let (context, outcome) = (pool.context, &*confirmed.outcome);
    let verdict = outcome.verdict.expect("a confirmed outcome failed");
    let (mut nearest, mut mistake) = (None, None);
    if !confirmed.is_erratic && context.allowed.memory > 0 {
        // Where it is the size that takes too much, a passing input is only a little smaller.
        let most = if verdict.is_measured() { BULK_ATOMS } else { RESIZED_ATOMS };
        if confirmed.growth.is_none()
            && outcome.input.atoms() <= most
            && outcome.answer.given().is_some()
        {
            let deadline = context.share_until(end);
            nearest = nearest_passing(pool, outcome, fresh, deadline).ok().flatten();
        }
        mistake = naming::name(pool, outcome, fresh, end).ok().flatten();
    }
    let hints = [
        hints::on_output(context.setup, outcome, mistake.is_some()),
        hints::on_input(context.setup, confirmed),
    ]
    .concat();
    let ending = ending(outcome, confirmed.growth.clone(), context.allowed);
    let mut failure = Failure {
        ending,
        hints,
        mistake,
        nearest,
        curve: confirmed.curve.clone(),
        ..bare(context.setup, outcome)
    };
    add_build(context.setup, pool.worker().profile, &mut failure);
    add_steps(context.setup.resolved.problem, &mut failure);
    failure
}

/// What can be said about a failed run with no further runs.
pub fn describe(context: &Context, outcome: &Outcome, profile: Profile) -> Failure {
    let (ending, hints) =
        (ending(outcome, None, context.allowed), hints::on_output(context.setup, outcome, false));
    let mut failure = Failure { ending, hints, ..bare(context.setup, outcome) };
    add_build(context.setup, profile, &mut failure);
    add_steps(context.setup.resolved.problem, &mut failure);
    failure
}

fn add_build(setup: &Setup, profile: Profile, failure: &mut Failure) {
    if profile == Profile::Patterned {
        failure.hints.insert(0, message!("unset-memory"));
        failure.judging.get_or_insert_default().unset_memory = true;
    } else if profile == Profile::Checked {
        failure
            .hints
            .insert(0, message!("sanitizers-decide", judge = setup.definition().judge.name()));
        failure.judging = Some(Judging::of(setup.definition()));
    }
}

/// The limits or the spacing that an outcome fails by, unless those are the assumed ones.
fn judging(setup: &Setup, outcome: &Outcome) -> Option<Judging> {
    let Options { time_limit, memory_limit, .. } = setup.options;
    let judging = match (outcome.verdict?, time_limit, memory_limit) {
        (Verdict::TimeLimit, Some(time), _) => Judging::exact(Some(time.as_secs_f64()), None),
        (Verdict::MemoryLimit, _, Some(megabytes)) => Judging::exact(None, Some(megabytes as f64)),
        (verdict, ..) if verdict.is_measured() || outcome.difference()?.is_spacing() => {
            Judging::of(setup.definition())
        }
        _ => return None,
    };
    (judging != Judging::default()).then_some(judging)
}

fn bare(setup: &Setup, outcome: &Outcome) -> Failure {
    let (verdict, stdout) = (outcome.verdict.expect("it has failed"), &outcome.run.stdout);
    let kept = if verdict == Verdict::WrongAnswer { stdout.len() } else { stdout.len().min(FLOOD) };
    let shown = |output: &[u8]| setup.shown_output(output);
    let (expected, actual) = (outcome.answer.given().map(shown), shown(&stdout[..kept]));
    let marks = outcome.difference().zip(expected.as_ref()).map(|(difference, expected)| {
        let outputs = [&**expected, &*actual];
        let indices = [difference.expected_index, difference.index];
        from_first_difference(outputs, [0, 1].map(|it| setup.rules.span(outputs[it], indices[it])))
    });
    Failure {
        verdict,
        input: setup.shown(&outcome.input.case),
        is_call: setup.caller.is_some(),
        description: setup.describe(&outcome.input.case),
        command: setup.command(&outcome.input),
        expected,
        actual,
        run: outcome.run.clone(),
        ending: Vec::new(),
        curve: None,
        difference: outcome.difference().cloned(),
        marks,
        wrong_step: None,
        steps: Vec::new(),
        lines: Vec::new(),
        fix: None,
        was_fix_sought: false,
        hints: Vec::new(),
        mistake: None,
        nearest: None,
        judging: judging(setup, outcome),
    }
}

/// A long token is shown cut, so its mark starts where the two first differ.
fn from_first_difference(outputs: [&str; 2], spans: [Range<usize>; 2]) -> [Range<usize>; 2] {
    let [expected, actual] = [0, 1].map(|side| outputs[side][spans[side].clone()].chars());
    let shared = expected.zip(actual).take_while(|(a, b)| a == b).map(|it| it.0.len_utf8()).sum();
    let skipped = if shared > LONG_PREFIX { shared } else { 0 };
    spans.map(|span| span.start + skipped..span.end)
}

fn ending(outcome: &Outcome, growth: Option<Message>, allowed: Allowed) -> Vec<Message> {
    let (verdict, megabytes) = (outcome.verdict.expect("it has failed"), allowed.memory_limit / MB);
    match verdict {
        Verdict::WrongAnswer => Vec::new(),
        Verdict::RuntimeError => {
            outcome.run.crash().map(|how| message!("crashed", how = how)).into_iter().collect()
        }
        Verdict::TimeLimit => {
            let stopped = message!("over-time", seconds = allowed.time.as_secs_f64().to_string());
            let why = growth.or_else(|| hints::why_no_end(outcome));
            [stopped].into_iter().chain(why).collect()
        }
        Verdict::MemoryLimit if allowed.memory == 0 => {
            vec![message!("no-room", megabytes = megabytes)]
        }
        Verdict::MemoryLimit => {
            let empty = (allowed.memory_limit - allowed.memory + MB / 2) / MB;
            let runtime = (empty > 0).then(|| message!("runtime-counts", megabytes = empty));
            [message!("over-memory", megabytes = megabytes)].into_iter().chain(runtime).collect()
        }
        Verdict::OutputLimit => vec![message!("over-output")],
    }
}

/// What the engine does with the input, for a problem that has one.
fn add_steps(problem: &Problem, failure: &mut Failure) {
    let Ok(task) = problem.read(failure.input.as_str().into(), Sizes::Judge) else { return };
    // Where the answer is only printed wrongly, the rules need no explaining.
    let is_misprint = failure.mistake.as_ref().is_some_and(crate::Mistake::is_misprint)
        || failure.difference.as_ref().is_some_and(crate::Difference::is_spacing);
    if problem.prints_steps() {
        failure.wrong_step = failure.difference.as_ref().map(|difference| {
            let number = difference.index.saturating_add(1);
            WrongStep { number, sentence: task.trace(1).sentence(number).filter(|_| !is_misprint) }
        });
    } else if task.cases() == 1 && !is_misprint {
        let trace = task.trace(1);
        let steps = (1..=trace.steps()).filter(|_| trace.steps() <= FEW_STEPS);
        failure.steps = steps.filter_map(|step| trace.sentence(step)).collect();
    }
}

fn nearest_passing(
    pool: &mut Pool,
    failure: &Outcome,
    fresh: bool,
    deadline: Duration,
) -> Step<Option<Nearest>> {
    let context = pool.context;
    let took = if failure.timed_out() { Duration::ZERO } else { failure.run.time };
    let method = Method { fresh, ..Method::quick(wait_after(took), Ask::Always) };
    let in_time = context.until(context.canceller, deadline);
    let mut neighbours =
        context.setup.shape().into_iter().flat_map(|it| it.neighbours(&failure.input.case));
    for (neighbour, mut edit) in from_fn(|| making(&in_time, || neighbours.next())).take(STEP_RUNS)
    {
        let outcome = match pool.test(neighbour, method) {
            Err(Interrupt::Trouble(_)) => None,
            outcome => outcome?,
        };
        let Some(mut outcome) = outcome.filter(|it| it.verdict.is_none() && it.was_compared())
        else {
            continue;
        };
        if !outcome.run.fresh {
            let Outcome { input, answer, .. } = Outcome::clone(&outcome);
            outcome = pool.worker().retest(input, answer, Method::FINAL)?;
        }
        if outcome.verdict.is_none() {
            if context.setup.caller.is_some() {
                edit.place = edit.place_in_code.clone();
            }
            return Ok(Some(Nearest { input: context.setup.shown(&outcome.input.case), edit }));
        }
    }
    Ok(None)
}
