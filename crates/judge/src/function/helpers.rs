//! Validators and generators that are functions of a solution's arguments.

use std::sync::Arc;

use turnwise_problems::Definition;
use turnwise_runner::Function;
use turnwise_shape::Shape;
use turnwise_text::message;

use super::Caller;
use crate::compare::readable;
use crate::{CATALOGUE, Trouble, notation};

impl Caller {
    /// It may take only some of the shape's names. For a class, it takes the two lists of an input.
    pub fn of_validator(
        function: &Function,
        problem: &Definition,
        reference: Option<&Arc<Self>>,
    ) -> Result<Self, Trouble> {
        let parameters = &function.parameters;
        if let Some(class) = reference.filter(|it| it.is_class()) {
            let two =
                parameters.get(..2).filter(|_| parameters[2..].iter().all(|it| it.is_optional));
            let two = two.ok_or(message!("class-validator", signature = &function.signature))?;
            return Ok(Self {
                validates: Some(Arc::clone(class)),
                ..Self::plain(function, two.into())
            });
        }
        // The reference gives the types, and the order for names that the shape does not have.
        let names = || parameters.iter().map(|it| &*it.name);
        let is_in_shape = |name| problem.input.iter().flat_map(Shape::names).any(|it| it == name);
        let is_twin = |it: &Self| {
            let is_theirs = |name| it.parameters.iter().any(|it| it.name == name);
            it.parameters.len() == parameters.len() && names().all(is_theirs)
        };
        let guide =
            reference.map(Arc::as_ref).filter(|it| is_twin(it) || !names().all(is_in_shape));
        let caller = Self::new(function, problem, guide)?;
        Ok(Self { changed: None, are_nodes: false, ..caller })
    }

    /// It takes a seed, or nothing.
    pub fn of_generator(function: &Function) -> Result<Self, Trouble> {
        let parameters = &function.parameters;
        match parameters.iter().skip(1).all(|it| it.is_optional) {
            true => Ok(Self::plain(function, parameters.iter().take(1).cloned().collect())),
            false => Err(message!("generator-parameters", signature = &function.signature).into()),
        }
    }

    /// Whether it can only refuse by throwing.
    fn returns_nothing(&self) -> bool {
        !matches!(self.function.result, turnwise_runner::Returns::Value(_))
    }
}

/// Whether what a validator has returned, for any of an input's calls, is false in its language.
pub fn is_refusal(validator: &Caller, output: &[u8]) -> bool {
    const FALSE: [&str; 6] = ["false", "0", "null", "undefined", "[]", "\"\""];
    !validator.returns_nothing() && readable(output).lines().any(|it| FALSE.contains(&it))
}

/// The input for what a generator has returned: the one argument, or a list of them all. With no
/// function to take them, they are the shape's names in order.
pub fn generated_arguments(
    result: &str,
    taker: Option<&Caller>,
    shape: Option<&Shape>,
) -> Result<String, Trouble> {
    let count = match taker {
        Some(taker) if taker.is_class() => 2,
        Some(taker) => taker.parameters.len(),
        None => shape.map_or(0, |it| it.outer_names().len()),
    };
    let result = result.trim();
    let inner = result.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let written = inner.filter(|_| count != 1).unwrap_or(result);
    let misfit = |error| Trouble::from(error).within(message!("the-generator"));
    if let Some(taker) = taker {
        return Ok(taker.text_of(taker.written_arguments(written).map_err(misfit)?));
    }
    let binding = shape.and_then(|it| it.bind(&it.outer_names()).ok());
    let binding = binding.ok_or(message!("generator-needs-shape"))?;
    Ok(binding.text(&notation::arguments(written).map_err(misfit)?))
}
