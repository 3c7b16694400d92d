//! Making one input, and testing the solution on it.

use std::sync::Arc;
use std::time::Duration;

use turnwise_problems::{Convention, Sizes};
use turnwise_runner::Cause;
use turnwise_runner::{Ending, Limits, Profile, Run};
use turnwise_text::message;

use crate::compare::{Comparison, Difference, tokens};
use crate::concern::Concern;
use crate::context::{Context, is_huge};
use crate::generator::generated_case;
use crate::helpers::{Judged, Programs, Role, how_it_ended};
use crate::input::{Input, Origin, Plan};
use crate::machine::{Call, making};
use crate::oracle::{Answer, Ask};
use crate::pacing::Question;
use crate::resolve::Answers;
use crate::trouble::{Interrupt, Step};
use crate::tuning::audit::CHECKED_MEMORY;
use crate::tuning::run::{HELPER, READING, SPARE_DIGITS, SPARE_OUTPUT, WARM_MARGIN};
use crate::{CATALOGUE, Pattern, Trouble, Verdict, borrowed, generate, preconditions};

/// How carefully to test.
#[derive(Clone, Copy)]
pub struct Method {
    /// In a new process, where a warm run would be possible.
    pub fresh: bool,
    /// How long to wait, if not as long as the limit.
    pub patience: Option<Duration>,
    pub ask: Ask,
}

/// A solution's run on a valid input.
#[derive(Clone)]
pub struct Outcome {
    pub input: Input,
    pub answer: Answer,
    pub run: Run,
    /// By the clock.
    pub elapsed: Duration,
    /// Whether it had less time than the limit allows.
    pub was_hurried: bool,
    /// `None` for a pass.
    pub verdict: Option<Verdict>,
    /// How its output stands to the answer, unless there is none or a checker decided.
    pub comparison: Option<Comparison>,
    /// What the checker said against it.
    pub objection: Option<String>,
}

/// One thread's means of testing.
pub struct Worker<'a> {
    pub context: &'a Context<'a>,
    pub programs: Programs<'a>,
    /// The build of the solution that it runs.
    pub profile: Profile,
    /// How long the solution had been running when its last run was cancelled, if it was.
    pub cut_off: Duration,
}

impl Method {
    /// Only this can give a verdict.
    pub const FINAL: Self = Self { fresh: true, patience: None, ask: Ask::Afresh };

    /// Warm, and cut short.
    pub const fn quick(patience: Duration, ask: Ask) -> Self {
        Self { fresh: false, patience: Some(patience), ask }
    }
}

impl Outcome {
    /// Whether the output was held against a right one.
    pub fn was_compared(&self) -> bool {
        self.answer.given().is_some() && self.run.ending == Ending::Finished
    }

    pub fn difference(&self) -> Option<&Difference> {
        match &self.comparison {
            Some(Comparison::Differs(difference)) => Some(difference),
            _ => None,
        }
    }

    pub fn timed_out(&self) -> bool {
        self.verdict == Some(Verdict::TimeLimit)
    }

    pub fn is_in_doubt(&self) -> bool {
        matches!(self.answer, Answer::InDoubt)
    }
}

impl<'a> Worker<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let mut programs =
            Programs::new(&context.setup.resolved, &context.setup.helpers, context.canceller);
        (programs.solution, programs.rules) = (Some(context.solution), context.setup.rules);
        Self { context, programs, profile: Profile::Plain, cut_off: Duration::ZERO }
    }

    /// `None` if the shape has no such input.
    pub fn make(&mut self, plan: &Plan) -> Step<Option<Input>> {
        let canceller = self.programs.helpers_canceller();
        let input = making(&canceller, || self.make_now(plan))?;
        if canceller.is_cancelled() { Err(Interrupt::Cancelled) } else { Ok(input) }
    }

    fn make_now(&mut self, plan: &Plan) -> Step<Option<Input>> {
        let setup = self.context.setup;
        let shape = || setup.shape().expect("only a problem with a shape gets such a plan");
        Ok(match plan {
            Plan::Ready(input) => Some(input.clone()),
            Plan::New(origin) => {
                let case = match origin {
                    &Origin::Generator { which, seed } => {
                        generated_case(&mut self.programs, &setup.prepared.faults, which, seed)?
                    }
                    Origin::Pattern { pattern, size, seed } => generate(
                        setup.resolved.problem,
                        shape(),
                        pattern.clone(),
                        Some(*size),
                        *seed,
                    )
                    .ok(),
                };
                case.map(|case| Input::new(case, Some(origin.clone())))
            }
            &Plan::Largest { ref settings, bytes, seed } => {
                let bytes = bytes.min(borrowed::longest_input(setup, settings));
                shape().largest(settings, bytes, seed).map(|(size, case)| {
                    let pattern = Pattern::Each(settings.clone());
                    Input::new(case, Some(Origin::Pattern { pattern, size, seed }))
                })
            }
            Plan::Mutation { parent, other, seed } => {
                shape().mutate(parent, other, &self.context.dictionary, *seed).map(Input::from)
            }
        })
    }

    pub fn is_valid(&mut self, input: &Input) -> Step<bool> {
        let setup = self.context.setup;
        // Without a shape of its own, a problem has no input that its validator has not seen.
        let is_known = setup.corpus.answer(input).is_some() || setup.definition().input.is_none();
        let refusal = if is_known { None } else { self.programs.refusal(input.text())? };
        // A bug in the validator would keep a whole kind of input out of the search, unseen.
        if let Some(run) = refusal.as_ref().filter(|it| it.cause() == Some(Cause::Fault)) {
            let how = run
                .error_excerpt()
                .pop()
                .map_or(how_it_ended(run), |line| message!("verbatim", text = line));
            let text =
                message!("validator-crashes", input = setup.describe(&input.case), how = how);
            setup
                .prepared
                .faults
                .warn(&message!("the-validator"), Concern::LittleVariety.warning(text));
        }
        Ok(refusal.is_none())
    }

    /// `None` if the input is not valid.
    pub fn test(&mut self, input: Input, method: Method) -> Step<Option<Arc<Outcome>>> {
        // So a slow reference cannot delay a time-out.
        let asks_later = is_huge(&input) && method.ask != Ask::Afresh && !self.asks_first();
        let ask = if asks_later { Ask::Never } else { method.ask };
        let Some((input, answer)) = self.answered(input, ask)? else { return Ok(None) };
        let ask = if asks_later { method.ask } else { Ask::Never };
        self.retest(input, answer, Method { ask, ..method }).map(Some)
    }

    /// Whether the solution cannot be run without the answer.
    fn asks_first(&self) -> bool {
        self.context.setup.caller.as_ref().is_some_and(|it| it.is_class() || it.needs_answer())
    }

    /// An input with its answer, if it is valid. A class's may have lost some calls.
    pub fn answered(&mut self, input: Input, ask: Ask) -> Step<Option<(Input, Answer)>> {
        if !self.is_valid(&input)? {
            return Ok(None);
        }
        match self.context.setup.helpers.caller().filter(|it| it.is_class()) {
            Some(class) => preconditions::legal(self, class, input, ask),
            None => Ok(self.answer(&input, ask, Duration::ZERO)?.map(|it| (input, it))),
        }
    }

    /// As [`test`](Self::test), for a valid input. A missing answer is sought only if the run ends
    /// well, and the reference then gets longer, the longer that run took.
    pub fn retest(&mut self, input: Input, answer: Answer, method: Method) -> Step<Arc<Outcome>> {
        let mut outcome = self.run(input, answer, method)?;
        let is_missing = matches!(outcome.answer, Answer::NotAsked | Answer::TooSlow);
        if is_missing && outcome.verdict.is_none() && method.ask != Ask::Never {
            let answer = self.answer(&outcome.input, method.ask, outcome.run.time)?;
            outcome.answer = answer.unwrap_or(Answer::NotAsked);
            if self.asks_first() && outcome.answer.given().is_some() {
                outcome = self.run(outcome.input, outcome.answer, method)?;
            }
        }
        self.compare(outcome).map(Arc::new)
    }

    /// `None` where a built-in problem has nothing to print, since no judge says what is right then.
    pub fn answer(&mut self, input: &Input, ask: Ask, took: Duration) -> Step<Option<Answer>> {
        let setup = self.context.setup;
        if setup.resolved.answers == Answers::Engine {
            let task = setup.resolved.problem.read(input.text().into(), Sizes::Judge);
            let answer = task.map_err(Trouble::from)?.answer().into_bytes();
            return Ok((!answer.trim_ascii().is_empty()).then(|| Answer::Given(answer.into())));
        }
        if let Some(stored) = setup.prepared.stored_answer(input) {
            return Ok(Some(Answer::Given(stored)));
        }
        if setup.resolved.answers == Answers::Examples {
            let stored = borrowed::stored_answer(setup, input);
            return Ok(Some(
                stored.map_or(Answer::NotAsked, |it| Answer::Given(it.as_bytes().into())),
            ));
        }
        let kept = setup.corpus.answer(input).map(Answer::Given);
        if kept.is_some() && ask != Ask::Afresh {
            return Ok(kept);
        }
        let question = Question { case: &input.case, solution_time: took };
        Ok(match setup.oracle.ask(&mut self.programs, question, ask, self.context.now())? {
            Answer::Given(answer) => {
                setup.corpus.keep_answer(input, &answer);
                Some(Answer::Given(answer))
            }
            Answer::InDoubt => Some(Answer::InDoubt),
            none => kept.or(Some(none)),
        })
    }

    /// The outcome as far as the run's ending decides it.
    fn run(&mut self, input: Input, answer: Answer, method: Method) -> Step<Outcome> {
        let allowed = self.context.allowed;
        let (limits, start) = (self.limits(&input, &answer, method), self.context.now());
        let role = Role::Solution(self.profile);
        let request = self.programs.request(role, input.text(), answer.given())?;
        let call = Call::Input { input: request.as_bytes(), fresh: method.fresh };
        let run = self.programs.call(role, call, &limits);
        let elapsed = self.context.now().saturating_sub(start);
        self.cut_off = if run.is_ok() { Duration::ZERO } else { elapsed };
        let run = run?;
        let verdict = match run.ending {
            // At the judge, even an empty program in this language exceeds the memory limit.
            _ if allowed.memory == 0 => Some(Verdict::MemoryLimit),
            _ if self.is_stopped_by_sanitizers(&run) => Some(Verdict::RuntimeError),
            Ending::Finished => None,
            Ending::Failed(_) | Ending::Signal(_) | Ending::TooManyProcesses => {
                Some(Verdict::RuntimeError)
            }
            Ending::OutOfTime | Ending::OutOfWallTime => Some(Verdict::TimeLimit),
            Ending::OutOfMemory => Some(Verdict::MemoryLimit),
            Ending::TooMuchOutput => Some(Verdict::OutputLimit),
        };
        let was_hurried = limits.time < allowed.longest_run();
        let (comparison, objection) = (None, None);
        Ok(Outcome { input, answer, run, elapsed, was_hurried, verdict, comparison, objection })
    }

    /// Whether another build's outcome counts as a failure. Its time and memory are not the judge's.
    pub fn fails_at_the_judge(&self, outcome: &Outcome) -> bool {
        match self.profile {
            Profile::Checked => self.is_stopped_by_sanitizers(&outcome.run),
            _ => outcome.verdict.is_some_and(|it| !it.is_measured()),
        }
    }

    /// Whether a judge that runs a checked build would stop this run.
    fn is_stopped_by_sanitizers(&self, run: &Run) -> bool {
        self.profile == Profile::Checked
            && self.programs.problem.judge.rules().sanitizers_decide
            && !self.context.solution.findings(self.profile, run).is_empty()
    }

    fn compare(&mut self, outcome: Outcome) -> Step<Outcome> {
        let needs_none = self.programs.problem.convention == Convention::Cph;
        let answer = outcome.answer.given().or(needs_none.then_some(b""));
        let Some(answer) = answer.filter(|_| outcome.verdict.is_none()) else { return Ok(outcome) };
        let judged = self.programs.compare(outcome.input.text(), &outcome.run.stdout, answer)?;
        let verdict = (!judged.is_right()).then_some(Verdict::WrongAnswer);
        Ok(match judged {
            Judged::ByChecker(objection) => Outcome { verdict, objection, ..outcome },
            Judged::ByTokens(comparison) => {
                Outcome { verdict, comparison: Some(comparison), ..outcome }
            }
        })
    }

    /// The bytes after which a run is stopped.
    pub fn longest_output(&self, answer: Option<&[u8]>) -> u64 {
        let problem = self.programs.problem;
        // Under a checker, or a package's flags, a right output may be of any length.
        let is_plain = problem.checker.is_none() && problem.convention == Convention::Own;
        answer.filter(|_| is_plain).map_or(HELPER.output, |answer| {
            let numbers = problem.tolerance.map_or(0, |_| tokens(answer).count());
            2 * answer.len() as u64 + SPARE_DIGITS * numbers as u64 + SPARE_OUTPUT
        })
    }

    fn limits(&self, input: &Input, answer: &Answer, method: Method) -> Limits {
        let mut stops = self.context.allowed.stops(self.longest_output(answer.given()));
        if !method.fresh {
            stops.time = stops.time.mul_f64(WARM_MARGIN);
            stops.memory = (stops.memory as f64 * WARM_MARGIN) as u64;
        }
        if self.profile == Profile::Checked {
            stops.memory = stops.memory.saturating_add(CHECKED_MEMORY);
            stops.time = stops.time.min(method.patience.unwrap_or(stops.time));
        }
        let reading = READING.mul_f64(input.atoms() as f64);
        // Stop early only if that is under half the limit, since a run that is stopped must be
        // repeated.
        let cut = method.patience.map(|time| time + reading).filter(|&cut| 2 * cut < stops.time);
        Limits { time: cut.unwrap_or(stops.time), ..stops }
    }
}
