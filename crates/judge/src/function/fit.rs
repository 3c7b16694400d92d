//! Making a value of the type that a parameter declares.

use turnwise_runner::{Function, Parameter, Scalar, Type};
use turnwise_shape::Value;
use turnwise_text::message;

use super::starter::with_starter;
use crate::{CATALOGUE, Trouble};

/// What a type has, if it can take null.
const NULLABLE: [&str; 10] = [
    "Optional",
    "None",
    "null",
    "?",
    "Integer",
    "Long>",
    "Double>",
    "Boolean>",
    "Character",
    "String",
];

pub fn all(
    values: impl Iterator<Item = Value>,
    parameters: &[Parameter],
    function: &Function,
) -> Result<Vec<Value>, Trouble> {
    let (mut fitted, mut first_nodes) = (Vec::new(), None);
    for (value, parameter) in values.zip(parameters) {
        let value = one(value, parameter, function)?;
        if parameter.declared.as_ref().is_some_and(|it| it.scalar.is_node() && it.dimensions == 0) {
            // A number names a node of the first tree.
            let first = *first_nodes.get_or_insert(fitted.len());
            let is_there =
                || fitted.get(first).is_some_and(|it: &Value| it.items().contains(&value));
            if !matches!(value, Value::List(_)) && !is_there() {
                return Err(misfit(&value, parameter, function));
            }
        }
        fitted.push(value);
    }
    Ok(fitted)
}

pub fn one(value: Value, parameter: &Parameter, function: &Function) -> Result<Value, Trouble> {
    let Some(declared) = &parameter.declared else { return Ok(value) };
    fit(value, declared, declared.dimensions, false).map_err(|it| misfit(&it, parameter, function))
}

fn misfit(value: &Value, parameter: &Parameter, function: &Function) -> Trouble {
    let (value, declared) = (value.to_string(), parameter.declared.as_ref());
    let error = message!(
        "type-misfit",
        name = &parameter.name,
        declared = declared.map_or("", |it| &it.text),
        value = &value[..value.floor_char_boundary(40)]
    );
    with_starter(error.into(), function)
}

/// The error is the part of the value that cannot be of that type.
fn fit(value: Value, declared: &Type, dimensions: usize, is_row: bool) -> Result<Value, Value> {
    let scalar = declared.scalar;
    let list = |items: Vec<Value>| {
        let each = items.into_iter().map(|it| fit(it, declared, dimensions - 1, true));
        Ok(Value::List(each.collect::<Result<_, _>>()?))
    };
    match (value, dimensions, scalar) {
        (Value::List(items), 1.., _) => list(items.into()),
        (value, 0, Scalar::ListNode | Scalar::TreeNode) => nodes(value, scalar),
        (Value::Null, 0, _) if NULLABLE.iter().any(|it| declared.text.contains(it)) => {
            Ok(Value::Null)
        }
        (Value::Text(word), 1, Scalar::Letter | Scalar::Text) => {
            list(word.chars().map(|it| Value::Text(it.to_string().into())).collect())
        }
        (single, 1, _) if is_row => list(vec![single]),
        (value, 0, Scalar::Text) if is_row || !matches!(value, Value::List(_)) => {
            Ok(Value::Text(value.tokens().join(" ").into()))
        }
        (Value::Integer(digit @ 0..=9), 0, Scalar::Letter) => {
            Ok(Value::Text(digit.to_string().into()))
        }
        (Value::Integer(bit @ 0..=1), 0, Scalar::Boolean) => Ok(Value::Boolean(bit == 1)),
        (value, 0, _) if is_of(&value, scalar) => Ok(value),
        (value, ..) => Err(value),
    }
}

/// Level by level, with no null at the end and no node that lacks a parent.
fn nodes(value: Value, scalar: Scalar) -> Result<Value, Value> {
    let is_value = |it: &Value| is_of(it, Scalar::Integer(i32::MIN.into(), i32::MAX.into()));
    let mut items = match value {
        Value::List(items) => items.into_vec(),
        Value::Null => Vec::new(),
        single => return if is_value(&single) { Ok(single) } else { Err(single) },
    };
    while items.pop_if(|it| *it == Value::Null).is_some() {}
    let mut free_links = 1;
    let fits = items.iter().all(|item| {
        let has_parent = free_links > 0;
        free_links += if *item == Value::Null { -1 } else { 1 };
        has_parent && (is_value(item) || (*item == Value::Null && scalar == Scalar::TreeNode))
    });
    if fits { Ok(Value::List(items.into())) } else { Err(Value::List(items.into())) }
}

fn is_of(value: &Value, scalar: Scalar) -> bool {
    match (value, scalar) {
        (Value::Integer(number), Scalar::Integer(least, most)) => (least..=most).contains(number),
        (Value::Text(text), Scalar::Letter) => text.chars().count() == 1,
        (Value::Integer(_) | Value::Real(_), Scalar::Real)
        | (Value::Boolean(_), Scalar::Boolean) => true,
        _ => false,
    }
}
