//! Drawn values and conditions on sets, rounds and calls, held against a word-for-word reading.

use std::collections::HashSet;

use super::{assert_valid, shape};
use crate::{Recipe, Settings};

/// The words on each line of an input.
type Lines<'a> = &'a [Vec<&'a str>];
type Holds = fn(Lines) -> bool;

fn numbers(line: &[&str]) -> Vec<i64> {
    line.iter().map(|it| it.parse().unwrap()).collect()
}

fn count(lines: Lines, word: &str) -> usize {
    lines.iter().filter(|line| line[0] == word).count()
}

/// Of all the inputs of `plain`, `ruled` reads just those that hold, and it makes them all.
#[track_caller]
fn assert_same(plain: &str, ruled: &str, holds: Holds) {
    let texts = |text| {
        HashSet::<String>::from_iter(
            shape(text).every_input(200_000).expect(text).map(|it| it.text),
        )
    };
    let is_valid = |text: &String| {
        holds(&Vec::from_iter(text.lines().map(|it| it.split_whitespace().collect())))
    };
    let (valid, invalid): (HashSet<_>, HashSet<_>) = texts(plain).into_iter().partition(is_valid);
    assert!(!valid.is_empty() && !invalid.is_empty(), "{ruled}");
    let reader = shape(ruled);
    assert_eq!(valid.iter().find(|text| reader.read(text.as_str()).is_err()), None, "{ruled}");
    assert_eq!(invalid.iter().find(|text| reader.read(text.as_str()).is_ok()), None, "{ruled}");
    assert_eq!(texts(ruled).symmetric_difference(&valid).next(), None, "{ruled}");
}

#[test]
fn drawn_values_are_just_those_of_their_list() {
    fn times(line: &[&str], word: &str) -> usize {
        line.iter().filter(|it| **it == word).count()
    }
    let rules: [(&str, Holds); 5] = [
        ("a", |it| it[1].iter().all(|b| it[0].contains(b))),
        ("a distinct", |it| it[1].iter().all(|b| it[0].contains(b)) && it[1][0] != it[1][1]),
        ("a once", |it| it[1].iter().all(|b| times(&it[1], b) <= times(&it[0], b))),
        ("from a[2..3]", |it| it[1].iter().all(|b| it[0][1..].contains(b))),
        ("subsequence of a", |it| {
            [[0, 1], [0, 2], [1, 2]].iter().any(|at| it[1] == at.map(|at| it[0][at]))
        }),
    ];
    for values in ["1..3", "[ab]{1..2}", "x | y | z", "f'{1..2}:{[ab]}'"] {
        for (rule, holds) in rules {
            assert_same(
                &format!("a[3]: {values}; b[2]: {values}"),
                &format!("a[3]: {values}; b[2]: {rule}"),
                holds,
            );
        }
    }
}

#[test]
fn conditions_on_sets_and_places_agree_with_plain_code() {
    const LISTS: &str = "a[3]: 1..4; b[2]: 1..4";
    const WORDS: &str = "w[2]: [ab]{1..2}; s: [abc]{1..2}";
    const PAIR: &str = "s: [abc]{1..3}; t: [abc]{1..2}";
    let conditions: [(&str, &str, Holds); 22] = [
        (LISTS, "b in a", |it| it[1].iter().all(|b| it[0].contains(b))),
        (LISTS, "disjoint(a, b)", |it| !it[1].iter().any(|b| it[0].contains(b))),
        (LISTS, "any(b in a) and 4 not in a", |it| {
            it[1].iter().any(|b| it[0].contains(b)) && !it[0].contains(&"4")
        }),
        (LISTS, "all(x not in 2..3 for x in a)", |it| it[0].iter().all(|a| ["1", "4"].contains(a))),
        (LISTS, "a < max(b)", |it| it[0].iter().max() < it[1].iter().max()),
        (LISTS, "a[i] != a[i+1] for i in 1..len(a)-1", |it| it[0].windows(2).all(|a| a[0] != a[1])),
        (LISTS, "a in [1, 3] and b[1] not in (2, 3)", |it| {
            it[0].iter().all(|a| ["1", "3"].contains(a)) && ["1", "4"].contains(&it[1][0])
        }),
        (LISTS, "a > previous(a)", |it| it[0].windows(2).all(|a| a[0] < a[1])),
        (LISTS, "not a == previous(a)", |it| it[0].windows(2).all(|a| a[0] != a[1])),
        (LISTS, "for i in 1..2: count(a, b[i]) == i", |it| {
            (0..2).all(|i| it[0].iter().filter(|a| **a == it[1][i]).count() == i + 1)
        }),
        ("g[2][2]: 0..2", "g[i][j] == g[j][i] for i in 1..2, j in 1..i", |it| it[0][1] == it[1][0]),
        ("a[3]: 1..3 | null", "a[1] != null and sum(a) < 4", |it| {
            it[0][0] != "null" && it[0].iter().flat_map(|a| a.parse::<i64>()).sum::<i64>() < 4
        }),
        (WORDS, "s in w", |it| it[0].contains(&it[1][0])),
        (WORDS, "count(w, 'ab') == 1", |it| (it[0][0] == "ab") != (it[0][1] == "ab")),
        (WORDS, "count(w, 'a') == 1", |it| it[0].concat().matches('a').count() == 1),
        (WORDS, "w[2] != s and distinct(words(w)) == 2", |it| {
            it[0][1] != it[1][0] && it[0][0] != it[0][1]
        }),
        (WORDS, "len(x) <= len(s) for x in w", |it| {
            it[0].iter().all(|w| w.len() <= it[1][0].len())
        }),
        (PAIR, "s != t", |it| it[0] != it[1]),
        (PAIR, "count(s, t) == 0", |it| !it[1][0].chars().any(|c| it[0][0].contains(c))),
        (PAIR, "disjoint(s, t)", |it| !it[1][0].chars().any(|c| it[0][0].contains(c))),
        (PAIR, "letters(t) in s and s[1] in 'bc'", |it| {
            it[1][0].chars().all(|c| it[0][0].contains(c)) && !it[0][0].starts_with('a')
        }),
        ("d: L | R; e: R | X | L", "d == e", |it| it[0] == it[1]),
    ];
    for (plain, condition, holds) in conditions {
        assert_same(plain, &format!("{plain}; where {condition}"), holds);
    }
}

#[test]
fn the_item_of_a_loop_is_one_value_inside_an_aggregate() {
    for (plain, test, list, count) in [
        ("a[4]: 1..3", "count(a, X) == 2", "a", "4"),
        ("a[3]: 1..4", "count(a > X) <= 1", "a", "3"),
        ("a[3]: 1..4", "sum(abs(a - X)) <= X", "a", "3"),
        ("a[3]: 1..4", "any(a == X + 1) or X == max(a)", "a", "3"),
        ("a[3]: 1..3; b[3]: 1..3", "all(b >= X) and X in b", "a", "3"),
        ("a[2]: 1..3; b[3]: 1..3", "count(b == b[X]) == 2", "a", "2"),
        ("a[2]: 1..3; b[3]: a", "count(b, X) >= 2", "b", "3"),
        ("n: 0..3; a[n]: L | R", "count(a, X) == 1", "a", "n"),
        ("repeat 3 { a: 1..3 }", "count(a, X) == 1", "a", "3"),
        ("a[3]: 1..2 | null", "count(a, X) == 1", "a", "3"),
        ("s: [abc]{1..4}", "count(s, X) == 2", "s", "len(s)"),
        ("c[3]: [abc]", "count(c, X) == 1", "c", "3"),
        ("w[3]: [ab]{1..2}", "count(w, X) == 1", "w", "3"),
        ("w[3]: [ab]{1..2}", "count(len(w) > len(X)) <= 1", "w", "3"),
    ] {
        let (item, place) = (test.replace('X', "x"), test.replace('X', &format!("{list}[i]")));
        let by_item = shape(&format!("{plain}; where {item} for x in {list}"));
        let by_place = shape(&format!("{plain}; where {place} for i in 1..{count}"));
        let mut verdicts = HashSet::new();
        for case in shape(plain).every_input(200_000).unwrap() {
            let holds = by_place.read(&*case.text).is_ok();
            assert_eq!(by_item.read(&*case.text).is_ok(), holds, "{test}: {}", case.text);
            verdicts.insert(holds);
        }
        assert_eq!(verdicts.len(), 2, "{test}");
        for seed in 0..10 {
            assert_valid(&by_place, &by_item.generate(Recipe::Varied, 3, seed).unwrap());
        }
    }
    assert_same("a[5]: 1..3", "a[5]: 1..3; where count(a, x) == 5 for x in a", |it| {
        it[0].iter().all(|a| *a == it[0][0])
    });
    assert_same("g[2][2]: [abc]", "g[2][2]: [abc]; where count(g, x) == 2 for x in g", |it| {
        let all = it.concat().concat();
        all.chars().all(|x| all.matches(x).count() == 2)
    });
}

#[test]
fn a_word_in_a_repeat_is_searched_by_its_letters() {
    for test in ["count(b, 'a') >= 1", "'a' in b"] {
        let shape = shape(&format!("repeat 2 {{ b: [ab]{{2..4}}; where {test} }}"));
        assert!(shape.read("ab bba").is_ok() && shape.read("ab bb").is_err(), "{test}");
    }
}

#[test]
fn the_count_of_words_is_named_apart_from_their_length() {
    assert_eq!(shape("s: f'{w[1..50]: [a-z]{1..100}}'").size_names(), ["count(w)", "len(w)"]);
}

#[test]
fn conditions_across_rounds_agree_with_plain_code() {
    assert_same(
        "repeat 3 { s, e: 0..5 }",
        "repeat 3 { s: 0..5, e: s..5; where s > previous(e) }",
        |it| {
            let all = numbers(&it.concat());
            all.windows(2).enumerate().all(|(at, two)| two[0] + at as i64 % 2 <= two[1])
        },
    );
    assert_same("repeat 5 { d: -1..1 }", "repeat 5 { d: -1..1 where sum(d) >= 0 }", |it| {
        (1..=5).all(|end| numbers(&it[..end].concat()).iter().sum::<i64>() >= 0)
    });
    assert_same("l[2]: 1..3; d[2]: 1..3", "l[2]: 1..3; d[i in 1..2]: 1..l[i]", |it| {
        it[1][0] <= it[0][0] && it[1][1] <= it[0][1]
    });
    let rules: [(&str, Holds); 5] = [
        (
            "get k: 0..2 where k < count(put) - count(del); put k: 0..2; del k: 0..count(put)-count(del)-1",
            |it| {
                let size =
                    |at: usize| count(&it[..at], "put") as i64 - count(&it[..at], "del") as i64;
                (0..4).all(|at| it[at][0] == "put" || numbers(&it[at][1..])[0] < size(at))
            },
        ),
        ("get k: put.k; put k: 0..2; del k: put.k once", |it| {
            let calls = |at: usize, name| {
                it[..at].iter().filter(|line| line[..] == [name, it[at][1]]).count()
            };
            (0..4).all(|at| {
                it[at][0] == "put"
                    || calls(at, "put") > if it[at][0] == "del" { calls(at, "del") } else { 0 }
            })
        }),
        ("get k: 0..2\n where count(put.k, k) > count(del.k, k); put k: 0..2; del k: 0..2", |it| {
            let calls = |at: usize, name| {
                it[..at].iter().filter(|line| line[..] == [name, it[at][1]]).count()
            };
            (0..4).all(|at| it[at][0] != "get" || calls(at, "put") > calls(at, "del"))
        }),
        ("get k: 0..2 sorted; put k: 0..2 sorted; del k: 0..2 sorted", |it| {
            it.is_sorted_by_key(|line| line[1])
        }),
        ("get k: 0..2; put k: 0..2 distinct; del k: 0..2 if count(del) < 1", |it| {
            let keys = HashSet::<_>::from_iter(it.iter().filter(|line| line[0] == "put"));
            keys.len() == count(it, "put") && count(it, "del") <= 1
        }),
    ];
    for (forms, holds) in rules {
        let [plain, ruled] = ["get k: 0..2; put k: 0..2; del k: 0..2", forms]
            .map(|it| format!("repeat 4 {{ one of {{ {it} }} }}"));
        assert_same(&plain, &ruled, holds);
    }
}

#[test]
fn they_hold_at_the_real_limits() {
    for (text, sizes) in [
        (
            "n, m: 1..10^5; a[n]: 1..10^9 distinct; b[m]: 1..10^9 distinct; where disjoint(a, b)",
            &[100_000; 2][..],
        ),
        ("s: [a-z]{1..10^5}; ban: [a-z]{1..10} distinct; where disjoint(s, ban)", &[100_000, 10]),
        ("n: 1..10^5; a[n]: 1..9; b[n]: permutation of a; where a != previous(a)", &[100_000]),
        ("n: 1..10^4; w[n]: [a-zK]{1..5}; where count(w, 'Kim') == 1", &[10_000, 5]),
        ("n: 1..200; g[n][n]: 0..1; where g[i][j] == g[j][i] for i in 1..n, j in 1..n", &[200]),
        (
            "n: 3..10^5; a[n]: 0..10^6; k: 2..n-1; where a[i] < a[i+1] for i in 1..k-1; where a[i] > a[i+1] for i in k..n-1",
            &[100_000],
        ),
        ("n: 2..10^5; p[n]: permutation; where p[i] != i for i in 1..n", &[100_000]),
        ("n: 1..30000; a[n]: 1..30000; where count(a, a[i]) <= 2 for i in 1..n", &[30_000]),
        ("n: 1..10^4; repeat n { s, e: 0..2*10^4; where previous(e) < s < e }", &[10_000]),
        (
            "q: 1..30000; repeat q { one of { pop where count(push) > count(pop); push x: 1..10^5 distinct } }",
            &[30_000],
        ),
        (
            "q: 1..30000; repeat q { one of { get t: 1..10^5 distinct sorted; hit t: 1..10^5 distinct sorted } }",
            &[30_000],
        ),
        (
            "q: 1..30000; repeat q { one of { inc k: 1..10^9; dec k: inc.k once } }; where count(dec) >= 1",
            &[30_000],
        ),
    ] {
        let shape = shape(text);
        for settings in [
            Settings::default(),
            shape.settings("least").unwrap(),
            shape.settings("greatest").unwrap(),
        ] {
            let case = shape
                .generate_with(&settings, 100_000, 1)
                .unwrap_or_else(|it| panic!("{text} {settings}: {it}"));
            assert_valid(&shape, &case);
            assert_eq!(case.sizes, sizes, "{text} {settings}");
        }
    }
}

#[test]
fn rising_values_spread_over_their_range() {
    let shape = shape("n: 1..1000; repeat n { t: 1..10^9 where t > previous(t) }");
    let case = shape.generate(Recipe::Plain, 1000, 1).unwrap();
    let middle = shape.read(&*case.text).unwrap().numbers("t")[500];
    assert!((400_000_000..600_000_000).contains(&middle), "{middle}");
}

#[test]
fn calls_and_drawn_values_shrink_to_those_that_matter() {
    for (text, fails, expected) in [
        (
            "q: 1..99; repeat q { one of { put k: 0..99; get k: put.k; pop where count(put) > count(pop) } }",
            (|text| text.split_once("pop").is_some_and(|it| it.1.contains("get 7\n")))
                as fn(&str) -> bool,
            "3\nput 7\npop\nget 7\n",
        ),
        (
            "n, m: 1..40; a[n]: 1..99 distinct; b[m]: a",
            |text| text.lines().last().unwrap().split(' ').filter(|it| *it == "77").count() > 1,
            "1 2\n77\n77 77\n",
        ),
    ] {
        let shape = shape(text);
        let cases = (0..3000).map(|seed| shape.generate(Recipe::Plain, 30, seed).unwrap());
        let shrunk = cases
            .filter(|it| fails(&it.text))
            .take(4)
            .map(|it| shape.shrink(&it, |it| Ok(fails(&it.text))).text);
        assert_eq!(HashSet::from_iter(shrunk), super::only(expected));
    }
}

#[test]
fn loops_past_their_limit_are_refused() {
    let shape = shape("n: 1..10^18; where i > 0 for i in 1..n");
    assert_eq!(shape.read("1000000000").unwrap_err().message().id(), "many-steps");
}

#[test]
fn a_condition_on_each_item_is_met_by_mending() {
    let shape = shape("a[5]: 1..9; where count(a, x) == 5 for x in a");
    for seed in 0..20 {
        let text = shape.generate(Recipe::Plain, 5, seed).unwrap().text;
        assert_eq!(HashSet::<&str>::from_iter(text.split_whitespace()).len(), 1, "{text}");
    }
}
