//! Reading an input against its shape: the walk over lines and repeats.

mod blanks;
mod bulk;
mod empty_rounds;
mod history;
mod number;
mod parts;
mod scan;
mod tokens;
mod tree;
mod value;

#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{BufReader, Read};
use std::ops::Range;

use turnwise_text::{Diagnostic, Spot, catalogue, message};

use crate::condition::{MAX_STEPS, Recall, Rounds, State};
use crate::graph::{EdgeSet, Fault, Graph};
use crate::ids::{FieldId, Path};
use crate::model::{Condition, Item, Line, List, Repeat, Rules, Shape, Stuck, Uncounted, Values};
use blanks::{Blanks, Replay};
use bulk::Row;
use empty_rounds::EmptyRounds;
use history::History;
pub use scan::parts_tokens;
use tokens::{FIRST_READ, MAX_WORD, Ready, Tokens};

catalogue!("../../locales/input");

type Outcome<T = ()> = Result<T, Diagnostic>;

/// Why one of a problem's samples is refused.
#[derive(Debug)]
pub struct Misfit {
    /// Which sample it is, from 0.
    pub index: usize,
    /// What is wrong, at its place in the sample.
    pub diagnostic: Diagnostic,
    /// Whether the samples up to this one are refused together, so that it might pass alone.
    pub is_shared: bool,
}

/// UTF-8 text to read.
pub struct Input<'a> {
    source: Box<dyn Read + 'a>,
    typed: bool,
}

impl<'a> Input<'a> {
    /// A file or a pipe, read to its end.
    pub fn stream(source: impl Read + 'a) -> Self {
        Self { source: Box::new(source), typed: false }
    }

    /// A terminal. Reading stops with the line that holds the last value.
    pub fn typed(source: impl Read + 'a) -> Self {
        Self { source: Box::new(source), typed: true }
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("typed", &self.typed).finish_non_exhaustive()
    }
}

impl<'a> From<&'a str> for Input<'a> {
    fn from(text: &'a str) -> Self {
        Self::stream(text.as_bytes())
    }
}

impl Shape {
    /// Reads and validates a whole input. Tokens count, wherever the lines break.
    pub fn read<'a>(&self, input: impl Into<Input<'a>>) -> Outcome<Values<'_>> {
        let input = input.into();
        let Some(backend) = &self.backend else {
            return self.read_whole(input, &mut EmptyRounds::of_one_input()).map_err(|it| it.0);
        };
        let text = std::io::read_to_string(input.source);
        backend.values(self, &text.map_err(|error| message!("unreadable", reason = &error))?)
    }

    /// Validates the inputs of a problem's samples. They share one limit on rounds that read
    /// nothing, so that the time taken follows their length.
    pub fn check_samples(&self, inputs: &[&str]) -> Result<(), Misfit> {
        let mut rounds = EmptyRounds::of_samples(inputs.iter().map(|input| input.len()).sum());
        inputs.iter().enumerate().try_for_each(|(index, &input)| {
            rounds.interrupt();
            let read = match self.is_learnt() {
                true => self.read(input),
                false => self.read_whole(input.into(), &mut rounds).map_err(|it| it.0),
            };
            let is_shared = rounds.is_used_up();
            read.map(drop).map_err(|diagnostic| Misfit { index, diagnostic, is_shared })
        })
    }

    /// Reads a large input without holding it: `take` is given the values a batch at a time.
    /// A round of a one-line repeat is never split between batches.
    pub fn read_in_batches(
        &self,
        input: Input,
        mut take: impl FnMut(&Values) -> Outcome,
    ) -> Outcome {
        let rounds = &mut EmptyRounds::of_one_input();
        let rest = match self.may_have_empty_line() {
            true => self.read_whole(input, rounds),
            false => Reader::run(self, input, Some(&mut take), rounds, Blanks::Omitted),
        };
        take(&rest.map_err(|it| it.0)?)
    }

    /// The part of its own text that refuses an input: a name, a condition, or its end.
    pub fn refusing_part(&self, input: &str) -> Option<Spot> {
        let read = self.read_whole(input.into(), &mut EmptyRounds::of_one_input());
        let span = read.err().filter(|_| self.backend.is_none())?.1;
        Some(Spot::new(&self.source, span))
    }

    /// Tries each way that the text may be laid out. A shape for functions gives words their own
    /// lines, but a text may also have them as tokens.
    fn read_whole(
        &self,
        input: Input,
        rounds: &mut EmptyRounds,
    ) -> Result<Values<'_>, (Diagnostic, Range<usize>)> {
        let is_for_functions = self.for_programs.is_some();
        let usual = if is_for_functions { Blanks::Trimmed } else { Blanks::Omitted };
        if input.typed || !(is_for_functions || self.may_have_empty_line()) {
            return Reader::run(self, input, None, rounds, usual);
        }
        let mut text = Replay::new(input.source);
        let mut read = |blanks| {
            rounds.interrupt();
            Reader::run(self, Input::stream(text.rewound()), None, rounds, blanks)
        };
        let misfit = match read(Blanks::All).or_else(|_| read(usual)) {
            Ok(values) => return Ok(values),
            Err(misfit) => misfit,
        };
        let other = match &self.for_programs {
            None => read(Blanks::Trimmed),
            Some(for_programs) => {
                rounds.interrupt();
                let values = for_programs.read_whole(Input::stream(text.rewound()), rounds);
                values.map(|it| Values { shape: self, columns: it.columns })
            }
        };
        // The reading that gets further is the one that was meant.
        let reach = |it: &Diagnostic| it.spot().map(|it| (it.position.line, it.position.column));
        other.map_err(|other| if reach(&other.0) > reach(&misfit.0) { other } else { misfit })
    }
}

struct Reader<'s, 'a> {
    shape: &'s Shape,
    tokens: Tokens<'a>,
    values: Values<'s>,
    take: Option<&'a mut dyn FnMut(&Values) -> Outcome>,
    /// Each field's latest value.
    scope: Vec<i64>,
    histories: Vec<History>,
    path: Path,
    empty_rounds: &'a mut EmptyRounds,
    recall: Recall,
    /// The part of the shape that it is at.
    part: Range<usize>,
    blanks: Blanks,
    /// How many blank lines a generated input has since the last text that was read.
    blanks_due: u64,
    /// Whether some text was read from the line that it is at.
    has_text: bool,
}

impl<'s> Reader<'s, '_> {
    fn run(
        shape: &'s Shape,
        input: Input,
        take: Option<&mut dyn FnMut(&Values) -> Outcome>,
        empty_rounds: &mut EmptyRounds,
        blanks: Blanks,
    ) -> Result<Values<'s>, (Diagnostic, Range<usize>)> {
        let mut source = BufReader::with_capacity(FIRST_READ, input.source);
        let mut reader = Reader {
            shape,
            tokens: Tokens::new(&mut source, shape.reads_lines),
            values: Values::new(shape),
            take: take.filter(|_| !shape.looks_back).map(|take| take as _),
            scope: vec![0; shape.fields.len()],
            histories: vec![History::default(); shape.fields.len()],
            path: Path::default(),
            empty_rounds,
            recall: Recall::new(shape),
            part: 0..0,
            blanks,
            blanks_due: 0,
            has_text: false,
        };
        match reader.all(input.typed) {
            Ok(()) => Ok(reader.values),
            Err(misfit) => Err((misfit, reader.part)),
        }
    }

    fn all(&mut self, is_typed: bool) -> Outcome {
        self.lines(&self.shape.lines)?;
        let extra = match is_typed {
            true => !self.tokens.ready().spans.is_empty(),
            false => self.tokens.wait(0)?,
        };
        if !extra {
            return Ok(());
        }
        let end = self.shape.source.trim_end().len();
        self.part = end..end;
        Err(Diagnostic::at(self.tokens.spot(), message!("extra")).with_help(message!("extra-help")))
    }

    fn lines(&mut self, lines: &[Line]) -> Outcome {
        lines.iter().try_for_each(|line| match line {
            Line::Items(items) => self.line(items),
            Line::Repeat(repeat) => self.repeat(repeat),
            Line::OneOf { form, forms, conditions } => {
                let chosen = self.form(*form, forms)?;
                self.line(&forms[chosen])?;
                conditions[chosen].iter().try_for_each(|condition| self.check(condition))
            }
            Line::Where(condition) => self.check(condition),
        })
    }

    fn check(&mut self, condition: &Condition) -> Outcome {
        let Err(stuck) = condition.check(&mut self.state()) else { return Ok(()) };
        self.part = condition.span.clone();
        let message = match stuck {
            Stuck::Unmet(_) => message!("unmet-condition"),
            _ => message!("many-steps", limit = MAX_STEPS),
        };
        Err(self.error_at_end(message.with("condition", &self.shape.source[self.part.clone()])))
    }

    #[inline(always)]
    fn compute(&mut self, fields: &[FieldId]) -> Outcome {
        if fields.is_empty() { Ok(()) } else { self.record_computed(fields) }
    }

    fn record_computed(&mut self, fields: &[FieldId]) -> Outcome {
        self.state().record(fields).map_err(|field| {
            self.part = self.shape.fields[field].span.clone();
            self.error_at_end(message!(
                "no-such-value",
                formula = &self.shape.source[self.part.clone()]
            ))
        })
    }

    /// Begins a new array, or a new run of a repeat, of these fields.
    fn restart(&mut self, fields: Range<FieldId>) {
        self.histories[fields.clone()].iter_mut().for_each(History::restart);
        self.recall.restart(fields);
    }

    fn state(&mut self) -> State<'_, 's> {
        State { values: &mut self.values, scope: &mut self.scope, recall: &mut self.recall }
    }

    /// Makes the values of the list on the next line the next tokens.
    fn open_list(&mut self, list: &List, field: FieldId, count: u32) -> Outcome {
        let name = &self.shape.fields[field].name;
        let may_be_empty = count == 0 && list.open.is_empty() && list.close.is_empty();
        if !self.tokens.wait_line(may_be_empty)? {
            return Err(self.error_at_end(message!("missing", place = name)));
        }
        // A list with no text takes the first blank line, so as many are still due.
        self.has_text = true;
        if !may_be_empty {
            self.note_text();
        }
        let spot = self.tokens.spot();
        let message = match self.tokens.split(list) {
            Some(found) if found == count as usize => return Ok(()),
            Some(found) => message!("list-length", name = name, found = found, count = count),
            None => {
                let List { open, separator, close } = list;
                message!("not-a-list", name = name, example = format!("{open}1{separator}2{close}"))
            }
        };
        Err(Diagnostic::at(spot, message))
    }

    #[inline]
    fn line(&mut self, items: &[Item]) -> Outcome {
        if self.blanks == Blanks::Omitted {
            return self.items(items);
        }
        let fields = &self.shape.fields;
        let share_line =
            |a: &Item, b: &Item| [a, b].iter().all(|it| !it.is_alone(&fields[it.field]));
        items.chunk_by(share_line).try_for_each(|items| {
            self.items(items)?;
            self.end_lines(self.line_count(&items[0]));
            Ok(())
        })
    }

    fn items(&mut self, items: &[Item]) -> Outcome {
        items.iter().try_for_each(|item| {
            self.compute(&item.computed)?;
            if item.dimensions.is_empty() {
                return self.value(item.field);
            }
            let field = &self.shape.fields[item.field];
            self.part = field.span.clone();
            let (rows, columns) = item.extent(&self.scope).ok_or_else(|| self.bad_arithmetic())?;
            self.restart(self.shape.family(item.field));
            if let Some(tree) = &item.tree {
                return self.tree(item, tree, columns as usize);
            }
            item.list.iter().try_for_each(|list| self.open_list(list, item.field, columns))?;
            self.rows(
                u64::from(rows) * u64::from(columns),
                &[item.field],
                item.field,
                |reader, index| {
                    item.locate(field, index, columns, &mut reader.path);
                    reader.value(item.field)
                },
            )?;
            self.check_letters_came(item.field)
        })
    }

    fn repeat(&mut self, repeat: &Repeat) -> Outcome {
        self.compute(&repeat.computed)?;
        let first = repeat.counter.as_ref().map_or(Some(0), |(_, first)| first.value(&self.scope));
        let first = first.ok_or_else(|| self.bad_arithmetic())?;
        self.restart(repeat.fields.clone());
        let (mut seen, mut edges) = (EdgeSet::default(), Vec::new());
        let mut rounds = Rounds::default();
        let one_round = |reader: &mut Self, round| {
            reader.empty_rounds.begin_round().map_err(|message| reader.error_at_end(message))?;
            reader.path[repeat.depth] = round as u32;
            if let Some((counter, _)) = repeat.counter {
                reader.scope[counter] = first.wrapping_add(round as i64);
            }
            if reader.shape.looks_back {
                reader.recall.begin_round(repeat.depth + 1, &reader.values);
            }
            match &repeat.lines[..] {
                [Line::Items(items)] if repeat.inline => reader.items(items)?,
                lines => reader.lines(lines)?,
            }
            if repeat.distinct && !rounds.add(&reader.state().round(repeat), &reader.state()) {
                return Err(reader.error_at_end(message!("round-repeated")));
            }
            let Some(graph) = &repeat.graph else { return Ok(()) };
            let edge = (reader.scope[graph.ends[0]], reader.scope[graph.ends[1]]);
            edges.push(edge);
            seen.add(graph, edge).map_err(|fault| reader.graph_error(fault))
        };
        if let Some(uncounted) = &repeat.uncounted {
            let starts_with_line = matches!(&repeat.lines[0], Line::Items(it) if self.shape.fields[it[0].field].is_line());
            self.rounds_until_closed(uncounted, starts_with_line, one_round)?;
        } else {
            let count = repeat.count.count(&self.scope).ok_or_else(|| self.bad_arithmetic())?;
            let row =
                if repeat.graph.is_none() { single_values(&repeat.lines) } else { Vec::new() };
            self.rows(count.into(), &row, repeat.fields.start, one_round)?;
            if repeat.inline {
                self.end_lines(1);
            }
        }
        repeat.graph.as_ref().map_or(Ok(()), |graph| self.check_graph(graph, &edges))
    }

    fn rounds_until_closed(
        &mut self,
        Uncounted { rounds, closer }: &Uncounted,
        starts_with_line: bool,
        mut one_round: impl FnMut(&mut Self, u64) -> Outcome,
    ) -> Outcome {
        let (least, most) = self.allowed(*rounds)?.bounds().ok_or_else(|| self.bad_arithmetic())?;
        let mut count = 0;
        let has_more = |tokens: &mut Tokens| match starts_with_line {
            true => tokens.wait_line(false),
            false => tokens.wait(MAX_WORD),
        };
        while count < least
            || (has_more(&mut self.tokens)? && !closer.is_some_and(|id| self.comes_next(id)))
        {
            if count >= most {
                return Err(Diagnostic::at(
                    self.tokens.spot(),
                    message!("many-rounds", most = most),
                ));
            }
            one_round(self, count as u64)?;
            count += 1;
        }
        self.values.columns[*rounds].numbers.push(count);
        Ok(())
    }

    /// Reads `count` rows: in bulk while `row` allows it, and otherwise with `one_row`.
    fn rows(
        &mut self,
        count: u64,
        fields: &[FieldId],
        changing: FieldId,
        mut one_row: impl FnMut(&mut Self, u64) -> Outcome,
    ) -> Outcome {
        let unruled = |&field: &FieldId| self.shape.fields[field].rules == Rules::default();
        let worthwhile = count >= bulk::MIN_ROWS
            && !fields.is_empty()
            && fields.iter().all(unruled)
            && !self.shape.looks_back
            && !self.shape.reads_lines;
        let Some(row) =
            worthwhile.then(|| Row::new(self.shape, fields, changing, &self.scope)).flatten()
        else {
            return (0..count).try_for_each(|index| one_row(self, index));
        };
        let mut done = 0;
        while done < count {
            let ready = self.tokens.ready();
            let rows = (count - done).min((ready.spans.len() / row.width()) as u64);
            let tokens = rows as usize * row.width();
            let batch = Ready { spans: &ready.spans[..tokens], ..ready };
            for &field in fields {
                self.values.reserve(field, rows as usize, ready.text.len())?;
            }
            // With no whole row ready, one is read across the edge of the window.
            let end = done + rows.max(1);
            if rows > 0 && row.read(batch, &mut self.values.columns) {
                self.tokens.skip(tokens);
                self.empty_rounds.interrupt();
            } else {
                (done..end).try_for_each(|index| one_row(self, index))?;
            }
            done = end;
            if let Some(take) = &mut self.take {
                take(&self.values)?;
                self.values.clear();
            }
        }
        Ok(())
    }

    fn check_graph(&self, graph: &Graph, edges: &[(i64, i64)]) -> Outcome {
        let vertices = self.allowed(graph.ends[0])?.bounds();
        let whole = vertices.map_or(Ok(()), |vertices| graph.check_whole(edges, vertices));
        whole.map_err(|fault| self.graph_error(fault))
    }

    fn graph_error(&self, fault: Fault) -> Diagnostic {
        self.error_at_end(match fault {
            Fault::Loop => message!("edge-loop"),
            Fault::Repeated => message!("edge-repeated"),
            Fault::Unordered => message!("edge-unordered"),
            Fault::Disconnected => message!("graph-disconnected"),
            Fault::NotFromRoot => message!("graph-not-from-root"),
            Fault::Cycle => message!("graph-cycle"),
        })
    }

    fn bad_arithmetic(&self) -> Diagnostic {
        self.error_at_end(message!("bad-arithmetic"))
    }

    fn error_at_end(&self, message: turnwise_text::Message) -> Diagnostic {
        Diagnostic::at(self.tokens.end_spot(), message)
    }
}

/// The fields of these lines if they hold single values alone, and otherwise none.
fn single_values(lines: &[Line]) -> Vec<FieldId> {
    let mut fields = Vec::new();
    for line in lines {
        match line {
            Line::Items(items) if items.iter().all(|item| item.dimensions.is_empty()) => {
                fields.extend(items.iter().map(|item| item.field));
            }
            _ => return Vec::new(),
        }
    }
    fields
}
