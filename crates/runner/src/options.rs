//! What a caller can choose about a build.

use std::path::PathBuf;

use turnwise_text::Message;

use crate::{Canceller, Wanted};

/// How programs are built and run.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Gives compilers and programs the user's own rights.
    pub no_sandbox: bool,
    /// Where to look for headers and modules, after the source's own folder.
    pub include: Vec<PathBuf>,
    /// Files and folders that it may not read in the sandbox, unless its own command names the file.
    pub hidden: Vec<PathBuf>,
    /// For a student's program, their file or folder. The entries beside that are other students'. Of the
    /// user's files, it gets only what is theirs, what its command names, and what is in `include`.
    pub submission: Option<PathBuf>,
    /// If set, a source that is only a function gets a harness that calls it. A run then takes lines
    /// of JSON with no spaces: `[-1,0,0,0,[]]`, and each argument. It prints the result as JSON. The
    /// whole format is in `build/harness/mod.rs`.
    pub function: Option<Wanted>,
    /// The site that a solution is meant for, if that is known.
    pub destination: Option<Destination>,
    /// Stops the compiler.
    pub canceller: Canceller,
}

/// What a judge's site has for a source.
#[derive(Clone, Debug)]
pub struct Destination {
    /// The site's name.
    pub judge: Message,
    /// Its version of each language for which that is known, such as `("Python", "3.8")`.
    pub versions: &'static [(&'static str, &'static str)],
    /// Whether it calls a function, or else runs a whole program.
    pub calls_function: bool,
    /// Whether a function gets the usual imports and headers without asking.
    pub supplies_imports: bool,
}

/// How a problem's helper is built. Unlike a solution, it is kept in the cache.
#[derive(Clone, Debug, Default)]
pub struct HelperOptions {
    /// Compiles C and C++ without optimising, which takes a third of the time with testlib.
    pub is_hasty: bool,
    /// The C or C++ compiler's argument for the standard to try first.
    pub dialect: Option<&'static str>,
    /// Headers, by name and content, that come before any other of their names.
    pub headers: &'static [(&'static str, &'static str)],
}
