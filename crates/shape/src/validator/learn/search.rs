//! Finding the rule for one check, and dropping rules that later ones have made needless.

use super::trials::{OVERRUN, Trial, is_small};
use super::{EFFORT, Learner, Model};
use crate::draft::Follow;
use crate::validator::SPARE_READS;
use crate::validator::guesses::{Clues, Guess};
use crate::validator::rule::{Rule, Says};
use crate::validator::touch::Touch;
use crate::validator::wire::{NodeKind, Reply, Request, Task, Trace, atoms_in};

/// A rule is tried on so many failed trials, and held against so many runs that passed.
const EVIDENCE: usize = 6;
const WITNESSES: usize = 30;
/// A rule that is not enough alone must remove this share of the failures.
const PARTIAL_GAIN: f64 = 0.3;
/// Trying a rule without a run costs about one part in this many of one.
const GUESSES_A_RUN: usize = 4;
/// A smaller limit on a size is believed only from a check right after the size is read.
const PLAUSIBLE_LIMIT: i64 = 8;

pub struct Found {
    pub rule: Rule,
    pub evidence: Vec<Trial>,
    /// Whether it rules out inputs that pass the check.
    pub is_narrow: bool,
}

/// The search for one check's rule.
struct Inquiry<'a> {
    learner: &'a Learner,
    line: usize,
    evidence: Vec<Trial>,
    witnesses: Vec<&'a Reply>,
}

/// Whether a check would refuse most of what the search makes.
pub fn is_in_the_way(line: usize, trials: &[Trial]) -> bool {
    let fails = |trial: &Trial| failures(&trial.reply, line) > 0.0;
    2 * trials.iter().filter(|it| fails(it)).count() > trials.len()
        || trials.iter().rfind(|it| it.is_plain).is_some_and(fails)
}

/// The share of its runs in which a check failed.
fn failures(reply: &Reply, line: usize) -> f64 {
    let (held, failed) =
        if line == OVERRUN { (0, reply.overran.into()) } else { reply.tally(line) };
    failed as f64 / (held + failed).max(1) as f64
}

impl Model {
    /// What its rules make of some wishes.
    fn conform(&self, trace: &Trace) -> Option<Trace> {
        let mut atoms = Vec::new();
        self.driver.visit_atoms(&self.shape, trace, |atom| atoms.push(atom));
        let max_work = 8 * atoms.len() as u64 + SPARE_READS;
        self.shape.wishes(&self.driver, &mut Follow::new(&self.shape, &atoms), max_work).ok()
    }

    /// Whether its rules leave an input as it is.
    fn allows(&self, trace: &Trace) -> bool {
        let nodes = &self.driver.blueprint.nodes;
        let Some(conformed) = self.conform(trace) else { return false };
        (1..trace.len().min(nodes.len())).filter(|&id| nodes[id].kind != NodeKind::Loop).all(|id| {
            let mut granted = conformed[id].tokens(&nodes[id]);
            self.driver
                .tokens(trace, id)
                .all(|token| granted.find(|it| it.path == token.path) == Some(token))
        })
    }

    /// A trial's wishes under its rules.
    fn again(&self, trial: &Trial) -> Option<Trace> {
        match &trial.settings {
            Some((settings, size)) if !is_small(&trial.wishes) => self.styled(settings, *size),
            _ => self.conform(&trial.wishes),
        }
    }
}

impl Learner {
    pub(super) fn rule_for(&self, model: &Model, line: usize, trials: &[Trial]) -> Option<Found> {
        let mut failed: Vec<_> =
            trials.iter().filter(|it| failures(&it.reply, line) > 0.0).collect();
        failed.sort_by_key(|trial| atoms_in(&trial.wishes));
        let first =
            *failed.iter().find(|it| it.check() == Some(line) && !it.reply.nodes.is_empty())?;
        // A large trial refutes a wrong rule soonest, and is least often mended by chance.
        let evidence = failed
            .iter()
            .rev()
            .step_by(failed.len().div_ceil(EVIDENCE))
            .map(|it| Trial::clone(it))
            .collect();
        let has_passed = |reply: &&Reply| {
            reply.is_valid || (line != OVERRUN && matches!(reply.tally(line), (1.., 0)))
        };
        let (valid, others): (Vec<_>, Vec<_>) =
            self.witnesses.iter().filter(has_passed).partition(|it| it.is_valid);
        let witnesses =
            valid.into_iter().chain(others.into_iter().rev()).filter(|it| model.allows(&it.trace));
        let inquiry = Inquiry {
            learner: self,
            line,
            evidence,
            witnesses: witnesses.take(WITNESSES).collect(),
        };
        let clues = Clues::new(&self.sketch, &model.driver.blueprint, &first.reply);
        let named_limits = clues.literals.numbers.clone();
        let guesses = match line {
            OVERRUN => clues.closers(),
            _ if is_small(&first.wishes) => clues.all(),
            _ => clues.caps(&first.wishes),
        };
        let keeps_sizes = |rule: &Rule| {
            let field =
                model.driver.fields[rule.node].filter(|&it| model.shape.fields[it].role.size);
            let (seen, failure) = (&first.reply.nodes[rule.node], &first.reply.failure);
            let is_at_once =
                seen.node.kind != NodeKind::Loop && failure.progress.0 - seen.last_read < 3;
            let is_named = |cap: i64| named_limits.iter().any(|&it| it == cap || it - 1 == cap);
            field.is_none()
                || rule
                    .cap()
                    .is_none_or(|cap| is_named(cap) && (is_at_once || cap >= PLAUSIBLE_LIMIT))
        };
        let (rule, is_narrow) =
            inquiry.choose(guesses, &keeps_sizes, is_in_the_way(line, trials))?;
        Some(Found { rule, evidence: inquiry.evidence, is_narrow })
    }

    /// An early rule may have helped only by chance, or been overtaken by a later one.
    pub(super) fn prune(&mut self) {
        for index in (0..self.rules.len()).rev() {
            let (rule, (line, evidence)) = (self.rules.remove(index), self.reasons.remove(index));
            let inquiry = Inquiry { learner: self, line, evidence, witnesses: Vec::new() };
            let is_needless =
                self.model(&self.rules).is_some_and(|model| inquiry.gain(&model) >= 1.0);
            if !is_needless {
                let evidence = inquiry.evidence;
                self.rules.insert(index, rule);
                self.reasons.insert(index, (line, evidence));
            }
        }
    }
}

impl Inquiry<'_> {
    /// The first rule that is enough and rules out no witness, or else the next best.
    fn choose(
        &self,
        guesses: Vec<Guess>,
        is_fair: &dyn Fn(&Rule) -> bool,
        may_narrow: bool,
    ) -> Option<(Rule, bool)> {
        let learner = self.learner;
        let end = EFFORT.0.min(learner.effort.get() + EFFORT.1);
        let (mut stricter, mut partial) = (Vec::new(), None::<(f64, Rule)>);
        for (index, guess) in
            guesses.into_iter().enumerate().take_while(|_| learner.effort.get() < end)
        {
            learner.spend((index % GUESSES_A_RUN == 0).into());
            let Some(rule) =
                self.settle(guess).filter(|it| is_fair(it) && !learner.rules.contains(it))
            else {
                continue;
            };
            let Some(model) = self.model_with(&rule) else { continue };
            if !self.witnesses.iter().all(|witness| model.allows(&witness.trace)) {
                stricter.extend(may_narrow.then_some((rule, model)));
                continue;
            }
            match self.gain(&model) {
                1.0.. => return Some((rule, false)),
                gain if gain > partial.as_ref().map_or(PARTIAL_GAIN, |it| it.0) => {
                    partial = Some((gain, rule))
                }
                _ => {}
            }
        }
        if let Some((_, rule)) = partial {
            return Some((rule, false));
        }
        let has_any_input = !learner.examples.is_empty();
        stricter.retain(|(rule, _)| rule.leaves_variety() || !has_any_input);
        // A bound leaves less variety than a structure does.
        stricter.sort_by_key(|(rule, _)| {
            (
                !rule.leaves_variety(),
                rule.cap().is_some(),
                matches!(rule.says, Says::AtLeast(_) | Says::AtMost(_) | Says::Exactly(_)),
            )
        });
        let mut stricter =
            stricter.into_iter().take_while(|_| learner.effort.get() < end + EFFORT.1 / 3);
        stricter.find(|(_, model)| self.gain(model) >= 1.0).map(|(rule, _)| (rule, true))
    }

    fn model_with(&self, rule: &Rule) -> Option<Model> {
        self.learner.model(&[&self.learner.rules, std::slice::from_ref(rule)].concat())
    }

    /// A set becomes the rule that allows each member which passes alone.
    fn settle(&self, guess: Guess) -> Option<Rule> {
        match guess {
            Guess::Rule(rule) => Some(rule),
            Guess::Letters(id, all) => self.sift(all, |letters| Says::Alphabet(letters).of(id)),
            Guess::LettersAt(id, place, all) => {
                self.sift(all, |letters| Says::Touch(Touch::Letter(place, letters)).of(id))
            }
            Guess::Words(id, all) => self.sift(all, |words| Says::Choice(words).of(id)),
            Guess::Numbers(id, all) => self.sift(all, |values| Says::OneOf(values).of(id)),
        }
    }

    fn sift<T: Clone>(&self, mut members: Vec<T>, rule: impl Fn(Vec<T>) -> Rule) -> Option<Rule> {
        let trial = self.evidence.last()?;
        members.retain(|member| {
            self.model_with(&rule(vec![member.clone()]))
                .is_some_and(|model| self.gain_on(&model, trial) == Some(1.0))
        });
        (!members.is_empty()).then(|| rule(members))
    }

    /// The mean share of the failures that a model removes. It is 1 only if it removes all.
    fn gain(&self, model: &Model) -> f64 {
        let (mut sum, mut count) = (0.0, 0.0);
        for gain in self.evidence.iter().filter_map(|trial| self.gain_on(model, trial)) {
            (sum, count) = (sum + gain, count + 1.0);
            if count >= 2.0 && sum < PARTIAL_GAIN * count {
                return 0.0;
            }
        }
        // Under a right rule, some trials have sizes that no input can have.
        if 3.0 * count >= self.evidence.len() as f64 { sum / count } else { 0.0 }
    }

    /// `None` if the model has no input like the trial.
    fn gain_on(&self, model: &Model, trial: &Trial) -> Option<f64> {
        let wishes = model.again(trial)?;
        let has_closer =
            model.driver.blueprint.nodes.iter().any(|node| node.fallback != Default::default());
        if wishes == trial.wishes && !has_closer {
            return Some(0.0);
        }
        let request = Request {
            task: Task::Write(&wishes),
            spare_reads: SPARE_READS,
            surveys: false,
            goes_on: is_small(&wishes),
        };
        let (old, new) = (&trial.reply, self.learner.run(&model.driver.blueprint, request));
        let has_got_there = new.is_valid
            || (self.line == OVERRUN && new.failure.line != 0)
            || (self.line != OVERRUN && new.tally(self.line) != (0, 0))
            || (new.failure.line != 0 && new.failure.progress > old.failure.progress);
        let breaks = |line: usize| {
            line != self.line && failures(&new, line) > 0.0 && failures(old, line) == 0.0
        };
        let breaks_another =
            self.learner.reasons.iter().map(|reason| reason.0).chain([OVERRUN]).any(breaks);
        let gain = 1.0 - failures(&new, self.line) / failures(old, self.line);
        Some(if has_got_there && !breaks_another { gain.max(0.0) } else { 0.0 })
    }
}
