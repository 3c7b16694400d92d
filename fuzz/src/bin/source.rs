//! A solution's source, in each language. It is edited, and a bench that runs nothing answers at random.
#![no_main]

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use turnwise_repair::{Attempt, Bench, Lab, Stopped, Subject, Test, Wish, diagnose};
use turnwise_runner::{Choice, Ending, Loaded};
use turnwise_shape::Case;
use turnwise_text::Message;

struct Pretence<'a> {
    /// Stands for the time.
    runs: &'a AtomicU64,
    is_probed: bool,
}

fn test(text: String) -> Test {
    Test { case: Case::shapeless(text).into(), answer: Some(b"Yes".as_slice().into()) }
}

impl Bench for Pretence<'_> {
    fn make(&mut self, wish: Wish) -> Result<Option<Test>, Stopped> {
        Ok(if let Wish::Small(index @ ..8) = wish { Some(test(index.to_string())) } else { None })
    }

    fn findings(&mut self) -> Vec<(usize, Message)> {
        Vec::new()
    }

    fn load(&mut self, source: &str) -> Result<Loaded, Stopped> {
        self.is_probed = source.contains("hit(");
        Ok(if source.len().is_multiple_of(7) { Loaded::Refused(vec![3]) } else { Loaded::Ready })
    }

    fn run(&mut self, choice: Choice, test: &Test, _: Duration) -> Result<Attempt, Stopped> {
        let count = self.runs.fetch_add(1, Ordering::Relaxed);
        let hits = (0..200)
            .filter(|_| self.is_probed)
            .map(|it| format!("turnwise-hit {it} {it} {count}\n"));
        let is_right = !test.case.text.is_empty()
            || (choice.variant > 0 || !self.is_probed) && count.is_multiple_of(61);
        let errors = hits.collect::<String>() + "turnwise-value 1 5\nturnwise-last 1\n";
        Ok(Attempt {
            is_right,
            ending: Ending::Failed(1),
            errors,
            elapsed: Duration::from_millis(1),
        })
    }
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    let language = match source {
        _ if source.contains("#include") => ["C++", "C"][usize::from(source.contains("stdio.h"))],
        _ if source.contains("System.") => "Java",
        _ if source.contains("console.") => "JavaScript",
        _ => "Python",
    };
    let subject = Subject {
        function: None,
        language,
        source,
        counterexample: test(String::new()),
        ending: [Ending::Finished, Ending::Failed(1), Ending::OutOfTime][source.len() % 3],
        trace: vec![1 + source.len() % 20],
        is_editable: true,
        limits: vec![100, i64::MAX],
    };
    let runs = AtomicU64::new(0);
    let clock = || Duration::from_millis(3 * runs.load(Ordering::Relaxed));
    let benches: Vec<Box<dyn Bench>> = vec![Box::new(Pretence { runs: &runs, is_probed: false })];
    let diagnosis = diagnose(
        &subject,
        &mut Lab { benches, verifier: None, is_repeatable: false, clock: &clock },
    );
    assert!(diagnosis.lines.len() <= 3 && diagnosis.fix.is_none());
});
