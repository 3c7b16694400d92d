//! From the values that were read, which lie in one column for each name, to nested arguments.

use super::{Part, Value};
use crate::ids::FieldId;
use crate::model::{Field, Item, Kind, Line, Repeat, Values, origin};
use crate::tree;

const WAS_READ: &str = "the reader has worked this out before";

pub fn arguments(values: &Values, parts: &[Part], has_calls: bool) -> Vec<Value> {
    let count = values.columns.len();
    let (taken, scope) = (vec![0; count], vec![0; count]);
    let mut found = Found::default();
    let mut gatherer = Gatherer { values, parts, taken, scope, calls: has_calls.then(Vec::new) };
    gatherer.lines(&values.shape.lines, false, &mut found);
    let mut all: Vec<_> = found.own.into_iter().chain(found.columns).collect();
    let mut take = |part: &Part| Some(all.swap_remove(all.iter().position(|it| it.0 == *part)?).1);
    let named = parts.iter().map(|part| take(part).unwrap_or(Value::List([].into())));
    named.chain(gatherer.calls.map(|calls| Value::List(calls.into()))).collect()
}

struct Gatherer<'a> {
    values: &'a Values<'a>,
    parts: &'a [Part],
    /// How many numbers or letters of each field have been taken.
    taken: Vec<usize>,
    scope: Vec<i64>,
    /// The calls so far, if they are wanted.
    calls: Option<Vec<Value>>,
}

/// What some lines hold.
#[derive(Default)]
struct Found {
    own: Vec<(Part, Value)>,
    /// The lists of what parameters take from inside their repeats.
    columns: Vec<(Part, Value)>,
}

impl Gatherer<'_> {
    fn lines(&mut self, lines: &[Line], is_in_row: bool, found: &mut Found) {
        for line in lines {
            let items = match line {
                Line::Items(items) => items,
                Line::OneOf { form, forms, .. } => &forms[self.number(*form) as usize],
                Line::Repeat(repeat) => {
                    self.repeat(repeat, is_in_row, found);
                    continue;
                }
                Line::Where(_) => continue,
            };
            if self.calls.is_some() && !is_in_row && line.is_call(&self.values.shape.fields) {
                self.call(items);
                continue;
            }
            found.own.extend(items.iter().map(|item| (Part::Field(item.field), self.item(item))));
        }
    }

    fn call(&mut self, form: &[Item]) {
        let mut passed = self.values.shape.passed(form).peekable();
        let call = form.iter().filter_map(|item| {
            let value = self.item(item);
            passed.next_if(|it| it.field == item.field).map(|_| value)
        });
        let call = Value::List(call.collect());
        self.calls.get_or_insert_default().push(call);
    }

    fn repeat(&mut self, repeat: &Repeat, is_in_row: bool, found: &mut Found) {
        repeat.computed.iter().for_each(|&id| _ = self.number(id));
        let count = match &repeat.uncounted {
            Some(uncounted) => self.number(uncounted.rounds),
            None => repeat.count.count(&self.scope).expect(WAS_READ).into(),
        };
        let counter = repeat
            .counter
            .as_ref()
            .map(|(id, first)| (*id, first.value(&self.scope).expect(WAS_READ)));
        let is_inside = |part: &&Part| match **part {
            Part::Field(id) | Part::Call(id) => repeat.fields.contains(&id),
            Part::Rounds(id, depth) => repeat.fields.contains(&id) && depth > repeat.depth,
        };
        let mut columns =
            Vec::from_iter(self.parts.iter().filter(is_inside).map(|&it| (it, Vec::new())));
        let shape = self.values.shape;
        let lengths = Vec::from_iter(
            repeat.fields.clone().filter(|&id| shape.is_length(id, repeat)).map(Part::Field),
        );
        let has_rows = is_in_row || self.parts.contains(&repeat.part());
        let (mut rows, mut round) = (Vec::new(), Found::default());
        for index in 0..count {
            if let Some((id, first)) = counter {
                self.scope[id] = first.wrapping_add(index);
            }
            self.lines(&repeat.lines, has_rows, &mut round);
            for (part, column) in &mut columns {
                let same = round.own.iter().chain(&round.columns).filter(|it| it.0 == *part);
                column.extend(same.map(|it| it.1.clone()));
            }
            round.columns.clear();
            let values = round.own.drain(..).filter(|it| !lengths.contains(&it.0)).map(|it| it.1);
            rows.extend(has_rows.then(|| row(repeat, values.collect())));
        }
        let rows = Value::List(rows.into());
        let rows = if repeat.as_string { Value::Text(rows.tokens().concat().into()) } else { rows };
        found.own.extend(has_rows.then_some((repeat.part(), rows)));
        found.columns.extend(columns.into_iter().map(|(part, it)| (part, Value::List(it.into()))));
    }

    fn item(&mut self, item: &Item) -> Value {
        item.computed.iter().chain(&item.own_count).for_each(|&id| _ = self.number(id));
        let (rows, columns) = item.extent(&self.scope).expect(WAS_READ);
        if let Some(links) = item.tree.map(|tree| tree.links) {
            let (start, all) = (self.taken[links], &self.values.columns[links].numbers);
            self.taken[links] += columns as usize;
            let mut entries = Vec::with_capacity(2 * columns as usize);
            for gap in tree::gaps(&all[start..self.taken[links]]) {
                entries.extend((0..gap).map(|_| Value::Null));
                entries.push(self.single(item.field));
            }
            return Value::List(entries.into());
        }
        let mut row = || Value::List((0..columns).map(|_| self.single(item.field)).collect());
        match item.dimensions.len() {
            0 => self.single(item.field),
            1 => row(),
            _ => Value::List((0..rows).map(|_| row()).collect()),
        }
    }

    fn single(&mut self, id: FieldId) -> Value {
        let (values, at) = (self.values, self.taken[id]);
        let fields = &values.shape.fields;
        match &fields[id].kind {
            Kind::Letters { length, .. } => {
                self.taken[id] += self.number(*length) as usize;
                Value::Text(values.columns[id].word(at..self.taken[id]).expect(WAS_READ).into())
            }
            Kind::Parts(parts) => {
                self.number(id);
                let gives_length = |it: &Field| it.role.counts && !matches!(it.kind, Kind::Hidden);
                if fields[values.shape.family(id)].iter().any(gives_length) {
                    parts.iter().for_each(|part| drop(self.item(part)));
                }
                Value::Text(values.columns[id].texts[at].clone())
            }
            Kind::Either(alternatives) => {
                let is_text = |&it: &FieldId| is_text(&fields[origin(fields, it).0]);
                let chosen = alternatives[self.number(id) as usize];
                // Among strings, a number is one too, as in ["5", "+"].
                match self.single(chosen) {
                    number @ (Value::Integer(_) | Value::Real(_))
                        if alternatives.iter().any(is_text) =>
                    {
                        Value::Text(number.to_string().into())
                    }
                    value => value,
                }
            }
            Kind::Drawn(_) => {
                self.number(id);
                let (source, at, is_letter) = values.target(id, at).expect(WAS_READ);
                match fields[source].kind {
                    Kind::Letters { .. } | Kind::Parts(_) => {
                        Value::Text(values.text(source, at, is_letter).into())
                    }
                    _ => typed(&fields[source], values.columns[source].numbers[at]),
                }
            }
            _ => typed(&fields[id], self.number(id)),
        }
    }

    fn number(&mut self, id: FieldId) -> i64 {
        self.scope[id] = self.values.columns[id].numbers[self.taken[id]];
        self.taken[id] += 1;
        self.scope[id]
    }
}

/// A round's one value or array, or else a list of all its values.
fn row(repeat: &Repeat, mut values: Vec<Value>) -> Value {
    // A form with one value is a row all the same, as the other forms may have more.
    let has_forms = repeat.lines.iter().any(|line| matches!(line, Line::OneOf { .. }));
    let has_nodes =
        || repeat.lines.iter().flat_map(Line::forms).flatten().any(|it| it.linked.is_some());
    match values.len() {
        _ if repeat.as_strings => Value::Text(Value::List(values.into()).tokens().join(" ").into()),
        1 if !has_forms => values.remove(0),
        _ if has_nodes() => Value::List(values.into()),
        _ => Value::List(values.iter().flat_map(Value::items).cloned().collect()),
    }
}

/// The value of a field whose tokens are each one number.
#[inline]
fn typed(field: &Field, number: i64) -> Value {
    match &field.kind {
        Kind::Choice(_) if field.is_null() => Value::Null,
        Kind::Choice(words) if !is_text(field) => Value::Boolean(words[number as usize] == "true"),
        kind @ (Kind::Choice(_) | Kind::Stamp(_)) => Value::Text(kind.spell(number).into()),
        kind @ Kind::Decimal(_) => Value::Real(kind.spell(number).into()),
        _ => Value::Integer(number),
    }
}

fn is_text(field: &Field) -> bool {
    match &field.kind {
        Kind::Choice(words) => {
            !field.is_null() && !words.iter().all(|it| it == "true" || it == "false")
        }
        kind => matches!(kind, Kind::Letters { .. } | Kind::Parts(_) | Kind::Stamp(_)),
    }
}
