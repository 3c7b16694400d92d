//! What the page has run: a check, one input, or a replay. Its code is text, and runs in the sandbox.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use turnwise_judge::{Effort, Event, Options, Report, Request, Reveal, Trial, Trouble, adapt_to};
use turnwise_page::live;
use turnwise_problems::{Problem, TimeBasis};
use turnwise_runner::{
    BuildError, BuildOptions, Canceller, Program, Source, guess_language, quote,
};
use turnwise_text::{Message, message};

use super::draft::{Draft, Field};
use super::listing::{self, Named};
use super::store::{ProblemFile, own};
use super::{CATALOGUE, typed};
use crate::cli::RevealOption;
use crate::console::Console;
use crate::given::seed_or_random;
use crate::progress;

/// How often the page is told of progress.
const PROGRESS: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
pub struct Job {
    #[serde(flatten)]
    named: Named,
    draft: Draft,
    reveal: RevealOption,
    /// The seconds to search for.
    budget: Option<u8>,
}

/// A job under way, and its way to the page.
pub struct Running<'a> {
    pub job: Job,
    pub console: Console,
    pub canceller: &'a Canceller,
    pub send: &'a (dyn Fn(Value) + Sync),
}

impl Running<'_> {
    pub fn check(&self) -> Result<(), Trouble> {
        let (problem, file) = self.problem(true)?;
        let mut trial = Trial::new_with(&problem, self.options()?, &self.build_options())?;
        if let Some(file) = &file {
            trial = trial
                .with_gen_command(format!("turnwise gen {}", quote(&file.path.to_string_lossy())));
        }
        let Some(program) = self.build(&trial)? else { return Ok(()) };
        let (last_progress, has_replay) = (Mutex::new(None::<Instant>), Mutex::new(true));
        let report = |report: &Report, is_final| {
            let has_replay = has_replay.lock().is_ok_and(|mut it| std::mem::take(&mut *it));
            let reveal = Reveal::from(self.job.reveal);
            (self.send)(live::of_report(&problem, report, reveal, has_replay, is_final));
        };
        let events = |event: Event| match event {
            Event::Found(found) => report(found, false),
            Event::Suspect(suspect) => self.tell(
                "note",
                &message!(
                    "suspect",
                    input = suspect.description,
                    seconds = suspect.wait.as_secs_f64().ceil().to_string()
                ),
            ),
            Event::Progress(it) => {
                if let Ok(mut last) = last_progress.try_lock()
                    && last.is_none_or(|at| at.elapsed() >= PROGRESS)
                {
                    *last = Some(Instant::now());
                    self.tell(
                        "progress",
                        &message!("progress", stage = progress::doing(it.stage), cases = it.cases),
                    );
                }
            }
            _ => {}
        };
        let request = Request { canceller: self.canceller.clone(), ..Request::default() };
        report(&trial.examine_with(&program, &request, &events)?, true);
        Ok(())
    }

    pub fn run(&self) -> Result<(), Trouble> {
        let ((problem, _), options, build) =
            (self.problem(false)?, self.options()?, self.build_options());
        let whole = || Trial::new_with(&problem, options, &build);
        let bare = || Trial::of_tests(&problem, options, &build);
        let trial = match (problem.has_answers(), &problem.definition().validator) {
            (true, _) => whole()?,
            // Someone with no C++ compiler for the validator can still try an input.
            (false, Some(_)) => whole().or_else(|_| bare())?,
            (false, None) => bare()?,
        };
        let Some(program) = self.build(&trial)? else { return Ok(()) };
        let input = self.job.draft.get(Field::Input);
        let input: String = input.text().lines().flat_map(|line| [line, "\n"]).collect();
        (self.send)(live::of_attempt(&problem, &trial.attempt(&program, &input, self.canceller)?));
        Ok(())
    }

    pub fn replay(&self) -> Result<(), Trouble> {
        let id = self.job.named.problem.as_deref().unwrap_or_default();
        let (problem, _) = listing::problem(id, self.console)?;
        (self.send)(live::of_input(&problem, self.job.draft.get(Field::Input).text())?);
        Ok(())
    }

    /// An own problem comes with its file, in which the fields are as the page shows them.
    fn problem(&self, is_searched: bool) -> Result<(Problem, Option<ProblemFile>), Trouble> {
        self.job.draft.filled(Field::Solution).ok_or(message!("no-code-typed"))?;
        self.tell("progress", &message!("preparing"));
        let file = match &self.job.named {
            Named { problem: Some(id), .. } => {
                let (mut problem, _) = listing::problem(id, self.console)?;
                // Only then does the page show the field.
                if !problem.has_answers() {
                    problem.definition_mut().set_references(typed::reference(&self.job.draft));
                }
                return Ok((problem, None));
            }
            Named { own: Some(id), .. } => ProblemFile::read(own::path(id)?)?,
            _ => ProblemFile::new("problem.toml".into()),
        };
        let file = file.with(&self.job.draft);
        let mut problem = typed::problem(&file, is_searched)?;
        // An empty field does not say that the limit is a file's default.
        if !file.has("time_limit") {
            problem.definition_mut().time_basis = TimeBasis::Assumed;
        }
        let solution = typed::source(&self.job.draft.get(Field::Solution));
        adapt_to(problem.definition_mut(), [solution]);
        Ok((problem, Some(file)))
    }

    fn options(&self) -> Result<Options, Trouble> {
        let budget = self.job.budget.map(|seconds| Duration::from_secs(seconds.into()));
        Ok(Options {
            seed: seed_or_random(None),
            effort: budget.map(Effort::Budget).unwrap_or_default(),
            // An own problem's is in its file.
            time_limit: typed::time_limit(&self.job.draft)?
                .filter(|_| self.job.named.problem.is_some()),
            reveal: self.job.reveal.into(),
            ..Options::default()
        })
    }

    fn build_options(&self) -> BuildOptions {
        BuildOptions { canceller: self.canceller.clone(), ..BuildOptions::default() }
    }

    /// `None` once the page has been told that it does not compile.
    fn build(&self, trial: &Trial) -> Result<Option<Program>, Trouble> {
        self.tell("progress", &message!("compiling"));
        let code = self.job.draft.get(Field::Solution);
        match trial.build(&typed::source(&code), self.canceller) {
            Ok(program) => Ok(Some(program)),
            Err(BuildError::CannotTry(reason)) => Err(reason.into()),
            Err(BuildError::DoesNotCompile { output, hint }) => {
                let chosen = code.language();
                if let Some(other) = self.language_that_fits(trial, code.text(), chosen) {
                    return Err(
                        message!("other-language-fits", chosen = chosen, other = other).into()
                    );
                }
                (self.send)(live::of_compile_error(code.text(), output, hint));
                Ok(None)
            }
        }
    }

    /// Another language than the chosen one, in which the code does compile.
    fn language_that_fits<'l>(
        &self,
        trial: &Trial,
        code: &str,
        chosen: &'l str,
    ) -> Option<&'l str> {
        let guess = guess_language("", code, chosen);
        // C++ that includes only C's headers looks like C.
        let mut others = [guess].into_iter().chain((guess == "C").then_some("C++"));
        others.find(|&other| {
            let source = Source::Text { language: other.into(), code: code.into() };
            other != chosen && trial.build(&source, self.canceller).is_ok()
        })
    }

    fn tell(&self, kind: &str, text: &Message) {
        (self.send)(json!({ "kind": kind, "text": live::words(text) }));
    }
}
