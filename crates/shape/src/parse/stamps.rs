//! Times, dates and padded numbers as bounds: `"00:00".."23:59"`.

use std::ops::Range;

use turnwise_text::message;

use super::{CATALOGUE, Parsed, Parser};
use crate::expr::Expr;
use crate::model::{Domain, Kind, origin};
use crate::stamp::Stamp;

impl Parser<'_> {
    /// The value of the stamp that comes next, if one may. The first of a range shows how all are written.
    pub(super) fn stamp_operand(&mut self) -> Parsed<Option<Expr>> {
        let start = self.cursor.start();
        let Some(format) = &mut self.stamp else { return Ok(None) };
        let Some(text) = self.cursor.stamp(self.strings > 0) else { return Ok(None) };
        *format = format.take().or_else(|| Stamp::like(text));
        let value = format.as_ref().and_then(|it| it.parse(text));
        let help = text.starts_with(char::is_alphabetic).then(|| message!("word-example"));
        let error =
            || self.cursor.error(self.cursor.since(start), message!("bad-stamp")).with_help(help);
        value.map(|it| Some(Expr::Constant(it))).ok_or_else(error)
    }

    /// What the numbers of a domain are, given the stamps in its text: stamps if it has one, or if
    /// all its bounds are earlier ones.
    pub(super) fn kind_of(
        &self,
        domain: &mut Domain,
        written: Option<Stamp>,
        span: Range<usize>,
    ) -> Parsed<Kind> {
        let stamp_of = |bound: &Expr| {
            let formats = bound.uses().into_iter().flat_map(|id| {
                let about =
                    self.fields[id].computed.as_ref().map_or(vec![id], |it| it.about.uses());
                about.into_iter().filter_map(|id| {
                    match &self.fields[origin(&self.fields, id).0].kind {
                        Kind::Stamp(stamp) => Some(stamp),
                        _ => None,
                    }
                })
            });
            formats.last()
        };
        let earlier =
            Vec::from_iter(domain.ranges.iter().flat_map(|it| [&it.0, &it.1]).map(stamp_of));
        let inherited = earlier.iter().all(Option::is_some).then(|| earlier[0].cloned()).flatten();
        let Some(stamp) = written.or(inherited) else { return Ok(Kind::Number) };
        if earlier
            .into_iter()
            .flatten()
            .any(|it| *it != stamp && !(it.is_number() && stamp.is_number()))
        {
            return Err(self.cursor.error(span, message!("bad-stamp")));
        }
        let (least, greatest) = stamp.bounds();
        domain.except.push((Expr::Constant(i64::MIN), Expr::Constant(least - 1)));
        domain.except.extend(
            greatest.checked_add(1).map(|it| (Expr::Constant(it), Expr::Constant(i64::MAX))),
        );
        Ok(Kind::Stamp(stamp))
    }
}
