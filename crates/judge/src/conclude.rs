//! What a search that found no failure has shown: a pass, or the reasons why it is inconclusive.

use std::cmp::Reverse;

use turnwise_shape::{Settings, Shape};
use turnwise_text::{Message, message};

use crate::audit::Undefined;
use crate::concern::{Concern, Weight};
use crate::context::{Context, Setup, is_huge};
use crate::doubt::Doubt;
use crate::evidence::{falls_short, shortfall};
use crate::input::spell;
use crate::limits::Resource;
use crate::resolve::Answers;
use crate::search::{Costs, Extent, Search, Tally};
use crate::tuning::MB;
use crate::tuning::size::LONGEST_INPUT;
use crate::tuning::verdict::{TINIEST, WARN_FROM};
use crate::worker::Outcome;
use crate::{CATALOGUE, Coverage, Report, Trouble, Warning};

/// What happened beside the search itself.
#[derive(Default)]
pub struct SearchNotes {
    pub is_cancelled: bool,
    /// Of the failures that cannot be blamed on the solution, the weightiest and then the shortest.
    pub doubt: Option<Doubt>,
    pub undefined: Vec<Undefined>,
}

impl SearchNotes {
    pub fn add(&mut self, new: Doubt) {
        let rank = |it: &Doubt| (Reverse(it.weight), it.outcome.input.text().len());
        self.doubt = self.doubt.take().into_iter().chain([new]).min_by_key(rank);
    }

    pub fn is_in_doubt(&self) -> bool {
        self.doubt.as_ref().is_some_and(|doubt| doubt.weight > Weight::Excused)
    }
}

/// A report on what a search has run, with no verdict yet.
pub fn report_of(context: &Context, search: &Search) -> Report {
    Report {
        seed: context.setup.options.seed,
        sizes: context.setup.named(&search.tally.ran.ranges),
        coverage: coverage(context.setup, search),
        allowed: context.allowed,
        ..Report::default()
    }
}

fn coverage(setup: &Setup, search: &Search) -> Coverage {
    let tally = &search.tally;
    let largest = |extent: &Extent| {
        let sizes = extent.largest_together().into_iter().filter(|sizes| !sizes.is_empty());
        sizes.map(|sizes| setup.named(sizes)).collect()
    };
    let longest = setup.shape().map(|it| it.length(&Settings::default(), it.largest_size()));
    Coverage {
        inputs: tally.ran.count(),
        compared: tally.compared.count(),
        answers: tally.answers.len() as u64,
        largest: largest(&tally.ran),
        largest_compared: largest(&tally.compared),
        longest_bytes: tally.longest_bytes,
        is_capped: longest.is_some_and(|bytes| bytes > LONGEST_INPUT + LONGEST_INPUT / 10),
        is_exhaustive: search.is_exhaustive(),
    }
}

pub fn conclude(
    context: &Context,
    search: &Search,
    notes: &SearchNotes,
    report: &mut Report,
) -> Result<(), Trouble> {
    let (setup, tally) = (context.setup, &search.tally);
    if tally.ran.count() == 0 && notes.doubt.is_none() && search.has_swept() {
        return Err(message!("nothing-valid").into());
    }
    report.coverage.is_exhaustive &= notes.doubt.is_none();
    report.warnings.extend(notes.doubt.clone().map(|Doubt { outcome, reason, weight }| {
        let concern = match (setup.resolved.answers, weight > Weight::Excused) {
            (Answers::Given, true) if outcome.is_in_doubt() => Concern::SharedCrash,
            (Answers::Given, true) => Concern::NoSureAnswers,
            (Answers::Given, false) => Concern::ReferenceGap,
            (_, true) => Concern::FolderInDoubt,
            (_, false) => Concern::FolderFault,
        };
        let input = (!is_huge(&outcome.input)).then(|| setup.shown(&outcome.input.case));
        Warning { input, ..warning_about(setup, &outcome, concern, reason) }
    }));
    report
        .warnings
        .extend(Resource::ALL.into_iter().filter_map(|it| near_limit(context, &search.costs, it)));
    report.warnings.extend(match notes.is_cancelled {
        true => Some(Concern::Cancelled.warning(message!("cancelled"))),
        // The verdict is inconclusive already. Inputs in doubt are not in the tally, so a warning
        // that the limits were not reached would mislead.
        false if notes.is_in_doubt() => None,
        false if setup.resolved.answers == Answers::Examples => {
            let text = message!("only-examples", examples = tally.compared.count());
            Some(Concern::NoSureAnswers.warning(text))
        }
        false => shortfall(context, search),
    });
    report.warnings.extend(setup.prepared.preconditions.warning());
    let has_more =
        setup.options.effort.budget().is_some() && !search.is_exhaustive() && !search.has_run_dry();
    let is_thin =
        has_more && setup.searchable_shape().is_some() && tally.ran.count() < TINIEST as u64;
    report.notes.extend(is_thin.then(|| message!("few-tiny")));
    let gaps = setup.shape().and_then(Shape::gaps).cloned().unwrap_or_default();
    for (name, sizes) in report.sizes.iter().filter(|it| gaps.unlimited.contains(&it.0)) {
        report.notes.push(message!("assumed-limit", name = name, limit = *sizes.end()));
    }
    report.warnings.extend(gaps.hard_check.map(|line| {
        Concern::LittleVariety.warning(message!("hard-check", line = line.to_string()))
    }));
    report.warnings.extend(gaps.few_decimals.map(|(name, decimals)| {
        Concern::LittleVariety.warning(message!("few-decimals", name = name, decimals = decimals))
    }));
    report.warnings.extend(notes.undefined.iter().map(|it| {
        let concern = match it.outcome.was_compared() {
            true => Concern::UndefinedBesideRightOutput,
            false => Concern::UndefinedUnanswered,
        };
        warning_about(setup, &it.outcome, concern, it.text())
    }));
    report
        .warnings
        .extend(unanswered(setup, tally).filter(|_| setup.resolved.answers != Answers::Examples));
    report.warnings.extend(tally.reference_crash.as_ref().map(|outcome| {
        let text = message!("reference-crashed", inputs = tally.reference_crashes);
        warning_about(setup, outcome, Concern::ReferenceGap, text)
    }));
    report.warnings.extend(tally.other_spacing.as_ref().map(|outcome| {
        warning_about(setup, outcome, Concern::SpacingForgiven, message!("other-spacing"))
    }));
    report.notes.extend(tally.other_encoding.as_ref().map(|_| message!("other-encoding")));
    Ok(())
}

fn warning_about(setup: &Setup, outcome: &Outcome, concern: Concern, text: Message) -> Warning {
    let text = text.with("input", setup.describe(&outcome.input.case));
    Warning { command: setup.command(&outcome.input), ..concern.warning(text) }
}

pub fn near_limit(context: &Context, costs: &Costs, resource: Resource) -> Option<Warning> {
    let allowed = context.allowed;
    let outcome = costs.peak(resource)?;
    let share = Some(allowed.share(resource, &outcome.run)).filter(|&share| share >= WARN_FROM)?;
    let is_over = share > 1.0 && !(resource == Resource::Memory && allowed.is_memory_guessed);
    let (over, near, text) = match resource {
        Resource::Time => {
            let used = format!("{:.2}", outcome.run.time.as_secs_f64());
            let text =
                if is_over { message!("over-time-limit") } else { message!("near-time-limit") };
            let text =
                text.with("used", used).with("limit", allowed.time.as_secs_f64().to_string());
            (Concern::OverTimeLimit, Concern::NearTimeLimit, text)
        }
        Resource::Memory => {
            let used = outcome.run.memory + allowed.memory_limit - allowed.memory;
            let used = format!("{:.1}", used as f64 / MB as f64);
            let text =
                if is_over { message!("over-memory-limit") } else { message!("near-memory-limit") };
            let text = text.with("used", used).with("limit", allowed.memory_limit / MB);
            (Concern::OverMemoryLimit, Concern::NearMemoryLimit, text)
        }
    };
    Some(warning_about(context.setup, outcome, if is_over { over } else { near }, text))
}

/// That answers were not compared up to the largest sizes, or not on every kind of input.
fn unanswered(setup: &Setup, tally: &Tally) -> Option<Warning> {
    let (compared, ran) = (tally.compared.largest()?, tally.ran.largest()?);
    let mut ranges = tally.compared.ranges.iter().zip(&tally.ran.ranges);
    let is_short = falls_short(&[compared.atoms as i64], &[ran.atoms as i64])
        || ranges.any(|(compared, ran)| falls_short(&[*compared.end()], &[*ran.end()]));
    let text = match is_short {
        true if compared.sizes.is_empty() => {
            message!("compared-up-to", sizes = message!("tokens", tokens = compared.tokens))
        }
        true => {
            let each =
                tally.compared.largest_together().into_iter().map(|it| spell(&setup.named(it)));
            message!("compared-up-to", sizes = each.collect::<Vec<_>>().join("; "))
        }
        false if tally.unanswered == 0 => return None,
        false => message!("reference-too-slow", inputs = tally.unanswered),
    };
    Some(Concern::ReferenceGap.warning(text))
}
