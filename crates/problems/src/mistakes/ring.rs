use turnwise_engine::ring::{Ring, Steps};
use turnwise_replay::Run;

use super::{Mistake, Play, Prediction};
use crate::family::ring::Order;

const TOO_FAR: Mistake<Ring> =
    Mistake::new("one-too-far-right", 1, |ring, _| walk(ring, |at| Ok(at.wrapped(at.step))));
const COUNTS_REMOVED: Mistake<Ring> = Mistake::new("counts-popped", 3, |ring, variant| {
    count_all(ring, [Some(0), Some(1), None][variant])
});

pub const JOSEPHUS: &[Mistake<Ring>] = &[TOO_FAR, COUNTS_REMOVED];

pub const BALLOONS: &[Mistake<Ring>] = &[
    TOO_FAR,
    COUNTS_REMOVED,
    Mistake::new("first-digit", 1, |ring, _| {
        walk(ring, |at| {
            let first_digit = at.step / 10i64.pow(at.step.abs().ilog10());
            Ok(if at.step < 0 { at.wrapped(first_digit) } else { at.next() })
        })
    }),
    Mistake::new("moves-after-last-pop", 5, |ring, variant| {
        if variant == 4 {
            return Play::Otherwise(Prediction::CrashWhenEmpty);
        }
        // Which last notes set an empty deque turning depends on how the loops are written.
        let turns = |note| [note != 1, note < 0, note > 1, note > 0][variant];
        let order = ring.clone().order();
        if turns(ring.step_after(&order)) {
            Play::Otherwise(Prediction::Crash)
        } else {
            ends(order)
        }
    }),
    Mistake::new("found-by-note", 3, by_note),
    Mistake::new("negative-remainder", 5, |ring, variant| {
        walk(ring, |at| {
            let (target, live) = (at.target(), at.live);
            let index = match variant {
                // In C++, `% size()` first makes the number unsigned.
                0 => (target as u64 % live as u64) as i64,
                1 => (target + live) % live,
                2 if target < 0 => target % live + live,
                3 if target < 0 => target + live,
                _ => target % live,
            };
            if (0..live).contains(&index) { Ok(index) } else { Err(Prediction::Crash) }
        })
    }),
    Mistake::new("wraps-with-abs", 4, |ring, variant| {
        walk(ring, |at| {
            let (target, live) = (at.target(), at.live);
            let once = if target < 0 { target + live } else { target };
            let past_end = if target >= live { live - target } else { target };
            match [target % live, once % live, past_end, target][variant].abs() {
                index if index < live => Ok(index),
                _ => Err(Prediction::Crash),
            }
        })
    }),
    Mistake::new("iterator-on-end", 4, |ring, variant| {
        walk(ring, |at| match (variant, at.step) {
            // It wraps before each step, and so not after the last.
            (0, 1..) if at.target() > 0 && at.next() == 0 => Err(Prediction::Crash),
            (0, _) => Ok(at.next()),
            // It wraps after each step, but not after a pop. A list's end leads to its beginning.
            _ if at.gap < at.live => Ok(at.next()),
            (1 | 2, 1) => Err(Prediction::Crash),
            (1 | 3, 2..) => Ok(at.wrapped(at.step - 2)),
            (2, 2..) => Err(Prediction::Anything),
            _ => Ok(at.next()),
        })
    }),
    Mistake::new("one-short-left", 1, |ring, _| {
        walk(ring, |at| Ok(at.wrapped(at.step - at.step.signum())))
    }),
    Mistake::new("one-too-far-left", 1, |ring, _| walk(ring, |at| Ok(at.wrapped(at.step - 1)))),
    Mistake::new("left-right-swapped", 3, |ring, variant| {
        // The step that a pop saves may go with the sign, with the direction, or be forgotten.
        walk(ring, |at| {
            let saved = [-i64::from(at.step < 0), i64::from(at.step > 0), 0][variant];
            Ok(at.wrapped(saved - at.step))
        })
    }),
    Mistake::new("crash-on-full-lap", 6, |ring, variant| {
        let order = ring.clone().order();
        let read = if variant < 3 { order.len() - 1 } else { order.len() };
        let lap = ring.len() as i32;
        let fatal = |note: i32| [note.abs() == lap, note == lap, note == -lap][variant % 3];
        let crashes = (1..=read).any(|popped| fatal(ring.step_after(&order[..popped])));
        if crashes { Play::Otherwise(Prediction::Crash) } else { ends(order) }
    }),
];

/// Where a program with a list of the live items stands, just after a removal.
#[derive(Clone, Copy)]
struct Position {
    /// The index that was removed.
    gap: i64,
    step: i64,
    live: i64,
}

impl Position {
    /// The right index, before it is wrapped.
    fn target(self) -> i64 {
        self.gap + self.step - i64::from(self.step > 0)
    }

    fn next(self) -> i64 {
        self.target().rem_euclid(self.live)
    }

    fn wrapped(self, offset: i64) -> i64 {
        (self.gap + offset).rem_euclid(self.live)
    }
}

fn ends(order: Vec<u32>) -> Play<Ring> {
    Play::Ends(Order::Given(order.clone()), Run::Ring(order))
}

/// The plain model: a list, and `choose` for the index to remove next. The first is always right.
fn walk(ring: &Ring, choose: impl Fn(Position) -> Result<i64, Prediction>) -> Play<Ring> {
    let (mut live, mut order, mut gap) =
        ((0..ring.len() as u32).collect::<Vec<_>>(), Vec::new(), 0);
    while !live.is_empty() {
        let at = Position { gap, step: ring.step_after(&order).into(), live: live.len() as i64 };
        gap = match if order.is_empty() { Ok(at.next()) } else { choose(at) } {
            Ok(index) => index,
            Err(prediction) => return Play::Otherwise(prediction),
        };
        order.push(live.remove(gap as usize));
    }
    ends(order)
}

/// Counts every place. On landing where an item was, slides on to a live one: the way of the step
/// (0), to the right (1), or not at all.
fn count_all(ring: &Ring, slide: Option<i64>) -> Play<Ring> {
    let len = ring.len() as i64;
    let (mut removed, mut order, mut at) = (vec![false; ring.len()], Vec::new(), -1);
    while order.len() < ring.len() {
        let step = i64::from(ring.step_after(&order));
        at = (at + step).rem_euclid(len);
        while let Some(slide) = slide.filter(|_| removed[at as usize]) {
            at = (at + if slide == 0 { step.signum() } else { slide }).rem_euclid(len);
        }
        removed[at as usize] = true;
        order.push(at as u32);
    }
    ends(order)
}

/// Pops the right notes, but looks each up to name its balloon: the first with that note, the
/// last, or the first not yet named.
fn by_note(ring: &Ring, variant: usize) -> Play<Ring> {
    let Steps::Notes(notes) = ring.steps() else { return Play::Otherwise(Prediction::Anything) };
    let mut named = vec![false; notes.len()];
    let name = |popped: u32| {
        let mut alike = (0..notes.len())
            .filter(|&balloon| notes[balloon] == notes[popped as usize] && !named[balloon]);
        let balloon =
            if variant == 1 { alike.next_back() } else { alike.next() }.unwrap_or_default();
        named[balloon] = variant == 2;
        balloon as u32
    };
    ends(ring.clone().order().into_iter().map(name).collect())
}
