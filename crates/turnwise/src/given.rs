//! A problem and its search, from what the user has typed on the command line or the page.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use turnwise_problems::{Definition, Helper, Problem};
use turnwise_shape::{Recipe, Shape};
use turnwise_text::{Diagnostic, Message, catalogue, message};

use crate::cli::CompareOptions;
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::source::Source;

catalogue!("../locales/given");

pub fn compare_as(options: &CompareOptions, problem: &mut Definition) {
    problem.tolerance = options.tolerance.or(problem.tolerance);
    problem.ignore_case |= options.ignore_case;
    problem.checker = options.checker.as_deref().map(helper).or(problem.checker.take());
}

/// The text of a shape, or the file that holds it.
pub fn shape(argument: &str, console: Console) -> Outcome<Shape> {
    let path = Path::new(argument);
    if path.is_file() && path.extension().is_some_and(|extension| extension == "toml") {
        return Err(message!("problem-as-shape", name = argument).into());
    }
    // Every shape with a name in it has a colon, and a path has one only after a drive letter.
    if path.exists() || !argument.contains([':', ' ', '\n']) && !argument.is_empty() {
        return Source::open(Some(path), console)?.read_whole(1 << 20, parse_shape);
    }
    parse_shape(argument).map_err(|diagnostic| Failure::in_file("--input", diagnostic))
}

/// A shape that allows no input is refused here, where the message can say where it came from.
pub fn parse_shape(text: &str) -> Result<Shape, Diagnostic> {
    // A saved input, such as `0011`, would read as a shape with that one input.
    let has_no_names = !text.contains([':', '{']);
    let help = has_no_names.then(shape_example);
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

pub fn shape_example() -> Message {
    message!("shape-example")
}

/// A file, or else a command. A single word with an extension is a file even if it is missing.
pub fn helper(argument: &str) -> Helper {
    let path = Path::new(argument);
    match path.is_file() || (!argument.contains(' ') && path.extension().is_some()) {
        true => Helper::File(path.to_owned()),
        false => Helper::Command(argument.to_owned()),
    }
}

pub fn require_reference(problem: &Problem) -> Result<(), Message> {
    match (&problem.definition().reference, &problem.definition().folder) {
        (Some(_), _) => Ok(()),
        (None, Some(folder)) => {
            Err(message!("folder-has-no-reference", folder = folder.path.as_path()))
        }
        (None, None) => Err(message!("no-reference")),
    }
}

/// A new seed is kept short, for people to type.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000)
}
