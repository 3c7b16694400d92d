//! Rounds of a repeat, or strings of parts, that must all differ.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use smallvec::SmallVec;

use super::State;
use crate::ids::FieldId;
use crate::model::{Kind, Line, Reach, Repeat, Series};

/// With fewer rounds than this, one that repeats becomes the first that is free.
const FEW: usize = 20;
/// Counting through the possible rounds may take this many steps for each that is needed.
const STEPS: u64 = 64;

/// Where the values of one round are.
pub type Places = SmallVec<[(FieldId, usize); 4]>;

#[derive(Clone, Default)]
pub struct Rounds {
    seen: HashSet<SmallVec<[i64; 3]>>,
    /// Every combination before this one is taken or ruled out.
    cursor: u64,
}

impl State<'_, '_> {
    /// The round that has just ended.
    pub fn round(&self, repeat: &Repeat) -> Places {
        let series =
            |field| Series { field, depth: repeat.depth + 1, whole: false, reach: Reach::Ended };
        self.since(repeat.fields.clone(), |field| self.places(series(field)).start)
    }

    /// The values of these fields from some index on.
    pub fn since(&self, fields: Range<FieldId>, start: impl Fn(FieldId) -> usize) -> Places {
        let mut places = Places::new();
        for id in fields.filter(|&id| self.values.shape.fields[id].computed.is_none()) {
            (start(id)..self.values.len(id)).for_each(|index| places.push((id, index)));
        }
        places
    }
}

impl Rounds {
    /// Takes note of a round. Returns whether it is new.
    pub fn add(&mut self, places: &Places, state: &State) -> bool {
        let code = |&(field, index): &(FieldId, usize)| match state.values.shape.fields[field].kind
        {
            Kind::Either(_) | Kind::Parts(_) => state.values.atom(field, index),
            _ => state.values.code(field, index, false),
        };
        self.seen.insert(places.iter().map(|place| code(place).unwrap_or(0)).collect())
    }

    /// Changes a round into a new one that meets the conditions among `lines`, and takes note of that.
    pub fn mend(&mut self, places: &Places, lines: &[Line], state: &mut State) -> Option<()> {
        let count = self.seen.len();
        let scattered = (0..4).filter(|_| count >= FEW);
        let scattered =
            scattered.map(|it| BuildHasherDefault::<DefaultHasher>::new().hash_one((count, it)));
        for combination in scattered {
            if self.attempt(places, lines, state, combination) {
                return Some(());
            }
        }
        while self.cursor < STEPS * (count + FEW) as u64 {
            self.cursor += 1;
            if self.attempt(places, lines, state, self.cursor - 1) {
                return Some(());
            }
        }
        None
    }

    /// Reads `combination` as a mixed-radix number, with one digit for each value of the round.
    fn attempt(
        &mut self,
        places: &Places,
        lines: &[Line],
        state: &mut State,
        mut combination: u64,
    ) -> bool {
        for &(id, index) in places {
            let field = &state.values.shape.fields[id];
            if field.role.counts || matches!(field.kind, Kind::Hidden | Kind::Either(_)) {
                continue;
            }
            let allowed = field.domain.resolve(state.scope);
            let Some(allowed) = allowed.filter(|allowed| allowed.len() > 0) else { return false };
            state.set(id, index, allowed.nth(combination % allowed.len()));
            combination /= allowed.len();
        }
        let holds = |line: &Line| !matches!(line, Line::Where(it) if it.check(state).is_err());
        lines.iter().all(holds) && self.add(places, state)
    }
}
