//! What a problem states about itself. The built-in problems and users' files share this format.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use turnwise_shape::Shape;
use turnwise_text::Lang;

use crate::judges::Judge;
use crate::stored::LeftOut;

/// A problem's statement, input shape, limits, samples and helper programs.
#[derive(Clone, Debug)]
pub struct Definition {
    /// A short name for people.
    pub title: Prose,
    /// The rules.
    pub statement: Prose,
    /// The valid inputs, within the judge's limits. A generator or a testlib validator can stand in for it.
    pub input: Option<Shape>,
    /// How far `solve` and `gen` raise the bounds of the input's counts.
    pub ceilings: BTreeMap<String, i64>,
    /// Whose rules apply. [`Self::set_judge`] also brings its defaults.
    pub judge: Judge,
    /// The names that the judge takes for a Java program's entry class. With none, any will do.
    pub java_classes: Vec<String>,
    /// CPU time for one input.
    pub time_limit: Duration,
    /// Where that comes from.
    pub time_basis: TimeBasis,
    /// Whether slower languages get the judge's extra time.
    pub extra_time: bool,
    /// The time for the languages that have a limit of their own, by their names in lower case.
    pub time_limits: BTreeMap<String, Duration>,
    /// Megabytes.
    pub memory_limit: u64,
    /// Whether the problem states that.
    pub has_memory_limit: bool,
    /// The file that the judge gives the input in, in place of standard input.
    pub input_file: Option<String>,
    /// The file that the judge takes the output from, in place of standard output.
    pub output_file: Option<String>,
    /// Inputs with their answers.
    pub samples: Vec<Sample>,
    /// Stored tests that the user has given. They run before any search.
    pub tests: Vec<Test>,
    /// What looked like more stored tests, and is not run.
    pub left_out: Vec<LeftOut>,
    /// Whether the stored tests of a C or C++ solution also run with unset memory patterned.
    pub tests_unset_memory: bool,
    /// Whose way of comparing outputs, and of calling the checker, applies.
    pub convention: Convention,
    /// The absolute or relative error that a number in the output may have.
    pub tolerance: Option<f64>,
    /// Whether `Yes` and `YES` are the same answer.
    pub ignore_case: bool,
    /// Which items of an answer may come in any order.
    pub any_order: Option<AnyOrder>,
    /// The shape's names in the order in which a function takes them, if that is known.
    pub parameters: Vec<String>,
    /// Gives the right output. A built-in problem has an engine instead.
    pub reference: Option<Helper>,
    /// More references. With the first, they vote on each counterexample.
    pub other_references: Vec<Helper>,
    /// Decides whether an output that differs from the reference's is right too.
    pub checker: Option<Helper>,
    /// Decides whether an input that fits the shape is valid.
    pub validator: Option<Helper>,
    /// Prints an input for a seed, in place of generating from the shape.
    pub generator: Option<Helper>,
    /// Set if it was read from a folder. Its first reference and generator are those above.
    pub folder: Option<Folder>,
}

/// Which items of an answer may come in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyOrder {
    /// The items of a result, or the lines of an output.
    Outer,
    /// Those, and also the items within each, at every level.
    All,
}

impl AnyOrder {
    /// By the word that an option or a problem file has for it.
    pub fn named(name: &str) -> Option<Self> {
        let mut all = [("outer", Self::Outer), ("all", Self::All)].into_iter();
        all.find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
    }
}

/// Text in both languages.
#[derive(Clone, Debug, Default)]
pub struct Prose {
    pub(crate) en: String,
    pub(crate) ko: String,
}

/// Where a problem's time limit comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeBasis {
    /// The problem states it.
    Stated,
    /// A problem file leaves it out. The default counts as stated, if its judge states limits at all.
    Default,
    /// No one has stated it.
    Assumed,
}

/// A tool's way of comparing outputs and of calling a checker.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Convention {
    /// Ours, in which a checker is called as testlib's are.
    #[default]
    Own,
    /// A Kattis package's, with the flags for an input that is none of its tests.
    Kattis(KattisFlags),
    /// CPH's, whose checker gets no answer.
    Cph,
}

/// The arguments of a Kattis output validator, and what the default one makes of them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct KattisFlags {
    /// As they are written.
    pub words: Vec<String>,
    /// Whether letter case counts.
    pub case_sensitive: bool,
    /// Whether all white space counts.
    pub space_change_sensitive: bool,
    /// A number is right if its error is within this, or within the next.
    pub absolute_error: Option<f64>,
    /// As a share of the right number.
    pub relative_error: Option<f64>,
}

/// An input and its answer.
#[derive(Clone, Debug, Serialize)]
pub struct Sample {
    /// The input.
    pub input: String,
    /// The answer.
    pub output: String,
}

/// A program that belongs to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Helper {
    /// Source code or an executable.
    File(PathBuf),
    /// Source code, given in place.
    Code {
        /// The language's name or file extension.
        language: String,
        /// The source.
        code: String,
    },
    /// A command line.
    Command(String),
}

impl Definition {
    /// The time limits that make sense, in seconds.
    pub const TIME_LIMITS: RangeInclusive<f64> = 0.001..=3600.0;
    /// The languages that can have a time limit of their own.
    pub const LANGUAGES: [&str; 10] =
        ["c", "c++", "java", "python", "pypy", "javascript", "typescript", "rust", "kotlin", "go"];
    /// The tolerances that make sense.
    pub const TOLERANCES: RangeInclusive<f64> = 0.0..=1.0;

    /// A problem of which nothing is known yet, not even its limits.
    pub fn of_unknown_judge() -> Self {
        // Baekjoon starts the first, and SW Expert Academy the second.
        let java_classes = ["Main", "Solution"].map(String::from).into();
        Self {
            judge: Judge::Unknown,
            time_basis: TimeBasis::Assumed,
            java_classes,
            ..Self::default()
        }
    }

    /// Puts it under a judge, with that judge's Java class, and its limits for those that are not stated.
    pub fn set_judge(&mut self, judge: Judge) {
        let rules = judge.rules();
        self.judge = judge;
        if self.time_basis != TimeBasis::Stated {
            self.time_limit = rules.time_limit;
        }
        if !self.has_memory_limit {
            self.memory_limit = rules.memory_limit;
        }
        if let Some(class) = rules.java_class {
            self.java_classes = vec![class.to_owned()];
        }
    }

    /// The reference, and then the others. There are no others without it.
    pub fn references(&self) -> impl Iterator<Item = &Helper> {
        self.reference.iter().flat_map(|first| [first].into_iter().chain(&self.other_references))
    }

    /// The files of its references, checker, validator and generator.
    pub fn helper_files(&self) -> impl Iterator<Item = &Path> {
        let others = [&self.checker, &self.validator, &self.generator].into_iter().flatten();
        self.references().chain(others).filter_map(|helper| match helper {
            Helper::File(path) => Some(&**path),
            _ => None,
        })
    }

    /// Replaces all the references.
    pub fn set_references(&mut self, references: impl IntoIterator<Item = Helper>) {
        let mut references = references.into_iter();
        (self.reference, self.other_references) = (references.next(), references.collect());
    }
}

impl Default for Definition {
    fn default() -> Self {
        Self {
            title: Prose::default(),
            statement: Prose::default(),
            input: None,
            ceilings: BTreeMap::new(),
            judge: Judge::Other,
            java_classes: vec!["Main".to_owned()],
            time_limit: Judge::Other.rules().time_limit,
            time_basis: TimeBasis::Default,
            extra_time: true,
            time_limits: BTreeMap::new(),
            memory_limit: Judge::Other.rules().memory_limit,
            has_memory_limit: false,
            input_file: None,
            output_file: None,
            samples: Vec::new(),
            tests: Vec::new(),
            left_out: Vec::new(),
            tests_unset_memory: false,
            convention: Convention::Own,
            tolerance: None,
            ignore_case: false,
            any_order: None,
            parameters: Vec::new(),
            reference: None,
            other_references: Vec::new(),
            checker: None,
            validator: None,
            generator: None,
            folder: None,
        }
    }
}

impl Prose {
    /// The text in a language, or else in the other.
    pub fn get(&self, lang: Lang) -> &str {
        let [en, ko] = [&self.en, &self.ko].map(|text| text.trim());
        if en.is_empty() || (lang == Lang::Ko && !ko.is_empty()) { ko } else { en }
    }
}

/// What a problem's folder has, beyond what any problem may have.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Folder {
    /// Where it is.
    pub path: PathBuf,
    /// Solutions that the judge has accepted, the best to ask first.
    pub references: Vec<PathBuf>,
    /// Programs that print an input for a seed.
    pub generators: Vec<PathBuf>,
    /// Programs that print one fixed input, each with its answer if that is stored.
    pub single_generators: Vec<(PathBuf, Option<String>)>,
    /// The stored inputs, the shortest first.
    pub tests: Vec<Test>,
    /// The format's tag for a file's language, by the file's name, where its extension does not say.
    pub languages: BTreeMap<String, String>,
    /// The folder of the collection's `testlib.h`.
    pub include: Option<PathBuf>,
    /// Whether its one input is empty.
    pub has_no_input: bool,
    /// Whether the judge takes more than one output for an input.
    pub has_many_answers: bool,
    /// Where its statement is.
    pub link: Option<String>,
}

/// A stored input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// Its file's name.
    pub name: String,
    /// The input.
    pub input: String,
    /// Its answer, if that is stored too.
    pub output: Option<String>,
    /// Whether it may be another program's test, and so can neither fail a solution nor pass it.
    pub is_stray: bool,
    /// Set for a test of a Kattis package.
    pub flags: Option<KattisFlags>,
}

impl Test {
    /// One that is surely meant for the solution, and has no rules of its own.
    pub fn new(name: String, input: String, output: Option<String>) -> Self {
        Self { name, input, output, is_stray: false, flags: None }
    }

    /// Whether a problem folder names it as one of the statement's examples.
    pub fn is_sample(&self) -> bool {
        self.name.starts_with("sample")
    }
}
