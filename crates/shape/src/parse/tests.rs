use crate::Shape;

/// The id of the error, and the text that it marks.
fn fault(shape: &str) -> (String, String) {
    let error = Shape::parse(shape).err().unwrap_or_else(|| panic!("{shape} parsed"));
    let marked = error.spot().map(|spot| spot.marked.clone());
    (error.message().id().to_owned(), marked.unwrap_or_default())
}

#[test]
fn each_mistake_is_marked_where_it_is() {
    for (shape, id, marked) in [
        ("", "expected-value", ""),
        ("1..10", "expected-value", "1"),
        ("n 1..5", "expected-symbol", "1"),
        ("n: 1..5 m: 1..5", "expected-line-end", "m"),
        ("n: 1..m", "unknown-name", "m"),
        ("n: 1..5; n: 1..5", "name-taken", "n"),
        ("repeat 2 { n: 1..5 }; m: 1..n", "unknown-name", "n"),
        ("a[3]: 1..5; m: 1..a", "not-a-number", "a"),
        ("n: 1..5; m: 1..len(n)", "not-a-word", "n"),
        ("n: 5..1", "empty-range", "5..1"),
        ("s: [a]{3..2}", "empty-range", "3..2"),
        ("n: 1..10^19", "overflow", "10^19"),
        ("n: 1..1/0", "overflow", "1/0"),
        ("n: 0.5 | 1", "expected-number", "0"),
        ("x: 0.000001..10^18", "overflow", "0.000001..10^18"),
        ("x: 0.5..1; a[x]: 1", "not-a-number", "x"),
        ("x: 0.5..1 except 1", "rule-for-whole-numbers", "except"),
        ("n: 1-100", "dash-range", "1-100"),
        ("n: 1..100,000", "thousands", ","),
        ("s: [a]{1..2,500}", "expected-symbol", ","),
        ("n, m", "expected-symbol", ","),
        ("s: [.#]{5} once [S]", "rule-for-grids", "once"),
        ("g[2][2]: [S] once [S]", "all-once", "[S]"),
        ("repeat 2 { u, v: 1..3 } as rooted graph", "bad-root", "as rooted graph"),
        ("n: 1..5; a[2n]: 1", "expected-number", "2n"),
        ("a[-1]: 1", "bad-count", "-1"),
        ("repeat 2 { n: 1", "unclosed-brace", "{"),
        ("n: 1 }", "stray-brace", "}"),
        ("s: [!-힣]", "bad-alphabet", "["),
        ("s: [z-a]", "bad-alphabet", "["),
        ("s: [a-z", "bad-alphabet", "["),
        ("\"two words\"", "bad-quotes", "\""),
        ("s: \"a\" |", "expected-number", ""),
        ("row col: 1..9", "expected-symbol", "col"),
        ("repeat 2 { u v: 1..9 }", "expected-symbol", "v"),
        ("t[3]: 1..9 as balanced tree", "expected-linked", "balanced"),
        ("t: 1..9 as binary tree", "linked-array", "as binary tree"),
        ("t[3]: [a-z] as search tree", "tree-values", "as search tree"),
        ("n: 1..5 distinct", "needs-many", "1..5 distinct"),
        ("repeat 3 { l: 1..5, r: l..5 sorted }", "needs-steady-range", "l..5 sorted"),
        ("s[3]: a | b sorted", "rule-for-numbers", "sorted"),
        ("n: 1..5, repeat n { a: 1 }", "repeat-alone", "repeat"),
        ("n: 1..5, g[n][n]: 1", "grid-alone", "g"),
        ("one of { a: 1..2; b: 2..3 }", "unclear-form", "b"),
        ("repeat 2 { one of { 1, x: [ab]{2} sorted } }", "rule-in-form", "x"),
        ("a[3]: 1..9 distinct | null", "rule-in-alternative", "1..9 distinct"),
        ("s: '{a: 1..9} x", "unclosed-string", "'"),
        ("s: '{a: 1..9 x}'", "expected-symbol", "x"),
        ("d: 2000-01-01..2022-12-31", "date-needs-quotes", "2000-01-01"),
        ("t: '00:00'..'24.00'", "bad-stamp", "'24.00'"),
        ("repeat 2 { one of { a x: b.y; b y: a.x } }", "bad-source", "a.x"),
        ("repeat 2 { one of { a x: b.z; b y: 1 } }", "unknown-member", "b.z"),
        ("repeat 2 { u: 1..3, v: 1..4 } as tree", "bad-edges", "as tree"),
        ("repeat 2 { u: 1..3, v: 1..3 } as bush", "expected-graph", "bush"),
        ("a: [2-100]", "brackets-for-numbers", "[2-100]"),
        ("a: [1, 1000]", "brackets-for-numbers", "[1, 1000]"),
        ("n: 1..9; repeat 1..n { a: 1 }", "stated-count", "repeat 1..n"),
        ("repeat 1..9 { s: [01]{8} }; 0", "unclear-end", "repeat 1..9"),
        ("repeat 3..2 { a: 1 }", "empty-range", "repeat 3..2"),
        ("repeat 1..9 { a: 0..9 }; 0", "unclear-end", "repeat 1..9"),
        ("n: 1..9; repeat 1..9 { a: -n..n }; 0", "unclear-end", "repeat 1..9"),
        ("repeat 1..9 { s: [A-Z]{1..5} }; 'END'", "unclear-end", "repeat 1..9"),
        ("repeat 2 { repeat 1..9 { a: 1 } }", "unclear-end", "repeat 1..9"),
        ("n: 1..5; repeat n { m: 1..5 total n }", "expected-constant", "n"),
    ] {
        assert_eq!(fault(shape), (id.to_owned(), marked.to_owned()), "{shape}");
    }
}

#[test]
fn what_is_valid_but_surely_not_meant_is_noted() {
    let slip = |text: &str| {
        let shape = Shape::parse(&format!("n: 1..9; {text}")).unwrap();
        shape.likely_slip().map(|slip| slip.message().id().to_owned())
    };
    let sets = "1-1000 1-10 1-50 10-99 1-n -100-100 1-10^9 1..9 -n..n a..z 1,1000 L,R 0|1 1~9";
    for set in sets.split(' ') {
        assert_eq!(
            slip(&format!("a[n]: [{set}]")).as_deref(),
            Some("brackets-for-numbers"),
            "{set}"
        );
    }
    assert_eq!(slip("a[n]: -1, 0, 1").as_deref(), Some("commas-for-choice"));
    assert_eq!(slip("a: -10^9, 10^9").as_deref(), Some("commas-for-choice"));
    for words in ["one of { 'p\u{1a}ush'; pop }", "w: 'a\u{200b}b' | c", "'\u{feff}END'"] {
        assert_eq!(slip(words).as_deref(), Some("hidden-space"));
    }
    assert_eq!(slip("a[n]: 1..9; x: a | '-'").as_deref(), Some("list-among-words"));
    assert_eq!(slip("d: 2000-01-01..2100-12-31").as_deref(), Some("date-needs-quotes"));
    assert_eq!(slip("s: '{[A-Z]}{1..9}'").as_deref(), Some("parts-need-f"));
    assert_eq!(slip("a[n]: 1..9; where a[0] == 1").as_deref(), Some("place-0"));
    assert_eq!(slip("-1 -1").as_deref(), Some("numbers-need-commas"));
    for set in ["0-9", "a-n", "+-", "0-9-", "01", "01,", ".#", "0-9a-f", "0-9.", ".,", "1-35-9"] {
        assert_eq!(slip(&format!("s: [{set}]{{3}}")), None, "{set}");
    }
    assert_eq!(["a: 1..9, 0", "a: 1, b: 2", "-1, -1", "10 - 1"].map(slip), [const { None }; 4]);
}

#[test]
fn near_misses_get_a_suggestion() {
    for (shape, suggestion) in
        [("size: 1..5; a[Size]: 1", "size"), ("a[3]: 1..5 distnct", "distinct")]
    {
        let error = Shape::parse(shape).err().unwrap();
        assert_eq!(error.help()[0].to_string(), format!("did you mean '{suggestion}'?"));
    }
}

#[test]
fn limits_of_size_and_nesting_are_refused() {
    assert_eq!(fault(&"repeat 2 {".repeat(1000)).0, "too-deep");
    assert_eq!(fault(&format!("n: {}", "(".repeat(10_000))).0, "long-expression");
    assert_eq!(fault(&format!("n: {}1", "1+".repeat(5000))).0, "long-expression");
    assert_eq!(fault(&format!("s: {}", "'{a: ".repeat(2000))).0, "too-deep");
    assert_eq!(fault(&" ".repeat(Shape::MAX_LEN + 1)).0, "too-long");
}

#[test]
fn arithmetic_has_the_usual_precedence() {
    for (expression, value) in [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2 * 10**5", 200_000),
        ("n * (n - 1) / 2 % 4", 1),
        ("min(n, 9, 7) + max(-n, -3)", 4),
        ("2e5 + 1_000", 201_000),
        ("2×10⁵ - 10¹⁰", -9_999_800_000),
        ("2^63 - 1", i64::MAX),
        ("-2^63", i64::MIN),
    ] {
        let shape = Shape::parse(&format!("n: 7; x: {expression}")).unwrap();
        assert_eq!(shape.read(&*format!("7 {value}")).unwrap().number("x"), value, "{expression}");
    }
}

#[test]
fn spellings_of_one_shape_give_the_same_inputs() {
    for (plain, other) in [
        ("n: 1..9, m: 1..9; a[n]: 0..m, b[n]: 0..m", "n, m: 1~9; a[n], b[n]: 0..m"),
        ("n: 1..9; 0, 0, 'a'", "n: 1～9; 0 0 'a'"),
        ("repeat 3 { row: [.#]{4} }", "grid[3][4]: [.#]"),
        (
            "repeat 9 { one of { 'push', x: 1..9; op: pop | top; 1, y: 1..9 } }",
            "repeat 9 { one of { push x: 1..9; pop | top; 1 y: 1..9 } }",
        ),
        (
            "n: 4..9; repeat n { u, v: 1..n } as simple ordered graph",
            "n: 4..9; repeat n { u: 1..n-1, v: u+1..n } as simple graph",
        ),
    ] {
        let [plain, other] = [plain, other].map(|text| {
            Shape::parse(text).unwrap().generate(crate::Recipe::Plain, 5, 1).unwrap().text
        });
        assert_eq!(plain, other);
    }
}
