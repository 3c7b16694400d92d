//! Making one input, by the shape alone or with the problem's own generators.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_problems::Problem;
use turnwise_shape::{Case, Recipe, Settings, Shape, Stream};
use turnwise_text::Diagnostic;

use crate::tuning::size::LONGEST_INPUT;

/// How an input's values are chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// By the shape alone.
    Shape(Recipe),
    /// By one of the problem's own generators, on an input of this recipe.
    Own(usize, Recipe),
    /// By either, at random.
    Any,
    /// In a style for each name, with nested counts all at the size.
    Each(Settings),
}

impl Pattern {
    /// The patterns that a user can ask for by name. [`Shape::settings`] reads the others.
    pub fn named(problem: &Problem) -> impl Iterator<Item = (&'static str, Self)> {
        let own = problem.generators().enumerate();
        let own = own.map(|(index, name)| (name, Self::Own(index, Recipe::Plain)));
        let general = [
            ("random", Self::Shape(Recipe::Plain)),
            ("varied", Self::Shape(Recipe::Full)),
            ("mixed", Self::Any),
        ];
        general.into_iter().chain(own)
    }

    /// What `gen --pattern` takes for it, if anything.
    pub(crate) fn name(&self, problem: &Problem) -> Option<String> {
        match self {
            Self::Each(settings) => Some(settings.to_string()),
            _ => Self::named(problem).find(|named| named.1 == *self).map(|named| named.0.into()),
        }
    }
}

/// One input of a problem, from the generators that the search uses. Without a size, any order of
/// magnitude is as likely as another.
///
/// # Panics
/// If the pattern names a generator that the problem does not have.
pub fn generate(
    problem: &Problem,
    shape: &Shape,
    pattern: Pattern,
    size: Option<u64>,
    seed: u64,
) -> Result<Case, Diagnostic> {
    make(problem, shape, pattern, size, seed, (Shape::generate, Shape::generate_with))
}

/// The same input as [`generate`] gives. Only a problem's own generators hold all of it.
///
/// # Panics
/// As `generate` does.
pub fn stream<'a>(
    problem: &Problem,
    shape: &'a Shape,
    pattern: Pattern,
    size: Option<u64>,
    seed: u64,
) -> Result<Stream<'a>, Diagnostic> {
    make(problem, shape, pattern, size, seed, (Shape::stream, Shape::stream_with))
}

/// The `makers` make an input of the shape alone: from a recipe, and from settings.
fn make<'a, T: From<Case>>(
    problem: &Problem,
    shape: &'a Shape,
    pattern: Pattern,
    size: Option<u64>,
    seed: u64,
    makers: (
        impl Fn(&'a Shape, Recipe, u64, u64) -> Result<T, Diagnostic>,
        impl Fn(&'a Shape, &Settings, u64, u64) -> Result<T, Diagnostic>,
    ),
) -> Result<T, Diagnostic> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let own = problem.generators().count();
    let size = size.unwrap_or_else(|| {
        let largest = largest_size(shape);
        let bits = rng.random_range(0..=largest.ilog2() + 1).min(62);
        rng.random_range(1 << bits..2 << bits).min(largest)
    });
    match pattern {
        Pattern::Shape(recipe) => makers.0(shape, recipe, size, seed),
        Pattern::Each(settings) => makers.1(shape, &settings, size, seed),
        Pattern::Own(which, recipe) => {
            let case = shape.generate(recipe, size, seed)?;
            problem.restyle(shape, &case, which, rng.random()).map(T::from)
        }
        Pattern::Any => {
            let pattern = match own > 0 && rng.random_ratio(1, 3) {
                true => Pattern::Own(rng.random_range(0..own), Recipe::Varied),
                false => Pattern::Shape(Recipe::Varied),
            };
            make(problem, shape, pattern, Some(size), rng.random(), makers)
        }
    }
}

/// The shape's largest size, or the one at which its inputs are as long as any is made.
pub fn largest_size(shape: &Shape) -> u64 {
    shape.size_of_length(&Settings::default(), LONGEST_INPUT)
}
