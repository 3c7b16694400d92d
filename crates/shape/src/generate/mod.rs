//! Making inputs: random ones of a given size, extreme ones, and all of the simplest ones.

mod echo;
mod extremes;
mod length;
mod palette;
mod settings;
mod simplest;
mod style;

use std::borrow::BorrowMut;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_text::Diagnostic;

use crate::build::Stream;
use crate::ids::FieldId;
use crate::model::{Case, Shape, Slot, Source, Step, Stuck};
use echo::Echo;
use palette::Palette;
pub use settings::Settings;
use style::{Style, log_uniform};

/// How often a dead end is answered with another try.
const ATTEMPTS: u32 = 200;
/// A validator's refusal has cost many runs already, so it gets few more, at ever smaller sizes.
const REFUSALS: u32 = 3;
/// Once dead ends have cost this many times the work allowed, each further one halves the size.
const WASTE: u64 = 4;
/// An input has up to this many atoms for each unit of its size, or else `MIN_WORK`.
const WORK_A_UNIT: u64 = 20;
const MIN_WORK: u64 = 8_000_000;
/// Sizes inside other sizes share this much between them, unless the size itself is more.
const NESTED_TOTAL: u64 = 200_000;
/// Sizes do not climb far past this, so a number with a wider range has to leap there.
const VAST: u64 = 1_000_000;

/// What kind of random input to make. The same recipe always gives the same input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// Every count is as near the size as it can be, and every value is uniformly random.
    Plain,
    /// Every count is as near the size as it can be, and the values come in some pattern.
    Full,
    /// One count is near the size, the others are anything up to it, and the values come in some
    /// pattern: small, extreme, repeated, skewed, ordered or uniform.
    Varied,
}

impl Shape {
    /// A random valid input. Fails if the shape's bounds seem to allow none.
    pub fn generate(&self, recipe: Recipe, size: u64, seed: u64) -> Result<Case, Diagnostic> {
        self.attempt(recipe, size, seed, |source, max_work| self.build(source, max_work))
    }

    /// The same input as [`generate`](Self::generate) gives, without holding its text.
    pub fn stream(&self, recipe: Recipe, size: u64, seed: u64) -> Result<Stream<'_>, Diagnostic> {
        self.attempt(recipe, size, seed, |source, max_work| self.build_stream(source, max_work))
    }

    fn attempt<'a, T>(
        &'a self,
        recipe: Recipe,
        mut size: u64,
        seed: u64,
        build: impl Fn(&mut Random<'a, Pcg64Mcg>, u64) -> Step<T>,
    ) -> Result<T, Diagnostic> {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let max_work = size.min(self.largest_size()).saturating_mul(WORK_A_UNIT).max(MIN_WORK);
        let (mut last, mut wasted, mut refusals) = (Stuck::TooLarge, 0, 0);
        for attempt in 0..ATTEMPTS {
            let recipe = if attempt < ATTEMPTS / 4 { recipe } else { Recipe::Varied };
            let mut source = Random::new(self, recipe, size, rng);
            last = match build(&mut source, max_work) {
                Ok(case) => return Ok(case),
                Err(stuck) => stuck,
            };
            rng = source.rng;
            wasted += source.wishes;
            let is_too_dear = matches!(last, Stuck::TooLarge) || wasted / WASTE > max_work;
            refusals += u32::from(matches!(last, Stuck::Refused));
            if matches!(last, Stuck::TooLong | Stuck::OutOfMemory | Stuck::Interrupted)
                || (is_too_dear && size == 0)
                || refusals == REFUSALS
            {
                break;
            } else if matches!(last, Stuck::Refused) {
                size = size.div_ceil(4).max(size.min(4));
            } else if is_too_dear {
                size = size.min(max_work) / 2;
            } else if attempt % 20 == 19 {
                // Some shapes have no input of some sizes.
                size = rng.random_range(size / 2..=size.saturating_add(2));
            }
        }
        Err(self.explain(last))
    }

    /// The source behind [`generate`](Self::generate).
    pub fn random_source(&self, recipe: Recipe, size: u64, rng: &mut Pcg64Mcg) -> impl Source {
        Random::new(self, recipe, size, rng)
    }

    /// The most that any of its sizes can be, or 0 if all its inputs are of one size.
    pub fn largest_size(&self) -> u64 {
        let ends = self.size_ranges().into_iter().flat_map(<[i64; 2]>::from);
        ends.map(i64::unsigned_abs).max().unwrap_or(0)
    }

    /// The upper bound of each of its sizes. A rule may keep inputs below it.
    pub fn size_bounds(&self) -> Vec<i64> {
        self.size_ranges().into_iter().map(|(_, high)| high).collect()
    }

    fn size_ranges(&self) -> Vec<(i64, i64)> {
        // A bound may fall as an earlier value rises, as in `h: 1..100, w: 1..10^6/h`.
        let [mut low, mut high] = [(); 2].map(|()| vec![0; self.fields.len()]);
        let mut ranges = Vec::new();
        for (id, field) in self.fields.iter().enumerate() {
            let [after_low, after_high] = [&low, &high].map(|scope| {
                let about = field.computed.as_ref().and_then(|it| it.about.value(scope));
                let bounds = || field.domain.resolve(scope)?.bounds();
                about.map(|it| (it, it)).or_else(bounds).unwrap_or_default()
            });
            (low[id], high[id]) = (after_low.0, after_high.1);
            if field.role.size {
                ranges.push((after_low.0.min(after_high.0), after_low.1.max(after_high.1)));
            }
        }
        ranges
    }
}

#[derive(Clone)]
struct Random<'a, R> {
    shape: &'a Shape,
    rng: R,
    size: u64,
    /// The one size that is sure to be reached, unless all are.
    lead: Option<FieldId>,
    palette: Palette<'a>,
    echo: Option<Echo>,
    wishes: u64,
}

impl<'a, R: BorrowMut<Pcg64Mcg>> Random<'a, R> {
    fn new(shape: &'a Shape, recipe: Recipe, size: u64, mut generator: R) -> Self {
        let rng = generator.borrow_mut();
        let sizes = (0..shape.fields.len()).filter(|&field| shape.fields[field].role.size);
        let lead = matches!(recipe, Recipe::Varied).then(|| sizes.choose(rng)).flatten();
        // Fields often share a style: a bug may need, say, all of them small at once.
        let shared = match recipe {
            Recipe::Plain => Some(Style::Uniform),
            _ => rng.random_bool(0.5).then(|| Style::random(rng, size)),
        };
        let palette = Palette::new(shape, |_| shared.unwrap_or_else(|| Style::random(rng, size)));
        let echo =
            (recipe == Recipe::Varied).then(|| Echo::now_and_then(shape, size, rng)).flatten();
        Self { shape, rng: generator, size, lead, palette, echo, wishes: 0 }
    }

    #[inline(always)]
    fn new_value(&mut self, slot: &Slot) -> i64 {
        match &self.shape.fields[slot.field] {
            field if field.role.size => self.size_for(slot),
            _ => self.palette.next(slot, self.rng.borrow_mut()),
        }
    }

    fn echoed(&mut self, slot: &Slot) -> i64 {
        let repeated =
            self.echo.as_mut().and_then(|it| it.repeat(self.shape, slot, self.rng.borrow_mut()));
        repeated.unwrap_or_else(|| {
            let wish = self.new_value(slot);
            self.echo.iter_mut().for_each(|echo| echo.note(self.shape, slot, wish));
            wish
        })
    }

    fn size_for(&mut self, slot: &Slot) -> i64 {
        let (role, rng) = (self.shape.fields[slot.field].role, self.rng.borrow_mut());
        let copies =
            slot.lengths.iter().fold(1, |copies, &len| u64::from(len).saturating_mul(copies));
        let size = self.size.min(self.size.max(NESTED_TOTAL) / copies.max(1)).min(i64::MAX as u64);
        let tiny = slot.allowed.nth(rng.random_range(0..3).min(size.saturating_sub(1)));
        let vast = !role.counts && self.lead.is_some() && slot.allowed.len() > VAST;
        let size = match rng.random_range(0..20) {
            ..5 if vast => return self.palette.next(slot, rng),
            _ if self.lead.is_none() || (self.lead == Some(slot.field) && copies == 1) => size,
            ..16 if role.counts_cases => return tiny,
            0..9 => size,
            9..14 => rng.random_range(0..=size),
            14..16 => return tiny,
            // What only bounds other values costs nothing to raise.
            _ if !role.counts => return self.palette.next(slot, rng),
            // Above the size, as the edges of a dense graph are above its vertices.
            _ if size <= 12 => rng.random_range(size..=size * size.max(2)),
            _ => log_uniform(rng, size),
        };
        let may_be_negative = self.lead.is_some() && slot.allowed.nth(0) < 0;
        if may_be_negative && rng.random() { -(size as i64) } else { size as i64 }
    }
}

impl<R: BorrowMut<Pcg64Mcg>> Source for Random<'_, R> {
    fn uniform(
        &mut self,
        mut fields: &mut dyn Iterator<Item = FieldId>,
        wishes: u64,
    ) -> Option<&mut Pcg64Mcg> {
        let is_echoed = |id: FieldId| self.echo.is_some() && self.shape.measured(id) != id;
        let is_uniform = |id: FieldId| {
            !self.shape.fields[id].role.size && self.palette.is_uniform(id) && !is_echoed(id)
        };
        Iterator::all(&mut fields, is_uniform).then(|| {
            self.wishes += wishes;
            self.rng.borrow_mut()
        })
    }

    fn seed(&mut self) -> Option<u64> {
        Some(self.rng.borrow_mut().random())
    }

    #[inline(always)]
    fn wish(&mut self, slot: &Slot) -> i64 {
        self.wishes += 1;
        if self.echo.is_some() { self.echoed(slot) } else { self.new_value(slot) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise it would vouch for other values than those that are printed.
    #[test]
    fn a_rehearsal_draws_just_what_a_build_does() {
        let text = "n: 1..9999; s: [01]{n}; repeat n { w: [a-d]{9} }; t: [abc]{n}; a[n]: -n..n";
        let shape = Shape::parse(text).unwrap();
        for seed in 0..5 {
            let mut built = Random::new(&shape, Recipe::Plain, 9999, Pcg64Mcg::seed_from_u64(seed));
            let mut rehearsed = built.clone();
            shape.build(&mut built, u64::MAX).unwrap();
            shape.build_stream(&mut rehearsed, u64::MAX).unwrap();
            assert_eq!((rehearsed.rng, rehearsed.wishes), (built.rng, built.wishes));
        }
    }
}
