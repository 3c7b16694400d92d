//! Says in words what went wrong in a run.

use turnwise_text::{Message, catalogue, message};

use crate::os::{self, Fault};
use crate::program::Compiled;
use crate::source::regex;
use crate::{Ending, Run};

catalogue!("../locales/run");

const EXCERPT_LINES: usize = 8;
const LONGEST_LINE: usize = 300;
/// The line with which Java, Node, Rust and Go begin a report. Python puts its cause last.
const HEADLINE: &str = r#"^(Exception in thread "|Caused by: |thread '.*panicked|panic: |fatal error: |\S.*\.[cm]?js:\d+$)"#;

impl Run {
    /// How the program crashed, as a phrase such as "exit code 1". `None` if it did not crash.
    pub fn crash(&self) -> Option<Message> {
        Some(match (os::fault(self.ending), self.ending) {
            (Some(Fault::BadAccess), _) => message!("bad-access"),
            (Some(Fault::Arithmetic), _) => message!("arithmetic-fault"),
            (Some(Fault::Abort), _) => message!("aborted"),
            (Some(Fault::Trap), _) => message!("trapped"),
            (None, Ending::Signal(number)) => message!("signal", number = number),
            (None, Ending::Failed(code)) => message!("exit-code", code = code),
            (None, _) => return None,
        })
    }

    /// The few lines of the error output that say most about a crash. They are the program's own
    /// text, so they may hold control characters.
    pub fn error_excerpt(&self) -> Vec<String> {
        let mut lines: Vec<&str> = telling_lines(&self.stderr).collect();
        lines.dedup();
        let headline = regex(HEADLINE);
        let start = lines.iter().rposition(|line| headline.is_match(line));
        let start = start.unwrap_or(lines.len().saturating_sub(EXCERPT_LINES));
        lines[start..].iter().take(EXCERPT_LINES).map(|line| line.to_string()).collect()
    }
}

/// The lines of a report, cut to a readable length, without those about a runtime's own insides.
pub fn telling_lines(report: &str) -> impl Iterator<Item = &str> {
    const NOISE: [&str; 5] =
        ["(node:", "at node:", "Node.js v", "as-on-linux.cjs", "RUST_BACKTRACE"];
    let is_telling = |line: &&str| !line.is_empty() && !NOISE.iter().any(|it| line.contains(it));
    let lines = report.lines().map(str::trim_end).filter(is_telling);
    lines.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)])
}

pub fn hint(run: &Run, compiled: Option<&Compiled>) -> Option<Message> {
    if let Some(name) = compiled.and_then(|compiled| local_file(run, compiled)) {
        return Some(message!("local-file", name = name));
    }
    let says = |pattern| run.ending != Ending::Finished && regex(pattern).is_match(&run.stderr);
    if says(r"(?m)c\+\+[/\\].*Assertion '.*' failed") {
        Some(message!("library-assertion"))
    } else if says("RecursionError") {
        Some(message!("recursion-limit"))
    } else if says("StackOverflowError|Maximum call stack size|stack overflow") {
        Some(message!("endless-recursion"))
    } else {
        None
    }
}

/// A file that the source names, and that the program really tries to open.
fn local_file(run: &Run, compiled: &Compiled) -> Option<String> {
    let not_found = regex("FileNotFound|NoSuchFile|ENOENT:");
    let complaint = run.stderr.lines().rfind(|line| not_found.is_match(line));
    let named = regex(r#"'([^']+)'$|Exception: (.+?)(?: \(.*\))?$"#);
    if let Some(found) = complaint.and_then(|line| named.captures(line)) {
        return Some(found.get(1).or(found.get(2))?.as_str().to_owned());
    }
    // C and C++ fail silently. A name in a comment or behind `#ifndef ONLINE_JUDGE` is harmless,
    // and is not in the executable.
    let executable = std::fs::read(compiled.build.executable()).ok()?;
    let literal = regex(r#"(?i)"(?:[^"\n]*[/\\])?([^"\n/\\]+\.(?:txt|inp?|out|dat))""#);
    let mut names = literal.captures_iter(&compiled.code).map(|found| found[1].to_owned());
    names.find(|name| memchr::memmem::find(&executable, name.as_bytes()).is_some())
}
