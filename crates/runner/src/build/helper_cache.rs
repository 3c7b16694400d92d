//! Compiled helpers in the cache. A problem's helpers are built again and again, and seldom change.

use std::fs;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::Build;
use crate::cache::Entry;
use crate::source::Code;

const FILES: &str = "files";
/// The names of the siblings that the source needed, one on each line.
const SIBLINGS: &str = "siblings";
/// The argument for the standard that the source needed. Empty for the usual one.
const DIALECT: &str = "dialect";
/// Whether the harness supplied the imports: `true` or `false`.
const IMPORTS: &str = "imports";

pub struct HelperCache(Entry);

impl HelperCache {
    /// For a build that is ready to compile. An interpreted program has nothing worth keeping.
    pub fn of(build: &Build, code: &Code) -> Option<Self> {
        let language = build.toolchain.language;
        let key = (
            // An entry with another layout must not be found.
            [FILES, SIBLINGS, DIALECT, IMPORTS],
            build.toolchain.fingerprint(),
            &code.text,
            &build.file_name,
            &build.settings.arguments,
            build.settings.given_headers,
            build.settings.harness.as_ref().map(|it| &it.function.signature),
            build.calling().map(|it| (it.support, it.imports, it.nodes)),
        );
        let is_compiled = language.runs_on_jvm() || language.run == ["{executable}"];
        is_compiled.then(|| Entry::new("helper", key))?.map(Self)
    }

    /// Leaves the build as compiling it did, unless a sibling has changed since.
    pub fn restore(&self, build: &mut Build) -> Option<()> {
        let (folder, mut siblings) = (self.0.get()?, build.settings.siblings.clone());
        let read = |name| fs::read_to_string(folder.join(name)).ok();
        let (dialect, supplies_imports) = (read(DIALECT)?, read(IMPORTS)?.parse().ok()?);
        for name in read(SIBLINGS)?.lines() {
            siblings.take_again(Path::new(name))?;
        }
        for sibling in &siblings.taken {
            let kept = fs::read(folder.join(FILES).join(siblings.place(sibling))).ok();
            if kept.as_deref() != Some(sibling.code.bytes()) {
                self.0.discard();
                return None;
            }
        }
        copy(&folder.join(FILES), &build.folder).ok()?;
        build.settings.siblings = siblings;
        build.settings.dialect = build.other_dialects().iter().copied().find(|it| *it == dialect);
        build.settings.harness.iter_mut().for_each(|it| it.supplies_imports = supplies_imports);
        Some(())
    }

    pub fn store(&self, build: &Build) {
        let names =
            build.settings.siblings.taken.iter().map(|it| format!("{}\n", it.name.display()));
        self.0.store(|folder| {
            fs::write(folder.join(SIBLINGS), names.collect::<String>())?;
            fs::write(folder.join(DIALECT), build.settings.dialect.unwrap_or_default())?;
            fs::write(folder.join(IMPORTS), build.supplies_imports().to_string())?;
            copy(&build.folder, &folder.join(FILES))
        });
    }
}

/// Links are left out, since a compiler in the sandbox could point one anywhere.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
