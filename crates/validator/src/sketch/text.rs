//! Writing a sketch and some rules as a shape.

use turnwise_shape::{Expr, Operator};

use super::{Closer, Sketch};
use crate::blueprint::{Blueprint, Part};
use crate::formula::{self, letter_at, node_of, only_value};
use crate::rule::{Rule, Says};
use crate::tuning::PLAUSIBLE_LIMITS;
use crate::wire::{NodeId, NodeKind};

/// The order in which letters count as simple. A space comes early, so that short lines have some.
const SIMPLEST_LETTERS: &[u8] = b"aA0 ";

struct Writer<'a> {
    sketch: &'a Sketch,
    rules: &'a [Rule],
    parts: &'a [Part],
}

impl Sketch {
    pub fn blueprint(&self, rules: &[Rule]) -> Blueprint {
        let ids = 0..self.entries.len();
        let parts: Vec<_> = ids.clone().map(|id| self.part(id, rules)).collect();
        let mut nodes: Vec<_> = ids.clone().map(|id| self.node(id).clone()).collect();
        for rule in rules {
            if let Says::Closer(number, word) = &rule.says {
                let sites = self.sites_in(rule.node).into_iter();
                sites.for_each(|site| nodes[site].fallback = (*number, word.clone().into_bytes()));
            }
        }
        for (site, token) in ids.flat_map(|id| self.closer(id)) {
            nodes[*site].fallback = token.clone();
        }
        let text = Writer { sketch: self, rules, parts: &parts }.block(0);
        Blueprint {
            text,
            nodes,
            parts,
            literals: self.code.literals.clone(),
            ..Blueprint::default()
        }
    }

    fn closer(&self, id: NodeId) -> &[(NodeId, (i64, Vec<u8>))] {
        match &self.entries[id].closer {
            Closer::Fixed(tokens) if self.may_have_closer(id) => tokens,
            _ => &[],
        }
    }

    fn part(&self, id: NodeId, rules: &[Rule]) -> Part {
        let seen = &self.entries[id].seen;
        let (mut alphabet, mut choices, mut fixups) =
            (seen.alphabet.clone(), seen.choices.clone(), Vec::new());
        alphabet.extend(alphabet.is_empty().then_some(b'a'));
        let rank = |letter: &u8| {
            let rank = SIMPLEST_LETTERS.iter().position(|it| it == letter);
            (
                rank.unwrap_or(SIMPLEST_LETTERS.len()),
                !letter.is_ascii_lowercase(),
                !letter.is_ascii_alphanumeric(),
            )
        };
        alphabet.sort_by_key(rank);
        let mut usable = alphabet.len();
        for rule in rules.iter().filter(|rule| rule.node == id) {
            match &rule.says {
                Says::Alphabet(letters) => {
                    alphabet.sort_by_key(|letter| !letters.contains(letter));
                    usable = letters.len().min(alphabet.len());
                }
                Says::Choice(words) => choices.clone_from(words),
                Says::Fixup(fixup) => fixups.push(fixup.clone()),
                _ => {}
            }
        }
        let is_closed = !self.closer(id).is_empty();
        Part {
            name: self.name(id),
            places: seen.places,
            alphabet,
            usable,
            has_more_letters: false,
            choices,
            is_closed,
            fixups,
        }
    }

    /// The validator's own name for it. Where that holds a round's number, `i` stands for this.
    fn name(&self, id: NodeId) -> String {
        let (seen, variable) = (&self.entries[id].seen, &self.entries[id].variable);
        let pieces = seen.name.split(|c: char| c.is_ascii_digit()).collect::<Vec<_>>();
        match seen.node.kind {
            NodeKind::Loop
                if seen.node.depth > 0
                    && let Some(&first) = self.sites_in(id).first() =>
            {
                format!("count({})", self.name(first))
            }
            NodeKind::Loop => "rounds".to_owned(),
            NodeKind::Rest => format!("rest({})", self.name(id - 1)),
            _ if seen.name.is_empty() => variable.clone().unwrap_or("value".to_owned()),
            _ if seen.name_varies => pieces.join("i"),
            _ => seen.name.clone(),
        }
    }
}

impl Writer<'_> {
    fn spell(&self, formula: &Expr) -> String {
        formula.spell(&|field| {
            let (id, is_letters) = node_of(field);
            match self.sketch.node(id).kind {
                NodeKind::Loop => format!("i{id}"),
                NodeKind::Word if !is_letters && self.parts[id].choices.is_empty() => {
                    format!("len(v{id})")
                }
                _ => format!("v{id}"),
            }
        })
    }

    fn rules_of(&self, id: NodeId) -> impl DoubleEndedIterator<Item = &Says> {
        self.rules.iter().filter(move |rule| rule.node == id).map(|rule| &rule.says)
    }

    /// The lines of a loop's round. Single values share one, where each leaves room for the next.
    fn block(&self, id: NodeId) -> String {
        let (mut text, graph) = (String::new(), self.graph(id));
        let ends = graph.map(|(ends, _)| ends);
        if let Some([from, to]) = ends {
            let is_steady = |bound: &Expr| {
                bound.uses().iter().all(|&it| it != id && self.sketch.node(it).parent != id)
            };
            let [low, high] =
                [(from, 0), (to, 1)].map(|(end, side)| self.bound(end, side, &is_steady));
            text = format!("v{from}, v{to}: {low}..{high}");
        }
        let mut is_shared = false;
        for &child in self.sketch.entries[id]
            .children
            .iter()
            .filter(|it| !ends.iter().flatten().any(|end| end == *it))
        {
            let is_loop = self.sketch.node(child).kind == NodeKind::Loop;
            if is_loop && self.sketch.sites_in(child).is_empty() {
                continue;
            }
            let can_share = !is_loop && !self.sketch.entries[child].seen.has_spaces;
            text +=
                if std::mem::replace(&mut is_shared, can_share) && can_share { ", " } else { "\n" };
            text += &if is_loop {
                self.repeat(child)
            } else {
                format!("v{child}: {}", self.domain(child))
            };
        }
        let conditions = self.rules_of(id).filter_map(|says| match says {
            Says::Where(condition) => Some(condition.clone()),
            _ => None,
        });
        // Mended one by one, conditions on the same value would undo each other.
        let conditions = Vec::from_iter(conditions.chain(self.not_closing(id)));
        let groups =
            conditions.chunk_by(|a, b| only_value(a).is_some() && only_value(a) == only_value(b));
        let joined = groups.filter_map(|group| formula::all(group.to_vec()));
        joined.fold(text, |text, it| format!("{text}\nwhere {}", self.spell(&it)))
    }

    fn graph(&self, id: NodeId) -> Option<([NodeId; 2], &'static str)> {
        self.rules_of(id).rev().find_map(|says| match *says {
            Says::Graph(ends, kind) => Some((ends, kind)),
            _ => None,
        })
    }

    /// That a round is not the one which closes its loop.
    fn not_closing(&self, id: NodeId) -> Option<Expr> {
        let unlike =
            |formula, value| Expr::binary(Operator::Unequal, formula, Expr::Constant(value));
        let differs = |&(site, (value, ref word)): &(NodeId, (i64, Vec<u8>))| {
            let (choices, own, first) =
                (&self.parts[site].choices, Expr::Field(site), Expr::Constant(1));
            Some(match word.first() {
                _ if self.sketch.node(site).parent != id => {
                    unlike(Expr::Element(site, vec![first]), value)
                }
                _ if !choices.is_empty() => {
                    unlike(own, choices.iter().position(|it| it.as_bytes() == word)? as i64)
                }
                Some(&letter) => formula::any([
                    unlike(own, value),
                    unlike(letter_at(site, first), letter.into()),
                ])?,
                None => unlike(own, value),
            })
        };
        let is_near = |it: &&(NodeId, _)| {
            let (node, depth) = (self.sketch.node(it.0), self.sketch.node(id).depth + 1);
            node.depth == depth || (node.depth == depth + 1 && node.kind == NodeKind::Integer)
        };
        formula::any(self.sketch.closer(id).iter().filter(is_near).filter_map(differs))
    }

    fn repeat(&self, id: NodeId) -> String {
        let count = |id| format!("max({}, 0)", self.spell(&self.sketch.range(id)[0]));
        if let [cell] = self.sketch.sites_in(id)[..]
            && self.rules_of(cell).any(|says| *says == Says::DistinctCells)
            && let row = self.sketch.node(cell).parent
            && self.sketch.node(row).parent == id
        {
            return format!(
                "v{cell}[{}][{}]: {} distinct",
                count(id),
                count(row),
                self.domain(cell)
            );
        }
        let (before, count) = match self.sketch.is_uncounted(id) {
            true => (format!("v{id}: {}\n", self.range(id)), format!("v{id}")),
            false => (String::new(), count(id)),
        };
        let graph = self.graph(id).map(|(_, kind)| format!(" as {kind}")).unwrap_or_default();
        format!(
            "{before}repeat i{id} in 0..{count}-1 {{{}\n}}{}{graph}",
            self.block(id),
            self.suffixes(id)
        )
    }

    fn domain(&self, id: NodeId) -> String {
        let (part, suffixes) = (&self.parts[id], self.suffixes(id));
        if !part.choices.is_empty() {
            return format!("0..{}{suffixes}", part.choices.len() - 1);
        }
        if self.sketch.node(id).kind == NodeKind::Word {
            let space = if self.sketch.entries[id].seen.has_spaces { " " } else { "" };
            return format!("[a{space}]{{{}}}{suffixes}", self.range(id));
        }
        let mut text = self.range(id);
        for says in self.rules_of(id) {
            match says {
                Says::OneOf(values) => {
                    text = Vec::from_iter(values.iter().map(|it| format!("({it})"))).join(" | ");
                }
                Says::Except(value) => text += &format!(" except ({})", self.spell(value)),
                _ => {}
            }
        }
        format!("{text} {}{suffixes}", self.sketch.order(id).unwrap_or_default())
    }

    fn suffixes(&self, id: NodeId) -> String {
        let suffix = |says: &Says| match says {
            Says::Distinct => " distinct",
            Says::Rising => " sorted",
            Says::Falling => " sorted descending",
            _ => "",
        };
        self.rules_of(id).map(suffix).collect()
    }

    fn range(&self, id: NodeId) -> String {
        format!("{}..{}", self.bound(id, 0, &|_| true), self.bound(id, 1, &|_| true))
    }

    /// One end of a node's range, from the formulas that are `wanted`.
    fn bound(&self, id: NodeId, side: usize, wanted: &dyn Fn(&Expr) -> bool) -> String {
        let own = Some(self.sketch.range(id)[side].clone()).filter(wanted);
        let mut bound =
            own.unwrap_or(Expr::Constant(self.sketch.entries[id].widest.unwrap_or_default()[side]));
        // A limit that was found replaces the one that stood in for it.
        if side == 1
            && self.sketch.is_open(id)
            && self.rules_of(id).any(|it| matches!(it, Says::AtMost(_)))
        {
            bound = Expr::Constant(*PLAUSIBLE_LIMITS.end());
        }
        for says in self.rules_of(id) {
            bound = match (says, side) {
                (Says::Exactly(value), _) if wanted(value) => value.clone(),
                (Says::AtLeast(value), 0) if wanted(value) => {
                    Expr::binary(Operator::Max, value.clone(), bound)
                }
                (Says::AtMost(value), 1) if wanted(value) => {
                    Expr::binary(Operator::Min, value.clone(), bound)
                }
                _ => bound,
            };
        }
        format!("({})", self.spell(&bound.folded()))
    }
}
