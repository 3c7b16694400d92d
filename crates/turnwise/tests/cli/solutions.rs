//! `check` on the right and wrong solutions in each problem's folder.
//!
//! A wrong one is named, up to the first dot, for its mistake, or `unnamed-*` if it must get none.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;
use turnwise_problems::{Problem, Sizes};
use turnwise_runner::require;
use walkdir::WalkDir;

use crate::program::turnwise;

pub const CATALOGUE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../problems/src/catalogue");
/// Right, but it makes more garbage than the judge allows.
const WASTEFUL: &str = "balloons/solutions/right/linked-list.java";
const UNCOMPILABLE: &str = "clocks/solutions/wrong/unnamed-global-named-clock.cpp";

/// The files in every `solutions/KIND` folder, each with its problem.
fn solutions(kind: &str) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = WalkDir::new(CATALOGUE).min_depth(4).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(move |path| path.parent().unwrap().ends_with(kind)).map(|path| {
        let folder = path.iter().nth_back(3).unwrap();
        (folder.to_str().unwrap().replace('_', "-"), path)
    })
}

fn mistake_of(path: &Path) -> Option<&str> {
    path.file_prefix().unwrap().to_str().filter(|id| !id.starts_with("unnamed-"))
}

fn check(problem: &str, path: &Path, cases: &str) -> Value {
    let path = path.to_str().unwrap();
    turnwise(&["check", problem, path, "--json", "--seed", "1", "--cases", cases], "").json()
}

fn right_ones_pass(extension: &str) {
    require!(extension);
    for (problem, path) in solutions("right") {
        if path.extension().unwrap() == extension && !path.ends_with(WASTEFUL) {
            let report = check(&problem, &path, "80");
            assert!(report["verdict"] == "passed" && report["warnings"][0].is_null(), "{report:#}");
        }
    }
}

fn wrong_ones_get_their_names(extension: &str) {
    require!(extension);
    for (problem, path) in solutions("wrong") {
        if path.extension().unwrap() == extension {
            let report = check(&problem, &path, "5000");
            let fails = report["verdict"] != "passed"
                && (report["verdict"] == "compile-error") == path.ends_with(UNCOMPILABLE);
            assert!(fails && report["mistake"]["id"].as_str() == mistake_of(&path), "{report:#}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn right_cpp_passes() {
    right_ones_pass("cpp");
}

#[test]
#[ignore = "slow"]
fn wrong_cpp_gets_its_name() {
    wrong_ones_get_their_names("cpp");
}

#[test]
#[ignore = "slow"]
fn right_java_passes() {
    right_ones_pass("java");
}

#[test]
#[ignore = "slow"]
fn wrong_java_gets_its_name() {
    wrong_ones_get_their_names("java");
}

#[test]
#[ignore = "slow"]
fn right_python_passes() {
    right_ones_pass("py");
}

#[test]
#[ignore = "slow"]
fn wrong_python_gets_its_name() {
    wrong_ones_get_their_names("py");
}

#[test]
fn every_problem_and_every_mistake_has_a_solution() {
    let all: BTreeSet<_> = Problem::all().map(|problem| problem.id().to_owned()).collect();
    for kind in ["right", "wrong"] {
        let id = |(folder, _): (String, _)| Problem::named(&folder).unwrap().id().to_owned();
        assert_eq!(solutions(kind).map(id).collect::<BTreeSet<_>>(), all, "{kind}");
    }
    let wrong: Vec<_> = solutions("wrong").collect();
    for model in Problem::all().flat_map(|problem| problem.models().collect::<Vec<_>>()) {
        assert!(wrong.iter().any(|(_, path)| mistake_of(path) == Some(model.id())), "{model:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_linked_list_of_balloons_takes_too_much_memory() {
    require!("java");
    let report = check("balloons", &Path::new(CATALOGUE).join(WASTEFUL), "50");
    assert_eq!(report["verdict"], "memory-limit", "{report:#}");
}

#[test]
#[ignore = "slow"]
fn the_first_digit_bug_shows_at_ten_balloons_and_not_with_minus_nine() {
    require!("java");
    let path = Path::new(CATALOGUE).join("balloons/solutions/wrong/first-digit.java");
    let report = check("balloons", &path, "5000");
    let text = |field: &str| report[field].as_str().unwrap();
    assert!(text("input").starts_with("10\n") && text("input").contains("-10"), "{report:#}");
    assert_eq!(report["mistake"]["id"], "first-digit");
    assert_eq!(text("nearest_passing_input"), text("input").replace("-10", "-9"));

    let task = Problem::named("balloons").unwrap().read(text("input").into(), Sizes::Judge);
    assert_eq!(text("expected"), task.unwrap().answer());
    let mut pops = text("expected").split_whitespace().zip(text("actual").split_whitespace());
    let first_wrong = pops.position(|(expected, actual)| expected != actual).unwrap();
    assert_eq!(report["first_difference"]["step"], first_wrong + 1);
}
