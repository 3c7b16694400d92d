//! Getting past a failed check by changing what was read shortly before it.
//!
//! A change is kept unless the validator then fails earlier. This is for the checks that no learnt
//! rule satisfies, so it knows nothing of their meaning.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnwise_shape::Shape;

use super::Driver;
use super::wire::{NodeId, NodeKind, Reply, Token, Trace, atoms_in};

/// How many changes a random input gets: if it has only so many atoms, and otherwise.
const TRIES: (u64, u64, u64) = (8, 60, 20);
/// An input with more atoms than this gets fewer in proportion.
const CHEAP_ATOMS: u64 = 20_000;
/// Repairs may double an input, and add this much.
const SPARE_ATOMS: u64 = 100;

pub fn tries(wishes: &Trace) -> u64 {
    match atoms_in(wishes) {
        atoms if atoms <= TRIES.0 => TRIES.1,
        atoms => TRIES.2.min(TRIES.2 * CHEAP_ATOMS / atoms),
    }
}

struct Editor<'a> {
    driver: &'a Driver,
    reply: &'a Reply,
    rng: &'a mut Pcg64Mcg,
}

impl Driver {
    /// The last reply, valid or not.
    pub(super) fn repaired(
        &self,
        shape: &Shape,
        wishes: &Trace,
        tries: u64,
        seed: u64,
    ) -> Option<Reply> {
        let (mut best, mut rng) = (self.writing(wishes, true)?, Pcg64Mcg::seed_from_u64(seed));
        // A validator may read more than was wished, and then each try would start from a longer input.
        let most_atoms = 2 * atoms_in(&best.trace) + SPARE_ATOMS;
        for _ in 0..tries {
            if best.is_valid || best.failure.line == 0 {
                break;
            }
            let mut editor = Editor { driver: self, reply: &best, rng: &mut rng };
            let Some(id) = editor.node(shape) else { break };
            let mut wishes = best.trace.clone();
            editor.edit(id, &mut wishes);
            let rank = |reply: &Reply| (reply.is_valid, reply.failure.progress);
            best = self
                .writing(&wishes, true)
                .filter(|reply| rank(reply) >= rank(&best) && atoms_in(&reply.trace) <= most_atoms)
                .unwrap_or(best);
        }
        Some(best)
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
        let at = *[count - 1, count - 1, any, any, 0].choose(self.rng).expect("not empty");
        let Some(&token) = tokens.get(at) else { return };
        let word = self.word(id, token);
        tokens[at] = match seen.node.kind {
            NodeKind::Word => token.with_word(&word),
            _ => Token { value: self.number(id, token.value), ..token },
        };
        wishes[id] = tokens.into_iter().collect();
    }

    /// Some value that was read, of this kind.
    fn other(&mut self, kind: NodeKind) -> Option<Token<'_>> {
        let nodes = self.reply.nodes.iter().zip(&self.reply.trace);
        let alike: Vec<_> = nodes.filter(|it| it.0.node.kind == kind && it.0.count > 0).collect();
        let (seen, column) = alike.choose(self.rng)?;
        column.tokens(&seen.node).nth(self.rng.random_range(0..seen.count))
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
        match self.rng.random_range(0..12) {
            0 => word.truncate(at),
            1 | 2 => word.insert(at, letter),
            3 => word = texts.choose(self.rng).map_or(word, |text| text.clone().into_bytes()),
            4 => word = self.other(NodeKind::Word).map_or(word, |token| token.word.to_vec()),
            5 => word.shuffle(self.rng),
            6 => drop(word.drain(at..word.len().min(at + 1))),
            _ => drop(word.splice(at..word.len().min(at + 1), [letter])),
        }
        word
    }
}
