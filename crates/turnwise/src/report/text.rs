//! The report for people.

use turnwise_judge::{Conclusion, Failure, Suspect, Verdict, Warning};
use turnwise_text::layout::{indented, wrapped};
use turnwise_text::style::{BAD, DOUBTFUL, FAINT, GOOD, HEADING};
use turnwise_text::{Message, message, printable, printable_lines};

use super::{CATALOGUE, Examined, diagnosis, excerpt};
use crate::console::Console;

struct Page {
    console: Console,
    text: String,
}

impl Examined<'_> {
    /// All that is known before the faulty line is sought.
    pub(super) fn beginning(&self, console: Console) -> String {
        let report = self.report;
        let style = match report.conclusion() {
            Conclusion::Passed => GOOD,
            Conclusion::Inconclusive => DOUBTFUL,
            _ => BAD,
        };
        let (name, verdict) = (printable(self.name), console.text(&self.verdict()));
        let text = format!("{HEADING}{name}:{HEADING:#} {style}{verdict}{style:#}\n");
        let mut page = Page { console, text };
        page.text += &indented(&page.prose(&report.summary()));
        if let Some(output) = &report.compiler_output {
            page.section(message!("compiler-says"), &excerpt::plain(output));
        }
        report.failure.iter().for_each(|failure| page.describe(failure));
        let (reasons, warnings): (Vec<_>, _) =
            report.warnings.iter().partition(|it| it.is_decisive);
        page.section(message!("reasons"), &page.warnings(&reasons));
        page.section(message!("warnings"), &page.warnings(&warnings));
        page.section(message!("notes"), &page.prose(report.remarks()));
        page.text
    }

    pub(super) fn ending(&self, console: Console) -> String {
        let (report, mut page) = (self.report, Page { console, text: String::new() });
        if let Some(failure) = &report.failure {
            page.section(message!("where"), &diagnosis::lines(&failure.lines, console));
            page.section(
                message!("fix"),
                &failure.fix.iter().map(|it| diagnosis::fix(it, console)).collect::<String>(),
            );
        }
        if report.compiler_output.is_some() {
            return page.text;
        }
        let footer = console.text(&message!("footer", cases = report.cases, seed = report.seed));
        page.text + &format!("\n{FAINT}{footer}{FAINT:#}\n")
    }

    /// Its row of the table.
    pub fn summary(&self, console: Console) -> [String; 5] {
        let failure = self.report.failure.as_ref();
        let input = failure.map_or("", |failure| failure.input.trim());
        let input = input[..input.floor_char_boundary(25)].replace('\n', " / ");
        let shown = &input[..input.floor_char_boundary(24)];
        let mistake = failure.and_then(|failure| Some(failure.mistake.as_ref()?.title()));
        let line = failure
            .and_then(|it| it.lines.first())
            .map(|it| message!("see-line", line = it.number));
        let warned = self.report.warnings.first().map(|_| message!("see-warning"));
        [
            printable(self.name).into_owned(),
            console.text(&self.verdict()),
            self.report.cases.to_string(),
            printable(shown).into_owned() + if shown.len() < input.len() { "…" } else { "" },
            mistake.or(line).or(warned).map(|message| console.text(&message)).unwrap_or_default(),
        ]
    }
}

/// The summary of several solutions.
pub fn table(rows: Vec<[String; 5]>, console: Console) -> String {
    let titles = [
        message!("solution"),
        message!("verdict"),
        message!("inputs"),
        message!("fails-on"),
        message!("mistake"),
    ];
    format!("\n{}", console.table(titles, rows))
}

/// An input that is shown while its verdict is waited for.
pub fn suspect(name: &str, suspect: &Suspect, console: Console) -> String {
    let Suspect { input, description, command, wait } = suspect;
    let seconds = wait.as_secs_f64().ceil().to_string();
    let waiting = message!("suspect", name = name, input = description.clone(), seconds = seconds);
    let shown = command.as_deref().map_or_else(|| excerpt::plain(input), printable_lines);
    wrapped(&console.text(&waiting)) + &indented(&shown)
}

impl Page {
    fn describe(&mut self, failure: &Failure) {
        let input = match &failure.command {
            Some(command) => self.command(
                message!("input-by-command", input = failure.description.clone()),
                command,
            ),
            None => {
                let cut = (!excerpt::is_whole(&failure.input)).then(|| message!("input-cut"));
                excerpt::plain(&failure.input) + &self.prose(&cut)
            }
        };
        self.section(message!("input"), &input);
        let output = |text: Option<&str>| match (text, &failure.difference) {
            (None, _) => self.prose([&message!("unknown")]),
            (Some(text), _) if text.trim().is_empty() => self.prose([&message!("nothing")]),
            (Some(text), Some(difference)) => excerpt::marked(text, difference.index),
            (Some(text), None) => excerpt::plain(text),
        };
        let (expected, actual) =
            (output(failure.expected.as_deref()), output(Some(&failure.actual)));
        // Of a huge input that takes too much, the outputs say nothing.
        let is_about_output = !matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        if is_about_output || failure.command.is_none() {
            self.section(message!("expected"), &expected);
            self.section(message!("actual"), &actual);
        }
        if !failure.ending.is_empty() {
            let errors = excerpt::plain(&failure.run.error_excerpt().join("\n"));
            self.section(message!("how-it-ended"), &(self.prose(&failure.ending) + &errors));
        }
        if let Some((step, sentences)) = failure.first_difference() {
            self.section(message!("first-difference", step = step), &self.prose(&sentences));
        }
        self.section(message!("what-should-happen"), &self.prose(&failure.steps));
        self.section(message!("mistake"), &self.prose(failure.mistake.iter().map(|it| &it.text)));
        if let Some(nearest) = &failure.nearest {
            let body = self.prose([&nearest.text()]) + &excerpt::plain(&nearest.input);
            self.section(message!("nearest"), &body);
        }
    }

    fn warnings(&self, warnings: &[&Warning]) -> String {
        let text = |warning: &&Warning| {
            let command =
                warning.command.iter().map(|it| self.command(message!("command-for-input"), it));
            self.prose([&warning.text]) + &command.collect::<String>()
        };
        warnings.iter().map(text).collect()
    }

    /// The command is never wrapped, so that it can be copied.
    fn command(&self, lead: Message, command: &str) -> String {
        self.prose([&lead]) + &indented(&printable_lines(command))
    }

    /// Adds a section, unless it has nothing in it.
    fn section(&mut self, title: Message, body: &str) {
        if !body.is_empty() {
            self.text += &self.console.section(&title, body);
        }
    }

    /// Each message from a new line, wrapped to fit under a heading.
    fn prose<'m>(&self, messages: impl IntoIterator<Item = &'m Message>) -> String {
        messages.into_iter().map(|message| wrapped(&self.console.text(message))).collect()
    }
}
