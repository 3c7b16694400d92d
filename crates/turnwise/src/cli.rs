//! The commands and their options. Their help text is in `locales/help`, added by [`crate::help`].

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use turnwise_problems::Sizes;
use turnwise_replay::Steps;
use turnwise_text::Lang;

use crate::puzzles::BoardOptions;

#[derive(Parser)]
#[command(name = "turnwise", bin_name = "turnwise", version, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[arg(long, global = true)]
    pub json: bool,
    #[arg(long, global = true, value_name = "en|ko", ignore_case = true)]
    pub lang: Option<LangOption>,
}

#[derive(Subcommand)]
pub enum Command {
    Problems { problem: Option<String> },
    Solve(Solve),
    Explain(Explain),
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub input: ProblemInput,
    #[arg(long, value_name = "SECONDS", value_parser = crate::puzzles::parse_budget, allow_negative_numbers = true)]
    pub budget: Option<Duration>,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub solve: Solve,
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    #[arg(long, value_name = "FIRST..LAST")]
    pub steps: Option<Steps>,
    #[arg(long, value_name = "N")]
    pub case: Option<usize>,
}

#[derive(Args)]
pub struct ProblemInput {
    pub problem: String,
    pub file: Option<PathBuf>,
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub board: BoardOptions,
}

impl ProblemInput {
    pub fn sizes(&self) -> Sizes {
        if self.strict { Sizes::Judge } else { Sizes::Lifted }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LangOption {
    En,
    Ko,
}

impl From<LangOption> for Lang {
    fn from(option: LangOption) -> Self {
        match option {
            LangOption::En => Self::En,
            LangOption::Ko => Self::Ko,
        }
    }
}

/// The language asked for on a command line that does not parse as a whole.
pub fn lang_in_arguments() -> Option<Lang> {
    let arguments: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let words: Vec<_> = arguments.iter().flat_map(|argument| argument.splitn(2, '=')).collect();
    let pair = words.windows(2).find(|pair| pair[0] == "--lang")?;
    LangOption::from_str(pair[1], true).ok().map(Into::into)
}
