//! Whether a search has tried enough for a pass to mean anything.

use turnwise_shape::Shape;
use turnwise_text::message;

use crate::concern::Concern;
use crate::context::{Context, Setup};
use crate::machine::making;
use crate::resolve::Trust;
use crate::search::{Reach, Search, Stream, Tally, product};
use crate::tuning::borrowed::LIKELY_CASES;
use crate::tuning::size::LONGEST_INPUT;
use crate::tuning::verdict::{FAIR_ANSWERS, FAIR_INPUTS, REACHED, THOROUGH_CASES};
use crate::{CATALOGUE, Warning};

/// What the search has left out, if anything. Most of that makes the verdict inconclusive.
pub fn shortfall(context: &Context, search: &Search) -> Option<Warning> {
    let (setup, tally) = (context.setup, &search.tally);
    let (ran, compared) = (tally.ran.count(), tally.compared.count());
    // A search that `--cases` has stopped early is not inconclusive for being short.
    let is_stopped = setup.options.effort.budget().is_none() && !search.has_run_dry();
    let stopped_before = |cases| is_stopped && ran < cases + setup.prepared.stored.len() as u64;
    let is_all = search.is_exhaustive() || setup.shape().is_some_and(|it| has_at_most(it, ran));
    if stopped_before(FAIR_INPUTS) && !is_all && tally.has_output {
        return None;
    }
    let is_brief = stopped_before(THOROUGH_CASES);
    let is_unswept = !is_all && !is_stopped && !search.has_swept();
    if ran < FAIR_INPUTS && !is_all && !is_stopped {
        let text = match (search.has_run_dry() && !is_unswept, &setup.resolved.inputs) {
            (false, _) => {
                return Some(Concern::CutShort.warning(message!("cut-short", inputs = ran)));
            }
            (_, inputs) if inputs.is_borrowed() => message!("few-in-folder"),
            (_, inputs) if inputs.generators() > 0 => message!("few-generated"),
            _ if setup.helpers.validator.is_some() => message!("few-valid"),
            _ => return trivial_answers(setup, tally),
        };
        return Some(Concern::FewInputs.warning(text.with("inputs", ran)));
    }
    let needs_limits = !is_all && (!is_brief || setup.shape().is_none());
    let unreached = needs_limits.then(|| unreached(context, search, is_unswept)).flatten();
    let unreached = unreached.filter(|it| !(is_brief && it.is_decisive));
    if is_unswept && unreached.is_some() {
        return unreached;
    }
    if compared < FAIR_ANSWERS.min(ran) {
        let text = message!("few-compared", compared = compared, inputs = ran);
        return Some(Concern::NoSureAnswers.warning(text));
    }
    let unswept = is_unswept.then(|| Concern::SweepCutShort.warning(message!("sweep-cut-short")));
    trivial_answers(setup, tally).or(unreached).or(unswept)
}

/// Whether sizes, one or the sides of a grid, have stayed well under their limits.
pub fn falls_short(reached: &[i64], limits: &[i64]) -> bool {
    let is_one_short =
        reached.iter().zip(limits).any(|(own, limit)| *own < limit.saturating_sub(1));
    is_one_short && product(reached) < REACHED.powi(limits.len() as i32) * product(limits)
}

fn has_at_most(shape: &Shape, inputs: u64) -> bool {
    let count = || Some(shape.every_input(FAIR_INPUTS)?.take(inputs as usize + 1).count() as u64);
    inputs < FAIR_INPUTS && shape.is_exact() && count().is_some_and(|count| count <= inputs)
}

fn trivial_answers(setup: &Setup, tally: &Tally) -> Option<Warning> {
    let is_exact = matches!(setup.resolved.inputs.trust, Trust::Exact);
    let text = match tally.has_output {
        false => message!("no-answers"),
        true if tally.answers.len() == 1 && tally.ran.count() > 1 && !is_exact => {
            message!("one-answer", inputs = tally.compared.count())
        }
        true => return None,
    };
    Some(Concern::TrivialAnswers.warning(text))
}

/// That a size has been kept from its limit, or that no limits are known. Someone else's tests may
/// stand in, once they have all run. A sample never does. While the first sweep is unfinished,
/// the cause is the time.
fn unreached(context: &Context, search: &Search, is_unswept: bool) -> Option<Warning> {
    let (setup, inputs) = (context.setup, &context.setup.resolved.inputs);
    let has_tests = inputs.generators() > 0 || inputs.examples.iter().any(|it| !it.is_sample);
    let stand_in = inputs.is_borrowed() && has_tests && search.has_finished(Stream::Own);
    let concern = match stand_in {
        _ if is_unswept => Concern::CutShort,
        true => Concern::LimitStoodIn,
        false => Concern::LimitMissed,
    };
    let Some(shape) = setup.shape() else {
        let tokens = search.tally.ran.largest().filter(|_| inputs.is_borrowed())?.tokens;
        return Some(concern.warning(match stand_in {
            _ if is_unswept => message!("cut-short", inputs = search.tally.ran.count()),
            true => message!("only-its-own", tokens = tokens),
            false => message!("only-samples", tokens = tokens),
        }));
    };
    let (reach, limits) = missed_limit(context, shape, &search.tally)?;
    let names = shape.size_names();
    let name = Vec::from_iter(reach.places.iter().map(|&it| &*names[it])).join(" × ");
    let text = match shape.gaps() {
        _ if is_unswept => message!("time-falls-short"),
        Some(gaps) if gaps.unlimited.contains(&name) => message!("assumed-falls-short"),
        _ if stand_in => message!("folder-falls-short"),
        _ if shape.is_learnt() => message!("learnt-falls-short"),
        _ if inputs.generators() > 0 => message!("generator-falls-short"),
        _ if setup.helpers.validator.is_some() => message!("validator-falls-short"),
        _ => message!("search-falls-short"),
    };
    let spell = |sizes: &[i64]| Vec::from_iter(sizes.iter().map(i64::to_string)).join(" × ");
    let text = text.with("name", name).with("reached", spell(&reach.best));
    Some(concern.warning(text.with("limit", spell(&limits))))
}

/// Sizes that have stayed short of what an input can have, and that.
fn missed_limit<'t>(
    context: &Context,
    shape: &Shape,
    tally: &'t Tally,
) -> Option<(&'t Reach, Vec<i64>)> {
    let short_of = |sizes: &[i64]| {
        let mut sizes = sizes.to_vec();
        if context.setup.unstated_count.is_some() {
            sizes[0] = sizes[0].min(LIKELY_CASES);
        }
        let mut limits = tally.reach.iter().map(|it| (it, it.among(&sizes)));
        limits.find(|(reach, limits)| falls_short(&reach.best, limits))
    };
    // A rule may keep a size below its bound. Finding that out means building the largest inputs.
    let by_bounds = short_of(&shape.size_bounds())?;
    let in_time =
        context.until(context.canceller, context.now() + context.budget().time_for_a_step());
    let mut peaks = shape.sizes_at_peaks(LONGEST_INPUT, |sizes| short_of(sizes).is_some());
    let missed = making(&in_time, || peaks.find_map(|sizes| short_of(&sizes)));
    missed.or(in_time.is_cancelled().then_some(by_bounds))
}
