//! Where the version of a language here differs from the judge's: what the judge's would refuse, and
//! which failures are the local one's and not the solution's.

use turnwise_text::{Message, catalogue, message};

use super::Build;
use crate::cache::remembered;
use crate::pattern::regex;
use crate::version::features::{self, Sign, Use};
use crate::version::{Version, recursion};
use crate::{Ending, Run};

catalogue!("../../locales/versions");

/// The newest standard that C++ is tried in.
const NEWEST_CPP: Version = Version(23, 0);
/// The first Python of which every release limits an integer's digits.
const LIMITS_DIGITS: Version = Version(3, 11);

impl Build {
    /// The argument that holds the compiler to the judge's version, if that is the older one.
    pub fn restriction(&self) -> Option<String> {
        let flag = self.toolchain.language.versioning.as_ref()?.restrict?;
        let judges = self.judges_version()?;
        (judges < self.local_version()?).then(|| format!("{flag}{judges}"))
    }

    /// What compiles or runs here, and would not in the judge's version.
    pub fn version_warnings(&self, code: &str) -> Vec<Message> {
        let Some(judges) = self.judges_version() else { return Vec::new() };
        let objection = self.settings.objection.as_deref().unwrap_or_default();
        let mut warnings = self.too_new_for_judge(code, objection);
        if warnings.is_empty() {
            warnings.extend(self.first_complaint(objection));
        }
        if self.is_cpython() && recursion::has_fixed_limit(judges) && self.raises_recursion(code) {
            let cached = recursion::cached_functions(code);
            warnings.extend(cached.first().map(|it| message!("cache-may-stop", name = it)));
        }
        warnings.into_iter().map(|it| self.with_versions(it)).collect()
    }

    /// For a source that does not compile here: what it uses that the judge lacks as well.
    pub fn version_hint(&self, code: &str, complaints: &str) -> Option<Message> {
        Some(self.with_versions(self.too_new_for_judge(code, complaints).into_iter().next()?))
    }

    /// Why it is this machine's fault that a source does not compile, if it is.
    pub fn compile_fault(&self, code: &str, complaints: &str) -> Option<Message> {
        let gap = regex(r"(?m)^\S+ ((?:sorry, unimplemented|internal compiler error): .*)")
            .captures(complaints);
        let gap = gap.map(|it| message!("compiler-gap", what = it[1].trim()));
        gap.or_else(|| self.lack(code, complaints, |it| !it.is_needed_late()))
    }

    /// Why it is this machine's fault that a run has crashed, if it is.
    pub fn run_fault(&self, code: &str, run: &Run) -> Option<Message> {
        run.cause()?;
        let has_no_digit_limit = self.judges_version().is_some_and(|it| it < LIMITS_DIGITS);
        let fault = match self.cache_stop(code, run) {
            Some((recursion::Stop::CountedTwice, name)) => {
                message!("cache-counts-twice", name = name)
            }
            Some((recursion::Stop::FixedOnlyHere, name)) => match self.judges_version() {
                Some(_) => message!("cache-stops-only-here", name = name),
                None => message!("cache-stops-here", name = name),
            },
            _ if has_no_digit_limit && run.stderr.contains("for integer string conversion") => {
                message!("digits-only-here")
            }
            _ => {
                return self.lack(code, "", |it| it.is_missed_in(&run.stderr));
            }
        };
        Some(self.with_versions(fault))
    }

    /// For a recursion that no higher limit would have saved.
    pub fn recursion_hint(&self, code: &str, run: &Run) -> Option<Message> {
        let (stop, name) = self.cache_stop(code, run)?;
        let hint = self.with_versions(message!("cache-stops", name = name));
        (stop == recursion::Stop::FixedThereToo).then_some(hint)
    }

    fn cache_stop(&self, code: &str, run: &Run) -> Option<(recursion::Stop, String)> {
        if !self.is_cpython() || !run.stderr.contains("RecursionError") {
            return None;
        }
        let is_in_trace =
            |name: &String| run.stderr.lines().any(|it| it.ends_with(&format!(", in {name}")));
        let name = recursion::cached_functions(code).into_iter().find(is_in_trace)?;
        let is_raised = self.raises_recursion(code);
        Some((recursion::stop(self.local_version()?, self.judges_version(), is_raised)?, name))
    }

    fn is_cpython(&self) -> bool {
        self.toolchain.language.name == "Python"
    }

    /// LeetCode's harness raises the limit too.
    fn raises_recursion(&self, code: &str) -> bool {
        self.supplies_imports() || code.contains("setrecursionlimit")
    }

    fn uses(&self, code: &str, complaints: &str) -> Vec<Use> {
        let has_imports = self.supplies_imports();
        features::used(self.toolchain.language.name, code, complaints, has_imports)
    }

    fn too_new_for_judge(&self, code: &str, complaints: &str) -> Vec<Message> {
        let Some(judges) = self.judges_version() else { return Vec::new() };
        let uses = self.uses(code, complaints).into_iter().filter(|it| it.since > judges);
        uses.map(|it| self.about(&it, message!("too-new-for-judge"))).collect()
    }

    /// Something that the source uses and the judge may have, and that the tool here has not.
    fn lack(&self, code: &str, complaints: &str, counts: impl Fn(&Use) -> bool) -> Option<Message> {
        let judges = self.judges_version();
        let mut uses = self.uses(code, complaints);
        uses.retain(|it| counts(it) && judges.is_none_or(|judges| it.since <= judges));
        uses.iter().find_map(|it| {
            let fault = match it.sign {
                Sign::Guarded(_, name) => {
                    self.lacks_macro(name).then(|| message!("compiler-lacks"))
                }
                _ => (self.local_version()? < it.since).then(|| message!("too-new-here")),
            };
            let there = judges.map(|_| self.with_versions(message!("judge-has")));
            let fault = self.about(it, self.with_versions(fault?));
            Some(there.map_or(fault.clone(), |it| message!("and-there", here = fault, there = it)))
        })
    }

    fn lacks_macro(&self, name: &str) -> bool {
        let probe = format!("#include <version>\n#ifndef {name}\n#error\n#endif\n");
        let run = Self::prepare(&self.toolchain, &probe.as_str().into(), "cpp")
            .ok()
            .and_then(|it| it.run_tool(it.launch(&["{tool} -std=gnu++2b -E {source_name}"])).ok());
        run.is_some_and(|it| matches!(it.ending, Ending::Failed(_)))
    }

    /// The first error of a compiler that was held to the judge's version.
    fn first_complaint(&self, objection: &str) -> Option<Message> {
        let file = regex_lite::escape(&self.file_name);
        let compilers =
            format!(r"{file}:(\d+)(?::\d+)?: error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?");
        let pythons = format!(r#"(?s)"{file}", line (\d+).*SyntaxError: ([^\n]*)"#);
        let found = [compilers, pythons].iter().find_map(|it| regex(it).captures(objection))?;
        let said = found.iter().skip(2).flatten().map(|it| it.as_str().trim());
        let reason = Vec::from_iter(said).join(": ");
        Some(message!("judge-refuses", line = &found[1], reason = reason))
    }

    fn about(&self, feature: &Use, text: Message) -> Message {
        let what = match feature.sign {
            Sign::FString => message!("newer-f-string"),
            _ => message!("feature", name = &feature.name),
        };
        text.with("feature", what).with("since", self.spelt(feature.since))
    }

    /// Gives a message the judge and both versions, as far as they are known.
    fn with_versions(&self, mut text: Message) -> Message {
        let destination = self.settings.destination.as_ref();
        if let Some((destination, version)) = destination.zip(self.judges_version()) {
            text =
                text.with("judge", destination.judge.clone()).with("judges", self.spelt(version));
        }
        text.with("local", self.local_version().map(|it| self.spelt(it)).unwrap_or_default())
    }

    /// Such as `Python 3.8` or `C++17`.
    fn spelt(&self, version: Version) -> String {
        let versioning = self.toolchain.language.versioning.as_ref();
        format!("{}{version}", versioning.map_or("", |it| it.prefix))
    }

    fn judges_version(&self) -> Option<Version> {
        let mut versions = self.settings.destination.as_ref()?.versions.iter();
        Version::in_text(versions.find(|it| it.0 == self.toolchain.language.name)?.1)
    }

    /// It is asked once for each installed tool.
    fn local_version(&self) -> Option<Version> {
        let ask = self.toolchain.language.versioning.as_ref()?.ask;
        if ask.is_empty() {
            return Some(NEWEST_CPP);
        }
        let answer = remembered("version", self.toolchain.fingerprint(), || {
            let run =
                self.run_tool(self.launch(ask)).ok().filter(|it| it.ending == Ending::Finished);
            run.map(|it| String::from_utf8_lossy(&it.stdout).into_owned()).ok_or(())
        });
        Version::in_text(&answer.ok()?)
    }
}
