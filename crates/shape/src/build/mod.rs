//! Writing a valid input from a source of wishes.
//!
//! A [`Source`] may wish for anything. The builder walks the shape and grants the nearest value
//! that keeps the input valid. Generating, enumerating and shrinking are then only sources, and
//! none of them has to know the rules.
//!
//! A condition is on values that are written already. So where one fails, the builder mends those
//! values, and then builds again from them.

mod arrange;
mod bulk;
mod choose;
mod forms;
mod output;
mod parts;
mod replay;
mod stream;
mod tree;
mod walk;
mod words;

use std::collections::HashMap;

use turnwise_text::{Diagnostic, Spot, catalogue, message};

use crate::condition::Recall;
use crate::ids::{FieldId, MAX_AXES, Path};
use crate::memory::OutOfMemory;
use crate::model::{Atom, Case, Shape, Source, Step, Stuck, Values};
use crate::numbers::Numbers;
pub use output::{MAX_BYTES, Output};
use parts::Strings;
use replay::Replay;
pub use stream::Stream;
use words::Lexicon;

catalogue!("../../locales/build");

/// Mending one condition may break another. They get this many builds to settle.
const MENDINGS: u64 = 12;

impl Shape {
    /// The input that `source` wishes for, if it takes at most `max_work` atoms and lines.
    pub(crate) fn build(&self, source: &mut impl Source, max_work: u64) -> Step<Case> {
        match &self.backend {
            Some(backend) => backend.build(self, source, max_work),
            None => Ok(self.write(source, || Output::new(self, max_work, false))?.finish().0),
        }
    }

    pub(crate) fn build_with_atoms(
        &self,
        source: &mut impl Source,
        max_work: u64,
    ) -> Step<(Case, Vec<Atom>)> {
        Ok(self.write(source, || Output::new(self, max_work, true))?.finish())
    }

    pub(crate) fn write<'a>(
        &'a self,
        source: &mut impl Source,
        mut blank: impl FnMut() -> Output<'a>,
    ) -> Step<Output<'a>> {
        let (mut output, mut mended) = Builder::run(self, source, blank(), 0)?;
        for pass in 1.. {
            let Some((values, stuck)) = mended else { break };
            if pass > MENDINGS {
                return Err(stuck);
            }
            (output, mended) = Builder::run(self, &mut Replay::new(values), blank(), pass)?;
        }
        Ok(output)
    }

    pub(crate) fn explain(&self, stuck: Stuck) -> Diagnostic {
        let field = match stuck {
            Stuck::NoValue(_) | Stuck::Unmet(_) if self.is_learnt() => {
                return self.explain(Stuck::Refused);
            }
            Stuck::Refused => return message!("none-accepted").into(),
            Stuck::NoValue(field) => &self.fields[field],
            Stuck::Unmet(at) => {
                return Diagnostic::at(Spot::new(&self.source, at..at + 1), message!("unmet"));
            }
            Stuck::TooLarge => return message!("too-large").into(),
            Stuck::Interrupted => return message!("interrupted").into(),
            Stuck::OutOfMemory => return OutOfMemory.into(),
            Stuck::TooLong => {
                return message!("too-long", gigabytes = MAX_BYTES / 1_000_000_000).into();
            }
        };
        Diagnostic::at(
            Spot::new(&self.source, field.span.clone()),
            message!("no-value", name = &field.name),
        )
    }
}

/// Values that a condition has changed, and what to say if they never settle.
type Mended<'a> = Option<(Values<'a>, Stuck)>;

struct Builder<'a, 's, S> {
    shape: &'a Shape,
    source: &'s mut S,
    output: Output<'a>,
    /// Each field's latest value.
    scope: Vec<i64>,
    totals: Vec<i128>,
    /// Values that had to be chosen together, and are now waiting for their places.
    planned: Vec<std::vec::IntoIter<i64>>,
    lexicons: Vec<Lexicon>,
    /// By field, the strings of parts that must all differ.
    strings: HashMap<FieldId, Strings>,
    /// The letters that the grid being written must still have once.
    unplaced: Numbers,
    path: Path,
    lengths: [u32; MAX_AXES],
    /// The values so far, if the shape looks back.
    values: Values<'a>,
    recall: Recall,
    /// Set once a condition has changed them.
    unsettled: Option<Stuck>,
    /// Decides which values the next condition changes.
    seed: u64,
}
