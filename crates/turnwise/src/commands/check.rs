//! `turnwise check` and `turnwise stress`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use turnwise_judge::{Conclusion, Effort, Event, Options, Report, Trial};
use turnwise_problems::Problem;
use turnwise_runner::{BuildError, Program, Source, quote};
use turnwise_text::message;

use super::{CATALOGUE, build_options, find_problem, seed_or_random};
use crate::cli::{Check, SearchOptions};
use crate::console::Console;
use crate::failure::{Failure, Outcome, exit_with};
use crate::output_file::OutputFile;
use crate::progress::Spinner;
use crate::report::{self, Examined, Printer};

pub fn run(options: &Check, console: Console) -> Outcome {
    let problem = find_problem(&options.problem, console)?;
    if !problem.is_built_in() {
        super::require_reference(&problem)?;
        options.html.as_ref().map_or(Ok(()), |_| Err(message!("no-replay")))?;
    }
    let files = matching(&options.solutions);
    let sources = || files.iter().map(PathBuf::as_path).chain([Path::new(&options.problem)]);
    let page = options.html.as_deref().map(|path| OutputFile::page(path, sources())).transpose()?;
    examine_all(&problem, &quote(&options.problem), &files, &options.search, page, console)
}

/// The files that these names stand for. The shells of Windows leave `*.py` to the program.
pub fn matching(names: &[PathBuf]) -> Vec<PathBuf> {
    let files = |name: &PathBuf| {
        let pattern = name.to_str().filter(|text| text.contains(['*', '?']) && !name.exists());
        let found = pattern.and_then(|pattern| glob::glob(pattern).ok()).into_iter().flatten();
        Some(Vec::from_iter(found.flatten()))
            .filter(|it| !it.is_empty())
            .unwrap_or(vec![name.clone()])
    };
    names.iter().flat_map(files).collect()
}

/// `problem_arguments` is what names the problem to `turnwise gen`.
pub fn examine_all(
    problem: &Problem,
    problem_arguments: &str,
    files: &[PathBuf],
    search: &SearchOptions,
    page: Option<OutputFile>,
    console: Console,
) -> Outcome {
    let saved = search.save.as_deref().map(OutputFile::new).transpose()?;
    if let (Some(saved), Some(page)) = (&saved, &page) {
        saved.stand_apart_from(page)?;
    }
    let build = build_options(&search.programs, console)?;
    let seed = seed_or_random(search.seed);
    let effort =
        search.cases.map(Effort::Cases).or(search.budget.map(Effort::Budget)).unwrap_or_default();
    let SearchOptions { time_limit, memory_limit, .. } = *search;
    let options = Options { seed, effort, time_limit, memory_limit, reveal: search.reveal.into() };
    let spinner = Spinner::start(console);
    spinner.preparing();
    let trial = Trial::new_with(problem, options, &build)?;
    let trial = trial.with_gen_command(format!("turnwise gen {problem_arguments}"));
    let (solutions, mut rows, mut status) = (solutions(files, search), Vec::new(), Status::Passed);
    let printer = Mutex::new(Printer::new(problem, &spinner, saved, page, console));
    let printer = || printer.lock().expect("nothing panics while it is held");
    // Kept to the end: dropping a program may wait for work that only speeds up the next run.
    let mut programs = Vec::new();
    for (index, (name, source)) in solutions.iter().enumerate() {
        spinner.building(name);
        let report = match Program::build_with(source, &build) {
            Ok(program) => {
                let program = programs.push_mut(program);
                let events = |event: Event| match event {
                    // If it cannot be shown, a fix is not worth waiting for.
                    Event::Found(report) if !printer().begin(&Examined { name, report }) => {
                        trial.canceller().cancel();
                    }
                    event => spinner.tell(name, event),
                };
                trial.examine(program, &events).map_err(Failure::from)
            }
            Err(BuildError::DoesNotCompile { output, hint }) => {
                Ok(Report::of_compile_error(seed, output, hint))
            }
            Err(BuildError::CannotTry(reason)) => Err(reason.into()),
        };
        let examined = match &report {
            Ok(report) => Examined { name, report },
            // What keeps one solution from a verdict is no reason to keep the others waiting.
            Err(failure) => {
                spinner.suspend(|| console.report(failure));
                status = Status::Unexamined;
                continue;
            }
        };
        status = status.max(examined.report.conclusion().into());
        let printed = printer().finish(&examined);
        if printed.is_err() {
            let is_undecided = index + 1 < solutions.len() && status < Status::Failed;
            return exit_with(
                if is_undecided { Status::Unexamined } else { status }.code(),
                printed,
            );
        }
        rows.push(examined.summary(console));
    }
    spinner.stop();
    let has_table = rows.len() > 1 && !console.json;
    let table = if has_table { report::table(rows, console) } else { String::new() };
    let printed = console.out().write_all(table.as_bytes());
    if printer().awaits_page() {
        console.note(&message!("nothing-to-replay"));
    }
    exit_with(status.code(), printed)
}

/// With several solutions, a later one of these outranks an earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed,
    Inconclusive,
    Failed,
    Unexamined,
}

impl Status {
    fn code(self) -> u8 {
        match self {
            Self::Passed => 0,
            Self::Failed => 1,
            Self::Unexamined => 2,
            Self::Inconclusive => 3,
        }
    }
}

impl From<Conclusion> for Status {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Passed => Self::Passed,
            Conclusion::Inconclusive => Self::Inconclusive,
            Conclusion::CompileError | Conclusion::Failed(_) => Self::Failed,
        }
    }
}

/// Each solution's name for the report, and how to run it.
fn solutions(files: &[PathBuf], search: &SearchOptions) -> Vec<(String, Source)> {
    let source = |path: &PathBuf| match &search.cmd {
        Some(template) => Source::command_for(template, path),
        None => Source::File { path: path.clone(), language: search.language.clone() },
    };
    let command_alone = search
        .cmd
        .iter()
        .filter(|_| files.is_empty())
        .map(|line| (line.clone(), Source::Command(line.clone())));
    files
        .iter()
        .map(|path| (path.display().to_string(), source(path)))
        .chain(command_alone)
        .collect()
}
