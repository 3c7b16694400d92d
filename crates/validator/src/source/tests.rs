//! Source in, shape text out, with no compiler.

use super::*;
use crate::formula::node_of;

/// The readings of the check on the last line. Each read and loop is named by its line.
fn translated(body: &str, stand_in: Option<Term>) -> Vec<String> {
    let code = Code::new(&format!("int main() {{ {body} }}")).unwrap();
    let nodes = |site: &Site| {
        let line = *site.lines.start();
        Some((if site.kind == NodeKind::Loop { line + 50 } else { line }, Vec::new()))
    };
    let name = |field| match node_of(field) {
        (id, true) => format!("s{id}"),
        (id @ 50.., _) => format!("i{}", id - 50),
        (id, _) => format!("v{id}"),
    };
    let all = code.translations(body.lines().count(), &nodes, stand_in);
    let mut texts = Vec::from_iter(all.iter().map(|it| it.condition.spell(&name)));
    texts.dedup();
    texts
}

#[track_caller]
fn assert_says(body: &str, condition: &str) {
    assert_eq!(translated(body, None), [condition]);
}

#[test]
fn a_variable_is_what_it_was_given() {
    let reads = "const int MOST = 2e5; int n = inf.readInt();\nlong m; m = inf.readLong();\n";
    for (check, condition) in [
        (r#"ensuref((long long)n * m <= MOST, "%d", 7);"#, "(v1 * v2) <= 200000"),
        ("bool ok = n > m || (n & 1); assert(ok);", "(v2 < v1) or ((v1 % 2) != 0)"),
        (r#"if (n == 1 && !m) quitf(_fail, "no");"#, "(v1 != 1) or (v2 != 0)"),
        (r#"quitif(std::min(n, m) < 1 << 4, _fail, "few");"#, "16 <= min(v1, v2)"),
        ("if (n > 9) {} else ensure(__gcd(n, m) == 1);", "(9 < v1) or (gcd(v1, v2) == 1)"),
        ("{ int n = m; ensure(is_prime(n) && n != 'a'); }", "v2 != 97"),
        ("ensure((n & (n - 1)) == 0);", "(4611686018427387904 % v1) == 0"),
    ] {
        assert_says(&format!("{reads}{check}"), condition);
    }
}

#[test]
fn sums_counters_and_flags_go_over_all_rounds() {
    let each = "int total = 0; bool seen = false; for (int i = 1; i <= 9; i++) {\nint x = inf.readInt();\n";
    for (rest, condition) in [
        ("total += x; }\nensure(total <= 99);", "sum(v2) <= 99"),
        ("if (x == 7) total++; }\nensure(total == 1);", "sum(v2 == 7) == 1"),
        ("if (x > 0) seen = true; }\nensure(seen);", "1 <= sum(0 < v2)"),
        ("ensure(++total <= 5); }", "(i1 + 1) <= 5"),
        ("ensure(x != i); }", "v2 != (i1 + 1)"),
    ] {
        assert_says(&format!("{each}{rest}"), condition);
    }
}

#[test]
fn an_item_is_the_value_of_one_round() {
    let grid = "vector<string> g; for (int i = 0; i < 9; i++)\ng.push_back(inf.readLine());\n";
    for (check, condition) in [
        ("ensure(g[8][0] == '.');", "(i1 != 8) or (s2[1] == 46)"),
        ("for (auto &row : g) for (char c : row) ensure(c != '#');", "s2 != 35"),
        (r#"for (auto &s : g) ensure(s.substr(s.size() - 1) == "a");"#, "s2[v2] == 97"),
        (
            "for (auto &s : g) for (int j = 0; j < 9; j++) if (!j) ensure(s[j] > 64);",
            // The last letter is the first too, in a word of one.
            "(64 < s2[1]) and (((v2 + (-1)) != 0) or (64 < s2[v2]))",
        ),
    ] {
        assert_says(&format!("{grid}{check}"), condition);
    }
    let square = "int a[9][9]; for (int i = 0; i < 9; i++)\n\
        for (int j = 0; j < 9; j++) a[i][j] = inf.readInt();\n\
        for (int k = 0; k < 9; k++) ensure(a[k][k] == 0);";
    assert_says(square, "(i2 != i1) or (v2 == 0)");
}

#[test]
fn an_earlier_exit_gives_a_second_reading() {
    let body = "for (;;) { int x = inf.readInt(); if (x == 0) continue;\nensure(x >= 2); }";
    assert_eq!(translated(body, None), ["2 <= v1", "(v1 == 0) or (2 <= v1)"]);
}

#[test]
fn what_cannot_be_followed_takes_a_stand_in_or_says_nothing() {
    for body in ["int x = stoi(s);\nensure(x <= 9);", "int x, y = x; x = y;\nensure(x <= 9);"] {
        assert!(translated(body, None).is_empty());
        assert_eq!(translated(body, Some(Term::Number(Expr::Field(7)))), ["v7 <= 9"]);
    }
}

#[test]
fn a_check_leads_to_its_constants_and_reads() {
    let source = "#define MOST 200'000 // 7\nint main() { a[i] = inf.readInt(3, 9);\n\
        int sum = 0; sum += a[i];\nensuref(sum <= MOST, \"%d\", 8); }";
    let code = Code::new(&format!("int a[5];\n{source}")).unwrap();
    assert_eq!(code.variable(3, NodeKind::Integer, 0), Some("a"));
    let (literals, nodes) = code.clues(5, &|site| Some((*site.lines.start(), Vec::new())));
    assert_eq!((literals.numbers, nodes), (vec![0, 200_000], vec![3]));
    assert!(code.literals.texts.is_empty());
}

#[test]
fn only_real_loops_are_marked() {
    let source = "#define rep(i) for (int i = 0; i < 9; i++)\nvoid f() { \
        for (;;) do { f(\"for (\", 1'000); } while (g(1)); // while (x)\nwhile (t--) assert(h('\"')); }";
    let marked = "#define rep(i) TURNWISE_for (int i = 0; i < 9; i++)\nvoid f() { \
        TURNWISE_for (;;) TURNWISE_do { f(\"for (\", 1'000); } while (g(1)); // while (x)\n\
        TURNWISE_while (t--) TURNWISE_assert(h('\"')); }";
    assert_eq!(with_marked_loops(source), marked);
}

#[test]
fn a_look_ahead_is_told_what_goes_on_and_what_ends() {
    let marked = |body: &str| with_marked_loops(&format!("void f() {{ {body} }}"));
    let list =
        marked("for (;;) { char c = inf.curChar(); if (c == ']') break; ensure(c == ','); }");
    assert!(list.contains(r#"char c = inf.turnwise_peek(",", "]");"#), "{list}");
    let digits =
        marked("for (;;) { char c = inf.readChar(); if (c == ';') break; ensure(isdigit(c)); }");
    assert!(digits.contains(r#"TURNWISE_DIGITS(";") for (;;)"#), "{digits}");
    assert!(marked("while (is_odd(inf.curChar())) g();").contains("inf.curChar()"));
}
