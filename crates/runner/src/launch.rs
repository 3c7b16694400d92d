//! A command, as a value that can be kept and varied.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::streams::Stdio;

#[derive(Clone, Debug)]
pub struct Launch {
    /// The program, then its arguments.
    pub words: Vec<OsString>,
    /// Changes to our environment. An empty value removes the variable.
    pub environment: Vec<(&'static str, OsString)>,
    /// The working folder, if it is not ours.
    pub folder: Option<PathBuf>,
}

impl Launch {
    pub fn new(words: Vec<OsString>) -> Self {
        Self { words, environment: Vec::new(), folder: None }
    }

    pub fn inside(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    pub fn with_arguments(mut self, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Self {
        self.words.extend(arguments.iter().map(OsString::from));
        self
    }

    /// The same command as the last arguments of another.
    #[cfg(target_os = "linux")]
    pub fn behind(&self, wrapper: &[&str]) -> Self {
        let words = wrapper.iter().map(OsString::from).collect();
        Self { words, ..self.clone() }.with_arguments(&self.words)
    }

    pub fn command(&self, stdio: Stdio) -> io::Result<Command> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command.stdin(stdio.input.try_clone()?);
        command.stdout(stdio.output.try_clone()?);
        command.stderr(stdio.errors.try_clone()?);
        for (name, value) in &self.environment {
            if value.is_empty() {
                command.env_remove(name);
            } else {
                command.env(name, value);
            }
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }
}
