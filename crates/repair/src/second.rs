//! Two edits: one that removes a kind of failure, and a slip in what is left.

use std::collections::HashSet;

use crate::corpus::Corpus;
use crate::lab::Lab;
use crate::program::{Program, parse};
use crate::screen::Candidate;
use crate::search::evidence::unlikeliness;
use crate::search::{Found, Search};
use crate::tuning::second::{COST, FIRSTS};
use crate::tuning::time::BUDGET;

pub fn search(search: &mut Search, lab: &mut Lab) -> Found {
    // Two slips can hide each other, so that mending one breaks a few tests.
    let gain = |it: &Candidate| it.mended.fraction() - it.broken.fraction();
    let merit = |it: &Candidate| gain(it) - COST * unlikeliness(search, it);
    let firsts = search.candidates.iter().enumerate().filter(|it| gain(it.1) > 0.0);
    let mut firsts = Vec::from_iter(firsts.map(|(place, it)| (place, it.edit.line, merit(it))));
    firsts.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut lines = HashSet::new();
    let mut firsts = firsts.into_iter().filter(|it| lines.insert(it.1)).take(FIRSTS);
    firsts.find_map(|it| after(search, it.0, lab)).unwrap_or(Found::Nothing)
}

/// `None` if no slip mends the source that this candidate has made.
fn after(search: &mut Search, first: usize, lab: &mut Lab) -> Option<Found> {
    let source = &search.candidates[first].edit.applied_to(search.source);
    let tree = &parse(search.program.language(), source, search.program.function)
        .filter(|_| lab.now() < BUDGET)?;
    let mut corpus = Corpus::start(lab, tree, &search.corpus.entries[0].test, false)?;
    corpus.adopt(lab, &search.corpus);
    let program = Program::new(tree, search.program.function);
    let mut second = Search::new((&program, source), corpus, search.hints, &[]);
    let found = second.slips(lab, BUDGET).0;
    search.effort = (search.effort.0 + second.effort.0, search.effort.1 + second.effort.1);
    let mut other = second.best()?.clone();
    // Both lines are to blame. The second has moved if the first edit has added or removed any before it.
    let own = &mut search.candidates[first];
    if other.edit.line > own.edit.line {
        let growth = source.lines().count() as isize - search.source.lines().count() as isize;
        other.edit.line = other.edit.line.saturating_add_signed(-growth).max(1);
    }
    (other.edit.node, other.needs_second_edit) = (own.edit.node, true);
    *own = Candidate { edit: own.edit.clone(), ..other };
    search.candidates.push(other);
    Some(found)
}
