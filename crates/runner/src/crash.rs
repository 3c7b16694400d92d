//! Reads how and where a run crashed, from its ending and its error output.

use std::sync::LazyLock;

use regex_lite::Regex;
use turnwise_text::{Message, catalogue, message};

use crate::os::{self, Fault};
use crate::pattern::regex;
use crate::run::MOST_PROCESSES;
use crate::{Ending, Run};

catalogue!("../locales/run");

const EXCERPT_LINES: usize = 8;
const LONGEST_LINE: usize = 300;
/// The line with which Java, Node, Rust and Go begin a report. Python puts its cause last.
const HEADLINE: &str = r#"^(Exception in thread "|Caused by: |thread '.*panicked|panic: |fatal error: |\S.*\.(ts|[cm]?js):\d+$)"#;

const EXHAUSTED: &str = "RecursionError|MemoryError|StackOverflowError|Maximum call stack size\
    |heap out of memory|stack overflow|bad_alloc|memory allocation of";
/// How Python, Java and Node, then C and Rust, report an assertion. The C++ library's own checks
/// put their condition in straight quotes.
const ASSERTION: &str = r"AssertionError|Assertion `|Assertion failed|assertion (`.*` )?failed";
/// Half the stack of a native program. A bad access with so much in use is taken for an overflow.
const DEEP_STACK: u64 = 256 << 20;

/// Why a program crashed, as far as its runtime says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// It ran out of memory or stack.
    Exhausted,
    /// One of its own assertions failed.
    Assertion,
    /// Any other uncaught exception, or a signal.
    Fault,
    /// It chose to exit with this status.
    Exit(i32),
}

impl Run {
    /// `None` if the program did not crash.
    pub fn cause(&self) -> Option<Cause> {
        static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
            [EXHAUSTED, ASSERTION, &format!("(?m)^Traceback |{HEADLINE}")].map(regex)
        });
        let [exhausted, assertion, uncaught] = &*PATTERNS;
        let fault = os::fault(self.ending);
        let is_deep = matches!(fault, Some(Fault::BadAccess)) && self.memory > DEEP_STACK;
        Some(match self.ending {
            ending if ending == Ending::Finished || !ending.is_exit() => return None,
            _ if is_deep || exhausted.is_match(&self.stderr) => Cause::Exhausted,
            _ if assertion.is_match(&self.stderr) => Cause::Assertion,
            Ending::Failed(code) if fault.is_none() && !uncaught.is_match(&self.stderr) => {
                Cause::Exit(code)
            }
            _ => Cause::Fault,
        })
    }

    /// How the program crashed, as a phrase such as "exit code 1". `None` if it did not crash.
    pub fn crash(&self) -> Option<Message> {
        Some(match (os::fault(self.ending), self.ending) {
            (Some(Fault::BadAccess), _) => message!("bad-access"),
            (Some(Fault::Arithmetic), _) => message!("arithmetic-fault"),
            (Some(Fault::Abort), _) => message!("aborted"),
            (Some(Fault::Trap), _) => message!("trapped"),
            (None, Ending::Signal(number)) => message!("signal", number = number),
            (None, Ending::Failed(3)) if cfg!(windows) => message!("exit-code-of-abort"),
            (None, Ending::Failed(code)) => message!("exit-code", code = code),
            (None, Ending::TooManyProcesses) => {
                message!("too-many-processes", most = MOST_PROCESSES)
            }
            (None, _) => return None,
        })
    }

    /// The package for lack of which Python or Node has stopped.
    pub fn missing_package(&self) -> Option<&str> {
        let pattern = r"(?m)^(?:ModuleNotFoundError: No module named|Error: Cannot find module) '([\w@][^']*)'";
        let found = self.cause().and_then(|_| regex(pattern).captures(&self.stderr))?;
        Some(found.get(1)?.as_str())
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
    const NOISE: [&str; 6] = [
        "(node:",
        "at node:",
        "Node.js v",
        "as-on-linux.cjs",
        "turnwise_call.cjs",
        "RUST_BACKTRACE",
    ];
    let is_telling = |line: &&str| !line.is_empty() && !NOISE.iter().any(|it| line.contains(it));
    let lines = report.lines().map(str::trim_end).filter(is_telling);
    lines.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)])
}

pub fn trace(errors: &str, users_name: &str) -> Vec<usize> {
    // Of several exceptions, the last is the cause in Java, and the one that was not caught in Python.
    let start = ["Caused by: ", "Traceback (most recent call last)"]
        .iter()
        .filter_map(|it| errors.rfind(it))
        .max();
    let name = regex_lite::escape(users_name);
    let place = regex(&format!(r#"(?m)(?:^|[ (/\t]){name}:(\d+)|File "{name}", line (\d+)"#));
    let found = place.captures_iter(&errors[start.unwrap_or(0)..]);
    let mut lines =
        Vec::from_iter(found.filter_map(|it| it.get(1).or(it.get(2))?.as_str().parse().ok()));
    if errors.contains(&format!("File \"{users_name}\"")) {
        lines.reverse();
    }
    lines.dedup();
    lines
}
