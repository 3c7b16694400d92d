//! What examining a solution gives. Every view draws this one value, and it serialises as the JSON.

mod coverage;
mod failure;
mod json;
mod outline;

use std::ops::RangeInclusive;
use std::time::Duration;

use turnwise_problems::stored::LeftOut;
use turnwise_runner::Run;
use turnwise_text::Message;

use crate::Allowed;
use crate::concern::Concern;
pub use coverage::Coverage;
pub use failure::{Curve, Failure, Mistake, Nearest, Verdict, WrongStep};
pub use outline::{Block, Section};

/// How a solution did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The seed that repeats its inputs.
    pub seed: u64,
    /// How many different inputs it ran on, in the search and afterwards.
    pub cases: u64,
    /// The sizes of the inputs that it passed, by the names in the shape.
    pub sizes: Vec<(String, RangeInclusive<i64>)>,
    /// What else those inputs covered.
    pub coverage: Coverage,
    /// The limits that it was held to.
    pub allowed: Allowed,
    /// What does not fail it, but might at the judge, and what the search could not do.
    pub warnings: Vec<Warning>,
    /// Remarks that hold whatever the verdict is.
    pub notes: Vec<Message>,
    /// The smallest input found that breaks it.
    pub failure: Option<Failure>,
    /// With no such input, the smallest found on which it may fail. A decisive warning says why that
    /// is in doubt.
    pub doubtful: Option<Failure>,
    /// How many edits of it were run in search of the faulty line, and how long that took.
    pub edits: (u64, Duration),
    /// What the compiler said, if it does not compile.
    pub compiler_output: Option<String>,
    /// How each stored test went, where only those were run. `failure` is then the first one's that failed.
    pub tests: Vec<Tested>,
    /// What looked like stored tests, and was not run.
    pub left_out: Vec<LeftOut>,
    /// For a function, sentences on which of its effects were compared.
    pub(crate) compared: Vec<Message>,
    /// The ids of other solutions' counterexamples that it has run on.
    pub(crate) counterexamples: Vec<u64>,
}

/// How a solution did on a stored test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tested {
    /// What the test is called.
    pub name: String,
    /// The CPU time that the run took.
    pub time: Duration,
    /// Whether there was an answer to compare with.
    pub has_answer: bool,
    /// How it failed, if it did.
    pub failure: Option<Failure>,
}

/// How a solution did on one input of the user's own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The input, or the call.
    pub input: String,
    /// As [`Failure::is_call`].
    pub is_call: bool,
    /// The right output, if it is known.
    pub expected: Option<String>,
    /// The solution's output.
    pub actual: String,
    /// Its run.
    pub run: Run,
    /// How it failed, if it did.
    pub failure: Option<Failure>,
    /// As [`Report::warnings`].
    pub warnings: Vec<Warning>,
}

/// What a report comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// The search reached the limits, and nothing that it saw casts doubt.
    Passed,
    /// No failure was shown, but a pass would mislead. The decisive warnings say why.
    Inconclusive,
    /// It does not compile.
    CompileError,
    /// It fails on a valid input.
    Failed(Verdict),
}

/// Something that a solution's author should know, though it is no failure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Warning {
    /// A name that does not change. `docs/check.md` lists them.
    pub id: &'static str,
    /// What was seen, and what to try next.
    pub text: Message,
    /// The input on which a failure was not held against the solution, unless that is huge.
    pub input: Option<String>,
    /// The command that prints the input that it is about, if that is huge.
    pub command: Option<String>,
    /// Whether it makes the report inconclusive.
    pub is_decisive: bool,
    pub(crate) concern: Concern,
}

impl Report {
    /// The report on a solution that could not be built.
    pub fn of_compile_error(seed: u64, output: String, hint: Option<Message>) -> Self {
        Self { seed, notes: Vec::from_iter(hint), compiler_output: Some(output), ..Self::default() }
    }

    /// Its verdict. A report with no failure is not always a pass.
    pub fn conclusion(&self) -> Conclusion {
        match &self.failure {
            Some(failure) => Conclusion::Failed(failure.verdict),
            None if self.compiler_output.is_some() => Conclusion::CompileError,
            None if self.warnings.iter().any(|it| it.is_decisive) => Conclusion::Inconclusive,
            None => Conclusion::Passed,
        }
    }

    pub(crate) fn has(&self, concern: Concern) -> bool {
        self.warnings.iter().any(|it| it.concern == concern)
    }

    /// The failure that it shows, sure or in doubt.
    pub fn shown(&self) -> Option<&Failure> {
        self.failure.as_ref().or(self.doubtful.as_ref())
    }

    /// The failure's hints, and then the notes.
    pub fn remarks(&self) -> impl Iterator<Item = &Message> {
        self.shown().into_iter().flat_map(|failure| &failure.hints).chain(&self.notes)
    }
}

impl Attempt {
    /// Its verdict, on this input alone.
    pub fn conclusion(&self) -> Conclusion {
        match &self.failure {
            Some(failure) => Conclusion::Failed(failure.verdict),
            None if self.expected.is_none() || self.warnings.iter().any(|it| it.is_decisive) => {
                Conclusion::Inconclusive
            }
            None => Conclusion::Passed,
        }
    }
}

impl Conclusion {
    /// Its name in machine-readable output.
    pub fn id(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Inconclusive => "inconclusive",
            Self::CompileError => "compile-error",
            Self::Failed(verdict) => verdict.id(),
        }
    }
}
