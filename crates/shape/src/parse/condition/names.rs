//! Which earlier values a name stands for.

use turnwise_text::{closest, did_you_mean, message};

use super::super::{CATALOGUE, Parsed, Parser};
use crate::ids::FieldId;
use crate::model::{Field, Kind, Reach, Series};

impl Parser<'_> {
    /// A part or an alternative has the name of its whole only for messages.
    fn has_name(&self, id: FieldId, name: &str) -> bool {
        let field = &self.fields[id];
        let is_tag = || self.forms.iter().any(|form| form.tag == id);
        field.name == name && !matches!(field.kind, Kind::Hidden) && (!field.is_bare || is_tag())
    }

    /// A name in scope, or else the only such from a repeat or a form that has ended.
    pub(in crate::parse) fn earlier_field(
        &self,
        name: &str,
        start: usize,
    ) -> Parsed<Option<FieldId>> {
        let named = (0..self.fields.len()).filter(|&id| self.has_name(id, name));
        match (self.lookup(name), &Vec::from_iter(named)[..]) {
            (None, [_, second, ..]) => {
                let form = self.forms.iter().find(|form| form.fields.contains(second));
                let form = form.and_then(|form| self.fields[form.tag].tags()?.into_iter().next());
                let help = form.map(|form| message!("name-in-form", form = form, name = name));
                Err(self
                    .cursor
                    .error(start..start + name.len(), message!("name-twice", name = name))
                    .with_help(help))
            }
            (known, ended) => Ok(known.or(ended.first().copied())),
        }
    }

    /// Takes a name such as `a` or `put.key`, if it is an earlier value's. Also says whether it
    /// stands for the values of all rounds so far, as that of another form does.
    pub(in crate::parse) fn earlier_name(&mut self) -> Parsed<Option<(FieldId, bool)>> {
        let (start, mut ahead) = (self.cursor.start(), self.cursor.clone());
        let Some(name) = ahead.name() else { return Ok(None) };
        let Some(member) = ahead.member() else {
            let Some(field) = self.earlier_field(name, start)? else { return Ok(None) };
            self.cursor = ahead;
            let is_of_other_form = |(chooser, own): &(FieldId, std::ops::Range<FieldId>)| {
                field > *chooser && !own.contains(&field)
            };
            let is_running = self.own_form.as_ref().is_some_and(is_of_other_form)
                && !self.names.contains(&field);
            return Ok(Some((field, is_running)));
        };
        if ["length", "size"].contains(&member) && !self.has_ended_form(name) {
            return Err(self
                .cursor
                .error(start..ahead.at, message!("length-example", name = name)));
        }
        let forms = self.forms.iter().filter(|form| self.fields[form.tag].has_word(name));
        let fields = Vec::from_iter(forms.flat_map(|form| form.fields.clone().skip(1)));
        let Some(&field) = fields.iter().rfind(|&&id| self.has_name(id, member)) else {
            let help =
                closest(member, fields.iter().map(|&id| &*self.fields[id].name)).map(did_you_mean);
            let message = message!("unknown-member", form = name, name = member);
            return Err(self.cursor.error(start..ahead.at, message).with_help(help));
        };
        self.cursor = ahead;
        Ok(Some((field, true)))
    }

    /// Whether it has one token here. A word's length goes with the word.
    pub(in crate::parse) fn is_single(&self, field: FieldId) -> bool {
        let is_length =
            |it: &Field| matches!(it.kind, Kind::Letters { length, .. } if length == field);
        let named = field + usize::from(self.fields.get(field + 1).is_some_and(is_length));
        self.names.contains(&named) && !self.arrays.contains(&named)
    }

    /// Whether it is a grid of letters, which is kept as words.
    pub(in crate::parse) fn is_grid(&self, field: FieldId) -> bool {
        matches!(self.fields[field].kind, Kind::Letters { .. }) && self.widths.contains_key(&field)
    }

    pub(in crate::parse) fn measured(&self, id: FieldId) -> FieldId {
        self.fields[id].measured(id)
    }

    /// Whether it is declared in the innermost repeat that is open.
    pub(super) fn is_in_round(&self, field: FieldId) -> bool {
        self.repeats.last().is_some_and(|&first| first <= field)
    }

    /// A field's values in this round or, if `is_running`, in all rounds of the innermost repeat.
    /// What a form says of its own kind is about the earlier rounds.
    pub(in crate::parse) fn series(&self, field: FieldId, whole: bool, is_running: bool) -> Series {
        let depth = self.repeats.iter().filter(|&&first| first <= field).count();
        if !is_running || !self.is_in_round(field) {
            return Series { field, depth, whole, reach: Reach::Ended };
        }
        let is_own =
            self.own_form.as_ref().is_some_and(|it| it.0 == field || it.1.contains(&field));
        Series {
            field,
            depth: depth - 1,
            whole,
            reach: if is_own { Reach::Past } else { Reach::SoFar },
        }
    }

    /// The single values of the innermost repeat that have the same name as this one.
    pub(super) fn namesakes(&self, field: FieldId) -> Vec<FieldId> {
        let own = &self.fields[field];
        let is_alike = |&id: &FieldId| {
            let other = &self.fields[id];
            self.is_in_round(id) && self.has_name(id, &own.name) && other.depth() == own.depth()
        };
        (0..self.fields.len()).filter(|id| *id == field || is_alike(id)).collect()
    }
}
