//! `test`, `--tests` and `--save FOLDER`.

use serde_json::{Value, json};
use turnwise_runner::require;

use crate::program::Desk;

const DOUBLE: &str = "print(2 * int(input()))";
const SQUARE: &str = "print(int(input()) ** 2)";

fn names(report: &Value) -> Vec<String> {
    let tests = report["tests"].as_array().unwrap().iter();
    tests.map(|it| it["name"].as_str().unwrap().replace('\\', "/")).collect()
}

fn cph(more: Value) -> String {
    let mut file = json!({ "name": "A", "tests": [{ "id": 1, "input": "4\r\n", "output": "8" }, { "input": "", "output": "" }] });
    file.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    file.to_string()
}

#[test]
fn each_tools_tests_are_found_and_those_of_other_solutions_are_not() {
    require!("py");
    let cph = cph(json!({}));
    for (files, found) in [
        (
            &[
                ("test/sample-10.in", "1"),
                ("test/sample-10.out", "2"),
                ("test/sample-2.in", "\u{feff}3\r\n"),
                ("test/sample-2.out", "6\r\n"),
            ][..],
            &["test/sample-2.in", "test/sample-10.in"][..],
        ),
        (
            &[
                ("a_1.in", "1"),
                ("a_1.ans", "2"),
                ("a_1.out", "stale"),
                ("a1_1.in", "1"),
                ("a1_1.ans", "9"),
                ("a1.py", ""),
            ],
            &["a_1.in"],
        ),
        (&[(".cph/.a.py_0f.prob", &*cph), (".cph/.b.py_0f.prob", "no JSON")], &["CPH 1"]),
        (
            &[("data/sample/1.in", "1"), ("data/sample/1.ans", "2"), ("data/sample/._1.in", "\0")],
            &["data/sample/1.in"],
        ),
        (
            &[
                ("1.in", "1"),
                ("1.out", "2"),
                ("b.in", "1"),
                ("b.out", "9"),
                ("b.cpp", ""),
                ("Makefile.in", ""),
            ],
            &["1.in"],
        ),
        (&[("problem.toml", "[[samples]]\ninput = '5'\noutput = '10'")], &["sample 1"]),
    ] {
        let desk = Desk::with(files);
        desk.write("a.py", DOUBLE);
        let report = desk.run(&["test", "a.py", "--json"]).json();
        assert_eq!(
            (names(&report), &report["verdict"]),
            (found.iter().map(|it| it.to_string()).collect(), &json!("passed"))
        );
    }
}

#[test]
fn every_difference_is_shown_and_no_test_is_an_error() {
    require!("py");
    let desk = Desk::with(&[("a.py", SQUARE), ("empty/notes.txt", "")]);
    assert!(desk.run(&["test", "a.py"]).refusal().contains("no test was found"));
    assert!(desk.run(&["test", "a.py", "empty"]).refusal().contains("holds no test"));
    for (name, text) in [
        ("1.in", "2"),
        ("1.out", "4"),
        ("2.in", "3"),
        ("2.out", "6"),
        ("3.in", "x"),
        ("3.out", "0"),
    ] {
        desk.write(&format!("mine/{name}"), text);
    }
    let ran = desk.run(&["test", "a.py", "mine"]);
    assert_eq!(ran.status, 1);
    for part in [
        "It fails 2 of 3 stored tests",
        "2.in: wrong answer",
        "Your output\n  9\n  ^",
        "3.in: runtime error",
        "ValueError",
    ] {
        assert!(ran.stdout.contains(part), "{}", ran.stdout);
    }
    assert!(desk.run(&["test", "a.py", "mine/1.in"]).output().contains("No other input was tried"));
    assert_eq!(desk.run(&["test", "a.py", "balloons"]).status, 1);
}

#[test]
fn a_test_with_no_answer_proves_nothing() {
    require!("py");
    let desk = Desk::with(&[("a.py", DOUBLE), ("a.in", "1"), ("a.out", "\x7fELF\0")]);
    assert_eq!(desk.run(&["test", "a.py"]).status, 3);
}

#[test]
fn limits_come_from_the_tests_that_state_them() {
    require!("py");
    let limits = |files: &[(&str, &str)], more: &[&str]| {
        let desk = Desk::with(files);
        desk.write("a.py", DOUBLE);
        let report = desk.run(&[&["test", "a.py", "--json"], more].concat()).json();
        (
            report["limits"]["seconds"].as_f64().unwrap(),
            report["limits"]["megabytes"].as_u64().unwrap(),
        )
    };
    let stated = cph(json!({ "timeLimit": 1500, "memoryLimit": 64 }));
    assert_eq!(limits(&[(".cph/.a.py_1.prob", &stated)], &[]), (1.5, 64));
    assert_eq!(limits(&[(".cph/.a.py_1.prob", &stated)], &["--time-limit", "3"]), (3.0, 64));
    let baekjoons = cph(
        json!({ "timeLimit": 1000, "memoryLimit": 128, "url": "https://www.acmicpc.net/problem/1" }),
    );
    assert_eq!(limits(&[(".cph/.a.py_1.prob", &baekjoons)], &[]), (5.0, 288));
    let package = [
        ("data/sample/1.in", "1"),
        ("problem.yaml", "name: A\nlimits:\n  time_limit: 4\n  memory: 100"),
    ];
    assert_eq!(limits(&package, &[]), (4.0, 100));
    let broken = Desk::with(&[("a.py", ""), (".cph/.a.py_1.prob", "{\n \"tests\": 한}")]);
    assert!(broken.run(&["test", "a.py"]).refusal().contains("line 2, column 11"));
}

#[test]
fn stored_tests_come_before_the_search_and_check_the_shape() {
    require!("py");
    let desk = Desk::with(&[
        ("a.py", "n = int(input())\nprint(2 * n + (n * n % 1000003 == 654321 ** 2 % 1000003))"),
        ("right.py", DOUBLE),
        ("t/1.in", "654321"),
        ("t/1.out", "1308642"),
    ]);
    let stress = |reference, shape| {
        desk.run(&[
            "stress",
            "a.py",
            "--against",
            reference,
            "--input",
            shape,
            "--tests",
            "t",
            "--cases",
            "1",
            "--json",
        ])
    };
    assert_eq!(stress("right.py", "n: 400000..10^6").json()["input"], "654321\n");
    let refusal = stress("right.py", "# limits\nn: 1..10^5").refusal();
    for part in [
        "1.in",
        "the shape, line 2, column 1",
        "n: 1..10^5",
        "line 1, column 1 of the test (654321)",
    ] {
        assert!(refusal.contains(part), "{refusal}");
    }
    assert!(
        stress("right.py", "n: 1..10^6; where n % 2 == 0").refusal().contains("line 1, column 19")
    );
    assert!(stress("a.py", "n: 1..10^6").refusal().contains("does not give the stored answer"));
    assert!(
        desk.run(&["check", "balloons", "a.py", "--tests", "t"])
            .refusal()
            .contains("1.in, line 1, column 1")
    );
}

#[test]
#[ignore = "slow"]
fn a_stored_answer_stands_in_for_a_reference_that_is_too_slow() {
    require!("py");
    let input = format!("2000\n{}\n", "7 ".repeat(2000));
    let desk = Desk::with(&[
        ("a.py", "n = int(input())\nprint(min(n, 1999))"),
        ("slow.py", "n = int(input())\nwhile n > 9: pass\nprint(n)"),
        ("t/1.in", &input),
        ("t/1.ans", "2000"),
    ]);
    let report = desk
        .run(&[
            "stress",
            "a.py",
            "--against",
            "slow.py",
            "--input",
            "n: 1..2000; a[n]: 7..7",
            "--tests",
            "t",
            "--budget",
            "1",
            "--json",
        ])
        .json();
    assert_eq!(
        (&report["verdict"], &report["expected"]),
        (&json!("wrong-answer"), &json!("2000\n"))
    );
}

#[test]
fn a_counterexample_joins_the_tests_and_overwrites_none() {
    require!("py");
    let desk = Desk::with(&[
        ("a.py", SQUARE),
        ("right.py", DOUBLE),
        ("test/counterexample-1.ans", "mine"),
    ]);
    let save = |folder| {
        desk.run(&[
            "stress",
            "a.py",
            "--against",
            "right.py",
            "--input",
            "n: 1..9",
            "--save",
            folder,
        ])
    };
    assert_eq!(save("test").status, 1);
    let texts =
        ["1.ans", "2.in", "2.out"].map(|it| desk.read(&format!("test/counterexample-{it}")));
    assert_eq!(texts, ["mine", "1\n", "2\n"]);
    assert!(
        save("test").stderr.contains("already") && !desk.path("test/counterexample-3.in").exists()
    );
    save(".");
    assert_eq!(
        names(&desk.run(&["test", "a.py", "--json"]).json()),
        ["a_1.in", "test/counterexample-2.in"]
    );
}

#[test]
fn another_output_is_not_wrong_where_a_folder_has_many_answers_and_no_checker() {
    require!("py");
    let desk = Desk::with(&[
        ("p/metadata.yaml", "title: Any\nisSpecialJudge: true"),
        ("p/correct.py", "print(1)"),
        ("p/sample_1.in", "3\n"),
        ("p/sample_1.out", "1\n"),
        ("a.py", "print(2)"),
    ]);
    let ran = desk.run(&["test", "a.py", "p", "--json"]);
    assert_eq!((ran.status, ran.json()["warnings"][0]["id"].as_str()), (3, Some("folder")));
}

#[test]
fn neither_old_line_ends_nor_an_empty_answer_blame_a_solution() {
    require!("py");
    let desk = Desk::with(&[
        ("a.py", "print(int(input()) + int(input()))"),
        ("a_1.in", "1\r2\r"),
        ("a_1.ans", "3\r"),
        ("a_2.in", "2\n2\n"),
        ("a_2.ans", ""),
    ]);
    let ran = desk.run(&["test", "a.py", "--json"]);
    assert_eq!((ran.status, ran.json()["warnings"][0]["id"].as_str()), (0, Some("answers")));
}

#[test]
fn a_counterexample_saved_in_cphs_folder_and_an_answer_in_capitals_are_found() {
    require!("py");
    let desk = Desk::with(&[
        ("a.py", "print(min(int(input()), 5))"),
        ("right.py", "print(input())"),
        (".cph/empty", ""),
        ("test/1.IN", "9"),
        ("test/1.OUT", "9"),
    ]);
    desk.run(&["stress", "a.py", "--against=right.py", "--input=n: 1..9", "--save=.cph"]);
    let text = desk.run(&["test", "a.py"]).stdout;
    assert!(text.contains("It fails 2 of 2 stored tests."), "{text}");
}

#[test]
fn each_of_many_tests_gets_its_own_verdict_even_with_the_same_input() {
    require!("py");
    let desk = Desk::with(&[("a.py", "print(input())")]);
    for number in 1..=40 {
        desk.write(&format!("test/{number}.in"), (number % 25).to_string());
        let answer = if [30, 37].contains(&number) { 99 } else { number % 25 };
        desk.write(&format!("test/{number}.out"), answer.to_string());
    }
    desk.write("test/37.in", "37");
    let report = desk.run(&["test", "a.py", "--json"]).json();
    let tests = report["tests"].as_array().unwrap();
    let failed = tests.iter().filter(|it| it["verdict"] != "passed").map(|it| &it["name"]);
    assert_eq!(Vec::from_iter(failed), ["test/30.in", "test/37.in"]);
    assert_eq!(tests.len(), 40);
}

#[test]
fn spacing_that_a_judge_may_refuse_gets_a_warning() {
    require!("py");
    let desk = Desk::with(&[("a.py", "print('\\n0')"), ("1.in", ""), ("1.out", "0\n")]);
    let report = desk.run(&["test", "a.py", "--json"]).json();
    assert!(report["verdict"] == "passed" && report["warnings"][0]["id"] == "spacing", "{report}");
}
