//! Arithmetic, with the usual precedence.

use turnwise_text::{Diagnostic, closest, did_you_mean, message};

use super::{CATALOGUE, Parsed, Parser};
use crate::expr::{Expr, Operator};
use crate::ids::FieldId;
use crate::model::Kind;

/// The most operands in one expression, which also bounds how deep it nests.
const MAX_OPERANDS: usize = 64;

/// Each operator with the strength that it holds its left and right operands with.
const OPERATORS: [(&str, Operator, u8, u8); 8] = [
    ("**", Operator::Power, 8, 7),
    ("^", Operator::Power, 8, 7),
    ("*", Operator::Multiply, 6, 6),
    ("×", Operator::Multiply, 6, 6),
    ("/", Operator::Divide, 6, 6),
    ("%", Operator::Remainder, 6, 6),
    ("+", Operator::Add, 5, 5),
    ("-", Operator::Subtract, 5, 5),
];
const NEGATION_STRENGTH: u8 = 7;
pub const COMPARISON_STRENGTH: u8 = 4;
pub const NOT_STRENGTH: u8 = 3;

/// Each comparison, and whether its sides change places.
const COMPARISONS: [(&str, Operator, bool); 10] = [
    ("<=", Operator::AtMost, false),
    ("≤", Operator::AtMost, false),
    (">=", Operator::AtMost, true),
    ("≥", Operator::AtMost, true),
    ("<", Operator::Less, false),
    (">", Operator::Less, true),
    ("==", Operator::Equal, false),
    ("=", Operator::Equal, false),
    ("!=", Operator::Unequal, false),
    ("≠", Operator::Unequal, false),
];
const CONNECTIVES: [(&str, &str, Operator, u8); 2] =
    [("and", "&&", Operator::And, 2), ("or", "||", Operator::Or, 1)];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let start = self.cursor.start();
        let expression = self.operations(0, &mut 0)?;
        if !expression.uses().is_empty() {
            return Ok(expression);
        }
        let value = expression.value(&[]).map(Expr::Constant);
        value.ok_or_else(|| self.cursor.error(self.cursor.since(start), message!("overflow")))
    }

    pub(super) fn constant(&mut self) -> Parsed<i64> {
        let start = self.cursor.start();
        match self.expression()? {
            Expr::Constant(value) => Ok(value),
            _ => Err(self.cursor.error(self.cursor.since(start), message!("expected-constant"))),
        }
    }

    pub(super) fn count(&mut self) -> Parsed<Expr> {
        let start = self.cursor.start();
        match self.expression()? {
            count @ Expr::Constant(_) if count.count(&[]).is_none() => Err(self
                .cursor
                .error(self.cursor.since(start), message!("bad-count", limit = u32::MAX))),
            count => Ok(count),
        }
    }

    /// An operand and the operators after it that hold more strongly than `strength`.
    pub(super) fn operations(&mut self, strength: u8, operands: &mut usize) -> Parsed<Expr> {
        let mut left = self.operand(operands)?;
        loop {
            let rest = self.cursor.rest();
            match OPERATORS.iter().find(|(symbol, ..)| rest.starts_with(symbol)) {
                Some(&(symbol, operator, on_left, on_right)) if on_left > strength => {
                    self.cursor.eat(symbol);
                    left = Expr::binary(operator, left, self.operations(on_right, operands)?);
                }
                _ if self.unfinished.is_some() => return self.tests(left, strength, operands),
                _ => return Ok(left),
            }
        }
    }

    /// The comparisons and connectives after a number. As in mathematics, `a < b < c` is two tests.
    fn tests(&mut self, mut left: Expr, strength: u8, operands: &mut usize) -> Parsed<Expr> {
        if strength < COMPARISON_STRENGTH {
            left = self.membership(&left, operands)?.unwrap_or(left);
        }
        let mut chain = None;
        while strength < COMPARISON_STRENGTH
            && let Some(&(_, operator, is_turned)) =
                COMPARISONS.iter().find(|it| self.cursor.eat(it.0))
        {
            let right = self.operations(COMPARISON_STRENGTH, operands)?.folded();
            let [first, second] =
                if is_turned { [right.clone(), left] } else { [left, right.clone()] };
            let test = Expr::binary(operator, first, second);
            chain = Some(
                chain.into_iter().rfold(test, |it, before| Expr::binary(Operator::And, before, it)),
            );
            left = right;
        }
        left = chain.unwrap_or(left);
        while let Some(&(.., operator, holds)) =
            CONNECTIVES.iter().find(|(word, sign, _, holds)| {
                *holds > strength && (self.cursor.eat_keyword(word) || self.cursor.eat(sign))
            })
        {
            left = Expr::binary(operator, left, self.operations(holds, operands)?);
        }
        Ok(left)
    }

    fn operand(&mut self, operands: &mut usize) -> Parsed<Expr> {
        *operands += 1;
        self.check_length(*operands)?;
        if self.cursor.eat_minus() {
            let operand = self.operations(NEGATION_STRENGTH, operands)?;
            return Ok(Expr::binary(Operator::Subtract, Expr::Constant(0), operand));
        }
        let special = match self.unfinished {
            Some(_) => self.condition_operand(operands)?,
            None => self.bound_operand()?,
        };
        if let Some(operand) = special {
            return Ok(operand);
        }
        let call = self.cursor.attempt(|cursor| {
            let function = cursor.name().unwrap_or_default();
            (["", "min", "max", "len"].contains(&function) && cursor.eat("(")).then_some(function)
        });
        let inner = match call {
            None if self.cursor.peek_name().is_some() => return self.name(false).map(Expr::Field),
            None => return self.number(),
            Some("") => self.operations(0, operands)?,
            Some("len") => Expr::Field(self.name(true)?),
            Some(function) => {
                let operator = if function == "min" { Operator::Min } else { Operator::Max };
                let mut inner = self.operations(0, operands)?;
                while self.cursor.eat(",") {
                    inner = Expr::binary(operator, inner, self.operations(0, operands)?);
                }
                inner
            }
        };
        self.cursor.expect(")")?;
        Ok(inner)
    }

    pub(super) fn check_length(&mut self, operands: usize) -> Parsed<()> {
        match operands > MAX_OPERANDS {
            true => Err(self.cursor.error_here(message!("long-expression", limit = MAX_OPERANDS))),
            false => Ok(()),
        }
    }

    /// An operand of a bound that is no plain number or name, if one comes next.
    fn bound_operand(&mut self) -> Parsed<Option<Expr>> {
        let mut ahead = self.cursor.clone();
        if ahead.eat_keyword("len")
            && ahead.eat("(")
            && let Some(array) = ahead.name().and_then(|name| self.lookup(name))
            && self.arrays.contains(&array)
            && self.fields[array].within.is_none()
            && ahead.eat(")")
        {
            self.cursor = ahead;
            return Ok(Some(self.extents[array][self.series(array, false, false).depth].clone()));
        }
        self.stamp_operand()?.map_or_else(|| self.computed_operand(), |stamp| Ok(Some(stamp)))
    }

    /// An earlier single number or, for `len`, the length of an earlier single word.
    fn name(&mut self, of_word: bool) -> Parsed<FieldId> {
        let name = self.cursor.peek_name().unwrap_or_default();
        let id = self.lookup(name).ok_or_else(|| self.unknown_name(name))?;
        let field = &self.fields[id];
        let single = !self.arrays.contains(&id);
        let id = match field.kind {
            Kind::Letters { length, .. } if single && of_word => length,
            Kind::Number | Kind::Hidden | Kind::Stamp(_) if single && !of_word => id,
            _ if of_word => {
                let message = self.lacks_length(id).unwrap_or(message!("not-a-word", name = name));
                return Err(self.cursor.error_here(message));
            }
            _ => {
                let help = (!single).then(|| message!("many-values", name = name));
                return Err(self
                    .cursor
                    .error_here(message!("not-a-number", name = name))
                    .with_help(help));
            }
        };
        self.cursor.name();
        Ok(id)
    }

    /// The name is the next piece.
    pub(super) fn unknown_name(&mut self, name: &str) -> Diagnostic {
        let known = self.names.iter().map(|&field| self.fields[field].name.as_str());
        let after = &self.cursor.rest()[name.len()..];
        let before = self.cursor.text[..self.cursor.at].trim_end();
        let is_pattern =
            |it: &str| name.chars().all(|c| it.contains(c.to_ascii_lowercase())) && name.len() > 1;
        let help = match closest(name, known) {
            _ if name.starts_with("prev") && after.starts_with('(') => message!("previous-example"),
            _ if ["time", "date"].contains(&name)
                || (is_pattern("ymdhs") && after.starts_with([':', '.', '-', '/'])) =>
            {
                message!("stamp-example")
            }
            _ if name.len() == 1
                && after.strip_prefix("..").is_some_and(|it| it.starts_with(['z', 'Z'])) =>
            {
                message!("word-example")
            }
            _ if ["string", "str", "word", "char"].contains(&name) => message!("word-example"),
            _ if ["ListNode", "TreeNode", "binary", "linked", "tree"].contains(&name) => {
                message!("linked-array")
            }
            _ if self.unfinished.is_some() && before.ends_with('[') => message!("loop-example"),
            _ if before.ends_with('|') && self.unfinished.is_none() => {
                message!("quote-word", word = name)
            }
            _ if after.starts_with('(') => message!("functions"),
            _ if after.starts_with(['+', '-', '*', '/']) && !starts_operand(&after[1..]) => {
                message!("quote-symbols", word = format!("{name}{}", &after[..1]))
            }
            Some(name) => did_you_mean(name),
            None => message!("value-example", name = "x"),
        };
        self.cursor.error_here(message!("unknown-name", name = name)).with_help(help)
    }

    /// Digits, with `_` between them if wished, and perhaps a power of ten as in `2e5`.
    fn number(&mut self) -> Parsed<Expr> {
        let rest = self.cursor.rest();
        let text = &rest
            [..rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len())];
        let span = self.cursor.at..self.cursor.at + text.len();
        let plain = text.replace('_', "").to_lowercase();
        let (digits, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let fraction = rest[text.len()..]
            .strip_prefix('.')
            .is_some_and(|after| after.starts_with(char::is_numeric));
        if !is_digits(digits) || !is_digits(exponent) || fraction {
            let (factor, name) = text.split_at(text.find(char::is_alphabetic).unwrap_or(0));
            let help =
                self.lookup(name).map(|_| message!("times-name", factor = factor, name = name));
            return Err(self.cursor.error(span, message!("expected-number")).with_help(help));
        }
        let scale = exponent.parse().ok().and_then(|exponent| 10i64.checked_pow(exponent));
        let value = digits.parse::<i64>().ok().zip(scale).and_then(|(a, b)| a.checked_mul(b));
        self.cursor.at = span.end;
        let value = value.ok_or_else(|| self.cursor.error(span, message!("overflow")))?;
        let raise =
            |power| Expr::binary(Operator::Power, Expr::Constant(value), Expr::Constant(power));
        Ok(self.cursor.superscript().map_or(Expr::Constant(value), raise))
    }
}

fn starts_operand(text: &str) -> bool {
    text.trim_start_matches(' ').starts_with(|c: char| c.is_alphanumeric() || "(_*".contains(c))
}
