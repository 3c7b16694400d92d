//! The stages of a diagnosis, in their order.

use std::collections::{HashMap, HashSet};

use turnwise_runner::Ending;
use turnwise_syntax::{Function, Language};
use turnwise_text::{Message, message};

use crate::corpus::{Corpus, Entry};
use crate::edits::Hints;
use crate::locate::{crash, hot, printing};
use crate::program::{Program, parse};
use crate::screen::Standing;
use crate::search::{Found, Search, evidence};
use crate::tuning::MOST_LINES;
use crate::tuning::evidence::LEAST_SCORE;
use crate::{CATALOGUE, Diagnosis, Fix, Lab, Line, Test, second};

/// How many of the words in right outputs a string may become.
const MOST_WORDS: usize = 4;

/// A solution that has failed.
#[derive(Debug)]
pub struct Subject<'a> {
    /// As judges name it.
    pub language: &'a str,
    /// The user's file.
    pub source: &'a str,
    /// The input that it fails on.
    pub counterexample: Test,
    /// How that run ended.
    pub ending: Ending,
    /// The user's lines in its stack trace, the innermost first.
    pub trace: Vec<usize>,
    /// What a site calls, if it is no whole program. No print can then be at fault.
    pub function: Option<&'a Function>,
    /// Whether edits of it can be run, and told apart.
    pub is_editable: bool,
    /// The limits of the input's sizes.
    pub limits: Vec<i64>,
}

impl Subject<'_> {
    fn is_slow(&self) -> bool {
        matches!(self.ending, Ending::OutOfTime | Ending::OutOfWallTime)
    }
}

/// Finds the lines at fault and, if the lab has a verifier, a fix. It takes up to [`TIME`](crate::TIME).
pub fn diagnose(subject: &Subject, lab: &mut Lab) -> Diagnosis {
    let (mut diagnosis, mut lines) = (Diagnosis::default(), Vec::new());
    let tree = Language::named(subject.language)
        .and_then(|language| parse(language, subject.source, subject.function));
    let tree = tree.filter(|_| subject.is_editable && subject.ending != Ending::OutOfMemory);
    let mut corpus = tree
        .as_ref()
        .and_then(|tree| Corpus::start(lab, tree, &subject.counterexample, subject.is_slow()));
    corpus.iter_mut().for_each(|corpus| corpus.gather(lab));
    // The checked build has been compiling meanwhile.
    lines.extend(lab.benches[0].findings());
    if let Some((tree, corpus)) = tree.zip(corpus) {
        edit(
            subject,
            &Program::new(&tree, subject.function),
            corpus,
            lab,
            &mut lines,
            &mut diagnosis,
        );
    }
    lines.extend(
        subject.trace.first().filter(|_| lines.is_empty()).map(|&line| (line, message!("crashes"))),
    );
    let mut seen = HashSet::new();
    let lines = lines.into_iter().filter(|it| seen.insert(it.0)).take(MOST_LINES);
    Diagnosis {
        lines: lines.map(|(number, text)| Line::new(subject.source, number, text)).collect(),
        ..diagnosis
    }
}

fn edit(
    subject: &Subject,
    program: &Program,
    corpus: Corpus,
    lab: &mut Lab,
    lines: &mut Vec<(usize, Message)>,
    diagnosis: &mut Diagnosis,
) {
    if subject.is_slow() {
        lines.extend(hot::line(program.tree, &corpus.entries[0].hits));
    } else if subject.ending.is_exit() && subject.ending != Ending::Finished {
        put_crash_first(subject, program, &corpus.entries[0], lab, lines);
    }
    let (hints, known) = (hints(subject, &corpus), Vec::from_iter(lines.iter().map(|it| it.0)));
    let mut search = Search::new((program, subject.source), corpus, &hints, &known);
    let mut found = search.run(lab);
    if let Found::Nothing = found {
        found = second::search(&mut search, lab);
    }
    (diagnosis.candidates, diagnosis.screening) = search.effort;
    // Beside an edit that passes every test, one that mends only some would mislead.
    let least = if search.best().is_some() { Standing::Plausible } else { Standing::Partial };
    let mut ranked = evidence::ranked(&search);
    ranked.retain(|it| it.standing >= least && it.score >= LEAST_SCORE);
    lines.extend(ranked.into_iter().map(|it| (it.line, it.text)));
    lines.extend(
        (lines.is_empty() && subject.function.is_none()).then(|| printing::line(&search)).flatten(),
    );
    if let Found::Fix(source, tested) = found {
        diagnosis.fix = Some(Fix::new(subject.source, source, tested));
    }
}

/// The line is the stack trace's, or else a checked build's, or else the last that the probes saw.
fn put_crash_first(
    subject: &Subject,
    program: &Program,
    probed: &Entry,
    lab: &mut Lab,
    lines: &mut Vec<(usize, Message)>,
) {
    let last = probed.hits.last.filter(|_| probed.ending != Ending::Finished);
    let (checked, last) =
        (lines.first().map(|it| it.0), last.map(|it| program.tree.node(it).line()));
    let Some(line) = crash::line(program, &subject.trace).or(checked).or(last) else { return };
    let finding = lines.extract_if(.., |it| it.0 == line).next();
    let what = finding.map_or(message!("crashes"), |it| it.1);
    let text = match crash::values(&mut *lab.benches[0], program, line, &subject.counterexample) {
        Ok(Some(values)) => message!("with-values", what = what, values = values),
        _ => what,
    };
    lines.insert(0, (line, text));
}

fn hints(subject: &Subject, corpus: &Corpus) -> Hints {
    let answers =
        corpus.entries.iter().filter_map(|it| str::from_utf8(it.test.answer.as_ref()?).ok());
    let mut words = Vec::<String>::new();
    let mut counts = HashMap::<&str, usize>::new();
    for word in answers
        .flat_map(|it| it.lines().take(2))
        .map(|it| it.trim().trim_matches('"'))
        .filter(|it| it.contains(char::is_alphabetic))
    {
        // A word that answers three inputs, such as "YES", is fixed by the problem and not copied
        // from the input.
        let count = counts.entry(word).or_default();
        *count += 1;
        words.extend(
            (*count == 3.min(corpus.entries.len()) && !word.contains('\\'))
                .then(|| word.to_owned()),
        );
    }
    words.truncate(MOST_WORDS);
    Hints { limits: subject.limits.clone(), words }
}
