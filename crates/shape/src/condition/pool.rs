//! The values that a field is drawn from, and which of them it has taken.
//!
//! Of several equal values it takes the first that it may, so one text has one set of atoms.

use std::collections::{BTreeSet, HashMap};

use smallvec::SmallVec;

use super::State;
use crate::ids::FieldId;
use crate::model::{Draw, Kind, word_code};

#[derive(Clone, Default)]
pub struct Pool {
    /// Where its series starts.
    start: usize,
    /// The code of the token at each place, the places of each code, and the tokens' lengths.
    codes: Vec<i64>,
    places: HashMap<i64, SmallVec<[u32; 2]>>,
    lens: BTreeSet<usize>,
    /// How many places of each code are used up.
    used: HashMap<i64, usize>,
    /// From a place that is used up, a later one that may not be.
    skips: HashMap<usize, usize>,
    /// The place after the latest that was taken.
    next: usize,
}

impl Pool {
    pub fn restart(&mut self) {
        (self.used, self.skips, self.next) = (HashMap::new(), HashMap::new(), 0);
    }

    /// The first place from `from` on that is not used up. It may be past the end.
    fn free(&mut self, from: usize) -> usize {
        let (mut at, mut passed) = (from, Vec::new());
        while let Some(&later) = self.skips.get(&at) {
            passed.push(at);
            at = later;
        }
        self.skips.extend(passed.into_iter().map(|it| (it, at)));
        at
    }

    fn find(&self, code: i64, draw: &Draw, (first, last): (usize, usize)) -> Option<usize> {
        let places = self.places.get(&code)?;
        let first = if draw.in_order { first.max(self.next) } else { first };
        let used = self.used.get(&code).copied().unwrap_or(0);
        let at = places.partition_point(|&it| (it as usize) < first).max(used);
        Some(*places.get(at)? as usize).filter(|&place| place <= last)
    }

    fn take(&mut self, place: usize, draw: &Draw, is_distinct: bool) {
        let code = self.codes[place];
        if is_distinct {
            self.used.insert(code, usize::MAX);
            self.skips.extend(self.places[&code].iter().map(|&it| (it as usize, it as usize + 1)));
        } else if draw.once {
            *self.used.entry(code).or_default() += 1;
            self.skips.insert(place, place + 1);
        }
        self.next = place + 1;
    }
}

/// A drawn field's pool, and the first and the last place that it may take now.
struct Offer<'a> {
    pool: &'a mut Pool,
    draw: Draw,
    ends: (usize, usize),
}

impl State<'_, '_> {
    /// Takes the free place that is nearest after a wish, or else the first.
    pub fn draw_near(&mut self, id: FieldId, wish: i64) -> Option<i64> {
        let Offer { pool, draw, ends } = self.offer(id)?;
        let wish = (wish.max(0) as usize).clamp(ends.0, ends.1);
        let near = [wish, ends.0].into_iter().map(|it| pool.free(it)).find(|&it| it <= ends.1)?;
        let place = pool.find(*pool.codes.get(near)?, &draw, ends)?;
        Some(self.take(id, place))
    }

    /// The place that a token would take.
    pub fn find_drawn(&mut self, id: FieldId, token: &str) -> Option<usize> {
        let Offer { pool, draw, ends } = self.offer(id)?;
        pool.find(word_code(token), &draw, ends)
    }

    /// The first place that has a token, used up or not.
    pub fn first_place(&mut self, id: FieldId, token: &str) -> Option<usize> {
        Some(self.offer(id)?.pool.places.get(&word_code(token))?[0] as usize)
    }

    /// How many bytes its tokens can have.
    pub fn drawn_lens(&mut self, id: FieldId) -> Vec<usize> {
        self.offer(id).map(|it| it.pool.lens.iter().copied().collect()).unwrap_or_default()
    }

    /// Takes a place that was found.
    pub fn take(&mut self, id: FieldId, place: usize) -> i64 {
        let (field, pool) = (&self.values.shape.fields[id], &mut self.recall.pools[id]);
        if let Kind::Drawn(draw) = &field.kind {
            pool.take(place, draw, field.rules.distinct);
            self.values.columns[id].starts.push(pool.start);
        }
        place as i64
    }

    fn offer(&mut self, id: FieldId) -> Option<Offer<'_>> {
        let field = &self.values.shape.fields[id];
        let Kind::Drawn(draw) = field.kind else { return None };
        let (first, last) = field.domain.resolve(self.scope)?.bounds()?;
        let (source, places) = (draw.source, self.places(draw.source));
        let pool = &mut self.recall.pools[id];
        if pool.start != places.start || pool.codes.len() > places.len() {
            *pool = Pool { start: places.start, ..Pool::default() };
        }
        let is_letter = !source.whole && self.values.shape.measured(source.field) != source.field;
        for (place, index) in places.enumerate().skip(pool.codes.len()) {
            let token = match is_letter {
                true => self.values.text(source.field, index, true),
                false => self.values.token(source.field, index),
            };
            let code = word_code(&token);
            pool.codes.push(code);
            pool.lens.insert(token.len());
            pool.places.entry(code).or_default().push(place as u32);
            if pool.used.get(&code) == Some(&usize::MAX) {
                pool.skips.insert(place, place + 1);
            }
        }
        Some(Offer { pool, draw, ends: (first as usize, last as usize) })
    }
}
