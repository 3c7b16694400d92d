//! What a built-in problem writes in Rust, and how the rest of the program calls it.

use std::io::{self, Write};

use rand::SeedableRng;
use turnwise_replay::{Run, Trace};
use turnwise_shape::{Case, Input, Shape, Values};
use turnwise_text::{Catalogue, Diagnostic};

use crate::generators::{Generator, Rng};
use crate::mistakes::{Mistake, Model, Play, Prediction};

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
    pub write: WriteOutcome<P>,
    pub checks: Checks<P>,
}

/// Is also told the test case's number, from 1.
pub type WriteOutcome<P> = fn(<P as Puzzle>::Outcome, usize, &mut dyn Write) -> io::Result<()>;

/// What `check` can know of a problem beyond its shape and its answers.
pub struct Checks<P: Puzzle> {
    pub generators: &'static [Generator<P>],
    /// The reverse of [`Rules::read`], for the values that the generators change.
    pub store: fn(&[P], &mut Values),
    pub mistakes: &'static [Mistake<P>],
    /// Whether the output has one token for each step.
    pub prints_steps: bool,
}

impl<P: Puzzle> Checks<P> {
    pub const NONE: Self =
        Self { generators: &[], store: |_, _| (), mistakes: &[], prints_steps: false };
}

/// [`Rules`] for any kind of puzzle.
pub trait AnyRules: Sync {
    fn text(&self) -> &'static Catalogue;
    fn read(&'static self, shape: &Shape, input: Input) -> Result<Task, Diagnostic>;
    fn generators(&self) -> Vec<&'static str>;
    fn restyle(
        &self,
        shape: &Shape,
        case: &Case,
        generator: usize,
        seed: u64,
    ) -> Result<Case, Diagnostic>;
    fn models(&self) -> Vec<Model>;
    fn prints_steps(&self) -> bool;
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
    fn answer_tokens(&self, index: usize) -> usize;
    fn predict(&self, model: Model) -> Prediction;
    fn misplay(&self, index: usize, model: Model) -> Option<Run>;
    fn write_answer(self: Box<Self>, out: &mut dyn Write) -> io::Result<()>;
}

impl<P: Puzzle> AnyRules for Rules<P> {
    fn text(&self) -> &'static Catalogue {
        P::text()
    }

    fn read(&'static self, shape: &Shape, input: Input) -> Result<Task, Diagnostic> {
        Ok(Task(Box::new(Cases { rules: self, puzzles: (self.read)(shape, input)? })))
    }

    fn generators(&self) -> Vec<&'static str> {
        self.checks.generators.iter().map(|generator| generator.name).collect()
    }

    fn restyle(
        &self,
        shape: &Shape,
        case: &Case,
        generator: usize,
        seed: u64,
    ) -> Result<Case, Diagnostic> {
        let (mut puzzles, mut rng) =
            ((self.read)(shape, case.text.as_str().into())?, Rng::seed_from_u64(seed));
        puzzles
            .iter_mut()
            .for_each(|puzzle| (self.checks.generators[generator].restyle)(puzzle, &mut rng));
        let mut values = shape.read(case.text.as_str())?;
        (self.checks.store)(&puzzles, &mut values);
        values.into_case()
    }

    fn models(&self) -> Vec<Model> {
        let variants = |(index, &Mistake { id, variants, .. })| {
            (0..variants).map(move |variant| Model { id, index, variant })
        };
        self.checks.mistakes.iter().enumerate().flat_map(variants).collect()
    }

    fn prints_steps(&self) -> bool {
        self.checks.prints_steps
    }
}

impl<P: Puzzle> AnyCases for Cases<P> {
    fn len(&self) -> usize {
        self.puzzles.len()
    }

    fn trace(&self, index: usize) -> Trace {
        self.puzzles[index].trace()
    }

    fn answer_tokens(&self, index: usize) -> usize {
        let (outcome, mut answer) = (self.puzzles[index].clone().solve(), Vec::new());
        (self.rules.write)(outcome, index + 1, &mut answer).expect("writing to memory succeeds");
        answer.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).count()
    }

    fn predict(&self, model: Model) -> Prediction {
        let (mistake, mut output) = (&self.rules.checks.mistakes[model.index], Vec::new());
        let write = mistake.write.unwrap_or(self.rules.write);
        for (puzzle, number) in self.puzzles.iter().zip(1..) {
            match (mistake.play)(puzzle, model.variant) {
                Play::Ends(outcome, _) => {
                    write(outcome, number, &mut output).expect("writing to memory succeeds");
                }
                Play::Otherwise(prediction) => return prediction,
            }
        }
        Prediction::Output(String::from_utf8(output).expect("answers are ASCII"))
    }

    fn misplay(&self, index: usize, model: Model) -> Option<Run> {
        match (self.rules.checks.mistakes[model.index].play)(&self.puzzles[index], model.variant) {
            Play::Ends(_, run) => Some(run),
            Play::Otherwise(_) => None,
        }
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

    /// The test case, counted from 1, whose answer holds the token with this index; or the last.
    pub fn case_of_token(&self, index: usize) -> usize {
        let mut tokens = 0;
        let holds_it = |case: &usize| {
            tokens += self.0.answer_tokens(case - 1);
            index < tokens
        };
        (1..self.cases()).find(holds_it).unwrap_or(self.cases())
    }

    /// What a program with one of this problem's [`models`](crate::Problem::models) does with it.
    pub fn predict(&self, model: Model) -> Prediction {
        self.0.predict(model)
    }

    /// The run that such a program makes of a test case, counted from 1, if it gets to the end.
    pub fn misplay(&self, case: usize, model: Model) -> Option<Run> {
        self.0.misplay(case - 1, model)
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
