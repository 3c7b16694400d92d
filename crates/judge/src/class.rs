//! What several solutions of one problem gain from each other's counterexamples.

use std::ops::ControlFlow;

use turnwise_runner::{Canceller, Program};

use crate::compare::tokens;
use crate::context::is_huge;
use crate::input::{Input, hash};
use crate::pool::{Batch, Done, Job, Pool, with_pool};
use crate::trial::Events;
use crate::trouble::Step;
use crate::tuning::run::{BRIEF, PATIENCE};
use crate::{Report, Request, Trial, Trouble, Verdict};

impl Trial<'_> {
    /// Tries a solution that has not failed on the counterexamples that others have met since, and
    /// brings its report up to date. Returns whether there were any.
    pub fn catch_up(
        &self,
        program: &Program,
        report: &mut Report,
        request: &Request,
        events: Events,
    ) -> Result<bool, Trouble> {
        let mut untried = self.setup.corpus.counterexamples();
        untried.retain(|it| !report.counterexamples.contains(&it.input.id));
        if untried.is_empty() || report.failure.is_some() {
            return Ok(false);
        }
        let (subject, jobs) =
            (self.subject(program)?, Vec::from_iter(untried.iter().map(Job::from)));
        let suspect = with_pool(
            &subject.setup,
            &subject.built(),
            false,
            &request.canceller,
            events,
            |pool| first_suspect(pool, &jobs),
        );
        match suspect.map_err(|it| self.with_hint(it))? {
            Some(input) => *report = self.search(&subject, Some(input), request, events)?,
            None => report.cases += jobs.len() as u64,
        }
        report.counterexamples.extend(untried.iter().map(|it| it.input.id));
        Ok(true)
    }

    /// Sorts the solutions that fail by how they do: by their mistake, or else by what they do on
    /// every counterexample found. Gives their places in the list, the largest group first.
    pub fn groups(
        &self,
        solutions: &[(Option<&Program>, &Report)],
        canceller: &Canceller,
    ) -> Vec<Vec<usize>> {
        let is_compared =
            |report: &Report| report.failure.as_ref().is_some_and(|it| !it.verdict.is_measured());
        let count = solutions.iter().filter(|it| is_compared(it.1)).count();
        let behaviour_of = |&(program, report): &(Option<&Program>, &Report)| {
            let subject =
                self.subject(program.filter(|_| count > 1 && is_compared(report))?).ok()?;
            with_pool(&subject.setup, &subject.built(), false, canceller, &|_| (), behaviour)
                .ok()?
        };
        groups(&Vec::from_iter(solutions.iter().map(|it| (it.1, behaviour_of(it)))))
    }
}

/// The first of these inputs on which the solution seems to fail.
fn first_suspect(pool: &mut Pool, jobs: &[Job]) -> Step<Option<Input>> {
    let batch = Batch::new(false, Some(PATIENCE));
    let (_, suspect) = pool.run(jobs, &batch, |_, done| match done {
        Done::New(it) | Done::Again(it) if it.verdict.is_some() => {
            ControlFlow::Break(Ok(it.input.clone()))
        }
        Done::Trouble(trouble) => ControlFlow::Break(Err(trouble)),
        _ => ControlFlow::Continue(()),
    })?;
    Ok(suspect.transpose()?)
}

/// A hash of the solution's verdicts and wrong outputs on the short counterexamples, for grouping.
/// `None` if it fails on none.
fn behaviour(pool: &mut Pool) -> Step<Option<u64>> {
    let mut short = pool.context.setup.corpus.counterexamples();
    short.retain(|it| !it.is_measured && !is_huge(&it.input));
    let jobs = Vec::from_iter(short.iter().map(Job::from));
    let batch = Batch::new(false, Some(BRIEF));
    let mut failures = Vec::new();
    pool.run(&jobs, &batch, |_, done| {
        if let Done::New(outcome) | Done::Again(outcome) = done {
            let output = if outcome.verdict == Some(Verdict::WrongAnswer) {
                &*outcome.run.stdout
            } else {
                &[]
            };
            let output = hash(&Vec::from_iter(tokens(output)));
            failures.extend(outcome.verdict.map(|it| (outcome.input.id, it.id(), output)));
        }
        ControlFlow::<()>::Continue(())
    })?;
    Ok((!failures.is_empty()).then(|| hash(&failures)))
}

/// The places of the failed reports, by how they fail, the largest group first. Two are alike if they
/// have one mistake or one [`behaviour`], or break the same limit with no mistake named.
fn groups(reports: &[(&Report, Option<u64>)]) -> Vec<Vec<usize>> {
    let mistake = |report: &Report| Some(report.failure.as_ref()?.mistake.as_ref()?.id);
    let key = |&(report, behaviour): &(&Report, Option<u64>)| {
        let twins = reports.iter().filter(|it| behaviour.is_some() && it.1 == behaviour);
        let named = mistake(report).or_else(|| twins.filter_map(|it| mistake(it.0)).min());
        Some(match (named, behaviour, &report.failure) {
            (Some(id), ..) => hash(id),
            (_, Some(behaviour), _) => behaviour,
            (.., Some(failure)) if failure.verdict.is_measured() => hash(failure.verdict.id()),
            (.., Some(failure)) => hash(&(&failure.input, &failure.actual)),
            (.., None) => report.compiler_output.as_ref().map(|_| 0)?,
        })
    };
    let mut groups: Vec<(u64, Vec<usize>)> = Vec::new();
    for (place, key) in
        reports.iter().map(key).enumerate().filter_map(|(place, key)| Some((place, key?)))
    {
        match groups.iter_mut().find(|it| it.0 == key) {
            Some((_, group)) => group.push(place),
            None => groups.push((key, vec![place])),
        }
    }
    groups.sort_by_key(|it| std::cmp::Reverse(it.1.len()));
    groups.into_iter().map(|it| it.1).collect()
}
