//! What parses, but into something that nobody means.
//!
//! These are noted and not refused, since a stored problem file must keep opening.

use std::ops::Range;

use turnwise_text::{Diagnostic, Message, message};

use super::{CATALOGUE, Cursor, Parser};
use crate::model::{Item, Kind, NULL};
use crate::read::parts_tokens;

impl Parser<'_> {
    /// `[1-1000]` is one character, 0 or 1, and `[L,R]` may be a comma. The bracket is at `open`.
    pub(super) fn alphabet_slip(&self, open: usize) -> Option<Diagnostic> {
        let (inside, _) = self.cursor.text[open + 1..].split_once(']')?;
        let is_bound = |text: &str| is_number(text) || self.lookup(text.trim()).is_some();
        let is_item = |text: &str| {
            let is_plain = |c: char| c.is_ascii_alphanumeric() || "^*_-".contains(c);
            text.contains(char::is_alphanumeric) && text.trim().chars().all(is_plain)
        };
        let is_list = |sign| inside.contains(sign) && inside.split(sign).all(is_item);
        // Only `[0-9]` and the like are ranges of characters.
        let is_range = inside.match_indices('-').any(|(at, _)| {
            let (low, high) = (&inside[..at], &inside[at + 1..]);
            is_number(low) && is_bound(high) && !(inside.len() == 3 && is_number(high))
        });
        let span = open..open + inside.len() + 2;
        let message = message!("brackets-for-numbers", text = &self.cursor.text[span.clone()]);
        let is_slip = is_range || ["..", ",", "|", "~"].into_iter().any(is_list);
        is_slip.then(|| self.cursor.error(span, message))
    }

    /// `x: 1, 1000` is a value that is always 1, and then a fixed 1000. The 1 begins at `start`.
    pub(super) fn doubt_list(&mut self, start: usize) {
        let starts_a_number = |c: char| c.is_ascii_digit() || c == '-';
        let span = self.cursor.since(start);
        let next = self.cursor.rest().strip_prefix(',').unwrap_or_default().trim_start();
        if is_number(&self.cursor.text[span.clone()]) && next.starts_with(starts_a_number) {
            self.doubt(span, message!("commas-for-choice"));
        }
    }

    /// `r, c: 1..n distinct` makes the rows differ, and the columns, where cells were meant.
    pub(super) fn doubt_columns(&mut self, item: &Item, start: usize) {
        if item.dimensions.is_empty() && self.fields[item.field].rules.distinct {
            self.doubt(self.cursor.since(start), message!("distinct-columns"));
        }
    }

    /// `-1 -1` is -2.
    pub(super) fn doubt_literal(&mut self, span: Range<usize>) {
        let text = &self.cursor.text[span.clone()];
        let mut words = text.split_whitespace();
        if words.clone().nth(1).is_some() && words.all(|word| word.parse::<i64>().is_ok()) {
            self.doubt(span, message!("numbers-need-commas", text = text));
        }
    }

    /// A pasted word may hide a character that reading takes for a space.
    pub(super) fn doubt_words(&mut self, kind: &Kind, span: Range<usize>) {
        if matches!(kind, Kind::Choice(words) if words.iter().any(|it| it.contains(|c| c != ' ' && parts_tokens(c))))
        {
            self.doubt(span, message!("hidden-space"));
        }
    }

    /// `"{[A-Z]}{1..9}"` is a word.
    pub(super) fn doubt_braces(&mut self, word: &str, span: Range<usize>) {
        let is_part = |inside: &str| {
            let is_range =
                inside.contains("..") || (inside.starts_with('[') && inside.contains('-'));
            (is_range && inside.contains(char::is_alphanumeric))
                || self.lookup(inside).is_some_and(|it| !self.is_single(it))
        };
        if word.split('{').skip(1).filter_map(|it| it.split_once('}')).any(|it| is_part(it.0)) {
            self.doubt(span.clone(), message!("parts-need-f", text = &self.cursor.text[span]));
        }
    }

    /// In `names | "-"`, both are words.
    pub(super) fn doubt_list_name(&mut self, bare: &[&str], span: Range<usize>) {
        let is_list = |name: &&&str| self.lookup(name).is_some_and(|it| !self.is_single(it));
        if let [name] = Vec::from_iter(bare.iter().filter(|it| **it != NULL))[..]
            && is_list(&name)
        {
            self.doubt(span, message!("list-among-words", name = *name));
        }
    }

    /// `2021-05-02` is 2014.
    pub(super) fn date_slip(&self, start: usize) -> Option<Diagnostic> {
        let mut ahead = Cursor { at: start, ..self.cursor };
        ahead.clone().stamp(false).is_none().then_some(())?;
        let text =
            ahead.stamp(true).filter(|it| it.len() == "2021-05-02".len() && it.contains('-'))?;
        Some(self.cursor.error(start..ahead.at, message!("date-needs-quotes", text = text)))
    }

    pub(super) fn doubt(&mut self, span: Range<usize>, message: Message) {
        self.slip.get_or_insert_with(|| self.cursor.error(span, message));
    }
}

/// Such as `7`, `-2e5` or `2*10^5`.
fn is_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches('-');
    let is_digit = |c: char| c.is_ascii_digit();
    digits.starts_with(is_digit)
        && digits.ends_with(is_digit)
        && digits.chars().all(|c| is_digit(c) || "^e*_".contains(c))
}
