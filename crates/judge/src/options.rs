//! How a solution is to be examined.

use std::time::Duration;

use turnwise_runner::Canceller;
use turnwise_text::Message;

use crate::tuning::budget::{CLASS, DEFAULT, LEAST_IN_CLASS};
use crate::tuning::verdict::FAIR_INPUTS;

/// How a solution is to be examined.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Decides which inputs are tried.
    pub seed: u64,
    /// How long to search.
    pub effort: Effort,
    /// In place of the problem's limit, with no allowance added.
    pub time_limit: Option<Duration>,
    /// Megabytes above an empty program's, in place of the problem's limit.
    pub memory_limit: Option<u64>,
    /// How much to find out about a failure.
    pub reveal: Reveal,
}

/// What holds for one solution of a trial.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Ends the examination from another thread.
    pub canceller: Canceller,
    /// An earlier failure's [`input`](crate::Failure::input). It runs before all others, if it is still
    /// valid, and [`Event::Retried`](crate::Event::Retried) tells how that went.
    pub retry: Option<String>,
    /// A shorter budget than the trial's. If that is too short for a verdict, the trial's follows.
    pub budget: Option<Duration>,
    /// That the solution was picked from several files, in a sentence. It is the warning `file`.
    pub file_chosen: Option<Message>,
}

impl Request {
    /// The budget for each of so many solutions, which also meet each other's counterexamples.
    pub fn shared_budget(solutions: usize) -> Duration {
        CLASS.div_f64(solutions.max(1) as f64).clamp(LEAST_IN_CLASS, DEFAULT)
    }
}

/// How much of a failure's cause is sought, and so given away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reveal {
    /// The counterexample, and what explains it.
    Input,
    /// Also the lines at fault.
    Line,
    /// Also a fix.
    #[default]
    Fix,
}

/// How long to search for a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For about this long.
    Budget(Duration),
    /// Through this many inputs. The report, but for its lines and its fix, then depends on the seed alone.
    Cases(u64),
}

impl Default for Effort {
    fn default() -> Self {
        Self::Budget(DEFAULT)
    }
}

impl Effort {
    /// Whether a pass is worth compiling other builds for. Whoever asks for a few cases wants no wait.
    pub(crate) fn is_audited(self) -> bool {
        !matches!(self, Self::Cases(cases) if cases < FAIR_INPUTS)
    }

    pub(crate) fn budget(self) -> Option<Duration> {
        if let Self::Budget(budget) = self { Some(budget) } else { None }
    }
}
