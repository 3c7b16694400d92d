//! What the judge lends to a diagnosis.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fmt, thread};

use turnwise_runner::{Choice, Ending, Loaded, in_order};
use turnwise_shape::Case;
use turnwise_text::Message;

/// The time is up, or nothing can be run any more. What is known by then still counts.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

pub(crate) type Step<T> = Result<T, Stopped>;

/// A valid input.
#[derive(Clone, Debug)]
pub struct Test {
    /// The input.
    pub case: Arc<Case>,
    /// The right output. Without one, any run that ends well is right.
    pub answer: Option<Arc<[u8]>>,
}

/// Which test to make.
#[derive(Clone, Copy, Debug)]
pub enum Wish<'a> {
    /// This one of the judge's small inputs, counted from 0.
    Small(usize),
    /// A small change to a test, by a seed.
    Near(&'a Test, u64),
}

/// A run of an edited source on a test.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// Whether it ended well, with a right output.
    pub is_right: bool,
    /// How it ended.
    pub ending: Ending,
    /// The end of its error output.
    pub errors: String,
    /// By the clock.
    pub elapsed: Duration,
}

/// One thread's means of running edited sources. Each call is [`Stopped`] once the time is up.
#[expect(clippy::missing_errors_doc, reason = "it is said once, above")]
pub trait Bench: Send {
    /// `None` if there is no such input, or its answer is not known.
    fn make(&mut self, wish: Wish) -> Result<Option<Test>, Stopped>;

    /// What checked builds and compilers say of the solution's lines, likeliest first.
    fn findings(&mut self) -> Vec<(usize, Message)>;

    /// Makes this the source that runs.
    fn load(&mut self, source: &str) -> Result<Loaded, Stopped>;

    /// Runs it for at most this long.
    fn run(&mut self, choice: Choice, test: &Test, time: Duration) -> Result<Attempt, Stopped>;
}

/// What a new search has made of an edited source.
#[derive(Clone, Debug)]
pub enum Verified {
    /// It found no failure. These sentences say how it was tested.
    Passed(Vec<Message>),
    /// It fails on this test.
    Broken(Test),
    /// It does not compile, or is unfit in a way that no test shows.
    Unfit,
    /// Nothing speaks against it, but the search could not vouch for it.
    Unsure,
}

/// Tests a fix as a solution of its own.
pub trait Verifier: Sync {
    /// `failing` are tests that the solution fails, of which the first so many are to run in fresh
    /// processes.
    fn verify(&self, source: &str, failing: &[Test], fresh: usize) -> Verified;
}

/// All that a diagnosis can do.
pub struct Lab<'a> {
    /// One for each core.
    pub benches: Vec<Box<dyn Bench + 'a>>,
    /// `None` where no fix is wanted.
    pub verifier: Option<&'a dyn Verifier>,
    /// Whether the result should depend on the clock as little as it can. There are then fewer tests.
    pub is_repeatable: bool,
    /// The time since the diagnosis began.
    pub clock: &'a (dyn Fn() -> Duration + Sync),
}

impl fmt::Debug for Lab<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lab").field("benches", &self.benches.len()).finish_non_exhaustive()
    }
}

impl Lab<'_> {
    pub(crate) fn now(&self) -> Duration {
        (self.clock)()
    }
}

/// Does jobs on every bench until one is stopped. Each adds its results to a list, which counts even
/// then. The lists come back in the order of the jobs.
pub(crate) fn share<J: Sync, R: Send>(
    benches: &mut [Box<dyn Bench + '_>],
    jobs: &[J],
    work: impl Fn(&mut dyn Bench, &J, &mut Vec<R>) -> Step<()> + Sync,
) -> Vec<R> {
    let (is_stopped, mut all) = (AtomicBool::new(false), Vec::new());
    let work = |bench: &mut Box<dyn Bench + '_>, _, job: &J| {
        let mut results = (!is_stopped.load(Ordering::Relaxed)).then(Vec::new)?;
        is_stopped.fetch_or(work(&mut **bench, job, &mut results).is_err(), Ordering::Relaxed);
        Some(results)
    };
    in_order(benches, jobs, work, |_, results| {
        all.extend(results);
        ControlFlow::<()>::Continue(())
    });
    all
}

/// Loads a source on every bench. Returns whether it compiles.
pub(crate) fn load(benches: &mut [Box<dyn Bench + '_>], source: &str) -> bool {
    thread::scope(|scope| {
        let loads = Vec::from_iter(benches.iter_mut().map(|it| scope.spawn(|| it.load(source))));
        loads.into_iter().all(|it| matches!(it.join().expect("no panic"), Ok(Loaded::Ready)))
    })
}
