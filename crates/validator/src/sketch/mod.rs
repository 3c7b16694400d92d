//! What runs have shown of a validator's reads and loops, whatever its checks ask.

mod text;

use turnwise_shape::{Expr, Operator};

use crate::fit::{Point, fit};
use crate::source::{Code, Site};
use crate::tuning::{OBSERVATIONS, PLAUSIBLE_LIMITS, UNLIMITED};
use crate::wire::{MOST_NODES, Node, NodeId, NodeKind, Observation, Reply, Sighting, Token};

pub struct Sketch {
    pub code: Code,
    pub entries: Vec<Entry>,
    /// What stands in for the limit of a word or a loop that has none of its own.
    open_limit: i64,
}

#[derive(Default)]
pub struct Entry {
    /// The first, with the letters and flags of all.
    pub seen: Sighting,
    /// In the order in which they are read.
    pub children: Vec<NodeId>,
    /// The C++ variable that it is read into.
    pub variable: Option<String>,
    observations: Vec<Observation>,
    /// The formulas of its range, as far as there are such, and the widest range seen.
    formulas: [Option<Expr>; 2],
    widest: Option<[i64; 2]>,
    closer: Closer,
    /// Whether a valid input has had nothing but the closing round in it.
    may_be_empty: bool,
}

/// How the last round of a loop with no count has begun, in valid inputs.
#[derive(Default, PartialEq)]
enum Closer {
    #[default]
    Unknown,
    /// Always in this way. These are all the nodes of that round.
    Fixed(Vec<(NodeId, (i64, Vec<u8>))>),
    Varies,
}

/// A size that is past each of these numbers which may be a limit.
pub fn beyond(numbers: Vec<i64>) -> i64 {
    numbers.into_iter().filter(|it| PLAUSIBLE_LIMITS.contains(it)).fold(UNLIMITED, i64::max) + 1
}

impl Sketch {
    pub fn new(code: Code) -> Self {
        let open_limit = beyond(code.tested_numbers(&[]));
        Self { code, entries: vec![Entry::default()], open_limit }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.entries[id].seen.node
    }

    /// Learns from a run that knew all its nodes. Returns whether the shape has changed.
    pub fn observe(&mut self, reply: &Reply) -> bool {
        let mut has_changed = reply.nodes.len() > self.entries.len();
        for (id, sighting) in reply.nodes.iter().enumerate().skip(1) {
            has_changed |= self.see(id, sighting);
        }
        for observation in &reply.observations {
            has_changed |= self.measure(observation);
        }
        for id in (1..self.entries.len()).filter(|_| reply.is_valid) {
            has_changed |= self.see_last_round(id, reply);
        }
        has_changed
    }

    fn see(&mut self, id: NodeId, sighting: &Sighting) -> bool {
        if id == self.entries.len() {
            let siblings = &mut self.entries[sighting.node.parent].children;
            siblings.insert(
                siblings.iter().position(|&it| it == sighting.after).map_or(0, |at| at + 1),
                id,
            );
            let Node { line, kind, .. } = sighting.node;
            let alike = self
                .entries
                .iter()
                .filter(|it| (it.seen.node.line, it.seen.node.kind) == (line, kind));
            let variable = self.code.variable(line, kind, alike.count()).map(String::from);
            self.entries.push(Entry { seen: sighting.clone(), variable, ..Entry::default() });
        }
        let seen = &mut self.entries[id].seen;
        let before = (seen.alphabet.len(), seen.ends_by_looking, seen.choices.len());
        seen.alphabet.extend(&sighting.alphabet);
        seen.alphabet.sort_unstable();
        seen.alphabet.dedup();
        seen.ends_by_looking |= sighting.ends_by_looking;
        seen.name_varies |= sighting.name_varies;
        seen.is_narrowed |= sighting.is_narrowed;
        if !sighting.alphabet.is_empty() && seen.choices != sighting.choices {
            seen.choices.clear();
        }
        before != (seen.alphabet.len(), seen.ends_by_looking, seen.choices.len())
    }

    fn measure(&mut self, observation: &Observation) -> bool {
        let (id, variables) = (observation.node, self.variables(observation.node));
        let mut observation = observation.clone();
        observation.scope.resize(MOST_NODES, 0);
        let (entry, [low, high]) = (&mut self.entries[id], observation.range);
        let is_first = entry.widest.is_none();
        entry.widest =
            Some(entry.widest.map_or([low, high], |it| [it[0].min(low), it[1].max(high)]));
        let is_wrong = |side: usize| {
            let formula = entry.formulas[side].as_ref();
            is_first
                || formula
                    .is_some_and(|it| it.value(&observation.scope) != Some(observation.range[side]))
        };
        let wrong = [0, 1].map(is_wrong);
        let has_room = wrong.contains(&true) || entry.observations.len() < OBSERVATIONS;
        if !has_room || entry.observations.contains(&observation) {
            return false;
        }
        entry.observations.push(observation);
        for side in (0..2).filter(|&side| wrong[side]) {
            let points: Vec<Point> =
                entry.observations.iter().map(|it| (it.range[side], &it.scope[..])).collect();
            entry.formulas[side] = fit(&points, &variables, &self.code.literals.numbers);
        }
        wrong.contains(&true)
    }

    fn see_last_round(&mut self, id: NodeId, reply: &Reply) -> bool {
        let instance = reply.trace[id].tokens(self.node(id)).last();
        let Some(instance) = instance.filter(|_| self.may_have_closer(id)) else { return false };
        let round = [instance.path, &[(instance.value - 1) as u32]].concat();
        let last = |site: NodeId| {
            let Token { value, word, .. } =
                reply.trace[site].tokens(self.node(site)).find(|it| it.path.starts_with(&round))?;
            Some((site, (value, word.to_vec())))
        };
        let tokens: Vec<_> = self.sites_in(id).into_iter().filter_map(last).collect();
        // A whole input with nothing in it is more often the validator's oversight.
        let is_empty = self.node(id).depth > 0 && reply.trace[id].values.contains(&1);
        self.entries[id].may_be_empty |= is_empty;
        let closer = &mut self.entries[id].closer;
        *closer = match closer {
            Closer::Unknown => Closer::Fixed(tokens),
            Closer::Fixed(known) if known.first() != tokens.first() => Closer::Varies,
            _ => return false,
        };
        true
    }

    /// Whether it is a loop that neither a count nor the end of the input is known to end.
    pub fn may_have_closer(&self, id: NodeId) -> bool {
        self.is_uncounted(id) && !self.entries[id].seen.ends_by_looking
    }

    pub fn is_uncounted(&self, id: NodeId) -> bool {
        let entry = &self.entries[id];
        id != 0
            && self.node(id).kind == NodeKind::Loop
            && (entry.formulas[0].is_none() || entry.seen.ends_by_looking)
    }

    /// Whether nothing but a check limits its length or its rounds.
    pub fn is_open(&self, id: NodeId) -> bool {
        let entry = &self.entries[id];
        match self.node(id).kind {
            NodeKind::Loop => {
                self.is_uncounted(id)
                    && (entry.seen.ends_by_looking || entry.closer != Closer::Varies)
            }
            // The header gives this length to a pattern that has no limit.
            NodeKind::Word => entry.widest.is_some_and(|range| range[1] >= i32::MAX.into()),
            _ => false,
        }
    }

    /// The formulas of its range, or where there is none the furthest that it has gone.
    pub fn range(&self, id: NodeId) -> [Expr; 2] {
        let (entry, is_uncounted) = (&self.entries[id], self.is_uncounted(id));
        let widest = entry.widest.unwrap_or([0, 0]).map(Expr::Constant);
        let [low, high] = [0, 1].map(|side| {
            entry.formulas[side].as_ref().filter(|_| !is_uncounted).unwrap_or(&widest[side]).clone()
        });
        let is_optional = entry.may_be_empty && matches!(entry.closer, Closer::Fixed(_));
        let low = if is_uncounted { Expr::Constant((!is_optional).into()) } else { low };
        // A range that has only been seen empty would not parse, and so never be seen again.
        let high = match (&low, high) {
            (&Expr::Constant(low), Expr::Constant(high)) => Expr::Constant(high.max(low)),
            // The check that keeps it from being empty in the first round has yet to be met.
            (_, high)
                if self.node(id).kind == NodeKind::Integer
                    && high.uses().iter().any(|&it| self.node(it).kind == NodeKind::Loop) =>
            {
                Expr::binary(Operator::Max, high, low.clone())
            }
            (_, high) => high,
        };
        [low, if self.is_open(id) { Expr::Constant(self.open_limit) } else { high }]
    }

    /// The words for the order of a value whose range starts or ends at the one before it.
    fn order(&self, id: NodeId) -> Option<&'static str> {
        let entry = &self.entries[id];
        let orders = [
            (0, 0, "sorted"),
            (0, 1, "sorted distinct"),
            (1, 0, "sorted descending"),
            (1, -1, "sorted descending distinct"),
        ];
        let follows = |&(side, step, _): &(usize, i64, &str)| {
            let mut later = entry
                .observations
                .iter()
                .filter_map(|it| Some((it.previous?, it.range[side])))
                .peekable();
            entry.formulas[side].is_none()
                && later.peek().is_some()
                && later.all(|(before, bound)| before.checked_add(step) == Some(bound))
        };
        orders.into_iter().find(follows).map(|order| order.2)
    }

    /// The line of a read that no run has got to.
    pub fn unreached_read(&self) -> Option<usize> {
        let is_reached = |site: &Site| {
            let mut nodes = self.entries.iter().map(|it| &it.seen.node);
            nodes.any(|it| it.kind != NodeKind::Loop && site.lines.contains(&it.line))
        };
        self.code.reads().find(|site| !is_reached(site)).map(|site| *site.lines.start())
    }

    /// Whether its formulas and patterns allow all that the validator does.
    pub fn is_exact(&self) -> bool {
        self.unreached_read().is_none()
            && self.entries.iter().enumerate().skip(1).all(|(id, entry)| {
                let is_plain = match self.node(id).kind {
                    NodeKind::Word => entry.seen.is_plain && entry.seen.alphabet.len() < 90,
                    kind => kind != NodeKind::Real,
                };
                is_plain
                    && !self.is_open(id)
                    && !self.is_uncounted(id)
                    && entry.formulas.iter().all(Option::is_some)
            })
    }

    /// The whole numbers, lengths and rounds that are known where a node is read, the latest first.
    pub fn variables(&self, id: NodeId) -> Vec<NodeId> {
        let is_variable = |&other: &NodeId| match self.node(other).kind {
            NodeKind::Word => self.entries[other].seen.choices.is_empty(),
            kind => {
                kind == NodeKind::Integer || kind == self.node(id).kind && kind == NodeKind::Real
            }
        };
        let (mut variables, mut inner) = (Vec::new(), id);
        while inner != 0 {
            let parent = self.node(inner).parent;
            let earlier: Vec<_> = self.entries[parent]
                .children
                .iter()
                .copied()
                .take_while(|&it| it != inner)
                .collect();
            variables.extend(earlier.into_iter().rev().filter(is_variable));
            variables.extend((parent != 0).then_some(parent));
            inner = parent;
        }
        variables
    }

    /// The reads inside a loop, at any depth.
    pub fn sites_in(&self, id: NodeId) -> Vec<NodeId> {
        let sites = |&child: &NodeId| match self.node(child).kind {
            NodeKind::Loop => self.sites_in(child),
            _ => vec![child],
        };
        self.entries[id].children.iter().flat_map(sites).collect()
    }
}
