//! An input, and the plan that makes it. Plans are cheap, so each worker makes its own inputs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use turnwise_shape::{Case, Settings};

use crate::Pattern;

/// Parts the calls of an input that has several. No shape allows it, and JSON escapes it.
const NEXT_CALL: char = '\u{1e}';

/// The text of each call of an input. Nearly all have one.
pub fn calls_in(input: &str) -> impl Iterator<Item = &str> {
    input.split(NEXT_CALL)
}

#[derive(Clone)]
pub struct Input {
    pub case: Arc<Case>,
    /// A hash of the text.
    pub id: u64,
    /// How to make it again, unless it came from an edit.
    pub origin: Option<Origin>,
}

#[derive(Clone)]
pub enum Origin {
    Pattern { pattern: Pattern, size: u64, seed: u64 },
    Generator { which: usize, seed: u64 },
}

#[derive(Clone)]
pub enum Plan {
    Ready(Input),
    New(Origin),
    /// The largest input with these settings that has no more than about so many bytes.
    Largest {
        settings: Settings,
        bytes: u64,
        seed: u64,
    },
    Mutation {
        parent: Arc<Case>,
        other: Arc<Case>,
        seed: u64,
    },
}

impl Input {
    pub fn new(case: Case, origin: Option<Origin>) -> Self {
        Self { id: hash(&case.text), case: Arc::new(case), origin }
    }

    /// One input that makes each of these calls in turn, in one process.
    pub fn of_calls<'c>(calls: impl IntoIterator<Item = &'c Case>) -> Self {
        let join = |mut all: Case, next: &Case| {
            all.text.extend([NEXT_CALL]);
            all.text += &next.text;
            all.weight.tokens += next.weight.tokens;
            all.weight.atoms += next.weight.atoms;
            all.sizes.iter_mut().zip(&next.sizes).for_each(|(own, &other)| *own = other.max(*own));
            Case { magnitude: all.magnitude.max(next.magnitude), ..all }
        };
        let mut calls = calls.into_iter();
        let first = calls.next().cloned().unwrap_or_else(|| Case::shapeless(String::new()));
        calls.fold(first, join).into()
    }

    pub fn has_several_calls(&self) -> bool {
        self.text().contains(NEXT_CALL)
    }

    pub fn text(&self) -> &str {
        &self.case.text
    }

    pub fn atoms(&self) -> u64 {
        self.case.weight.atoms
    }

    pub fn settings(&self) -> Option<(&Settings, u64)> {
        match &self.origin {
            Some(Origin::Pattern { pattern: Pattern::Each(settings), seed, .. }) => {
                Some((settings, *seed))
            }
            _ => None,
        }
    }
}

impl From<Case> for Input {
    fn from(case: Case) -> Self {
        Self::new(case, None)
    }
}

impl Plan {
    pub fn random(pattern: Pattern, size: u64, seed: u64) -> Self {
        Self::New(Origin::Pattern { pattern, size, seed })
    }
}

impl From<Case> for Plan {
    fn from(case: Case) -> Self {
        Self::Ready(case.into())
    }
}

/// The same in every run, so that a seed repeats.
pub fn hash(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A valid stored input.
pub struct Stored {
    pub input: Input,
    /// Its answer, where the reference has not been seen to give one.
    pub answer: Option<Arc<[u8]>>,
}

/// Such as "t = 10, n = 5000".
pub fn spell(sizes: &[(String, i64)]) -> String {
    let each = sizes.iter().map(|(name, size)| format!("{name} = {size}"));
    each.collect::<Vec<_>>().join(", ")
}
