//! From an input that fails to the smallest one.
//!
//! Shrinking alone stops at the first input that no edit improves, which may be far from the
//! smallest. So it takes turns with fresh searches among the inputs below the best so far.

use std::time::Instant;

use turnwise_shape::{Case, Stop};

use super::Inquiry;
use crate::examiner::Attempt;
use crate::report::{Stage, Trouble, Verdict};
use crate::schedule::Planned;
use crate::search::{Search, Until};

/// How many inputs a search below the best tries, and how many it may look at to find them.
const SEARCH_BELOW: u64 = 1000;
const LOOK_AT: usize = 6000;
/// How many runs shrinking may go without making the input smaller: while a search below may yet
/// replace the input, and at the end.
const IDLE_RUNS: u32 = 400;
const IDLE_RUNS_AT_LAST: u32 = 20_000;

impl Inquiry<'_> {
    /// The smallest failure found below `suspect`, if any.
    pub(super) fn minimize(
        &mut self,
        suspect: &Attempt,
        deadline: Instant,
    ) -> Result<Option<Attempt>, Trouble> {
        let (trial, mut best) = (self.trial, suspect.clone());
        let simpler = trial.simplest.iter().take_while(|case| case.weight < suspect.case.weight);
        let simpler = simpler.map(|case| Planned::Case { case: case.clone(), measured: false });
        self.search_below(Search::new(simpler), &mut best, deadline.min(self.deadline(0.15)))?;
        for round in 1.. {
            self.shrink(&mut best, IDLE_RUNS, deadline)?;
            let (tokens, size) = extent(&best.case);
            if trial.simplest.first().is_some_and(|simplest| extent(simplest) >= (tokens, size)) {
                break;
            }
            // With several sizes, lowering any one may do.
            let most = size.saturating_sub(u64::from(best.case.sizes.len() == 1));
            let inputs = trial.schedule(trial.options.seed.wrapping_add(round << 20), Some(most));
            let below = inputs.take(LOOK_AT).filter(move |planned| match planned {
                Planned::Case { case, .. } => extent(case) < (tokens, size),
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
        if self.hurried {
            self.shrink(&mut best, IDLE_RUNS_AT_LAST, deadline)?;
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
        let wanted = |attempt: &Attempt| improves(attempt, best);
        let until = Until { judged: SEARCH_BELOW, deadline: Some(deadline) };
        let found = self.find(&mut search, until, Stage::Shrinking, wanted)?;
        Ok(found.map(|found| *best = found).is_some())
    }

    fn shrink(
        &mut self,
        best: &mut Attempt,
        idle_runs: u32,
        deadline: Instant,
    ) -> Result<(), Trouble> {
        while let Some(unlike) = self.shrink_alike(best, idle_runs, deadline)? {
            *best = unlike;
        }
        Ok(())
    }

    /// Keeps to one kind of failure. Returns a smaller failure of another kind, if it met one.
    fn shrink_alike(
        &mut self,
        best: &mut Attempt,
        idle_runs: u32,
        deadline: Instant,
    ) -> Result<Option<Attempt>, Trouble> {
        let Some(shape) = &self.trial.shape else { return Ok(None) };
        self.tally.enter(Stage::Shrinking);
        let (mut runs, mut trouble, mut unlike) = (0, None, None);
        self.hurried = false;
        shape.shrink(&best.case.clone(), |case| {
            runs += 1;
            if runs > idle_runs || Instant::now() >= deadline {
                self.hurried = true;
                return Err(Stop);
            }
            let attempt = self.attempt(case.clone()).map_err(|error| {
                trouble = Some(error);
                Stop
            })?;
            match attempt {
                Some(attempt) if attempt.verdict == best.verdict => {
                    if extent(&attempt.case) < extent(&best.case) {
                        runs = 0;
                    }
                    *best = attempt;
                    return Ok(true);
                }
                Some(attempt) if improves(&attempt, unlike.as_ref().unwrap_or(best)) => {
                    unlike = Some(attempt);
                }
                _ => {}
            }
            Ok(false)
        });
        trouble.map_or(Ok(unlike.filter(|unlike| extent(&unlike.case) < extent(&best.case))), Err)
    }
}

/// A smaller input that goes wrong in another way is better still, unless it is only slow.
fn improves(attempt: &Attempt, best: &Attempt) -> bool {
    let as_good = |verdict: Verdict| Some(verdict) == best.verdict || !verdict.is_measured();
    attempt.case.weight < best.case.weight && attempt.verdict.is_some_and(as_good)
}

/// How large an input is, whatever its values: its tokens, then its largest size.
fn extent(case: &Case) -> (u64, u64) {
    (case.weight.tokens, case.sizes.iter().max().map_or(1, |&size| size.max(0) as u64))
}
