//! What goes into a run, and what comes out.

use std::time::Duration;

/// What a run may write to its folder.
pub const MOST_DISK_BYTES: u64 = 512 << 20;
pub const MOST_PROCESSES: u64 = 128;

/// The points at which a run is stopped. A run that ends past one counts as stopped there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, of all threads and child processes together.
    pub time: Duration,
    /// Bytes of resident memory, above what an empty program in the language uses.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: u64,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It exited with status 0.
    Finished,
    /// It exited with another status. On Windows, crashes end this way too.
    Failed(i32),
    /// This signal killed it.
    Signal(i32),
    /// It used more CPU time than the limit.
    OutOfTime,
    /// It mostly waited, for a second longer than the time limit or for five times a shorter limit. On
    /// Linux, waiting for a core does not count.
    OutOfWallTime,
    /// It used more memory than the limit.
    OutOfMemory,
    /// It printed more than the limit, or wrote over 512 MB of files.
    TooMuchOutput,
    /// It had over 128 processes at once.
    TooManyProcesses,
}

impl Ending {
    pub(crate) fn of_exit_code(code: i32) -> Self {
        if code == 0 { Self::Finished } else { Self::Failed(code) }
    }

    /// Whether the program came to its own end, within the limits.
    pub fn is_exit(self) -> bool {
        matches!(self, Self::Finished | Self::Failed(_) | Self::Signal(_))
    }
}

/// What a program did with one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its output, up to the limit.
    pub stdout: Vec<u8>,
    /// The end of its error output, with the user's file name in place of temporary paths.
    pub stderr: String,
    /// The CPU time that it used. Unless the run was fresh, this is a rough figure, and often 0.
    pub time: Duration,
    /// Its peak resident bytes above an empty program's. Unless the run was fresh, this is a rough
    /// figure: what a warm run added to its host, often 0.
    pub memory: u64,
    /// Whether it ran as [`run_fresh`](crate::Runner::run_fresh) does: in a new process, with
    /// time and memory fully measured. Only such a run can carry a verdict.
    pub fresh: bool,
}
