//! Where the right outputs come from: the problem's engine, or else its reference program.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use turnwise_runner::{Cause, Ending, Limits, Run};
use turnwise_shape::Case;
use turnwise_text::message;

use crate::helpers::{self, Programs, Role};
use crate::pacing::{Pacing, Question};
use crate::trouble::Step;
use crate::tuning::run::HELPER;
use crate::tuning::size::{TINY_ATOMS, TINY_MAGNITUDE};
use crate::tuning::verdict::FAIR_INPUTS;
use crate::{CATALOGUE, Trouble};

/// What is known of the right output for a valid input.
#[derive(Clone)]
pub enum Answer {
    Given(Arc<[u8]>),
    NotAsked,
    /// The reference ran out of time, memory or stack, or was expected to.
    TooSlow,
    /// The reference crashed, so the input itself may be one that no judge gives.
    InDoubt,
}

/// When to ask the reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ask {
    Never,
    /// Unless it is likely to be slow, and has had its share of the time.
    IfQuick,
    /// For no longer than this. It is no loss if there is no answer.
    Briefly(Duration),
    Always,
    /// In a new process and for its full time, for a verdict to rest on.
    Afresh,
}

/// A reference program, and what has been learned of it.
pub struct Oracle {
    /// The input that any reference must answer.
    simplest: Option<Case>,
    state: Mutex<State>,
}

struct State {
    pacing: Pacing,
    has_answered: bool,
    crashes: u64,
}

impl Answer {
    pub fn given(&self) -> Option<&[u8]> {
        if let Self::Given(answer) = self { Some(answer) } else { None }
    }
}

impl Oracle {
    pub fn new(simplest: Option<Case>, pacing: Pacing) -> Self {
        Self { simplest, state: Mutex::new(State { pacing, has_answered: false, crashes: 0 }) }
    }

    pub fn ask(
        &self,
        programs: &mut Programs,
        question: Question,
        ask: Ask,
        now: Duration,
    ) -> Step<Answer> {
        let (case, input) = (question.case, &*question.case.text);
        let is_simplest = self.simplest.as_ref() == Some(case);
        let time = match (ask, &mut self.state().pacing) {
            (Ask::Never, _) => return Ok(Answer::NotAsked),
            (Ask::Briefly(time), _) => time,
            (_, pacing) if is_simplest => HELPER.time.max(pacing.full_time(question)),
            (Ask::Afresh, pacing) => pacing.full_time(question),
            (Ask::Always, pacing) => pacing.time_for(question),
            (Ask::IfQuick, pacing) => match pacing.admits(case, now) {
                true => pacing.time_for(question),
                false => return Ok(Answer::TooSlow),
            },
        };
        let limits = Limits { time, ..HELPER };
        let mut run = programs.run(Role::Reference(0), input, ask == Ask::Afresh, &limits)?;
        if run.cause().is_some() && !run.fresh {
            run = programs.run(Role::Reference(0), input, true, &limits)?;
        }
        let mut state = self.state();
        if run.ending == Ending::Finished {
            state.has_answered = true;
            state.pacing.record(question, time, &run);
            return Ok(Answer::Given(run.stdout.into()));
        }
        if let Ask::Briefly(_) = ask {
            return Ok(Answer::TooSlow);
        }
        let has_crashed = run.cause().is_some_and(|cause| cause != Cause::Exhausted);
        state.crashes += u64::from(has_crashed);
        let is_tiny =
            (programs.problem.input.is_some() || self.simplest.is_some()) && is_tiny(case);
        let only_crashes = !state.has_answered && state.crashes >= FAIR_INPUTS;
        let is_proven = programs.resolved.inputs.is_borrowed();
        if is_simplest || (has_crashed && !is_proven && (is_tiny || only_crashes)) {
            return Err(broken(programs, &run, input).into());
        }
        if has_crashed {
            return Ok(Answer::InDoubt);
        }
        state.pacing.record(question, time, &run);
        Ok(Answer::TooSlow)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it is held")
    }
}

pub fn is_tiny(case: &Case) -> bool {
    case.weight.atoms <= TINY_ATOMS && case.magnitude <= TINY_MAGNITUDE
}

fn broken(programs: &Programs, run: &Run, input: &str) -> Trouble {
    let mut trouble = helpers::failed(message!("the-reference"), run);
    let reference = programs.helpers.reference();
    let help = match reference.as_ref().and_then(|it| it.source()) {
        Some(it) if it.may_be_interactive() => message!("may-be-interactive"),
        _ => message!("tighten-shape"),
    };
    let help = run.missing_package().is_none().then_some(help);
    trouble.diagnostic = trouble.diagnostic.with_help(help);
    trouble.showing(message!("input"), input)
}
