//! What follows a name's colon: numbers or a choice of words, and then the rules.

use std::ops::Range;

use turnwise_text::{Diagnostic, closest, did_you_mean, message};

use super::{CATALOGUE, Parsed, Parser};
use crate::expr::{Expr, Operator};
use crate::model::{Domain, Item, Kind, Rules};

const RULES: [&str; 5] = ["except", "distinct", "sorted", "total", "once"];

impl Parser<'_> {
    pub(super) fn field(
        &mut self,
        name: &str,
        span: Range<usize>,
        dimensions: Vec<Expr>,
    ) -> Parsed<Item> {
        let start = self.cursor.start();
        let mut rules = Rules::default();
        let (kind, mut domain) = if !self.is_alternative && self.has_mixed_alternatives() {
            return self.alternatives(name, span, dimensions);
        } else if self.cursor.has_parts() {
            return self.string(name, dimensions);
        } else if self.is_drawn(self.cursor.clone()) && !self.is_among_words() {
            return self.drawn(name, span, dimensions);
        } else if self.cursor.eat("[") {
            return self.letters(name, span, dimensions);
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
        } else if let Some(decimals) = self.decimals()? {
            decimals
        } else {
            self.stamp = Some(None);
            let mut domain = Domain { ranges: self.ranges()?, except: Vec::new() };
            let written = self.stamp.take().flatten();
            (self.kind_of(&mut domain, written, self.cursor.since(start))?, domain)
        };
        self.stamp = if let Kind::Stamp(stamp) = &kind { Some(Some(stamp.clone())) } else { None };
        self.rules(&kind, &mut domain, &mut rules)?;
        self.stamp = None;
        let whole = self.cursor.since(start);
        let slip = self.date_slip(start).filter(|_| matches!(kind, Kind::Number));
        self.refuse_empty(&domain, whole.clone()).map_err(|error| slip.clone().unwrap_or(error))?;
        self.slip = self.slip.take().or(slip);
        if (rules.distinct || rules.sorted) && dimensions.is_empty() {
            self.check_across_rounds(&domain, whole)?;
        }
        self.doubt_list(start);
        let field = self.add(name, span, kind, domain);
        self.fields[field].rules = rules;
        self.rule_ends.insert(field, self.cursor.at);
        Ok(Item { dimensions, ..Item::single(field) })
    }

    /// Whether the next name is the first of several words.
    fn is_among_words(&self) -> bool {
        let mut ahead = self.cursor.clone();
        !self.is_alternative && ahead.name().is_some() && ahead.eat("|")
    }

    pub(super) fn refuse_empty(&self, domain: &Domain, span: Range<usize>) -> Parsed<()> {
        let is_fixed = domain.uses().next().is_none();
        match is_fixed && domain.resolve(&[]).is_none_or(|set| set.len() == 0) {
            true => Err(self.cursor.error(span, message!("empty-range"))),
            false => Ok(()),
        }
    }

    /// Whether a single value with this domain can be compared from round to round.
    pub(super) fn check_across_rounds(&self, domain: &Domain, span: Range<usize>) -> Parsed<()> {
        match self.array_start.as_ref().or(self.repeats.last()) {
            _ if self.is_alternative => {
                Err(self.cursor.error(span, message!("rule-in-alternative")))
            }
            None => Err(self.cursor.error(span, message!("needs-many"))),
            Some(&first_inside) if domain.uses().any(|field| field >= first_inside) => {
                Err(self.cursor.error(span, message!("needs-steady-range")))
            }
            Some(_) => Ok(()),
        }
    }

    pub(super) fn unexpected_after_value(&mut self) -> Diagnostic {
        let name = self.cursor.peek_name();
        if let Some(rule) = name.filter(|name| RULES.contains(name)) {
            return self.cursor.error_here(match rule {
                "once" => message!("rule-for-grids"),
                "except" if self.cursor.text[..self.cursor.at].trim_end().ends_with([']', '}']) => {
                    message!("except-list")
                }
                "distinct" => message!("rule-for-numbers-and-words"),
                "sorted" => message!("rule-for-numbers"),
                _ => message!("rule-for-whole-numbers"),
            });
        }
        let help = match self.cursor.rest().chars().next() {
            Some('<' | '≤') => Some(message!("value-example", name = "n")),
            Some('+' | '*') => Some(message!("word-example")),
            Some('[' | ':' | '"' | '\'') => Some(message!("parts-example")),
            Some('?') => Some(message!("null-example")),
            Some('{') if self.strings == 0 => Some(message!("parts-example")),
            _ if name == Some("or") => Some(message!("null-example")),
            _ if name == Some("for") => Some(message!("loop-example")),
            _ if name.is_some_and(|it| ["unique", "different"].contains(&it)) => {
                Some(did_you_mean("distinct"))
            }
            _ if name.is_some_and(|it| ["increasing", "ascending", "rising"].contains(&it)) => {
                Some(did_you_mean("sorted"))
            }
            _ if name.is_some_and(|it| ["symmetric", "even", "odd", "balanced"].contains(&it)) => {
                Some(message!("where-example"))
            }
            Some('(') => Some(message!("times-sign")),
            Some('\\') => Some(message!("no-escapes")),
            _ => name.and_then(|name| closest(name, RULES)).map(did_you_mean),
        };
        self.cursor.error_here(message!("expected-line-end")).with_help(help)
    }

    fn rules(&mut self, kind: &Kind, domain: &mut Domain, rules: &mut Rules) -> Parsed<()> {
        let (whole, number) = (matches!(kind, Kind::Number), !matches!(kind, Kind::Choice(_)));
        loop {
            if (whole || matches!(kind, Kind::Stamp(_))) && self.cursor.eat_keyword("except") {
                if self.is_drawn(self.cursor.clone()) {
                    return Err(self.cursor.error_here(message!("except-list")));
                }
                domain.except.extend(self.ranges()?);
            } else if self.cursor.eat_keyword("distinct") {
                rules.distinct = true;
            } else if number && self.cursor.eat_keyword("sorted") {
                (rules.sorted, rules.falling) = (true, self.cursor.eat_keyword("descending"));
            } else if whole && self.cursor.eat_keyword("total") {
                self.cursor.eat("<=");
                rules.total = Some(self.constant()?);
            } else {
                return Ok(());
            }
        }
    }

    /// A range such as `0.01..100`, whose numbers have as many decimals as a bound has.
    fn decimals(&mut self) -> Parsed<Option<(Kind, Domain)>> {
        let (start, fields, computed) =
            (self.cursor.start(), self.fields.len(), self.computed.len());
        let later = self.later.as_ref().map_or(0, Vec::len);
        let mut bound = || match self.cursor.decimal() {
            Some(decimal) => Some((decimal, self.cursor.eat_range_sign())),
            None => Some(((self.expression().ok()?, 0), self.cursor.eat_range_sign())),
        };
        let low = bound().filter(|&(_, ranged)| ranged);
        let bounds = low.and_then(|(low, _)| Some([low, bound().filter(|&(_, more)| !more)?.0]));
        let Some(bounds) = bounds.filter(|bounds| bounds.iter().any(|&(_, places)| places > 0))
        else {
            self.cursor.at = start;
            self.fields.truncate(fields);
            self.computed.truncate(computed);
            self.later.iter_mut().for_each(|it| it.truncate(later));
            self.unfinished = None;
            return Ok(None);
        };
        let places = bounds[0].1.max(bounds[1].1);
        let [low, high] = bounds.map(|(bound, own)| {
            Expr::binary(Operator::Multiply, bound, Expr::Constant(10i64.pow(places - own)))
        });
        let domain = Domain::range(low, high);
        if domain.uses().next().is_none() && domain.resolve(&[]).is_none() {
            return Err(self.cursor.error(self.cursor.since(start), message!("overflow")));
        }
        Ok(Some((Kind::Decimal(places), domain)))
    }

    fn ranges(&mut self) -> Parsed<Vec<(Expr, Expr)>> {
        let mut ranges = vec![self.range()?];
        while self.eat_bar() {
            ranges.push(self.range()?);
        }
        Ok(ranges)
    }

    /// `low..high`, or a single value.
    pub(super) fn range(&mut self) -> Parsed<(Expr, Expr)> {
        let start = self.cursor.start();
        let low = self.expression()?;
        let ranged = self.cursor.eat_range_sign();
        // As arithmetic, `1-100` would quietly be -99.
        let span = self.cursor.since(start);
        let text = &self.cursor.text[span.clone()];
        let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let negative = matches!(low, Expr::Constant(..0));
        let sign = if negative { after_digits.trim_start() } else { after_digits };
        if !ranged && after_digits.len() < text.len() && sign.starts_with('-') {
            return Err(self.cursor.error(span, message!("dash-range")));
        }
        let high = if ranged { self.expression()? } else { low.clone() };
        Ok((low, high))
    }

    /// A choice of words. Bare names count as words unless all are names of earlier values.
    fn words(&mut self) -> Parsed<Option<Vec<String>>> {
        let start = self.cursor.at;
        let (mut words, mut names, mut quoted) = (Vec::new(), Vec::new(), false);
        loop {
            let (at, in_quotes) = (self.cursor.start(), self.cursor.quoted_text()?);
            in_quotes.into_iter().for_each(|word| self.doubt_braces(word, self.cursor.since(at)));
            if in_quotes.is_some() && self.cursor.clone().eat_range_sign() {
                self.cursor.at = start;
                return Ok(None);
            }
            quoted |= in_quotes.is_some();
            names.extend(self.cursor.peek_name().filter(|_| in_quotes.is_none()));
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
            if !self.eat_bar() {
                break;
            }
        }
        let ended = !self.cursor.rest().starts_with(['.', '[', '(', '+', '-', '*', '/', '%', '^']);
        let bare = words.len() > 1 && ended && words.iter().any(|word| self.lookup(word).is_none());
        if !(quoted || bare) {
            self.cursor.at = start;
            return Ok(None);
        }
        self.doubt_list_name(&names, self.cursor.since(start));
        Ok(Some(words))
    }
}
