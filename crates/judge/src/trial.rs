//! A problem, made ready to try solutions against.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use turnwise_problems::Problem;
use turnwise_runner::{BuildError, BuildOptions, Canceller, Program, Source, refusal_hint};
use turnwise_shape::{Case, Shape};
use turnwise_text::{Diagnostic, message};

use crate::admit::{Given, InputCheck};
use crate::attempt::attempt;
use crate::build::Helpers;
use crate::compare::{Reading, Rules, readable};
use crate::context::Setup;
use crate::examine::examine;
use crate::function::Caller;
use crate::generator::generated_case;
use crate::helpers::Programs;
use crate::input::Input;
use crate::machine::Machine;
use crate::pool::with_pool;
use crate::prepare::{prepare, reference_limits};
use crate::processes::ThisMachine;
use crate::remarks::{Subject, destination};
use crate::resolve::{self, Answers, Resolved, Trust};
use crate::{Attempt, CATALOGUE, Event, Options, Report, Request, Trouble, function, stored};

pub type Events<'e> = &'e (dyn Fn(Event) + Sync);

/// A problem with its helper programs built. It can examine any number of solutions, and tries each
/// first on the inputs that broke the earlier ones.
pub struct Trial<'a> {
    pub(crate) setup: Setup<'a>,
    build: BuildOptions,
    canceller: Canceller,
}

impl fmt::Debug for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { resolved, options, .. } = &self.setup;
        f.debug_tuple("Trial").field(&resolved.problem.id()).field(options).finish()
    }
}

impl<'a> Trial<'a> {
    /// Builds the problem's helper programs, and checks its reference against its samples.
    pub fn new(problem: &'a Problem, options: Options) -> Result<Self, Trouble> {
        Self::new_with(problem, options, &BuildOptions::default())
    }

    /// [`Self::new`], with other options than the default for building the helpers. Their
    /// canceller ends all of the trial's work.
    pub fn new_with(
        problem: &'a Problem,
        options: Options,
        build: &BuildOptions,
    ) -> Result<Self, Trouble> {
        Self::on(Arc::new(ThisMachine(Instant::now())), Resolved::of(problem), options, build)
    }

    /// A trial that makes no search, and needs no reference: to examine a solution is to run the
    /// problem's [stored tests](turnwise_problems::Definition::tests). The report then has
    /// [`tests`](Report::tests).
    pub fn of_tests(
        problem: &'a Problem,
        options: Options,
        build: &BuildOptions,
    ) -> Result<Self, Trouble> {
        let resolved = Resolved { answers: Answers::Stored, ..Resolved::of(problem) };
        Self::on(Arc::new(ThisMachine(Instant::now())), resolved, options, build)
    }

    pub(crate) fn on(
        machine: Arc<dyn Machine>,
        resolved: Resolved<'a>,
        options: Options,
        build: &BuildOptions,
    ) -> Result<Self, Trouble> {
        let mut helpers = Helpers::build(machine, &resolved, build)
            .map_err(|it| with_hint(it, &resolved, build, None))?;
        let prepared = prepare(&resolved, &mut helpers, &options, &build.canceller)
            .map_err(|it| with_hint(it, &resolved, build, helpers.caller()))?;
        let setup = Setup::new(resolved, helpers, prepared, options, &build.canceller)?;
        Ok(Self { setup, build: build.clone(), canceller: build.canceller.child() })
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

    /// A handle with which another thread can end [`Self::examine`]. That then reports the failure
    /// that it has confirmed, or else is inconclusive. Reset the handle before the next.
    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    /// Builds a solution. Unless the problem's judge is known to want whole programs, it may be a function.
    pub fn build(&self, source: &Source, canceller: &Canceller) -> Result<Program, BuildError> {
        self.build_apart(source, &[], self.build.submission.as_deref(), canceller)
    }

    /// [`Self::build`], with more files that it may not read, and for a student with their file or
    /// folder: see [`BuildOptions::hidden`] and [`BuildOptions::submission`].
    pub fn build_apart(
        &self,
        source: &Source,
        hidden: &[PathBuf],
        submission: Option<&Path>,
        canceller: &Canceller,
    ) -> Result<Program, BuildError> {
        let Setup { resolved, helpers, .. } = &self.setup;
        let options = BuildOptions {
            function: resolved.wanted(helpers.caller().map(Caller::name)),
            hidden: [&resolve::secrets(resolved.definition()), hidden].concat(),
            destination: destination(resolved.definition().judge),
            submission: submission.map(Path::to_owned),
            canceller: canceller.clone(),
            ..self.build.clone()
        };
        Program::build_with(source, &options)
    }

    /// Searches for an input that breaks the program. `events` is called often, from any thread.
    pub fn examine(&self, program: &Program, events: Events) -> Result<Report, Trouble> {
        let request = Request { canceller: self.canceller(), ..Request::default() };
        self.examine_with(program, &request, events)
    }

    /// [`Self::examine`], with what holds for this solution alone.
    pub fn examine_with(
        &self,
        program: &Program,
        request: &Request,
        events: Events,
    ) -> Result<Report, Trouble> {
        let subject = self.subject(program)?;
        if self.setup.resolved.answers != Answers::Stored {
            let first = request.retry.as_ref().and_then(|text| self.admit(&subject, text).ok());
            return self.search(&subject, first.map(Input::from), request, events);
        }
        let report = with_pool(
            &subject.setup,
            &subject.built(),
            false,
            &request.canceller,
            events,
            stored::run_all,
        );
        let mut report = report.map_err(|it| self.with_hint(it))?;
        subject.add_notes(&mut report, request)?;
        Ok(report)
    }

    /// Runs a solution once, on an input that must be valid. For a function, it may be a call.
    pub fn attempt(
        &self,
        program: &Program,
        input: &str,
        canceller: &Canceller,
    ) -> Result<Attempt, Trouble> {
        let subject = self.subject(program)?;
        let case = match (self.shape(), &subject.setup.caller) {
            (None, Some(caller)) => Case::clone(&caller.written_input(input)?.case),
            _ => self.admit(&subject, input)?,
        };
        let attempt =
            with_pool(&subject.setup, &subject.built(), false, canceller, &|_| (), |pool| {
                attempt(pool, program, case.into())
            });
        let mut attempt = attempt.map_err(|it| self.with_hint(it))?;
        attempt.failure.iter_mut().try_for_each(|it| subject.add_causes(it))?;
        Ok(attempt)
    }

    /// The output of the problem's reference program.
    ///
    /// # Panics
    /// If it has none.
    pub fn run_reference(&self, input: &str) -> Result<String, Trouble> {
        let mut programs = self.programs();
        let limits = reference_limits(&programs, &self.setup.options);
        let output = programs.reference_output(0, input, &limits);
        Ok(readable(&output.map_err(|it| self.with_hint(it))?).into_owned())
    }

    /// The generator program's input for a seed, if the problem has such a program. With a shape,
    /// it is checked against that and laid out by it. Without, one that is not valid is `None`.
    pub fn run_generator(&self, seed: u64) -> Result<Option<String>, Trouble> {
        let generators = self.setup.resolved.inputs.seeded_generators;
        let Some(which) = (seed as usize).checked_rem(generators) else { return Ok(None) };
        let case = generated_case(&mut self.programs(), &self.setup.prepared.faults, which, seed);
        Ok(case.map_err(|it| self.with_hint(it))?.map(|case| case.text))
    }

    /// Whether the problem's validator program, if it has one, accepts an input.
    pub fn run_validator(&self, input: &str) -> Result<bool, Trouble> {
        self.programs().accepts(input).map_err(|it| self.with_hint(it))
    }

    pub(crate) fn search(
        &self,
        subject: &Subject,
        first: Option<Input>,
        request: &Request,
        events: Events,
    ) -> Result<Report, Trouble> {
        let Setup { helpers, prepared, .. } = &self.setup;
        if self.shape().is_none() && helpers.generators.is_empty() && prepared.tests.is_empty() {
            return Err(Diagnostic::from(message!("no-inputs"))
                .with_help(message!("inputs-from"))
                .into());
        }
        let annotate = |report: &mut Report| subject.add_notes(report, request);
        examine(&subject.setup, &subject.built(), first, request, events, &annotate)
            .map_err(|it| self.with_hint(it))
    }

    pub(crate) fn subject(&self, program: &Program) -> Result<Subject<'a>, Trouble> {
        let (problem, reference) = (self.setup.definition(), self.setup.helpers.caller());
        let program = program.clone().with_java_classes(&problem.java_classes);
        let program = program.with_files(resolve::files(problem));
        let own = program.function().map(|it| Caller::new(it, problem, reference));
        let caller = own.transpose()?.map(Arc::new);
        let slip = problem.input.as_ref().and_then(Shape::slip_without_calls);
        if let Some(slip) =
            slip.filter(|_| !caller.as_deref().or(reference).is_some_and(Caller::is_class))
        {
            return Err(Trouble::from(slip.clone()).within(message!("the-shape")));
        }
        let takes_calls = self.setup.resolved.answers == Answers::Stored && problem.input.is_none();
        let reading = match (&caller, reference) {
            (None, None) => Reading::Tokens,
            (Some(_), _) if reference.is_some() || takes_calls => Reading::Results,
            _ => Reading::Values,
        };
        let unordered = function::levels(problem.any_order, [caller.as_deref(), reference]);
        let rules = Rules { reading, unordered, ..self.setup.rules };
        let setup = Setup { caller, rules, ..self.setup.clone() };
        let subject = Subject { program, setup };
        subject.require_functions().map(|()| subject)
    }

    /// What the user has typed, as an input.
    fn admit(&self, subject: &Subject, text: &str) -> Result<Case, Trouble> {
        let mut programs = self.programs();
        let check = InputCheck::new(&programs, subject.setup.caller.as_deref());
        check.admit(&mut programs, Given::Typed, text).map_err(|it| self.with_hint(it))
    }

    pub(crate) fn with_hint(&self, trouble: impl Into<Trouble>) -> Trouble {
        with_hint(trouble.into(), &self.setup.resolved, &self.build, self.setup.helpers.caller())
    }

    fn programs(&self) -> Programs<'_> {
        Programs::new(&self.setup.resolved, &self.setup.helpers, &self.canceller)
    }
}

/// Says so, where it seems to be the sandbox that has stopped a helper, or a folder is at fault.
fn with_hint(
    mut trouble: Trouble,
    resolved: &Resolved,
    build: &BuildOptions,
    reference: Option<&Caller>,
) -> Trouble {
    let hint = trouble.exhibits.iter().find_map(|(_, text)| refusal_hint(text));
    let has_users_files =
        resolved.answers == Answers::Given || !resolved.definition().tests.is_empty();
    let blame = match resolved.inputs.trust {
        Trust::Borrowed { folder, .. } if !has_users_files && !trouble.exhibits.is_empty() => {
            Some(message!("not-your-fault", folder = folder))
        }
        _ => None,
    };
    if let Some((reference, (_, input))) =
        reference.zip(trouble.exhibits.iter_mut().find(|it| it.0.id() == "input"))
    {
        *input = reference.call(input);
    }
    let diagnostic = trouble.diagnostic.with_help(hint.filter(|_| !build.no_sandbox));
    Trouble { diagnostic: diagnostic.with_help(blame), ..trouble }
}
