//! `--judge`, and the versions and imports that each judge has.

use serde_json::{Value, json};
use turnwise_runner::require;

use crate::program::{Desk, Ran};

/// Runs a solution on one stored test, which is to give 2 for 1.
fn test(name: &str, code: &str, options: &[&str]) -> Ran {
    let desk = Desk::with(&[(name, code), ("tests/1.in", "1\n"), ("tests/1.out", "2\n")]);
    desk.run(&[&["test", name, "tests"], options].concat())
}

fn report(name: &str, code: &str, judge: &str) -> Value {
    test(name, code, &["--json", "--judge", judge]).json()
}

/// The warning of a solution that passes all the same. Empty if there is none.
#[track_caller]
fn version_warning(name: &str, code: &str, judge: &str) -> String {
    let report = report(name, code, judge);
    assert_eq!(report["verdict"], "passed", "{report}");
    let warnings = report["warnings"].as_array().unwrap().iter();
    warnings.filter(|it| it["id"] == "version").map(|it| it["text"].as_str().unwrap()).collect()
}

fn java(class: &str, body: &str) -> String {
    format!("public class {class} {{\npublic static void main(String[] a) {{\n{body}\n}} }}")
}

#[test]
fn the_option_overrules_a_file_and_a_link_chooses_for_a_folder() {
    require!("py");
    let desk = Desk::with(&[
        ("a.py", "print(' 2')"),
        ("p.toml", "judge = 'atcoder'\nsamples = [{ input = 1, output = 2 }]"),
        ("f/metadata.yaml", "externalLink: https://atcoder.jp/contests/a\ntimeLimitMs: 3000"),
        ("f/sample.in", "1\n"),
        ("f/sample.out", "2\n"),
    ]);
    let judged = |arguments: &[&str]| {
        let report = desk.run(&[arguments, &["--json"]].concat()).json();
        let limits = &report["limits"];
        json!([report["verdict"], limits["seconds"], limits["assumed"]])
    };
    assert_eq!(judged(&["test", "a.py", "p.toml"]), json!(["passed", 2.0, false]));
    assert_eq!(judged(&["test", "a.py", "f"]), json!(["passed", 3.0, false]));
    let under = |judge| judged(&["check", "p.toml", "a.py", "--judge", judge]);
    assert_eq!(under("BOJ"), json!(["wrong-answer", 8.0, false]));
    assert_eq!(under("programmers"), json!(["inconclusive", 10.0, true]));
}

#[test]
fn an_unknown_judge_is_refused_with_the_known_ones() {
    let known = "boj, programmers, leetcode, swea, atcoder, exact, other";
    assert!(test("a.py", "", &["--judge", "codeforces"]).refusal().contains(known));
    let desk = Desk::with(&[("p.toml", "judge = 'codeforces'")]);
    assert!(desk.run(&["problems", "p.toml"]).refusal().contains(known));
}

#[test]
#[ignore = "slow"]
fn java_that_the_judge_would_refuse_is_judged_with_a_warning() {
    require!("java");
    let repeats = java("Main", r#"System.out.println("2".repeat(1));"#);
    assert_eq!(version_warning("a.java", &repeats, "boj"), "");
    let report = report("a.java", &repeats, "swea");
    let warning = report["warnings"][0]["text"].as_str().unwrap();
    assert!(warning.contains("needs Java 11, and SW Expert Academy has Java 8"), "{report}");
    assert!(report["notes"].to_string().contains("Rename the class `Main` to `Solution`"));

    // Only the compiler knows of this one.
    let formats = java("Main", "System.out.println(java.util.HexFormat.fromHexDigit('2'));");
    let warning = version_warning("a.java", &formats, "boj");
    assert!(warning.starts_with("Baekjoon has Java 15, which refuses line 3"), "{warning}");
}

#[test]
fn cpp_is_tried_in_the_judges_standard_first() {
    require!("cpp");
    let source =
        |body| format!("#include <cstdio>\n#include <string>\nusing namespace std;\n{body}");
    // From C++17 on, `size` clashes with the library's. The lambda rules out C++98.
    let old = source(r#"int size = 2; int main() { auto f = [] {}; printf("%d", size); }"#);
    assert_eq!(version_warning("a.cpp", &old, "swea"), "");
    let new = source(r#"int main() { printf("%d", 1 + "a"s.starts_with('a')); }"#);
    let warning = version_warning("a.cpp", &new, "programmers");
    assert!(warning.starts_with("Programmers has C++17, which refuses line 4"), "{warning}");
}

#[test]
fn python_and_javascript_are_dated_by_their_syntax_and_their_names() {
    require!("py", "js");
    let (walrus, lcm) = ("print(a := 2)", "import math\nprint(math.lcm(1, 2))");
    assert!(version_warning("a.py", walrus, "swea").contains("Python 3.7, which refuses line 1"));
    assert!(
        version_warning("a.py", lcm, "programmers").contains("`math.lcm`, which needs Python 3.9")
    );
    assert_eq!(version_warning("a.py", lcm, "boj") + &version_warning("a.py", lcm, "other"), "");
    let sorts = "console.log([2].toSorted()[0])";
    assert!(version_warning("a.js", sorts, "boj").contains("Baekjoon has Node.js 16"));
}

#[test]
fn what_only_the_local_version_lacks_is_not_blamed() {
    require!("py", "java", "cpp");
    let batched = "from itertools import batched\nprint(len(next(batched('ab', 2))))";
    let last = java("Main", "System.out.println(java.util.List.of(2).getLast());");
    let explicit = "extern \"C\" int puts(const char*);\n\
        int main() { [](this auto&& self) { puts(\"2\"); }(); }";
    for (name, code, options, needed) in [
        ("a.py", batched, &[][..], "needs Python 3.12"),
        ("a.py", batched, &["--judge=boj"], "Baekjoon has Python 3.13"),
        ("a.java", &last, &["--judge=atcoder"], "needs Java 21"),
        ("a.cpp", explicit, &["--judge=atcoder"], "`this auto` of C++23"),
    ] {
        // A newer tool simply runs it.
        let ran = test(name, code, options);
        assert!(ran.status == 0 || ran.refusal().contains(needed), "{code}");
    }
    let misspelt = "from itertools import batchd as batched";
    assert_eq!(report("a.py", misspelt, "boj")["verdict"], "runtime-error");
}

#[test]
fn a_cached_recursion_is_held_to_the_judges_python() {
    require!("py");
    let deep = |first_line, depth| {
        format!(
            "{first_line}\nfrom functools import lru_cache\n@lru_cache(None)\n\
            def f(n): return f(n - 1) if n else 2\nprint(f({depth}))"
        )
    };
    let raised = deep("import sys; sys.setrecursionlimit(10**6)", 20_000);
    let said = report("a.py", &raised, "boj").to_string();
    assert!(said.contains("@cache stops at a few thousand calls"), "{said}");
    for (code, judge) in [(raised, "--judge=programmers"), (deep("", 700), "--judge=boj")] {
        let ran = test("a.py", &code, &[judge]);
        assert!(ran.status == 0 || ran.refusal().contains("through @cache"), "{code}");
    }
}

#[test]
fn imports_and_the_form_of_a_solution_are_the_named_judges() {
    require!("py");
    let body = "    return len(deque([n, n]))";
    let plain = format!("def solution(n):\n{body}");
    let method = format!("class Solution:\n  def twice(self, n):\n{body}");
    assert_eq!(report("a.py", &plain, "leetcode")["verdict"], "passed");
    assert_eq!(report("a.py", &method, "other")["verdict"], "passed");
    let bare = report("a.py", &method, "programmers").to_string();
    assert!(bare.contains("Programmers imports nothing for you. If `deque`"), "{bare}");

    let notes = |code, judge| report("a.py", code, judge)["notes"].to_string();
    assert!(notes("def solution(n): return 2", "boj").contains("Baekjoon runs a whole program"));
    assert!(notes("print(2 * int(input()))", "leetcode").contains("calls a function"));
}

#[test]
fn a_newer_method_is_not_taken_for_a_missing_import() {
    require!("java");
    let code = "class Solution { int solution(int n) {
        return java.util.stream.Stream.of(n, n).toList().size(); } }";
    let report = report("a.java", code, "programmers").to_string();
    assert!(
        report.contains("`toList`, which needs Java 16") && !report.contains("adds none"),
        "{report}"
    );
}
