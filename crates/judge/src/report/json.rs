//! A report as data. Its sentences are in English. `docs/check.md` describes the fields.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use turnwise_problems::stored::LeftOut;
use turnwise_text::Message;

use super::{Report, Tested, Warning};
use crate::Fix;

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (failure, coverage) = (self.shown(), &self.coverage);
        let ranges =
            self.sizes.iter().map(|(name, it)| (name.clone(), json!([it.start(), it.end()])));
        let difference = failure.and_then(|failure| failure.first_difference());
        let mistake = failure.and_then(|failure| failure.mistake.as_ref());
        let lines = failure.iter().flat_map(|failure| &failure.lines);
        let errors = failure.map(|failure| failure.run.error_excerpt().join("\n"));
        let mut fields = json!({
            "verdict": self.conclusion().id(),
            "cases": self.cases,
            "seed": self.seed,
            "input": failure.map(|failure| &failure.input),
            "input_command": failure.and_then(|failure| failure.command.as_ref()),
            "expected": failure.and_then(|failure| failure.expected.as_ref()),
            "actual": failure.map(|failure| &failure.actual),
            "how_it_ended": failure.and_then(|failure| prose(&failure.ending)),
            "first_difference": difference.map(|(step, text)| json!({ "step": step, "text": prose(&text) })),
            "what_should_happen": failure.and_then(|failure| prose(&failure.steps)),
            "lines": lines.map(|it| json!({ "line": it.number, "text": it.text.to_string() })).collect::<Value>(),
            "fix": failure.and_then(|failure| failure.fix.as_ref()).map(fix),
            "mistake": mistake.map(|it| json!({ "id": it.id, "text": it.text.to_string() })),
            "nearest_passing_input": failure.and_then(|it| Some(&it.nearest.as_ref()?.input)),
            "sizes": ranges.collect::<Map<_, _>>(),
            "coverage": {
                "inputs": coverage.inputs,
                "compared": coverage.compared,
                "answers": coverage.answers,
                "largest": sizes(&coverage.largest),
                "largest_compared": sizes(&coverage.largest_compared),
                "longest_bytes": coverage.longest_bytes,
                "capped": coverage.is_capped,
                "exhaustive": coverage.is_exhaustive,
                "text": prose(&self.summary()),
            },
            "limits": self.compiler_output.is_none().then(|| json!({
                "seconds": self.allowed.time.as_secs_f64(),
                "megabytes": self.allowed.memory_limit >> 20,
                "assumed": self.allowed.is_time_assumed,
            })),
            "warnings": self.warnings.iter().map(warning).collect::<Value>(),
            "notes": self.remarks().map(Message::to_string).collect::<Value>(),
            "error_output": errors.filter(|text| !text.is_empty()),
            "compiler_output": self.compiler_output,
        });
        if !self.tests.is_empty() {
            fields["tests"] = self.tests.iter().map(test).collect();
            fields["seed"] = Value::Null;
        }
        if !self.left_out.is_empty() {
            let one = |it: &LeftOut| json!({ "name": it.name, "reason": it.reason.text().to_string(), "decisive": !it.reason.is_sure() });
            fields["left_out"] = self.left_out.iter().map(one).collect();
        }
        fields.serialize(serializer)
    }
}

fn test(Tested { name, time, has_answer, failure }: &Tested) -> Value {
    let failure = failure.as_ref();
    json!({
        "name": name,
        "verdict": failure.map_or(if *has_answer { "passed" } else { "inconclusive" }, |it| it.verdict.id()),
        "seconds": time.as_secs_f64(),
        "input": failure.map(|it| &it.input),
        "expected": failure.and_then(|it| it.expected.as_ref()),
        "actual": failure.map(|it| &it.actual),
        "how_it_ended": failure.and_then(|it| prose(&it.ending)),
    })
}

fn fix(Fix { whole, source, tested, .. }: &Fix) -> Value {
    let (before, after) = (whole.before.join("\n"), whole.after.join("\n"));
    json!({ "line": whole.line, "before": before, "after": after, "source": source, "tested": prose(tested) })
}

fn warning(Warning { id, text, input, command, is_decisive, .. }: &Warning) -> Value {
    json!({ "id": id, "text": text.to_string(), "decisive": is_decisive, "input": input, "input_command": command })
}

fn sizes(inputs: &[Vec<(String, i64)>]) -> Value {
    let object = |sizes: &Vec<_>| sizes.iter().cloned().collect::<Value>();
    inputs.iter().map(object).collect()
}

fn prose(sentences: &[Message]) -> Option<String> {
    let text = sentences.iter().map(Message::to_string).collect::<Vec<_>>().join(" ");
    (!text.is_empty()).then_some(text)
}
