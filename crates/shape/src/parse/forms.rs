//! Lines that start with a bare word: the forms of `one of`, and calls that stand by themselves.

use std::collections::HashSet;
use std::ops::Range;

use turnwise_text::message;

use super::later::Task;
use super::{CATALOGUE, Parsed, Parser};
use crate::expr::{Expr, Operator};
use crate::ids::FieldId;
use crate::model::{Condition, Domain, Item, Kind, Line, Rules};

/// A shorter word before a name is a name that lacks its comma, as in `n m: 1..9`.
const SHORTEST_CALL: usize = 3;

/// A form, as a condition can name it.
#[derive(Clone)]
pub struct Form {
    /// The hidden field of its line, and the value that this has for it.
    pub chooser: FieldId,
    pub index: usize,
    /// The first of its fields.
    pub tag: FieldId,
    pub fields: Range<FieldId>,
}

impl Parser<'_> {
    pub(super) fn one_of(&mut self, start: usize) -> Parsed<Line> {
        self.forms(start, |parser| {
            let forms = parser.braced(|parser| parser.lines(Self::form));
            forms.map_err(|error| match error.help() {
                [] => error.with_help(message!("forms-example")),
                _ => error,
            })
        })
    }

    /// A line such as `next price: 1..9`, if that comes next.
    pub(super) fn lone_call(&mut self) -> Parsed<Option<Line>> {
        let (start, mut ahead) = (self.cursor.start(), self.cursor.clone());
        let Some(name) = ahead.name().filter(|it| it.len() >= SHORTEST_CALL) else {
            return Ok(None);
        };
        let rest = ahead.rest();
        let is_whole = rest.is_empty() || rest.starts_with([';', '}', '|', '\n', '\r']);
        if !is_whole && ahead.peek_name().is_none() {
            return Ok(None);
        }
        let lacks_colon = Self::lacks_colon(&mut ahead, name);
        let call = self.forms(start, |parser| Ok(vec![parser.form()?]));
        let is_named =
            !is_whole && ahead.name().is_some() && ahead.rest().starts_with([':', '[', ',']);
        let call = call.map_err(|error| if is_named { error } else { lacks_colon.clone() });
        self.lone_call.get_or_insert(lacks_colon);
        call.map(Some)
    }

    /// Calls make sense only with a repeat of them. Without one, they are slips.
    pub(super) fn check_lone_calls(&self, lines: &[Line]) -> Parsed<()> {
        let has_calls = |line: &Line| match line {
            Line::Repeat(repeat) => repeat.lines.iter().any(|it| it.is_call(&self.fields)),
            _ => false,
        };
        self.lone_call.clone().filter(|_| !lines.iter().any(has_calls)).map_or(Ok(()), Err)
    }

    /// Whether a form that starts with this word is complete.
    pub(super) fn has_ended_form(&self, word: &str) -> bool {
        self.forms.iter().any(|form| self.fields[form.tag].has_word(word))
    }

    fn forms(
        &mut self,
        start: usize,
        all: fn(&mut Self) -> Parsed<Vec<Vec<Item>>>,
    ) -> Parsed<Line> {
        let form = self.add("form", self.cursor.since(start), Kind::Hidden, Domain::default());
        (self.later, self.own_form) = (Some(Vec::new()), Some((form, form..form)));
        let forms = all(self)?;
        self.fields[form].domain = Domain::indices(forms.len());
        let mut earlier = Vec::new();
        for items in &forms {
            let first = &self.fields[items[0].field];
            let tags = first.tags().filter(|_| items[0].dimensions.is_empty() && !first.is_line());
            match tags {
                Some(tags) if !tags.iter().any(|tag| earlier.contains(tag)) => earlier.extend(tags),
                _ => return Err(self.cursor.error(first.span.clone(), message!("unclear-form"))),
            }
        }
        let mut conditions = Vec::new();
        for at in self.forms.len() - forms.len()..self.forms.len() {
            let fields = self.forms[at].fields.clone();
            self.own_form = Some((form, fields.clone()));
            conditions.push(self.rules_as_conditions(fields)?);
        }
        self.catch_up(&mut conditions)?;
        Ok(Line::OneOf { form, forms, conditions })
    }

    /// Its names are its own, so that another form can have the same.
    fn form(&mut self) -> Parsed<Vec<Item>> {
        let (outer_names, first) = (self.names.len(), self.fields.len());
        let chooser = self.own_form.as_ref().map_or(first, |it| it.0);
        self.own_form = Some((chooser, first..FieldId::MAX));
        let tag = self.bare_tag();
        let items = self.items(tag, true)?;
        while self.eat_condition_word() {
            self.put_off(Task::Condition);
            self.cursor.at = self.cursor.end_of_line();
        }
        self.names.truncate(outer_names);
        let index = self.forms.iter().filter(|form| form.chooser == chooser).count();
        self.forms.push(Form {
            chooser,
            index,
            tag: items[0].field,
            fields: first..self.fields.len(),
        });
        Ok(items)
    }

    /// Takes the `where` of a form's condition, on its line or on the next. A form may start with
    /// that word too.
    fn eat_condition_word(&mut self) -> bool {
        let mut ahead = self.cursor.clone();
        let is_below = ahead.eat_line_breaks();
        let is_word = if is_below { ahead.eat_where() } else { ahead.eat_any_where() };
        let is_test = ahead.outline().any(|it| "<>=≤≥≠(".contains(it.1))
            || ahead.text[ahead.at..ahead.end_of_line()].contains(" in ");
        let is_condition =
            is_word && (!is_below || (is_test && ahead.outline().all(|it| it.1 != ':')));
        if is_condition {
            self.cursor = ahead;
        }
        is_condition
    }

    /// How many rounds have a form is not known in advance, so its single values cannot be
    /// arranged together. Each is held against those before it instead.
    fn rules_as_conditions(&mut self, fields: Range<FieldId>) -> Parsed<Vec<Condition>> {
        let mut conditions = Vec::new();
        for id in fields {
            let field = &self.fields[id];
            let (rules, span) = (
                field.rules,
                field.span.start..self.rule_ends.get(&id).copied().unwrap_or(field.span.end),
            );
            let is_across = field.depth() == self.axes.len()
                && !rules.of_letters
                && !matches!(field.kind, Kind::Drawn(_));
            if !is_across || !(rules.distinct || rules.sorted) {
                continue;
            }
            let whole = matches!(field.kind, Kind::Letters { .. });
            if matches!(field.kind, Kind::Parts(_)) || (whole && rules.sorted) {
                return Err(self.cursor.error(field.span.clone(), message!("rule-in-form")));
            }
            let own = self.single(id, whole);
            let test = if rules.sorted {
                let previous = self.previous(id, false);
                let order = if rules.distinct { Operator::Less } else { Operator::AtMost };
                let [low, high] = if rules.falling { [own, previous] } else { [previous, own] };
                self.unless_first(Expr::binary(order, low, high))
            } else {
                self.count_in(self.series(id, whole, true), own).negated()
            };
            self.fields[id].rules = Rules { total: rules.total, ..Rules::default() };
            conditions.push(self.condition_of(test, span));
        }
        Ok(conditions)
    }

    /// The word that starts a form, such as `push`, or a choice of them. Quotes are optional.
    fn bare_tag(&mut self) -> Option<FieldId> {
        let start = self.cursor.start();
        let mut words = self.cursor.attempt(|cursor| {
            let mut words = Vec::new();
            while words.is_empty() || cursor.eat("|") {
                words.push(cursor.quoted().ok()?.or_else(|| cursor.name())?.to_owned());
            }
            (!cursor.rest().starts_with([':', '['])).then_some(words)
        })?;
        let mut seen = HashSet::new();
        words.retain(|word| seen.insert(word.clone()));
        let (name, domain) = (words.join(" | "), Domain::indices(words.len()));
        let tag = self.add(&name, self.cursor.since(start), Kind::Choice(words), domain);
        self.fields[tag].is_bare = true;
        Some(tag)
    }
}
