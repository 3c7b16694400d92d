//! Learning which inputs a reference can answer. It is usually a brute force, and its own failures
//! must cost little time and never a verdict.

use std::time::{Duration, Instant};

use turnwise_shape::Case;

/// A run is slow if it takes this much longer than the quickest.
const SLOW: Duration = Duration::from_millis(150);
/// Slow runs may take this share of the time.
const SLOW_SHARE: f64 = 0.3;

/// The two things that make an input hard: how much of it there is, and how large its numbers are.
#[derive(Clone, Copy, Default)]
struct Demand {
    atoms: u64,
    magnitude: u64,
}

pub struct Reach {
    start: Instant,
    quickest: Duration,
    /// The most of each that was answered quickly.
    quick: Demand,
    slow: Vec<Demand>,
    slow_time: Duration,
    failed: Vec<Demand>,
    /// The fewest tokens of an input that the reference failed on.
    pub least_failed: Option<u64>,
}

impl Demand {
    fn of(case: &Case) -> Self {
        Self { atoms: case.weight.atoms, magnitude: case.magnitude }
    }

    fn covers(self, other: &Self) -> bool {
        self.atoms >= other.atoms && self.magnitude >= other.magnitude
    }
}

impl Reach {
    pub fn new() -> Self {
        let (start, quickest, slow_time) = (Instant::now(), Duration::MAX, Duration::ZERO);
        Self {
            start,
            quickest,
            quick: Demand::default(),
            slow: Vec::new(),
            slow_time,
            failed: Vec::new(),
            least_failed: None,
        }
    }

    /// Whether the reference is worth running on this input now.
    pub fn admits(&self, case: &Case) -> bool {
        let demand = Demand::of(case);
        let untried = !self.failed.is_empty() && demand.atoms > self.quick.atoms + 1;
        let risky = untried || self.slow.iter().any(|slow| demand.covers(slow));
        let time_to_spare = self.slow_time <= self.start.elapsed().mul_f64(SLOW_SHARE);
        !self.failed.iter().any(|failed| demand.covers(failed)) && (!risky || time_to_spare)
    }

    pub fn record(&mut self, case: &Case, took: Duration, answered: bool) {
        let demand = Demand::of(case);
        self.quickest = self.quickest.min(took);
        let slow = took > self.quickest + SLOW;
        if slow {
            self.slow_time += took;
        }
        if !answered {
            self.failed.push(self.cause(demand));
            self.least_failed = Some(self.least_failed.unwrap_or(u64::MAX).min(case.weight.tokens));
        } else if slow {
            self.slow.push(self.cause(demand));
        } else {
            self.quick.atoms = self.quick.atoms.max(demand.atoms);
            self.quick.magnitude = self.quick.magnitude.max(demand.magnitude);
        }
    }

    /// The part of a demand that is new, and so is what the reference could not cope with.
    fn cause(&self, demand: Demand) -> Demand {
        match (demand.atoms > self.quick.atoms, demand.magnitude / 2 > self.quick.magnitude) {
            (true, false) => Demand { magnitude: 0, ..demand },
            (false, true) => Demand { atoms: 0, ..demand },
            _ => demand,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(atoms: usize, magnitude: u64) -> Case {
        Case { magnitude, ..Case::shapeless("x".repeat(atoms)) }
    }

    #[test]
    fn a_failure_rules_out_only_what_caused_it() {
        let mut reach = Reach::new();
        reach.record(&case(10, 1000), Duration::ZERO, true);
        reach.record(&case(30, 900), Duration::ZERO, false);
        assert!(!reach.admits(&case(30, 1)) && reach.admits(&case(11, 1_000_000)));
        reach.record(&case(2, 1_000_000), Duration::ZERO, false);
        assert!(!reach.admits(&case(1, 1_000_000)) && reach.admits(&case(11, 5000)));
    }
}
