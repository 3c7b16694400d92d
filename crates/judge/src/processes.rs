//! The machine that runs real programs.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use turnwise_runner::{
    BuildError, Canceller, Finding, Limits, Loaded, Profile, Program, Run, RunError, VariantRunner,
};

use crate::machine::{Built, Call, Executable, HelperSource, Machine, Runner};
use crate::tuning::run::MOST_WORKERS;

/// Its time counts from this moment.
pub struct ThisMachine(pub Instant);

struct Processes {
    plain: turnwise_runner::Runner,
    variants: Option<VariantRunner>,
}

impl Machine for ThisMachine {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    /// There are at least two, so that one can wait out a time limit.
    fn workers(&self) -> usize {
        thread::available_parallelism().map_or(1, NonZero::get).clamp(2, MOST_WORKERS)
    }

    fn build(&self, helper: &HelperSource) -> Result<Built, BuildError> {
        let program = Program::build_helper(&helper.source, &helper.options, &helper.how)?;
        Ok(Arc::new(program.with_files(helper.files.clone())))
    }
}

impl Executable for Program {
    fn runner(&self) -> Box<dyn Runner> {
        Box::new(Processes { plain: self.runner(), variants: self.variant_runner() })
    }

    fn in_profile(&self, profile: Profile, canceller: &Canceller) -> Option<Built> {
        Some(Arc::new(self.in_profile(profile, canceller)?))
    }

    fn edited(&self, code: &str, canceller: &Canceller) -> Option<Built> {
        Some(Arc::new(self.edited(code, canceller)?))
    }

    fn findings(&self, run: &Run) -> Vec<Finding> {
        self.findings(run)
    }

    fn source(&self) -> Option<&Program> {
        Some(self)
    }
}

impl Processes {
    fn variants(&mut self) -> &mut VariantRunner {
        self.variants.as_mut().expect("only a source that can be edited is")
    }
}

impl Runner for Processes {
    fn run(&mut self, call: Call, limits: &Limits, canceller: &Canceller) -> Result<Run, RunError> {
        self.plain.set_canceller(canceller.clone());
        match call {
            Call::Input { input, fresh: true } => self.plain.run_fresh(input, limits),
            Call::Input { input, fresh: false } => self.plain.run(input, limits),
            Call::Arguments { files, arguments, stdin } => {
                self.plain.run_with_files(files, arguments, stdin, limits)
            }
            Call::Variant { choice, input } => {
                self.variants().run(choice, input, limits, canceller)
            }
        }
    }

    fn load(&mut self, source: &str, canceller: &Canceller) -> Result<Loaded, RunError> {
        self.variants().load(source, canceller)
    }
}
