//! A shape's values in words, for messages.

use turnwise_text::{Lang, Message, catalogue, message};

use crate::alphabet::Alphabet;
use crate::ids::{FieldId, Path};
use crate::model::{Kind, Shape};
use crate::numbers::Numbers;

catalogue!("../locales/describe");

impl Shape {
    /// What to call one value.
    pub(crate) fn place(&self, id: FieldId, path: &Path) -> Message {
        let field = &self.fields[id];
        let indices: Vec<_> = path[..field.depth()].iter().map(|&i| u64::from(i) + 1).collect();
        let label = format!("value-{}", field.name.to_lowercase());
        if let Some(labels) = self.labels.filter(|labels| labels.has(&label, Lang::En)) {
            let positions = ["index", "outer"].into_iter().zip(indices.into_iter().rev());
            return positions.fold(labels.message(label), |label, (name, at)| label.with(name, at));
        }
        self.subscripted(id, path, 1)
    }

    /// Such as `a[2][3]`, where the indices count from `first`.
    pub(crate) fn subscripted(&self, field: FieldId, path: &Path, first: u64) -> Message {
        let field = &self.fields[field];
        let indices = path[..field.depth()].iter().map(|&index| u64::from(index) + first);
        let subscripts: String = indices.map(|index| format!("[{index}]")).collect();
        message!("place", name = format!("{}{subscripts}", field.name))
    }

    /// What a token of this field must be, given each field's latest value.
    pub(crate) fn expectation(&self, field: FieldId, scope: &[i64]) -> Message {
        let allowed = &self.fields[self.measured(field)].domain.resolve(scope).unwrap_or_default();
        match &self.fields[field].kind {
            Kind::Choice(words) => one_of(words.iter().cloned()),
            Kind::Letters { alphabet, .. } => {
                let kind = if alphabet.has(' ') { message!("line") } else { message!("word") };
                kind.with("length", list(allowed).join(", ")).with("letters", runs(alphabet))
            }
            kind @ Kind::Decimal(places) => match allowed.bounds() {
                None => message!("no-number"),
                Some((low, high)) => {
                    let [low, high] = [low, high].map(|bound| kind.spell(bound));
                    message!("decimal", low = low, high = high, places = *places)
                }
            },
            Kind::Stamp(stamp) => allowed.bounds().map_or(message!("no-number"), |(low, high)| {
                message!("stamp", low = stamp.spell(low), high = stamp.spell(high))
            }),
            Kind::Drawn(draw) => message!("drawn", name = &self.fields[draw.source.field].name),
            Kind::Parts(_) => {
                message!("parts", pattern = self.source[self.fields[field].span.clone()].trim())
            }
            Kind::Either(alternatives) => {
                let each = alternatives.iter().map(|&it| self.expectation(it, scope));
                let join = |first, second| message!("either", first = first, second = second);
                each.reduce(join).expect("there are several")
            }
            Kind::Number | Kind::Hidden => numbers(allowed),
        }
    }
}

fn numbers(allowed: &Numbers) -> Message {
    match *allowed.ranges() {
        [] => message!("no-number"),
        [(low, high)] if allowed.len() > 2 => message!("range", low = low, high = high),
        [(low, below), (above, high)] if allowed.len() > 2 && below + 2 == above => {
            message!("range-except", low = low, high = high, except = below + 1)
        }
        [(low, high)] if low < high => one_of([low, high].iter().map(i64::to_string)),
        _ => one_of(list(allowed).into_iter()),
    }
}

/// Such as "a, b or c".
pub fn one_of(mut choices: impl DoubleEndedIterator<Item = String>) -> Message {
    let last = choices.next_back().unwrap_or_default();
    match choices.collect::<Vec<_>>().join(", ") {
        others if others.is_empty() => message!("only", value = last),
        others => message!("one-of", others = others, last = last),
    }
}

fn list(numbers: &Numbers) -> Vec<String> {
    let range = |&(low, high): &(i64, i64)| {
        if low == high { low.to_string() } else { format!("{low}..{high}") }
    };
    numbers.ranges().iter().map(range).collect()
}

/// The letters of an alphabet, with runs as ranges.
pub fn letters(alphabet: &[u8]) -> Message {
    runs(&Alphabet::new(alphabet.iter().map(|&letter| letter.into())))
}

fn runs(alphabet: &Alphabet) -> Message {
    one_of(alphabet.runs().flat_map(|(first, last)| match (first..=last).nth(3) {
        Some(_) => vec![format!("{first}-{last}")],
        None => (first..=last).map(|letter| letter.to_string().replace(' ', "' '")).collect(),
    }))
}
