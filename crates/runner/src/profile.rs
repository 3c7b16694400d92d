//! Other builds of a C or C++ solution, and what they find.

use turnwise_text::{Message, catalogue, message};

use crate::language::PROBE;
use crate::pattern::regex;

catalogue!("../locales/findings");

/// A way to compile a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As the judge does.
    #[default]
    Plain,
    /// The same, with memory that is never set filled by a pattern.
    Patterned,
    /// With sanitizers, the library's assertions and line numbers. It is several times slower.
    Checked,
    /// As the judge does, with warnings. The pattern would hide those about unset variables.
    Warned,
    /// For a [`VariantRunner`](crate::VariantRunner), in any language that has one.
    Variants,
}

/// Something that a compiler or a checked build has noticed in a solution.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The line of the user's file, from 1, if that is known.
    pub line: Option<usize>,
    /// What happens there.
    pub text: Message,
}

const ASSERTIONS: &str =
    "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST";
/// `1 << 31` is left alone, as every judge's compiler gives what its author meant.
const SANITIZERS: &str = "-fsanitize=address,signed-integer-overflow,integer-divide-by-zero,bounds,\
    shift-exponent,null,return,vla-bound";

/// The checks that need no library and cost little. Each stops the program on the spot.
pub fn guards() -> impl Iterator<Item = &'static str> {
    const TRAPS: &str = "-fsanitize=signed-integer-overflow,integer-divide-by-zero,bounds,null,return \
        -fsanitize-undefined-trap-on-error";
    [ASSERTIONS, TRAPS].into_iter().flat_map(str::split_whitespace)
}

impl Profile {
    /// The flags to add, in the order in which to try them.
    pub(crate) fn attempts(self) -> Vec<String> {
        let wraps_malloc =
            if cfg!(target_os = "linux") { "-DTURNWISE_PATTERN -Wl,--wrap=malloc" } else { "" };
        match self {
            Self::Plain => vec![String::new()],
            Self::Patterned => {
                vec![format!("-ftrivial-auto-var-init=pattern {wraps_malloc}")]
            }
            Self::Checked => vec![format!("-O0 -g {ASSERTIONS} {SANITIZERS}"), ASSERTIONS.into()],
            Self::Warned => vec!["-Wall".into()],
            Self::Variants => {
                let patterned = Self::Patterned.attempts().concat();
                vec![format!("{PROBE} {patterned}"), PROBE.into()]
            }
        }
    }

    /// The judge's flags that it goes without.
    pub(crate) fn dropped(self) -> &'static [&'static str] {
        match self {
            Self::Plain | Self::Patterned | Self::Variants => &[],
            Self::Warned => &["-w"],
            Self::Checked => &["-static"],
        }
    }

    pub(crate) fn environment(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Checked => &[
                (
                    "ASAN_OPTIONS",
                    "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0",
                ),
                ("UBSAN_OPTIONS", "print_stacktrace=1"),
            ],
            _ => &[],
        }
    }
}

/// What a checked build has said in its error output, once for each line.
pub fn in_errors(errors: &str, users_name: &str) -> Vec<Finding> {
    let start =
        regex(r"(?m)^.*(runtime error: |ERROR: AddressSanitizer: |Assertion '.*' failed).*$");
    let starts: Vec<_> = start.find_iter(errors).collect();
    let mut findings: Vec<Finding> = Vec::new();
    for (index, headline) in starts.iter().enumerate() {
        // An assertion only aborts. The calls that led to it are in the report on that.
        let is_assertion = headline.as_str().contains("Assertion '");
        let next = starts.get(index + 1).filter(|_| !is_assertion);
        let report = &errors[headline.start()..next.map_or(errors.len(), |next| next.start())];
        let line = users_line(report, users_name);
        if findings.iter().all(|earlier| earlier.line != line) {
            findings.extend(text(headline.as_str()).map(|text| Finding { line, text }));
        }
    }
    findings
}

/// The variables that a compiler's warnings say are read before they are set.
pub fn in_warnings(output: &str, users_name: &str) -> Vec<Finding> {
    let warning = regex(
        r"warning: (?:variable )?['‘]([A-Za-z]\w*)[^'’]*['’] (?:is|may be) (?:used )?uninitialized",
    );
    let finding = |found: regex_lite::Captures| {
        // The use is often inside a library's header, and the declaration is what needs the fix.
        let declared = regex(&format!("['‘]{}['’] (was )?declared here", &found[1]));
        let start = output[..found.get(0)?.start()].rfind('\n').map_or(0, |at| at + 1);
        let mut lines = output[start..].lines();
        let place = lines.clone().find(|line| declared.is_match(line)).or_else(|| lines.next())?;
        let text = message!("unset", name = &found[1]);
        Some(Finding { line: Some(users_line(place, users_name)?), text })
    };
    warning.captures_iter(output).filter_map(finding).collect()
}

fn users_line(report: &str, users_name: &str) -> Option<usize> {
    let place = regex(&format!(r"(?m)(?:^|[ /]){}:(\d+)", regex_lite::escape(users_name)));
    place.captures(report)?[1].parse().ok()
}

fn text(headline: &str) -> Option<Message> {
    let found = |pattern| regex(pattern).captures(headline);
    let says = |words: &[&str]| words.iter().any(|word| headline.contains(word));
    Some(
        if let Some(it) = found(
            r"(?:integer overflow: )?(negation of \S+|\S+ [-+*] \S+) cannot be represented in type '(?:[^']*' \(aka ')?([^']+)'",
        ) {
            let name = it[2].replace("long long int", "long long").replace("long int", "long");
            message!("overflow", name = name, sum = it[1].replace("negation of ", "- "))
        } else if let Some(it) = found(r"index (-?\d+) out of bounds for type '[^\[]*\[(\d+)\]") {
            message!("index", index = &it[1], length = &it[2])
        } else if let Some(it) = found(r"shift exponent (-?\d+)") {
            message!("shift", bits = &it[1])
        } else if says(&["division by zero", "Sanitizer: FPE"]) {
            message!("division")
        } else if says(&["without returning a value"]) {
            message!("no-return")
        } else if says(&["Assertion '"]) {
            if says(&["empty()"]) { message!("empty-container") } else { message!("container") }
        } else if says(&[
            "out of bounds",
            "buffer-overflow",
            "buffer-underflow",
            "container-overflow",
        ]) {
            message!("outside")
        } else if says(&["use-after", "double-free"]) {
            message!("dangling")
        } else if says(&["Sanitizer: SEGV", "null pointer"]) {
            message!("bad-address")
        } else if says(&["Sanitizer: ABRT"]) {
            message!("aborts")
        } else {
            // Such as a stack overflow, which the larger frames of this build may have caused.
            return None;
        },
    )
}
