//! What is kept from one stage to the next, and from one solution to the next.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::input::Input;
use crate::tuning::run::KEPT_BYTES;

/// What a kept answer takes beyond its own bytes.
const OVERHEAD: usize = 64;

#[derive(Default)]
pub struct Corpus(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// The reference's answers to valid inputs, by the inputs' ids.
    answers: HashMap<u64, Arc<[u8]>>,
    bytes: usize,
    counterexamples: Vec<Counterexample>,
}

#[derive(Clone)]
pub struct Counterexample {
    pub input: Input,
    /// Whether it broke a limit, which only a fresh run shows for sure.
    pub is_measured: bool,
}

impl Corpus {
    pub fn answer(&self, input: &Input) -> Option<Arc<[u8]>> {
        self.kept().answers.get(&input.id).cloned()
    }

    pub fn keep_answer(&self, input: &Input, answer: &Arc<[u8]>) {
        let mut kept = self.kept();
        if kept.bytes + answer.len() < KEPT_BYTES {
            kept.bytes += answer.len() + OVERHEAD;
            kept.answers.insert(input.id, Arc::clone(answer));
        }
    }

    /// Whether some answer is a function's list.
    pub fn has_lists(&self) -> bool {
        self.kept().answers.values().any(|it| it.starts_with(b"["))
    }

    /// The inputs that earlier solutions failed on, the smallest first.
    pub fn counterexamples(&self) -> Vec<Counterexample> {
        self.kept().counterexamples.clone()
    }

    pub fn keep_counterexample(&self, input: &Input, is_measured: bool) {
        let mut kept = self.kept();
        let is_new = kept.counterexamples.iter().all(|other| other.input.id != input.id);
        if is_new && kept.bytes + input.text().len() < 2 * KEPT_BYTES {
            kept.bytes += input.text().len();
            kept.counterexamples.push(Counterexample { input: input.clone(), is_measured });
            kept.counterexamples.sort_by_key(|it| it.input.case.weight);
        }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().expect("nothing panics while it is held")
    }
}
