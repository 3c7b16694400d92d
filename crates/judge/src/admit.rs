//! Making inputs of texts from outside: stored tests, and what the user types.

use std::sync::Arc;

use turnwise_problems::{Problem, Sizes, Test};
use turnwise_runner::{Cause, Ending, Limits, Run};
use turnwise_shape::{Case, Shape};
use turnwise_text::{Diagnostic, Message, message};

use crate::compare::readable;
use crate::function::Caller;
use crate::helpers::{Programs, Role, failed, with_errors};
use crate::input::{Input, Stored};
use crate::trouble::Step;
use crate::tuning::run::{FULL_TIME, HELPER};
use crate::tuning::size::HUGE_BYTES;
use crate::{CATALOGUE, Trouble, notation};

/// What says whether a text is a valid input.
#[derive(Clone, Copy)]
pub struct InputCheck<'a> {
    problem: &'a Problem,
    caller: Option<&'a Caller>,
}

/// Where an input comes from.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// A stored test of this name.
    Stored(&'a str),
    Typed,
}

impl Given<'_> {
    fn name(self) -> Message {
        match self {
            Self::Stored(name) => message!("verbatim", text = name),
            Self::Typed => message!("own-input"),
        }
    }

    /// That the validator refuses it, with what that has said.
    fn refused(self, text: &str, validator: &Run) -> Trouble {
        let trouble =
            with_errors(message!("test-is-invalid", test = self.name()).into(), validator);
        if let Self::Stored(_) = self { trouble.showing(message!("input"), text) } else { trouble }
    }
}

impl<'a> InputCheck<'a> {
    /// `own` is the solution's caller, if it is a function.
    pub fn new(programs: &Programs<'a>, own: Option<&'a Caller>) -> Self {
        Self { problem: programs.resolved.problem, caller: own.or(programs.helpers.caller()) }
    }

    /// A text from outside as an input. For a function, it may be a call, or several.
    pub fn admit(self, programs: &mut Programs, given: Given, text: &str) -> Step<Case> {
        let Some(caller) = self.caller else { return self.admit_one(programs, given, text) };
        let each =
            caller.written_calls(text).into_iter().map(|it| self.admit_one(programs, given, &it));
        Ok(Arc::unwrap_or_clone(Input::of_calls(&each.collect::<Step<Vec<_>>>()?).case))
    }

    fn admit_one(self, programs: &mut Programs, given: Given, text: &str) -> Step<Case> {
        let Some(shape) = &self.problem.definition().input else {
            return Self::admit_by_validator(programs, given, text);
        };
        let laid_out =
            self.caller.filter(|_| shape.read(text).is_err()).and_then(|it| it.laid_out(text));
        let laid_out = laid_out.filter(|it| it.is_ok() || notation::is_call(text)).transpose();
        let laid_out = laid_out.map_err(|error| Trouble::from(error).within(given.name()))?;
        let case = shape.case(laid_out.as_deref().unwrap_or(text));
        let case =
            case.map_err(|misfit| self.blame(shape, misfit, (given, text), laid_out.as_deref()))?;
        // Rows of the wrong length can add up to the right number of values.
        if self.caller.is_some_and(|it| laid_out.is_some() && it.call(&case.text) != it.call(text))
        {
            let trouble = Trouble::from(message!("call-misfit", test = given.name()));
            return Err(trouble.showing(message!("input"), text).into());
        }
        programs.refusal(&case.text)?.map_or(Ok(case), |run| Err(given.refused(text, &run).into()))
    }

    /// Validators refuse blanks at the end of a line or of the whole, which nobody can see.
    fn admit_by_validator(programs: &mut Programs, given: Given, text: &str) -> Step<Case> {
        if let Some(case) = programs.valid_case(text.to_owned())? {
            return Ok(case);
        }
        let tidy: String = text.trim_end().lines().flat_map(|it| [it.trim_end(), "\n"]).collect();
        if let Some(shape) = &programs.helpers.learnt {
            return Ok(shape.case(&tidy).map_err(|it| Trouble::from(it).within(given.name()))?);
        }
        match programs.refusal(&tidy)? {
            Some(run) => Err(given.refused(text, &run).into()),
            None => Ok(Case::shapeless(tidy)),
        }
    }

    /// The error for a test that does not fit the shape. It points at the shape if the user wrote
    /// that, and at the test if the problem is built in.
    fn blame(
        self,
        shape: &Shape,
        misfit: Diagnostic,
        (given, text): (Given, &str),
        laid_out: Option<&str>,
    ) -> Trouble {
        let part =
            shape.refusing_part(laid_out.unwrap_or(text)).filter(|_| !self.problem.is_built_in());
        let (Some(part), Given::Stored(name)) = (part, given) else {
            return Trouble::from(misfit).within(given.name());
        };
        let reason = misfit.message().clone();
        let reason = match misfit.spot().filter(|_| laid_out.is_none()) {
            Some(spot) => message!(
                "in-test-at",
                line = spot.position.line,
                column = spot.position.column,
                found = format!("{}{}{}", spot.before, spot.marked, spot.after),
                reason = reason
            ),
            None => reason,
        };
        let error =
            Diagnostic::at(part, message!("shape-refuses-test", test = name)).with_help(reason);
        let error = misfit.help().iter().cloned().fold(error, Diagnostic::with_help);
        Trouble::from(error.with_help(message!("mend-shape-or-test"))).within(message!("the-shape"))
    }

    /// The problem's stored tests. Their answers must be those of its engine or its reference.
    pub fn admit_all(self, programs: &mut Programs) -> Step<Vec<Stored>> {
        let tests = &self.problem.definition().tests;
        let cases: Vec<_> = tests
            .iter()
            .map(|it| self.admit(programs, Given::Stored(&it.name), &it.input))
            .collect::<Step<_>>()?;
        let (mut stored, mut is_slow) = (Vec::new(), false);
        for (Test { name, output, .. }, case) in tests.iter().zip(cases) {
            let own = match output {
                Some(stored) if !is_slow => {
                    self.own_answer(programs, &case, stored, &mut is_slow)?
                }
                _ => None,
            };
            if let Some((output, own)) = output.as_ref().zip(own.as_ref())
                && !programs.agrees(&case.text, output.as_bytes(), own)?
            {
                let error = match self.problem.is_built_in() {
                    true => message!("test-answer-wrong", test = name),
                    false => {
                        message!("fails-test", helper = message!("the-reference"), file = name)
                    }
                };
                let trouble = Trouble::from(error).showing(message!("input"), case.text);
                let trouble = trouble.showing(message!("stored-answer"), output);
                return Err(trouble.showing(message!("its-output"), readable(own)).into());
            }
            let answer = output.as_ref().filter(|_| own.is_none()).map(|it| it.as_bytes().into());
            stored.push(Stored { input: case.into(), answer });
        }
        Ok(stored)
    }

    /// A brute force is asked only about short inputs, and only until it has been too slow.
    fn own_answer(
        self,
        programs: &mut Programs,
        case: &Case,
        stored: &str,
        is_slow: &mut bool,
    ) -> Step<Option<Vec<u8>>> {
        if let Ok(task) = self.problem.read(case.text.as_str().into(), Sizes::Judge) {
            return Ok(Some(task.answer().into_bytes()));
        }
        if case.text.len() > HUGE_BYTES || !programs.resolved.answers.are_computed() {
            return Ok(None);
        }
        let limits = Limits { time: FULL_TIME, ..HELPER };
        let mut run = programs.run(Role::Reference(0), &case.text, false, &limits)?;
        // Only a new process can speak against the reference.
        let is_right = run.ending == Ending::Finished
            && programs.is_right(&case.text, &run.stdout, stored.as_bytes())?;
        if !is_right && !run.fresh && run.ending.is_exit() {
            run = programs.run(Role::Reference(0), &case.text, true, &limits)?;
        }
        if run.cause().is_some_and(|it| it != Cause::Exhausted) {
            return Err(failed(message!("the-reference"), &run)
                .showing(message!("input"), &case.text)
                .into());
        }
        *is_slow = run.ending != Ending::Finished;
        Ok((!*is_slow).then_some(run.stdout))
    }
}
