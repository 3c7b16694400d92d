//! A precompiled `<bits/stdc++.h>`, which is most of the work of compiling a C++ solution.
//!
//! It must never change what compiles. So it serves only a source that begins with that very
//! line, where no macro or pragma can have changed its meaning, and a source that fails with it is
//! compiled again without.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use super::Build;
use super::toolchain::Toolchain;
use crate::Ending;
use crate::cache::Entry;
use crate::pattern::regex;
use crate::source::Code;

const BEGINS_WITH_THE_HEADER: &str =
    r"\A(\s|//.*\n|/\*([^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>";

pub fn begins_with_the_header(code: &Code) -> bool {
    regex(BEGINS_WITH_THE_HEADER).is_match(&code.text)
}

fn entry(build: &Build, code: &Code) -> Option<Entry> {
    let toolchain = &build.toolchain;
    let applies = !toolchain.language.precompile.is_empty()
        && (build.supplies_imports() || begins_with_the_header(code));
    applies.then(|| Entry::new("header", (toolchain.fingerprint(), build.other_standard())))?
}

/// The folder of the header, if it is at hand and may serve this source.
pub fn folder(build: &Build, code: &Code) -> Option<PathBuf> {
    Some(entry(build, code)?.get().filter(|folder| folder.join("bits").exists())?.to_owned())
}

/// For a source that compiles only without the header, which must then be damaged.
pub fn discard(build: &Build, code: &Code) {
    entry(build, code).inspect(Entry::discard);
}

/// Precompiles the header beside the first search, for the next. Dropping it waits for the end:
/// if a quick search cancelled it, it would never be done.
pub struct Job(Option<JoinHandle<()>>);

impl Job {
    pub fn start_if_useful(build: &Build, code: &Code) -> Option<Self> {
        static STARTED: AtomicBool = AtomicBool::new(false);
        let entry = entry(build, code).filter(|entry| entry.get().is_none())?;
        let (toolchain, standard) =
            (build.toolchain.clone(), build.other_standard().map(OsString::from));
        let work = move || entry.store(|folder| precompile(&toolchain, standard, folder));
        (!STARTED.swap(true, Ordering::Relaxed)).then(|| Self(Some(std::thread::spawn(work))))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

/// Leaves the folder empty if the compiler is not GCC, so that we do not try again.
fn precompile(toolchain: &Toolchain, standard: Option<OsString>, folder: &Path) -> io::Result<()> {
    let build = Build::prepare(toolchain, &"#include <bits/stdc++.h>\n".into(), "hpp")?;
    let mut launch = build.launch(toolchain.language.precompile);
    launch.words.extend(standard);
    let compiler = build.run_tool(launch);
    if !compiler.is_ok_and(|run| run.ending == Ending::Finished) {
        return Err(io::Error::other("the header does not compile"));
    }
    let mut mark = [0; 4];
    File::open(build.executable())?.read_exact(&mut mark)?;
    if &mark == b"gpch" {
        fs::create_dir(folder.join("bits"))?;
        fs::copy(build.executable(), folder.join("bits/stdc++.h.gch"))?;
        // A second `#include` of it looks for the plain header here.
        fs::write(folder.join("bits/stdc++.h"), "#include_next <bits/stdc++.h>\n")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_come_before_the_header() {
        for (before, applies) in [
            ("", true),
            ("// 풍선\r\n/** a * b **/\n\n", true),
            ("#define int long long\n", false),
            ("#pragma GCC optimize(\"Ofast\")\n", false),
            ("/* a */ int clock; /* b */\n", false),
            ("// ", false),
        ] {
            let code = format!("{before}#include <bits/stdc++.h>\n");
            assert_eq!(regex(BEGINS_WITH_THE_HEADER).is_match(&code), applies, "{code}");
        }
    }
}
