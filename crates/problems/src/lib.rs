//! The catalogue of judge problems. Each is a thin layer over an engine: an input shape, a call
//! and an output format.
//!
//! ```
//! use turnwise_problems::{Problem, Sizes};
//!
//! let balloons = Problem::named("balloons").unwrap();
//! let task = balloons.read("5\n3 2 1 -3 -1\n".into(), Sizes::Judge)?;
//! assert_eq!(task.answer(), "1 4 5 3 2\n");
//! # Ok::<(), turnwise_text::Diagnostic>(())
//! ```

mod any_rules;
mod catalogue;
mod checks;
pub mod collections;
mod definition;
mod family;
mod file;
mod folder;
mod generators;
mod judges;
mod limits;
mod mistakes;
mod names;
mod problem;
mod puzzle;
pub mod puzzles;
mod reading;
mod rules;
pub mod stored;
mod task;
mod toml_text;

pub use definition::{
    AnyOrder, Convention, Definition, Folder, Helper, KattisFlags, Prose, Sample, Test, TimeBasis,
};
pub use judges::{Judge, JudgeRules, Spacing};
pub use limits::LanguageLimits;
pub use mistakes::{Model, Prediction};
pub use names::squeezed;
pub use problem::{Problem, Sizes};
pub use reading::FolderError;
pub use task::Task;
