//! The boundary to the machine. The judge, and repair through it, build programs, run them and read
//! the time only through these traits. `processes.rs` has the real machine, and the tests script one.

use std::sync::Arc;
use std::time::Duration;

use turnwise_runner::{
    BuildError, BuildOptions, Canceller, Choice, Files, Finding, HelperOptions, Limits, Loaded,
    Profile, Program, Run, RunError, Source,
};
use turnwise_text::Message;

pub trait Machine: Send + Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// How many programs to run at once.
    fn workers(&self) -> usize;

    fn build(&self, helper: &HelperSource) -> Result<Built, BuildError>;
}

/// A helper program, and how to build it.
#[derive(Clone)]
pub struct HelperSource {
    /// What messages call it.
    pub name: Message,
    pub source: Source,
    pub options: BuildOptions,
    pub how: HelperOptions,
    pub files: Files,
}

pub type Built = Arc<dyn Executable>;

/// A program that is ready to run.
pub trait Executable: Send + Sync {
    /// The means of running it on one thread.
    fn runner(&self) -> Box<dyn Runner>;

    /// Another build of its source, if it has such a build.
    fn in_profile(&self, profile: Profile, canceller: &Canceller) -> Option<Built>;

    /// The plain build of an edit of its source, if that compiles.
    fn edited(&self, code: &str, canceller: &Canceller) -> Option<Built>;

    /// What this build says of the source, and of one of its runs.
    fn findings(&self, run: &Run) -> Vec<Finding>;

    /// For what can be read off its source. A scripted program has none.
    fn source(&self) -> Option<&Program>;
}

pub trait Runner: Send {
    fn run(&mut self, call: Call, limits: &Limits, canceller: &Canceller) -> Result<Run, RunError>;

    /// Makes an edit of the source ready for [`Call::Variant`].
    fn load(&mut self, source: &str, canceller: &Canceller) -> Result<Loaded, RunError>;
}

/// What a program is given.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    /// A run that is not `fresh` may be warm.
    Input { input: &'a [u8], fresh: bool },
    /// The first arguments are the names of files that hold these texts.
    Arguments { files: &'a [&'a [u8]], arguments: &'a [String], stdin: &'a [u8] },
    /// For the edited source that was loaded last.
    Variant { choice: Choice, input: &'a [u8] },
}

impl dyn Executable {
    pub fn language(&self) -> Option<&'static str> {
        self.source()?.language()
    }
}

/// A child of `canceller` that is also cancelled from this moment on.
pub fn until(machine: &Arc<dyn Machine>, canceller: &Canceller, moment: Duration) -> Canceller {
    let machine = Arc::clone(machine);
    canceller.child_until(move || machine.now() >= moment)
}

/// Does `work`, which can make no more inputs once it is cancelled.
pub fn making<T>(canceller: &Canceller, work: impl FnOnce() -> T) -> T {
    let canceller = canceller.clone();
    turnwise_shape::interruptible(move || canceller.is_cancelled(), work)
}
