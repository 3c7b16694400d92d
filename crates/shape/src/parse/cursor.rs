//! The pieces that a shape's text is made of.

use std::ops::Range;

use turnwise_text::{Diagnostic, Message, Spot, message};

use super::CATALOGUE;
use crate::decimals::{self, MINUS_SIGNS};
use crate::expr::Expr;

#[derive(Clone, Default)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    /// Skips spaces and a comment, but no line break, and returns what follows.
    pub fn rest(&mut self) -> &'a str {
        let is_blank = |c: char| c.is_whitespace() && !matches!(c, '\n' | '\r');
        let mut rest = self.text[self.at..].trim_start_matches(is_blank);
        if rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| !matches!(c, '\n' | '\r'));
        }
        self.at = self.text.len() - rest.len();
        rest
    }

    /// Where the next piece starts.
    pub fn start(&mut self) -> usize {
        self.rest();
        self.at
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        self.at += if found { symbol.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, symbol: &str) -> Result<(), Diagnostic> {
        match self.eat(symbol) {
            true => Ok(()),
            false => Err(self.error_here(message!("expected-symbol", symbol = symbol))),
        }
    }

    pub fn eat_minus(&mut self) -> bool {
        MINUS_SIGNS.iter().any(|sign| self.eat(sign.encode_utf8(&mut [0; 4])))
    }

    pub fn eat_range_sign(&mut self) -> bool {
        ["..=", "..", "~", "～", "∼"].iter().any(|sign| self.eat(sign))
    }

    /// A number with a fraction, if one comes next: its digits, and how many are decimals.
    pub fn decimal(&mut self) -> Option<(Expr, u32)> {
        let rest = self.rest();
        let is_digit = |c: char| c.is_ascii_digit();
        let unsigned = rest.strip_prefix(MINUS_SIGNS).unwrap_or(rest);
        let fraction = unsigned.trim_start_matches(is_digit).strip_prefix('.')?;
        let after = fraction.trim_start_matches(is_digit);
        let (len, places) = (rest.len() - after.len(), (fraction.len() - after.len()) as u32);
        let is_date = after.strip_prefix('.').is_some_and(|it| it.starts_with(is_digit));
        let fits = (1..=decimals::MAX_PLACES).contains(&places) && !is_date;
        let value = fits.then(|| decimals::parse(&rest[..len], places))??;
        self.at += len;
        Some((Expr::Constant(value), places))
    }

    /// A time, a date or a padded number, if one comes next. Without quotes, only what could be
    /// nothing else: outside a string of parts, `007` is 7 and `2021-05-02` is a subtraction.
    pub fn stamp(&mut self, is_in_string: bool) -> Option<&'a str> {
        if let Some(text) = self.attempt(|it| it.quoted_text().ok()?) {
            return Some(text);
        }
        let rest = self.rest();
        let is_digit = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let is_inside = |at: usize| {
            is_digit(at) || (at > 0 && b":.-".contains(&rest.as_bytes()[at]) && is_digit(at + 1))
        };
        let text = &rest[..(0..rest.len()).find(|&at| !is_inside(at)).unwrap_or(rest.len())];
        let is_date = |sign| text.matches(sign).count() == 2 && text.find(sign) == Some(4);
        let is_padded = text.len() > 1 && text.starts_with('0') && !text.contains('.');
        let is_stamp =
            text.contains(':') || is_date('.') || (is_in_string && (is_date('-') || is_padded));
        is_stamp.then_some(text).inspect(|text| self.at += text.len())
    }

    /// The 9 of `10⁹`, as copied from a statement.
    pub fn superscript(&mut self) -> Option<i64> {
        let mut power = None;
        for symbol in self.text[self.at..].chars().take(2) {
            let Some(digit) = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == symbol)
            else {
                break;
            };
            power = Some(10 * power.unwrap_or(0) + digit as i64);
            self.at += symbol.len_utf8();
        }
        power
    }

    /// Skips line breaks and semicolons. Returns whether there were any.
    pub fn eat_line_breaks(&mut self) -> bool {
        let mut found = false;
        while self.eat("\n") || self.eat("\r") || self.eat(";") {
            found = true;
        }
        found
    }

    pub fn peek_name(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let name =
            &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())];
        name.starts_with(|c: char| !c.is_numeric()).then_some(name)
    }

    pub fn name(&mut self) -> Option<&'a str> {
        self.peek_name().inspect(|name| self.at += name.len())
    }

    /// The `key` of `put.key`, right after the first name.
    pub fn member(&mut self) -> Option<&'a str> {
        let after = self.text[self.at..].strip_prefix('.')?;
        after.starts_with(|c: char| c.is_alphabetic() || c == '_').then(|| self.at += 1)?;
        self.name()
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.peek_name() == Some(keyword) && self.eat(keyword)
    }

    /// Takes `where`, unless it is a value's name.
    pub fn eat_where(&mut self) -> bool {
        self.eat_unless_name("where")
    }

    /// The same after a value, where other words can only mean the same.
    pub fn eat_any_where(&mut self) -> bool {
        ["where", "if", "when"].into_iter().any(|word| self.eat_unless_name(word))
    }

    fn eat_unless_name(&mut self, word: &str) -> bool {
        let eat = |it: &mut Self| {
            (it.eat_keyword(word) && !it.rest().starts_with([':', '[', ','])).then_some(())
        };
        self.attempt(eat).is_some()
    }

    /// A word in single or double quotes, if one comes next.
    pub fn quoted(&mut self) -> Result<Option<&'a str>, Diagnostic> {
        let mut before = self.clone();
        match self.quoted_text()? {
            Some(word) if word.is_empty() || word.contains(char::is_whitespace) => {
                Err(before.error_here(message!("bad-quotes")))
            }
            word => Ok(word),
        }
    }

    /// The same, with spaces allowed, or nothing at all.
    pub fn quoted_text(&mut self) -> Result<Option<&'a str>, Diagnostic> {
        let rest = self.rest();
        let Some(quote) = rest.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
            return Ok(None);
        };
        match rest[1..].split_once(quote) {
            Some((text, _)) if !text.contains(['\n', '\r']) => {
                self.at += text.len() + 2;
                Ok(Some(text))
            }
            _ => Err(self.error_here(message!("bad-quotes"))),
        }
    }

    /// Skips pairs of square brackets, and returns how many.
    pub fn skip_brackets(&mut self) -> usize {
        let mut pairs = 0;
        while self.rest().starts_with('[') {
            let mut depth = 0;
            let closes = |c| {
                depth += i32::from(c == '[') - i32::from(c == ']');
                depth == 0
            };
            let Some(end) = self.rest().find(closes) else { break };
            (self.at, pairs) = (self.at + end + 1, pairs + 1);
        }
        pairs
    }

    /// Runs `parse`, and takes back what it consumed if it gives nothing.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        parse(self).or_else(|| {
            self.at = start;
            None
        })
    }

    /// The span from `start` to the end of the last piece consumed.
    pub fn since(&self, start: usize) -> Range<usize> {
        let consumed = &self.text[start..self.at];
        start..start + consumed.trim_end().len()
    }

    pub fn error(&self, span: Range<usize>, message: Message) -> Diagnostic {
        Diagnostic::at(Spot::new(self.text, span), message)
    }

    /// An error at the next name or character.
    pub fn error_here(&mut self, message: Message) -> Diagnostic {
        let character = self.rest().chars().next().map_or(0, char::len_utf8);
        let len = self.peek_name().map_or(character, str::len);
        self.error(self.at..self.at + len, message)
    }
}
