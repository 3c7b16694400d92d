//! Whether two operands are compared as numbers, letter by letter, or as whole words.

use super::super::Parser;
use super::operands::{Named, Operand};
use crate::expr::Expr;
use crate::ids::FieldId;
use crate::model::{Kind, origin};

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Number,
    Letter,
    /// A word, or each of its letters: that depends on the other side.
    Letters(FieldId),
    /// A word of a list, which goes by its place there.
    Choice(FieldId),
    Word,
    /// A word or a number.
    Either,
    /// In quotes, and whether it is one character.
    Text(bool),
}

impl Parser<'_> {
    pub(super) fn sort(&self, formula: &Expr) -> Sort {
        match self.as_operand(formula) {
            Some(Operand::Value(named) | Operand::Previous(named)) => self.sort_of(named),
            Some(Operand::Text(text, _)) => Sort::Text(text.chars().count() == 1),
            _ => Sort::Number,
        }
    }

    pub(super) fn sort_of(&self, named: &Named) -> Sort {
        let (field, is_letter) = origin(&self.fields, named.field);
        let outer = self.series(named.field, false, named.is_running).depth;
        match &self.fields[field].kind {
            _ if is_letter => Sort::Letter,
            Kind::Letters { .. } if field != named.field => Sort::Word,
            Kind::Letters { .. } if self.has_one_letter(field) => Sort::Letter,
            Kind::Letters { .. } => match (named.whole, named.places.len()) {
                (Some(true), _) => Sort::Word,
                (None, 0) => Sort::Letters(field),
                (None, places) if places + outer == self.fields[field].depth() => Sort::Word,
                _ => Sort::Letter,
            },
            Kind::Choice(_) => Sort::Choice(field),
            Kind::Parts(_) => Sort::Word,
            Kind::Either(_) => Sort::Either,
            _ => Sort::Number,
        }
    }

    pub(super) fn has_one_letter(&self, field: FieldId) -> bool {
        matches!(self.fields[field].kind, Kind::Letters { length, .. } if self.fields[length].is_always(1))
    }

    /// Whether the sides of `==` are whole words. In a term of an aggregate, words that are as long
    /// as each other go letter by letter, and so does a word beside one character.
    pub(super) fn are_words(&self, sides: [Sort; 2], is_termwise: bool) -> bool {
        let words = |id: FieldId| {
            if let Kind::Choice(words) = &self.fields[id].kind { &words[..] } else { &[] }
        };
        match sides {
            [Sort::Word, _] | [_, Sort::Word] => true,
            [Sort::Number, _] | [_, Sort::Number] => false,
            [Sort::Either, _] | [_, Sort::Either] => true,
            [Sort::Choice(left), Sort::Choice(right)] => words(left) != words(right),
            [Sort::Choice(_), Sort::Text(_)] | [Sort::Text(_), Sort::Choice(_)] => false,
            [Sort::Choice(_), _] | [_, Sort::Choice(_)] => true,
            [Sort::Letters(left), Sort::Letters(right)] => {
                !is_termwise || self.fields[left].axes != self.fields[right].axes
            }
            [Sort::Letters(_), Sort::Text(is_letter)]
            | [Sort::Text(is_letter), Sort::Letters(_)] => !(is_letter && is_termwise),
            _ => false,
        }
    }

    /// The field that gives the other side's text its meaning.
    pub(super) fn partner(&self, formula: &Expr) -> Option<FieldId> {
        let (Operand::Value(named) | Operand::Previous(named)) = self.as_operand(formula)? else {
            return None;
        };
        let kind = &self.fields[origin(&self.fields, named.field).0].kind;
        (!matches!(kind, Kind::Number | Kind::Hidden)).then_some(named.field)
    }

    /// What a text stands for beside a field's numbers, letters or choices.
    pub(super) fn code_of(&self, text: &str, field: FieldId) -> Option<i64> {
        match &self.fields[origin(&self.fields, field).0].kind {
            Kind::Choice(words) => words.iter().position(|it| it == text).map(|it| it as i64),
            Kind::Letters { alphabet, .. } => {
                let letter: char = text.parse().ok()?;
                alphabet.has(letter).then(|| u32::from(letter).into())
            }
            Kind::Stamp(stamp) => stamp.parse(text),
            _ => None,
        }
    }
}
