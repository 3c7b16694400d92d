//! Reading one token, and saying what is wrong with it.

use std::borrow::Cow;
use std::num::IntErrorKind;
use std::ops::Range;

use turnwise_text::{Diagnostic, Message, message};

use super::history::{Fault, once_letters};
use super::tokens::{MAX_SHORT_TOKEN, MAX_WORD};
use super::{CATALOGUE, Outcome, Reader, bulk, number};
use crate::alphabet::Alphabet;
use crate::decimals;
use crate::describe::one_of;
use crate::ids::FieldId;
use crate::model::{Item, Kind, origin};
use crate::numbers::Numbers;

impl Reader<'_, '_> {
    pub(super) fn value(&mut self, id: FieldId) -> Outcome {
        let field = &self.shape.fields[id];
        self.part = field.span.clone();
        // A word is held to the lengths allowed; everything else to its own domain.
        let measured = self.shape.measured(id);
        let allowed = self.allowed(measured)?;
        let longest = match &field.kind {
            Kind::Letters { alphabet, .. } => {
                let width = if alphabet.ascii().is_some() { 1 } else { 4 };
                allowed.bounds().map(|(_, longest)| longest.saturating_mul(width))
            }
            Kind::Either(_) | Kind::Parts(_) | Kind::Drawn(_) => Some(MAX_WORD as i64),
            _ => None,
        };
        let is_line = self.shape.reads_lines && field.is_line();
        if longest == Some(0) && !is_line {
            self.values.note_start(id, id);
            self.record(measured, 0);
            return Ok(());
        }
        let is_there = match is_line {
            true if measured == id => self.wait_text(field.may_be_empty)?,
            true => self.wait_text(allowed.contains(0))?,
            false => self.tokens.wait(longest.unwrap_or(0).try_into().unwrap_or(MAX_WORD))?,
        };
        if !is_there {
            return Err(self.missing(id, self.shape.expectation(id, &self.scope)));
        }
        match field.kind {
            Kind::Either(_) | Kind::Parts(_) => self.parts(id)?,
            _ => self.piece(id, 0..self.tokens.peek().len(), &allowed)?,
        }
        self.tokens.skip(1);
        self.note_text();
        self.empty_rounds.interrupt();
        Ok(())
    }

    /// Takes some bytes of the ready token as a value that has no parts.
    #[inline(always)]
    pub(super) fn piece(&mut self, id: FieldId, bytes: Range<usize>, allowed: &Numbers) -> Outcome {
        let field = &self.shape.fields[id];
        if let Kind::Drawn(_) = field.kind {
            return self.drawn(id, bytes);
        }
        let (token, history) = (&self.tokens.peek()[bytes.clone()], &mut self.histories[id]);
        let admitted = interpret(&field.kind, token, allowed)
            .and_then(|value| history.admit(field, token, value).map(|()| value));
        let value = admitted.map_err(|fault| self.wrong(id, fault, bytes))?;
        self.values.reserve(id, 1, token.len())?;
        if let Kind::Letters { alphabet, .. } = &field.kind {
            self.values.note_start(id, id);
            let column = &mut self.values.columns[id];
            match alphabet.ascii() {
                Some(_) => column.letters.extend_from_slice(token),
                None => {
                    let letters = String::from_utf8_lossy(token);
                    column.numbers.extend(letters.chars().map(|it| i64::from(u32::from(it))));
                }
            }
        }
        self.record(self.shape.measured(id), value);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn record(&mut self, id: FieldId, value: i64) {
        self.scope[id] = value;
        self.values.columns[id].numbers.push(value);
    }

    fn drawn(&mut self, id: FieldId, bytes: Range<usize>) -> Outcome {
        let token = self.drawn_token(id, bytes.clone());
        let Some(place) = self.state().find_drawn(id, &token) else {
            let is_used_up = self.state().first_place(id, &token).is_some();
            return Err(self.wrong(
                id,
                if is_used_up { Fault::UsedUp } else { Fault::Absent },
                bytes,
            ));
        };
        let place = self.state().take(id, place);
        self.record(id, place);
        Ok(())
    }

    /// Some bytes of the ready token, spelt as the values that a field is drawn from are.
    pub(super) fn drawn_token(&self, id: FieldId, bytes: Range<usize>) -> String {
        let token = String::from_utf8_lossy(&self.tokens.peek()[bytes]);
        let kind = &self.shape.fields[origin(&self.shape.fields, id).0].kind;
        let number = match kind {
            Kind::Number => number::parse(token.as_bytes()).ok(),
            Kind::Decimal(places) => decimals::parse(&token, *places),
            _ => None,
        };
        number.map_or_else(|| Cow::into_owned(token), |number| kind.spell(number))
    }

    /// At the end of a grid, whether it has each letter that must come once.
    pub(super) fn check_letters_came(&self, id: FieldId) -> Outcome {
        let mut letters = once_letters(&self.shape.fields[id]);
        let absent = letters.find(|letter| !self.histories[id].placed.contains(letter));
        absent.map_or(Ok(()), |letter| {
            Err(self.error_at_end(message!("no-letter", letter = letter.to_string())))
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
        let token = 0..self.tokens.peek().len();
        let chosen =
            chosen.ok_or_else(|| self.unexpected(form, Fault::Malformed, token, expectation()))?;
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

    /// The error of some bytes of the ready token.
    pub(super) fn wrong(&self, id: FieldId, fault: Fault, bytes: Range<usize>) -> Diagnostic {
        self.unexpected(id, fault, bytes, self.shape.expectation(id, &self.scope))
    }

    fn unexpected(
        &self,
        id: FieldId,
        fault: Fault,
        bytes: Range<usize>,
        expectation: Message,
    ) -> Diagnostic {
        let (field, place) = (&self.shape.fields[id], self.shape.place(id, &self.path));
        let is_alone = matches!(
            fault,
            Fault::Repeated
                | Fault::UsedUp
                | Fault::SecondLetter(_)
                | Fault::Unsorted(_)
                | Fault::LetterOrder
                | Fault::OverTotal(_)
        );
        let message = match fault {
            Fault::Malformed => message!("malformed"),
            Fault::Overflow => message!("overflow"),
            Fault::OutOfRange => message!("out-of-range"),
            Fault::Absent => message!("absent"),
            Fault::Length(length) => message!("wrong-length", length = length),
            Fault::Repeated => message!("repeated"),
            Fault::UsedUp => message!("used-up"),
            Fault::SecondLetter(letter) if field.rules.of_letters => {
                message!("letter-repeated", letter = letter.to_string())
            }
            Fault::SecondLetter(letter) => message!("second-letter", letter = letter.to_string()),
            Fault::LetterOrder => message!("letters-unsorted"),
            Fault::Unsorted(previous) if field.rules.falling => {
                message!("not-descending", previous = previous)
            }
            Fault::Unsorted(previous) => message!("unsorted", previous = previous),
            Fault::OverTotal(cap) => message!("over-total", cap = cap),
        };
        let error = Diagnostic::at(self.tokens.spot_within(bytes), message.with("place", place));
        if is_alone {
            return error;
        }
        let cause = likely_cause(self.tokens.peek()).filter(|_| field.within.is_none());
        error.with_help(message!("expected", what = expectation)).with_help(cause)
    }
}

/// A number's value, a choice's index or a word's length.
#[inline]
pub fn interpret(kind: &Kind, token: &[u8], allowed: &Numbers) -> Result<i64, Fault> {
    let text = || str::from_utf8(token).ok().filter(|text| text.len() <= MAX_SHORT_TOKEN);
    let value = match kind {
        Kind::Choice(words) => {
            let index = words.iter().position(|word| word.as_bytes() == token);
            return index.map(|index| index as i64).ok_or(Fault::Malformed);
        }
        Kind::Letters { alphabet, .. } => {
            return match count_letters(alphabet, token).ok_or(Fault::Malformed)? {
                len if token.len() <= MAX_WORD && allowed.contains(len as i64) => Ok(len as i64),
                len if token.len() > MAX_SHORT_TOKEN
                    && allowed.bounds().is_none_or(|(shortest, _)| len as i64 >= shortest) =>
                {
                    Err(Fault::Overflow)
                }
                len => Err(Fault::Length(len)),
            };
        }
        Kind::Decimal(places) => text().and_then(|text| decimals::parse(text, *places)),
        Kind::Stamp(stamp) => text().and_then(|text| stamp.parse(text)),
        Kind::Number | Kind::Hidden => match number::parse(token) {
            Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
                return Err(Fault::Overflow);
            }
            parsed => parsed.ok(),
        },
        Kind::Either(_) | Kind::Parts(_) | Kind::Drawn(_) => None,
    };
    let value = value.ok_or(Fault::Malformed)?;
    if allowed.contains(value) { Ok(value) } else { Err(Fault::OutOfRange) }
}

/// `None` if the alphabet lacks one.
fn count_letters(alphabet: &Alphabet, word: &[u8]) -> Option<usize> {
    match alphabet.ascii() {
        Some(bytes) => is_spelt_in(bytes, word).then_some(word.len()),
        None => str::from_utf8(word)
            .ok()?
            .chars()
            .try_fold(0, |len, it| alphabet.has(it).then_some(len + 1)),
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
