//! Words over an alphabet, and grids of letters.

use std::ops::Range;

use turnwise_text::message;

use super::cursor::Cursor;
use super::{CATALOGUE, Parsed, Parser};
use crate::alphabet::Alphabet;
use crate::expr::{Expr, Operator};
use crate::model::{Domain, Item, Kind, Rules};
use crate::read::parts_tokens;

/// Enough for all of Hangul, or for the usual Chinese characters.
const MOST_LETTERS: usize = 25_000;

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
        if let Some(slip) = slip.clone().filter(|_| alphabet.has(' ')) {
            return Err(slip);
        }
        self.slip = self.slip.take().or(slip);
        let lengths = self.lengths()?;
        let may_be_empty = self.allows_empty_words
            && matches!(lengths, Some((Expr::Constant(0), _)))
            && !alphabet.has(' ')
            && self.strings == 0;
        let stacked = lengths.is_none() && dimensions.len() == 2;
        let width = dimensions.pop_if(|_| stacked).inspect(|_| _ = self.axes.pop());
        let width = width.unwrap_or(Expr::Constant(1));
        let is_line = alphabet.has(' ');
        self.reads_lines |= is_line;
        if is_line && dimensions.len() == 2 {
            return Err(self.cursor.error(span, message!("line-alone")));
        }
        let (shortest, mut longest) = lengths.unwrap_or((width.clone(), width));
        let fixed_by = (shortest == longest).then(|| longest.clone());
        let mut rules = Rules::default();
        if stacked && self.cursor.eat_keyword("once") {
            rules.once = self.once(&mut alphabet)?;
        } else if !stacked {
            rules = self.word_rules(dimensions.is_empty());
        }
        if rules.of_letters && rules.distinct {
            longest = Expr::binary(Operator::Min, longest, Expr::Constant(alphabet.len() as i64))
                .folded();
        }
        // An empty word is no token, so a word is empty only where it has to be. A line may be, and
        // so may a part of a string, or a function's argument.
        let least = Expr::Constant((!is_line && !may_be_empty && self.strings == 0).into());
        let shortest = match shortest {
            Expr::Constant(1..) => shortest,
            _ => {
                let least = Expr::binary(Operator::Min, longest.clone(), least);
                Expr::binary(
                    Operator::Max,
                    Expr::binary(Operator::Max, shortest, least),
                    Expr::Constant(0),
                )
            }
        };
        let lengths = Domain::range(shortest, longest);
        if (rules.distinct || rules.sorted) && !rules.of_letters && dimensions.is_empty() {
            self.check_across_rounds(&lengths, self.cursor.since(start))?;
        }
        let length = self.add(name, span.clone(), Kind::Hidden, lengths);
        self.enter_axis(&fixed_by.unwrap_or(Expr::Field(length)), span.clone())?;
        let domain = Domain::indices(alphabet.len());
        let field = self.add(name, span, Kind::Letters { alphabet, length }, domain);
        (self.fields[field].rules, self.fields[field].may_be_empty) = (rules, may_be_empty);
        self.rule_ends.insert(field, self.cursor.at);
        Ok(Item { dimensions, stacked, ..Item::single(field) })
    }

    /// `distinct` and `sorted`. They are about a word's letters if they say so, or if it is the only word.
    fn word_rules(&mut self, is_single: bool) -> Rules {
        let mut rules = Rules::default();
        loop {
            if self.cursor.eat_keyword("distinct") {
                rules.distinct = true;
            } else if self.cursor.eat_keyword("sorted") {
                (rules.sorted, rules.falling) = (true, self.cursor.eat_keyword("descending"));
            } else {
                let is_only = is_single && self.axes.is_empty();
                rules.of_letters = (rules.distinct || rules.sorted)
                    && (self.cursor.eat_keyword("letters") || is_only);
                return rules;
            }
        }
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
    fn once(&mut self, letters: &mut Alphabet) -> Parsed<u8> {
        let start = self.cursor.start();
        self.cursor.expect("[")?;
        let once = alphabet(&mut self.cursor)?;
        let all =
            Alphabet::new(letters.letters().filter(|&it| !once.has(it)).chain(once.letters()));
        let count = u8::try_from(once.len()).ok().filter(|_| all.len() > once.len());
        *letters = all;
        count.ok_or_else(|| self.cursor.error(self.cursor.since(start), message!("all-once")))
    }
}

/// The characters up to the closing bracket, in the order written, with `a-z` spelled out.
fn alphabet(cursor: &mut Cursor) -> Parsed<Alphabet> {
    let (open, mut rest, mut letters) = (cursor.at - 1, &cursor.text[cursor.at..], Vec::new());
    let is_visible =
        |c: char| c == ' ' || !(c.is_control() || c.is_whitespace() || parts_tokens(c));
    loop {
        let (run, len) = match Vec::from_iter(rest.chars().take(3))[..] {
            [']', ..] if !letters.is_empty() => break,
            ['\\', letter @ ('\\' | '[' | ']' | '-' | '.'), ..] => (letter..=letter, 2),
            [first, '-', last] if last != ']' => (first..=last, 3),
            [letter, ..] if letter != ']' => (letter..=letter, 1),
            _ => ('\0'..='\0', 0),
        };
        let is_too_many = letters.len() + run.clone().take(MOST_LETTERS + 1).count() > MOST_LETTERS;
        if run.is_empty() || is_too_many || !run.clone().all(is_visible) {
            let help = run.is_empty().then(|| message!("plain-dash"));
            return Err(cursor
                .error(open..open + 1, message!("bad-alphabet", limit = MOST_LETTERS))
                .with_help(help));
        }
        letters.extend(run);
        rest = &rest[rest.chars().take(len).map(char::len_utf8).sum()..];
    }
    cursor.at = cursor.text.len() - rest.len() + 1;
    Ok(Alphabet::new(letters))
}
