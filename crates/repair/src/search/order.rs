//! Where to edit, and which edits to try first.
//!
//! An edit's cost is that of its kind, and one more step for each reason to doubt it. That one cost
//! gives both its turn and its rank among the edits that work.

use std::collections::{BTreeMap, HashMap, HashSet};

use turnwise_runner::Ending;
use turnwise_syntax::Node;

use super::{Search, evidence};
use crate::build::probes::is_probed;
use crate::corpus::Entry;
use crate::edits::{self, Edit, Purpose, Round};
use crate::lab::Lab;
use crate::program::{head, statement_of};
use crate::tuning::edits::{DOUBT, LARGE_VALUE, LARGEST_STATEMENT, SUSPECTS};
use crate::tuning::time::GLANCE;

/// A node that is worth editing.
pub struct Place<'a> {
    pub node: Node<'a>,
    /// How many reasons there are to doubt that the fault is here.
    doubts: f32,
}

impl<'a> Search<'a> {
    /// What failing tests run. It is in doubt as far as passing tests run it too, and if it only
    /// reads or prints.
    pub fn places(&self) -> Vec<Place<'a>> {
        let is_skipped = |it: Node| {
            it.kind().contains("import")
                || matches!(it.kind(), "preproc_include" | "package_declaration")
        };
        let (tree, mut owned) = (self.program.tree, BTreeMap::<_, Vec<_>>::new());
        for node in tree.root().descendants().filter(|it| !it.upwards().take(4).any(is_skipped)) {
            let owner = statement_of(node).unwrap_or(node.function());
            owned.entry(owner.index()).or_default().push(node);
        }
        let mut places = Vec::new();
        for (owner, mut nodes) in owned.into_iter().filter(|it| it.1.len() <= LARGEST_STATEMENT) {
            let owner = tree.node(owner);
            let suspicion = self.suspicion_at(owner);
            if suspicion.is_none() {
                // A branch that never runs may be the very fault, and moving or copying it the fix.
                let outer = owner.parent().and_then(statement_of);
                let is_beside = outer.is_some_and(|it| self.suspicion_at(it).is_some());
                let is_simple = head(owner).count() == owner.descendants().count();
                nodes.retain(|&it| it == owner && it.is_statement() && is_beside && is_simple);
            }
            let doubts =
                1.0 - suspicion.unwrap_or(0.0) + f32::from(self.program.is_plumbing(owner));
            places.extend(nodes.into_iter().map(|node| Place { node, doubts }));
        }
        places
    }

    /// The places on the lines with the best evidence, and then on those that failing tests run most,
    /// the last first. The further down that list, the more a place is in doubt.
    pub fn suspects(&self) -> Vec<Place<'a>> {
        let run = self.suspicion.iter().flatten().map(|it| (self.program.tree.node(*it.0), it.1));
        let mut run = Vec::from_iter(run.filter(|it| !self.program.is_plumbing(it.0)));
        run.sort_by(|a, b| b.1.total_cmp(a.1).then(b.0.index().cmp(&a.0.index())));
        let (shown, mut seen) = (evidence::ranked(self), HashSet::new());
        let all = shown.iter().map(|it| it.line).chain(run.iter().map(|it| it.0.line()));
        let lines = Vec::from_iter(all.filter(|&it| seen.insert(it)).take(SUSPECTS));
        let suspect = |Place { node, doubts }: Place<'a>| {
            let rank = lines.iter().position(|&it| it == node.line())?;
            Some(Place { node, doubts: doubts + rank as f32 / SUSPECTS as f32 })
        };
        self.places().into_iter().filter_map(suspect).collect()
    }

    /// The edits of a round, the cheapest first. In a long source, the doubtful places may get none.
    pub fn edits(&mut self, lab: &Lab, round: Round, mut places: Vec<Place<'a>>) -> Vec<Edit> {
        let start = lab.now();
        places.sort_by(|a, b| a.doubts.total_cmp(&b.doubts));
        let nodes = places.iter().map(|it| it.node).take_while(|_| lab.now() < start + GLANCE);
        let (mut edits, need) = (edits::at(self.program, nodes, round, self.hints), self.need());
        let doubts =
            HashMap::<_, _>::from_iter(places.iter().map(|it| (it.node.index(), it.doubts)));
        edits.retain_mut(|edit| {
            let is_pointed_at = self.pointed_at.contains(&edit.line);
            let is_unsuited = need.is_some_and(|it| it != edit.purpose);
            edit.cost +=
                DOUBT * (doubts[&edit.node] + f32::from(is_unsuited) - f32::from(is_pointed_at));
            // Each try at a time-out takes seconds.
            need != Some(Purpose::Speed) || !is_unsuited || is_pointed_at
        });
        edits.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.effort.1 += lab.now() - start;
        edits
    }

    /// What the fix must be for, if only large inputs fail.
    fn need(&self) -> Option<Purpose> {
        let failing = self.corpus.panel().0;
        let is_large =
            |it: &&Entry| self.corpus.is_costly(it) || it.test.case.magnitude > LARGE_VALUE;
        let is_slow = failing.iter().all(|it| it.ending == Ending::OutOfTime);
        failing.iter().all(is_large).then_some(if is_slow { Purpose::Speed } else { Purpose::Size })
    }

    /// How much the failing tests speak against the place of a node, from 0 to 1. `None` if none runs it.
    fn suspicion_at(&self, node: Node) -> Option<f32> {
        let Some(suspicion) = &self.suspicion else { return Some(1.0) };
        let own = |it: Node| suspicion.get(&it.index()).copied();
        let is_unit = |&it: &Node| is_probed(it) || it.is_function() || it.kind() == "class_body";
        match node.upwards().find(is_unit) {
            Some(statement) if statement.is_statement() => own(statement),
            // What stands outside any statement counts as soon as the code beside it runs.
            Some(outer) => outer.descendants().find_map(own),
            None => node.tree().root().descendants().find_map(own).or(Some(0.0)),
        }
    }
}
