//! One line of `--json`.

use serde_json::{Map, Value, json};
use turnwise_judge::{Failure, Verdict};

use super::text::difference;
use super::{Examined, Found};

/// How much of a flood of output is kept.
const FLOOD: usize = 4096;

impl Examined<'_> {
    pub(super) fn to_json(&self) -> Value {
        let (report, failure) = (self.report(), self.failure());
        let (notes, compiler_output) = match &self.found {
            Found::Ran { notes, .. } => (
                notes.iter().chain(failure.iter().flat_map(|failure| &failure.hints)).collect(),
                None,
            ),
            Found::CompileError { output, hint } => (Vec::from_iter(hint), Some(output)),
        };
        let warnings = report.iter().flat_map(|report| &report.warnings);
        let sizes = report.iter().flat_map(|report| &report.sizes);
        let first_difference = self
            .wrong_step()
            .zip(failure.and_then(|failure| failure.difference.as_ref()))
            .map(|(step, found)| {
                let sentences = [difference(found)]
                    .into_iter()
                    .chain(step.sentence)
                    .map(|sentence| sentence.to_string());
                json!({ "step": step.number, "text": sentences.collect::<Vec<_>>().join(" ") })
            });
        json!({
            "solution": self.name,
            "verdict": failure.map_or(if self.passed() { "passed" } else { "compile-error" }, |failure| failure.verdict.id()),
            "cases": report.map_or(0, |report| report.cases),
            "seed": self.seed,
            "input": failure.map(|failure| &failure.input),
            "expected": failure.map(|failure| &failure.expected),
            "actual": failure.map(actual),
            "first_difference": first_difference,
            "mistake": failure.and_then(|failure| failure.mistake.as_ref()).map(|mistake| json!({ "id": mistake.id, "text": mistake.text.to_string() })),
            "nearest_passing_input": failure.and_then(|failure| failure.nearest.as_ref()).map(|nearest| &nearest.input),
            "sizes": sizes.map(|(name, range)| (name.clone(), json!([range.start(), range.end()]))).collect::<Map<_, _>>(),
            "warnings": warnings.map(|warning| json!({ "id": warning.id, "text": warning.text.to_string() })).collect::<Value>(),
            "notes": notes.iter().map(ToString::to_string).collect::<Value>(),
            "error_output": failure.map(|failure| failure.run.error_excerpt().join("\n")).filter(|text| !text.is_empty()),
            "compiler_output": compiler_output,
        })
    }
}

fn actual(failure: &Failure) -> String {
    let stdout = &failure.run.stdout;
    let kept = if failure.verdict == Verdict::OutputLimit { FLOOD } else { usize::MAX };
    String::from_utf8_lossy(&stdout[..stdout.len().min(kept)]).into_owned()
}
