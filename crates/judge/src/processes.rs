//! The executor that runs real programs.

use std::collections::hash_map::{Entry, HashMap};
use std::ffi::OsStr;
use std::sync::OnceLock;

use turnwise_runner::{
    Canceller, Finding, Limits, Loaded, Profile, Program, Run, Runner, VariantRunner,
};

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
    variants: Option<VariantRunner>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Solution(Profile),
    Reference(usize),
    Generator(usize),
    Validator,
    Checker,
}

impl Helpers {
    pub fn executor<'a>(&'a self, solution: Option<&'a Solution>) -> Box<dyn Executor + 'a> {
        let variants = solution.and_then(|it| it.plain.variant_runner());
        Box::new(Processes { solution, helpers: self, runners: HashMap::new(), variants })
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
    fn runner(&mut self, role: Role, canceller: &Canceller) -> Step<&mut Runner> {
        let runner = match self.runners.entry(role) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let program = match role {
                    Role::Solution(profile) => {
                        self.solution.and_then(|it| it.build(profile)).cloned()
                    }
                    Role::Reference(which) => Some(self.helpers.references[which].get(canceller)?),
                    Role::Generator(which) => Some(self.helpers.generators[which].get(canceller)?),
                    Role::Validator => self.helpers.validator.clone(),
                    Role::Checker => self.helpers.checker.clone(),
                };
                entry.insert(program.expect("only a program that exists is called").runner())
            }
        };
        runner.set_canceller(canceller.clone());
        Ok(runner)
    }

    fn variants(&mut self) -> &mut VariantRunner {
        self.variants.as_mut().expect("only a source that can be edited is")
    }
}

impl Executor for Processes<'_> {
    fn run(&mut self, call: Call, limits: &Limits, canceller: &Canceller) -> Step<Run> {
        let run = |runner: &mut Runner, input: &str, fresh| match fresh {
            true => runner.run_fresh(input.as_bytes(), limits),
            false => runner.run(input.as_bytes(), limits),
        };
        Ok(match call {
            Call::Solution { input, fresh, profile } => {
                run(self.runner(Role::Solution(profile), canceller)?, input, fresh)
            }
            Call::Variant { choice, input } => {
                self.variants().run(choice, input.as_bytes(), limits, canceller)
            }
            Call::Reference { which, input, fresh } => {
                run(self.runner(Role::Reference(which), canceller)?, input, fresh)
            }
            Call::Validator { input } => {
                run(self.runner(Role::Validator, canceller)?, input, false)
            }
            Call::Checker { input, output, answer } => self
                .runner(Role::Checker, canceller)?
                .run_with_files(&[input.as_bytes(), output, answer], limits),
            Call::Generator { which, seed } => {
                let runner = self.runner(Role::Generator(which), canceller)?;
                runner.run_with_arguments(&[OsStr::new(&seed.to_string())], b"", limits)
            }
        }?)
    }

    fn load(&mut self, source: &str, canceller: &Canceller) -> Step<Loaded> {
        Ok(self.variants().load(source, canceller)?)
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
