//! Building a problem's helper programs. Those that a check may never need are built when it does.

mod learnt;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use turnwise_problems::Definition;
use turnwise_runner::{BuildError, BuildOptions, Canceller, Function, in_order};
use turnwise_shape::Shape;
use turnwise_text::{Diagnostic, message};

use crate::function::Caller;
use crate::machine::{Built, HelperSource, Machine, making};
use crate::resolve::{Answers, Resolved, Sources};
use crate::trouble::{Interrupt, Step};
use crate::{CATALOGUE, Trouble};

/// A problem's helpers, as far as it has them.
pub struct Helpers {
    pub machine: Arc<dyn Machine>,
    /// The first gives the answers. The others are asked only about a counterexample.
    pub references: Vec<LazyHelper>,
    /// Those that take a seed, and then those that print one input.
    pub generators: Vec<LazyHelper>,
    pub validator: Option<Built>,
    /// Set if that is a function.
    pub validator_caller: Option<Caller>,
    /// The shape of the validator, where the problem has none of its own.
    pub learnt: Option<Shape>,
    pub checker: Option<Built>,
    /// The first reference with sanitizers, once that has been asked for.
    pub checked_reference: OnceLock<Option<Built>>,
}

/// A helper that is built once, when it is first needed.
pub struct LazyHelper {
    pub source: HelperSource,
    /// Set for a reference or a generator that is a function.
    pub caller: Option<Arc<Caller>>,
    /// For a reference, whether it gives the stored answers, once that has been tried.
    pub has_vote: OnceLock<bool>,
    machine: Arc<dyn Machine>,
    built: Mutex<Option<Result<Built, Trouble>>>,
}

impl Helpers {
    pub fn build(
        machine: Arc<dyn Machine>,
        resolved: &Resolved,
        options: &BuildOptions,
    ) -> Result<Self, Trouble> {
        let Sources { references, generators, validator, checker } = resolved.sources(options);
        let lazy = |source| LazyHelper::new(&machine, source);
        let [mut references, mut generators, checker] =
            [references, generators, Vec::from_iter(checker)]
                .map(|sources| Vec::from_iter(sources.into_iter().map(lazy)));
        // The user is told at once of a fault in a helper of their own.
        let is_accepted = resolved.answers == Answers::Accepted;
        let own_references = references.iter().take(if is_accepted { 1 } else { usize::MAX });
        let own_generators = if resolved.inputs.is_borrowed() { &[] } else { &generators[..] };
        let validator = thread::scope(|scope| {
            for helper in own_references.chain(&checker).chain(own_generators) {
                scope.spawn(|| helper.wait());
            }
            let build =
                |it: LazyHelper| learnt::build(&*machine, &it.source, resolved, || it.wait());
            making(&options.canceller, || validator.map(lazy).map(build).transpose())
        });
        if !is_accepted {
            bind(&mut references, resolved.definition())?;
        }
        let (validator, learnt) = validator?.unzip();
        let checker = checker.first().map(LazyHelper::wait).transpose()?;
        for generator in generators.iter_mut().filter(|_| !resolved.inputs.is_borrowed()) {
            let caller = function_of(&generator.wait()?).map(Caller::of_generator).transpose()?;
            generator.caller = caller.map(Arc::new);
        }
        let reference = references.first().and_then(|it| it.caller.as_ref());
        let of_validator = |it| Caller::of_validator(it, resolved.definition(), reference);
        let validator_caller =
            validator.as_ref().and_then(function_of).map(of_validator).transpose()?;
        let (learnt, checked_reference) = (learnt.flatten(), OnceLock::new());
        Ok(Self {
            machine,
            references,
            generators,
            validator,
            validator_caller,
            learnt,
            checker,
            checked_reference,
        })
    }

    /// The reference that gives the answers, once it is known to compile.
    pub fn reference(&self) -> Option<Built> {
        self.references.first()?.wait().ok()
    }

    /// Set if that reference is a function.
    pub fn caller(&self) -> Option<&Caller> {
        self.references.first()?.caller.as_deref()
    }

    /// Whether its validator can judge any text. One that is a function says only what a shape cannot.
    pub fn validates_text(&self) -> bool {
        self.validator.is_some() && self.validator_caller.is_none()
    }

    /// Builds the generators side by side. A fault shows when one is run.
    pub fn build_generators(&self, canceller: &Canceller) {
        let build = |(): &mut (), _, it: &LazyHelper| Some(it.get(canceller));
        let workers = &mut vec![(); self.machine.workers()];
        in_order(workers, &self.generators, build, |_, _| ControlFlow::<()>::Continue(()));
    }
}

impl LazyHelper {
    fn new(machine: &Arc<dyn Machine>, source: HelperSource) -> Self {
        let (caller, has_vote, built) = Default::default();
        Self { source, caller, has_vote, machine: Arc::clone(machine), built }
    }

    pub fn wait(&self) -> Result<Built, Trouble> {
        Ok(self.get(&self.source.options.canceller)?)
    }

    /// A build that is cancelled is tried again the next time.
    pub fn get(&self, canceller: &Canceller) -> Step<Built> {
        let mut built = self.built.lock().expect("building does not panic");
        if built.is_none() {
            let mut source = self.source.clone();
            source.options.canceller = canceller.clone();
            let result = self.machine.build(&source);
            if result.is_err() && canceller.is_cancelled() {
                return Err(Interrupt::Cancelled);
            }
            *built = Some(result.map_err(|it| self.trouble(it)));
        }
        Ok(built.clone().expect("it has just been built")?)
    }

    fn trouble(&self, error: BuildError) -> Trouble {
        match error {
            BuildError::CannotTry(message) => message.into(),
            BuildError::DoesNotCompile { output, hint } => {
                let text = message!("helper-does-not-compile", helper = self.source.name.clone());
                Trouble::from(Diagnostic::from(text).with_help(hint))
                    .showing(message!("compiler-output"), output)
            }
        }
    }
}

fn function_of(built: &Built) -> Option<&Function> {
    built.source()?.function()
}

/// Builds the references, and gives each its caller if they are functions.
fn bind(references: &mut [LazyHelper], problem: &Definition) -> Result<(), Trouble> {
    let mut first = None;
    for (place, reference) in references.iter_mut().enumerate() {
        let built = reference.wait()?;
        let function = function_of(&built);
        if place > 0 && function.is_some() != first.is_some() {
            return Err(message!("references-of-two-kinds").into());
        }
        let caller = |it| {
            let mut caller = Caller::new(it, problem, first.as_deref())?;
            caller.surveys = caller.is_class();
            caller.require_result()
        };
        reference.caller = function.map(caller).transpose()?.map(Arc::new);
        first = first.or(reference.caller.clone());
    }
    Ok(())
}
