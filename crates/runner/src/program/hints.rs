//! Guesses why a run failed, from its error output and the source.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use turnwise_text::{Message, message};

use crate::crash::CATALOGUE;
use crate::pattern::regex;
use crate::runnable::Compiled;
use crate::sandbox::is_out_of_sight;
use crate::{Ending, Files, Run};

pub fn hint(run: &Run, compiled: Option<&Compiled>, files: &Files) -> Option<Message> {
    let is_judges =
        |name: &String| files.names().any(|judges| judges == name.trim_start_matches("./"));
    let opened = compiled.and_then(|compiled| local_file(run, compiled));
    if let Some(name) = opened.filter(|name| !is_judges(name)) {
        return Some(match files.names().next() {
            Some(_) => message!("other-file", name = name, files = files.list()),
            None => message!("local-file", name = name),
        });
    }
    let says = |pattern| run.ending != Ending::Finished && regex(pattern).is_match(&run.stderr);
    if says("RecursionError") {
        let of_version = compiled.and_then(|it| it.build.recursion_hint(&it.code.text, run));
        of_version.or(Some(message!("recursion-limit")))
    } else if let Some(hint) = compiled.and_then(|it| unsupplied_name(run, it)) {
        Some(hint)
    } else if says("for integer string conversion") {
        Some(message!("digit-limit"))
    } else if let Some(name) = run.missing_package() {
        Some(message!("no-package", name = name))
    } else if cfg!(windows) && says("Maximum call stack size") {
        Some(message!("small-node-stack"))
    } else if says("StackOverflowError|Maximum call stack size|stack overflow") {
        Some(message!("endless-recursion"))
    } else if let Some(function) =
        compiled.filter(|_| run.stdout.is_empty()).and_then(Compiled::uncalled_function)
    {
        Some(message!("never-called", name = function.name))
    } else if cfg!(windows) && compiled.is_some_and(is_c_with_plain_long) {
        Some(message!("narrow-long"))
    } else {
        None
    }
}

/// A function that may count on imports that only another site supplies.
fn unsupplied_name(run: &Run, compiled: &Compiled) -> Option<Message> {
    let settings = &compiled.build.settings;
    let (destination, _) = settings.destination.as_ref().zip(settings.harness.as_ref())?;
    let found = regex(r"(?m)^NameError: name '(\w+)' is not defined").captures(&run.stderr)?;
    let hint = message!("not-supplied", name = &found[1], judge = destination.judge.clone());
    (!destination.supplies_imports).then_some(hint)
}

fn is_c_with_plain_long(compiled: &Compiled) -> bool {
    compiled.build.toolchain.language.has_profiles() && has_plain_long(&compiled.code.text)
}

fn has_plain_long(code: &str) -> bool {
    let types = regex(r#"(?s)//[^\n]*|/\*.*?\*/|"[^"\n]*"|\blong\b(\s+(long|double)\b)?"#);
    types.find_iter(code).any(|found| found.as_str() == "long")
}

/// A file that the source names, and that the program really tries to open.
fn local_file(run: &Run, compiled: &Compiled) -> Option<String> {
    missing_file(run).filter(|name| !is_out_of_sight(Path::new(name))).or_else(|| {
        match std::fs::read(compiled.build.executable()) {
            Ok(executable) => file_in_executable(&compiled.code.text, &executable),
            Err(_) => file_on_this_machine(&compiled.code.text),
        }
    })
}

/// The name in a runtime's complaint.
fn missing_file(run: &Run) -> Option<String> {
    let not_found = regex("FileNotFound|NoSuchFile|ENOENT:");
    let complaint = run.stderr.lines().rfind(|line| not_found.is_match(line))?;
    let found = regex(r"'([^']+)'$|Exception: (.+?)(?: \(.*\))?$").captures(complaint)?;
    Some(found.get(1).or(found.get(2))?.as_str().to_owned())
}

/// An existing data file that the source names by its absolute path. The program may read it in
/// place of its input. A source that tests `ONLINE_JUDGE` or the platform is assumed not to.
fn file_on_this_machine(code: &str) -> Option<String> {
    if code.contains("ONLINE_JUDGE") || code.contains("platform") {
        return None;
    }
    let is_comment = |line: &&str| line.trim_start().starts_with(['#', '/', '*']);
    let mut names = code.lines().filter(|line| !is_comment(line)).flat_map(data_files);
    names.find(|name| Path::new(name).is_absolute() && Path::new(name).is_file())
}

/// A data file whose name is in the executable. A failed `fopen` prints no error to go by, and a
/// name in a comment or behind `#ifndef ONLINE_JUDGE` is not compiled in.
fn file_in_executable(code: &str, executable: &[u8]) -> Option<String> {
    let is_kept = |name: &String| memchr::memmem::find(executable, name.as_bytes()).is_some();
    data_files(code).find(is_kept)
}

/// The string literals that look like the name of an input or output file.
fn data_files(code: &str) -> impl Iterator<Item = String> {
    static LITERAL: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"(?i)["']([^"'\n]+\.(?:txt|inp?|out|dat))["']"#));
    LITERAL.captures_iter(code).map(|found| found[1].replace(r"\\", r"\"))
}

#[cfg(test)]
mod tests {
    use super::has_plain_long;

    #[test]
    fn a_plain_long_is_told_from_its_relatives() {
        assert!(has_plain_long("long long a; vector<unsigned long> b;"));
        assert!(!has_plain_long("long  long along; long double b; // long\nputs(\"too long\");"));
    }
}
