//! A parsed shape, and the types in which its inputs are read and built.

mod backend;
mod case;
mod condition;
pub mod roles;
mod source;
mod values;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use turnwise_text::{Catalogue, Diagnostic};

use crate::alphabet::Alphabet;
use crate::decimals;
use crate::expr::{Expr, Operator};
use crate::graph::Graph;
use crate::ids::{FieldId, Path};
use crate::numbers::Numbers;
use crate::stamp::Stamp;
use crate::tree::Tree;
pub use backend::{Backend, Gaps};
pub use case::{Case, Measures, Weight};
pub use condition::{
    Computed, Condition, Draw, Formula, Leaf, LeafId, Limit, Pace, Reach, Series, Summary, each_in,
    unguarded,
};
pub use roles::Role;
pub use source::{Atom, Slot, Source, Step, Stuck};
pub use values::{Column, Values, word_code};

pub const NULL: &str = "null";

/// A description of the valid inputs of a problem.
#[derive(Clone)]
pub struct Shape {
    pub(crate) source: String,
    /// Where it starts in its source.
    pub(crate) start: usize,
    /// What it was made from, if it is [for functions](Self::for_functions). It has the same fields.
    pub(crate) for_programs: Option<Arc<Shape>>,
    pub(crate) fields: Vec<Field>,
    pub(crate) lines: Vec<Line>,
    /// The operands of all its formulas.
    pub(crate) leaves: Vec<Leaf>,
    /// Whether the earlier values must be kept, as for a `where` line or distinct rounds.
    pub(crate) looks_back: bool,
    /// Whether it has a line of text or a list, so that line breaks count.
    pub(crate) reads_lines: bool,
    /// Whether a validator is to trace its inputs, which makes short tokens dear.
    pub(crate) is_traced: bool,
    /// Set if it was learnt from a validator.
    pub(crate) backend: Option<Arc<dyn Backend>>,
    pub(crate) slip: Option<Diagnostic>,
    /// What is wrong with it if its lines are not calls.
    pub(crate) lone_call: Option<Diagnostic>,
    pub(crate) labels: Option<&'static Catalogue>,
}

#[derive(Clone)]
pub enum Line {
    Items(Vec<Item>),
    Repeat(Repeat),
    /// One of several forms. `form` is a hidden field that holds which.
    OneOf {
        form: FieldId,
        forms: Vec<Vec<Item>>,
        /// Those of each form.
        conditions: Vec<Vec<Condition>>,
    },
    Where(Condition),
}

/// A value, an array of them (one dimension) or a grid (two).
#[derive(Clone)]
pub struct Item {
    pub field: FieldId,
    pub dimensions: Vec<Expr>,
    /// Each value has its own line. A grid of letters is such an array of words.
    pub stacked: bool,
    pub list: Option<List>,
    pub linked: Option<Linked>,
    pub tree: Option<Tree>,
    /// The hidden fields to work out before it.
    pub computed: Vec<FieldId>,
    /// A hidden field that holds its length, for an array inside a string.
    pub own_count: Option<FieldId>,
}

/// What an array is marked as, for a function that takes nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linked {
    /// `as linked list`.
    List,
    /// `as binary tree`: its values are in level order, with nulls.
    Tree,
}

/// How an array is written, if not with spaces, as in `[1,2,3]`.
#[derive(Clone)]
pub struct List {
    pub open: String,
    pub separator: String,
    pub close: String,
}

#[derive(Clone)]
pub struct Repeat {
    /// The parameter that takes its rounds, as in `queries: repeat q { ... }`.
    pub name: Option<String>,
    /// That parameter takes each round as one string.
    pub as_strings: bool,
    /// It takes all rounds as one string, with a letter for each.
    pub as_string: bool,
    pub count: Expr,
    /// The hidden fields to work out before it.
    pub computed: Vec<FieldId>,
    /// Set where the input does not say how many rounds there are.
    pub uncounted: Option<Uncounted>,
    /// The field that counts the rounds, and its first value.
    pub counter: Option<(FieldId, Expr)>,
    pub lines: Vec<Line>,
    pub graph: Option<Graph>,
    /// No two rounds are equal.
    pub distinct: bool,
    /// All rounds share one line, as in `parent[i in 2..n]: 1..i-1`.
    pub inline: bool,
    /// How many axes enclose this one.
    pub depth: usize,
    /// The fields declared inside.
    pub fields: Range<FieldId>,
}

/// As in `repeat 1..10`. The rounds go on until the input ends, or the line after them starts.
#[derive(Clone)]
pub struct Uncounted {
    /// A hidden field that holds how many there are.
    pub rounds: FieldId,
    /// The first field of the next line. No round can start with a token of it.
    pub closer: Option<FieldId>,
}

/// A named value of the shape. It stands for every value read or written in that place.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    /// Where it is declared in the shape's source.
    pub span: Range<usize>,
    pub kind: Kind,
    /// The numbers that it can take. Letters, words and forms go by their index.
    pub domain: Domain,
    pub rules: Rules,
    /// For each enclosing axis, the field that its length is worked out from.
    pub axes: Vec<Option<FieldId>>,
    pub role: Role,
    pub computed: Option<Computed>,
    pub limits: Vec<Limit>,
    pub pace: Option<Pace>,
    /// The value that it is an alternative or a part of.
    pub within: Option<FieldId>,
    /// It has no name of its own, like the word that starts a form.
    pub is_bare: bool,
    /// Whether one of its tokens may have a space, or nothing at all. Only a line can be such.
    pub has_spaces: bool,
    pub may_be_empty: bool,
}

#[derive(Clone)]
pub enum Kind {
    Number,
    /// A number with this many decimals. Its domain counts in units of the last one.
    Decimal(u32),
    /// A time, a date or a padded number.
    Stamp(Stamp),
    /// A value that came before.
    Drawn(Draw),
    /// One string, made of these parts.
    Parts(Vec<Item>),
    /// One of these words.
    Choice(Vec<String>),
    /// A word over an alphabet. The field stands for its letters, and `length` for their number.
    Letters {
        alphabet: Alphabet,
        length: FieldId,
    },
    /// A value of one of these fields, as in `1..9 | null`. The field itself holds which.
    Either(Vec<FieldId>),
    /// A word's length, a line's form, or a repeat's counter or rounds: no token of its own.
    Hidden,
}

#[derive(Clone, Default)]
pub struct Domain {
    pub ranges: Vec<(Expr, Expr)>,
    pub except: Vec<(Expr, Expr)>,
}

/// What must hold between a field's values. `distinct` and `sorted` hold within one array or
/// grid, or for a single value across the rounds of its repeat. `total` spans the whole input.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Rules {
    pub distinct: bool,
    pub sorted: bool,
    /// Sorted values come the greatest first.
    pub falling: bool,
    pub total: Option<i64>,
    /// This many letters at the end of a grid's alphabet each come exactly once in the grid.
    pub once: u8,
    /// `distinct` and `sorted` hold for the letters of each word, and not between words.
    pub of_letters: bool,
}

impl Shape {
    /// Whether it has a number with this name.
    pub fn has_number(&self, name: &str) -> bool {
        self.field_named(name).is_some_and(|id| matches!(self.fields[id].kind, Kind::Number))
    }

    /// Raises the upper bound of a number, such as a count, to `ceiling`, unless it is higher.
    ///
    /// # Panics
    /// Unless it [has such a number](Self::has_number).
    pub fn raise_ceiling(&mut self, name: &str, ceiling: i64) {
        let id = self.field_named(name).filter(|_| self.has_number(name)).expect("a number's name");
        let (_, high) = self.fields[id].domain.ranges.last_mut().expect("a number has a range");
        *high = Expr::binary(Operator::Max, high.clone(), Expr::Constant(ceiling));
    }

    /// Has messages call a field by the catalogue's `value-NAME`, where there is one. `$index` is
    /// the value's position along its last axis, from 1, and `$outer` along the one before.
    pub fn set_labels(&mut self, labels: &'static Catalogue) {
        self.labels = Some(labels);
    }

    /// The text that this shape was parsed from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Something in it that is valid, but almost surely not what was meant, as `[1-1000]` is
    /// for a range of numbers.
    pub fn likely_slip(&self) -> Option<&Diagnostic> {
        self.slip.as_ref()
    }

    /// The error of a line such as `row col: 1..9`, which is either a call or lacks a comma. It
    /// applies where the shape is not for a class.
    pub fn slip_without_calls(&self) -> Option<&Diagnostic> {
        self.lone_call.as_ref()
    }

    /// The word whose length this field is, if it is one's.
    pub fn word_of(&self, id: FieldId) -> Option<FieldId> {
        let next = &self.fields.get(id + 1)?.kind;
        matches!(next, Kind::Letters { length, .. } if *length == id).then_some(id + 1)
    }

    /// The field that has one number for each of this one's tokens: for a word, its length.
    #[inline]
    pub(crate) fn measured(&self, id: FieldId) -> FieldId {
        self.fields[id].measured(id)
    }

    /// A field and those that it is made of.
    pub(crate) fn family(&self, id: FieldId) -> Range<FieldId> {
        let inner = self.fields[id + 1..].iter().take_while(|it| it.within >= Some(id));
        self.measured(id)..id + 1 + inner.count()
    }

    pub(crate) fn field_named(&self, name: &str) -> Option<FieldId> {
        let named = |field: &Field| field.name == name && !matches!(field.kind, Kind::Hidden);
        self.fields.iter().position(named)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shape").field(&self.source).finish()
    }
}

impl Kind {
    /// The token of a number or a choice.
    pub fn spell(&self, value: i64) -> String {
        match self {
            Self::Choice(words) => words[value as usize].clone(),
            Self::Decimal(places) => decimals::spell(value, *places),
            Self::Stamp(stamp) => stamp.spell(value),
            _ => value.to_string(),
        }
    }
}

impl Field {
    /// How many letters of its alphabet may come any number of times.
    pub fn plain_letters(&self) -> i64 {
        let Kind::Letters { alphabet, .. } = &self.kind else { return 0 };
        alphabet.len() as i64 - i64::from(self.rules.once)
    }

    /// Whether its words may hold spaces, so that each is a whole line.
    pub fn is_line(&self) -> bool {
        self.has_spaces
            || self.may_be_empty
            || matches!(&self.kind, Kind::Letters { alphabet, .. } if alphabet.has(' '))
    }

    /// See [`Shape::measured`]. `id` is its own.
    #[inline]
    pub fn measured(&self, id: FieldId) -> FieldId {
        if let Kind::Letters { length, .. } = self.kind { length } else { id }
    }

    pub fn has_word(&self, word: &str) -> bool {
        matches!(&self.kind, Kind::Choice(words) if words.iter().any(|it| it == word))
    }

    pub fn is_null(&self) -> bool {
        self.within.is_some() && matches!(&self.kind, Kind::Choice(words) if *words == [NULL])
    }

    pub fn is_always(&self, value: i64) -> bool {
        let is_fixed = self.domain.uses().next().is_none();
        is_fixed && self.domain.resolve(&[]).and_then(|it| it.bounds()) == Some((value, value))
    }

    pub fn is_never_negative(&self) -> bool {
        matches!(self.kind, Kind::Number)
            && self.domain.ranges.iter().all(|range| matches!(range.0, Expr::Constant(0..)))
    }

    /// How many axes enclose its tokens: a word's letters are all in one token.
    pub fn depth(&self) -> usize {
        self.axes.len() - usize::from(matches!(self.kind, Kind::Letters { .. }))
    }

    /// Its tokens, if they are few and fixed, as the first of a form must be.
    pub fn tags(&self) -> Option<Vec<String>> {
        const MOST: u64 = 100;
        match &self.kind {
            Kind::Choice(words) => Some(words.clone()),
            Kind::Number if self.domain.uses().next().is_none() => {
                let numbers = self.domain.resolve(&[]).filter(|numbers| numbers.len() <= MOST)?;
                let values = numbers.ranges().iter().flat_map(|&(low, high)| low..=high);
                Some(values.map(|value| value.to_string()).collect())
            }
            _ => None,
        }
    }
}

/// The field that a drawn one's values first came from, and whether they are letters of it.
pub fn origin(fields: &[Field], mut id: FieldId) -> (FieldId, bool) {
    let mut is_letter = false;
    while let Kind::Drawn(draw) = &fields[id].kind
        && draw.source.field != id
    {
        id = draw.source.field;
        is_letter = !draw.source.whole && matches!(fields[id].kind, Kind::Letters { .. });
    }
    (id, is_letter)
}

impl List {
    /// The way that an example such as `[1,2,3]` is written.
    pub fn like(example: &str) -> Option<Self> {
        match example.split(['1', '2', '3']).collect::<Vec<_>>()[..] {
            [open, separator, again, close] if separator == again => {
                Some(Self { open: open.into(), separator: separator.into(), close: close.into() })
            }
            _ => None,
        }
    }
}

impl Line {
    /// Its values in each of its forms.
    pub fn forms(&self) -> Vec<&[Item]> {
        match self {
            Self::Items(items) => vec![items],
            Self::OneOf { forms, .. } => forms.iter().map(Vec::as_slice).collect(),
            Self::Repeat(_) | Self::Where(_) => Vec::new(),
        }
    }

    /// Whether each of its forms starts with a word that can name a method.
    pub fn is_call(&self, fields: &[Field]) -> bool {
        let names_method = |items: &&[Item]| {
            let first = &fields[items[0].field];
            matches!(first.kind, Kind::Choice(_))
                && (first.is_bare || matches!(self, Self::OneOf { .. }))
        };
        let forms = self.forms();
        !forms.is_empty() && forms.iter().all(names_method)
    }
}

impl Item {
    pub fn single(field: FieldId) -> Self {
        Self {
            field,
            dimensions: Vec::new(),
            stacked: false,
            list: None,
            linked: None,
            tree: None,
            computed: Vec::new(),
            own_count: None,
        }
    }

    /// Whether nothing else can stand on its line.
    pub fn is_alone(&self, field: &Field) -> bool {
        self.stacked || self.list.is_some() || self.dimensions.len() > 1 || field.is_line()
    }

    /// Its rows and columns. A single value is 1 by 1.
    pub fn extent(&self, scope: &[i64]) -> Option<(u32, u32)> {
        match self.dimensions.as_slice() {
            [] => Some((1, 1)),
            [columns] => Some((1, columns.count(scope)?)),
            [rows, columns, ..] => Some((rows.count(scope)?, columns.count(scope)?)),
        }
    }

    /// Moves `path` to the item's value number `index`, where a row has `columns` values.
    pub fn locate(&self, field: &Field, index: u64, columns: u32, path: &mut Path) {
        let (depth, columns) = (field.depth(), u64::from(columns));
        match self.dimensions.len() {
            0 => {}
            1 => path[depth - 1] = index as u32,
            _ => {
                [path[depth - 2], path[depth - 1]] =
                    [index / columns, index % columns].map(|i| i as u32);
            }
        }
    }
}

impl Domain {
    /// The indices of `len` alternatives.
    pub fn indices(len: usize) -> Self {
        Self::range(Expr::Constant(0), Expr::Constant(len as i64 - 1))
    }

    pub fn range(low: Expr, high: Expr) -> Self {
        Self { ranges: vec![(low, high)], except: Vec::new() }
    }

    /// Whether it is the same whatever the earlier values are.
    pub fn is_fixed(&self) -> bool {
        self.uses().next().is_none()
    }

    /// The numbers allowed, given each field's latest value. `None` if a bound overflows.
    pub fn resolve(&self, scope: &[i64]) -> Option<Numbers> {
        let mut numbers = Numbers::default();
        for (low, high) in &self.ranges {
            numbers.add(low.value(scope)?, high.value(scope)?);
        }
        for (low, high) in &self.except {
            numbers.remove(low.value(scope)?, high.value(scope)?);
        }
        Some(numbers)
    }

    /// Whether its fixed bounds keep this value out, whatever the earlier values are.
    pub fn never_has(&self, value: i64) -> bool {
        let fixed = |bound: &Expr| bound.uses().is_empty().then(|| bound.value(&[])).flatten();
        let is_outside = |(low, high): &(Expr, Expr)| {
            fixed(low).is_some_and(|low| value < low)
                || fixed(high).is_some_and(|high| high < value)
        };
        let is_inside = |(low, high): &(Expr, Expr)| {
            fixed(low).zip(fixed(high)).is_some_and(|(low, high)| (low..=high).contains(&value))
        };
        self.ranges.iter().all(is_outside) || self.except.iter().any(is_inside)
    }

    /// The fields that its bounds mention.
    pub fn uses(&self) -> impl Iterator<Item = FieldId> {
        let bounds = self.ranges.iter().chain(&self.except);
        bounds.flat_map(|(low, high)| [low, high]).flat_map(Expr::uses)
    }
}
