//! Reading one token, and saying what is wrong with it.

use std::collections::HashSet;
use std::num::IntErrorKind;

use turnwise_text::{Diagnostic, Message, message};

use super::tokens::{MAX_SHORT_TOKEN, MAX_WORD};
use super::{CATALOGUE, Outcome, Reader, bulk, number};
use crate::decimals;
use crate::describe::one_of;
use crate::ids::FieldId;
use crate::model::{Field, Item, Kind};
use crate::numbers::Numbers;

/// What a field's rules need to remember of its earlier values.
#[derive(Clone, Default)]
pub struct History {
    seen: HashSet<i64>,
    words: HashSet<Vec<u8>>,
    /// The letters that come once, and have come.
    placed: Vec<u8>,
    previous: Option<i64>,
    total: i128,
}

enum Fault {
    Malformed,
    Overflow,
    OutOfRange,
    Length(usize),
    Repeated,
    SecondLetter(u8),
    Unsorted(i64),
    OverTotal(i64),
}

impl History {
    /// Begins a new array, or a new run of a repeat.
    pub fn restart(&mut self) {
        *self = Self { total: self.total, ..Self::default() };
    }

    fn admit(&mut self, field: &Field, token: &[u8], value: i64) -> Result<(), Fault> {
        let rules = field.rules;
        if matches!(field.kind, Kind::Letters { .. }) {
            return self.admit_word(field, token);
        }
        self.total += i128::from(value);
        match self.previous.replace(value) {
            Some(previous)
                if rules.sorted && value != previous && (value > previous) == rules.falling =>
            {
                Err(Fault::Unsorted(previous))
            }
            _ if rules.distinct && !self.seen.insert(value) => Err(Fault::Repeated),
            _ => rules
                .total
                .filter(|&cap| self.total > cap.into())
                .map_or(Ok(()), |cap| Err(Fault::OverTotal(cap))),
        }
    }

    fn admit_word(&mut self, field: &Field, word: &[u8]) -> Result<(), Fault> {
        for &letter in word.iter().filter(|letter| once_letters(field).contains(letter)) {
            if self.placed.contains(&letter) {
                return Err(Fault::SecondLetter(letter));
            }
            self.placed.push(letter);
        }
        let repeated = field.rules.distinct && !self.words.insert(word.to_vec());
        if repeated { Err(Fault::Repeated) } else { Ok(()) }
    }
}

fn once_letters(field: &Field) -> &[u8] {
    let Kind::Letters { alphabet, .. } = &field.kind else { return &[] };
    &alphabet[field.plain_letters() as usize..]
}

impl Reader<'_, '_> {
    pub(super) fn value(&mut self, id: FieldId) -> Outcome {
        let field = &self.shape.fields[id];
        self.part = field.span.clone();
        if let Kind::Either(alternatives) = &field.kind {
            return self.either(id, alternatives);
        }
        // A word is held to the lengths allowed; everything else to its own domain.
        let measured = self.shape.measured(id);
        let allowed = self.allowed(measured)?;
        let longest = allowed.bounds().filter(|_| measured != id).map(|(_, longest)| longest);
        let mut value = 0;
        if longest != Some(0) || field.is_line() {
            let is_there = match field.is_line() {
                _ if field.within.is_some() => true,
                true => self.tokens.wait_line(allowed.contains(0))?,
                false => self.tokens.wait(longest.unwrap_or(0).try_into().unwrap_or(MAX_WORD))?,
            };
            if !is_there {
                return Err(self.missing(id, self.shape.expectation(id, &self.scope)));
            }
            let token = self.tokens.peek();
            let history = &mut self.histories[id];
            let admitted = interpret(&field.kind, token, &allowed)
                .and_then(|value| history.admit(field, token, value).map(|()| value));
            value = admitted
                .map_err(|fault| self.wrong(id, fault, self.shape.expectation(id, &self.scope)))?;
            self.values.reserve(id, 1, token.len())?;
            if measured != id {
                self.values.columns[id].letters.extend_from_slice(token);
            }
            self.tokens.skip(1);
            self.empty_rounds.interrupt();
        }
        self.scope[measured] = value;
        self.values.columns[measured].numbers.push(value);
        Ok(())
    }

    fn either(&mut self, id: FieldId, alternatives: &[FieldId]) -> Outcome {
        let is_there = match self.shape.fields[id].is_line() {
            true => self.tokens.wait_line(true)?,
            false => self.tokens.wait(MAX_WORD)?,
        };
        if !is_there {
            return Err(self.missing(id, self.shape.expectation(id, &self.scope)));
        }
        // A fixed word goes before a word that only happens to be spelt like it.
        let is_free =
            |&at: &usize| !matches!(self.shape.fields[alternatives[at]].kind, Kind::Choice(_));
        let fitting = (0..alternatives.len()).filter(|&at| self.comes_next(alternatives[at]));
        let Some(chosen) = fitting.min_by_key(is_free) else {
            return Err(self.wrong(id, Fault::Malformed, self.shape.expectation(id, &self.scope)));
        };
        self.values.reserve(id, 1, 0)?;
        self.values.columns[id].numbers.push(chosen as i64);
        self.value(alternatives[chosen])
    }

    /// At the end of a grid, whether it has each letter that must come once.
    pub(super) fn check_letters_came(&self, id: FieldId) -> Outcome {
        let mut letters = once_letters(&self.shape.fields[id]).iter();
        let absent = letters.find(|letter| !self.histories[id].placed.contains(letter));
        absent.map_or(Ok(()), |&letter| {
            Err(self.error_at_end(message!("no-letter", letter = char::from(letter).to_string())))
        })
    }

    /// Which form the next token begins.
    pub(super) fn form(&mut self, form: FieldId, forms: &[Vec<Item>]) -> Outcome<usize> {
        self.part = self.shape.fields[form].span.clone();
        let firsts = forms.iter().map(|items| &self.shape.fields[items[0].field]);
        let expectation =
            || one_of(firsts.clone().flat_map(|first| first.tags().unwrap_or_default()));
        if !self.tokens.wait(0)? {
            return Err(self.missing(form, expectation()));
        }
        let chosen = forms.iter().position(|items| self.comes_next(items[0].field));
        let chosen = chosen.ok_or_else(|| self.wrong(form, Fault::Malformed, expectation()))?;
        self.values.columns[form].numbers.push(chosen as i64);
        Ok(chosen)
    }

    /// Whether the ready token is one of this field's few.
    pub(super) fn comes_next(&self, id: FieldId) -> bool {
        let field = &self.shape.fields[id];
        let domain = &self.shape.fields[self.shape.measured(id)].domain;
        let allowed = domain.resolve(&self.scope).unwrap_or_default();
        interpret(&field.kind, self.tokens.peek(), &allowed).is_ok()
    }

    pub(super) fn allowed(&self, field: FieldId) -> Outcome<Numbers> {
        self.shape.fields[field].domain.resolve(&self.scope).ok_or_else(|| self.bad_arithmetic())
    }

    fn missing(&self, field: FieldId, expectation: Message) -> Diagnostic {
        self.error_at_end(message!("missing", place = self.shape.place(field, &self.path)))
            .with_help(message!("expected", what = expectation))
    }

    fn wrong(&self, field: FieldId, fault: Fault, expectation: Message) -> Diagnostic {
        let place = self.shape.place(field, &self.path);
        let error = |message| Diagnostic::at(self.tokens.spot(), message);
        let message = match fault {
            Fault::Malformed => message!("malformed", place = place),
            Fault::Overflow => message!("overflow", place = place),
            Fault::OutOfRange => message!("out-of-range", place = place),
            Fault::Length(length) => message!("wrong-length", place = place, length = length),
            Fault::Repeated => return error(message!("repeated", place = place)),
            Fault::SecondLetter(letter) => {
                let letter = char::from(letter).to_string();
                return error(message!("second-letter", place = place, letter = letter));
            }
            Fault::Unsorted(previous) => {
                let previous = self.shape.fields[field].kind.spell(previous);
                let message = match self.shape.fields[field].rules.falling {
                    true => message!("not-descending"),
                    false => message!("unsorted"),
                };
                return error(message.with("place", place).with("previous", previous));
            }
            Fault::OverTotal(cap) => {
                return error(message!("over-total", place = place, cap = cap));
            }
        };
        error(message)
            .with_help(message!("expected", what = expectation))
            .with_help(likely_cause(self.tokens.peek()))
    }
}

/// A number's value, a choice's index or a word's length.
fn interpret(kind: &Kind, token: &[u8], allowed: &Numbers) -> Result<i64, Fault> {
    match kind {
        Kind::Choice(words) => {
            let index = words.iter().position(|word| word.as_bytes() == token);
            index.map(|index| index as i64).ok_or(Fault::Malformed)
        }
        Kind::Letters { alphabet, .. } if !is_spelt_in(alphabet, token) => Err(Fault::Malformed),
        Kind::Letters { .. } => match token.len() {
            len if len <= MAX_WORD && allowed.contains(len as i64) => Ok(len as i64),
            len if len > MAX_SHORT_TOKEN
                && allowed.bounds().is_none_or(|(shortest, _)| len as i64 >= shortest) =>
            {
                Err(Fault::Overflow)
            }
            len => Err(Fault::Length(len)),
        },
        Kind::Decimal(places) => {
            let text = str::from_utf8(token).ok().filter(|text| text.len() <= MAX_SHORT_TOKEN);
            let value =
                text.and_then(|text| decimals::parse(text, *places)).ok_or(Fault::Malformed)?;
            if allowed.contains(value) { Ok(value) } else { Err(Fault::OutOfRange) }
        }
        Kind::Either(_) => Err(Fault::Malformed),
        Kind::Number | Kind::Hidden => match number::parse(token) {
            Ok(value) if allowed.contains(value) => Ok(value),
            Ok(_) => Err(Fault::OutOfRange),
            Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => Err(Fault::Overflow),
            Err(_) => Err(Fault::Malformed),
        },
    }
}

fn is_spelt_in(alphabet: &[u8], word: &[u8]) -> bool {
    match word.len() {
        ..16 => word.iter().all(|letter| alphabet.contains(letter)),
        _ => bulk::is_within(&bulk::runs(alphabet), word),
    }
}

fn likely_cause(token: &[u8]) -> Option<Message> {
    if token.contains(&0) || str::from_utf8(token).is_err_and(|error| error.error_len().is_some()) {
        Some(message!("not-utf8"))
    } else {
        token.iter().any(|byte| b",;".contains(byte)).then(|| message!("use-spaces"))
    }
}
