//! From an input that fails to the smallest one.
//!
//! Editing alone stops at the first input that no edit improves, which may be far from the smallest.
//! So it takes turns with fresh searches among the inputs below the best so far.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use turnwise_shape::{Case, Shape, Stop, shrink_text};

use crate::context::{Setup, is_huge};
use crate::input::{Input, Origin, Plan};
use crate::machine::making;
use crate::pool::{Batch, Done, Job, Pool};
use crate::search::{Schedule, generated};
use crate::trouble::Interrupt;
use crate::tuning::budget::{STEP_LOOKS, STEP_RUNS};
use crate::tuning::search::{COSTLY_RUN_DRY, SMALL_RUN_DRY};
use crate::tuning::size::{BULK_ATOMS, EDITABLE_ATOMS, RESIZED_ATOMS, TINY_ATOMS, TINY_SIZE};
use crate::worker::{Method, Outcome};
use crate::{Trouble, Verdict};

pub struct Shrunk {
    /// Ever smaller inputs that seem to fail. They are only suspects.
    pub trail: Vec<Arc<Outcome>>,
    /// Whether shrinking ended before it was done.
    pub is_cut_short: bool,
    /// The first fault of a helper. The input that caused it was left out.
    pub trouble: Option<Trouble>,
}

struct Shrinker<'p, 'a> {
    pool: &'p mut Pool<'a>,
    setup: &'a Setup<'a>,
    method: Method,
    deadline: Duration,
    best: Arc<Outcome>,
    /// Whether no edit of the best input is left to try.
    is_settled: bool,
    shrunk: Shrunk,
}

/// What follows a pass.
enum Next {
    Pass,
    /// It has found an unrelated input, on which the earlier passes may gain.
    Restart,
    End,
}

type Pass = Result<Next, Stop>;

pub fn shrink(
    pool: &mut Pool,
    failure: &Arc<Outcome>,
    method: Method,
    deadline: Duration,
) -> Shrunk {
    let (context, best) = (pool.context, Arc::clone(failure));
    let shrunk = Shrunk { trail: Vec::new(), is_cut_short: false, trouble: None };
    let mut shrinker =
        Shrinker { pool, setup: context.setup, method, deadline, best, is_settled: false, shrunk };
    let result = making(&context.until(context.canceller, deadline), || shrinker.run());
    let Shrinker { mut shrunk, best, .. } = shrinker;
    // An edited input can no longer be printed by a `turnwise gen` command. If it is still huge, and
    // the edits have not halved it, keep the last one that can.
    let is_as_good = |it: &Arc<Outcome>| {
        let atoms = it.input.atoms();
        it.input.origin.is_some() && atoms > RESIZED_ATOMS && atoms < 2 * best.input.atoms()
    };
    if is_huge(&best.input)
        && let Some(kept) = shrunk
            .trail
            .iter()
            .rposition(is_as_good)
            .map(|it| it + 1)
            .or(is_as_good(failure).then_some(0))
    {
        shrunk.trail.truncate(kept);
    }
    Shrunk { is_cut_short: result.is_err(), ..shrunk }
}

impl Shrinker<'_, '_> {
    fn run(&mut self) -> Result<(), Stop> {
        let passes: [fn(&mut Self) -> Pass; _] = [
            Self::search_among_tiny,
            Self::resize,
            Self::try_the_simplest,
            |it| it.edit(STEP_RUNS / 2),
            Self::search_below,
            Self::ask_the_generators,
            |it| it.edit(SMALL_RUN_DRY),
            Self::shorten_puzzle,
        ];
        let mut next = 0;
        while let Some(pass) = passes.get(next) {
            next = match pass(self)? {
                Next::Pass => next + 1,
                Next::Restart => 0,
                Next::End => passes.len(),
            };
            self.check_time()?;
        }
        Ok(())
    }

    /// Whether it is an input's size that fills the memory. Each edit would cost a fresh process.
    fn is_bulk(&self) -> bool {
        let Outcome { verdict, input, .. } = &*self.best;
        *verdict == Some(Verdict::MemoryLimit)
            && input.origin.is_some()
            && input.atoms() > BULK_ATOMS
    }

    /// A long input is costly to edit, and most of what it shows can be shown by a tiny one.
    fn search_among_tiny(&mut self) -> Pass {
        let (setup, is_long) = (self.setup, self.best.input.atoms() > BULK_ATOMS);
        let shape = setup.searchable_shape().filter(|_| is_long && !self.is_bulk());
        let tiny = |it| Schedule::new(setup, it, !setup.options.seed).up_to(TINY_SIZE);
        self.search(shape.into_iter().flat_map(tiny), &|_| true).map(|_| Next::Pass)
    }

    /// Bisects the size of a large input, keeping its pattern and seed. For a memory limit it stops
    /// within a factor of 4, as near the limit the same run may pass or fail.
    fn resize(&mut self) -> Pass {
        let (atoms, apart) = if self.is_bulk() { (BULK_ATOMS, 4) } else { (RESIZED_ATOMS, 1) };
        let mut passes = 0;
        while self.best.input.atoms() > atoms
            && let Some(Origin::Pattern { pattern, size, seed }) = self.best.input.origin.clone()
            && size > apart * passes + 1
        {
            // While the two are far apart, by their orders of magnitude.
            let middle = match size / 4 > passes {
                true => (passes.max(1) as f64 * size as f64).sqrt() as u64,
                false => passes.midpoint(size),
            };
            let middle = middle.clamp(passes + 1, size - 1);
            let input = self.pool.worker().make(&Plan::random(pattern, middle, seed));
            if !input.ok().flatten().map_or(Ok(false), |input| self.attempt(input))? {
                passes = middle;
            }
        }
        Ok(if self.is_bulk() { Next::End } else { Next::Pass })
    }

    /// They come in order, so the first that fails is the smallest of all.
    fn try_the_simplest(&mut self) -> Pass {
        let weight = self.best.input.case.weight;
        let simpler = self.setup.simplest.iter().take_while(|case| case.weight < weight);
        self.search(simpler.map(Job::from), &|_| true).map(|_| Next::Pass)
    }

    fn search_below(&mut self) -> Pass {
        let (setup, best) = (self.setup, &self.best.input.case);
        // With several sizes, lowering any one may do.
        let most = extent(best).1.saturating_sub(u64::from(best.sizes.len() == 1));
        let seed = setup.options.seed ^ self.best.input.id;
        let below = |it| Schedule::new(setup, it, seed).up_to(most);
        self.search_among_smaller(setup.searchable_shape().into_iter().flat_map(below))
    }

    /// A generator may know a kind of input that a learnt shape's edits cannot reach.
    fn ask_the_generators(&mut self) -> Pass {
        let (setup, is_long) = (self.setup, self.best.input.case.weight.tokens > TINY_ATOMS);
        let seeds = match setup.shape() {
            None if !setup.helpers.validates_text() => STEP_RUNS,
            Some(it) if !it.is_learnt() || (!is_long && it.hard_check().is_none()) => 0,
            _ => COSTLY_RUN_DRY,
        };
        self.search_among_smaller(
            generated(setup, setup.options.seed ^ self.best.input.id).take(seeds),
        )
    }

    /// Edits the best input until no edit helps, or `idle_runs` in a row have left it as large.
    fn edit(&mut self, idle_runs: usize) -> Pass {
        let shape = self.setup.shape();
        if self.is_settled || (shape.is_none() && !self.setup.helpers.validates_text()) {
            return Ok(Next::Pass);
        } else if self.best.input.atoms() > EDITABLE_ATOMS {
            return Err(Stop);
        }
        if shape.is_none_or(|shape| !shape.can_edit(&self.best.input.case)) {
            self.edit_text(idle_runs)?;
        }
        let is_settled = shape.map_or(Ok(true), |it| self.edit_values(it, idle_runs))?;
        if shape.and_then(Shape::hard_check).is_some() {
            self.edit_text(idle_runs)?;
        }
        self.is_settled = is_settled;
        Ok(Next::Pass)
    }

    /// Among boards of one size, the simplest is the one that takes the fewest presses.
    fn shorten_puzzle(&mut self) -> Pass {
        let (problem, mut tried) = (self.setup.resolved.problem, HashSet::new());
        'shortened: while let Some(shape) = self.setup.shape() {
            for case in problem.shorter(shape, &self.best.input.case) {
                if tried.insert(case.text.clone()) && self.attempt(case.into())? {
                    continue 'shortened;
                }
            }
            break;
        }
        Ok(Next::End)
    }

    fn search_among_smaller(&mut self, jobs: impl Iterator<Item = Job>) -> Pass {
        let best = extent(&self.best.input.case);
        let has_room = self.setup.simplest.first().map_or(best.0 > 1, |it| extent(it) < best);
        let has_found = has_room && self.search(jobs, &|case| extent(case) < best)?;
        Ok(if has_found { Next::Restart } else { Next::Pass })
    }

    /// Returns whether a smaller failure has replaced the best.
    fn search(
        &mut self,
        jobs: impl Iterator<Item = Job>,
        wanted: &(dyn Fn(&Case) -> bool + Sync),
    ) -> Result<bool, Stop> {
        let (jobs, mut runs_left) = (Vec::from_iter(jobs.take(STEP_LOOKS)), STEP_RUNS);
        let (deadline, cutoff) = (self.pool.context.share_until(self.deadline), self.deadline);
        let batch = Batch {
            deadline,
            cutoff,
            wanted,
            ..Batch::new(self.method.fresh, self.method.patience)
        };
        let (best, trouble) = (&self.best, &mut self.shrunk.trouble);
        let found = self.pool.run(&jobs, &batch, |_, done| {
            match done {
                Done::New(it) | Done::Again(it) if improves(&it, best) => {
                    return ControlFlow::Break(Some(it));
                }
                Done::New(_) => runs_left -= 1,
                Done::Trouble(new) => *trouble = trouble.take().or(Some(new)),
                Done::Again(_) | Done::Skipped => {}
            }
            if runs_left == 0 { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
        });
        let found = found.map_err(|_| Stop)?.1.flatten();
        Ok(found.map(|found| self.advance(found)).is_some())
    }

    /// For an input that only the validator understands.
    fn edit_text(&mut self, idle_runs: usize) -> Result<(), Stop> {
        let mut runs = 0;
        shrink_text(&self.best.input.case.text.clone(), |text| {
            self.check_time()?;
            let case = self.pool.worker().programs.valid_case(text.to_owned());
            let Ok(Some(case)) = case else { return Ok(false) };
            let fails = (runs < idle_runs).then(|| self.attempt(case.into())).ok_or(Stop)??;
            runs = if fails { 0 } else { runs + 1 };
            Ok(fails)
        });
        self.check_time()
    }

    /// Returns whether no edit is left.
    fn edit_values(&mut self, shape: &Shape, idle_runs: usize) -> Result<bool, Stop> {
        loop {
            // It keeps to one kind of failure, and remembers the smallest of any other.
            let (mut runs, mut unlike, mut stop) = (0, None::<Arc<Outcome>>, None);
            shape.shrink(&Arc::clone(&self.best.input.case), |case| {
                runs += 1;
                if runs > idle_runs {
                    return Err(Stop);
                }
                let outcome = self.test(case.clone().into()).inspect_err(|&it| stop = Some(it))?;
                // One that has lost calls is not the input that was asked about.
                let Some(outcome) = outcome.filter(|it| it.input.text() == case.text) else {
                    return Ok(false);
                };
                let is_alike = outcome.verdict == self.best.verdict;
                if is_alike {
                    runs *= usize::from(extent(case) >= extent(&self.best.input.case));
                    self.advance(outcome);
                } else if improves(&outcome, unlike.as_ref().unwrap_or(&self.best)) {
                    unlike = Some(outcome);
                }
                Ok(is_alike)
            });
            stop.map_or(Ok(()), Err)?;
            match unlike.filter(|it| extent(&it.input.case) < extent(&self.best.input.case)) {
                Some(unlike) => self.advance(unlike),
                None => return Ok(runs <= idle_runs),
            }
        }
    }

    /// Makes an input the best if it fails as that does. Returns whether it did.
    fn attempt(&mut self, input: Input) -> Result<bool, Stop> {
        let alike = self.test(input)?.filter(|it| it.verdict == self.best.verdict);
        Ok(alike.map(|it| self.advance(it)).is_some())
    }

    /// `None` if the input is not one to judge by.
    fn test(&mut self, input: Input) -> Result<Option<Arc<Outcome>>, Stop> {
        self.check_time()?;
        match self.pool.test(input, self.method) {
            Ok(outcome) => Ok(outcome.filter(|outcome| !outcome.is_in_doubt())),
            Err(Interrupt::Cancelled) => Err(Stop),
            Err(Interrupt::Trouble(trouble)) => {
                self.shrunk.trouble.get_or_insert(trouble);
                Ok(None)
            }
        }
    }

    fn advance(&mut self, outcome: Arc<Outcome>) {
        // Of the inputs of one size, keep only the first and the last, in case the last is a false
        // alarm.
        let (trail, level) = (&mut self.shrunk.trail, extent(&outcome.input.case));
        let is_level = |other: &Arc<Outcome>| extent(&other.input.case) == level;
        if trail.last_chunk().is_some_and(|last: &[_; 2]| last.iter().all(is_level)) {
            trail.pop();
        }
        trail.push(Arc::clone(&outcome));
        (self.best, self.is_settled) = (outcome, false);
    }

    fn check_time(&self) -> Result<(), Stop> {
        if self.pool.context.now() < self.deadline { Ok(()) } else { Err(Stop) }
    }
}

/// Whether `outcome` is a smaller failure than `best`. It may have another verdict, unless that is
/// a broken limit or the best is a time-out.
fn improves(outcome: &Outcome, best: &Outcome) -> bool {
    let as_good = |it: Verdict| Some(it) == best.verdict || !(it.is_measured() || best.timed_out());
    outcome.input.case.weight < best.input.case.weight
        && outcome.verdict.is_some_and(as_good)
        && !outcome.is_in_doubt()
}

/// How large an input is, whatever its values: its tokens, then its largest size.
fn extent(case: &Case) -> (u64, u64) {
    let size = case.sizes.iter().map(|size| size.unsigned_abs()).max();
    (case.weight.tokens, size.unwrap_or(case.weight.atoms))
}
