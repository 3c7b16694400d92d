//! Prints each report in two steps, so that a counterexample does not wait for its line and its fix.

use std::io::{self, Write};

use turnwise_problems::Problem;

use super::{Examined, page};
use crate::console::Console;
use crate::failure::Outcome;
use crate::output_file::OutputFile;
use crate::progress::Spinner;

pub struct Printer<'a> {
    problem: &'a Problem,
    spinner: &'a Spinner,
    /// The files that the first counterexample goes to.
    saved: Option<OutputFile>,
    page: Option<OutputFile>,
    console: Console,
    has_printed: bool,
    /// How beginning the current report went, if it has begun.
    begun: Option<Outcome<()>>,
}

impl<'a> Printer<'a> {
    pub fn new(
        problem: &'a Problem,
        spinner: &'a Spinner,
        saved: Option<OutputFile>,
        page: Option<OutputFile>,
        console: Console,
    ) -> Self {
        Self { problem, spinner, saved, page, console, has_printed: false, begun: None }
    }

    /// Shows a report that has no lines yet. Returns whether that went well.
    pub fn begin(&mut self, examined: &Examined) -> bool {
        if self.console.json {
            // A line of JSON cannot be printed in parts.
            let json = serde_json::to_string(examined).expect("a report is plain data");
            self.spinner.set_last_words(json + "\n");
        }
        let begun = self.spinner.suspend(|| self.show_beginning(examined));
        self.begun.insert(begun).is_ok()
    }

    /// Shows what has not been shown of a whole report.
    pub fn finish(&mut self, examined: &Examined) -> Outcome<()> {
        self.spinner.set_last_words(String::new());
        self.spinner.suspend(|| {
            let begun = self.begun.take().unwrap_or_else(|| self.show_beginning(examined));
            match self.console.json {
                true => self.console.print_json(examined)?,
                false => self.print(&examined.ending(self.console))?,
            }
            begun
        })
    }

    /// Whether a page was asked for, and no counterexample has come for it.
    pub fn awaits_page(&self) -> bool {
        self.page.is_some()
    }

    fn show_beginning(&mut self, examined: &Examined) -> Outcome<()> {
        let console = self.console;
        if !console.json {
            let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
            self.print(&format!("{gap}{}", examined.beginning(console)))?;
        }
        let Some(failure) = &examined.report.failure else { return Ok(()) };
        if let Some(file) = self.saved.take() {
            file.write(&failure.input, console)?;
        }
        if let Some(file) = self.page.take() {
            file.write(&page(self.problem, examined, failure, console.lang())?, console)?;
        }
        Ok(())
    }

    fn print(&self, text: &str) -> io::Result<()> {
        let mut out = self.console.out();
        out.write_all(text.as_bytes())?;
        out.flush()
    }
}
