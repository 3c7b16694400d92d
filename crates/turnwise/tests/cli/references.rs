//! `--against`, the vote among several references, and a search with none.

use serde_json::Value;
use turnwise_runner::require;

use crate::program::Desk;

const RIGHT: &str = "print(2 * int(input()))";
const WRONG_AT_7: &str = "n = int(input())\nprint(2 * n + (n == 7))";

fn desk() -> Desk {
    let other = WRONG_AT_7.replace('+', "-");
    Desk::with(&[
        ("right.py", RIGHT),
        ("also.py", RIGHT),
        ("seven.py", WRONG_AT_7),
        ("other.py", &other),
    ])
}

fn warnings(report: &Value) -> String {
    report["warnings"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()).collect()
}

#[test]
fn references_vote() {
    require!("py");
    let desk = desk();
    for (solution, references, verdict, said) in [
        (
            "right.py",
            "seven.py right.py also.py",
            "passed",
            "right.py and also.py, the majority, and not that of seven.py",
        ),
        ("right.py", "seven.py also.py", "passed", "split evenly"),
        (
            "seven.py",
            "right.py also.py seven.py",
            "wrong-answer",
            "another answer comes from seven.py",
        ),
        ("other.py", "right.py seven.py", "inconclusive", "answers disagree"),
    ] {
        let against = Vec::from_iter(references.split(' ').flat_map(|it| ["--against", it]));
        let report = desk
            .run(&[&["stress", solution, "--input=n: 1..30", "--json"], &*against].concat())
            .json();
        assert!(report["verdict"] == verdict && warnings(&report).contains(said), "{report:#}");
        assert!(report["input"] == "7\n" || report["warnings"][0]["input"] == "7\n", "{report:#}");
    }
}

#[test]
fn a_reference_that_misses_a_stored_test_has_no_vote() {
    require!("py");
    let desk = desk();
    desk.write("t/1.in", "7");
    desk.write("t/1.out", "14");
    for (solution, first, second, status) in
        [("right.py", "seven.py", "also.py", 0), ("seven.py", "right.py", "seven.py", 1)]
    {
        let ran = desk.run(&[
            "stress",
            solution,
            "--input=n: 1..30",
            "--tests=t",
            "--against",
            first,
            "--against",
            second,
        ]);
        assert!(
            ran.status == status && ran.stdout.contains("went on without seven.py"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
#[ignore = "slow"]
fn each_function_among_the_references_is_called_in_its_own_way() {
    require!("py", "js");
    let desk = Desk::with(&[
        ("a.py", "def solution(a, b): return a - b"),
        ("b.py", "def solution(a, b): return a - b + (a == 3)"),
        ("c.js", "function solution(b, a) { return a - b }"),
        ("d.py", RIGHT),
    ]);
    let stress =
        |second| desk.run(&["stress", "a.py", "--input=a, b: 1..9", "--against=b.py", second]);
    assert!(stress("--against=c.js").output().contains("split evenly"));
    assert!(stress("--against=d.py").refusal().contains("only one kind"));
}

#[test]
#[ignore = "slow"]
fn with_no_reference_only_a_crash_or_a_missed_example_fails() {
    require!("py");
    let desk = desk();
    desk.write("p.toml", "input = 'n: 1..9'\n[[samples]]\ninput = 4\noutput = 8");
    desk.write("crash.py", "n = int(input())\nprint(2 * n + 0 // (n - 9))");
    desk.write("misses.py", "print(int(input()) ** 2)");
    let check = |more: &[&str]| {
        desk.run(&[&["check", "p.toml", "--json", "--reveal=fix"], more].concat()).json()
    };
    let report = check(&["seven.py"]);
    assert!(
        report["verdict"] == "inconclusive" && warnings(&report).contains("1 example alone"),
        "{report:#}"
    );
    let report = check(&["crash.py"]);
    assert!(
        report["input"] == "9\n" && report["lines"][0]["line"] == 2 && report["fix"].is_null(),
        "{report:#}"
    );
    assert_eq!(check(&["misses.py"])["expected"], "8\n");
    assert_eq!(check(&["seven.py", "--against=right.py"])["input"], "7\n");
    assert_eq!(desk.run(&["stress", "right.py", "--input=n: 1..3"]).status, 3);
}

#[test]
fn a_folders_reference_gives_way_to_ones_own_and_never_judges_itself() {
    require!("py", "cpp");
    let desk = desk();
    // Shrinking runs it hundreds of times, which Python is too slow to start for.
    let main = r#"int main(int, char **seed) { printf("%lld\n", atoll(seed[1]) % 30); }"#;
    desk.write("p/generator.cpp", format!("#include <cstdio>\n#include <cstdlib>\n{main}"));
    desk.write("p/correct.py", WRONG_AT_7);
    let check =
        |more: &[&str]| desk.run(&[&["check", "p", "--cases=30", "--json"], more].concat()).json();
    assert_eq!(check(&["p/correct.py"])["verdict"], "inconclusive");
    assert_eq!(check(&["p/correct.py", "--against=right.py"])["input"], "7\n");
    desk.write("one.py", "print(1)");
    let report = desk.run(&["check", "balloons", "one.py", "--against=one.py"]).refusal();
    assert!(report.contains("does not give the output of sample 1"), "{report}");
}

#[test]
fn stored_tests_come_on_top_of_the_cases() {
    require!("py");
    let desk = desk();
    for number in 100..620 {
        desk.write(&format!("t/{number}.in"), number.to_string());
        desk.write(&format!("t/{number}.out"), (2 * number).to_string());
    }
    let report = desk
        .run(&[
            "stress",
            "right.py",
            "--against=also.py",
            "--input=n: 0..10^6",
            "--tests=t",
            "--cases=20",
            "--json",
        ])
        .json();
    assert!(report["verdict"] == "passed" && report["cases"] == 540, "{report:#}");
}
