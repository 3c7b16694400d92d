//! Function-style solutions. The search knows only a shape's inputs. They become a function's
//! arguments just before each run, and a call in the report.

mod class;
mod fit;
mod helpers;
mod matching;
mod request;
mod starter;
mod written;

use std::sync::Arc;

use turnwise_problems::{AnyOrder, Definition, Judge};
use turnwise_runner::{Function, Parameter, Returns, Site};
use turnwise_shape::{Binding, Recipe, Shape, Value};
use turnwise_text::{Message, message};

use crate::compare::Levels;
use crate::concern::Concern;
use crate::{CATALOGUE, Trouble, Warning, notation};
use class::Method;
pub use helpers::{generated_arguments, is_refusal};
pub use matching::adapt_to;

/// How one function is called, or one class is made and called.
pub struct Caller {
    function: Function,
    /// Those that are passed. Each has the name that it is bound by, and may have the reference's type.
    parameters: Vec<Parameter>,
    /// For a class, one for each of the function's.
    methods: Vec<Method>,
    /// Without a shape, each input is written as a call.
    binding: Option<Binding>,
    /// The argument that counts as the result.
    changed: Option<usize>,
    /// Whether a null in the result is an empty list or tree.
    are_nodes: bool,
    /// For the class that gives the answers: a call that throws is marked, and the rest go on.
    pub surveys: bool,
    /// For a class's validator, that class.
    validates: Option<Arc<Caller>>,
    /// The reference's signature, if it has the same names in another order.
    reordered: Option<String>,
    /// How it differs from the reference and the shape.
    notes: Vec<Message>,
}

impl Caller {
    /// A solution is called as the `reference` is, if that is a function too.
    pub fn new(
        function: &Function,
        problem: &Definition,
        reference: Option<&Self>,
    ) -> Result<Self, Trouble> {
        let shape = problem.input.as_ref();
        let parameters = match reference {
            Some(reference) => matching::with_reference(function, reference)?,
            None => matching::with_shape(function, problem),
        };
        let binding = shape.map(|it| matching::bind(function, &parameters, it)).transpose()?;
        let is_reordered =
            |it: &&Self| it.parameters.iter().zip(&parameters).any(|(a, b)| a.name != b.name);
        let mut caller = Self {
            methods: class::methods(function, reference),
            reordered: reference.filter(is_reordered).map(|it| it.function.signature.clone()),
            binding,
            ..Self::plain(function, parameters)
        };
        caller.check_methods()?;
        caller.notes = matching::notes(&caller, reference);
        // A type that does not fit is better told before the search.
        let sample = shape.and_then(|it| it.generate(Recipe::Full, 2, 0).ok());
        sample.iter().try_for_each(|it| caller.take_links(&it.text))?;
        let sample = sample.map(|it| caller.arguments(&it.text)).transpose()?;
        caller.changed =
            match reference.map(|it| it.changed.map(|place| &it.parameters[place].name)) {
                Some(Some(name)) => caller.parameters.iter().position(|it| it.name == *name),
                Some(None) if function.result != Returns::Void => None,
                _ => caller.first_array(sample.as_deref()),
            };
        caller.are_nodes = reference.map_or_else(|| caller.gives_nodes(), |it| it.are_nodes);
        Ok(caller)
    }

    fn plain(function: &Function, parameters: Vec<Parameter>) -> Self {
        let (methods, binding, changed, are_nodes, surveys, validates, reordered, notes) =
            Default::default();
        let function = function.clone();
        Self {
            function,
            parameters,
            methods,
            binding,
            changed,
            are_nodes,
            surveys,
            validates,
            reordered,
            notes,
        }
    }

    /// Where a function that gives nothing back must have left its result.
    fn first_array(&self, sample: Option<&[Value]>) -> Option<usize> {
        let is_array = |place: usize| match (sample, &self.parameters[place].declared) {
            (Some(arguments), _) => matches!(arguments[place], Value::List(_)),
            (None, declared) => {
                declared.as_ref().is_none_or(|it| it.dimensions > 0 || it.scalar.is_node())
            }
        };
        // Programmers takes only what is returned.
        let is_in_place = match self.function.result {
            Returns::Value(_) => false,
            Returns::Void => true,
            Returns::Nothing => self.function.site == Site::LeetCode,
        };
        (0..self.parameters.len()).find(|&place| is_in_place && is_array(place))
    }

    /// With no type for its result, one that takes nodes is likely to give them.
    fn gives_nodes(&self) -> bool {
        let is_node = |it: &Parameter| it.declared.as_ref().is_some_and(|it| it.scalar.is_node());
        match (self.changed, self.function.result_type()) {
            (Some(place), _) => is_node(&self.parameters[place]),
            (None, Some(result)) => result.scalar.is_node(),
            (None, None) => !self.is_class() && self.parameters.iter().any(is_node),
        }
    }

    /// Refuses a reference that cannot give answers.
    pub fn require_result(self) -> Result<Self, Trouble> {
        let signature = &self.function.signature;
        if self.needs_answer() {
            return Err(message!("reference-has-no-length", signature = signature).into());
        }
        match self.changed.is_some() || matches!(self.function.result, Returns::Value(_)) {
            true => Ok(self),
            false => Err(message!("returns-nothing", signature = signature).into()),
        }
    }

    pub fn name(&self) -> &str {
        &self.function.name
    }

    pub fn is_class(&self) -> bool {
        self.function.is_class()
    }

    /// Whether its result can be read only with the right answer at hand.
    pub fn needs_answer(&self) -> bool {
        self.function.result_has_no_length()
    }

    /// Whether its site makes all its calls in one process. With no site named, its name tells.
    pub fn shares_process(&self, judge: Judge) -> bool {
        if judge.is_site() {
            judge.rules().shares_process
        } else {
            self.function.site == Site::LeetCode
        }
    }

    /// The arguments for an input of the shape, or for one that is written as a call. A class has
    /// one more, the list of its calls.
    fn arguments(&self, input: &str) -> Result<Vec<Value>, Trouble> {
        let values = match &self.validates {
            Some(class) => class.as_written(class.arguments(input)?),
            None => self.unfitted(input)?,
        };
        let (mut values, count) = (values.into_iter(), self.parameters.len());
        let own = values.by_ref().take(count);
        let mut fitted = fit::all(own, &self.parameters, &self.function)?;
        for calls in values {
            fitted.push(self.fitted_calls(calls)?);
        }
        Ok(fitted)
    }

    fn unfitted(&self, input: &str) -> Result<Vec<Value>, Trouble> {
        match self.binding.as_ref().map(|it| it.arguments(input)) {
            Some(Ok(values)) => Ok(values),
            Some(Err(misfit)) if !notation::is_call(input) => Err(misfit.into()),
            _ => Ok(self.written_arguments(input)?),
        }
    }

    /// Which of the function's effects are compared. `takes_iterables` says that the answers are
    /// lists, and that its harness takes any iterable for one.
    pub fn compared(&self, takes_iterables: bool) -> Vec<Message> {
        let effect = match self.is_class() {
            true => message!("compares-calls"),
            false => self.changes_in_place().unwrap_or(message!("compares-result")),
        };
        let is_lenient = takes_iterables && self.function.site == Site::Programmers;
        let untried = [
            is_lenient.then(|| message!("any-iterable")),
            self.needs_answer().then(|| message!("has-no-length")),
        ];
        [effect].into_iter().chain(untried.into_iter().flatten()).collect()
    }

    /// A site passes arguments by their order, so it would fail one of two such functions.
    pub fn warning(&self) -> Option<Warning> {
        let text = message!(
            "other-order",
            signature = &self.function.signature,
            theirs = self.reordered.as_ref()?
        );
        Some(Concern::ParametersReordered.warning(text))
    }

    /// That an argument counts as the result, if one does.
    pub fn changes_in_place(&self) -> Option<Message> {
        Some(message!("compares-argument", name = &self.function.parameters[self.changed?].name))
    }

    pub fn notes(&self) -> &[Message] {
        &self.notes
    }
}

/// The levels of these functions' results that may come in any order. A class's calls and the nodes
/// of a list or a tree never do.
pub fn levels(any_order: Option<AnyOrder>, callers: [Option<&Caller>; 2]) -> Levels {
    let mut callers = callers.into_iter().flatten();
    let results = callers.clone().filter_map(|it| it.function.result_type());
    let nodes = results.filter(|it| it.scalar.is_node());
    let levels = nodes.fold(Levels::of(any_order), |levels, it| levels.outside(it.dimensions));
    if callers.any(Caller::is_class) { levels.within_items() } else { levels }
}

/// What to tell whoever has functions and no inputs for them: the first's signature, and a shape to
/// start from. The others give the types that it does not state. `None` if there is no function.
pub fn needs_a_shape(functions: &[Function]) -> Option<Trouble> {
    let function = starter::most_typed(functions)?;
    Some(starter::with_starter(message!("needs-a-shape").into(), &function))
}

/// Inputs of a shape, as calls of a function.
pub fn calls(
    function: &Function,
    shape: &Shape,
    inputs: &[String],
) -> Result<Vec<String>, Trouble> {
    let problem = Definition { input: Some(shape.clone()), ..Definition::of_unknown_judge() };
    let caller = Caller::new(function, &problem, None)?;
    Ok(inputs.iter().map(|input| caller.call(input)).collect())
}
