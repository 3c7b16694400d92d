//! Words over an alphabet, and grids of letters.

use std::ops::Range;

use turnwise_text::message;

use super::cursor::Cursor;
use super::{CATALOGUE, Parsed, Parser};
use crate::expr::{Expr, Operator};
use crate::model::{Domain, Item, Kind, Rules};

impl Parser<'_> {
    /// `[a-z]{1..n}` and its rules, after the opening bracket.
    pub(super) fn letters(
        &mut self,
        name: &str,
        span: Range<usize>,
        mut dimensions: Vec<Expr>,
    ) -> Parsed<Item> {
        let start = self.cursor.at - 1;
        let slip = self.alphabet_slip(start);
        let mut alphabet =
            alphabet(&mut self.cursor).map_err(|error| slip.clone().unwrap_or(error))?;
        // This slip is an error and not just a note: no older problem file has a space in an
        // alphabet, so none stops loading.
        if let Some(slip) = slip.clone().filter(|_| alphabet.contains(&b' ')) {
            return Err(slip);
        }
        self.slip = self.slip.take().or(slip);
        let lengths = self.lengths()?;
        let stacked = lengths.is_none() && dimensions.len() == 2;
        let width = dimensions.pop_if(|_| stacked).inspect(|_| _ = self.axes.pop());
        let width = width.unwrap_or(Expr::Constant(1));
        let is_line = alphabet.contains(&b' ');
        self.reads_lines |= is_line;
        if is_line && dimensions.len() == 2 {
            return Err(self.cursor.error(span, message!("line-alone")));
        }
        let (shortest, longest) = lengths.unwrap_or((width.clone(), width));
        let fixed_by = (shortest == longest).then(|| longest.clone());
        // An empty word is no token, so a word is empty only where it has to be. A line may be.
        let one = Expr::binary(Operator::Min, longest.clone(), Expr::Constant((!is_line).into()));
        let shortest = Expr::binary(
            Operator::Max,
            Expr::binary(Operator::Max, shortest, one),
            Expr::Constant(0),
        );
        let lengths = Domain::range(shortest, longest);

        let mut rules = Rules::default();
        if stacked && self.cursor.eat_keyword("once") {
            rules.once = self.once(&mut alphabet)?;
        }
        rules.distinct = !stacked && self.cursor.eat_keyword("distinct");
        if rules.distinct && dimensions.is_empty() {
            self.check_across_rounds(&lengths, self.cursor.since(start))?;
        }
        let length = self.add(name, span.clone(), Kind::Hidden, lengths);
        self.enter_axis(&fixed_by.unwrap_or(Expr::Field(length)), span.clone())?;
        let domain = Domain::indices(alphabet.len());
        let field = self.add(name, span, Kind::Letters { alphabet, length }, domain);
        self.fields[field].rules = rules;
        let stacked = stacked || (is_line && !dimensions.is_empty());
        Ok(Item { dimensions, stacked, ..Item::single(field) })
    }

    /// `{8}`, `{1..n}` or `{1,n}`, if it comes next.
    fn lengths(&mut self) -> Parsed<Option<(Expr, Expr)>> {
        if !self.cursor.eat("{") {
            return Ok(None);
        }
        let start = self.cursor.start();
        let mut lengths = self.range()?;
        if lengths.0 == lengths.1 && self.cursor.eat(",") {
            lengths.1 = self.expression()?;
        }
        if matches!(lengths, (Expr::Constant(low), Expr::Constant(high)) if low.max(1) > high) {
            return Err(self.cursor.error(self.cursor.since(start), message!("empty-range")));
        }
        self.cursor.expect("}").map(|()| Some(lengths))
    }

    /// Moves the letters of `[SE]` to the end of a grid's alphabet, and returns how many they are.
    fn once(&mut self, letters: &mut Vec<u8>) -> Parsed<u8> {
        let start = self.cursor.start();
        self.cursor.expect("[")?;
        let once = alphabet(&mut self.cursor)?;
        letters.retain(|letter| !once.contains(letter));
        if letters.is_empty() {
            return Err(self.cursor.error(self.cursor.since(start), message!("all-once")));
        }
        letters.extend(&once);
        Ok(once.len() as u8)
    }
}

/// The characters up to the closing bracket, in the order written, with `a-z` spelled out.
fn alphabet(cursor: &mut Cursor) -> Parsed<Vec<u8>> {
    let open = cursor.at - 1;
    let (mut rest, mut alphabet) = (&cursor.text.as_bytes()[cursor.at..], Vec::new());
    loop {
        let (letters, len) = match *rest {
            [b']', ..] if !alphabet.is_empty() => break,
            [b'\\', letter @ (b'\\' | b'[' | b']' | b'-' | b'.'), ..] => (letter..=letter, 2),
            [first, b'-', last, ..] if last != b']' => (first..=last, 3),
            [letter, ..] if letter != b']' => (letter..=letter, 1),
            _ => (0..=0, 0),
        };
        if letters.is_empty() || !letters.clone().all(|letter| matches!(letter, b' '..=b'~')) {
            let is_backwards = letters.is_empty() && rest.get(1) == Some(&b'-');
            let help = is_backwards.then(|| message!("plain-dash"));
            return Err(cursor.error(open..open + 1, message!("bad-alphabet")).with_help(help));
        }
        for letter in letters {
            if !alphabet.contains(&letter) {
                alphabet.push(letter);
            }
        }
        rest = &rest[len..];
    }
    cursor.at = cursor.text.len() - rest.len() + 1;
    Ok(alphabet)
}
