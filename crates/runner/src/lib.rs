//! Builds a solution and runs it under limits of time, memory and output.
//!
//! This crate measures; what a measurement means for a verdict is the caller's policy. By
//! default every compiler and program runs in a sandbox, as far as the system has one:
//! [`missing_walls`] says what it lacks.
//!
//! ```no_run
//! use std::time::Duration;
//! use turnwise_runner::{Ending, Limits, Program, Source};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("double.py");
//! std::fs::write(&path, "print(2 * int(input()))")?;
//! let program = Program::build(&Source::file(path))?;
//! let limits = Limits { time: Duration::from_secs(2), memory: 256 << 20, output: 1 << 20 };
//!
//! let run = program.runner().run(b"21\n", &limits)?;
//! assert_eq!(run.ending, Ending::Finished);
//! assert_eq!(run.stdout.trim_ascii(), b"42");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! On Linux, programs are started by a supervisor, which is the calling executable run again and
//! diverted before `main`. So this crate must be linked into the executable, not into a shared
//! library. Elsewhere, the first run changes a few settings of the calling process, for its children
//! to inherit: on macOS a larger stack limit and no core dumps, and on Windows no crash dialogs.

mod build;
mod cache;
mod cancel;
mod crash;
mod error;
mod files;
mod guess;
mod language;
mod launch;
mod names;
mod options;
mod ordered;
mod os;
mod pattern;
mod process;
mod profile;
mod program;
mod run;
mod runnable;
mod runner;
mod sandbox;
mod source;
#[doc(hidden)]
pub mod testing;
mod variants;
mod version;
mod warm;

pub use cache::remembered;
pub use cancel::Canceller;
pub use crash::Cause;
pub use error::{BuildError, RunError};
pub use files::Files;
pub use guess::{guess_language, language_names};
pub use names::readable_path;
pub use options::{BuildOptions, Destination, HelperOptions};
pub use ordered::in_order;
pub use os::{missing_walls, quote};
pub use process::cleanup::{clean_up_on_interrupt, uninterrupted};
pub use profile::{Finding, Profile};
pub use program::Program;
pub use run::{Ending, Limits, Run};
pub use runnable::paths_named_by;
pub use runner::Runner;
pub use sandbox::refusal_hint;
pub use source::{Source, decode_source, is_source_file};
pub use turnwise_syntax::{Function, Parameter, Purpose, Returns, Scalar, Site, Type, Wanted};
pub use variants::{Choice, Loaded, VariantRunner};

turnwise_text::catalogue!("../locales/build");
