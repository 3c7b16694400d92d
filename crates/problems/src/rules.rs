//! What a built-in problem writes in Rust, and how the rest of the program calls it.

use std::io::{self, Write};

use turnwise_replay::Trace;
use turnwise_shape::{Input, Shape};
use turnwise_text::{Catalogue, Diagnostic};

/// One position of a puzzle, whichever problem it was read for. There is one kind an engine.
pub trait Puzzle: Clone + 'static {
    /// What playing it to the end gives.
    type Outcome;

    /// The family's messages, among them the names of its input's values.
    fn text() -> &'static Catalogue;

    fn solve(self) -> Self::Outcome;

    fn trace(&self) -> Trace;
}

/// How a problem reads its puzzles and writes their outcomes.
pub struct Rules<P: Puzzle> {
    /// Gives a puzzle for each test case of the input.
    pub read: fn(&Shape, Input) -> Result<Vec<P>, Diagnostic>,
    /// Is also told the test case's number, from 1.
    pub write: fn(P::Outcome, usize, &mut dyn Write) -> io::Result<()>,
}

/// [`Rules`] for any kind of puzzle.
pub trait AnyRules: Sync {
    fn text(&self) -> &'static Catalogue;
    fn read(&'static self, shape: &Shape, input: Input) -> Result<Task, Diagnostic>;
}

/// A valid input of a problem, ready to be answered.
pub struct Task(Box<dyn AnyCases>);

struct Cases<P: Puzzle> {
    rules: &'static Rules<P>,
    puzzles: Vec<P>,
}

trait AnyCases {
    fn len(&self) -> usize;
    fn trace(&self, index: usize) -> Trace;
    fn write_answer(self: Box<Self>, out: &mut dyn Write) -> io::Result<()>;
}

impl<P: Puzzle> AnyRules for Rules<P> {
    fn text(&self) -> &'static Catalogue {
        P::text()
    }

    fn read(&'static self, shape: &Shape, input: Input) -> Result<Task, Diagnostic> {
        Ok(Task(Box::new(Cases { rules: self, puzzles: (self.read)(shape, input)? })))
    }
}

impl<P: Puzzle> AnyCases for Cases<P> {
    fn len(&self) -> usize {
        self.puzzles.len()
    }

    fn trace(&self, index: usize) -> Trace {
        self.puzzles[index].trace()
    }

    fn write_answer(self: Box<Self>, out: &mut dyn Write) -> io::Result<()> {
        let mut cases = self.puzzles.into_iter().zip(1..);
        cases.try_for_each(|(puzzle, number)| (self.rules.write)(puzzle.solve(), number, out))
    }
}

impl Task {
    /// How many test cases it has.
    pub fn cases(&self) -> usize {
        self.0.len()
    }

    /// The run of a test case, counted from 1. Panics if there is no such case.
    pub fn trace(&self, case: usize) -> Trace {
        self.0.trace(case - 1)
    }

    /// Writes the answer as the judge expects it.
    pub fn write_answer(self, out: &mut dyn Write) -> io::Result<()> {
        self.0.write_answer(out)
    }

    /// The answer as the judge expects it.
    pub fn answer(self) -> String {
        let mut answer = Vec::new();
        self.write_answer(&mut answer).expect("writing to memory succeeds");
        String::from_utf8(answer).expect("answers are ASCII")
    }
}
