//! What `check`, `stress` and `test` share: examining their solutions, once or at each save.

mod choice;
mod listing;
mod round;
mod submissions;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::is_same_file;
use turnwise_judge::{Options, Trial};
use turnwise_problems::Problem;
use turnwise_runner::{BuildOptions, Program};
use turnwise_text::{catalogue, message};

use crate::cli::RunOptions;
use crate::console::Console;
use crate::failure::Outcome;
use crate::progress::Spinner;
use crate::report::{Outputs, Printer};
use crate::watch::Watcher;
pub use submissions::matching;

catalogue!("../../locales/examine");

/// Reads a problem, and names the files that it came from.
pub type Load<'a> = &'a (dyn Fn() -> Outcome<(Problem, Vec<PathBuf>)> + Sync);

/// What a command has been asked to examine.
pub struct Job<'a> {
    pub load: Load<'a>,
    /// What names the problem to `turnwise gen`. `None` to run its stored tests alone.
    pub gen_arguments: Option<String>,
    pub solutions: &'a [PathBuf],
    pub running: &'a RunOptions,
    pub build: BuildOptions,
    pub options: Options,
    /// Whether the solutions share the default budget.
    pub shares_budget: bool,
}

/// What lasts from one save to the next.
struct Examiner<'a> {
    job: Job<'a>,
    console: Console,
    spinner: &'a Spinner,
    printer: Mutex<Printer<'a>>,
    watcher: Watcher,
    /// Each solution's last counterexample, by its name.
    last: HashMap<String, String>,
    /// The first round's programs. Dropping one waits for its precompiled-header job, so they are
    /// kept until the end.
    kept: Vec<Program>,
    has_begun: bool,
}

pub fn run(job: Job, outputs: Outputs, console: Console) -> Outcome {
    let spinner = &Spinner::start(console);
    let printer = Mutex::new(Printer::new(spinner, outputs, console));
    let (watcher, last, kept) = Default::default();
    let mut examiner =
        Examiner { job, console, spinner, printer, watcher, last, kept, has_begun: false };
    if examiner.job.running.watch {
        examiner.watcher.start();
    }
    loop {
        match examiner.with_one_problem() {
            Ok(Some(status)) => return Ok(status),
            Ok(None) => {}
            // A slip in a file that is being edited must not end the watching.
            Err(failure) if examiner.has_begun && !failure.is_of_output() => {
                spinner.suspend(|| console.report(&failure));
                examiner.wait_for_save();
            }
            Err(failure) => return Err(failure),
        }
    }
}

impl Examiner<'_> {
    /// `None` once the problem has to be read again.
    fn with_one_problem(&mut self) -> Outcome<Option<std::process::ExitCode>> {
        self.spinner.preparing();
        let (mut problem, mut files) = (self.job.load)()?;
        let definition = problem.definition_mut();
        definition.any_order = self.job.running.any_order.or(definition.any_order);
        if let Some(judge) = self.job.running.judge {
            problem.definition_mut().set_judge(judge);
        }
        files.extend(problem.definition().helper_files().map(Path::to_owned));
        let written = self.printer().files();
        if self.job.running.watch {
            // A counterexample that is saved among the tests must not start another round.
            let is_written =
                |path: &Path| written.iter().any(|it| is_same_file(it, path).unwrap_or(false));
            self.watcher.add(files.iter().map(PathBuf::as_path).filter(|it| !is_written(it)));
        }
        let own = [files.clone(), written].concat();
        let find = |job: &Job| submissions::find(job.solutions, job.running, &problem, &own);
        let mut submissions = find(&self.job)?;
        let (options, build) = (self.job.options, &self.job.build);
        let trial = match &self.job.gen_arguments {
            Some(arguments) => Trial::new_with(&problem, options, build)?
                .with_gen_command(format!("turnwise gen {arguments}")),
            None => Trial::of_tests(&problem, options, build)?,
        };
        loop {
            self.watcher.add(submissions.iter().filter_map(|it| it.file.as_deref()));
            let status = self.round(&problem, &trial, &submissions, &own)?;
            if !self.job.running.watch {
                return Ok(Some(status));
            }
            self.has_begun = true;
            // Tests are cheap to read again, and there may be new ones.
            if self.wait_for_save().iter().any(|it| files.contains(it))
                || self.job.gen_arguments.is_none()
            {
                return Ok(None);
            }
            submissions = find(&self.job)?;
        }
    }

    fn wait_for_save(&self) -> Vec<PathBuf> {
        self.spinner.stop();
        if !self.watcher.canceller().is_cancelled() {
            self.console.note(&message!("watching"));
        }
        let saved = self.watcher.wait();
        self.console.rule(&message!("was-saved", file = saved[0].as_path()));
        saved
    }
}
