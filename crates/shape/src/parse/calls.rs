//! Lines that start with a bare word: the forms of `one of`, and calls that stand by themselves.

use std::collections::HashSet;

use super::{Parsed, Parser};
use crate::ids::FieldId;
use crate::model::{Domain, Item, Kind, Line};

/// A shorter word before a name is a name that lacks its comma, as in `n m: 1..9`.
const SHORTEST_CALL: usize = 3;

impl Parser<'_> {
    /// Its names are its own, so that another form can have the same.
    pub(super) fn form(&mut self) -> Parsed<Vec<Item>> {
        let outer_names = self.names.len();
        let tag = self.bare_tag();
        let items = self.items(tag, true)?;
        self.names.truncate(outer_names);
        Ok(items)
    }

    /// A line such as `next price: 1..9`, if that comes next.
    pub(super) fn lone_call(&mut self) -> Parsed<Option<Vec<Item>>> {
        let mut ahead = self.cursor.clone();
        let Some(name) = ahead.name().filter(|it| it.len() >= SHORTEST_CALL) else {
            return Ok(None);
        };
        let rest = ahead.rest();
        let is_whole = rest.is_empty() || rest.starts_with([';', '}', '|', '\n', '\r']);
        if !is_whole && ahead.peek_name().is_none() {
            return Ok(None);
        }
        let lacks_colon = Self::lacks_colon(&mut ahead, name);
        self.lone_call.get_or_insert(lacks_colon);
        self.form().map(Some)
    }

    /// Calls make sense only with a repeat of them. Without one, they are slips.
    pub(super) fn check_lone_calls(&self, lines: &[Line]) -> Parsed<()> {
        let has_calls = |line: &Line| match line {
            Line::Repeat(repeat) => repeat.lines.iter().any(|it| it.is_call(&self.fields)),
            _ => false,
        };
        self.lone_call.clone().filter(|_| !lines.iter().any(has_calls)).map_or(Ok(()), Err)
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
