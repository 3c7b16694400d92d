//! Holds a run to its limits, by looking at it a hundred times a second.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::cleanup::{self, Child};
use super::streams::Streams;
use crate::launch::Launch;
use crate::os::{Launcher, Usage};
use crate::run::{MOST_DISK_BYTES, MOST_PROCESSES};
use crate::{Canceller, Ending, Limits, Run, RunError};

pub const TICK: Duration = Duration::from_millis(10);
/// The size of a run's folder is added up once in so many looks.
const LOOKS_AT_DISK: u32 = 5;
/// A longer gap between two looks means that we were suspended, which is not the program's doing.
const LONGEST_TICK: Duration = Duration::from_millis(250);

/// Follows one run.
pub struct Monitor<'a> {
    streams: &'a mut Streams,
    limits: &'a Limits,
    /// The memory of an empty program.
    baseline: u64,
    canceller: &'a Canceller,
    /// The folder that it writes in, if it has one of its own.
    folder: Option<&'a Path>,
    looks: u32,
    peak: Usage,
    wall_time: Duration,
    /// The part of the wall time in which it was ready to run, but had no core.
    queued: Duration,
    last_sample: Usage,
    last_look: Instant,
}

impl<'a> Monitor<'a> {
    pub fn new(
        streams: &'a mut Streams,
        limits: &'a Limits,
        baseline: u64,
        canceller: &'a Canceller,
    ) -> Self {
        let (peak, wall_time, last_look) = (Usage::default(), Duration::ZERO, Instant::now());
        Self {
            streams,
            limits,
            baseline,
            canceller,
            folder: None,
            looks: 0,
            peak,
            wall_time,
            queued: Duration::ZERO,
            last_sample: Usage::default(),
            last_look,
        }
    }

    pub fn in_folder(self, folder: &'a Path) -> Self {
        Self { folder: Some(folder), ..self }
    }

    /// Runs a new process to its end.
    pub fn run(mut self, launcher: &Launcher, launch: &Launch) -> Result<Run, RunError> {
        let child = Child::spawn(launcher, launch, self.streams.stdio(), self.limits)?;
        let mut stopped = None;
        while stopped.is_none() && !child.exits_within(TICK)? {
            stopped = self.look(child.sample())?;
        }
        let (ending, usage) = child.finish()?;
        let run = self.report(stopped.unwrap_or(ending), usage)?;
        Ok(Run { fresh: true, ..run })
    }

    /// Takes in a sample of a run in flight, and says why it must stop, if it must.
    pub fn look(&mut self, usage: Usage) -> Result<Option<Ending>, RunError> {
        self.canceller.check()?;
        self.streams.trim_errors()?;
        let previous_look = std::mem::replace(&mut self.last_look, Instant::now());
        self.wall_time += (self.last_look - previous_look).min(LONGEST_TICK);
        // A thread's figure goes when it exits, so the increases are added up.
        let added = usage.since(std::mem::replace(&mut self.last_sample, usage));
        self.queued = (self.queued + added.queued).min(self.wall_time);
        self.looks += 1;
        let folder = self.folder.filter(|_| self.looks.is_multiple_of(LOOKS_AT_DISK));
        if folder.is_some_and(|it| cleanup::size(it) > MOST_DISK_BYTES.max(self.limits.output)) {
            return Ok(Some(Ending::TooMuchOutput));
        } else if usage.processes > MOST_PROCESSES {
            return Ok(Some(Ending::TooManyProcesses));
        }
        // A program that waits for a core, or gets a tenth of one, is computing on a busy machine.
        // CPU time stops it.
        let own_time = self.wall_time - self.queued;
        let slack = Duration::from_secs(1).min(self.limits.time.saturating_mul(4));
        let is_stalled =
            own_time > self.limits.time.saturating_add(slack) && self.peak.time < own_time / 10;
        Ok(self.limit_passed(usage)?.or(is_stalled.then_some(Ending::OutOfWallTime)))
    }

    /// Collects the result of a run that is over.
    pub fn report(mut self, ending: Ending, usage: Usage) -> io::Result<Run> {
        let passed = self.limit_passed(usage)?;
        Ok(Run {
            ending: passed.filter(|_| ending.is_exit()).unwrap_or(ending),
            stdout: self.streams.output(self.limits.output)?,
            stderr: String::from_utf8_lossy(&self.streams.error_tail()?).into_owned(),
            time: self.peak.time,
            memory: self.peak.memory,
            fresh: false,
        })
    }

    fn limit_passed(&mut self, usage: Usage) -> io::Result<Option<Ending>> {
        self.peak.time = self.peak.time.max(usage.time);
        self.peak.memory = self.peak.memory.max(usage.memory.saturating_sub(self.baseline));
        Ok(if self.streams.output_length()? > self.limits.output {
            Some(Ending::TooMuchOutput)
        } else if self.peak.memory > self.limits.memory {
            Some(Ending::OutOfMemory)
        } else if self.peak.time > self.limits.time {
            Some(Ending::OutOfTime)
        } else {
            None
        })
    }
}

/// Runs a compiler or another tool with no input. All that it says is in `stdout`.
pub fn run_tool(
    launcher: &Launcher,
    launch: &Launch,
    canceller: &Canceller,
) -> Result<Run, RunError> {
    const LIMITS: Limits =
        Limits { time: Duration::from_secs(120), memory: 3 << 30, output: 4 << 20 };
    Monitor::new(&mut Streams::merged()?, &LIMITS, 0, canceller).run(launcher, launch)
}
