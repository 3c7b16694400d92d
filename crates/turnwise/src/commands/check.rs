//! `turnwise check`.

use std::path::PathBuf;

use same_file::is_same_file;
use turnwise_judge::{Effort, Options, adapt_to};
use turnwise_problems::{Definition, Helper};
use turnwise_runner::{Source, quote};

use super::{build_options, find_problem, test};
use crate::cli::{Check, SearchOptions};
use crate::console::Console;
use crate::examine::{self, Job, Load, matching};
use crate::failure::Outcome;
use crate::given::{helper, seed_or_random};
use crate::output_file::OutputFile;
use crate::report::{Outputs, Saved, is_sheet};

pub fn run(options: &Check, console: Console) -> Outcome {
    let load = || {
        let problem = find_problem(&options.problem, console)?;
        let file = Some(PathBuf::from(&options.problem)).filter(|_| !problem.is_built_in());
        Ok((problem, Vec::from_iter(file)))
    };
    search(&load, quote(&options.problem), &options.solutions, &options.search, console)
}

/// `gen_arguments` is what names the problem to `turnwise gen`.
pub fn search(
    load: Load,
    gen_arguments: String,
    solutions: &[PathBuf],
    search: &SearchOptions,
    console: Console,
) -> Outcome {
    let files = matching(solutions);
    let page = search
        .html
        .as_deref()
        .map(|path| OutputFile::page(path, files.iter().map(PathBuf::as_path)))
        .transpose()?;
    let saved = search.save.as_deref().map(Saved::new).transpose()?;
    let sheet = search.csv.as_deref().map(|it| OutputFile::sheet(it, is_sheet)).transpose()?;
    let outputs = Outputs::new(saved, page, sheet)?;
    let effort = search.cases.map(Effort::Cases).or(search.budget.map(Effort::Budget));
    let (running, seed) = (&search.running, seed_or_random(search.seed));
    let (time_limit, memory_limit, reveal) =
        (running.time_limit, running.memory_limit, search.reveal.into());
    let load = || {
        let (mut problem, mut files) = load()?;
        choose_references(problem.definition_mut(), &search.against, solutions);
        adapt_to(problem.definition_mut(), matching(solutions).into_iter().map(Source::file));
        files.extend(test::add_tests(&mut problem, &search.tests)?);
        Ok((problem, files))
    };
    let job = Job {
        load: &load,
        gen_arguments: Some(gen_arguments),
        solutions,
        running,
        build: build_options(&running.programs, console)?,
        options: Options {
            seed,
            effort: effort.unwrap_or_default(),
            time_limit,
            memory_limit,
            reveal,
        },
        shares_budget: effort.is_none(),
    };
    examine::run(job, outputs, console)
}

/// Those of `--against`, or else the problem's own. One of those that is being examined is left out,
/// as it would always agree with itself.
fn choose_references(problem: &mut Definition, against: &[String], solutions: &[PathBuf]) {
    let solutions = matching(solutions);
    let is_examined = |reference: &Helper| {
        let is_it =
            |file: &PathBuf| solutions.iter().any(|it| is_same_file(it, file).unwrap_or(false));
        problem.folder.is_some() && matches!(reference, Helper::File(file) if is_it(file))
    };
    let references: Vec<_> = match against {
        [] => problem.references().filter(|it| !is_examined(it)).cloned().collect(),
        _ => against.iter().map(|it| helper(it)).collect(),
    };
    problem.set_references(references);
}
