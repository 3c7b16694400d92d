//! Whatever looks like a test is run, or named as left out. What `--save` writes, `test` fails.

use serde_json::Value;
use turnwise_runner::require;

use crate::program::Desk;

const ECHO: &str = "print(input())";

/// A solution that passes one plain test, beside these files.
fn desk(files: &[(&str, &str)]) -> Desk {
    Desk::with(&[&[("a.py", ECHO), ("a_1.in", "1"), ("a_1.ans", "1")], files].concat())
}

#[track_caller]
fn assert_named(desk: &Desk, name: &str, status: i32) {
    let ran = desk.run(&["test", "a.py"]);
    assert!(
        ran.status == status && ran.stdout.replace('\\', "/").contains(name),
        "{name}: {}{}",
        ran.stdout,
        ran.stderr
    );
}

#[test]
fn a_failing_test_counts_however_it_is_named_unless_it_may_be_another_programs() {
    require!("py");
    for (input, answer, neighbour, status) in [
        ("1.in", "1.out", "ref.py", 1),
        ("2.in.txt", "2.out.txt", "x", 1),
        ("tests/test1.in", "tests/test1.out", "test.py", 1),
        ("tests/1.in", "tests/1.out", "1.py", 1),
        ("tests/_hard/a/b/c/d/1.in", "tests/_hard/a/b/c/d/1.ans", "x", 1),
        ("Tests/input2.txt", "Tests/output2.txt", "x", 1),
        ("test/in/1.txt", "test/out/1.txt", "x", 1),
        ("tests/01", "tests/01.a", "x", 1),
        ("b_1.in", "b_1.ans", "b.py", 0),
        ("tests/b_1.in", "tests/b_1.ans", "b.py", 0),
        ("c_1.in", "c_1.ans", "x", 3),
        ("test1.in", "test1.out", "test.py", 3),
        ("samples/1.in", "samples/1.out", "x", 3),
        ("sample_input.txt", "sample_output.txt", "x", 3),
        ("tests/.old/1.in", "tests/.old/1.out", "x", 3),
    ] {
        assert_named(&desk(&[(input, "1"), (answer, "2"), (neighbour, "")]), input, status);
    }
}

#[test]
fn what_cannot_be_run_is_named_and_only_a_sure_reason_leaves_a_pass() {
    require!("py");
    for (file, status) in
        [("input.txt", 0), ("tests/3.out", 3), ("3.out", 3), ("tests/more.zip", 3)]
    {
        assert_named(&desk(&[(file, "1")]), file, status);
    }
    let litter = desk(&[
        ("a.out", "\0"),
        ("output.txt", "1"),
        ("old.zip", ""),
        ("config.h.in", ""),
        ("2024", "\0"),
        ("2024.out", "\0"),
        ("output/1000", "\0"),
        ("a_2.ans", ""),
    ]);
    let report = litter.run(&["test", "a.py", "--json"]).json();
    assert!(report["verdict"] == "passed" && report["left_out"].is_null(), "{report}");
    // The output may be the program's own.
    assert_named(
        &Desk::with(&[("a.py", ECHO), ("input.txt", "1"), ("output.txt", "1")]),
        "input.txt",
        3,
    );
}

#[cfg(unix)]
#[test]
fn a_broken_link_or_a_pipe_is_named_also_in_a_search() {
    require!("py");
    for (link, named) in [("2.in", "2.in"), ("1.out", "1.in"), ("more", "more")] {
        let desk = desk(&[("tests/1.in", "1"), ("tests/0.in", "1"), ("b.py", ECHO)]);
        std::os::unix::fs::symlink("gone", desk.path(&format!("tests/{link}"))).unwrap();
        assert_named(&desk, &format!("tests/{named}"), 3);
        let search =
            ["stress", "a.py", "--against=b.py", "--input=n: 1..3", "--tests=tests", "--json"];
        let report = desk.run(&search).json();
        assert!(
            report["verdict"] == "inconclusive" && report["left_out"][0]["decisive"] == true,
            "{report}"
        );
    }
    let desk = desk(&[]);
    assert!(
        std::process::Command::new("mkfifo").arg(desk.path("2.in")).status().unwrap().success()
    );
    assert_named(&desk, "2.in", 3);
}

#[test]
fn a_line_break_is_an_empty_answer_and_no_bytes_are_none() {
    require!("py");
    for (answer, status) in [("\n", 1), ("\r\n", 1), ("", 0), ("\u{feff}", 0)] {
        assert_named(&desk(&[("a_2.in", "2"), ("a_2.ans", answer)]), "a_2.in", status);
    }
}

/// The verdicts of the search and then of `test`, which must agree.
#[track_caller]
fn saved_and_tested(desk: &Desk, search: &[&str], place: &str) -> Value {
    let solution = search.iter().find(|it| it.starts_with("a.")).unwrap();
    let found = desk.run(&[search, &["--seed=1", "--json", "--save", place]].concat()).json();
    let tested = desk.run(&["test", solution, "--json"]).json();
    assert_eq!(found["verdict"], tested["verdict"], "{place}: {tested}");
    tested["verdict"].clone()
}

#[test]
#[ignore = "slow"]
fn a_saved_test_fails_whatever_was_there_before() {
    require!("py");
    for (right, place, files) in [
        ("print(*range(1, int(input())), end='')", "tests", &[("tests/notes", "")][..]),
        (ECHO, "tests", &[("tests/1.in", "1\n"), ("tests/1.out", "")]),
        (ECHO, "tests", &[("tests/1.in", "1\n"), ("tests/1.out", "2\n")]),
        (ECHO, ".", &[("b_1.in", "1\n"), ("b_1.ans", "1\n"), ("a_1.py", "")]),
        (ECHO, "samples", &[("samples/1.in", "1\n"), ("samples/1.out", "1\n")]),
        (ECHO, "data/secret", &[("problem.yaml", "name: A"), ("data/secret/x", "")]),
        (ECHO, "one.in", &[]),
    ] {
        let desk = Desk::with(&[&[("a.py", "print(2)"), ("b.py", right)], files].concat());
        let search = ["stress", "a.py", "--against=b.py", "--input=n: 1..2"];
        assert_eq!(saved_and_tested(&desk, &search, place), "wrong-answer");
    }
}

#[test]
#[ignore = "slow"]
fn a_saved_test_keeps_the_rules_that_it_fails_by() {
    require!("py", "cpp");
    let problem = "judge = 'boj'\ninput = 'n: 1..2'\nreference = 'b.py'";
    let unset = "#include <cstdio>\nint main() { volatile int a[999]; int n; scanf(\"%d\", &n); printf(\"%d\", n + !!a[n]); }";
    for (name, code, limit, expected) in [
        ("a.py", "print('', input())", "--lang=en", "wrong-answer"),
        (
            "a.py",
            "import time\nwhile time.process_time() < 1: pass\nprint(input())",
            "--time-limit=0.3",
            "time-limit",
        ),
        ("a.py", "kept = b'x' * 10**8\nprint(input())", "--memory-limit=20", "memory-limit"),
        ("a.cpp", unset, "--lang=en", "wrong-answer"),
    ] {
        let desk = Desk::with(&[(name, code), ("p/p.toml", problem), ("p/b.py", ECHO)]);
        let verdict = saved_and_tested(&desk, &["check", "p/p.toml", name, limit], ".");
        assert_eq!(verdict, expected);
    }
}
