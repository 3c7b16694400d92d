//! TOML values, read so that each complaint points at its place.

use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use turnwise_text::{Diagnostic, Message, Spot, catalogue, closest, message};

catalogue!("../locales/toml");

pub type Value<'a> = Spanned<DeValue<'a>>;

#[derive(Clone, Copy)]
pub struct TomlText<'a>(pub &'a str);

impl<'a> TomlText<'a> {
    pub fn parse(self) -> Result<DeTable<'a>, Diagnostic> {
        DeTable::parse(self.0).map(Spanned::into_inner).map_err(|error| {
            let message = message!("not-toml", reason = error.message());
            let Some(span) = error.span() else { return message.into() };
            let is_unquoted = error.message().contains("key") && !error.message().contains("dupl");
            self.fault(span, message).with_help(is_unquoted.then(|| message!("quote-names")))
        })
    }

    pub fn fault(self, span: Range<usize>, message: Message) -> Diagnostic {
        Diagnostic::at(Spot::new(self.0, span), message)
    }

    pub fn expected(self, value: &Value, what: Message) -> Diagnostic {
        self.fault(value.span(), message!("expected", what = what))
    }

    pub fn integer(self, value: &Value, range: RangeInclusive<i64>) -> Result<i64, Diagnostic> {
        let digits = value.get_ref().as_integer();
        let number = digits.and_then(|n| i64::from_str_radix(n.as_str(), n.radix()).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(value, message!("a-number", least = *range.start(), most = *range.end()))
        })
    }

    pub fn real(self, value: &Value, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        let number = self.0[value.span()].replace('_', "").parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let [least, most] = [range.start(), range.end()].map(f64::to_string);
            self.expected(value, message!("a-real", least = least, most = most))
        })
    }

    pub fn string<'v>(self, value: &'v Value) -> Result<&'v str, Diagnostic> {
        value.get_ref().as_str().ok_or_else(|| self.expected(value, message!("a-string")))
    }

    pub fn list<'v, 'i>(self, value: &'v Value<'i>) -> Result<&'v [Value<'i>], Diagnostic> {
        let list = value.get_ref().as_array().map(|list| &list[..]);
        list.ok_or_else(|| self.expected(value, message!("a-list")))
    }

    pub fn table<'v, 'i>(self, value: &'v Value<'i>) -> Result<&'v DeTable<'i>, Diagnostic> {
        value.get_ref().as_table().ok_or_else(|| self.expected(value, message!("a-table")))
    }

    /// Refuses any other key, with a suggestion where one is close.
    pub fn only_keys(self, table: &DeTable, known: &[&str]) -> Result<(), Diagnostic> {
        let Some(key) = table.keys().find(|key| !known.contains(&&**key.get_ref())) else {
            return Ok(());
        };
        let name = &**key.get_ref();
        let help = match closest(name, known.iter().copied()) {
            Some(near) => message!("did-you-mean", name = near),
            None => message!("known-keys", keys = known.join(", ")),
        };
        Err(self.fault(key.span(), message!("unknown-key", name = name)).with_help(help))
    }
}
