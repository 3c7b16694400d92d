//! The simplest inputs of a shape, or all of them, found by counting through every choice like an odometer.

use std::collections::HashSet;

use super::Settings;
use crate::build::Output;
use crate::model::{Case, Shape, Slot, Source};
use crate::numbers::Numbers;

/// An input with more atoms and lines than this is not among the simplest, whatever its shape.
const MAX_WORK: u64 = 2000;
/// Each input of a learnt shape costs a run of its validator.
const MOST_LEARNT: usize = 300;
/// A shape whose inputs can be longer than this has too much to go through, however few they are.
const MAX_LISTED_BYTES: u64 = 100_000;
/// Nor may they be longer than this together.
const MAX_TOTAL_BYTES: u64 = 50_000_000;

impl Shape {
    /// Up to about `limit` of the simplest inputs, simplest first. These are all inputs of the
    /// smallest sizes while those are few, and then the inputs whose values stray least from zero.
    pub fn simplest(&self, limit: usize) -> Vec<Case> {
        let mut cases = match &self.backend {
            None => Vec::from_iter(self.count_up_to(limit).into_iter().map(|it| it.0)),
            // Counting passes the same inputs again and again, so the validator comes after it.
            Some(backend) => {
                let guess = Self { backend: None, ..self.clone() };
                let counted = guess.count_up_to(limit.min(MOST_LEARNT)).into_iter();
                let built = counted.filter_map(|mut it| self.build(&mut it.1, MAX_WORK).ok());
                let mut texts = HashSet::new();
                let all = backend.examples(self).into_iter().chain(built);
                all.filter(|case| texts.insert(case.text.clone())).collect()
            }
        };
        cases.sort_by_key(|case| case.weight);
        cases
    }

    fn count_up_to(&self, limit: usize) -> Vec<Counted<'_>> {
        let mut found = Found::default();
        for sizes in 1.. {
            let Some(cases) = self.count_through(sizes, u64::MAX, limit) else { break };
            if !found.extend(cases) && sizes > 3 {
                break;
            }
        }
        for stray in std::iter::successors(Some(0), |stray| Some(stray + 1 + stray / 8)) {
            let room = limit.saturating_sub(found.cases.len());
            let Some(cases) = self.count_through(u64::MAX, stray, room) else { break };
            if !found.extend(cases) && stray >= 7 {
                break;
            }
        }
        found.cases
    }

    /// Every valid input, once each, unless there seem to be more than about `most`. The list may have
    /// gaps where the shape is not [exact](Self::is_exact).
    pub fn every_input(&self, most: u64) -> Option<impl Iterator<Item = Case> + Send> {
        let is_hard = self.gaps().is_some_and(|gaps| !gaps.is_exact && gaps.hard_check.is_some());
        if is_hard || !self.seems_within(most) {
            return None;
        }
        let mut odometer = Some(Odometer::new(self, u64::MAX, u64::MAX, Numbers::nth));
        let builds = std::iter::from_fn(move || {
            let case = self.build(odometer.as_mut()?, u64::MAX);
            odometer.take_if(|odometer| !odometer.advance());
            Some(case)
        });
        let mut seen = HashSet::new();
        Some(builds.flatten().filter(move |case| seen.insert(case.text.clone())))
    }

    /// Whether it seems to have no more inputs than `most`, and short enough ones to go through.
    pub fn seems_within(&self, most: u64) -> bool {
        let choices = |share| {
            let mut probe = Probe { share, choices: 1.0 };
            // A dead end still shows how much there was to choose on the way to it.
            let _ = self.write(&mut probe, || Output::new(self, 4 * MAX_LISTED_BYTES, false));
            probe.choices
        };
        let length = self.length(&Settings::default(), self.largest_size());
        let most = most.min(MAX_TOTAL_BYTES / length.max(1));
        length <= MAX_LISTED_BYTES
            && [0.0, 0.5, 1.0].into_iter().all(|share| choices(share) <= most as f64)
    }

    /// Every input within these bounds, unless there are more than `limit`.
    fn count_through(&self, sizes: u64, stray: u64, limit: usize) -> Option<Vec<Counted<'_>>> {
        let mut odometer =
            Odometer::new(self, sizes, stray, |allowed, place| match allowed.nth(0) >= 0 {
                true => allowed.nth(place),
                false => allowed
                    .by_simplicity()
                    .nth(place as usize)
                    .expect("the wheel ends with the values"),
            });
        let mut cases = Vec::new();
        for _ in 0..limit {
            let start = odometer.clone();
            cases.extend(self.build(&mut odometer, MAX_WORK).map(|case| (case, start)));
            if !odometer.advance() {
                return Some(cases);
            }
        }
        None
    }
}

/// An input, and the odometer that makes it again.
type Counted<'a> = (Case, Odometer<'a>);

#[derive(Default)]
struct Found<'a> {
    cases: Vec<Counted<'a>>,
    texts: HashSet<String>,
}

impl<'a> Found<'a> {
    /// Whether any is new.
    fn extend(&mut self, cases: Vec<Counted<'a>>) -> bool {
        let before = self.cases.len();
        self.cases.extend(cases.into_iter().filter(|it| self.texts.insert(it.0.text.clone())));
        self.cases.len() > before
    }
}

#[derive(Clone)]
struct Odometer<'a> {
    shape: &'a Shape,
    /// How many values each size may take.
    sizes: u64,
    /// The most that the odometer's digits may add up to, which bounds how far an input is from the
    /// simplest.
    stray: u64,
    /// The value at a place on a wheel.
    value_at: fn(&Numbers, u64) -> i64,
    /// For each choice, the place of the wish, and the last place.
    wheels: Vec<(u64, u64)>,
    next: usize,
    strayed: u64,
}

impl<'a> Odometer<'a> {
    fn new(shape: &'a Shape, sizes: u64, stray: u64, value_at: fn(&Numbers, u64) -> i64) -> Self {
        Self { shape, sizes, stray, value_at, wheels: Vec::new(), next: 0, strayed: 0 }
    }

    fn advance(&mut self) -> bool {
        (self.next, self.strayed) = (0, 0);
        while self.wheels.pop_if(|(shown, last)| shown == last).is_some() {}
        self.wheels.last_mut().map(|(shown, _)| *shown += 1).is_some()
    }
}

impl Source for Odometer<'_> {
    fn wish(&mut self, slot: &Slot) -> i64 {
        if self.next == self.wheels.len() {
            let most = if self.shape.fields[slot.field].role.size { self.sizes } else { u64::MAX };
            self.wheels
                .push((0, (slot.allowed.len().min(most) - 1).min(self.stray - self.strayed)));
        }
        let (shown, _) = self.wheels[self.next];
        (self.next, self.strayed) = (self.next + 1, self.strayed + shown);
        (self.value_at)(slot.allowed, shown)
    }
}

/// Takes each value this far through its range, and multiplies the choices that it meets.
struct Probe {
    share: f64,
    choices: f64,
}

impl Source for Probe {
    fn wish(&mut self, slot: &Slot) -> i64 {
        self.choices *= slot.allowed.len() as f64;
        slot.allowed.nth((slot.allowed.len() as f64 * self.share) as u64)
    }
}
