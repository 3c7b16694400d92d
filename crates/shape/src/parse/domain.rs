//! What follows a name's colon: numbers, words or letters, and then the rules.

use std::ops::Range;

use turnwise_text::{Diagnostic, closest, message};

use super::cursor::Cursor;
use super::{CATALOGUE, Parsed, Parser};
use crate::expr::{Expr, Operator};
use crate::tree::{Domain, FieldId, Kind, Rules};

const RULES: [&str; 4] = ["except", "distinct", "sorted", "total"];

impl Parser<'_> {
    pub(super) fn field(
        &mut self,
        name: &str,
        span: Range<usize>,
        dimensions: &[Expr],
    ) -> Parsed<FieldId> {
        let start = self.cursor.start();
        let mut rules = Rules::default();
        let (kind, mut domain) = if self.cursor.eat("[") {
            return self.letters(name, span);
        } else if self.cursor.eat_keyword("permutation") {
            let count = dimensions
                .iter()
                .cloned()
                .reduce(|rows, columns| Expr::binary(Operator::Multiply, rows, columns));
            let count = count.ok_or_else(|| {
                self.cursor.error(self.cursor.since(start), message!("needs-many"))
            })?;
            rules.distinct = true;
            (Kind::Number, Domain::range(Expr::Constant(1), count))
        } else if let Some(words) = self.words()? {
            let domain = Domain::indices(words.len());
            (Kind::Choice(words), domain)
        } else {
            (Kind::Number, Domain { ranges: self.ranges()?, except: Vec::new() })
        };
        if matches!(kind, Kind::Number) {
            self.rules(&mut domain, &mut rules)?;
        }
        let whole = self.cursor.since(start);
        if domain.uses().next().is_none() && domain.resolve(&[]).is_none_or(|set| set.len() == 0) {
            return Err(self.cursor.error(whole, message!("empty-range")));
        }
        if (rules.distinct || rules.sorted) && dimensions.is_empty() {
            let Some(&first_inside) = self.repeats.last() else {
                return Err(self.cursor.error(whole, message!("needs-many")));
            };
            if domain.uses().any(|field| field >= first_inside) {
                return Err(self.cursor.error(whole, message!("needs-steady-range")));
            }
        }
        let field = self.add(name, span, kind, domain);
        self.fields[field].rules = rules;
        Ok(field)
    }

    /// A fixed word or number that stands without a name, such as `"push"`.
    pub(super) fn literal(&mut self) -> Parsed<Option<FieldId>> {
        let start = self.cursor.start();
        let (kind, domain) = if let Some(word) = self.cursor.quoted()? {
            (Kind::Choice(vec![word.to_owned()]), Domain::indices(1))
        } else if self.cursor.rest().starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            let value = Expr::Constant(self.constant()?);
            if self.cursor.rest().starts_with("..") {
                let help = message!("value-example", name = "n");
                return Err(self
                    .cursor
                    .error(self.cursor.since(start), message!("expected-value"))
                    .with_help(help));
            }
            (Kind::Number, Domain::range(value.clone(), value))
        } else {
            return Ok(None);
        };
        let span = self.cursor.since(start);
        Ok(Some(self.add(&self.cursor.text[span.clone()], span, kind, domain)))
    }

    pub(super) fn unexpected_after_value(&mut self) -> Diagnostic {
        let name = self.cursor.peek_name();
        if name.is_some_and(|name| RULES.contains(&name)) {
            return self.cursor.error_here(message!("rule-for-numbers"));
        }
        let rule = name.and_then(|name| closest(name, RULES));
        let help = rule.map(|rule| message!("did-you-mean", name = rule));
        self.cursor.error_here(message!("expected-line-end")).with_help(help)
    }

    fn rules(&mut self, domain: &mut Domain, rules: &mut Rules) -> Parsed<()> {
        loop {
            if self.cursor.eat_keyword("except") {
                domain.except.extend(self.ranges()?);
            } else if self.cursor.eat_keyword("distinct") {
                rules.distinct = true;
            } else if self.cursor.eat_keyword("sorted") {
                rules.sorted = true;
            } else if self.cursor.eat_keyword("total") {
                self.cursor.eat("<=");
                rules.total = Some(self.constant()?);
            } else {
                return Ok(());
            }
        }
    }

    fn ranges(&mut self) -> Parsed<Vec<(Expr, Expr)>> {
        let mut ranges = vec![self.range()?];
        while self.cursor.eat("|") {
            ranges.push(self.range()?);
        }
        Ok(ranges)
    }

    /// `low..high`, or a single value.
    pub(super) fn range(&mut self) -> Parsed<(Expr, Expr)> {
        let low = self.expression()?;
        let ranged = self.cursor.eat("..=") || self.cursor.eat("..");
        let high = if ranged { self.expression()? } else { low.clone() };
        Ok((low, high))
    }

    /// A choice of words. Bare names count as words unless all are names of earlier values.
    fn words(&mut self) -> Parsed<Option<Vec<String>>> {
        let start = self.cursor.at;
        let (mut words, mut quoted) = (Vec::new(), false);
        loop {
            let in_quotes = self.cursor.quoted()?;
            quoted |= in_quotes.is_some();
            let Some(word) = in_quotes.or_else(|| self.cursor.name()) else {
                if quoted {
                    return Err(self.cursor.error_here(message!("expected-word")));
                }
                words.clear();
                break;
            };
            if !words.iter().any(|earlier| earlier == word) {
                words.push(word.to_owned());
            }
            if !self.cursor.eat("|") {
                break;
            }
        }
        let ended = !self.cursor.rest().starts_with(['.', '(', '+', '-', '*', '/', '%', '^']);
        let bare = words.len() > 1 && ended && words.iter().any(|word| self.lookup(word).is_none());
        if !(quoted || bare) {
            self.cursor.at = start;
            return Ok(None);
        }
        Ok(Some(words))
    }

    /// `[a-z]{1..n}`, after the opening bracket.
    fn letters(&mut self, name: &str, span: Range<usize>) -> Parsed<FieldId> {
        let alphabet = alphabet(&mut self.cursor)?;
        let mut lengths = (Expr::Constant(1), Expr::Constant(1));
        if self.cursor.eat("{") {
            let start = self.cursor.start();
            lengths = self.range()?;
            if self.cursor.eat(",") {
                lengths.1 = self.expression()?;
            }
            if matches!(lengths, (Expr::Constant(low), Expr::Constant(high)) if low.max(1) > high) {
                return Err(self.cursor.error(self.cursor.since(start), message!("empty-range")));
            }
            self.cursor.expect("}")?;
        }
        let (shortest, longest) = lengths;
        let fixed_by = (shortest == longest).then(|| longest.clone());
        // An empty word is no token, so a word is empty only where it has to be.
        let one = Expr::binary(Operator::Min, longest.clone(), Expr::Constant(1));
        let shortest = Expr::binary(
            Operator::Max,
            Expr::binary(Operator::Max, shortest, one),
            Expr::Constant(0),
        );
        let length = self.add(name, span.clone(), Kind::Hidden, Domain::range(shortest, longest));
        self.enter_axis(&fixed_by.unwrap_or(Expr::Field(length)), span.clone())?;
        let domain = Domain::indices(alphabet.len());
        Ok(self.add(name, span, Kind::Letters { alphabet, length }, domain))
    }
}

/// The characters up to the closing bracket, in the order written, with `a-z` spelled out.
fn alphabet(cursor: &mut Cursor) -> Parsed<Vec<u8>> {
    let open = cursor.at - 1;
    let (mut rest, mut alphabet) = (&cursor.text.as_bytes()[cursor.at..], Vec::new());
    loop {
        let (letters, len) = match *rest {
            [b']', ..] if !alphabet.is_empty() => break,
            [b'\\', letter @ (b'\\' | b'[' | b']' | b'-' | b'.'), ..] => (letter..=letter, 2),
            [first, b'-', last, ..] if last != b']' => (first..=last, 3),
            [letter, ..] if letter != b']' => (letter..=letter, 1),
            _ => (0..=0, 0),
        };
        if letters.is_empty() || !letters.clone().all(|letter| letter.is_ascii_graphic()) {
            return Err(cursor.error(open..open + 1, message!("bad-alphabet")));
        }
        for letter in letters {
            if !alphabet.contains(&letter) {
                alphabet.push(letter);
            }
        }
        rest = &rest[len..];
    }
    cursor.at = cursor.text.len() - rest.len() + 1;
    Ok(alphabet)
}
