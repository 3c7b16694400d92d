//! `turnwise stress`: `check`, for a problem that the command line describes.

use std::path::PathBuf;

use turnwise_judge::needs_a_shape;
use turnwise_problems::{Definition, Problem};
use turnwise_runner::{Source, Wanted, quote};
use turnwise_text::{Diagnostic, message};

use super::CATALOGUE;
use super::check::search;
use crate::cli::Stress;
use crate::console::Console;
use crate::failure::Outcome;
use crate::given::{compare_as, helper, shape, shape_example};

pub fn run(options: &Stress, console: Console) -> Outcome {
    if options.input.is_none() && options.generator.is_none() && options.validator.is_none() {
        let references = options.search.against.iter().map(PathBuf::from);
        let sources = options.solutions.iter().take(1).cloned().chain(references).map(Source::file);
        let functions = Vec::from_iter(sources.filter_map(|it| it.function(&Wanted::default())));
        let error = Diagnostic::from(message!("no-inputs-given")).with_help(shape_example());
        return Err(needs_a_shape(&functions).map_or(error.into(), Into::into));
    }
    let load = || {
        let mut definition = Definition {
            input: options.input.as_deref().map(|text| shape(text, console)).transpose()?,
            validator: options.validator.as_deref().map(helper),
            generator: options.generator.as_deref().map(helper),
            ..Definition::of_unknown_judge()
        };
        compare_as(&options.comparing, &mut definition);
        let file = options.input.iter().map(PathBuf::from).filter(|it| it.is_file());
        Ok((Problem::custom(String::new(), definition), file.collect()))
    };
    let inputs = match &options.input {
        Some(shape) => format!("--input {}", quote(shape)),
        None => format!("--validator {}", quote(options.validator.as_deref().unwrap_or_default())),
    };
    search(&load, inputs, &options.solutions, &options.search, console)
}
