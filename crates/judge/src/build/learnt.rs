//! Building a testlib validator with our own header, and learning a shape from it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use turnwise_runner::{Canceller, Ending, HelperOptions, Limits, Source, remembered};
use turnwise_shape::{Shape, is_interrupted};
use turnwise_validator::{Blueprint, HEADERS, Validator, with_marked_loops};

use crate::Trouble;
use crate::machine::{Built, Call, HelperSource, Machine, Runner};
use crate::resolve::Resolved;
use crate::tuning::borrowed::EXAMPLES;
use crate::tuning::run::{FULL_TIME, READING, TRACING};
use crate::tuning::size::HUGE_BYTES;

/// A validator for any number of threads.
struct Runners {
    built: Built,
    canceller: Canceller,
    idle: Mutex<Vec<Box<dyn Runner>>>,
    /// Set if a run could not be started, or was stopped. The learnt shape may then be wrong,
    /// and is not cached.
    had_run_error: AtomicBool,
}

impl Validator for Runners {
    fn run(&self, input: &[u8]) -> Option<(bool, Vec<u8>)> {
        let idle = self.idle.lock().ok()?.pop();
        let mut runner = idle.unwrap_or_else(|| self.built.runner());
        // Learning may run into many endless loops.
        let time = TRACING.time.min(FULL_TIME + READING.mul_f64(input.len() as f64));
        let (call, canceller) =
            (Call::Input { input, fresh: false }, self.canceller.child_until(is_interrupted));
        let run = runner.run(call, &Limits { time, ..TRACING }, &canceller);
        self.had_run_error.fetch_or(run.is_err(), Ordering::Relaxed);
        self.idle.lock().ok()?.push(runner);
        run.ok()
            .filter(|run| run.ending.is_exit())
            .map(|run| (run.ending == Ending::Finished, run.stdout))
    }
}

/// Builds the validator, and learns a shape from it if the problem has none. If the problem has
/// one, the user's own `testlib.h` is tried before ours.
pub fn build(
    machine: &dyn Machine,
    validator: &HelperSource,
    resolved: &Resolved,
    as_it_is: impl Fn() -> Result<Built, Trouble>,
) -> Result<(Built, Option<Shape>), Trouble> {
    let Some(code) = validator.source.cpp_code().filter(|code| code.contains("testlib.h")) else {
        return Ok((as_it_is()?, None));
    };
    let with_our_header = |code| {
        let mut options = validator.options.clone();
        if let Source::File { path, .. } = &validator.source {
            options.include.splice(0..0, path.parent().map(Into::into));
        }
        let how = HelperOptions { headers: &HEADERS, ..HelperOptions::default() };
        let source = Source::Text { language: "C++".into(), code };
        machine.build(&HelperSource { source, options, how, ..validator.clone() }).ok()
    };
    let marked =
        resolved.definition().input.is_none().then(|| with_our_header(with_marked_loops(&code)));
    Ok(match marked.flatten() {
        Some(built) => {
            (built.clone(), learn(built, &code, resolved, validator.options.canceller.clone()))
        }
        None => (as_it_is().or_else(|trouble| with_our_header(code.clone()).ok_or(trouble))?, None),
    })
}

fn learn(built: Built, code: &str, resolved: &Resolved, canceller: Canceller) -> Option<Shape> {
    let examples = resolved.inputs.examples.iter().map(|it| it.input);
    let examples = Vec::from_iter(examples.filter(|it| it.len() <= HUGE_BYTES).take(EXAMPLES));
    // What is learnt also rests on the headers that the validator includes, and on this very program.
    let own_file = std::env::current_exe().and_then(|it| it.metadata()?.modified()).ok();
    let key = (code, Vec::from_iter(built.source()?.included_code()), &examples, own_file);
    let (idle, had_run_error) = Default::default();
    let runners = Arc::new(Runners { built: built.clone(), canceller, idle, had_run_error });
    let (Ok(text) | Err(text)) = remembered("validator", key, || {
        let text = serde_json::to_string(&Blueprint::learn(code, runners.clone(), &examples))
            .unwrap_or_default();
        // Learning that was stopped must not spoil later runs.
        if runners.had_run_error.load(Ordering::Relaxed) || is_interrupted() {
            Err(text)
        } else {
            Ok(text)
        }
    });
    serde_json::from_str::<Blueprint>(&text).ok()?.into_shape(runners)
}
