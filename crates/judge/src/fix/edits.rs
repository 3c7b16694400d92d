//! A worker, as a diagnosis uses it: to make tests, and to run edited sources on them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use turnwise_repair::{Attempt, Bench, Stopped, Test, Wish};
use turnwise_runner::{Choice, Ending, Limits, Loaded, Profile};
use turnwise_text::Message;

use crate::audit;
use crate::context::Context;
use crate::helpers::Role;
use crate::input::{Input, Plan, hash};
use crate::machine::Call;
use crate::oracle::{Answer, Ask};
use crate::search::{Schedule, generated};
use crate::tuning::budget::STEP_RUNS;
use crate::tuning::run::{QUICK, wait_after};
use crate::tuning::size::{HUGE_BYTES, TINY_MAGNITUDE, TINY_SIZE};
use crate::worker::{Outcome, Worker};

/// The build whose edits are run.
const EDITED: Role = Role::Solution(Profile::Plain);

/// The state that all workers share while they look for the faulty line and a fix.
pub struct Brief<'w> {
    pub failure: &'w Outcome,
    pub small: Vec<Plan>,
    /// Set if the fault may be undefined behaviour.
    pub is_undefined: &'w AtomicBool,
    /// Inputs that hold a number this large are skipped. It is lowered when the reference is slow.
    pub too_large: AtomicU64,
}

impl Brief<'_> {
    fn note_cost(&self, magnitude: u64, time: Duration) {
        let least = self.failure.input.case.magnitude.max(TINY_MAGNITUDE).saturating_add(1);
        if time > QUICK && magnitude >= least {
            self.too_large.fetch_min(magnitude.isqrt().max(least), Ordering::Relaxed);
        }
    }
}

pub struct WorkerBench<'w, 'a> {
    worker: &'w mut Worker<'a>,
    brief: &'w Brief<'w>,
    /// The checker's verdicts, by the hash of input and output. Most edits print the same output.
    checked: HashMap<u64, bool>,
}

impl<'w, 'a> WorkerBench<'w, 'a> {
    pub fn new(worker: &'w mut Worker<'a>, brief: &'w Brief<'w>) -> Self {
        Self { worker, brief, checked: HashMap::new() }
    }
}

pub fn test_of(outcome: &Outcome) -> Test {
    let answer =
        if let Answer::Given(answer) = &outcome.answer { Some(Arc::clone(answer)) } else { None };
    Test { case: Arc::clone(&outcome.input.case), answer }
}

pub fn input_of(test: &Test) -> Input {
    Input { case: Arc::clone(&test.case), id: hash(&test.case.text), origin: None }
}

/// Small inputs of every kind, in turns, so that the first few are as varied as the rest.
pub fn small_plans(context: &Context, failure: &Input) -> Vec<Plan> {
    let (setup, seed) = (context.setup, context.setup.options.seed.rotate_left(8));
    let stored = setup.prepared.tests.iter().filter(|it| it.text.len() <= HUGE_BYTES).cloned();
    let mut kinds: Vec<Box<dyn Iterator<Item = Plan>>> = vec![Box::new(stored.map(Plan::from))];
    match setup.searchable_shape() {
        None => kinds.push(Box::new(generated(setup, seed).map(|job| job.plan))),
        Some(shape) => {
            let near =
                (failure.text().len() <= HUGE_BYTES).then(|| shape.neighbours(&failure.case));
            kinds.push(Box::new(near.into_iter().flatten().map(|it| it.0.into())));
            kinds.push(Box::new(setup.simplest.iter().cloned().map(Plan::from)));
            for (size, seed) in
                [4, 2, 1].map(|part| TINY_SIZE / part).into_iter().zip([seed, !seed, seed ^ 1])
            {
                kinds.push(Box::new(Schedule::new(setup, shape, seed).of_size(size)));
            }
        }
    }
    let rounds =
        std::iter::repeat_with(|| Vec::from_iter(kinds.iter_mut().filter_map(Iterator::next)));
    rounds.take_while(|round| !round.is_empty()).flatten().take(STEP_RUNS).collect()
}

impl Bench for WorkerBench<'_, '_> {
    fn make(&mut self, wish: Wish) -> Result<Option<Test>, Stopped> {
        let setup = self.worker.context.setup;
        let plan = match wish {
            Wish::Small(index) => self.brief.small.get(index).cloned(),
            Wish::Near(Test { case, .. }, seed) => (setup.searchable_shape()).map(|_| {
                Plan::Mutation { parent: Arc::clone(case), other: Arc::clone(case), seed }
            }),
        };
        // A large fixed cost in the solution, such as a sieve, may be in the reference too.
        let took = Some(self.brief.failure)
            .filter(|it| !it.timed_out())
            .map_or(Duration::ZERO, |it| it.run.time);
        let ask = Ask::Briefly(wait_after(took));
        let answered = |plan: Plan| {
            let input = self.worker.make(&plan).ok()??;
            let (magnitude, context) = (input.case.magnitude, self.worker.context);
            (magnitude < self.brief.too_large.load(Ordering::Relaxed)).then_some(())?;
            let (start, (input, answer)) = (context.now(), self.worker.answered(input, ask).ok()??);
            self.brief.note_cost(magnitude, context.now() - start);
            let Answer::Given(answer) = answer else { return None };
            Some(Test { case: input.case, answer: Some(answer) })
        };
        let test = plan.and_then(answered);
        if self.worker.programs.canceller.is_cancelled() { Err(Stopped) } else { Ok(test) }
    }

    fn findings(&mut self) -> Vec<(usize, Message)> {
        let findings = audit::lines(self.worker, self.brief.failure);
        self.brief.is_undefined.store(
            !findings.is_empty() || self.worker.profile != Profile::Plain,
            Ordering::Relaxed,
        );
        findings
    }

    fn load(&mut self, source: &str) -> Result<Loaded, Stopped> {
        let canceller = self.worker.programs.canceller.clone();
        let runner = self.worker.programs.runner(EDITED).map_err(|_| Stopped)?;
        runner.load(source, &canceller).map_err(|_| Stopped)
    }

    fn run(&mut self, choice: Choice, test: &Test, time: Duration) -> Result<Attempt, Stopped> {
        let (context, input, answer) =
            (self.worker.context, &*test.case.text, test.answer.as_deref());
        let stops = context.allowed.stops(self.worker.longest_output(answer));
        let limits = Limits { time: time.min(stops.time), ..stops };
        let start = context.now();
        let request = self.worker.programs.request(EDITED, input, answer).map_err(|_| Stopped)?;
        let call = Call::Variant { choice, input: request.as_bytes() };
        let run = self.worker.programs.call(EDITED, call, &limits).map_err(|_| Stopped)?;
        let elapsed = context.now().saturating_sub(start);
        let is_right = run.ending == Ending::Finished
            && answer.is_none_or(|answer| {
                let programs = &mut self.worker.programs;
                let mut compare = || programs.is_right(input, &run.stdout, answer).unwrap_or(false);
                match context.setup.definition().checker {
                    Some(_) => {
                        *self.checked.entry(hash(&(input, &run.stdout))).or_insert_with(compare)
                    }
                    None => compare(),
                }
            });
        Ok(Attempt { is_right, ending: run.ending, errors: run.stderr, elapsed })
    }
}
