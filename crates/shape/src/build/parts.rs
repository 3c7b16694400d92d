//! Writing a string that is made of parts.

use std::collections::HashSet;

use super::Builder;
use crate::condition::Rounds;
use crate::ids::FieldId;
use crate::model::{Item, Source, Step, Stuck, word_code};
use crate::numbers::Numbers;

/// The strings that a `distinct` field has had: by their parts, and by their text.
#[derive(Default)]
pub struct Strings {
    parts: Rounds,
    texts: HashSet<i64>,
}

impl<S: Source> Builder<'_, '_, S> {
    pub(super) fn parts(&mut self, id: FieldId, allowed: &Numbers, parts: &[Item]) -> Step {
        let family = self.shape.fields[id].rules.distinct.then(|| self.shape.family(id));
        let lens =
            Vec::from_iter(family.clone().into_iter().flatten().map(|it| self.values.len(it)));
        self.choose(id, allowed, &[])?;
        let opening = self.output.open_string();
        for (index, part) in parts.iter().enumerate() {
            self.item(part, &parts[index + 1..])?;
            self.output.punctuate("");
        }
        let Some(text) = self.output.close_string(opening) else { return Ok(()) };
        let code = word_code(&text);
        self.values.columns[id].texts.push(text);
        let Some(family) = family else { return Ok(()) };
        let mut strings = self.strings.remove(&id).unwrap_or_default();
        let places = self.state().since(family, |field| lens[field - id]);
        if !(strings.parts.add(&places, &self.state()) & strings.texts.insert(code)) {
            strings.parts.mend(&places, &[], &mut self.state()).ok_or(Stuck::NoValue(id))?;
            self.unsettled = Some(Stuck::NoValue(id));
        }
        self.strings.insert(id, strings);
        Ok(())
    }
}
