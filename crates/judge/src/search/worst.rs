//! The search for the inputs that take most time, memory or stack. It needs no reference.
//!
//! Random values are seldom the worst. So each name is first put at its extremes, and then the
//! costliest input so far is changed again and again. Where a full-sized run is costly, candidates
//! are ranked on shorter inputs, and only a new leader is run at the limits.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_shape::{Settings, Shape};

use super::Costs;
use crate::context::is_huge;
use crate::input::{Input, Plan};
use crate::oracle::Ask;
use crate::pool::Job;
use crate::tuning::run::QUICK;
use crate::tuning::search::{GENERATION, SCREENING_PARTS, STALLED, WORSE};
use crate::tuning::size::{HUGE_BYTES, LIKELY_BYTES, LONGEST_INPUT};

pub struct WorstCases<'a> {
    shape: &'a Shape,
    extremes: VecDeque<Settings>,
    /// The length of the inputs that are ranked, once it is chosen.
    screening_bytes: Option<u64>,
    /// One for each resource.
    leaders: [Leader; 2],
    /// How many generations in a row have had no clearly worse leader.
    idle_generations: u32,
    rng: Pcg64Mcg,
}

#[derive(Default)]
struct Leader {
    input: Option<Input>,
    cost: f64,
    /// The cost of the last leader that was run at the limits.
    measured_cost: f64,
}

impl<'a> WorstCases<'a> {
    pub fn new(shape: &'a Shape, seed: u64) -> Self {
        let extremes = [shape.extremes(), shape.styled()].concat().into();
        let (leaders, rng) = (Default::default(), Pcg64Mcg::seed_from_u64(seed));
        Self { shape, extremes, screening_bytes: None, leaders, idle_generations: 0, rng }
    }

    /// The next extremes, at the limits. They do not depend on any time that was measured.
    pub fn fixed_jobs(&mut self, longest_bytes: u64) -> Vec<Job> {
        let count = if longest_bytes <= HUGE_BYTES as u64 { GENERATION } else { 1 };
        (0..count).map_while(|_| self.next_extreme(LONGEST_INPUT)).map(Job::from).collect()
    }

    /// The next generation, or none once the climb is not worth going on with.
    pub fn climbing_jobs(&mut self, longest_bytes: u64, costs: &Costs) -> Vec<Job> {
        let bytes = *self.screening_bytes.get_or_insert_with(|| {
            let quick = (longest_bytes as f64 * QUICK.div_duration_f64(costs.slowest())) as u64;
            let bytes =
                quick.max(longest_bytes / SCREENING_PARTS).clamp(HUGE_BYTES as u64, LIKELY_BYTES);
            if bytes >= longest_bytes { LONGEST_INPUT } else { bytes }
        });
        let ranked = |plan: Plan| Job { ask: Ask::Never, ..plan.into() };
        if !self.extremes.is_empty() {
            return std::iter::from_fn(|| self.next_extreme(bytes)).map(ranked).collect();
        }
        let mut jobs: Vec<_> = self.leaders.iter_mut().filter_map(Leader::measurement).collect();
        self.idle_generations = if jobs.is_empty() { self.idle_generations + 1 } else { 0 };
        if self.idle_generations > STALLED && !costs.may_near_a_limit() {
            return jobs;
        }
        jobs.extend((0..GENERATION).map(|index| ranked(self.child(index, bytes))));
        jobs
    }

    /// `costs` are the shares of the time limit and the memory limit that a ranked input used.
    pub fn record(&mut self, input: &Input, costs: [f64; 2]) {
        for (leader, cost) in self.leaders.iter_mut().zip(costs) {
            if cost > leader.cost {
                (leader.input, leader.cost) = (Some(input.clone()), cost);
            }
        }
    }

    fn next_extreme(&mut self, bytes: u64) -> Option<Plan> {
        Some(Plan::Largest { settings: self.extremes.pop_front()?, bytes, seed: self.seed() })
    }

    /// A mutation of the slowest input so far or, one time in four, of the one that used most
    /// memory.
    fn child(&mut self, index: usize, bytes: u64) -> Plan {
        let (leader, seed) = (self.leaders[usize::from(index % 4 == 3)].input.clone(), self.seed());
        let settings = leader.as_ref().and_then(Input::settings).map(|(settings, _)| settings);
        match leader.as_ref().filter(|input| !is_huge(input)) {
            Some(Input { case, .. }) if bytes == LONGEST_INPUT && self.rng.random() => {
                Plan::Mutation { parent: Arc::clone(case), other: Arc::clone(case), seed }
            }
            _ => {
                let settings = self.shape.tweak(settings.unwrap_or(&Settings::default()), seed);
                Plan::Largest { settings, bytes, seed }
            }
        }
    }

    fn seed(&mut self) -> u64 {
        self.rng.random_range(0..1_000_000)
    }
}

impl Leader {
    /// Its run at the limits, if it is clearly worse than the last.
    fn measurement(&mut self) -> Option<Job> {
        let is_worse = self.cost > WORSE * self.measured_cost;
        let input = self.input.as_ref().filter(|_| is_worse)?;
        self.measured_cost = self.cost;
        Some(Job::measured(match input.settings() {
            Some((settings, seed)) => {
                Plan::Largest { settings: settings.clone(), bytes: LONGEST_INPUT, seed }
            }
            None => Plan::Ready(input.clone()),
        }))
    }
}
