//! The search for one edit that mends a source.

pub mod evidence;
mod order;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use turnwise_text::Message;

use crate::corpus::{Corpus, Entry};
use crate::edits::{Edit, Hints, Round};
use crate::forcing::{Forced, force};
use crate::lab::{Lab, Verified};
use crate::program::Program;
use crate::screen::{Candidate, Screening, Standing};
use crate::tuning::time::{BUDGET, GLANCE};

pub struct Search<'a> {
    pub program: &'a Program<'a>,
    /// The user's source. `program` is parsed from a copy in which unused Java code is blanked out.
    pub source: &'a str,
    pub corpus: Corpus,
    pub candidates: Vec<Candidate>,
    pub forced: Vec<Forced>,
    /// By statement. `None` if it is not known what runs.
    pub suspicion: Option<HashMap<usize, f32>>,
    /// How many edits have run, and how long that took.
    pub effort: (u64, Duration),
    pub hints: &'a Hints,
    /// The lines that a check or a crash points at, and those that declare what they use.
    pub pointed_at: HashSet<usize>,
}

/// How a search has ended.
pub enum Found {
    Nothing,
    /// An edit has passed all that it could be tried on, but that was too little to offer it.
    Untested,
    /// The source with the edit, and how that was tested.
    Fix(String, Vec<Message>),
}

impl<'a> Search<'a> {
    pub fn new(
        (program, source): (&'a Program<'a>, &'a str),
        corpus: Corpus,
        hints: &'a Hints,
        lines: &[usize],
    ) -> Self {
        let mut pointed_at = HashSet::from_iter(lines.iter().copied());
        // Twice, since an array's size is often a constant from another line.
        for _ in 0..2 {
            let used = program
                .variables
                .iter()
                .filter(|it| it.mentions.iter().any(|it| pointed_at.contains(&it.line())));
            pointed_at.extend(Vec::from_iter(used.map(|it| it.origin.line())));
        }
        let (suspicion, (candidates, forced, effort)) = (corpus.suspicion(), Default::default());
        Self { program, source, corpus, candidates, forced, suspicion, effort, hints, pointed_at }
    }

    /// Tries the slips that learners make, on every line that a failing test runs.
    pub fn slips(&mut self, lab: &mut Lab, deadline: Duration) -> (Found, Vec<Edit>) {
        let edits = self.edits(lab, Round::Slips, self.places());
        self.screen(lab, &edits, 0, deadline);
        (self.verify_best(lab), edits)
    }

    /// All that one edit can do.
    pub fn run(&mut self, lab: &mut Lab) -> Found {
        let deadline = halfway(lab);
        let (found, mut slips) = self.slips(lab, deadline);
        if !matches!(found, Found::Nothing) {
            return found;
        }
        let nodes = self.places().into_iter().map(|it| it.node);
        self.forced = force(lab, self.program, &self.corpus, nodes);
        // The counterexample may be a special case. What mends another test is evidence too.
        let known = HashSet::<_>::from_iter(self.candidates.iter().map(|it| &it.edit.changes));
        slips.retain(|it| !known.contains(&it.changes));
        self.screen(lab, &slips, 1, deadline);

        let rewrites = self.edits(lab, Round::Rewrites, self.suspects());
        self.screen(lab, &rewrites, 0, halfway(lab));
        self.verify_best(lab)
    }

    /// The most natural of the candidates that have come furthest, if they have passed the corpus.
    pub fn best(&self) -> Option<&Candidate> {
        let open = self.open().into_iter().map(|it| &self.candidates[it]);
        open.rev().max_by_key(|it| it.standing).filter(|it| it.standing >= Standing::Survivor)
    }

    /// The places of the candidates that have failed no test, the most natural first.
    fn open(&self) -> Vec<usize> {
        let open =
            self.candidates.iter().enumerate().filter(|it| it.1.standing > Standing::Partial);
        let mut open = Vec::from_iter(open.map(|it| (it.0, evidence::unlikeliness(self, it.1))));
        open.sort_by(|a, b| a.1.total_cmp(&b.1));
        open.into_iter().map(|it| it.0).collect()
    }

    /// Adds the edits that mend the `nth` of the panel's failing tests to the candidates.
    fn screen(&mut self, lab: &mut Lab, edits: &[Edit], nth: usize, deadline: Duration) {
        let (start, program, corpus) = (lab.now(), self.program, &self.corpus);
        // Rivals on other lines are worth knowing, but testing the fix is worth more.
        let rivals_until = if lab.is_repeatable { deadline } else { start + GLANCE };
        let screening = Screening { program, corpus, edits, deadline };
        let (found, tried) = screening.candidates(lab, nth, rivals_until);
        self.candidates.extend(found.into_iter().map(|it| it.1));
        self.effort = (self.effort.0 + tried, self.effort.1 + (lab.now() - start));
    }

    /// Holds the most natural candidate that passes the corpus to a new search, and then the next.
    fn verify_best(&mut self, lab: &mut Lab) -> Found {
        while lab.now() < BUDGET
            && let Some(&best) = self.open().first()
        {
            if self.candidates[best].standing == Standing::Plausible {
                self.screen_again(lab);
                continue;
            }
            let source = self.candidates[best].edit.applied_to(self.source);
            let Some(verifier) = lab.verifier else { return Found::Untested };
            let fresh = self.corpus.entries.iter().take(1).chain(&self.corpus.refuting_tests);
            let failing = fresh.chain(self.corpus.failing().skip(1)).map(|it| it.test.clone());
            let failing = Vec::from_iter(failing);
            match verifier.verify(&source, &failing, 1 + self.corpus.refuting_tests.len()) {
                Verified::Passed(tested) => {
                    self.candidates[best].standing = Standing::Verified;
                    return Found::Fix(source, tested);
                }
                Verified::Unsure => return Found::Untested,
                Verified::Unfit => self.candidates[best].note(false, false),
                Verified::Broken(test) => {
                    self.candidates[best].note(true, false);
                    self.corpus.refuting_tests.push(Entry::refuting(test));
                    for other in &mut self.candidates {
                        other.standing = other.standing.min(Standing::Plausible);
                    }
                }
            }
        }
        Found::Nothing
    }

    /// Runs the open candidates until one passes the corpus, as it is now.
    fn screen_again(&mut self, lab: &mut Lab) {
        let (open, program, corpus) = (self.open(), self.program, &self.corpus);
        let edits = Vec::from_iter(open.iter().map(|&it| self.candidates[it].edit.clone()));
        let screening = Screening { program, corpus, edits: &edits, deadline: BUDGET };
        for (index, candidate) in screening.candidates(lab, 0, Duration::ZERO).0 {
            self.candidates[open[index]] = candidate;
        }
        let best = &mut self.candidates[open[0]];
        if best.standing == Standing::Plausible && lab.now() < BUDGET {
            // It no longer compiles, or no longer mends the first test.
            best.note(true, false);
        }
    }
}

/// The deadline of a round that begins now. It leaves as much time for those after it.
fn halfway(lab: &Lab) -> Duration {
    (lab.now() + BUDGET) / 2
}
