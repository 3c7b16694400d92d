//! Reading many alike rows at once, a column at a time.
//!
//! This path only accepts. At anything doubtful it takes nothing, and the caller reads those rows
//! token by token, which is where every error comes from.

use fearless_simd::{Level, dispatch};

use super::number::parse_all;
use super::tokens::Ready;
use crate::ids::FieldId;
use crate::model::{Column, Kind, Rules, Shape};
use crate::numbers::Numbers;

/// Fewer rows than this are not worth setting up for.
pub const MIN_ROWS: u64 = 32;

/// A row whose tokens each have the same demands in every row.
pub struct Row(Vec<Cell>);

struct Cell {
    /// The field that `allowed` applies to: a number, or a word's length.
    field: FieldId,
    allowed: Numbers,
    /// For a word, its field and the runs of consecutive letters in its alphabet.
    letters: Option<(FieldId, Vec<(u8, u8)>)>,
}

impl Row {
    /// The row of these fields, if it is plain enough. Fields from `changing` on vary by row.
    pub fn new(
        shape: &Shape,
        fields: &[FieldId],
        changing: FieldId,
        scope: &[i64],
    ) -> Option<Self> {
        let cell = |&id: &FieldId| {
            let (field, letters) = match &shape.fields[id].kind {
                Kind::Number if shape.fields[id].rules == Rules::default() => (id, None),
                Kind::Letters { alphabet, length } => {
                    (*length, Some((id, runs(alphabet.ascii()?))))
                }
                _ => return None,
            };
            let domain = &shape.fields[field].domain;
            let allowed =
                domain.uses().all(|used| used < changing).then(|| domain.resolve(scope))??;
            (letters.is_none() || !allowed.contains(0)).then_some(Cell { field, allowed, letters })
        };
        fields.iter().map(cell).collect::<Option<_>>().map(Self)
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Appends all of `ready`, which is whole rows, to the columns. If a token is wrong, appends
    /// nothing and returns false.
    pub fn read(&self, ready: Ready, columns: &mut [Column]) -> bool {
        let before: Vec<_> = columns.iter().map(|c| (c.numbers.len(), c.letters.len())).collect();
        let accepted = self.0.iter().enumerate().all(|(place, cell)| {
            let spans = Spans { all: &ready.spans[place..], stride: self.width() };
            dispatch!(Level::new(), _ => cell.read(ready.text, spans, columns))
        });
        if !accepted {
            for (column, (numbers, letters)) in columns.iter_mut().zip(before) {
                column.numbers.truncate(numbers);
                column.letters.truncate(letters);
            }
        }
        accepted
    }
}

/// Every `stride`-th token.
#[derive(Clone, Copy)]
struct Spans<'a> {
    all: &'a [[u32; 2]],
    stride: usize,
}

impl Cell {
    #[inline(always)]
    fn read(&self, text: &[u8], spans: Spans, columns: &mut [Column]) -> bool {
        let Spans { all, stride } = spans;
        let numbers = grow(&mut columns[self.field].numbers, all.len().div_ceil(stride));
        let Some((field, runs)) = &self.letters else {
            return parse_all(text, all, stride, numbers) && self.allowed.contains_all(numbers);
        };
        for (length, spans) in numbers.iter_mut().zip(all.chunks(stride)) {
            *length = i64::from(spans[0][1] - spans[0][0]);
        }
        let len = numbers.iter().sum::<i64>() as usize;
        self.allowed.contains_all(numbers)
            && copy_words(text, spans, len, runs, &mut columns[*field].letters)
    }
}

/// Appends words of `len` letters in all, and returns whether every letter is in one of `runs`.
#[inline(always)]
fn copy_words(
    text: &[u8],
    spans: Spans,
    len: usize,
    runs: &[(u8, u8)],
    column: &mut Vec<u8>,
) -> bool {
    // Short words are copied as eight bytes, and the next word overwrites the excess.
    const SHORT: usize = 8;
    let letters = grow(column, len + SHORT);
    let mut at = 0;
    for &[start, end] in spans.all.iter().step_by(spans.stride) {
        let (word, word_len) = (&text[start as usize..], (end - start) as usize);
        match word_len {
            ..=SHORT => letters[at..at + SHORT].copy_from_slice(&word[..SHORT]),
            _ => letters[at..at + word_len].copy_from_slice(&word[..word_len]),
        }
        at += word_len;
    }
    let is_spelt = is_within(runs, &letters[..len]);
    column.truncate(column.len() - SHORT);
    is_spelt
}

/// The first and the last of each run of consecutive letters in an alphabet.
pub fn runs(alphabet: &[u8]) -> Vec<(u8, u8)> {
    let runs = alphabet.chunk_by(|left, right| left + 1 == *right);
    runs.map(|run| (run[0], run[run.len() - 1])).collect()
}

/// Whether every letter is in one of `runs`. It counts, so that it runs on vectors.
#[inline(always)]
pub fn is_within(runs: &[(u8, u8)], letters: &[u8]) -> bool {
    let mut known = 0;
    for &(first, last) in runs {
        for letter in letters {
            known += u32::from(letter.wrapping_sub(first) <= last - first);
        }
    }
    known as usize == letters.len()
}

#[inline(always)]
fn grow<T: Copy + Default>(column: &mut Vec<T>, len: usize) -> &mut [T] {
    let start = column.len();
    column.resize(start + len, T::default());
    &mut column[start..]
}
