//! The inputs that a validator is tried on while it is learnt.

use std::collections::HashSet;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use turnwise_shape::{Recipe, Settings};

use super::{Learner, Model};
use crate::sketch::beyond;
use crate::source::Literals;
use crate::tuning::{
    BYTES_A_TOKEN, FIRST_READS, LARGE_BYTES, LONGEST_TRIAL, SMALL_ATOMS, SPARE_READS, TASK_WORK,
    TRIAL_SIZES,
};
use crate::wire::{NodeKind, Reply, Task, Trace, atoms_in, is_small};

/// Stands for the line of a check where a run did not end.
pub const OVERRUN: usize = usize::MAX;
/// One for each small size. They make the coincidences that checks forbid.
const STYLES: [&str; TRIAL_SIZES.len()] =
    ["edges", "uniform", "least", "greatest", "few", "small", "uniform", "scaled", "uniform"];

/// How to make some wishes under any rules.
#[derive(Clone)]
pub struct Draw {
    /// With none, the values come in a random pattern.
    pub settings: Option<Settings>,
    pub size: u64,
    pub seed: u64,
}

#[derive(Clone)]
pub struct Trial {
    draw: Draw,
    pub wishes: Trace,
    pub reply: Reply,
}

impl Trial {
    /// The line of the check that it failed.
    pub fn check(&self) -> Option<usize> {
        let line = if self.reply.overran { OVERRUN } else { self.reply.failure.line };
        (!self.reply.is_valid).then_some(line)
    }
}

impl Model {
    pub fn draw(&self, Draw { settings, size, seed }: &Draw, max_work: u64) -> Option<Trace> {
        let (Self { shape, driver }, rng) = (self, &mut Pcg64Mcg::seed_from_u64(*seed));
        match settings {
            Some(it) => {
                driver.wishes(shape, &mut shape.styled_source(it, *size, rng), max_work).ok()
            }
            None => driver
                .wishes(shape, &mut shape.random_source(Recipe::Varied, *size, rng), max_work)
                .ok(),
        }
    }

    /// A trial's wishes under its rules. They are drawn anew if they are many, or if the rules leave
    /// nothing like them, as where a number has become a length.
    pub fn again(&self, trial: &Trial) -> Option<Trace> {
        let conformed =
            is_small(&trial.wishes).then(|| self.driver.conformed(&self.shape, &trial.wishes));
        let max_work = 4 * atoms_in(&trial.wishes) + SMALL_ATOMS;
        conformed.and_then(Result::ok).or_else(|| self.draw(&trial.draw, max_work))
    }

    /// Two for each small size, unless even the smallest inputs are large.
    fn small_draws(&self, step: u64) -> Vec<(Draw, Trace)> {
        let draws = TRIAL_SIZES.into_iter().zip(STYLES).flat_map(|(size, style)| {
            [None, self.shape.settings(style)].map(|settings| Draw {
                settings,
                size,
                seed: step << 32 | size,
            })
        });
        let within =
            |work| draws.clone().filter_map(move |it| Some((it.clone(), self.draw(&it, work)?)));
        let small = Vec::from_iter(within(SMALL_ATOMS));
        if small.is_empty() { within(FIRST_READS).take(2).collect() } else { small }
    }

    /// For each node, how many different values it takes in some small inputs.
    pub fn variety(&self) -> Vec<usize> {
        let (nodes, draws) = (&self.driver.blueprint.nodes, self.small_draws(0));
        let count = |id: usize| {
            let tokens = draws.iter().flat_map(|(_, trace)| trace[id].tokens(&nodes[id]));
            tokens.map(|token| (token.value, token.word)).collect::<HashSet<_>>().len()
        };
        (0..nodes.len()).map(count).collect()
    }
}

impl Learner {
    /// Also returns whether the run has changed the sketch.
    fn trial(&mut self, model: &Model, draw: Draw, wishes: Trace) -> (Trial, bool) {
        let (reply, is_news) =
            self.survey_with(&model.driver.blueprint, Task::Write(&wishes), SPARE_READS);
        (Trial { draw, wishes, reply }, is_news)
    }

    pub(super) fn small_trials(&mut self, model: &Model, step: u64) -> Option<Vec<Trial>> {
        let (mut trials, mut has_changed) = (Vec::new(), false);
        for (draw, wishes) in model.small_draws(step) {
            if self.is_before(u64::MAX) {
                let (trial, is_news) = self.trial(model, draw, wishes);
                has_changed |= is_news;
                trials.push(trial);
            }
        }
        (!has_changed).then_some(trials)
    }

    /// The first that fails, of each peak of the shape at a few lengths.
    pub(super) fn large_trials(&mut self, model: &Model, step: u64) -> Option<Vec<Trial>> {
        if step == 0 && self.try_greatest() {
            return None;
        }
        let mut tried = Vec::new();
        for (bytes, settings, size) in self.rungs(model) {
            if tried.contains(&(bytes, settings.clone())) || !self.is_before(self.stage_end) {
                continue;
            }
            tried.push((bytes, settings.clone()));
            let draw = Draw { settings: Some(settings), size, seed: size };
            let Some(wishes) = model.draw(&draw, 4 * bytes + SMALL_ATOMS) else { continue };
            match self.trial(model, draw, wishes) {
                (_, true) => return None,
                (trial, _) if trial.check().is_some_and(|it| !self.abandoned.contains(&it)) => {
                    return Some(vec![trial]);
                }
                _ => {}
            }
        }
        Some(Vec::new())
    }

    /// The lengths, settings and sizes of the large trials, the shortest first. The longest go past
    /// the largest number in a check that no rule is known for.
    fn rungs(&self, model: &Model) -> Vec<(u64, Settings, u64)> {
        let shape = &model.shape;
        let explained = Vec::from_iter(self.lessons.iter().map(|it| it.line));
        let limit = beyond(self.sketch.code.tested_numbers(&explained)) as u64;
        let open = self.unlimited().into_iter().filter_map(|id| model.driver.fields[id]);
        let open = Vec::from_iter(open.map(|field| shape.size_name(field)));
        let is_open = |peak: &Settings| open.iter().any(|name| !peak.keeps_least(name));
        let alone = shape.peaks_alone().into_iter().filter(is_open);
        // With every size large, an input passes any total.
        let longest = alone
            .map(|it| (shape.length(&it, limit), it))
            .chain([(BYTES_A_TOKEN * limit, Settings::default())]);
        let peaks = shape.peaks(u64::MAX).into_iter();
        let usual = peaks.flat_map(|it| [(SMALL_ATOMS, it.clone()), (LARGE_BYTES, it)]);
        let mut rungs = Vec::new();
        for (bytes, peak) in usual.chain(longest) {
            let size = shape.size_of_length(&peak, bytes.min(LONGEST_TRIAL));
            let length = shape.length(&peak, size);
            rungs.extend((length / 4 <= bytes.min(LONGEST_TRIAL)).then_some((length, peak, size)));
        }
        rungs.sort_by_key(|it| it.0);
        rungs
    }

    /// The start of an input with every number at its greatest, which shows the caps in formulas.
    fn try_greatest(&mut self) -> bool {
        let mut blueprint = self.sketch.blueprint(&self.rules());
        let numbers = blueprint.nodes.iter_mut().filter(|node| node.kind == NodeKind::Integer);
        numbers.for_each(|node| node.fallback.0 = i64::MAX);
        self.survey_with(&blueprint, Task::Write(&Trace::new()), SPARE_READS).1
    }

    /// Tries the source's numbers and words in every place at once, for a read that hides behind one
    /// of them. Returns whether that showed anything new.
    pub(super) fn try_literals(&mut self) -> bool {
        let Literals { numbers, texts } = self.sketch.code.literals.clone();
        let numbers = numbers.into_iter().map(|it| (it, it.to_string()));
        let (mut has_changed, end) = (false, self.after(TASK_WORK));
        for (number, word) in numbers.chain(texts.into_iter().map(|text| (1, text))) {
            let Some(model) = self
                .model(&[])
                .filter(|_| self.sketch.unreached_read().is_some() && self.is_before(end))
            else {
                break;
            };
            let mut blueprint = model.driver.blueprint.clone();
            let is_count =
                |id: usize| model.driver.fields[id].is_some_and(|it| model.shape.role(it).counts);
            for (id, node) in blueprint.nodes.iter_mut().enumerate() {
                node.fallback = (if is_count(id) { 1 } else { number }, word.clone().into_bytes());
            }
            has_changed |= self.survey_with(&blueprint, Task::Write(&Trace::new()), SPARE_READS).1;
        }
        has_changed
    }
}
