//! Finding the rules for one check, and dropping those that later ones have made needless.

use std::cell::LazyCell;

use super::trials::{OVERRUN, Trial};
use super::{Learner, Lesson, Model};
use crate::guesses::{Clues, Guess};
use crate::rule::{Rule, Says};
use crate::tuning::{EVIDENCE, EXAMPLES, PARTIAL_GAIN, TASK_WORK, VARIETY};
use crate::wire::{NodeId, NodeKind, Reply, Request, Trace, atoms_in, is_small};

/// Runs the trials that failed a check again, under other rules.
struct Comparison<'a> {
    learner: &'a Learner,
    line: usize,
    evidence: Vec<Trial>,
}

/// Whether a check would refuse most of what the search makes.
pub fn is_in_the_way(line: usize, trials: &[Trial]) -> bool {
    let fails = |trial: &Trial| failures(&trial.reply, line) > 0.0;
    // The last is the largest, and has uniform values, as most large inputs will.
    2 * trials.iter().filter(|it| fails(it)).count() > trials.len()
        || trials.last().is_some_and(fails)
}

/// The share of its runs in which a check failed.
fn failures(reply: &Reply, line: usize) -> f64 {
    let (held, failed) =
        if line == OVERRUN { (0, reply.overran.into()) } else { reply.tally(line) };
    failed as f64 / (held + failed).max(1) as f64
}

impl Model {
    /// Whether its rules leave an input as it is.
    fn allows(&self, trace: &Trace) -> bool {
        let nodes = &self.driver.blueprint.nodes;
        let Ok(conformed) = self.driver.conformed(&self.shape, trace) else { return false };
        (1..trace.len().min(nodes.len())).filter(|&id| nodes[id].kind != NodeKind::Loop).all(|id| {
            let mut granted = conformed[id].tokens(&nodes[id]);
            self.driver
                .tokens(trace, id)
                .all(|token| granted.find(|it| it.path == token.path) == Some(token))
        })
    }

    fn sizes(&self) -> Vec<NodeId> {
        let is_size =
            |&id: &NodeId| self.driver.fields[id].is_some_and(|it| self.shape.role(it).size);
        (0..self.driver.fields.len()).filter(is_size).collect()
    }
}

impl Learner {
    /// `may_narrow` allows rules that are stricter than the check.
    pub(super) fn lesson(
        &self,
        model: &Model,
        line: usize,
        trials: &[Trial],
        may_narrow: bool,
    ) -> Option<Lesson> {
        let mut failed = Vec::from_iter(trials.iter().filter(|it| failures(&it.reply, line) > 0.0));
        failed.sort_by_key(|trial| atoms_in(&trial.wishes));
        let first =
            *failed.iter().find(|it| it.check() == Some(line) && !it.reply.nodes.is_empty())?;
        let clues = Clues::new(&self.sketch, &model.driver.blueprint, model.sizes(), &first.reply);
        let guesses = match line {
            OVERRUN => clues.closers(),
            _ if is_small(&first.wishes) => clues.all(),
            _ => clues.caps(),
        };
        // A large trial refutes a wrong rule soonest, and is least often mended by chance.
        let evidence = failed.iter().rev().step_by(failed.len().div_ceil(EVIDENCE));
        let evidence = evidence.copied().cloned().collect();
        Comparison { learner: self, line, evidence }.choose(model, guesses, may_narrow)
    }

    /// An early rule may have helped only by chance, or been overtaken by a later one. It may also
    /// rule out a valid input that has been found since.
    pub(super) fn prune(&mut self) {
        for index in (0..self.lessons.len()).rev() {
            let mut lesson = self.lessons.remove(index);
            let comparison =
                Comparison { learner: self, line: lesson.line, evidence: lesson.evidence.clone() };
            if let Some((without, with)) = self.model(&[]).zip(self.model(&lesson.rules)) {
                if comparison.gain(&without) >= 1.0 {
                    continue;
                }
                let valid = self.allowed(&without, |it| it.is_valid);
                lesson.is_narrow |= !valid.iter().all(|it| with.allows(it));
            }
            self.lessons.insert(index, lesson);
        }
    }

    /// Inputs that the model allows, among the witnesses of some kind.
    fn allowed(&self, model: &Model, is_wanted: impl Fn(&Reply) -> bool) -> Vec<&Trace> {
        let witnesses = self.witnesses.iter().filter(|it| is_wanted(it)).map(|it| &it.trace);
        witnesses.filter(|it| model.allows(it)).take(EXAMPLES).collect()
    }
}

impl Comparison<'_> {
    /// The first guess that is enough and rules out no witness, or else the next best.
    fn choose(&self, old: &Model, guesses: Vec<Guess>, may_narrow: bool) -> Option<Lesson> {
        let (learner, line) = (self.learner, self.line);
        let valid = learner.allowed(old, |it| it.is_valid);
        let passed = learner.allowed(old, |it| {
            !it.is_valid && line != OVERRUN && matches!(it.tally(line), (1.., 0))
        });
        let (end, known, sizes) = (learner.after(TASK_WORK), learner.rules(), old.sizes());
        let old_variety = LazyCell::new(|| old.variety());
        // Almost any check is passed by inputs that are all alike, or that leave a part out.
        let variety = |model: &Model| {
            let counts = old_variety.iter().zip(model.variety()).filter(|(old, _)| **old > 1);
            counts.map(|(&old, new)| (new as f64 - 1.0) / (old - 1) as f64).fold(1.0, f64::min)
        };
        let lesson = |rules, is_narrow, is_doubtful| {
            Some(Lesson { rules, line, evidence: self.evidence.clone(), is_narrow, is_doubtful })
        };
        let (mut stricter, mut partial, mut needed_gain) = (Vec::new(), None, PARTIAL_GAIN);
        let mut said = None;
        for guess in guesses.into_iter().take_while(|_| learner.is_before(end)) {
            learner.spend(1);
            let (is_stated, is_usual) =
                (matches!(guess, Guess::Stated(_)), matches!(guess, Guess::Usual(_)));
            // What the check says goes before any guess, even if it misses a rare exception.
            if !is_stated && said.is_some() {
                return said;
            }
            let rules = self.settle(guess);
            let is_new = rules.iter().any(|rule| !known.contains(rule));
            let Some(model) = is_new.then(|| learner.model(&rules)).flatten() else { continue };
            let allows = |witnesses: &[&Trace]| witnesses.iter().all(|trace| model.allows(trace));
            let is_narrow = !allows(&valid);
            if is_narrow || !(is_stated || allows(&passed)) {
                // A size that is kept small would pass for the validator's own limit.
                let limits_size =
                    rules.iter().filter_map(Rule::limited).any(|it| sizes.contains(&it));
                if is_stated
                    && !limits_size
                    && self.gain(&model) >= 1.0
                    && variety(&model) >= VARIETY
                {
                    said = said.or(lesson(rules.clone(), true, false));
                }
                // Growing an example leaves more variety than a bound that is too tight.
                let is_needed = rules.iter().all(Rule::is_structure) || !learner.has_valid;
                let is_wanted = !is_narrow || (may_narrow && is_needed && !limits_size);
                stricter.extend(is_wanted.then_some((rules, model, is_narrow)));
                continue;
            }
            let gain = self.gain(&model);
            let is_part =
                gain > needed_gain && (is_stated || rules.iter().all(Rule::may_be_a_part));
            match (gain >= 1.0 || is_part) && (!is_usual || variety(&model) >= VARIETY) {
                true if gain >= 1.0 => return lesson(rules, false, false),
                // A stricter rule must help by a margin.
                true => {
                    (partial, needed_gain) =
                        (lesson(rules, false, !is_stated), gain + PARTIAL_GAIN);
                }
                false => stricter.extend((gain >= 1.0).then_some((rules, model, true))),
            }
        }
        said.or(partial).or_else(|| {
            let end = learner.after(TASK_WORK / 2);
            let enough =
                stricter.into_iter().filter(|it| learner.is_before(end) && self.gain(&it.1) >= 1.0);
            let rated = enough.map(|(rules, model, is_narrow)| (variety(&model), rules, is_narrow));
            let useful = rated.filter(|it| it.0 >= VARIETY || !learner.has_valid);
            let (_, rules, is_narrow) =
                useful.min_by(|a, b| a.2.cmp(&b.2).then(b.0.total_cmp(&a.0)))?;
            lesson(rules, is_narrow, false)
        })
    }

    /// A set becomes the rule that allows each member which passes alone.
    fn settle(&self, guess: Guess) -> Vec<Rule> {
        match guess {
            Guess::Stated(rules) | Guess::Usual(rules) => rules,
            Guess::Letters(id, all) => self.sift(all, |letters| Says::Alphabet(letters).of(id)),
            Guess::Words(id, all) => self.sift(all, |words| Says::Choice(words).of(id)),
            Guess::Numbers(id, all) => self.sift(all, |values| Says::OneOf(values).of(id)),
        }
    }

    fn sift<T: Clone>(&self, mut members: Vec<T>, rule: impl Fn(Vec<T>) -> Rule) -> Vec<Rule> {
        members.retain(|member| {
            let model = self.learner.model(&[rule(vec![member.clone()])]);
            model.zip(self.evidence.last()).and_then(|(model, trial)| self.gain_on(&model, trial))
                == Some(1.0)
        });
        Vec::from_iter((!members.is_empty()).then(|| rule(members)))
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
        let request = Request::write(&wishes, is_small(&wishes));
        let (old, new) = (&trial.reply, self.learner.run(&model.driver.blueprint, request));
        let has_got_there = new.is_valid
            || (self.line == OVERRUN && new.failure.line != 0)
            || (self.line != OVERRUN && new.tally(self.line) != (0, 0))
            || (new.failure.line != 0 && new.failure.progress > old.failure.progress);
        let breaks = |line: usize| {
            line != self.line && failures(&new, line) > 0.0 && failures(old, line) == 0.0
        };
        let breaks_another =
            self.learner.lessons.iter().map(|it| it.line).chain([OVERRUN]).any(breaks);
        let gain = 1.0 - failures(&new, self.line) / failures(old, self.line);
        Some(if has_got_there && !breaks_another { gain.max(0.0) } else { 0.0 })
    }
}
