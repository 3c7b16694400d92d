//! Running the program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use assert_cmd::Command;

/// The path, with the real Python first if a version manager's shim stands for it. Each run of the
/// program would ask the shim, which takes as long as a short search.
static PATH: LazyLock<Option<OsString>> = LazyLock::new(|| {
    let shim = which::which("python3").ok().filter(|it| it.ends_with("shims/python3"))?;
    let asked = Command::new(shim).args(["-c", "import sys; print(sys.executable)"]).ok().ok()?;
    let folder = Path::new(str::from_utf8(&asked.stdout).ok()?).parent()?.to_owned();
    env::join_paths([folder].into_iter().chain(env::split_paths(&env::var_os("PATH")?))).ok()
});

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The program in an English locale, with no colour settings from the environment.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnwise"));
    for variable in ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "CLICOLOR_FORCE", "COLUMNS"] {
        command.env_remove(variable);
    }
    command.envs(PATH.iter().map(|path| ("PATH", path)));
    // The tester's own collections must not show.
    command.env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.env("LANG", "en_US.UTF-8").args(arguments);
    // Looking for the line and the fix takes seconds, so a test that wants them has to ask.
    let reveals = arguments.iter().any(|it| it.starts_with("--reveal"));
    if matches!(arguments.first(), Some(&("check" | "stress"))) && !reveals {
        command.arg("--reveal=input");
    }
    command
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

pub fn turnwise(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    finish(command(arguments).write_stdin(stdin.as_ref()))
}

impl Ran {
    /// The output of a run that succeeded.
    #[track_caller]
    pub fn output(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The message of a run that was refused, and so printed no result.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{}", self.stderr);
        self.stderr
    }

    /// For several solutions.
    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

/// A folder of a user's files.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the program there.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        finish(command(arguments).current_dir(self.0.path()))
    }
}
