//! Trying a problem's helpers and stored inputs on each other, before any solution is.

use turnwise_runner::{Canceller, Limits};
use turnwise_shape::Case;
use turnwise_text::message;

use crate::admit::InputCheck;
use crate::build::Helpers;
use crate::context::{Prepared, reference_time};
use crate::helpers::Programs;
use crate::input::Stored;
use crate::resolve::{Answers, Resolved};
use crate::tuning::run::HELPER;
use crate::{CATALOGUE, Options, Trouble};

/// A reference that fails is dropped, as long as there is another.
pub fn prepare(
    resolved: &Resolved,
    helpers: &mut Helpers,
    options: &Options,
    canceller: &Canceller,
) -> Result<Prepared, Trouble> {
    let mut prepared = Prepared::default();
    if resolved.answers == Answers::Stored {
        return Ok(prepared);
    }
    admit_examples(&mut Programs::new(resolved, helpers, canceller), &mut prepared)?;
    prepared.stored = loop {
        let checked =
            try_first_reference(Programs::new(resolved, helpers, canceller), &prepared, options);
        match (checked, &helpers.references[..]) {
            (Ok(stored), _) => break stored,
            (Err(trouble), [first, _, ..]) => {
                prepared.faults.add_reference(resolved.answers, &first.source.name, &trouble);
            }
            (Err(trouble), _) => return Err(trouble),
        }
        helpers.references.remove(0);
    };
    let given = prepared.stored.iter().map(|it| Case::clone(&it.input.case));
    let empty = resolved.inputs.is_empty.then(|| Case::shapeless(String::new()));
    prepared.tests =
        prepared.examples.iter().flatten().cloned().chain(empty).chain(given).collect();
    if resolved.answers == Answers::Examples {
        let examples = resolved.inputs.examples.iter().zip(&prepared.examples);
        prepared.stored.extend(examples.filter_map(|(example, case)| {
            let answer = Some(example.answer?.as_bytes().into());
            Some(Stored { input: case.clone()?.into(), answer })
        }));
    }
    Ok(prepared)
}

/// Holds it against every stored answer, if there is a reference. Gives the user's own tests.
fn try_first_reference(
    mut programs: Programs,
    prepared: &Prepared,
    options: &Options,
) -> Result<Vec<Stored>, Trouble> {
    if let Some(reference) = programs.helpers.references.first() {
        reference.wait()?;
        let limits = reference_limits(&programs, options);
        programs.check_reference(0, &prepared.examples, &limits)?;
    }
    Ok(InputCheck::new(&programs, None).admit_all(&mut programs)?)
}

/// For a run on an input that someone has given.
pub fn reference_limits(programs: &Programs, options: &Options) -> Limits {
    let time = reference_time(programs.problem, programs.helpers, options);
    Limits { time: HELPER.time.max(2 * time), ..HELPER }
}

fn admit_examples(programs: &mut Programs, prepared: &mut Prepared) -> Result<(), Trouble> {
    let inputs = &programs.resolved.inputs;
    for example in inputs.examples.iter().filter(|_| !inputs.is_empty) {
        let case = match &programs.problem.input {
            Some(shape) => shape.case(example.input).ok(),
            None => programs.valid_case(example.input.to_owned())?,
        };
        if let (None, Some(name)) = (&case, example.file) {
            let file = message!("folders-file", file = name);
            prepared.faults.add(&file, message!("invalid-test", file = file.clone()));
        }
        prepared.examples.push(case);
    }
    Ok(())
}
