//! The faulty line, and the fix.

use serde_json::Value;
use tempfile::TempDir;
use turnwise_runner::require;

use crate::program::{Ran, command, finish, turnwise};

const LIST: &str = "--input=n: 1..60; a[n]: 1..9";
/// So few inputs that the test of a fix soon runs out of them.
const FEW: &str = "--input=n: 1..4; a[n]: 1..3";
/// The length of the longest strictly rising run.
const RIGHT: &str =
    "input()\na = list(map(int, input().split()))\nbest = run = 1\nfor x, y in zip(a, a[1:]):
    run = run + 1 if x < y else 1\n    best = max(best, run)\nprint(best)\n";
const PYTHON: &str = "n = int(input())
a = list(map(int, input().split()))
best = run = 1
for i in range(1, n):
    if a[i - 1] < a[i]:
        run += 1
    else:
        run = 1
    best = max(best, run)
print(best)
";
const LOOP: &str = "
    int best = 1, run = 1;
    for (int i = 1; i < n; i++) {
        if (a[i - 1] < a[i]) run++;
        else run = 1;
        if (run > best) best = run;
    }";

fn source(extension: &str) -> String {
    let c = "#include <stdio.h>\nint a[99];\nint main() { int n; scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", &a[i]);";
    let cpp = "#include <iostream>\n#include <vector>\nint main() { int n; std::cin >> n; std::vector<int> a(n); for (int &x : a) std::cin >> x;";
    let java = "class Main { public static void main(String[] z) {\njava.util.Scanner in = new java.util.Scanner(System.in);
        int n = in.nextInt(); int[] a = new int[n]; for (int i = 0; i < n; i++) a[i] = in.nextInt();";
    let js = "const text = require('fs').readFileSync('/dev/stdin', 'utf8');\n\nconst [n, ...a] = text.trim().split(/\\s+/).map(Number);";
    match extension {
        "c" => format!("{c}{LOOP}\n    printf(\"%d\\n\", best);\n}}\n"),
        "cpp" => format!("{cpp}{LOOP}\n    std::cout << best;\n}}\n"),
        "java" => format!("{java}{LOOP}\n    System.out.println(best);\n}} }}\n"),
        "js" => format!("{js}{}\nconsole.log(best);\n", LOOP.replace("int ", "let ")),
        _ => PYTHON.to_owned(),
    }
}

fn folder(name: &str, code: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join(name), code).unwrap();
    std::fs::write(folder.path().join("right.py"), RIGHT).unwrap();
    folder
}

/// The large budget is for a busy machine. Each stage ends when it is done.
fn stress(extension: &str, code: &str, options: &[&str]) -> Ran {
    let name = format!("wrong.{extension}");
    let folder = folder(&name, code);
    let arguments =
        [&["stress", &name, "--against=right.py", "--seed=1", "--budget=90"], options].concat();
    let ran = finish(command(&arguments).current_dir(&folder));
    assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), code);
    assert_eq!(ran.status, 1, "{}{}", ran.stdout, ran.stderr);
    ran
}

fn diagnosed(extension: &str, code: &str, reveal: &str) -> Value {
    stress(extension, code, &[FEW, "--json", &format!("--reveal={reveal}"), "--time-limit=1"])
        .json()
}

fn line_of(code: &str, text: &str) -> usize {
    code.lines().position(|line| line.contains(text)).unwrap() + 1
}

fn a_slip_gets_its_line_and_its_fix(extension: &str) {
    require!(extension, "py");
    let right = source(extension);
    let report = diagnosed(extension, &right.replace("< a[i]", "<= a[i]"), "fix");
    let (line, fix) = (line_of(&right, "< a[i]"), &report["fix"]);
    assert_eq!([&report["lines"][0]["line"], &fix["line"]], [line; 2], "{report:#}");
    assert_eq!(
        report["lines"][0]["text"],
        "Changing this comparison alone makes the output right."
    );
    assert_eq!([&fix["source"], &fix["after"]], [&*right, right.lines().nth(line - 1).unwrap()]);
    assert!(fix["before"].as_str().unwrap().contains("<= a[i]"));
}

#[test]
fn a_slip_in_python_gets_its_line_and_its_fix() {
    a_slip_gets_its_line_and_its_fix("py");
}

#[test]
fn a_slip_in_java_gets_its_line_and_its_fix() {
    a_slip_gets_its_line_and_its_fix("java");
}

#[test]
#[ignore = "slow"]
fn a_slip_in_c_gets_its_line_and_its_fix() {
    a_slip_gets_its_line_and_its_fix("c");
}

#[test]
fn a_slip_in_cpp_gets_its_line_and_its_fix() {
    a_slip_gets_its_line_and_its_fix("cpp");
}

#[test]
fn a_slip_in_javascript_gets_its_line_and_its_fix() {
    a_slip_gets_its_line_and_its_fix("js");
}

#[test]
fn the_report_shows_the_line_and_the_fix_after_the_counterexample() {
    let code = PYTHON.replace("< a[i]", "<= a[i]").replace('\n', "\r\n");
    let text = stress("py", &code, &[LIST, "--reveal=fix"]).stdout;
    let shown = "\nWhere\n  5 |     if a[i - 1] <= a[i]:\n  Changing this comparison alone makes the output right.\n";
    let fix = "\nA fix\n  5 -     if a[i - 1] <= a[i]:\n  5 +     if a[i - 1] < a[i]:\n  With it, a new search of ";
    let places = ["\nInput\n", "\nNotes\n", shown, fix, "\nInputs run"].map(|it| text.find(it));
    assert!(places[0].is_some() && places.is_sorted(), "{text}");
}

#[test]
fn reveal_gives_away_no_more_than_is_asked() {
    let code = PYTHON.replace("< a[i]", "<= a[i]");
    let [input, line] = ["input", "line"].map(|reveal| diagnosed("py", &code, reveal));
    assert!(
        input["lines"][0].is_null() && input["fix"].is_null() && input["input"] == line["input"]
    );
    assert!(line["lines"][0]["line"] == 5 && line["fix"].is_null(), "{line:#}");
    assert!(!line.to_string().contains("< a[i]"));
}

#[test]
#[ignore = "slow"]
fn an_edit_that_is_right_only_on_small_inputs_is_not_offered() {
    let code =
        PYTHON.replace("< a[i]", "<= a[i]").replace("print(best)", "print(best if n < 60 else 0)");
    let report = stress("py", &code, &[LIST, "--json", "--reveal=fix"]).json();
    assert!(report["lines"].as_array().unwrap().iter().any(|it| it["line"] == 5), "{report:#}");
    // The shape ends at 60, so only both edits together make it right.
    assert_eq!(
        report["fix"]["source"],
        code.replace("<= a[i]", "< a[i]").replace("n < 60", "n <= 60")
    );
}

#[test]
#[ignore = "slow"]
fn a_crash_is_put_on_its_line_with_the_values() {
    require!("py", "java", "js", "cpp");
    for (extension, from, to, values) in [
        ("py", "range(1, n)", "range(1, n + 1)", "a has length 1, i - 1 = 0, i = 1."),
        ("java", "1; i < n", "1; i <= n", "a has length 1, i - 1 = 0, i = 1."),
        ("cpp", "< a[i])", "< a.at(i + 1))", "a has length 2, i - 1 = 0, i = 1"),
        ("js", "< a[i])", "< a[i + 1].valueOf())", "i + 1 = 2"),
    ] {
        let code = source(extension).replace(from, to);
        let report = diagnosed(extension, &code, "line");
        let first = &report["lines"][0];
        assert!(
            first["line"] == line_of(&code, "a[i - 1]")
                && first["text"].as_str().unwrap().contains(values),
            "{report:#}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_time_out_is_put_on_the_loop_or_the_call_where_the_time_goes() {
    for (slow, line, words) in [
        ("while n > 3:\n    for x in a[:2]:\n        best += 0\n", 10, "goes to this loop"),
        (
            "for x in a[3:]:\n    best += 0\n    all(1 for _ in range(10**9))\n",
            12,
            "goes to this line",
        ),
    ] {
        let code = PYTHON.replace("print(", &format!("{slow}print("));
        // Each input that hangs is waited for, so there is only one.
        let options = ["--input=n: 1..4; a[n]: 1", "--json", "--reveal=line", "--time-limit=0.5"];
        let report = stress("py", &code, &options).json();
        let first = &report["lines"][0];
        assert!(
            first["line"] == line && first["text"].as_str().unwrap().contains(words),
            "{report:#}"
        );
    }
}

#[test]
fn where_no_edit_helps_the_report_says_so() {
    let code = "import zlib\nprint(hex(zlib.crc32(open(0, 'rb').read())).center(99, '?'))\n";
    let text = stress("py", code, &[LIST, "--reveal=fix"]).stdout.replace("\n ", "");
    assert!(
        text.contains("the only line that prints") && text.contains("No fix is offered"),
        "{text}"
    );
}

#[test]
#[ignore = "slow"]
fn the_first_digit_bug_gets_its_line() {
    require!("java");
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../problems/src/catalogue/balloons/solutions/wrong/first-digit.java"
    );
    let report = turnwise(
        &["check", "balloons", path, "--json", "--seed=1", "--budget=90", "--reveal=line"],
        "",
    )
    .json();
    assert_eq!(
        report["lines"][0]["line"],
        line_of(&std::fs::read_to_string(path).unwrap(), "charAt(1)"),
        "{report:#}"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_counterexample() {
    use std::process::{Command, Stdio};
    for (option, kept) in
        [("--lang=en", "\nInput\n  2\n  1 1\n"), ("--json", r#""input":"2\n1 1\n""#)]
    {
        let folder = folder("wrong.py", &PYTHON.replace("< a[i]", "<= a[i]"));
        let mut stress = Command::new(env!("CARGO_BIN_EXE_turnwise"));
        stress.args(["stress", "wrong.py", "--against=right.py", LIST, "--save=saved", option]);
        let child = stress
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // The file is written when the counterexample is shown, seconds before a fix can have been tested.
        let mut waits = (0..6000).map(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
        waits.find(|()| folder.path().join("saved").exists());
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.code() == Some(130) && printed.contains(kept), "{printed}");
    }
}
