//! A reference that draws lots, as for "return a random item", has many right answers to one input.

use std::sync::atomic::Ordering;

use turnwise_runner::Ending;
use turnwise_text::message;

use crate::CATALOGUE;
use crate::concern::{Reason, Weight};
use crate::context::is_huge;
use crate::helpers::Role;
use crate::input::calls_in;
use crate::machine::Call;
use crate::trouble::Step;
use crate::tuning::run::{DRAWS, HELPER};
use crate::worker::{Outcome, Worker};

/// Why a wrong answer may be a right one, if the reference gives another when it is asked again.
pub fn doubt(worker: &mut Worker, outcome: &Outcome) -> Step<Reason> {
    let (setup, input) = (worker.context.setup, outcome.input.text());
    let reference = setup.helpers.reference();
    let code = reference.as_ref().and_then(|it| it.source()?.code()).unwrap_or_default();
    let may_draw = ["rand", "Rand", "shuffle", "choice("].iter().any(|it| code.contains(it));
    let Some(given) = outcome.answer.given().filter(|_| may_draw && outcome.objection.is_none())
    else {
        return Ok(None);
    };
    let draws = &setup.prepared.reference_draws;
    for seed in (1..=DRAWS).take(if is_huge(&outcome.input) { 1 } else { usize::MAX }) {
        if draws.load(Ordering::Relaxed) {
            break;
        }
        let mut output = Vec::new();
        for call in calls_in(input) {
            // With no seed, C's `rand` gives the same numbers every time.
            let request =
                setup.helpers.caller().map(|it| it.seeded_request(call, seed)).transpose()?;
            let call =
                Call::Input { input: request.as_deref().unwrap_or(call).as_bytes(), fresh: false };
            let run = worker.programs.call(Role::Reference(0), call, &HELPER)?;
            if run.ending != Ending::Finished {
                return Ok(None);
            }
            output.extend(run.stdout);
        }
        draws.fetch_or(!worker.programs.agrees(input, given, &output)?, Ordering::Relaxed);
    }
    Ok(draws.load(Ordering::Relaxed).then(|| (message!("reference-draws"), Weight::Shown)))
}
