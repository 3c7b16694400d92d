//! The live page, and the JSON that it draws. `web/app/api.js` and `problem.js` describe that.

use serde_json::{Value, json};
use turnwise_judge::{Attempt, Block, Report, Reveal, Section, Trouble};
use turnwise_problems::{Judge, Problem, Sample, Sizes, TimeBasis};
use turnwise_replay::{Replay, Selection, Words};
use turnwise_text::{Diagnostic, Lang, Message, message, printable};

use crate::report::Page;
use crate::saved::{paragraphs, subject};
use crate::{CATALOGUE, compiler, document, excerpt, replay, report};

/// The editor component, which the script loads as `codemirror.js`.
pub const EDITOR: &str = include_str!("../vendor/codemirror.js");

/// How many of a problem's samples are shown.
const SAMPLES: usize = 3;

/// The document. `walls` says what the sandbox lacks on this system.
pub fn page(
    languages: &[&str],
    preferences: &Value,
    walls: Option<&Message>,
    lang: Lang,
) -> String {
    document::live(
        json!({ "languages": languages, "preferences": preferences, "walls": walls.map(words) }),
        lang,
    )
}

/// What the document loads as `app.js`.
pub fn script() -> String {
    document::live_script()
}

/// A message in both languages, with advice that fits the page.
pub fn words(message: &Message) -> Words {
    Page::Live.say(message)
}

/// A listed problem's title, limits and samples.
pub fn problem(problem: &Problem) -> Value {
    let (definition, subject) = (problem.definition(), subject(problem));
    let seconds = definition.time_limit.as_secs_f64().to_string();
    let limits = message!("limits", seconds = seconds, megabytes = definition.memory_limit);
    let has_time_limit = definition.time_basis != TimeBasis::Assumed;
    // A link of any other kind could run a script.
    let link = definition
        .folder
        .as_ref()
        .and_then(|it| it.link.as_ref())
        .filter(|it| it.starts_with("https://") || it.starts_with("http://"));
    json!({
        "id": problem.id(),
        "title": Words::new(|lang| printable(subject.title.get(lang)).into_owned()),
        "statement": paragraphs(&subject.statement),
        "limits": has_time_limit.then(|| words(&limits)),
        "shape": definition.input.as_ref().map(|it| excerpt::shown(it.source().trim())),
        "link": link,
        "samples": samples(problem),
        "hasReplay": problem.is_built_in(),
        "hasAnswers": problem.has_answers(),
    })
}

/// One of the user's own, with what its file holds beyond the page's fields, if that can be read.
/// `command` checks it in a terminal.
pub fn own_problem(id: &str, problem: Option<&Problem>, command: &str) -> Value {
    json!({
        "id": null,
        "own": id,
        "judges": Judge::ALL.map(|it| json!({ "id": it.rules().id, "name": words(&it.name()) })),
        "command": excerpt::shown(command),
        "statement": problem.map(|it| paragraphs(&subject(it).statement)).unwrap_or_default(),
        "samples": problem.map(samples).unwrap_or_default(),
        "hasReplay": false,
        "hasAnswers": true,
    })
}

fn samples(problem: &Problem) -> &[Sample] {
    let all = &problem.definition().samples;
    &all[..all.len().min(SAMPLES)]
}

/// A report. `has_replay` adds the replay of its counterexample.
pub fn of_report(
    problem: &Problem,
    report: &Report,
    reveal: Reveal,
    has_replay: bool,
    is_final: bool,
) -> Value {
    // Whoever asks for the input alone wants to find the mistake unaided.
    let hides_mistake = reveal == Reveal::Input;
    let recording = report.failure.clone().filter(|_| has_replay).and_then(|mut failure| {
        failure.mistake.take_if(|_| hides_mistake);
        replay::of_failure(problem, &failure)
    });
    let mut view = Page::Live.report("", report);
    view["foldsMistake"] = json!(hides_mistake);
    news(view, recording, is_final)
}

/// The report on a source that does not compile, with the lines that the compiler names.
pub fn of_compile_error(source: &str, output: String, hint: Option<Message>) -> Value {
    let lines = compiler::lines(source, &output);
    let report = Report::of_compile_error(0, output, hint);
    let mut sections = report.sections();
    if !lines.is_empty() {
        sections.push(Section {
            id: "where",
            title: message!("where"),
            blocks: vec![Block::Lines(&lines)],
        });
    }
    let mut view = Page::Live.report("", &report);
    view["sections"] = Page::Live.sections(&sections);
    news(view, None, true)
}

/// A run on the user's own input.
pub fn of_attempt(problem: &Problem, attempt: &Attempt) -> Value {
    let view = json!({
        "verdict": report::verdict(Some(attempt.conclusion())),
        "summary": Page::Live.words(&attempt.summary()),
        "sections": Page::Live.sections(&attempt.sections()),
    });
    let recording = match &attempt.failure {
        Some(failure) => replay::of_failure(problem, failure),
        None => recording(problem, &attempt.input).ok(),
    };
    news(view, recording, true)
}

/// The replay of the user's own input, alone.
pub fn of_input(problem: &Problem, input: &str) -> Result<Value, Diagnostic> {
    Ok(news(Value::Null, Some(recording(problem, input)?), true))
}

/// Why something could not be done.
pub fn refusal(trouble: &Trouble) -> Value {
    Page::Live.refusal(trouble)
}

fn recording(problem: &Problem, input: &str) -> Result<Value, Diagnostic> {
    let task = problem.read(input.into(), Sizes::Judge)?;
    let first = turnwise_replay::Place { case: 1, step: 0 };
    let whole = Replay::new(task.cases(), |case| task.trace(case), Selection::default());
    let replay = whole.or_else(|_| Replay::around(first, task.cases(), task.trace(1)))?;
    Ok(replay::recording(&replay, Some(&task.answer()), None))
}

fn news(report: Value, replay: Option<Value>, is_final: bool) -> Value {
    json!({ "kind": "report", "report": report, "replay": replay, "isFinal": is_final })
}
