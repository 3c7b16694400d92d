//! Learning a validator: trying inputs on it, and adding rules for each check that they fail.
//!
//! A rule is tested on the very wishes that failed, so chance cannot pass it. One that every input
//! which passed the check already obeys is taken for the check's meaning. Only where there is none,
//! and the check stands in the way, is a stricter one adopted. Where there is none of those either,
//! valid inputs are grown.

mod grow;
mod search;
mod trials;

use std::cell::Cell;
use std::sync::Arc;

use turnwise_shape::backend::Gaps;
use turnwise_shape::{Expr, Shape, is_interrupted};

use crate::blueprint::Blueprint;
use crate::driver::Driver;
use crate::rule::{Rule, Says};
use crate::sketch::Sketch;
use crate::source::Code;
use crate::tuning::{EXAMPLES, FEW_INPUTS, FIRST_READS, MOST_HANGS, STAGE_WORK, UNLIMITED};
use crate::wire::{NodeId, NodeKind, Reply, Request, Task, Trace, Validator, is_small};
use trials::Trial;

struct Learner {
    validator: Arc<dyn Validator>,
    sketch: Sketch,
    lessons: Vec<Lesson>,
    /// Small runs, which show what the checks allow.
    witnesses: Vec<Reply>,
    /// The lines of the checks for which no more rules are sought.
    abandoned: Vec<usize>,
    /// The first of them that most inputs fail.
    obstacle: Option<usize>,
    has_valid: bool,
    /// The work done so far, and where that of this stage ends.
    work: Cell<u64>,
    stage_end: u64,
    /// How many runs did not end.
    hangs: Cell<u64>,
    /// Set if a stage ran out of work, so that checks may have gone unseen.
    is_cut_short: bool,
}

/// Rules that were adopted together, and why.
struct Lesson {
    rules: Vec<Rule>,
    line: usize,
    /// The trials that failed for want of them.
    evidence: Vec<Trial>,
    /// Whether they rule out inputs that are valid.
    is_narrow: bool,
    /// Whether they only make the check fail less often, and not by its own word.
    is_doubtful: bool,
}

/// A learnt shape, with its driver at hand.
struct Model {
    shape: Shape,
    driver: Arc<Driver>,
}

impl Blueprint {
    /// Learns the validator with this source. `examples` are inputs that may be valid, such as
    /// samples. `None` if no valid input was found, or if the thread [`is_interrupted`].
    pub fn learn(source: &str, validator: Arc<dyn Validator>, examples: &[&str]) -> Option<Self> {
        let mut learner = Learner {
            validator,
            sketch: Sketch::new(Code::new(source)?),
            lessons: Vec::new(),
            witnesses: Vec::new(),
            abandoned: Vec::new(),
            obstacle: None,
            has_valid: false,
            work: Cell::new(0),
            stage_end: 0,
            hangs: Cell::new(0),
            is_cut_short: false,
        };
        learner.survey(Task::Write(&Trace::new()), FIRST_READS);
        for text in examples {
            if learner.is_before(STAGE_WORK) {
                learner.survey(Task::Read(text), 0);
            }
        }
        learner.refine(Learner::small_trials);
        if learner.find_examples() | learner.try_literals() {
            learner.refine(Learner::small_trials);
        }
        learner.prune();
        // A check that small inputs mostly pass may yet stand in the way of large ones.
        learner.abandoned.retain(|_| learner.obstacle.is_some());
        learner.refine(Learner::large_trials);
        learner.finish().filter(|_| !is_interrupted())
    }
}

impl Learner {
    fn rules(&self) -> Vec<Rule> {
        self.lessons.iter().flat_map(|lesson| lesson.rules.clone()).collect()
    }

    /// With the rules so far, and some more.
    fn model(&self, more: &[Rule]) -> Option<Model> {
        let blueprint = self.sketch.blueprint(&[&self.rules(), more].concat());
        let (shape, driver) = Driver::new(blueprint, Arc::clone(&self.validator))?;
        Some(Model { shape, driver })
    }

    fn run(&self, blueprint: &Blueprint, request: Request) -> Reply {
        let reply = request.send(&*self.validator, &blueprint.nodes);
        self.hangs.update(|count| count + u64::from(reply.is_none()));
        reply.inspect(|it| self.spend(it.work())).unwrap_or_default()
    }

    fn spend(&self, work: u64) {
        self.work.set(self.work.get() + work);
    }

    /// Where the work will be after so much more.
    fn after(&self, work: u64) -> u64 {
        self.work.get() + work
    }

    fn is_before(&self, end: u64) -> bool {
        self.work.get() < end && self.hangs.get() < MOST_HANGS && !is_interrupted()
    }

    /// A run from which the sketch learns. Also returns whether that changed it.
    fn survey(&mut self, task: Task, spare_reads: u64) -> (Reply, bool) {
        self.survey_with(&self.sketch.blueprint(&self.rules()), task, spare_reads)
    }

    fn survey_with(
        &mut self,
        blueprint: &Blueprint,
        task: Task,
        spare_reads: u64,
    ) -> (Reply, bool) {
        let goes_on = matches!(task, Task::Write(wishes) if is_small(wishes));
        let reply = self.run(blueprint, Request { task, spare_reads, surveys: true, goes_on });
        self.has_valid |= reply.is_valid;
        // Its new nodes would have other numbers than those found since.
        if blueprint.nodes.len() != self.sketch.entries.len() {
            return (reply, false);
        }
        let is_new = self.witnesses.iter().all(|it| it.text != reply.text);
        if is_small(&reply.trace) && is_new && !reply.overran && (reply.is_valid || goes_on) {
            self.witnesses.push(reply.clone());
        }
        let has_changed = self.sketch.observe(&reply);
        (reply, has_changed)
    }

    /// The valid witnesses, the shortest first.
    fn examples(&self) -> Vec<&Reply> {
        let mut examples = Vec::from_iter(self.witnesses.iter().filter(|it| it.is_valid));
        examples.sort_by_key(|it| it.text.len());
        examples
    }

    /// Adds rules until the trials pass, or no check that they fail can be helped. `trials` gives
    /// `None` when they have changed the sketch.
    fn refine(&mut self, trials: fn(&mut Self, &Model, u64) -> Option<Vec<Trial>>) {
        self.stage_end = self.after(STAGE_WORK);
        let mut has_looked_twice = false;
        for step in 0.. {
            self.spend(1);
            let Some(model) = self.model(&[]).filter(|_| self.is_before(self.stage_end)) else {
                return self.is_cut_short = true;
            };
            let Some(trials) = trials(self, &model, step) else { continue };
            let lines =
                trials.iter().filter_map(Trial::check).filter(|it| !self.abandoned.contains(it));
            match lines.min_by_key(|&line| (line != trials::OVERRUN, line)) {
                Some(line) => self.study(&model, line, &trials, step),
                // A check that fails seldom needs a second look, if there is a check at all.
                None if !has_looked_twice && trials.iter().any(|it| it.reply.has_checks()) => {
                    has_looked_twice = true;
                }
                None => return,
            }
        }
    }

    fn study(&mut self, model: &Model, line: usize, trials: &[Trial], step: u64) {
        let is_in_the_way = search::is_in_the_way(line, trials);
        let lesson = self.lesson(model, line, trials, is_in_the_way).or_else(|| {
            // A check that small random inputs seldom fail, such as distinctness, fails on nearly
            // all large ones.
            let is_large = trials.iter().any(|it| !is_small(&it.wishes));
            let small = is_large.then(|| self.small_trials(model, step))??;
            self.lesson(model, line, &small, true)
        });
        if lesson.is_none() {
            self.obstacle = self.obstacle.or(is_in_the_way.then_some(line));
            self.abandoned.push(line);
            self.lessons.retain(|it| it.line != line || !it.is_doubtful);
        }
        self.lessons.extend(lesson);
    }

    /// The words and loops that neither their reads nor any rule limits.
    fn unlimited(&self) -> Vec<NodeId> {
        let limited = Vec::from_iter(self.rules().iter().filter_map(Rule::limited));
        let ids = 1..self.sketch.entries.len();
        ids.filter(|id| self.sketch.is_open(*id) && !limited.contains(id)).collect()
    }

    fn finish(mut self) -> Option<Blueprint> {
        let is_plain = self.sketch.is_exact() && !self.is_cut_short;
        let bare = self.sketch.blueprint(&[]).shape();
        if is_plain && bare.is_some_and(|it| it.0.seems_within(FEW_INPUTS)) {
            (self.lessons, self.obstacle) = Default::default();
        }
        let cap = |id| Says::AtMost(Expr::Constant(UNLIMITED)).of(id);
        let caps = Vec::from_iter(self.unlimited().into_iter().map(cap));
        let Model { shape, driver } = self.model(&caps).filter(|_| self.has_valid)?;
        let Blueprint { nodes, parts, .. } = &driver.blueprint;
        let assumed = |rule: &Rule| Some(shape.size_name(driver.fields[rule.node]?));
        let decimals = |id: usize| {
            let rest = nodes.get(id + 1).is_some_and(|it| it.kind == NodeKind::Rest);
            (parts[id].name.clone(), parts[id + usize::from(rest)].places)
        };
        let narrowed = self.lessons.iter().find(|it| it.is_narrow).map(|it| it.line);
        let hard_check = self.obstacle.or(narrowed).or(self.sketch.unreached_read());
        let gaps = Gaps {
            is_exact: is_plain && self.lessons.is_empty(),
            unlimited: caps.iter().filter_map(assumed).collect(),
            hard_check: hard_check.filter(|&line| line != 0 && line != trials::OVERRUN),
            few_decimals: (1..nodes.len())
                .find(|&id| self.sketch.entries[id].seen.is_narrowed)
                .map(decimals),
        };
        let sure = self.lessons.iter().filter(|it| !it.is_narrow);
        let sure = Vec::from_iter(sure.flat_map(|it| it.rules.clone()).chain(caps));
        let examples = self.examples().into_iter().take(EXAMPLES);
        let looser = self.sketch.blueprint(&sure);
        let mut blueprint = Blueprint {
            looser_text: narrowed.map(|_| looser.text),
            examples: examples.filter_map(|it| String::from_utf8(it.text.clone()).ok()).collect(),
            gaps,
            ..driver.blueprint.clone()
        };
        for (part, looser) in blueprint.parts.iter_mut().zip(looser.parts) {
            part.has_more_letters = looser.usable > part.usable;
        }
        let (shape, driver) = Driver::new(blueprint.clone(), Arc::clone(&self.validator))?;
        let is_hard = self.obstacle.or(narrowed).is_some();
        let growths = if is_hard { self.growths(&Model { shape, driver }) } else { Vec::new() };
        Some(Blueprint { growths, ..blueprint })
    }
}
