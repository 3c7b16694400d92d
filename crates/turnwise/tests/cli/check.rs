//! `check`: verdicts, limits, options and what it leaves behind.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use turnwise_runner::require;

use crate::program::{Ran, command, finish};

const RIGHT: &str = include_str!("../../../../examples/solutions/balloons.py");

/// A learner's folder, with a temporary folder of its own inside.
struct Home(TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("tmp")).unwrap();
        files.iter().for_each(|(name, code)| fs::write(home.path().join(name), code).unwrap());
        Self(home)
    }

    fn check(&self, arguments: &[&str]) -> Ran {
        let mut command = command(&[&["check", "balloons", "--seed", "1"], arguments].concat());
        let ran =
            finish(command.current_dir(self.0.path()).env("TMPDIR", self.0.path().join("tmp")));
        self.assert_tidy();
        ran
    }

    fn assert_tidy(&self) {
        assert_eq!(fs::read_dir(self.0.path().join("tmp")).unwrap().count(), 0);
        assert_eq!(self.processes(), 0);
    }

    /// How many processes work in the temporary folder, where the system tells.
    fn processes(&self) -> usize {
        let all = fs::read_dir("/proc").into_iter().flatten().flatten();
        let folders = all.filter_map(|process| process.path().join("cwd").read_link().ok());
        // Seen from outside, a folder in a sandbox's view lies below that view's root.
        let ours = self.0.path().join("tmp").display().to_string();
        folders.filter(|folder| folder.to_string_lossy().contains(&ours)).count()
    }
}

fn report(name: &str, code: &str, options: &[&str]) -> Value {
    let ran = Home::with(&[(name, code)]).check(&[&[name, "--json"], options].concat());
    let report = ran.json();
    let status = match report["verdict"].as_str().unwrap() {
        "passed" => 0,
        "inconclusive" => 3,
        _ => 1,
    };
    assert_eq!(ran.status, status, "{report}");
    report
}

/// The right solution, after `fault` has run wherever N is 3 or more.
fn from_three(fault: &str) -> String {
    RIGHT.replace("order = []", &format!("order = []\nif n >= 3:\n    {fault}"))
}

#[test]
fn a_pass_says_what_was_tried_and_has_no_counterexample() {
    require!("py");
    let report = report("a.py", RIGHT, &["--cases", "150"]);
    assert_eq!(
        (&report["verdict"], &report["cases"], &report["seed"]),
        (&"passed".into(), &150.into(), &1.into())
    );
    assert_eq!(report["sizes"]["N"], serde_json::json!([1, 1000]));
    let absent =
        ["input", "expected", "actual", "first_difference", "mistake", "nearest_passing_input"];
    assert!(absent.iter().all(|field| report.get(field) == Some(&Value::Null)), "{report}");
}

#[test]
fn each_way_to_fail_gets_its_verdict_on_the_smallest_input() {
    require!("py");
    let limits = ["--time-limit", "0.4", "--memory-limit", "30", "--cases", "200"];
    for (fault, verdict) in [
        ("order.append(0)", "wrong-answer"),
        ("raise KeyError(n)", "runtime-error"),
        ("while True: pass", "time-limit"),
        ("hog = b'x' * 200_000_000", "memory-limit"),
        ("while True: print('x' * 9999)", "output-limit"),
    ] {
        let report = report("a.py", &from_three(fault), &limits);
        assert_eq!(
            (&report["verdict"], &report["input"]),
            (&verdict.into(), &"3\n1 1 1\n".into()),
            "{report}"
        );
        assert_eq!(
            (&report["expected"], &report["nearest_passing_input"]),
            (&"1 2 3\n".into(), &"2\n1 1\n".into())
        );
    }
}

#[test]
fn a_crash_shows_its_error_with_the_users_file_name() {
    require!("py");
    let ran = Home::with(&[("풍선 1.py", &from_three("raise KeyError('\\x1b[2J')"))])
        .check(&["풍선 1.py"]);
    assert!(
        ran.stdout.contains("File \"풍선 1.py\", line 7") && ran.stdout.contains("KeyError"),
        "{}",
        ran.stdout
    );
}

#[cfg(unix)]
#[test]
fn a_forked_child_neither_fails_the_solution_nor_survives() {
    require!("py");
    let code = from_three("import os, time; os.fork() or (time.sleep(60), os._exit(0))");
    assert_eq!(report("a.py", &code, &["--cases", "12"])["verdict"], "passed");
}

#[test]
#[ignore = "slow"]
fn near_a_limit_a_solution_gets_a_warning_and_just_over_it_no_verdict() {
    require!("py");
    for (limit, verdict) in [("46", "passed"), ("34", "inconclusive")] {
        let options = ["--cases", "20", "--memory-limit", limit];
        let report = report("a.py", &from_three("held = b'x' * (40 << 20)"), &options);
        assert_eq!([&report["verdict"], &report["warnings"][0]["id"]], [verdict, "memory"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_failure_outranks_no_verdict_and_an_unexamined_solution_outranks_both() {
    require!("py");
    let near = from_three("held = b'x' * (40 << 20)");
    let home = Home::with(&[("right.py", RIGHT), ("near.py", &near), ("wrong.py", "print(1)")]);
    let status = |other| home.check(&[other, "near.py", "--cases=20", "--memory-limit=34"]).status;
    assert_eq!(["right.py", "wrong.py", "missing.py"].map(status), [3, 1, 2]);
}

#[test]
#[ignore = "slow"]
fn the_judges_own_runtime_counts_against_its_memory_limit() {
    require!("py", "js");
    let hog = report("a.py", &from_three("held = b'x' * (20 << 20)"), &["--cases", "20"]);
    assert!(hog["how_it_ended"].as_str().unwrap().contains("already takes 31 MB"), "{hog}");
    assert_eq!(report("a.js", "console.log(1)", &[])["verdict"], "memory-limit");
}

#[test]
fn baekjoon_refuses_leading_and_doubled_spaces_and_forgives_trailing_ones() {
    require!("py");
    for (print, verdict) in [
        ("print('', *order)", "wrong-answer"),
        ("print(*order, sep='  ')", "wrong-answer"),
        ("print(*order, '')", "passed"),
        ("print(*order, sep='\\n')", "passed"),
    ] {
        let report = report("a.py", &RIGHT.replace("print(*order)", print), &["--cases", "30"]);
        assert_eq!(report["verdict"], verdict, "{print}");
        assert_eq!(report["mistake"]["id"] == "output-format", verdict != "passed");
    }
}

#[test]
fn a_board_shrinks_to_one_press_and_the_json_says_what_should_happen() {
    require!("py");
    let code = "for _ in range(int(input())): print(-(set(input().split()) != {'12'}))";
    let home = Home::with(&[("a.py", code)]);
    let mut check = command(&["check", "algospot-clocksync", "a.py", "--json", "--cases=99"]);
    let report = finish(check.current_dir(home.0.path())).json();
    assert_eq!(report["expected"], "1\n");
    assert!(report["what_should_happen"].as_str().unwrap().len() > 10, "{report}");
}

#[test]
fn one_slow_input_within_the_limit_is_no_failure() {
    require!("py");
    let code = RIGHT.replace(
        "order = []",
        "order = []\nimport time\nwhile n == 5 and time.process_time() < 1.3: pass",
    );
    assert_eq!(report("a.py", &code, &["--cases", "8"])["verdict"], "passed");
}

#[test]
fn a_failure_that_comes_and_goes_is_still_a_failure() {
    require!("py");
    let code =
        RIGHT.replace("print(*order)", "import os\nprint(*order[:os.urandom(1)[0] // 40 * n])");
    assert_eq!(report("a.py", &code, &["--cases", "300"])["verdict"], "wrong-answer");
}

#[test]
fn with_a_seed_and_a_count_the_whole_report_repeats() {
    require!("py");
    let home = Home::with(&[("a.py", &RIGHT.replace("1 - note if", "1 - note % 23 if"))]);
    let [first, second] = [(); 2].map(|()| home.check(&["a.py", "--cases", "2000"]).stdout);
    assert!(
        first.contains("Input\n  23\n") && first.contains("right with 22, wrong with 23"),
        "{first}"
    );
    assert_eq!(first, second);
}

#[test]
#[ignore = "slow"]
fn several_solutions_get_a_table_and_one_line_of_json_each() {
    require!("py");
    let home =
        Home::with(&[("right.py", RIGHT), ("wrong.py", "print(1)"), ("broken.py", "print(")]);
    let arguments = ["right.py", "wrong.py", "broken.py", "--cases", "20"];
    let ran = home.check(&arguments);
    let table: Vec<_> = ran
        .stdout
        .lines()
        .rev()
        .take(3)
        .map(|row| row.split("  ").filter(|cell| !cell.is_empty()).nth(1).unwrap().trim())
        .collect();
    assert_eq!((ran.status, table), (1, vec!["compile error", "wrong answer", "passed"]));
    assert_eq!(home.check(&[&arguments[..], &["--json"]].concat()).stdout.lines().count(), 3);
    assert_eq!(home.check(&["*.py", "--cases", "20", "--json"]).stdout.lines().count(), 3);
}

#[test]
fn a_command_finds_its_file_however_it_is_given() {
    require!("py");
    let home = Home::with(&[("it's $(a).txt", RIGHT), ("b.txt", RIGHT)]);
    for arguments in [
        &["it's $(a).txt", "--cmd", "python3 {}"][..],
        &["it's $(a).txt", "--cmd", "python3"],
        &["b.txt", "--cmd", "python3 b.txt"],
        &["--cmd", "python3 b.txt"],
    ] {
        assert!(home.check(&[arguments, &["--cases", "2"]].concat()).output().contains("passed"));
    }
}

#[test]
fn the_counterexample_is_saved_to_a_new_file_only() {
    require!("py");
    let home = Home::with(&[("a.py", "print(1)")]);
    assert!(home.check(&["a.py", "--save", "a.py"]).refusal().contains("exists already"));
    assert_eq!(home.check(&["a.py", "--save", "input.txt"]).status, 1);
    assert_eq!(fs::read_to_string(home.0.path().join("input.txt")).unwrap(), "2\n1 1\n");
}

#[test]
#[ignore = "slow"]
fn the_advice_on_a_java_class_follows_the_judge() {
    require!("java");
    let home =
        Home::with(&[("a.java", "class Solution { public static void main(String[] a) {} }")]);
    for (problem, notes) in [("balloons", 1), ("swea-4013", 0), ("cses-2162", 0)] {
        let mut check = command(&["check", problem, "a.java", "--json"]);
        let report = finish(check.current_dir(home.0.path())).json();
        assert_eq!(report["notes"].as_array().unwrap().len(), notes, "{report}");
    }
}

#[test]
fn what_cannot_be_tried_is_no_verdict() {
    let home = Home::with(&[("Main.java", ""), ("a.py.doc", "")]);
    assert!(home.check(&["a.py.doc"]).refusal().contains("Rename it to a.py."));
    assert!(home.check(&["missing.py"]).refusal().contains("missing.py"));
    let run = |arguments| {
        finish(
            command(arguments)
                .current_dir(home.0.path())
                .env("PATH", Path::new(""))
                .env_remove("JAVA_HOME"),
        )
    };
    assert!(run(&["check", "balloons", "Main.java"]).refusal().contains("javac"));
    assert!(run(&["check", "Main.java", "balloons"]).refusal().contains("the problem comes first"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_leaves_nothing_behind() {
    use std::process::Command;
    require!("py");
    let home = Home::with(&[("a.py", &from_three("while True: pass"))]);
    let mut check = Command::new(env!("CARGO_BIN_EXE_turnwise"));
    check.args(["check", "balloons", "a.py"]).current_dir(home.0.path());
    let mut check = check.env("TMPDIR", home.0.path().join("tmp")).spawn().unwrap();
    while home.processes() < 2 && check.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", check.id())]).status().unwrap();
    assert_eq!(check.wait().unwrap().code(), Some(130));
    home.assert_tidy();
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_success() {
    require!("py");
    let home = Home::with(&[("wrong.py", "print(1)"), ("board.txt", "10")]);
    for arguments in [
        ["check", "balloons", "wrong.py"],
        ["solve", "lights", "board.txt"],
        ["explain", "lights", "board.txt"],
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_turnwise"));
        let ran =
            command.args(arguments).current_dir(home.0.path()).stdout(closed).output().unwrap();
        assert_eq!((ran.status.code(), &*ran.stderr), (Some(1), &[][..]), "{arguments:?}");
    }
}

#[test]
fn a_closed_pipe_does_not_pass_the_solutions_that_were_left() {
    require!("py");
    let home = Home::with(&[("right.py", RIGHT), ("wrong.py", "print(1)")]);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_turnwise"));
    command.args(["check", "balloons", "right.py", "wrong.py", "--cases=3"]);
    let closed = std::io::pipe().unwrap().1;
    assert_eq!(command.current_dir(home.0.path()).stdout(closed).status().unwrap().code(), Some(1));
}
