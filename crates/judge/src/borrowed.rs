//! What someone else's problem says of an input: where it came from, and whether the judge would give it.

use turnwise_shape::Settings;
use turnwise_text::{Message, message};

use crate::context::Setup;
use crate::input::{Input, Origin};
use crate::tuning::borrowed::LIKELY_CASES;
use crate::tuning::size::LIKELY_BYTES;
use crate::worker::Outcome;
use crate::{CATALOGUE, Verdict, helpers};

/// Whether its output differs from the answer, where nothing can tell if it is another right one.
pub fn lacks_checker(setup: &Setup, outcome: &Outcome) -> bool {
    let is_undecided = setup.resolved.has_many_answers && setup.helpers.checker.is_none();
    is_undecided && outcome.verdict == Some(Verdict::WrongAnswer)
}

/// How many test cases an input has, if the statement does not limit them, and they are more, or hold
/// more, than a judge is likely to put in one input.
pub fn too_many_cases(setup: &Setup, input: &Input) -> Option<i64> {
    let (&cases, sizes) = setup.unstated_count.as_ref().and(input.case.sizes.split_first())?;
    // A size may cost its time and take no room, as a graph's lone vertices do.
    let in_all = cases.saturating_mul(sizes.iter().copied().max().unwrap_or(0)).unsigned_abs();
    let holds_too_much = cases > 1 && in_all.max(input.text().len() as u64) > LIKELY_BYTES;
    ((cases > LIKELY_CASES || holds_too_much) && source_of(setup, input).is_none()).then_some(cases)
}

/// The longest input with these settings that is worth waiting for.
pub fn longest_input(setup: &Setup, settings: &Settings) -> u64 {
    let has_many_cases = setup.unstated_count.as_ref().is_some_and(|it| !settings.keeps_least(it));
    // Its length is only estimated.
    if has_many_cases { LIKELY_BYTES / 2 } else { u64::MAX }
}

/// The answer that is stored for a single generator's input.
pub fn stored_answer<'a>(setup: &Setup<'a>, input: &Input) -> Option<&'a str> {
    let (inputs, Some(Origin::Generator { which, .. })) = (&setup.resolved.inputs, &input.origin)
    else {
        return None;
    };
    inputs.single_generators[which.checked_sub(inputs.seeded_generators)?]
}

/// A sentence on which of the folder's files an input is, or came from.
pub fn source_of(setup: &Setup, input: &Input) -> Option<Message> {
    let inputs = Some(&setup.resolved.inputs).filter(|it| it.is_borrowed())?;
    let Some(Origin::Generator { which, seed }) = input.origin else {
        return Some(message!("stored-in", file = inputs.file_of(input.text())?.as_path()));
    };
    let helper = setup.helpers.generators[which].source.name.clone();
    Some(match which < inputs.seeded_generators {
        true => message!("generated-by", helper = helper, seed = helpers::generator_seed(seed)),
        false => message!("printed-by", helper = helper),
    })
}
