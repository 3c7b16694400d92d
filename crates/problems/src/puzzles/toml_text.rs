//! TOML values, read so that each complaint points at its place.

use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use turnwise_text::{Diagnostic, Message, Spot, message};

use super::CATALOGUE;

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

    /// The items of a list, which must have one for each of `dials` dials.
    pub fn one_a_dial<'v>(
        self,
        list: &'v Value<'a>,
        dials: usize,
    ) -> Result<&'v [Value<'a>], Diagnostic> {
        let items = list.get_ref().as_array();
        let items = items.ok_or_else(|| self.expected(list, message!("a-list")))?;
        if items.len() == dials {
            return Ok(items);
        }
        let span = items.get(dials).unwrap_or(list).span();
        Err(self.fault(span, message!("wrong-length", found = items.len(), dials = dials)))
    }
}
