//! Changes to the wishes for what validators often ask, and no rule of a shape can state.

use std::collections::HashMap;

use super::blueprint::{Blueprint, Fixup};
use super::wire::{Column, NodeId, Token, Trace};

impl Fixup {
    /// Wishes that agree with it already stay as they are.
    pub fn apply(&self, id: NodeId, trace: &mut Trace, blueprint: &Blueprint) {
        let (node, part) = (&blueprint.nodes[id], &blueprint.parts[id]);
        match self {
            Self::Among(from) => {
                let known: Vec<_> = trace[*from].tokens(&blueprint.nodes[*from]).collect();
                trace[id] =
                    among(trace[id].tokens(node), &known, shared_depth(blueprint, id, *from));
            }
            Self::Prime => trace[id].values.iter_mut().for_each(|it| *it = prime_near(*it)),
            Self::Symmetric => mirror(&mut trace[id], node.depth),
            _ => {
                let Column { values, letters, .. } = &mut trace[id];
                let mut rest = &mut letters[..];
                for word in values.iter().map_while(|&len| rest.split_off_mut(..len as usize)) {
                    self.respell(word, &part.alphabet[..part.usable]);
                }
            }
        }
    }

    fn respell(&self, word: &mut [u8], alphabet: &[u8]) {
        let (len, mut open) = (word.len(), 0);
        for at in 0..len {
            word[at] = match (self, word[at]) {
                (&Self::Separator(sign), letter)
                    if letter == sign && (at == 0 || at + 1 == len || word[at - 1] == sign) =>
                {
                    alphabet.iter().copied().find(|&other| other != sign).unwrap_or(sign)
                }
                (&Self::Balanced(left, right), wish) => {
                    let letter = match wish {
                        _ if open >= len - at => right,
                        _ if wish == right && open == 0 => left,
                        _ => wish,
                    };
                    open = open + usize::from(letter == left) - usize::from(letter == right);
                    letter
                }
                (Self::Letter(place, letters), wish)
                    if [at as i64 + 1, (at + 1) as i64 - len as i64].contains(place)
                        && !letters.contains(&wish) =>
                {
                    letters[usize::from(wish) % letters.len()]
                }
                // A longer word must repeat one.
                (Self::Unrepeated, wish) if at < alphabet.len() && word[..at].contains(&wish) => {
                    alphabet.iter().copied().find(|it| !word[..at].contains(it)).unwrap_or(wish)
                }
                (_, letter) => letter,
            };
        }
    }
}

/// A grid's rows are the rounds of a loop, and its cells either letters or an inner loop's rounds.
fn mirror(Column { paths, values, letters }: &mut Column, depth: usize) {
    let is_text = !letters.is_empty();
    let Some(axis) = depth.checked_sub(2 - usize::from(is_text)) else { return };
    let (mut starts, mut letter) = (Vec::new(), 0);
    for (index, path) in paths.chunks(depth).enumerate() {
        let row = path[axis] as usize;
        let (cell, columns) = match is_text {
            true => (letter, 0..values[index] as usize),
            false => (index, path[axis + 1] as usize..path[axis + 1] as usize + 1),
        };
        letter += columns.len();
        starts.truncate(row + usize::from(columns.start > 0));
        starts.extend((columns.start == 0).then_some(cell));
        for (cell, column) in (cell..).zip(columns) {
            match starts
                .get(column)
                .map(|start| start + row)
                .filter(|&it| column < row && it < cell)
            {
                Some(mirror) if is_text => letters[cell] = letters[mirror],
                Some(mirror) => values[cell] = values[mirror],
                None => {}
            }
        }
    }
}

/// The greatest that is no larger. Above 10^12 it may only have no small factor.
fn prime_near(value: i64) -> i64 {
    let is_prime = |&number: &i64| (2..=number.isqrt().min(1_000_000)).all(|it| number % it != 0);
    (2..=value).rev().find(is_prime).unwrap_or(2)
}

/// How many loops enclose both nodes.
fn shared_depth(blueprint: &Blueprint, mut one: NodeId, mut other: NodeId) -> usize {
    let nodes = &blueprint.nodes;
    while nodes[one].parent != nodes[other].parent {
        let deeper = if nodes[one].depth > nodes[other].depth { &mut one } else { &mut other };
        *deeper = nodes[*deeper].parent;
    }
    nodes[one].depth
}

/// The tokens, each replaced unless one of those known in the same rounds of `depth` loops equals it.
fn among<'a>(tokens: impl Iterator<Item = Token<'a>>, known: &[Token<'a>], depth: usize) -> Column {
    let key = |token: &Token<'a>| (&token.path[..depth], token.value, token.word);
    let places: HashMap<_, _> = known.iter().map(key).zip(0usize..).collect();
    let replace = |token: Token<'a>| {
        let rounds = &token.path[..depth];
        let here = &known[known.partition_point(|it| &it.path[..depth] < rounds)..];
        let here = &here[..here.partition_point(|it| &it.path[..depth] == rounds)];
        let hash = token
            .word
            .iter()
            .fold(token.value as usize, |hash, &it| hash.wrapping_mul(31).wrapping_add(it.into()));
        match here.len() {
            count @ 1.. if !places.contains_key(&key(&token)) => {
                Token { path: token.path, ..here[hash % count] }
            }
            _ => token,
        }
    };
    tokens.map(replace).collect()
}
