//! From a run that was cut short to a time-out with its explanation, or to a false alarm.
//!
//! Only waiting out the limit gives a verdict, and that may take many seconds. So one worker waits
//! while another finds out what kind of time-out this is:
//!
//! - The time grows with the input. A few smaller sizes show how fast.
//! - It jumps from nothing to for ever. That is an endless loop, and its input is shrunk. The wait
//!   then starts again, on the small input.

mod growth;

use std::sync::Arc;
use std::time::Duration;

use crate::concern::Weight;
use crate::confirm::{Confirmation, confirm};
use crate::context::is_huge;
use crate::doubt::{Doubt, doubt};
use crate::input::Input;
use crate::oracle::{Answer, Ask};
use crate::pool::Pool;
use crate::shrink::shrink;
use crate::trouble::{Interrupt, Step};
use crate::tuning::run::{LONG_WAIT, PATIENCE, QUICK};
use crate::tuning::size::RESIZED_ATOMS;
use crate::worker::{Method, Outcome, Worker};
use crate::{Event, Stage, Suspect};
use growth::{Growth, Measured};

/// What was found out during the wait.
#[derive(Default)]
struct Probe {
    measured: Measured,
    /// A smaller input that seems never to end.
    smaller: Option<Arc<Outcome>>,
    /// The answer to the suspect itself.
    answer: Option<Answer>,
}

pub fn investigate(pool: &mut Pool, suspect: &Arc<Outcome>) -> Step<Confirmation> {
    pool.enter(Stage::Confirming);
    // An input that cannot count is not worth the wait.
    let doubt = doubt(pool.worker(), suspect)?;
    if let Some(doubt) = doubt.clone().filter(|doubt| doubt.weight == Weight::Excused) {
        return Ok(Confirmation::InDoubt(doubt));
    }
    let [probing, waiting] = [(); 2].map(|()| pool.context.canceller.child());
    let is_waited_out = suspect.run.fresh && !suspect.was_hurried && suspect.run.time > LONG_WAIT;
    let probe = |pool: &mut Pool| {
        let mut probe = Probe::default();
        // Whatever ends the probe early, the wait still gives a verdict.
        let _ = probe.run(pool, suspect, is_waited_out);
        probe.smaller.iter().for_each(|_| waiting.cancel());
        probe
    };
    let wait = |pool: &mut Pool| {
        let rerun = if is_waited_out { Arc::clone(suspect) } else { wait(pool.worker(), suspect)? };
        if !rerun.timed_out() {
            probing.cancel();
        }
        Step::Ok(rerun)
    };
    let (probe, rerun) = pool.beside((&probing, probe), (&waiting, wait));
    if let Some(smaller) = &probe.smaller {
        announce(pool, &smaller.input);
        if let Ok(Confirmation::Failure(confirmed)) = confirm(pool, smaller) {
            pool.count(&confirmed.outcome);
            return Ok(Confirmation::Failure(confirmed));
        }
    }
    let rerun = match rerun {
        Err(Interrupt::Cancelled) => self::wait(pool.worker(), suspect)?,
        rerun => rerun?,
    };
    match rerun.verdict {
        None => Ok(Confirmation::FalseAlarm(rerun)),
        Some(_) if !rerun.timed_out() => confirm(pool, &rerun),
        Some(_) if let Some(doubt) = doubt => {
            Ok(Confirmation::InDoubt(Doubt { outcome: rerun, ..doubt }))
        }
        Some(_) => {
            let answer = match probe.answer {
                Some(answer) => Some(answer),
                None => pool.worker().answer(&rerun.input, Ask::Afresh, Duration::ZERO).or_else(
                    |interrupt| match interrupt {
                        Interrupt::Cancelled => Ok(None),
                        trouble => Err(trouble),
                    },
                )?,
            };
            let answer = answer.unwrap_or_else(|| rerun.answer.clone());
            let mut finding =
                Confirmation::of(Arc::new(Outcome { answer, ..Outcome::clone(&rerun) }));
            if let Confirmation::Failure(confirmed) = &mut finding {
                confirmed.growth = probe.measured.growth.as_ref().map(Growth::message);
                confirmed.curve = probe.measured.curve(rerun.run.time, pool.context.allowed.time);
            }
            Ok(finding)
        }
    }
}

fn wait(worker: &mut Worker, suspect: &Arc<Outcome>) -> Step<Arc<Outcome>> {
    let method = Method { ask: Ask::Always, ..Method::FINAL };
    worker.retest(suspect.input.clone(), suspect.answer.clone(), method)
}

impl Probe {
    fn run(&mut self, pool: &mut Pool, suspect: &Arc<Outcome>, is_waited_out: bool) -> Step<()> {
        let context = pool.context;
        let deadline = || context.now() + context.budget().time_for_a_step();
        self.measured = growth::measure(pool.worker(), &suspect.input, deadline())?;
        let Measured { growth, cut, .. } = &mut self.measured;
        let is_slow_enough =
            |it: &Growth| 2.0 * it.seconds_at_end() >= context.allowed.time.as_secs_f64();
        let may_pass = growth.take_if(|growth| !is_slow_enough(growth)).is_some();
        if growth.is_none() && !may_pass && !is_waited_out {
            let start = cut.take().unwrap_or_else(|| Arc::clone(suspect));
            let can_shrink =
                context.setup.searchable_shape().is_some() && start.input.atoms() <= RESIZED_ATOMS;
            // Each input that still hangs costs this wait, so it is a short one.
            let method = Method::quick(QUICK, Ask::IfQuick);
            let trail = can_shrink.then(|| shrink(pool, &start, method, deadline()).trail);
            let smallest = trail.and_then(|mut it| it.pop()).unwrap_or(start).input.clone();
            // An edited input can no longer be printed by a `turnwise gen` command, so a huge one
            // replaces only a suspect that had no command either.
            if smallest.id != suspect.input.id
                && (!is_huge(&smallest) || suspect.input.origin.is_none())
            {
                let rerun = pool.worker().test(smallest, Method::quick(PATIENCE, Ask::IfQuick))?;
                self.smaller = rerun.filter(|it| it.timed_out() && !it.is_in_doubt());
            }
        }
        if self.smaller.is_none() {
            if !may_pass && !is_waited_out {
                announce(pool, &suspect.input);
            }
            self.answer = pool.worker().answer(&suspect.input, Ask::Afresh, Duration::ZERO)?;
        }
        Ok(())
    }
}

fn announce(pool: &mut Pool, input: &Input) {
    let (context, setup) = (pool.context, pool.context.setup);
    let wait = context.allowed.longest_run();
    if wait > LONG_WAIT && !pool.worker().programs.canceller.is_cancelled() {
        let (description, command) = (setup.describe(&input.case), setup.command(input));
        (context.events)(Event::Suspect(Suspect {
            input: &setup.shown(&input.case),
            description,
            command,
            wait,
        }));
    }
}
