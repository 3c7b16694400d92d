//! `turnwise test`, and the stored tests of the other commands.

use std::path::{Path, PathBuf};

use turnwise_judge::Options;
use turnwise_problems::stored::{LeftOut, Stored};
use turnwise_problems::{Definition, Folder, Problem, Test};
use turnwise_runner::is_source_file;
use turnwise_text::{Diagnostic, message};

use super::{CATALOGUE, build_options, find_problem};
use crate::cli;
use crate::console::Console;
use crate::examine::{self, Job, matching};
use crate::failure::Outcome;
use crate::given;
use crate::report::Outputs;

pub fn run(options: &cli::Test, console: Console) -> Outcome {
    let running = &options.running;
    let job = Job {
        load: &|| load(options, console),
        gen_arguments: None,
        solutions: std::slice::from_ref(&options.solution),
        running,
        build: build_options(&running.programs, console)?,
        options: Options {
            time_limit: running.time_limit,
            memory_limit: running.memory_limit,
            ..Options::default()
        },
        shares_budget: false,
    };
    examine::run(job, Outputs::default(), console)
}

/// Gives a problem the tests at these paths. Returns the paths, the files that were read and their folders.
pub fn add_tests(problem: &mut Problem, paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let (mut stored, paths) = (Stored::default(), matching(paths));
    for path in &paths {
        let before = stored.files.len();
        stored.add(path)?;
        if path.is_dir() && stored.tests.is_empty() && stored.files.len() == before {
            return Err(
                no_tests(message!("no-tests-in", path = path.as_path()), &stored.left_out).into()
            );
        }
    }
    let files = [paths, stored.files.clone(), stored.folders.clone()].concat();
    stored.add_to(problem.definition_mut())?;
    Ok(files)
}

fn load(options: &cli::Test, console: Console) -> Outcome<(Problem, Vec<PathBuf>)> {
    let solution = &options.solution;
    if is_problem_file(solution)
        || !(solution.exists() || solution.to_string_lossy().contains(['*', '?']))
    {
        let error = Diagnostic::from(message!("not-a-solution", path = solution.as_path()));
        return Err(error.with_help(message!("solution-first")).into());
    }
    let (mut problems, paths): (Vec<_>, Vec<_>) =
        options.tests.iter().cloned().partition(|it| names_a_problem(it));
    if options.tests.is_empty() {
        let beside = [solution.with_extension("toml"), solution.with_file_name("problem.toml")];
        problems.extend(beside.into_iter().find(|it| it.is_file()));
    }
    let mut problem = match &problems[..] {
        [] => Problem::custom(String::new(), Definition::of_unknown_judge()),
        [name] => with_own_tests(find_problem(&name.to_string_lossy(), console)?),
        [_, other, ..] => return Err(message!("second-problem", name = other.as_path()).into()),
    };
    given::compare_as(&options.comparing, problem.definition_mut());
    let mut files = add_tests(&mut problem, &paths)?;
    if options.tests.is_empty() {
        let stored = Stored::beside(solution, is_source_file)?;
        files.extend(stored.files.iter().chain(&stored.folders).cloned());
        stored.add_to(problem.definition_mut())?;
    }
    if problem.definition().tests.is_empty() {
        let error = match options.tests.first() {
            Some(path) => message!("no-tests-in", path = path.as_path()),
            None => message!("no-tests-beside", path = solution.as_path()),
        };
        return Err(no_tests(error, &problem.definition().left_out)
            .with_help(message!("name-tests"))
            .into());
    }
    Ok((problem, [files, problems].concat()))
}

fn is_problem_file(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
}

/// A bare word that is no file may be a problem's name or number.
fn names_a_problem(path: &Path) -> bool {
    let is_word = path.extension().is_none() && !path.to_string_lossy().ends_with(['/', '\\', '*']);
    is_problem_file(path) || Folder::is_problem(path) || (is_word && !path.exists())
}

fn with_own_tests(mut problem: Problem) -> Problem {
    let Definition { samples, folder, tests, .. } = problem.definition_mut();
    let sample = |(it, number): (&turnwise_problems::Sample, u32)| {
        Test::new(format!("sample {number}"), it.input.clone(), Some(it.output.clone()))
    };
    *tests = folder
        .as_ref()
        .map_or_else(|| samples.iter().zip(1..).map(sample).collect(), |it| it.tests.clone());
    problem
}

fn no_tests(error: turnwise_text::Message, left_out: &[LeftOut]) -> Diagnostic {
    let sentences = LeftOut::sentences(left_out).into_iter().map(|it| it.0);
    sentences
        .fold(Diagnostic::from(error), Diagnostic::with_help)
        .with_help(message!("test-layouts"))
}
