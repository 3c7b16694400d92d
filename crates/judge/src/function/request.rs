//! What a harness reads. The runner's `build/harness/mod.rs` has the format.

use std::fmt::{self, Write};

use turnwise_runner::Parameter;
use turnwise_shape::Value;

use super::Caller;
use super::class::{self, Method};
use crate::Trouble;
use crate::compare::readable;
use crate::input::calls_in;
use crate::notation::items;

const FITS: &str = "a string takes anything";

/// An argument, with its lists and trees marked as such.
struct Tagged<'a>(&'a Value, Option<&'a Parameter>);

impl fmt::Display for Tagged<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn write(f: &mut fmt::Formatter, value: &Value, lists: usize, tag: &str) -> fmt::Result {
            if lists == 0 {
                return write!(f, "{{\"{tag}\":{value}}}");
            }
            f.write_char('[')?;
            for (index, item) in value.items().iter().enumerate() {
                f.write_str(if index == 0 { "" } else { "," })?;
                write(f, item, lists - 1, tag)?;
            }
            f.write_char(']')
        }
        match self.1.and_then(|it| it.declared.as_ref()).filter(|it| it.scalar.is_node()) {
            Some(it) => write(f, self.0, it.dimensions, &format!("{:?}", it.scalar)),
            None => self.0.fmt(f),
        }
    }
}

impl Caller {
    /// The `answer` matters only if it [needs one](Self::needs_answer).
    pub fn request(&self, input: &str, answer: Option<&[u8]>) -> Result<String, Trouble> {
        self.request_with(
            input,
            &readable(answer.filter(|_| self.needs_answer()).unwrap_or_default()),
            0,
        )
    }

    /// The seed must not be 0.
    pub fn seeded_request(&self, input: &str, seed: u64) -> Result<String, Trouble> {
        self.request_with(input, "", seed)
    }

    fn request_with(&self, input: &str, answer: &str, seed: u64) -> Result<String, Trouble> {
        let (mut answers, mut text) = (answer.splitn(calls_in(input).count(), '\n'), String::new());
        for call in calls_in(input) {
            text += if text.is_empty() { "" } else { "\n" };
            text += &self.header(seed, answers.next().unwrap_or_default());
            let mut values = self.arguments(call)?;
            let calls = values.pop_if(|_| self.is_class());
            for (place, value) in values.iter().enumerate() {
                writeln!(text, "{}", Tagged(value, self.parameters.get(place))).expect(FITS);
            }
            calls.iter().try_for_each(|it| self.add_calls(it.items(), &mut text))?;
        }
        Ok(text)
    }

    /// For a generator.
    pub fn request_for_seed(&self, seed: u64) -> String {
        let argument = self.parameters.first().map(|_| format!("{seed}\n"));
        // To a harness, 0 is no seed.
        self.header(seed + 1, "") + &argument.unwrap_or_default()
    }

    fn header(&self, seed: u64, answer: &str) -> String {
        let changed = self.changed.map_or("-1".into(), |place| place.to_string());
        let [are_nodes, surveys] = [self.are_nodes, self.surveys].map(u8::from);
        let has_rows = self.function.result_type().is_some_and(|it| it.dimensions > 1);
        let lengths =
            lengths(answer.trim(), has_rows).into_iter().map(|it| Value::Integer(it as i64));
        format!("[{changed},{are_nodes},{surveys},{seed},{}]\n", Value::List(lengths.collect()))
    }

    fn add_calls(&self, calls: &[Value], text: &mut String) -> Result<(), Trouble> {
        let names = self.function.methods.iter().map(|it| Value::Text(it.name.as_str().into()));
        write!(text, "{}\n[", Value::List(names.collect())).expect(FITS);
        let start =
            |(place, it): (usize, &Method)| format!("[{place},{}", u8::from(it.keeps_result));
        let starts = Vec::from_iter(self.methods.iter().enumerate().map(start));
        for (index, (name, arguments)) in calls.iter().map(class::split).enumerate() {
            let place = self.place_of(name, arguments.len())?;
            text.extend([if index == 0 { "" } else { "," }, &starts[place]]);
            for (value, parameter) in arguments.iter().zip(&self.methods[place].parameters) {
                write!(text, ",{}", Tagged(value, Some(parameter))).expect(FITS);
            }
            text.push(']');
        }
        *text += "]\n";
        Ok(())
    }
}

/// For each item of an answer, how many it holds. A whole program prints a row on each line.
fn lengths(answer: &str, has_rows: bool) -> Vec<usize> {
    match (answer.starts_with('['), has_rows) {
        (true, _) => items(answer).into_iter().map(|it| items(&answer[it]).len()).collect(),
        (false, true) => answer.lines().map(|it| it.split_whitespace().count()).collect(),
        (false, false) => vec![0; answer.split_whitespace().count()],
    }
}

#[test]
fn an_answer_gives_its_lengths_however_it_is_written() {
    assert_eq!(lengths("[[1, 2],\n [\"a]\"], []]", true), [2, 1, 0]);
    assert_eq!(lengths("1 2\n3", true), [2, 1]);
    assert_eq!(lengths("a b\nc", false).len(), 3);
    assert!(lengths("[]", false).is_empty() && lengths("", true).is_empty());
}
