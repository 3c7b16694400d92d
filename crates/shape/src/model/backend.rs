//! What makes and reads a learnt shape's inputs, in place of the builder and the reader.

use serde::{Deserialize, Serialize};
use turnwise_text::Diagnostic;

use super::{Atom, Case, Shape, Source, Step, Values};

/// Each `shape` is the one that it was learnt with.
pub trait Backend: Send + Sync {
    /// The input that `source` wishes for, if it takes at most `max_work` atoms and lines.
    fn build(&self, shape: &Shape, source: &mut dyn Source, max_work: u64) -> Step<Case>;

    /// The valid input that is nearest to these atoms, and its own atoms.
    fn rebuild(&self, shape: &Shape, atoms: &[Atom], max_work: u64) -> Option<(Case, Vec<Atom>)>;

    /// Validates a text.
    fn read(&self, shape: &Shape, text: &str) -> Result<Case, Diagnostic>;

    /// Validates a text, and gives its atoms.
    fn take_apart(&self, shape: &Shape, text: &str) -> Result<(Case, Vec<Atom>), Diagnostic>;

    /// Validates a text, and gives its values.
    fn values<'s>(&self, shape: &'s Shape, text: &str) -> Result<Values<'s>, Diagnostic>;

    /// Valid inputs that were found while learning.
    fn examples(&self, shape: &Shape) -> Vec<Case>;

    /// The shape without the rules that are stricter than the validator, if it has such.
    fn looser(&self) -> Option<&Shape>;

    /// Where the shape falls short of the validator.
    fn gaps(&self) -> &Gaps;
}

/// Where a learnt shape falls short of its validator.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gaps {
    /// Set if there are none, so that the shape allows every input that the validator does.
    pub is_exact: bool,
    /// The sizes that nothing in the validator seems to limit. They were given a limit of ours.
    pub unlimited: Vec<String>,
    /// A line of the validator that random inputs rarely pass or never reach.
    pub hard_check: Option<usize>,
    /// A real number that may have more decimals than it gets, and how many it gets.
    pub few_decimals: Option<(String, u32)>,
}

impl Shape {
    /// Whether it was learnt from a validator, which has then accepted every [`Case`] of it.
    pub fn is_learnt(&self) -> bool {
        self.backend.is_some()
    }

    /// Whether it allows every valid input. A learnt shape may not.
    pub fn is_exact(&self) -> bool {
        self.gaps().is_none_or(|gaps| gaps.is_exact)
    }

    /// A line of its validator that random inputs rarely pass or never reach.
    pub fn hard_check(&self) -> Option<usize> {
        self.gaps()?.hard_check
    }

    /// Where it falls short of the validator that it was learnt from, if it was.
    pub fn gaps(&self) -> Option<&Gaps> {
        Some(self.backend.as_ref()?.gaps())
    }
}
