//! The rules that might satisfy a failed check, the weakest first.
//!
//! The check's text only decides which are worth trying. Runs decide whether one is right.

use super::Blueprint;
use super::fit::{plus, terms};
use super::rule::{Rule, Says};
use super::sketch::Sketch;
use super::source::{Literals, names_in};
use super::touch::Touch;
use super::wire::{NodeId, NodeKind, Reply, Trace};
use crate::expr::{Expr, Operator};

/// How many of the latest reads a rule may be about, and how many if the check names none of them.
const SUSPECTS: (usize, usize) = (6, 3);
/// A range with up to this many values has each of them tried.
const FEW_VALUES: i64 = 12;
const GRAPHS: [&str; 12] = [
    "simple directed graph",
    "connected graph",
    "simple graph",
    "simple ordered graph",
    "connected simple graph",
    "connected simple ordered graph",
    "dag",
    "tree",
    "ordered tree",
    "connected dag",
    "rooted tree",
    "connected simple directed graph",
];
const BRACKETS: [[u8; 2]; 2] = [*b"()", *b"[]"];

/// A rule, or a set from which the members that pass make one.
pub enum Guess {
    Rule(Rule),
    Letters(NodeId, Vec<u8>),
    LettersAt(NodeId, usize, Vec<u8>),
    Words(NodeId, Vec<String>),
    Numbers(NodeId, Vec<i64>),
}

pub struct Clues<'a> {
    sketch: &'a Sketch,
    blueprint: &'a Blueprint,
    reply: &'a Reply,
    /// The check's text, with what its names were given.
    text: String,
    pub literals: Literals,
    /// The nodes whose variables it names.
    named: Vec<NodeId>,
    suspects: Vec<NodeId>,
    guesses: Vec<Guess>,
}

impl<'a> Clues<'a> {
    pub fn new(sketch: &'a Sketch, blueprint: &'a Blueprint, reply: &'a Reply) -> Self {
        let text = sketch.code.check(reply.failure.line, &reply.failure.condition);
        let names = names_in(&text);
        let is_read =
            |&id: &NodeId| reply.nodes[id].count > 0 && sketch.node(id).kind != NodeKind::Loop;
        let mut suspects: Vec<_> = (1..blueprint.nodes.len()).filter(is_read).collect();
        suspects.sort_by_key(|&id| -reply.nodes[id].last_read);
        let is_named = |&id: &NodeId| {
            sketch.entries[id].variable.as_ref().is_some_and(|it| names.contains(it))
        };
        let named: Vec<_> = suspects.iter().copied().filter(is_named).take(SUSPECTS.0).collect();
        suspects.sort_by_key(|id| !named.contains(id));
        suspects.truncate(SUSPECTS.0);
        Self {
            sketch,
            blueprint,
            reply,
            literals: Literals::of(&text),
            text,
            named,
            suspects,
            guesses: Vec::new(),
        }
    }

    /// For a run that did not end: the ways in which a loop may be closed.
    pub fn closers(&self) -> Vec<Guess> {
        let Literals { numbers, texts } = &self.sketch.code.literals;
        let numbers =
            [-1, i64::MIN, i64::MAX].into_iter().chain(numbers.iter().flat_map(|&it| [it, -it]));
        let closers: Vec<_> = (texts.iter().map(|text| Says::Closer(0, text.clone())))
            .chain(numbers.map(|number| Says::Closer(number, number.to_string())))
            .collect();
        let loops = (1..self.blueprint.nodes.len()).filter(|&id| self.sketch.may_have_closer(id));
        loops
            .flat_map(|id| closers.iter().map(move |says| Guess::Rule(says.clone().of(id))))
            .collect()
    }

    /// For a large input: the limits on sizes and sums that these wishes pass.
    pub fn caps(mut self, wishes: &Trace) -> Vec<Guess> {
        let mut caps: Vec<_> = self
            .literals
            .numbers
            .iter()
            .flat_map(|&it| [it, it - 1])
            .filter(|&it| it > 2)
            .collect();
        caps.sort_by_key(|&cap| -cap);
        for &cap in &caps {
            for id in self.open_loops() {
                self.add(id, Says::AtMost(Expr::Constant(cap)));
            }
            for id in self
                .suspects
                .clone()
                .into_iter()
                .filter(|&id| wishes[id].values.iter().any(|&it| it > cap))
            {
                self.add(id, Says::AtMost(Expr::Constant(cap)));
            }
        }
        for (id, cap) in caps
            .iter()
            .flat_map(|&cap| self.suspects.iter().map(move |&id| (id, cap)))
            .collect::<Vec<_>>()
        {
            let sum = wishes[id].values.iter().fold(0, |sum, it| it.saturating_add(sum));
            if self.sketch.node(id).depth > 0 && sum > cap {
                self.add(id, self.total(id, cap));
            }
        }
        self.product_caps(&caps);
        self.guesses
    }

    pub fn all(mut self) -> Vec<Guess> {
        let likeliest = if self.named.is_empty() { SUSPECTS.1 } else { self.named.len() };
        let likeliest: Vec<_> = self.suspects.iter().copied().take(likeliest).collect();
        likeliest.iter().for_each(|&id| self.exceptions(id));
        likeliest.iter().for_each(|&id| self.bounds(id));
        self.open_loops().into_iter().for_each(|id| self.bounds(id));
        let kinds: [fn(&mut Self, NodeId); 8] = [
            Self::spelling,
            Self::repetition,
            Self::divisibility,
            Self::order,
            Self::ends,
            Self::members,
            Self::sums,
            Self::counts,
        ];
        for kind in kinds {
            self.suspects.clone().into_iter().for_each(|id| kind(&mut self, id));
        }
        self.product_caps(&self.literals.numbers.clone());
        let closers = self.closers();
        self.guesses.into_iter().chain(closers).collect()
    }

    fn add(&mut self, id: NodeId, says: Says) {
        let rule = says.of(id);
        if !self.guesses.iter().any(|it| matches!(it, Guess::Rule(other) if *other == rule)) {
            self.guesses.push(Guess::Rule(rule));
        }
    }

    fn require(&mut self, id: NodeId, block: NodeId, condition: String) {
        self.add(id, Says::Where(block, condition));
    }

    fn open_loops(&self) -> Vec<NodeId> {
        (1..self.blueprint.nodes.len()).filter(|&id| self.sketch.is_uncounted(id)).collect()
    }

    fn is_text(&self, id: NodeId) -> bool {
        self.sketch.node(id).kind == NodeKind::Word && self.blueprint.parts[id].choices.is_empty()
    }

    fn is_number(&self, id: NodeId) -> bool {
        matches!(self.sketch.node(id).kind, NodeKind::Integer | NodeKind::Real)
    }

    fn alphabet(&self, id: NodeId) -> Vec<u8> {
        self.blueprint.parts[id].alphabet[..self.blueprint.parts[id].usable].to_vec()
    }

    /// Its value or its length in a condition.
    fn spell(&self, id: NodeId) -> String {
        self.sketch.spell(&Expr::Field(id))
    }

    /// The values that a node may be compared with: those that the check names, or else the latest.
    fn partners(&self, id: NodeId) -> Vec<NodeId> {
        let mut partners = self.sketch.variables(id);
        partners.sort_by_key(|it| !self.named.contains(it));
        let named = partners.iter().filter(|it| self.named.contains(it)).count();
        partners.truncate(named.max(SUSPECTS.1));
        let parent = self.sketch.node(id).parent;
        partners.extend((parent != 0 && !partners.contains(&parent)).then_some(parent));
        partners
    }

    /// The check's numbers and 0, in the node's own units.
    fn constants(&self, id: NodeId) -> Vec<i64> {
        let unit = 10i64.pow(self.blueprint.parts[id].places);
        let signs: &[i64] = if self.text.contains('-') { &[1, -1] } else { &[1] };
        let numbers =
            self.literals.numbers.iter().flat_map(|&it| signs.iter().map(move |sign| sign * it));
        numbers.chain([0, 1]).map(|it| it.saturating_mul(unit)).collect()
    }

    fn quantities(&self, id: NodeId) -> Vec<Expr> {
        let partners = self.partners(id);
        let named: Vec<_> =
            partners.iter().copied().filter(|it| self.named.contains(it)).take(3).collect();
        let mut quantities =
            terms(&named, &self.literals.numbers[..self.literals.numbers.len().min(3)]);
        quantities.extend(partners.into_iter().skip(named.len()).map(Expr::Field));
        for (&other, &number) in
            named.iter().flat_map(|it| self.literals.numbers.iter().map(move |n| (it, n)))
        {
            quantities.extend((number > 2).then(|| {
                Expr::binary(Operator::Subtract, Expr::Constant(number), Expr::Field(other))
            }));
        }
        quantities.into_iter().chain(self.constants(id).into_iter().map(Expr::Constant)).collect()
    }

    fn exceptions(&mut self, id: NodeId) {
        let partners = self.partners(id);
        if self.is_text(id) && self.text.contains("==") {
            self.quantities(id).into_iter().for_each(|it| self.add(id, Says::Exactly(it)));
            partners
                .iter()
                .flat_map(|&it| [-1, 1].map(|step| plus(Expr::Field(it), step)))
                .for_each(|it| self.add(id, Says::Exactly(it)));
        }
        if !self.is_number(id) {
            return;
        }
        let parent = self.sketch.node(id).parent;
        // Two points differ, or one is not the origin, if either coordinate does.
        let earlier: Vec<_> = partners.iter().copied().filter(|&it| self.is_number(it)).collect();
        if let Some(&x) =
            earlier.first().filter(|_| self.text.contains("||") || self.text.contains("!("))
        {
            let points = self.sketch.variables(x);
            let points =
                points.windows(2).take(4).map(|it| [it[1], it[0]].map(|it| self.spell(it)));
            let fixed =
                self.constants(id).into_iter().map(|it| [format!("({it})"), format!("({it})")]);
            for [first, second] in points.chain(fixed).collect::<Vec<_>>() {
                self.require(id, parent, format!("v{x} != {first} or v{id} != {second}"));
            }
        }
        let alike: Vec<_> =
            earlier.iter().copied().chain([id]).filter(|it| self.named.contains(it)).collect();
        let pairs = alike
            .iter()
            .enumerate()
            .flat_map(|(at, x)| alike[..at].iter().map(move |y| format!("v{x} != v{y}")));
        let all_differ = Some(pairs.collect::<Vec<_>>().join(" and ")).filter(|_| alike.len() > 2);
        let counters = self
            .sketch
            .variables(id)
            .into_iter()
            .filter(|&it| self.sketch.node(it).kind == NodeKind::Loop);
        let rounds =
            counters.flat_map(|counter| (0..3).map(move |step| plus(Expr::Field(counter), step)));
        let values = partners
            .into_iter()
            .map(Expr::Field)
            .chain(rounds)
            .chain(self.constants(id).into_iter().map(Expr::Constant));
        values.collect::<Vec<_>>().into_iter().for_each(|value| self.add(id, Says::Except(value)));
        all_differ.into_iter().for_each(|test| self.require(id, parent, test));
    }

    fn bounds(&mut self, id: NodeId) {
        if self.sketch.node(id).kind == NodeKind::Word && !self.is_text(id) {
            return;
        }
        let latest = |(seen, column): (&super::wire::Sighting, &super::wire::Column)| match seen
            .node
            .kind
        {
            NodeKind::Loop => 0,
            _ => {
                seen.count.checked_sub(1).and_then(|at| column.values.get(at)).copied().unwrap_or(0)
            }
        };
        let scope: Vec<_> = self.reply.nodes.iter().zip(&self.reply.trace).map(latest).collect();
        let quantities = self.quantities(id);
        let near = |steps: [i64; 2]| {
            quantities.iter().flat_map(move |it| steps.map(|step| plus(it.clone(), step)))
        };
        let (mut lows, mut highs): (Vec<_>, Vec<_>) =
            (near([0, 1]).collect(), near([0, -1]).collect());
        highs.extend(
            (self.sketch.node(id).depth > 0)
                .then(|| plus(Expr::Field(self.sketch.node(id).parent), 1)),
        );
        // A formula comes before a number that it happens to equal, and a loose bound before a tight one.
        let is_stated = |it: &Expr| matches!(it, Expr::Constant(number @ 2..) if self.literals.numbers.contains(number));
        lows.sort_by_key(|it| (!is_stated(it), it.uses().is_empty(), it.value(&scope)));
        highs.sort_by_key(|it| (it.uses().is_empty(), std::cmp::Reverse(it.value(&scope))));
        lows.into_iter().for_each(|it| self.add(id, Says::AtLeast(it)));
        highs.into_iter().for_each(|it| self.add(id, Says::AtMost(it)));
        if self.text.contains("==") {
            near([0, -1]).chain(near([1, 0])).for_each(|it| self.add(id, Says::Exactly(it)));
        }
    }

    fn spelling(&mut self, id: NodeId) {
        if self.sketch.node(id).kind != NodeKind::Word {
            return;
        }
        let (parent, alphabet, part) =
            (self.sketch.node(id).parent, self.alphabet(id), &self.blueprint.parts[id]);
        let quoted: Vec<_> = self.literals.letters().filter(|it| alphabet.contains(it)).collect();
        let texts =
            if part.choices.is_empty() { &self.sketch.code.literals.texts } else { &part.choices };
        let is_spelt = |text: &&String| {
            !part.choices.is_empty()
                || text.len() == 1
                || text.bytes().all(|it| part.alphabet.contains(&it))
        };
        let words = Guess::Words(id, texts.iter().filter(is_spelt).cloned().collect());
        if !self.is_text(id) {
            return self.guesses.push(words);
        }
        for &letter in &quoted {
            self.require(id, parent, format!("len(v{id}) < 2 or v{id}[1] != {letter}"));
            for place in ["1".to_owned(), format!("len(v{id})")] {
                ["!=", "=="].iter().for_each(|is| {
                    self.require(id, parent, format!("v{id}[{place}] {is} {letter}"));
                });
            }
        }
        let signs = quoted.iter().copied().chain(*b" ").filter(|it| alphabet.contains(it));
        signs.for_each(|sign| self.add(id, Says::Touch(Touch::Separator(sign))));
        for [left, right] in
            BRACKETS.into_iter().filter(|pair| pair.iter().all(|it| alphabet.contains(it)))
        {
            self.add(id, Says::Touch(Touch::Balanced(left, right)));
        }
        // A check on `s[2]` leaves the other letters free.
        let places =
            self.text.split('[').skip(1).filter_map(|rest| rest.split_once(']')?.0.parse().ok());
        let places = places.chain(self.text.contains("front()").then_some(0));
        let at_places: Vec<_> =
            places.take(2).map(|place| Guess::LettersAt(id, place, alphabet.clone())).collect();
        let has_words =
            self.literals.texts.iter().any(|text| text.len() > 1 && !text.contains(' '));
        let mut sets = [Guess::Letters(id, alphabet), words];
        sets.rotate_left(has_words.into());
        self.guesses.extend(at_places.into_iter().chain(sets));
    }

    fn repetition(&mut self, id: NodeId) {
        let (node, parent) = (self.sketch.node(id), self.sketch.node(id).parent);
        if parent == 0 {
            return;
        }
        let outer = self.sketch.node(parent).parent;
        // A value that is alone in its round gets more variety from a rule of its own.
        let loops = [parent, outer]
            .into_iter()
            .filter(|&it| it != 0 && self.sketch.entries[it].children != [id]);
        let loops = loops.collect::<Vec<_>>().into_iter();
        loops.for_each(|it| self.add(it, Says::Suffix("distinct".into())));
        let siblings = &self.sketch.entries[parent].children;
        let before = siblings.windows(2).find(|pair| pair[1] == id).map(|pair| pair[0]);
        if let Some(from) =
            before.filter(|&it| [node.kind, self.sketch.node(it).kind] == [NodeKind::Integer; 2])
        {
            GRAPHS.iter().for_each(|kind| self.add(parent, Says::Graph([from, id], kind)));
        }
        self.add(id, Says::Suffix("distinct".into()));
        if outer != 0 && self.is_number(id) {
            self.add(id, Says::DistinctCells);
        }
        if outer != 0 || self.is_text(id) {
            let cells = if self.is_text(id) {
                self.literals.letters().map(i64::from).collect()
            } else {
                self.constants(id)
            };
            cells.into_iter().for_each(|cell| self.add(id, Says::Touch(Touch::Diagonal(cell))));
            self.add(id, Says::Touch(Touch::Symmetric));
        }
    }

    fn divisibility(&mut self, id: NodeId) {
        let (parent, own) = (self.sketch.node(id).parent, self.spell(id));
        if !(self.is_number(id) || self.is_text(id)) {
            return;
        }
        if self.text.contains("rime") && self.is_number(id) {
            self.add(id, Says::Touch(Touch::Prime));
        }
        if self.text.contains(" % ") || self.text.contains("& 1") || self.text.contains("%2") {
            for divisor in self.literals.numbers.clone().into_iter().chain([2]).filter(|&it| it > 1)
            {
                ["!= 0", "== 0", "== 1"]
                    .iter()
                    .for_each(|is| self.require(id, parent, format!("{own} % {divisor} {is}")));
            }
            for other in self.partners(id).into_iter().map(|it| self.spell(it)).collect::<Vec<_>>()
            {
                self.require(id, parent, format!("{own} % {other} == 0"));
                self.require(id, parent, format!("{other} % {own} == 0"));
            }
        }
        for other in
            self.partners(id).into_iter().filter(|_| self.text.contains("gcd")).collect::<Vec<_>>()
        {
            self.require(id, parent, format!("gcd({own}, {}) == 1", self.spell(other)));
        }
    }

    /// What the first or the last value of an array is.
    fn ends(&mut self, id: NodeId) {
        let parent = self.sketch.node(id).parent;
        if parent == 0 || !self.is_number(id) || !self.named.contains(&id) {
            return;
        }
        let (block, values) = self.blocks(id, parent).swap_remove(0);
        for place in ["1".to_owned(), self.sketch.spell(&self.sketch.range(parent)[0])] {
            values
                .iter()
                .for_each(|value| self.require(id, block, format!("v{id}[{place}] == {value}")));
        }
    }

    fn order(&mut self, id: NodeId) {
        if self.is_number(id) && self.sketch.node(id).depth > 0 {
            for order in
                ["sorted", "sorted descending", "sorted distinct", "sorted descending distinct"]
            {
                self.add(id, Says::Suffix(order.into()));
            }
        }
    }

    fn members(&mut self, id: NodeId) {
        let (kind, (low, high)) = (self.sketch.node(id).kind, self.reply.nodes[id].range);
        if kind == NodeKind::Integer {
            let mut values = if high.saturating_sub(low) < FEW_VALUES {
                (low..=high).collect()
            } else {
                self.constants(id)
            };
            values.retain(|value| (low..=high).contains(value));
            self.guesses.push(Guess::Numbers(id, values));
        }
        let is_list = |&other: &NodeId| {
            let (node, seen) = (self.sketch.node(other), &self.reply.nodes);
            node.kind == kind
                && node.depth > 0
                && node.parent != self.sketch.node(id).parent
                && seen[other].last_read < seen[id].last_read
        };
        let lists: Vec<_> = (1..self.blueprint.nodes.len()).filter(is_list).collect();
        lists.into_iter().for_each(|other| self.add(id, Says::Touch(Touch::Among(other))));
    }

    fn total(&self, id: NodeId, cap: i64) -> Says {
        match self.is_text(id) {
            true => Says::Where(0, format!("sum({}) <= {cap}", self.spell(id))),
            false => Says::Suffix(format!("total ({cap})")),
        }
    }

    /// The loops at the end of whose rounds all of a node's values so far can be counted, from the
    /// innermost, each with the numbers that are known there.
    fn blocks(&self, id: NodeId, inner: NodeId) -> Vec<(NodeId, Vec<String>)> {
        let insides = std::iter::successors(Some(inner), |&it| Some(self.sketch.node(it).parent))
            .take_while(|&it| it != 0);
        let block = |inside: NodeId| {
            let known =
                self.sketch.variables(inside).into_iter().filter(|it| self.named.contains(it));
            let known = known.take(SUSPECTS.1).map(|it| self.spell(it));
            let constants = self.constants(id).into_iter().map(|it| format!("({it})"));
            (self.sketch.node(inside).parent, known.chain(constants).collect())
        };
        insides.map(block).collect()
    }

    fn sums(&mut self, id: NodeId) {
        if !(self.is_number(id) || self.is_text(id))
            || !(self.named.is_empty() || self.named.contains(&id))
        {
            return;
        }
        let (own, blocks) = (self.spell(id), self.blocks(id, self.sketch.node(id).parent));
        for (block, values) in blocks {
            for value in values.iter().filter(|_| self.text.contains(" % ")).collect::<Vec<_>>() {
                self.require(id, block, format!("sum({own}) % {value} == 0"));
            }
            for (is, value) in ["<=", "<", ">=", ">", "=="]
                .iter()
                .flat_map(|is| values.iter().map(move |it| (is, it)))
            {
                self.require(id, block, format!("sum({own}) {is} {value}"));
            }
        }
    }

    fn counts(&mut self, id: NodeId) {
        let (part, (low, high)) = (&self.blueprint.parts[id], self.reply.nodes[id].range);
        let values: Vec<i64> = match self.sketch.node(id).kind {
            NodeKind::Word if !part.choices.is_empty() => (0..part.choices.len() as i64).collect(),
            NodeKind::Word if part.usable as i64 <= FEW_VALUES => {
                self.alphabet(id).into_iter().map(i64::from).collect()
            }
            NodeKind::Word => self
                .sketch
                .code
                .literals
                .letters()
                .filter(|it| part.alphabet.contains(it))
                .map(i64::from)
                .collect(),
            _ if high.saturating_sub(low) < FEW_VALUES => (low..=high).collect(),
            _ => self.constants(id),
        };
        let inner = if self.is_text(id) { id } else { self.sketch.node(id).parent };
        if self.text.contains("find(") && self.is_text(id) {
            for other in
                self.partners(id).into_iter().filter(|&it| self.is_text(it)).collect::<Vec<_>>()
            {
                self.require(
                    id,
                    self.sketch.node(id).parent,
                    format!("count(v{id}, v{other}[1]) >= 1"),
                );
            }
        }
        // The outermost count asks least.
        for (block, amounts) in self.blocks(id, inner).into_iter().rev() {
            let amounts = ["<=", ">=", "=="]
                .iter()
                .flat_map(|is| amounts.iter().map(move |it| format!("{is} {it}")));
            for test in [">= 1".to_owned()].into_iter().chain(amounts) {
                values.iter().for_each(|value| {
                    self.require(id, block, format!("count(v{id}, {value}) {test}"));
                });
            }
        }
    }

    /// Limits on the product of two sizes, in one round or over all.
    fn product_caps(&mut self, caps: &[i64]) {
        let ids: Vec<_> =
            self.named.iter().chain(&self.suspects).copied().take(SUSPECTS.1).collect();
        let caps = if self.text.contains('*') { caps } else { &[] };
        for (&cap, &id) in caps.iter().flat_map(|cap| ids.iter().map(move |id| (cap, id))) {
            for other in self.partners(id).into_iter().chain([id]).filter(|it| ids.contains(it)) {
                if other != id {
                    self.add(
                        id,
                        Says::AtMost(Expr::binary(
                            Operator::Divide,
                            Expr::Constant(cap),
                            Expr::Field(other),
                        )),
                    );
                }
                self.require(
                    id,
                    0,
                    format!("sum({} * {}) <= {cap}", self.spell(id), self.spell(other)),
                );
            }
        }
    }
}
