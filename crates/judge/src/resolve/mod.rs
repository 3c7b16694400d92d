//! What a problem of any kind comes to: its inputs, its answers, and how far each is trusted. Only
//! this module asks whether it is built in, a file or a folder.

mod sources;

use std::path::{Path, PathBuf};

use turnwise_problems::{Definition, Folder, Helper, Problem};
use turnwise_shape::Shape;

pub use sources::{Sources, files, secrets, source_of, wanted_by};

pub struct Resolved<'a> {
    pub problem: &'a Problem,
    pub inputs: Inputs<'a>,
    pub answers: Answers,
    /// Whether the judge takes more than one output for an input.
    pub has_many_answers: bool,
}

/// The inputs that come with a problem. A validator's shape is learnt later.
pub struct Inputs<'a> {
    pub trust: Trust<'a>,
    /// Its own shape, if the search may make inputs from that.
    pub shape: Option<&'a Shape>,
    pub examples: Vec<Example<'a>>,
    /// How many of its generators take a seed. They come first.
    pub seeded_generators: usize,
    /// For each of the others, which print one input, the answer that is stored.
    pub single_generators: Vec<Option<&'a str>>,
    /// Whether its one input is empty.
    pub is_empty: bool,
}

/// How far a problem's inputs are those that the judge gives.
#[derive(Clone, Copy)]
pub enum Trust<'a> {
    /// They are ours, and exact.
    Exact,
    /// The user has described them, and is told of each fault, to mend it.
    Users,
    /// They are someone else's, from this folder. Its faults are gone round, and its limits may be
    /// past the judge's.
    Borrowed { folder: &'a Path, link: Option<&'a str> },
}

/// Where a problem's right answers come from, and so how far they are trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    /// A built-in problem's engine. It is exact.
    Engine,
    /// References that the user or a problem file has named. They may be brute forces, so their time
    /// says nothing, and a crash on a tiny input shows them broken.
    Given,
    /// References that the judge has accepted. Where one crashes or strains, the input is likelier to
    /// be at fault.
    Accepted,
    /// Only the examples have answers.
    Examples,
    /// Only the user's stored tests run, with their own answers. There is no search.
    Stored,
}

pub struct Example<'a> {
    pub input: &'a str,
    pub answer: Option<&'a str>,
    /// Its file's name, where it has a file.
    pub file: Option<&'a str>,
    /// Whether it is from the statement, and so was never meant to be hard.
    pub is_sample: bool,
}

impl<'a> Resolved<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        let definition = problem.definition();
        let folder = definition.folder.as_ref();
        let answers = match (&definition.reference, folder) {
            (Some(Helper::File(file)), Some(it)) if it.references.contains(file) => {
                Answers::Accepted
            }
            (Some(_), _) => Answers::Given,
            (None, _) if problem.is_built_in() => Answers::Engine,
            (None, _) => Answers::Examples,
        };
        let inputs = Inputs::described(problem);
        let inputs = match folder {
            Some(folder) => inputs.of_folder(folder),
            None => inputs,
        };
        Self {
            problem,
            inputs,
            answers,
            has_many_answers: folder.is_some_and(|it| it.has_many_answers),
        }
    }

    pub fn definition(&self) -> &'a Definition {
        self.problem.definition()
    }
}

impl<'a> Inputs<'a> {
    fn described(problem: &'a Problem) -> Self {
        let Definition { input, samples, generator, validator, .. } = problem.definition();
        let examples = samples.iter().map(|it| Example {
            input: &it.input,
            answer: Some(&it.output),
            file: None,
            is_sample: true,
        });
        Self {
            trust: if problem.is_built_in() { Trust::Exact } else { Trust::Users },
            // A generator implies a condition that the shape cannot state, so the shape is then used
            // only if a validator checks that condition.
            shape: input.as_ref().filter(|_| generator.is_none() || validator.is_some()),
            examples: examples.collect(),
            seeded_generators: generator.iter().len(),
            single_generators: Vec::new(),
            is_empty: false,
        }
    }

    fn of_folder(self, folder: &'a Folder) -> Self {
        let examples = folder.tests.iter().map(|it| Example {
            input: &it.input,
            answer: it.output.as_deref(),
            file: Some(&it.name),
            is_sample: it.is_sample(),
        });
        Self {
            trust: Trust::Borrowed { folder: &folder.path, link: folder.link.as_deref() },
            examples: examples.collect(),
            seeded_generators: folder.generators.len(),
            single_generators: folder.single_generators.iter().map(|it| it.1.as_deref()).collect(),
            is_empty: folder.has_no_input,
            ..self
        }
    }

    pub fn is_borrowed(&self) -> bool {
        matches!(self.trust, Trust::Borrowed { .. })
    }

    pub fn generators(&self) -> usize {
        self.seeded_generators + self.single_generators.len()
    }

    /// The file of the example with this text.
    pub fn file_of(&self, text: &str) -> Option<PathBuf> {
        let Trust::Borrowed { folder, .. } = self.trust else { return None };
        Some(folder.join(self.examples.iter().find(|it| it.input == text)?.file?))
    }
}

impl Answers {
    /// Whether any valid input can be given an answer.
    pub fn are_computed(self) -> bool {
        matches!(self, Self::Engine | Self::Given | Self::Accepted)
    }
}
