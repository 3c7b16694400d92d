//! What all the stages of an examination can see.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use turnwise_problems::{Definition, Judge};
use turnwise_runner::{Canceller, quote};
use turnwise_shape::{Case, Dictionary, Recipe, Shape};
use turnwise_text::{Lang, Message, message};

use crate::budget::Budget;
use crate::build::Helpers;
use crate::compare::{Rules, readable};
use crate::corpus::Corpus;
use crate::faults::Faults;
use crate::function::Caller;
use crate::input::{Input, Origin, Stored, spell};
use crate::machine::{making, until};
use crate::oracle::Oracle;
use crate::pacing::Pacing;
use crate::preconditions::Preconditions;
use crate::resolve::Resolved;
use crate::solution::Solution;
use crate::tuning::borrowed::UNSTATED_CASES;
use crate::tuning::budget::SHARE;
use crate::tuning::run::{FULL_TIME, HELPER};
use crate::tuning::search::SIMPLEST;
use crate::tuning::size::HUGE_BYTES;
use crate::{Allowed, CATALOGUE, Effort, Event, Options, Trouble};

/// An input up to this long can stand in a sentence.
pub const QUOTABLE: usize = 60;

/// What is the same for every solution of a problem.
#[derive(Clone)]
pub struct Setup<'a> {
    pub resolved: Arc<Resolved<'a>>,
    pub helpers: Arc<Helpers>,
    pub prepared: Arc<Prepared>,
    pub options: Options,
    pub simplest: Arc<[Case]>,
    pub oracle: Arc<Oracle>,
    pub corpus: Arc<Corpus>,
    /// The name of a number of test cases that the statement probably does not limit.
    pub unstated_count: Option<String>,
    /// The command that prints an input of this problem, before its options.
    pub gen_command: String,
    /// `rules` and `caller` depend on whether the solution is a function, so each solution gets its
    /// own.
    pub rules: Rules,
    pub caller: Option<Arc<Caller>>,
}

/// What trying a problem's helpers has given.
#[derive(Default)]
pub struct Prepared {
    /// Each of its examples, if that is valid.
    pub examples: Vec<Option<Case>>,
    /// Those, and the user's stored tests.
    pub tests: Vec<Case>,
    /// The user's stored tests. With no reference, the examples follow.
    pub stored: Vec<Stored>,
    pub faults: Faults,
    pub preconditions: Preconditions,
    /// Whether the reference has given two answers to one input.
    pub reference_draws: AtomicBool,
}

/// What one solution's examination adds to that.
pub struct Context<'a> {
    pub setup: &'a Setup<'a>,
    pub solution: &'a Solution,
    pub allowed: Allowed,
    pub dictionary: Dictionary,
    pub canceller: &'a Canceller,
    pub events: &'a (dyn Fn(Event) + Sync),
}

impl<'a> Setup<'a> {
    pub fn new(
        resolved: Resolved<'a>,
        helpers: Helpers,
        prepared: Prepared,
        options: Options,
        canceller: &Canceller,
    ) -> Result<Self, Trouble> {
        let (definition, machine) = (resolved.definition(), &helpers.machine);
        // A validator writes them in a moment, unless it hangs.
        let in_time = until(machine, canceller, machine.now() + HELPER.time);
        let shape = helpers.learnt.as_ref().or(resolved.inputs.shape);
        let mut simplest =
            making(&in_time, || shape.map_or(Vec::new(), |it| it.simplest(SIMPLEST)));
        if let Some(shape) = resolved.inputs.shape.filter(|_| simplest.is_empty()) {
            simplest.push(shape.generate(Recipe::Varied, 1, 0)?);
        }
        let time = reference_time(definition, &helpers, &options);
        let pacing = Pacing::new(time, options.effort.budget().is_none());
        // Someone else's validator may allow an input that the judge never gives.
        let must_answer = simplest.first().filter(|_| !resolved.inputs.is_borrowed()).cloned();
        Ok(Self {
            unstated_count: unstated_count(&resolved, &helpers),
            gen_command: format!("turnwise gen {}", quote(resolved.problem.id())),
            resolved: resolved.into(),
            helpers: helpers.into(),
            prepared: prepared.into(),
            options,
            simplest: simplest.into(),
            oracle: Oracle::new(must_answer, pacing).into(),
            corpus: Arc::default(),
            rules: Rules::of(definition),
            caller: None,
        })
    }

    /// The same, for another search.
    pub fn searching(&self, seed: u64, effort: Effort) -> Self {
        Self { options: Options { seed, effort, ..self.options }, ..self.clone() }
    }

    pub fn definition(&self) -> &'a Definition {
        self.resolved.definition()
    }

    pub fn shape(&self) -> Option<&Shape> {
        self.helpers.learnt.as_ref().or(self.definition().input.as_ref())
    }

    /// The shape, if the search may make inputs from it.
    pub fn searchable_shape(&self) -> Option<&Shape> {
        self.helpers.learnt.as_ref().or(self.resolved.inputs.shape)
    }

    /// The command that prints an input, if it is too long to read.
    pub fn command(&self, input: &Input) -> Option<String> {
        let origin = input.origin.as_ref().filter(|_| is_huge(input) && self.caller.is_none())?;
        let Origin::Pattern { pattern, size, seed } = origin else { return None };
        let pattern = quote(&pattern.name(self.resolved.problem)?);
        Some(format!("{} --size {size} --pattern {pattern} --seed {seed}", self.gen_command))
    }

    /// An input as the solution's author knows it: for a function, the call.
    pub fn shown(&self, case: &Case) -> String {
        self.caller.as_ref().map_or_else(|| case.text.clone(), |it| it.call(&case.text))
    }

    /// An output, or a function's result as its site writes it.
    pub fn shown_output(&self, output: &[u8]) -> String {
        let text = readable(output);
        self.caller.as_ref().map_or_else(|| text.to_string(), |it| it.as_its_site_writes(&text))
    }

    /// A few words for an input, such as "an input with N = 1000".
    pub fn describe(&self, case: &Case) -> Message {
        match case.sizes.is_empty() {
            _ if case.text.trim().is_empty() => message!("empty-input"),
            _ if case.text.len() <= QUOTABLE => {
                message!("this-input", text = self.shown(case).trim().replace('\n', " / "))
            }
            true => message!("input-of-tokens", tokens = case.weight.tokens),
            false => message!("input-of-sizes", sizes = spell(&self.named(&case.sizes))),
        }
    }

    pub fn named<T: Clone>(&self, sizes: &[T]) -> Vec<(String, T)> {
        let names = self.shape().into_iter().flat_map(Shape::size_names);
        names.zip(sizes.iter().cloned()).collect()
    }
}

impl Prepared {
    pub fn stored_answer(&self, input: &Input) -> Option<Arc<[u8]>> {
        self.stored.iter().find(|it| it.input.id == input.id)?.answer.clone()
    }
}

impl<'a> Context<'a> {
    pub fn new(
        setup: &'a Setup<'a>,
        solution: &'a Solution,
        canceller: &'a Canceller,
        events: &'a (dyn Fn(Event) + Sync),
    ) -> Self {
        let programs = [Some(solution.plain.clone()), setup.helpers.reference()];
        let dictionary =
            Dictionary::of(programs.iter().flatten().filter_map(|it| it.source()?.code()));
        let allowed = Allowed::new(setup.definition(), solution.plain.language(), &setup.options);
        Self { setup, solution, allowed, dictionary, canceller, events }
    }

    pub fn now(&self) -> Duration {
        self.setup.helpers.machine.now()
    }

    /// A budget that starts now.
    pub fn budget(&self) -> Budget {
        Budget::new(self.setup.options.effort, self.now())
    }

    /// When one step must end, if others are to follow it until `end`.
    pub fn share_until(&self, end: Duration) -> Duration {
        self.now().saturating_add(end.saturating_sub(self.now()).mul_f64(SHARE))
    }

    /// A child of `canceller` that is also cancelled from this moment on.
    pub fn until(&self, canceller: &Canceller, moment: Duration) -> Canceller {
        until(&self.setup.helpers.machine, canceller, moment)
    }
}

pub fn is_huge(input: &Input) -> bool {
    input.text().len() > HUGE_BYTES
}

/// Where the limits are stated, the reference is usually a real solution, and gets a solution's time.
pub fn reference_time(problem: &Definition, helpers: &Helpers, options: &Options) -> Duration {
    let own = problem.limits(helpers.reference().and_then(|it| it.language())).time;
    let stated = (problem.judge != Judge::Unknown).then_some(own);
    FULL_TIME.max(stated.unwrap_or_default()).max(options.time_limit.unwrap_or_default())
}

/// The first size's name, if it is a number of test cases that the statement probably does not
/// limit. The collection's guide then has the validator allow 100,000.
fn unstated_count(resolved: &Resolved, helpers: &Helpers) -> Option<String> {
    let shape = helpers
        .learnt
        .as_ref()
        .or(resolved.inputs.shape)
        .filter(|_| resolved.inputs.is_borrowed())?;
    let (name, limit) = shape.size_names().into_iter().zip(shape.size_bounds()).next()?;
    let lower = name.to_lowercase();
    let is_named = ["t", "tc", "rounds"].contains(&&*lower)
        || lower.contains("test")
        || lower.contains("case");
    // Validators call this for a list of queries too, whose rounds have no sizes of their own.
    let code = helpers.validator.as_ref().and_then(|it| it.source()?.code());
    let is_marked = code.is_some_and(|it| it.contains("setTestCase")) && shape.starts_with_cases();
    let statement = resolved.definition().statement.get(Lang::En).replace([',', '{', '}'], "");
    let mut numbers = statement.split(|it: char| !it.is_ascii_digit() && it != '^');
    let is_stated = numbers.any(|it| it == "10^5" || it.parse() == Ok(limit));
    ((is_named || is_marked) && limit == UNSTATED_CASES && !is_stated).then_some(name)
}
