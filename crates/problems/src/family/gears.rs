//! Problems about a row of gears.

use turnwise_engine::gears::{Direction, Gear, Pole, Train, Turn};
use turnwise_shape::{Input, Shape, Values};
use turnwise_text::{Catalogue, Diagnostic, catalogue};

use crate::rules::Puzzle;

catalogue!("../../locales/gears");

/// Gears and the turns to make.
#[derive(Clone, Default)]
pub struct Gears {
    pub gears: Vec<Gear>,
    pub turns: Vec<Turn>,
}

impl Puzzle for Gears {
    type Outcome = Train;

    fn text() -> &'static Catalogue {
        &CATALOGUE
    }

    fn solve(self) -> Train {
        let mut train = Train::new(&self.gears);
        train.turn_all(&self.turns);
        train
    }
}

/// Reads one train, whose gears are words named `teeth`.
pub fn read(shape: &Shape, input: Input) -> Result<Vec<Gears>, Diagnostic> {
    let mut puzzle = Gears::default();
    shape.read_in_batches(input, |values| {
        puzzle.gears.extend(values.letters("teeth").as_chunks().0.iter().copied().map(gear));
        puzzle.turns.extend(turns(values));
    })?;
    Ok(vec![puzzle])
}

/// The gear whose teeth are the low bits of these bytes, which suits digits and numbers alike.
pub fn gear(teeth: [u8; Gear::TEETH]) -> Gear {
    // The product moves each byte's low bit into the top byte.
    let bits = u64::from_le_bytes(teeth) & 0x0101_0101_0101_0101;
    Gear((bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8)
}

pub fn turns(values: &Values) -> impl Iterator<Item = Turn> {
    values.numbers("gear").iter().zip(values.numbers("direction")).map(|(&gear, &direction)| {
        let direction =
            if direction == 1 { Direction::Clockwise } else { Direction::Anticlockwise };
        Turn::new(gear as usize - 1, direction)
    })
}

/// 1, 2, 4 and so on for each gear with a south pole on top.
pub fn score(train: &Train) -> u32 {
    let south = train.gears().map(|gear| u32::from(gear.pole(Gear::TOP) == Pole::South));
    south.enumerate().map(|(index, south)| south << index).sum()
}
