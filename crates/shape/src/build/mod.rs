//! Writing a valid input from a source of wishes.
//!
//! A [`Source`] may wish for anything. The builder walks the shape and grants the nearest value
//! that keeps the input valid. Generating, enumerating and shrinking are then only sources, and
//! none of them has to know the rules.
//!
//! A condition is on values that are written already. So where one fails, the builder mends those
//! values, and then builds again from them.

mod arrange;
mod case;
mod output;
mod words;

use turnwise_text::{Diagnostic, Spot, catalogue, message};

use crate::condition::{Condition, Marks, Rounds, State};
use crate::numbers::Numbers;
use crate::read::Values;
use crate::tree::{FieldId, Item, Kind, Line, MAX_AXES, Path, Repeat, Shape, Uncounted};
use case::Replay;
pub use case::{Case, Measures, Weight};
pub use output::{MAX_BYTES, Output};
use words::Lexicon;

catalogue!("../../locales/build");

/// Mending one condition may break another. They get this many builds to settle.
const MENDINGS: u64 = 12;

/// One number, letter, word length or choice of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atom {
    pub field: FieldId,
    pub path: Path,
    pub value: i64,
}

/// The place of an atom that is still to be chosen.
pub struct Slot<'a> {
    pub field: FieldId,
    pub path: &'a Path,
    /// How long each of the field's axes is here.
    pub lengths: &'a [u32],
    /// Never empty.
    pub allowed: &'a Numbers,
}

pub trait Source {
    /// A field's slots come in the order of their paths.
    fn wish(&mut self, slot: &Slot) -> i64;

    /// A seed, if any other values would do as well as those that it wished for.
    fn seed(&mut self) -> Option<u64> {
        None
    }
}

/// Why the wishes so far lead to no valid input.
#[derive(Clone, Copy, Debug)]
pub enum Stuck {
    NoValue(FieldId),
    /// The condition that starts here in the source could not be met.
    Unmet(usize),
    /// The validator of a learnt shape does not accept it.
    Refused,
    /// It takes more work than was allowed.
    TooLarge,
    /// It has more bytes than any input may.
    TooLong,
}

type Step<T = ()> = Result<T, Stuck>;

impl Shape {
    /// The input that `source` wishes for, if it takes at most `max_work` atoms and lines.
    pub(crate) fn build(&self, source: &mut impl Source, max_work: u64) -> Step<Case> {
        match &self.driver {
            Some(driver) => driver.build(self, source, max_work),
            None => Ok(self.write(source, || Output::new(self, max_work, false))?.finish().0),
        }
    }

    pub(crate) fn build_with_atoms(
        &self,
        source: &mut impl Source,
        max_work: u64,
    ) -> Step<(Case, Vec<Atom>)> {
        Ok(self.write(source, || Output::new(self, max_work, true))?.finish())
    }

    pub(crate) fn write<'a>(
        &'a self,
        source: &mut impl Source,
        blank: impl Fn() -> Output<'a>,
    ) -> Step<Output<'a>> {
        let (mut output, mut mended) = Builder::run(self, source, blank(), 0)?;
        for pass in 1.. {
            let Some((values, stuck)) = mended else { break };
            if pass > MENDINGS {
                return Err(stuck);
            }
            (output, mended) = Builder::run(self, &mut Replay::new(values), blank(), pass)?;
        }
        Ok(output)
    }

    pub(crate) fn explain(&self, stuck: Stuck) -> Diagnostic {
        let field = match stuck {
            Stuck::NoValue(_) | Stuck::Unmet(_) if self.is_learnt() => {
                return self.explain(Stuck::Refused);
            }
            Stuck::Refused => return message!("none-accepted").into(),
            Stuck::NoValue(field) => &self.fields[field],
            Stuck::Unmet(at) => {
                return Diagnostic::at(Spot::new(&self.source, at..at + 1), message!("unmet"));
            }
            Stuck::TooLarge => return message!("too-large").into(),
            Stuck::TooLong => {
                return message!("too-long", gigabytes = MAX_BYTES / 1_000_000_000).into();
            }
        };
        Diagnostic::at(
            Spot::new(&self.source, field.span.clone()),
            message!("no-value", name = &field.name),
        )
    }
}

/// Values that a condition has changed, and what to say if they never settle.
type Mended<'a> = Option<(Values<'a>, Stuck)>;

struct Builder<'a, 's, S> {
    shape: &'a Shape,
    source: &'s mut S,
    output: Output<'a>,
    /// Each field's latest value.
    scope: Vec<i64>,
    totals: Vec<i128>,
    /// Values that had to be chosen together, and are now waiting for their places.
    planned: Vec<std::vec::IntoIter<i64>>,
    lexicons: Vec<Lexicon>,
    /// The letters that the grid being written must still have once.
    unplaced: Numbers,
    path: Path,
    lengths: [u32; MAX_AXES],
    /// The values so far, if the shape looks back.
    values: Values<'a>,
    marks: Marks,
    /// Set once a condition has changed them.
    unsettled: Option<Stuck>,
    /// Decides which values the next condition changes.
    seed: u64,
}

impl<'a, 's, S: Source> Builder<'a, 's, S> {
    fn run(
        shape: &'a Shape,
        source: &'s mut S,
        output: Output<'a>,
        pass: u64,
    ) -> Step<(Output<'a>, Mended<'a>)> {
        let fields = shape.fields.len();
        let (scope, totals, planned) =
            (vec![0; fields], vec![0; fields], vec![Vec::new().into_iter(); fields]);
        let mut builder = Self {
            shape,
            source,
            output,
            scope,
            totals,
            planned,
            lexicons: vec![Lexicon::default(); fields],
            unplaced: Numbers::default(),
            path: Path::default(),
            lengths: [0; MAX_AXES],
            values: Values::new(shape),
            marks: Marks::default(),
            unsettled: None,
            seed: pass << 40,
        };
        builder.lines(&shape.lines)?;
        Ok((builder.output, builder.unsettled.map(|stuck| (builder.values, stuck))))
    }

    fn lines(&mut self, lines: &[Line]) -> Step {
        lines.iter().try_for_each(|line| match line {
            Line::Items(items) => self.items(items),
            Line::Repeat(repeat) => self.repeat(repeat),
            Line::OneOf { form, forms } => {
                let chosen = self.choose(*form, &self.allowed(*form)?, &[])?;
                self.items(&forms[chosen as usize])
            }
            Line::Where(condition) => self.meet(condition),
        })
    }

    fn meet(&mut self, condition: &Condition) -> Step {
        let (seed, stuck) = (self.seed, Stuck::Unmet(condition.span.start));
        if condition.mend(&mut self.state(), seed).ok_or(stuck)? {
            self.unsettled = Some(stuck);
        }
        Ok(())
    }

    fn state(&mut self) -> State<'_, 'a> {
        State { values: &mut self.values, scope: &mut self.scope, marks: &self.marks }
    }

    fn items(&mut self, items: &[Item]) -> Step {
        self.part_of_line(items)?;
        self.output.end_line()
    }

    fn part_of_line(&mut self, items: &[Item]) -> Step {
        for (index, item) in items.iter().enumerate() {
            match item.dimensions.is_empty() {
                true => self.token(item.field, &self.allowed(item.field)?, &items[index + 1..])?,
                false => self.array(item)?,
            }
        }
        if self.unplaced.bounds().is_some() { Err(Stuck::NoValue(items[0].field)) } else { Ok(()) }
    }

    fn array(&mut self, item: &Item) -> Step {
        let field = &self.shape.fields[item.field];
        let (rows, columns) = item.extent(&self.scope).ok_or(Stuck::NoValue(item.field))?;
        let count = u64::from(rows) * u64::from(columns);
        self.output.afford(count)?;
        let plain = field.plain_letters();
        self.unplaced.add(plain, plain + i64::from(field.rules.once) - 1);
        item.list.iter().for_each(|list| self.output.punctuate(&list.open));
        if count > 0 {
            self.elements(item, rows, columns)?;
        }
        item.list.iter().for_each(|list| self.output.punctuate(&list.close));
        Ok(())
    }

    fn elements(&mut self, item: &Item, rows: u32, columns: u32) -> Step {
        let field = &self.shape.fields[item.field];
        let (depth, count) = (field.depth(), u64::from(rows) * u64::from(columns));
        let dimensions = item.dimensions.len();
        self.lengths[depth - dimensions..depth].copy_from_slice(&[rows, columns][2 - dimensions..]);
        let allowed = self.allowed(item.field)?;
        self.plan(item.field, count, |path, index| item.locate(field, index, columns, path))?;
        for row in 0..rows {
            if row > 0 {
                self.output.end_line()?;
            }
            if dimensions == 2 {
                self.path[depth - 2] = row;
            }
            for column in 0..columns {
                if item.stacked && column > 0 {
                    self.output.end_line()?;
                }
                if let Some(list) = item.list.as_ref().filter(|_| column > 0) {
                    self.output.punctuate(&list.separator);
                }
                self.path[depth - 1] = column;
                self.token(item.field, &allowed, &[])?;
            }
        }
        self.path[depth - dimensions..].fill(0);
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat) -> Step {
        let stuck = Stuck::NoValue(repeat.fields.start);
        if let Some(Uncounted { rounds, .. }) = repeat.uncounted {
            self.choose(rounds, &self.allowed(rounds)?, &[])?;
        }
        let count = repeat.count.count(&self.scope).ok_or(stuck)?;
        let first = repeat
            .counter
            .as_ref()
            .map_or(Some(0), |(_, first)| first.value(&self.scope))
            .ok_or(stuck)?;
        self.output.afford(count.into())?;
        self.lengths[repeat.depth] = count;
        let locate = |path: &mut Path, round| path[repeat.depth] = round as u32;
        for line in &repeat.lines {
            let Line::Items(items) = line else { continue };
            for item in items.iter().filter(|item| item.dimensions.is_empty()) {
                self.plan(item.field, count.into(), locate)?;
            }
        }
        if let Some(graph) = &repeat.graph {
            let [from, to] = graph.ends.map(|end| self.wishes(end, count.into(), locate));
            let ((from, vertices), (to, _)) = (from?, to?);
            let edges = vertices
                .bounds()
                .and_then(|all| arrange::edges(from.into_iter().zip(to).collect(), graph, all));
            let (from, to): (Vec<_>, Vec<_>) =
                edges.ok_or(Stuck::NoValue(graph.ends[0]))?.into_iter().unzip();
            (self.planned[graph.ends[0]], self.planned[graph.ends[1]]) =
                (from.into_iter(), to.into_iter());
        }
        let mut rounds = Rounds::default();
        for round in 0..count {
            self.path[repeat.depth] = round;
            if self.shape.looks_back {
                self.marks.begin_round(repeat.depth + 1, &self.values);
            }
            if let Some((counter, _)) = repeat.counter {
                self.scope[counter] = first.wrapping_add(round.into());
            }
            self.output.spend()?;
            match &repeat.lines[..] {
                [Line::Items(items)] if repeat.inline => self.part_of_line(items)?,
                lines => self.lines(lines)?,
            }
            if repeat.distinct && !rounds.add(repeat, &self.state()) {
                rounds.mend(repeat, &mut self.state()).ok_or(stuck)?;
                self.unsettled = Some(stuck);
            }
        }
        self.path[repeat.depth] = 0;
        if repeat.inline { self.output.end_line() } else { Ok(()) }
    }

    /// Chooses a field's next `count` values at once, if a rule ties them together.
    fn plan(&mut self, field: FieldId, count: u64, locate: impl Fn(&mut Path, u64)) -> Step {
        let rules = self.shape.fields[field].rules;
        if matches!(self.shape.fields[field].kind, Kind::Letters { .. }) {
            self.lexicons[field] = Lexicon::default();
        } else if (rules.distinct || rules.sorted) && count > 0 {
            let (mut wishes, allowed) = self.wishes(field, count, locate)?;
            if let Some(cap) = rules.total {
                arrange::fit_total(&mut wishes, i128::from(cap) - self.totals[field]);
            }
            self.planned[field] =
                arrange::values(wishes, &allowed, rules).ok_or(Stuck::NoValue(field))?.into_iter();
        }
        Ok(())
    }

    fn wishes(
        &mut self,
        field: FieldId,
        count: u64,
        locate: impl Fn(&mut Path, u64),
    ) -> Step<(Vec<i64>, Numbers)> {
        let allowed = self.allowed(field)?;
        let wishes = (0..count).map(|index| {
            locate(&mut self.path, index);
            self.wish(field, &allowed)
        });
        Ok((wishes.collect(), allowed))
    }

    /// Writes one token. `rest` is what follows on its line.
    #[inline(always)]
    fn token(&mut self, field: FieldId, allowed: &Numbers, rest: &[Item]) -> Step {
        match &self.shape.fields[field].kind {
            Kind::Letters { alphabet, length } => self.word(field, allowed, alphabet, *length),
            kind @ Kind::Decimal(_) => {
                let text = kind.spell(self.choose(field, allowed, rest)?);
                text.bytes().enumerate().for_each(|(at, byte)| self.output.letter(byte, at == 0));
                Ok(())
            }
            kind => {
                let value = self.choose(field, allowed, rest)?;
                self.output.token(kind, value);
                Ok(())
            }
        }
    }

    /// Settles one atom.
    #[inline(always)]
    fn choose(&mut self, id: FieldId, allowed: &Numbers, rest: &[Item]) -> Step<i64> {
        let (field, stuck) = (&self.shape.fields[id], Stuck::NoValue(id));
        let value = match (self.planned[id].next(), field.rules.total) {
            (Some(planned), _) => planned,
            (None, None) => self.grant(id, allowed, rest).ok_or(stuck)?,
            (None, Some(cap)) => {
                self.grant(id, &self.within_total(id, allowed, cap), rest).ok_or(stuck)?
            }
        };
        if let Some(cap) = field.rules.total {
            self.totals[id] += i128::from(value);
            if self.totals[id] > cap.into() {
                return Err(stuck);
            }
        }
        self.scope[id] = value;
        if self.shape.looks_back {
            self.values.set_atom(id, usize::MAX, value);
            self.seed = self.seed.wrapping_mul(31).wrapping_add_signed(value).wrapping_add(1);
        }
        self.output.atom(Atom { field: id, path: self.path, value })?;
        Ok(value)
    }

    /// The value nearest the source's wish that leaves the rest of its line something to be.
    #[inline(always)]
    fn grant(&mut self, field: FieldId, allowed: &Numbers, rest: &[Item]) -> Option<i64> {
        let (least, greatest) = allowed.bounds()?;
        let value = allowed.nearest(self.wish(field, allowed))?;
        if rest.is_empty() || !self.shape.fields[field].role.bounds {
            return Some(value);
        }
        let candidates = [value, value.saturating_sub(1), value.saturating_add(1), least, greatest];
        candidates.into_iter().filter(|&value| allowed.contains(value)).find(|&value| {
            self.scope[field] = value;
            self.can_finish(rest, 0) || self.can_finish(rest, u64::MAX)
        })
    }

    /// Whether these single values all have room, if each takes its member with this index.
    fn can_finish(&mut self, rest: &[Item], index: u64) -> bool {
        rest.iter().take_while(|item| item.dimensions.is_empty()).all(|item| {
            self.allowed(item.field).map(|it| self.scope[item.field] = it.nth(index)).is_ok()
        })
    }

    /// `allowed`, less what would leave the field's later values too little of its total.
    fn within_total(&self, field: FieldId, allowed: &Numbers, cap: i64) -> Numbers {
        let axes = 0..self.shape.fields[field].axes.len();
        let later: i128 =
            axes.map(|axis| i128::from(self.lengths[axis] - self.path[axis] - 1)).sum();
        let least = allowed.bounds().map_or(0, |(least, _)| least.max(0));
        let room = i128::from(cap) - self.totals[field] - later * i128::from(least);
        let mut allowed = allowed.clone();
        if let Ok(too_much) = i64::try_from(room + 1) {
            allowed.remove(too_much, i64::MAX);
        }
        allowed
    }

    #[inline(always)]
    fn wish(&mut self, field: FieldId, allowed: &Numbers) -> i64 {
        let lengths = &self.lengths[..self.shape.fields[field].axes.len()];
        self.source.wish(&Slot { field, path: &self.path, lengths, allowed })
    }

    fn allowed(&self, field: FieldId) -> Step<Numbers> {
        let allowed = self.shape.fields[field].domain.resolve(&self.scope);
        allowed.filter(|allowed| allowed.bounds().is_some()).ok_or(Stuck::NoValue(field))
    }
}
