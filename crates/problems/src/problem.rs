//! A problem of the catalogue.

use turnwise_replay::{Subject, Words};
use turnwise_shape::{Input, Shape};
use turnwise_text::{Diagnostic, closest};

use crate::Definition;
use crate::catalogue::{CATALOGUE, Entry};
use crate::rules::Task;

/// A judge problem.
pub struct Problem {
    entry: &'static Entry,
    definition: Definition,
}

/// How large an input may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// As the judge allows.
    Judge,
    /// With its counts up to the problem's [`ceilings`](Definition::ceilings).
    Lifted,
}

impl Problem {
    /// Every problem of the catalogue.
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUE.iter().map(|entry| Self::load(entry))
    }

    /// The problem with this id, short name or Baekjoon number, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let mut known = spellings();
        known
            .find(|(spelling, _)| spelling.eq_ignore_ascii_case(name))
            .map(|(_, entry)| Self::load(entry))
    }

    /// The name that an unknown one is most likely a slip for, among the catalogue's and `others`.
    pub fn suggest(name: &str, others: &[&'static str]) -> Option<&'static str> {
        let known = spellings().map(|(spelling, _)| spelling);
        let mut ids = CATALOGUE.iter().map(|entry| entry.names[0]);
        let same_number = ids.find(|id| id.split_once('-').is_some_and(|(_, rest)| rest == name));
        same_number.or_else(|| closest(name, known.chain(others.iter().copied())))
    }

    fn load(entry: &'static Entry) -> Self {
        let definition = toml::from_str(entry.file).expect("a built-in problem file is valid");
        Self { entry, definition }
    }

    /// Its id, such as `boj-2346`.
    pub fn id(&self) -> &str {
        self.entry.names[0]
    }

    /// Its short name, such as `balloons`, if it has one.
    pub fn short_name(&self) -> Option<&str> {
        self.entry.names.get(1).copied()
    }

    /// Its statement, limits and samples.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// What a replay says about it, for an input with this answer.
    pub fn subject(&self, answer: String) -> Subject {
        let [title, statement] = [&self.definition.title, &self.definition.statement]
            .map(|prose| Words::new(|lang| prose.get(lang).to_owned()));
        Subject { id: self.id().to_owned(), title, statement, answer: Some(answer) }
    }

    /// Its valid inputs.
    pub fn shape(&self, sizes: Sizes) -> Shape {
        let mut shape = Shape::parse(&self.definition.input).expect("a built-in shape is valid");
        shape.set_labels(self.entry.rules.text());
        if sizes == Sizes::Lifted {
            for (name, &ceiling) in &self.definition.ceilings {
                assert!(shape.raise_ceiling(name, ceiling), "the shape has no number {name}");
            }
        }
        shape
    }

    /// Reads and validates a whole input.
    pub fn read(&self, input: Input, sizes: Sizes) -> Result<Task, Diagnostic> {
        self.entry.rules.read(&self.shape(sizes), input)
    }
}

fn spellings() -> impl Iterator<Item = (&'static str, &'static Entry)> {
    CATALOGUE.iter().flat_map(|&entry| {
        let number = entry.names[0].strip_prefix("boj-");
        entry.names.iter().copied().chain(number).map(move |spelling| (spelling, entry))
    })
}
