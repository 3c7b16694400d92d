//! `stress`, on the examples and with each kind of helper program.

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Desk, Ran, command, finish, turnwise};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/stress");
const LIST: &str = "n: 1..100; a[n]: 1..10^9";
const FEW: &str = "--input=n: 1..3; a[n]: 1";

fn tokens(report: &Value) -> usize {
    report["input"].as_str().unwrap().split_whitespace().count()
}

#[test]
#[ignore = "slow"]
fn each_example_shrinks_to_the_fewest_tokens_that_show_its_bug() {
    for (example, fewest, options) in [
        ("closest-pair", 7, &["--tolerance", "1e-6"][..]),
        ("coin-change", 4, &[]),
        ("knapsack", 6, &[]),
        ("maximum-subarray", 2, &[]),
        ("maze", 5, &[]),
        ("overflow", 4, &[]),
        ("shortest-paths", 11, &[]),
        ("topological-order", 6, &["--checker", "checker.py"]),
        ("tree-diameter", 11, &[]),
        ("union-find", 11, &[]),
    ] {
        let mut stress = command(&["stress", "solutions/wrong.py", "--input", "shape.txt"]);
        stress.args(["--against", "solutions/brute.py", "--json", "--seed=1", "--cases=20000"]);
        let report =
            finish(stress.args(options).current_dir(format!("{EXAMPLES}/{example}"))).json();
        assert_eq!(report["verdict"], "wrong-answer", "{example}");
        assert_eq!(tokens(&report), fewest, "{example}: {report}");
        assert!(report["nearest_passing_input"].is_string(), "{example}");
    }
}

/// Runs `stress` in a folder of small programs for [`LIST`].
fn stress(arguments: &[&str]) -> Ran {
    let folder = TempDir::new().unwrap();
    for (name, code) in [
        ("sum.py", "print(sum(a))"),
        ("near.py", "print(sum(a) + 1e-4)"),
        ("first-two.py", "print(sum(a[:2]))"),
        ("spins.py", "while len(a) > 5: pass\nprint(sum(a))"),
        ("square.py", "print(sum(x for x in a for _ in a) // len(a))"),
        ("short.py", "assert len(a) < 30\nprint(sum(a))"),
        ("imports.py", "import not_installed"),
        ("crashes.py", "print(1 // 0)"),
        ("naps.py", "import time\ntime.sleep(0.2)\nprint(sum(a))"),
        ("silent.py", ""),
        ("halves.py", "print(len(a), '0.5\\n' * 99999)"),
        ("long-halves.py", "print(len(a), '0.5000000000000000000000000\\n' * 99999)"),
        ("left.py", "print('*\\n' + '*' * len(a))"),
        ("right.py", "print('*'.rjust(len(a)) + '\\n' + '*' * len(a))"),
        ("yes.py", "print('Yes' * len(a))"),
        ("upper.py", "print('YES' * len(a))"),
        ("sorted.py", "print(*sorted(a))"),
        ("set.py", "print(*sorted(set(a)))"),
        ("debug.py", "if len(a) > 1: print('a:', a)\nprint(sum(a))"),
    ] {
        let code = format!("input()\na = list(map(int, input().split()))\n{code}\n");
        std::fs::write(folder.path().join(name), code).unwrap();
    }
    std::fs::write(folder.path().join("gen.sh"), r"printf '5\r\n9 8 7 6 5\n'").unwrap();
    let exact = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    std::fs::write(folder.path().join("exact.py"), exact).unwrap();
    std::fs::write(folder.path().join("even.sh"), "read n; exit $((n % 2))").unwrap();
    std::fs::write(folder.path().join("saved.txt"), "0011\n").unwrap();
    finish(command(&["stress", "--json", "--seed=1"]).args(arguments).current_dir(&folder))
}

#[test]
#[ignore = "slow"]
fn a_reference_that_times_out_neither_blames_a_solution_nor_hides_a_bug() {
    let ran =
        stress(&["sum.py", "first-two.py", "--against=spins.py", "--input", LIST, "--cases=200"]);
    let reports: Vec<Value> = ran.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!([&reports[0]["verdict"], &reports[0]["warnings"][0]["id"]], ["passed", "reference"]);
    assert_eq!((ran.status, &reports[1]["input"]), (1, &"3\n1 1 1\n".into()));
}

#[test]
#[ignore = "slow"]
fn beyond_the_reference_a_crash_or_a_time_out_still_fails() {
    let options = ["--against=spins.py", "--input=n: 1..5000; a[n]: 1..9", "--cases=150"];
    for (solution, verdict) in [("short.py", "runtime-error"), ("spins.py", "time-limit")] {
        let report = stress(&[&[solution, "--time-limit=0.5"][..], &options].concat()).json();
        assert!(report["verdict"] == verdict && report["expected"].is_null(), "{report}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn the_command_for_a_huge_input_prints_that_input() {
    let shape = "--input=n: 1..2*10^4; a[n]: 1..10^9 # it's long";
    let report = stress(&["square.py", "--against=sum.py", shape, "--time-limit=0.5"]).json();
    assert_eq!(report["verdict"], "time-limit");
    let line = report["input_command"].as_str().unwrap();
    let line = line.replacen("turnwise", env!("CARGO_BIN_EXE_turnwise"), 1);
    let printed = std::process::Command::new("sh").args(["-c", &line]).output().unwrap().stdout;
    assert!(printed == report["input"].as_str().unwrap().as_bytes(), "{line}");
}

#[test]
fn layout_counts_where_the_answer_has_one_and_a_checker_sees_any_difference() {
    let verdict = |options: &[&str]| stress(&[options, &[FEW]].concat()).json()["verdict"].clone();
    assert_eq!(verdict(&["left.py", "--against=right.py"]), "wrong-answer");
    assert_eq!(verdict(&["right.py", "--against=left.py", "--checker=exact.py"]), "wrong-answer");
    let report = stress(&["right.py", "--against=left.py", FEW]).json();
    assert_eq!([&report["verdict"], &report["warnings"][0]["id"]], ["passed", "spacing"]);
}

#[test]
fn letter_case_gets_its_option() {
    let options = ["upper.py", "--against=yes.py", FEW, "--ignore-case"];
    assert!(stress(&options[..3]).json()["notes"][0].as_str().unwrap().contains("--ignore-case"));
    assert_eq!(stress(&options).status, 0);
}

#[test]
fn only_what_is_no_part_of_an_answer_is_named_extra_output() {
    let mistake = |solution, reference| {
        let report = stress(&[solution, "--against", reference, "--input", LIST]).json();
        assert_eq!(report["verdict"], "wrong-answer");
        report["mistake"]["id"].clone()
    };
    assert_eq!(mistake("sorted.py", "set.py"), Value::Null);
    assert_eq!(mistake("debug.py", "sum.py"), "extra-output");
}

#[test]
fn a_saved_input_is_not_taken_for_a_shape() {
    let refusal = stress(&["first-two.py", "--against=sum.py", "--input=saved.txt"]).refusal();
    assert!(refusal.contains("not a shape"), "{refusal}");
}

#[test]
fn under_a_tolerance_more_digits_are_not_too_much_output() {
    let options = ["--against=halves.py", "--tolerance=1e-6", "--input", LIST, "--cases=3"];
    assert_eq!(stress(&[&["long-halves.py"][..], &options].concat()).status, 0);
}

#[test]
#[ignore = "slow"]
fn a_checker_that_floods_is_broken_and_judges_nothing() {
    let options = ["near.py", "--against=sum.py", "--input", LIST, "--checker=yes"];
    assert!(stress(&options).refusal().contains("the checker itself fails: it prints too much"));
}

#[test]
fn a_broken_reference_is_shown_with_its_error() {
    for inputs in [["--input", LIST], ["--generator", "sh gen.sh"]] {
        let refusal = stress(&["sum.py", "--against=crashes.py", inputs[0], inputs[1]]).refusal();
        assert!(refusal.contains("the reference itself fails"), "{refusal}");
        assert!(refusal.contains("ZeroDivisionError"), "{refusal}");
    }
}

#[test]
fn a_search_that_ends_before_the_largest_inputs_is_inconclusive() {
    let ran = stress(&["naps.py", "--against=sum.py", "--input", LIST, "--budget=0"]);
    let report = ran.json();
    assert_eq!([&report["verdict"], &report["warnings"][0]["id"]], ["inconclusive", "budget"]);
    assert_eq!((ran.status, &report["limits"]["seconds"]), (3, &8.0.into()));
    let of_one_input = ["--against=sum.py", "--input=n: 2; a[2]: 1", "--budget=0", "naps.py"];
    assert_eq!(stress(&of_one_input).status, 0);
}

#[test]
fn a_reference_that_prints_nothing_is_pointed_out() {
    let report = stress(&["sum.py", "--against=silent.py", "--input=n: 2; a[n]: 1..9"]).json();
    assert!(report["notes"][0].as_str().unwrap().contains("--validator"), "{report}");
}

#[test]
fn a_tolerance_decides_whether_a_near_answer_passes() {
    let status = |tolerance| {
        stress(&["near.py", "--against=sum.py", "--input", LIST, "--cases=5", tolerance]).status
    };
    assert_eq!([status("--tolerance=1e-3"), status("--tolerance=1e-6")], [0, 1]);
}

#[test]
#[ignore = "slow"]
fn a_generated_input_shrinks_only_with_a_shape_and_stays_valid() {
    let input =
        |options: &[&str]| stress(&[&["first-two.py"], options].concat()).json()["input"].clone();
    let generated = ["--against=python3 sum.py", "--cases=30", "--generator=sh gen.sh"];
    assert_eq!(input(&generated), "5\n9 8 7 6 5\n");
    assert_eq!(input(&[&generated[..], &["--input", LIST]].concat()), "3\n1 1 1\n");
    assert_eq!(
        input(&[
            "--against=sum.py",
            "--cases=99",
            "--validator=sh even.sh",
            "--input",
            "n: 1..4; a[n]: 1..2"
        ]),
        "4\n1 1 1 1\n"
    );
}

#[test]
fn a_shape_that_cannot_be_generated_says_why() {
    for (arguments, words) in [
        (&["n: 5..9; a[n]: 1..4 distinct"][..], "--input, line 1, column 10"),
        (&["n: 1..10^9; a[n]: 1", "--size=1000000000"], "sizes up to 100000000"),
        (&["n: 1..9; a[n]: int"], "like x: 1..100"),
        (&["a[3]: 1..9; k: 1..sqrt(a)"], "sum"),
        (&["a[3]: [1-1000]"], "is a set of characters"),
        (&["N M: 1..9"], "N, M: 1..100"),
        (&["repeat { a: 1 }"], "repeat 1..100"),
        (&["n: 1..9, s: [a-z ]{5}"], "its line to itself"),
        (&["s: [+-*]"], "put it last"),
        (&["n: 1..9, m: 0..n(n-1)"], "write *"),
        (&["s: [a-z]+"], "[a-z]{1..100}"),
        (&["n: 1\\nm: 1"], "write ; for"),
    ] {
        let refusal = turnwise(&[&["gen", "--input"], arguments].concat(), "").refusal();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
#[ignore = "slow"]
fn a_reference_that_crashes_on_large_inputs_is_told_from_a_slow_one() {
    let report = stress(&["sum.py", "--against=short.py", "--input", LIST, "--cases=200"]).json();
    assert!(report["warnings"][1]["text"].as_str().unwrap().contains("crashed on"), "{report}");
}

#[test]
fn a_package_that_is_not_installed_is_no_failure_unless_the_judge_has_none() {
    let refusal = stress(&["imports.py", "--against=sum.py", "--input", LIST]).refusal();
    assert!(refusal.contains("`not_installed`, which is not installed here"), "{refusal}");
    let refusal = stress(&["sum.py", "--against=imports.py", "--input", LIST]).refusal();
    assert!(refusal.contains("which is not installed here"), "{refusal}");
    assert!(!refusal.contains("rule it out"), "{refusal}");
    let ran = Desk::with(&[("a.py", "import not_installed")]).run(&["check", "2346", "a.py"]);
    assert!(ran.status == 1 && ran.stdout.contains("standard library"), "{}", ran.stdout);
}
