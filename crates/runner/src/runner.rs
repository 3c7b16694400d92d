//! Runs a program, one input after another.

use std::ffi::OsStr;
use std::io;
use std::sync::Arc;

use crate::cleanup::Folder;
use crate::os::Metering;
use crate::program::Ready;
use crate::streams::Streams;
use crate::watch::Watch;
use crate::{Canceller, Limits, Run, RunError};

/// Runs a [`Program`](crate::Program) on one thread. Keep it for many runs.
pub struct Runner {
    place: Option<Place>,
    program: Arc<Ready>,
    canceller: Canceller,
}

/// Where a runner's runs happen.
struct Place {
    streams: Streams,
    folder: Folder,
}

impl Runner {
    pub(crate) fn new(program: Arc<Ready>) -> Self {
        Self { place: None, program, canceller: Canceller::default() }
    }

    /// Runs in the cheapest way that gives the same output and ending as a new process.
    ///
    /// Unless the result says that it is fresh, confirm a failure with [`Self::run_fresh`], and
    /// take its time and memory as lower bounds.
    ///
    /// # Errors
    /// If the run is cancelled, or the system refuses a process or a file.
    pub fn run(&mut self, input: &[u8], limits: &Limits) -> Result<Run, RunError> {
        self.run_process(&[], input, limits, Metering::Cheap)
    }

    /// Runs in a new process, with time and memory fully measured.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_fresh(&mut self, input: &[u8], limits: &Limits) -> Result<Run, RunError> {
        self.run_with_arguments(&[], input, limits)
    }

    /// [`Self::run_fresh`] with command-line arguments, for a generator, validator or checker.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_with_arguments(
        &mut self,
        arguments: &[&OsStr],
        input: &[u8],
        limits: &Limits,
    ) -> Result<Run, RunError> {
        self.run_process(arguments, input, limits, Metering::Exact)
    }

    /// A handle with which another thread can stop this runner.
    pub fn canceller(&self) -> Canceller {
        self.canceller.clone()
    }

    fn run_process(
        &mut self,
        arguments: &[&OsStr],
        input: &[u8],
        limits: &Limits,
        metering: Metering,
    ) -> Result<Run, RunError> {
        self.canceller.check()?;
        let place = Place::ready_for(&mut self.place, input)?;
        let mut launch = self.program.launch.clone().with_arguments(arguments);
        if !self.program.is_command {
            launch = launch.inside(&place.folder);
        }
        let compiled = self.program.compiled.as_ref();
        let baseline = compiled.map_or(0, |compiled| compiled.baseline);
        let watch = Watch::new(&mut place.streams, limits, baseline, &self.canceller);
        let mut run = watch.run(&launch, metering)?;
        if let Some(compiled) = compiled.filter(|_| !run.stderr.is_empty()) {
            run.stderr = compiled.build.in_users_terms(&run.stderr, &compiled.users_name);
        }
        Ok(run)
    }
}

impl Place {
    /// The place in `slot`, or a new one, with no trace of an earlier run.
    fn ready_for<'a>(slot: &'a mut Option<Self>, input: &[u8]) -> io::Result<&'a mut Self> {
        let place = match slot.take().filter(|place| place.folder.empty().is_ok()) {
            Some(place) => place,
            None => Self { streams: Streams::new()?, folder: Folder::new()? },
        };
        let place = slot.insert(place);
        place.streams.load(input)?;
        Ok(place)
    }
}
