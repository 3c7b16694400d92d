//! Reading the page's fields, so that an error points at the field and not into a file.

use std::time::Duration;

use turnwise_judge::{Trouble, needs_a_shape};
use turnwise_problems::{Helper, Problem};
use turnwise_runner::{Source, Wanted};
use turnwise_shape::Shape;
use turnwise_text::{Message, message};

use super::CATALOGUE;
use super::draft::{Draft, Field, Typed};
use super::store::ProblemFile;
use crate::cli;
use crate::given::parse_shape;

/// An own problem. One that is to be searched must be whole, and is read as `check` reads it.
pub fn problem(file: &ProblemFile, is_searched: bool) -> Result<Problem, Trouble> {
    let fields = file.fields();
    let has_shape = shape(&fields)?.is_some();
    time_limit(&fields)?;
    let tolerance = fields.filled(Field::Tolerance).map(cli::tolerance).transpose();
    tolerance.map_err(|fault| in_field(message!("tolerance"), fault))?;
    let unfinished = file.unfinished_problem()?;
    let definition = unfinished.definition();
    let is_emptied = file.takes(Field::Reference) && fields.filled(Field::Reference).is_none();
    if !is_searched {
        let mut problem = unfinished;
        problem.definition_mut().reference.take_if(|_| is_emptied);
        Ok(problem)
    } else if definition.reference.is_none() || is_emptied {
        Err(message!("no-reference-typed").into())
    } else if has_shape
        || definition.input.is_some()
        || file.has("generator")
        || file.has("validator")
    {
        file.problem()
    } else {
        Err(starter_shape(&fields).unwrap_or(message!("no-shape-typed").into()))
    }
}

pub fn shape(draft: &Draft) -> Result<Option<Shape>, Trouble> {
    let shape = draft.filled(Field::Shape).map(|_| parse_shape(draft.get(Field::Shape).text()));
    shape
        .transpose()
        .map_err(|error| Trouble { origin: Some(message!("the-shape")), ..error.into() })
}

/// That a shape is missing, with one to begin from if the solution or the reference is a function.
pub fn starter_shape(draft: &Draft) -> Option<Trouble> {
    let function = |field| source(&draft.get(field)).function(&Wanted::default());
    let functions =
        Vec::from_iter([Field::Solution, Field::Reference].into_iter().filter_map(function));
    Some(Trouble { diagnostic: message!("no-shape-typed").into(), ..needs_a_shape(&functions)? })
}

pub fn time_limit(draft: &Draft) -> Result<Option<Duration>, Message> {
    let limit = draft.filled(Field::TimeLimit).map(cli::time_limit).transpose();
    limit.map_err(|fault| in_field(message!("time-limit"), fault))
}

pub fn source(code: &Typed) -> Source {
    Source::Text { language: code.language().into(), code: code.text().into() }
}

pub fn reference(draft: &Draft) -> Option<Helper> {
    let typed = draft.filled(Field::Reference).map(|_| draft.get(Field::Reference))?;
    Some(Helper::Code { language: typed.language().into(), code: typed.text().into() })
}

fn in_field(field: Message, fault: Message) -> Message {
    message!("in-field", field = field, fault = fault)
}
