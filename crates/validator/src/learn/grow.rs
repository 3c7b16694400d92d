//! Where a check stands in the way: finding valid inputs, and the ways to grow them to the limits.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_shape::Settings;
use turnwise_shape::backend::Follow;

use super::trials::Draw;
use super::{Learner, Model};
use crate::growth::Growth;
use crate::tuning::{
    EXAMPLES, FIRST_READS, LARGE_BYTES, SMALL_ATOMS, STAGE_WORK, TASK_WORK, TRIAL_SIZES,
};
use crate::wire::{Reply, Request, Task, Trace};

impl Learner {
    /// Looks for valid inputs by repairs. Returns whether it found any.
    pub(super) fn find_examples(&mut self) -> bool {
        let (before, end) = (self.examples().len(), self.after(STAGE_WORK));
        let Some(model) = self.model(&[]).filter(|_| self.obstacle.is_some()) else { return false };
        for (&size, seed) in TRIAL_SIZES.iter().cycle().zip(1..) {
            if !self.is_before(end) || self.examples().len() >= EXAMPLES {
                break;
            }
            let wishes = model.draw(&Draw { settings: None, size, seed }, FIRST_READS);
            if let Some(Ok(text)) =
                self.repaired(&model, wishes, seed).map(|it| String::from_utf8(it.text))
            {
                self.survey(Task::Read(&text), 0);
            }
        }
        self.examples().len() > before
    }

    /// Growths that, between them, reach each peak of the shape that random inputs do not.
    pub(super) fn growths(&self, model: &Model) -> Vec<Growth> {
        let (examples, end) = (self.examples(), self.after(STAGE_WORK));
        let (mut growths, mut rng) = (Vec::new(), Pcg64Mcg::seed_from_u64(0));
        for peak in &model.shape.peaks(u64::MAX) {
            let mut known = std::iter::once(None).chain(growths.iter().map(Some));
            if known.any(|growth| self.reaches(model, peak, growth)) {
                continue;
            }
            let (half, end) = (self.after(TASK_WORK / 2), end.min(self.after(TASK_WORK)));
            let random = std::iter::from_fn(|| {
                self.spend(1);
                let example = examples.choose(&mut rng).filter(|_| self.is_before(end))?;
                Some(Growth::random(example.trace.clone(), !self.is_before(half), &mut rng))
            });
            growths.extend(random.into_iter().find(|it| self.reaches(model, peak, Some(it))));
        }
        let all = Settings::default();
        let is_short = model.shape.length(&all, model.shape.largest_size()) <= SMALL_ATOMS;
        match examples.last() {
            Some(longest)
                if self.obstacle.is_some()
                    && is_short
                    && !growths.iter().any(|it| self.reaches(model, &all, Some(it))) =>
            {
                [growths, self.steps(model, longest.trace.clone(), &mut rng)].concat()
            }
            _ => growths,
        }
    }

    /// Whether the validator accepts a small and a large input at a peak, grown or else random.
    fn reaches(&self, model: &Model, peak: &Settings, growth: Option<&Growth>) -> bool {
        let Model { shape, driver } = model;
        [SMALL_ATOMS, LARGE_BYTES].into_iter().all(|bytes| {
            let mut rng = Pcg64Mcg::seed_from_u64(bytes);
            let mut source = shape.styled_source(peak, shape.size_of_length(peak, bytes), &mut rng);
            let wishes = match growth {
                Some(growth) => driver.grown(shape, growth, &mut source, FIRST_READS),
                None => driver.wishes(shape, &mut source, FIRST_READS),
            };
            wishes.is_ok_and(|wishes| {
                self.run(&driver.blueprint, Request::write(&wishes, false)).is_valid
            })
        })
    }

    /// Where no part can just be repeated, adds one item at a time, and repairs the input after each.
    fn steps(&self, model: &Model, mut example: Trace, rng: &mut Pcg64Mcg) -> Vec<Growth> {
        let (Model { shape, driver }, end) = (model, self.after(2 * STAGE_WORK));
        let mut steps = Vec::new();
        for attempt in (1..).take_while(|_| self.is_before(end)) {
            let mut sizes = driver.atoms(shape, &example);
            sizes.retain(|it| shape.role(it.field).size);
            sizes.iter_mut().for_each(|it| it.value += i64::from(rng.random::<bool>()));
            let growth = Growth::at_end(example.clone());
            let wishes = driver.grown(shape, &growth, &mut Follow::new(shape, &sizes), FIRST_READS);
            let length = |trace: &Trace| driver.atoms(shape, trace).len();
            let wishes = wishes.ok().filter(|it| length(it) > length(&example));
            if let Some(reply) = self.repaired(model, wishes, attempt) {
                example = reply.trace;
                steps.push(Growth::at_end(example.clone()));
            }
        }
        steps
    }

    /// A repair that gets stuck rarely recovers, so most attempts are short. Every second is twice as
    /// long, every fourth four times, and so on.
    fn repaired(&self, model: &Model, wishes: Option<Trace>, attempt: u64) -> Option<Reply> {
        self.spend(1);
        let work = TASK_WORK.min(4 << attempt.trailing_zeros());
        let repaired = model.driver.repaired(&model.shape, &wishes?, work, attempt);
        self.hangs.update(|count| count + u64::from(repaired.is_none()));
        let (reply, spent) = repaired?;
        self.spend(spent);
        reply.is_valid.then_some(reply)
    }
}
