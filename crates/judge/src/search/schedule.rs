//! The inputs that depend on the seed alone: those at the limits, and sweeps of small and large ones.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_shape::{Case, Recipe, Settings, Shape};

use crate::context::Setup;
use crate::input::Plan;
use crate::pattern::{Pattern, largest_size};
use crate::pool::Job;
use crate::tuning::search::BATCH;
use crate::tuning::size::{HUGE_BYTES, LIKELY_BYTES, LONGEST_INPUT, SMALL_SIZE, TINY_SIZE};

pub struct Schedule<'a> {
    setup: &'a Setup<'a>,
    shape: &'a Shape,
    /// Those of the simplest inputs that have not been planned yet.
    simplest: &'a [Case],
    largest: u64,
    rng: Pcg64Mcg,
    sweeps: u32,
    jobs: Vec<Job>,
}

impl<'a> Schedule<'a> {
    pub fn new(setup: &'a Setup<'a>, shape: &'a Shape, seed: u64) -> Self {
        let (largest, rng) = (largest_size(shape), Pcg64Mcg::seed_from_u64(seed));
        Self { setup, shape, simplest: &setup.simplest, largest, rng, sweeps: 0, jobs: Vec::new() }
    }

    /// Random inputs of no size above `size`, without end. They start there, as what fails just
    /// above a size is likeliest to fail just below it.
    pub fn up_to(self, size: u64) -> impl Iterator<Item = Job> {
        let mut schedule = Self { largest: self.largest.min(size.max(1)), simplest: &[], ..self };
        schedule.add_each_pattern(schedule.largest);
        let sweeps = std::iter::repeat_with(move || {
            let mut jobs = schedule.small();
            schedule.sweeps += 1;
            schedule.add_large_sizes();
            jobs.append(&mut schedule.jobs);
            jobs
        });
        sweeps.flatten()
    }

    /// Random inputs of this size, without end.
    pub fn of_size(mut self, size: u64) -> impl Iterator<Item = Plan> {
        std::iter::repeat_with(move || self.random(Pattern::Any, size))
    }

    /// Each size at its limit, with the others small. A grid's sides peak together.
    pub fn peaks_alone(&mut self) -> Vec<Job> {
        self.shape
            .peaks_alone()
            .into_iter()
            .map(|it| self.peak(it, LONGEST_INPUT))
            .map(Job::measured)
            .collect()
    }

    /// The sizes at their limits together, and the problem's own patterns there.
    pub fn peaks_together(&mut self) -> Vec<Job> {
        let (alone, mut peaks) = (self.shape.peaks_alone(), self.shape.peaks(LONGEST_INPUT));
        // The greatest values overflow first.
        peaks.insert(1, self.shape.styled().swap_remove(0));
        peaks.retain(|it| !alone.contains(it));
        // A vast input may take longer to make than there is time, so a shorter one like it comes first.
        let is_vast =
            |it: &&Settings| self.shape.length(it, self.shape.largest_size()) > LONGEST_INPUT / 4;
        let shorter =
            Vec::from_iter(peaks.iter().filter(is_vast).map(|it| (it.clone(), LIKELY_BYTES)));
        for (settings, bytes) in
            shorter.into_iter().chain(peaks.into_iter().map(|it| (it, LONGEST_INPUT)))
        {
            let plan = self.peak(settings, bytes);
            self.jobs.push(Job::measured(plan));
        }
        self.add_own_patterns(self.largest, true);
        std::mem::take(&mut self.jobs)
    }

    /// Every tiny size again and again, some of each small order of magnitude, and more of the
    /// simplest inputs. Any start of it has several kinds.
    pub fn small(&mut self) -> Vec<Job> {
        self.add_each_pattern(TINY_SIZE);
        for round in 0..TINY_SIZE + 4 {
            (round.saturating_sub(4) + 1..=TINY_SIZE).for_each(|size| self.add(Pattern::Any, size));
            if round % 2 == 1 {
                octaves(TINY_SIZE, self.largest.min(SMALL_SIZE))
                    .for_each(|low| self.add_within_octave(low));
            }
        }
        let (now, later) = self.simplest.split_at(BATCH.min(self.simplest.len()));
        self.jobs.extend(now.iter().map(Job::from));
        self.simplest = later;
        std::mem::take(&mut self.jobs)
    }

    /// Every large order of magnitude, and the limits with values in each style in turn.
    pub fn large(&mut self) -> Vec<Job> {
        let styled = self.shape.styled();
        // The first sweep has used style 0. The next three are the likeliest to cause deep
        // recursion.
        let count = if self.sweeps == 0 { 3 } else { self.share(self.largest) as usize };
        for index in 0..count {
            let next = styled.get(1 + index).filter(|_| self.sweeps == 0);
            let any = styled.choose(&mut self.rng).expect("there are styles");
            let settings =
                next.cloned().unwrap_or_else(|| self.shape.tweak(any, self.rng.random()));
            let plan = self.peak(settings, LONGEST_INPUT);
            self.jobs.push(plan.into());
        }
        self.add_large_sizes();
        self.sweeps += 1;
        std::mem::take(&mut self.jobs)
    }

    fn add_large_sizes(&mut self) {
        for low in octaves(SMALL_SIZE, self.largest) {
            (0..self.share(low)).for_each(|_| self.add_within_octave(low));
        }
        for _ in 0..self.share(self.largest) {
            self.add(Pattern::Any, self.largest);
            self.add(Pattern::Shape(Recipe::Full), self.largest);
        }
    }

    /// How many inputs of about this size a sweep has. The first has at least one. A size
    /// that takes no room in the input may still take it in the work or the output.
    fn share(&mut self, size: u64) -> u64 {
        let bytes = self
            .shape
            .length(&Settings::default(), size)
            .max(size.saturating_mul(4))
            .clamp(1, 16 * HUGE_BYTES as u64);
        let mean = (HUGE_BYTES as f64 / bytes as f64).min(4.0);
        (mean + self.rng.random::<f64>()).max(f64::from(self.sweeps == 0)) as u64
    }

    fn peak(&mut self, settings: Settings, bytes: u64) -> Plan {
        Plan::Largest { settings, bytes, seed: self.seed() }
    }

    fn add_each_pattern(&mut self, size: u64) {
        self.add_own_patterns(size, false);
        self.add(Pattern::Shape(Recipe::Plain), size);
        self.add(Pattern::Shape(Recipe::Full), size);
    }

    fn add_own_patterns(&mut self, size: u64, is_measured: bool) {
        for which in 0..self.setup.resolved.problem.generators().count() {
            let plan = self.random(Pattern::Own(which, Recipe::Plain), size);
            self.jobs.push(Job { is_measured, ..plan.into() });
        }
    }

    /// Half the time, its size is beside a power of two or ten.
    fn add_within_octave(&mut self, low: u64) {
        let high = low.saturating_mul(2);
        let powers = [2u64, 10].map(|base| base.pow(high.ilog(base)));
        let edges = powers.iter().flat_map(|power| power - 1..=power + 1);
        let edges: Vec<_> = edges.filter(|&size| size > low).collect();
        let edge = edges.choose(&mut self.rng).copied().filter(|_| self.rng.random());
        let size = edge.unwrap_or_else(|| self.rng.random_range(low + 1..=high));
        self.add(Pattern::Any, size);
    }

    fn add(&mut self, pattern: Pattern, size: u64) {
        let plan = self.random(pattern, size);
        self.jobs.push(plan.into());
    }

    fn random(&mut self, pattern: Pattern, size: u64) -> Plan {
        Plan::random(pattern, size.min(self.largest), self.seed())
    }

    /// Short, since it may be shown in a command.
    fn seed(&mut self) -> u64 {
        self.rng.random_range(0..100_000_000)
    }
}

/// The lower ends of the doublings that lead from one size to another.
fn octaves(from: u64, to: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(from), |low| low.checked_mul(2)).take_while(move |&low| low < to)
}
