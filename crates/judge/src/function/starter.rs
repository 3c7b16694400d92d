//! A shape to start from, for a function's signature.

use turnwise_runner::{Function, Parameter, Scalar};
use turnwise_text::{Diagnostic, message};

use crate::{CATALOGUE, Trouble};

pub fn with_starter(error: Diagnostic, function: &Function) -> Trouble {
    let trouble = Trouble::from(error).showing(message!("the-function"), &*function.signature);
    trouble.showing(message!("starter-shape"), shape(function))
}

/// The first of these, with the types that only the others state, and only the methods that all have.
pub fn most_typed(functions: &[Function]) -> Option<Function> {
    let (first, others) = functions.split_first()?;
    let mut function = first.clone();
    let take_types = |own: &mut Function, other: &Function| {
        for (own, twin) in own.parameters.iter_mut().zip(&other.parameters) {
            own.declared = own.declared.take().or(twin.declared.clone());
            own.is_used_as_sequence |= twin.is_used_as_sequence;
        }
    };
    for other in others.iter().filter(|it| it.is_class() == first.is_class()) {
        take_types(&mut function, other);
        let twin = |own: &Function| other.methods.iter().find(|it| it.name == own.name);
        if function.methods.iter().any(|it| twin(it).is_some()) {
            function.methods.retain_mut(|own| twin(own).map(|it| take_types(own, it)).is_some());
        }
    }
    Some(function)
}

fn shape(function: &Function) -> String {
    let all = [function].into_iter().chain(&function.methods).flat_map(|it| &it.parameters);
    let is_free = |name: &String| all.clone().all(|it| it.name != *name);
    let mut lengths =
        "nmqhw".chars().map(String::from).chain((2..).map(|it| format!("n{it}"))).filter(is_free);
    let mut lines = values(function, &mut lengths, "; ");
    if function.is_class() {
        let count = lengths.next().expect("there is no end of names");
        let form =
            |it: &Function| format!("{} {}", it.name, values(it, &mut lengths, ", ").join(", "));
        let methods = function.methods.iter().filter(|it| it.unsupported_type().is_none());
        let forms = Vec::from_iter(methods.map(form).map(|it| it.trim_end().to_owned())).join("; ");
        lines.push(format!("{count}: 1..100; repeat {count} {{ one of {{ {forms} }} }}"));
    }
    lines.join("; ")
}

/// Each parameter's part of the shape. `gap` comes between its lengths and its values.
fn values(
    function: &Function,
    lengths: &mut impl Iterator<Item = String>,
    gap: &str,
) -> Vec<String> {
    let line = |Parameter { name, declared, is_used_as_sequence, .. }: &Parameter| {
        // With no type to go by, a plural is likely to be an array.
        let is_plural = (name.len() > 2 && name.ends_with('s')) || name.starts_with("arr");
        let (dimensions, scalar) = match declared {
            Some(it) => (it.dimensions, it.scalar),
            None if name == "s" && *is_used_as_sequence => (0, Scalar::Text),
            None => (usize::from(is_plural || *is_used_as_sequence), Scalar::Real),
        };
        let values = match scalar {
            Scalar::Boolean => "true | false",
            Scalar::Letter => "[a-z]",
            Scalar::Text => "[a-z]{1..10}",
            Scalar::ListNode => "1..100 as linked list",
            Scalar::TreeNode => "1..100 as binary tree",
            _ => "1..100",
        };
        let sizes = Vec::from_iter(lengths.take(dimensions + usize::from(scalar.is_node())));
        match &sizes[..] {
            [] => format!("{name}: {values}"),
            [count, size] if scalar.is_node() => format!(
                "{count}: 1..100; {name}: repeat {count} {{ {size}: 1..100; nodes[{size}]: {values} }}"
            ),
            _ => format!("{}: 1..100{gap}{name}[{}]: {values}", sizes.join(", "), sizes.join("][")),
        }
    };
    function.parameters.iter().filter(|it| !it.is_optional).map(line).collect()
}
