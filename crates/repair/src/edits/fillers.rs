//! What a template's open holes can be filled with, from what is in scope at a node.

use std::cell::OnceCell;
use std::collections::HashSet;

use itertools::interleave;
use turnwise_syntax::Node;

use super::pattern::{Template, Term};
use super::{is_clause, is_python};
use crate::program::{Program, RoughType, Variable, statement_of};
use crate::tuning::edits::{FURTHER, MOST_FILLERS};

/// Terms, each with what it costs.
type Choices = Vec<(Term, f32)>;

pub struct Fillers<'p, 't> {
    pub program: &'p Program<'t>,
    pub node: Node<'t>,
    visible: OnceCell<Vec<&'p Variable<'t>>>,
    /// By letter.
    choices: [OnceCell<Choices>; 26],
}

impl<'p, 't> Fillers<'p, 't> {
    pub fn new(program: &'p Program<'t>, node: Node<'t>) -> Self {
        Self { program, node, visible: OnceCell::new(), choices: Default::default() }
    }

    /// Every way to fill the holes that are not `bound`.
    pub fn fill(&self, template: &Template, bound: &[(char, Term)]) -> Choices {
        let mut ways =
            vec![(Vec::from_iter(bound.iter().map(|(letter, term)| (*letter, term))), 0.0)];
        for letter in template.holes() {
            if ways.first().is_some_and(|(terms, _)| terms.iter().all(|it| it.0 != letter)) {
                let with_each =
                    |(terms, cost): &(Vec<_>, f32)| {
                        Vec::from_iter(self.choices(letter).iter().map(|(term, own)| {
                            ([&terms[..], &[(letter, term)]].concat(), cost + own)
                        }))
                    };
                ways = ways.iter().flat_map(with_each).collect();
            }
        }
        let filled = |(terms, cost): (Vec<(char, &Term)>, f32)| {
            (
                template.fill(|letter| {
                    terms.iter().find(|it| it.0 == letter).expect("each hole is filled").1
                }),
                cost,
            )
        };
        ways.into_iter().map(filled).collect()
    }

    fn choices(&self, letter: char) -> &Choices {
        self.choices[usize::from(letter as u8 - b'A')].get_or_init(|| match letter {
            'V' => self.names(|rough_type| rough_type.fits(self.program.type_of(self.node))),
            'X' => self.names(|rough_type| rough_type.fits(RoughType::NUMBER)),
            'L' => self.names(RoughType::is_container).into_iter().take(MOST_FILLERS / 3).collect(),
            'T' => self.terms(|it| self.program.type_of(it).fits(self.program.type_of(self.node))),
            'Y' => self.operands(),
            'D' => self.moduli(),
            'Q' => self.clauses(),
            _ => panic!("nothing fills {letter}"),
        })
    }

    fn names(&self, suits: impl Fn(RoughType<'t>) -> bool) -> Choices {
        let visible = self.visible.get_or_init(|| self.program.visible(self.node));
        let others =
            visible.iter().filter(|it| suits(it.rough_type) && it.name() != self.node.text());
        ranked(others.map(|it| Term::atom(it.name())), MOST_FILLERS)
    }

    /// The expressions around that could be written here, the nearest first.
    fn terms(&self, suits: impl Fn(Node<'t>) -> bool) -> Choices {
        let (program, node) = (self.program, self.node);
        let (function, tree) = (node.function(), node.tree());
        let before = (function.index()..node.index()).rev().map(|it| tree.node(it));
        let after = function.descendants().skip(node.index() - function.index());
        let is_short = |it: Node| {
            !it.is_token() && !it.is_string() && it.text().len() <= 40 && !it.text().contains('\n')
        };
        let usable = interleave(before, after)
            .filter(|&it| is_short(it) && it.text() != node.text() && program.is_expression(it))
            .filter(|&it| it.field() != "function" && it.parent_kind() != "expression_statement")
            .filter(|&it| suits(it) && self.could_be_here(it) && !has_effect(it));
        ranked(usable.map(Term::from), MOST_FILLERS)
    }

    pub fn could_be_here(&self, code: Node) -> bool {
        let mut variables = code.descendants().filter_map(|it| self.program.variable(it));
        let is_like = |own: &Variable| {
            let visible = self.visible.get_or_init(|| self.program.visible(self.node));
            visible.iter().any(|it| it.name() == own.name())
        };
        variables.all(is_like)
    }

    fn operands(&self) -> Choices {
        let terms = self.terms(|it| self.program.is_numeric(it)).into_iter().take(MOST_FILLERS / 2);
        let constants = ["0", "1"].map(|it| (Term::atom(it), 0.0));
        self.choices('X')
            .iter()
            .cloned()
            .chain(terms.map(|(term, cost)| (term, cost + 0.2)))
            .chain(constants)
            .collect()
    }

    fn moduli(&self) -> Choices {
        let mut usable = Vec::from_iter(
            self.program.moduli.iter().copied().filter(|&it| self.could_be_here(it)),
        );
        usable.sort_by_key(|it| !it.text().eq_ignore_ascii_case("mod"));
        ranked(usable.into_iter().map(Term::from), 2)
    }

    /// Conditions from elsewhere, whether a container is empty, and comparisons of what is near.
    fn clauses(&self) -> Choices {
        let mut clauses = self.terms(is_clause);
        for (list, cost) in self.choices('L') {
            let forms = match self.program.language().name() {
                "Python" => ["@", "not @"],
                "Java" => ["!@.isEmpty()", "@.isEmpty()"],
                "JavaScript" => ["@.length", "!@.length"],
                _ => ["!@.empty()", "@.empty()"],
            };
            clauses.extend(
                forms.map(|it| (Term { text: it.replace('@', &list.text), precedence: 5 }, *cost)),
            );
        }
        // What the statement itself speaks of is the likeliest subject.
        let head = statement_of(self.node).into_iter().flat_map(crate::program::head);
        let own = head.filter(|&it| {
            self.program.is_value(it) && self.program.is_numeric(it) && !it.is_number()
        });
        let own = own.filter(|&it| !has_effect(it) && self.could_be_here(it)).map(Term::from);
        let operands = self
            .choices('Y')
            .iter()
            .map(|it| it.0.clone())
            .filter(|it| !matches!(&*it.text, "0" | "1"));
        let operands = ranked(own.take(4).chain(operands), MOST_FILLERS);
        let constants = [("0", 0.0), ("1", 0.1), ("2", 0.5), ("-1", 0.5)]
            .map(|(it, cost)| (Term::atom(it), cost));
        let precedence = if is_python(self.node) { 6 } else { 10 };
        for (index, (left, cost)) in operands.iter().enumerate() {
            for (right, other) in constants.iter().chain(&operands[index + 1..]) {
                for operator in ["==", "!=", "<", "<=", ">", ">="] {
                    let text = format!("{} {operator} {}", left.within(12), right.within(12));
                    clauses.push((Term { text, precedence }, 2.0 * (cost + other)));
                }
            }
        }
        clauses
    }
}

/// Whether working it out again could read input or change something.
pub fn has_effect(code: Node) -> bool {
    const PURE: &str = "len size length abs min max sum get charAt empty isEmpty equals int ord str \
        parseInt parseLong substring substr count contains top front back peek";
    code.descendants().any(|it| {
        it.is_assignment()
            || it.called_name().is_some_and(|name| PURE.split(' ').all(|pure| pure != name))
    })
}

fn ranked(terms: impl Iterator<Item = Term>, most: usize) -> Choices {
    let mut seen = HashSet::new();
    let distinct = terms.filter(|term| seen.insert(term.text.clone())).take(most);
    distinct.enumerate().map(|(rank, term)| (term, rank as f32 * FURTHER)).collect()
}
