//! Finding the rule for one check, and dropping rules that later ones have made needless.

use std::cell::OnceCell;

use turnwise_shape::Settings;
use turnwise_shape::backend::Follow;
use turnwise_shape::backend::{Atom, Stuck};

use super::trials::{OVERRUN, Trial, is_small};
use super::{EFFORT, LARGEST_LIMIT, Learner, Model, Reason};
use crate::SPARE_READS;
use crate::blueprint::Fixup;
use crate::guesses::{Clues, Guess};
use crate::rule::{Rule, Says};
use crate::wire::{NodeKind, Reply, Request, Task, Trace, atoms_in};

/// A rule is tried on so many failed trials, and held against so many runs that passed.
const EVIDENCE: usize = 6;
const WITNESSES: usize = 20;
const STAND_IN_SIZE: u64 = 9;
const RULES_A_CHECK: usize = 5;
/// Of the different values that a node had, a rule must leave so many, and one in so many.
const VARIETY: (usize, usize) = (3, 4);
/// A rule that is not enough alone must remove this share of the failures, and so much more to
/// beat a weaker one.
const PARTIAL_GAIN: f64 = 0.2;
/// Trying a rule without a run costs about one part in this many of one.
const GUESSES_A_RUN: usize = 4;
/// A smaller limit on a size is believed only from a check right after the size is read.
const PLAUSIBLE_LIMIT: i64 = 8;

/// The search for one check's rule.
struct RuleSearch<'a> {
    trial: Comparison<'a>,
    model: &'a Model,
    /// A run that failed the check, and the numbers in that check's text.
    reply: &'a Reply,
    named: Vec<i64>,
    /// Inputs that the model allows: valid ones, and others that passed this check.
    valid: Vec<&'a Trace>,
    passed: Vec<&'a Trace>,
    variety: OnceCell<Vec<usize>>,
}

/// Runs the trials that failed a check again, under other rules.
struct Comparison<'a> {
    learner: &'a Learner,
    line: usize,
    evidence: Vec<Trial>,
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
    fn conform(&self, trace: &Trace) -> Result<Trace, Stuck> {
        self.conform_with(trace, |atom| atom)
    }

    fn conform_with(&self, trace: &Trace, change: impl Fn(Atom) -> Atom) -> Result<Trace, Stuck> {
        let mut atoms = Vec::new();
        self.driver.visit_atoms(&self.shape, trace, |atom| atoms.push(change(atom)));
        let max_work = 8 * atoms.len() as u64 + SPARE_READS;
        self.driver.wishes(&self.shape, &mut Follow::new(&self.shape, &atoms), max_work)
    }

    /// Whether its rules leave an input as it is.
    fn allows(&self, trace: &Trace) -> bool {
        let nodes = &self.driver.blueprint.nodes;
        let Ok(conformed) = self.conform(trace) else { return false };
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
            // Under a new rule a number may become a length, and the old trial's value be far too
            // large for one.
            _ => match self.conform(&trial.wishes) {
                Err(Stuck::TooLarge) => {
                    // A rule that makes even a small input huge has taken a value's bound for a length.
                    let is_small = self.shape.length(&Settings::default(), STAND_IN_SIZE)
                        <= LARGEST_LIMIT as u64;
                    is_small.then(|| self.styled(&Settings::default(), STAND_IN_SIZE))?
                }
                // Under a new `distinct` rule, the old trial may have more items than there are
                // values.
                Err(Stuck::NoValue(field)) => {
                    let count = self.shape.count_of(field);
                    let halve = |it: Atom| {
                        if Some(it.field) == count {
                            Atom { value: it.value / 2, ..it }
                        } else {
                            it
                        }
                    };
                    self.conform_with(&trial.wishes, halve).ok()
                }
                conformed => conformed.ok(),
            },
        }
    }
}

impl Learner {
    /// `may_narrow` allows a rule that is stricter than the check.
    pub(super) fn rule_for(
        &self,
        model: &Model,
        line: usize,
        trials: &[Trial],
        may_narrow: bool,
    ) -> Option<(Rule, Reason)> {
        if self.reasons.iter().filter(|reason| reason.line == line).count() >= RULES_A_CHECK {
            return None;
        }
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
            .copied()
            .cloned()
            .collect();
        let allowed = |is_witness: &dyn Fn(&Reply) -> bool| {
            let witnesses = self.witnesses.iter().filter(|it| is_witness(it)).map(|it| &it.trace);
            witnesses.filter(|it| model.allows(it)).take(WITNESSES).collect()
        };
        let valid = allowed(&|reply| reply.is_valid);
        let passed = allowed(&|reply| {
            !reply.is_valid && line != OVERRUN && matches!(reply.tally(line), (1.., 0))
        });
        let clues = Clues::new(&self.sketch, &model.driver.blueprint, &first.reply);
        let named = clues.literals.numbers.clone();
        let guesses = match line {
            OVERRUN => clues.closers(),
            _ if is_small(&first.wishes) => clues.all(),
            _ => clues.caps(&first.wishes),
        };
        let trial = Comparison { learner: self, line, evidence };
        let search = RuleSearch {
            trial,
            model,
            reply: &first.reply,
            named,
            valid,
            passed,
            variety: OnceCell::new(),
        };
        let (rule, is_narrow) = search.choose(guesses, may_narrow)?;
        Some((rule, Reason { line, evidence: search.trial.evidence, is_narrow }))
    }

    /// An early rule may have helped only by chance, or been overtaken by a later one.
    pub(super) fn prune(&mut self) {
        for index in (0..self.rules.len()).rev() {
            let (rule, reason) = (self.rules.remove(index), self.reasons.remove(index));
            let comparison =
                Comparison { learner: self, line: reason.line, evidence: reason.evidence.clone() };
            if !self.model(&self.rules).is_some_and(|model| comparison.gain(&model) >= 1.0) {
                self.rules.insert(index, rule);
                self.reasons.insert(index, reason);
            }
        }
    }
}

impl RuleSearch<'_> {
    /// The first rule that is enough and rules out no witness, or else the next best. Also returns
    /// whether that is narrow.
    fn choose(&self, guesses: Vec<Guess>, may_narrow: bool) -> Option<(Rule, bool)> {
        let (learner, trial) = (self.trial.learner, &self.trial);
        let end = EFFORT.0.min(learner.effort.get() + EFFORT.1);
        let (mut others, mut partial) = (Vec::new(), (PARTIAL_GAIN, None));
        for (index, guess) in
            guesses.into_iter().enumerate().take_while(|_| learner.has_effort_left(end))
        {
            learner.spend((index % GUESSES_A_RUN == 0).into());
            let rule = trial
                .settle(guess)
                .filter(|it| self.is_believable(it) && !learner.rules.contains(it));
            let Some((model, rule)) = rule.and_then(|rule| Some((trial.model_with(&rule)?, rule)))
            else {
                continue;
            };
            let allows = |witnesses: &[&Trace]| witnesses.iter().all(|trace| model.allows(trace));
            let is_narrow = !allows(&self.valid);
            if is_narrow || !allows(&self.passed) {
                others.extend((may_narrow || !is_narrow).then_some((rule, model, is_narrow)));
                continue;
            }
            let gain = trial.gain(&model);
            let is_useful = gain >= 1.0 || (gain > partial.0 && rule.may_be_a_part());
            match is_useful && (self.is_stated(&rule) || self.keeps_variety(&model)) {
                true if gain >= 1.0 => return Some((rule, false)),
                true => partial = (gain + PARTIAL_GAIN, Some(rule)),
                false => others.extend((gain >= 1.0).then_some((rule, model, true))),
            }
        }
        if let Some(rule) = partial.1 {
            return Some((rule, false));
        }
        // A bound leaves less variety than a structure does.
        others.sort_by_key(|(rule, _, is_narrow)| {
            (*is_narrow, !rule.is_structure(), rule.cap().is_some())
        });
        let others = others.into_iter().take_while(|_| learner.has_effort_left(end + EFFORT.1 / 3));
        let mut last_resort = None;
        for (rule, model, is_narrow) in others.filter(|(_, model, _)| trial.gain(model) >= 1.0) {
            if self.keeps_variety(&model) {
                return Some((rule, is_narrow));
            }
            last_resort.get_or_insert((rule, true));
        }
        last_resort.filter(|_| !learner.has_valid)
    }

    /// Smaller inputs pass any hard check more often, which is no reason to limit their size.
    fn is_believable(&self, rule: &Rule) -> bool {
        let is_size =
            self.model.driver.fields[rule.node].is_some_and(|it| self.model.shape.role(it).size);
        !is_size || rule.cap().is_none() || self.is_stated(rule)
    }

    /// Whether the check's own text seems to say it.
    fn is_stated(&self, rule: &Rule) -> bool {
        let seen = &self.reply.nodes[rule.node];
        let is_at_once =
            seen.node.kind != NodeKind::Loop && self.reply.failure.progress.0 - seen.last_read < 3;
        let is_named = |cap: i64| self.named.iter().any(|&it| it == cap || it - 1 == cap);
        match (&rule.says, rule.cap()) {
            (Says::Alphabet(_) | Says::Choice(_) | Says::Closer(..), _) => true,
            (_, Some(cap)) => is_named(cap) && (is_at_once || cap >= PLAUSIBLE_LIMIT),
            _ => !is_small(&self.trial.evidence[0].wishes),
        }
    }

    /// Almost any check is passed by inputs that are all alike, or that leave a part out.
    fn keeps_variety(&self, model: &Model) -> bool {
        let (old, new) = (self.variety.get_or_init(|| self.model.variety()), model.variety());
        old.iter().zip(new).all(|(&old, new)| new >= old.min(VARIETY.0).max(old / VARIETY.1))
    }
}

impl Comparison<'_> {
    fn model_with(&self, rule: &Rule) -> Option<Model> {
        self.learner.model(&[&self.learner.rules, std::slice::from_ref(rule)].concat())
    }

    /// A set becomes the rule that allows each member which passes alone.
    fn settle(&self, guess: Guess) -> Option<Rule> {
        match guess {
            Guess::Rule(rule) => Some(rule),
            Guess::Letters(id, all) => self.sift(all, |letters| Says::Alphabet(letters).of(id)),
            Guess::LettersAt(id, place, all) => {
                self.sift(all, |letters| Says::Fixup(Fixup::Letter(place, letters)).of(id))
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
        let (mut sum, mut count) = (0.0, 0.0f64);
        for gain in self.evidence.iter().filter_map(|trial| self.gain_on(model, trial)) {
            (sum, count) = (sum + gain, count + 1.0);
            if count >= 2.0 && sum < PARTIAL_GAIN * count {
                return 0.0;
            }
        }
        // Under a right rule, some trials have sizes that no input can have.
        sum / count.max(1.0)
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
            self.learner.reasons.iter().map(|reason| reason.line).chain([OVERRUN]).any(breaks);
        let gain = 1.0 - failures(&new, self.line) / failures(old, self.line);
        Some(if has_got_there && !breaks_another { gain.max(0.0) } else { 0.0 })
    }
}
