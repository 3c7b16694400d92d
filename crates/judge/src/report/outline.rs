//! What a report says, section by section. The terminal and the page both draw this.

use std::borrow::Cow;
use std::ops::Range;

use turnwise_text::{Message, catalogue, message};

use super::{Attempt, Conclusion, Curve, Failure, Report, Verdict, Warning};
use crate::context::QUOTABLE;
use crate::tuning::size::HUGE_BYTES;
use crate::{Fix, Line};

catalogue!("../../locales/outline");

/// A part of a report, under its own heading.
#[derive(Clone, Debug)]
pub struct Section<'a> {
    /// A name that does not change, such as `expected`.
    pub id: &'static str,
    /// Its heading.
    pub title: Message,
    /// What it holds.
    pub blocks: Vec<Block<'a>>,
}

/// A piece of a [`Section`].
#[derive(Clone, Debug)]
pub enum Block<'a> {
    /// Sentences.
    Prose(Message),
    /// Anyone's text, perhaps with the bytes of a token to mark. An empty token is a missing one.
    Text(Cow<'a, str>, Option<Range<usize>>),
    /// The counterexample, and a few words for it in case it is too long to show.
    Input(&'a str, &'a Message),
    /// A command to copy.
    Command(&'a str),
    /// The lines at fault.
    Lines(&'a [Line]),
    /// A fix.
    Fix(&'a Fix),
    /// Time against size. The sentences beside it say as much.
    Curve(&'a Curve),
}

#[derive(Default)]
struct Outline<'a>(Vec<Section<'a>>);

impl<'a> Outline<'a> {
    /// Adds a section, unless it has nothing in it.
    fn add(
        &mut self,
        id: &'static str,
        title: Message,
        blocks: impl IntoIterator<Item = Block<'a>>,
    ) {
        let blocks = Vec::from_iter(blocks);
        self.0.extend((!blocks.is_empty()).then_some(Section { id, title, blocks }));
    }

    fn add_warnings(&mut self, all: &'a [Warning]) {
        let warnings = |is_decisive| {
            all.iter().filter(move |it| it.is_decisive == is_decisive).flat_map(warning)
        };
        self.add("reasons", message!("reasons"), warnings(true));
        self.add("warnings", message!("warnings"), warnings(false));
    }
}

impl Report {
    /// All that is known before the faulty line is sought. Each stored test's failure has sections
    /// of its own.
    pub fn sections(&self) -> Vec<Section<'_>> {
        let mut outline = Outline::default();
        outline.add(
            "compiler",
            message!("compiler-says"),
            self.compiler_output.as_deref().and_then(text),
        );
        outline.0.extend(
            self.shown().into_iter().filter(|_| self.tests.is_empty()).flat_map(Failure::sections),
        );
        outline.add_warnings(&self.warnings);
        outline.add("notes", message!("notes"), prose(self.remarks()));
        outline.0
    }

    /// The lines at fault, and the fix.
    pub fn diagnosis(&self) -> Vec<Section<'_>> {
        let (mut outline, failure) = (Outline::default(), self.shown());
        let lines = failure.filter(|it| !it.lines.is_empty()).into_iter().flat_map(|it| {
            let is_unfixed = it.was_fix_sought && it.fix.is_none();
            [Block::Lines(&it.lines)]
                .into_iter()
                .chain(is_unfixed.then(|| Block::Prose(message!("no-fix"))))
        });
        outline.add("where", message!("where"), lines);
        outline.add("fix", message!("fix"), failure.and_then(|it| it.fix.as_ref()).map(Block::Fix));
        outline.0
    }

    /// How to repeat the search, if there was one.
    pub fn footer(&self) -> Option<Message> {
        let has_searched = self.compiler_output.is_none() && self.tests.is_empty();
        has_searched.then(|| message!("footer", cases = self.cases, seed = self.seed))
    }
}

impl Failure {
    /// The input, both outputs, and what explains them.
    pub fn sections(&self) -> Vec<Section<'_>> {
        let (mut outline, [of_input, of_expected, of_actual]) =
            (Outline::default(), titles(self.is_call));
        let input = match &self.command {
            Some(command) => vec![
                Block::Prose(message!("input-by-command", input = self.description.clone())),
                Block::Command(command),
            ],
            None => vec![Block::Input(&self.input, &self.description)],
        };
        outline.add("input", of_input, input);
        // Of a huge input that takes too much, the outputs say nothing.
        if self.input.len() <= HUGE_BYTES || !self.verdict.is_measured() {
            let mark = |which: usize| Some(self.marks.as_ref()?[which].clone());
            outline.add("expected", of_expected, [output(self.expected.as_deref(), mark(0))]);
            outline.add("actual", of_actual, [output(Some(&self.actual), mark(1))]);
        }
        if !self.ending.is_empty() {
            let rest = self
                .curve
                .iter()
                .map(Block::Curve)
                .chain(text(self.run.error_excerpt().join("\n")));
            outline.add("ending", message!("how-it-ended"), prose(&self.ending).chain(rest));
        } else if self.is_call {
            outline.add("printed", message!("printed"), text(&*self.run.stderr));
        }
        if let Some((step, sentences)) = self.first_difference() {
            outline.add("difference", message!("first-difference", step = step), prose(&sentences));
        }
        outline.add("rules", message!("what-should-happen"), prose(&self.steps));
        outline.add("mistake", message!("mistake"), prose(self.mistake.iter().map(|it| &it.text)));
        let nearest = self
            .nearest
            .iter()
            .flat_map(|it| [Block::Prose(it.text())].into_iter().chain(text(&*it.input)));
        outline.add("nearest", message!("nearest"), nearest);
        outline.0
    }
}

impl Attempt {
    /// How long it took, and what that shows.
    pub fn summary(&self) -> Vec<Message> {
        let took = message!("took", seconds = format!("{:.2}", self.run.time.as_secs_f64()));
        match self.conclusion() {
            Conclusion::Passed => vec![took, message!("only-this-input")],
            Conclusion::Inconclusive if self.expected.is_none() => {
                vec![took, message!("no-answer-to-compare")]
            }
            Conclusion::Inconclusive => vec![took],
            _ => Vec::new(),
        }
    }

    /// As a report has them.
    pub fn sections(&self) -> Vec<Section<'_>> {
        let (mut outline, [_, of_expected, of_actual]) = (Outline::default(), titles(self.is_call));
        if let Some(failure) = &self.failure {
            outline.0 = failure.sections();
            outline.add("notes", message!("notes"), prose(&failure.hints));
            let lines = Some(&*failure.lines).filter(|it| !it.is_empty());
            outline.add("where", message!("where"), lines.map(Block::Lines));
            return outline.0;
        }
        outline.add(
            "expected",
            of_expected,
            self.expected.as_deref().map(|it| output(Some(it), None)),
        );
        outline.add("actual", of_actual, [output(Some(&self.actual), None)]);
        let title = if self.is_call { message!("printed") } else { message!("error-output") };
        outline.add("printed", title, text(&*self.run.stderr));
        outline.add_warnings(&self.warnings);
        outline.0
    }
}

impl Conclusion {
    /// Its name for people.
    pub fn text(self) -> Message {
        match self {
            Self::Passed => message!("passed"),
            Self::Inconclusive => message!("inconclusive"),
            Self::CompileError => message!("compile-error"),
            Self::Failed(Verdict::WrongAnswer) => message!("wrong-answer"),
            Self::Failed(Verdict::RuntimeError) => message!("runtime-error"),
            Self::Failed(Verdict::TimeLimit) => message!("time-limit"),
            Self::Failed(Verdict::MemoryLimit) => message!("memory-limit"),
            Self::Failed(Verdict::OutputLimit) => message!("output-limit"),
        }
    }
}

fn titles(is_call: bool) -> [Message; 3] {
    match is_call {
        true => [message!("call"), message!("expected-result"), message!("actual-result")],
        false => [message!("input"), message!("expected"), message!("actual")],
    }
}

fn prose<'a, 'm>(
    messages: impl IntoIterator<Item = &'m Message>,
) -> impl Iterator<Item = Block<'a>> {
    messages.into_iter().cloned().map(Block::Prose)
}

fn text<'a>(text: impl Into<Cow<'a, str>>) -> Option<Block<'a>> {
    Some(text.into()).filter(|it| !it.trim().is_empty()).map(|it| Block::Text(it, None))
}

fn output(text: Option<&str>, mark: Option<Range<usize>>) -> Block<'_> {
    match text {
        None => Block::Prose(message!("unknown")),
        Some(text) if text.trim_ascii().is_empty() => Block::Prose(message!("nothing")),
        Some(text) => Block::Text(text.into(), mark),
    }
}

fn warning(warning: &Warning) -> impl Iterator<Item = Block<'_>> {
    let command = warning
        .command
        .iter()
        .flat_map(|it| [Block::Prose(message!("command-for-input")), Block::Command(it)]);
    // A short one stands in the sentence.
    let input = warning.input.as_deref().filter(|it| it.len() > QUOTABLE).and_then(text);
    [Block::Prose(warning.text.clone())].into_iter().chain(input).chain(command)
}
