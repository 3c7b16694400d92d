//! A right solution with one piece of text replaced, and what `check` makes of it.

use std::path::Path;
use std::{fmt, fs};

use serde::Deserialize;
use turnwise_judge::{Effort, Options, Reveal, Trial};
use turnwise_problems::{Problem, Sizes};
use turnwise_runner::{Program, Source};

const CATALOGUE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/problems/src/catalogue");

/// An entry of `table.toml`.
#[derive(Deserialize)]
pub struct Mutant {
    solution: String,
    from: String,
    to: String,
    smallest: Vec<i64>,
    #[serde(default)]
    pub quick: bool,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Missed,
    Named(&'static str),
    /// Found at these sizes, which are not the least.
    At(Vec<i64>),
    Smallest,
}

pub fn all() -> Vec<Mutant> {
    #[derive(Deserialize)]
    struct Table {
        mutant: Vec<Mutant>,
    }
    toml::from_str::<Table>(include_str!("table.toml")).expect("the table is valid").mutant
}

impl Mutant {
    pub fn check(&self, seed: u64, effort: Effort) -> Outcome {
        let (problem, file) = self.solution.split_once('/').expect("a problem and a file");
        let right = Path::new(CATALOGUE).join(problem.replace('-', "_")).join("solutions/right");
        let source = fs::read_to_string(right.join(file)).expect("the solution exists");
        assert_eq!(source.matches(&self.from).count(), 1, "{self}");
        let folder = tempfile::tempdir().expect("a temporary folder");
        let path = folder.path().join(file);
        fs::write(&path, source.replace(&self.from, &self.to)).expect("the folder is writable");

        let problem = Problem::named(problem).expect("a built-in problem");
        let program = Program::build(&Source::file(path)).expect("the mutant compiles");
        let report = Trial::new(
            &problem,
            Options { seed, effort, reveal: Reveal::Input, ..Options::default() },
        )
        .and_then(|trial| trial.examine(&program, &|_| ()));
        let Some(failure) = report.expect("the mutant runs").failure else {
            return Outcome::Missed;
        };
        let shape = problem.shape(Sizes::Judge).expect("a built-in problem has a shape");
        let sizes = shape.case(&failure.input).expect("the input is valid").sizes;
        match failure.mistake {
            Some(mistake) => Outcome::Named(mistake.id),
            None if sizes.starts_with(&self.smallest) => Outcome::Smallest,
            None => Outcome::At(sizes),
        }
    }
}

impl fmt::Display for Mutant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quick = if self.quick { ", quick" } else { "" };
        write!(f, "{}, `{}` to `{}`{quick}", self.solution, self.from, self.to)
    }
}
