//! Getting past a failed check by changing what was read shortly before it.
//!
//! A change is kept unless the validator then fails earlier. This is for the checks that no learnt
//! rule satisfies, so it knows nothing of their meaning.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_shape::Shape;

use crate::driver::Driver;
use crate::wire::{NodeId, NodeKind, Reply, Token, Trace};

struct Editor<'a> {
    driver: &'a Driver,
    reply: &'a Reply,
    rng: &'a mut Pcg64Mcg,
}

impl Driver {
    /// Changes the wishes until they are valid, or this much work is done. Returns the best reply and
    /// the work, or `None` if a run hangs.
    pub(super) fn repaired(
        &self,
        shape: &Shape,
        wishes: &Trace,
        work: u64,
        seed: u64,
    ) -> Option<(Reply, u64)> {
        let rank = |it: &Reply| (it.is_valid, !it.overran, it.failure.progress);
        let (mut best, mut rng) = (self.writing(wishes, true)?, Pcg64Mcg::seed_from_u64(seed));
        let mut spent = best.work();
        while !best.is_valid && best.failure.line != 0 && spent + best.work() <= work {
            let mut editor = Editor { driver: self, reply: &best, rng: &mut rng };
            let Some(id) = editor.node(shape) else { break };
            let mut wishes = best.trace.clone();
            editor.edit(id, &mut wishes);
            let changed = self.writing(&wishes, true)?;
            spent += changed.work();
            best = std::cmp::max_by_key(best, changed, rank);
        }
        Some((best, spent))
    }
}

impl Editor<'_> {
    /// Each earlier read is half as likely. A size is changed only by a check right after it.
    fn node(&mut self, shape: &Shape) -> Option<NodeId> {
        let (nodes, reads) = (&self.reply.nodes, self.reply.failure.progress.0);
        let is_free = |&id: &NodeId| {
            let is_size = self.driver.fields[id].is_some_and(|field| shape.role(field).counts);
            let seen = &nodes[id];
            seen.count > 0
                && seen.node.kind != NodeKind::Loop
                && (!is_size || seen.node.kind == NodeKind::Word || reads - seen.last_read < 3)
        };
        let mut free: Vec<_> = (1..self.driver.fields.len()).filter(is_free).collect();
        free.sort_by_key(|&id| -nodes[id].last_read);
        free.get(self.rng.random::<u32>().trailing_zeros() as usize % free.len().max(1)).copied()
    }

    fn edit(&mut self, id: NodeId, wishes: &mut Trace) {
        let (seen, column) = (&self.reply.nodes[id], &self.reply.trace[id]);
        let mut tokens: Vec<_> = column.tokens(&seen.node).collect();
        let count = seen.count.min(tokens.len()).max(1);
        let any = self.rng.random_range(0..count);
        // A check that comes long after the last read may be about any value.
        let is_recent = self.reply.failure.checks_since_read < count as i64;
        let at = if is_recent && self.rng.random() { count - 1 } else { any };
        let Some(&token) = tokens.get(at) else { return };
        let word = self.word(id, token);
        tokens[at] = match seen.node.kind {
            NodeKind::Word => token.with_word(&word),
            _ => Token { value: self.number(id, token.value), ..token },
        };
        wishes[id] = tokens.into_iter().collect();
    }

    /// Some value of this kind that was read. Often it is one that no other equals, since a check may
    /// want it mentioned again.
    fn other(&mut self, kind: NodeKind) -> Option<Token<'_>> {
        let nodes =
            self.reply.nodes.iter().zip(&self.reply.trace).filter(|it| it.0.node.kind == kind);
        let mut tokens = Vec::from_iter(
            nodes.flat_map(|(seen, column)| column.tokens(&seen.node).take(seen.count)),
        );
        tokens.sort_by_key(|it| (it.value, it.word));
        let equals = tokens.chunk_by(|a, b| (a.value, a.word) == (b.value, b.word));
        let lone = Vec::from_iter(equals.filter(|it| it.len() == 1).map(|it| it[0]));
        if self.rng.random() || lone.is_empty() { tokens } else { lone }.choose(self.rng).copied()
    }

    fn number(&mut self, id: NodeId, old: i64) -> i64 {
        let ((low, high), step) = (self.reply.nodes[id].range, self.rng.random_range(-2..=2));
        let literal = self.driver.blueprint.literals.numbers.choose(self.rng).copied();
        let other = self.other(NodeKind::Integer).map(|token| token.value);
        match self.rng.random_range(0..8) {
            0 | 1 => old.saturating_add(step),
            2 => other.unwrap_or(old).saturating_add(step / 2),
            3 => literal.unwrap_or(0),
            4 => old / 2,
            5 => 0.max(low).saturating_add(self.rng.random_range(0..4)),
            _ => self.rng.random_range(low..=high.max(low)),
        }
    }

    fn word(&mut self, id: NodeId, old: Token) -> Vec<u8> {
        let (blueprint, mut word) = (&self.driver.blueprint, old.word.to_vec());
        let part = &blueprint.parts[id];
        let quoted: Vec<_> = blueprint.literals.letters().collect();
        let letters = if self.rng.random() && !quoted.is_empty() {
            &quoted
        } else {
            &part.alphabet[..part.usable]
        };
        let letter = letters.choose(self.rng).copied().unwrap_or(b'a');
        // If the check runs once for each letter, the number of times it passed locates the wrong
        // letter.
        let held = self.reply.failure.checks_since_read as usize / self.rng.random_range(1..=2);
        let places = [
            held.saturating_sub(self.rng.random_range(0..4)),
            self.rng.random_range(0..=word.len()),
        ];
        let at = word.len().min(*places.choose(self.rng).expect("not empty"));
        let texts = if part.choices.is_empty() { &blueprint.literals.texts } else { &part.choices };
        // A single letter can only be replaced.
        match self.rng.random_range(0..if self.reply.nodes[id].range.1 > 1 { 9 } else { 4 }) {
            0 | 1 => word = self.other(NodeKind::Word).map_or(word, |token| token.word.to_vec()),
            2 => word = texts.choose(self.rng).map_or(word, |text| text.clone().into_bytes()),
            3 if word.len() == 1 => word[0] = letter,
            3..6 => drop(word.splice(at..word.len().min(at + 1), [letter])),
            6 => word.insert(at, letter),
            7 => drop(
                word.drain(at..if self.rng.random() { word.len() } else { word.len().min(at + 1) }),
            ),
            _ => word.shuffle(self.rng),
        }
        word
    }
}
