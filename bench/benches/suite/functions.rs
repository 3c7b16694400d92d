//! A case of a function, with its argument as an array, a list, a tree or the calls of a class.
//!
//! Each gives back what it gets, so the time is that of passing it both ways.

use std::fs;
use std::time::Duration;

use crate::harness::{Bench, Row, medians};

/// Each kind's name and shape, after `n`.
const KINDS: [(&str, &str); 4] = [
    ("an array", "a[n]: 1..1000"),
    ("a list", "a[n]: 1..1000 as linked list"),
    ("a tree", "a[n]: 1..1000 as binary tree"),
    ("a class", "repeat n { same a: 1..1000 }"),
];
/// The sizes, and how many cases of them are timed.
const SIZES: [(&str, u32); 2] = [("1..100", 2000), ("10000..10000", 100)];
/// At most twice the time of an array.
const TARGET: f64 = 0.5;

struct Language {
    name: &'static str,
    extension: &'static str,
    /// With `CLASS` and `TYPE` to fill in.
    code: &'static str,
    /// For each kind.
    types: [&'static str; 4],
}

const LANGUAGES: [Language; 4] = [
    Language {
        name: "Python",
        extension: "py",
        code: "class CLASS:\n  def same(self, a: TYPE) -> TYPE: return a",
        types: ["List[int]", "ListNode", "TreeNode", "int"],
    },
    Language {
        name: "Java",
        extension: "java",
        code: "class CLASS { public TYPE same(TYPE a) { return a; } }",
        types: ["int[]", "ListNode", "TreeNode", "int"],
    },
    Language {
        name: "C++",
        extension: "cpp",
        code: "class CLASS { public: TYPE same(TYPE a) { return a; } };",
        types: ["vector<int>", "ListNode*", "TreeNode*", "int"],
    },
    Language {
        name: "JavaScript",
        extension: "js",
        code: "class CLASS { same(a) { return a } }",
        types: [""; 4],
    },
];

pub fn run(bench: &Bench) {
    for (language, (size, cases)) in LANGUAGES.iter().flat_map(|it| SIZES.map(|size| (it, size))) {
        let job = |kind| {
            format!("stress, a function against itself, {}, n = {size}, {kind}", language.name)
        };
        let timer = |place: usize| {
            let (kind, shape) = KINDS[place];
            let class = if kind == "a class" { "Echo" } else { "Solution" };
            let file = bench.scratch.join(format!("same{place}.{}", language.extension));
            let code = language.code.replace("CLASS", class).replace("TYPE", language.types[place]);
            fs::write(&file, code).expect("the scratch folder is writable");
            let shape = format!("n: {size}; {shape}");
            let stress = bench
                .turnwise(&["stress", "--seed=1", "--input", &shape, "--against"])
                .args(&[&file, &file]);
            // The first cases also start the other builds, and the calls in one process.
            let [few, many] =
                [cases, 2 * cases].map(|it| stress.clone().args(&["--cases", &it.to_string()]));
            few.output();
            move || -> Duration { many.time().saturating_sub(few.time()) / cases }
        };
        if KINDS.iter().any(|it| bench.wants(&job(it.0))) {
            let mut timers = [0, 1, 2, 3].map(timer);
            let times = medians(timers.each_mut().map(|it| it as &mut dyn FnMut() -> Duration));
            for ((kind, _), ours) in KINDS.into_iter().zip(times).skip(1) {
                let (peer, target) = (Some((KINDS[0].0, times[0])), Some(TARGET));
                Row { job: &job(kind), ours, peer, target, peak_memory: None }.print();
            }
        }
    }
}
