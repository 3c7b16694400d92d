//! The limits that are stored with tests. A saved counterexample keeps those that it fails by, as
//! the test alone would pass under the assumed ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use turnwise_text::message;

use super::CATALOGUE;
use crate::reading::{Read, fault, read_json};
use crate::{Definition, Judge, TimeBasis};

const ENDING: &str = "limits.json";

/// A judge and its limits, as a [`Definition`] has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Judging {
    judge: Judge,
    time_limit: f64,
    extra_time: bool,
    time_limits: BTreeMap<String, f64>,
    memory_limit: u64,
    /// Whether the tests also run with unset memory patterned.
    pub unset_memory: bool,
}

impl Default for Judging {
    fn default() -> Self {
        Self { judge: Judge::Unknown, ..Self::of(&Definition::default()) }
    }
}

impl Judging {
    /// Those of a problem.
    pub fn of(problem: &Definition) -> Self {
        let each =
            problem.time_limits.iter().map(|(name, time)| (name.clone(), time.as_secs_f64()));
        Self {
            judge: problem.judge,
            time_limit: problem.time_limit.as_secs_f64(),
            extra_time: problem.extra_time,
            time_limits: each.collect(),
            memory_limit: problem.memory_limit,
            unset_memory: false,
        }
    }

    /// Limits with no allowance for any language. One that is missing, or 0, is assumed.
    pub fn exact(seconds: Option<f64>, megabytes: Option<f64>) -> Self {
        let mut judging = Self::default();
        if let Some(seconds) = seconds.filter(|&it| it != 0.0) {
            (judging.judge, judging.time_limit) = (Judge::Exact, seconds);
        }
        let megabytes = megabytes.filter(|&it| it >= 1.0);
        Self { memory_limit: megabytes.map_or(judging.memory_limit, |it| it as u64), ..judging }
    }

    /// With the rules of the site that a link leads to, if it is a known one and has stated these.
    pub(super) fn at(self, link: Option<&str>) -> Self {
        let site = link.and_then(Judge::of_link).filter(|_| self.judge == Judge::Exact);
        Self { judge: site.unwrap_or(self.judge), ..self }
    }

    /// Where they are kept for a test.
    pub(super) fn file_of(input: &Path) -> PathBuf {
        input.with_extension(ENDING)
    }

    pub(super) fn is_file(path: &Path) -> bool {
        path.to_string_lossy().ends_with(ENDING)
    }

    pub(super) fn read(file: &Path) -> Read<Self> {
        read_json::<Self>(file, message!("bad-limits"))?.checked(file)
    }

    pub(super) fn checked(self, file: &Path) -> Read<Self> {
        let is_sensible = |seconds: &f64| Definition::TIME_LIMITS.contains(seconds);
        match is_sensible(&self.time_limit) && self.time_limits.values().all(is_sensible) {
            true => Ok(self),
            false => Err(fault(file, message!("bad-time-limit"))),
        }
    }

    /// Takes over what the other states.
    pub(super) fn update(&mut self, other: Self) {
        let unset_memory = self.unset_memory || other.unset_memory;
        if other.judge != Judge::Unknown {
            *self = other;
        } else if other.memory_limit != Self::default().memory_limit {
            self.memory_limit = other.memory_limit;
        }
        self.unset_memory = unset_memory;
    }

    /// Gives a problem these limits, unless it has its own.
    pub(super) fn add_to(self, problem: &mut Definition) {
        problem.tests_unset_memory |= self.unset_memory;
        if problem.judge != Judge::Unknown {
            return;
        }
        let is_stated = self.judge != Judge::Unknown;
        problem.set_judge(self.judge);
        let each = self.time_limits.into_iter().map(|it| (it.0, Duration::from_secs_f64(it.1)));
        problem.time_limits = each.collect();
        problem.time_limit = Duration::from_secs_f64(self.time_limit);
        problem.time_basis = if is_stated { TimeBasis::Stated } else { TimeBasis::Assumed };
        problem.extra_time = self.extra_time;
        problem.memory_limit = self.memory_limit;
        problem.has_memory_limit = is_stated || self.memory_limit != Self::default().memory_limit;
    }
}
