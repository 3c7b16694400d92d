//! What ties a learnt shape to its validator.

use std::sync::Arc;

use turnwise_shape::backend::{Atom, Backend, FieldId, Follow, Gaps, Source, Stuck};
use turnwise_shape::{Case, Shape, Values};
use turnwise_text::{Diagnostic, message};

use crate::blueprint::Blueprint;
use crate::refusal::{CATALOGUE, refusal};
use crate::tuning::{FEW_VALUES, REPAIR_WORK, SMALL_ATOMS, SPARE_READS};
use crate::wire::{NodeId, Reply, Request, Task, Trace, Validator, atoms_in};

pub struct Driver {
    validator: Arc<dyn Validator>,
    pub blueprint: Blueprint,
    /// The shape without its narrow rules. It has the same fields.
    pub looser: Option<Shape>,
    /// Each node's number, choice, length or rounds, and the other way round.
    pub fields: Vec<Option<FieldId>>,
    pub nodes: Vec<Option<NodeId>>,
}

impl Blueprint {
    /// The shape of the inputs that this validator accepts. It must be the one that was learnt.
    pub fn into_shape(self, validator: Arc<dyn Validator>) -> Option<Shape> {
        Some(Driver::new(self, validator)?.0)
    }
}

impl Driver {
    pub fn new(blueprint: Blueprint, validator: Arc<dyn Validator>) -> Option<(Shape, Arc<Self>)> {
        let (shape, nodes) = blueprint.shape()?;
        let looser = blueprint.looser_shape().filter(|it| it.1 == nodes).map(|it| it.0);
        let field = |node| nodes.iter().position(|&it| it == Some(node));
        let fields = (0..blueprint.nodes.len()).map(field).collect();
        let driver = Arc::new(Self { validator, blueprint, looser, fields, nodes });
        Some((shape.with_backend(driver.clone()), driver))
    }

    fn reading(&self, text: &str) -> Option<Reply> {
        let request = Request {
            task: Task::Read(text),
            spare_reads: SPARE_READS,
            surveys: false,
            goes_on: false,
        };
        request.send(&*self.validator, &self.blueprint.nodes)
    }

    /// Has the validator write the input nearest to `wishes`. If it looked ahead while writing, the
    /// text is validated again by reading it.
    pub fn writing(&self, wishes: &Trace, goes_on: bool) -> Option<Reply> {
        let reply =
            Request::write(wishes, goes_on).send(&*self.validator, &self.blueprint.nodes)?;
        match reply.is_valid && reply.looked_ahead {
            true => self.reading(str::from_utf8(&reply.text).ok()?),
            false => Some(reply),
        }
    }

    fn written(&self, shape: &Shape, wishes: &Trace) -> Option<(Case, Option<Trace>)> {
        self.case(shape, self.writing(wishes, false)?)
    }

    /// The trace is `None` if the shape lacks some of the nodes that were read.
    fn traced(&self, shape: &Shape, text: &str) -> Result<(Case, Option<Trace>), Diagnostic> {
        let reply = self.reading(text).unwrap_or_default();
        if !reply.is_valid {
            return Err(refusal(&reply, text));
        }
        self.case(shape, reply).ok_or_else(|| message!("refused").into())
    }
}

impl Backend for Driver {
    /// If the source is random, a refused input is repaired, or else one of its sizes is grown.
    fn build(
        &self,
        shape: &Shape,
        mut source: &mut dyn Source,
        max_work: u64,
    ) -> Result<Case, Stuck> {
        let Some(seed) = source.seed() else {
            let wishes = self.wishes(shape, &mut source, max_work)?;
            return Ok(self.written(shape, &wishes).ok_or(Stuck::Refused)?.0);
        };
        let mut repaired = |rules: &Shape, max_work| {
            let wishes = self.wishes(rules, &mut source, max_work)?;
            let reply = self.repaired(shape, &wishes, REPAIR_WORK, seed);
            // Cutting a word short passes most checks, and would keep growths from their turn.
            let is_cut = |it: &Reply| atoms_in(&it.trace) + (FEW_VALUES as u64) < atoms_in(&wishes);
            let reply = reply.filter(|it| self.blueprint.growths.is_empty() || !is_cut(&it.0));
            Ok(reply.and_then(|(reply, _)| self.case(shape, reply)).ok_or(Stuck::Refused)?.0)
        };
        // For half of the seeds, first try a small input without the rules that are stricter than
        // the validator, since a small invalid input can often be repaired.
        let looser = self.looser.as_ref().filter(|_| seed.is_multiple_of(2));
        let drawn = looser.and_then(|rules| repaired(rules, SMALL_ATOMS).ok());
        drawn.map_or_else(|| repaired(shape, max_work), Ok).or_else(|stuck| {
            let growths = &self.blueprint.growths;
            let in_turn = growths.iter().cycle().skip(seed as usize % growths.len().max(1));
            let mut grown =
                in_turn.take(growths.len()).map(|it| self.grown(shape, it, &mut source, max_work));
            grown.find_map(|wishes| Some(self.written(shape, &wishes.ok()?)?.0)).ok_or(stuck)
        })
    }

    /// The atoms are tried as they are first, since the learnt rules may be stricter than the real.
    fn rebuild(&self, shape: &Shape, atoms: &[Atom], max_work: u64) -> Option<(Case, Vec<Atom>)> {
        let as_they_are = self.wishes_of(shape, atoms, max_work)?;
        let (case, trace) = self.written(shape, &as_they_are).or_else(|| {
            let by_the_rules = self.wishes(shape, &mut Follow::new(shape, atoms), max_work).ok()?;
            (by_the_rules != as_they_are).then(|| self.written(shape, &by_the_rules))?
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

    fn looser(&self) -> Option<&Shape> {
        self.looser.as_ref()
    }

    fn gaps(&self) -> &Gaps {
        &self.blueprint.gaps
    }
}
