//! The sandbox and the other builds, as the command line shows them.
#![cfg(target_os = "linux")]

use std::fs;

use serde_json::Value;
use tempfile::TempDir;
use turnwise_runner::{require, testing};

use crate::program::{Desk, command, finish};

fn stress(folder: &TempDir, name: &str, code: &str, options: &[&str]) -> Value {
    fs::write(folder.path().join("sum.py"), "input()\nprint(sum(map(int, input().split())))")
        .unwrap();
    fs::write(folder.path().join(name), code).unwrap();
    let usual = ["stress", name, "--against=sum.py", "--seed=1", "--cases=300", "--json"];
    let mut stress = command(&[&usual, options].concat());
    stress.args(["--input", "n: 1..100; a[n]: 1..10^9"]);
    finish(stress.current_dir(folder)).json()
}

/// A solution whose second line declares `sum`, and whose third reads each value.
fn in_cpp(declaration: &str, step: &str, options: &[&str]) -> Value {
    let code = format!(
        "#include <cstdio>\n{declaration}\nfor (int i = 1; i <= n; i++) {{ {step} }}\nprintf(\"%lld\", 0LL + sum); }}"
    );
    stress(&TempDir::new().unwrap(), "a.cpp", &code, options)
}

#[test]
#[ignore = "slow"]
fn undefined_behaviour_is_given_its_line() {
    require!("cpp", "py");
    let (main, add) = ("int main() { int n, x; scanf(\"%d\", &n);", "scanf(\"%d\", &x); sum += x;");
    for (declaration, line, words) in
        [("int sum = 0;", 3, "`int` overflowed"), ("long long sum;", 2, "`sum` is never set")]
    {
        let report = in_cpp(&format!("{main} {declaration}"), add, &["--reveal=line"]);
        assert_eq!(
            (&report["verdict"], &report["lines"][0]["line"]),
            (&"wrong-answer".into(), &line.into())
        );
        assert!(report["lines"][0]["text"].as_str().unwrap().contains(words), "{report}");
    }
    let report = in_cpp(
        &format!("int a[100]; {main} long long sum = 0;"),
        "scanf(\"%d\", &x); sum += a[i] = x;",
        &["--reveal=line"],
    );
    assert!(report.to_string().contains("index 100 of 100"), "{report}");
}

#[test]
fn unset_memory_that_happens_to_be_zero_fails() {
    require!("cpp", "py");
    let declaration =
        "int main() { int n, x; scanf(\"%d\", &n); long long &sum = (new long long[99999])[n];";
    let report = in_cpp(declaration, "scanf(\"%d\", &x); sum += x;", &[]);
    assert_eq!((&report["verdict"], &report["input"]), (&"wrong-answer".into(), &"1\n1\n".into()));
    assert!(report["notes"][0].as_str().unwrap().contains("never sets"), "{report}");
}

#[test]
fn a_command_leaves_the_users_files_alone_unless_it_is_let_out() {
    require!("py");
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("output.txt");
    let code = "open('output.txt', 'w').write('its own')\nprint(0)";
    for (option, left) in [("--lang=en", "mine"), ("--no-sandbox", "its own")] {
        fs::write(&path, "mine").unwrap();
        let report = stress(&folder, "a.py", code, &["--cmd=python3", option]);
        assert_eq!(
            (&report["verdict"], &*fs::read_to_string(&path).unwrap()),
            (&"wrong-answer".into(), left)
        );
    }
}

#[test]
fn a_report_names_the_way_out_of_the_sandbox() {
    require!("py");
    testing::require_walls();
    let folder = TempDir::new().unwrap();
    let code = format!("open('{}')", folder.path().join("sum.py").display());
    let report = stress(&folder, "a.py", &code, &[]);
    assert!(report["notes"].to_string().contains("--no-sandbox"), "{report}");
}

#[test]
#[ignore = "slow"]
fn a_command_reads_neither_the_reference_nor_the_stored_answers() {
    require!("py");
    testing::require_walls();
    let desk = Desk::with(&[
        ("right.py", "print(input())"),
        ("kit/right.py", "print(input())"),
        ("kit/echo.py", "print(input())"),
        ("tests/1.in", "1"),
        ("tests/1.out", "1"),
    ]);
    std::os::unix::fs::symlink("right.py", desk.path("link")).unwrap();
    let whole_path = format!("exec(open('{}').read())", desk.path("right.py").display());
    for (code, reference, verdict) in [
        ("exec(open('right.py').read())", "right.py", "runtime-error"),
        ("exec(open('link').read())", "right.py", "runtime-error"),
        (&whole_path, "right.py", "runtime-error"),
        ("exec(open('right.py').read())", "python3 right.py", "runtime-error"),
        ("exec(open('kit/right.py').read())", "kit/right.py", "runtime-error"),
        ("print(open('tests/1.out').read())", "right.py", "runtime-error"),
        ("import kit.echo", "kit/right.py", "passed"),
    ] {
        desk.write("a.py", code);
        let options = ["--input=n: 1..2", "--cmd=python3", "--tests=tests", "--json"];
        let ran = desk.run(&[&["stress", "a.py", "--against", reference], &options[..]].concat());
        assert_eq!(ran.json()["verdict"], verdict, "{code}");
    }
}
