//! The limits that a solution is held to, and the room for doubt around them.

use std::time::Duration;

use turnwise_problems::{Definition, Judge};
use turnwise_runner::{Allowance, Limits};

use crate::Options;

/// A megabyte, as judges count it.
pub const MB: u64 = 1 << 20;

/// This machine is not the judge's. Between these shares of a limit, a solution passes with a
/// warning.
pub const WARN_FROM: f64 = 0.75;
pub const FAIL_FROM: f64 = 1.5;

/// Where a judge's allowance is not known, less memory than this never fails.
const SURELY_TOO_MUCH: u64 = 512 * MB;

/// The limits for one solution, with its language's allowance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowed {
    /// CPU time.
    pub time: Duration,
    /// Bytes above what an empty program uses.
    pub memory: u64,
    /// Whether the judge's allowance of memory is only a guess.
    guessed: bool,
}

impl Allowed {
    pub(crate) fn new(problem: &Definition, language: Allowance, options: &Options) -> Self {
        let (time, memory) = (problem.time_limit, problem.memory_limit.saturating_mul(MB));
        let second = Duration::from_secs(1);
        let (time, memory) = match (language, problem.judge) {
            (Allowance::Native, _) | (_, Judge::Exact) => (time, memory),
            (Allowance::Java, Judge::Boj) => (2 * time + second, 2 * memory + 16 * MB),
            _ => (3 * time + 2 * second, 2 * memory + 32 * MB),
        };
        let known = matches!(
            (language, problem.judge),
            (Allowance::Native, _)
                | (_, Judge::Exact)
                | (Allowance::Java | Allowance::Python, Judge::Boj)
        );
        Self {
            time: options.time_limit.unwrap_or(time),
            memory: options.memory_limit.map_or(memory, |megabytes| megabytes.saturating_mul(MB)),
            guessed: !known && options.memory_limit.is_none(),
        }
    }

    /// Where a run is stopped and fails, if the right output has this many bytes.
    pub(crate) fn stops(&self, expected_len: usize) -> Limits {
        let memory = (self.memory as f64 * FAIL_FROM) as u64;
        Limits {
            time: self.time.mul_f64(FAIL_FROM),
            memory: if self.guessed { memory.max(SURELY_TOO_MUCH) } else { memory },
            output: 2 * expected_len as u64 + MB,
        }
    }
}

#[cfg(test)]
mod tests {
    use turnwise_problems::Problem;

    use super::*;

    /// Seconds and megabytes allowed, and the megabytes that fail.
    fn limits(problem: &str, language: Allowance, options: &Options) -> (u64, u64, u64) {
        let allowed =
            Allowed::new(Problem::named(problem).unwrap().definition(), language, options);
        (allowed.time.as_secs(), allowed.memory / MB, allowed.stops(0).memory / MB)
    }

    #[test]
    fn each_language_gets_its_allowance() {
        let options = Options::default();
        assert_eq!(limits("balloons", Allowance::Native, &options), (2, 4, 6));
        assert_eq!(limits("balloons", Allowance::Java, &options), (5, 24, 36));
        assert_eq!(limits("balloons", Allowance::Python, &options), (8, 40, 60));
        assert_eq!(limits("balloons", Allowance::OtherRuntime, &options), (8, 40, 512));
        assert_eq!(limits("poj-1166", Allowance::Java, &options), (5, 160, 512));
    }

    #[test]
    fn given_limits_are_final() {
        let (time_limit, memory_limit) = (Some(Duration::from_secs(1)), Some(10));
        let options = Options { time_limit, memory_limit, ..Options::default() };
        assert_eq!(limits("balloons", Allowance::OtherRuntime, &options), (1, 10, 15));
    }
}
