//! A problem as a folder of programs and tests, in the format of the testcase.ac collection.
//! `docs/collections.md` lists the files.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use turnwise_text::{Diagnostic, catalogue, message};

use crate::definition::{Definition, Folder, Helper, Prose, Sample, Test, TimeBasis};
use crate::judges::Judge;
use crate::reading::{FolderError, Read, lines_of, read_yaml, unreadable};
use crate::stored::{LeftOut, Reason};

catalogue!("../locales/folder");

const METADATA: &str = "metadata.yaml";
const VALIDATOR: &str = "validator.cpp";
const CHECKER: &str = "checker.cpp";
const STATEMENT: &str = "description.md";
/// Where a collection keeps the `testlib.h` that its generators and checkers need.
const TESTLIB: &str = "third_party/testlib";
/// A reference in one of the first is quickest to ask. The format also has C#, which we cannot run.
const EXTENSIONS: [&str; 9] = ["cpp", "cc", "c", "rs", "go", "java", "py", "js", "kt"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub title: Option<String>,
    external_link: Option<String>,
    time_limit_ms: Option<f64>,
    memory_limit_mb: Option<u32>,
    is_special_judge: Option<bool>,
    output_only: Option<bool>,
    codes: Option<BTreeMap<String, String>>,
}

impl Folder {
    /// Whether a folder is meant as a problem, and does not merely have a problem's number for a name.
    pub fn is_problem(path: &Path) -> bool {
        let names = file_names(path).unwrap_or_default();
        names
            .iter()
            .any(|name| name == METADATA || name == VALIDATOR || is_program(name, "correct"))
    }
}

pub fn read(path: &Path) -> Read<Definition> {
    let (names, metadata) =
        (file_names(path).map_err(|error| unreadable(path, &error))?, Metadata::of(path)?);
    let text = |name: &str| {
        names.iter().any(|it| it == name).then(|| lines_of(&path.join(name))).transpose()
    };
    let programs = |prefix| names.iter().filter(move |name| is_program(name, prefix));
    let helper =
        |name: &str| names.iter().any(|it| it == name).then(|| Helper::File(path.join(name)));
    let mut references: Vec<_> = programs("correct").collect();
    references
        .sort_by_key(|name| EXTENSIONS.iter().position(|it| name.ends_with(&format!(".{it}"))));
    let single = |name: &String| Ok((path.join(name), text(&format!("{name}.out"))?));
    let test = |name: &String| {
        let output =
            if name.contains(".in") { text(&name.replacen(".in", ".out", 1))? } else { None };
        Ok(Test::new(name.clone(), lines_of(&path.join(name))?, output))
    };
    let mut tests: Vec<_> =
        names.iter().filter(|name| is_test(name)).map(test).collect::<Read<_>>()?;
    let samples = tests.iter().filter(|test| test.is_sample());
    let samples = samples
        .filter_map(|it| Some(Sample { input: it.input.clone(), output: it.output.clone()? }))
        .collect();
    tests.sort_by_key(|test| test.input.len());
    let whole_path = path.canonicalize().map_err(|error| unreadable(path, &error))?;
    let folder = Folder {
        path: path.to_owned(),
        references: references.into_iter().map(|name| path.join(name)).collect(),
        generators: programs("generator").map(|name| path.join(name)).collect(),
        single_generators: programs("singlegen").map(single).collect::<Read<_>>()?,
        tests,
        languages: metadata.codes.clone().unwrap_or_default(),
        include: whole_path.ancestors().map(|it| it.join(TESTLIB)).find(|it| it.is_dir()),
        has_no_input: metadata.output_only == Some(true),
        has_many_answers: metadata.is_special_judge == Some(true),
        link: metadata.external_link.clone(),
    };
    // The collection gives no allowance at the Korean Olympiad, whose folders are `koi/YEAR/…`.
    let judge = if whole_path.ancestors().any(|it| it.ends_with("testcase/koi")) {
        Judge::Exact
    } else if whole_path.parent().is_some_and(|it| it.ends_with("boj")) {
        Judge::Boj
    } else {
        folder.link.as_deref().and_then(Judge::of_link).unwrap_or(Judge::Other)
    };
    let prose = |text: Option<String>| Prose { en: text.unwrap_or_default(), ko: String::new() };
    let mut definition = Definition {
        title: prose(metadata.title.clone()),
        statement: prose(text(STATEMENT)?),
        time_basis: TimeBasis::Assumed,
        samples,
        reference: folder.references.first().cloned().map(Helper::File),
        other_references: folder.references.iter().skip(1).cloned().map(Helper::File).collect(),
        generator: folder.generators.first().cloned().map(Helper::File),
        checker: helper(CHECKER),
        validator: helper(VALIDATOR),
        folder: Some(folder),
        left_out: broken_tests(path),
        ..Definition::default()
    };
    definition.set_judge(judge);
    metadata
        .set_limits(&mut definition)
        .map_err(|diagnostic| FolderError { file: path.join(METADATA), diagnostic })?;
    Ok(definition)
}

impl Metadata {
    pub fn of(folder: &Path) -> Read<Self> {
        read_yaml(&folder.join(METADATA), message!("bad-metadata"))
    }

    /// The format has 0 for a limit that is not known.
    fn seconds(&self) -> Option<f64> {
        self.time_limit_ms.filter(|&it| it != 0.0).map(|milliseconds| milliseconds / 1000.0)
    }

    fn set_limits(&self, definition: &mut Definition) -> Result<(), Diagnostic> {
        if let Some(seconds) = self.seconds() {
            if !Definition::TIME_LIMITS.contains(&seconds) {
                return Err(message!("bad-limit").into());
            }
            definition.time_limit = Duration::from_secs_f64(seconds);
            definition.time_basis = TimeBasis::Stated;
        }
        let megabytes = self.memory_limit_mb.filter(|&it| it != 0);
        definition.memory_limit = megabytes.map_or(definition.memory_limit, u64::from);
        definition.has_memory_limit = megabytes.is_some();
        Ok(())
    }
}

/// Tests and answers that are broken links, or otherwise no plain files.
fn broken_tests(folder: &Path) -> Vec<LeftOut> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let tests = entries.filter(|it| {
        it.file_name().to_str().is_some_and(|it| is_test(&it.replacen(".out", ".in", 1)))
    });
    let broken = tests.map(|it| it.path()).filter(|it| !it.is_file() && !it.is_dir());
    broken.map(|it| LeftOut::new(&it, Reason::Unreadable)).collect()
}

/// In order, without hidden ones.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let files = fs::read_dir(folder)?.flatten().filter(|entry| entry.path().is_file());
    let mut names: Vec<_> =
        files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

fn is_program(name: &str, prefix: &str) -> bool {
    name.starts_with(prefix)
        && name.rsplit_once('.').is_some_and(|(_, it)| EXTENSIONS.contains(&it))
}

fn is_test(name: &str) -> bool {
    let parts = || name.split('.').skip(1);
    !parts().any(|it| it == "out")
        && !is_program(name, "")
        && (name.starts_with("testcase") || parts().any(|it| it == "in"))
}
