//! A machine whose programs are closures, and whose clock only their runs move.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use turnwise_problems::{Definition, Folder, Helper, Judge, Problem, Test};
use turnwise_repair::Verified;
use turnwise_runner::{
    BuildError, BuildOptions, Canceller, Ending, Finding, Limits, Loaded, Profile, Run, RunError,
    Source,
};
use turnwise_shape::Shape;

use crate::examine::examine;
use crate::fix::verify::verify;
use crate::machine::{Built, Call, Executable, HelperSource, Machine, Runner};
use crate::pool::with_pool;
use crate::resolve::Resolved;
use crate::{CATALOGUE, Effort, Event, Options, Report, Request, Trial, Trouble};

pub const WORKERS: [usize; 3] = [1, 2, 8];
pub const FOR_EVER: f64 = 1e6;
const CUT_OFF: &str = "cut off";

/// Is given the numbers of its input, and whether its run is fresh.
pub type Program = &'static (dyn Fn(&[i64], bool) -> Run + Sync);

pub fn program(run: impl Fn(&[i64], bool) -> Run + Sync + 'static) -> Program {
    Box::leak(Box::new(run))
}

pub fn prints(output: impl ToString) -> Run {
    let (stdout, time) = (output.to_string().into_bytes(), Duration::from_millis(4));
    Run { ending: Ending::Finished, stdout, stderr: String::new(), time, memory: 0, fresh: true }
}

pub fn crashes(error: &str) -> Run {
    Run { ending: Ending::Failed(1), stderr: format!("Traceback \n{error}"), ..prints("") }
}

pub fn taking(seconds: f64, run: Run) -> Run {
    Run { time: run.time + Duration::from_secs_f64(seconds), ..run }
}

/// The examination is cancelled once this run has taken its time.
pub fn is_cut_off(run: Run) -> Run {
    Run { stderr: CUT_OFF.into(), ..run }
}

/// The right answer to every scripted problem.
pub fn sum(input: &[i64], _: bool) -> Run {
    prints(input.iter().sum::<i64>())
}

#[derive(Clone, Copy)]
pub struct Script<'a> {
    pub shape: &'a str,
    /// Stored inputs.
    pub stored: &'a [String],
    pub effort: Effort,
    pub seed: u64,
    /// The time limit.
    pub seconds: u64,
    pub solution: Program,
    /// The patterned build, and the checked one, whose error output is the line of its finding.
    pub builds: [Option<Program>; 2],
    pub reference: Program,
    pub second_reference: Option<Program>,
    pub validator: Option<Program>,
    /// Is given the numbers of the output.
    pub checker: Option<Program>,
    /// Is given its seed.
    pub generator: Option<Program>,
    /// The seconds that each helper takes to build.
    pub compiling: u64,
    /// Changes the problem last.
    pub change: &'a dyn Fn(&mut Definition),
    /// Sees each event, and may cancel.
    pub watcher: &'a (dyn Fn(Event, &Canceller) + Sync),
}

pub struct Played {
    pub result: Result<Report, Trouble>,
    /// The solution's runs in their order, each with its input.
    pub runs: Vec<(Vec<i64>, Duration)>,
    /// By the scripted clock.
    pub elapsed: Duration,
}

/// What a machine and its programs share.
struct Stage {
    workers: usize,
    nanoseconds: AtomicU64,
    runs: Mutex<Vec<(Vec<i64>, Duration)>>,
    canceller: Canceller,
}

struct Scripted {
    stage: Arc<Stage>,
    /// By their files' names.
    helpers: Vec<(&'static str, Option<Program>)>,
    compiling: Duration,
}

#[derive(Clone)]
struct Part {
    stage: Arc<Stage>,
    program: Program,
    /// Set for the solution.
    builds: Option<[Option<Program>; 2]>,
}

/// Makes the problem someone else's, whose references the judge has accepted.
pub fn borrowed(problem: &mut Definition) {
    let mut folder = Folder::default();
    let file =
        |it: &Helper| if let Helper::File(path) = it { path.clone() } else { unreachable!() };
    folder.references = problem.references().map(file).collect();
    folder.generators = problem.generator.take().iter().map(file).collect();
    problem.folder = Some(folder);
}

impl Script<'_> {
    /// With a limit of 2 s and 512 MB, and a budget of 10 s.
    pub fn new(shape: &'static str, solution: Program) -> Self {
        Self {
            shape,
            stored: &[],
            effort: Effort::default(),
            seed: 1,
            seconds: 2,
            solution,
            builds: [None; 2],
            reference: &sum,
            second_reference: None,
            validator: None,
            checker: None,
            generator: None,
            compiling: 0,
            change: &|_| (),
            watcher: &|_, _| (),
        }
    }

    pub fn play(self, workers: usize) -> Played {
        self.play_after(&[], workers)
    }

    /// The report on each number of workers.
    pub fn reports(self) -> [Report; 3] {
        WORKERS.map(|workers| self.play(workers).result.unwrap())
    }

    /// In a trial that has examined the `earlier` solutions.
    pub fn play_after(self, earlier: &[Program], workers: usize) -> Played {
        self.with_trial(workers, |trial, stage| {
            let request = Request { canceller: stage.canceller.clone(), ..Request::default() };
            let watcher = self.watcher;
            let events = |event: Event| watcher(event, &stage.canceller);
            let examine = |solution| {
                let solution = self.built(solution, stage);
                examine(&trial.setup, &solution, None, &request, &events, &|_| Ok(()))
            };
            earlier.iter().for_each(|&it| drop(examine(it)));
            let (start, result) = (stage.now(), examine(self.solution));
            Played {
                result,
                runs: stage.runs.lock().unwrap().clone(),
                elapsed: stage.now() - start,
            }
        })
    }

    /// Takes its solution for a fix.
    pub fn verify(self) -> Verified {
        self.with_trial(1, |trial, stage| {
            let fix = self.built(self.solution, stage);
            with_pool(&trial.setup, &fix, true, &stage.canceller, &|_| (), |it| {
                verify(it, &[], 0, false)
            })
        })
    }

    fn built(self, program: Program, stage: &Arc<Stage>) -> Built {
        Arc::new(Part { stage: Arc::clone(stage), program, builds: Some(self.builds) })
    }

    fn with_trial<T>(self, workers: usize, work: impl FnOnce(&Trial, &Arc<Stage>) -> T) -> T {
        let helpers = [
            ("reference", Some(self.reference)),
            ("second", self.second_reference),
            ("validator", self.validator),
            ("checker", self.checker),
            ("generator", self.generator),
        ];
        let [reference, second, validator, checker, generator] =
            helpers.map(|(name, program)| program.map(|_| Helper::File(name.into())));
        let mut definition = Definition {
            input: Some(Shape::parse(self.shape).unwrap()),
            judge: Judge::Exact,
            time_limit: Duration::from_secs(self.seconds),
            tests: self.stored.iter().map(|it| Test::new("t".into(), it.clone(), None)).collect(),
            reference,
            other_references: second.into_iter().collect(),
            validator,
            checker,
            generator,
            ..Definition::default()
        };
        (self.change)(&mut definition);
        let problem = Problem::custom("p".into(), definition);
        let (nanoseconds, runs, canceller) = Default::default();
        let stage = Arc::new(Stage { workers, nanoseconds, runs, canceller });
        let compiling = Duration::from_secs(self.compiling);
        let machine =
            Arc::new(Scripted { stage: Arc::clone(&stage), helpers: helpers.into(), compiling });
        let options = Options { seed: self.seed, effort: self.effort, ..Options::default() };
        work(
            &Trial::on(machine, Resolved::of(&problem), options, &BuildOptions::default()).unwrap(),
            &stage,
        )
    }
}

impl Stage {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Ordering::Relaxed))
    }

    /// Beyond two, further workers would only make each test longer.
    fn pass(&self, work: Duration) {
        self.nanoseconds
            .fetch_add(work.as_nanos() as u64 / self.workers.min(2) as u64, Ordering::Relaxed);
    }
}

impl Machine for Scripted {
    fn now(&self) -> Duration {
        self.stage.now()
    }

    fn workers(&self) -> usize {
        self.stage.workers
    }

    fn build(&self, helper: &HelperSource) -> Result<Built, BuildError> {
        let Source::File { path, .. } = &helper.source else { unreachable!() };
        let program = self.helpers.iter().find(|it| path.ends_with(it.0)).unwrap().1.unwrap();
        self.stage.pass(self.compiling);
        Ok(Arc::new(Part { stage: Arc::clone(&self.stage), program, builds: None }))
    }
}

impl Executable for Part {
    fn runner(&self) -> Box<dyn Runner> {
        Box::new(self.clone())
    }

    fn in_profile(&self, profile: Profile, _: &Canceller) -> Option<Built> {
        let program = (*self.builds?.get(profile as usize - 1)?)?;
        Some(Arc::new(Self { program, ..self.clone() }))
    }

    fn edited(&self, _: &str, _: &Canceller) -> Option<Built> {
        unreachable!("a script has no source")
    }

    fn findings(&self, run: &Run) -> Vec<Finding> {
        let finding =
            |line: &str| Finding { line: line.parse().ok(), text: CATALOGUE.message("erratic") };
        run.stderr.lines().map(finding).collect()
    }

    fn source(&self) -> Option<&turnwise_runner::Program> {
        None
    }
}

impl Runner for Part {
    fn run(&mut self, call: Call, limits: &Limits, canceller: &Canceller) -> Result<Run, RunError> {
        let (text, fresh) = match call {
            Call::Input { input, fresh } => (input, fresh),
            Call::Arguments { files: [], arguments, .. } => (arguments[0].as_bytes(), true),
            Call::Arguments { files, .. } => (files[1], true),
            Call::Variant { .. } => unreachable!("a script has no source"),
        };
        if canceller.is_cancelled() {
            return Err(RunError::Cancelled);
        }
        let input =
            Vec::from_iter(str::from_utf8(text).unwrap().split_whitespace().flat_map(str::parse));
        let mut run = Run { fresh, ..(self.program)(&input, fresh) };
        if run.time > limits.time {
            run = Run { ending: Ending::OutOfTime, time: limits.time, stdout: Vec::new(), ..run };
        } else if run.memory > limits.memory {
            run.ending = Ending::OutOfMemory;
        }
        // A program that only waits is stopped some time after its limit.
        let mut left = match run.ending {
            Ending::OutOfWallTime => limits.time + Duration::from_secs(1).min(4 * limits.time),
            _ => run.time,
        };
        if self.builds.is_some() {
            self.stage.runs.lock().unwrap().push((input, left));
        }
        while !left.is_zero() {
            let tick = left.min(Duration::from_millis(100));
            self.stage.pass(tick);
            left -= tick;
            if !left.is_zero() && canceller.is_cancelled() {
                return Err(RunError::Cancelled);
            }
        }
        if run.stderr == CUT_OFF {
            self.stage.canceller.cancel();
            return Err(RunError::Cancelled);
        }
        Ok(run)
    }

    fn load(&mut self, _: &str, _: &Canceller) -> Result<Loaded, RunError> {
        unreachable!("a script has no source")
    }
}
