//! Keeps the few small inputs that a solution is slow on from taking the time of the many others.

use std::time::Duration;

use crate::frontier::{Demand, Frontier};
use crate::tuning::run::QUICK;
use crate::worker::Outcome;

#[derive(Default)]
pub struct SlowInputs {
    frontier: Frontier,
    dear_time: Duration,
    cheap_time: Duration,
}

impl SlowInputs {
    /// Learns from a run that spent `work` on its input. Only runs that are `charged` use up time.
    pub fn record(&mut self, outcome: &Outcome, work: Duration, is_charged: bool) {
        let demand = Demand::of(&outcome.input.case);
        let time = outcome.elapsed * u32::from(is_charged);
        if work >= QUICK {
            self.frontier.add_slow(demand);
            self.dear_time += time;
        } else {
            self.frontier.add_quick(&demand);
            self.cheap_time += time;
        }
    }

    /// The region of slow inputs to skip, for as long as they have used as much time as the quick
    /// ones.
    pub fn too_costly(&self) -> Option<&Frontier> {
        (self.dear_time >= self.cheap_time).then_some(&self.frontier)
    }
}
