//! The search for an input that fails.
//!
//! A first sweep gathers what a pass needs, from the tiniest inputs to the limits. Then the kinds of
//! input take turns, and the one that has had the least work is next.

mod audit_inputs;
mod costs;
mod rare;
mod schedule;
mod slow_inputs;
mod sources;
mod tally;
mod worst;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use turnwise_shape::Case;

use crate::budget::{Allotment, Budget};
use crate::context::Context;
use crate::frontier::Demand;
use crate::input::Plan;
use crate::pool::{Batch, Done, Job, Pool};
use crate::trouble::Step;
use crate::tuning::run::PATIENCE;
use crate::tuning::search::{COSTLY_RUN_DRY, SMALL_RUN_DRY};
use crate::tuning::verdict::TINIEST;
use crate::worker::Outcome;
use crate::{Effort, Stage, borrowed};
pub use audit_inputs::AuditInputs;
pub use costs::Costs;
pub use schedule::Schedule;
use slow_inputs::SlowInputs;
use sources::Sources;
pub use sources::{Stream, generated};
pub use tally::{Extent, Reach, Tally, product};

pub struct Search<'a> {
    context: &'a Context<'a>,
    pub budget: Budget,
    sources: Sources<'a>,
    queues: [Queue; Stream::ALL.len()],
    /// Whether warm runs have misled.
    pub fresh: bool,
    /// A longer run is a suspect.
    pub patience: Duration,
    slow_inputs: SlowInputs,
    pub tally: Tally,
    pub costs: Costs,
}

#[derive(Default)]
struct Queue {
    jobs: Vec<Job>,
    /// How many jobs its latest batch had.
    batch: usize,
    /// The work that it has had.
    spent: f64,
    /// How many of its jobs in a row have told nothing new.
    fruitless: usize,
    /// The time of its latest turns that had only such jobs.
    idle: Duration,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Open,
    /// It has no more to tell.
    Done,
    /// Its time ended before its inputs did.
    Cut,
}

type Suspect = Step<Option<Arc<Outcome>>>;

impl<'a> Search<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            budget: context.budget(),
            sources: Sources::new(context),
            queues: Default::default(),
            fresh: false,
            patience: PATIENCE,
            slow_inputs: SlowInputs::default(),
            tally: Tally::new(context.setup.shape()),
            costs: Costs::new(context.allowed),
        }
    }

    /// Goes on until a run fails. `None` once the first sweep is over.
    pub fn next_suspect_of_sweep(&mut self, pool: &mut Pool) -> Suspect {
        self.next_suspect_in(pool, Self::next_of_sweep)
    }

    /// Goes on until a run fails. `None` once the search is over.
    pub fn next_suspect(&mut self, pool: &mut Pool) -> Suspect {
        let next = |it: &Self, cases| it.next_of_sweep(cases).or_else(|| it.next_in_turn(cases));
        let mut suspect = self.next_suspect_in(pool, next)?;
        while suspect.is_none()
            && let Some(input) = self.costs.take_unsure()
        {
            let job = [Job::measured(Plan::Ready(input))];
            suspect = self.run(Stream::Stored, &job, &Batch::new(true, None), pool)?.1;
        }
        Ok(suspect)
    }

    /// Runs these jobs, as if they were its own, until one fails or the deadline has passed.
    pub fn try_these(&mut self, jobs: &[Job], deadline: Duration, pool: &mut Pool) -> Suspect {
        let batch = Batch { deadline, ..Batch::new(self.fresh, Some(self.patience)) };
        Ok(self.run(Stream::Stored, jobs, &batch, pool)?.1)
    }

    /// Takes note that a suspect has passed when it was run with every care.
    pub fn false_alarm(&mut self, suspect: &Outcome, rerun: &Arc<Outcome>) {
        if suspect.timed_out() {
            self.patience = self.patience.max(2 * rerun.run.time);
            self.budget.excuse(rerun.elapsed);
        } else {
            self.fresh |= !suspect.run.fresh;
        }
        self.record(rerun);
    }

    /// Whether every input of a stream has had its run.
    pub fn has_finished(&self, stream: Stream) -> bool {
        self.queues[stream as usize].state == State::Done
    }

    /// Whether the first sweep has come to its end, with no large input left out.
    pub fn has_swept(&self) -> bool {
        Stream::LIMITS.iter().all(|&it| self.has_finished(it))
    }

    /// Whether every valid input has run.
    pub fn is_exhaustive(&self) -> bool {
        let has_listed = self.sources.lists_all() && self.has_finished(Stream::Listed);
        has_listed || self.context.setup.resolved.inputs.is_empty
    }

    /// Whether it ended because no new input could be found.
    pub fn has_run_dry(&self) -> bool {
        self.queues.iter().all(|queue| queue.state != State::Open)
    }

    fn next_suspect_in(
        &mut self,
        pool: &mut Pool,
        next: fn(&Self, u64) -> Option<Stream>,
    ) -> Suspect {
        pool.enter(Stage::Searching);
        while let Some(stream) = next(self, pool.cases()) {
            // A stream is seen to be at its end even when the time is up.
            if !self.refill(stream) {
                continue;
            } else if stream != Stream::Stored && self.is_over(pool.cases()) {
                break;
            } else if let Some(suspect) = self.take_turn(stream, pool)? {
                return Ok(Some(suspect));
            }
        }
        Ok(None)
    }

    /// Most bugs show on small inputs, so those come before the limits: a turn of them, and more
    /// until they are many or have had their share.
    fn next_of_sweep(&self, cases: u64) -> Option<Stream> {
        let Allotment { jobs, deadline } = self.budget.first_share(self.searched(cases));
        let wants_more = cases < TINIEST as u64 && jobs > 0 && self.context.now() < deadline;
        let wants_small = wants_more || self.spent_on_small() == 0.0;
        let first_open = |streams: &[Stream]| streams.iter().copied().find(|&it| self.is_open(it));
        first_open(&[Stream::Stored, Stream::Tiniest])
            .or_else(|| self.least_worked(|it| wants_small && it.is_small()))
            .or_else(|| first_open(&Stream::LIMITS))
    }

    /// Past the budget's end, only small inputs go on, until they have had their share and are many.
    fn next_in_turn(&self, cases: u64) -> Option<Stream> {
        let share = self.budget.share_of_time().as_secs_f64();
        let owes_small = self.spent_on_small() < share || cases < TINIEST as u64;
        let has_time = self.context.now() < self.budget.end();
        self.least_worked(|it| has_time || (owes_small && it.is_small()))
    }

    fn least_worked(&self, is_due: impl Fn(Stream) -> bool) -> Option<Stream> {
        let spent = |stream: &Stream| self.queues[*stream as usize].spent;
        let due = Stream::ALL.into_iter().filter(|&it| self.is_open(it) && is_due(it));
        due.min_by(|a, b| spent(a).total_cmp(&spent(b)))
    }

    fn spent_on_small(&self) -> f64 {
        Stream::ALL
            .iter()
            .filter(|it| it.is_small())
            .map(|&it| self.queues[it as usize].spent)
            .sum()
    }

    fn is_open(&self, stream: Stream) -> bool {
        self.queues[stream as usize].state == State::Open
    }

    /// Returns whether the stream has jobs.
    fn refill(&mut self, stream: Stream) -> bool {
        let queue = &mut self.queues[stream as usize];
        if queue.jobs.is_empty() && (queue.batch == 0 || stream.takes_turns()) {
            queue.jobs = self.sources.jobs(stream, &self.tally, &self.costs);
            queue.batch = queue.jobs.len();
        }
        let dry = match stream {
            Stream::Small | Stream::Rare => SMALL_RUN_DRY,
            Stream::Generated | Stream::Large | Stream::Worst => COSTLY_RUN_DRY,
            _ => usize::MAX,
        };
        let has_idled = dry < usize::MAX && queue.idle > self.budget.time_for_a_step();
        if queue.jobs.is_empty() || queue.fruitless >= dry || has_idled {
            queue.state = State::Done;
        }
        queue.state == State::Open
    }

    /// However small its budget is, a search gets one input.
    fn is_over(&self, cases: u64) -> bool {
        let has_answers = self.context.setup.resolved.answers.are_computed();
        let is_complete =
            self.is_exhaustive() && (self.tally.compared.count() == cases || !has_answers);
        let is_late = self.context.now() >= self.budget.backstop();
        self.cases_left(cases) == 0 || (cases > 0 && (is_complete || is_late))
    }

    /// Stored tests come on top of `--cases`.
    fn cases_left(&self, cases: u64) -> usize {
        let Effort::Cases(most) = self.context.setup.options.effort else { return usize::MAX };
        most.saturating_sub(self.searched(cases)).try_into().unwrap_or(usize::MAX)
    }

    fn searched(&self, cases: u64) -> u64 {
        cases.saturating_sub(self.context.setup.prepared.stored.len() as u64)
    }

    /// What a stream may do now, and when its time is up altogether.
    fn allot(&self, stream: Stream, cases: u64) -> (Allotment, Duration) {
        let (budget, now) = (&self.budget, self.context.now());
        let allotted = match stream {
            Stream::Stored => return (Allotment::until(Duration::MAX), Duration::MAX),
            Stream::Tiniest => budget.first_share(self.searched(cases)),
            Stream::Alone => Allotment::until(budget.backstop()),
            Stream::Own | Stream::Together => budget.all_but_a_share(),
            _ => budget.turn(now),
        };
        let end = match stream.takes_turns() {
            true if stream.is_small() => budget.backstop(),
            true => budget.end(),
            false => allotted.deadline,
        };
        let jobs = allotted.jobs.min(self.cases_left(cases));
        (Allotment { jobs, deadline: allotted.deadline.min(end) }, end)
    }

    fn take_turn(&mut self, stream: Stream, pool: &mut Pool) -> Suspect {
        let context = self.context;
        if stream == Stream::Own {
            let start = context.now();
            context.setup.helpers.build_generators(context.canceller);
            self.budget.pause(context.now() - start);
        }
        let (start, (allotted, end)) = (context.now(), self.allot(stream, pool.cases()));
        let mut jobs = std::mem::take(&mut self.queues[stream as usize].jobs);
        // Where every input is to be tried, none can be left out.
        let skips_slow = matches!(stream, Stream::Small | Stream::Rare) && end < Duration::MAX;
        let too_costly = self.slow_inputs.too_costly().filter(|_| skips_slow).cloned();
        let wanted =
            |case: &Case| !too_costly.as_ref().is_some_and(|it| it.is_beyond(&Demand::of(case)));
        let batch = Batch {
            deadline: allotted.deadline,
            cutoff: end.max(start).saturating_add(PATIENCE),
            wanted: &wanted,
            ..Batch::new(self.fresh, Some(self.patience))
        };
        let offered = allotted.jobs.min(jobs.len());
        let (done, suspect) = self.run(stream, &jobs[..offered], &batch, pool)?;
        let is_cut = done < offered || (stream == Stream::Tiniest && done < jobs.len());
        jobs.drain(..done);
        let (queue, elapsed) = (&mut self.queues[stream as usize], context.now() - start);
        queue.spent += self.budget.work(elapsed, done as f64 / queue.batch as f64);
        queue.idle = if queue.fruitless < done { Duration::ZERO } else { queue.idle + elapsed };
        if stream == Stream::Stored {
            self.budget.pause(elapsed);
        } else if !stream.takes_turns() && suspect.is_none() && is_cut {
            queue.state = State::Cut;
        }
        queue.jobs = jobs;
        Ok(suspect)
    }

    /// Returns how many of the jobs are done, and the last one's outcome if it failed.
    fn run(
        &mut self,
        stream: Stream,
        jobs: &[Job],
        batch: &Batch,
        pool: &mut Pool,
    ) -> Step<(usize, Option<Arc<Outcome>>)> {
        let (done, found) = pool.run(jobs, batch, |job, done| {
            let (is_new, queue) = (matches!(done, Done::New(_)), &mut self.queues[stream as usize]);
            queue.fruitless = if is_new { 0 } else { queue.fruitless + 1 };
            let outcome = match done {
                Done::Trouble(trouble) => return ControlFlow::Break(Err(trouble)),
                Done::Skipped => return ControlFlow::Continue(()),
                Done::New(outcome) | Done::Again(outcome) => outcome,
            };
            if outcome.verdict.is_some() {
                return ControlFlow::Break(Ok(outcome));
            }
            self.record(&outcome);
            self.slow_inputs.record(&outcome, self.costs.work(&outcome), stream.is_small());
            if is_new && !(stream == Stream::Worst && job.is_measured) {
                self.sources.record(stream, &outcome, &self.costs);
            }
            ControlFlow::Continue(())
        })?;
        Ok((done, found.transpose()?))
    }

    fn record(&mut self, passed: &Arc<Outcome>) {
        self.tally.record(passed);
        if borrowed::too_many_cases(self.context.setup, &passed.input).is_none() {
            self.costs.record(passed);
        }
    }
}
