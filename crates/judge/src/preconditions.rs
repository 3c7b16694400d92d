//! A statement may promise that some calls of a class never come, such as `pop` when it is empty. The
//! reference counts on that too, so a call on which it throws is taken out of the input. C and C++
//! throw nothing, so their checked build is asked.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use turnwise_runner::{Ending, Limits, Profile};
use turnwise_shape::Case;
use turnwise_text::message;

use crate::compare::readable;
use crate::concern::{Concern, Reason, Weight};
use crate::function::Caller;
use crate::helpers::{Role, with_thrown_call};
use crate::input::Input;
use crate::machine::Call;
use crate::notation::items;
use crate::oracle::{Answer, Ask};
use crate::trouble::Step;
use crate::tuning::run::{HELPER, PATIENCE, SURVEYS};
use crate::tuning::verdict::TINIEST;
use crate::worker::{Outcome, Worker};
use crate::{CATALOGUE, Warning};

/// What has been learnt of the calls that are not allowed.
#[derive(Default)]
pub struct Preconditions(Mutex<Seen>);

#[derive(Default)]
struct Seen {
    /// How many inputs the checked build has been asked about.
    checked: usize,
    /// The methods of which a call has been left out, and those of them that were not called after that.
    left_out: BTreeSet<String>,
    never_called: BTreeSet<String>,
}

impl Preconditions {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().expect("nothing panics while it is held")
    }

    pub fn warning(&self) -> Option<Warning> {
        let Seen { left_out, never_called, .. } = &*self.seen();
        let names =
            |it: &BTreeSet<String>| Vec::from_iter(it.iter().map(String::as_str)).join(", ");
        let (concern, text) = match never_called.is_empty() {
            true => (Concern::ReferenceGap, message!("calls-left-out", names = names(left_out))),
            false => {
                (Concern::NoSureAnswers, message!("always-throws", names = names(never_called)))
            }
        };
        (!left_out.is_empty()).then(|| concern.warning(text))
    }
}

/// The input without the calls that the reference refuses, and its answer. `None` if what is left
/// is not valid.
pub fn legal(
    worker: &mut Worker,
    class: &Caller,
    mut input: Input,
    ask: Ask,
) -> Step<Option<(Input, Answer)>> {
    let setup = worker.context.setup;
    let (seen, ask) =
        (&setup.prepared.preconditions, if ask == Ask::Never { Ask::IfQuick } else { ask });
    for round in 0..=SURVEYS {
        // The checked build is slow, and nearly every precondition shows on the tiniest inputs.
        let is_worth_checking = setup.corpus.answer(&input).is_none() && {
            let mut seen = seen.seen();
            seen.checked += 1;
            seen.checked <= TINIEST || !seen.left_out.is_empty()
        };
        let mut refused = if is_worth_checking { objections(worker, &input)? } else { Vec::new() };
        if refused.is_empty() {
            let Some(answer) = worker.answer(&input, ask, Duration::ZERO)? else { break };
            refused = answer.given().map(thrown).unwrap_or_default();
            if refused.is_empty() {
                let mut seen = seen.seen();
                if !seen.never_called.is_empty() && answer.given().is_some() {
                    class
                        .method_names(input.text())
                        .iter()
                        .for_each(|it| _ = seen.never_called.remove(it));
                }
                return Ok(Some((input, answer)));
            }
        }
        let Some(first) = refused.first().filter(|_| !input.has_several_calls()) else { break };
        note(worker, class, &input, *first);
        // In the end, all that follows the first goes too.
        let is_kept = |it| {
            if round + 1 < SURVEYS { refused.binary_search(&it).is_err() } else { it < *first }
        };
        let text = class.with_calls(input.text(), is_kept)?;
        let case = setup
            .shape()
            .map_or_else(|| Some(Case::shapeless(text.clone())), |it| it.case(&text).ok());
        let Some(case) = case else { break };
        input = Input::new(case, input.origin);
        if !worker.is_valid(&input)? {
            break;
        }
    }
    Ok(None)
}

fn note(worker: &Worker, class: &Caller, input: &Input, place: usize) {
    let name = class.method_names(input.text()).into_iter().nth(place);
    let mut seen = worker.context.setup.prepared.preconditions.seen();
    if let Some(name) = name.filter(|it| !seen.left_out.contains(it)) {
        seen.left_out.insert(name.clone());
        seen.never_called.insert(name);
    }
}

/// The places of the calls that are marked in a class's results.
pub fn thrown(answer: &[u8]) -> Vec<usize> {
    let answer = readable(answer);
    let results = answer.lines().filter(|it| it.contains("thrown")).flat_map(|line| {
        items(line)
            .into_iter()
            .skip(1)
            .enumerate()
            .filter(move |it| &line[it.1.clone()] == "thrown")
    });
    results.map(|it| it.0).collect()
}

/// The first call that the reference's checked build objects to, if it has one.
fn objections(worker: &mut Worker, input: &Input) -> Step<Vec<usize>> {
    let (helpers, canceller) = (&worker.context.setup.helpers, worker.context.canceller);
    let build = || helpers.reference()?.in_profile(Profile::Checked, canceller);
    let Some(checked) = helpers.checked_reference.get_or_init(build) else { return Ok(Vec::new()) };
    let request = worker.programs.request(Role::Reference(0), input.text(), None)?;
    let (call, limits) = (
        Call::Input { input: request.as_bytes(), fresh: true },
        Limits { time: PATIENCE, ..HELPER },
    );
    let run = with_thrown_call(worker.programs.call(Role::CheckedReference, call, &limits)?);
    let refused = thrown(&run.stdout);
    // After an overflow it goes on, so any call may be the one.
    let went_on =
        run.ending == Ending::Finished && refused.is_empty() && !checked.findings(&run).is_empty();
    let count = items(&readable(&run.stdout)).len().saturating_sub(1);
    Ok(if went_on { (count / 2..count).collect() } else { refused })
}

/// Why a failure may come of a call that is not allowed.
pub fn doubt(worker: &mut Worker, outcome: &Outcome) -> Step<Reason> {
    let setup = worker.context.setup;
    let Some(class) = setup.helpers.caller().filter(|it| it.is_class()) else { return Ok(None) };
    let mut refused = outcome.answer.given().map(thrown).unwrap_or_default();
    if refused.is_empty() {
        refused = objections(worker, &outcome.input)?;
    }
    if let Some(&first) = refused.first() {
        note(worker, class, &outcome.input, first);
        return Ok(Some((message!("reference-throws"), Weight::Excused)));
    }
    let is_unknown =
        outcome.answer.given().is_none() && setup.prepared.preconditions.warning().is_some();
    let weight = if outcome.timed_out() { Weight::Shown } else { Weight::Excused };
    Ok(is_unknown.then(|| (message!("calls-unchecked"), weight)))
}
