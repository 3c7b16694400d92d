//! Signs that an accepted solution's answer means nothing.
//!
//! A validator may allow an input that the statement rules out. The references then print something
//! all the same, and may well agree on it.

use turnwise_runner::{Ending, Limits, Profile};
use turnwise_shape::Dictionary;
use turnwise_text::message;

use crate::concern::{Reason, Weight};
use crate::context::is_huge;
use crate::helpers::Role;
use crate::machine::Call;
use crate::resolve::Answers;
use crate::trouble::Step;
use crate::tuning::borrowed::LEAST_INFINITY;
use crate::tuning::run::{HELPER, PATIENCE};
use crate::tuning::size::BULK_ATOMS;
use crate::worker::{Outcome, Worker};
use crate::{CATALOGUE, Verdict, borrowed};

/// The infinities that a source has by name, or by `memset`.
const NAMED: [u128; 4] = [i32::MAX as u128, i64::MAX as u128, 0x3f3f_3f3f, 0x3f3f_3f3f_3f3f_3f3f];

/// Why the answer that a solution has missed cannot be trusted, if the input is not the folder's own.
pub fn answer(worker: &mut Worker, outcome: &Outcome) -> Step<Reason> {
    let is_own = borrowed::source_of(worker.context.setup, &outcome.input).is_some();
    let is_wrong = outcome.verdict == Some(Verdict::WrongAnswer);
    let Some(given) = outcome.answer.given().filter(|_| is_wrong && !is_own) else {
        return Ok(None);
    };
    let reason = skips_empty_word(worker, outcome, given)?;
    Ok(reason.or_else(|| infinity(worker, outcome, given)).or_else(|| undefined(worker, outcome)))
}

/// A program that reads by tokens takes the next value for an empty word.
fn skips_empty_word(worker: &mut Worker, outcome: &Outcome, given: &[u8]) -> Step<Reason> {
    let (setup, text) = (worker.context.setup, outcome.input.text());
    let has_gap = text.trim_end().lines().any(str::is_empty) && !is_huge(&outcome.input);
    if !has_gap || !setup.shape().is_some_and(|shape| shape.has_empty_word(text)) {
        return Ok(None);
    }
    let one_line = Vec::from_iter(text.split_ascii_whitespace()).join(" ") + "\n";
    let run = worker.programs.run(Role::Reference(0), &one_line, true, &HELPER)?;
    let helper = setup.helpers.references[0].source.name.clone();
    let is_blind = run.ending == Ending::Finished && run.stdout == given;
    Ok(is_blind.then(|| (message!("reference-skips-word", helper = helper), Weight::Excused)))
}

/// Where a statement promises that there is a way, a search that finds none prints its infinity.
fn infinity(worker: &Worker, outcome: &Outcome, given: &[u8]) -> Reason {
    let setup = worker.context.setup;
    let reference = setup.helpers.reference()?;
    let written = Dictionary::of(reference.source().and_then(|it| it.code())).numbers;
    // `1e9 + 7` is as usual as `1e9`.
    let is_written = |it: u128| written.iter().any(|&own| [it, it - 7].contains(&(own as u128)));
    let examples = setup.resolved.inputs.examples.iter().filter_map(|it| it.answer);
    let known = examples.flat_map(|it| numbers(it.as_bytes())).chain(numbers(&outcome.run.stdout));
    let (known, least) = (Vec::from_iter(known), outcome.input.case.magnitude.max(LEAST_INFINITY));
    let number = numbers(given)
        .filter(|&it| it > least.into() && (NAMED.contains(&it) || is_written(it)))
        .find(|it| !known.contains(it))?;
    let helper = setup.helpers.references[0].source.name.clone();
    let text = message!("reference-infinity", helper = helper, number = number.to_string());
    Some((text, Weight::Shown))
}

/// It may overrun an array, or overflow, at a size that the judge never gave. Finding that out takes
/// another build, so for a folder's reference, only a long input or a wide number in the solution's
/// output leads to it. One that the user has brought may never have been judged at all.
pub fn undefined(worker: &Worker, outcome: &Outcome) -> Reason {
    let (setup, programs) = (worker.context.setup, &worker.programs);
    let [only] = &setup.helpers.references[..] else { return None };
    let is_wide = numbers(&outcome.run.stdout).any(|it| i32::try_from(it).is_err());
    let is_accepted = setup.resolved.answers == Answers::Accepted;
    (!is_accepted || is_wide || outcome.input.atoms() > BULK_ATOMS).then_some(())?;
    let limits = Limits { time: PATIENCE, ..HELPER };
    let build = || setup.helpers.reference()?.in_profile(Profile::Checked, &programs.canceller);
    let checked = setup.helpers.checked_reference.get_or_init(build).as_ref()?;
    let request = programs.request(Role::Reference(0), outcome.input.text(), None).ok()?;
    let call = Call::Input { input: request.as_bytes(), fresh: true };
    let run = checked.runner().run(call, &limits, &programs.canceller).ok()?;
    let found = checked.findings(&run).into_iter().next()?;
    let (text, weight) = match is_accepted {
        true => (message!("reference-undefined"), Weight::Decisive),
        false => (message!("given-undefined"), Weight::Shown),
    };
    Some((text.with("helper", only.source.name.clone()).with("what", found.text), weight))
}

/// An output's whole numbers, without their signs.
fn numbers(output: &[u8]) -> impl Iterator<Item = u128> {
    let tokens = output.split(u8::is_ascii_whitespace).filter_map(|it| str::from_utf8(it).ok());
    tokens.filter_map(|it| it.parse().ok()).map(i128::unsigned_abs)
}
