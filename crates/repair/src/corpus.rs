//! The tests that edits are held to, and what the solution does on each.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use itertools::interleave;
use turnwise_runner::{Choice, Ending};
use turnwise_syntax::{Language, Node, Tree};

use crate::build::probes::{self, Hits};
use crate::lab::{Bench, Lab, Step, Stopped, Test, Wish, load, share};
use crate::tuning::tests::{
    COUNTEREXAMPLE_TIME, FRESH, MUTABLE_BYTES, NEW_TEST_TIME, NOISE, PANEL, REPEATABLE, SLOWDOWN,
};
use crate::tuning::time::GLANCE;

/// A test that has run.
#[derive(Clone)]
pub struct Entry {
    pub test: Test,
    pub fails: bool,
    pub ending: Ending,
    pub time: Duration,
    pub hits: Arc<Hits>,
}

pub struct Corpus {
    /// The counterexample comes first.
    pub entries: Vec<Entry>,
    /// The tests that have broken a candidate in a new search.
    pub refuting_tests: Vec<Entry>,
    /// The indices of the statements that have probes. Empty if the source does not run with them.
    statements: Vec<usize>,
    language: Language,
    /// The median time of a test.
    usual: Duration,
}

impl Entry {
    /// A test that has only been seen to break an edit.
    pub fn refuting(test: Test) -> Self {
        let time = NEW_TEST_TIME.max(Duration::from_micros(test.case.weight.atoms));
        Self { test, fails: true, ending: Ending::Finished, time, hits: Arc::default() }
    }

    /// Whether the loaded source passes this test. `is_trusted` gives a longer time limit, for an
    /// edit that has passed every test so far.
    pub fn is_passed(&self, bench: &mut dyn Bench, choice: Choice, is_trusted: bool) -> Step<bool> {
        let time = self.time * SLOWDOWN + if is_trusted { NEW_TEST_TIME } else { NOISE };
        Ok(bench.run(choice, &self.test, time.min(self.time.max(COUNTEREXAMPLE_TIME)))?.is_right)
    }
}

impl Corpus {
    /// Runs the solution with probes on the counterexample. `None` if it does not even run without.
    pub fn start(lab: &mut Lab, tree: &Tree, counterexample: &Test, is_slow: bool) -> Option<Self> {
        let probed = tree.root().descendants().filter(|&it| probes::is_probed(it));
        let (language, statements) = (tree.language(), probed.map(Node::index).collect());
        let (entries, refuting_tests, usual) = Default::default();
        let mut corpus = Self { entries, refuting_tests, statements, language, usual };
        let benches = probing(lab, language);
        if !load(benches, &probes::counted(tree)) {
            corpus.statements.clear();
            load(benches, &probes::runnable(language, tree.text().to_owned(), false))
                .then_some(())?;
        }
        let is_tiny = counterexample.case.text.len() <= MUTABLE_BYTES;
        let patience =
            if is_slow { GLANCE / if is_tiny { 4 } else { 1 } } else { COUNTEREXAMPLE_TIME };
        let runs = share(benches, &vec![(); benches.len()], |bench, (), runs| {
            runs.push(corpus.run(bench, counterexample.clone(), patience, is_slow)?);
            // The first run warms the bench up, and the second shows the true time if that is short.
            if !is_slow {
                let second = corpus.run(bench, counterexample.clone(), NEW_TEST_TIME, false)?;
                runs.extend((second.ending == runs[0].ending).then_some(second));
            }
            Ok(())
        });
        corpus.entries.push(runs.into_iter().min_by_key(|it| it.time)?);
        Some(corpus)
    }

    /// Adds small tests, and then tests near those that fail. The probed source must be loaded.
    pub fn gather(&mut self, lab: &mut Lab) {
        let (start, part) = (lab.now(), if lab.is_repeatable { REPEATABLE } else { 1 });
        let time = GLANCE * part as u32;
        self.add(lab, &Vec::from_iter((0..FRESH / part).map(Wish::Small)), start + time / 2);
        // Each generation is twice as large as the last, since it has more parents.
        for generation in 0..=(FRESH / part).ilog2() {
            let parents = self.failing().filter(|it| it.test.case.text.len() <= MUTABLE_BYTES);
            let parents = Vec::from_iter(parents.map(|it| it.test.clone()));
            let seeded = parents.iter().cycle().zip(1 << generation..2 << generation);
            let wishes = Vec::from_iter(seeded.map(|(test, seed)| Wish::Near(test, seed)));
            self.add(lab, &wishes, start + time);
        }
        // Most edits also hang where the solution does, so on short inputs their limit is cut to
        // about the median run time.
        let ended = self.entries.iter().filter(|it| it.ending != Ending::OutOfTime);
        let longest = ended.clone().map(|it| it.test.case.text.len()).max().unwrap_or(0);
        self.usual = usual_time(ended);
        let is_short = |it: &Entry| it.test.case.text.len() <= longest.max(100);
        for entry in
            self.entries.iter_mut().filter(|it| it.ending == Ending::OutOfTime && is_short(it))
        {
            entry.time = self.usual / SLOWDOWN;
        }
    }

    /// Runs another corpus's tests. The probed source must be loaded.
    pub fn adopt(&mut self, lab: &mut Lab, other: &Self) {
        let (clock, deadline, patience) = (lab.clock, lab.now() + GLANCE / 2, self.patience());
        // Those that broke the first edit in a new search are the likeliest to show what is left.
        let tests = Vec::from_iter(other.refuting_tests.iter().chain(&other.entries[1..]));
        let entries = share(probing(lab, self.language), &tests, |bench, entry, entries| {
            (clock() < deadline).then_some(()).ok_or(Stopped)?;
            let patience = patience.max(2 * entry.time);
            entries.push(self.run(bench, entry.test.clone(), patience, false)?);
            Ok(())
        });
        self.entries.extend(entries);
        self.usual = other.usual;
        self.refuting_tests.clone_from(&other.refuting_tests);
    }

    fn add(&mut self, lab: &mut Lab, wishes: &[Wish], deadline: Duration) {
        let (clock, patience) = (lab.clock, self.patience());
        let mut known =
            HashSet::<_>::from_iter(self.entries.iter().map(|it| it.test.case.text.clone()));
        let entries = share(probing(lab, self.language), wishes, |bench, &wish, entries| {
            let test = (clock() < deadline).then(|| bench.make(wish)).transpose()?.flatten();
            let test = test.filter(|it| !known.contains(&it.case.text));
            entries.extend(test.map(|it| self.run(bench, it, patience, false)).transpose()?);
            Ok(())
        });
        // Drop tests that timed out under the short limit, unless the counterexample shows an
        // endless loop.
        let is_endless = self.entries[0].ending == Ending::OutOfTime
            && self.entries[0].test.case.text.len() <= MUTABLE_BYTES;
        let is_told = |it: &Entry| it.ending != Ending::OutOfTime || is_endless;
        self.entries.extend(
            entries.into_iter().filter(|it| is_told(it) && known.insert(it.test.case.text.clone())),
        );
    }

    /// A solution may do much work whatever its input is.
    fn patience(&self) -> Duration {
        let first = &self.entries[0];
        NEW_TEST_TIME
            + if first.ending == Ending::OutOfTime { Duration::ZERO } else { 2 * first.time }
    }

    fn run(
        &self,
        bench: &mut dyn Bench,
        test: Test,
        patience: Duration,
        is_timed: bool,
    ) -> Step<Entry> {
        let attempt = bench.run(Choice { is_timed, ..Choice::default() }, &test, patience)?;
        let hits = Arc::new(Hits::read(&attempt.errors, &self.statements));
        Ok(Entry {
            test,
            fails: !attempt.is_right,
            ending: attempt.ending,
            time: attempt.elapsed,
            hits,
        })
    }

    pub fn failing(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.iter().filter(|it| it.fails)
    }

    pub fn is_costly(&self, entry: &Entry) -> bool {
        entry.time > self.usual.max(NOISE) * SLOWDOWN
    }

    /// The tests that are not costly. The newest come first, as they are the nearest to a failure.
    pub fn quick(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().rev().filter(|it| !self.is_costly(it))
    }

    /// Some tests that fail and some that pass, which are quick and have as many answers as can be.
    /// The first is the one that a candidate has to mend to be run on the others.
    pub fn panel(&self) -> (Vec<&Entry>, Vec<&Entry>) {
        let pick = |fails: bool| {
            let all = Vec::from_iter(self.entries.iter().filter(|it| it.fails == fails));
            let (costly, quick): (Vec<_>, Vec<_>) =
                all.into_iter().partition(|it| self.is_costly(it));
            // Early tests are fresh and tiny, and late ones are near a failure. Both ends are wanted.
            let ends =
                interleave(quick.iter().copied(), quick.iter().copied().rev()).take(quick.len());
            let mut turns = HashMap::<_, usize>::new();
            let mut ranked = Vec::from_iter(ends.map(|entry| {
                let turn = turns.entry(&entry.test.answer).or_default();
                *turn += 1;
                (*turn, entry)
            }));
            ranked.sort_by_key(|it| it.0);
            let mut picked = Vec::from_iter(ranked.into_iter().map(|it| it.1).take(PANEL));
            let wanting = if fails { 2usize.saturating_sub(picked.len()) } else { 0 };
            picked.extend(costly.into_iter().take(wanting));
            picked
        };
        (pick(true), pick(false))
    }

    /// For each statement that a failing test runs, how much more the failing ones run it than the
    /// passing ones (Ochiai's measure), as a share of the most. `None` if nothing is known of what runs.
    pub fn suspicion(&self) -> Option<HashMap<usize, f32>> {
        let mut counts = HashMap::<usize, [f32; 2]>::new();
        for entry in &self.entries {
            for &statement in entry.hits.each.keys() {
                counts.entry(statement).or_default()[usize::from(entry.fails)] += 1.0;
            }
        }
        counts.retain(|_, [_, failing]| *failing > 0.0);
        let measure = |&[passing, failing]: &[f32; 2]| failing / (passing + failing).sqrt();
        let most = counts.values().map(measure).reduce(f32::max)?;
        Some(counts.iter().map(|(&index, counts)| (index, measure(counts) / most)).collect())
    }
}

fn usual_time<'a>(entries: impl Iterator<Item = &'a Entry>) -> Duration {
    let mut times = Vec::from_iter(entries.map(|it| it.time));
    times.sort();
    times.get(times.len().saturating_sub(1) / 2).copied().unwrap_or(NOISE)
}

/// The benches that run the probed source. A second native build would cost more than it saves.
fn probing<'l, 'a>(lab: &'l mut Lab<'a>, language: Language) -> &'l mut [Box<dyn Bench + 'a>] {
    let count = if language.is_native() { 1 } else { lab.benches.len() };
    &mut lab.benches[..count]
}
