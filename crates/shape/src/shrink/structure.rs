//! The passes that remove tokens.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Shrinker, Step, halvings, starts};
use crate::draft::Dependants::{self, Clamp, Renumber, Scale};
use crate::model::Kind;
use crate::tree::Edit;

/// An input with up to this many atoms is small enough for the passes that try everything.
pub const SMALL: usize = 100;

/// A validator seldom has more kinds of command.
const MOST_BRANCHES: u64 = 10;

const EVERY_WAY: [Dependants; 3] = [Clamp, Renumber, Scale];

impl Shrinker<'_> {
    /// Removes stretches of items, from long to short, with the count and what depends on it.
    pub(super) fn remove_items(&mut self) -> Step {
        // The counts take turns, so that one that cannot drop does not keep the others large.
        for round in 0.. {
            let mut any = false;
            self.for_each_count(|shrinker, count| {
                // All but one comes before half: one item alone often fails.
                let total = shrinker.count_at(count);
                let mut lens = [total].into_iter().chain(halvings(total.saturating_sub(1)));
                if let Some(len) = lens.nth(round) {
                    any = true;
                    while shrinker.remove_a_stretch(count, len)? {}
                }
                Ok(())
            })?;
            if !any {
                break;
            }
        }
        Ok(())
    }

    fn remove_a_stretch(&mut self, count: usize, len: usize) -> Step<bool> {
        let total = self.count_at(count);
        if len == 0 || len > total {
            return Ok(false);
        }
        for start in starts(total, len, if total <= SMALL { SMALL } else { 8 }) {
            for dependants in EVERY_WAY {
                if self.attempt(self.draft.without(
                    count,
                    start as u32..(start + len) as u32,
                    dependants,
                ))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Tries every shorter length from the shortest, for failures that come and go with it.
    pub(super) fn try_each_length(&mut self) -> Step {
        self.for_each_count(|shrinker, count| {
            let total = shrinker.count_at(count) as u32;
            for kept in (0..total).filter(|&kept| kept < 130 || total - kept <= 16) {
                if shrinker.attempt(shrinker.draft.without(count, kept..total, Clamp))? {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Lowers one count and raises another, as a wide grid of letters has fewer tokens than a tall one.
    pub(super) fn trade_counts(&mut self) -> Step {
        self.for_each_count(|shrinker, lowered| {
            for raised in lowered.saturating_sub(2)..lowered + 3 {
                let (draft, total) = (&shrinker.draft, shrinker.count_at(lowered) as u32);
                if raised != lowered
                    && raised < draft.atoms.len()
                    && draft.counts(raised)
                    && total > 1
                {
                    let wider =
                        draft.with_values([(raised, draft.atoms[raised].value.saturating_add(1))]);
                    shrinker.attempt(wider.without(lowered, total - 1..total, Clamp))?;
                }
            }
            Ok(())
        })
    }

    /// Gives each `one of` line its other forms, as a later form may be a shorter one. A validator
    /// may branch on any value that has few others.
    pub(super) fn change_forms(&mut self) -> Step {
        self.for_each_atom(|shrinker, at| {
            let shape = shrinker.draft.shape;
            let field = &shape.fields[shrinker.draft.atoms[at].field];
            let is_fixed = field.domain.uses().next().is_none() && !field.role.counts && at < SMALL;
            let forms = is_fixed.then(|| field.domain.resolve(&[])).flatten().unwrap_or_default();
            if matches!(field.kind, Kind::Hidden | Kind::Either(_))
                || (shape.is_learnt() && forms.len() <= MOST_BRANCHES)
            {
                for form in forms.by_simplicity() {
                    shrinker.attempt_values([(at, form)])?;
                }
            }
            Ok(())
        })
    }

    /// Drops subtrees, and puts children in their parents' places, from the roots down.
    pub(super) fn cut_trees(&mut self) -> Step {
        let mut at = 0;
        while let Some(&node) = self.draft.nodes().get(at).filter(|_| at < SMALL) {
            let before = self.gains;
            for edit in Edit::SHRINKING {
                if let Some(draft) = self.draft.with_tree_edit(node, edit)
                    && self.attempt(draft)?
                {
                    break;
                }
            }
            at += usize::from(self.gains == before);
        }
        Ok(())
    }

    pub(super) fn contract_edges(&mut self) -> Step {
        for repeat in self.draft.shape.repeats() {
            let Some(graph) = repeat.graph else { continue };
            for edge in (0..self.draft.places_of(graph.ends[0]).len()).take(SMALL).rev() {
                let from = self.draft.places_of(graph.ends[0]).get(edge).copied();
                if let Some(draft) = from.and_then(|from| self.draft.contracted(repeat, from)) {
                    self.attempt(draft)?;
                }
            }
        }
        Ok(())
    }

    /// Removes items and makes the rest as large as they can be, for failures that need a sum.
    pub(super) fn merge_items(&mut self) -> Step {
        self.for_each_count(|shrinker, count| {
            for len in halvings(shrinker.count_at(count) / 2) {
                for extreme in [i64::MAX, i64::MIN] {
                    let total = shrinker.count_at(count) as u32;
                    let mut draft = shrinker.draft.without(
                        count,
                        total.saturating_sub(len as u32)..total,
                        Clamp,
                    );
                    let fields = &draft.shape.fields;
                    let counted = Some(draft.atoms[count].field);
                    let items = draft.atoms.iter_mut().filter(|atom| {
                        let field = &fields[atom.field];
                        matches!(field.kind, Kind::Number | Kind::Decimal(_))
                            && !field.role.counts
                            && field.axes.contains(&counted)
                    });
                    items.for_each(|atom| atom.value = extreme);
                    shrinker.attempt(draft)?;
                }
            }
            Ok(())
        })
    }

    /// Removes an item and changes a few values at random, to get out of a local minimum.
    pub(super) fn explore(&mut self) -> Step {
        const TRIES: usize = 300;
        for _ in 0..TRIES {
            let counts = (0..self.draft.atoms.len())
                .filter(|&at| self.draft.counts(at) && self.count_at(at) > 1);
            let Some(count) = counts.collect::<Vec<_>>().choose(&mut self.rng).copied() else {
                break;
            };
            let item = self.rng.random_range(0..self.count_at(count) as u32);
            let mut draft =
                self.draft.without(count, item..item + 1, EVERY_WAY[self.rng.random_range(0..2)]);
            let free: Vec<_> = (0..draft.atoms.len()).filter(|&at| !draft.counts(at)).collect();
            let changes = self.rng.random_range(1..=3);
            for &at in free.sample(&mut self.rng, changes) {
                let alike =
                    self.draft.atoms.iter().filter(|atom| atom.field == draft.atoms[at].field);
                let other = alike.choose(&mut self.rng).map_or(0, |atom| atom.value);
                let value = &mut draft.atoms[at].value;
                *value = match self.rng.random_range(0..5) {
                    0 => other,
                    1 => value.saturating_add(other),
                    2 => value.saturating_neg(),
                    _ => value.saturating_add(self.rng.random_range(-3..=3)),
                };
            }
            if self.attempt(draft)? {
                break;
            }
        }
        Ok(())
    }

    fn for_each_count(&mut self, mut visit: impl FnMut(&mut Self, usize) -> Step) -> Step {
        self.for_each_atom(
            |shrinker, at| {
                if shrinker.draft.counts(at) { visit(shrinker, at) } else { Ok(()) }
            },
        )
    }

    /// A count's value. Edits at or after an atom never move it, so its index stays good.
    fn count_at(&self, at: usize) -> usize {
        self.draft.atoms.get(at).map_or(0, |atom| atom.value.clamp(0, u32::MAX.into()) as usize)
    }
}
