//! Strings made of parts, times and dates, Korean letters, and equal words.

use std::collections::HashSet;

use super::{only, shape};
use crate::{Case, Recipe};

#[test]
fn a_string_is_each_combination_of_its_parts() {
    for (value, all) in [
        ("'{h: 09..10}:{0 | 5}0'", "09:00,09:50,10:00,10:50"),
        ("'23:58'..'24:00' except 23:59", "23:58,24:00"),
        ("'2024.02.28'..'2024.03.01'", "2024.02.28,2024.02.29,2024.03.01"),
        ("'{a: 1..2} {{{b: a..2}}}'", "1 {1},1 {2},2 {2}"),
        ("'{w[1..2]: a | ab as '123'}'", "a,ab,aa,aab,aba,abab"),
        ("f'{[가-각]{0..1}}!' | null", "!,가!,각!,null"),
        ("[가나다]{2} distinct sorted", "가나,가다,나다"),
    ] {
        let shape = shape(&format!("s: {value}"));
        let made = shape.every_input(1000).unwrap();
        let made = HashSet::from_iter(made.map(|it| shape.case(&it.text).unwrap().text));
        assert_eq!(
            made,
            HashSet::<_>::from_iter(all.split(',').map(|it| format!("{it}\n"))),
            "{value}"
        );
    }
}

#[test]
fn a_bad_string_is_marked_at_its_part() {
    let shape =
        shape("ids[2]: [a-z]{1..4}; log[2]: '{t: 00:00..23:59 sorted} {who: ids} IN' distinct");
    assert!(shape.read("ab c\n09:05 ab IN\n09:05 c IN").is_ok());
    for (log, id, column) in [
        ("9:05 ab IN", "malformed", 1),
        ("24:00 ab IN", "malformed", 1),
        ("10:00 x IN", "malformed", 7),
        ("10:00 ab IN!", "malformed", 1),
        ("09:04 ab IN", "unsorted", 1),
        ("09:05 c IN", "repeated", 1),
    ] {
        let error = shape.read(&*format!("ab c\n09:05 c IN\n{log}")).unwrap_err();
        assert_eq!(
            (error.message().id(), error.spot().unwrap().position.column),
            (id, column),
            "{log}"
        );
    }
}

#[test]
fn a_search_for_parts_that_leads_nowhere_ends() {
    let shape = shape("s: '{w[1..999]: [a]{1..9} as '123'}!'");
    assert!(shape.read(&*format!("{}!", "a".repeat(500))).is_ok());
    assert!(shape.read(&*"a".repeat(500)).is_err());
}

#[test]
fn words_in_quotes_that_have_braces_are_still_words() {
    for word in ["{", "}", "{}", "{x}", "{[()]}", "{|}", "{a:1..9}"] {
        assert!(shape(&format!("w: '{word}' | '}}{{'")).read(word).is_ok(), "{word}");
    }
}

#[test]
fn words_are_sorted_as_in_a_dictionary() {
    let shape = shape("w[3]: [나가ba]{1..2} sorted");
    assert!(shape.read("ab b 가").is_ok() && shape.read("b ab 가").is_err());
}

#[test]
fn equal_words_come_often_and_shrink_together() {
    let shape = shape("n: 1..999; cities[n]: [a-zA-Z]{1..20}");
    let repeats = |case: &Case, shortest: usize| {
        let words = Vec::from_iter(case.text.split_whitespace().skip(1));
        words.windows(3).any(|it| it[0] == it[2] && it[0] != it[1] && it[0].len() >= shortest)
    };
    let cases = (0..200).map(|seed| shape.generate(Recipe::Varied, 20, seed).unwrap());
    let failing = Vec::from_iter(cases.filter(|it| repeats(it, 10)));
    assert!(failing.len() >= 20, "{}", failing.len());
    let shrunk = failing[..8].iter().map(|it| shape.shrink(it, |it| Ok(repeats(it, 1))).text);
    assert_eq!(HashSet::from_iter(shrunk), only("3\na b a\n"));
}
