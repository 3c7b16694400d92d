//! A problem, made ready to try solutions against.

use std::fmt;
use std::num::NonZero;
use std::thread;
use std::time::Instant;

use turnwise_problems::{Definition, Problem};
use turnwise_runner::{BuildOptions, Canceller, Profile, Program, refusal_hint};
use turnwise_shape::{Dictionary, Shape};
use turnwise_text::{Diagnostic, message};

use crate::builds::{self, Helpers};
use crate::compare::readable;
use crate::context::{Context, Prepared, Setup};
use crate::examine::examine;
use crate::helpers::Programs;
use crate::prepare::{prepare, reference_limits};
use crate::processes::Solution;
use crate::tuning::run::WORKERS;
use crate::{Allowed, CATALOGUE, Conclusion, Event, Options, Report, Trouble, Verdict};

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
        let reference = self.helpers.reference();
        let sources = [Some(&program), reference.as_ref()];
        let solution = Solution::new(program.clone(), self.canceller.child());
        let context = Context {
            setup,
            allowed: Allowed::new(problem, program.language(), &setup.options),
            dictionary: Dictionary::of(sources.into_iter().flatten().filter_map(Program::code)),
            solution: &solution,
            clock: &self.clock,
            canceller: &self.canceller,
            events,
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let context = &context;
        let workers = 0..cores.clamp(WORKERS.0, WORKERS.1);
        let executors = workers.map(|_| self.helpers.executor(Some(&solution))).collect();
        let examined = thread::scope(|scope| {
            let others = [Profile::Patterned, Profile::Checked];
            for profile in others.into_iter().filter(|_| setup.options.effort.is_audited()) {
                scope.spawn(move || context.solution.has(profile));
            }
            let examined = examine(context, executors);
            solution.canceller.cancel();
            examined
        });
        let mut report = examined.map_err(|it| self.with_hint(it))?;
        if let Some(failure) = &mut report.failure {
            failure.hints.splice(0..0, program.hint(&failure.run));
        }
        report.warnings.extend(setup.prepared.faults.warnings());
        report.notes.extend_from_slice(program.notes());
        let rests_on_time = matches!(
            report.conclusion(),
            Conclusion::Passed | Conclusion::Inconclusive | Conclusion::Failed(Verdict::TimeLimit)
        );
        if context.allowed.is_time_assumed && rests_on_time {
            let seconds = context.allowed.time.as_secs_f64().to_string();
            report.notes.push(message!("assumed-time", seconds = seconds));
        }
        Ok(report)
    }

    /// The output of the problem's reference program.
    ///
    /// # Panics
    /// If it has none.
    pub fn run_reference(&self, input: &str) -> Result<String, Trouble> {
        let Prepared { references, reference_language, .. } = &self.setup.prepared;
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

/// Says so, where it seems to be the sandbox that has stopped a helper, or a folder is at fault.
fn with_hint(trouble: Trouble, problem: &Definition, is_sandboxed: bool) -> Trouble {
    let Trouble { diagnostic, exhibits } = trouble;
    let hint = exhibits.iter().find_map(|(_, text)| refusal_hint(text)).filter(|_| is_sandboxed);
    let folder = problem.folder.as_ref().filter(|_| !exhibits.is_empty());
    let blame = folder.map(|folder| message!("not-your-fault", folder = folder.path.as_path()));
    Trouble { diagnostic: diagnostic.with_help(hint).with_help(blame), exhibits }
}
