use turnwise_engine::gears::{Direction, Gear, Train, Turn};
use turnwise_replay::Run;

use super::{Mistake, Play, Prediction};
use crate::family::gears::Gears;

pub const ALL: &[Mistake<Gears>] = &[
    // First, as it is a mistake only where the answer is a score.
    Mistake::new("score-without-weights", 1, |puzzle, _| play(puzzle, Slip::None))
        .printed(|train, _, out| writeln!(out, "{}", train.south_poles_on_top())),
    Mistake::new("lone-gear-stays", 1, |puzzle, _| play(puzzle, Slip::LoneGearStays)),
    Mistake::new("compares-after-turning", 1, |puzzle, _| {
        play(puzzle, Slip::ComparesTurned { chosen: true })
    }),
    Mistake::new("aliased-copy", 1, |puzzle, _| {
        play(puzzle, Slip::ComparesTurned { chosen: false })
    }),
    Mistake::new("only-direct-neighbours", 1, |puzzle, _| play(puzzle, Slip::OnlyNeighbours)),
    Mistake::new("no-alternation", 2, |puzzle, variant| {
        play(puzzle, Slip::NoAlternation { opposite: variant == 0 })
    }),
    Mistake::new("one-branch-reversed", 16, |puzzle, variant| {
        play(puzzle, Slip::Branch { chosen: variant / 4, gear: variant % 4 })
    }),
    Mistake::new("stale-directions", 1, |puzzle, _| play(puzzle, Slip::StaleDirections)),
    Mistake::new("shift-overwrites-tooth", 9, |puzzle, variant| {
        let only = [None, Some(Direction::Clockwise), Some(Direction::Anticlockwise)][variant / 3];
        play(
            puzzle,
            Slip::Shift {
                only,
                how: [Shift::Smear, Shift::WrapLate, Shift::WrapEarly][variant % 3],
            },
        )
    }),
    Mistake::new("teeth-1-and-5", 1, |puzzle, _| play(puzzle, Slip::Teeth(1, 5))),
    Mistake::new("teeth-3-and-7", 1, |puzzle, _| play(puzzle, Slip::Teeth(3, 7))),
    Mistake::new("sides-swapped", 1, |puzzle, _| {
        play(puzzle, Slip::Teeth(Gear::LEFT, Gear::RIGHT))
    }),
    Mistake::new("directions-swapped", 1, |puzzle, _| play(puzzle, Slip::DirectionsSwapped)),
    Mistake::new("turns-never-applied", 1, |puzzle, _| play(puzzle, Slip::NeverApplied)),
    Mistake::new("gear-number-as-index", 2, |puzzle, checked| {
        // Past the last gear, a language that checks its indices crashes.
        match puzzle.turns.iter().any(|turn| turn.gear() + 1 == puzzle.gears.len()) {
            true if checked == 1 => Play::Otherwise(Prediction::Crash),
            true => Play::Otherwise(Prediction::Anything),
            false => play(puzzle, Slip::NumberAsIndex),
        }
    }),
];

/// Those that do not depend on how the answer is printed.
pub const OF_TURNING: &[Mistake<Gears>] = ALL.split_at(1).1;

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    LoneGearStays,
    /// A gear has turned before its neighbour is compared with it; perhaps not the chosen one.
    ComparesTurned {
        chosen: bool,
    },
    OnlyNeighbours,
    NoAlternation {
        opposite: bool,
    },
    Branch {
        chosen: usize,
        gear: usize,
    },
    StaleDirections,
    Shift {
        only: Option<Direction>,
        how: Shift,
    },
    Teeth(usize, usize),
    DirectionsSwapped,
    NeverApplied,
    NumberAsIndex,
}

#[derive(Clone, Copy, PartialEq)]
enum Shift {
    /// The loop runs the wrong way, and copies one tooth along.
    Smear,
    /// The tooth that wraps round is copied after it was overwritten.
    WrapLate,
    /// It is copied first, over a tooth that has yet to move.
    WrapEarly,
}

fn play(puzzle: &Gears, slip: Slip) -> Play<Gears> {
    let (mut gears, mut states) = (puzzle.gears.clone(), Vec::new());
    let mut moves = vec![None; gears.len()];
    for &turn in &puzzle.turns {
        let turn = match slip {
            Slip::NumberAsIndex => Turn::new(turn.gear() + 1, turn.direction()),
            Slip::DirectionsSwapped => Turn::new(turn.gear(), turn.direction().opposite()),
            _ => turn,
        };
        if slip != Slip::StaleDirections {
            moves.fill(None);
        }
        let neighbours = [-1, 1].map(|side| spread(&gears, turn, side, slip, &mut moves));
        if slip != Slip::LoneGearStays || neighbours != [0, 0] {
            moves[turn.gear()] = Some(turn.direction());
        }
        for (gear, direction) in gears.iter_mut().zip(&moves).filter(|_| slip != Slip::NeverApplied)
        {
            *gear = direction.map_or(*gear, |direction| rotated(*gear, direction, slip));
        }
        states.push(gears.clone());
    }
    Play::Ends(Train::new(&gears), Run::Gears(states))
}

/// Notes which gears on one side move, and returns how many.
fn spread(
    gears: &[Gear],
    turn: Turn,
    side: isize,
    slip: Slip,
    moves: &mut [Option<Direction>],
) -> usize {
    let (right_tooth, left_tooth) =
        if let Slip::Teeth(right, left) = slip { (right, left) } else { (Gear::RIGHT, Gear::LEFT) };
    let mut at = turn.gear();
    while let Some(next) = at.checked_add_signed(side).filter(|&next| next < gears.len()) {
        let this = match slip {
            Slip::OnlyNeighbours if at != turn.gear() => break,
            Slip::ComparesTurned { chosen } if chosen || at != turn.gear() => {
                rotated(gears[at], turn.direction_of(at), slip)
            }
            _ => gears[at],
        };
        let (left, right) = if side < 0 { (gears[next], this) } else { (this, gears[next]) };
        if left.pole(right_tooth) == right.pole(left_tooth) {
            break;
        }
        moves[next] = Some(match slip {
            Slip::NoAlternation { opposite: true } => turn.direction().opposite(),
            Slip::NoAlternation { opposite: false } => turn.direction(),
            Slip::Branch { chosen, gear } if (chosen, gear) == (turn.gear(), next) => {
                turn.direction_of(at)
            }
            _ => turn.direction_of(next),
        });
        at = next;
    }
    at.abs_diff(turn.gear())
}

fn rotated(gear: Gear, direction: Direction, slip: Slip) -> Gear {
    // Turning anticlockwise is turning clockwise with the teeth read backwards.
    let oriented =
        |teeth: u8| if direction == Direction::Clockwise { teeth } else { teeth.reverse_bits() };
    let teeth = oriented(gear.0);
    let (first, last) = (teeth & 1, teeth >> 7);
    Gear(oriented(match slip {
        Slip::Shift { only, how } if only.is_none_or(|only| only == direction) => match how {
            Shift::Smear => (0xfe * first) | last,
            Shift::WrapLate => teeth << 1 | teeth >> 6 & 1,
            Shift::WrapEarly => (teeth & !1 | last) << 1 | last,
        },
        _ => teeth.rotate_left(1),
    }))
}
