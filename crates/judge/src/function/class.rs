//! The calls of a class to design. Each is a list of a method's name and its arguments.

use turnwise_runner::{Function, Parameter, Returns};
use turnwise_shape::Value;
use turnwise_text::{Message, message};

use super::starter::with_starter;
use super::{Caller, fit};
use crate::{CATALOGUE, Trouble};

/// How a method is called.
pub struct Method {
    /// They may have the reference's types.
    pub parameters: Vec<Parameter>,
    /// A site takes null for a method that is not meant to return anything, whatever it does.
    pub keeps_result: bool,
}

pub fn methods(class: &Function, reference: Option<&Caller>) -> Vec<Method> {
    let method = |own: &Function| {
        let required = own.parameters.iter().filter(|it| !it.is_optional).count();
        let twin =
            reference.and_then(|it| Some(&it.methods[it.place_of(&own.name, required).ok()?]));
        let typed = |(place, it): (usize, &Parameter)| {
            let theirs = || twin?.parameters.get(place)?.declared.clone();
            Parameter { declared: it.declared.clone().or_else(theirs), ..it.clone() }
        };
        Method {
            parameters: own.parameters.iter().enumerate().map(typed).collect(),
            keeps_result: twin
                .map_or(matches!(own.result, Returns::Value(_)), |it| it.keeps_result),
        }
    };
    class.methods.iter().map(method).collect()
}

/// A call's name and its arguments.
pub fn split(call: &Value) -> (&str, &[Value]) {
    match call.items() {
        [Value::Text(name), arguments @ ..] => (name, arguments),
        other => ("", other),
    }
}

impl Caller {
    /// The method that takes such a call.
    pub(super) fn place_of(&self, name: &str, count: usize) -> Result<usize, Trouble> {
        let takes = |it: &Function| {
            let rest = it.parameters.get(count..);
            it.name == name && rest.is_some_and(|it| it.iter().all(|it| it.is_optional))
        };
        let class = &self.function;
        let Some(place) = class.methods.iter().position(takes) else {
            let error = message!("no-method", class = &class.signature, name = name, count = count);
            return Err(with_starter(error.into(), class));
        };
        let method = &class.methods[place];
        method.unsupported_type().map_or(Ok(place), |it| {
            Err(message!("method-type", name = it, signature = &method.signature).into())
        })
    }

    /// Refuses a class that lacks one of the shape's calls.
    pub(super) fn check_methods(&self) -> Result<(), Trouble> {
        let mut forms = self.binding.iter().flat_map(|it| it.forms());
        forms.try_for_each(|(name, count)| self.place_of(&name, count).map(drop))
    }

    /// A note on a method that the reference has too, and that the shape never calls.
    pub(super) fn uncalled_method(&self, reference: &Self) -> Option<Message> {
        let forms = self.binding.as_ref()?.forms();
        let is_theirs =
            |name: &&String| reference.function.methods.iter().any(|it| it.name == **name);
        let mut shared = self.function.methods.iter().map(|it| &it.name).filter(is_theirs);
        let name = shared.find(|name| forms.iter().all(|it| it.0 != **name))?;
        Some(message!("method-uncalled", name = name))
    }

    pub(super) fn fitted_calls(&self, mut calls: Value) -> Result<Value, Trouble> {
        let Value::List(all) = &mut calls else { return Ok(calls) };
        for call in all {
            let (name, arguments) = split(call);
            let parameters = &self.methods[self.place_of(name, arguments.len())?].parameters;
            let Value::List(items) = call else { continue };
            for (item, parameter) in items[1..].iter_mut().zip(parameters) {
                *item = fit::one(std::mem::replace(item, Value::Null), parameter, &self.function)?;
            }
        }
        Ok(calls)
    }

    fn calls_of(&self, input: &str) -> Vec<Value> {
        let calls = self.unfitted(input).ok().and_then(|mut it| it.pop());
        if let Some(Value::List(calls)) = calls { calls.into() } else { Vec::new() }
    }

    /// The name of each call in an input, after the constructor.
    pub fn method_names(&self, input: &str) -> Vec<String> {
        self.calls_of(input).iter().map(|it| split(it).0.to_owned()).collect()
    }

    /// The call at this place after the constructor, such as `get(1)`.
    pub fn method_call(&self, input: &str, place: usize) -> Option<String> {
        let calls = self.calls_of(input);
        let (name, arguments) = split(calls.get(place)?);
        Some(self.spelt(name, arguments))
    }

    /// An input with only the calls at some places. It may well not fit the shape.
    pub fn with_calls(
        &self,
        input: &str,
        is_kept: impl Fn(usize) -> bool,
    ) -> Result<String, Trouble> {
        let mut values = self.unfitted(input)?;
        let calls = values.pop().unwrap_or(Value::Null);
        let kept = calls.items().iter().enumerate().filter(|it| is_kept(it.0));
        values.push(Value::List(kept.map(|it| it.1.clone()).collect()));
        Ok(self.text_of(values))
    }
}
