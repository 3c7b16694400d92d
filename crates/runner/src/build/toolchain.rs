//! Finds the installed tools of a language.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use turnwise_text::{Message, catalogue, message};

use crate::language::Language;
use crate::launch::Launch;
use crate::os::Launcher;
use crate::process::monitor;
use crate::sandbox::Policy;
use crate::{Canceller, Ending};

catalogue!("../../locales/tools");

#[derive(Clone, Debug)]
pub struct Toolchain {
    pub language: &'static Language,
    pub tool: PathBuf,
    pub is_sandboxed: bool,
}

impl Toolchain {
    pub fn find(language: &'static Language, is_sandboxed: bool) -> Result<Self, Message> {
        let tool = language.tools.iter().find_map(|name| locate(language, name));
        let tool = tool.ok_or_else(|| {
            message!(
                "missing-tool",
                language = language.name,
                tool = language.tools[0],
                install = language.install,
                system = std::env::consts::OS,
                package = language.debian_package,
            )
        })?;
        Ok(Self { language, tool, is_sandboxed })
    }

    /// Another compiler of C or C++ that is installed.
    pub fn other(&self) -> Option<Self> {
        let names = self.language.tools.iter().filter(|_| self.language.has_profiles());
        let tool = names.filter_map(|it| locate(self.language, it)).find(|it| *it != self.tool)?;
        Some(Self { tool, ..self.clone() })
    }

    /// The `java` beside the real compiler, since the first on the path may be an older one.
    pub fn java(&self) -> PathBuf {
        let is_link = self.tool.is_symlink();
        let tool = if is_link { self.tool.canonicalize().ok() } else { Some(self.tool.clone()) };
        let beside = tool.and_then(|tool| which::which(tool.with_file_name("java")).ok());
        beside.or_else(|| which::which("java").ok()).unwrap_or_else(|| "java".into())
    }

    /// Text that changes when the tool or the way we use it does.
    pub fn fingerprint(&self) -> String {
        let file = self.tool.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        format!("{:?} {:?} {:?} {file:?}", self.language, self.tool, self.tool.canonicalize().ok())
    }

    /// For a tool that fails even on a program that is known to be right.
    pub fn broken(&self, output: &str) -> Message {
        let reason = output.lines().take(3).collect::<Vec<_>>().join(" ");
        message!(
            "broken-tool",
            tool = self.tool.as_path(),
            install = self.language.install,
            reason = reason,
        )
    }
}

/// The real program behind a name. A version manager's shim takes longer to start than Python, and
/// chooses by files that it finds above the folder where it runs.
pub fn locate(language: &Language, name: &str) -> Option<PathBuf> {
    let found = std::path::absolute(which::which(name).ok()?).ok()?;
    if language.locate.0.is_empty() {
        return Some(found);
    }
    // Asking takes longer than the rest of a Python build.
    static KNOWN: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(real) = known().get(&found).filter(|real| real.exists()) {
        return Some(real.clone());
    }
    let real = ask_for_path(language, &found)?;
    known().insert(found, real.clone());
    Some(real)
}

fn ask_for_path(language: &Language, found: &Path) -> Option<PathBuf> {
    let (arguments, below) = language.locate;
    let mut question = Launch::new(vec![found.into()]).with_arguments(arguments);
    // Run it in `/`: rustup obeys a `rust-toolchain.toml` in any parent folder, and anyone can
    // leave one in `/tmp`.
    question.folder = (!below.is_empty()).then(|| "/".into());
    // This runs outside the sandbox: the arguments are ours, and its output tells us which paths
    // the sandbox must allow.
    let answer =
        monitor::run_tool(&Launcher::new(Policy::default()), &question, &Canceller::default())
            .ok()?;
    let path = Path::new(str::from_utf8(&answer.stdout).ok()?.lines().last()?);
    let path = (answer.ending == Ending::Finished && path.is_absolute()).then_some(path)?;
    if below.is_empty() { Some(path.to_owned()) } else { which::which(path.join(below)).ok() }
}
