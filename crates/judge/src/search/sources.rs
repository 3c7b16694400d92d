//! Where each stream of the search gets its inputs.

use turnwise_shape::{Case, Shape};

use super::rare::RareAnswers;
use super::worst::WorstCases;
use super::{Costs, Schedule, Tally};
use crate::context::{Context, Setup};
use crate::input::{Origin, Plan};
use crate::pool::Job;
use crate::tuning::search::{BATCH, SMALL_SPACE};
use crate::tuning::verdict::{FAIR_INPUTS, TINIEST};
use crate::worker::Outcome;

/// A kind of input. Those up to `Together` run once, and the others take turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Stream {
    /// The user's stored tests, which no budget cuts off.
    Stored,
    /// What earlier solutions failed on, and then the simplest inputs in their order.
    Tiniest,
    /// Each size at its limit, with the others small.
    Alone,
    /// The problem's own examples, and a run of each of its generators.
    Own,
    /// The sizes at their limits together.
    Together,
    Small,
    /// Changes to the inputs with the rarest answers.
    Rare,
    /// Every input, where there are few enough.
    Listed,
    Worst,
    Large,
    Generated,
}

impl Stream {
    /// Of two that have had as much work, the earlier is next.
    pub const ALL: [Self; 11] = {
        use Stream::*;
        [Stored, Tiniest, Alone, Own, Together, Small, Rare, Listed, Worst, Large, Generated]
    };
    /// The end of the first sweep, in its order.
    pub const LIMITS: [Self; 3] = [Self::Alone, Self::Own, Self::Together];

    pub fn takes_turns(self) -> bool {
        self > Self::Together
    }

    pub fn is_small(self) -> bool {
        matches!(self, Self::Listed | Self::Small | Self::Rare)
    }
}

pub struct Sources<'a> {
    setup: &'a Setup<'a>,
    /// The generator program's next seed.
    seed: u64,
    shaped: Option<Shaped<'a>>,
}

/// The sources that need a shape. Each has its own random numbers, so that its inputs come in the
/// same order however the streams' turns fall.
struct Shaped<'a> {
    small: Schedule<'a>,
    large: Schedule<'a>,
    rare: RareAnswers<'a>,
    worst: WorstCases<'a>,
    every: Option<Box<dyn Iterator<Item = Case> + Send + 'a>>,
}

impl<'a> Sources<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let (setup, seed) = (context.setup, context.setup.options.seed);
        let shaped = setup.searchable_shape().map(|shape| Shaped {
            small: Schedule::new(setup, shape, seed),
            large: Schedule::new(setup, shape, !seed),
            rare: RareAnswers::new(
                &context.dictionary,
                &setup.prepared.tests,
                seed.rotate_left(20),
            ),
            worst: WorstCases::new(shape, seed.rotate_left(40)),
            every: shape.every_input(SMALL_SPACE).map(|every| Box::new(every) as Box<_>),
        });
        Self { setup, seed, shaped }
    }

    /// A stream's next batch. None, once it has no more.
    pub fn jobs(&mut self, stream: Stream, tally: &Tally, costs: &Costs) -> Vec<Job> {
        let (setup, inputs) = (self.setup, &self.setup.resolved.inputs);
        match (stream, &mut self.shaped) {
            (Stream::Stored, _) => setup
                .prepared
                .stored
                .iter()
                .map(|it| Plan::Ready(it.input.clone()).into())
                .collect(),
            (Stream::Tiniest, _) => {
                let known = setup.corpus.counterexamples();
                let simplest = setup.simplest.iter().take(TINIEST).map(Job::from);
                known.iter().map(Job::from).chain(simplest).collect()
            }
            (Stream::Own, _) => {
                let single = (inputs.seeded_generators..inputs.generators())
                    .map(|which| Job::measured(Plan::New(Origin::Generator { which, seed: 0 })));
                let seeded = self.generated();
                setup.prepared.tests.iter().map(Job::from).chain(single).chain(seeded).collect()
            }
            (Stream::Generated, _) => self.generated(),
            (_, None) => Vec::new(),
            (Stream::Alone, Some(it)) => it.large.peaks_alone(),
            (Stream::Together, Some(it)) => it.large.peaks_together(),
            (Stream::Listed, Some(it)) => {
                it.every.iter_mut().flatten().take(BATCH).map(|it| Plan::from(it).into()).collect()
            }
            (Stream::Small, Some(it)) => it.small.small(),
            (Stream::Rare, Some(it)) => it.rare.mutations(),
            (Stream::Large, Some(it)) => it.large.large(),
            (Stream::Worst, Some(it)) => match setup.options.effort.budget() {
                Some(_) => it.worst.climbing_jobs(tally.longest_bytes, costs),
                None => it.worst.fixed_jobs(tally.longest_bytes),
            },
        }
    }

    /// Learns from an input that has passed.
    pub fn record(&mut self, stream: Stream, outcome: &Outcome, costs: &Costs) {
        let Some(shaped) = &mut self.shaped else { return };
        match stream {
            Stream::Worst => shaped.worst.record(&outcome.input, costs.shares(outcome)),
            // When large inputs run depends on timing. Mutating them would make a seed
            // unrepeatable.
            Stream::Large => {}
            _ => shaped.rare.record(outcome),
        }
    }

    /// Whether the listed inputs are all that there are.
    pub fn lists_all(&self) -> bool {
        self.shaped.as_ref().is_some_and(|shaped| shaped.every.is_some())
            && self.setup.shape().is_some_and(Shape::is_exact)
    }

    /// A fair number of seeds, and at least one for each generator.
    fn generated(&mut self) -> Vec<Job> {
        let first = self.seed;
        let count = FAIR_INPUTS.max(self.setup.resolved.inputs.seeded_generators as u64);
        self.seed = first.wrapping_add(count);
        generated(self.setup, first).take(count as usize).collect()
    }
}

/// The inputs of the seeds from this one on. Several generators take turns.
pub fn generated(setup: &Setup, first: u64) -> impl Iterator<Item = Job> + use<> {
    let generators = setup.resolved.inputs.seeded_generators;
    (0..).map_while(move |step| {
        let seed = first.wrapping_add(step);
        let which = (seed as usize).checked_rem(generators)?;
        Some(Plan::New(Origin::Generator { which, seed }).into())
    })
}
