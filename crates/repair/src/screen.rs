//! Running edits on tests: every edit on one failing test, and those that mend it on more.

use std::sync::Mutex;
use std::time::Duration;

use itertools::interleave;
use turnwise_runner::Choice;

use crate::build::batches;
use crate::corpus::{Corpus, Entry};
use crate::edits::Edit;
use crate::lab::{Bench, Lab, Step, Stopped, share};
use crate::program::Program;

/// An edit that has mended a failing test.
#[derive(Clone)]
pub struct Candidate {
    pub edit: Edit,
    /// Of the failing tests that it ran on, how many it mended.
    pub mended: Share,
    /// Of the passing ones, how many it broke.
    pub broken: Share,
    pub standing: Standing,
    /// Whether it is one of two edits that reach this standing only together.
    pub needs_second_edit: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub count: u32,
    pub of: u32,
}

/// How far a candidate has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It fails some test.
    Partial,
    /// It passes the panel.
    Plausible,
    /// It passes the corpus.
    Survivor,
    /// It passes a new search.
    Verified,
}

/// What is to be screened, and for how long.
pub struct Screening<'a> {
    pub program: &'a Program<'a>,
    pub corpus: &'a Corpus,
    /// The likeliest first.
    pub edits: &'a [Edit],
    pub deadline: Duration,
}

/// What the benches of a screening tell each other.
#[derive(Default)]
struct Progress<'a> {
    tried: u64,
    /// The places of the edits that have passed the corpus.
    survivors: Vec<usize>,
    /// What has broken one edit is likely to break the next.
    refuting_tests: Vec<&'a Entry>,
}

impl Share {
    pub fn add(&mut self, is_counted: bool) {
        (self.count, self.of) = (self.count + u32::from(is_counted), self.of + 1);
    }

    pub fn fraction(self) -> f32 {
        self.count as f32 / self.of.max(1) as f32
    }
}

impl Candidate {
    fn new(edit: Edit) -> Self {
        let (mended, broken) = Default::default();
        Self { edit, mended, broken, standing: Standing::Plausible, needs_second_edit: false }
    }

    /// Takes note of its run on a test, which the solution fails or passes.
    pub fn note(&mut self, was_failing: bool, passes: bool) {
        if was_failing {
            self.mended.add(passes);
        } else {
            self.broken.add(!passes);
        }
        self.standing = if passes { self.standing } else { Standing::Partial };
    }

    /// Whether it breaks most tests, or has mended only the one that it had to.
    fn is_hopeless(&self) -> bool {
        let Self { mended, broken, .. } = self;
        (broken.count >= 2 && 2 * broken.count > broken.of) || (mended.of >= 5 && mended.count == 1)
    }
}

impl Screening<'_> {
    /// Runs `visit` on each edit in turn, and returns what it gives. It ends at the deadline, or at an
    /// edit that is not wanted. `failing` is a test that the solution fails.
    pub fn each<R: Send>(
        &self,
        lab: &mut Lab,
        failing: &Entry,
        is_wanted: impl Fn(usize) -> bool + Sync,
        visit: impl Fn(&mut dyn Bench, usize, Choice) -> Step<Option<R>> + Sync,
    ) -> Vec<(usize, R)> {
        let Self { program, corpus, edits, deadline } = *self;
        let (clock, batches) =
            (lab.clock, batches(program, edits, lab.benches.len(), failing.time));
        let go_on = |index| (clock() < deadline && is_wanted(index)).then_some(()).ok_or(Stopped);
        let is_sound = |bench: &mut dyn Bench| {
            Ok(corpus.is_costly(failing) || !failing.is_passed(bench, Choice::default(), false)?)
        };
        share(&mut lab.benches, &batches, |bench, batch, results| {
            go_on(batch.first())?;
            batch.each(bench, (program, edits), &is_sound, &mut |bench, index, variant| {
                go_on(index)?;
                let result = visit(bench, index, Choice { variant, ..Choice::default() })?;
                results.extend(result.map(|it| (index, it)));
                Ok(())
            })
        })
    }

    /// The edits that mend the `nth` of the panel's failing tests, by their places, and how many edits
    /// were run. Once one has passed the corpus, less likely ones are tried only until `rivals_until`.
    pub fn candidates(
        &self,
        lab: &mut Lab,
        nth: usize,
        rivals_until: Duration,
    ) -> (Vec<(usize, Candidate)>, u64) {
        let (mut failing, mut passing) = self.corpus.panel();
        let Some(first) = (nth < failing.len()).then(|| failing.remove(nth)) else {
            return (Vec::new(), 0);
        };
        // Where the failing test is costly, an edit must first show that it does no harm.
        let harmless = if self.corpus.is_costly(first) { passing.len().div_ceil(2) } else { 0 };
        let required = Vec::from_iter(passing.drain(..harmless).chain([first]));
        let refuting_tests = self.corpus.refuting_tests.iter().collect();
        let (clock, shared) =
            (lab.clock, Mutex::new(Progress { refuting_tests, ..<_>::default() }));
        let progress = || shared.lock().expect("nothing panics while it is held");
        let is_wanted =
            |index| clock() < rivals_until || progress().survivors.iter().all(|&it| it > index);
        let found = self.each(lab, first, is_wanted, |bench, index, choice| {
            progress().tried += 1;
            for entry in &required {
                if !entry.is_passed(bench, choice, false)? {
                    return Ok(None);
                }
            }
            let mut candidate = Candidate::new(self.edits[index].clone());
            required.iter().for_each(|it| candidate.note(it.fails, true));
            for entry in interleave(&passing, &failing) {
                let is_flawless = candidate.standing == Standing::Plausible;
                candidate.note(entry.fails, entry.is_passed(bench, choice, is_flawless)?);
                if candidate.is_hopeless() {
                    break;
                }
            }
            // A second survivor on one line would tell nothing new.
            let outdoes = |&it: &usize| it < index && self.edits[it].line == candidate.edit.line;
            if candidate.standing == Standing::Partial || progress().survivors.iter().any(outdoes) {
                return Ok(Some(candidate));
            }
            let known = progress().refuting_tests.clone();
            for (place, entry) in known.iter().copied().chain(self.corpus.quick()).enumerate() {
                if !entry.is_passed(bench, choice, true)? {
                    progress().refuting_tests.extend((place >= known.len()).then_some(entry));
                    candidate.note(entry.fails, false);
                    return Ok(Some(candidate));
                }
            }
            progress().survivors.push(index);
            Ok(Some(Candidate { standing: Standing::Survivor, ..candidate }))
        });
        (found, progress().tried)
    }
}
