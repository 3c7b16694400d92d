//! Which of the shape's names each parameter stands for. A site passes arguments by their order, so
//! any program may have renamed them.

use turnwise_problems::{Definition, Helper};
use turnwise_runner::{Function, Parameter, Scalar, Source, Type};
use turnwise_shape::{Binding, Linked, Shape, Value};
use turnwise_text::{Diagnostic, Message, closest, did_you_mean, message};

use super::Caller;
use super::starter::with_starter;
use crate::resolve::source_of;
use crate::{CATALOGUE, Trouble, wanted_by};

/// Adapts a problem to the solutions that are about to be examined. If they and its references are
/// all functions, a word may be empty. The first that has the shape's names gives the order of its
/// [parameters](Definition::parameters), for a reference that has renamed them.
pub fn adapt_to(problem: &mut Definition, solutions: impl IntoIterator<Item = Source>) {
    let Some(shape) = problem.input.as_ref().filter(|_| problem.reference.is_some()) else {
        return;
    };
    let wanted = wanted_by(Some(shape));
    let functions = Vec::from_iter(solutions.into_iter().map(|it| it.function(&wanted)));
    let order = |function: &Function| {
        let names = names(&passed(function, Some(shape)));
        binding(function, &names, shape).ok().map(|_| names)
    };
    problem.parameters = functions.iter().flatten().find_map(order).unwrap_or_default();
    let is_function = |it: &Helper| source_of(it.clone()).function(&wanted).is_some();
    let with_empty_words = shape
        .for_functions()
        .filter(|_| functions.iter().all(Option::is_some) && problem.references().all(is_function));
    problem.input = with_empty_words.or(problem.input.take());
}

fn names(parameters: &[Parameter]) -> Vec<String> {
    parameters.iter().map(|it| it.name.clone()).collect()
}

fn passed(function: &Function, shape: Option<&Shape>) -> Vec<Parameter> {
    let is_passed = |it: &&Parameter| {
        !it.is_optional || shape.is_none_or(|shape| shape.names().any(|name| name == it.name))
    };
    function.parameters.iter().take_while(is_passed).cloned().collect()
}

fn binding(function: &Function, names: &[String], shape: &Shape) -> Result<Binding, usize> {
    let names = Vec::from_iter(names.iter().map(String::as_str));
    if function.is_class() { shape.bind_calls(&names) } else { shape.bind(&names) }
}

/// Its own names, or else the problem's in their order, or else the shape's unused ones in theirs.
pub fn with_shape(function: &Function, problem: &Definition) -> Vec<Parameter> {
    let parameters = passed(function, problem.input.as_ref());
    let Some(shape) = &problem.input else { return parameters };
    let own = names(&parameters);
    let filled = |offered: Vec<&str>| {
        let mut unused = offered.into_iter().filter(|it| own.iter().all(|own| own != it));
        let each = own.iter().map(|own| match shape.names().any(|it| it == own) {
            true => Some(own.clone()),
            false => unused.next().map(String::from),
        });
        each.collect::<Option<Vec<_>>>().filter(|_| unused.next().is_none())
    };
    let by_shape = [shape.outer_names(), shape.names().collect()].into_iter().filter_map(filled);
    let mut orders = [own.clone(), problem.parameters.clone()].into_iter().chain(by_shape);
    let fits = |it: &Vec<String>| it.len() == own.len() && binding(function, it, shape).is_ok();
    let order = orders.find(fits).unwrap_or_else(|| own.clone());
    parameters.into_iter().zip(order).map(|(it, name)| Parameter { name, ..it }).collect()
}

/// One that has the reference's names gets them by name.
pub fn with_reference(function: &Function, reference: &Caller) -> Result<Vec<Parameter>, Trouble> {
    let (own, theirs) = (&function.parameters, &reference.parameters);
    let signature = &reference.function.signature;
    if function.is_class() != reference.is_class() {
        let error = message!("class-and-function", own = &function.signature, theirs = signature);
        return Err(error.into());
    }
    let passed =
        own.get(..theirs.len()).filter(|it| own[it.len()..].iter().all(|it| it.is_optional));
    let Some(passed) = passed else {
        return Err(with_starter(
            message!("other-parameters", signature = signature).into(),
            function,
        ));
    };
    let namesakes: Option<Vec<_>> =
        passed.iter().map(|it| theirs.iter().find(|their| their.name == it.name)).collect();
    let twins = namesakes.unwrap_or_else(|| theirs.iter().collect());
    let merged = passed.iter().zip(twins).map(|(own, twin)| Parameter {
        declared: own.declared.clone().or(twin.declared.clone()),
        ..twin.clone()
    });
    Ok(merged.collect())
}

pub fn bind(
    function: &Function,
    parameters: &[Parameter],
    shape: &Shape,
) -> Result<Binding, Trouble> {
    let names = names(parameters);
    binding(function, &names, shape).map_err(|place| {
        let Some(name) = names.get(place) else {
            return with_starter(message!("shape-has-no-calls").into(), function);
        };
        let slip = closest(name, shape.names().filter(|it| names.iter().all(|own| own != it)));
        let slip =
            slip.map(|typed| message!("shape-has", name = typed, question = did_you_mean(name)));
        let error = Diagnostic::from(message!("not-in-shape", name = name));
        with_starter(error.with_help(slip), function)
    })
}

/// How a caller's function differs from the reference and the shape.
pub fn notes(caller: &Caller, reference: Option<&Caller>) -> Vec<Message> {
    let Function { name, signature, parameters, .. } = &caller.function;
    let other_name = reference.map(Caller::name).filter(|it| it != name && name != "solution");
    let mut pairs = parameters.iter().zip(&caller.parameters);
    let renamed = pairs.find(|(own, passed)| own.name != passed.name).map(|(own, passed)| {
        message!("by-position", own = &own.name, passed = &passed.name, signature = signature)
    });
    let other_name = other_name.map(|it| message!("other-name", own = name, theirs = it));
    let uncalled = reference.and_then(|it| caller.uncalled_method(it));
    other_name.into_iter().chain(renamed).chain(uncalled).collect()
}

impl Caller {
    /// Gives a parameter with no type the one that the shape marks its value as.
    pub(super) fn take_links(&mut self, sample: &str) -> Result<(), Trouble> {
        let values = self.unfitted(sample)?;
        for (place, (parameter, value)) in self.parameters.iter_mut().zip(values).enumerate() {
            let lists = depth(&value);
            let marked = self.binding.as_ref().and_then(|it| it.linked(place)).map(|it| match it {
                Linked::List => Scalar::ListNode,
                Linked::Tree => Scalar::TreeNode,
            });
            let declared = parameter.declared.as_ref().map(|it| it.scalar);
            // A plain array would give only the trees that have no gaps.
            if declared == Some(Scalar::TreeNode) && marked != declared && lists > 0 {
                let error = message!("not-a-tree", name = &parameter.name);
                return Err(with_starter(error.into(), &self.function));
            }
            let linked = marked.map(|it| Type::of_nodes(it, lists.saturating_sub(1)));
            parameter.declared = parameter.declared.take().or(linked);
        }
        Ok(())
    }
}

/// How many lists are around the first single value.
fn depth(value: &Value) -> usize {
    let Value::List(items) = value else { return 0 };
    1 + items.first().map_or(0, depth)
}
