//! A problem, made ready to try solutions against.

use std::fmt;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use turnwise_problems::{Definition, Problem};
use turnwise_repair::{Test, Verified, Verifier};
use turnwise_runner::{BuildOptions, Canceller, Profile, Program, refusal_hint};
use turnwise_shape::{Dictionary, Shape};
use turnwise_text::{Diagnostic, message};

use crate::builds::{self, Helpers};
use crate::compare::readable;
use crate::context::{Context, Prepared, Setup};
use crate::diagnose::{Code, diagnose};
use crate::examine::examine;
use crate::helpers::Programs;
use crate::input::hash;
use crate::pool::Pool;
use crate::prepare::{prepare, reference_limits};
use crate::processes::Solution;
use crate::tuning::diagnosis::{BUDGET, CASES};
use crate::tuning::run::WORKERS;
use crate::verify::verify;
use crate::{
    Allowed, CATALOGUE, Conclusion, Effort, Event, Options, Progress, Report, Reveal, Stage,
    Trouble, Verdict,
};

/// A problem with its helper programs built. It can examine any number of solutions, and tries each
/// first on the inputs that broke the earlier ones.
pub struct Trial<'a> {
    setup: Setup<'a>,
    helpers: Helpers,
    is_sandboxed: bool,
    clock: Instant,
    canceller: Canceller,
}

impl fmt::Debug for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Trial").field(&self.setup.problem.id()).field(&self.setup.options).finish()
    }
}

impl<'a> Trial<'a> {
    /// Builds the problem's helper programs, and checks its reference against its samples.
    pub fn new(problem: &'a Problem, options: Options) -> Result<Self, Trouble> {
        Self::new_with(problem, options, &BuildOptions::default())
    }

    /// [`Self::new`], with other options than the default for building the helpers.
    pub fn new_with(
        problem: &'a Problem,
        options: Options,
        build: &BuildOptions,
    ) -> Result<Self, Trouble> {
        let (definition, is_sandboxed) = (problem.definition(), !build.no_sandbox);
        let hinted = |trouble| with_hint(trouble, definition, is_sandboxed);
        let (mut helpers, learnt) = Helpers::build(definition, build).map_err(hinted)?;
        let prepared = prepare(definition, &mut helpers, learnt, &options).map_err(hinted)?;
        let setup = Setup::new(problem, options, prepared)?;
        Ok(Self {
            setup,
            helpers,
            is_sandboxed,
            clock: Instant::now(),
            canceller: Canceller::default(),
        })
    }

    /// The problem's own shape, or else one that was learnt from its validator.
    pub fn shape(&self) -> Option<&Shape> {
        self.setup.shape()
    }

    /// Reports give a huge input as this command, followed by options of `turnwise gen`. By default
    /// it names the problem by its id.
    pub fn with_gen_command(mut self, command: String) -> Self {
        self.setup.gen_command = command;
        self
    }

    /// A handle with which another thread can end an examination. That then reports the failure
    /// that it has confirmed, or else is inconclusive. Reset the handle before the next.
    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    /// Searches for an input that breaks the program. `events` is called often, from any thread.
    pub fn examine(
        &self,
        program: &Program,
        events: &(dyn Fn(Event) + Sync),
    ) -> Result<Report, Trouble> {
        let (setup, problem) = (&self.setup, self.setup.definition());
        let program = program.clone().with_java_classes(&problem.java_classes);
        let program = program.with_files(builds::files(problem));
        if setup.shape().is_none()
            && setup.prepared.generators.is_empty()
            && setup.prepared.tests.is_empty()
        {
            return Err(Diagnostic::from(message!("no-inputs"))
                .with_help(message!("inputs-from"))
                .into());
        }
        let audits = setup.options.effort.is_audited();
        self.with_pool(setup, &program, audits, (&self.canceller, events), |pool, canceller| {
            let (mut report, confirmed) = examine(pool).map_err(|it| self.with_hint(it))?;
            self.add_notes(&mut report, &program);
            if let Some(confirmed) = confirmed.filter(|_| setup.options.reveal > Reveal::Input) {
                events(Event::Found(&report));
                let (program, cases, is_undefined) =
                    (&program, report.cases, &AtomicBool::new(false));
                let fixes =
                    FixTrial { trial: self, program, is_undefined, canceller, events, cases };
                let verifier =
                    (setup.options.reveal == Reveal::Fix).then_some(&fixes as &dyn Verifier);
                let code = Code {
                    language: program.language().unwrap_or_default(),
                    source: program.code().unwrap_or_default(),
                    trace: program.trace(&confirmed.outcome.run),
                    has_variants: program.variant_runner().is_some(),
                };
                let time = turnwise_repair::TIME.mul_f64(setup.options.effort.stretch());
                let diagnosis = within(time, canceller, || {
                    diagnose(pool, code, &confirmed, (verifier, is_undefined), canceller)
                });
                let failure = report.failure.as_mut().expect("one is confirmed");
                (failure.lines, failure.fix) = (diagnosis.lines, diagnosis.fix);
                report.edits = (diagnosis.candidates, diagnosis.screening);
            }
            Ok(report)
        })
    }

    /// Lends a worker for each core. `audits` starts the other builds at once, and the
    /// canceller that the work is given stops them.
    fn with_pool<T>(
        &self,
        setup: &Setup,
        program: &Program,
        audits: bool,
        (canceller, events): (&Canceller, &(dyn Fn(Event) + Sync)),
        work: impl FnOnce(&mut Pool, &Canceller) -> T,
    ) -> T {
        let reference = self.helpers.reference();
        let sources = [Some(program), reference.as_ref()];
        let solution = Solution::new(program.clone(), canceller.child());
        let context = &Context {
            setup,
            allowed: Allowed::new(setup.definition(), program.language(), &setup.options),
            dictionary: Dictionary::of(sources.into_iter().flatten().filter_map(Program::code)),
            solution: &solution,
            clock: &self.clock,
            canceller,
            events,
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers = 0..cores.clamp(WORKERS.0, WORKERS.1);
        let executors = workers.map(|_| self.helpers.executor(Some(&solution))).collect();
        thread::scope(|scope| {
            for profile in [Profile::Patterned, Profile::Checked].into_iter().filter(|_| audits) {
                scope.spawn(move || context.solution.has(profile));
            }
            let result = work(&mut Pool::new(context, executors), &solution.canceller);
            solution.canceller.cancel();
            result
        })
    }

    fn add_notes(&self, report: &mut Report, program: &Program) {
        if let Some(failure) = &mut report.failure {
            failure.hints.splice(0..0, program.hint(&failure.run));
        }
        report.warnings.extend(self.setup.prepared.faults.warnings());
        report.notes.extend_from_slice(program.notes());
        let rests_on_time = matches!(
            report.conclusion(),
            Conclusion::Passed | Conclusion::Inconclusive | Conclusion::Failed(Verdict::TimeLimit)
        );
        if report.allowed.is_time_assumed && rests_on_time {
            let seconds = report.allowed.time.as_secs_f64().to_string();
            report.notes.push(message!("assumed-time", seconds = seconds));
        }
    }

    /// The output of the problem's reference program.
    ///
    /// # Panics
    /// If it has none.
    pub fn run_reference(&self, input: &str) -> Result<String, Trouble> {
        let Prepared { references, reference_language, .. } = &*self.setup.prepared;
        let limits =
            reference_limits(self.setup.definition(), *reference_language, &self.setup.options);
        let output = self.programs().reference_output(0, &references[0], input, &limits);
        Ok(readable(&output.map_err(|it| self.with_hint(it))?).into_owned())
    }

    /// The generator program's input for a seed, if the problem has such a program. With a shape,
    /// it is checked against that and laid out by it. Without, one that is not valid is `None`.
    pub fn run_generator(&self, seed: u64) -> Result<Option<String>, Trouble> {
        let Some(which) = (seed as usize).checked_rem(self.setup.seeded_generators()) else {
            return Ok(None);
        };
        let case =
            self.programs().generate(&self.setup, which, seed).map_err(|it| self.with_hint(it))?;
        Ok(case.map(|case| case.text))
    }

    /// Whether the problem's validator program, if it has one, accepts an input.
    pub fn run_validator(&self, input: &str) -> Result<bool, Trouble> {
        self.programs().accepts(input).map_err(|it| self.with_hint(it))
    }

    fn with_hint(&self, trouble: impl Into<Trouble>) -> Trouble {
        with_hint(trouble.into(), self.setup.definition(), self.is_sandboxed)
    }

    fn programs(&self) -> Programs<'_> {
        let (executor, canceller) = (self.helpers.executor(None), self.canceller());
        Programs { problem: self.setup.definition(), executor, canceller }
    }
}

/// Examines the fixes of one solution.
struct FixTrial<'t> {
    trial: &'t Trial<'t>,
    program: &'t Program,
    is_undefined: &'t AtomicBool,
    canceller: &'t Canceller,
    events: &'t (dyn Fn(Event) + Sync),
    /// How many inputs the solution itself has run on.
    cases: u64,
}

impl Verifier for FixTrial<'_> {
    fn verify(&self, source: &str, failing: &[Test], fresh: usize) -> Verified {
        let Self { trial, canceller, cases, .. } = *self;
        let audits = self.is_undefined.load(Ordering::Relaxed);
        (self.events)(Event::Progress(Progress { stage: Stage::Verifying, cases }));
        let Some(program) = self.program.edited(source, canceller) else {
            return if canceller.is_cancelled() { Verified::Unsure } else { Verified::Unfit };
        };
        let own = trial.setup.options;
        let effort = match own.effort {
            Effort::Budget(_) => Effort::Budget(BUDGET),
            Effort::Cases(cases) => Effort::Cases(cases.max(CASES)),
        };
        let setup = Setup {
            options: Options { seed: hash(&(own.seed, source)), effort, ..own },
            ..trial.setup.clone()
        };
        trial.with_pool(&setup, &program, audits, (canceller, &|_| ()), |pool, _| {
            verify(pool, failing, fresh, audits)
        })
    }
}

/// Does work, and cancels once it has taken this time.
fn within<T>(time: Duration, canceller: &Canceller, work: impl FnOnce() -> T) -> T {
    let (is_at_work, watch) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || watch.recv_timeout(time).map_err(|_| canceller.cancel()));
        let _is_at_work = is_at_work;
        work()
    })
}

/// Says so, where it seems to be the sandbox that has stopped a helper, or a folder is at fault.
fn with_hint(trouble: Trouble, problem: &Definition, is_sandboxed: bool) -> Trouble {
    let Trouble { diagnostic, exhibits } = trouble;
    let hint = exhibits.iter().find_map(|(_, text)| refusal_hint(text)).filter(|_| is_sandboxed);
    let folder = problem.folder.as_ref().filter(|_| !exhibits.is_empty());
    let blame = folder.map(|folder| message!("not-your-fault", folder = folder.path.as_path()));
    Trouble { diagnostic: diagnostic.with_help(hint).with_help(blame), exhibits }
}
