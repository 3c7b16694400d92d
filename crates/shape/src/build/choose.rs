//! Granting wishes: one atom at a time, or together where a rule ties them.

use super::words::Lexicon;
use super::{Builder, arrange};
use crate::ids::{FieldId, Path};
use crate::memory;
use crate::model::{Atom, Item, Kind, Rules, Slot, Source, Step, Stuck};
use crate::numbers::Numbers;

/// About how many bytes a distinct word takes, beyond its letters.
const BYTES_A_WORD: usize = 128;

impl<S: Source> Builder<'_, '_, S> {
    /// Chooses a field's next `count` values at once, if a rule ties them together.
    pub(super) fn plan(
        &mut self,
        field: FieldId,
        count: u64,
        locate: &dyn Fn(&mut Path, u64),
    ) -> Step {
        let rules = self.shape.fields[field].rules;
        match &self.shape.fields[field].kind {
            Kind::Letters { .. } if rules.of_letters => Ok(()),
            Kind::Letters { .. } => {
                self.lexicons[field] = Lexicon::default();
                let is_kept = rules.distinct || rules.sorted;
                memory::ensure(if is_kept { count as usize * BYTES_A_WORD } else { 0 })?;
                if rules.sorted { self.plan_sorted_words(field, count, locate) } else { Ok(()) }
            }
            Kind::Parts(parts) => {
                self.strings.remove(&field);
                let mut singles = parts.iter().filter(|part| part.dimensions.is_empty());
                singles.try_for_each(|part| self.plan(part.field, count, locate))
            }
            Kind::Drawn(draw) if draw.in_order => self.plan_values(
                field,
                count,
                Rules { distinct: true, sorted: true, ..rules },
                locate,
            ),
            Kind::Drawn(_) => Ok(()),
            _ => self.plan_values(field, count, rules, locate),
        }
    }

    pub(super) fn plan_values(
        &mut self,
        field: FieldId,
        count: u64,
        rules: Rules,
        locate: &dyn Fn(&mut Path, u64),
    ) -> Step {
        if (rules.distinct || rules.sorted) && count > 0 {
            // Distinct values are sorted beside their places.
            memory::ensure(count as usize * size_of::<i64>() * if rules.distinct { 3 } else { 1 })?;
            let (mut wishes, allowed) = self.wishes(field, count, locate)?;
            if let Some(cap) = rules.total {
                arrange::fit_total(&mut wishes, i128::from(cap) - self.totals[field]);
            }
            self.planned[field] =
                arrange::values(wishes, &allowed, rules).ok_or(Stuck::NoValue(field))?.into_iter();
        }
        Ok(())
    }

    pub(super) fn wishes(
        &mut self,
        field: FieldId,
        count: u64,
        locate: impl Fn(&mut Path, u64),
    ) -> Step<(Vec<i64>, Numbers)> {
        let allowed = self.allowed(field)?;
        let wishes = (0..count).map(|index| {
            locate(&mut self.path, index);
            self.wish(field, &allowed)
        });
        Ok((wishes.collect(), allowed))
    }

    /// Settles one atom.
    #[inline(always)]
    pub(super) fn choose(&mut self, id: FieldId, allowed: &Numbers, rest: &[Item]) -> Step<i64> {
        let (field, stuck) = (&self.shape.fields[id], Stuck::NoValue(id));
        let value = match (self.planned[id].next(), field.rules.total) {
            (Some(planned), _) => planned,
            (None, None) => self.grant(id, allowed, rest).ok_or(stuck)?,
            (None, Some(cap)) => {
                self.grant(id, &self.within_total(id, allowed, cap), rest).ok_or(stuck)?
            }
        };
        if let Some(cap) = field.rules.total {
            self.totals[id] += i128::from(value);
            if self.totals[id] > cap.into() {
                return Err(stuck);
            }
        }
        self.keep(id, value).map(|()| value)
    }

    /// Records an atom that is settled.
    #[inline(always)]
    pub(super) fn keep(&mut self, id: FieldId, value: i64) -> Step {
        self.scope[id] = value;
        if self.shape.looks_back {
            self.values.reserve(id, 1, 1)?;
            self.values.set_atom(id, usize::MAX, value);
            self.seed = self.seed.wrapping_mul(31).wrapping_add_signed(value).wrapping_add(1);
        }
        self.output.atom(Atom { field: id, path: self.path, value })
    }

    /// The value nearest the source's wish that leaves the rest of its line something to be.
    #[inline(always)]
    pub(super) fn grant(
        &mut self,
        field: FieldId,
        allowed: &Numbers,
        rest: &[Item],
    ) -> Option<i64> {
        let (least, greatest) = allowed.bounds()?;
        let value = allowed.nearest(self.wish(field, allowed))?;
        if rest.is_empty() || !self.shape.fields[field].role.bounds {
            return Some(value);
        }
        let candidates = [value, value.saturating_sub(1), value.saturating_add(1), least, greatest];
        candidates.into_iter().filter(|&value| allowed.contains(value)).find(|&value| {
            self.scope[field] = value;
            self.can_finish(rest, 0) || self.can_finish(rest, u64::MAX)
        })
    }

    /// Whether these single values all have room, if each takes its member with this index.
    fn can_finish(&mut self, rest: &[Item], index: u64) -> bool {
        rest.iter().take_while(|it| it.dimensions.is_empty() && it.computed.is_empty()).all(
            |item| {
                self.allowed(item.field).map(|it| self.scope[item.field] = it.nth(index)).is_ok()
            },
        )
    }

    /// `allowed`, less what would leave the field's later values too little of its total.
    fn within_total(&self, field: FieldId, allowed: &Numbers, cap: i64) -> Numbers {
        let axes = 0..self.shape.fields[field].axes.len();
        let later: i128 =
            axes.map(|axis| i128::from(self.lengths[axis] - self.path[axis] - 1)).sum();
        let least = allowed.bounds().map_or(0, |(least, _)| least.max(0));
        let room = i128::from(cap) - self.totals[field] - later * i128::from(least);
        let mut allowed = allowed.clone();
        if let Ok(too_much) = i64::try_from(room + 1) {
            allowed.remove(too_much, i64::MAX);
        }
        allowed
    }

    #[inline(always)]
    pub(super) fn wish(&mut self, field: FieldId, allowed: &Numbers) -> i64 {
        let lengths = &self.lengths[..self.shape.fields[field].axes.len()];
        self.source.wish(&Slot { field, path: &self.path, lengths, allowed })
    }

    pub(super) fn allowed(&self, field: FieldId) -> Step<Numbers> {
        let allowed = self.shape.fields[field].domain.resolve(&self.scope);
        allowed.filter(|allowed| allowed.bounds().is_some()).ok_or(Stuck::NoValue(field))
    }
}
