//! The limits that a solution is held to: its problem's, or else those that the user has given.

use std::time::Duration;

use turnwise_problems::Definition;
use turnwise_runner::{Limits, Run};

use crate::Options;
use crate::tuning::MB;
use crate::tuning::verdict::{FAIL_FROM, SURELY_TOO_MUCH};

/// The limits for one solution, with its language's allowance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowed {
    /// CPU time.
    pub time: Duration,
    /// Bytes above what an empty program uses.
    pub memory: u64,
    /// The judge's own limit in bytes, of which an empty program leaves `memory`.
    pub memory_limit: u64,
    /// Whether no one has stated a time limit.
    pub is_time_assumed: bool,
    /// Whether the judge's allowance of memory is only a guess.
    pub(crate) is_memory_guessed: bool,
}

/// Time and memory, which are measured and limited alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Time,
    Memory,
}

impl Resource {
    pub const ALL: [Self; 2] = [Self::Time, Self::Memory];
}

impl Allowed {
    /// `language` is `None` for an executable or a command.
    pub(crate) fn new(problem: &Definition, language: Option<&str>, options: &Options) -> Self {
        let own = problem.limits(language);
        let (megabytes, empty) =
            options.memory_limit.map_or((own.megabytes, own.empty_kilobytes), |it| (it, 0));
        let memory_limit = megabytes.saturating_mul(MB);
        Self {
            time: options.time_limit.unwrap_or(own.time),
            memory: memory_limit.saturating_sub(empty << 10),
            memory_limit,
            is_time_assumed: own.is_time_assumed && options.time_limit.is_none(),
            is_memory_guessed: own.is_memory_guessed && options.memory_limit.is_none(),
        }
    }

    /// Where a run is stopped and fails.
    pub(crate) fn stops(&self, output: u64) -> Limits {
        let memory = (self.memory as f64 * FAIL_FROM) as u64;
        let memory = if self.is_memory_guessed { memory.max(SURELY_TOO_MUCH) } else { memory };
        Limits { time: self.longest_run(), memory, output }
    }

    pub(crate) fn longest_run(&self) -> Duration {
        self.time.mul_f64(FAIL_FROM)
    }

    /// How much of a limit a run has used, where 1 is all of it.
    pub(crate) fn share(&self, resource: Resource, run: &Run) -> f64 {
        match resource {
            Resource::Time => run.time.div_duration_f64(self.time),
            Resource::Memory => run.memory as f64 / self.memory.max(1) as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use turnwise_problems::Problem;

    use super::*;

    #[test]
    fn given_limits_get_no_allowance_and_count_no_empty_program() {
        let limits = |options: &Options| {
            let balloons = Problem::named("balloons").unwrap();
            let allowed = Allowed::new(balloons.definition(), Some("Python"), options);
            (allowed.time.as_secs(), allowed.memory_limit / MB, allowed.memory / MB)
        };
        let (time_limit, memory_limit) = (Some(Duration::from_secs(1)), Some(10));
        assert_eq!(limits(&Options::default()), (8, 40, 9));
        assert_eq!(
            limits(&Options { time_limit, memory_limit, ..Options::default() }),
            (1, 10, 10)
        );
    }

    #[test]
    fn a_guessed_allowance_fails_only_what_is_surely_too_much() {
        let stop = |language| {
            let poj = Problem::named("poj-1222").unwrap();
            Allowed::new(poj.definition(), Some(language), &Options::default()).stops(0).memory / MB
        };
        assert_eq!([stop("C++"), stop("Java")], [15, 512]);
    }
}
