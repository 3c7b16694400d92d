//! A folder of students' solutions, and `--csv`.

use turnwise_runner::require;

use crate::program::Desk;

const RIGHT: &str = "print(2 * int(input()))";

/// Few inputs, since most of these tests are about which file runs.
fn arguments<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["stress", "class", "--against=right.py", "--input=n: 1..2", "--seed=1"], more].concat()
}

#[test]
fn every_student_gets_a_row_and_litter_gets_none() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", RIGHT),
        ("class/s10.py.txt", RIGHT),
        ("class/s2/src/run.py", "import helper\nprint(helper.twice(int(input())))"),
        ("class/s2/src/helper.py", "def twice(n): return 2 * n"),
        ("class/s2/venv/lib/other.py", ""),
        ("class/s3.zip", "PK"),
        ("class/s4/work.ipynb", "{}"),
        ("class/s5/one.py", RIGHT),
        ("class/s5/two.py", RIGHT),
        ("class/s6/.DS_Store", ""),
        ("class/s7.py", "print("),
        ("class/\u{1100}\u{1175}\u{11b7}.hwp", ""),
        ("class/__MACOSX/._s7.py", "\0"),
        ("class/._s7.py", "\0"),
        ("class/Thumbs.db", ""),
    ]);
    let ran = desk.run(&arguments(&["--json"]));
    let rows = Vec::from_iter(ran.json_lines().into_iter().map(|it| {
        let reason = it["error"]
            .as_str()
            .unwrap_or_default()
            .split(['.', ':'])
            .rfind(|it| it.len() > 8)
            .unwrap_or_default();
        format!(
            "{} {} {}",
            it["student"].as_str().unwrap(),
            it["verdict"].as_str().unwrap(),
            reason.trim()
        )
    }));
    let starts = [
        "s2 passed",
        "s3 unexamined Unpack",
        "s4 unexamined Save its code",
        "s5 unexamined",
        "s6 unexamined The folder is empty",
        "s7 compile-error",
        "s10 passed",
        "김 unexamined",
    ];
    assert!(
        rows.len() == starts.len()
            && rows.iter().zip(starts).all(|(row, start)| row.starts_with(start)),
        "{rows:#?}"
    );
    let text = desk.run(&arguments(&[]));
    assert!(
        text.status == 2 && text.stdout.contains("2 of 8 passed") && text.stdout.contains("two.py"),
        "{}",
        text.stdout
    );
}

#[test]
#[ignore = "slow"]
fn the_order_does_not_decide_who_passes() {
    require!("py");
    // Only the second's source gives the search the number that breaks both.
    let hidden = "n = int(input())\nprint(2 * n + (n == 7919 * 7907))";
    let plain = "n = int(input())\nprint(2 * n + (n >= 62615533))";
    for names in [["a.py", "b.py"], ["b.py", "a.py"]] {
        let desk = Desk::with(&[
            ("right.py", RIGHT),
            ("class/c.py", RIGHT),
            ("class/d.py", "print(0)"),
            ("class/e.py", "print(1 - 1)"),
        ]);
        desk.write(&format!("class/{}", names[0]), hidden);
        desk.write(&format!("class/{}", names[1]), plain);
        let search = ["--against=right.py", "--input=n: 1..10^9", "--seed=1", "--cases=40"];
        let rows = desk.run(&[&["stress", "class", "--json"], &search[..]].concat()).json_lines();
        let column =
            |key: &str| Vec::from_iter(rows.iter().map(|it| it[key].to_string())).join(" ");
        assert_eq!(column("input"), r#""62615533\n" "62615533\n" null "1\n" "1\n""#);
        assert_eq!(column("group"), "1 1 null 2 2");
    }
}

#[test]
fn the_sheet_opens_in_excel_and_replaces_only_itself() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", RIGHT),
        ("class/=SUM(1,1).py", "print('=1+\"1\"')"),
        ("class/김철수/main.py", RIGHT),
        ("grades.csv", "a,b\n"),
    ]);
    for _ in 0..2 {
        assert_eq!(desk.run(&arguments(&["--csv", "class/all.csv", "--lang", "ko"])).status, 1);
    }
    let sheet = desk.read("class/all.csv");
    assert!(desk.read("class/all.csv.bak").contains("김철수"));
    let lines = Vec::from_iter(sheet.split_terminator("\r\n"));
    assert_eq!(lines.len(), 3, "{sheet}");
    assert!(lines[0].starts_with("\u{feff}학생,결과,줄,실수,"), "{sheet}");
    assert!(lines[1].starts_with(r#""'=SUM(1,1)",틀렸습니다,,,1,1,2,"'=1+""1""","#), "{sheet}");
    assert!(lines[2].starts_with("김철수,통과,") && lines[2].ends_with(",passed"), "{sheet}");
    assert!(desk.run(&arguments(&["--csv", "grades.csv"])).refusal().contains("exists already"));
}

#[test]
fn the_sheet_has_the_line_and_the_mistake() {
    require!("py");
    let right = include_str!("../../../../examples/solutions/balloons.py");
    let desk = Desk::with(&[("class/kim.py", &format!("print('start')\n{right}"))]);
    desk.run(&[
        "check",
        "balloons",
        "class",
        "--csv",
        "all.csv",
        "--reveal=line",
        "--budget",
        "60",
    ]);
    assert!(
        desk.read("all.csv").contains("\r\nkim,wrong answer,1,extra output,"),
        "{}",
        desk.read("all.csv")
    );
}

#[test]
fn neither_a_students_tests_nor_a_classmates_file_stands_in_for_a_solution() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", "print(input())"),
        ("class/kim/hw1.py", "print(input())"),
        ("class/lee.py", "print(input())"),
        ("class/park.py", "import lee"),
        ("class/kim/test_hw1.py", "import hw1\nprint('ok')"),
    ]);
    let ran = desk.run(&["stress", "class", "--against=right.py", "--input=n: 1..2", "--json"]);
    let verdicts = Vec::from_iter(ran.json_lines().into_iter().map(|it| it["verdict"].clone()));
    assert_eq!(verdicts, ["passed", "passed", "unexamined"], "{}", ran.stdout);
    assert!(ran.stdout.contains("cannot import the files beside it"), "{}", ran.stdout);
}

#[test]
fn an_editors_own_file_is_passed_over_by_name_and_earlier_results_are_no_students() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", RIGHT),
        ("class/a/main.py", "print('Hi')"),
        ("class/a/homework.py", RIGHT),
        ("class/kim.py", RIGHT),
        ("class/kim.py.txt", RIGHT),
    ]);
    desk.run(&arguments(&["--csv=class/old.csv", "--html=class/old.html"])).output();
    let rows = desk.run(&arguments(&["--json"])).json_lines();
    assert_eq!(Vec::from_iter(rows.iter().map(|it| &it["student"])), ["a", "kim.py", "kim.py.txt"]);
    let warning = rows[0]["warnings"][0]["text"].as_str().unwrap();
    assert!(rows[0]["verdict"] == "passed" && warning.ends_with("main.py."), "{}", rows[0]);
}

/// Each student with their verdict.
fn verdicts(desk: &Desk, more: &[&str]) -> String {
    let rows = desk.run(&arguments(&[&["--json"], more].concat())).json_lines();
    let row = |it: &serde_json::Value| format!("{} {}", it["student"], it["verdict"]);
    Vec::from_iter(rows.iter().map(row)).join(", ").replace('"', "")
}

/// The text of a student's page, after a run with `--html=all.html`.
fn page(desk: &Desk, student: &str) -> String {
    desk.read(&format!("all-pages/{student}.html"))
}

#[test]
#[ignore = "slow"]
fn a_solution_may_be_called_test() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", RIGHT),
        ("class/a/test.py", RIGHT),
        ("class/a/__init__.py", ""),
        ("class/b/test.py", RIGHT),
        ("class/b/main.py", "print('Hi')"),
        ("class/c/test.py", "import util\nprint(util.twice(int(input())))"),
        ("class/c/util.py", "def twice(n): return 2 * n"),
        ("class/d/test.py", RIGHT),
        ("class/d/homework.py", "print(input())"),
        ("class/test/test.py", RIGHT),
    ]);
    assert_eq!(verdicts(&desk, &[]), "a passed, b passed, c passed, d wrong-answer, test passed");
    let rows = desk.run(&arguments(&["--json"])).json_lines();
    let warned =
        Vec::from_iter(rows.iter().map(|it| it["warnings"].to_string().contains("passed over")));
    assert_eq!(warned, [false, true, false, true, false]);
}

#[test]
fn saved_tests_are_no_students() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", RIGHT),
        ("class/kim.py", "print(0)"),
        ("class/lee/sample.in", "1"),
        ("class/park.out", "\x7fELF\0"),
        ("class/1.ans", "2"),
        ("class/tests/1.in", "1"),
        ("class/found/.keep", ""),
    ]);
    for folder in ["class/found", "class"] {
        assert!(desk.run(&arguments(&["--save", folder])).stderr.contains(".in"));
    }
    assert_eq!(verdicts(&desk, &[]), "kim wrong-answer, lee unexamined, park unexamined");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_never_opened() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", RIGHT),
        ("class/e/main.py", RIGHT),
        ("class/f/main.py", RIGHT),
        ("class/g-pages/.keep", ""),
    ]);
    let pipes = ["a.py", "b.csv", "c.html", "d.in", "e/util.py", "f/pipe", "g-pages/a.html"];
    let mut making = std::process::Command::new("mkfifo");
    assert!(making.args(pipes).current_dir(desk.path("class")).status().unwrap().success());
    for more in [&[][..], &["--cmd=python3"]] {
        let expected = "a ?, b ?, c ?, d ?, e ?, f passed, g-pages ?".replace('?', "unexamined");
        assert_eq!(verdicts(&desk, more), expected);
    }
}

#[cfg(unix)]
#[test]
fn a_link_gives_no_student_what_is_not_theirs() {
    require!("py");
    let desk = Desk::with(&[
        ("right.py", &format!("{RIGHT} # the teacher's secret")),
        ("class/kim/work.py", &format!("{RIGHT} # a classmate's secret")),
        ("class/d/main.py", "import lib.work"),
        ("class/e/main.py", "import build.work"),
        ("class/e/build/__init__.py", ""),
        ("class/f/main.py", "import twice"),
        ("class/f/.old/twice.py", RIGHT),
        ("class/g/main.py", RIGHT),
    ]);
    for (link, target) in [
        ("a.py", "../right.py"),
        ("b", "kim"),
        ("c/src/deep/main.py", "../../../kim/work.py"),
        ("d/lib", "../kim"),
        ("e/build/work.py", "../../kim/work.py"),
        ("f/twice.py", ".old/twice.py"),
        ("g/notes", "../kim"),
    ] {
        let link = desk.path("class").join(link);
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, link).unwrap();
    }
    let expected = "a ?, b ?, c ?, d ?, e ?, f passed, g passed, kim passed";
    assert_eq!(verdicts(&desk, &["--html=all.html"]), expected.replace('?', "unexamined"));
    assert!(page(&desk, "kim").contains("s secret"));
    for student in ["a", "b", "c", "d", "e", "f", "g"] {
        assert!(!page(&desk, student).contains("s secret"), "{student}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_command_shows_a_student_only_their_own_files() {
    require!("py");
    turnwise_runner::testing::require_walls();
    let desk = Desk::with(&[
        ("right.py", RIGHT),
        ("last-year.py", RIGHT),
        ("kit/twice.py", RIGHT),
        ("class/kim.py", RIGHT),
        ("class/lee/main.py", "import part"),
        ("class/lee/part.py", RIGHT),
        ("class/park.py", "exec(open('kit/twice.py').read())"),
    ]);
    let whole_path = desk.path("class/kim.py").display().to_string();
    for (name, path) in [
        ("a.py", "class/kim.py"),
        ("b/main.py", "class/lee/part.py"),
        ("c.py", &whole_path),
        ("d.py", "last-year.py"),
        ("e=right.py", "right.py"),
    ] {
        desk.write(&format!("class/{name}"), format!("exec(open('{path}').read())"));
    }
    let expected = "a !, b !, c !, d !, e=right !, kim passed, lee passed, park passed";
    let expected = expected.replace('!', "runtime-error");
    assert_eq!(verdicts(&desk, &["--cmd=python3 {}", "-I", "kit"]), expected);
    // The teacher's whole folder still leaves out the class and the reference.
    let expected = expected.replace("d runtime-error", "d passed");
    assert_eq!(verdicts(&desk, &["--cmd=python3 {}", "-I", "."]), expected);
}

#[cfg(target_os = "linux")]
#[test]
fn make_keeps_the_rules_that_it_shares_with_the_reference() {
    require!("py");
    let rules = "run:\n\t@python3 $(FILE)\n";
    let desk = Desk::with(&[("right.py", RIGHT), ("class/kim.py", RIGHT), ("Makefile", rules)]);
    let reference = "--against=make -f Makefile FILE=right.py";
    let ran = desk.run(&["stress", "class", reference, "--input=n: 1..3", "--cmd=make FILE={}"]);
    assert!(ran.output().contains("1 of 1 passed"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_student_includes_neither_a_classmate_nor_the_reference() {
    require!("c");
    turnwise_runner::testing::require_walls();
    let right = "int main() { long n; scanf(\"%ld\", &n); printf(\"%ld\", 2 * n); } // its secret";
    let desk = Desk::with(&[
        ("class/right.c", &format!("#include <stdio.h>\n{right}")),
        ("class/kim.c", &format!("#include <stdio.h>\n{right}")),
        ("class/a/main.c", "#include \"../kim.c\""),
        ("class/b.c", "#include \"right.c\""),
        ("class/c.c", "#include \"class/kim.c\""),
    ]);
    for more in [&["-I."][..], &["-Iclass"], &["--cmd=gcc -I. -Iclass {} && ./a.out"]] {
        let options = ["--against=class/right.c", "--input=n: 1..2", "--html=all.html", "--json"];
        let rows = desk.run(&[&["stress", "class"], &options[..], more].concat()).json_lines();
        let passes = Vec::from_iter(rows.iter().map(|it| it["verdict"] == "passed"));
        assert_eq!(passes, [false, false, false, true, true], "{more:?}: {rows:?}");
        for student in ["a", "b", "c", "right"] {
            assert!(!page(&desk, student).contains("its secret"), "{student}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn korean_names_are_read_and_sorted_however_they_are_stored() {
    use std::os::unix::ffi::OsStrExt;
    require!("py");
    let desk = Desk::with(&[
        ("right.py", RIGHT),
        ("class/\u{1112}\u{1161}\u{11ab}.py", "1 / 0"),
        ("class/박.py", RIGHT),
    ]);
    for (name, code) in [(b"\xb1\xe8.py", RIGHT), (b"\xc0\xcc.py", "1 / 0")] {
        std::fs::write(desk.path("class").join(std::ffi::OsStr::from_bytes(name)), code).unwrap();
    }
    for more in ["--cmd=python3", "--html=all.html"] {
        assert_eq!(
            verdicts(&desk, &[more]),
            "김 passed, 박 passed, 이 runtime-error, 한 runtime-error"
        );
    }
    for student in ["이", "한"] {
        let page = page(&desk, student);
        assert!(page.contains(&format!("class/{student}.py")), "{student}");
        assert!(!page.contains("\u{fffd}.py") && !page.contains('\u{1112}'), "{student}");
    }
}

#[test]
fn a_reference_that_crashes_is_not_quoted_on_a_students_page() {
    require!("py");
    let desk = Desk::with(&[("class/kim.py", RIGHT), ("class/lee.py", "print(0)")]);
    for bound in [0, 2] {
        desk.write(
            "right.py",
            format!("n = int(input())\nprint(2 * n // (n < {bound})) # its secret"),
        );
        desk.run(&arguments(&["--html=all.html"]));
        for student in ["kim", "lee"] {
            assert!(!page(&desk, student).contains("its secret"), "{student}, {bound}");
        }
    }
}
