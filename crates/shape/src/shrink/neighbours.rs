//! The inputs that are one small edit away.

use std::cmp::Reverse;

use turnwise_text::Message;

use crate::draft::{Dependants, Draft};
use crate::interrupt::is_interrupted;
use crate::model::{Atom, Case, Kind, Shape};
use crate::numbers::complexity;

/// How many of an input's values, and of a count's items, get edits tried on them.
const MOST_PLACES: usize = 64;

/// The one edit that leads to a neighbour.
#[derive(Clone, Debug)]
pub struct Edit {
    /// What the changed value is called.
    pub place: Message,
    /// The same as a function's code would have it, with indices from 0.
    pub place_in_code: Message,
    /// Its token before the edit.
    pub from: String,
    /// Its token after the edit.
    pub to: String,
    /// If the value is a count that dropped, which item went with it, from 1.
    pub dropped: Option<u32>,
}

#[derive(Clone, Copy)]
enum Change {
    Set(i64),
    Drop(u32),
    /// With the next atom, as in a permutation, where no value can change alone.
    Swap,
}

impl Shape {
    /// Valid inputs one edit from `case`, the most telling first: the value that is furthest from
    /// simple, one step simpler, comes before all else.
    pub fn neighbours(&self, case: &Case) -> impl Iterator<Item = (Case, Edit)> {
        let draft = Draft {
            shape: self,
            atoms: self.take_apart(&case.text).map(|(_, atoms)| atoms).unwrap_or_default(),
        };
        let mut seen = vec![case.text.clone()];
        changes(&draft)
            .into_iter()
            .take_while(|_| !is_interrupted())
            .filter_map(move |(at, change)| apply(&draft, at, change))
            .filter(move |(case, _)| {
                let new = !seen.contains(&case.text);
                seen.extend(new.then(|| case.text.clone()));
                new
            })
    }
}

fn changes(draft: &Draft) -> Vec<(usize, Change)> {
    let (mut counts, mut free): (Vec<_>, Vec<_>) =
        (0..draft.atoms.len()).partition(|&at| draft.counts(at));
    free.sort_by_key(|&at| Reverse(complexity(draft.atoms[at].value)));
    free.truncate(MOST_PLACES);
    counts.truncate(MOST_PLACES);
    let value = |at: usize| draft.atoms[at].value;
    let set = |places: &[usize], to: fn(i64) -> i64| {
        places.iter().map(|&at| (at, Change::Set(to(value(at))))).collect::<Vec<_>>()
    };
    let drops = counts.iter().flat_map(|&at| {
        (0..value(at).clamp(0, u32::MAX.into()) as u32)
            .rev()
            .take(MOST_PLACES)
            .map(move |item| (at, Change::Drop(item)))
    });
    [
        set(&free, |value| value - value.signum()),
        drops.collect(),
        set(&free, |value| value.saturating_neg()),
        set(&free, |value| value.saturating_add(if value < 0 { -1 } else { 1 })),
        set(&free, |value| value / 2),
        set(&free, |_| 0),
        set(&counts, |value| value.saturating_add(1)),
        set(&free, |value| value.saturating_add(2)),
        set(&free, |_| i64::MAX),
        set(&free, |_| i64::MIN),
        free.iter().map(|&at| (at, Change::Swap)).collect(),
    ]
    .concat()
}

/// The neighbour that a change gives, unless keeping it valid takes other changes too.
fn apply(draft: &Draft, at: usize, change: Change) -> Option<(Case, Edit)> {
    let atom = draft.atoms[at];
    let next = draft.atoms.get(at + 1).filter(|next| next.field == atom.field);
    let edited = match change {
        Change::Set(value) => draft.with_values([(at, value)]),
        Change::Drop(item) => draft.without(at, item..item + 1, Dependants::Clamp),
        Change::Swap => draft.with_values([(at, next?.value), (at + 1, atom.value)]),
    };
    let (case, built) = edited.build()?;
    let new = *built.atoms.get(at)?;
    let changed = |(index, (a, b)): (usize, (&Atom, &Atom))| {
        index != at
            && a != b
            && !draft.shape.fields[a.field].role.counts
            && !matches!(draft.shape.fields[a.field].kind, Kind::Hidden)
    };
    let grew = draft.counts(at) && new.value > atom.value;
    if new.value == atom.value
        || (!grew && edited.atoms.iter().zip(&built.atoms).enumerate().any(changed))
    {
        return None;
    }
    let field = match draft.shape.fields[atom.field].kind {
        // A word's length is shown as the word.
        Kind::Hidden if draft.counts(at) => draft.shape.word_of(atom.field).unwrap_or(atom.field),
        Kind::Hidden | Kind::Either(_) => return None,
        _ => atom.field,
    };
    let dropped = if let Change::Drop(item) = change {
        (field == atom.field).then_some(item + 1)
    } else {
        None
    };
    let place = draft.shape.place(field, &atom.path);
    let place_in_code = draft.shape.subscripted(field, &atom.path, 0);
    let [from, to] = [(draft, atom), (&built, new)].map(|(draft, atom)| token(draft, field, atom));
    Some((case, Edit { place, place_in_code, from: from?, to: to?, dropped }))
}

/// The token of `field` that `atom` is, or is part of.
fn token(draft: &Draft, field: usize, atom: Atom) -> Option<String> {
    let depth = draft.shape.fields[field].depth();
    Some(match &draft.shape.fields[field].kind {
        Kind::Letters { alphabet, .. } => {
            let letters = draft.atoms.iter().filter(|letter| {
                letter.field == field && letter.path[..depth] == atom.path[..depth]
            });
            letters.map(|letter| alphabet.letter(letter.value)).collect()
        }
        Kind::Drawn(_) => {
            let index = draft
                .atoms
                .iter()
                .filter(|it| it.field == field)
                .position(|it| it.path == atom.path)?;
            draft.shape.read(&*draft.build()?.0.text).ok()?.token(field, index).into_owned()
        }
        kind => kind.spell(atom.value),
    })
}
