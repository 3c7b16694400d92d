//! Reading a binary tree, such as `[1,null,2]`.

use turnwise_text::{Diagnostic, Spot, message};

use super::{CATALOGUE, Outcome, Reader};
use crate::ids::FieldId;
use crate::model::{Item, Kind, NULL};
use crate::tree::{self, Nodes, Tree};

impl Reader<'_, '_> {
    pub(super) fn tree(&mut self, item: &Item, tree: &Tree, count: usize) -> Outcome {
        let (id, field) = (item.field, &self.shape.fields[item.field]);
        if !self.tokens.wait_line(false)? {
            return Err(self.error_at_end(message!("missing", place = &field.name)));
        }
        self.note_text();
        let (spot, start) = (self.tokens.spot(), self.values.len(id));
        let mut entries = match self.plain_entries(id, tree) {
            Some(entries) => entries,
            None => self.entries(item, &spot)?,
        };
        let found = entries.iter().filter(|&&is_node| is_node).count();
        let error = |message: turnwise_text::Message| {
            Err(Diagnostic::at(spot.clone(), message.with("name", &field.name)))
        };
        if found != count {
            return error(message!("tree-size", found = found, count = count));
        }
        entries.resize(2 * count + 1, false);
        self.values.reserve(tree.links, count, 0)?;
        let links = &mut self.values.columns[tree.links].numbers;
        links.extend(entries[1..].as_chunks().0.iter().map(|&sides| tree::link(sides)));
        let links = &self.values.columns[tree.links].numbers;
        let links = &links[links.len() - count..];
        if !tree.allows(links) {
            let is_complete = Tree { full: false, ..*tree }.allows(links);
            let kind = if is_complete { "full" } else { "complete" };
            return error(message!(
                "tree-kind",
                kind = if tree.perfect { "perfect" } else { kind }
            ));
        }
        let is_sorted = || {
            let (nodes, values) = (Nodes::new(links), &self.values.columns[id].numbers[start..]);
            let is_rising = |a: &i64, b: &i64| a < b || (a == b && !field.rules.distinct);
            nodes.in_order().map(|node| values[node]).is_sorted_by(is_rising)
        };
        if tree.search && !is_sorted() {
            error(message!("tree-kind", kind = "search"))
        } else {
            Ok(())
        }
    }

    /// Reads the nodes on the ready line, and returns which entries are nodes.
    fn entries(&mut self, item: &Item, line: &Spot) -> Outcome<Vec<bool>> {
        let field = &self.shape.fields[item.field];
        let Some(len) = item.list.as_ref().and_then(|list| self.tokens.split(list)) else {
            let message = message!("not-a-list", name = &field.name, example = "[1,null,2]");
            return Err(Diagnostic::at(line.clone(), message));
        };
        let (mut entries, mut nodes) = (Vec::new(), 0);
        for at in 0..len {
            entries.push(self.tokens.peek() != NULL.as_bytes());
            if !entries[at] {
                self.tokens.skip(1);
                continue;
            } else if at > 2 * nodes {
                let message = message!("no-parent", name = &field.name);
                return Err(Diagnostic::at(self.tokens.spot(), message));
            }
            self.path[field.depth() - 1] = nodes as u32;
            self.value(item.field)?;
            nodes += 1;
        }
        Ok(entries)
    }

    /// The same in one pass over whole numbers with no spaces. It only accepts.
    fn plain_entries(&mut self, id: FieldId, tree: &Tree) -> Option<Vec<bool>> {
        let (field, allowed) = (&self.shape.fields[id], self.allowed(id).ok()?);
        let is_ruled = field.rules.total.is_some() || (field.rules.distinct && !tree.search);
        (matches!(field.kind, Kind::Number) && !is_ruled).then_some(())?;
        let mut rest = self.tokens.peek().strip_prefix(b"[")?;
        self.values.reserve(id, rest.len() / 2, 0).ok()?;
        let (mut entries, mut numbers) = (Vec::new(), Vec::new());
        loop {
            let after_null = rest.strip_prefix(NULL.as_bytes());
            entries.push(after_null.is_none());
            rest = match after_null {
                Some(after) => after,
                None if entries.len() > 2 * numbers.len() + 1 => return None,
                None => short_number(rest).map(|(number, after)| (numbers.push(number), after))?.1,
            };
            match rest {
                [b',', after @ ..] => rest = after,
                b"]" if allowed.contains_all(&numbers) => break,
                _ => return None,
            }
        }
        self.values.columns[id].numbers.extend(numbers);
        self.tokens.skip(1);
        self.empty_rounds.interrupt();
        Some(entries)
    }
}

/// A number of up to 18 digits, and what follows it.
#[inline(always)]
fn short_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let is_negative = text.first() == Some(&b'-');
    let (digits, mut len, mut number) = (&text[usize::from(is_negative)..], 0, 0i64);
    while let Some(digit @ b'0'..=b'9') = digits.get(len) {
        (number, len) = (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), len + 1);
    }
    (1..=18).contains(&len).then(|| (if is_negative { -number } else { number }, &digits[len..]))
}
