//! A statement may promise that some calls of a class never come, such as `pop` when it is empty. The
//! reference counts on that too, so a call on which it throws is taken out of the input. C and C++
//! throw nothing, so they are built to stop there, and their checked build is asked about a failure.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use turnwise_runner::{Cause, Ending, Limits, Profile};
use turnwise_shape::Case;
use turnwise_text::message;

use crate::compare::readable;
use crate::concern::{Concern, Reason, Weight};
use crate::function::Caller;
use crate::helpers::{Role, failed, with_thrown_call};
use crate::input::Input;
use crate::machine::Call;
use crate::notation::items;
use crate::oracle::{Answer, Ask, is_tiny};
use crate::trouble::Step;
use crate::tuning::run::{FULL_TIME, HELPER, PATIENCE, SURVEYS};
use crate::tuning::size::BULK_ATOMS;
use crate::tuning::verdict::FAIR_INPUTS;
use crate::worker::{Outcome, Worker};
use crate::{CATALOGUE, Warning};

/// What has been learnt of the calls that are not allowed.
#[derive(Default)]
pub struct Preconditions(Mutex<Seen>);

#[derive(Default)]
struct Seen {
    /// How many inputs the reference has answered, and whether it has been too slow on a short one.
    answered: u64,
    has_stalled: bool,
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
        let Some(answer) = answer(worker, &input, ask)? else { break };
        let refused = answer.given().map(thrown).unwrap_or_default();
        if refused.is_empty() {
            let is_awaited = answer.given().is_some() && !seen.seen().never_called.is_empty();
            let called = if is_awaited { class.method_names(input.text()) } else { Vec::new() };
            let mut seen = seen.seen();
            seen.never_called.retain(|it| !called.contains(it));
            seen.answered += u64::from(answer.given().is_some());
            seen.has_stalled |= answer.given().is_none() && input.atoms() <= BULK_ATOMS;
            return Ok(Some((input, answer)));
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

/// A reference may also loop for ever on such a call. Waiting that out on every input would leave
/// no search, so the user is asked to state the precondition.
fn answer(worker: &mut Worker, input: &Input, ask: Ask) -> Step<Option<Answer>> {
    if !is_tiny(&input.case) || ask == Ask::Afresh {
        return worker.answer(input, ask, Duration::ZERO);
    }
    // The end of a turn must not hide that.
    let cutoff = worker.programs.cutoff.take();
    let answer = worker.answer(input, Ask::Briefly(PATIENCE), Duration::ZERO);
    let limits = Limits { time: FULL_TIME, ..HELPER };
    let run = matches!(answer, Ok(Some(Answer::TooSlow)))
        .then(|| worker.programs.run(Role::Reference(0), input.text(), true, &limits));
    worker.programs.cutoff = cutoff;
    let Some(run) = run.transpose()? else { return answer };
    let mut trouble = match run.ending {
        Ending::Finished => return Ok(Some(Answer::Given(run.stdout.into()))),
        _ => failed(message!("the-reference"), &run),
    };
    let help = run.cause().is_none().then(|| message!("state-precondition"));
    trouble.diagnostic = trouble.diagnostic.with_help(help);
    Err(trouble.showing(message!("input"), input.text()).into())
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
    if helpers.checked_reference.get_or_init(build).is_none() {
        return Ok(Vec::new());
    }
    let request = worker.programs.request(Role::Reference(0), input.text(), None)?;
    let (call, limits) = (
        Call::Input { input: request.as_bytes(), fresh: true },
        Limits { time: PATIENCE, ..HELPER },
    );
    let run = with_thrown_call(worker.programs.call(Role::CheckedReference, call, &limits)?);
    Ok(thrown(&run.stdout))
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
    // With no answer, the input is trusted only if no call has been seen that is not allowed.
    let seen = setup.prepared.preconditions.seen();
    let has_refusals = !seen.left_out.is_empty();
    let may_be_illegal = has_refusals || seen.has_stalled || seen.answered < FAIR_INPUTS;
    let throws_too = has_refusals && outcome.run.cause().is_some_and(|it| it != Cause::Exhausted);
    let weight = if throws_too { Weight::Excused } else { Weight::Shown };
    let is_unknown = outcome.answer.given().is_none() && may_be_illegal;
    Ok(is_unknown.then(|| (message!("calls-unchecked"), weight)))
}
