//! A variant must do what its edit does when that is built alone.

use std::time::Duration;

use turnwise_runner::{Canceller, Choice, Limits, Loaded, Source, VariantRunner, require};
use turnwise_shape::Case;
use turnwise_syntax::{Language, Tree};
use turnwise_text::Message;

use super::{Batch, batches};
use crate::edits::{self, Hints, Round};
use crate::lab::{Attempt, Bench, Step, Test, Wish};
use crate::program::Program;

/// It has each kind of site, and no edit of it reads past an array.
const BODY: &str = "int n = 5, steps[] = {1, -1}, sum = steps[0] - steps[1];
    long half = n / 2;
    for (int i = 1; i <= n; i++) {
        int odd = i % 2;
        if (odd == 1 && i > half) sum += i * i; // a comment
        else if (i == 2) continue;
        else {
            sum -= half;
            half = odd > 0 ? half : half + 1;
        }
    }
    do n--; while (n > 2);
    switch (n) {
        case 2: sum++; break;
        default: sum--;
    }
    PRINT(sum * 100 + half);";

/// Gives a run's output in place of its errors.
struct Printing(VariantRunner);

impl Bench for Printing {
    fn make(&mut self, _: Wish) -> Step<Option<Test>> {
        Ok(None)
    }

    fn findings(&mut self) -> Vec<(usize, Message)> {
        Vec::new()
    }

    fn load(&mut self, source: &str) -> Step<Loaded> {
        Ok(self.0.load(source, &Canceller::default()).unwrap())
    }

    fn run(&mut self, choice: Choice, _: &Test, time: Duration) -> Step<Attempt> {
        let limits = Limits { time, memory: 1 << 30, output: 1 << 20 };
        let run = self.0.run(choice, b"", &limits, &Canceller::default()).unwrap();
        let errors = String::from_utf8(run.stdout).unwrap();
        Ok(Attempt { is_right: true, ending: run.ending, errors, elapsed: run.time })
    }
}

fn variants_do_as_their_edits(language: Language, code: String, step: usize) {
    let built = turnwise_runner::Program::build(&Source::Text {
        language: language.name().into(),
        code: code.clone(),
    });
    let mut bench = Printing(built.unwrap().variant_runner().unwrap());
    let tree = Tree::parse(language, &code).unwrap();
    let program = Program::new(&tree, None);
    let edits = edits::at(&program, tree.root().descendants(), Round::Slips, &Hints::default());
    let test = Test { case: Case::shapeless(String::new()).into(), answer: None };
    let mut outputs = |batches: Vec<Batch>| {
        let mut outputs = Vec::new();
        for batch in batches {
            let mut visit = |bench: &mut dyn Bench, index: usize, variant| {
                let choice = Choice { variant, ..Choice::default() };
                let attempt = index
                    .is_multiple_of(step)
                    .then(|| bench.run(choice, &test, Duration::from_millis(100)));
                outputs.extend(attempt.transpose()?.map(|it| (index, it.errors)));
                Ok(())
            };
            batch.each(&mut bench, (&program, &edits), &|_| Ok(true), &mut visit).unwrap();
        }
        outputs
    };
    let together = outputs(batches(&program, &edits, 1, Duration::from_micros(1)));
    let apart = outputs((0..edits.len()).step_by(step).map(Batch::Apart).collect());
    let mut compared = 0;
    for (index, output) in apart.iter().filter(|it| !it.1.is_empty()) {
        // An optimiser may do anything with an overflow or an unset variable, which only C allows.
        let other = together
            .iter()
            .find(|it| it.0 == *index && !it.1.is_empty())
            .filter(|_| output.len() < 7);
        other.inspect(|other| assert_eq!(&other.1, output, "{}", edits[*index].applied_to(&code)));
        compared += usize::from(other.is_some());
    }
    assert!(compared >= 20 && compared * 4 >= apart.len() * 3, "{compared} of {}", apart.len());
}

#[test]
#[ignore = "slow"]
fn java_variants_do_as_their_edits() {
    require!("java");
    let body = BODY.replace("PRINT", "System.out.print");
    variants_do_as_their_edits(
        Language::Java,
        format!("class Main {{ public static void main(String[] z) {{ {body} }} }}"),
        7,
    );
}

#[test]
#[ignore = "slow"]
fn c_variants_do_as_their_edits() {
    require!("c");
    let code = format!(
        "#include <stdio.h>\n#define PRINT(x) printf(\"%lld\", (long long)(x))\nint main(void) {{ {BODY} }}"
    );
    variants_do_as_their_edits(Language::C, code, 19);
}
