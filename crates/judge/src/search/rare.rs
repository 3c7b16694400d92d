//! The search for rare answers.
//!
//! Where nearly every random input's answer is "No", the bugs are behind the few that say "Yes". So
//! inputs are kept by the kind of their answer, and those of the rarest kinds are mutated most.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_shape::{Case, Dictionary};

use crate::compare::tokens;
use crate::input::{Plan, hash};
use crate::pool::Job;
use crate::tuning::search::{BATCH, INPUTS_PER_KIND, KIND_WORDS, KINDS};
use crate::tuning::size::HUGE_BYTES;
use crate::worker::Outcome;

/// So many of an answer's tokens decide its kind.
const TOKENS: usize = 12;

pub struct RareAnswers<'a> {
    dictionary: &'a Dictionary,
    /// The first words that answers had.
    words: Vec<Vec<u8>>,
    kinds: BTreeMap<u64, Kind>,
    /// The samples, which an author chose to show what random inputs do not.
    samples: Vec<Arc<Case>>,
    rng: Pcg64Mcg,
}

#[derive(Default)]
struct Kind {
    /// How many inputs had it.
    count: u64,
    /// The smallest first, and then the latest.
    inputs: Vec<Arc<Case>>,
}

impl<'a> RareAnswers<'a> {
    pub fn new(dictionary: &'a Dictionary, samples: &[Case], seed: u64) -> Self {
        let samples =
            samples.iter().filter(|it| it.text.len() <= HUGE_BYTES).cloned().map(Arc::new);
        let (words, kinds, rng) = (Vec::new(), BTreeMap::new(), Pcg64Mcg::seed_from_u64(seed));
        Self { dictionary, words, kinds, samples: samples.collect(), rng }
    }

    pub fn record(&mut self, outcome: &Outcome) {
        let case = &outcome.input.case;
        let Some(answer) =
            outcome.answer.given().filter(|it| case.text.len().max(it.len()) <= HUGE_BYTES)
        else {
            return;
        };
        let key = self.kind_of(answer);
        if self.kinds.len() == KINDS && !self.kinds.contains_key(&key) {
            return;
        }
        let kind = self.kinds.entry(key).or_default();
        kind.count += 1;
        kind.inputs.push(Arc::clone(case));
        if kind.inputs[0].weight > case.weight {
            kind.inputs.rotate_right(1);
        }
        if kind.inputs.len() > INPUTS_PER_KIND {
            kind.inputs.remove(1);
        }
    }

    pub fn mutations(&mut self) -> Vec<Job> {
        let kinds = self.kinds.values().map(|kind| (&kind.inputs, (kind.count as f64).powf(-0.5)));
        let mut groups: Vec<_> = kinds.collect();
        let total: f64 = groups.iter().map(|group| group.1).sum();
        groups.extend((!self.samples.is_empty()).then_some((&self.samples, total / 4.0)));
        let mutation = |_| {
            let mut pick = || {
                let (inputs, _) = groups.choose_weighted(&mut self.rng, |group| group.1).ok()?;
                // In a smaller input, an edit is likelier to hit what matters.
                inputs.sample(&mut self.rng, 2).min_by_key(|case| case.weight).cloned()
            };
            let (parent, other) = (pick()?, pick()?);
            Some(Job::from(Plan::Mutation { parent, other, seed: self.rng.random() }))
        };
        (0..BATCH).map_while(mutation).collect()
    }

    /// Answers are of one kind if they are about as long and have the same classes of tokens.
    fn kind_of(&mut self, answer: &[u8]) -> u64 {
        // A function's list has no spaces in it.
        let values = tokens(answer)
            .flat_map(|it| it.split(|byte| answer.starts_with(b"[") && b"[],".contains(byte)));
        let values = Vec::from_iter(values.filter(|it| !it.is_empty()).take(TOKENS));
        let length = (values.len() + 1).ilog2();
        let classes: BTreeSet<_> = values.into_iter().map(|it| self.class_of(it)).collect();
        hash(&(length, classes))
    }

    fn class_of(&mut self, token: &[u8]) -> u64 {
        match str::from_utf8(token).ok().and_then(|token| token.parse::<f64>().ok()) {
            Some(special @ (-1.0 | 0.0 | 1.0 | 2.0)) => hash(&(special as i64)),
            Some(number) => hash(&(number < 0.0, number.abs().log(8.0).floor() as i64)),
            None if self.is_notable(token) => hash(token),
            None => token.len().ilog2().into(),
        }
    }

    /// Whether a word is a kind of its own. Where answers are any strings, most cannot be.
    fn is_notable(&mut self, word: &[u8]) -> bool {
        let is_known = self.words.iter().any(|known| known == word)
            || self.dictionary.words.iter().any(|known| known.as_bytes() == word);
        let is_taken = !is_known && self.words.len() < KIND_WORDS;
        self.words.extend(is_taken.then(|| word.to_vec()));
        is_known || is_taken
    }
}
