//! What each field means to the rest of its shape, which guides generating and shrinking.

use super::{Condition, Field, Item, Kind, Line, Repeat, Shape};
use crate::ids::FieldId;

/// What a field means to the rest of its shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct Role {
    /// The length of an array, a repeat or a word is worked out from it.
    pub counts: bool,
    /// Other counts lie inside what it counts, as with a number of test cases.
    pub counts_cases: bool,
    /// A later bound mentions it.
    pub bounds: bool,
    /// It makes an input large: it counts, or bounds many values, as a number of vertices does.
    pub size: bool,
}

pub fn assign(fields: &mut [Field], lines: &[Line]) {
    for line in all_lines(lines) {
        let counts = match line {
            Line::Items(items) => items.iter().flat_map(|item| &item.dimensions).collect(),
            Line::Repeat(repeat) => vec![&repeat.count],
            Line::Where(_) => Vec::new(),
            Line::OneOf { forms, .. } => {
                forms.iter().flatten().flat_map(|item| &item.dimensions).collect()
            }
        };
        counts
            .iter()
            .flat_map(|count| count.uses())
            .for_each(|used| fields[used].role.counts = true);
    }
    for id in 0..fields.len() {
        let axes = fields[id].axes.clone();
        axes.iter().flatten().for_each(|&count| fields[count].role.counts = true);
        for used in fields[id].domain.uses().collect::<Vec<_>>() {
            fields[used].role.bounds = true;
            let is_whole = !matches!(fields[used].kind, Kind::Decimal(_) | Kind::Stamp(_));
            fields[used].role.size |= is_whole && fields[used].axes.len() < axes.len();
        }
    }
    for id in 0..fields.len() {
        if fields[id].role.counts && matches!(fields[id].kind, Kind::Number) {
            fields[id]
                .axes
                .clone()
                .into_iter()
                .flatten()
                .for_each(|outer| fields[outer].role.counts_cases = true);
        }
        // A repeat's counter has no range of its own, and nobody chooses it.
        let field = &mut fields[id];
        field.role.size = (field.role.size || field.role.counts) && !field.domain.ranges.is_empty();
    }
    // With nothing counted, as in `n: 1..5000, k: 1..n`, the first single number is the size.
    if !fields.iter().any(|field| field.role.size) {
        let single = |field: &&mut Field| {
            matches!(field.kind, Kind::Number) && field.axes.is_empty() && field.within.is_none()
        };
        fields.iter_mut().filter(single).take(1).for_each(|field| field.role.size = true);
    }
}

/// These lines and those nested in them.
fn all_lines(lines: &[Line]) -> Vec<&Line> {
    let nested = lines.iter().flat_map(|line| match line {
        Line::Repeat(repeat) => all_lines(&repeat.lines),
        _ => Vec::new(),
    });
    lines.iter().chain(nested).collect()
}

impl Shape {
    /// The names of the values that make an input large, in the order of [`Case::sizes`].
    ///
    /// [`Case::sizes`]: crate::Case::sizes
    pub fn size_names(&self) -> Vec<String> {
        let sizes = (0..self.fields.len()).filter(|&id| self.fields[id].role.size);
        sizes.map(|id| self.size_name(id)).collect()
    }

    /// What reports call a field. A word's length is `len(word)`.
    pub fn size_name(&self, id: FieldId) -> String {
        let name = &self.fields[id].name;
        self.word_of(id).map_or_else(|| name.clone(), |_| format!("len({name})"))
    }

    /// Whether a larger size makes a longer input. With `n: 1..10^18` alone, it does not.
    pub fn grows_with_size(&self) -> bool {
        self.fields.iter().any(|field| field.role.size && field.role.counts)
    }

    pub(crate) fn all_lines(&self) -> Vec<&Line> {
        all_lines(&self.lines)
    }

    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.all_lines().into_iter().filter_map(|line| match line {
            Line::Where(condition) => Some(condition),
            _ => None,
        })
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = &Item> {
        self.all_lines().into_iter().flat_map(Line::forms).flatten()
    }

    pub(crate) fn repeats(&self) -> impl Iterator<Item = &Repeat> {
        self.all_lines().into_iter().filter_map(|line| match line {
            Line::Repeat(repeat) => Some(repeat),
            _ => None,
        })
    }
}
