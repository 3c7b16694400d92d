//! What the inputs that passed have covered.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use turnwise_shape::{Case, Shape};

use super::AuditInputs;
use crate::compare::Comparison;
use crate::input::hash;
use crate::oracle::Answer;
use crate::worker::Outcome;

#[derive(Default)]
pub struct Tally {
    /// Over all inputs, and over those whose output was compared.
    pub ran: Extent,
    pub compared: Extent,
    /// Each size, and the sides of each grid, with the most that they came to in one input.
    pub reach: Vec<Reach>,
    pub audit_inputs: AuditInputs,
    /// The hashes of the different right answers.
    pub answers: HashSet<u64>,
    pub longest_bytes: u64,
    /// Whether some answer had anything in it.
    pub has_output: bool,
    /// How many inputs the reference was too slow for, and how many it has crashed on.
    pub unanswered: u64,
    pub reference_crashes: u64,
    /// The smallest of the latter.
    pub reference_crash: Option<Arc<Outcome>>,
    /// The first run that passed only as CP949, and the first that passed only by its tokens.
    pub other_encoding: Option<Arc<Outcome>>,
    pub other_spacing: Option<Arc<Outcome>>,
}

/// How far some sizes have come together.
pub struct Reach {
    /// Their places among an input's sizes.
    pub places: Vec<usize>,
    /// Their values, where their product was greatest.
    pub best: Vec<i64>,
}

impl Reach {
    /// Its own among the sizes of an input.
    pub fn among(&self, sizes: &[i64]) -> Vec<i64> {
        self.places.iter().map(|&place| sizes[place]).collect()
    }
}

pub fn product(sizes: &[i64]) -> f64 {
    sizes.iter().map(|&it| it as f64).product()
}

/// The sizes of some inputs.
#[derive(Default)]
pub struct Extent {
    ids: HashSet<u64>,
    pub ranges: Vec<RangeInclusive<i64>>,
    /// The input with the most atoms, and then for each size the longest at which that peaked.
    peaks: Vec<Peak>,
}

#[derive(Clone)]
pub struct Peak {
    pub sizes: Vec<i64>,
    pub atoms: u64,
    pub tokens: u64,
}

impl Tally {
    pub fn new(shape: Option<&Shape>) -> Self {
        let groups = shape.into_iter().flat_map(Shape::size_groups);
        let reach = groups.map(|places| Reach { best: vec![0; places.len()], places }).collect();
        Self { reach, ..Self::default() }
    }

    pub fn record(&mut self, outcome: &Arc<Outcome>) {
        let input = &outcome.input;
        self.audit_inputs.record(outcome);
        if self.ran.add(input.id, &input.case) {
            for reach in self.reach.iter_mut().filter(|_| !input.case.sizes.is_empty()) {
                let own = reach.among(&input.case.sizes);
                // Sides that peak in different test cases make no grid.
                let is_whole = own.len() == 1 || product(&own) <= input.atoms() as f64;
                if is_whole && product(&own) > product(&reach.best) {
                    reach.best = own;
                }
            }
            self.longest_bytes = self.longest_bytes.max(input.text().len() as u64);
            self.unanswered += u64::from(matches!(outcome.answer, Answer::TooSlow));
            self.reference_crashes += u64::from(outcome.is_in_doubt());
        }
        let is_smallest =
            self.reference_crash.iter().all(|it| input.case.weight < it.input.case.weight);
        if outcome.is_in_doubt() && is_smallest {
            self.reference_crash = Some(Arc::clone(outcome));
        }
        if let Some(answer) = outcome.answer.given()
            && self.compared.add(input.id, &input.case)
        {
            self.answers.insert(hash(answer.trim_ascii()));
            self.has_output |= !answer.trim_ascii().is_empty();
        }
        let example = match outcome.comparison {
            Some(Comparison::OtherEncoding) => &mut self.other_encoding,
            Some(Comparison::OtherSpacing) => &mut self.other_spacing,
            _ => return,
        };
        example.get_or_insert_with(|| Arc::clone(outcome));
    }
}

impl Extent {
    pub fn count(&self) -> u64 {
        self.ids.len() as u64
    }

    pub fn largest(&self) -> Option<&Peak> {
        self.peaks.first()
    }

    /// The sizes of the largest input, and of those that took a size further than it did.
    pub fn largest_together(&self) -> Vec<&[i64]> {
        let mut listed: Vec<&[i64]> = self.largest().map(|it| &*it.sizes).into_iter().collect();
        for (index, Peak { sizes, .. }) in self.peaks.iter().skip(1).enumerate() {
            if listed.iter().all(|other| other[index] < sizes[index]) {
                listed.push(sizes);
            }
        }
        listed
    }

    /// Returns whether the input is new.
    fn add(&mut self, id: u64, case: &Case) -> bool {
        let (sizes, atoms) = (&case.sizes, case.weight.atoms);
        let peak = || Peak { sizes: sizes.clone(), atoms, tokens: case.weight.tokens };
        if self.peaks.is_empty() {
            self.peaks = vec![peak(); 1 + sizes.len()];
            self.ranges = sizes.iter().map(|&size| size..=size).collect();
        }
        if (atoms, sizes) > (self.peaks[0].atoms, &self.peaks[0].sizes) {
            self.peaks[0] = peak();
        }
        for (index, (range, old)) in self.ranges.iter_mut().zip(&mut self.peaks[1..]).enumerate() {
            let size = sizes[index];
            *range = size.min(*range.start())..=size.max(*range.end());
            if (size, atoms) > (old.sizes[index], old.atoms) {
                *old = peak();
            }
        }
        self.ids.insert(id)
    }
}
