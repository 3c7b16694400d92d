//! Running stored tests alone, with no search.

use std::ops::ControlFlow;
use std::sync::Arc;

use turnwise_problems::stored::listed;
use turnwise_problems::{Convention, Test};
use turnwise_runner::Profile;
use turnwise_shape::Case;
use turnwise_text::message;

use crate::compare::Comparison;
use crate::concern::Concern;
use crate::conclude::near_limit;
use crate::explain::describe;
use crate::input::{Input, Plan, calls_in};
use crate::limits::Resource;
use crate::oracle::{Answer, Ask};
use crate::pool::{Batch, Done, Job, Pool};
use crate::search::Costs;
use crate::trouble::Step;
use crate::tuning::run::{BRIEF, UNSEEN_TIME};
use crate::tuning::size::LIKELY_BYTES;
use crate::tuning::stored::{FRESH, ROOMY};
use crate::worker::{Method, Outcome};
use crate::{CATALOGUE, Report, Stage, Tested, borrowed, one_process};

/// Runs each of the problem's stored tests as it is.
pub fn run_all(pool: &mut Pool) -> Step<Report> {
    let (context, problem) = (pool.context, pool.context.setup.definition());
    // The strays that it fails, or that are no calls of its function.
    let (mut strays, mut tests, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
    for test in &problem.tests {
        let as_it_is = || Ok(Case::shapeless(test.input.clone()).into());
        match context
            .setup
            .caller
            .as_ref()
            .map_or_else(as_it_is, |it| it.written_input(&test.input))
        {
            Ok(input) => {
                tests.push(test);
                inputs.push(input);
            }
            Err(_) if test.is_stray => strays.push(&*test.name),
            Err(trouble) => {
                return Err(trouble.within(message!("verbatim", text = &test.name)).into());
            }
        }
    }
    pool.enter(Stage::Testing);
    let outcomes = outcomes(pool, &tests, inputs)?;
    let (mut report, mut costs) = (Report::default(), Costs::new(context.allowed));
    let (mut undecided, mut unanswered, mut has_evidence) = (None, 0, false);
    let mut other_spacing = None;
    for (test, (outcome, profile)) in tests.iter().zip(outcomes) {
        let lacks_checker = borrowed::lacks_checker(context.setup, &outcome);
        let is_excused = lacks_checker || (test.is_stray && outcome.verdict.is_some());
        if lacks_checker {
            undecided.get_or_insert_with(|| context.setup.describe(&outcome.input.case));
        } else if is_excused {
            strays.push(&test.name);
        }
        let failure =
            outcome.verdict.filter(|_| !is_excused).map(|_| describe(context, &outcome, profile));
        if outcome.comparison == Some(Comparison::OtherSpacing) {
            other_spacing.get_or_insert_with(|| context.setup.describe(&outcome.input.case));
        }
        (outcome.verdict.is_none() || lacks_checker).then(|| costs.record(&outcome));
        let is_judged = test.output.is_some() || problem.convention == Convention::Cph;
        unanswered += usize::from(!is_judged && outcome.verdict.is_none());
        has_evidence |= is_judged && !test.is_stray;
        let (name, time) = (test.name.clone(), outcome.run.time);
        report.tests.push(Tested { name, time, has_answer: is_judged && !is_excused, failure });
    }
    let warnings = &mut report.warnings;
    warnings.extend(Resource::ALL.into_iter().filter_map(|it| near_limit(context, &costs, it)));
    let undecided = undecided.map(|input| message!("lacks-checker", input = input));
    warnings.extend(undecided.map(|text| Concern::FolderInDoubt.warning(text)));
    warnings.extend(
        other_spacing
            .map(|it| Concern::SpacingForgiven.warning(message!("other-spacing", input = it))),
    );
    let own_strays = || tests.iter().filter(|it| it.is_stray).map(|it| &*it.name);
    let stray = match strays.is_empty() {
        false => Some(message!("fails-strays", tests = listed(strays.iter().copied()))),
        true if has_evidence || own_strays().next().is_none() => None,
        true => Some(message!("only-strays", tests = listed(own_strays()))),
    };
    warnings.extend(stray.map(|text| Concern::TestUncounted.warning(text)));
    let concern = if has_evidence { Concern::SomeTestsUnanswered } else { Concern::TrivialAnswers };
    let text = message!("tests-without-answers", tests = unanswered);
    warnings.extend((unanswered > 0).then(|| concern.warning(text)));
    let passed = || report.tests.iter().filter(|it| it.failure.is_none());
    let failed_strays = passed().filter(|it| strays.contains(&&*it.name)).count();
    report.coverage.inputs = (passed().count() - failed_strays) as u64;
    report.coverage.compared = passed().filter(|it| it.has_answer).count() as u64;
    report.failure = report.tests.iter().find_map(|it| it.failure.clone());
    Ok(Report { allowed: context.allowed, cases: tests.len() as u64, ..report })
}

/// Each test's outcome, and the build that had it.
fn outcomes(
    pool: &mut Pool,
    tests: &[&Test],
    inputs: Vec<Input>,
) -> Step<Vec<(Arc<Outcome>, Profile)>> {
    let job = |(test, input): (&&Test, Input)| {
        let answer =
            test.output.as_ref().map_or(Answer::NotAsked, |it| Answer::Given(it.as_bytes().into()));
        Job { answer: Some(answer), ask: Ask::Never, ..Job::measured(Plan::Ready(input)) }
    };
    let jobs = Vec::from_iter(tests.iter().zip(inputs).map(job));
    let mut plain = quick_passes(pool, tests, &jobs)?;
    run_the_rest(pool, &jobs, &mut plain)?;
    let mut outcomes = Vec::from_iter(plain.into_iter().flatten().map(|it| (it, Profile::Plain)));
    let own = outcomes.iter().zip(tests).filter(|it| !it.1.is_stray);
    let own = Vec::from_iter(own.map(|it| Arc::clone(&it.0.0)));
    if let Some(suspect) = one_process::suspect(pool, &own)? {
        let method = Method { ask: Ask::Never, ..Method::FINAL };
        let together =
            pool.worker().retest(suspect.input.clone(), suspect.answer.clone(), method)?;
        let last = calls_in(together.input.text()).last();
        let failed = outcomes.iter_mut().find(|it| calls_in(it.0.input.text()).last() == last);
        failed
            .filter(|_| together.verdict.is_some())
            .into_iter()
            .for_each(|it| it.0 = Arc::clone(&together));
    }
    let problem = pool.context.setup.definition();
    let decisive = [
        problem.tests_unset_memory.then_some(Profile::Patterned),
        problem.judge.rules().sanitizers_decide.then_some(Profile::Checked),
    ];
    for profile in decisive.into_iter().flatten() {
        let mut others = vec![None; jobs.len()];
        if pool.switch_to(profile) {
            run_the_rest(pool, &jobs, &mut others)?;
        }
        for (own, other) in outcomes.iter_mut().zip(others.into_iter().flatten()) {
            if own.0.verdict.is_none() && pool.worker().fails_at_the_judge(&other) {
                *own = (other, profile);
            }
        }
    }
    Ok(outcomes)
}

/// For each test, its outcome if that is a pass in a warm run too brief to have neared a limit.
fn quick_passes(pool: &mut Pool, tests: &[&Test], jobs: &[Job]) -> Step<Vec<Option<Arc<Outcome>>>> {
    let (mut passes, has_room) = (vec![None; jobs.len()], pool.context.allowed.memory >= ROOMY);
    let is_short = |&place: &usize| has_room && tests[place].input.len() as u64 <= LIKELY_BYTES;
    let places = Vec::from_iter((FRESH..jobs.len()).filter(is_short));
    let warm =
        Vec::from_iter(places.iter().map(|&it| Job { is_measured: false, ..jobs[it].clone() }));
    let batch = Batch::new(false, Some(BRIEF));
    let mut places = places.into_iter();
    pool.run(&warm, &batch, |_, done| {
        let place = places.next().expect("each job has a place");
        match done {
            Done::New(it) | Done::Again(it) if it.verdict.is_none() => {
                passes[place] = (it.run.fresh || it.run.time < UNSEEN_TIME).then_some(it);
            }
            Done::Skipped => {}
            _ => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    })?;
    Ok(passes)
}

/// Fills in the missing outcomes, from fresh runs.
fn run_the_rest(pool: &mut Pool, jobs: &[Job], outcomes: &mut [Option<Arc<Outcome>>]) -> Step<()> {
    let missing = jobs.iter().zip(outcomes).filter(|it| it.1.is_none());
    let (jobs, slots): (Vec<_>, Vec<_>) = missing.map(|(job, slot)| (job.clone(), slot)).unzip();
    let batch = Batch::new(true, None);
    let mut slots = slots.into_iter();
    let (_, trouble) = pool.run(&jobs, &batch, |_, done| {
        *slots.next().expect("each job has a slot") = match done {
            Done::New(outcome) | Done::Again(outcome) => Some(outcome),
            Done::Trouble(trouble) => return ControlFlow::Break(trouble),
            Done::Skipped => unreachable!("a measured input with its answer always runs"),
        };
        ControlFlow::Continue(())
    })?;
    Ok(trouble.map_or(Ok(()), Err)?)
}
