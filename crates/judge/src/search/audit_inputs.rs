//! Some of the inputs that passed, kept to be run again by other builds.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::context::is_huge;
use crate::tuning::audit::LARGE;
use crate::tuning::budget::STEP_RUNS;
use crate::worker::Outcome;

#[derive(Default)]
pub struct AuditInputs {
    /// The first small inputs, which are the simplest.
    first: Vec<Arc<Outcome>>,
    /// A random sample of the later ones: those with the lowest ids, which are hashes.
    drawn: BTreeMap<u64, Arc<Outcome>>,
    /// The largest with an unknown answer, and the largest with a known one.
    large: [Vec<Arc<Outcome>>; 2],
    /// For each size, the largest input at which it peaked.
    peaks: Vec<Arc<Outcome>>,
}

impl AuditInputs {
    pub fn record(&mut self, outcome: &Arc<Outcome>) {
        let kept = &mut self.large[usize::from(outcome.was_compared())];
        kept.retain(|old| old.input.id != outcome.input.id);
        let place = kept.partition_point(|old| weight(old) >= weight(outcome));
        kept.insert(place, Arc::clone(outcome));
        kept.truncate(LARGE);
        let sizes = &outcome.input.case.sizes;
        self.peaks.resize_with(sizes.len(), || Arc::clone(outcome));
        for (index, old) in self.peaks.iter_mut().enumerate() {
            if (sizes[index], weight(outcome)) > (old.input.case.sizes[index], weight(old)) {
                *old = Arc::clone(outcome);
            }
        }
        if is_huge(&outcome.input) {
            return;
        }
        if self.first.len() < STEP_RUNS / 2 {
            self.first.push(Arc::clone(outcome));
        } else {
            self.drawn.insert(outcome.input.id, Arc::clone(outcome));
            if self.drawn.len() > STEP_RUNS / 2 {
                self.drawn.pop_last();
            }
        }
    }

    pub fn small(&self) -> Vec<Arc<Outcome>> {
        self.first.iter().chain(self.drawn.values()).cloned().collect()
    }

    /// The peaks come first, and then the largest of each kind.
    pub fn large(&self) -> Vec<Arc<Outcome>> {
        let ranked = |rank| self.large.iter().filter_map(move |kept| kept.get(rank));
        let (all, mut ids) = (self.peaks.iter().chain((0..LARGE).flat_map(ranked)), HashSet::new());
        all.filter(|outcome| ids.insert(outcome.input.id)).cloned().collect()
    }
}

/// The longest text has the most values, and the largest.
fn weight(outcome: &Outcome) -> usize {
    outcome.input.text().len()
}
