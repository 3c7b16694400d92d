//! A counterexample, and what is known about it.

use std::ops::Range;

use turnwise_problems::Model;
use turnwise_problems::stored::Judging;
use turnwise_runner::Run;
use turnwise_shape::Edit;
use turnwise_text::{Message, message, visible};

use crate::{CATALOGUE, Difference, Fix, Line};

/// A way to fail on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It ended well, with another output than the expected one.
    WrongAnswer,
    /// It crashed, or exited with a status other than 0.
    RuntimeError,
    /// It went well over the time limit.
    TimeLimit,
    /// It went well over the memory limit.
    MemoryLimit,
    /// It printed far more than the answer.
    OutputLimit,
}

/// A counterexample, confirmed in a fresh process.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// How it fails.
    pub verdict: Verdict,
    /// The input.
    pub input: String,
    /// Whether that is a function's call, so that the outputs are results and the run's error output
    /// holds what it printed.
    pub is_call: bool,
    /// A few words for it, such as "an input with N = 1000".
    pub description: Message,
    /// The command that prints it, if it is huge.
    pub command: Option<String>,
    /// The right output, unless the reference gave none.
    pub expected: Option<String>,
    /// The solution's output as text. Unless it is a wrong answer, only its start.
    pub actual: String,
    /// The limits that it fails by, if it might pass as a stored test under the assumed ones.
    pub judging: Option<Judging>,
    /// The run that failed.
    pub run: Run,
    /// How and why it ended, unless it ended well.
    pub ending: Vec<Message>,
    /// For a time-out, its times on the same input at smaller sizes, where those were measured.
    pub curve: Option<Curve>,
    /// Where its output first departs from the right one, if it does.
    pub difference: Option<Difference>,
    /// The bytes of that place in `expected` and in `actual`.
    pub marks: Option<[Range<usize>; 2]>,
    /// The step of the puzzle that this is, where the output has a token for each step.
    pub wrong_step: Option<WrongStep>,
    /// What should happen, where the output does not show the steps and they are few.
    pub steps: Vec<Message>,
    /// The lines of the solution at which something goes wrong, likeliest first.
    pub lines: Vec<Line>,
    /// An edit of the solution that has passed a new search.
    pub fix: Option<Fix>,
    /// Whether a fix was asked for, and has been sought.
    pub was_fix_sought: bool,
    /// The known mistake that explains how it behaves.
    pub mistake: Option<Mistake>,
    /// An input one edit away on which it is right.
    pub nearest: Option<Nearest>,
    /// Whatever else may explain the failure, or qualifies the report.
    pub hints: Vec<Message>,
}

/// Seconds against one of the input's sizes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Curve {
    /// The size's name in the shape.
    pub name: String,
    /// The runs that ended, without the start of the runtime.
    pub measured: Vec<(i64, f64)>,
    /// Points on the growth that they show, if they show one.
    pub expected: Vec<(f64, f64)>,
    /// The run that was stopped.
    pub stopped: (i64, f64),
    /// The time limit.
    pub limit: f64,
}

/// The first step of a puzzle at which the output is wrong.
#[derive(Clone, Debug)]
pub struct WrongStep {
    /// Counted from 1.
    pub number: usize,
    /// What should have happened there, unless the right run has ended by then.
    pub sentence: Option<Message>,
}

/// A known mistake whose model reproduces a solution.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// A name that does not change.
    pub id: &'static str,
    /// What the solution does wrong.
    pub text: Message,
    /// The model, if it is one of the problem's own.
    pub model: Option<Model>,
}

/// An input that passes, next to one that fails.
#[derive(Clone, Debug)]
pub struct Nearest {
    /// The input that passes.
    pub input: String,
    /// What leads to it from the one that fails.
    pub edit: Edit,
}

impl Verdict {
    /// Its name in machine-readable output.
    pub fn id(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
        }
    }

    /// Whether it rests on a measurement, which may come out otherwise the next time.
    pub(crate) fn is_measured(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl Failure {
    /// The wrong step's number, and sentences on what differs there and what should happen.
    pub fn first_difference(&self) -> Option<(usize, Vec<Message>)> {
        let (step, difference) = (self.wrong_step.as_ref()?, self.difference.as_ref()?);
        Some((step.number, [difference.text()].into_iter().chain(step.sentence.clone()).collect()))
    }
}

impl Difference {
    /// A sentence on it.
    pub fn text(&self) -> Message {
        // Without quotes, punctuation in a token would read as part of the sentence.
        let shown = |token: &str| match token.parse::<f64>() {
            Ok(_) => short(token).to_owned(),
            Err(_) => format!("'{}'", visible(short(token))),
        };
        match (self.expected.as_deref().map(shown), self.actual.as_deref().map(shown)) {
            (_, Some(token)) if self.is_spacing() => message!("spacing-differs", token = token),
            (None, None) => message!("spacing-differs-at-end"),
            (Some(expected), Some(actual)) if self.is_unordered => {
                message!("lacks-and-has", expected = expected, actual = actual)
            }
            (Some(expected), None) if self.is_unordered => {
                message!("lacks-item", expected = expected)
            }
            (None, Some(actual)) if self.is_unordered => message!("extra-item", actual = actual),
            (Some(expected), Some(actual)) => {
                message!("differs", expected = expected, actual = actual)
            }
            (Some(expected), None) => message!("ends-early", expected = expected),
            (None, Some(actual)) => message!("goes-on", actual = actual),
        }
    }
}

impl Nearest {
    /// A sentence on the edit.
    pub fn text(&self) -> Message {
        let Edit { place, from, to, dropped, .. } = &self.edit;
        let shown = |token: &str| match token.is_empty() || token.contains(' ') {
            true => format!("'{}'", short(token)),
            false => short(token).to_owned(),
        };
        let message = dropped
            .map_or_else(|| message!("one-edit"), |item| message!("one-item-less", item = item));
        message.with("place", place.clone()).with("right", shown(to)).with("wrong", shown(from))
    }
}

impl Mistake {
    /// A few words for it, to go in a table.
    pub fn title(&self) -> Message {
        let of_misprint = || CATALOGUE.message(format!("mistake-{}-title", self.id));
        self.model.map_or_else(of_misprint, Model::title)
    }

    /// Whether the answer is right, and only printed wrongly.
    pub fn is_misprint(&self) -> bool {
        self.model.is_none()
    }
}

/// As much of a token as a sentence has room for.
fn short(token: &str) -> &str {
    &token[..token.floor_char_boundary(40)]
}
