//! What goes to a validator that is built with our header, and what comes back.
//!
//! A number is 8 bytes, little-endian. Bytes come after their length. `support/turnwise_trace.h` is
//! the other end, and has the same order of fields.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::tuning::{ATOMS_A_RUN, SMALL_ATOMS, SPARE_READS, TURNS_A_RUN};

const MAGIC: &[u8] = b"\x01turnwise\x01";

/// The most nodes that the header records.
pub const MOST_NODES: usize = 150;

/// A validator that is built with [`HEADERS`](crate::HEADERS), from its source
/// [`with_marked_loops`](crate::with_marked_loops).
pub trait Validator: Send + Sync {
    /// Whether it exits with 0 on this standard input, and its output. `None` if it does not exit,
    /// or if the thread [`is_interrupted`](turnwise_shape::is_interrupted) meanwhile.
    fn run(&self, input: &[u8]) -> Option<(bool, Vec<u8>)>;
}

/// An index into a validator's nodes. The first stands for the whole input.
pub type NodeId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum NodeKind {
    #[default]
    Loop,
    Integer,
    Real,
    Word,
    /// What the number before it has no room for: its finer decimals, or its highest bit.
    Rest,
}

/// A place in a validator's source that reads a value, or a loop around such places.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Node {
    pub parent: NodeId,
    pub line: usize,
    pub kind: NodeKind,
    /// How many loops enclose it.
    pub depth: usize,
    /// What it gets where nothing is wished: a number, or a word.
    pub fallback: (i64, Vec<u8>),
}

/// A node's values in one input. Those of a word are lengths, and those of a loop its rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// For each value, its round in each enclosing loop.
    pub paths: Vec<u32>,
    pub values: Vec<i64>,
    pub letters: Vec<u8>,
}

/// An input as its validator sees it, with a column for each node.
pub type Trace = Vec<Column>;

/// One value of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    pub path: &'a [u32],
    pub value: i64,
    pub word: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum Task<'a> {
    Read(&'a str),
    /// Write the input that is nearest to these wishes.
    Write(&'a Trace),
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub task: Task<'a>,
    /// It gives up after so many reads beyond twice the wishes.
    pub spare_reads: u64,
    /// Whether to send observations.
    pub surveys: bool,
    /// Whether to go on past a failed check.
    pub goes_on: bool,
}

#[derive(Clone, Default)]
pub struct Reply {
    pub is_valid: bool,
    /// Whether it wrote after peeking, as with `eof()`. The text must then be validated by reading
    /// it.
    pub looked_ahead: bool,
    pub overran: bool,
    /// Whether it read more than the trace has.
    pub is_partial: bool,
    /// How many rounds and checks the validator has run.
    turns: u64,
    pub failure: Failure,
    /// For each line, how often its check held and how often it failed.
    tallies: Vec<i64>,
    pub observations: Vec<Observation>,
    pub text: Vec<u8>,
    pub nodes: Vec<Sighting>,
    pub trace: Trace,
}

/// The first check that failed. Its line is 0 if there was none, as after a crash.
#[derive(Clone, Default)]
pub struct Failure {
    pub line: usize,
    pub condition: String,
    /// How many reads and checks came before it.
    pub progress: (i64, i64),
    pub checks_since_read: i64,
    /// The bytes of the text that were read last, or that could not be.
    pub span: Range<usize>,
}

/// What a run has seen of a node.
#[derive(Clone, Default)]
pub struct Sighting {
    pub node: Node,
    /// For a new node, the one before it in its round, or 0.
    pub after: NodeId,
    pub ends_by_looking: bool,
    /// Whether its letters and lengths, or its choices, say all that its pattern does.
    pub is_plain: bool,
    pub has_spaces: bool,
    pub name_varies: bool,
    /// Whether it takes more decimals than can be wished for.
    pub is_narrowed: bool,
    pub places: u32,
    /// Its latest range.
    pub range: (i64, i64),
    /// How many values it had before the first failure, and which read the last of them was.
    pub count: usize,
    pub last_read: i64,
    pub name: String,
    pub alphabet: Vec<u8>,
    pub choices: Vec<String>,
}

/// A node's range at one moment, with each node's latest value. A loop's range is its rounds.
#[derive(Clone, PartialEq, Eq)]
pub struct Observation {
    pub node: NodeId,
    pub range: [i64; 2],
    /// Its own value in the round before.
    pub previous: Option<i64>,
    pub scope: Vec<i64>,
}

impl Column {
    pub fn tokens(&self, node: &Node) -> impl Iterator<Item = Token<'_>> + use<'_> {
        let (depth, is_word, mut rest) =
            (node.depth, node.kind == NodeKind::Word, &self.letters[..]);
        self.values.iter().enumerate().map(move |(index, &value)| Token {
            path: &self.paths[index * depth..][..depth],
            value,
            word: rest.split_off(..if is_word { value as usize } else { 0 }).unwrap_or_default(),
        })
    }

    pub fn push(&mut self, token: Token) {
        self.paths.extend(token.path);
        self.values.push(token.value);
        self.letters.extend(token.word);
    }
}

impl<'a> FromIterator<Token<'a>> for Column {
    fn from_iter<T: IntoIterator<Item = Token<'a>>>(tokens: T) -> Self {
        let mut column = Self::default();
        tokens.into_iter().for_each(|token| column.push(token));
        column
    }
}

impl<'a> Token<'a> {
    pub fn with_word(self, word: &'a [u8]) -> Self {
        Self { value: word.len() as i64, word, ..self }
    }
}

/// How many numbers and letters it has.
pub fn atoms_in(trace: &Trace) -> u64 {
    trace.iter().map(|column| (column.values.len() + column.letters.len()) as u64).sum()
}

pub fn is_small(trace: &Trace) -> bool {
    atoms_in(trace) <= SMALL_ATOMS
}

impl<'a> Request<'a> {
    pub fn write(wishes: &'a Trace, goes_on: bool) -> Self {
        Self { task: Task::Write(wishes), spare_reads: SPARE_READS, surveys: false, goes_on }
    }

    /// `None` if the validator did not exit.
    pub fn send(&self, validator: &dyn Validator, nodes: &[Node]) -> Option<Reply> {
        let (has_accepted, output) = validator.run(&self.encode(nodes))?;
        // A validator that has gone on past a failure may crash before it has replied.
        Some(Reply::decode(&output, has_accepted).unwrap_or_default())
    }

    fn encode(&self, nodes: &[Node]) -> Vec<u8> {
        let (none, empty) = (Trace::new(), Column::default());
        let (wishes, text) = match self.task {
            Task::Read(text) => (&none, text),
            Task::Write(wishes) => (wishes, ""),
        };
        let writes = matches!(self.task, Task::Write(_));
        let flags = u64::from(writes) | u64::from(self.surveys) << 1 | u64::from(self.goes_on) << 2;
        let most_reads = self.spare_reads + 2 * (atoms_in(wishes) + text.len() as u64);
        let mut bytes = MAGIC.to_vec();
        let put = |bytes: &mut Vec<u8>, number: u64| bytes.extend(number.to_le_bytes());
        let put_bytes = |bytes: &mut Vec<u8>, more: &[u8]| {
            put(bytes, more.len() as u64);
            bytes.extend(more);
        };
        [flags, most_reads, nodes.len() as u64].into_iter().for_each(|it| put(&mut bytes, it));
        for (id, node) in nodes.iter().enumerate().skip(1) {
            let column = wishes.get(id).filter(|_| node.kind != NodeKind::Loop).unwrap_or(&empty);
            for number in
                [node.parent as u64, node.line as u64, node.kind as u64, node.fallback.0 as u64]
            {
                put(&mut bytes, number);
            }
            put_bytes(&mut bytes, &node.fallback.1);
            put(&mut bytes, 4 * column.paths.len() as u64);
            bytes.extend(column.paths.iter().flat_map(|round| round.to_le_bytes()));
            put(&mut bytes, 8 * column.values.len() as u64);
            bytes.extend(column.values.iter().flat_map(|value| value.to_le_bytes()));
            put_bytes(&mut bytes, &column.letters);
        }
        put_bytes(&mut bytes, text.as_bytes());
        bytes
    }
}

impl Reply {
    /// `None` unless the output ends in a whole reply. `has_accepted` is the exit status's word.
    fn decode(output: &[u8], has_accepted: bool) -> Option<Self> {
        let mut from = Bytes(&output[memchr::memmem::find(output, MAGIC)? + MAGIC.len()..]);
        let (flags, turns, line) = (from.number()?, from.index()? as u64, from.index()?);
        let (progress, checks_since_read) = ((from.number()?, from.number()?), from.number()?);
        let span = from.index()?..from.index()?;
        let mut reply = Self {
            is_valid: has_accepted,
            looked_ahead: flags & 1 != 0,
            overran: flags & 2 != 0,
            is_partial: flags & 4 != 0,
            turns,
            failure: Failure { line, condition: from.text()?, progress, checks_since_read, span },
            tallies: from.numbers()?,
            ..Self::default()
        };
        let mut observations = Bytes(from.bytes()?);
        reply.text = from.bytes()?.to_vec();
        for _ in 0..from.index()? {
            reply.decode_node(&mut from)?;
        }
        reply.observations = std::iter::from_fn(|| observations.observation()).collect();
        reply.observations.retain(|it| it.node < reply.nodes.len());
        Some(reply)
    }

    fn decode_node(&mut self, from: &mut Bytes) -> Option<()> {
        let (parent, line) = (from.index()?, from.index()?);
        let kinds =
            [NodeKind::Loop, NodeKind::Integer, NodeKind::Real, NodeKind::Word, NodeKind::Rest];
        let (kind, after, flags) = (*kinds.get(from.index()?)?, from.index()?, from.number()?);
        let depth = if parent == 0 { 0 } else { self.nodes.get(parent)?.node.depth + 1 };
        self.nodes.push(Sighting {
            node: Node { parent, line, kind, depth, ..Node::default() },
            after,
            ends_by_looking: flags & 1 != 0,
            is_plain: flags & 2 != 0,
            has_spaces: flags & 4 != 0,
            name_varies: flags & 8 != 0,
            is_narrowed: flags & 16 != 0,
            places: from.index()?.min(18) as u32,
            range: (from.number()?, from.number()?),
            count: from.index()?,
            last_read: from.number()?,
            name: from.text()?,
            alphabet: from.bytes()?.to_vec(),
            choices: from.text()?.lines().map(String::from).collect(),
        });
        let paths: Vec<_> =
            from.bytes()?.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it)).collect();
        let column = Column { paths, values: from.numbers()?, letters: from.bytes()?.to_vec() };
        // A validator that has gone on past a failure may have written over its own memory.
        let letters =
            column.values.iter().try_fold(0usize, |sum, &it| sum.checked_add(it.try_into().ok()?));
        let is_whole = column.paths.len() == depth * column.values.len()
            && depth < turnwise_shape::backend::MAX_AXES
            && (self.nodes.last()?.node.kind != NodeKind::Word
                || letters.is_some_and(|it| it <= column.letters.len()));
        is_whole.then(|| self.trace.push(column))
    }

    /// What the run has cost, in small runs.
    pub fn work(&self) -> u64 {
        1 + atoms_in(&self.trace) / ATOMS_A_RUN + self.turns / TURNS_A_RUN
    }

    pub fn has_checks(&self) -> bool {
        !self.tallies.is_empty()
    }

    /// How often the check on a line held, and how often it failed.
    pub fn tally(&self, line: usize) -> (i64, i64) {
        let [held, failed] =
            [0, 1].map(|side| self.tallies.get(2 * line + side).copied().unwrap_or(0));
        // What ends a run without a failed check counts as one on line 0.
        (held, failed.max((!self.is_valid && self.failure.line == line).into()))
    }
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn number(&mut self) -> Option<i64> {
        Some(i64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?))
    }

    fn index(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let len = self.index()?;
        self.0.split_off(..len)
    }

    fn text(&mut self) -> Option<String> {
        Some(String::from_utf8_lossy(self.bytes()?).into_owned())
    }

    fn numbers(&mut self) -> Option<Vec<i64>> {
        Some(self.bytes()?.as_chunks().0.iter().map(|it| i64::from_le_bytes(*it)).collect())
    }

    fn observation(&mut self) -> Option<Observation> {
        let (node, range) = (self.index()?, [self.number()?, self.number()?]);
        let previous = Some(self.number()?).filter(|&it| it != i64::MIN);
        let scope = (0..self.index()?).map(|_| self.number()).collect::<Option<_>>()?;
        Some(Observation { node, range, previous, scope })
    }
}
