//! A solution, with each other build of it that has been asked for.

use std::sync::{Arc, OnceLock};

use turnwise_runner::{Canceller, Finding, Profile, Run};

use crate::function::Caller;
use crate::machine::Built;

pub struct Solution {
    pub plain: Built,
    /// Set if it is a function.
    pub caller: Option<Arc<Caller>>,
    /// Stops the compilers.
    pub canceller: Canceller,
    /// By profile.
    builds: [OnceLock<Option<Built>>; 4],
}

impl Solution {
    pub fn new(plain: &Built, caller: Option<Arc<Caller>>, canceller: Canceller) -> Self {
        let builds =
            [Some(plain.clone()).into(), OnceLock::new(), OnceLock::new(), OnceLock::new()];
        Self { plain: plain.clone(), caller, canceller, builds }
    }

    /// `None` if it cannot be built so. This waits for the compiler.
    pub fn build(&self, profile: Profile) -> Option<&Built> {
        let compile = || self.plain.in_profile(profile, &self.canceller);
        self.builds[profile as usize].get_or_init(compile).as_ref()
    }

    /// What a build says of the source, and of a run.
    pub fn findings(&self, profile: Profile, run: &Run) -> Vec<Finding> {
        self.build(profile).map(|it| it.findings(run)).unwrap_or_default()
    }
}
