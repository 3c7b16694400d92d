//! Writing many alike rows at once, with their domains worked out only once.
//!
//! It asks the source for the same atoms in the same order as the plain walk does, and takes only
//! rows that cannot get stuck. The caller writes the rows that are left.

use std::ops::Range;

use rand::RngExt;

use super::Builder;
use super::output::{NUMBER_ROOM, Output, number_len, write_number};
use crate::ids::FieldId;
use crate::model::{Kind, Line, Repeat, Rules, Slot, Source, Step};
use crate::numbers::Numbers;

/// Fewer rows than this are not worth setting up for.
const MIN_ROWS: u32 = 32;
/// A longer word is written as rows of its own, of one letter each.
const LONGEST_WORD: i64 = 64;
/// About this many bytes of rows are written between two looks at the output's limits.
const PIECE: usize = 1 << 15;

/// Tokens that have the same demands in every row.
#[derive(Default)]
struct Row<'a> {
    tokens: Vec<Token<'a>>,
    /// The work that the plain walk counts for it.
    work: u64,
}

struct Token<'a> {
    choice: Choice,
    word: Option<Word<'a>>,
    /// The space or line break after it. The letters of a long word have none.
    end: Option<u8>,
}

struct Word<'a> {
    /// It has one value, but the source is still asked. The letters of a long word have none.
    length: Option<Choice>,
    letters: u32,
    alphabet: &'a [u8],
}

struct Choice {
    field: FieldId,
    allowed: Numbers,
    count: u64,
}

/// Which atom of a token is to be chosen.
#[derive(Clone, Copy)]
enum Part {
    /// A number, or a word's length.
    Number,
    Letter {
        index: u32,
        of: u32,
    },
}

impl<'a, S: Source> Builder<'a, '_, S> {
    /// Writes the first rounds of a repeat, and returns how many.
    pub(super) fn bulk_rounds(&mut self, repeat: &Repeat, count: u32) -> Step<u32> {
        self.bulk(repeat.depth, count, |builder| {
            repeat.graph.is_none().then_some(())?;
            let mut row = Row { work: 1, ..Row::default() };
            for line in &repeat.lines {
                let Line::Items(items) = line else { return None };
                for (item, left) in items.iter().zip((0..items.len()).rev()) {
                    let end = if left == 0 && !repeat.inline { b'\n' } else { b' ' };
                    item.dimensions.is_empty().then_some(())?;
                    builder.add_token(&mut row, item.field, repeat.fields.start, end)?;
                }
            }
            Some(row)
        })
    }

    /// Writes the first values of an array's row, each with `end` after it, and returns how many.
    pub(super) fn bulk_elements(&mut self, field: FieldId, end: u8, count: u32) -> Step<u32> {
        self.bulk(self.shape.fields[field].depth() - 1, count, |builder| {
            let mut row = Row::default();
            builder.add_token(&mut row, field, field, end).map(|()| row)
        })
    }

    /// Writes the first letters of a word, and returns how many.
    pub(super) fn bulk_letters(
        &mut self,
        id: FieldId,
        alphabet: &'a [u8],
        count: u32,
    ) -> Step<u32> {
        self.bulk(self.shape.fields[id].depth(), count, |builder| {
            let word = Some(Word { length: None, letters: 1, alphabet });
            let token = Token { choice: builder.free_choice(id, id)?, word, end: None };
            Some(Row { tokens: vec![token], work: 1 })
        })
    }

    fn add_token(&self, row: &mut Row<'a>, id: FieldId, changing: FieldId, end: u8) -> Option<()> {
        let choice = self.free_choice(id, changing)?;
        let word = match &self.shape.fields[id].kind {
            Kind::Number => None,
            Kind::Letters { alphabet, length } => {
                let length = self.free_choice(*length, changing)?;
                let letters = length.allowed.nth(0);
                (length.count == 1 && (1..=LONGEST_WORD).contains(&letters)).then_some(())?;
                Some(Word {
                    length: Some(length),
                    letters: letters as u32,
                    alphabet: alphabet.ascii()?,
                })
            }
            _ => return None,
        };
        row.work +=
            1 + word.as_ref().map_or(0, |it| u64::from(it.letters)) + u64::from(end == b'\n');
        row.tokens.push(Token { choice, word, end: Some(end) });
        Some(())
    }

    /// The values of a field that no rule ties to others, and that no bound in the row rests on.
    /// Fields from `changing` on vary by row.
    fn free_choice(&self, id: FieldId, changing: FieldId) -> Option<Choice> {
        let field = &self.shape.fields[id];
        let is_free = field.rules == Rules::default()
            && !field.role.bounds
            && field.domain.uses().all(|used| used < changing);
        let allowed = is_free.then(|| self.allowed(id).ok())??;
        Some(Choice { field: id, count: allowed.len(), allowed })
    }

    /// The last row is always left to the caller, which sets the scope and ends the token or line.
    #[inline(always)]
    fn bulk(
        &mut self,
        axis: usize,
        count: u32,
        row: impl FnOnce(&Self) -> Option<Row<'a>>,
    ) -> Step<u32> {
        let worthwhile = count >= MIN_ROWS && !self.shape.looks_back && self.output.is_only_text();
        match worthwhile.then(|| row(self)).flatten().filter(|row| !row.tokens.is_empty()) {
            Some(row) => self.rows(&row, axis, count - 1),
            None => Ok(0),
        }
    }

    fn rows(&mut self, row: &Row, axis: usize, count: u32) -> Step<u32> {
        let count = u64::from(count).min(self.output.work_left() / row.work) as u32;
        let at_once = PIECE.div_ceil(row.room()) as u32;
        for first in (0..count).step_by(at_once as usize) {
            let rows = first..count.min(first.saturating_add(at_once));
            let len = rows.len() as u64;
            self.piece(row, axis, rows)?;
            let tokens = row.tokens.iter().filter(|token| token.end.is_some()).count() as u64;
            self.output.account(len * tokens, len * row.work)?;
        }
        Ok(count)
    }

    fn piece(&mut self, row: &Row, axis: usize, rows: Range<u32>) -> Step {
        let Self { shape, source, output, path, lengths, .. } = self;
        let atoms = row.atoms().map(|(_, atoms)| atoms).sum::<u64>() * rows.len() as u64;
        if let Some(rng) = source.uniform(&mut row.atoms().map(|(field, _)| field), atoms) {
            if output.is_discarding() && row.is_predictable() {
                rng.advance(atoms.into());
                return output.skip(rows.len() * row.text::<false>(0..1, &mut [], |_, _, _| 0));
            }
            // A local copy stays in registers.
            let mut local = rng.clone();
            let written = row.write(
                rows,
                output,
                #[inline(always)]
                |choice, _, part| {
                    let index = local.random_range(0..choice.count);
                    if let Part::Letter { .. } = part {
                        index as i64
                    } else {
                        choice.allowed.nth(index)
                    }
                },
            );
            *rng = local;
            return written;
        }
        row.write(
            rows,
            output,
            #[inline(always)]
            |&Choice { field, ref allowed, .. }, row, part| {
                let axes = shape.fields[field].axes.len();
                path[axis] = row;
                let letter = match part {
                    Part::Letter { index, of } if axes > axis + 1 => Some((index, of)),
                    _ => None,
                };
                letter.inspect(|&place| (path[axis + 1], lengths[axis + 1]) = place);
                let wish = source.wish(&Slot { field, path, lengths: &lengths[..axes], allowed });
                letter.inspect(|_| path[axis + 1] = 0);
                allowed.nearest(wish).expect("a choice is never empty")
            },
        )
    }
}

impl Row<'_> {
    /// Its fields, and how many atoms each has in it.
    fn atoms(&self) -> impl Iterator<Item = (FieldId, u64)> {
        self.tokens.iter().flat_map(|Token { choice, word, .. }| {
            let length = word.iter().flat_map(|word| &word.length).map(|it| (it.field, 1));
            length.chain([(choice.field, word.as_ref().map_or(1, |word| word.letters.into()))])
        })
    }

    /// Whether its length, and how many steps of the generator it takes, are known without drawing.
    /// A draw may take a second step to even out the odds, but never among 2^k values.
    fn is_predictable(&self) -> bool {
        self.tokens.iter().all(|token| token.word.is_some() && token.choice.count.is_power_of_two())
    }

    /// How many bytes it may touch.
    fn room(&self) -> usize {
        let room = |word: &Word| word.letters as usize + 1;
        self.tokens.iter().map(|token| token.word.as_ref().map_or(NUMBER_ROOM, room)).sum()
    }

    #[inline(always)]
    fn write(
        &self,
        rows: Range<u32>,
        output: &mut Output,
        mut choose: impl FnMut(&Choice, u32, Part) -> i64,
    ) -> Step {
        if output.is_discarding() {
            return output.skip(self.text::<false>(rows, &mut [], choose));
        }
        let (room, measures) = output.room(self.room() * rows.len());
        let len = match measures {
            None => self.text::<true>(rows, room, choose),
            Some(measures) => self.text::<true>(
                rows,
                room,
                #[inline(always)]
                |choice, row, part| {
                    let value = choose(choice, row, part);
                    measures.add(choice.field, value);
                    value
                },
            ),
        };
        let unused = room.len() - len;
        output.give_back(unused);
        Ok(())
    }

    /// The length of the rows' text, which also goes into `room` if it `WRITES`.
    #[inline(always)]
    fn text<const WRITES: bool>(
        &self,
        rows: Range<u32>,
        room: &mut [u8],
        mut choose: impl FnMut(&Choice, u32, Part) -> i64,
    ) -> usize {
        let mut len = 0;
        for row in rows {
            for Token { choice, word, end } in &self.tokens {
                if let &Some(Word { ref length, letters: of, alphabet }) = word {
                    if let Some(length) = length {
                        choose(length, row, Part::Number);
                    }
                    if WRITES {
                        for (letter, index) in room[len..][..of as usize].iter_mut().zip(0..) {
                            let place = choose(choice, row, Part::Letter { index, of });
                            *letter = alphabet[place as usize];
                        }
                    } else {
                        (0..of)
                            .for_each(|index| _ = choose(choice, row, Part::Letter { index, of }));
                    }
                    len += of as usize;
                } else {
                    let value = choose(choice, row, Part::Number);
                    len += if WRITES {
                        write_number(value, &mut room[len..])
                    } else {
                        number_len(value)
                    };
                }
                if WRITES {
                    room[len] = end.unwrap_or_default();
                }
                len += usize::from(end.is_some());
            }
        }
        len
    }
}
