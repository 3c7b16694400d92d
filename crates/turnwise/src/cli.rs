//! The commands and their options. Their help text is in `locales/help`, added by [`crate::help`].

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use serde::Deserialize;
use turnwise_engine::dials::Pattern;
use turnwise_judge::Reveal;
use turnwise_problems::puzzles::LightsOptions;
use turnwise_problems::{AnyOrder, Definition, Judge, Sizes};
use turnwise_replay::Steps;
use turnwise_text::{Lang, Message, catalogue, message};

catalogue!("../locales/options");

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
    Check(Check),
    Stress(Stress),
    Test(Test),
    Ui(Ui),
    Problems {
        problem: Option<String>,
        #[arg(long, value_name = "WORDS", num_args = 1.., conflicts_with = "problem")]
        search: Option<Vec<String>>,
    },
    Collections {
        #[command(subcommand)]
        action: Option<CollectionAction>,
    },
    #[group(skip)]
    Solve {
        #[command(flatten)]
        solve: Solve,
        #[command(flatten)]
        programs: ProgramOptions,
    },
    Explain(Explain),
    #[command(name = "gen")]
    Generate(Generate),
    Completions {
        shell: Shell,
    },
    Man,
}

#[derive(Subcommand)]
pub enum CollectionAction {
    Add {
        #[arg(value_name = "FOLDER|GIT_URL")]
        source: String,
    },
    List,
    Update {
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
    Remove {
        name: String,
    },
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub input: ProblemInput,
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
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
pub struct Check {
    pub problem: String,
    #[arg(value_name = "SOLUTION", required_unless_present = "cmd")]
    pub solutions: Vec<PathBuf>,
    #[command(flatten)]
    pub search: SearchOptions,
}

#[derive(Args)]
pub struct Stress {
    #[arg(value_name = "SOLUTION", required_unless_present = "cmd")]
    pub solutions: Vec<PathBuf>,
    #[arg(long, value_name = "SHAPE")]
    pub input: Option<String>,
    #[command(flatten)]
    pub comparing: CompareOptions,
    #[arg(long, value_name = "PROGRAM")]
    pub validator: Option<String>,
    #[arg(long, value_name = "PROGRAM")]
    pub generator: Option<String>,
    #[command(flatten)]
    pub search: SearchOptions,
}

#[derive(Args)]
pub struct Test {
    pub solution: PathBuf,
    pub tests: Vec<PathBuf>,
    #[command(flatten)]
    pub comparing: CompareOptions,
    #[command(flatten)]
    pub running: RunOptions,
}

#[derive(Args)]
pub struct Ui {
    #[arg(long, value_name = "N", default_value = "0")]
    pub port: u16,
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Args)]
pub struct CompareOptions {
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    #[arg(long)]
    pub ignore_case: bool,
    #[arg(long, value_name = "PROGRAM")]
    pub checker: Option<String>,
}

#[derive(Args)]
pub struct SearchOptions {
    #[arg(long, value_name = "REFERENCE")]
    pub against: Vec<String>,
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub budget: Option<Duration>,
    #[arg(long, value_name = "N", value_parser = positive, conflicts_with = "budget")]
    pub cases: Option<u64>,
    #[arg(
        long,
        value_name = "HOW_MUCH",
        default_value = "fix",
        hide_default_value = true,
        hide_possible_values = true
    )]
    pub reveal: RevealOption,
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    #[arg(long, value_name = "FILE|FOLDER")]
    pub save: Option<PathBuf>,
    #[arg(long, value_name = "OUT")]
    pub html: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub running: RunOptions,
}

#[derive(Args)]
pub struct RunOptions {
    #[arg(long, value_name = "NAME", value_parser = judge(), ignore_case = true)]
    pub judge: Option<Judge>,
    #[arg(
        long,
        value_name = "outer|all",
        value_parser = any_order(),
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "outer"
    )]
    pub any_order: Option<AnyOrder>,
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    #[arg(long, value_name = "MB", value_parser = positive)]
    pub memory_limit: Option<u64>,
    #[arg(long, value_name = "COMMAND")]
    pub cmd: Option<String>,
    #[arg(long = "as", value_name = "LANGUAGE", conflicts_with = "cmd")]
    pub language: Option<String>,
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub programs: ProgramOptions,
}

#[derive(Args)]
pub struct ProgramOptions {
    #[arg(long, short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,
    #[arg(long)]
    pub no_sandbox: bool,
}

#[derive(Args)]
pub struct Generate {
    #[arg(required_unless_present_any = ["input", "validator"])]
    pub problem: Option<String>,
    #[arg(long, value_name = "SHAPE", conflicts_with = "problem")]
    pub input: Option<String>,
    #[arg(long, value_name = "PROGRAM", conflicts_with = "problem")]
    pub validator: Option<String>,
    #[arg(long, value_name = "N")]
    pub size: Option<u64>,
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(long, value_name = "NAME")]
    pub pattern: Option<String>,
    #[command(flatten)]
    pub programs: ProgramOptions,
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

/// The options that only `lights` takes.
#[derive(Args)]
pub struct BoardOptions {
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    on: Option<char>,
    #[arg(long, ignore_case = true)]
    pattern: Option<PatternOption>,
    #[arg(long)]
    wrap: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum PatternOption {
    Cross,
    Eight,
    RowColumn,
}

impl BoardOptions {
    /// Refuses them where they would silently do nothing.
    pub fn forbid(&self) -> Result<(), Message> {
        let given = self.on.is_some() || self.pattern.is_some() || self.wrap;
        if given { Err(message!("only-for-lights")) } else { Ok(()) }
    }

    pub fn for_reader(&self) -> LightsOptions {
        let pattern = match self.pattern {
            None | Some(PatternOption::Cross) => Pattern::Cross,
            Some(PatternOption::Eight) => Pattern::Eight,
            Some(PatternOption::RowColumn) => Pattern::RowColumn,
        };
        LightsOptions { on: self.on, pattern, wrap: self.wrap }
    }
}

impl ProblemInput {
    pub fn sizes(&self) -> Sizes {
        if self.strict { Sizes::Judge } else { Sizes::Lifted }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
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

#[derive(Clone, Copy, Debug, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum RevealOption {
    Input,
    Line,
    Fix,
}

impl From<RevealOption> for Reveal {
    fn from(option: RevealOption) -> Self {
        match option {
            RevealOption::Input => Self::Input,
            RevealOption::Line => Self::Line,
            RevealOption::Fix => Self::Fix,
        }
    }
}

/// A shell can complete these.
fn judge() -> impl TypedValueParser<Value = Judge> {
    PossibleValuesParser::new(Judge::ALL.map(|it| it.rules().id)).try_map(|id| Judge::with_id(&id))
}

fn any_order() -> impl TypedValueParser<Value = AnyOrder> {
    PossibleValuesParser::new(["outer", "all"]).map(|it| AnyOrder::named(&it).expect("it is one"))
}

fn seconds(text: &str) -> Result<Duration, Message> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| message!("not-seconds"))
}

pub fn time_limit(text: &str) -> Result<Duration, Message> {
    seconds(text)
        .ok()
        .filter(|time| Definition::TIME_LIMITS.contains(&time.as_secs_f64()))
        .ok_or_else(|| message!("not-a-time-limit"))
}

fn positive(text: &str) -> Result<u64, Message> {
    text.parse().ok().filter(|&number| number > 0).ok_or_else(|| message!("not-positive"))
}

pub fn tolerance(text: &str) -> Result<f64, Message> {
    text.parse()
        .ok()
        .filter(|error| Definition::TOLERANCES.contains(error))
        .ok_or_else(|| message!("not-a-tolerance"))
}

/// The language asked for on a command line that does not parse as a whole.
pub fn lang_in_arguments() -> Option<Lang> {
    let arguments: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let words: Vec<_> = arguments.iter().flat_map(|argument| argument.splitn(2, '=')).collect();
    let pair = words.windows(2).find(|pair| pair[0] == "--lang")?;
    LangOption::from_str(pair[1], true).ok().map(Into::into)
}
