//! From a C++ expression to a formula over a validator's reads.
//!
//! A variable is replaced by what it was given: a read, a constant, a loop's round, or a sum over
//! rounds. An item such as `grid[0][0]` becomes the value of any round, under the guard that this is
//! round 0 of both loops. The result is a guess until runs have confirmed it.

use turnwise_shape::{Expr, Operator};
use turnwise_syntax::Node;

use super::calls;
use super::flow::{self, Change, Guard, Write};
use crate::formula::{self, letter_at, letters_of, plus};
use crate::tuning::LOOKUPS;
use crate::wire::NodeId;

/// What an expression stands for.
#[derive(Clone)]
pub enum Term {
    Number(Expr),
    /// A word, and the choices that it has if it is one of a few.
    Word(NodeId, Vec<String>),
    /// An array: the index of the item that is read in a round, and that item.
    Items(Expr, Box<Term>),
}

/// A check in a loop over a word's letters may treat those at the ends differently.
#[derive(Clone, Copy, Default, PartialEq)]
enum Letter {
    #[default]
    Inner,
    First,
    Last,
}

pub struct Translator<'a, 't> {
    /// What a call reads, or which round a loop that reads is in.
    reads: &'a dyn Fn(Node) -> Option<Term>,
    /// Stands in for the first variable that cannot be followed, which is then noted.
    stand_in: Option<Term>,
    unknown: Option<Node<'t>>,
    /// The counters of loops that read nothing, each with the index that it runs through.
    counters: Vec<(Node<'t>, Expr)>,
    /// Which letters the check is translated for, the counter that runs through them with its value
    /// there, and whether the check has asked for that value.
    letter: Letter,
    letter_counter: Option<(Node<'t>, Expr)>,
    minds_place: bool,
    /// That the rounds are those of the items which were named.
    rounds: Vec<Expr>,
    /// The loops in whose rounds a sum begins anew.
    pub sums_begin: Vec<NodeId>,
    /// The variables that are being followed. One that rests on itself cannot be translated.
    following: Vec<Node<'t>>,
    lookups: usize,
}

impl<'a, 't> Translator<'a, 't> {
    pub fn new(reads: &'a dyn Fn(Node) -> Option<Term>, stand_in: Option<Term>) -> Self {
        let (counters, letter, letter_counter, minds_place) = Default::default();
        let (unknown, rounds, sums_begin, following, lookups) = Default::default();
        Self {
            reads,
            stand_in,
            unknown,
            counters,
            letter,
            letter_counter,
            minds_place,
            rounds,
            sums_begin,
            following,
            lookups,
        }
    }

    /// What a check asks under these guards, less the parts that cannot be translated.
    pub fn check(&mut self, test: Option<Guard<'t>>, guards: &[Guard<'t>]) -> Option<Expr> {
        formula::all([Letter::Inner, Letter::First, Letter::Last].into_iter().filter_map(
            |letter| {
                (self.letter, self.lookups) = (letter, 0);
                (letter == Letter::Inner || self.minds_place).then(|| self.guarded(test, guards))?
            },
        ))
    }

    fn guarded(&mut self, test: Option<Guard<'t>>, guards: &[Guard<'t>]) -> Option<Expr> {
        let asked = match test {
            Some(test) => formula::all(self.parts(test))?,
            None => Expr::Constant(0),
        };
        let mut guards: Vec<_> = guards.iter().flat_map(|&guard| self.parts(guard)).collect();
        guards.append(&mut self.rounds);
        let mut ways =
            Vec::from_iter(guards.into_iter().map(|it| it.negated().folded()).chain([asked]));
        ways.retain(|it| *it != Expr::Constant(0));
        formula::any(ways.clone()).filter(|_| !ways.contains(&Expr::Constant(1)))
    }

    /// Those of the conditions that it joins with `&&` which can be translated.
    fn parts(&mut self, (test, holds): Guard<'t>) -> Vec<Expr> {
        let test = test.bare();
        match (test.operator().map_or("", Node::text), holds) {
            ("&&" | "and", true) | ("||" | "or", false) => {
                test.parts().flat_map(|side| self.parts((side, holds))).collect()
            }
            ("!" | "not", _) => test.parts().flat_map(|it| self.parts((it, !holds))).collect(),
            _ => Vec::from_iter(self.test((test, holds))),
        }
    }

    fn test(&mut self, (test, holds): Guard<'t>) -> Option<Expr> {
        let fails = self.number(test)?.negated();
        Some(if holds { fails.negated() } else { fails }.folded())
    }

    pub fn number(&mut self, node: Node<'t>) -> Option<Expr> {
        match self.term(node)? {
            Term::Number(number) => Some(number.folded()),
            // Only a stand-in is a word where a number belongs.
            Term::Word(word, _) => Some(letter_at(word, Expr::Constant(1))),
            Term::Items(..) => None,
        }
    }

    fn term(&mut self, node: Node<'t>) -> Option<Term> {
        let node = node.bare();
        let number = match node.kind() {
            "identifier" => return self.variable(flow::declaration(node)?),
            "cast_expression" => return self.term(node.child("value")?),
            "subscript_expression" => {
                let items = self.term(flow::object(node)?)?;
                return self.item(items, flow::index(node));
            }
            "call_expression" => {
                return (self.reads)(node).or_else(|| self.call(node).map(Term::Number));
            }
            "number_literal" | "preproc_arg" => Expr::Constant(calls::number(node)?),
            "char_literal" => Expr::Constant(calls::text(node)?.bytes().next()?.into()),
            "true" | "false" => Expr::Constant((node.kind() == "true").into()),
            "unary_expression" => {
                match (node.operator()?.text(), self.number(flow::object(node)?)?) {
                    ("!" | "not", test) => test.negated(),
                    ("-", number) => Expr::binary(Operator::Subtract, Expr::Constant(0), number),
                    _ => return None,
                }
            }
            "update_expression" => return self.term(flow::object(node)?),
            "binary_expression" => self.operation(node)?,
            _ => return None,
        };
        Some(Term::Number(number))
    }

    fn operation(&mut self, node: Node<'t>) -> Option<Expr> {
        use Operator::*;
        let (sign, left, right) =
            (node.operator()?.text(), node.child("left")?, node.child("right")?);
        let [left, right] = match calls::text(right).filter(|_| right.kind() == "string_literal") {
            Some(text) if left.called_name() == Some("substr") => {
                let Term::Word(word, _) = self.term(flow::object(left)?)? else { return None };
                let start = self.number(*flow::arguments(left).first()?)?;
                let is_there = |(letter, step): (u8, i64)| {
                    Expr::binary(
                        Equal,
                        letter_at(word, plus(start.clone(), step)),
                        Expr::Constant(letter.into()),
                    )
                };
                let is_equal = formula::all(text.bytes().zip(1..).map(is_there))?;
                return Some(if sign == "==" { is_equal } else { is_equal.negated() });
            }
            Some(text) => {
                let Term::Word(word, choices) = self.term(left)? else { return None };
                let choice = choices.iter().position(|it| *it == text)?;
                [Expr::Field(word), Expr::Constant(choice as i64)]
            }
            None => [self.number(left)?, self.number(right)?],
        };
        let (operator, left, right) = match (sign, right) {
            ("+", Expr::Constant(step)) => return Some(plus(left, step)),
            ("-", Expr::Constant(step)) => return Some(plus(left, step.checked_neg()?)),
            // Both `x & (x - 1)` and this are 0 just where `x` is a power of two.
            ("&", right) if right == plus(left.clone(), -1) => {
                (Remainder, Expr::Constant(1 << 62), left)
            }
            ("+", right) => (Add, left, right),
            ("-", right) => (Subtract, left, right),
            ("*", right) => (Multiply, left, right),
            ("/", right) => (Divide, left, right),
            ("%", right) => (Remainder, left, right),
            ("&", Expr::Constant(1)) => (Remainder, left, Expr::Constant(2)),
            ("<<", right) => (Multiply, left, Expr::binary(Power, Expr::Constant(2), right)),
            ("<", right) => (Less, left, right),
            (">", right) => (Less, right, left),
            ("<=", right) => (AtMost, left, right),
            (">=", right) => (AtMost, right, left),
            ("==", right) => (Equal, left, right),
            ("!=", right) => (Unequal, left, right),
            ("&&" | "and", right) => (And, left, right),
            ("||" | "or", right) => (Or, left, right),
            _ => return None,
        };
        Some(Expr::binary(operator, left, right))
    }

    fn call(&mut self, call: Node<'t>) -> Option<Expr> {
        let (name, arguments) = (call.called_name()?, flow::arguments(call));
        let is_cast =
            matches!(call.child("function")?.kind(), "primitive_type" | "template_function");
        let within = |letter: Expr, ranges: &[[u8; 2]]| {
            formula::any(ranges.iter().map(|it| formula::between(&letter, it.map(i64::from))))
        };
        match (name, &arguments[..]) {
            (_, &[value]) if is_cast => self.number(value),
            ("size" | "length" | "empty" | "front" | "back", []) => {
                let Term::Word(word, choices) = self.term(flow::object(call)?)? else {
                    return None;
                };
                let length = choices.is_empty().then_some(Expr::Field(word))?;
                Some(match name {
                    "empty" => length.negated(),
                    "front" => letter_at(word, Expr::Constant(1)),
                    "back" => letter_at(word, length),
                    _ => length,
                })
            }
            ("abs" | "llabs", &[value]) => {
                let value = self.number(value)?;
                let negative = Expr::binary(Operator::Subtract, Expr::Constant(0), value.clone());
                Some(Expr::binary(Operator::Max, value, negative))
            }
            ("min", &[a, b]) => Some(Expr::binary(Operator::Min, self.number(a)?, self.number(b)?)),
            ("max", &[a, b]) => Some(Expr::binary(Operator::Max, self.number(a)?, self.number(b)?)),
            ("gcd" | "__gcd", &[a, b]) => {
                Some(Expr::binary(Operator::Gcd, self.number(a)?, self.number(b)?))
            }
            ("isdigit", &[it]) => within(self.number(it)?, &[*b"09"]),
            ("islower", &[it]) => within(self.number(it)?, &[*b"az"]),
            ("isupper", &[it]) => within(self.number(it)?, &[*b"AZ"]),
            ("isalpha", &[it]) => within(self.number(it)?, &[*b"az", *b"AZ"]),
            ("isalnum", &[it]) => within(self.number(it)?, &[*b"az", *b"AZ", *b"09"]),
            _ => None,
        }
    }

    /// With no index, or with a counter that runs freely, it is each item in turn.
    fn item(&mut self, items: Term, index: Option<Node<'t>>) -> Option<Term> {
        let free = index.and_then(|index| self.free_counter(index));
        let index = match index.filter(|_| free.is_none()) {
            Some(index) => Some(self.number(index)?),
            None => None,
        };
        match (items, index) {
            (Term::Word(word, _), Some(index)) => {
                Some(Term::Number(letter_at(word, plus(index, 1))))
            }
            (Term::Word(word, _), None) if free.is_none_or(|(_, step)| step == 0) => {
                let (place, letter) = match self.letter {
                    Letter::Inner => (Expr::Constant(2), Expr::Field(letters_of(word))),
                    Letter::First => (Expr::Constant(1), letter_at(word, Expr::Constant(1))),
                    Letter::Last => (Expr::Field(word), letter_at(word, Expr::Field(word))),
                };
                self.letter_counter = free.map(|(counter, _)| (counter, plus(place, -1)));
                Some(Term::Number(letter))
            }
            (Term::Items(own, item), index) => {
                self.counters
                    .extend(free.map(|(counter, step)| (counter, plus(own.clone(), -step))));
                let other = index.filter(|index| *index != own);
                self.rounds.extend(other.map(|index| Expr::binary(Operator::Equal, own, index)));
                Some(*item)
            }
            _ => None,
        }
    }

    /// The counter in an index such as `j` or `j - 1`, with that step, if its `for` reads nothing and
    /// it runs through no other array yet.
    fn free_counter(&self, index: Node<'t>) -> Option<(Node<'t>, i64)> {
        let (name, step) = match index.operator().map(Node::text) {
            Some("+") => (index.child("left")?, calls::number(index.child("right")?)?),
            Some("-") => (index.child("left")?, -calls::number(index.child("right")?)?),
            _ => (index, 0),
        };
        let counter = flow::declaration(name)?;
        let repeated = Some(flow::scope(counter)).filter(|it| it.kind() == "for_statement")?;
        let is_free =
            self.round(repeated).is_none() && self.counters.iter().all(|it| it.0 != counter);
        is_free.then_some((counter, step))
    }

    fn variable(&mut self, declared: Node<'t>) -> Option<Term> {
        self.lookups += 1;
        self.minds_place |= self.letter_counter.iter().any(|it| it.0 == declared);
        if let Some((_, index)) =
            self.counters.iter().chain(&self.letter_counter).find(|it| it.0 == declared)
        {
            return Some(Term::Number(index.clone()));
        }
        if self.lookups > LOOKUPS || self.following.contains(&declared) {
            return None;
        }
        self.following.push(declared);
        let written = self.written(declared, &flow::writes(declared));
        self.following.pop();
        written.or_else(|| {
            let is_first = *self.unknown.get_or_insert(declared) == declared;
            self.stand_in.clone().filter(|_| is_first)
        })
    }

    fn written(&mut self, declared: Node<'t>, writes: &[Write<'t>]) -> Option<Term> {
        let (first, later) = match writes {
            [Write { at, change: Change::Set(value), .. }, later @ ..] if at.contains(declared) => {
                (Some(*value), later)
            }
            _ => (None, writes),
        };
        match later {
            [] => return self.term(first?),
            [Write { change: Change::Each(items), .. }] => {
                let items = self.term(*items)?;
                return self.item(items, None);
            }
            [write @ Write { change: Change::Set(value) | Change::Append(value), .. }]
                if !value.is_token() || value.kind() == "identifier" =>
            {
                return self.stored(write, *value);
            }
            _ => {}
        }
        let start = first.map_or(Some(Expr::Constant(0)), |it| self.number(it))?;
        let add = |sum, write| match (sum, self.added(declared, &start, write)?) {
            (sum, Expr::Constant(step)) | (Expr::Constant(step), sum) => Some(plus(sum, step)),
            (sum, more) => Some(Expr::binary(Operator::Add, sum, more)),
        };
        later.iter().try_fold(start.clone(), add).map(Term::Number)
    }

    /// A variable that one statement fills, perhaps item by item.
    fn stored(&mut self, write: &Write<'t>, value: Node<'t>) -> Option<Term> {
        let mut term = self.term(value)?;
        if let Change::Append(_) = write.change {
            term = Term::Items(self.round(flow::enclosing_loop(write.at)?)?, Box::new(term));
        }
        write
            .indices
            .iter()
            .try_rfold(term, |item, &index| Some(Term::Items(self.number(index)?, Box::new(item))))
    }

    /// How much a write has changed a sum, a counter or a flag, over all the rounds so far.
    fn added(&mut self, declared: Node<'t>, start: &Expr, write: &Write<'t>) -> Option<Expr> {
        let scope = write.indices.is_empty().then(|| flow::scope(declared))?;
        let repeated = flow::enclosing_loop(write.at).filter(|&it| scope.contains(it));
        let mut guards = flow::branches(write.at, scope);
        guards.extend(flow::exits(write.at, scope, &["continue_statement"]));
        let guards: Option<Vec<_>> = guards.into_iter().map(|it| self.test(it)).collect();
        let amount = match write.change {
            Change::Add(None) => Expr::Constant(1),
            Change::Add(Some(amount)) => self.number(amount)?,
            Change::Set(value) => {
                Expr::binary(Operator::Subtract, self.number(value)?, start.clone()).folded()
            }
            _ => return None,
        };
        let once = match (formula::all(guards?), &amount, write.change) {
            (Some(guard), Expr::Constant(1), _)
            | (Some(guard), Expr::Constant(_), Change::Set(_)) => guard,
            (.., Change::Set(_)) => return None,
            (Some(guard), ..) => Expr::binary(Operator::Multiply, guard, amount.clone()),
            // A `for` steps its counter after a round, and other counters go up within it.
            (None, Expr::Constant(1), _) => {
                return Some(plus(self.round(repeated?)?, (write.at.field() != "update").into()));
            }
            (None, ..) => amount.clone(),
        };
        let rounds = scope.upwards().filter(|it| it.is_loop() && repeated.is_some());
        let begins = rounds.filter_map(|it| self.round(it)).flat_map(|it| it.uses()).next();
        self.sums_begin.extend(begins);
        let sum = if repeated.is_some() { formula::sum(once) } else { once };
        Some(match (write.change, Expr::binary(Operator::AtMost, Expr::Constant(1), sum.clone())) {
            (Change::Set(_), is_set) if amount == Expr::Constant(1) => is_set,
            (Change::Set(_), is_set) => Expr::binary(Operator::Multiply, is_set, amount),
            _ => sum,
        })
    }

    fn round(&self, repeated: Node) -> Option<Expr> {
        if let Term::Number(round) = (self.reads)(repeated)? { Some(round) } else { None }
    }
}
