//! Running a list of inputs on every worker, with the result of running them one by one.
//!
//! Results are taken in the order of the list, so the failure found is always its first, whichever
//! worker finished first.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use turnwise_runner::{Canceller, Profile, in_order};
use turnwise_shape::Case;

use crate::context::{Context, Setup};
use crate::corpus::Counterexample;
use crate::input::{Input, Plan};
use crate::machine::Built;
use crate::oracle::{Answer, Ask};
use crate::solution::Solution;
use crate::trouble::{Interrupt, Step};
use crate::worker::{Method, Outcome, Worker};
use crate::{Event, Progress, Stage, Trouble};

/// An input to make and test.
#[derive(Clone)]
pub struct Job {
    pub plan: Plan,
    /// In a new process, which alone shows the true time and memory, even if it has run before.
    pub is_measured: bool,
    pub ask: Ask,
    /// For an input that is known to be valid, what is known of its answer.
    pub answer: Option<Answer>,
}

/// What holds for all the jobs of a list.
pub struct Batch<'a> {
    pub fresh: bool,
    pub patience: Option<Duration>,
    /// No job but the first starts after this.
    pub deadline: Duration,
    /// At this moment, making an input, validating it or answering it is given up, and the batch ends.
    /// A run of the solution goes on, as it may be a time-out.
    pub cutoff: Duration,
    /// Whether an input is to be tested at all.
    pub wanted: &'a (dyn Fn(&Case) -> bool + Sync),
}

/// What became of a job.
pub enum Done {
    /// It tells something that was not known: the input is new, or is compared for the first time.
    New(Arc<Outcome>),
    Again(Arc<Outcome>),
    /// The input is invalid, unwanted, impossible or was tested before.
    Skipped,
    Trouble(Trouble),
}

pub struct Pool<'a> {
    pub context: &'a Context<'a>,
    workers: Vec<Worker<'a>>,
    canceller: Canceller,
    seen: Mutex<Seen>,
    stage: Stage,
}

/// The ids of the inputs that have run, and of those whose output was compared.
#[derive(Clone, Default)]
struct Seen {
    ran: HashSet<u64>,
    compared: HashSet<u64>,
}

impl Seen {
    fn tells_nothing(&self, id: u64, ask: Ask) -> bool {
        (if ask == Ask::Never { &self.ran } else { &self.compared }).contains(&id)
    }

    /// Returns whether the outcome is new.
    fn add(&mut self, outcome: &Outcome) -> bool {
        let id = outcome.input.id;
        self.ran.insert(id) | (outcome.was_compared() && self.compared.insert(id))
    }
}

impl From<Plan> for Job {
    fn from(plan: Plan) -> Self {
        Self { plan, is_measured: false, ask: Ask::IfQuick, answer: None }
    }
}

impl From<&Case> for Job {
    fn from(case: &Case) -> Self {
        Plan::from(case.clone()).into()
    }
}

impl From<&Counterexample> for Job {
    fn from(it: &Counterexample) -> Self {
        Self { is_measured: it.is_measured, ..Plan::Ready(it.input.clone()).into() }
    }
}

impl Job {
    pub fn measured(plan: Plan) -> Self {
        Self { is_measured: true, ..plan.into() }
    }
}

impl Batch<'_> {
    /// One that tests every input, however long that takes.
    pub fn new(fresh: bool, patience: Option<Duration>) -> Self {
        Self { fresh, patience, deadline: Duration::MAX, cutoff: Duration::MAX, wanted: &|_| true }
    }
}

/// Calls `work` with a pool that runs a solution. If `audits`, its other builds start compiling at once.
pub fn with_pool<T>(
    setup: &Setup,
    solution: &Built,
    audits: bool,
    canceller: &Canceller,
    events: &(dyn Fn(Event) + Sync),
    work: impl FnOnce(&mut Pool) -> T,
) -> T {
    let solution = &Solution::new(solution, setup.caller.clone(), canceller.child());
    let context = &Context::new(setup, solution, canceller, events);
    let workers = (0..setup.helpers.machine.workers()).map(|_| Worker::new(context)).collect();
    let (canceller, seen, stage) = (canceller.clone(), Mutex::default(), Stage::Searching);
    thread::scope(|scope| {
        for profile in [Profile::Patterned, Profile::Checked].into_iter().filter(|_| audits) {
            scope.spawn(move || solution.build(profile).is_some());
        }
        let result = work(&mut Pool { context, workers, canceller, seen, stage });
        solution.canceller.cancel();
        result
    })
}

impl<'a> Pool<'a> {
    /// How many different inputs the solution has run on.
    pub fn cases(&self) -> u64 {
        lock(&self.seen).ran.len() as u64
    }

    /// Whether the solution has run on this input.
    pub fn has_run(&self, input: &Input) -> bool {
        lock(&self.seen).ran.contains(&input.id)
    }

    pub fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        (self.context.events)(Event::Progress(Progress { stage, cases: self.cases() }));
    }

    /// Has every worker run this build of the solution, if there is one. Returns whether there is.
    pub fn switch_to(&mut self, profile: Profile) -> bool {
        let exists = self.context.solution.build(profile).is_some();
        self.workers.iter_mut().filter(|_| exists).for_each(|worker| worker.profile = profile);
        exists
    }

    /// A worker for this thread. Its runs are not counted.
    pub fn worker(&mut self) -> &mut Worker<'a> {
        &mut self.workers[0]
    }

    pub fn workers(&mut self) -> impl Iterator<Item = &mut Worker<'a>> {
        self.workers.iter_mut()
    }

    /// Tests one input, on this thread.
    pub fn test(&mut self, input: impl Into<Input>, method: Method) -> Step<Option<Arc<Outcome>>> {
        let outcome = self.worker().test(input.into(), method)?;
        outcome.iter().for_each(|outcome| self.count(outcome));
        Ok(outcome)
    }

    pub fn count(&mut self, outcome: &Outcome) {
        lock(&self.seen).add(outcome);
        self.enter(self.stage);
    }

    /// Does a task that this canceller stops, in place of the pool's own.
    pub fn under<T>(&mut self, canceller: &Canceller, task: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.canceller, canceller.clone());
        self.workers().for_each(|it| it.programs.canceller = canceller.clone());
        let result = task(self);
        self.workers().for_each(|it| it.programs.canceller = outer.clone());
        self.canceller = outer;
        result
    }

    /// Has one worker `wait` while the others `probe`, each under its own canceller. A lone worker
    /// probes first. The probe's runs are not counted.
    pub fn beside<A, B: Send>(
        &mut self,
        (probing, probe): (&Canceller, impl FnOnce(&mut Self) -> A),
        (waiting, wait): (&Canceller, impl FnOnce(&mut Self) -> B + Send),
    ) -> (A, B) {
        let seen = lock(&self.seen).clone();
        let results = if self.workers.len() == 1 {
            (self.under(probing, probe), self.under(waiting, wait))
        } else {
            let (workers, canceller) = (Vec::from_iter(self.workers.pop()), self.canceller.clone());
            let mut other = Self { workers, canceller, seen: Mutex::default(), ..*self };
            let results = thread::scope(|scope| {
                let waited = scope.spawn(|| other.under(waiting, wait));
                let probed = self.under(probing, probe);
                (probed, waited.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            });
            self.workers.append(&mut other.workers);
            results
        };
        self.seen = seen.into();
        results
    }

    /// Shows `visit` each job and what became of it, in order, until it breaks or the time is up.
    /// Returns how many it has seen, and what it broke with.
    pub fn run<T: Send>(
        &mut self,
        jobs: &[Job],
        batch: &Batch,
        mut visit: impl FnMut(&Job, Done) -> ControlFlow<T> + Send,
    ) -> Step<(usize, Option<T>)> {
        let (context, canceller) = (self.context, self.canceller.child());
        let cutoff = context.until(&canceller, batch.cutoff);
        let result = self.under(&canceller, |Self { workers, seen, stage, .. }| {
            let work = |worker: &mut Worker, index, job: &Job| {
                let is_due = index == 0 || context.now() < batch.deadline;
                (is_due && !canceller.is_cancelled()).then_some(())?;
                worker.programs.cutoff = Some(cutoff.clone());
                let result = perform(worker, job, batch, seen);
                worker.programs.cutoff = None;
                match result {
                    Ok(outcome) => Some(Ok(outcome)),
                    Err(Interrupt::Trouble(trouble)) => Some(Err(trouble)),
                    Err(Interrupt::Cancelled) => None,
                }
            };
            in_order(workers, jobs, work, |job, result| {
                let done = match result {
                    Ok(Some(outcome)) if lock(seen).add(&outcome) => Done::New(outcome),
                    Ok(Some(outcome)) => Done::Again(outcome),
                    Ok(None) => Done::Skipped,
                    Err(trouble) => Done::Trouble(trouble),
                };
                let cases = lock(seen).ran.len() as u64;
                (context.events)(Event::Progress(Progress { stage: *stage, cases }));
                let flow = visit(job, done);
                if flow.is_break() {
                    canceller.cancel();
                }
                flow
            })
        });
        if self.canceller.is_cancelled() { Err(Interrupt::Cancelled) } else { Ok(result) }
    }
}

fn lock(seen: &Mutex<Seen>) -> MutexGuard<'_, Seen> {
    seen.lock().expect("nothing panics while it is held")
}

fn perform(
    worker: &mut Worker,
    job: &Job,
    batch: &Batch,
    seen: &Mutex<Seen>,
) -> Step<Option<Arc<Outcome>>> {
    // An input runs again if it is to be measured, or under another build of the solution.
    let is_repeated = job.is_measured || worker.profile != Profile::Plain;
    let is_due = |input: &Input| is_repeated || !lock(seen).tells_nothing(input.id, job.ask);
    let input =
        worker.make(&job.plan)?.filter(|input| is_due(input) && (batch.wanted)(&input.case));
    let Some(input) = input else { return Ok(None) };
    let fresh = batch.fresh || job.is_measured;
    let method = Method { fresh, patience: batch.patience, ask: job.ask };
    match &job.answer {
        Some(answer) => worker.retest(input, answer.clone(), method).map(Some),
        None => worker.test(input, method),
    }
}
