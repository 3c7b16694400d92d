//! Inputs as statements give them: times, drawn values, sets of letters, and words.

use serde_json::Value;
use turnwise_runner::require;

use crate::program::{Desk, turnwise};

fn stress(mine: &str, right: &str, shape: &str) -> Value {
    let desk = Desk::with(&[("mine.py", mine), ("right.py", right)]);
    let options =
        ["--input", shape, "--seed", "1", "--cases", "600", "--reveal", "input", "--json"];
    desk.run(&[&["stress", "mine.py", "--against", "right.py"][..], &options].concat()).json()
}

fn generate(shape: &str) -> crate::program::Ran {
    turnwise(&["gen", "--input", shape, "--size", "5", "--seed", "1"], "")
}

#[test]
fn a_time_is_one_string_and_a_pattern_for_it_gets_the_right_form() {
    require!("py");
    assert!(generate("t: [0-2][0-9]:[0-5][0-9]").refusal().contains(r#"t: "00:00".."23:59""#));
    let report = stress(
        "def solution(t):\n    return int(t[:2]) % 12 * 60 + int(t[3:])\n",
        "def solution(t):\n    return int(t[:2]) * 60 + int(t[3:])\n",
        r#"t: "00:00".."23:59""#,
    );
    assert_eq!(report["input"].as_str().map(str::trim), Some(r#"solution("12:00")"#));
}

#[test]
fn votes_are_drawn_from_the_names() {
    require!("py");
    let report = stress(
        "def solution(names, votes):\n    return [sum(v.startswith(x) for v in votes) for x in names]\n",
        "def solution(names, votes):\n    assert set(votes) <= set(names)\n    return [votes.count(x) for x in names]\n",
        "n: 1..9; names[n]: [a-z]{1..5} distinct; m: 1..9; votes[m]: names",
    );
    let smallest = [r#"solution(["a", "aa"], ["aa"])"#, r#"solution(["aa", "a"], ["aa"])"#];
    assert!(smallest.contains(&report["input"].as_str().unwrap().trim()), "{report}");
}

#[test]
fn a_program_that_relies_on_disjoint_letters_passes() {
    require!("py");
    for condition in ["count(s, ban) == 0", "disjoint(s, ban)"] {
        let report = stress(
            "def solution(s, ban):\n    return ''.join(c.upper() for c in s if c not in ban)\n",
            "def solution(s, ban):\n    return s.upper()\n",
            &format!("s: [a-z]{{1..9}}; ban: [a-z]{{1..3}}; where {condition}"),
        );
        assert_eq!(report["verdict"], "passed", "{condition}");
    }
}

#[test]
fn a_word_is_counted_whole() {
    let shape = r#"n: 1..5; names[n]: [a-zA-Z]{1..5}; where count(names, "Kim") == 1"#;
    let input = generate(shape).output();
    assert_eq!(input.split_whitespace().filter(|word| *word == "Kim").count(), 1);
}

#[test]
fn equal_words_shrink_to_the_simplest() {
    require!("py");
    let report = stress(
        "def solution(cities):\n    return len(cities)\n",
        "def solution(cities):\n    return len(set(cities))\n",
        "n: 1..100; cities[n]: [a-zA-Z]{5..20}",
    );
    assert_eq!(report["input"].as_str().map(str::trim), Some(r#"solution(["aaaaa", "aaaaa"])"#));
}

#[test]
fn each_shape_in_a_block_of_the_manual_gives_inputs() {
    let pages =
        [include_str!("../../../../docs/shapes.md"), include_str!("../../../../docs/ko/shapes.md")];
    let blocks = pages.iter().flat_map(|page| page.split("```").skip(1).step_by(2));
    let blocks = Vec::from_iter(blocks.filter(|it| it.contains("where") && !it.contains('$')));
    assert!(blocks.len() >= 6);
    blocks.into_iter().for_each(|block| assert!(!generate(block.trim()).output().is_empty()));
}
