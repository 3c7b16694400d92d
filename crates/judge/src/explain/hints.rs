//! What else may lie behind a failure, above all where the solution may be right after all.

use turnwise_problems::{AnyOrder, Convention};
use turnwise_runner::Ending;
use turnwise_text::{Message, message};

use crate::compare::{Reading, Rules, Spacing, readable, tokens};
use crate::confirm::Confirmed;
use crate::context::{QUOTABLE, Setup, is_huge};
use crate::helpers::generator_seed;
use crate::input::Origin;
use crate::notation::{items, pieces};
use crate::resolve::{Answers, Trust};
use crate::worker::Outcome;
use crate::{CATALOGUE, borrowed, function};

/// Numbers that agree to within this may differ only in how they were rounded.
const ROUNDING: f64 = 0.01;
/// The same for a whole answer, of up to so many digits.
const WHOLE: (f64, usize) = (1e-9, 8);
/// A program that takes seconds on an input with at most this many atoms, and no number above the
/// second figure, is probably in an endless loop.
const TINY: (u64, u64) = (40, 1000);

/// `is_named` says that a known mistake explains the failure.
pub fn on_output(setup: &Setup, outcome: &Outcome, is_named: bool) -> Vec<Message> {
    let (difference, answer) = (outcome.difference(), outcome.answer.given());
    let objection = outcome.objection.as_ref().filter(|words| !words.is_empty());
    let in_place =
        setup.caller.as_ref().filter(|_| difference.is_some()).and_then(|it| it.changes_in_place());
    let hints = [
        outcome.input.has_several_calls().then(|| message!("one-process")),
        wrong_call(setup, outcome),
        (difference.is_some() && has_cycle(setup, outcome)).then(|| message!("has-cycle")),
        in_place.clone(),
        objection.map(|words| message!("checker-says", words = words)),
        difference.filter(|it| it.is_spacing()).map(|_| match setup.rules.spacing {
            Spacing::Baekjoon => message!("baekjoon-spacing"),
            Spacing::Layout => message!("layout-counts"),
            Spacing::Exact | Spacing::Ignored => message!("exact-spacing"),
        }),
        (answer.filter(|_| {
            is_users(setup)
                // A package has said what it forgives.
                && setup.definition().convention == Convention::Own
                && !is_named
                && in_place.is_none()
                && difference.is_some_and(|it| !it.is_spacing())
        }))
        .and_then(|answer| {
            let output = &outcome.run.stdout;
            other_order(setup, answer, output).or_else(|| forgivable(setup.rules, answer, output))
        }),
    ];
    hints.into_iter().flatten().collect()
}

/// Which of a class's calls is the first to give a wrong result.
fn wrong_call(setup: &Setup, outcome: &Outcome) -> Option<Message> {
    let class =
        setup.caller.as_ref().filter(|it| it.is_class() && !outcome.input.has_several_calls())?;
    let [expected, actual] = [outcome.answer.given()?, &outcome.run.stdout].map(readable);
    let as_lists = [&expected, &actual]
        .map(|text| items(text).into_iter().map(|it| format!("[{}]", &text[it])));
    let [right, given] = as_lists;
    let differs = |(a, b): (String, String)| {
        setup.rules.first_wrong_token(a.as_bytes(), b.as_bytes()).is_some()
    };
    let place = outcome.difference().and(right.zip(given).position(differs))?;
    let call = class.method_call(outcome.input.text(), place.checked_sub(1)?)?;
    Some(message!("wrong-call", number = place, call = &call[..call.floor_char_boundary(QUOTABLE)]))
}

fn has_cycle(setup: &Setup, outcome: &Outcome) -> bool {
    let output = readable(&outcome.run.stdout);
    setup.caller.is_some() && pieces(&output).any(|it| &output[it] == "cycle")
}

/// The option that would forgive the output, if only its order is wrong.
fn other_order(setup: &Setup, answer: &[u8], output: &[u8]) -> Option<Message> {
    let would_pass = |order: &AnyOrder| {
        let unordered =
            function::levels(Some(*order), [setup.caller.as_deref(), setup.helpers.caller()]);
        Rules { unordered, ..setup.rules }.first_wrong_token(answer, output).is_none()
    };
    Some(match [AnyOrder::Outer, AnyOrder::All].into_iter().find(would_pass)? {
        AnyOrder::Outer => message!("outer-order"),
        AnyOrder::All => message!("inner-order"),
    })
}

/// For an input that the search has made.
pub fn on_input(setup: &Setup, confirmed: &Confirmed) -> Vec<Message> {
    let (problem, outcome, is_users) = (setup.definition(), &confirmed.outcome, is_users(setup));
    let is_empty = outcome.answer.given().is_some_and(|answer| answer.trim_ascii().is_empty());
    let seed = match outcome.input.origin {
        Some(Origin::Generator { seed, .. }) if is_users && is_huge(&outcome.input) => {
            Some(generator_seed(seed))
        }
        _ => None,
    };
    let is_stored = setup.prepared.stored.iter().any(|it| it.input.id == outcome.input.id);
    let hints = [
        (is_empty && setup.resolved.answers == Answers::Given).then(|| message!("no-answer")),
        confirmed.is_erratic.then(|| message!("erratic")),
        seed.map(|seed| message!("generated-from", seed = seed)),
        borrowed::source_of(setup, &outcome.input).filter(|_| is_huge(&outcome.input)),
        where_to_compare(setup, outcome),
        (is_users && problem.input.is_some() && !is_empty && !is_stored)
            .then(|| message!("check-legal")),
    ];
    hints.into_iter().flatten().collect()
}

/// For someone else's problem, whose answer this is, and where the statement is.
fn where_to_compare(setup: &Setup, outcome: &Outcome) -> Option<Message> {
    let Trust::Borrowed { folder, link } = setup.resolved.inputs.trust else { return None };
    let text = match (&setup.helpers.references[..], outcome.answer.given()) {
        ([], _) | (_, None) => message!("compare-with-statement"),
        ([only], _) => message!("one-reference", helper = only.source.name.clone()),
        _ => message!("references-agree"),
    };
    Some(text.with("source", link.map_or_else(|| folder.display().to_string(), String::from)))
}

fn is_users(setup: &Setup) -> bool {
    matches!(setup.resolved.inputs.trust, Trust::Users)
}

/// For a time-out that no growth explains.
pub fn why_no_end(outcome: &Outcome) -> Option<Message> {
    let case = &outcome.input.case;
    match outcome.run.ending {
        Ending::OutOfWallTime => Some(message!("was-waiting")),
        _ => (case.weight.atoms <= TINY.0 && case.magnitude <= TINY.1).then(|| message!("endless")),
    }
}

/// The option that would accept the output, if it looks like one that a judge might.
fn forgivable(rules: Rules, answer: &[u8], output: &[u8]) -> Option<Message> {
    let would_pass = |rules: Rules| rules.first_wrong_token(answer, output).is_none();
    let has_fraction = |text: &[u8]| text.contains(&b'.');
    let first_line = |text: &[u8]| text.split(|&byte| byte == b'\n').next().map(<[u8]>::to_vec);
    let (expected, actual) = (tokens(answer).count(), tokens(output).count());
    let is_word = |text: &[u8]| !text.iter().any(u8::is_ascii_digit);
    let is_alike = match (expected, actual) {
        (0, _) | (_, 0) => false,
        _ if rules.reading != Reading::Tokens => false,
        (1, 1) => is_word(answer) && answer.trim_ascii().len() == output.trim_ascii().len(),
        _ => expected == actual || first_line(answer) == first_line(output),
    };
    // Beside a whole answer, a fraction or a lost digit more often comes of `/` in place of `//`.
    let tolerance = match has_fraction(answer) {
        true => Some(ROUNDING),
        false => (has_fraction(output) && tokens(answer).all(|it| it.len() <= WHOLE.1))
            .then_some(WHOLE.0),
    };
    if would_pass(Rules { ignore_case: true, ..rules }) {
        Some(message!("letter-case"))
    } else if tolerance.is_some()
        && would_pass(Rules { tolerance: tolerance.map(Into::into), ..rules })
    {
        Some(message!("rounding"))
    } else {
        is_alike.then(|| message!("second-answer"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_difference_that_a_judge_may_forgive_gets_its_option() {
        for (answer, output, id) in [
            ("1", "1.0", Some("rounding")),
            ("0.333333", "0.33", Some("rounding")),
            ("Yes", "YES", Some("letter-case")),
            ("1 3", "2 2", Some("second-answer")),
            ("Yes\n1 2", "Yes\n3", Some("second-answer")),
            ("1000", "1001", None),
            ("101", "101.5", None),
            ("9053813859019746", "9053813859019748.0", None),
            ("Yes", "No", None),
            ("1 2", "", None),
        ] {
            let hint = forgivable(Rules::default(), answer.as_bytes(), output.as_bytes());
            assert_eq!(hint.as_ref().map(Message::id), id, "{answer} {output}");
        }
    }
}
