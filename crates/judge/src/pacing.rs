//! How long to wait for a reference. It is often a brute force, and must not use up the search.
//!
//! An input on which it is likely to be slow is doubtful, and asked only while there is time to spare.

use std::time::Duration;

use turnwise_runner::{Ending, Run};
use turnwise_shape::Case;

use crate::frontier::{Demand, Frontier};
use crate::tuning::budget::SHARE;
use crate::tuning::run::{FAR_SLOWER, HELPER, QUICK, READING};

/// An input to ask about, and the time that the solution took on it, if it has run.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub case: &'a Case,
    pub solution_time: Duration,
}

pub struct Pacing {
    full_time: Duration,
    /// Set with `--cases`: every input is asked until the reference first times out, as there is no
    /// time budget.
    is_patient: bool,
    /// The least time of a run in a new process.
    startup: Option<Duration>,
    slow: Frontier,
    /// Where it used up its full time.
    failed: Frontier,
    has_timed_out: bool,
    first_asked: Option<Duration>,
    slow_time: Duration,
}

impl Pacing {
    pub fn new(full_time: Duration, is_patient: bool) -> Self {
        Self {
            full_time,
            is_patient,
            startup: None,
            slow: Frontier::default(),
            failed: Frontier::default(),
            has_timed_out: false,
            first_asked: None,
            slow_time: Duration::ZERO,
        }
    }

    /// Whether the reference is worth waiting for on this input now.
    pub fn admits(&mut self, case: &Case, now: Duration) -> bool {
        let elapsed = now.saturating_sub(*self.first_asked.get_or_insert(now));
        (self.is_patient && !self.has_timed_out)
            || !self.slow.is_beyond(&Demand::of(case))
            || self.slow_time <= self.full_time + elapsed.mul_f64(SHARE)
    }

    pub fn full_time(&self, question: Question) -> Duration {
        (self.full_time + question.extra_time()).min(HELPER.time.max(self.full_time))
    }

    /// The reference's time limit for an input. After its first time-out, it gets the full time
    /// only for inputs that are predicted to be slow but not to time out. Others get a short limit.
    pub fn time_for(&self, question: Question) -> Duration {
        let demand = Demand::of(question.case);
        match self.has_timed_out
            && (self.failed.is_beyond(&demand) || !self.slow.is_beyond(&demand))
        {
            true => self.quick_time(question),
            false => self.full_time(question),
        }
    }

    /// Takes note of a run that was given `time`, and that ended well or ran out of something.
    pub fn record(&mut self, question: Question, time: Duration, run: &Run) {
        let (demand, is_answer) = (Demand::of(question.case), run.ending == Ending::Finished);
        if is_answer && run.fresh && self.startup.is_none_or(|startup| run.time < startup) {
            self.startup = Some(run.time);
            // One that builds a table first is slow whatever the input.
            self.full_time = self.full_time.max(2 * run.time);
        }
        if is_answer && run.time <= self.quick_time(question) {
            self.slow.add_quick(&demand);
            self.failed.add_quick(&demand);
            return;
        }
        if !is_answer && time >= self.full_time {
            self.failed.add_slow(demand.clone());
            self.has_timed_out = true;
        }
        self.slow.add_slow(demand);
        self.slow_time += if run.ending == Ending::OutOfWallTime { time } else { run.time };
    }

    fn quick_time(&self, question: Question) -> Duration {
        let startup = 2 * self.startup.unwrap_or_default();
        (QUICK + startup + question.extra_time()).min(self.full_time(question))
    }
}

impl Question<'_> {
    fn extra_time(self) -> Duration {
        READING.mul_f64(self.case.weight.atoms as f64) + self.solution_time * FAR_SLOWER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: Duration = Duration::from_secs(2);

    fn case(atoms: usize, magnitude: u64) -> Case {
        Case { magnitude, ..Case::shapeless("x".repeat(atoms)) }
    }

    fn ask(case: &Case) -> Question<'_> {
        Question { case, solution_time: Duration::ZERO }
    }

    fn run(ending: Ending, time: Duration) -> Run {
        let (stdout, stderr) = Default::default();
        Run { ending, stdout, stderr, time, memory: 0, fresh: true }
    }

    /// One that has answered a small input, and has no time to spare after failing on these.
    fn failing_on(cases: &[Case]) -> Pacing {
        let mut pacing = Pacing::new(FULL, false);
        pacing.record(ask(&case(10, 10)), FULL, &run(Ending::Finished, Duration::ZERO));
        for case in cases.iter().chain(cases) {
            pacing.record(ask(case), FULL, &run(Ending::OutOfTime, FULL));
        }
        pacing
    }

    #[test]
    fn a_reference_gets_its_full_time_only_until_it_fails() {
        assert!(failing_on(&[]).time_for(ask(&case(99_999, 10))) >= FULL);
        assert!(failing_on(&[case(30, 10)]).time_for(ask(&case(20, 10))) < 2 * QUICK);
    }

    #[test]
    fn a_failure_holds_back_only_what_asks_as_much() {
        let mut pacing = failing_on(&[case(30, 10), case(2, 1_000_000)]);
        let mut admits = |atoms, magnitude| pacing.admits(&case(atoms, magnitude), Duration::ZERO);
        assert!(!admits(30, 10) && !admits(3, 1_000_000));
        assert!(admits(20, 5000) && admits(35, 1) && admits(5000, 1));
    }

    #[test]
    fn an_odd_failure_is_tried_again_in_time_and_then_forgotten() {
        let (mut pacing, larger) = (failing_on(&[case(1, 1)]), case(9, 9));
        assert!(!pacing.admits(&larger, Duration::ZERO) && pacing.admits(&larger, 5 * FULL));
        pacing.record(ask(&larger), QUICK, &run(Ending::Finished, Duration::ZERO));
        assert!(pacing.admits(&case(12, 12), Duration::ZERO));
    }

    #[test]
    fn a_reference_that_is_always_slow_gets_longer() {
        let mut pacing = Pacing::new(FULL, false);
        pacing.record(ask(&case(2, 1)), HELPER.time, &run(Ending::Finished, 2 * FULL));
        assert!(pacing.admits(&case(9, 9), Duration::ZERO));
        assert!(pacing.time_for(ask(&case(9, 9))) >= 4 * FULL);
    }
}
