//! Inputs from a problem's generator programs.

use turnwise_runner::Ending;
use turnwise_shape::Case;
use turnwise_text::{Diagnostic, Message, message};

use crate::compare::readable;
use crate::faults::Faults;
use crate::function::generated_arguments;
use crate::helpers::{Programs, Role, failed, generator_seed};
use crate::machine::Call;
use crate::trouble::{Interrupt, Step};
use crate::tuning::run::HELPER;
use crate::{CATALOGUE, Trouble};

/// A generator's input for a seed. It must fit the shape, if there is one. `None` if the validator
/// refuses it, or a folder's generator is at fault.
pub fn generated_case(
    programs: &mut Programs,
    faults: &Faults,
    which: usize,
    seed: u64,
) -> Step<Option<Case>> {
    let (name, seed) = (&programs.helpers.generators[which].source.name, generator_seed(seed));
    let faults = programs.resolved.inputs.is_borrowed().then_some(faults);
    let text = match (printed(programs, which, name, seed), faults) {
        (Err(Interrupt::Trouble(trouble)), Some(faults)) => {
            faults.add_trouble(name, &trouble);
            return Ok(None);
        }
        (text, _) => text?,
    };
    if let Some(shape) = &programs.problem.input {
        let blame =
            |misfit: Diagnostic| misfit.with_help(message!("generated-misfit", seed = seed));
        // For a function, it may print a call.
        let caller = programs.helpers.caller().filter(|_| shape.read(&*text).is_err());
        let text = caller.and_then(|it| it.laid_out(&text)?.ok()).unwrap_or(text);
        return Ok(Some(shape.case(&text).map_err(blame).map_err(Trouble::from)?));
    }
    let case = programs.valid_case(text)?;
    if let (None, Some(faults)) = (&case, faults) {
        faults.add(name, message!("generates-invalid", helper = name.clone(), seed = seed));
    }
    Ok(case)
}

fn printed(programs: &mut Programs, which: usize, name: &Message, seed: u64) -> Step<String> {
    let (helpers, arguments) = (programs.helpers, [seed.to_string()]);
    let request = helpers.generators[which].caller.as_ref().map(|it| it.request_for_seed(seed));
    let call = match &request {
        Some(request) => Call::Input { input: request.as_bytes(), fresh: false },
        None => Call::Arguments { files: &[], arguments: &arguments, stdin: b"" },
    };
    let run = programs.call(Role::Generator(which), call, &HELPER)?;
    match run.ending {
        Ending::Finished if request.is_some() => Ok(generated_arguments(
            &readable(&run.stdout),
            helpers.caller(),
            programs.problem.input.as_ref(),
        )?),
        // A judge's inputs have no carriage returns, which a generator on Windows prints.
        Ending::Finished => Ok(readable(&run.stdout).replace("\r\n", "\n")),
        _ => Err(failed(name.clone(), &run).showing(message!("seed"), seed.to_string()).into()),
    }
}
