//! The `x` of `for x in a`.
//!
//! Mostly it is just another name for `a`. But an aggregate would then go through all its values, so
//! where one has it, it becomes `a[i] for i in 1..len(a)`.

use std::ops::Range;

use turnwise_text::{Diagnostic, message};

use super::super::{CATALOGUE, Parsed, Parser};
use super::operands::{Named, Operand};
use crate::expr::Expr;
use crate::ids::FieldId;
use crate::model::{Domain, Formula, Kind, Leaf, Series};

/// A hidden counter, and the series whose places it goes through, from 0.
#[derive(Clone, Copy)]
pub struct ItemLoop {
    counter: FieldId,
    series: Series,
}

impl Parser<'_> {
    /// The loop that keeps the item fixed, if the test needs one.
    pub(super) fn item_loop(&mut self, test: &Expr) -> Option<(FieldId, [Formula; 2])> {
        let span = self.item_in_aggregate(test, false)?;
        let list = self.unfinished().aliases[0].1.clone();
        let list = self.as_named(&list).filter(|it| self.has_many(it))?;
        let whole = list.whole == Some(true) && self.measured(list.field) != list.field;
        let series = self.series(list.field, whole, list.is_running);
        let counter = self.add("", span, Kind::Hidden, Domain::default());
        self.unfinished().item_loop = Some(ItemLoop { counter, series });
        let ends = [Expr::Constant(0), self.leaf(Leaf::Size(series)).plus(-1)];
        Some((counter, ends.map(|end| Formula::new(end, &self.leaves))))
    }

    /// Where the item is named, if an aggregate of this formula has it.
    pub(super) fn item_in_aggregate(
        &self,
        formula: &Expr,
        is_inside: bool,
    ) -> Option<Range<usize>> {
        let search = |formula, is_inside| self.item_in_aggregate(formula, is_inside);
        formula.uses().into_iter().find_map(|index| match self.operand_at(index) {
            (Operand::Value(named) | Operand::Length(named) | Operand::Previous(named), span) => {
                let own = (named.is_item && is_inside).then(|| span.clone());
                own.or_else(|| named.places.iter().find_map(|it| search(it, is_inside)))
            }
            (Operand::Over(_, term), _) => search(term, true),
            (Operand::Count(sides), _) => sides.iter().find_map(|it| search(it, true)),
            (Operand::Occurrences([among, key]), _) => {
                search(among, true).or_else(|| search(key, is_inside))
            }
            (Operand::Calendar(_, date), _) => search(date, is_inside),
            (Operand::Text(..) | Operand::Calls(_), _) => None,
        })
    }

    /// The loop that makes this name one value, if there is one.
    pub(super) fn loop_of(&self, named: &Named) -> Option<ItemLoop> {
        self.unfinished.as_ref()?.item_loop.filter(|_| named.is_item)
    }

    /// The value of `own` at the loop's place. It is the loop's series, or the lengths of its words.
    pub(super) fn fixed_item(
        &mut self,
        ItemLoop { counter, series }: ItemLoop,
        own: Series,
        span: Range<usize>,
    ) -> Parsed<Expr> {
        // What has a value for each of a series' values.
        let unit = |it: Series| match it.whole || self.has_one_letter(it.field) {
            true => self.measured(it.field),
            false => it.field,
        };
        if unit(own) != unit(series) {
            return Err(self.misused_item(span));
        }
        let place = self.leaf(Leaf::Single(counter));
        Ok(self.leaf(Leaf::Element(own, place)))
    }

    pub(super) fn misused_item(&self, span: Range<usize>) -> Diagnostic {
        self.cursor.error(span, message!("misused-item"))
    }
}
