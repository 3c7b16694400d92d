//! A lab that runs nothing. A script says what each edit does, and its clock moves only by that work.

use std::sync::Mutex;
use std::time::Duration;

use turnwise_runner::{Choice, Ending, Loaded};
use turnwise_shape::Case;
use turnwise_text::Message;

use crate::lab::Step;
use crate::{
    Attempt, Bench, Diagnosis, Lab, Stopped, Subject, TIME, Test, Verified, Verifier, Wish,
    diagnose,
};

/// An input is one number. A bench makes those below this, and only the verifier tries larger ones.
const SMALL: u64 = 100;
const LIMIT: u64 = 1000;

/// An edit goes by the lines that it adds, joined by `; `, or else by `-` and the first that it
/// removes. A variant of a shared build goes by its line there. The solution itself is `""`.
type OfRun<'a, T> = &'a (dyn Fn(&str, u64) -> T + Sync);

pub struct Script<'a> {
    pub language: &'a str,
    pub source: &'a str,
    pub fails: OfRun<'a, bool>,
    pub takes: OfRun<'a, Duration>,
    /// Whether the statement of this number, counted from 0, runs on an input.
    pub reaches: &'a (dyn Fn(usize, u64) -> bool + Sync),
    /// The time that a build takes, and that the verifier takes.
    pub build: Duration,
    pub verifying: Duration,
    /// The compiler refuses each line that has this.
    pub refused: Option<&'a str>,
    /// What the verifier says of an edit, in place of a search.
    pub verdicts: Vec<(&'a str, Verified)>,
    pub wants_fix: bool,
    pub is_repeatable: bool,
    pub benches: usize,
}

/// What a diagnosis has asked of the lab.
#[derive(Default)]
pub struct Log {
    pub now: Duration,
    /// Each source that was built, as an edit, and when.
    pub builds: Vec<(String, Duration)>,
    /// Each edit that was verified, with the inputs that were to run in fresh processes.
    pub verified: Vec<(String, Vec<u64>)>,
}

struct Machine<'a> {
    script: &'a Script<'a>,
    log: &'a Mutex<Log>,
    loaded: String,
}

/// A larger number makes a longer input.
fn test(number: u64) -> Test {
    let text = format!("{number:0length$}", length = number as usize);
    Test { case: Case::shapeless(text).into(), answer: None }
}

fn number(test: &Test) -> u64 {
    test.case.text.parse().unwrap()
}

/// The lines of a Python source, without their probes.
fn lines(source: &str) -> Vec<&str> {
    let lines = source.lines().map(|line| match line.trim().strip_prefix("turnwise_hit(") {
        Some(rest) => rest.split_once("; ").map_or("", |it| it.1),
        None => line.trim(),
    });
    lines.filter(|it| !it.is_empty()).collect()
}

impl<'a> Script<'a> {
    pub fn new(source: &'a str, fails: OfRun<'a, bool>) -> Self {
        Self {
            language: "Python",
            source,
            fails,
            takes: &|_, _| Duration::from_micros(50),
            reaches: &|_, _| true,
            build: Duration::from_micros(50),
            verifying: Duration::ZERO,
            refused: None,
            verdicts: Vec::new(),
            wants_fix: true,
            is_repeatable: false,
            benches: 1,
        }
    }

    /// Diagnoses the solution's first failure.
    pub fn run(&self) -> (Diagnosis, Log) {
        let log = Mutex::new(Log::default());
        let machine = || Machine { script: self, log: &log, loaded: String::new() };
        let is_slow = |input| (self.takes)("", input) > TIME;
        let input = (0..LIMIT).find(|&it| (self.fails)("", it) || is_slow(it)).unwrap();
        let subject = Subject {
            language: self.language,
            source: self.source,
            counterexample: test(input),
            ending: if is_slow(input) { Ending::OutOfTime } else { Ending::Finished },
            trace: Vec::new(),
            function: None,
            is_editable: true,
            limits: Vec::new(),
        };
        let verifier = machine();
        let diagnosis = diagnose(
            &subject,
            &mut Lab {
                benches: (0..self.benches).map(|_| Box::new(machine()) as Box<dyn Bench>).collect(),
                verifier: self.wants_fix.then_some(&verifier),
                is_repeatable: self.is_repeatable,
                clock: &|| log.lock().unwrap().now,
            },
        );
        (diagnosis, log.into_inner().unwrap())
    }

    pub fn edit_in(&self, source: &str) -> String {
        let (old, new) = (lines(self.source), lines(source));
        let added = Vec::from_iter(new.iter().copied().filter(|it| !old.contains(it)));
        match old.iter().find(|it| !new.contains(it)) {
            Some(removed) if added.is_empty() => format!("-{removed}"),
            _ => added.join("; "),
        }
    }
}

impl Log {
    /// When each source that has this text was built.
    pub fn times(&self, text: &str) -> Vec<Duration> {
        self.builds.iter().filter(|it| it.0.contains(text)).map(|it| it.1).collect()
    }

    pub fn verified_edits(&self) -> Vec<&str> {
        self.verified.iter().map(|it| &*it.0).collect()
    }
}

impl Machine<'_> {
    fn spend(&self, time: Duration) -> Step<Duration> {
        let now = &mut self.log.lock().unwrap().now;
        *now = TIME.min(*now + time);
        (*now < TIME).then_some(*now).ok_or(Stopped)
    }
}

impl Bench for Machine<'_> {
    fn make(&mut self, wish: Wish) -> Step<Option<Test>> {
        let input = match wish {
            Wish::Small(index) => index as u64,
            Wish::Near(parent, seed) => number(parent) ^ (seed % 4),
        };
        Ok((input < SMALL).then(|| test(input)))
    }

    fn findings(&mut self) -> Vec<(usize, Message)> {
        Vec::new()
    }

    fn load(&mut self, source: &str) -> Step<Loaded> {
        let build = (self.script.edit_in(source), self.spend(self.script.build)?);
        self.log.lock().unwrap().builds.push(build);
        self.loaded = source.to_owned();
        let is_refused = |line: &str| self.script.refused.is_some_and(|it| line.contains(it));
        let errors = source.lines().zip(1..).filter(|it| is_refused(it.0)).map(|it| it.1);
        let errors = Vec::from_iter(errors);
        Ok(if errors.is_empty() { Loaded::Ready } else { Loaded::Refused(errors) })
    }

    fn run(&mut self, choice: Choice, test: &Test, time: Duration) -> Step<Attempt> {
        let (script, input) = (self.script, number(test));
        let mark = format!("/*turnwise {}*/", choice.variant);
        let edit = match script.language {
            "Python" => script.edit_in(&self.loaded),
            _ => self.loaded.lines().filter(|it| it.starts_with(&mark)).collect(),
        };
        let needed = (script.takes)(&edit, input);
        let (ending, elapsed) =
            if needed > time { (Ending::OutOfTime, time) } else { (Ending::Finished, needed) };
        self.spend(elapsed)?;
        // The last statement to run takes all the time.
        let probes = 0..self.loaded.matches("turnwise_hit(").count();
        let reached = probes.rev().filter(|&it| (script.reaches)(it, input));
        let times = [elapsed.as_nanos()].into_iter().chain(std::iter::repeat(0));
        let hits = reached.zip(times).map(|(it, time)| format!("turnwise-hit {it} 1 {time}\n"));
        let is_right = ending == Ending::Finished && !(script.fails)(&edit, input);
        Ok(Attempt { is_right, ending, errors: hits.collect(), elapsed })
    }
}

impl Verifier for Machine<'_> {
    fn verify(&self, source: &str, failing: &[Test], fresh: usize) -> Verified {
        let edit = self.script.edit_in(source);
        let fresh = failing[..fresh].iter().map(number).collect();
        self.log.lock().unwrap().verified.push((edit.clone(), fresh));
        if self.spend(self.script.verifying).is_err() {
            return Verified::Unsure;
        }
        let given = self.script.verdicts.iter().find(|it| it.0 == edit).map(|it| it.1.clone());
        let failure = (0..LIMIT).find(|&it| (self.script.fails)(&edit, it));
        let broken = failure.map(|it| Verified::Broken(test(it)));
        given.or(broken).unwrap_or(Verified::Passed(Vec::new()))
    }
}

pub const SOURCE: &str = "n = int(input())
cost = 3 * n
if n < 10:
    cost += 7
print(cost)
";
/// The cheapest slip on line 3, a dearer one there, and one on line 2.
pub const SLIP: &str = "if n <= 10:";
pub const DEARER: &str = "if n < 11:";
pub const RIVAL: &str = "cost = 4 * n";
pub const REWRITE: &str = "if n < 10 or n == cost:";
pub const FORCED: &str = "turnwise_nudge()";

/// The inputs on which [`SOURCE`] fails.
pub fn is_hard(input: u64) -> bool {
    input % 4 == 2
}

/// Only these edits change anything, and they mend every input.
pub fn mended_by(edits: &[&str]) -> impl Fn(&str, u64) -> bool {
    |edit, input| is_hard(input) && !edits.contains(&edit)
}

/// The lines that are named, each with the id of its evidence.
pub fn named(diagnosis: &Diagnosis) -> Vec<(usize, &str)> {
    diagnosis.lines.iter().map(|it| (it.number, it.text.id())).collect()
}

/// The lines that the fix puts in.
pub fn fix(diagnosis: &Diagnosis) -> Option<String> {
    let lines = diagnosis.fix.as_ref()?.hunks.iter().flat_map(|it| &it.after);
    Some(Vec::from_iter(lines.map(|it| it.trim())).join("; "))
}
