//! Shapes that are learnt from validators, held against shapes that state the same rules.

#[macro_use]
extern crate turnwise_testing;

use turnwise_testing::main;

use std::collections::HashSet;

use turnwise_judge::{Options, Trial};
use turnwise_problems::{Definition, Helper, Problem};
use turnwise_runner::require;
use turnwise_shape::{Case, Dictionary, Recipe, Settings, Shape, interruptible};

fn problem(body: &str) -> Problem {
    let code = format!(
        "#include \"testlib.h\"\nusing namespace std;\nint main(int argc, char **argv) {{\n\
         registerValidation(argc, argv);\n{body}\ninf.readEof();\n}}\n"
    );
    let validator = Some(Helper::Code { language: "cpp".into(), code });
    Problem::custom(String::new(), Definition { validator, ..Definition::default() })
}

fn with_learnt<T>(body: &str, test: impl FnOnce(&Shape) -> T) -> T {
    let problem = problem(body);
    test(Trial::new(&problem, Options::default()).unwrap().shape().expect("it is learnt"))
}

/// Every kind of input must be valid, many must differ, the sizes must reach these limits, and
/// shrinking must end at this input.
#[track_caller]
fn assert_learns(body: &str, same_rules: &str, limits: &[(&str, i64)], smallest: &str) {
    let naive = Shape::parse(same_rules).unwrap();
    let assert_valid =
        |case: &Case| assert_eq!(naive.case(&case.text).map(|it| it.text).as_ref(), Ok(&case.text));
    with_learnt(body, |shape| {
        let random =
            (0..40).filter_map(|seed| shape.generate(Recipe::Varied, 3 + seed % 9, seed).ok());
        let random: Vec<_> = random.inspect(assert_valid).collect();
        assert!(random.iter().map(|case| &case.text).collect::<HashSet<_>>().len() >= 25);
        for (pair, seed) in random.windows(2).zip(0..) {
            shape.mutate(&pair[0], &pair[1], &Dictionary::default(), seed).inspect(assert_valid);
        }
        shape.simplest(100).iter().for_each(assert_valid);
        shape.neighbours(&random[9]).take(20).for_each(|(case, _)| assert_valid(&case));
        let longest = random.iter().max_by_key(|case| case.weight).unwrap();
        let shrunk = shape.shrink(longest, |case| {
            assert_valid(case);
            Ok(true)
        });
        assert_eq!(shrunk.text, smallest);
        let peaks = shape.peaks(u64::MAX);
        let largest: Vec<_> =
            peaks.iter().filter_map(|it| Some(shape.largest(it, 1 << 20, 1)?.1)).collect();
        largest.iter().for_each(assert_valid);
        let reached = |index: usize| largest.iter().map(|case| case.sizes[index]).max().unwrap();
        let names = shape.size_names();
        assert_eq!(
            Vec::from_iter(names.iter().enumerate().map(|(at, name)| (&**name, reached(at)))),
            limits
        );
    });
}

#[test]
fn a_permutation_that_is_checked_at_the_end() {
    require!("cpp");
    let body = r#"int n = inf.readInt(1, 20000, "N"); inf.readEoln();
        vector<int> p = inf.readInts(n, 1, n, "p"); inf.readEoln();
        ensuref(set<int>(p.begin(), p.end()).size() == p.size(), "repeated");"#;
    assert_learns(body, "n: 1..20000; p[n]: permutation", &[("N", 20000)], "1\n1\n");
}

#[test]
fn a_tree_with_weights() {
    require!("cpp");
    let body = r#"int n = inf.readInt(2, 20000, "n"); inf.readEoln();
        vector<int> up(n + 1);
        auto root = [&](int at) { while (up[at]) at = up[up[at]] ? up[at] = up[up[at]] : up[at]; return at; };
        for (int i = 1; i < n; i++) {
            int u = inf.readInt(1, n, "u"); inf.readSpace();
            int v = inf.readInt(1, n, "v"); inf.readSpace();
            inf.readLong(1, 1000000000000LL, "w"); inf.readEoln();
            ensuref(root(u) != root(v), "a cycle");
            up[root(u)] = root(v);
        }"#;
    let rules = "n: 2..20000; repeat n-1 { u, v: 1..n, w: 1..10^12 } as tree";
    assert_learns(body, rules, &[("n", 20000)], "2\n1 2 1\n");
}

#[test]
fn a_sum_over_test_cases_with_rising_values() {
    require!("cpp");
    let body = r#"const int MOST = 5000;
        int t = inf.readInt(1, 1000, "t"), sum = 0; inf.readEoln();
        while (t--) {
            int n = inf.readInt(1, MOST, "n"); inf.readEoln();
            sum += n;
            ensuref(sum <= MOST, "too many");
            auto a = inf.readInts(n, 1, 1000000, "a"); inf.readEoln();
            for (int i = 1; i < n; i++) ensure(a[i - 1] < a[i]);
        }"#;
    let rules = "t: 1..1000; repeat t { n: 1..5000 total 5000; a[n]: 1..10^6 distinct sorted }";
    assert_learns(body, rules, &[("t", 1000), ("n", 5000)], "1\n1\n1\n");
}

#[test]
fn a_grid_whose_rows_are_checked_by_hand() {
    require!("cpp");
    let body = r#"int h = inf.readInt(2, 100, "h"); inf.readSpace();
        int w = inf.readInt(2, 100, "w"), starts = 0; inf.readEoln();
        for (int i = 0; i < h; i++) {
            string row = inf.readLine();
            ensuref((int)row.size() == w, "width");
            for (char c : row) {
                ensuref(c == '.' || c == '#' || c == 'S', "letter");
                starts += c == 'S';
            }
        }
        ensuref(starts == 1, "one start");"#;
    let rules = "h, w: 2..100; g[h][w]: [.#] once [S]";
    assert_learns(body, rules, &[("h", 100), ("w", 100)], "2 2\nS#\n##\n");
}

#[test]
fn commands_that_branch() {
    require!("cpp");
    let body = r#"int q = inf.readInt(1, 5000, "q"); inf.readEoln();
        for (int i = 0; i < q; i++) {
            string command = inf.readToken("[a-z]+", "command");
            if (command == "push") { inf.readSpace(); inf.readInt(-99, 99, format("x_%d", i)); }
            else ensuref(command == "pop" || command == "top", "unknown");
            inf.readEoln();
        }"#;
    let rules = "q: 1..5000; repeat q { one of { push x: -99..99; pop | top } }";
    assert_learns(body, rules, &[("q", 5000)], "1\npop\n");
}

#[test]
fn a_loop_to_the_end_of_the_file() {
    require!("cpp");
    let body = r#"int lines = 0;
        do {
            inf.readStrictDouble(0, 100, 2, 2, "x"); inf.readSpace();
            inf.readToken("[LR]", "side"); inf.readEoln();
            ensuref(++lines <= 3000, "too many");
        } while (!inf.eof());"#;
    assert_learns(
        body,
        "repeat 1..3000 { x: 0.00..100, side: L | R }",
        &[("rounds", 3000)],
        "0.00 L\n",
    );
}

#[test]
fn a_loop_to_a_closing_line() {
    require!("cpp");
    let body = r#"for (int cases = 1;; cases++) {
            int a = inf.readInt(-1, 999, "a"); inf.readSpace();
            int b = inf.readInt(-1, 999, "b"); inf.readEoln();
            if (a == -1 && b == -1) { ensure(cases > 1); break; }
            ensuref(a >= 0 && b >= 0, "negative");
            ensuref(cases <= 2000, "too many");
        }"#;
    assert_learns(
        body,
        "repeat 1..2000 { a, b: 0..999 }; -1, -1",
        &[("rounds", 2000)],
        "0 0\n-1 -1\n",
    );
}

#[test]
fn distinct_cells_fill_their_board() {
    require!("cpp");
    let body = r#"int n = inf.readInt(2, 50, "n"); inf.readSpace();
        int k = inf.readInt(1, n * n, "k"); inf.readEoln();
        set<pair<int, int>> cells;
        for (int i = 0; i < k; i++) {
            int r = inf.readInt(1, n, "r"); inf.readSpace();
            int c = inf.readInt(1, n, "c"); inf.readEoln();
            ensuref(cells.insert({r, c}).second, "twice");
        }"#;
    let rules = "n: 2..50, k: 1..n*n; repeat k { r, c: 1..n } distinct";
    assert_learns(body, rules, &[("n", 50), ("k", 2500)], "2 1\n1 1\n");
}

#[test]
fn single_characters_and_looking_ahead() {
    require!("cpp");
    let body = r#"char kind = inf.readChar();
        ensure(kind == 'x' || kind == 'y');
        inf.readEoln();
        inf.readInt(0, 99, "first");
        while (inf.curChar() == ' ') { inf.readSpace(); inf.readInt(0, 99, "next"); }
        inf.readEoln();"#;
    with_learnt(body, |shape| {
        let texts: HashSet<_> =
            (0..40).map(|seed| shape.generate(Recipe::Varied, 6, seed).unwrap().text).collect();
        let lines = |text: &String| {
            text.split_once('\n').map(|(kind, rest)| (kind.to_owned(), rest.split(' ').count()))
        };
        let kinds: HashSet<_> = texts.iter().filter_map(lines).collect();
        assert!(kinds.contains(&("x".into(), 7)) && kinds.contains(&("y".into(), 7)), "{kinds:?}");
        assert!(kinds.iter().all(|it| ["x", "y"].contains(&&*it.0)));
    });
}

/// Some random inputs.
fn random_texts(shape: &Shape) -> Vec<String> {
    let cases = (0..60).filter_map(|seed| shape.generate(Recipe::Varied, 1 + seed % 6, seed).ok());
    cases.map(|case| case.text).collect()
}

/// The sizes of the largest input with all of them at once, which the validator has accepted.
fn largest_sizes(shape: &Shape) -> Vec<i64> {
    shape.largest(&Settings::default(), 1 << 20, 1).expect("there is one").1.sizes
}

#[test]
fn numbers_get_all_their_decimals_and_bits() {
    require!("cpp");
    let body = r#"inf.readDouble(0, 1, "x"); inf.readSpace();
        inf.readStrictDouble(-1, 1, 0, 9, "y"); inf.readSpace();
        inf.readUnsignedLong(0ULL, -1ULL, "z"); inf.readEoln();"#;
    with_learnt(body, |shape| {
        let with =
            |style| shape.generate_with(&shape.settings(style).unwrap(), u64::MAX, 1).unwrap().text;
        assert_eq!(with("greatest"), "1 1 18446744073709551615\n");
        assert_eq!(with("1,z=0,rest(z)=0"), "0.010001 0.010000001 0\n");
        assert!(shape.case("0.001 -0.123456789 9223372036854775808\n").is_ok());
        assert_eq!(shape.gaps().unwrap().few_decimals, Some(("x".into(), 6)));
        // In its own units, `x` would be said to go up to 100.
        assert_eq!(shape.size_names(), ["z"]);
    });
}

#[test]
fn a_list_that_is_read_character_by_character() {
    require!("cpp");
    let by_looking = r#"inf.readChar('[');
        for (int count = 1;; count++) {
            string digits;
            while (isdigit(inf.curChar())) digits += inf.readChar();
            ensure(!digits.empty() && digits.size() <= 3 && digits[0] != '0');
            int x = stoi(digits);
            ensure(1 <= x && x <= 100);
            ensure(count <= 500);
            if (inf.curChar() != ',') break;
            inf.readChar();
        }
        inf.readChar(']'); inf.readEoln();"#;
    let by_taking = r#"int n = inf.readInt(1, 500, "n"); inf.readEoln(); inf.readChar('[');
        for (int i = 1; i <= n; i++) {
            int x = 0; char c;
            while (true) {
                c = inf.readChar();
                if (c == ',' || c == ']') break;
                ensure('0' <= c && c <= '9' && x < 1000);
                x = 10 * x + (c - '0');
            }
            ensure(1 <= x && x <= 100);
            if (i < n) ensure(c == ',');
            else ensure(c == ']');
        }
        inf.readEoln();"#;
    for body in [by_looking, by_taking] {
        with_learnt(body, |shape| {
            let has = |list: &str| random_texts(shape).iter().any(|text| text.contains(list));
            assert!(has("[1]") && has(",100]") && shape.hard_check().is_none());
            assert_eq!(largest_sizes(shape), [500]);
            let seen = shape.case(if body == by_taking { "2\n[2,10]\n" } else { "[2,10]\n" });
            let has_ten = |case: &Case| Ok(case.text.contains("10"));
            assert!(shape.shrink(&seen.unwrap(), has_ten).text.ends_with("[10]\n"));
        });
    }
}

#[test]
fn a_valid_input_is_grown_by_repeating_a_part() {
    require!("cpp");
    let claims = r#"int n = inf.readInt(1, 300, "n"); inf.readEoln();
        set<int> secrets; for (int it = 0; it < 60; it++) secrets.insert(it);
        for (int i = 0; i < n; i++) {
            int step = inf.readInt(2, 9); inf.readSpace();
            int rest = inf.readInt(0, step - 1); inf.readEoln();
            for (int it = 0; it < 60; it++) if ((it + 1) % step != rest) secrets.erase(it);
        }
        ensure(!secrets.empty());"#;
    with_learnt(claims, |shape| assert!(largest_sizes(shape)[0] >= 290));
    let formula = r#"string s = inf.readToken("[ab+]{1,99}", "s"); inf.readEoln();
        bool wants_name = true;
        for (char c : s) { ensure((c != '+') == wants_name); wants_name = !wants_name; }
        ensure(!wants_name);"#;
    with_learnt(formula, |shape| assert!(largest_sizes(shape)[0] >= 95));
}

#[test]
fn a_tree_of_letters_is_grown_node_by_node() {
    require!("cpp");
    let body = r#"int n = inf.readInt(1, 12, "n"); inf.readEoln();
        map<char, char> parent; set<char> described;
        for (int i = 0; i < n; i++) {
            char own = inf.readToken("[A-L]")[0];
            ensure(own < 'A' + n);
            ensure(described.insert(own).second);
            for (int side = 0; side < 2; side++) {
                inf.readSpace();
                char child = inf.readToken("[A-L.]")[0];
                if (child == '.') continue;
                ensure(child > 'A' && child < 'A' + n);
                ensure(parent.emplace(child, own).second);
            }
            inf.readEoln();
        }
        for (char at : described) {
            for (int steps = 0; steps < n && at != 'A'; steps++) at = parent[at];
            ensure(at == 'A');
        }"#;
    with_learnt(body, |shape| assert_eq!(largest_sizes(shape), [12]));
}

#[test]
fn lines_that_end_in_a_stop_reach_their_limit() {
    require!("cpp");
    let body = r#"for (int lines = 1;; lines++) {
            string s = inf.readLine("[^]+", "line");
            ensure(lines <= 3001);
            if (s == ".") break;
            int n = s.size();
            ensure(n >= 2 && n <= 40);
            ensure(s[n - 1] == '.');
            for (int i = 0; i < n - 1; i++) ensure(isalpha(s[i]) || s[i] == '(');
        }"#;
    with_learnt(body, |shape| {
        assert_eq!(largest_sizes(shape), [3000, 40]);
        assert!(shape.gaps().is_some_and(|it| it.unlimited.is_empty() && it.hard_check.is_none()));
    });
}

#[test]
fn an_inner_loop_is_named_for_what_it_reads_and_may_be_empty() {
    require!("cpp");
    let body = r#"int n = inf.readInt(1, 50, "n"); inf.readEoln();
        for (int i = 0; i < n; i++) {
            while (inf.readInt(-1, 9, "next") != -1) inf.readSpace();
            inf.readEoln();
        }"#;
    with_learnt(body, |shape| {
        assert_eq!(shape.gaps().unwrap().unlimited, ["count(next)"]);
        assert_eq!(shape.simplest(9)[0].text, "1\n-1\n");
    });
}

#[test]
fn a_rule_that_is_too_strict_sets_no_limit() {
    require!("cpp");
    let body = r#"int m = inf.readInt(1, 200, "m"); inf.readEoln();
        set<pair<int, int>> rungs;
        for (int i = 0; i < m; i++) {
            int row = inf.readInt(1, 30); inf.readSpace();
            int column = inf.readInt(1, 20); inf.readEoln();
            ensure(rungs.insert({row, column}).second);
        }
        for (auto [row, column] : rungs) ensure(!rungs.count({row, column + 1}));"#;
    with_learnt(body, |shape| {
        assert_eq!(shape.sizes_at_peaks(1 << 20, |_| true).max(), Some(vec![200]));
    });
}

#[test]
fn a_word_with_no_letter_twice_has_every_length() {
    require!("cpp");
    let body = r#"string s = inf.readLine("[a-z]{1,20}", "s");
        set<char> seen;
        for (char c : s) ensure(seen.insert(c).second);"#;
    with_learnt(body, |shape| {
        let longest = shape.largest(&shape.peaks(99)[0], 99, 1).unwrap().1.text;
        assert_eq!(longest.trim().chars().collect::<HashSet<_>>().len(), 20, "{longest}");
    });
}

#[test]
fn a_check_that_no_rule_satisfies_is_owned_up_to() {
    require!("cpp");
    let body = r#"int n = inf.readInt(1, 5000, "n"); inf.readEoln();
        auto a = inf.readInts(n, 0, 9, "a"); inf.readEoln();
        for (int i = 1; i < n; i++) ensure((a[i] * 7 + a[i - 1] * i) % 5 != 1);"#;
    with_learnt(body, |shape| {
        assert_eq!(shape.hard_check(), Some(7));
        assert!(shape.generate(Recipe::Varied, 4, 1).is_ok());
    });
}

#[test]
fn the_header_is_as_strict_as_testlib_is_documented_to_be() {
    require!("cpp");
    let problem = problem(
        r#"inf.readInt(-5, 50); inf.readSpace(); inf.readStrictReal(-1, 1, 1, 2); inf.readEoln();
        inf.readLine("id-([ac]|b{2})|[0-9]?1|[x y]\\ z");"#,
    );
    let trial = Trial::new(&problem, Options::default()).unwrap();
    let accepts = |input: &str| trial.run_validator(input).unwrap();
    for line in ["id-a", "id-bb", "71", "x z"] {
        assert!(accepts(&format!("-5 0.5\n{line}\n")), "{line}");
    }
    // Matching is greedy, and a space in a pattern counts only after a backslash.
    for line in ["id-b", "1", "  z", "id-a ", "id-a\r", "id-a\n"] {
        assert!(!accepts(&format!("-5 0.5\n{line}\n")), "{line}");
    }
    for first in [
        "51 0.5", "05 0.5", "-0 0.5", "+5 0.5", "5  0.5", " 5 0.5", "5 1", "5 .5", "5 0.555",
        "5 -0.0", "5 1.01",
    ] {
        assert!(!accepts(&format!("{first}\nid-a\n")), "{first}");
    }
    assert!(!accepts("-5 0.5\nid-a"));
}

#[test]
fn a_read_behind_one_value_is_found_or_owned_up_to() {
    require!("cpp");
    let body = |test: &str| {
        format!(
            "int x = inf.readInt(1, 200);\nif ({test}) {{ inf.readSpace();\ninf.readInt(1, 1000, \"y\"); }}\ninf.readEoln();"
        )
    };
    with_learnt(&body("x == 137"), |shape| assert_eq!(shape.setting_names(), ["x", "y"]));
    with_learnt(&body("x * x == 18769"), |shape| {
        assert!(shape.hard_check() == Some(7) && shape.every_input(100_000).is_none());
    });
}

#[test]
fn a_length_is_limited_by_any_kind_of_check_or_else_assumed() {
    require!("cpp");
    for (check, most, is_assumed) in [
        (r#"if (s.size() > 20000) quitf(_fail, "long");"#, 20000, false),
        ("assert(s.size() < 20000);", 19999, false),
        ("", 1000, true),
    ] {
        with_learnt(&format!("string s = inf.readLine(\"[a-z]+\");\n{check}"), |shape| {
            assert_eq!(
                (shape.largest_size(), !shape.gaps().unwrap().unlimited.is_empty()),
                (most, is_assumed)
            );
        });
    }
}

#[test]
fn repairs_do_not_grow_an_input_that_never_ends() {
    require!("cpp");
    let problem = problem("for (;;) ensure(inf.readLine().size() * 2 == 7);");
    assert!(Trial::new(&problem, Options::default()).unwrap().shape().is_none());
}

#[test]
#[ignore = "slow"]
fn the_bound_of_a_number_that_is_read_as_a_word_is_no_length() {
    require!("cpp");
    for bound in ["100000000", "1000000000000"] {
        let body = format!(
            r#"string s = inf.readToken(); long long x = stoll(s); inf.readEoln();
            ensuref(x >= -{bound}LL && x <= {bound}LL && to_string(x) == s, "x");"#
        );
        with_learnt(&body, |shape| {
            let inputs =
                Vec::from_iter((0..9).flat_map(|seed| shape.generate(Recipe::Varied, 5, seed)));
            assert!(
                !inputs.is_empty() && inputs.iter().all(|it| it.text.trim().parse::<i64>().is_ok())
            );
        });
    }
}

#[test]
fn an_interruption_ends_a_validator_that_hangs() {
    require!("cpp");
    let body = r#"int n = inf.readInt(1, 1000000000, "n"); inf.readEoln();
        for (volatile bool hangs = n * 7LL % 1000003 == 999; hangs;) {}"#;
    with_learnt(body, |shape| {
        // Its run is allowed two seconds, and so would be asked about a hundred times as often.
        let asked = std::rc::Rc::new(std::cell::Cell::new(0));
        let counter = asked.clone();
        let is_stopped = move || counter.replace(counter.get() + 1) >= 3;
        assert!(interruptible(is_stopped, || shape.case("571573\n")).is_err());
        assert!((4..10).contains(&asked.get()) && shape.case("5\n").is_ok());
    });
}

#[test]
fn a_refusal_has_its_place_in_the_input_and_what_was_allowed() {
    require!("cpp");
    let body = r#"int n = inf.readInt(1, 9, "n"); inf.readSpace(); inf.readToken("[a-f]{2,3}", "s");
        inf.readEoln(); ensuref(inf.readInt(0, 5) <= n, "k"); inf.readEoln();"#;
    with_learnt(body, |shape| {
        for (input, said) in [
            (
                "10 ab\n1\n",
                "1:1: the validator refuses this value of n; the validator expects a whole number from 1 to 9",
            ),
            (
                "1 abz\n1\n",
                "1:3: the validator refuses this value of s; the validator expects a text of 2 to 3 characters, each of them a-f",
            ),
            ("1\n", "1:2: the validator expects a space"),
            ("1 ab\nx\n", "2:1: the validator expects a whole number"),
            ("1 ab\n2\n", "2:1: the validator refuses this input, by the check in line 6"),
            ("1 ab\n1\n1\n", "3:1: the validator expects the end of the input"),
        ] {
            let refusal = shape.case(input).unwrap_err().to_string();
            assert!(refusal.starts_with(said), "{refusal}");
        }
    });
}

#[test]
fn few_inputs_are_all_listed_also_under_a_learnt_rule() {
    require!("cpp");
    let body = "int n = inf.readInt(4, 1000, \"n\");\nensure(n % 4 == 0); inf.readEoln();";
    with_learnt(body, |shape| assert_eq!(shape.every_input(100_000).unwrap().count(), 250));
}
