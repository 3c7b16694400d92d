//! Compiles the warm host of the JVM languages, or finds it in the cache.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::Build;
use super::toolchain::Toolchain;
use crate::Ending;
use crate::cache::Entry;
use crate::language::Language;
use crate::process::cleanup::Folder;

const HOST: &str = include_str!("../../support/CaseHost.java");
const OTHERS: [(&str, &str); 6] = [
    ("Call.java", include_str!("../../support/Call.java")),
    ("ExitRedirect.java", include_str!("../../support/ExitRedirect.java")),
    ("Nodes.java", include_str!("../../support/Nodes.java")),
    ("Values.java", include_str!("../../support/Values.java")),
    ("Probe.java", include_str!("../../support/Probe.java")),
    ("VariantHost.java", include_str!("../../support/VariantHost.java")),
];
const PACKAGE: &str = "turnwise";

pub enum JavaHost {
    Cached(PathBuf),
    Compiled(Folder),
}

impl JavaHost {
    /// `None` if the language needs none, or if it cannot be compiled.
    pub fn for_language_of(toolchain: &Toolchain) -> Option<Self> {
        toolchain.language.warm.as_ref().filter(|warm| warm.needs_java_host())?;
        let javac =
            Toolchain::find(Language::of_extension("java")?, toolchain.is_sandboxed).ok()?;
        let entry = Entry::new("java-host", (javac.fingerprint(), HOST, OTHERS));
        if let Some(path) = entry.as_ref().and_then(Entry::get) {
            return Some(Self::Cached(path.to_owned()));
        }
        let build = Build::prepare(&javac, &HOST.into(), "java").ok()?;
        OTHERS.iter().try_for_each(|(name, code)| fs::write(build.folder.join(name), code)).ok()?;
        let compiler = build.attempt(&OTHERS.map(|(name, _)| name.as_ref())).ok()?;
        (compiler.ending == Ending::Finished).then_some(())?;
        if let Some(entry) = entry {
            entry.store(|folder| {
                let copy = folder.join(PACKAGE);
                fs::create_dir(&copy)?;
                fs::read_dir(build.folder.join(PACKAGE))?.try_for_each(|class| {
                    let class = class?;
                    fs::copy(class.path(), copy.join(class.file_name())).map(drop)
                })
            });
        }
        Some(Self::Compiled(build.folder))
    }

    /// The class path.
    pub fn path(&self) -> OsString {
        match self {
            Self::Cached(path) => path.into(),
            Self::Compiled(folder) => folder.as_os_str().into(),
        }
    }
}
