//! Each model against an input that is known to break real programs with its mistake.

use crate::{Prediction, Problem, Sizes};

/// `/` stands for a line break, and `Z` for a gear of north poles.
const EXPOSING: &[(&str, &str, &str, &str)] = &[
    ("balloons", "first-digit", "10/1 -10 1 1 1 1 1 1 1 1", "1 2 9 10 3 4 5 6 7 8"),
    ("balloons", "moves-after-last-pop", "2/-1 -2", "1 2"),
    ("balloons", "found-by-note", "2/1 1", "1 2"),
    ("balloons", "counts-popped", "4/-2 1 -3 1", "1 3 2 4"),
    ("balloons", "negative-remainder", "3/-2 -3 1", "1 2 3"),
    ("balloons", "wraps-with-abs", "3/1 2 3", "1 2 3"),
    ("balloons", "iterator-on-end", "3/3 1 1", "1 2 3"),
    ("balloons", "one-short-left", "3/-1 1 1", "1 3 2"),
    ("balloons", "left-right-swapped", "4/-1 1 1 1", "1 4 2 3"),
    ("balloons", "crash-on-full-lap", "2/2 1", "1 2"),
    ("gears", "lone-gear-stays", "10000000/Z/Z/Z/1/1 1", "0"),
    ("gears", "compares-after-turning", "10000000/00000100/Z/Z/1/2 1", "1"),
    ("gears", "aliased-copy", "10000000/00100100/Z/Z/1/3 -1", "1"),
    ("gears", "only-direct-neighbours", "10100000/00100000/Z/Z/1/3 1", "0"),
    ("gears", "no-alternation", "01100000/00100000/Z/Z/1/3 1", "0"),
    ("gears", "one-branch-reversed", "Z/00000001/00000010/Z/1/3 -1", "2"),
    ("gears", "stale-directions", "01000000/Z/Z/Z/2/1 -1/2 1", "1"),
    ("gears", "shift-overwrites-tooth", "10000000/Z/Z/Z/2/1 1/1 1", "0"),
    ("gears", "teeth-1-and-5", "01000000/Z/Z/Z/1/2 1", "0"),
    ("gears", "score-without-weights", "Z/10000000/Z/Z/1/1 1", "2"),
    ("gears", "turns-never-applied", "Z/Z/Z/01000000/1/4 -1", "8"),
    ("gears", "gear-number-as-index", "Z/Z/Z/Z/1/4 1", "0"),
    ("clocks", "endless-recursion", "3 3 3/0 0 0/0 0 0", "2"),
    ("clocks", "wrong-move-row", "0 0 0/0 0 0/3 3 3", "8"),
    (
        "clocks",
        "slow-brute-force",
        "3 0 3/0 1 0/3 0 3",
        "1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 8 8 9 9 9",
    ),
];

#[test]
fn what_breaks_real_programs_breaks_their_model() {
    let escapes = |&&(problem, id, input, answer): &&(&str, &str, &str, &str)| {
        let (problem, answer) = (Problem::named(problem).unwrap(), format!("{answer}\n"));
        let input = input.replace('/', "\n").replace('Z', "00000000");
        let task = || problem.read(input.as_str().into(), Sizes::Judge).unwrap();
        assert_eq!(task().answer(), answer, "{id}");
        let unbroken = [Prediction::Anything, Prediction::Output(answer)];
        let mut variants = problem.models().filter(|model| model.id() == id);
        variants.all(|model| unbroken.contains(&task().predict(model)))
    };
    assert_eq!(EXPOSING.iter().find(escapes), None);
}
