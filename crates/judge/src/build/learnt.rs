//! Building a testlib validator with our own header, and learning a shape from it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use turnwise_problems::Definition;
use turnwise_runner::{
    BuildOptions, Canceller, Ending, HelperOptions, Limits, Program, Runner, Source, remembered,
};
use turnwise_shape::{Shape, is_interrupted};
use turnwise_validator::{Blueprint, HEADERS, Validator, with_marked_loops};

use super::lazy::LazyHelper;
use crate::Trouble;
use crate::tuning::validator::{
    EXAMPLE_BYTES, EXAMPLES, LIMITS, SMALL_REQUEST_BYTES, SMALL_REQUEST_TIME,
};

/// A validator for any number of threads.
struct Runners {
    program: Program,
    canceller: Canceller,
    idle: Mutex<Vec<Runner>>,
    /// Set if a run could not be started, or was stopped. The learnt shape may then be wrong,
    /// and is not cached.
    had_run_error: AtomicBool,
}

impl Validator for Runners {
    fn run(&self, input: &[u8]) -> Option<(bool, Vec<u8>)> {
        let idle = self.idle.lock().ok()?.pop();
        let mut runner = idle.unwrap_or_else(|| self.program.runner());
        runner.set_canceller(self.canceller.child_until(is_interrupted));
        let time =
            if input.len() <= SMALL_REQUEST_BYTES { SMALL_REQUEST_TIME } else { LIMITS.time };
        let run = runner.run(input, &Limits { time, ..LIMITS });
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
    validator: &LazyHelper,
    problem: &Definition,
) -> Result<(Program, Option<Shape>), Trouble> {
    let Some(code) = validator.source.cpp_code().filter(|code| code.contains("testlib.h")) else {
        return Ok((validator.wait()?, None));
    };
    let mut options = validator.options.clone();
    if let Source::File { path, .. } = &validator.source {
        options.include.splice(0..0, path.parent().map(Into::into));
    }
    let unmarked = |trouble| with_our_header(code.clone(), &options).ok_or(trouble);
    let marked =
        problem.input.is_none().then(|| with_our_header(with_marked_loops(&code), &options));
    Ok(match marked.flatten() {
        Some(program) => (program.clone(), learn(program, &code, problem, options.canceller)),
        None => (validator.wait().or_else(unmarked)?, None),
    })
}

fn with_our_header(code: String, options: &BuildOptions) -> Option<Program> {
    let how = HelperOptions { headers: &HEADERS, ..HelperOptions::default() };
    Program::build_helper(&Source::Text { language: "C++".into(), code }, options, &how).ok()
}

fn learn(
    program: Program,
    code: &str,
    problem: &Definition,
    canceller: Canceller,
) -> Option<Shape> {
    let samples = problem.samples.iter().filter(|_| problem.folder.is_none()).map(|it| &*it.input);
    let tests = problem.folder.iter().flat_map(|it| &it.tests).map(|it| &*it.input);
    let examples: Vec<_> =
        samples.chain(tests).filter(|it| it.len() <= EXAMPLE_BYTES).take(EXAMPLES).collect();
    // What is learnt also rests on the headers that the validator includes, and on this very program.
    let own_file = std::env::current_exe().and_then(|it| it.metadata()?.modified()).ok();
    let key = (code, Vec::from_iter(program.included_code()), &examples, own_file);
    let (idle, had_run_error) = Default::default();
    let runners = Arc::new(Runners { program: program.clone(), canceller, idle, had_run_error });
    let (Ok(text) | Err(text)) = remembered("validator", key, || {
        let start = Instant::now();
        let text = serde_json::to_string(&Blueprint::learn(code, runners.clone(), &examples))
            .unwrap_or_default();
        // One busy run must not spoil the later ones.
        if runners.had_run_error.load(Ordering::Relaxed) || start.elapsed() >= Blueprint::IN_TIME {
            Err(text)
        } else {
            Ok(text)
        }
    });
    serde_json::from_str::<Blueprint>(&text).ok()?.into_shape(runners)
}
