//! Learning a validator: trying inputs on it, and adding a rule for each check that they fail.
//!
//! A rule is tested on the very wishes that failed, so chance cannot pass it. One that every input
//! which passed the check already obeys is taken for the check's meaning. Only where there is none,
//! and the check stands in the way, is a stricter one adopted. Effort is counted, so the same
//! validator gives the same shape, unless its runs are so slow that time ends first.

mod search;
mod trials;

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use turnwise_shape::Expr;
use turnwise_shape::Shape;
use turnwise_shape::{interruptible, is_interrupted};

use super::rule::{Rule, Says};
use super::sketch::Sketch;
use super::source::Code;
use super::wire::{Reply, Request, Task, Trace, atoms_in};
use super::{Blueprint, Driver, Validator, ask};
use trials::Trial;

/// The most effort in all, and for one check. A small run costs 1, and so do this many atoms.
const EFFORT: (u64, u64) = (9000, 1500);
const ATOMS_A_RUN: u64 = 4000;
/// No more rules are sought after the first time, and whatever is under way stops at the second.
const LAST_RULE: Duration = Duration::from_millis(6500);
const LONGEST: Duration = Duration::from_secs(8);
/// How often the trials are made anew.
const STEPS: u64 = 80;
/// A run in which nothing is wished may read this much, in case the smallest input is large.
const FIRST_READS: u64 = 300_000;
/// A word or a loop that nothing limits goes this far.
pub const UNLIMITED: i64 = 1000;
/// A check's number up to this may be the limit of a size.
const LARGEST_LIMIT: i64 = 5_000_000;
/// How many valid inputs are kept, and the longest of them.
const EXAMPLES: (usize, usize) = (12, 3000);
/// With no more possible inputs than this, trying them all is better than any rule.
const FEW_INPUTS: u64 = 300;

struct Learner {
    validator: Arc<dyn Validator>,
    sketch: Sketch,
    rules: Vec<Rule>,
    /// One for each rule.
    reasons: Vec<Reason>,
    /// Small runs, which show what the checks allow.
    witnesses: Vec<Reply>,
    examples: Vec<String>,
    /// The lines of the checks for which no more rules are sought.
    abandoned: Vec<usize>,
    /// The first of them that most inputs fail.
    obstacle: Option<usize>,
    has_valid: bool,
    effort: Cell<u64>,
    deadline: Instant,
}

/// Why a rule was adopted.
struct Reason {
    line: usize,
    /// The trials that failed for want of it.
    evidence: Vec<Trial>,
    /// Whether it rules out inputs that are valid.
    is_narrow: bool,
}

/// A learnt shape, with its driver at hand.
struct Model {
    shape: Shape,
    driver: Arc<Driver>,
}

impl Blueprint {
    /// Learning that has taken this long may have been cut short.
    pub const IN_TIME: Duration = LAST_RULE;

    /// Learns the validator with this source. `examples` are inputs that may be valid, such as
    /// samples. `None` if no valid input was found.
    pub fn learn(source: &str, validator: Arc<dyn Validator>, examples: &[&str]) -> Option<Self> {
        let end = Instant::now() + LONGEST;
        interruptible(
            move || Instant::now() >= end,
            || Self::learn_until_stopped(source, validator, examples),
        )
    }

    fn learn_until_stopped(
        source: &str,
        validator: Arc<dyn Validator>,
        examples: &[&str],
    ) -> Option<Self> {
        let code = Code::new(source);
        let limit = code.checked_numbers().into_iter().filter(|&it| it <= LARGEST_LIMIT).max();
        let mut learner = Learner {
            validator,
            sketch: Sketch::new(code, limit.unwrap_or(0).max(UNLIMITED) + 1),
            rules: Vec::new(),
            reasons: Vec::new(),
            witnesses: Vec::new(),
            examples: Vec::new(),
            abandoned: Vec::new(),
            obstacle: None,
            has_valid: false,
            effort: Cell::new(0),
            deadline: Instant::now() + LAST_RULE,
        };
        learner.survey(Task::Write(&Trace::new()), FIRST_READS);
        examples.iter().for_each(|text| drop(learner.survey(Task::Read(text), 0)));
        learner.refine(Learner::small_trials);
        if learner.climb() | learner.try_literals() {
            learner.refine(Learner::small_trials);
        }
        learner.prune();
        // A check that small inputs mostly pass may yet stand in the way of large ones.
        learner.abandoned.retain(|_| learner.obstacle.is_some());
        learner.refine(Learner::large_trials);
        learner.finish()
    }
}

impl Learner {
    fn model(&self, rules: &[Rule]) -> Option<Model> {
        let blueprint = self.sketch.blueprint(rules);
        let (shape, driver) = blueprint.into_shape_and_driver(Arc::clone(&self.validator))?;
        Some(Model { shape, driver })
    }

    fn run(&self, blueprint: &Blueprint, request: Request) -> Reply {
        let reply = ask(&*self.validator, blueprint, request);
        // A run with no reply has probably timed out, so it is charged as an expensive one.
        self.spend(reply.as_ref().map_or(EFFORT.1 / 3, |it| 1 + atoms_in(&it.trace) / ATOMS_A_RUN));
        reply.unwrap_or_default()
    }

    fn spend(&self, effort: u64) {
        self.effort.set(self.effort.get() + effort);
    }

    /// A run from which the sketch learns. Also returns whether that changed it.
    fn survey(&mut self, task: Task, spare_reads: u64) -> (Reply, bool) {
        self.survey_with(&self.sketch.blueprint(&self.rules), task, spare_reads)
    }

    fn survey_with(
        &mut self,
        blueprint: &Blueprint,
        task: Task,
        spare_reads: u64,
    ) -> (Reply, bool) {
        let goes_on = matches!(task, Task::Write(wishes) if trials::is_small(wishes));
        let reply = self.run(blueprint, Request { task, spare_reads, surveys: true, goes_on });
        let has_changed = self.sketch.observe(&reply, blueprint.nodes.len());
        if trials::is_small(&reply.trace) && !reply.overran && (reply.is_valid || goes_on) {
            self.witnesses.push(reply.clone());
        }
        self.has_valid |= reply.is_valid;
        let text = str::from_utf8(&reply.text)
            .ok()
            .filter(|text| reply.is_valid && text.len() <= EXAMPLES.1);
        if let Some(text) = text.filter(|text| !self.examples.iter().any(|it| it == text)) {
            self.examples.push(text.to_owned());
        }
        (reply, has_changed)
    }

    /// Adds rules until the trials pass, or no check that they fail can be helped. `trials` gives
    /// `None` when they have changed the sketch.
    fn refine(&mut self, trials: fn(&mut Self, &Model, u64) -> Option<Vec<Trial>>) {
        let mut clean_steps = 0;
        for step in 0..STEPS {
            let Some(model) = self.model(&self.rules).filter(|_| self.has_effort_left(EFFORT.0))
            else {
                return;
            };
            let Some(trials) = trials(self, &model, step) else { continue };
            let lines =
                trials.iter().filter_map(Trial::check).filter(|it| !self.abandoned.contains(it));
            let Some(line) = lines.min_by_key(|&line| (line != trials::OVERRUN, line)) else {
                clean_steps += 1;
                // A check that fails seldom needs a second look, if there is a check at all.
                match clean_steps < 2
                    && trials.iter().any(|it| it.settings.is_none() && it.reply.has_checks())
                {
                    true => continue,
                    false => return,
                }
            };
            let is_in_the_way = search::is_in_the_way(line, &trials);
            let found = self.rule_for(&model, line, &trials, is_in_the_way).or_else(|| {
                // A check that small random inputs seldom fail, such as distinctness, fails on
                // nearly all large ones.
                let is_large = trials.iter().any(|it| it.settings.is_some());
                let small = is_large.then(|| self.small_trials(&model, step))??;
                self.rule_for(&model, line, &small, true)
            });
            match found {
                Some((rule, reason)) => {
                    self.rules.push(rule);
                    self.reasons.push(reason);
                }
                None => {
                    self.obstacle = self.obstacle.or(is_in_the_way.then_some(line));
                    self.abandoned.push(line);
                }
            }
        }
    }

    fn has_effort_left(&self, most: u64) -> bool {
        self.effort.get() < most && Instant::now() < self.deadline && !is_interrupted()
    }

    fn finish(mut self) -> Option<Blueprint> {
        let is_limited = |id| self.rules.iter().any(|rule| rule.node == id && rule.is_limit());
        let unlimited =
            (1..self.sketch.entries.len()).filter(|&id| self.sketch.is_open(id) && !is_limited(id));
        let caps: Vec<_> =
            unlimited.map(|id| Says::AtMost(Expr::Constant(UNLIMITED)).of(id)).collect();
        let unlimited = caps.first().map(|rule| rule.node);
        let is_tiny = self.sketch.is_exact() && self.model(&[])?.shape.seems_within(FEW_INPUTS);
        // Runs that never happened have shown nothing.
        let is_cut_short = !self.has_effort_left(u64::MAX);
        let is_tiny = is_tiny && !is_cut_short;
        let is_exact =
            is_tiny || (self.sketch.is_exact() && self.rules.is_empty() && !is_cut_short);
        if is_tiny {
            (self.rules, self.reasons, self.obstacle) = Default::default();
        }
        let rules = || self.rules.iter().zip(&self.reasons);
        let sure = rules()
            .filter(|(rule, reason)| !reason.is_narrow || rule.is_structure())
            .map(|it| it.0.clone());
        let sure: Vec<_> = sure.chain(caps.clone()).collect();
        let model = self.model(&[self.rules.clone(), caps].concat())?;
        let narrowed = rules().find(|(_, reason)| reason.is_narrow).map(|(_, reason)| reason.line);
        self.examples.sort_by_key(String::len);
        self.examples.truncate(EXAMPLES.0);
        let blueprint = Blueprint {
            is_exact,
            unlimited,
            looser_text: Some(self.sketch.blueprint(&sure).text)
                .filter(|it| *it != model.driver.blueprint.text),
            hard_check: self
                .obstacle
                .or(narrowed)
                .or(self.sketch.unreached_read())
                .filter(|&line| line != 0 && line != trials::OVERRUN),
            most_atoms: self.obstacle.and_then(|_| model.most_atoms()),
            examples: self.examples,
            ..model.driver.blueprint.clone()
        };
        (!blueprint.examples.is_empty() || self.has_valid).then_some(blueprint)
    }
}
