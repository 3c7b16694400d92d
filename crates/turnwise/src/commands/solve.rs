//! `turnwise solve`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use serde_json::json;
use turnwise_problems::puzzles::Kind;

use super::{find_problem, read_task};
use crate::cli::Solve;
use crate::console::Console;
use crate::failure::Outcome;
use crate::puzzles;

pub fn run(options: &Solve, console: Console) -> Outcome {
    if let Some(kind) = Kind::named(&options.input.problem) {
        return puzzles::solve(kind, &options.input, options.budget, console);
    }
    let problem = find_problem(&options.input.problem)?;
    let task = read_task(&problem, &options.input, console)?;
    if console.json {
        console.print_json(&json!({ "problem": problem.id(), "answer": task.answer() }))?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        task.write_answer(&mut out)?;
        out.flush()?;
    }
    Ok(ExitCode::SUCCESS)
}
