//! Running one whole process, and what it cost.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

const PEAK_MEMORY_FLAG: &str = "--peak-memory-of";

/// A program with its arguments and standard input.
#[derive(Clone)]
pub struct Process {
    words: Vec<PathBuf>,
    input: Option<PathBuf>,
}

impl Process {
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { words: vec![program.into()], input: None }
    }

    pub fn args(mut self, arguments: &[impl AsRef<Path>]) -> Self {
        self.words.extend(arguments.iter().map(|word| word.as_ref().to_owned()));
        self
    }

    pub fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.to_owned()), ..self }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        let input = self.input.as_ref().map(|path| File::open(path).expect("the input exists"));
        command.args(&self.words[1..]).stdin(input.map_or_else(Stdio::null, Stdio::from));
        command
    }

    /// The standard output of a run that must succeed.
    pub fn output(&self) -> Vec<u8> {
        let output =
            self.command().output().unwrap_or_else(|error| panic!("{:?}: {error}", self.words));
        assert!(
            output.status.success(),
            "{:?}: {}",
            self.words,
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    /// Wall-clock time from start to exit, with the output thrown away.
    pub fn time(&self) -> Duration {
        let mut command = self.command();
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        command.status().expect("the program starts");
        start.elapsed()
    }

    /// Peak resident bytes. Linux counts what a parent held before `exec` against its child, so a
    /// fresh, small copy of this program is the parent.
    pub fn peak_memory(&self) -> u64 {
        let parent = Self::new(std::env::current_exe().expect("this program has a path"));
        let parent = Self {
            input: self.input.clone(),
            ..parent.args(&[PEAK_MEMORY_FLAG]).args(&self.words)
        };
        String::from_utf8_lossy(&parent.output()).parse().expect("a number of bytes")
    }
}

/// Plays the small parent of [`Process::peak_memory`], and then exits.
pub fn serve_if_asked() {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    if let [flag, program, arguments @ ..] = words.as_slice()
        && flag == PEAK_MEMORY_FLAG
    {
        let child = Command::new(program).args(arguments).stdout(Stdio::null()).spawn();
        print!(
            "{}",
            child.and_then(|mut child| child.wait4()).expect("the program runs").rusage.maxrss
        );
        std::process::exit(0);
    }
}
