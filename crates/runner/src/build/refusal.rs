//! What to say of a source that does not compile.

use turnwise_text::{Message, message};

use super::{Build, baseline, siblings};
use crate::pattern::regex;
use crate::source::Code;
use crate::{BuildError, CATALOGUE, Ending, Run, crash, sandbox};

/// How much of a compiler's output is kept. The first errors are the ones that matter.
const COMPILER_LINES: usize = 40;
/// GCC's account of how it reached a header, which can push the error itself out of sight.
const INCLUDE_CHAIN: &str = r"(?m)^(In file included| +) from \S.*:\d+[,:]\r?$";

pub fn refusal(build: &Build, compiler: &Run, code: &Code, users_name: &str) -> BuildError {
    if regex(r"\A#!.*(python|pypy)2").is_match(&code.text) {
        return message!("python-2").into();
    }
    let output = String::from_utf8_lossy(&compiler.stdout);
    // A complaint that is not about the file may be about the machine, such as a missing library.
    if !output.contains(&format!("{}:", build.file_name))
        && let Err(broken) = baseline::measure(&build.toolchain)
    {
        return broken;
    }
    // Judges have it, so its absence is this machine's fault.
    if siblings::missing_headers(&output).iter().any(|it| it.starts_with("boost/")) {
        return message!("no-boost").into();
    }
    if let Some(fault) = build.compile_fault(&code.text, &output) {
        return fault.into();
    }
    let output = build.in_users_terms(&regex(INCLUDE_CHAIN).replace_all(&output, ""), users_name);
    let output = build.without_imports(&output);
    let lines: Vec<_> = crash::telling_lines(&output).take(COMPILER_LINES).collect();
    let was_stopped = !compiler.ending.is_exit() && compiler.ending != Ending::TooMuchOutput;
    let refused = sandbox::refusal_hint(&output).filter(|_| build.toolchain.is_sandboxed);
    let hint = (was_stopped.then(|| message!("compiler-stopped")))
        .or(refused)
        .or_else(|| build.version_hint(&code.text, &output))
        .or_else(|| missing_header(&output))
        .or_else(|| code.encoding_note());
    BuildError::DoesNotCompile { output: lines.join("\n"), hint }
}

fn missing_header(output: &str) -> Option<Message> {
    Some(match siblings::missing_headers(output).first()? {
        name if name.ends_with("testlib.h") => message!("no-testlib"),
        name if name.starts_with("atcoder/") => message!("no-atcoder"),
        name if name.starts_with('/') || name.starts_with("..") => {
            message!("far-header", name = name)
        }
        name => message!("no-header", name = name),
    })
}
