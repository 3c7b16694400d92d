//! The quick part of the benchmark's mutants.

#[macro_use]
extern crate turnwise_testing;

use turnwise_testing::main;

#[path = "../benches/suite/mutants/mutant.rs"]
mod mutant;

use turnwise_judge::Effort;

#[test]
#[ignore = "slow"]
fn mistakes_with_no_model_are_found_at_their_smallest_and_get_no_name() {
    turnwise_runner::require!("cpp");
    for mutant in mutant::all().iter().filter(|mutant| mutant.quick) {
        assert_eq!(mutant.check(1, Effort::Cases(5000)), mutant::Outcome::Smallest, "{mutant}");
    }
}
