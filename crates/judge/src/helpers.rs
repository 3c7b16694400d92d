//! Asking a problem's helper programs, and telling their answers from their faults.

use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};

use turnwise_problems::Definition;
use turnwise_runner::{Canceller, Cause, Ending, Limits, Profile, Run};
use turnwise_shape::Case;
use turnwise_text::{Diagnostic, Message, message};

use crate::build::Helpers;
use crate::checker::{self, Question};
use crate::compare::{Comparison, Reading, Rules, Spacing, readable};
use crate::function::{Caller, is_refusal};
use crate::input::calls_in;
use crate::machine::{Call, Runner};
use crate::resolve::Resolved;
use crate::solution::Solution;
use crate::trouble::Step;
use crate::tuning::run::HELPER;
use crate::{CATALOGUE, Trouble};

/// One thread's means of running the programs of a problem.
pub struct Programs<'a> {
    pub problem: &'a Definition,
    pub resolved: &'a Resolved<'a>,
    pub helpers: &'a Helpers,
    pub solution: Option<&'a Solution>,
    pub rules: Rules,
    pub canceller: Canceller,
    /// A child of that, which stops the helpers and not the solution.
    pub cutoff: Option<Canceller>,
    runners: HashMap<Role, Box<dyn Runner>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Solution(Profile),
    /// The first gives the answers.
    Reference(usize),
    /// The first reference with sanitizers.
    CheckedReference,
    Generator(usize),
    Validator,
    Checker,
}

/// How an output stands to the answer.
pub enum Judged {
    /// With what it has said against the output, if it refuses that.
    ByChecker(Option<String>),
    ByTokens(Comparison),
}

impl Judged {
    pub fn is_right(&self) -> bool {
        !matches!(self, Self::ByChecker(Some(_)) | Self::ByTokens(Comparison::Differs(_)))
    }
}

impl<'a> Programs<'a> {
    /// With no solution. A reference is then held against typed answers.
    pub fn new(resolved: &'a Resolved<'a>, helpers: &'a Helpers, canceller: &Canceller) -> Self {
        let problem = resolved.definition();
        let reading = if helpers.caller().is_some() { Reading::Values } else { Reading::Tokens };
        let (rules, canceller) = (Rules { reading, ..Rules::of(problem) }, canceller.clone());
        let (solution, cutoff, runners) = Default::default();
        Self { problem, resolved, helpers, solution, rules, canceller, cutoff, runners }
    }

    /// What stops everything but a run of the solution.
    pub fn helpers_canceller(&self) -> Canceller {
        self.cutoff.as_ref().unwrap_or(&self.canceller).clone()
    }

    /// Only a program that exists is asked for.
    pub fn runner(&mut self, role: Role) -> Step<&mut dyn Runner> {
        let (helpers, canceller) = (self.helpers, &self.helpers_canceller());
        let entry = match self.runners.entry(role) {
            Entry::Occupied(entry) => return Ok(&mut **entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let built = match role {
            Role::Solution(profile) => self.solution.and_then(|it| it.build(profile)).cloned(),
            Role::Reference(which) => Some(helpers.references[which].get(canceller)?),
            Role::CheckedReference => helpers.checked_reference.get().cloned().flatten(),
            Role::Generator(which) => Some(helpers.generators[which].get(canceller)?),
            Role::Validator => helpers.validator.clone(),
            Role::Checker => helpers.checker.clone(),
        };
        Ok(&mut **entry.insert(built.expect("it exists").runner()))
    }

    pub fn call(&mut self, role: Role, call: Call, limits: &Limits) -> Step<Run> {
        let is_solution = matches!(role, Role::Solution(_));
        let canceller = if is_solution { self.canceller.clone() } else { self.helpers_canceller() };
        Ok(self.runner(role)?.run(call, limits, &canceller)?)
    }

    /// Runs a helper on an input of the problem. A run that is not `fresh` may be warm.
    pub fn run(&mut self, role: Role, input: &str, fresh: bool, limits: &Limits) -> Step<Run> {
        let (caller, mut printed) = (self.caller(role), Vec::new());
        // Only a solution is held to making several calls in one process.
        let mut calls = calls_in(input).peekable();
        loop {
            let request = self.request(role, calls.next().unwrap_or(input), None)?;
            let run = self.call(role, Call::Input { input: request.as_bytes(), fresh }, limits)?;
            let mut run =
                if caller.is_some_and(|it| it.surveys) { with_thrown_call(run) } else { run };
            if run.ending != Ending::Finished || calls.peek().is_none() {
                run.stdout.splice(0..0, printed);
                return Ok(run);
            }
            printed.append(&mut run.stdout);
        }
    }

    fn caller(&self, role: Role) -> Option<&'a Caller> {
        match role {
            Role::Solution(_) => self.solution?.caller.as_deref(),
            Role::Reference(which) => self.helpers.references[which].caller.as_deref(),
            Role::Validator => self.helpers.validator_caller.as_ref(),
            _ => None,
        }
    }

    /// What a program reads for an input.
    pub fn request<'t>(
        &self,
        role: Role,
        input: &'t str,
        answer: Option<&[u8]>,
    ) -> Step<Cow<'t, str>> {
        let request = self.caller(role).map(|it| it.request(input, answer)).transpose()?;
        Ok(request.map_or(input.into(), Cow::from))
    }

    pub fn compare(&mut self, input: &str, output: &[u8], answer: &[u8]) -> Step<Judged> {
        if self.problem.checker.is_some() && calls_in(input).nth(1).is_some() {
            let [outputs, answers] = [output, answer].map(|it| it.split(|&byte| byte == b'\n'));
            let mut each =
                calls_in(input).zip(outputs.chain(std::iter::repeat(&[][..])).zip(answers));
            let wrong = each.find_map(|(call, (output, answer))| {
                Some(self.compare(call, output, answer))
                    .filter(|it| !it.as_ref().is_ok_and(Judged::is_right))
            });
            return wrong.unwrap_or(Ok(Judged::ByChecker(None)));
        }
        let mut judged = Judged::ByChecker(None);
        for flags in checker::flags(self.problem, input, answer) {
            judged = match checker::decides(self.problem, output, answer) {
                true => {
                    Judged::ByChecker(self.objection(Question { input, output, answer, flags })?)
                }
                false => {
                    Judged::ByTokens(self.rules.with(self.problem, flags).compare(answer, output))
                }
            };
            if !judged.is_right() {
                break;
            }
        }
        Ok(judged)
    }

    /// As [`Self::compare`], but a checker's crash counts as a wrong output and not as an error.
    pub fn is_right(&mut self, input: &str, output: &[u8], answer: &[u8]) -> Step<bool> {
        if !checker::decides(self.problem, output, answer) || calls_in(input).nth(1).is_some() {
            return Ok(self.compare(input, output, answer)?.is_right());
        }
        let flags = checker::flags(self.problem, input, answer)[0];
        self.checker_accepts(Question { input, output, answer, flags })
    }

    /// A text as an input, if the validator accepts it.
    pub fn valid_case(&mut self, text: String) -> Step<Option<Case>> {
        Ok(match &self.helpers.learnt {
            Some(shape) => shape.case(&text).ok(),
            None => self.accepts(&text)?.then(|| Case::shapeless(text)),
        })
    }

    /// A reference's output from a fresh process.
    pub fn reference_output(
        &mut self,
        which: usize,
        input: &str,
        limits: &Limits,
    ) -> Step<Vec<u8>> {
        let run = self.run(Role::Reference(which), input, true, limits)?;
        let name = self.helpers.references[which].source.name.clone();
        match run.ending {
            Ending::Finished => Ok(run.stdout),
            _ => Err(failed(name, &run).showing(message!("input"), input).into()),
        }
    }

    /// Holds a reference against the answer to each example. `cases` has those that are valid.
    pub fn check_reference(
        &mut self,
        which: usize,
        cases: &[Option<Case>],
        limits: &Limits,
    ) -> Step<()> {
        let name = &self.helpers.references[which].source.name;
        for ((example, case), number) in self.resolved.inputs.examples.iter().zip(cases).zip(1..) {
            let fault = match example.file {
                Some(_) if case.is_none() => continue,
                Some(file) => message!("fails-test", helper = name.clone(), file = file),
                None => message!("reference-fails-sample", number = number),
            };
            let Some(answer) = example.answer else { continue };
            let input = case.as_ref().map_or(example.input, |case| &case.text);
            let output = self.reference_output(which, input, limits)?;
            if !self.agrees(input, answer.as_bytes(), &output)? {
                let trouble = Trouble::from(fault).showing(message!("input"), example.input);
                let trouble = trouble.showing(message!("sample-output"), answer);
                return Err(trouble.showing(message!("its-output"), readable(&output)).into());
            }
        }
        Ok(())
    }

    /// Whether a reference's output matches an answer. Spacing is ignored, as a stored answer may
    /// have been typed by hand.
    pub fn agrees(&mut self, input: &str, answer: &[u8], output: &[u8]) -> Step<bool> {
        let flags = checker::flags(self.problem, input, answer)[0];
        let rules = self.rules.with(self.problem, flags);
        let differs = matches!(
            Rules { spacing: Spacing::Ignored, ..rules }.compare(answer, output),
            Comparison::Differs(_)
        );
        Ok(!differs
            || match self.problem.checker {
                Some(_) => self.objection(Question { input, output, answer, flags })?.is_none(),
                None => self.resolved.has_many_answers,
            })
    }

    /// Whether the validator, if there is one, exits with status 0 on this input, or returns true.
    pub fn accepts(&mut self, input: &str) -> Step<bool> {
        Ok(self.refusal(input)?.is_none())
    }

    /// The validator's run, if it refuses this input.
    pub fn refusal(&mut self, input: &str) -> Step<Option<Run>> {
        if self.helpers.validator.is_none() {
            return Ok(None);
        }
        let run = self.run(Role::Validator, input, false, &HELPER)?;
        match (run.ending, run.cause()) {
            (Ending::Finished, _) => {
                let says_no =
                    self.caller(Role::Validator).is_some_and(|it| is_refusal(it, &run.stdout));
                Ok(says_no.then_some(run))
            }
            (_, None | Some(Cause::Exhausted)) => Err(failed(message!("the-validator"), &run)
                .showing(message!("input"), input)
                .into()),
            _ => Ok(Some(run)),
        }
    }
}

/// A class in C or C++ cannot go on after a call that crashes. Its results so far tell which it was.
pub fn with_thrown_call(mut run: Run) -> Run {
    if run.cause().is_some_and(|it| it != Cause::Exhausted) && run.stdout.ends_with(b",") {
        run.stdout.extend(b"thrown]\n");
        run.ending = Ending::Finished;
    }
    run
}

/// Generators often read their seed as an `int`.
pub fn generator_seed(seed: u64) -> u64 {
    seed % (1 << 31)
}

/// A helper's run that should have ended well.
pub fn failed(name: Message, run: &Run) -> Trouble {
    let fault = Diagnostic::from(message!("helper-fails", helper = name, how = how_it_ended(run)));
    let help = run.missing_package().map(|name| message!("helper-lacks-package", name = name));
    with_errors(fault.with_help(help).into(), run)
}

pub fn how_it_ended(run: &Run) -> Message {
    run.crash().unwrap_or_else(|| match run.ending {
        Ending::OutOfMemory => message!("out-of-memory"),
        Ending::TooMuchOutput => message!("too-much-output"),
        _ => message!("out-of-time"),
    })
}

pub fn with_errors(trouble: Trouble, run: &Run) -> Trouble {
    trouble.showing(message!("error-output"), run.error_excerpt().join("\n"))
}
