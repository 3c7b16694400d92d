//! Asking every reference about a failure, since an answer or an input can itself be wrong.
//!
//! A counterexample stands if the references cope with it, and most give the answer that is shown.

use std::sync::Arc;

use turnwise_problems::Definition;
use turnwise_runner::{Ending, Limits, Run};
use turnwise_text::{Message, message};

use crate::concern::Weight::{Decisive, Excused, Shown};
use crate::concern::{Concern, Reason, Weight};
use crate::context::is_huge;
use crate::helpers::Role;
use crate::limits::Resource;
use crate::resolve::Answers;
use crate::trouble::{Interrupt, Step};
use crate::tuning::borrowed::{LEAST_MEMORY, STRAINED};
use crate::tuning::run::{BRIEF, FAR_SLOWER, HELPER};
use crate::vote::{self, Vote};
use crate::worker::{Outcome, Worker};
use crate::{
    Allowed, CATALOGUE, Options, Verdict, borrowed, chance, helpers, preconditions, unsound,
};

/// Why a failure on an input is not one to blame a solution for.
#[derive(Clone)]
pub struct Doubt {
    pub outcome: Arc<Outcome>,
    /// The caller must add the message's `input` argument.
    pub reason: Message,
    pub weight: Weight,
}

/// References that agree on an input.
struct Group {
    output: Vec<u8>,
    names: Vec<Message>,
}

/// Any reason not to blame the solution. It is asked after a confirmation, and before a time-out is
/// waited out.
pub fn doubt(worker: &mut Worker, outcome: &Arc<Outcome>) -> Step<Option<Doubt>> {
    let (setup, is_measured) =
        (worker.context.setup, outcome.verdict.is_some_and(Verdict::is_measured));
    let is_limit_unknown =
        worker.context.allowed.is_time_assumed && setup.definition().judge.is_site();
    let illegal = preconditions::doubt(worker, outcome)?;
    let reason = match (setup.resolved.answers, borrowed::too_many_cases(setup, &outcome.input)) {
        _ if illegal.is_some() => illegal,
        _ if borrowed::lacks_checker(setup, outcome) => Some((message!("lacks-checker"), Shown)),
        (_, Some(cases)) if is_measured => {
            Some((message!("cases-unstated", cases = cases), Excused))
        }
        (_, Some(cases)) => Some((message!("fails-on-many-cases", cases = cases), Shown)),
        (Answers::Accepted, _) => of_references(worker, outcome)?,
        (Answers::Given, _) if outcome.timed_out() && is_limit_unknown => of_pace(worker, outcome)?,
        (Answers::Given, _) if setup.helpers.references.len() > 1 && !is_measured => {
            of_references(worker, outcome)?
        }
        (Answers::Given, _) if outcome.verdict == Some(Verdict::WrongAnswer) => {
            chance::doubt(worker, outcome)?.or_else(|| unsound::undefined(worker, outcome))
        }
        _ => None,
    };
    Ok(reason.map(|(reason, weight)| Doubt { outcome: Arc::clone(outcome), reason, weight }))
}

/// Where a judge keeps its time limit to itself, only a far faster reference shows a solution too slow.
fn of_pace(worker: &mut Worker, outcome: &Outcome) -> Step<Reason> {
    let limits = Limits { time: worker.context.allowed.longest_run() / FAR_SLOWER, ..HELPER };
    let run = worker.programs.run(Role::Reference(0), outcome.input.text(), true, &limits)?;
    Ok((run.ending != Ending::Finished).then(|| (message!("reference-no-faster"), Shown)))
}

fn of_references(worker: &mut Worker, outcome: &Outcome) -> Step<Reason> {
    let (setup, input) = (worker.context.setup, outcome.input.text());
    let (mut groups, mut crash) = (Vec::new(), None);
    let stored = borrowed::stored_answer(setup, &outcome.input);
    let references = &setup.helpers.references;
    for (which, name) in references.iter().map(|it| &it.source.name).enumerate() {
        if which > 0 && !passes_the_tests(worker, which)? {
            continue;
        }
        let language = references[which].wait()?.language();
        let allowed = (setup.resolved.answers == Answers::Accepted)
            .then(|| allowed(setup.definition(), language));
        let limits = allowed.map_or(HELPER, |it| it.stops(HELPER.output));
        let run = worker.programs.run(Role::Reference(which), input, true, &limits)?;
        if run.cause().is_some() {
            let how = helpers::how_it_ended(&run);
            crash.get_or_insert(message!(
                "reference-crashes-too",
                helper = name.clone(),
                how = how
            ));
        } else if let Some((reason, weight)) =
            allowed.and_then(|it| of_strain(worker, outcome, which, &run, it))
        {
            let strain = (reason.with("helper", name.clone()), weight);
            return Ok(Some(crash.map_or(strain, |crash| (crash, Decisive))));
        } else if run.ending == Ending::Finished {
            join(worker, &mut groups, input, name, run.stdout)?;
        }
    }
    if let Some(answer) = stored {
        join(worker, &mut groups, input, &message!("the-stored-answer"), answer.into())?;
    }
    let mut votes = Vec::new();
    for Group { output, names } in &groups {
        let agrees = outcome.run.ending == Ending::Finished
            && worker.programs.is_right(input, &outcome.run.stdout, output)?;
        votes.push((names.len(), agrees));
    }
    let names = |agrees: bool| {
        let groups = groups.iter().zip(&votes).filter(|it| it.1.1 == agrees);
        together(groups.flat_map(|it| it.0.names.clone()))
    };
    let dissenters = || together(groups.iter().skip(1).flat_map(|it| it.names.clone()));
    // Unset memory or a random choice can give another answer each time.
    if let Some((given, first)) = outcome.answer.given().zip(groups.first())
        && !worker.programs.agrees(input, &first.output, given)?
    {
        let text = message!("references-disagree", helper = references[0].source.name.clone());
        return Ok(Some((text, Decisive)));
    }
    let sides = |text: Message| text.with("with", names(true)).with("against", names(false));
    Ok(match (vote::count(&votes), crash) {
        (Vote::Right, _) if groups.len() > 1 => Some((sides(message!("outvoted")), Excused)),
        (Vote::Split, _) => Some((sides(message!("split-vote")), Excused)),
        (_, Some(crash)) => Some((crash, Decisive)),
        (Vote::Unsettled, _) => {
            Some((message!("references-disagree", helper = dissenters()), Decisive))
        }
        _ => {
            if groups.len() > 1 {
                let text = message!(
                    "minority",
                    helper = dissenters(),
                    input = setup.describe(&outcome.input.case)
                );
                setup.prepared.faults.warn(&dissenters(), Concern::ReferenceGap.warning(text));
            }
            match setup.resolved.answers {
                Answers::Accepted => unsound::answer(worker, outcome)?,
                _ => None,
            }
        }
    })
}

fn join(
    worker: &mut Worker,
    groups: &mut Vec<Group>,
    input: &str,
    name: &Message,
    output: Vec<u8>,
) -> Step<()> {
    for group in groups.iter_mut() {
        if worker.programs.agrees(input, &group.output, &output)? {
            group.names.push(name.clone());
            return Ok(());
        }
    }
    groups.push(Group { output, names: vec![name.clone()] });
    Ok(())
}

fn together(names: impl Iterator<Item = Message>) -> Message {
    let names =
        names.reduce(|first, second| message!("one-and-other", first = first, second = second));
    names.unwrap_or(message!("verbatim", text = ""))
}

/// A validator may allow inputs that the judge never gave, which an accepted solution then cannot do.
fn of_strain(
    worker: &Worker,
    outcome: &Outcome,
    which: usize,
    run: &Run,
    allowed: Allowed,
) -> Reason {
    let resource = if outcome.timed_out() { Resource::Time } else { Resource::Memory };
    let strain =
        if run.ending == Ending::Finished { allowed.share(resource, run) } else { f64::INFINITY };
    let is_own = borrowed::source_of(worker.context.setup, &outcome.input).is_some();
    match (outcome.verdict.is_some_and(Verdict::is_measured), which == 0, is_own) {
        (true, true, _) if strain > 1.0 || (strain > STRAINED && !is_own) => {
            Some((message!("beyond-the-judge"), Excused))
        }
        // Where the first reference copes, the judge may have such an input after all.
        (true, false, false) if strain > 1.0 => Some((message!("too-much-for-some"), Decisive)),
        (false, true, false) if run.ending != Ending::Finished => {
            Some((message!("too-much-for-some"), Decisive))
        }
        _ => None,
    }
}

fn allowed(problem: &Definition, language: Option<&str>) -> Allowed {
    let allowed = Allowed::new(problem, language, &Options::default());
    Allowed { time: allowed.time.max(BRIEF), memory: allowed.memory.max(LEAST_MEMORY), ..allowed }
}

/// A reference after the first has a vote only if it compiles and gives the stored answers.
fn passes_the_tests(worker: &mut Worker, which: usize) -> Step<bool> {
    let (setup, programs) = (worker.context.setup, &mut worker.programs);
    let (prepared, reference) = (&setup.prepared, &setup.helpers.references[which]);
    let name = &reference.source.name;
    if let Some(&passes) = reference.has_vote.get() {
        return Ok(passes);
    }
    let checked = reference.get(&programs.canceller).and_then(|_| {
        programs.check_reference(which, &prepared.examples, &HELPER)?;
        let given =
            programs.problem.tests.iter().zip(&prepared.stored).filter(|it| !is_huge(&it.1.input));
        given.filter_map(|(test, stored)| Some((test, stored, test.output.as_ref()?))).try_for_each(
            |(test, stored, answer)| {
                let output = programs.reference_output(which, stored.input.text(), &HELPER)?;
                match programs.agrees(stored.input.text(), answer.as_bytes(), &output)? {
                    true => Ok(()),
                    false => Err(Interrupt::Trouble(
                        message!("fails-test", helper = name.clone(), file = &test.name).into(),
                    )),
                }
            },
        )
    });
    let passes = match checked {
        Err(Interrupt::Trouble(trouble)) => {
            prepared.faults.add_reference(setup.resolved.answers, name, &trouble);
            false
        }
        checked => checked.map(|()| true)?,
    };
    Ok(*reference.has_vote.get_or_init(|| passes))
}
