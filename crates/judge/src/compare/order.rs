//! Comparing outputs whose items may come in any order.
//!
//! Both are sorted and walked together. What is left over is then matched pair by pair, since values
//! that agree, as within a tolerance, need not sort alike.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

use turnwise_problems::AnyOrder;

use super::{Difference, Reading, Rules, results};
use crate::notation::{pieces, unquoted};

/// No honest result is nested deeper. Past this, brackets are taken as values.
const DEEPEST: usize = 32;
/// So many pairs of left-over items are tried.
const MOST_PAIRS: usize = 1_000_000;

/// The levels of lists whose order does not count. A result itself, or an output's lines, are level 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Levels {
    from: usize,
    below: usize,
}

impl Levels {
    pub const fn of(any_order: Option<AnyOrder>) -> Self {
        let below = match any_order {
            None => 0,
            Some(AnyOrder::Outer) => 1,
            Some(AnyOrder::All) => DEEPEST,
        };
        Self { from: 0, below }
    }

    /// For a class, whose calls keep their order.
    pub fn within_items(self) -> Self {
        Self { from: self.from + 1, below: self.below + 1 }
    }

    /// For a result with nodes inside so many lists. Those keep their order.
    pub fn outside(self, lists: usize) -> Self {
        Self { below: self.below.min(lists), ..self }
    }

    pub fn is_empty(self) -> bool {
        self.below <= self.from
    }
}

/// A value, or a list or line of them.
struct Item<'a> {
    text: &'a str,
    /// How many tokens come before it.
    index: usize,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Number(f64),
    Word(Cow<'a, str>),
    List(Vec<Item<'a>>),
}

struct Matcher {
    rules: Rules,
    /// As the rules', but counted from the list that holds the whole output.
    unordered: Range<usize>,
}

/// An item that the output lacks and one that it has too many, or two that differ in their place.
type Mismatch<'i, 'a> = (Option<&'i Item<'a>>, Option<&'i Item<'a>>, bool);

pub fn difference(rules: Rules, expected: &str, actual: &str) -> Option<Difference> {
    // An output of functions is a list of their results.
    let shift = usize::from(rules.reading == Reading::Results);
    let Levels { from, below } = rules.unordered;
    let matcher = Matcher { rules, unordered: from + shift..below + shift };
    let mut sides = [expected, actual].map(|text| matcher.parse(text));
    if rules.reading == Reading::Values && sides.iter().any(|it| it.iter().all(is_single)) {
        sides = sides.map(|rows| rows.into_iter().flat_map(into_items).collect());
    }
    sides.iter_mut().for_each(|it| matcher.sort(it, 0));
    let (lacking, extra, is_unordered) = matcher.mismatch(&sides[0], &sides[1], 0)?;
    let [expected_index, index] = [lacking, extra].map(|it| it.map_or(usize::MAX, |it| it.index));
    let [expected, actual] = [lacking, extra].map(|it| it.map(|it| it.text.to_owned()));
    Some(Difference { index, expected_index, expected, actual, is_unordered })
}

fn is_single(item: &Item) -> bool {
    !matches!(&item.kind, Kind::List(items) if items.len() != 1)
}

fn into_items(item: Item) -> Vec<Item> {
    if let Kind::List(items) = item.kind { items } else { vec![item] }
}

impl Matcher {
    fn value<'a>(&self, text: &'a str, index: usize) -> Item<'a> {
        let word = || unquoted(text).unwrap_or_else(|| text.into());
        let kind = match text.parse() {
            Ok(number) => Kind::Number(number),
            Err(_) if self.rules.ignore_case => Kind::Word(word().to_ascii_lowercase().into()),
            Err(_) => Kind::Word(word()),
        };
        Item { text, index, kind }
    }

    fn parse<'a>(&self, text: &'a str) -> Vec<Item<'a>> {
        let rows: Vec<&str> = match self.rules.reading {
            Reading::Results => return self.nested(text),
            Reading::Values if text.trim_start().starts_with('[') => {
                self.nested(text).into_iter().flat_map(into_items).map(|it| it.text).collect()
            }
            _ => text.lines().map(str::trim).filter(|it| !it.is_empty()).collect(),
        };
        let mut count = 0;
        let row = |text: &'a str| {
            let words: Vec<_> = match self.rules.reading {
                Reading::Tokens => text.split_ascii_whitespace().collect(),
                reading => results::values(reading, text).map(|span| &text[span]).collect(),
            };
            let index = count;
            count += words.len();
            let items = words.into_iter().zip(index..).map(|(word, at)| self.value(word, at));
            Item { text, index, kind: Kind::List(items.collect()) }
        };
        rows.into_iter().map(row).collect()
    }

    fn nested<'a>(&self, text: &'a str) -> Vec<Item<'a>> {
        // For each open list: where it starts, its index, and the items before it.
        let (mut open, mut items) = (Vec::new(), Vec::new());
        for (index, span) in pieces(text).enumerate() {
            let piece = &text[span.clone()];
            if piece == "[" && open.len() < DEEPEST {
                open.push((span.start, index, std::mem::take(&mut items)));
            } else if let Some((start, index, outer)) = open.pop_if(|_| piece == "]") {
                let kind = Kind::List(std::mem::replace(&mut items, outer));
                items.push(Item { text: &text[start..span.end], index, kind });
            } else {
                items.push(self.value(piece, index));
            }
        }
        match open.into_iter().next() {
            Some((start, index, outer)) => {
                outer.into_iter().chain([self.value(text[start..].trim_end(), index)]).collect()
            }
            None => items,
        }
    }

    fn sort(&self, items: &mut [Item], level: usize) {
        for item in items.iter_mut().filter(|_| level + 1 < self.unordered.end) {
            if let Kind::List(inner) = &mut item.kind {
                self.sort(inner, level + 1);
            }
        }
        if self.unordered.contains(&level) {
            items.sort_by(compare);
        }
    }

    fn mismatch<'i, 'a>(
        &self,
        expected: &'i [Item<'a>],
        actual: &'i [Item<'a>],
        level: usize,
    ) -> Option<Mismatch<'i, 'a>> {
        if !self.unordered.contains(&level) {
            return (0..expected.len().max(actual.len())).find_map(|place| {
                match (expected.get(place), actual.get(place)) {
                    (Some(expected), Some(actual)) => self.of_pair(expected, actual, level),
                    (expected, actual) => Some((expected, actual, false)),
                }
            });
        }
        let agree = |a: &Item, b: &Item| self.of_pair(a, b, level).is_none();
        let (mut expected, mut actual) = (expected.iter().peekable(), actual.iter().peekable());
        let (mut lacking, mut extra) = (Vec::new(), Vec::new());
        while let (Some(&right), Some(&given)) = (expected.peek(), actual.peek()) {
            if agree(right, given) {
                expected.next();
                actual.next();
            } else if compare(right, given).is_lt() {
                lacking.extend(expected.next());
            } else {
                extra.extend(actual.next());
            }
        }
        lacking.extend(expected);
        extra.extend(actual);
        if lacking.len() * extra.len() <= MOST_PAIRS {
            lacking.retain(|right| {
                extra.iter().position(|it| agree(right, it)).map(|it| extra.remove(it)).is_none()
            });
        }
        let [lacking, extra] = [lacking, extra].map(|it| it.into_iter().min_by_key(|it| it.index));
        lacking.or(extra).map(|_| (lacking, extra, true))
    }

    fn of_pair<'i, 'a>(
        &self,
        expected: &'i Item<'a>,
        actual: &'i Item<'a>,
        level: usize,
    ) -> Option<Mismatch<'i, 'a>> {
        let agrees = match (&expected.kind, &actual.kind) {
            (Kind::List(expected), Kind::List(actual)) => {
                return self.mismatch(expected, actual, level + 1);
            }
            (Kind::List(_), _) | (_, Kind::List(_)) => false,
            _ if self.rules.reading == Reading::Tokens => {
                self.rules.agree(expected.text.as_bytes(), actual.text.as_bytes())
            }
            _ => results::agree(self.rules, expected.text, actual.text),
        };
        (!agrees).then_some((Some(expected), Some(actual), false))
    }
}

fn compare(first: &Item, second: &Item) -> Ordering {
    let rank = |it: &Item| match it.kind {
        Kind::Number(_) => 0,
        Kind::Word(_) => 1,
        Kind::List(_) => 2,
    };
    match (&first.kind, &second.kind) {
        // Long whole numbers can be equal as reals.
        (Kind::Number(a), Kind::Number(b)) if a.abs() > 1e15 => {
            a.total_cmp(b).then(first.text.cmp(second.text))
        }
        (Kind::Number(a), Kind::Number(b)) => a.total_cmp(b),
        (Kind::Word(a), Kind::Word(b)) => a.cmp(b),
        (Kind::List(a), Kind::List(b)) => {
            let mut each = a.iter().zip(b).map(|(a, b)| compare(a, b));
            each.find(|it| it.is_ne()).unwrap_or(a.len().cmp(&b.len()))
        }
        _ => rank(first).cmp(&rank(second)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use AnyOrder::{All, Outer};
    use Reading::{Results, Tokens, Values};

    fn rules(reading: Reading, any_order: AnyOrder) -> Rules {
        Rules { reading, unordered: Levels::of(Some(any_order)), ..Rules::default() }
    }

    #[test]
    fn only_the_order_of_the_chosen_levels_is_forgiven() {
        for (reading, expected, actual, outer, all) in [
            (Results, "[1,2,2]", "[2, 1, 2.0]", true, true),
            (Results, "[1,2,2]", "[2,1,1]", false, false),
            (Results, "[[1,2],[3]]", "[[3],[1,2]]", true, true),
            (Results, "[[1,2],[3]]", "[[3],[2,1]]", false, true),
            (Results, "[[1,2],[3]]", "[[1],[2,3]]", false, false),
            (Results, r#"["ab","c"]"#, r#"["c","ba"]"#, false, false),
            (Results, "[[0.3,1],[0.3,2]]", "[[0.3,2],[0.30000000000000004,1]]", true, true),
            (Results, "[1]\n[2]\n", "[2]\n[1]\n", false, false),
            (Results, "[1,2]", "[2,1", false, false),
            (Tokens, "1 2\n3 4\n", "3 4\r\n\r\n1  2", true, true),
            (Tokens, "1 2\n3 4\n", "4 3\n1 2\n", false, true),
            (Tokens, "1 2\n3 4\n", "1 3\n2 4\n", false, false),
            (Values, "1 2\n3 4\n", "[[3,4],[1,2]]", true, true),
            (Values, "1 2\n3 4\n", "[[1,3],[2,4]]", false, false),
            (Values, "1 2 3\n", "[3,1,2]", true, true),
        ] {
            let agrees = |it| difference(rules(reading, it), expected, actual).is_none();
            assert_eq!((agrees(Outer), agrees(All)), (outer, all), "{expected} {actual}");
        }
    }

    #[test]
    fn calls_and_nodes_keep_their_order() {
        let agrees = |unordered, expected, actual| {
            difference(Rules { unordered, ..rules(Results, All) }, expected, actual).is_none()
        };
        let (calls, trees) =
            (Levels::of(Some(Outer)).within_items(), Levels::of(Some(All)).outside(1));
        assert!(
            agrees(calls, "[null,[1,2],3]", "[null,[2,1],3]") && !agrees(calls, "[1,2]", "[2,1]")
        );
        assert!(
            agrees(trees, "[[1,2],[3]]", "[[3],[1,2]]") && !agrees(trees, "[[1,2]]", "[[2,1]]")
        );
    }

    #[test]
    fn it_agrees_with_trying_every_order() {
        // Every list of up to three items, each of which is a list of up to two bits.
        let rows = ["[]", "[0]", "[1]", "[0,1]", "[1,0]"];
        let lists = (0..6_usize.pow(3)).map(|code| {
            Vec::from_iter(
                [code % 6, code / 6 % 6, code / 36].iter().filter_map(|&it| rows.get(it).copied()),
            )
        });
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        for (a, b) in lists.clone().flat_map(|a| lists.clone().map(move |b| (a.clone(), b))) {
            let naive = |same: fn(&str, &str) -> bool| {
                orders.iter().any(|order| {
                    let moved = Vec::from_iter(order.iter().filter_map(|&it| b.get(it)));
                    a.len() == b.len() && a.iter().zip(moved).all(|(a, b)| same(a, b))
                })
            };
            let [expected, actual] = [&a, &b].map(|it| format!("[{}]", it.join(",")));
            let agrees = |it| difference(rules(Results, it), &expected, &actual).is_none();
            assert_eq!(agrees(Outer), naive(|a, b| a == b), "{expected} {actual}");
            assert_eq!(
                agrees(All),
                naive(|a, b| a == b || a.len() + b.len() == 10),
                "{expected} {actual}"
            );
        }
    }

    #[test]
    fn a_difference_names_what_is_missing_and_what_is_extra() {
        let found = difference(rules(Results, Outer), "[[1,2],[3]]", "[[4],[1,2]]").unwrap();
        assert_eq!((found.expected.as_deref(), found.expected_index), (Some("[3]"), 5));
        assert_eq!((found.actual.as_deref(), found.index), (Some("[4]"), 1));
    }
}
