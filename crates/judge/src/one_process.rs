//! LeetCode makes all its calls in one process, so a global or static variable keeps its value from
//! one to the next. Inputs that have passed alone are therefore run again as one input of many calls.

use std::sync::Arc;

use crate::compare::Reading;
use crate::context::{Setup, is_huge};
use crate::input::Input;
use crate::oracle::{Answer, Ask};
use crate::pool::Pool;
use crate::trouble::Step;
use crate::tuning::budget::STEP_RUNS;
use crate::tuning::run::PATIENCE;
use crate::worker::{Method, Outcome};

/// Whether the solution is to be tried so. A whole program's answers cannot be told apart.
pub fn applies(setup: &Setup) -> bool {
    let shares =
        setup.caller.as_ref().is_some_and(|it| it.shares_process(setup.definition().judge));
    shares && setup.rules.reading == Reading::Results
}

/// A suspect of as few calls as fail together, if any do. Its last call is the one that goes wrong.
pub fn suspect(pool: &mut Pool, passed: &[Arc<Outcome>]) -> Step<Option<Arc<Outcome>>> {
    let is_fit =
        |it: &&Arc<Outcome>| it.was_compared() && it.verdict.is_none() && !is_huge(&it.input);
    let mut calls = Vec::from_iter(passed.iter().filter(is_fit).map(Arc::as_ref));
    if calls.is_empty() || !applies(pool.context.setup) {
        return Ok(None);
    }
    calls.sort_by_key(|it| it.input.case.weight);
    // A variable may be stale only after a larger input, or only after the same one.
    let mut failure = loop {
        let there_and_back = Vec::from_iter(calls.iter().chain(calls.iter().rev()).copied());
        let outcome = run(pool, &there_and_back)?;
        match outcome.verdict {
            Some(verdict) if verdict.is_measured() && calls.len() > 1 => {
                calls.truncate(calls.len() / 2);
            }
            _ if !fails(&outcome) => return Ok(None),
            _ => {
                calls = there_and_back;
                break outcome;
            }
        }
    };
    // The later calls go first, as they are the larger. That also finds the first to go wrong.
    let mut length = calls.len();
    while length > 1 {
        length = length.div_ceil(2);
        let mut end = calls.len();
        while end > 0 && calls.len() > 2 {
            let start = end.saturating_sub(length);
            let fewer = [&calls[..start], &calls[end..]].concat();
            if let Some(outcome) = (fewer.len() > 1).then(|| run(pool, &fewer)).transpose()?
                && fails(&outcome)
            {
                (calls, failure) = (fewer, outcome);
            }
            end = start;
        }
    }
    Ok(Some(shrink_each(pool, &calls, failure)))
}

fn fails(outcome: &Outcome) -> bool {
    outcome.verdict.is_some_and(|it| !it.is_measured())
}

fn run<'c>(pool: &mut Pool, calls: &[&'c Outcome]) -> Step<Arc<Outcome>> {
    let input = Input::of_calls(calls.iter().map(|it| &*it.input.case));
    let answers = calls.iter().filter_map(|it| it.answer.given());
    // A stored answer may have been typed on several lines.
    let on_a_line = |answer: &'c [u8]| {
        answer.trim_ascii().iter().map(|&it| if it == b'\n' { b' ' } else { it }).chain([b'\n'])
    };
    let answer = answers.flat_map(on_a_line).collect();
    pool.worker().retest(input, Answer::Given(answer), Method::quick(PATIENCE, Ask::Never))
}

fn shrink_each(pool: &mut Pool, calls: &[&Outcome], mut failure: Arc<Outcome>) -> Arc<Outcome> {
    let setup = pool.context.setup;
    let Some(shape) = setup.shape().filter(|_| setup.resolved.answers.are_computed()) else {
        return failure;
    };
    let mut cases =
        Vec::from_iter(calls.iter().map(|it| turnwise_shape::Case::clone(&it.input.case)));
    for place in 0..cases.len() {
        let mut runs = 0..STEP_RUNS;
        cases[place] = shape.shrink(&cases[place], |smaller| {
            runs.next().ok_or(turnwise_shape::Stop)?;
            let all =
                cases.iter().enumerate().map(|(at, it)| if at == place { smaller } else { it });
            let outcome =
                pool.worker().test(Input::of_calls(all), Method::quick(PATIENCE, Ask::Always));
            let outcome = outcome.map_err(|_| turnwise_shape::Stop)?.filter(|it| fails(it));
            Ok(outcome.map(|it| failure = it).is_some())
        });
    }
    failure
}
