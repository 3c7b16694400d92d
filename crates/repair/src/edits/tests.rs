use turnwise_syntax::Language::{self, C, Cpp, Java, JavaScript, Python};
use turnwise_syntax::Tree;

use super::{Hints, Round, at};
use crate::program::Program;

/// Code in a function, where a language needs one.
fn whole(language: Language, code: &str) -> String {
    match language {
        Java if !code.starts_with("class") => {
            format!("class Main {{ void f(int n, int m, int[] a) {{\n{code}\n}} }}")
        }
        C | Cpp if !code.contains("main(") => {
            format!("void f(int n, int m, int a[]) {{\n{code}\n}}")
        }
        Python => format!("n, m = map(int, input().split())\na = list(range(n))\n{code}\n"),
        JavaScript => format!("function f(n, m, a) {{\n{code}\n}}"),
        _ => code.to_owned(),
    }
}

fn edited(language: Language, source: &str, round: Round) -> Vec<String> {
    let tree = Tree::parse(language, source).unwrap();
    assert!(!tree.root().has_error(), "{source}");
    let hints = Hints { limits: vec![5000], words: vec!["Yes".into()] };
    let edits = at(&Program::new(&tree, None), tree.root().descendants(), round, &hints);
    edits.iter().map(|edit| edit.applied_to(source)).collect()
}

#[track_caller]
fn assert_offers(language: Language, round: Round, wrong: &str, right: &str) {
    for newline in ["\n", "\r\n"] {
        let [wrong, right] = [wrong, right].map(|it| whole(language, it).replace('\n', newline));
        assert!(edited(language, &wrong, round).contains(&right), "no edit gives\n{right}");
    }
}

#[test]
fn the_slips_of_expressions_are_shared_by_every_language() {
    for (wrong, right) in [
        ("n = a[n] < m", "n = a[n] <= m"),
        ("n = a[n]", "n = a[n - 1]"),
        ("n = 2 * n", "n = 2 * (n + 1)"),
        ("n = (n + 1) * m", "n = n * m"),
        ("n = n - m", "n = m - n"),
        ("n = n + m / 2", "n = (n + m) / 2"),
        ("n = a[n] + a[n]", "n = a[n] + a[m]"),
        ("n = n - m + 1 - n", "n = n + 1 - n"),
        ("n = 100", "n = 5001"),
        ("n += m", "n -= m"),
        ("g(\",\")", "g(\", \")"),
        ("g(\"yes\")", "g(\"Yes\")"),
    ] {
        for language in Language::WITH_ROLES {
            let end = if language == Python { "" } else { ";" };
            assert_offers(
                language,
                Round::Slips,
                &format!("{wrong}{end}"),
                &format!("{right}{end}"),
            );
        }
    }
}

#[test]
fn each_language_has_its_own_slips() {
    for (language, wrong, right) in [
        (Python, "g = [[0] * m] * n", "g = [[0] * m for _ in range(n)]"),
        (Python, "print(int(n / m))", "print(n // m)"),
        (Python, "if n > 0 and m: n = 1", "if not (n > 0 and m): n = 1"),
        (Java, "n = (n - 1) % m;", "n = ((n - 1) % m + m) % m;"),
        (
            Java,
            "Integer x = 1, y = 2; if (x == y) n++;",
            "Integer x = 1, y = 2; if (x.equals(y)) n++;",
        ),
        (
            Java,
            "String s = \"\"; g(s == \"a\" || s == \"b\");",
            "String s = \"\"; g(s.equals(\"a\") || s.equals(\"b\"));",
        ),
        (Java, "g(1 << n);", "g(1L << n);"),
        (Cpp, "const int SIZE = 1 << 10;", "const int SIZE = 1 << 13;"),
        (Cpp, "cin >> n >> m;", "cin >> m >> n;"),
        (Cpp, "int sum; sum += n;", "int sum = 0; sum += n;"),
        (Cpp, "priority_queue<int> q;", "priority_queue<int, vector<int>, greater<int>> q;"),
        (
            C,
            "#define MAX 100\nint a[MAX]; int main() {}",
            "#define MAX 5001\nint a[MAX]; int main() {}",
        ),
        (JavaScript, "a.sort()", "a.sort((a, b) => a - b)"),
        (JavaScript, "g(Array(n).fill([]))", "g(Array(n).fill().map(() => []))"),
    ] {
        assert_offers(language, Round::Slips, wrong, right);
    }
}

#[test]
fn a_wider_type_takes_along_what_must_widen_with_it() {
    for (language, narrow) in [
        (
            C,
            "@ sum = 0; int k;\nscanf(\"%d %#d\", &k, &sum);\nsum += a[k];\nprintf(\"%d %#d\", k, sum);",
        ),
        (Cpp, "@ f(@ x) { return x * 2; }\nint main() { @ s = 0; s += 2; @ t = f(s); int u = 1; }"),
        (Java, "@[] b = new @[n]; b[0] += n;\n@ most = Math.max(0, b[0]); int i = 0;"),
    ] {
        let wide = if language == Java { "long" } else { "long long" };
        let [narrow, wide] =
            [("int", ""), (wide, "ll")].map(|it| narrow.replace('@', it.0).replace('#', it.1));
        assert_offers(language, Round::Slips, &narrow, &wide);
    }
}

#[test]
fn statements_come_go_and_move_in_the_layout_around_them() {
    for (language, wrong, right) in [
        (Python, "for x in a:\n\tn += x\n\tprint(n)", "for x in a:\n\tn += x\nprint(n)"),
        (
            Python,
            "for x in a:\n  n += x  # sum\nprint(n)",
            "for x in a:\n  n += x  # sum\n  print(n)",
        ),
        (Python, "s = 0\nfor x in a:\n    s += x", "s = 0\nfor x in a:\n    s = 0\n    s += x"),
        (Python, "for x in a:\n  if x: n += x", "for x in a:\n  if x: n += x; break"),
        (Python, "print(n)\nprint(m)", "print(m)"),
        (Python, "if n: m = 1\nm = 2", "if n: m = 1\nelse:\n    m = 2"),
        (Cpp, "while (n)\n  if (m) n--;", "while (n)\n  if (m) { n--; break; }"),
        (Java, "  n = a[0];\n  a[0] = m;", "  a[0] = m;\n  n = a[0];"),
        (JavaScript, "if (n) m++;\nelse if (m) n++;", "if (n) m++;\nif (m) n++;"),
    ] {
        assert_offers(language, Round::Slips, wrong, right);
    }
    let deep = "import os\ndef f(): f()\n";
    let raised = "import os\nimport sys\nsys.setrecursionlimit(10**6)\ndef f(): f()\n";
    assert!(edited(Python, deep, Round::Slips).contains(&raised.to_owned()));
}

#[test]
fn rewrites_are_built_from_what_is_in_scope() {
    for (language, wrong, right) in [
        (Python, "if n < 5 or m: print(n)", "if (n < 5 or m) and n != 1: print(n)"),
        (Java, "if (a[n] > 0) m++;", "if (n >= 0 && a[n] > 0) m++;"),
        (Cpp, "g(a[n - 1]); m = n;", "g(a[n - 1]); m = n + a[n - 1];"),
        (JavaScript, "m = a[n] * 2;", "m = Math.min(a[n] * 2, n);"),
    ] {
        assert_offers(language, Round::Rewrites, wrong, right);
    }
    let source = whole(Java, "{ int gone = 1; } n = m; int later = 2;");
    for edit in [Round::Slips, Round::Rewrites].into_iter().flat_map(|it| edited(Java, &source, it))
    {
        let line = edit.split_once('}').unwrap().1.split_once("int later").map_or("", |it| it.0);
        assert!(!line.contains("gone") && !line.contains("later"), "{edit}");
    }
}

#[test]
fn no_edit_says_in_two_steps_what_one_can() {
    let edits = edited(Python, &whole(Python, "print(n + 1)"), Round::Slips);
    assert!(
        !edits
            .iter()
            .any(|it| ["n - 1 + 1", "n + 1 - 1", "n + 0"].iter().any(|odd| it.contains(odd)))
    );
    let edits = edited(
        Cpp,
        "#define int long long\n#define N 5\nsigned main() { int n = 1; g(n); }",
        Round::Slips,
    );
    assert!(
        edits.iter().any(|it| it.contains("g(N)")) && !edits.iter().any(|it| it.contains("g(int)"))
    );
}

#[test]
fn hardly_any_edit_of_a_real_solution_breaks_its_syntax() {
    let folder =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../problems/src/catalogue/gears/solutions/right");
    for (language, name) in [(Python, "deques.py"), (Java, "arrays.java"), (Cpp, "recursion.cpp")] {
        let edits = edited(
            language,
            &std::fs::read_to_string(format!("{folder}/{name}")).unwrap(),
            Round::Slips,
        );
        let broken = Vec::from_iter(
            edits.iter().filter(|it| Tree::parse(language, it).unwrap().root().has_error()),
        );
        assert!(
            edits.len() > 500 && broken.len() * 100 < edits.len(),
            "{} of {}: {:?}",
            broken.len(),
            edits.len(),
            broken.first()
        );
    }
}
