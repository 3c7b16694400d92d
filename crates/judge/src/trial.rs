//! A problem, made ready to try solutions against.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use turnwise_problems::{Definition, Folder, Helper, Problem};
use turnwise_runner::{BuildError, BuildOptions, Canceller, Program, Source, refusal_hint};
use turnwise_shape::{Case, Shape};
use turnwise_text::{Diagnostic, message};

use crate::admit::{Given, InputCheck};
use crate::attempt::attempt;
use crate::build::prepare::{prepare, reference_limits};
use crate::build::{self, Helpers};
use crate::compare::{Reading, Rules, readable};
use crate::concern::Concern;
use crate::context::{Prepared, Setup};
use crate::examine::examine;
use crate::function::Caller;
use crate::generator::generated_case;
use crate::helpers::Programs;
use crate::input::Input;
use crate::pool::Job;
use crate::processes::Subject;
use crate::tuning::validator::SIMPLEST_TIME;
use crate::{
    Attempt, CATALOGUE, Effort, Event, Options, Report, Request, Reveal, Trouble, class, fix,
    making, stored,
};

type Events<'e> = &'e (dyn Fn(Event) + Sync);

/// A problem with its helper programs built. It can examine any number of solutions, and tries each
/// first on the inputs that broke the earlier ones.
pub struct Trial<'a> {
    setup: Setup<'a>,
    helpers: Helpers,
    build: BuildOptions,
    /// Whether it only runs the problem's stored tests.
    is_of_tests: bool,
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

    /// [`Self::new`], with other options than the default for building the helpers. Their
    /// canceller ends all of the trial's work.
    pub fn new_with(
        problem: &'a Problem,
        options: Options,
        build: &BuildOptions,
    ) -> Result<Self, Trouble> {
        let definition = problem.definition();
        let hinted =
            |trouble, caller: Option<&Caller>| with_hint(trouble, definition, build, caller);
        let (mut helpers, learnt) =
            Helpers::build(problem, build).map_err(|it| hinted(it, None))?;
        let prepared = prepare(problem, &mut helpers, learnt, &options);
        let prepared = prepared.map_err(|it| hinted(it, helpers.caller.as_deref()))?;
        let time = prepared.learnt.as_ref().map(|_| SIMPLEST_TIME);
        let setup =
            making::within(&build.canceller, time, || Setup::new(problem, options, prepared))?;
        Ok(Self {
            setup,
            helpers,
            build: build.clone(),
            is_of_tests: false,
            canceller: build.canceller.child(),
        })
    }

    /// A trial that makes no search, and needs no reference: to examine a solution is to run the
    /// problem's [stored tests](Definition::tests). The report then has [`tests`](Report::tests).
    pub fn of_tests(
        problem: &'a Problem,
        options: Options,
        build: &BuildOptions,
    ) -> Result<Self, Trouble> {
        let helpers = Helpers::checker_alone(problem.definition(), build)?;
        let setup = Setup::new(problem, options, Prepared::default())?;
        Ok(Self {
            setup,
            helpers,
            build: build.clone(),
            is_of_tests: true,
            canceller: build.canceller.child(),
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

    /// A handle with which another thread can end [`Self::examine`]. That then reports the failure
    /// that it has confirmed, or else is inconclusive. Reset the handle before the next.
    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    /// Builds a solution. Unless the problem's judge is known to want whole programs, it may be a function.
    pub fn build(&self, source: &Source, canceller: &Canceller) -> Result<Program, BuildError> {
        Program::build_with(source, &self.build_options(canceller))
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
        let mut options = self.build_options(canceller);
        options.hidden.extend_from_slice(hidden);
        options.submission = submission.map(Path::to_owned);
        Program::build_with(source, &options)
    }

    fn build_options(&self, canceller: &Canceller) -> BuildOptions {
        let function = build::wanted(self.setup.problem, self.helpers.caller.as_deref());
        let hidden = build::revealing_files(self.setup.definition());
        let destination = crate::remarks::destination(self.setup.definition().judge);
        BuildOptions {
            function,
            hidden,
            destination,
            canceller: canceller.clone(),
            ..self.build.clone()
        }
    }

    /// Searches for an input that breaks the program. `events` is called often, from any thread.
    pub fn examine(&self, program: &Program, events: Events) -> Result<Report, Trouble> {
        self.examine_with(
            program,
            &Request { canceller: self.canceller(), ..Request::default() },
            events,
        )
    }

    /// [`Self::examine`], with what holds for this solution alone.
    pub fn examine_with(
        &self,
        program: &Program,
        request: &Request,
        events: Events,
    ) -> Result<Report, Trouble> {
        let subject = self.subject(program)?;
        let mut report = match self.is_of_tests {
            true => subject
                .with_pool(false, &request.canceller, events, |pool, _| stored::run_all(pool))
                .map_err(|it| self.with_hint(it))?,
            false => {
                let first = request.retry.as_ref().and_then(|text| {
                    self.input_check(&subject).admit(&mut self.programs(), Given::Typed, text).ok()
                });
                return self.search(subject, first.map(Input::from), request, events);
            }
        };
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
            (None, Some(caller)) => {
                caller.request(input).map(|_| Case::shapeless(input.to_owned()))?
            }
            _ => self
                .input_check(&subject)
                .admit(&mut self.programs(), Given::Typed, input)
                .map_err(|it| self.with_hint(it))?,
        };
        let has_oracle = !self.is_of_tests && self.setup.problem.has_answers();
        let attempt = subject.with_pool(false, canceller, &|_| (), |pool, _| {
            attempt(pool, program, case.into(), has_oracle)
        });
        let mut attempt = attempt.map_err(|it| self.with_hint(it))?;
        attempt.failure.iter_mut().try_for_each(|it| subject.add_causes(it))?;
        Ok(attempt)
    }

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
        let suspect = subject.with_pool(false, &request.canceller, events, |pool, _| {
            class::first_suspect(pool, &jobs)
        });
        match suspect.map_err(|it| self.with_hint(it))? {
            Some(input) => *report = self.search(subject, Some(input), request, events)?,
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
        let behaviour = |&(program, report): &(Option<&Program>, &Report)| {
            let subject =
                self.subject(program.filter(|_| count > 1 && is_compared(report))?).ok()?;
            subject.with_pool(false, canceller, &|_| (), |pool, _| class::behaviour(pool)).ok()?
        };
        class::groups(&Vec::from_iter(solutions.iter().map(|it| (it.1, behaviour(it)))))
    }

    fn search(
        &self,
        mut subject: Subject,
        first: Option<Input>,
        request: &Request,
        events: Events,
    ) -> Result<Report, Trouble> {
        let prepared = &self.setup.prepared;
        if self.shape().is_none() && prepared.generators.is_empty() && prepared.tests.is_empty() {
            return Err(Diagnostic::from(message!("no-inputs"))
                .with_help(message!("inputs-from"))
                .into());
        }
        let own = self.setup.options.effort;
        subject.setup.options.effort =
            request.budget.filter(|&it| Some(it) < own.budget()).map_or(own, Effort::Budget);
        let report = self.search_once(&subject, first, request, events)?;
        let wants_time = report.has(Concern::CutShort) || report.has(Concern::SweepCutShort);
        if subject.setup.options.effort == own || !wants_time {
            return Ok(report);
        }
        subject.setup.options.effort = own;
        self.search_once(&subject, None, request, events)
    }

    fn search_once(
        &self,
        subject: &Subject,
        first: Option<Input>,
        request: &Request,
        events: Events,
    ) -> Result<Report, Trouble> {
        let Options { effort, reveal, .. } = subject.setup.options;
        subject.with_pool(effort.is_audited(), &request.canceller, events, |pool, canceller| {
            let (mut report, confirmed) = examine(pool, first).map_err(|it| self.with_hint(it))?;
            subject.add_notes(&mut report, request)?;
            if let Some(confirmed) = confirmed.filter(|_| reveal > Reveal::Input) {
                events(Event::Found(&report));
                fix::add_diagnosis(subject, pool, &confirmed, canceller, &mut report);
            }
            Ok(report)
        })
    }

    fn subject(&self, program: &Program) -> Result<Subject<'_>, Trouble> {
        let (problem, reference) = (self.setup.definition(), self.helpers.caller.clone());
        let program = program
            .clone()
            .with_java_classes(&problem.java_classes)
            .with_files(build::files(problem));
        let own = program
            .function()
            .map(|it| Caller::new(it, problem.input.as_ref(), reference.as_deref()));
        let own = own.transpose()?.map(Arc::new);
        let reading = match (&own, &reference) {
            (None, None) => Reading::Tokens,
            (Some(_), Some(_)) => Reading::Results,
            (Some(_), None) if self.is_of_tests && problem.input.is_none() => Reading::Results,
            _ => Reading::Values,
        };
        let setup = Setup {
            caller: own,
            rules: Rules { reading, ..self.setup.rules },
            ..self.setup.clone()
        };
        let subject = Subject { program, setup, helpers: &self.helpers };
        subject.require_functions().map(|()| subject)
    }

    fn input_check<'g>(&'g self, subject: &'g Subject) -> InputCheck<'g> {
        let caller = subject.setup.caller.as_deref().or(self.helpers.caller.as_deref());
        InputCheck {
            problem: self.setup.problem,
            learnt: self.setup.prepared.learnt.as_ref(),
            caller,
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
        let case = generated_case(&mut self.programs(), &self.setup, which, seed)
            .map_err(|it| self.with_hint(it))?;
        Ok(case.map(|case| case.text))
    }

    /// Whether the problem's validator program, if it has one, accepts an input.
    pub fn run_validator(&self, input: &str) -> Result<bool, Trouble> {
        self.programs().accepts(input).map_err(|it| self.with_hint(it))
    }

    fn with_hint(&self, trouble: impl Into<Trouble>) -> Trouble {
        with_hint(
            trouble.into(),
            self.setup.definition(),
            &self.build,
            self.helpers.caller.as_deref(),
        )
    }

    fn programs(&self) -> Programs<'_> {
        Programs { canceller: self.canceller(), ..self.helpers.programs(self.setup.definition()) }
    }
}

/// Says so, where it seems to be the sandbox that has stopped a helper, or a folder is at fault.
fn with_hint(
    mut trouble: Trouble,
    problem: &Definition,
    build: &BuildOptions,
    reference: Option<&Caller>,
) -> Trouble {
    let hint = trouble
        .exhibits
        .iter()
        .find_map(|(_, text)| refusal_hint(text))
        .filter(|_| !build.no_sandbox);
    let is_own = |folder: &&Folder| {
        problem
            .references()
            .all(|it| folder.references.iter().any(|own| *it == Helper::File(own.clone())))
    };
    let folder = problem
        .folder
        .as_ref()
        .filter(is_own)
        .filter(|_| !trouble.exhibits.is_empty() && problem.tests.is_empty());
    let blame = folder.map(|folder| message!("not-your-fault", folder = folder.path.as_path()));
    if let Some((reference, (_, input))) =
        reference.zip(trouble.exhibits.iter_mut().find(|it| it.0.id() == "input"))
    {
        *input = reference.call(input);
    }
    Trouble { diagnostic: trouble.diagnostic.with_help(hint).with_help(blame), ..trouble }
}
