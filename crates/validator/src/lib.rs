//! Inputs from a testlib validator.
//!
//! Built with our header, a validator writes the valid input that is nearest to some wishes, and
//! traces any input that it reads. From such runs a shape is learnt: a field for each place that
//! reads, a repeat for each loop, and a rule for each check that random values fail.
//!
//! ```text
//! source ─> the learnt shape's builder ─> wishes ─> validator ─> text and trace ─> atoms
//! ```
//!
//! So generating, mutating and shrinking are those of any shape. The learnt shape is only a guess,
//! and the validator has the last word on every input.

mod atoms;
mod blueprint;
mod fit;
mod fixup;
mod guesses;
mod learn;
mod refusal;
mod repair;
mod rule;
mod sketch;
mod source;
mod wire;

use std::sync::Arc;

use turnwise_shape::backend::FieldId;
use turnwise_shape::backend::Follow;
use turnwise_shape::backend::{Atom, Backend, Source, Stuck};
use turnwise_shape::{Case, Shape, Values};
use turnwise_text::{Diagnostic, catalogue, message};

pub use blueprint::Blueprint;
pub use source::with_marked_loops;
use wire::{NodeId, NodeKind, Reply, Request, Task, Trace};

catalogue!("../locales/validator");

/// The headers that a validator is to be built with, by name and content.
pub const HEADERS: [(&str, &str); 3] = [
    ("testlib.h", include_str!("../support/testlib.h")),
    ("turnwise_pattern.h", include_str!("../support/turnwise_pattern.h")),
    ("turnwise_trace.h", include_str!("../support/turnwise_trace.h")),
];

/// A validator may read this many values that nothing was wished for.
const SPARE_READS: u64 = 2000;
/// Repairs seldom save a larger input than this that breaks a rule.
const REPAIRABLE: u64 = 100;

/// A validator that is built with [`HEADERS`], from its source [`with_marked_loops`].
pub trait Validator: Send + Sync {
    /// Whether it exits with 0 on this standard input, and its output. `None` if it does not exit,
    /// or if the thread [`is_interrupted`](turnwise_shape::is_interrupted) meanwhile.
    fn run(&self, input: &[u8]) -> Option<(bool, Vec<u8>)>;
}

fn ask(validator: &dyn Validator, blueprint: &Blueprint, request: Request) -> Option<Reply> {
    let (has_accepted, output) = validator.run(&request.encode(&blueprint.nodes))?;
    Reply::decode(&output, has_accepted)
}

/// What ties a learnt shape to its validator.
struct Driver {
    validator: Arc<dyn Validator>,
    blueprint: Blueprint,
    /// The shape without its narrow rules. It has the same fields.
    looser: Option<Shape>,
    /// Each node's number, choice, length or rounds, and the other way round.
    fields: Vec<Option<FieldId>>,
    nodes: Vec<Option<NodeId>>,
}

impl Driver {
    fn ask(&self, request: Request) -> Option<Reply> {
        ask(&*self.validator, &self.blueprint, request)
    }

    fn reading(&self, text: &str) -> Option<Reply> {
        self.ask(Request {
            task: Task::Read(text),
            spare_reads: SPARE_READS,
            surveys: false,
            goes_on: false,
        })
    }

    /// Has the validator write the input nearest to `wishes`. If it looked ahead while writing, the
    /// text is validated again by reading it.
    fn writing(&self, wishes: &Trace, goes_on: bool) -> Option<Reply> {
        let request = Request {
            task: Task::Write(wishes),
            spare_reads: SPARE_READS,
            surveys: false,
            goes_on,
        };
        let reply = self.ask(request)?;
        match reply.is_valid && reply.looked_ahead {
            true => self.reading(str::from_utf8(&reply.text).ok()?),
            false => Some(reply),
        }
    }

    /// The trace is `None` if the shape lacks some of the nodes that were read.
    fn traced(&self, shape: &Shape, text: &str) -> Result<(Case, Option<Trace>), Diagnostic> {
        let reply = self.reading(text).unwrap_or_default();
        if !reply.is_valid {
            return Err(refusal::refusal(&reply, text));
        }
        self.case(shape, reply).ok_or_else(|| message!("refused").into())
    }
}

impl Backend for Driver {
    /// A source that is random gets a refusal repaired.
    fn build(
        &self,
        shape: &Shape,
        mut source: &mut dyn Source,
        max_work: u64,
    ) -> Result<Case, Stuck> {
        let (seed, max_work) =
            (source.seed(), max_work.min(self.blueprint.most_atoms.unwrap_or(u64::MAX)));
        let mut attempt = |rules: &Shape, max_work| {
            let wishes = self.wishes(rules, &mut source, max_work)?;
            let reply = match seed {
                Some(seed) => self.repaired(shape, &wishes, repair::tries(&wishes), seed),
                None => self.writing(&wishes, false),
            };
            reply
                .and_then(|reply| self.case(shape, reply))
                .map(|(case, _)| case)
                .ok_or(Stuck::Refused)
        };
        // For half of the seeds, first try a small input without the rules that are stricter than
        // the validator, since a small invalid input can often be repaired.
        let looser =
            self.looser.as_ref().filter(|_| seed.is_some_and(|seed| seed.is_multiple_of(2)));
        looser
            .and_then(|rules| attempt(rules, REPAIRABLE).ok())
            .map_or_else(|| attempt(shape, max_work), Ok)
    }

    /// The atoms are tried as they are first, since the learnt rules may be stricter than the real.
    fn rebuild(&self, shape: &Shape, atoms: &[Atom], max_work: u64) -> Option<(Case, Vec<Atom>)> {
        let as_they_are = self.wishes_of(shape, atoms, max_work)?;
        let write = |wishes| self.case(shape, self.writing(wishes, false)?);
        let (case, trace) = write(&as_they_are).or_else(|| {
            let by_the_rules = self.wishes(shape, &mut Follow::new(shape, atoms), max_work).ok()?;
            (by_the_rules != as_they_are)
                .then(|| self.case(shape, self.writing(&by_the_rules, false)?))?
        })?;
        Some((case, self.exact_atoms(shape, &trace?)?))
    }

    fn read(&self, shape: &Shape, text: &str) -> Result<Case, Diagnostic> {
        Ok(self.traced(shape, text)?.0)
    }

    fn take_apart(&self, shape: &Shape, text: &str) -> Result<(Case, Vec<Atom>), Diagnostic> {
        let (case, trace) = self.traced(shape, text)?;
        Ok((case, trace.and_then(|it| self.exact_atoms(shape, &it)).ok_or(message!("unlike"))?))
    }

    fn values<'s>(&self, shape: &'s Shape, text: &str) -> Result<Values<'s>, Diagnostic> {
        let (mut values, trace) = (Values::new(shape), self.traced(shape, text)?.1);
        let keep = |atom: Atom| values.set_atom(atom.field, usize::MAX, atom.value);
        self.visit_atoms(shape, &trace.ok_or(message!("unlike"))?, keep);
        Ok(values)
    }

    fn examples(&self, shape: &Shape) -> Vec<Case> {
        self.blueprint.examples.iter().filter_map(|text| self.read(shape, text).ok()).collect()
    }

    fn is_exact(&self) -> bool {
        self.blueprint.is_exact
    }

    fn assumed_limit(&self, shape: &Shape) -> Option<(String, i64)> {
        Some((shape.size_name(self.fields[self.blueprint.unlimited?]?), learn::UNLIMITED))
    }

    fn hard_check(&self) -> Option<usize> {
        self.blueprint.hard_check
    }

    fn narrowed(&self) -> Option<(String, Option<u32>)> {
        let mut parts = self.blueprint.parts.iter().zip(&self.blueprint.nodes);
        let (part, node) = parts.find(|(part, _)| part.is_narrowed)?;
        Some((part.name.clone(), (node.kind == NodeKind::Real).then_some(part.places)))
    }
}
