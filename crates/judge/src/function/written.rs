//! Inputs as people write them: `f([1, 2], 3)`, or for a class the names of its calls on one line and
//! their arguments on the next.

use turnwise_runner::Site;
use turnwise_shape::{Case, Value};
use turnwise_text::{Diagnostic, message};

use super::{Caller, class};
use crate::input::{Input, calls_in};
use crate::{CATALOGUE, Trouble, notation};

impl Caller {
    pub(super) fn written_arguments(&self, call: &str) -> Result<Vec<Value>, Diagnostic> {
        let mut values = notation::arguments(call)?;
        let mut calls = None;
        if self.is_class() {
            let (own, rest) = self.of_two_lists(&values).ok_or(message!("class-example"))?;
            (values, calls) = (own, Some(rest));
        }
        let least =
            self.parameters.iter().filter(|it| !it.is_optional || self.binding.is_some()).count();
        // A class's calls come after all of its constructor's arguments.
        let least = if self.is_class() { self.parameters.len() } else { least };
        if !(least..=self.parameters.len()).contains(&values.len()) {
            let signature = &self.function.signature;
            let error = message!("argument-count", count = values.len(), signature = signature);
            let help = (!self.is_class()).then(|| message!("call-example"));
            return Err(Diagnostic::from(error).with_help(help));
        }
        values.extend(calls);
        Ok(values)
    }

    /// The constructor's arguments, and the calls.
    fn of_two_lists(&self, values: &[Value]) -> Option<(Vec<Value>, Value)> {
        let [Value::List(names), Value::List(arguments)] = values else { return None };
        let is_whole =
            names.len() == arguments.len() && names.iter().all(|it| matches!(it, Value::Text(_)));
        let call = |(name, arguments): (&Value, &Value)| {
            // LeetCode's older statements write `[null]` for no arguments.
            let arguments =
                if arguments.items() == [Value::Null] { &[] } else { arguments.items() };
            Value::List([name].into_iter().chain(arguments).cloned().collect())
        };
        let calls = names.iter().zip(arguments).skip(1).map(call).collect();
        Some((arguments.first().filter(|_| is_whole)?.items().to_vec(), Value::List(calls)))
    }

    /// For a class, its arguments become the two lists.
    pub(super) fn as_written(&self, mut values: Vec<Value>) -> Vec<Value> {
        let Some(calls) = values.pop_if(|_| self.is_class()) else { return values };
        let calls = calls.items().iter().map(class::split);
        let all = [(self.name(), &values[..])].into_iter().chain(calls);
        let (names, arguments): (Vec<_>, Vec<_>) =
            all.map(|(name, it)| (Value::Text(name.into()), Value::List(it.into()))).unzip();
        vec![Value::List(names.into()), Value::List(arguments.into())]
    }

    /// Each call of a text that has several, one after another. Any other text is one call.
    pub fn written_calls(&self, text: &str) -> Vec<String> {
        let lines = Vec::from_iter(text.lines().map(str::trim).filter(|it| !it.is_empty()));
        let starts_call = |line: &str| match (self.is_class(), line.split_once('(')) {
            (true, _) => {
                line.split('"').nth(1) == lines[0].split('"').nth(1) && line.starts_with("[\"")
            }
            (false, Some((name, _))) => {
                !name.is_empty()
                    && name.chars().all(|it| it.is_alphanumeric() || it == '_')
                    && line.ends_with(')')
            }
            (false, None) => false,
        };
        let calls = lines.chunks(if self.is_class() { 2 } else { 1 });
        match calls.len() > 1 && calls.clone().all(|it| starts_call(it[0])) {
            true => calls.map(|it| it.join("\n") + "\n").collect(),
            false => vec![text.to_owned()],
        }
    }

    /// A text as an input that no shape is asked about, if it can be passed.
    pub fn written_input(&self, text: &str) -> Result<Input, Trouble> {
        let calls = Vec::from_iter(self.written_calls(text).into_iter().map(Case::shapeless));
        calls.iter().try_for_each(|it| self.arguments(&it.text).map(drop))?;
        Ok(Input::of_calls(&calls))
    }

    /// The shape's text for a call.
    pub fn laid_out(&self, call: &str) -> Option<Result<String, Diagnostic>> {
        let binding = self.binding.as_ref()?;
        Some(self.written_arguments(call).map(|values| binding.text(&values)))
    }

    /// The input that has these arguments, as the shape lays it out if there is one.
    pub(super) fn text_of(&self, values: Vec<Value>) -> String {
        self.binding.as_ref().map_or_else(|| self.written(values.clone()), |it| it.text(&values))
    }

    /// Such as `solution([3, 1], 2)`, on a line for each call.
    pub fn call(&self, input: &str) -> String {
        let one = |it: &str| self.arguments(it).map_or(it.to_owned(), |it| self.written(it));
        calls_in(input).map(one).collect()
    }

    fn written(&self, values: Vec<Value>) -> String {
        match self.is_class() {
            true => self.as_written(values).iter().map(|it| format!("{it}\n")).collect(),
            false => self.spelt(self.name(), &values) + "\n",
        }
    }

    pub(super) fn spelt(&self, name: &str, values: &[Value]) -> String {
        let each = values.iter().map(|value| self.as_its_site_writes(&value.to_string()));
        format!("{name}({})", each.collect::<Vec<_>>().join(", "))
    }

    /// For a value in JSON with no spaces.
    pub fn as_its_site_writes(&self, value: &str) -> String {
        match self.function.site {
            Site::Programmers => notation::spaced(value),
            Site::LeetCode => value.to_owned(),
        }
    }
}
