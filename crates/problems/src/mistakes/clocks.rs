use turnwise_engine::dials::Puzzle;
use turnwise_replay::Run;

use super::{Mistake, Play, Prediction};
use crate::family::dials::{self, Dials};

const MOVES: usize = 9;
const CLOCKS: usize = 9;

pub const ALL: &[Mistake<Dials>] = &[
    // First, as it is a mistake only where the clocks are not given in hours.
    Mistake::new("expects-hours", 1, |dials, _| {
        solve(
            &dials
                .puzzle
                .clone()
                .with_start(dials.puzzle.start().iter().map(|quarters| quarters / 3)),
        )
    }),
    Mistake::new("slow-brute-force", 3, |dials, order| {
        // How far through all 4^9 answers the search is when it meets the right one.
        let presses = right(dials);
        let fraction = |digits: &mut dyn Iterator<Item = &i64>| {
            digits.fold(0.0, |lower, &digit| (lower + digit as f64) / 4.0)
        };
        let progress = match order {
            0 => fraction(&mut presses.iter().rev()),
            1 => fraction(&mut presses.iter()),
            // By the number of presses, of which there are 27 at most.
            _ => match presses.iter().sum::<i64>() {
                ..4 => 0.0,
                4..20 => 0.5,
                _ => 1.0,
            },
        };
        match progress {
            ..0.01 => ends(presses),
            0.9.. => Play::Otherwise(Prediction::TimeOut),
            _ => Play::Otherwise(Prediction::Anything),
        }
    }),
    Mistake::new("endless-recursion", 2, |dials, variant| {
        // With no bound on its depth, a search tries only its first move, for ever.
        let (presses, first) = (right(dials), [0, MOVES - 1][variant]);
        let reached = presses.iter().sum::<i64>() == presses[first];
        if reached { ends(presses) } else { Play::Otherwise(Prediction::Crash) }
    }),
    Mistake::new("wrong-move-row", MOVES * CLOCKS * CLOCKS, |dials, variant| {
        // One move has one clock too many, too few, or in place of another.
        let (wrong, slips) =
            (variant % MOVES, [variant / MOVES % CLOCKS, variant / MOVES / CLOCKS]);
        if slips[0] > slips[1] {
            return Play::Otherwise(Prediction::Anything);
        }
        let turns = |index, clock| {
            dials.puzzle.effects(index).any(|(turned, _)| turned == clock)
                != (index == wrong && slips.contains(&clock))
        };
        let moves = (0..MOVES).map(|index| (0..CLOCKS).filter(move |&clock| turns(index, clock)));
        solve(
            &dials::clocks(3, dials.puzzle.start().iter().map(|&clock| clock.into()), moves).puzzle,
        )
    }),
    Mistake::new("turns-anticlockwise", 1, |dials, _| {
        ends(right(dials).iter().map(|times| -times & 3).collect())
    }),
    Mistake::new("prints-counts", 1, |dials, _| ends(right(dials)))
        .printed(|presses, _, out| dials::write_line(presses.into_iter().flatten(), out)),
];

/// Those that apply however the clocks are given.
pub const OF_SEARCHING: &[Mistake<Dials>] = ALL.split_at(1).1;

fn right(dials: &Dials) -> Vec<i64> {
    dials.puzzle.solve().expect("every board of nine clocks can be solved").presses
}

fn ends(presses: Vec<i64>) -> Play<Dials> {
    Play::Ends(Some(presses.clone()), Run::Dials(presses))
}

/// With no answer or several, what a program prints depends on how it searches.
fn solve(puzzle: &Puzzle) -> Play<Dials> {
    match puzzle.solve() {
        Ok(solution) if solution.count == 1u8.into() => ends(solution.presses),
        _ => Play::Otherwise(Prediction::Anything),
    }
}
