//! The sources that are really run: with probes in them, or with many edits at once.

pub mod probes;
mod schemata;

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::time::Duration;

use turnwise_runner::Loaded;
use turnwise_syntax::Language;

use crate::edits::Edit;
use crate::lab::{Bench, Step};
use crate::program::Program;
use crate::tuning::batches::{ALONE, BYTES, CPP_ALONE, FEW, RETRIES};
use crate::tuning::time::GLANCE;

/// Edits that one bench builds and runs, by their places in a list.
pub enum Batch {
    /// It is a source of its own.
    Apart(usize),
    /// They are the variants of one source.
    Together(Vec<usize>),
}

/// Splits edits into batches, which keep their order as far as they can. Each takes `run` to try.
pub fn batches(program: &Program, edits: &[Edit], benches: usize, run: Duration) -> Vec<Batch> {
    if !program.language().is_typed() {
        return (0..edits.len()).map(Batch::Apart).collect();
    }
    // A batch that ran for long would keep likelier edits from the other benches.
    let most = (GLANCE.div_duration_f64(run) as usize).max(FEW).min(edits.len().div_ceil(benches));
    let alone = if program.language() == Language::Cpp { CPP_ALONE } else { ALONE };
    let (mut batches, mut last, mut open, mut bytes, mut room) =
        (Vec::new(), Vec::new(), None, 0, alone);
    for (index, edit) in edits.iter().enumerate() {
        let Some(size) = schemata::size(program, edit).filter(|&it| it < BYTES / 4) else {
            if room > 0 { &mut batches } else { &mut last }.push(Batch::Apart(index));
            room = room.saturating_sub(1);
            continue;
        };
        match open.map(|place| &mut batches[place]) {
            Some(Batch::Together(batch)) if batch.len() < most && bytes + size < BYTES => {
                batch.push(index);
            }
            _ => {
                (open, bytes, room) = (Some(batches.len()), 0, alone);
                batches.push(Batch::Together(vec![index]));
            }
        }
        bytes += size;
    }
    batches.extend(last.into_iter().take(4 * alone));
    batches
}

impl Batch {
    pub fn first(&self) -> usize {
        match self {
            Self::Apart(index) => *index,
            Self::Together(batch) => batch[0],
        }
    }

    /// Calls `visit` with each edit that compiles and its variant, while it is loaded. `is_sound` is
    /// asked whether variant 0 of a new source, which has no edit, behaves as the solution does.
    pub fn each(
        &self,
        bench: &mut dyn Bench,
        (program, edits): (&Program, &[Edit]),
        is_sound: &dyn Fn(&mut dyn Bench) -> Step<bool>,
        visit: &mut dyn FnMut(&mut dyn Bench, usize, u32) -> Step<()>,
    ) -> Step<()> {
        let mut parts = match self {
            Self::Together(batch) => vec![batch.clone()],
            &Self::Apart(index) => {
                let source = edits[index].applied_to(program.tree.text());
                return match bench.load(&probes::runnable(program.language(), source, false))? {
                    Loaded::Ready => visit(bench, index, 0),
                    Loaded::Refused(_) => Ok(()),
                };
            }
        };
        for _ in 0..=RETRIES {
            let Some(mut part) = parts.pop() else { break };
            let (source, variants) = schemata::source(program, part.iter().map(|&it| &edits[it]));
            let refused = match bench.load(&source)? {
                Loaded::Ready if is_sound(bench)? => {
                    part.iter()
                        .zip(variants)
                        .try_for_each(|(&index, variant)| visit(bench, index, variant as u32))?;
                    continue;
                }
                Loaded::Ready => HashSet::new(),
                Loaded::Refused(lines) => owners(&source, &lines),
            };
            if refused.is_empty() && part.len() > 1 {
                // An error elsewhere comes from a change to the flow, as when a variable is left unset.
                let (safe, risky): (Vec<_>, _) =
                    part.iter().partition(|&&it| !edits[it].changes_flow(program));
                let halves = || (part[..part.len() / 2].to_vec(), part[part.len() / 2..].to_vec());
                let (first, second) =
                    if safe.is_empty() || risky.is_empty() { halves() } else { (safe, risky) };
                parts.extend([second, first]);
            } else if !refused.is_empty() {
                let mut variants = variants.iter();
                part.retain(|_| variants.next().is_some_and(|it| !refused.contains(it)));
                parts.extend((!part.is_empty()).then_some(part));
            }
        }
        Ok(())
    }
}

/// Code on lines of its own, so that a compiler's error in it can be put down to this number.
fn owned(number: usize, code: &str) -> String {
    format!("\n/*turnwise {number}*/ {code}\n/*turnwise*/ ")
}

/// The numbers of the [`owned`] pieces that these lines are in.
pub fn owners(source: &str, lines: &[usize]) -> HashSet<usize> {
    let (lines, mut owner) = (HashSet::<&usize>::from_iter(lines), None);
    let each = source.lines().zip(1..).filter_map(|(line, number)| {
        if let Some(rest) = line.strip_prefix("/*turnwise") {
            owner = rest.split('*').next().and_then(|it| it.trim().parse().ok());
        }
        owner.filter(|_| lines.contains(&number))
    });
    each.collect()
}
