//! `repeat n`, `repeat i in 1..n` and `repeat 1..10`.

use turnwise_text::message;

use super::{CATALOGUE, Cursor, Parsed, Parser};
use crate::decimals;
use crate::expr::{Expr, Operator};
use crate::ids::FieldId;
use crate::model::{Domain, Field, Item, Kind, Line, Repeat, Uncounted};

impl Parser<'_> {
    pub(super) fn repeat(
        &mut self,
        start: usize,
        body: impl FnOnce(&mut Self) -> Parsed<Vec<Line>>,
    ) -> Parsed<Repeat> {
        let name_start = self.cursor.start();
        let name = self.cursor.attempt(|cursor| cursor.name().filter(|_| cursor.eat_keyword("in")));
        let (count, first, uncounted) = if name.is_some() {
            let (first, last) = self.range()?;
            let before = Expr::binary(Operator::Subtract, first.clone(), Expr::Constant(1));
            (Expr::binary(Operator::Subtract, last, before), Some(first), None)
        } else {
            let (count, uncounted) = self.rounds(start)?;
            (count, None, uncounted)
        };
        let computed = std::mem::take(&mut self.computed);
        let (outer_names, first_field, depth) =
            (self.names.len(), self.fields.len(), self.axes.len());
        self.enter_axis(&count, self.cursor.since(start))?;
        let mut counter = None;
        if let Some((name, first)) = name.zip(first) {
            let span = name_start..name_start + name.len();
            let field = self.add(name, span, Kind::Hidden, Domain::default());
            self.declare(field)?;
            counter = Some((field, first));
        }
        self.repeats.push(first_field);
        let mut lines = body(self)?;
        self.close_uncounted(&mut lines, false)?;
        let distinct = self.cursor.eat_keyword("distinct");
        self.looks_back |= distinct;
        let mark = self.cursor.start();
        let [as_strings, as_string] = ["strings", "string"].map(|word| {
            let words =
                |it: &mut Cursor| (it.eat_keyword("as") && it.eat_keyword(word)).then_some(());
            self.cursor.attempt(words).is_some()
        });
        if as_string && (as_strings || !self.is_one_letter(&lines)) {
            return Err(self.cursor.error(self.cursor.since(mark), message!("bad-string")));
        }
        let graph = self.graph(&lines, first_field)?;
        self.repeats.pop();
        self.axes.pop();
        self.names.truncate(outer_names);
        let fields = first_field..self.fields.len();
        Ok(Repeat {
            name: None,
            as_strings,
            as_string,
            count,
            computed,
            uncounted,
            counter,
            lines,
            graph,
            distinct,
            inline: false,
            depth,
            fields,
        })
    }

    /// Whether these lines are one character, and conditions.
    fn is_one_letter(&self, lines: &[Line]) -> bool {
        let is_letter = |form: &&[Item]| match form {
            [item] if item.dimensions.is_empty() => match &self.fields[item.field].kind {
                Kind::Letters { length, .. } => self.fields[*length].is_always(1),
                Kind::Choice(words) => words.iter().all(|word| word.chars().count() == 1),
                _ => false,
            },
            _ => false,
        };
        match Vec::from_iter(lines.iter().filter(|line| !matches!(line, Line::Where(_))))[..] {
            [line @ (Line::Items(_) | Line::OneOf { .. })] => line.forms().iter().all(is_letter),
            _ => false,
        }
    }

    /// A count, or a range for one that the input does not state.
    fn rounds(&mut self, start: usize) -> Parsed<(Expr, Option<Uncounted>)> {
        let least = self.count().map_err(|error| error.with_help(message!("repeat-example")))?;
        if !self.cursor.eat_range_sign() {
            return Ok((least, None));
        }
        let (domain, span) = (Domain::range(least, self.count()?), self.cursor.since(start));
        // `repeat 1..n` is nearly always meant as `repeat n`.
        if domain.uses().next().is_some() {
            return Err(self.cursor.error(span, message!("stated-count")));
        }
        self.refuse_empty(&domain, span.clone())?;
        let name = match self.fields.iter().filter(|it| it.name.starts_with("rounds")).count() {
            0 => "rounds".to_owned(),
            earlier => format!("rounds{}", earlier + 1),
        };
        let rounds = self.add(&name, span, Kind::Hidden, domain);
        Ok((Expr::Field(rounds), Some(Uncounted { rounds, closer: None })))
    }

    /// Finds what ends each uncounted repeat among these lines, which one token must tell.
    pub(super) fn close_uncounted(&self, lines: &mut [Line], ends_input: bool) -> Parsed<()> {
        for at in 0..lines.len() {
            let (earlier, later) = lines.split_at_mut(at + 1);
            let Line::Repeat(Repeat { uncounted: Some(uncounted), lines, .. }) = &mut earlier[at]
            else {
                continue;
            };
            let firsts = match &lines[0] {
                Line::Items(items) => single(items).map(|first| vec![first]),
                Line::OneOf { forms, .. } => forms.iter().map(|items| single(items)).collect(),
                Line::Repeat(_) | Line::Where(_) => None,
            };
            let next = later.iter().find(|line| !matches!(line, Line::Where(_)));
            if let Some(Line::Items(items)) = next {
                // A whole line is held against the closer, which must then be a whole line too.
                let is_line = firsts.iter().flatten().any(|&first| self.fields[first].is_line());
                uncounted.closer = single(items).filter(|_| !is_line || items.len() == 1);
            }
            let is_apart = |first| self.is_apart(first, uncounted.closer) == Some(true);
            let has_end = uncounted.closer.is_some() || (next.is_none() && ends_input);
            if !(has_end && firsts.is_some_and(|firsts| firsts.into_iter().all(is_apart))) {
                let span = self.fields[uncounted.rounds].span.clone();
                return Err(self.cursor.error(span, message!("unclear-end")));
            }
        }
        Ok(())
    }

    /// Whether a field is sure to give a token, and one that `closer` cannot be. `None` if the
    /// closer is not a fixed token.
    fn is_apart(&self, first: FieldId, closer: Option<FieldId>) -> Option<bool> {
        let (id, first, closer) = (first, &self.fields[first], closer.map(|id| &self.fields[id]));
        let tags = closer.map_or(Some(Vec::new()), Field::tags)?;
        // A number may be spelled in many ways, as 0 is in `00`.
        let is_number = closer.is_some_and(|closer| matches!(closer.kind, Kind::Number));
        let clashes = |tag: &String| match &first.kind {
            Kind::Choice(words) if is_number => {
                words.iter().any(|word| decimals::parse(word, 0) == tag.parse().ok())
            }
            Kind::Choice(words) => words.contains(tag),
            Kind::Letters { alphabet, length } => {
                tag.chars().all(|letter| alphabet.has(letter))
                    && (is_number
                        || !self.fields[*length].domain.never_has(tag.chars().count() as i64))
            }
            Kind::Either(_) | Kind::Parts(_) | Kind::Drawn(_) | Kind::Stamp(_) => {
                is_number || tag.chars().all(|letter| self.may_hold(id, letter))
            }
            kind => {
                let places = if let Kind::Decimal(places) = kind { *places } else { 0 };
                decimals::parse(tag, places).is_some_and(|number| !first.domain.never_has(number))
            }
        };
        Some(!self.may_be_empty(id) && !tags.iter().any(clashes))
    }
}

/// The first field of a line, unless it is an array, which may have no token.
fn single(items: &[Item]) -> Option<FieldId> {
    items.first().filter(|item| item.dimensions.is_empty()).map(|item| item.field)
}
