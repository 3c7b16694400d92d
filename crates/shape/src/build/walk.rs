//! The walk over a shape's lines, arrays and repeats.

use std::collections::HashMap;

use super::output::Output;
use super::words::Lexicon;
use super::{Builder, Mended, arrange};
use crate::condition::{Recall, Rounds, State};
use crate::ids::{FieldId, MAX_AXES, Path};
use crate::interrupt::is_interrupted;
use crate::memory;
use crate::model::{
    Condition, Item, Kind, Line, Repeat, Shape, Source, Step, Stuck, Uncounted, Values,
};
use crate::numbers::Numbers;

/// About how many bytes an edge takes while its graph is arranged, and a round while it is kept
/// distinct from the others.
const BYTES_A_ROUND: usize = 128;

impl<'a, 's, S: Source> Builder<'a, 's, S> {
    pub(super) fn run(
        shape: &'a Shape,
        source: &'s mut S,
        output: Output<'a>,
        pass: u64,
    ) -> Step<(Output<'a>, Mended<'a>)> {
        if is_interrupted() {
            return Err(Stuck::Interrupted);
        }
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
            recall: Recall::new(shape),
            strings: HashMap::new(),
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
            Line::OneOf { form, forms, conditions } => self.one_of(*form, forms, conditions),
            Line::Where(condition) => self.meet(condition),
        })
    }

    pub(super) fn meet(&mut self, condition: &Condition) -> Step {
        let (seed, stuck) = (self.seed, Stuck::Unmet(condition.span.start));
        if condition.mend(&mut self.state(), seed)? {
            self.unsettled = Some(stuck);
        }
        Ok(())
    }

    pub(super) fn state(&mut self) -> State<'_, 'a> {
        State { values: &mut self.values, scope: &mut self.scope, recall: &mut self.recall }
    }

    pub(super) fn items(&mut self, items: &[Item]) -> Step {
        self.part_of_line(items)?;
        self.output.end_line()
    }

    fn part_of_line(&mut self, items: &[Item]) -> Step {
        for (index, item) in items.iter().enumerate() {
            let is_alone = |item: &Item| item.is_alone(&self.shape.fields[item.field]);
            if index > 0 && items[index - 1..=index].iter().any(is_alone) {
                self.output.end_line()?;
            }
            self.item(item, &items[index + 1..])?;
        }
        if self.unplaced.bounds().is_some() { Err(Stuck::NoValue(items[0].field)) } else { Ok(()) }
    }

    /// `rest` is what follows on its line.
    #[inline(always)]
    pub(super) fn item(&mut self, item: &Item, rest: &[Item]) -> Step {
        self.state().record(&item.computed).map_err(|_| Stuck::NoValue(item.field))?;
        if !item.dimensions.is_empty() {
            return self.array(item);
        }
        let mut allowed = self.allowed(item.field)?;
        for limit in &self.shape.fields[item.field].limits {
            match self.state().value(&limit.bound) {
                Some(most) if limit.is_upper && most < i64::MAX => {
                    allowed.remove(most + 1, i64::MAX);
                }
                Some(least) if !limit.is_upper && least > i64::MIN => {
                    allowed.remove(i64::MIN, least - 1);
                }
                _ => {}
            }
        }
        self.token(item.field, &allowed, rest)
    }

    fn array(&mut self, item: &Item) -> Step {
        let field = &self.shape.fields[item.field];
        if let Some(count) = item.own_count {
            self.choose(count, &self.allowed(count)?, &[])?;
        }
        self.recall.restart(self.shape.family(item.field));
        let (rows, columns) = item.extent(&self.scope).ok_or(Stuck::NoValue(item.field))?;
        let count = u64::from(rows) * u64::from(columns);
        self.output.afford(count)?;
        let plain = field.plain_letters();
        self.unplaced.add(plain, plain + i64::from(field.rules.once) - 1);
        item.list.iter().for_each(|list| self.output.punctuate(&list.open));
        if let Some(tree) = &item.tree {
            self.tree(item.field, tree, columns)?;
        } else if count > 0 {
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
        self.plan(item.field, count, &|path, index| item.locate(field, index, columns, path))?;
        for row in 0..rows {
            if row > 0 {
                self.output.end_line()?;
            }
            if dimensions == 2 {
                self.path[depth - 2] = row;
            }
            let end = if item.stacked { b'\n' } else { b' ' };
            let done =
                if item.list.is_none() { self.bulk_elements(item.field, end, columns)? } else { 0 };
            for column in done..columns {
                if item.stacked && column > done {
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
        self.state().record(&repeat.computed).map_err(|_| stuck)?;
        self.recall.restart(repeat.fields.clone());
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
                self.plan(item.field, count.into(), &locate)?;
            }
        }
        if repeat.graph.is_some() || repeat.distinct {
            memory::ensure(count as usize * BYTES_A_ROUND)?;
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
        for round in self.bulk_rounds(repeat, count)?..count {
            self.path[repeat.depth] = round;
            if self.shape.looks_back {
                self.recall.begin_round(repeat.depth + 1, &self.values);
            }
            if let Some((counter, _)) = repeat.counter {
                self.scope[counter] = first.wrapping_add(round.into());
            }
            self.output.spend()?;
            match &repeat.lines[..] {
                [Line::Items(items)] if repeat.inline => self.part_of_line(items)?,
                lines => self.lines(lines)?,
            }
            if let Some(round) = repeat.distinct.then(|| self.state().round(repeat))
                && !rounds.add(&round, &self.state())
            {
                rounds.mend(&round, &repeat.lines, &mut self.state()).ok_or(stuck)?;
                self.unsettled = Some(stuck);
            }
        }
        self.path[repeat.depth] = 0;
        if repeat.inline { self.output.end_line() } else { Ok(()) }
    }

    /// Writes one token. `rest` is what follows on its line.
    #[inline(always)]
    pub(super) fn token(&mut self, field: FieldId, allowed: &Numbers, rest: &[Item]) -> Step {
        match &self.shape.fields[field].kind {
            Kind::Letters { alphabet, length } => self.word(field, allowed, alphabet, *length),
            Kind::Either(alternatives) => self.either(field, allowed, alternatives),
            Kind::Parts(parts) => self.parts(field, allowed, parts),
            Kind::Drawn(_) => self.drawn(field, allowed),
            kind @ (Kind::Decimal(_) | Kind::Stamp(_)) => {
                let text = kind.spell(self.choose(field, allowed, rest)?);
                self.output.text(&text);
                Ok(())
            }
            kind => {
                let value = self.choose(field, allowed, rest)?;
                self.output.token(kind, value);
                Ok(())
            }
        }
    }
}
