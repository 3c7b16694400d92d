//! One run, on an input of the user's own.

use std::time::Duration;

use turnwise_runner::{Profile, Program, Run};
use turnwise_text::message;

use crate::compare::tokens;
use crate::concern::Concern;
use crate::conclude::near_limit;
use crate::confirm::Confirmation;
use crate::doubt::doubt;
use crate::explain::describe;
use crate::input::Input;
use crate::limits::Resource;
use crate::oracle::{Answer, Ask};
use crate::pool::Pool;
use crate::search::Costs;
use crate::trouble::Step;
use crate::worker::{Method, Outcome, Worker};
use crate::{Attempt, CATALOGUE, Failure, Line, Verdict, audit};

/// Without an engine or a reference, only a sample has an answer.
pub fn attempt(pool: &mut Pool, program: &Program, input: Input) -> Step<Attempt> {
    let (context, worker) = (pool.context, pool.worker());
    let is_same = |text: &str| tokens(text.as_bytes()).eq(tokens(input.text().as_bytes()));
    let sample = context.setup.definition().samples.iter().find(|it| is_same(&it.input));
    let answer = match context.setup.resolved.answers.are_computed() {
        true => worker.answer(&input, Ask::Afresh, Duration::ZERO)?,
        false => sample.map(|it| Answer::Given(it.output.as_bytes().into())),
    };
    let method = Method { ask: Ask::Never, ..Method::FINAL };
    let outcome = worker.retest(input, answer.unwrap_or(Answer::NotAsked), method)?;
    let (mut failure, mut warnings) = (None, Vec::new());
    let doubt = match Confirmation::of(outcome.clone()) {
        Confirmation::InDoubt(doubt) => Some(doubt),
        Confirmation::Failure(_) => doubt(worker, &outcome)?,
        Confirmation::FalseAlarm(_) => None,
    };
    if let Some(doubt) = doubt {
        warnings.push(
            Concern::NoSureAnswers
                .warning(doubt.reason.with("input", context.setup.describe(&outcome.input.case))),
        );
    } else if outcome.verdict.is_some() {
        let lines = Vec::from_iter(crash_line(worker, program, &outcome));
        failure = Some(Failure { lines, ..describe(context, &outcome, Profile::Plain) });
    } else {
        let mut costs = Costs::new(context.allowed);
        costs.record(&outcome);
        warnings.extend(Resource::ALL.into_iter().filter_map(|it| near_limit(context, &costs, it)));
    }
    Ok(Attempt {
        input: context.setup.shown(&outcome.input.case),
        is_call: context.setup.caller.is_some(),
        expected: outcome.answer.given().map(|it| context.setup.shown_output(it)),
        actual: context.setup.shown_output(&outcome.run.stdout),
        run: Run::clone(&outcome.run),
        failure,
        warnings,
    })
}

/// Where it has crashed, by its stack trace. C and C++ print none, so a checked build is asked.
fn crash_line(worker: &mut Worker, program: &Program, outcome: &Outcome) -> Option<Line> {
    outcome.verdict.filter(|&it| it == Verdict::RuntimeError)?;
    let traced = program.trace(&outcome.run).first().map(|&line| (line, message!("crashes-here")));
    let (number, text) = traced.or_else(|| audit::lines(worker, outcome).into_iter().next())?;
    Some(Line::new(program.code()?, number, text))
}
