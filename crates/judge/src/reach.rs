//! Learning which inputs a reference can answer. It is usually a brute force, and its own failures
//! must cost little time and never a verdict.
//!
//! A reference gets its full time until it first fails. From then on, an input is in doubt if the
//! reference has had trouble with inputs that asked no more of it. Those are run only while there
//! is time to spare. The others get a short time, so that finding the edge costs little.
//!
//! ```text
//! magnitude │ . . x ? ? ?      . answered quickly
//!           │ . . . . x ?      x slow, or not answered
//!           │ . . . . x ?      ? in doubt
//!           └──────────── atoms
//! ```

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use turnwise_runner::{Ending, Run};
use turnwise_shape::Case;

/// A quick run takes at most this much longer than twice the quickest and a start of its runtime,
const QUICK: Duration = Duration::from_millis(40);
/// and this much more for each number or letter of its input.
const QUICK_AN_ATOM: Duration = Duration::from_micros(2);
/// Runs that are not quick may take this share of the time.
const SLOW_SHARE: f64 = 0.25;
/// So many quick answers to harder inputs outweigh one that was not.
const OUTWEIGH: u64 = 10;
/// Where a harder input was answered quickly, so many slow runs may be chance.
const BY_CHANCE: u64 = 2;
/// After so many inputs in a row are held back, the doubts must be too many, and are halved.
const MOST_HELD_BACK: u32 = 400;

/// The two things that make an input hard, on a rough scale: how much of it there is, and how
/// large its numbers are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Demand {
    atoms: u32,
    magnitude: u32,
}

/// How the runs at one demand went.
#[derive(Clone, Copy, Default)]
struct Record {
    quick: u64,
    slow: u64,
    /// Whether one crashed, or used up the full time.
    failed: bool,
}

pub struct Reach {
    /// When the first input came. Building a solution may take long before that.
    start: OnceCell<Instant>,
    full_time: Duration,
    quickest: Option<Duration>,
    /// The least CPU time of a run in a new process.
    startup: Option<Duration>,
    records: BTreeMap<Demand, Record>,
    held_back: u32,
    slow_time: Duration,
}

impl Demand {
    /// How far `atoms` rises when an input doubles.
    const DOUBLING: u32 = 4;

    fn of(case: &Case) -> Self {
        let atoms = u128::from(case.weight.atoms.max(1)).saturating_pow(Self::DOUBLING);
        Self { atoms: atoms.ilog2(), magnitude: case.magnitude.max(1).ilog(4) }
    }

    fn covers(self, other: Self) -> bool {
        self.atoms >= other.atoms && self.magnitude >= other.magnitude
    }
}

impl Reach {
    pub fn new(full_time: Duration) -> Self {
        let (start, records) = (OnceCell::new(), BTreeMap::new());
        Self {
            start,
            full_time,
            quickest: None,
            startup: None,
            records,
            held_back: 0,
            slow_time: Duration::ZERO,
        }
    }

    /// Whether the reference has crashed or used up its time on any input.
    pub fn has_failed(&self) -> bool {
        self.records.values().any(|record| record.failed)
    }

    /// How long it has been without a first answer.
    pub fn unanswered_for(&self) -> Option<Duration> {
        self.quickest.is_none().then(|| self.elapsed())
    }

    /// Whether a search should spend time on this input now.
    pub fn admits(&mut self, case: &Case) -> bool {
        // While it answers everything, it may be a real solution, and large inputs are worth more.
        let share = if self.has_failed() { SLOW_SHARE } else { 4.0 * SLOW_SHARE };
        let admitted = self.quickest.is_none()
            || !self.doubts(Demand::of(case))
            || self.slow_time <= self.elapsed().mul_f64(share);
        self.held_back = if admitted { 0 } else { (self.held_back + 1) % MOST_HELD_BACK };
        if !admitted && self.held_back == 0 {
            self.records.values_mut().for_each(|record| record.slow /= 2);
        }
        admitted
    }

    /// How long the reference gets for this input.
    pub fn time_for(&self, case: &Case) -> Duration {
        let demand = Demand::of(case);
        let beyond = self.records.iter().any(|(&at, record)| record.failed && demand.covers(at));
        match self.quickest.is_some() && self.has_failed() && (beyond || !self.doubts(demand)) {
            true => self.quick_time(case),
            false => self.full_time,
        }
    }

    /// Takes note of a run that was given `time`, and lasted `took` by the clock.
    pub fn record(&mut self, case: &Case, time: Duration, took: Duration, run: &Run) {
        let answered = run.ending == Ending::Finished;
        if answered {
            if self.quickest.is_none() && 2 * took > self.full_time {
                // It is slow whatever the input, so its failures so far say nothing.
                self.full_time = 2 * took;
                self.records.clear();
            }
            self.quickest = Some(self.quickest.map_or(took, |quickest| quickest.min(took)));
            self.startup = self.startup.into_iter().chain(run.fresh.then_some(run.time)).min();
        }
        // By CPU time, which neither a busy machine nor starting a runtime adds to.
        let quick = answered && run.time <= self.quick_time(case);
        let failed = !answered && (time >= self.full_time || run.crash().is_some());
        let demand = Demand::of(case);
        // What has not been tried before is not charged: that is the price of finding the edge.
        if !quick && self.doubts(demand) {
            self.slow_time += took;
        }
        let record = self.records.entry(demand).or_default();
        *(if quick { &mut record.quick } else { &mut record.slow }) += 1;
        record.failed |= failed;
    }

    fn elapsed(&self) -> Duration {
        self.start.get_or_init(Instant::now).elapsed()
    }

    fn quick_time(&self, case: &Case) -> Duration {
        let reading = QUICK_AN_ATOM * case.weight.atoms.try_into().unwrap_or(u32::MAX);
        let [quickest, startup] = [self.quickest, self.startup].map(Option::unwrap_or_default);
        (2 * quickest + startup + QUICK + reading).min(self.full_time)
    }

    fn doubts(&self, demand: Demand) -> bool {
        let in_favour = |demand| -> u64 {
            let harder = self.records.range(demand..).filter(|(at, _)| at.covers(demand));
            harder.map(|(_, record)| record.quick).sum()
        };
        let troubles: Vec<_> = (self.records.iter())
            .filter(|(at, record)| at.atoms <= demand.atoms && record.slow > 0)
            .filter(|&(&at, record)| OUTWEIGH * record.slow > in_favour(at))
            .collect();
        let easier = troubles.iter().filter(|(at, _)| demand.covers(**at));
        let against: u64 = easier.map(|(_, record)| record.slow).sum();
        // Smaller numbers are no reason to expect an answer to a far longer input.
        let longest = self.records.iter().rfind(|(_, record)| record.quick > 0);
        let leap = demand.atoms > longest.map_or(0, |(at, _)| at.atoms) + 2 * Demand::DOUBLING;
        (leap && !troubles.is_empty()) || against > in_favour(demand).min(1) * BY_CHANCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: Duration = Duration::from_secs(1000);

    fn case(atoms: usize, magnitude: u64) -> Case {
        Case { magnitude, ..Case::shapeless("x".repeat(atoms)) }
    }

    fn run(ending: Ending) -> Run {
        let (stdout, stderr) = Default::default();
        Run { ending, stdout, stderr, time: Duration::ZERO, memory: 0, fresh: false }
    }

    /// One that has answered a small input, and has no time to spare after failing on these.
    fn failing_on(cases: &[Case]) -> Reach {
        let mut reach = Reach::new(FULL);
        reach.record(&case(10, 10), FULL, Duration::ZERO, &run(Ending::Finished));
        cases
            .iter()
            .chain(cases)
            .for_each(|case| reach.record(case, FULL, FULL, &run(Ending::OutOfTime)));
        reach
    }

    #[test]
    fn a_reference_gets_its_full_time_only_until_it_fails() {
        assert_eq!(failing_on(&[]).time_for(&case(99_999, 10)), FULL);
        assert!(failing_on(&[case(30, 10)]).time_for(&case(20, 10)) < 2 * QUICK);
    }

    #[test]
    fn a_failure_holds_back_only_what_asks_as_much() {
        let mut reach = failing_on(&[case(30, 10), case(2, 1_000_000)]);
        assert!(!reach.admits(&case(30, 10)) && !reach.admits(&case(3, 1_000_000)));
        assert!(reach.admits(&case(20, 5000)) && reach.admits(&case(35, 1)));
        assert!(!reach.admits(&case(5000, 1)));
    }

    #[test]
    fn a_failure_on_the_tiniest_input_does_not_stop_the_search() {
        assert!(failing_on(&[case(1, 1), case(99, 1)]).admits(&case(5, 5)));
    }

    #[test]
    fn doubts_that_hold_back_everything_fade() {
        let mut reach = failing_on(&[case(1, 1), case(1, 1), case(1, 1)]);
        assert!(!reach.admits(&case(5, 5)));
        assert!((0..2 * MOST_HELD_BACK).any(|_| reach.admits(&case(5, 5))));
    }

    #[test]
    fn starting_a_runtime_again_is_not_slowness() {
        let mut reach = failing_on(&[case(99, 1)]);
        let cold = Run { time: 5 * QUICK, fresh: true, ..run(Ending::Finished) };
        (0..5).for_each(|_| reach.record(&case(1, 1), FULL, cold.time, &cold));
        assert!(reach.admits(&case(5, 5)) && reach.time_for(&case(5, 5)) > cold.time);
    }

    #[test]
    fn one_odd_failure_is_outweighed_by_answers() {
        let mut reach = failing_on(&[case(2, 1)]);
        (0..2 * OUTWEIGH)
            .for_each(|_| reach.record(&case(20, 9), FULL, Duration::ZERO, &run(Ending::Finished)));
        assert!(reach.admits(&case(25, 9)));
    }

    #[test]
    fn a_reference_that_is_always_slow_gets_longer() {
        let mut reach = Reach::new(FULL);
        reach.record(&case(3, 1), FULL, FULL, &run(Ending::OutOfTime));
        reach.record(&case(2, 1), 10 * FULL, 2 * FULL, &run(Ending::Finished));
        assert!(reach.admits(&case(9, 9)) && reach.time_for(&case(9, 9)) == 4 * FULL);
    }
}
