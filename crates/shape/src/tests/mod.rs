//! Reading, generating, enumerating and shrinking, held together on every feature of the language.

mod looking_back;
mod strings;
mod trees;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use crate::{Case, Dictionary, Recipe, Settings, Shape, interruptible};

const BALLOONS: &str = "n: 1..1000; notes[n]: -n..n except 0";

const SHAPES: &[&str] = &[
    BALLOONS,
    "repeat 4 { teeth: [01]{8} }; k: 1..100; repeat k { gear: 1..4, direction: -1 | 1 }",
    "n: 1..200000, m: 0..10^9; a[n]: 1..10^9 distinct; word: [a-z]{1..n}",
    "n: 0..50; a[n]: -2^63..2^63-1 sorted; b[n]: 1..60 | 100 distinct sorted; s: [()]{2*n}",
    "n: 1..99; p[n]: permutation; repeat n { x: 1..200 distinct, y: 0..5 sorted }",
    "h: 1..30, w: 1..30; grid[h][w]: 0..9; repeat h { row: [.#]{w} }; tiles[h][w]: permutation",
    "n: 2..500, q: 1..500; repeat q { l: 1..n, r: l+1..n }",
    "s: [ab]{1..40}; l: 1..len(s), r: l..len(s); words[3]: [a-c]{1..4}",
    "t: 1..100; repeat t { n: 1..300 total 300; a[n]: 0..9 }",
    "n: 1..40; a[n]: 1..50 total 60",
    "q: 1..60; repeat q { one of { \"push\", x: -9..9; op: pop | top; 3, k: 0..3, a[k]: 1..2 } }",
    "n: 1..30; repeat i in 1..n { row[i]: 0..i }; repeat i in 2..n { parent: 1..i-1 }",
    "n: 1..300; w[n]: 1..9; repeat n-1 { u: 1..n, v: 1..n, cost: 1..9 } as tree",
    "n: 1..40, m: 0..n*(n-1)/2; repeat m { u: 1..n, v: 1..n } as simple graph",
    "n: 2..40, m: 1..99; repeat m { u: 0..n-1, v: 0..n-1 } as connected simple ordered graph",
    "n: 1..40, m: 0..99; repeat m { u: 1..n, v: 1..n } as simple directed graph",
    "n: 1..40, m: n-1..99; repeat m { u: 1..n, v: 1..n } as connected dag",
    "t: 1..5; repeat t { n: 2..9, m: 1..9; repeat m { u: 1..n, v: 1..n } as connected graph }; 0, 0",
    "n: 1..5000, k: 1..n",
    "repeat 1..50 { a, b: 0..9 }",
    "repeat 1..9 { w, h: 1..9; map[h][w]: 0..1 }; 0 0",
    "t: 1..3; repeat t { n: 2..9; repeat 0..9 { u, v: 1..n } as simple graph; -1, -1 }",
    "repeat 0..9 { s: [A-Z]{4..6} distinct; one of { push x: 1..9; pop } }; 'END'",
    "n: 1..50; repeat n { x, y: -10.00..10 }; p[n]: 0.001..n distinct sorted",
    "n: 1..40; repeat n { s: [ab]{1..6} distinct }; codes[min(n, 9)]: [x-z]{2} distinct",
    "t: 1..3; repeat t { h, w: 1..40; grid[h][w]: [.#] once [SE] }",
    "n: 1..99; repeat n-1 { parent, child: 1..n } as rooted tree",
    "n: 1..99; parent[i in 2..n]: 1..i-1; last: 1..n",
    "n: 2..30, m: 1..99; repeat m { u: 1..n, v: u+1..n } as dag",
    "n: 1..10^6, need: 1..2*10^9; h[n]: 0..10^9; where sum(h) >= need",
    "n: 2..20; a[n][n]: 0..9; where count(a, 9) == 1; where a[1][1] == 0 and a[n][n] != 9",
    "n: 2..300; a[n]: 1..9; where n % 2 == 0",
    "n: 1..50, k: 1..n*n; repeat k { r, c: 1..n } distinct",
    "n: 2..50, k: 1..n; repeat k { l: 1..n, r: l..n; where l != r } distinct",
    "t: 1..9; repeat t { n: 1..99, s: n..500; a[n]: 1..500; where sum(a) == s }",
    "n: 1..99; repeat n { s: [a-z]{1..99} }; where sum(len(s)) <= 200",
    "s: [abc]{3..99}; where distinct(s) == 3",
    "q: 1..99; repeat q { op: add | ask, x: 1..9 }; where 1 <= count(op, ask) <= 3",
    "a, b: 1..10^9; where gcd(a, b) == 1 and not a == b or a == 1",
    "s: [0-9]{1..99}; where s[1] != '0' || len(s) == 1",
    "h, w: 2..30; g[h][w]: [.#SE]; where count(g, 'S') == 1; where count(g, 'E') = 1",
    "n: 1..30; a[n]: -50..50 distinct sorted descending; k: -99..99; where k > max(a)",
    "n: 1..9; repeat n { line: [a-z ()]{1..30} }; k: 1..9",
    "n: 1..9; lines[n]: [a ]{0..5}; g[2][n]: [ #]",
    "repeat 1..9 { line: [a .]{2..9}; where line[len(line)] == '.' }; '.'",
    "t: 1..5; repeat t { n: 0..9; x[n]: -9..9 as '[1,2,3]' }",
    "n: 0..9; x[n]: [a-c]{1..3} as '1, 2, 3'; y[2]: 0..9 as '(1 2 3)'",
    "n: 0..40; a[n]: -9..9 | null; b[2]: null | [ab]{1..3} | '+' as '[1,2,3]'",
    "n: 0..3; a[n]: 1..9; s: f'{[a]{0..3}}'; g[2][n]: [.#]; t: [a ]{0..3}; b[n]: 1..9",
    "x, y, z: 1..5; a[x][y][z]: 0..9",
    "n: 0..300; root[n]: -100..100 as binary tree; head[n]: 1..9 as linked list",
    "k: 1..4; repeat k { n: 0..40; t[n]: -50..50 as binary search tree }",
    "n: 1..99; t[n]: 1..99 distinct as full binary tree; u[n]: 1..3 sorted as complete tree",
    "n: 0..99; t[n]: [ab]{1..3} as perfect tree; where n != 1",
    "q: 1..30; open s: [a ]{0..3}, x: 1..9; repeat q { next x: 1..9 }; close",
    "n, m: 1..30; names[n]: [a-c]{1..3} distinct; votes[m]: names; k: 1..9; best: votes",
    "n: 1..30; a[n]: -3..3; b[n]: permutation of a; m: 0..n; c[m]: subsequence of a; k: a; x: 0..abs(k)",
    "n: 2..30; a[n]: 0..99 distinct; m: 1..n; repeat m { x: a distinct, y: a; where x != y }",
    "s: [a-d]{1..20}; t: permutation of s; p: subsequence of s; c: from s; all[2]: permutation of s",
    "n: 1..20; all[n]: [ab]{1..5} distinct; boss[i in 1..n]: from all[1..i-1] | '-'",
    "n: 2..9; ids[n]: [a-z]{1..4} distinct; m: 1..30; log[m]: '{a: ids} {b: ids}'; where a != b",
    "today: '2000.01.01'..'2022.12.28'; n: 1..26; terms[n]: '{kind: [A-Z] distinct} {1..100}'
     m: 1..9; seen[m]: '{d: 2000.01.01..today} {kind}'; where day(d) <= 28",
    "end: 00:00:01..99:59:59; n: 1..30; logs[n]: '{s: 00:00:00..end-1 sorted}-{s+1..end}' distinct",
    "n: 1..20; s[n]: '{w[1..4]: [ab]{1..3}}'; ip: '{p[4]: 0..255 as '1.2.3'}'; t: f'{[ab]{0..3}}'",
    "darts: '{r[3]: f'{0..10}{S | D | T}{'' | '*' | '#'}' as '123'}'; k: 1..9; f: f'{[ab]{k}}{[ab]{1..2}}'",
    "n: 1..20; ops[n]: 'C' | '+' | -99..99 | 'SET {r: 1..9} {[a-z]{1..2}}'; city: 'New York' | Seoul",
    "n: 1..30; w[n]: [가-힣]{1..4} distinct sorted; g[2][n]: [가나a] once [끝]; s: [가나 ]{0..9}",
    "n: 1..30; w[n]: [ba]{1..4} sorted descending; order: [A-F]{1..9} distinct; v[n]: [a-e]{3} sorted letters",
    "m: 1..20; l[m]: 1..9; d[i in 1..m]: 1..l[i]; k: 0..sum(l) - max(d); repeat i in 1..len(l) { r[l[i]]: 0..1 }",
    "s: [a-z]{1..30}; ban: [a-z]{1..5} distinct; where disjoint(s, ban)",
    "n, m: 1..30; a[n]: 1..99; b[m]: 1..99 distinct; where b not in a; x: 1..99; where x in a",
    "n: 1..20; w[n]: [a-zK]{1..3}; where count(w, 'Kim') == 1; t: [a-z]{1..3}; where t not in w",
    "n: 1..12; g[n][n]: 0..9; where g[i][j] == g[j][i] for i in 1..n, j in 1..n; where g[i][i] == 0 for i in 1..n",
    "n: 1..30; a[n]: 0..999; where a % 100 == 0; where a != previous(a); where any(a == 0)",
    "n: 1..40; repeat n { s, e: 0..200; where previous(e) < s < e }",
    "h, w: 1..9; g[h][w]: 0..99; where g[i][j] < g[i][j+1] for i in 1..h, j in 1..w-1
     where g[i][j] <= g[i+1][j] for i in 1..h-1, j in 1..w",
    "n: 1..40; repeat n { d: -1 | 1; where sum(d) >= 0 }",
    "q: 1..60; repeat q { one of { pop where count(push) > count(pop); push x: 1..9 distinct
                                   get i: 0..count(push)-count(pop)-1 } }; where count(push) >= 1",
    "q: 1..60; repeat q { one of { get key: set.key, t: 1..999 distinct sorted; del key: set.key once
                                   set key: [ab]{1..2}, t: 1..999 distinct sorted } }",
];

fn shape(text: &str) -> Shape {
    Shape::parse(text).unwrap()
}

fn shapes() -> impl Iterator<Item = Shape> {
    SHAPES.iter().copied().map(shape)
}

fn random_cases(shape: &Shape, seeds: u64) -> impl Iterator<Item = Case> {
    (0..seeds).map(|seed| {
        let recipe =
            [Recipe::Varied, Recipe::Varied, Recipe::Full, Recipe::Plain][seed as usize % 4];
        shape.generate(recipe, [1, 2, 3, 5, 9, 20, 70][seed as usize % 7], seed).unwrap()
    })
}

/// Reading accepts it, and building what was read gives it back.
#[track_caller]
fn assert_valid(shape: &Shape, case: &Case) {
    assert_eq!(shape.case(&case.text).as_ref(), Ok(case), "{}", shape.source());
    let tokens = case.text.split_whitespace().count();
    assert!(shape.reads_lines || case.weight.tokens as usize == tokens);
}

fn numbers(case: &Case) -> Vec<i64> {
    case.text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// What each of several random failing inputs shrinks to.
fn minima(text: &str, size: u64, fails: impl Fn(&[i64]) -> bool) -> HashSet<String> {
    let shape = shape(text);
    let cases = (0..400).map(|seed| shape.generate(Recipe::Varied, size, seed).unwrap());
    let failing = cases.filter(|case| fails(&numbers(case))).take(6);
    failing.map(|case| shape.shrink(&case, |case| Ok(fails(&numbers(case)))).text).collect()
}

fn only(text: &str) -> HashSet<String> {
    HashSet::from([text.to_owned()])
}

#[test]
fn every_generated_input_is_valid() {
    for shape in shapes() {
        let simplest = shape.simplest(100);
        assert!(!simplest.is_empty(), "{}", shape.source());
        random_cases(&shape, 150).chain(simplest).for_each(|case| assert_valid(&shape, &case));
    }
}

#[test]
fn every_shrinking_step_and_neighbour_is_valid() {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    for shape in shapes() {
        for case in random_cases(&shape, 6) {
            let mut best = case.weight;
            let shrunk = shape.shrink(&case, |candidate| {
                assert_valid(&shape, candidate);
                assert!(candidate.weight <= best);
                let fails = hasher.hash_one(&candidate.text) % 7 == 0;
                best = if fails { candidate.weight } else { best };
                Ok(fails)
            });
            assert_eq!(shrunk.weight, best);
            shape.neighbours(&case).take(40).for_each(|(near, _)| assert_valid(&shape, &near));
        }
    }
}

#[test]
fn where_everything_fails_shrinking_ends_at_the_fewest_tokens() {
    for shape in shapes() {
        let fewest = shape.simplest(100)[0].weight.tokens;
        for case in random_cases(&shape, 7) {
            let shrunk = shape.shrink(&case, |_| Ok(true));
            assert!(shrunk.weight.tokens <= fewest, "{} gave {shrunk:?}", shape.source());
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_input_at_the_size_asked_for() {
    let shape = shape(BALLOONS);
    let case = |size, seed| shape.generate(Recipe::Plain, size, seed).unwrap();
    assert_eq!(case(50, 1), case(50, 1));
    assert_ne!(case(50, 1), case(50, 2));
    assert_eq!((case(50, 1).sizes, case(u64::MAX, 1).sizes), (vec![50], vec![1000]));
    assert_eq!((shape.size_names(), shape.largest_size()), (vec!["n".to_owned()], 1000));
}

#[test]
fn the_simplest_inputs_hold_every_tiny_one() {
    let simplest = shape(BALLOONS).simplest(300);
    let of_size = |size| simplest.iter().filter(|case| case.sizes == [size]).count();
    assert_eq!([1, 2, 3].map(of_size), [2, 16, 216]);
    assert_eq!(simplest[0].text, "1\n1\n");
}

#[test]
fn a_shape_with_no_input_says_which_value_is_stuck() {
    let error = shape("n: 5..9; a[n]: 1..4 distinct").generate(Recipe::Varied, 5, 0).unwrap_err();
    assert_eq!((error.message().id(), error.spot().unwrap().marked.as_str()), ("no-value", "a"));
    let error = shape("a[10^9]: 1..4").generate(Recipe::Varied, 5, 0).unwrap_err();
    assert_eq!(error.message().id(), "too-large");
    let long_words = shape(&format!("repeat 10^6 {{ '{}' }}", "a".repeat(9999)));
    assert_eq!(long_words.generate(Recipe::Varied, 0, 0).unwrap_err().message().id(), "too-large");
}

#[test]
fn a_count_is_lowered_with_the_values_that_it_bounds() {
    let found = minima(BALLOONS, 500, |input| input[1..].iter().any(|&note| note <= -10));
    assert_eq!(found, only("10\n1 1 1 1 1 1 1 1 1 -10\n"));
}

#[test]
fn an_overflowing_sum_shrinks_to_three_values() {
    let overflows = |input: &[i64]| input[1..].iter().sum::<i64>() > i32::MAX.into();
    let found = minima("n: 1..10^5; a[n]: 1..10^9", 2000, overflows);
    assert_eq!(found, only("3\n147483648 1000000000 1000000000\n"));
}

#[test]
fn many_test_cases_shrink_to_one() {
    let text = "t: 1..50; repeat t { n: 1..20; a[n]: 0..99 }";
    assert_eq!(minima(text, 20, |input| input.contains(&77)), only("1\n1\n77\n"));
}

#[test]
fn a_tree_shrinks_to_the_vertex_that_matters() {
    let has_a_hub = |input: &[i64]| {
        input[1..].iter().any(|hub| input[1..].iter().filter(|&end| end == hub).count() >= 4)
    };
    let found = minima("n: 1..99; repeat n-1 { u: 1..n, v: 1..n } as tree", 60, has_a_hub);
    assert_eq!(found, only("5\n1 2\n1 3\n1 4\n1 5\n"));
}

#[test]
fn the_first_neighbour_makes_the_least_simple_value_one_step_simpler() {
    let shape = shape(BALLOONS);
    let (near, edit) = shape.neighbours(&shape.case("3 1 -3 1").unwrap()).next().unwrap();
    assert_eq!(near.text, "3\n1 -2 1\n");
    assert_eq!([edit.place.to_string(), edit.from, edit.to], ["notes[2]", "-3", "-2"]);
}

#[test]
fn each_rule_refuses_what_breaks_it_and_lays_out_what_keeps_it() {
    let long_grid = format!("{}S. .S", ".. ".repeat(38));
    for (text, good, bad, id) in [
        ("x[2]: 0.00..1", "0.50 1.00\n", "0.5 0.125", "malformed"),
        ("x: 0.00..1", "0.00\n", "-0.01", "out-of-range"),
        ("s[2]: [ab]{1..2} distinct", "a ab\n", "ab ab", "repeated"),
        ("g[2][2]: [.] once [SE]", ".S\nE.\n", ".S ..", "no-letter"),
        (
            "g[40][2]: [.] once [S]",
            &("S.\n".to_owned() + &"..\n".repeat(39)),
            &long_grid,
            "second-letter",
        ),
        ("repeat 2 { u, v: 1..3 } as rooted tree", "3 2\n1 3\n", "1 2 3 2", "graph-not-from-root"),
        ("repeat 2 { u, v: 1..3 } as rooted tree", "1 2\n1 3\n", "2 1 2 3", "graph-not-from-root"),
        ("p[i in 2..4]: 1..i-1", "1 2 2\n", "1 3 1", "out-of-range"),
    ] {
        assert_eq!(shape(text).case(&good.replace('\n', " ")).unwrap().text, good);
        assert_eq!(shape(text).case(bad).unwrap_err().message().id(), id, "{text}");
    }
}

#[test]
fn a_number_that_counts_nothing_reaches_the_end_of_its_range() {
    let shape = shape("n: 1..10^18");
    let mut cases = (0..200).map(|seed| shape.generate(Recipe::Varied, 9, seed).unwrap());
    assert!(cases.any(|case| numbers(&case) == [10i64.pow(18)]));
}

#[test]
fn the_largest_size_allows_for_a_bound_that_falls() {
    assert_eq!(shape("h: 1..100, w: 1..10^6/h; g[h][w]: 0..1").largest_size(), 1_000_000);
}

#[test]
fn each_uncounted_repeat_is_a_size_of_its_own() {
    let shape = shape("repeat 1..9 { a: 1..9 }; -1; repeat 1..5 { b: 1..9 }");
    assert_eq!(shape.size_names(), ["rounds", "rounds2"]);
    assert_eq!(shape.case("1 2 −01 3").unwrap().sizes, [2, 1]);
}

#[test]
fn a_ceiling_never_lowers_a_bound() {
    let mut shape = shape(BALLOONS);
    shape.raise_ceiling("n", 2);
    assert_eq!(shape.largest_size(), 1000);
}

#[test]
fn sorted_values_under_a_total_reach_the_size_asked_for() {
    let case = shape("n: 1..9; a[n]: 1..10^9 sorted total 100").generate(Recipe::Plain, 5, 1);
    assert_eq!(case.unwrap().sizes, [5]);
}

#[test]
fn every_extreme_mutated_and_scaled_input_is_valid_and_settings_read_back() {
    let dictionary = Dictionary { numbers: vec![-7, 99], words: vec!["ab".into(), "S.".into()] };
    for shape in shapes() {
        let tweaks = (0..20).map(|seed| shape.tweak(&Settings::default(), seed));
        let all = [shape.peaks(2000), shape.styled(), shape.extremes(), tweaks.collect()].concat();
        assert!(shape.largest(&all[0], 2000, 1).is_some(), "{}", shape.source());
        for settings in all {
            assert_eq!(shape.settings(&settings.to_string()).as_ref(), Some(&settings));
            let Some((size, case)) = shape.largest(&settings, 2000, 1) else { continue };
            assert_valid(&shape, &case);
            assert_eq!(shape.generate_with(&settings, size, 1).as_ref(), Ok(&case));
            let values = shape.read(case.text.as_str()).unwrap();
            assert_eq!(values.scaled(1.0).unwrap().case, case);
            values.scaled(0.3).iter().for_each(|scaled| assert_valid(&shape, &scaled.case));
        }
        let cases: Vec<_> = random_cases(&shape, 200).collect();
        for (pair, seed) in cases.windows(2).zip(0..) {
            let mutated = shape.mutate(&pair[0], &pair[1], &dictionary, seed);
            mutated.iter().for_each(|case| assert_valid(&shape, case));
        }
    }
}

#[test]
fn sizes_peak_together_or_else_in_turn() {
    const BYTES: u64 = 1_000_000;
    for (text, wanted) in [
        ("t: 1..100; repeat t { n: 1..500; a[n]: 1..9 }", &[[100, 500]][..]),
        ("h, w: 1..900; g[h][w]: [.#]", &[[900, 900]]),
        ("t: 1..999; repeat t { n: 1..5000 total 5000; a[n]: 1..9 }", &[[999, 4002], [1, 5000]]),
        ("h: 1..100, w: 1..10^4/h; g[h][w]: 0..1", &[[100, 100], [1, 10_000]]),
        ("h, w: 1..10^5; g[h][w]: [.#]", &[[1000, 1000], [100_000, 9], [10, 100_000]]),
        ("n: 3..9, q: 1..5000; repeat q { l: 1..n, m: l+1..n, r: m+1..n }", &[[9, 5000]]),
        ("k: 1..500, n, m: 1..k; a[n][m]: 1", &[[500, 500]]),
        ("n: 1..9, m: 0..99; repeat m { u, v: 1..n } as simple graph", &[[9, 36]]),
    ] {
        let shape = shape(text);
        let peak = |settings| Some(shape.largest(&settings, BYTES, 1)?.1.sizes);
        let peaks: Vec<_> = shape.peaks(BYTES).into_iter().filter_map(peak).collect();
        assert!(wanted.iter().all(|sizes| peaks.contains(&sizes.to_vec())), "{text}: {peaks:?}");
    }
}

#[test]
fn a_sweep_fills_a_field_and_a_chain_is_a_path() {
    let text = |source, style| {
        let shape = shape(source);
        shape.generate_with(&shape.settings(style).unwrap(), 9, 1).unwrap().text.replace('\n', ";")
    };
    let cells = "m: 1..2, n: 1..3; repeat m*n { x: 1..m, y: 1..n }";
    assert_eq!(text(cells, "sweep"), "2 3;1 1;2 1;1 2;2 2;1 3;2 3;");
    assert_eq!(text("n: 1..4; repeat n-1 { u, v: 1..n }", "chain"), "4;1 2;2 3;3 4;");
    assert_eq!(text("a[2]: 1..9; s: [()]{4}", "halves,a=7"), "7 7;(());");
    assert_eq!(text("a[5]: 1..9; s: [a-c]{6}", "nested"), "1 4 7 4 1;abccba;");
}

#[test]
fn every_input_is_every_text_that_reads() {
    for text in [
        "n: 0..3; a[n]: -1..2 distinct",
        "n: 1..3; p[n]: permutation",
        "l: 0..3, r: l+1..3",
        "repeat 1..3 { one of { 1 x: 0..1; 2 } }",
        "repeat 2 { u, v: 1..3 } as tree",
    ] {
        let shape = shape(text);
        let mut texts = vec![String::new()];
        for len in 0..6 {
            let longer = texts.iter().filter(|text| text.split_whitespace().count() == len);
            let longer: Vec<_> =
                longer.flat_map(|text| (-1..=3).map(move |it| format!("{text} {it}"))).collect();
            texts.extend(longer);
        }
        let valid = texts.iter().flat_map(|text| shape.case(text)).map(|case| case.text);
        let listed: Vec<_> = shape.every_input(10_000).unwrap().map(|case| case.text).collect();
        let valid: HashSet<_> = valid.collect();
        assert_eq!((listed.len(), HashSet::from_iter(listed)), (valid.len(), valid), "{text}");
    }
    assert!(shape(BALLOONS).every_input(10_000).is_none());
}

#[test]
fn a_size_keeps_its_sign_and_takes_both() {
    let shape = shape("a: -1000..1000");
    assert_eq!(shape.case("-7").unwrap().sizes, [-7]);
    assert!(random_cases(&shape, 50).any(|case| case.sizes == [-70]));
}

#[test]
fn one_test_case_gets_the_whole_grid_where_many_are_too_long() {
    let shape = shape("t: 1..10; repeat t { h, w: 1..900; g[h][w]: [.#] }");
    let peak = |settings| Some(shape.largest(&settings, 1_000_000, 1)?.1.sizes);
    assert!(shape.peaks(1_000_000).into_iter().filter_map(peak).any(|it| it == [1, 900, 900]));
}

#[test]
fn conditions_agree_with_plain_code_on_every_small_input() {
    type Holds = fn(&[i64]) -> bool;
    let conditions: [(&str, Holds); 8] = [
        ("n == 1 or a[1] != a[2]", |a| a.len() == 1 || a[0] != a[1]),
        ("sum(a) >= 2*n", |a| a.iter().sum::<i64>() >= 2 * a.len() as i64),
        ("count(a, 3) == 1 or n == 1", |a| {
            a.iter().filter(|&&it| it == 3).count() == 1 || a.len() == 1
        }),
        ("count(a % 2 != 0) < 2 and not n == 2", |a| {
            a.iter().filter(|&&it| it % 2 != 0).count() < 2 && a.len() != 2
        }),
        ("a[1] < a[n] <= 2", |a| a[0] < a[a.len() - 1] && a[a.len() - 1] <= 2),
        ("max(a) - min(a) = distinct(a)", |a| {
            a.iter().max().unwrap() - a.iter().min().unwrap()
                == a.iter().collect::<HashSet<_>>().len() as i64
        }),
        ("gcd(a) == 1", |a| [2, 3].iter().all(|prime| a.iter().any(|it| it % prime != 0))),
        ("sum(abs(a) * a) != 0", |a| a.iter().map(|it| it.abs() * it).sum::<i64>() != 0),
    ];
    let plain = "n: 1..4; a[n]: -1..3";
    let texts = |shape: &Shape| {
        shape.every_input(10_000).unwrap().map(|case| case.text).collect::<HashSet<_>>()
    };
    for (condition, holds) in conditions {
        let ruled = shape(&format!("{plain}; where {condition}"));
        let is_valid = |text: &String| holds(&numbers(&Case::shapeless(text.clone()))[1..]);
        let (valid, invalid): (HashSet<_>, HashSet<_>) =
            texts(&shape(plain)).into_iter().partition(is_valid);
        assert_eq!(texts(&ruled), valid, "{condition}");
        assert!(valid.iter().all(|text| ruled.read(&**text).is_ok()), "{condition}");
        assert!(invalid.iter().all(|text| ruled.read(&**text).is_err()), "{condition}");
    }
}

#[test]
fn a_condition_does_not_keep_inputs_small() {
    for (text, sizes) in [
        ("n: 1..10^5, need: 1..2*10^9; h[n]: 0..10^9; where sum(h) >= need", &[100_000][..]),
        ("n: 1..10^5; a[n]: 0..10^9; where sum(a) == 10^6", &[100_000]),
        ("n: 2..300; a[n][n]: 0..9; where count(a, 9) == 1", &[300]),
        ("n: 2..3001; a[n]: 1..9; where n % 2 == 0", &[3000]),
        ("n: 1..50, k: 1..n*n; repeat k { r, c: 1..n } distinct", &[50, 2500]),
        ("q: 1..10^5; repeat q { a, b: 1..10^9; where gcd(a, b) == 1 }", &[100_000]),
        ("n: 2..50; a[n][n]: 0..2; where count(a, 1) <= 2*n; where 1 <= count(a, 2) <= 13", &[50]),
        ("n: 2..300; g[n][n]: [.#SE]; where count(g, 'S') == 1; where count(g, 'E') == 1", &[300]),
    ] {
        let shape = shape(text);
        for settings in [Settings::default(), shape.styled().swap_remove(0)] {
            let (_, case) = shape.largest(&settings, 1 << 26, 1).unwrap();
            assert_valid(&shape, &case);
            assert_eq!(case.sizes, sizes, "{text} {settings}");
        }
    }
}

#[test]
fn a_line_is_read_whole_and_a_list_by_its_signs() {
    let lines = shape("n: 1..9; repeat n { line: [a .]{0..9} }");
    assert_eq!(lines.case("3 \r\n a. \r\n\r\na a").unwrap().text, "3\n a. \n\na a\n");
    let closed = shape("repeat 1..9 { line: [a .]{2..9} }; '.'");
    assert_eq!(closed.case(" .\n.\n\n").unwrap().sizes, [1, 2]);
    let list = shape("n: 0..9; a[n]: -9..9 as '[1,2,3]'");
    assert_eq!(list.case("2\n [ 1, -2 ] \n").unwrap().text, "2\n[1,-2]\n");
    assert_eq!(list.case("0\n[]").unwrap().text, "0\n[]\n");
    for (input, id, column) in [
        ("2\n1 2", "not-a-list", 1),
        ("2\n[1]", "list-length", 1),
        ("2\n[1,10]", "out-of-range", 4),
    ] {
        let error = list.read(input).unwrap_err();
        assert_eq!((error.message().id(), error.spot().unwrap().position.column), (id, column));
    }
}

#[test]
fn a_slip_gets_the_spelling_that_was_meant() {
    for (text, words) in [
        ("N: 1..9; a[2N]: 1..9", "2*N"),
        ("op: U+ | U-", "\"U+\""),
        ("n: 1..9; a[n]: 1..9; k: 1..a", "sum(a)"),
        ("d: L | R; e: 1..2; where d == e", "only with another word"),
        ("t: [0-2][0-9]:[0-5][0-9]", r#""00:00".."23:59""#),
        ("t: HH:MM", r#""00:00".."23:59""#),
        ("d: '2021.02.30'..'2022.01.01'", "real times"),
        ("a[1..100]: 1..9", "n: 1..100; a[n]"),
        ("n: 1..9; a[1..n]: 1..9", "as in a[n]"),
        ("a[3]: 1..9; where a[i] != a[i+1] for i in 0..1", "count from 1"),
        ("a[3]: 1..9; where distinct(a)", "1..9 distinct"),
        ("a[3]: 1..9; where sorted(a)", "distinct sorted"),
        ("s: [ab]{1..9}; where s.length > 2", "len(s)"),
        ("a[3]: 1..9 or null", "1..9 | null"),
        ("a[3]: 1..9 | X", r#""X""#),
        ("a[3]: 1..9 unique", "distinct"),
        ("s: [a-z]{1..9}; t: [a-z]{1..3} except s", "disjoint(a, b)"),
        ("s: [a-z]{1..9}; t: [a-z]{1..3}; where t in s", "letters(p) in s"),
        ("s, t: [a-z]{1..9}; where s < t", "equal or not"),
        ("a[3]: 1..9; where a[i] < a[i+1]", "for i in 1..n-1"),
        ("a[3]: 1..9; b[2]: 1..9; n: 1..9; c[n]: 1..9; where a != c", "disjoint(a, b)"),
        ("repeat 3 { t: previous(t)+1..99 }", "where t > previous(t)"),
        ("root: TreeNode", "as binary tree"),
        ("repeat 3 { one of { put k: 1..9; get k: 1..9; del x: 1..9 where x in k } }", "get.k"),
        ("repeat 6 { one of { push x: 1..9; pop x: 1..9 } }; where sum(x) <= 6", "its own name"),
        ("repeat 1..5 { s: [a-z ]{1..5} }; 0, 0", "where this repeat ends"),
        ("a[3]: 1..9; where sum(x) < 9 for x in a", "is one item"),
        ("a[3], b[3]: 1..9; where count(a, x) == b for x in a", "is one item"),
        ("a[3]: 1..9; where count(a > previous(x)) < 2 for x in a", "is one item"),
        ("a[3]: 1..9; where a[i] > 1 for x in a, i in 1..count(a, x)", "is one item"),
        ("a[3]: 1..9 | null; where count(a > x) < 2 for x in a", "is one item"),
        ("w[3]: [ab]{1..3}; where count(x, 'a') == 1 for x in w", "is one item"),
        ("w[3]: [ab]{1..3}; where 'a' in x for x in w", "is one item"),
        ("w[2]: [ab]{2..4}; where count(b, 'a') == 0 for b in w", "in a repeat"),
        ("w[2]: [ab]{2..4}; where 'a' not in b for b in w", "in a repeat"),
        ("w[2]: [ab]{2..4}; where count(letters(b), 'a') >= 1 for b in w", "in a repeat"),
        ("a[3]: 1..9; where any(a[i] == 5 for i in 1..3)", "any(a == 5)"),
        ("a[3]: 1..9; where sum(x for x in a) > 5", "inside sum"),
        ("a[3]: 1..9; where any(a[i] == 5) for j in 1..3", "ends with its loops"),
        ("a[2]: [a-z]{1..5}; w[3]: a; where sum(len(w)) <= 9", "where w in a"),
        ("a[2]: [a-z]{1..5}; w: a; k: 1..len(w)", "where w in a"),
        ("s: [a-z ]{1..9}; where count(s, '  ') == 0", "s[i+1]"),
        ("s: f'{w[1..50]: [a-z]{1..100}}'; where len(s) <= 100", "sum(len(w) + 1)"),
        ("s: f'{w[1..50]: [a-z]{1..100}}'; k: 1..len(s)", "sum(len(w) + 1)"),
        ("n: 1..9; where n % 2", "n % 2 == 0"),
        ("s: [ab]{1..9}; where count(s, 'c') > 0", "never be 'c'"),
    ] {
        assert!(Shape::parse(text).unwrap_err().to_string().contains(words), "{text}");
    }
    assert!(shape("a[2][2]: 1; where a[1][3] == 1").read("1 1 1 1").is_err());
    let columns = shape("repeat 3 { r, c: 1..9 distinct }");
    assert!(columns.likely_slip().unwrap().to_string().contains("} distinct"));
    assert!(
        columns.read("1 1 1 2 2 3").is_err()
            && shape("where: 1..9, k: 1..where").read("2 1").is_ok()
    );
}

/// Shapes whose rows are written in bulk, in each way that they can be.
const LONG_ROWS: [&str; 6] = [
    "n: 1..999; repeat n { w: [a-c]{3}, x: -5..n; y: -2^63..2^63-1 }; last: 1..9",
    "n: 1..99; words[n]: [xy]{2}; g[n][n]: [.#]; m[2][n]: -1 | 1; rows[n]: [ a]{4}",
    "n: 1..999; s: [a-z]{n}; t: [01]{1..n}; a[i in 1..n]: 0..9",
    "t: 1..3; repeat t { n: 1..99; repeat i in 1..n { x: 0..9, w: [ab]{1} } }",
    "n: 1..99; repeat n { u: 1..9, v: u..9 }; repeat n { 7, w: [ab]{70} }",
    "n: 1..99; a[n]: 0..9; k: 1..9; b[2]: 1..k distinct; 'ü'",
];

#[test]
fn bulk_rows_are_what_the_plain_walk_writes() {
    use rand::SeedableRng;
    for shape in shapes().chain(LONG_ROWS.map(shape)) {
        for seed in 0..24 {
            let recipe = [Recipe::Plain, Recipe::Full, Recipe::Varied][seed as usize % 3];
            let (size, work) = (33 + 2 * seed, if seed % 4 == 3 { 50 * seed } else { u64::MAX });
            let mut rngs = [(); 2].map(|()| rand_pcg::Pcg64Mcg::seed_from_u64(seed));
            let bulk = shape.build(&mut shape.random_source(recipe, size, &mut rngs[0]), work);
            // A build that keeps its atoms takes them one by one.
            let plain =
                shape.build_with_atoms(&mut shape.random_source(recipe, size, &mut rngs[1]), work);
            let plain = plain.ok().map(|(case, _)| case);
            assert_eq!((bulk.ok(), &rngs[0]), (plain, &rngs[1]), "{}", shape.source());
        }
    }
}

#[test]
fn a_stream_prints_the_input_that_is_generated() {
    for shape in shapes().chain(LONG_ROWS.map(shape)) {
        for seed in 0..9 {
            let (recipe, size) = ([Recipe::Plain, Recipe::Varied][seed as usize % 2], 9 * seed);
            let text = |stream: crate::Stream| stream.into_text().unwrap();
            let streamed = shape.stream(recipe, size, seed).ok().map(text);
            assert_eq!(streamed, shape.generate(recipe, size, seed).ok().map(|case| case.text));
            let settings =
                shape.settings(["uniform", "runs", "rising"][seed as usize % 3]).unwrap();
            let streamed = shape.stream_with(&settings, size, seed).ok().map(text);
            assert_eq!(streamed, shape.generate_with(&settings, size, seed).ok().map(|it| it.text));
        }
    }
}

#[test]
fn a_stream_stops_at_the_first_error() {
    let (shape, mut pieces) = (shape(BALLOONS), 0);
    let printed = shape.stream(Recipe::Plain, 1000, 1).unwrap().print(|_| {
        pieces += 1;
        Err(std::io::ErrorKind::BrokenPipe.into())
    });
    assert_eq!((printed.unwrap_err().kind(), pieces), (std::io::ErrorKind::BrokenPipe, 1));
}

#[test]
fn editing_ends_at_its_first_interruption() {
    let shape = Shape::parse("n: 1..1000; a[n]: 1..n").unwrap();
    let case = shape.generate(Recipe::Plain, 1000, 1).unwrap();
    let edits: [&dyn Fn(); 2] = [&|| drop(shape.shrink(&case, |_| Ok(false))), &|| {
        assert_eq!(shape.neighbours(&case).count(), 0);
    }];
    for edit in edits {
        let asked = Rc::new(std::cell::Cell::new(0));
        let counter = Rc::clone(&asked);
        interruptible(move || counter.replace(counter.get() + 1) >= 0, edit);
        assert!((1..=2).contains(&asked.get()), "{}", asked.get());
    }
}
