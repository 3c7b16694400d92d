//! Other values for a number or a string.

use turnwise_syntax::{Language, Node};

use super::pattern::Term;
use super::{Hints, Proposal};
use crate::program::Program;
use crate::program::precedence::{self, ATOM};

const MODULI: [i128; 2] = [1_000_000_007, 998_244_353];
/// How many of the program's other literals are tried in the place of one.
const MOST_OTHERS: usize = 6;

pub struct Literals<'a> {
    hints: &'a Hints,
    numbers: Vec<(usize, i128)>,
    /// Without their quotes.
    strings: Vec<(usize, &'a str)>,
}

impl<'a> Literals<'a> {
    pub fn new(program: &Program<'a>, hints: &'a Hints) -> Self {
        let nodes = program.tree.root().descendants();
        let numbers = nodes.clone().filter_map(|it| Some((it.index(), value(it)?))).collect();
        let strings = nodes.filter_map(|it| Some((it.index(), unquoted(it)?.1))).collect();
        Self { hints, numbers, strings }
    }

    /// Values near its own.
    pub fn numbers(&self, node: Node) -> Vec<Proposal> {
        let Some(own) = value(node) else { return Vec::new() };
        let mut values =
            vec![(own + 1, 0.0), (own - 1, 0.0), (0, 0.6), (1, 0.7), (-1, 1.0), (-own, 1.2)];
        values.extend([(own + 2, 1.3), (own - 2, 1.3), (2, 1.4), (2 * own, 1.5)]);
        values.extend((own >= 100).then_some((own / 10, 1.0)));
        values.extend(MODULI.into_iter().filter(|_| own > 1000).map(|it| (it, 0.5)));
        values.extend(nearest(&self.numbers, node).map(|it| (it, 1.4)));
        spelt(node, own, values)
    }

    /// Far larger values, for a size, a bound or a stand-in for infinity.
    pub fn bounds(&self, node: Node) -> Vec<Proposal> {
        let Some(own) = value(node) else { return Vec::new() };
        let operator = node.parent().and_then(Node::operator).map_or("", Node::text);
        let (sign, size) = (if own < 0 { -1 } else { 1 }, own.abs());
        let holder = node.upwards().skip(1).find(|it| !it.kind().starts_with("unary"));
        let is_stored = holder.is_some_and(|it| {
            it.is_assignment() || it.kind().ends_with("declarator") || it.kind() == "list"
        });
        let mut values = Vec::new();
        if node.field() == "right" && matches!(operator, "**" | "<<") {
            let base = node.parent().and_then(|it| value(it.parts().next()?)).unwrap_or(2).max(2);
            let enough =
                self.hints.limits.iter().filter_map(|&it| i128::from(it).checked_ilog(base));
            values.extend(enough.map(|it| (i128::from(it) + 1, -0.1)).filter(|it| it.0 > own));
            values.extend([
                (if operator == "**" { 18 } else { 60 }, 0.0),
                (own + 1, 0.3),
                (2 * own, 0.4),
            ]);
        } else if size >= 10 || is_stored {
            // For a value to start from, more is safer. For a size, just enough is best.
            let extra = if size >= 10 { 0.0 } else { 0.8 };
            values.extend([
                (10i128.pow(18), 0.2 + extra),
                (10i128.pow(9), 0.3 + extra),
                (-(10i128.pow(18)), 1.2),
                (-(10i128.pow(9)), 1.3),
            ]);
        }
        if size >= 10 {
            let limits =
                self.hints.limits.iter().map(|&it| i128::from(it) + 1).filter(|&it| it > size);
            values.extend(limits.map(|it| (it, 0.35)));
            values.extend([
                (size * 10, 0.4),
                (size * 2, 0.5),
                (size * 4, 0.6),
                (size * 100, 0.6),
                (size * 1000, 0.7),
                (size + 1, 0.0),
            ]);
        }
        spelt(node, own, values.into_iter().map(|(it, cost)| (sign * it, cost)).collect())
    }

    pub fn strings(&self, node: Node) -> Vec<Proposal> {
        let Some((quote, own)) = unquoted(node) else { return Vec::new() };
        let is_word = |it: &str| it.chars().any(char::is_alphabetic) && !it.contains(['\\', '%']);
        let mut texts = Vec::new();
        let (word, rest) = own.split_at(own.find('\\').unwrap_or(own.len()));
        if is_word(word) {
            texts.extend(self.hints.words.iter().map(|it| (format!("{it}{rest}"), 0.0)));
            texts.extend([word.to_uppercase(), word.to_lowercase()].map(|it| (it + rest, 0.4)));
        }
        texts.extend(nearest(&self.strings, node).map(|it| (it.to_owned(), 0.8)));
        texts.extend(["", " ", "\\n"].map(|it| (it.to_owned(), 1.4)));
        texts.extend([format!("{own} "), own.trim().to_owned()].map(|it| (it, 1.0)));
        texts.extend(own.contains('%').then(|| (format!("{own}\\n"), 1.0)));
        texts.extend(own.contains("%f").then(|| (own.replace("%f", "%.12f"), 0.5)));
        let is_character = node.kind().starts_with("char");
        texts.retain(|(text, _)| {
            !text.contains(quote) && (!is_character || text.trim_start_matches('\\').len() == 1)
        });
        texts
            .into_iter()
            .map(|(text, cost)| Proposal::text(node, format!("{quote}{text}{quote}"), cost))
            .collect()
    }
}

fn nearest<T: Copy + PartialEq>(all: &[(usize, T)], node: Node) -> impl Iterator<Item = T> {
    let place = all.partition_point(|it| it.0 < node.index());
    let mut near = all[place.saturating_sub(40)..all.len().min(place + 40)].to_vec();
    near.sort_by_key(|it| it.0.abs_diff(node.index()));
    let mut distinct = Vec::new();
    for (_, value) in near {
        if !distinct.contains(&value) {
            distinct.push(value);
        }
    }
    distinct.into_iter().take(1 + MOST_OTHERS)
}

/// The value of a literal that is a whole number, as `1e9` is.
fn value(node: Node) -> Option<i128> {
    let digits = node.is_number().then(|| node.text().trim().replace(['_', '\''], ""))?;
    let digits = digits.trim_end_matches(['l', 'L', 'u', 'U', 'n']);
    let float = || digits.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as i128);
    let hex = || i128::from_str_radix(digits.strip_prefix("0x")?, 16).ok();
    digits.parse().ok().or_else(float).or_else(hex).filter(|it| it.abs() < 1 << 100)
}

fn unquoted(node: Node<'_>) -> Option<(char, &str)> {
    let quote = node.text().chars().next().filter(|it| node.is_string() && "\"'".contains(*it))?;
    let inside = node.text().strip_prefix(quote)?.strip_suffix(quote)?;
    (inside.len() <= 60 && !inside.starts_with(quote) && node.parent_kind() != "preproc_include")
        .then_some((quote, inside))
}

fn spelt(node: Node, own: i128, values: Vec<(i128, f32)>) -> Vec<Proposal> {
    let (language, text) = (node.language(), node.text().trim());
    let is_float = text.contains(['.', 'e', 'E']) && !text.starts_with("0x");
    let suffix =
        if is_float { "" } else { &text[text.trim_end_matches(['l', 'L', 'u', 'U', 'n']).len()..] };
    let term = |value: i128| {
        let exponent =
            value.abs().checked_ilog10().filter(|&it| it >= 6 && value.abs() == 10i128.pow(it));
        let sign = if value < 0 { "-" } else { "" };
        let text = match (exponent, language) {
            (Some(exponent), _) if is_float => format!("{sign}1e{exponent}"),
            _ if is_float => format!("{value}.0"),
            (Some(exponent), Language::Python) => format!("{sign}10**{exponent}"),
            (_, Language::Java) if i32::try_from(value).is_err() => format!("{value}L"),
            _ => format!("{value}{suffix}"),
        };
        Term {
            precedence: if value < 0 {
                15
            } else if text.contains('*') {
                16
            } else {
                ATOM
            },
            text,
        }
    };
    // After a minus sign, `a - -1` would only be `a + 1` again.
    let is_operand = node.field() != "left" && matches!(precedence::needed(node), 14 | 15);
    let fits = |value: i128| !language.is_typed() || is_float || i64::try_from(value).is_ok();
    // Leaving the operation out says the same as `a + 0` or `a * 1`, and better.
    let idle = match node.parent().and_then(Node::operator).map(Node::text) {
        Some("+" | "-") if node.parent().is_some_and(|it| it.parts().count() == 2) => 0,
        Some("*" | "/" | "//") if node.field() == "right" => 1,
        _ => own,
    };
    let values = values
        .into_iter()
        .filter(|&(it, _)| it != own && it != idle && fits(it) && !(is_operand && it < 0));
    let proposal = |(value, cost)| match node.kind() {
        "preproc_arg" => {
            Proposal::text(node, node.text().replacen(text, &term(value).text, 1), cost)
        }
        _ => Proposal::term(node, &term(value), cost),
    };
    values.map(proposal).collect()
}
