//! From an input that fails to the smallest one.
//!
//! Shrinking alone stops at the first input that no edit improves, which may be far from the
//! smallest. So it takes turns with fresh searches among the inputs below the best so far.

use std::time::Instant;

use turnwise_shape::Stop;

use super::Inquiry;
use crate::examiner::Attempt;
use crate::report::{Stage, Trouble, Verdict};
use crate::schedule::Planned;
use crate::search::{Search, Until};

/// How many inputs a search below the best tries, and how many it may look at to find them.
const SEARCH_BELOW: u64 = 1000;
const LOOK_AT: usize = 6000;
const MAX_SHRINK_RUNS: u32 = 20_000;

impl Inquiry<'_> {
    /// The smallest failure found below `suspect`, if any.
    pub(super) fn minimize(&mut self, suspect: &Attempt) -> Result<Option<Attempt>, Trouble> {
        let (trial, deadline) = (self.trial, self.deadline(1.0));
        let mut best = suspect.clone();
        let simpler = trial.simplest.iter().take_while(|case| case.weight < suspect.case.weight);
        let simpler = simpler.map(|case| Planned::Case { case: case.clone(), measured: false });
        self.search_below(Search::new(simpler), &mut best, self.deadline(0.15))?;
        for round in 1.. {
            self.shrink(&mut best, deadline)?;
            let (tokens, size) = (
                best.case.weight.tokens,
                best.case.sizes.iter().max().map_or(1, |&size| size as u64),
            );
            if trial.simplest.first().is_some_and(|simplest| simplest.weight.tokens >= tokens) {
                break;
            }
            let inputs = trial.schedule(trial.options.seed.wrapping_add(round << 20), Some(size));
            let below = inputs.take(LOOK_AT).filter(move |planned| match planned {
                Planned::Case { case, .. } => case.weight.tokens < tokens,
                Planned::Seed(_) => true,
            });
            if !self.search_below(
                Search::new(below),
                &mut best,
                deadline.min(self.deadline(0.2)),
            )? {
                break;
            }
        }
        Ok((best.case != suspect.case).then_some(best))
    }

    /// Returns whether a smaller failure has replaced `best`.
    fn search_below(
        &mut self,
        mut search: Search,
        best: &mut Attempt,
        deadline: Instant,
    ) -> Result<bool, Trouble> {
        if Instant::now() >= deadline {
            return Ok(false);
        }
        // A smaller input that goes wrong in another way is better still, unless it is only slow.
        let wanted = |attempt: &Attempt| {
            let as_good = attempt.verdict == best.verdict
                || !attempt.verdict.is_some_and(Verdict::is_measured);
            attempt.case.weight < best.case.weight && as_good
        };
        let until = Until { judged: SEARCH_BELOW, deadline: Some(deadline) };
        let found = self.find(&mut search, until, Stage::Shrinking, wanted)?;
        Ok(found.map(|found| *best = found).is_some())
    }

    fn shrink(&mut self, best: &mut Attempt, deadline: Instant) -> Result<(), Trouble> {
        let Some(shape) = &self.trial.shape else { return Ok(()) };
        self.tally.enter(Stage::Shrinking);
        let (mut runs, mut trouble) = (0, None);
        self.hurried = false;
        shape.shrink(&best.case.clone(), |case| {
            runs += 1;
            if runs > MAX_SHRINK_RUNS || Instant::now() >= deadline {
                self.hurried = true;
                return Err(Stop);
            }
            let attempt = self.attempt(case.clone()).map_err(|error| {
                trouble = Some(error);
                Stop
            })?;
            let alike = attempt.filter(|attempt| attempt.verdict == best.verdict);
            Ok(alike.map(|attempt| *best = attempt).is_some())
        });
        trouble.map_or(Ok(()), Err)
    }
}
