//! The inputs that a validator is tried on while it is learnt.

use std::collections::HashSet;
use std::ops::Range;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use turnwise_shape::{Recipe, Settings};

use super::{EFFORT, EXAMPLES, FIRST_READS, Learner, Model};
use crate::SPARE_READS;
use crate::source::Literals;
use crate::wire::{NodeKind, Reply, Task, Trace, atoms_in};

/// Stands for the line of a check where a run did not end.
pub const OVERRUN: usize = usize::MAX;
/// An input with more atoms costs too much to try every rule on.
const SMALL_ATOMS: u64 = 4000;
/// Sizes that differ show which value a count follows. Styles make the coincidences that checks forbid.
const VARIED_SIZES: [u64; 9] = [1, 2, 3, 3, 4, 5, 6, 8, 12];
const VARIETY_SIZES: Range<u64> = 5..21;
const PLAIN_SIZES: [u64; 3] = [4, 9, 20];
const STYLES: [(&str, u64); 6] =
    [("small", 7), ("few", 6), ("greatest", 5), ("least", 4), ("scaled", 10), ("edges", 6)];
/// Large inputs have these bytes, and then so many for each unit of the largest number in a check.
const RUNGS: [u64; 2] = [3000, 100_000];
const BYTES_A_UNIT: (u64, u64) = (9, 50);
const MOST_BYTES: u64 = 45_000_000;
/// Where no trial was valid, each of so many small ones gets so many repairs.
const CLIMBS: (u64, u64) = (12, 250);

#[derive(Clone)]
pub struct Trial {
    pub wishes: Trace,
    pub reply: Reply,
    /// Whether its values are uniform, as those of most large inputs will be.
    pub is_plain: bool,
    /// For one of the large trials, how to make it again.
    pub settings: Option<(Settings, u64)>,
}

pub fn is_small(trace: &Trace) -> bool {
    atoms_in(trace) <= SMALL_ATOMS
}

impl Trial {
    /// The line of the check that it failed.
    pub fn check(&self) -> Option<usize> {
        let line = if self.reply.overran { OVERRUN } else { self.reply.failure.line };
        (!self.reply.is_valid).then_some(line)
    }
}

impl Model {
    fn random(&self, recipe: Recipe, size: u64, rng: &mut Pcg64Mcg) -> Option<Trace> {
        let works = [SMALL_ATOMS, SMALL_ATOMS, SMALL_ATOMS, FIRST_READS];
        works.into_iter().find_map(|work| {
            self.driver
                .wishes(&self.shape, &mut self.shape.random_source(recipe, size, rng), work)
                .ok()
        })
    }

    /// For each node, how many different values it takes in some random inputs.
    pub fn variety(&self) -> Vec<usize> {
        let (nodes, mut rng) = (&self.driver.blueprint.nodes, Pcg64Mcg::seed_from_u64(0));
        // Under a right rule, plain sizes may be more than the values allow.
        let recipes = [Recipe::Plain, Recipe::Varied, Recipe::Varied];
        let mut draw = |size: u64| {
            recipes[size as usize % 2..].iter().find_map(|&it| self.random(it, size, &mut rng))
        };
        let traces: Vec<_> = VARIETY_SIZES.filter_map(&mut draw).collect();
        let count = |id: usize| {
            let tokens = traces.iter().flat_map(|trace| trace[id].tokens(&nodes[id]));
            tokens.map(|token| (token.value, token.word)).collect::<HashSet<_>>().len()
        };
        (0..nodes.len()).map(count).collect()
    }

    /// The most atoms worth wishing for, if no input of some length is ever accepted.
    pub fn most_atoms(&self) -> Option<u64> {
        let bytes = RUNGS[1] / 4;
        let is_accepted = |settings: &Settings| {
            let size = self.shape.size_of_length(settings, bytes);
            let is_long = (bytes / 2..4 * bytes).contains(&self.shape.length(settings, size));
            is_long
                .then(|| (0..3).any(|seed| self.shape.generate_with(settings, size, seed).is_ok()))
        };
        let verdicts: Vec<_> = self.shape.peaks(u64::MAX).iter().filter_map(is_accepted).collect();
        (!verdicts.is_empty() && !verdicts.contains(&true)).then_some(bytes)
    }

    pub fn styled(&self, settings: &Settings, size: u64) -> Option<Trace> {
        let mut rng = Pcg64Mcg::seed_from_u64(size);
        let work = 4 * self.shape.length(settings, size) + SMALL_ATOMS;
        self.driver
            .wishes(&self.shape, &mut self.shape.styled_source(settings, size, &mut rng), work)
            .ok()
    }
}

impl Learner {
    pub(super) fn small_trials(&mut self, model: &Model, step: u64) -> Option<Vec<Trial>> {
        let mut rng = Pcg64Mcg::seed_from_u64(step);
        let recipes = VARIED_SIZES
            .map(|size| (Recipe::Varied, size))
            .into_iter()
            .chain(PLAIN_SIZES.map(|size| (Recipe::Plain, size)));
        let random = recipes
            .map(|(recipe, size)| (model.random(recipe, size, &mut rng), recipe == Recipe::Plain));
        let styled = STYLES.iter().map(|&(style, size)| {
            (model.shape.settings(style).and_then(|it| model.styled(&it, size + step % 3)), false)
        });
        let (mut trials, mut has_changed) = (Vec::new(), false);
        for (wishes, is_plain) in random.chain(styled) {
            let Some(wishes) = wishes else { continue };
            let (reply, is_news) =
                self.survey_with(&model.driver.blueprint, Task::Write(&wishes), SPARE_READS);
            has_changed |= is_news;
            trials.push(Trial { wishes, reply, is_plain, settings: None });
        }
        (!has_changed).then_some(trials)
    }

    /// Each peak of the shape at a few lengths, up to the first that fails.
    pub(super) fn large_trials(&mut self, model: &Model, step: u64) -> Option<Vec<Trial>> {
        if step == 0 && self.try_greatest() {
            return None;
        }
        let has_checks = self.witnesses.iter().any(Reply::has_checks);
        // A loop with no count may read several values in each round.
        let has_open_loop = (1..self.sketch.entries.len())
            .any(|id| self.sketch.is_open(id) && self.sketch.is_uncounted(id));
        let unit = if has_open_loop { BYTES_A_UNIT.1 } else { BYTES_A_UNIT.0 };
        let top = (unit * self.sketch.open_limit as u64).min(MOST_BYTES);
        let top = (has_checks && top > RUNGS[1]).then_some(top);
        let (mut trials, mut tried) = (Vec::new(), Vec::new());
        for bytes in RUNGS.into_iter().chain(top) {
            for settings in model.shape.peaks(u64::MAX) {
                let size = model.shape.size_of_length(&settings, bytes);
                let key =
                    (settings.clone(), model.shape.length(&settings, size), size.min(RUNGS[0]));
                let is_due =
                    key.1 / 4 <= bytes && !tried.contains(&key) && self.has_effort_left(EFFORT.0);
                let Some(wishes) = is_due.then(|| model.styled(&settings, size)).flatten() else {
                    continue;
                };
                let (reply, is_news) =
                    self.survey_with(&model.driver.blueprint, Task::Write(&wishes), SPARE_READS);
                if is_news {
                    return None;
                }
                tried.push(key);
                let trial =
                    Trial { wishes, reply, is_plain: true, settings: Some((settings, size)) };
                match trial.check() {
                    Some(line) if !self.abandoned.contains(&line) => return Some(vec![trial]),
                    Some(_) => return Some(trials),
                    None => trials.extend(is_small(&trial.wishes).then_some(trial)),
                }
            }
        }
        Some(trials)
    }

    /// The start of an input with every number at its greatest, which shows the caps in formulas.
    fn try_greatest(&mut self) -> bool {
        let mut blueprint = self.sketch.blueprint(&self.rules);
        let numbers = blueprint.nodes.iter_mut().filter(|node| node.kind == NodeKind::Integer);
        numbers.for_each(|node| node.fallback.0 = i64::MAX);
        self.survey_with(&blueprint, Task::Write(&Trace::new()), SPARE_READS).1
    }

    /// Tries the source's numbers and words in every place at once, for a read that hides behind one
    /// of them. Returns whether that showed anything new.
    pub(super) fn try_literals(&mut self) -> bool {
        let Literals { numbers, texts } = self.sketch.code.literals.clone();
        let numbers = numbers.into_iter().flat_map(|it| [it, -it]).map(|it| (it, it.to_string()));
        let mut has_changed = false;
        for (number, word) in numbers.chain(texts.into_iter().map(|text| (1, text))) {
            let Some(model) =
                self.model(&self.rules).filter(|_| self.sketch.unreached_read().is_some())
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

    /// Where valid inputs are scarce, looks for some by long repairs. Returns whether it found any.
    pub(super) fn climb(&mut self) -> bool {
        let (before, mut rng) = (self.examples.len(), Pcg64Mcg::seed_from_u64(0));
        let Some(model) = self.model(&self.rules).filter(|_| self.obstacle.is_some()) else {
            return false;
        };
        for attempt in (0..CLIMBS.0).take(EXAMPLES.0.saturating_sub(before)) {
            if !self.has_effort_left(u64::MAX) {
                break;
            }
            let Some(wishes) = model.random(Recipe::Varied, 1 + attempt / 3, &mut rng) else {
                continue;
            };
            let reply = model
                .driver
                .repaired(&model.shape, &wishes, CLIMBS.1, attempt)
                .filter(|it| it.is_valid);
            if let Some(Ok(text)) = reply.map(|it| String::from_utf8(it.text)) {
                self.survey(Task::Read(&text), 0);
            }
        }
        self.examples.len() > before
    }
}
