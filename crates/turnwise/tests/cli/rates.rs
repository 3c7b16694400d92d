//! Floors under the rates of finding, locating and fixing. One miss can be chance, and two fail.

use turnwise_runner::require;

use crate::program::turnwise;
use crate::solutions::CATALOGUE;

/// A problem, one of its wrong solutions, and the lines at fault.
const WRONG: [(&str, &str, &[u64]); 11] = [
    ("balloons", "extra-output.py", &[11]),
    ("balloons", "first-digit.java", &[19]),
    ("balloons", "left-right-swapped.2.py", &[12, 14]),
    ("balloons", "negative-remainder.cpp", &[21]),
    ("boj-2138", "unnamed-zero-is-false.py", &[17]),
    ("clocks", "turns-anticlockwise.java", &[21]),
    ("clocks", "unnamed-shallow-copy.py", &[15]),
    ("gears", "compares-after-turning.cpp", &[13, 15]),
    ("gears", "directions-swapped.cpp", &[8]),
    ("gears", "gear-number-as-index.java", &[25]),
    ("gears", "unnamed-skips-a-gear.py", &[15]),
];

#[test]
#[ignore = "slow"]
fn all_are_found_and_all_but_one_get_their_line_and_a_fix() {
    require!("py", "java", "cpp");
    let (mut misplaced, mut unfixed) = (Vec::new(), Vec::new());
    for (problem, name, lines) in WRONG {
        let path = format!("{CATALOGUE}/{}/solutions/wrong/{name}", problem.replace('-', "_"));
        // The large budget is for a busy machine. Each stage ends when it is done.
        let options = ["--json", "--seed=1", "--budget=60", "--reveal=fix"];
        let report = turnwise(&[&["check", problem, &path], &options[..]].concat(), "").json();
        assert!(report["input"].is_string(), "{name}: {report:#}");
        let is_located = lines.iter().any(|&it| report["lines"][0]["line"] == it);
        misplaced.extend((!is_located).then_some(name));
        unfixed.extend(report["fix"].is_null().then_some(name));
    }
    assert!(misplaced.len() <= 1 && unfixed.len() <= 1, "{misplaced:?}, {unfixed:?}");
}
