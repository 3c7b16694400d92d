//! Formulas that look back at earlier values: `where` lines, and bounds such as `l[i]`.

use std::ops::Range;

use crate::expr::{Aggregate, Expr, Operator};
use crate::ids::FieldId;

/// An index into a shape's leaves.
pub type LeafId = usize;

/// An expression whose fields are leaves.
#[derive(Clone, Default)]
pub struct Formula {
    pub value: Expr,
    /// All that it rests on, each after those that it uses.
    pub leaves: Vec<LeafId>,
}

/// What must hold at each place of `each`, for each value of its loops.
#[derive(Clone, Default)]
pub struct Condition {
    pub test: Formula,
    /// The series that it names outside an aggregate.
    pub each: Vec<Series>,
    /// A counter, and its first and last value.
    pub loops: Vec<(FieldId, [Formula; 2])>,
    /// The tally of the values that it looks for in another series.
    pub sought: Option<LeafId>,
    /// If it belongs to a form, the only fields that may change for it.
    pub own: Option<Range<FieldId>>,
    /// The fields that it mentions.
    pub fields: Vec<FieldId>,
    /// The words that it has in quotes.
    pub words: Vec<String>,
    pub span: Range<usize>,
}

/// An operand of a formula.
#[derive(Clone, PartialEq)]
pub enum Leaf {
    /// The latest value of a number or a choice.
    Single(FieldId),
    /// The same for any other value.
    Latest(Series),
    /// The last value of whichever of these had one most recently.
    Previous(Vec<Series>),
    /// One value of a series, by its place from 0.
    Element(Series, Expr),
    /// Each value of a series in turn.
    Each(Series),
    /// The place that `Each` is at.
    Position,
    /// 1 if that leaf has no value.
    Lacks(LeafId),
    Size(Series),
    Aggregate(Summary),
    /// How many terms of that aggregate have this value.
    Count(LeafId, Expr),
    /// The year, the month or the day, from 0 to 2, after so many days.
    Calendar(usize, Expr),
}

/// An aggregate, and what its terms rest on.
#[derive(Clone, PartialEq)]
pub struct Summary {
    pub kind: Aggregate,
    pub term: Expr,
    /// The series that it goes through.
    pub each: Vec<Series>,
    /// The leaves that are the same for every term.
    pub steady: Vec<LeafId>,
    /// The series in which each term looks something up.
    pub searched: Vec<Series>,
}

/// A field's values since the start of the round that is under way at some depth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Series {
    pub field: FieldId,
    pub depth: usize,
    /// Its values are whole tokens, which can only be equal or not. Otherwise a word is its letters.
    pub whole: bool,
    pub reach: Reach,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// No more values will come.
    Ended,
    /// It spans the rounds of a repeat that goes on.
    SoFar,
    /// The same, without the round that is under way.
    Past,
}

/// A hidden field's value, worked out just before it is used.
#[derive(Clone, Default)]
pub struct Computed {
    pub formula: Formula,
    /// Roughly the same, from typical values alone.
    pub about: Expr,
}

/// A bound that a condition puts on a value, so that it can be met as the value is chosen.
#[derive(Clone)]
pub struct Limit {
    pub bound: Formula,
    pub is_upper: bool,
}

/// How values that go one way from round to round share their range.
#[derive(Clone, Copy)]
pub struct Pace {
    pub falls: bool,
    /// How many such values a round has, and the least that they move together.
    pub round: [u64; 2],
    /// The same for those after this one in its round.
    pub rest: [u64; 2],
}

/// Which values of a series a field takes. It holds their places.
#[derive(Clone, Copy)]
pub struct Draw {
    pub source: Series,
    /// No place is taken twice.
    pub once: bool,
    /// Each place is after the one before.
    pub in_order: bool,
}

impl Leaf {
    pub fn series(&self) -> &[Series] {
        match self {
            Self::Latest(it) | Self::Element(it, _) | Self::Each(it) | Self::Size(it) => {
                std::slice::from_ref(it)
            }
            Self::Previous(all) => all,
            _ => &[],
        }
    }

    /// The field whose value it is.
    pub fn field(&self) -> Option<FieldId> {
        match self {
            Self::Single(field) => Some(*field),
            _ => self.series().first().map(|it| it.field),
        }
    }

    /// The leaves that it is made of.
    pub fn uses(&self) -> Vec<LeafId> {
        match self {
            Self::Element(_, it) | Self::Calendar(_, it) => it.uses(),
            Self::Aggregate(summary) => summary.term.uses(),
            Self::Count(tally, key) => [vec![*tally], key.uses()].concat(),
            Self::Lacks(leaf) => vec![*leaf],
            _ => Vec::new(),
        }
    }
}

/// A comparison, without the test of whether it has a previous value to go by.
pub fn unguarded<'a>(mut test: &'a Expr, all: &[Leaf]) -> &'a Expr {
    while let Expr::Binary(Operator::Or, sides) = test
        && matches!(sides[0], Expr::Field(leaf) if matches!(all[leaf], Leaf::Lacks(_)))
    {
        test = &sides[1];
    }
    test
}

impl Formula {
    pub fn new(value: Expr, all: &[Leaf]) -> Self {
        let (mut leaves, mut unseen) = (Vec::new(), value.uses());
        while let Some(leaf) = unseen.pop() {
            if !leaves.contains(&leaf) {
                leaves.push(leaf);
                unseen.extend(all[leaf].uses());
            }
        }
        leaves.sort_unstable();
        Self { value, leaves }
    }
}

impl Summary {
    pub fn new(kind: Aggregate, term: Expr, all: &[Leaf]) -> Self {
        let (each, mut unseen) = (each_in(&term, all), term.uses());
        let (mut steady, mut searched) = (Vec::new(), Vec::new());
        while let Some(leaf) = unseen.pop() {
            match &all[leaf] {
                _ if !varies(leaf, all) => steady.push(leaf),
                Leaf::Count(tally, key) => {
                    searched.extend(all[*tally].uses().iter().flat_map(|&it| all[it].series()));
                    unseen.extend(key.uses());
                }
                other => {
                    searched.extend(other.series().iter().filter(|_| !other.uses().is_empty()));
                    unseen.extend(other.uses());
                }
            }
        }
        Self { kind, term, each, steady, searched }
    }
}

/// Whether a leaf depends on the place that its formula is at.
fn varies(leaf: LeafId, all: &[Leaf]) -> bool {
    match &all[leaf] {
        Leaf::Each(_) | Leaf::Position => true,
        Leaf::Aggregate(_) => false,
        other => other.uses().into_iter().any(|used| varies(used, all)),
    }
}

/// The series that a formula goes through, outside its aggregates.
pub fn each_in(formula: &Expr, all: &[Leaf]) -> Vec<Series> {
    let series = |leaf: LeafId| match &all[leaf] {
        Leaf::Each(series) => vec![*series],
        Leaf::Element(series, place)
            if place.uses().iter().any(|&it| all[it] == Leaf::Position) =>
        {
            vec![*series]
        }
        Leaf::Aggregate(_) => Vec::new(),
        other => other.uses().into_iter().flat_map(|it| each_in(&Expr::Field(it), all)).collect(),
    };
    formula.uses().into_iter().flat_map(series).collect()
}
