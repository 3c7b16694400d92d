//! Shrinking a text that no shape describes, by its lines, tokens and letters.
//!
//! Most edits give an invalid input, so the caller must filter them with a validator. Whatever is
//! removed was probably counted, so each removal is also tried with an earlier number lowered.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use super::{Step, halvings, starts};

/// How many numbers are tried as the count of what was removed: the first few, and the nearest.
const COUNTS: (usize, usize) = (4, 3);
/// How many stretches of one length are tried.
const STRETCHES: usize = 24;
/// A longer text does not get each of its tokens edited.
const SMALL_TOKENS: usize = 300;

/// Lines, each split at single spaces.
type Lines = Vec<Vec<String>>;

struct Shrinker<'a> {
    best: Lines,
    fails: &'a mut dyn FnMut(&str) -> Step<bool>,
    tried: HashSet<u64>,
}

/// The shortest text that can be reached from this one through texts that `fails` says yes to.
pub fn shrink_text(text: &str, mut fails: impl FnMut(&str) -> Step<bool>) -> String {
    let best = text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
    let mut shrinker = Shrinker { best, fails: &mut fails, tried: HashSet::new() };
    // Being stopped still leaves the best so far.
    let _ = shrinker.run();
    join(&shrinker.best)
}

fn join(lines: &Lines) -> String {
    lines.iter().map(|line| line.join(" ") + "\n").collect()
}

impl Shrinker<'_> {
    fn run(&mut self) -> Step {
        loop {
            let before = self.best.clone();
            self.remove(
                |lines| lines.len(),
                |lines, gone| {
                    lines.drain(gone.clone());
                    gone.start
                },
            )?;
            for line in (0..self.best.len().min(SMALL_TOKENS)).rev() {
                self.remove_from_line(line)?;
            }
            for (line, token) in self.places().into_iter().take(SMALL_TOKENS) {
                self.lower(line, token)?;
            }
            if self.best == before {
                return Ok(());
            }
        }
    }

    /// Tokens, and letters of the last token: from this line alone, and from all that are like it.
    fn remove_from_line(&mut self, line: usize) -> Step {
        let tokens = |row: &Vec<String>| row.len();
        let letters =
            |row: &Vec<String>| row.last().filter(|it| it.is_ascii()).map_or(0, String::len);
        let cut_tokens = |row: &mut Vec<String>, gone| drop(row.drain(gone));
        let cut_letters =
            |row: &mut Vec<String>, gone| drop(row.last_mut().map(|it| it.drain(gone)));
        type Cut = (fn(&Vec<String>) -> usize, fn(&mut Vec<String>, Range<usize>));
        let cuts: [Cut; 2] = [(tokens, cut_tokens), (letters, cut_letters)];
        for ((len, cut), is_column) in cuts.into_iter().flat_map(|cut| [(cut, true), (cut, false)])
        {
            let cut_rows = |lines: &mut Lines, gone: Range<usize>| {
                let width = len(&lines[line]);
                let rows = lines[line..].iter_mut().take(if is_column { usize::MAX } else { 1 });
                rows.filter(|row| len(row) == width).for_each(|row| cut(row, gone.clone()));
                line + 1
            };
            self.remove(|lines| len(&lines[line]), cut_rows)?;
        }
        Ok(())
    }

    /// Removes stretches of some items, from long to short. `cut` returns the line before which
    /// their count must stand.
    fn remove(
        &mut self,
        total: impl Fn(&Lines) -> usize,
        cut: impl Fn(&mut Lines, Range<usize>) -> usize,
    ) -> Step {
        for len in halvings(total(&self.best).saturating_sub(1)) {
            for start in starts(total(&self.best), len, STRETCHES) {
                if start + len > total(&self.best) {
                    continue;
                }
                let mut lines = self.best.clone();
                let end = cut(&mut lines, start..start + len);
                let counts = counts_before(&lines, end, len as i64);
                let lowered = counts.into_iter().map(|(line, token, value)| {
                    let mut lines = lines.clone();
                    lines[line][token] = value.to_string();
                    lines
                });
                for candidate in lowered.chain([lines.clone()]) {
                    if self.attempt(candidate)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn lower(&mut self, line: usize, token: usize) -> Step {
        while let Ok(old) = self.best[line][token].parse::<i64>() {
            let mut has_gained = false;
            for value in [0, 1, 2, old / 10, old / 2, old - old.signum()] {
                let mut lines = self.best.clone();
                lines[line][token] = value.to_string();
                has_gained = has_gained
                    || (value.unsigned_abs() < old.unsigned_abs() && self.attempt(lines)?);
            }
            if !has_gained {
                break;
            }
        }
        Ok(())
    }

    fn places(&self) -> Vec<(usize, usize)> {
        let lines = self.best.iter().enumerate();
        lines.flat_map(|(line, tokens)| (0..tokens.len()).map(move |token| (line, token))).collect()
    }

    fn attempt(&mut self, lines: Lines) -> Step<bool> {
        let text = join(&lines);
        let is_new = self.tried.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&text));
        let is_kept = is_new && (self.fails)(&text)?;
        if is_kept {
            self.best = lines;
        }
        Ok(is_kept)
    }
}

/// The places of the numbers that may have counted so many removed items, each with its new value.
fn counts_before(lines: &Lines, end: usize, removed: i64) -> Vec<(usize, usize, i64)> {
    let numbers = lines.iter().enumerate().take(end).flat_map(|(line, tokens)| {
        let lowered = |text: &String| {
            text.parse::<i64>().ok().filter(|&it| it >= removed).map(|it| it - removed)
        };
        tokens
            .iter()
            .enumerate()
            .filter_map(move |(token, text)| Some((line, token, lowered(text)?)))
    });
    numbers.clone().take(COUNTS.0).chain(numbers.rev().take(COUNTS.1)).collect()
}

#[cfg(test)]
mod tests {
    use super::shrink_text;
    use crate::{Recipe, Shape};

    #[test]
    fn counts_drop_with_what_they_count() {
        for (shape, sign, smallest) in [
            ("n: 1..99; a[n]: 0..9", "7", "1\n7\n"),
            ("n: 1..99; repeat n { a, b: 0..9 }", "7 ", "1\n7 0\n"),
            ("h, w: 1..30; g[h][w]: [.#]", "##", "1 2\n##\n"),
        ] {
            let shape = Shape::parse(shape).unwrap();
            let text = shape.generate(Recipe::Plain, 25, 1).unwrap().text;
            let is_valid = |text: &str| shape.case(text).is_ok_and(|case| case.text == text);
            let has_sign = |text: &str| text.split_once('\n').is_some_and(|it| it.1.contains(sign));
            assert_eq!(shrink_text(&text, |text| Ok(is_valid(text) && has_sign(text))), smallest);
        }
    }
}
