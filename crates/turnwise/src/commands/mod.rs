//! One module a command.

mod explain;
mod problems;
mod solve;

use turnwise_problems::puzzles::Kind;
use turnwise_problems::{Problem, Task};
use turnwise_text::{Diagnostic, catalogue, message};

use crate::cli::{Command, ProblemInput};
use crate::console::Console;
use crate::failure::Outcome;
use crate::puzzles;
use crate::source::Source;

catalogue!("../../locales/commands");

pub fn run(command: Command, console: Console) -> Outcome {
    match command {
        Command::Problems { problem: None } => problems::list(console),
        Command::Problems { problem: Some(name) } => match Kind::named(&name) {
            Some(kind) => puzzles::describe(kind, console),
            None => problems::show(&find_problem(&name)?, console),
        },
        Command::Solve(options) => solve::run(&options, console),
        Command::Explain(options) => explain::run(&options, console),
    }
}

fn find_problem(name: &str) -> Result<Problem, Diagnostic> {
    if let Some(kind) = Kind::named(name) {
        return Err(message!("no-judge", name = kind.id()).into());
    }
    Problem::named(name).ok_or_else(|| {
        let help = match Problem::suggest(name, &Kind::ALL.map(Kind::id)) {
            Some(near) => message!("did-you-mean", name = near),
            None => message!("see-problems"),
        };
        Diagnostic::from(message!("unknown-problem", name = name)).with_help(help)
    })
}

fn read_task(problem: &Problem, input: &ProblemInput, console: Console) -> Outcome<Task> {
    input.board.forbid()?;
    let awaited = || {
        let sample =
            problem.definition().samples.iter().take(1).flat_map(|sample| sample.input.lines());
        let lines = sample.map(|line| message!("awaited-line", line = line));
        [message!("awaited", problem = problem.id())].into_iter().chain(lines).collect()
    };
    let source = Source::open(input.file.as_deref())?.prompt(console, awaited);
    source.read(|text| problem.read(text, input.sizes()))
}
