//! From the operands of a condition to the leaves of its formula.

use std::ops::Range;

use turnwise_text::{Diagnostic, Message, message};

use super::super::{CATALOGUE, Parsed, Parser};
use super::operands::{Named, Operand};
use super::sorts::Sort;
use crate::expr::{Aggregate, Expr, Operator};
use crate::ids::FieldId;
use crate::model::{Kind, Leaf, LeafId, Reach, Series, Summary, each_in, origin, word_code};

/// Where an operand stands.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// It is compared as a whole word.
    pub whole: bool,
    /// It is in a term of an aggregate.
    pub is_termwise: bool,
    /// That term has single values alone, which then stand for those of all rounds so far.
    pub is_running: bool,
    /// What it is compared with.
    pub partner: Option<FieldId>,
}

impl Parser<'_> {
    pub(super) fn lay_out(&mut self, formula: &Expr, context: Context) -> Parsed<Expr> {
        match formula {
            Expr::Field(index) => self.lay_out_operand(*index, context),
            Expr::Binary(operator, sides) => {
                let whole = self.check_sides(*operator, sides, context.is_termwise)?;
                let mut side = |own: usize| {
                    let partner = self.partner(&sides[1 - own]);
                    self.lay_out(&sides[own], Context { whole, partner, ..context })
                };
                let laid_out = Expr::binary(*operator, side(0)?, side(1)?);
                let compares = (Operator::Less..=Operator::Unequal).contains(operator);
                Ok(if compares { self.unless_first(laid_out) } else { laid_out })
            }
            _ => Ok(formula.clone()),
        }
    }

    /// Returns whether they are whole words.
    fn check_sides(
        &self,
        operator: Operator,
        sides: &[Expr; 2],
        is_termwise: bool,
    ) -> Parsed<bool> {
        let sorts = sides.each_ref().map(|side| self.sort(side));
        let whole = self.are_words(sorts, is_termwise);
        let is_named = |side: &Expr| self.as_named(side).is_some();
        let mixes_choice =
            sides.iter().all(is_named) && sorts.iter().any(|it| matches!(it, Sort::Choice(_)));
        let message = match operator {
            _ if (whole || mixes_choice) && sorts.contains(&Sort::Number) => {
                message!("other-words")
            }
            Operator::Equal | Operator::Unequal => return Ok(whole),
            _ if whole && !sorts.contains(&Sort::Either) => message!("word-order"),
            _ => return Ok(false),
        };
        Err(self.error_among(sides, message))
    }

    fn error_among(&self, formulas: &[Expr], message: Message) -> Diagnostic {
        let spans = formulas.iter().flat_map(Expr::uses).map(|it| self.operand_at(it).1.clone());
        let span = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        self.cursor.error(span.unwrap_or(self.cursor.at..self.cursor.at), message)
    }

    /// The same comparison, which also holds where it has no previous value to go by.
    pub(in crate::parse) fn unless_first(&mut self, comparison: Expr) -> Expr {
        let is_previous = |&leaf: &LeafId| match &self.leaves[leaf] {
            Leaf::Element(_, place) => {
                place.uses().iter().any(|&it| self.leaves[it] == Leaf::Position)
            }
            other => matches!(other, Leaf::Previous(_)),
        };
        let (mut previous, mut unseen) = (Vec::new(), comparison.uses());
        while let Some(leaf) = unseen.pop() {
            match &self.leaves[leaf] {
                _ if is_previous(&leaf) => previous.push(leaf),
                Leaf::Aggregate(_) | Leaf::Lacks(_) => {}
                other => unseen.extend(other.uses()),
            }
        }
        previous.into_iter().fold(comparison, |test, it| {
            Expr::binary(Operator::Or, self.leaf(Leaf::Lacks(it)), test)
        })
    }

    fn lay_out_operand(&mut self, index: usize, context: Context) -> Parsed<Expr> {
        let (operand, span) = self.operand_at(index).clone();
        let plain = Context { whole: false, partner: None, ..context };
        match operand {
            Operand::Value(named) => self.value(&named, context, span),
            Operand::Length(named) => self.length(&named, plain, span),
            Operand::Previous(named) if self.loop_of(&named).is_some() => {
                Err(self.misused_item(span))
            }
            Operand::Previous(named) => {
                let whole = self.is_whole(&named, context, span.clone())?;
                if self.is_in_round(named.field)
                    && self.fields[named.field].depth() == self.repeats.len()
                    && (whole || self.sort_of(&named) != Sort::Letters(named.field))
                {
                    return Ok(self.previous(named.field, whole));
                } else if !self.has_many(&named) {
                    return Err(self.cursor.error(span, message!("needs-series")));
                }
                let before = self.leaf(Leaf::Position).plus(-1);
                Ok(self
                    .leaf(Leaf::Element(self.series(named.field, whole, named.is_running), before)))
            }
            Operand::Text(text, near) => {
                let code = match context.whole {
                    true => context
                        .partner
                        .is_none_or(|it| self.may_be(it, &text))
                        .then(|| word_code(&text)),
                    false => context.partner.or(near).and_then(|it| self.code_of(&text, it)),
                };
                let code = code.ok_or_else(|| {
                    self.cursor.error(span, message!("unknown-word", word = &text))
                })?;
                self.unfinished().words.extend(context.whole.then_some(text));
                Ok(Expr::Constant(code))
            }
            Operand::Over(kind, term) => self.over(kind, &term, span),
            Operand::Count(sides) => self.count_of(&sides, context, span),
            Operand::Occurrences(sides) => self.occurrences(&sides, context),
            Operand::Calls(word) => Ok(self.calls(&word)),
            Operand::Calendar(part, date) => {
                let kind =
                    self.partner(&date).map(|it| &self.fields[origin(&self.fields, it).0].kind);
                let Some(Some(day)) =
                    kind.map(|it| if let Kind::Stamp(it) = it { it.day() } else { None })
                else {
                    return Err(self.cursor.error(span, message!("not-a-date")));
                };
                let days = Expr::binary(
                    Operator::Divide,
                    self.lay_out(&date, plain)?,
                    Expr::Constant(day),
                );
                Ok(self.leaf(Leaf::Calendar(part, days)))
            }
        }
    }

    fn may_be(&self, field: FieldId, text: &str) -> bool {
        match &self.fields[origin(&self.fields, field).0].kind {
            Kind::Choice(words) => words.iter().any(|it| it == text),
            _ => text.chars().all(|letter| self.may_hold(field, letter)),
        }
    }

    /// Whether it is taken as whole tokens. A word that can be nothing else is no number.
    fn is_whole(&self, named: &Named, context: Context, span: Range<usize>) -> Parsed<bool> {
        match self.sort_of(named) {
            Sort::Word if !context.whole => Err(self.cursor.error(span, message!("word-order"))),
            Sort::Letter
                if context.whole
                    && self.measured(named.field) != named.field
                    && !self.has_one_letter(named.field) =>
            {
                Err(self.cursor.error(span, message!("other-words")))
            }
            _ => Ok(context.whole),
        }
    }

    fn value(&mut self, named: &Named, context: Context, span: Range<usize>) -> Parsed<Expr> {
        let whole = self.is_whole(named, context, span.clone())?;
        let (mut field, mut is_single) =
            (named.field, self.is_single(named.field) && !named.is_running);
        if let Kind::Either(all) = &self.fields[field].kind
            && !whole
            && named.places.is_empty()
        {
            // Arithmetic sees its numbers, and leaves out its nulls and words.
            let is_number = |&&it: &&FieldId| {
                matches!(
                    self.fields[origin(&self.fields, it).0].kind,
                    Kind::Number | Kind::Stamp(_)
                )
            };
            let [&number] = Vec::from_iter(all.iter().filter(is_number))[..] else {
                return Err(self.cursor.error(span, message!("word-order")));
            };
            (field, is_single) = (number, false);
        }
        let mut series = self.series(field, whole, named.is_running);
        if let Some(item_loop) = self.loop_of(named) {
            return self.fixed_item(item_loop, series, span);
        } else if !named.places.is_empty() {
            let plain = Context { whole: false, partner: None, ..context };
            let places = named.places.iter().map(|it| self.lay_out(it, plain));
            let places = places.collect::<Parsed<Vec<_>>>()?;
            let place = self
                .place(series, &places)
                .ok_or_else(|| self.cursor.error(span, message!("bad-place")))?;
            return Ok(self.leaf(Leaf::Element(series, place)));
        }
        if is_single
            && context.is_running
            && self.is_in_round(field)
            && !self.fields[field].domain.ranges.is_empty()
        {
            series = Series { depth: series.depth - 1, reach: Reach::SoFar, ..series };
        } else if is_single
            && (whole || self.measured(field) == field || self.has_one_letter(field))
        {
            return Ok(self.single(field, whole));
        }
        Ok(self.leaf(Leaf::Each(series)))
    }

    /// The latest value of a field.
    pub(in crate::parse) fn single(&mut self, field: FieldId, whole: bool) -> Expr {
        let is_plain =
            !whole && !matches!(self.fields[field].kind, Kind::Letters { .. } | Kind::Drawn(_));
        self.leaf(if is_plain {
            Leaf::Single(field)
        } else {
            Leaf::Latest(self.series(field, whole, false))
        })
    }

    /// The value of this name in the latest earlier round that has one.
    pub(in crate::parse) fn previous(&mut self, field: FieldId, whole: bool) -> Expr {
        let past = |id| Series { reach: Reach::Past, ..self.series(id, whole, true) };
        let all = self.namesakes(field).into_iter().map(past).collect();
        self.leaf(Leaf::Previous(all))
    }

    /// The letters of a word, or the values of an array. In a term, each word has its own length.
    fn length(&mut self, named: &Named, context: Context, span: Range<usize>) -> Parsed<Expr> {
        let (field, length) = (named.field, self.measured(named.field));
        let is_list = self.arrays.contains(&field)
            && !context.is_termwise
            && !named.is_item
            && named.places.is_empty();
        if length != field && !is_list {
            return self.value(
                &Named { field: length, whole: None, ..named.clone() },
                context,
                span,
            );
        } else if !self.has_many(named) || named.is_item {
            let other = || message!("not-a-word", name = &self.fields[field].name);
            return Err(self.cursor.error(span, self.lacks_length(field).unwrap_or_else(other)));
        }
        let series = self.series(field, length != field, named.is_running);
        match self.extents[length].len() - series.depth {
            ..2 => Ok(self.leaf(Leaf::Size(series))),
            _ => Err(self
                .cursor
                .error(span, message!("not-a-word", name = &self.fields[field].name))),
        }
    }

    /// The place from 0 that `[i]` or `[row][column]` stands for, if the series has such places.
    fn place(&mut self, series: Series, places: &[Expr]) -> Option<Expr> {
        let field = series.field;
        let width = self.lookup(&self.fields[field].name).and(self.widths.get(&field)).cloned();
        let from_0 = |it: &Expr| it.clone().plus(-1);
        match (places, width) {
            ([place], _)
                if self.axes_of(series).len() <= series.depth + 1
                    && self.fields[field].axes.len() > series.depth =>
            {
                Some(from_0(place))
            }
            ([row, column], Some(width)) => {
                let width = width.replace(&mut |it| self.leaf(Leaf::Single(it)));
                let before = Expr::binary(Operator::Multiply, from_0(row), width.clone());
                let is_inside = Expr::binary(
                    Operator::And,
                    Expr::binary(Operator::AtMost, Expr::Constant(0), from_0(column)),
                    Expr::binary(Operator::Less, from_0(column), width),
                );
                // Outside the row, this divides by zero and so has no value.
                let column = Expr::binary(Operator::Divide, from_0(column), is_inside);
                Some(Expr::binary(Operator::Add, before, column))
            }
            _ => None,
        }
    }

    /// The axes along which a series has its values.
    fn axes_of(&self, series: Series) -> &[Option<FieldId>] {
        let is_token = series.whole || self.has_one_letter(series.field);
        &self.fields[if is_token { self.measured(series.field) } else { series.field }].axes
    }

    pub(super) fn check_aligned(&self, all: &[Series], span: Range<usize>) -> Parsed<()> {
        let is_aligned = |pair: &[Series]| {
            self.axes_of(pair[0]) == self.axes_of(pair[1])
                || self.fields[pair[0].field].axes == self.fields[pair[1].field].axes
        };
        match all.windows(2).all(is_aligned) {
            true => Ok(()),
            false => Err(self
                .cursor
                .error(span, message!("needs-series"))
                .with_help(message!("sets-example"))),
        }
    }

    /// Whether a name stands for many values here, the letters of a word among them.
    pub(super) fn has_many(&self, named: &Named) -> bool {
        let has_letters = self.measured(named.field) != named.field
            && matches!(self.sort_of(named), Sort::Letters(_) | Sort::Letter)
            && !self.has_one_letter(named.field);
        named.places.is_empty()
            && self.loop_of(named).is_none()
            && (named.is_running || !self.is_single(named.field) || has_letters)
    }

    /// Whether a term has something to go through.
    fn has_series(&self, term: &Expr) -> bool {
        term.uses().into_iter().any(|index| match &self.operand_at(index).0 {
            Operand::Value(named) | Operand::Previous(named) => {
                self.has_many(named) || named.places.iter().any(|it| self.has_series(it))
            }
            Operand::Length(named) => {
                named.places.is_empty()
                    && self.loop_of(named).is_none()
                    && (named.is_running || !self.is_single(named.field))
            }
            Operand::Occurrences([_, key]) | Operand::Calendar(_, key) => self.has_series(key),
            _ => false,
        })
    }

    fn over(&mut self, kind: Aggregate, term: &Expr, span: Range<usize>) -> Parsed<Expr> {
        let whole = kind == Aggregate::Distinct && self.sort(term) == Sort::Word;
        let context =
            Context { whole, is_termwise: true, is_running: !self.has_series(term), partner: None };
        let laid_out = self.lay_out(term, context)?;
        if each_in(&laid_out, &self.leaves).is_empty() {
            // Such a `len` is that of the whole array, but was meant for each of its words.
            for index in term.uses() {
                if let (Operand::Length(named), span) = self.operand_at(index)
                    && let Some(message) = self.lacks_length(named.field)
                {
                    return Err(self.cursor.error(span.clone(), message));
                }
            }
        }
        self.aggregate(kind, laid_out, span)
    }

    /// What to write, if a field's words have no lengths that a formula can use.
    pub(in crate::parse) fn lacks_length(&self, field: FieldId) -> Option<Message> {
        let (name, (first, is_letter)) = (&self.fields[field].name, origin(&self.fields, field));
        match self.fields[first].kind {
            Kind::Parts(_) => Some(message!("length-of-parts", name = name)),
            Kind::Letters { .. } if first != field && !is_letter => {
                Some(message!("length-of-drawn", name = name, source = &self.fields[first].name))
            }
            _ => None,
        }
    }

    fn aggregate(&mut self, kind: Aggregate, term: Expr, span: Range<usize>) -> Parsed<Expr> {
        let summary = Summary::new(kind, term, &self.leaves);
        if summary.each.is_empty() {
            return Err(match self.unfinished().item_loop {
                Some(_) => self.misused_item(span),
                None => self.cursor.error(span, message!("needs-series")),
            });
        }
        self.check_aligned(&summary.each, span)?;
        Ok(self.leaf(Leaf::Aggregate(summary)))
    }

    /// `count(among, key)`. Two series of one length are compared place by place. Otherwise each
    /// key is looked up.
    fn count_of(
        &mut self,
        sides: &[Expr; 2],
        context: Context,
        span: Range<usize>,
    ) -> Parsed<Expr> {
        let mut sorts = sides.each_ref().map(|side| self.sort(side));
        let is_one_word =
            self.as_named(&sides[0]).is_some_and(|it| self.is_single(it.field) && !it.is_running);
        if matches!(sorts, [Sort::Letters(_), Sort::Letters(_)]) && is_one_word {
            sorts = [Sort::Letter; 2];
        }
        let whole = self.are_words(sorts, true);
        if whole && sorts.contains(&Sort::Number) {
            return Err(self.error_among(sides, message!("other-words")));
        }
        let [among, key] = self.look_up(sides, whole, Context { is_termwise: true, ..context })?;
        let [own, keys] = [&among, &key].map(|side| each_in(side, &self.leaves));
        if own.is_empty() && is_one_word && sorts[1] == Sort::Text(false) {
            return Err(self.cursor.error(span, message!("count-of-piece")));
        }
        let is_paired = !keys.is_empty()
            && self.check_aligned(&[own, keys.clone()].concat(), span.clone()).is_ok();
        match self.each_of(&among) {
            Some(series) if !is_paired && !key.uses().is_empty() => {
                let count = self.count_in(series, key);
                if keys.is_empty() {
                    Ok(count)
                } else {
                    self.aggregate(Aggregate::Sum, count, span)
                }
            }
            _ => self.aggregate(Aggregate::Sum, Expr::binary(Operator::Equal, among, key), span),
        }
    }

    /// How often `key` is in a list.
    fn occurrences(&mut self, sides: &[Expr; 2], context: Context) -> Parsed<Expr> {
        let not_a_list = |parser: &Self| parser.error_among(sides, message!("not-a-list"));
        let list =
            self.itemized(self.as_named(&sides[0]).cloned().ok_or_else(|| not_a_list(self))?);
        if self.loop_of(&list).is_some() {
            return Err(self.error_among(sides, message!("misused-item")));
        }
        let sorts = [self.sort_of(&list), self.sort(&sides[1])];
        let whole = self.are_words(sorts, true);
        if matches!(sorts, [Sort::Letter, Sort::Letters(_) | Sort::Text(false)]) {
            return Err(self.error_among(sides, message!("word-in-word")));
        } else if whole && sorts.contains(&Sort::Number) {
            return Err(self.error_among(sides, message!("other-words")));
        }
        let [among, key] = self.look_up(sides, whole, context)?;
        let series = self.each_of(&among).ok_or_else(|| not_a_list(self))?;
        match key {
            Expr::Constant(_) => {
                self.aggregate(Aggregate::Sum, Expr::binary(Operator::Equal, among, key), 0..0)
            }
            _ => Ok(self.count_in(series, key)),
        }
    }

    /// Lays out what is searched, and the key.
    fn look_up(
        &mut self,
        [among, key]: &[Expr; 2],
        whole: bool,
        context: Context,
    ) -> Parsed<[Expr; 2]> {
        let is_one = self.as_named(among).is_some_and(|it| self.is_single(it.field) && whole);
        let is_running = is_one || !self.has_series(among);
        let (of_among, of_key) = (self.partner(among), self.partner(key));
        let among =
            self.lay_out(among, Context { whole, is_termwise: true, is_running, partner: of_key })?;
        Ok([among, self.lay_out(key, Context { whole, partner: of_among, ..context })?])
    }

    fn each_of(&self, formula: &Expr) -> Option<Series> {
        let Expr::Field(leaf) = formula else { return None };
        if let Leaf::Each(series) = self.leaves[*leaf] { Some(series) } else { None }
    }

    pub(in crate::parse) fn count_in(&mut self, series: Series, key: Expr) -> Expr {
        let tally = self.tally(series);
        self.leaf(Leaf::Count(tally, key))
    }

    /// The aggregate that knows how often each value of a series comes.
    pub(super) fn tally(&mut self, series: Series) -> LeafId {
        let each = self.leaf(Leaf::Each(series));
        self.leaf(Leaf::Aggregate(Summary::new(Aggregate::Distinct, each, &self.leaves))).uses()[0]
    }

    fn calls(&mut self, word: &str) -> Expr {
        let mut sum = None;
        for form in self.forms.clone() {
            let Kind::Choice(words) = &self.fields[form.tag].kind else { continue };
            let Some(place) = words.iter().position(|it| it == word) else { continue };
            // A line's form can be changed to make more of them, but not a form's first word.
            let (field, value) =
                if words.len() == 1 { (form.chooser, form.index) } else { (form.tag, place) };
            let each = self.leaf(Leaf::Each(self.series(field, false, true)));
            let term = Expr::binary(Operator::Equal, each, Expr::Constant(value as i64));
            let count =
                self.leaf(Leaf::Aggregate(Summary::new(Aggregate::Sum, term, &self.leaves)));
            sum = Some(
                sum.into_iter().fold(count, |count, sum| Expr::binary(Operator::Add, sum, count)),
            );
        }
        sum.unwrap_or_default()
    }

    /// The expression that is this leaf. Equal leaves are one, and are worked out once.
    pub(in crate::parse) fn leaf(&mut self, leaf: Leaf) -> Expr {
        Expr::Field(self.leaves.iter().position(|it| *it == leaf).unwrap_or_else(|| {
            self.leaves.push(leaf);
            self.leaves.len() - 1
        }))
    }
}
