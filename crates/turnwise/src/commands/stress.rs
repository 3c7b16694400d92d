//! `turnwise stress`: `check`, for a problem that the command line describes.

use std::path::Path;

use turnwise_problems::{Definition, Helper, Judge, Problem};
use turnwise_runner::quote;
use turnwise_shape::{Recipe, Shape};
use turnwise_text::{Diagnostic, message};

use super::CATALOGUE;
use super::check::{examine_all, matching};
use crate::cli::Stress;
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::source::Source;

pub fn run(options: &Stress, console: Console) -> Outcome {
    let definition = Definition {
        input: options.input.as_deref().map(|text| shape(text, console)).transpose()?,
        judge: Judge::Unknown,
        // The judge is not known: Baekjoon starts the first, and SW Expert Academy the second.
        java_classes: ["Main", "Solution"].map(String::from).into(),
        tolerance: options.tolerance,
        ignore_case: options.ignore_case,
        reference: Some(helper(&options.against)),
        checker: options.checker.as_deref().map(helper),
        validator: options.validator.as_deref().map(helper),
        generator: options.generator.as_deref().map(helper),
        ..Definition::default()
    };
    let inputs = match &options.input {
        Some(shape) => format!("--input {}", quote(shape)),
        None => format!("--validator {}", quote(options.validator.as_deref().unwrap_or_default())),
    };
    examine_all(
        &Problem::custom(String::new(), definition),
        &inputs,
        &matching(&options.solutions),
        &options.search,
        None,
        console,
    )
}

/// The text of a shape, or the file that holds it.
pub fn shape(argument: &str, console: Console) -> Outcome<Shape> {
    let path = Path::new(argument);
    if path.is_file() && path.extension().is_some_and(|extension| extension == "toml") {
        return Err(message!("problem-as-shape", name = argument).into());
    }
    // Every shape with a name in it has a colon, and a path has one only after a drive letter.
    if path.exists() || !argument.contains([':', ' ', '\n']) && !argument.is_empty() {
        return Source::open(Some(path), console)?.read_whole(1 << 20, parse);
    }
    parse(argument).map_err(|diagnostic| Failure::in_file("--input", diagnostic))
}

/// A shape that allows no input is refused here, where the message can say where it came from.
fn parse(text: &str) -> Result<Shape, Diagnostic> {
    // A saved input, such as `0011`, would read as a shape with that one input.
    let has_no_names = !text.contains([':', '{']);
    let help = has_no_names.then(|| message!("shape-example"));
    let shape = Shape::parse(text).map_err(|error| error.with_help(help.clone()))?;
    if has_no_names {
        return Err(Diagnostic::from(message!("input-as-shape")).with_help(help));
    }
    shape.likely_slip().cloned().map_or(Ok(()), Err)?;
    if shape.simplest(100).is_empty() {
        shape.generate(Recipe::Varied, 1, 0)?;
    }
    Ok(shape)
}

/// A file, or else a command. A single word with an extension is a file even if it is missing.
pub fn helper(argument: &str) -> Helper {
    let path = Path::new(argument);
    match path.is_file() || (!argument.contains(' ') && path.extension().is_some()) {
        true => Helper::File(path.to_owned()),
        false => Helper::Command(argument.to_owned()),
    }
}
