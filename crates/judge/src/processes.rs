//! The executor that runs real programs.

use std::collections::hash_map::{Entry, HashMap};
use std::ffi::OsStr;
use std::sync::OnceLock;

use turnwise_runner::{Canceller, Finding, Limits, Profile, Program, Run, Runner};

use crate::builds::Helpers;
use crate::machine::{Builds, Call, Executor};
use crate::trouble::Step;

/// A solution, with each other build of it that has been asked for.
pub struct Solution {
    plain: Program,
    /// By profile.
    builds: [OnceLock<Option<Program>>; 4],
    /// Stops the compilers.
    pub canceller: Canceller,
}

struct Processes<'a> {
    solution: Option<&'a Solution>,
    helpers: &'a Helpers,
    runners: HashMap<Role, Runner>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Solution(usize),
    Reference(usize),
    Generator(usize),
    Validator,
    Checker,
}

impl Helpers {
    pub fn executor<'a>(&'a self, solution: Option<&'a Solution>) -> Box<dyn Executor + 'a> {
        Box::new(Processes { solution, helpers: self, runners: HashMap::new() })
    }
}

impl Solution {
    pub fn new(plain: Program, canceller: Canceller) -> Self {
        let builds =
            [Some(plain.clone()).into(), OnceLock::new(), OnceLock::new(), OnceLock::new()];
        Self { plain, builds, canceller }
    }

    fn build(&self, profile: Profile) -> Option<&Program> {
        let compile = || self.plain.in_profile(profile, &self.canceller);
        self.builds[profile as usize].get_or_init(compile).as_ref()
    }
}

impl Builds for Solution {
    fn has(&self, profile: Profile) -> bool {
        self.build(profile).is_some()
    }

    fn findings(&self, profile: Profile, run: &Run) -> Vec<Finding> {
        self.build(profile).map(|program| program.findings(run)).unwrap_or_default()
    }
}

impl Processes<'_> {
    fn runner(&mut self, call: Call, canceller: &Canceller) -> Step<&mut Runner> {
        let role = match call {
            Call::Solution { profile, .. } => Role::Solution(profile as usize),
            Call::Reference { which, .. } => Role::Reference(which),
            Call::Generator { which, .. } => Role::Generator(which),
            Call::Validator { .. } => Role::Validator,
            Call::Checker { .. } => Role::Checker,
        };
        let entry = match self.runners.entry(role) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let program = match call {
            Call::Solution { profile, .. } => {
                self.solution.and_then(|it| it.build(profile)).cloned()
            }
            Call::Reference { which, .. } => Some(self.helpers.references[which].get(canceller)?),
            Call::Generator { which, .. } => Some(self.helpers.generators[which].get(canceller)?),
            Call::Validator { .. } => self.helpers.validator.clone(),
            Call::Checker { .. } => self.helpers.checker.clone(),
        };
        Ok(entry.insert(program.expect("only a program that exists is called").runner()))
    }
}

impl Executor for Processes<'_> {
    fn run(&mut self, call: Call, limits: &Limits, canceller: &Canceller) -> Step<Run> {
        let runner = self.runner(call, canceller)?;
        runner.set_canceller(canceller.clone());
        Ok(match call {
            Call::Solution { input, fresh: true, .. }
            | Call::Reference { input, fresh: true, .. } => {
                runner.run_fresh(input.as_bytes(), limits)
            }
            Call::Solution { input, .. }
            | Call::Reference { input, .. }
            | Call::Validator { input } => runner.run(input.as_bytes(), limits),
            Call::Checker { input, output, answer } => {
                runner.run_with_files(&[input.as_bytes(), output, answer], limits)
            }
            Call::Generator { seed, .. } => {
                runner.run_with_arguments(&[OsStr::new(&seed.to_string())], b"", limits)
            }
        }?)
    }

    fn undefined_in_reference(
        &mut self,
        input: &str,
        limits: &Limits,
        canceller: &Canceller,
    ) -> Option<Finding> {
        let build = || self.helpers.reference()?.in_profile(Profile::Checked, canceller);
        let checked = self.helpers.checked_reference.get_or_init(build).as_ref()?;
        let mut runner = checked.runner();
        runner.set_canceller(canceller.clone());
        checked.findings(&runner.run_fresh(input.as_bytes(), limits).ok()?).into_iter().next()
    }

    fn language(&self, reference: usize) -> Option<&'static str> {
        self.helpers.references[reference].wait().ok()?.language()
    }
}
