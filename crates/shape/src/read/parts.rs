//! Reading a token that has parts or alternatives.
//!
//! A search finds where each part ends, and goes back where a choice leads nowhere. The parts are
//! then read like any tokens.

use std::ops::Range;

use smallvec::SmallVec;

use super::history::Fault;
use super::value::interpret;
use super::{Outcome, Reader};
use crate::ids::FieldId;
use crate::model::{Item, Kind};

/// The search may take this many steps for each byte, and the second figure besides.
const STEPS: (usize, usize) = (100, 10_000);
/// No number, time or date is longer.
const LONGEST_NUMBER: usize = 32;

/// What is still to be matched.
#[derive(Clone, Copy)]
enum Goal<'s> {
    Value(FieldId),
    Parts(&'s [Item]),
    /// The rest of an array, after so many values.
    Elements(&'s Item, i64),
    /// The end of a string that starts at this byte.
    End(FieldId, usize),
}

/// What has been matched.
#[derive(Clone, Copy)]
enum Found<'s> {
    Part(&'s Item),
    Alternative(FieldId, usize),
    Count(FieldId, i64),
    /// A value, its bytes, and its number or length.
    Piece(FieldId, [usize; 2], i64),
    String(FieldId, [usize; 2]),
}

/// Lists that share their tails. Each entry has the index of the next.
type Chains<T> = SmallVec<[(T, Option<usize>); 16]>;

#[derive(Clone, Copy)]
struct Branch {
    at: usize,
    goals: Option<usize>,
    found: Option<usize>,
}

#[derive(Default)]
struct Search<'s> {
    goals: Chains<Goal<'s>>,
    found: Chains<Found<'s>>,
    /// The last is tried first.
    branches: SmallVec<[Branch; 8]>,
    steps: usize,
}

impl<'s> Search<'s> {
    /// Adds a branch that goes on at `at`, with these goals before those of `from`.
    fn branch(&mut self, from: Branch, at: usize, found: Option<Found<'s>>, goals: &[Goal<'s>]) {
        let mut branch = Branch { at, ..from };
        for &goal in goals.iter().rev() {
            self.goals.push((goal, branch.goals.replace(self.goals.len())));
        }
        if let Some(found) = found {
            self.found.push((found, branch.found.replace(self.found.len())));
        }
        self.branches.push(branch);
        self.steps += 1;
    }
}

impl<'s> Reader<'s, '_> {
    pub(super) fn parts(&mut self, id: FieldId) -> Outcome {
        let (len, mut search) = (self.tokens.peek().len(), Search::default());
        search.branch(Branch { at: 0, goals: None, found: None }, 0, None, &[Goal::Value(id)]);
        let mut furthest = (0, id);
        while let Some(branch) =
            search.branches.pop().filter(|_| search.steps < STEPS.0 * len + STEPS.1)
        {
            if let Some((Found::Piece(field, _, value), _)) =
                branch.found.map(|it| search.found[it])
            {
                self.scope[self.shape.measured(field)] = value;
            }
            let Some((goal, goals)) = branch.goals.map(|it| search.goals[it]) else {
                if branch.at == len {
                    return self.take_found(&search.found, branch.found);
                }
                furthest = (branch.at.max(furthest.0), id);
                continue;
            };
            match goal {
                Goal::Value(field) if branch.at > furthest.0 => furthest = (branch.at, field),
                _ => {}
            }
            self.advance(&mut search, Branch { goals, ..branch }, goal);
        }
        // The part where matching got furthest says more than the whole, unless it is fixed text.
        let (at, part) = furthest;
        Err(match self.shape.fields[part].domain.resolve(&self.scope) {
            Some(allowed) if allowed.len() > 1 && part != id => {
                self.wrong(part, Fault::Malformed, at..len)
            }
            _ => self.wrong(id, Fault::Malformed, 0..len),
        })
    }

    fn advance(&mut self, search: &mut Search<'s>, from: Branch, goal: Goal<'s>) {
        let (shape, at) = (self.shape, from.at);
        match goal {
            Goal::Parts([]) => search.branch(from, at, None, &[]),
            Goal::Parts([part, rest @ ..]) => {
                let is_single = part.dimensions.is_empty();
                let first =
                    if is_single { Goal::Value(part.field) } else { Goal::Elements(part, 0) };
                if self.state().compute(&part.computed).is_ok() {
                    search.branch(from, at, Some(Found::Part(part)), &[first, Goal::Parts(rest)]);
                }
            }
            Goal::Elements(part, done) => self.advance_array(search, from, part, done),
            Goal::End(id, start) => {
                search.branch(from, at, Some(Found::String(id, [start, at])), &[]);
            }
            Goal::Value(id) => match &shape.fields[id].kind {
                Kind::Parts(parts) => {
                    search.branch(from, at, None, &[Goal::Parts(parts), Goal::End(id, at)]);
                }
                Kind::Either(all) => {
                    // A fixed word goes before a word that only happens to be spelt like it.
                    for is_fixed in [false, true] {
                        for (which, &it) in all.iter().enumerate().rev() {
                            if matches!(shape.fields[it].kind, Kind::Choice(_)) == is_fixed {
                                search.branch(
                                    from,
                                    at,
                                    Some(Found::Alternative(id, which)),
                                    &[Goal::Value(it)],
                                );
                            }
                        }
                    }
                }
                _ => {
                    for (end, value) in self.ends(id, at, from.goals.is_none(), &mut search.steps) {
                        search.branch(from, end, Some(Found::Piece(id, [at, end], value)), &[]);
                    }
                }
            },
        }
    }

    fn advance_array(&self, search: &mut Search<'s>, from: Branch, part: &'s Item, done: i64) {
        let counts = match part.own_count {
            Some(count) => {
                self.shape.fields[count].domain.resolve(&self.scope).and_then(|it| it.bounds())
            }
            None => part.dimensions[0].value(&self.scope).map(|count| (count, count)),
        };
        let Some((least, most)) = counts else { return };
        if (least..=most).contains(&done) {
            search.branch(from, from.at, part.own_count.map(|it| Found::Count(it, done)), &[]);
        }
        let separator = part.list.as_ref().filter(|_| done > 0).map_or("", |it| &it.separator);
        if done < most && self.tokens.peek()[from.at..].starts_with(separator.as_bytes()) {
            let goals = [Goal::Value(part.field), Goal::Elements(part, done + 1)];
            search.branch(from, from.at + separator.len(), None, &goals);
        }
    }

    /// Where a value that starts at this byte can end, from the nearest, each with its number or
    /// length. One that `is_last` must end with the token.
    fn ends(
        &mut self,
        id: FieldId,
        at: usize,
        is_last: bool,
        steps: &mut usize,
    ) -> SmallVec<[(usize, i64); 4]> {
        let (kind, len) = (&self.shape.fields[id].kind, self.tokens.peek().len());
        if let Kind::Drawn(_) = kind {
            let lens = if is_last { vec![len - at] } else { self.state().drawn_lens(id) };
            *steps += lens.len();
            let ends = lens.into_iter().map(|it| at + it).filter(|&end| end <= len);
            let place = |end| {
                let token = self.drawn_token(id, at..end);
                Some((end, self.state().first_place(id, &token)? as i64))
            };
            return ends.filter_map(place).collect();
        }
        let domain = &self.shape.fields[self.shape.measured(id)].domain;
        let (rest, allowed) =
            (&self.tokens.peek()[at..], domain.resolve(&self.scope).unwrap_or_default());
        let read = |len: usize| Some((at + len, interpret(kind, rest.get(..len)?, &allowed).ok()?));
        match kind {
            _ if is_last => read(rest.len()).into_iter().collect(),
            Kind::Choice(words) => {
                let starts = words.iter().zip(0..).filter(|it| rest.starts_with(it.0.as_bytes()));
                let mut ends =
                    SmallVec::from_iter(starts.map(|(word, index)| (at + word.len(), index)));
                ends.sort_unstable();
                ends
            }
            Kind::Letters { alphabet, .. } => {
                let most = allowed.bounds().map_or(0, |it| it.1.max(0) as usize);
                let ends =
                    letters(rest).take(most).take_while(|it| alphabet.has(it.1)).map(|it| it.0);
                let ends = [0].into_iter().chain(ends).zip(0..).inspect(|_| *steps += 1);
                ends.filter(|it| allowed.contains(it.1))
                    .map(|(end, count)| (at + end, count))
                    .collect()
            }
            Kind::Stamp(stamp) => {
                let run =
                    rest.iter().take(LONGEST_NUMBER).take_while(|&&it| stamp.may_hold(it.into()));
                (1..=run.count()).filter_map(read).collect()
            }
            _ => {
                let is_digit = |it: &&u8| it.is_ascii_digit() || b"-.".contains(it);
                let run = rest.iter().take(LONGEST_NUMBER).take_while(is_digit).count();
                // In a string, 007 is not 7.
                let is_plain = |&(end, value): &(usize, i64)| {
                    !matches!(kind, Kind::Number) || value.to_string().len() == end - at
                };
                (1..=run).filter_map(read).filter(is_plain).collect()
            }
        }
    }

    fn take_found(&mut self, all: &Chains<Found<'s>>, last: Option<usize>) -> Outcome {
        let chain = std::iter::successors(last.map(|it| all[it]), |it| it.1.map(|it| all[it]));
        for (found, _) in Chains::from_iter(chain).into_iter().rev() {
            match found {
                Found::Part(part) => {
                    self.compute(&part.computed)?;
                    if !part.dimensions.is_empty() {
                        self.restart(self.shape.family(part.field));
                    }
                }
                Found::Alternative(id, which) => {
                    if let Kind::Either(all) = &self.shape.fields[id].kind {
                        self.values.note_start(id, self.shape.measured(all[which]));
                    }
                    self.record(id, which as i64);
                }
                Found::Count(id, count) => self.record(id, count),
                Found::Piece(id, [start, end], _) => {
                    self.piece(id, start..end, &self.allowed(self.shape.measured(id))?)?;
                }
                Found::String(id, [start, end]) => self.string(id, start..end)?,
            }
        }
        Ok(())
    }

    fn string(&mut self, id: FieldId, bytes: Range<usize>) -> Outcome {
        let text = &self.tokens.peek()[bytes.clone()];
        let admitted = self.histories[id].admit(&self.shape.fields[id], text, 0);
        admitted.map_err(|fault| self.wrong(id, fault, bytes))?;
        self.values.columns[id].texts.push(String::from_utf8_lossy(text).into());
        self.record(id, 0);
        Ok(())
    }
}

/// The characters that some bytes start with, each with where it ends.
fn letters(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let next =
            bytes[at..bytes.len().min(at + 4)].utf8_chunks().next()?.valid().chars().next()?;
        at += next.len_utf8();
        Some((at, next))
    })
}
