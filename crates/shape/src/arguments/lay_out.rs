//! From arguments back to the text of an input, with the lengths that no parameter takes.
//!
//! It checks nothing. Where the arguments do not fit, reading the text says how.

use super::{Part, Value};
use crate::expr::Expr;
use crate::ids::FieldId;
use crate::model::{Item, Kind, Line, Repeat, Shape};

type Given<'a> = [(Part, &'a Value)];

pub fn text(shape: &Shape, given: &Given) -> String {
    let mut writer = Writer { shape, scope: vec![0; shape.fields.len()], text: String::new() };
    writer.lines(&shape.lines, given);
    writer.text
}

struct Writer<'a> {
    shape: &'a Shape,
    scope: Vec<i64>,
    text: String,
}

/// The lengths that the arguments have, each with what the shape says of it.
#[derive(Default)]
struct Lengths<'s> {
    exact: Vec<(&'s Expr, usize)>,
    /// Those of words that have only an upper bound.
    bounded: Vec<(&'s Expr, usize)>,
}

fn find<'a>(given: &Given<'a>, part: Part) -> Option<&'a Value> {
    given.iter().find(|it| it.0 == part).map(|it| it.1)
}

/// The lists that parameters take from inside a repeat.
fn columns<'a>(repeat: &Repeat, given: &Given<'a>) -> Vec<(Part, &'a Value)> {
    let is_inside =
        |&(part, _): &(Part, _)| repeat.fields.contains(&part.field()) && part != repeat.part();
    given.iter().copied().filter(is_inside).collect()
}

fn rounds(repeat: &Repeat, given: &Given) -> usize {
    let list = find(given, repeat.part()).or(columns(repeat, given).first().map(|it| it.1));
    match list {
        Some(Value::Text(text)) if repeat.as_string => text.chars().count(),
        _ => list.map_or(0, |it| it.items().len()),
    }
}

impl Writer<'_> {
    fn lines(&mut self, lines: &[Line], given: &Given) {
        let given = &self.with_call_arguments(lines, given);
        for line in lines {
            match (line, self.items_of(line, given), find(given, line.call())) {
                (Line::Repeat(repeat), ..) => self.repeat(repeat, given),
                (_, Some(items), _) => self.items(items, lines, given),
                (_, None, Some(stray)) => self.tokens(stray),
                (_, None, None) => {}
            }
        }
    }

    fn tokens(&mut self, row: &Value) {
        self.text += &(row.tokens().join(" ") + "\n");
    }

    /// The values of a line, or of the form that its call has.
    fn items_of<'l>(&self, line: &'l Line, given: &Given) -> Option<&'l [Item]> {
        match (find(given, line.call()), line) {
            (Some(call), _) => {
                let fits = |form: &&[Item]| self.shape.passed(form).count() == call.items().len();
                self.shape.form_of(line, call).filter(fits)
            }
            (None, Line::Items(items)) => Some(items),
            (None, _) => None,
        }
    }

    fn with_call_arguments<'a>(&self, lines: &[Line], given: &Given<'a>) -> Vec<(Part, &'a Value)> {
        let mut all = given.to_vec();
        for line in lines {
            if let Some((call, form)) = find(given, line.call()).zip(self.items_of(line, given)) {
                all.extend(
                    self.shape.passed(form).map(|it| Part::Field(it.field)).zip(call.items()),
                );
            }
        }
        all
    }

    fn items(&mut self, items: &[Item], lines: &[Line], given: &Given) {
        let is_alone = |item: &Item| item.is_alone(&self.shape.fields[item.field]);
        for (at, item) in items.iter().enumerate() {
            let text = self.item(item, lines, given);
            let ends_line = is_alone(item) || items.get(at + 1).is_none_or(is_alone);
            // A line with no values is blank, as spaces could be taken for a line of text.
            if !text.is_empty() {
                self.text += if self.is_in_line() { " " } else { "" };
                self.text += &text;
            }
            self.text += if ends_line { "\n" } else { "" };
        }
    }

    fn is_in_line(&self) -> bool {
        !self.text.is_empty() && !self.text.ends_with('\n')
    }

    fn repeat(&mut self, repeat: &Repeat, given: &Given) {
        if let Some(Value::Text(text)) = find(given, repeat.part()).filter(|_| repeat.as_string) {
            return self.text.extend(text.chars().flat_map(|letter| [letter, '\n']));
        }
        let start = self.text.len();
        for round in 0..rounds(repeat, given) {
            match self.round(repeat, given, round) {
                Ok(given) => self.lines(&repeat.lines, &given),
                Err(row) => self.tokens(row),
            }
        }
        if repeat.inline {
            // Its rounds stand for one line, which is blank only if they all are.
            let rounds = self.text.split_off(start);
            self.text += &Vec::from_iter(rounds.lines().filter(|it| !it.is_empty())).join("\n");
            self.text.push('\n');
        }
    }

    /// What is given for a round, or else its row if that is to be written as it is.
    fn round<'a>(
        &self,
        repeat: &Repeat,
        given: &Given<'a>,
        round: usize,
    ) -> Result<Vec<(Part, &'a Value)>, &'a Value> {
        let Some(row) = find(given, repeat.part()).map(|rows| &rows.items()[round]) else {
            let of_round = |(part, list): (Part, _)| Some((part, Value::items(list).get(round)?));
            return Ok(columns(repeat, given).into_iter().filter_map(of_round).collect());
        };
        let (mut parts, mut is_flat) = (Vec::new(), false);
        for line in &repeat.lines {
            match line {
                Line::Items(items) => {
                    let passed = items.iter().filter(|it| !self.shape.is_length(it.field, repeat));
                    parts.extend(passed.map(|it| Part::Field(it.field)));
                    is_flat |=
                        items.iter().any(|it| !it.dimensions.is_empty() && it.linked.is_none());
                }
                Line::Repeat(inner) => (_, is_flat) = (parts.push(inner.part()), true),
                Line::OneOf { .. } => return Err(row),
                Line::Where(_) => {}
            }
        }
        match parts[..] {
            _ if repeat.as_strings => Err(row),
            [only] => Ok(vec![(only, row)]),
            _ if is_flat || parts.len() != row.items().len() => Err(row),
            _ => Ok(parts.into_iter().zip(row.items()).collect()),
        }
    }

    fn item(&mut self, item: &Item, lines: &[Line], given: &Given) -> String {
        let field = &self.shape.fields[item.field];
        let Some(value) = find(given, Part::Field(item.field)) else {
            let least = || field.domain.resolve(&self.scope)?.nearest(0);
            let number = self.length(item.field, lines, given).or_else(least).unwrap_or(0);
            self.scope[item.field] = number;
            return field.kind.spell(number);
        };
        if let Value::Integer(number) = value {
            self.scope[item.field] = *number;
        }
        let is_word = matches!(field.kind, Kind::Letters { .. } | Kind::Parts(_));
        let token = |value: &Value| match (value, &field.kind) {
            (&Value::Boolean(truth), Kind::Number) => u8::from(truth).to_string(),
            _ => value.tokens().join(if is_word { "" } else { " " }),
        };
        let row = |row: &Value, gap: &str| {
            let tokens = Vec::from_iter(row.items().iter().map(token));
            let is_blank = gap == " " && tokens.iter().all(String::is_empty);
            if is_blank { String::new() } else { tokens.join(gap) }
        };
        match (item.dimensions.len(), &item.list) {
            (0, _) => token(value),
            (1, Some(list)) => {
                format!("{}{}{}", list.open, row(value, &list.separator), list.close)
            }
            (1, None) => row(value, if item.stacked || field.is_line() { "\n" } else { " " }),
            // A grid with no cells is one blank line, however many rows it has.
            _ if value
                .items()
                .iter()
                .all(|it| matches!(it, Value::List(row) if row.is_empty())) =>
            {
                String::new()
            }
            _ => value.items().iter().map(|it| row(it, " ")).collect::<Vec<_>>().join("\n"),
        }
    }

    /// The value of a number that gives some argument the length that it has.
    fn length(&self, id: FieldId, lines: &[Line], given: &Given) -> Option<i64> {
        let mut lengths = Lengths::default();
        self.add_all_lengths(lines, given, &mut lengths);
        matches!(self.shape.fields[id].kind, Kind::Number).then_some(())?;
        let uses_it = |it: &(&Expr, usize)| it.0.uses().contains(&id);
        let Some((count, length)) = lengths.exact.into_iter().find(uses_it) else {
            lengths.bounded.retain(uses_it);
            return self.least_that_holds(id, &lengths.bounded);
        };
        let (length, mut scope) = (length as i64, self.scope.clone());
        let gives_it = |&number: &i64| {
            scope[id] = number;
            count.value(&scope) == Some(length)
        };
        Some([length].into_iter().chain(0..=2 * length + 2).find(gives_it).unwrap_or(length))
    }

    /// The least value of a number with which each bound reaches its word's length.
    fn least_that_holds(&self, id: FieldId, bounded: &[(&Expr, usize)]) -> Option<i64> {
        let longest = bounded.iter().map(|it| it.1).max()? as i64;
        let allowed = self.shape.fields[id].domain.resolve(&self.scope)?;
        let mut scope = self.scope.clone();
        let holds = |&number: &i64| {
            scope[id] = number;
            allowed.contains(number)
                && bounded.iter().all(|(bound, length)| bound.value(&scope) >= Some(*length as i64))
        };
        (0..=2 * longest + 2).find(holds).or_else(|| allowed.nearest(longest))
    }

    fn add_all_lengths<'s>(&'s self, lines: &'s [Line], given: &Given, lengths: &mut Lengths<'s>) {
        let given = &self.with_call_arguments(lines, given);
        for line in lines {
            let items = self.items_of(line, given).unwrap_or_default();
            items.iter().for_each(|it| self.add_lengths(it, given, lengths));
            let Line::Repeat(repeat) = line else { continue };
            let rounds = rounds(repeat, given);
            lengths.exact.push((&repeat.count, rounds));
            if let Some(Ok(first)) =
                (rounds > 0 && !repeat.as_string).then(|| self.round(repeat, given, 0))
            {
                self.add_all_lengths(&repeat.lines, &first, lengths);
            }
        }
    }

    fn add_lengths<'s>(&'s self, item: &'s Item, given: &Given, lengths: &mut Lengths<'s>) {
        let mut value = find(given, Part::Field(item.field));
        for count in &item.dimensions {
            let is_counted = |it: &&Value| item.tree.is_none() || **it != Value::Null;
            lengths
                .exact
                .extend(value.map(|it| (count, it.items().iter().filter(is_counted).count())));
            value = value.and_then(|it| it.items().first());
        }
        if let (Kind::Letters { length, .. }, Some(word)) =
            (&self.shape.fields[item.field].kind, value)
        {
            let longest = self.shape.fields[*length].domain.ranges.last();
            let letters = |word: &Value| word.tokens().concat().chars().count();
            if self.shape.fields[item.field].axes.last() == Some(&Some(*length)) {
                let mut words = Vec::from_iter(find(given, Part::Field(item.field)));
                for _ in &item.dimensions {
                    words = words.into_iter().flat_map(Value::items).collect();
                }
                let most = words.into_iter().map(letters).max();
                lengths.bounded.extend(longest.map(|it| &it.1).zip(most));
            } else {
                lengths.exact.extend(longest.map(|it| (&it.1, letters(word))));
            }
        }
        if let (Kind::Parts(parts), Some(Value::Text(text))) =
            (&self.shape.fields[item.field].kind, value)
            && let [Item { dimensions, list: Some(list), .. }] = &parts[..]
        {
            let count = match &*list.separator {
                _ if text.is_empty() => 0,
                "" => text.chars().count(),
                separator => text.split(separator).count(),
            };
            lengths.exact.extend(dimensions.first().map(|it| (it, count)));
        }
    }
}
