//! `turnwise solve`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use serde_json::json;
use turnwise_judge::{Options, Trial};
use turnwise_problems::Problem;
use turnwise_problems::puzzles::Kind;
use turnwise_text::message;

use super::{CATALOGUE, build_options, find_problem, open_input, read_task, require_reference};
use crate::cli::{ProblemInput, ProgramOptions, Solve};
use crate::console::Console;
use crate::failure::Outcome;
use crate::{progress, puzzles};

const MAX_SHAPELESS_INPUT: usize = 256_000_000;

pub fn run(options: &Solve, programs: &ProgramOptions, console: Console) -> Outcome {
    if let Some(kind) = Kind::named(&options.input.problem) {
        return puzzles::solve(kind, &options.input, options.budget, console);
    }
    let problem = find_problem(&options.input.problem, console)?;
    let answer = if !problem.is_built_in() {
        ask_reference(&problem, &options.input, programs, console)?
    } else if console.json {
        read_task(&problem, &options.input, console)?.answer()
    } else {
        // An answer can be far too long to hold, so it is written as it is found.
        let mut out = BufWriter::new(io::stdout().lock());
        read_task(&problem, &options.input, console)?.write_answer(&mut out)?;
        out.flush()?;
        return Ok(ExitCode::SUCCESS);
    };
    match console.json {
        true => console.print_json(&json!({ "problem": problem.id(), "answer": answer }))?,
        false => console.print_data(&answer)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// A problem file is solved by its reference, on the input laid out as its shape says.
fn ask_reference(
    problem: &Problem,
    input: &ProblemInput,
    programs: &ProgramOptions,
    console: Console,
) -> Outcome<String> {
    require_reference(problem)?;
    let source = open_input(problem, input, console)?;
    let text = match problem.shape(input.sizes()) {
        Some(shape) => source.read(|text| shape.read(text)?.into_case())?.text,
        // A validator wants every line to end in just a line feed, as a judge's do.
        None => source.read_whole(MAX_SHAPELESS_INPUT, |text| {
            Ok(text.lines().flat_map(|it| [it, "\n"]).collect())
        })?,
    };
    progress::clean_up_on_interrupt(|| ());
    let trial = Trial::new_with(problem, Options::default(), &build_options(programs, console)?)?;
    if let Some(shape) = trial.shape().filter(|shape| shape.is_learnt()) {
        shape.case(&text)?;
    } else if !trial.run_validator(&text)? {
        return Err(message!("invalid-input").into());
    }
    Ok(trial.run_reference(&text)?)
}
