//! Has `turnwise-repair` look for a failure's lines and its fix, and examines each fix it offers.

mod edits;
pub mod verify;

use std::sync::atomic::{AtomicBool, Ordering};

use turnwise_repair::{Bench, Lab, Subject, Test, Verified, Verifier};
use turnwise_runner::{Canceller, Program};
use turnwise_shape::Shape;

use crate::confirm::Confirmed;
use crate::context::Context;
use crate::input::hash;
use crate::pool::{Pool, with_pool};
use crate::tuning::budget::{FIX, FIX_CASES};
use crate::{Effort, Event, Progress, Report, Reveal, Stage};
use edits::{Brief, WorkerBench, small_plans, test_of};
use verify::verify;

/// Adds the faulty lines, and the fix if `--reveal` asks for it.
pub fn add_diagnosis(pool: &mut Pool, confirmed: &Confirmed, report: &mut Report) {
    let (context, outcome) = (pool.context, &*confirmed.outcome);
    let (setup, program) = (context.setup, context.solution.plain.source());
    let (start, stretch) = (context.now(), context.budget().stretch());
    let canceller =
        &context.until(context.canceller, start + turnwise_repair::TIME.mul_f64(stretch));
    // With no answers, nothing can tell a right edit from a wrong one.
    let has_answers = setup.resolved.answers.are_computed();
    let has_variants = has_answers && program.and_then(Program::variant_runner).is_some();
    let subject = Subject {
        language: program.and_then(Program::language).unwrap_or_default(),
        source: program.and_then(Program::code).unwrap_or_default(),
        counterexample: test_of(outcome),
        ending: outcome.run.ending,
        trace: program.map(|it| it.trace(&outcome.run)).unwrap_or_default(),
        function: program.and_then(Program::function),
        // If the program is not deterministic, a run says nothing about an edit.
        is_editable: has_variants && !confirmed.is_erratic && context.allowed.memory > 0,
        limits: setup.shape().map(Shape::size_bounds).unwrap_or_default(),
    };
    let (small, is_undefined) = (small_plans(context, &outcome.input), &AtomicBool::new(false));
    let brief = Brief { failure: outcome, small, is_undefined, too_large: u64::MAX.into() };
    let fixes = FixTrial { context, is_undefined, canceller, cases: report.cases };
    let wants_fix = setup.options.reveal == Reveal::Fix && has_answers;
    pool.enter(Stage::Locating);
    let diagnosis = pool.under(canceller, |pool| {
        let benches =
            pool.workers().map(|it| Box::new(WorkerBench::new(it, &brief)) as Box<dyn Bench>);
        let mut lab = Lab {
            benches: benches.collect(),
            verifier: wants_fix.then_some(&fixes),
            is_repeatable: setup.options.effort.budget().is_none(),
            clock: &|| context.now().saturating_sub(start).div_f64(stretch),
        };
        turnwise_repair::diagnose(&subject, &mut lab)
    });
    let failure = report.failure.as_mut().or(report.doubtful.as_mut()).expect("one is shown");
    (failure.lines, failure.fix) = (diagnosis.lines, diagnosis.fix);
    failure.was_fix_sought = wants_fix;
    report.edits = (diagnosis.candidates, diagnosis.screening);
}

/// Examines the fixes of one solution.
struct FixTrial<'t> {
    context: &'t Context<'t>,
    is_undefined: &'t AtomicBool,
    canceller: &'t Canceller,
    /// How many inputs the solution itself has run on.
    cases: u64,
}

impl Verifier for FixTrial<'_> {
    fn verify(&self, source: &str, failing: &[Test], fresh: usize) -> Verified {
        let Self { context, canceller, cases, .. } = *self;
        (context.events)(Event::Progress(Progress { stage: Stage::Verifying, cases }));
        let Some(fixed) = context.solution.plain.edited(source, canceller) else {
            return if canceller.is_cancelled() { Verified::Unsure } else { Verified::Unfit };
        };
        let own = context.setup.options;
        let effort = match own.effort {
            Effort::Budget(_) => Effort::Budget(FIX),
            Effort::Cases(cases) => Effort::Cases(cases.max(FIX_CASES)),
        };
        let setup = context.setup.searching(hash(&(own.seed, source)), effort);
        with_pool(&setup, &fixed, true, canceller, &|_| (), |pool| {
            verify(pool, failing, fresh, self.is_undefined.load(Ordering::Relaxed))
        })
    }
}
