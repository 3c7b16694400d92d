//! Finds the smallest input that breaks a solution, and says why.
//!
//! ```text
//! search ──> suspect ──> confirm ──> shrink ──> confirm ──> explain ──> diagnose ──> Report
//!    │          └──────> time-out: wait out the limit, and measure growth meanwhile
//!    └─────> no suspect ──> audit with other builds ──> conclude: passed, or inconclusive
//! ```
//!
//! Runs are quick and rough until the end: warm, and cut short after a second. Whatever they find
//! is only a suspect. A verdict needs a fresh process and the full limits.
//!
//! ```no_run
//! use turnwise_judge::{Effort, Options, Trial};
//! use turnwise_problems::Problem;
//! use turnwise_runner::{Program, Source};
//!
//! let problem = Problem::named("balloons").unwrap();
//! let program = Program::build(&Source::file("Main.java"))?;
//! let options = Options { seed: 1, effort: Effort::Cases(1000), ..Options::default() };
//! let report = Trial::new(&problem, options)?.examine(&program, &|_| ())?;
//! println!("{}", report.conclusion().id());
//! if let Some(failure) = report.failure {
//!     println!("{} on\n{}", failure.verdict.id(), failure.input);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admit;
mod attempt;
mod audit;
mod borrowed;
mod budget;
mod build;
mod chance;
mod checker;
mod class;
mod compare;
mod concern;
mod conclude;
mod confirm;
mod context;
mod corpus;
mod doubt;
mod event;
mod evidence;
mod examine;
mod explain;
mod faults;
mod fix;
mod frontier;
mod function;
mod generator;
mod helpers;
mod input;
mod limits;
mod machine;
mod notation;
mod one_process;
mod options;
mod oracle;
mod pacing;
mod pattern;
mod pool;
mod preconditions;
mod prepare;
mod processes;
mod remarks;
mod report;
mod resolve;
mod search;
mod shrink;
mod solution;
mod stored;
mod timeout;
mod trial;
mod trouble;
mod tuning;
mod unsound;
mod vote;
mod worker;

#[cfg(test)]
mod tests;

pub use compare::{Difference, readable};
pub use event::{Event, Progress, Stage, Suspect};
pub use function::{adapt_to, calls, needs_a_shape};
pub use limits::Allowed;
pub use options::{Effort, Options, Request, Reveal};
pub use pattern::{Pattern, generate, stream};
pub use report::{
    Attempt, Block, Conclusion, Coverage, Curve, Failure, Mistake, Nearest, Report, Section,
    Tested, Verdict, Warning, WrongStep,
};
pub use resolve::wanted_by;
pub use trial::Trial;
pub use trouble::Trouble;
pub use turnwise_repair::{Fix, Hunk, Line};

turnwise_text::catalogue!("../locales/judge");
