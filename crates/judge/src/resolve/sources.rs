//! The sources of a problem's helper programs.

use std::collections::BTreeSet;
use std::path::PathBuf;

use turnwise_problems::{Convention, Definition, Helper};
use turnwise_runner::{
    BuildOptions, Files, HelperOptions, Purpose, Source, Wanted, paths_named_by,
};
use turnwise_shape::Shape;
use turnwise_text::{Message, message};

use super::{Answers, Resolved, Trust};
use crate::CATALOGUE;
use crate::machine::HelperSource;

/// The collection's tags for a standard that our default, C++17 or C11, may not take.
const DIALECTS: [(&str, &str); 3] =
    [("cpp14", "-std=gnu++14"), ("cpp20", "-std=gnu++20"), ("c99", "-std=gnu99")];

#[derive(Default)]
pub struct Sources {
    pub references: Vec<HelperSource>,
    pub generators: Vec<HelperSource>,
    pub validator: Option<HelperSource>,
    pub checker: Option<HelperSource>,
}

impl Resolved<'_> {
    /// Those that a trial of it needs.
    pub fn sources(&self, options: &BuildOptions) -> Sources {
        let (problem, is_stored) = (self.definition(), self.answers == Answers::Stored);
        let new = |helper: &Helper, role| source(helper, role, problem, options);
        // A user's own helper runs often enough to be worth optimising.
        let hasty = |mut it: HelperSource| {
            it.how.is_hasty = self.inputs.is_borrowed() || is_stored;
            it
        };
        let is_kattis = matches!(problem.convention, Convention::Kattis(_));
        let checker = problem.checker.as_ref().map(|it| HelperSource {
            // A Kattis validator gives its reasons in a file, which is taken as its output.
            files: Files { input: None, output: is_kattis.then(|| "judgemessage.txt".into()) },
            ..hasty(new(it, message!("the-checker")))
        });
        if is_stored {
            return Sources { checker, ..Sources::default() };
        }
        let reference = |helper: &Helper| {
            let role = match helper {
                _ if problem.other_references.is_empty() => message!("the-reference"),
                Helper::File(path) => message!("verbatim", text = path.as_path()),
                Helper::Command(line) => message!("verbatim", text = line),
                Helper::Code { .. } => message!("the-reference"),
            };
            let mut reference = HelperSource { files: files(problem), ..new(helper, role) };
            reference.options.function = self.wanted(None);
            reference
        };
        let generators =
            problem.folder.as_ref().map_or(Vec::from_iter(problem.generator.clone()), |it| {
                let files = it.generators.iter().chain(it.single_generators.iter().map(|it| &it.0));
                files.cloned().map(Helper::File).collect()
            });
        let may_be_function = |mut helper: HelperSource, purpose| {
            helper.options.function = self.wanted(None).map(|it| Wanted { purpose, ..it });
            helper
        };
        let validator = problem.validator.as_ref().map(|it| new(it, message!("the-validator")));
        Sources {
            references: problem.references().map(reference).collect(),
            generators: generators
                .iter()
                .map(|it| {
                    may_be_function(hasty(new(it, message!("the-generator"))), Purpose::Generating)
                })
                .collect(),
            validator: validator.map(|it| may_be_function(it, Purpose::Validating)),
            checker,
        }
    }

    /// The function to look for in a source, or `None` where the judge wants whole programs.
    pub fn wanted(&self, name: Option<&str>) -> Option<Wanted> {
        let Definition { input, tests, .. } = self.definition();
        let wanted = wanted_by(input.as_ref());
        // A class's test starts with the names of its calls.
        let names =
            tests.first().map(|it| it.input.trim_start()).filter(|it| it.starts_with("[\""));
        let names = names.and_then(|it| it.split(']').next()).into_iter().flat_map(words);
        let words = wanted.words.into_iter().chain(names).collect();
        let wanted = Wanted { name: name.map(String::from), words, ..wanted };
        matches!(self.inputs.trust, Trust::Users).then_some(wanted)
    }
}

/// What a shape tells of the function or the class to look for.
pub fn wanted_by(shape: Option<&Shape>) -> Wanted {
    let calls = shape.and_then(|it| it.bind_calls(&[]).ok()).map(|it| it.forms());
    Wanted {
        parameters: shape.into_iter().flat_map(Shape::names).map(String::from).collect(),
        words: calls.into_iter().flatten().map(|it| it.0).collect(),
        ..Wanted::default()
    }
}

fn words(names: &str) -> BTreeSet<String> {
    names.split('"').skip(1).step_by(2).map(String::from).collect()
}

/// A folder's helper goes by its file's name, and any other by its role.
fn source(
    helper: &Helper,
    role: Message,
    problem: &Definition,
    options: &BuildOptions,
) -> HelperSource {
    let (mut name, mut options, mut how) = (role, options.clone(), HelperOptions::default());
    let source = match (helper.clone(), &problem.folder) {
        (Helper::File(path), Some(folder)) if path.parent() == Some(&folder.path) => {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let tag = folder.languages.get(&*file).map_or("", String::as_str);
            name = message!("folders-file", file = &*file);
            options.include.extend(folder.include.clone());
            how.dialect = DIALECTS.iter().find(|it| it.0 == tag).map(|it| it.1);
            Source::File { language: (tag == "pypy3").then(|| "pypy".to_owned()), path }
        }
        (helper, _) => source_of(helper),
    };
    HelperSource { name, source, options, how, files: Files::default() }
}

pub fn source_of(helper: Helper) -> Source {
    match helper {
        Helper::File(path) => Source::file(path),
        Helper::Code { language, code } => Source::Text { language, code },
        Helper::Command(line) => Source::Command(line),
    }
}

pub fn files(problem: &Definition) -> Files {
    Files { input: problem.input_file.clone(), output: problem.output_file.clone() }
}

/// The files that would give a solution the answers: the helpers, and a folder's stored outputs.
pub fn secrets(problem: &Definition) -> Vec<PathBuf> {
    let files = problem.helper_files().map(PathBuf::from);
    let named = problem.references().flat_map(|reference| match reference {
        Helper::Command(line) => paths_named_by(line),
        _ => Vec::new(),
    });
    // An interpreter that the command names may be the solution's too.
    let named =
        named.filter(|it| it.is_file() && !it.parent().is_some_and(|dir| dir.ends_with("bin")));
    let in_folder = problem.folder.iter().flat_map(|folder| {
        let entries = folder.path.read_dir().into_iter().flatten().flatten();
        let outputs = entries.filter(|it| it.file_name().to_string_lossy().contains(".out"));
        outputs.map(|it| it.path()).chain(folder.references.clone())
    });
    files.chain(named).chain(in_folder).collect()
}
