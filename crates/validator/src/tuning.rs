//! The numbers that were chosen, each with its reason.
//!
//! Work is counted in runs of the validator on a small input, each about a millisecond. No clock is
//! read, so a validator gives the same shape on a busy machine as on an idle one.

/// Writing so many numbers and letters takes as long as starting a run.
pub const ATOMS_A_RUN: u64 = 20_000;
/// So do this many of the validator's own rounds and checks.
pub const TURNS_A_RUN: u64 = 500_000;
/// The work for each stage of learning. Most validators need a tenth of it.
pub const STAGE_WORK: u64 = 1200;
/// The work for one hard task, such as the rule for a check, so that some is left for the others.
pub const TASK_WORK: u64 = 400;
/// The work for saving one refused input during a search.
pub const REPAIR_WORK: u64 = 30;
/// Learning stops after so many runs that hang, since each takes seconds.
pub const MOST_HANGS: u64 = 3;

/// An input with up to this many numbers and letters is cheap enough to try every rule on.
pub const SMALL_ATOMS: u64 = 4000;
/// An input of this length shows what goes wrong only with many values, such as a repeated one.
pub const LARGE_BYTES: u64 = 100_000;
/// A token takes about this much, so an input of so many bytes for each unit of a limit passes it.
pub const BYTES_A_TOKEN: u64 = 9;
/// No trial is longer. It takes about a second, and passes any limit up to a million.
pub const LONGEST_TRIAL: u64 = 10_000_000;
/// The most numbers and letters that a validator is asked to write, for the memory that it takes.
pub const MOST_ATOMS: u64 = 250_000_000;
/// A run that reads this many more values than were wished for is in a loop that does not end.
pub const SPARE_READS: u64 = 2000;
/// The first run has no wishes, and may read this much, in case the smallest input is large.
pub const FIRST_READS: u64 = 300_000;

/// A word or a loop that nothing limits goes this far.
pub const UNLIMITED: i64 = 1000;
/// A number in a check may be the limit of a size if it is in this range. Tiny inputs pass any hard
/// check by chance, and no judge's input is longer.
pub const PLAUSIBLE_LIMITS: std::ops::RangeInclusive<i64> = 8..=5_000_000;
/// With no more possible inputs than this, trying them all is better than any rule.
pub const FEW_INPUTS: u64 = 300;

/// The sizes of the small trials. Sizes that differ show which value a count follows.
pub const TRIAL_SIZES: [u64; 9] = [1, 2, 3, 4, 5, 7, 9, 12, 20];
/// A formula is fitted to so many observations, and to any later one that it gets wrong.
pub const OBSERVATIONS: usize = 16;
/// A rule is tried on so many failed trials, which a wrong one seldom all passes.
pub const EVIDENCE: usize = 6;
/// So many valid inputs are kept, and held against each rule.
pub const EXAMPLES: usize = 20;
/// A check is seldom about more reads than this.
pub const SUSPECTS: usize = 6;
/// A node with up to this many values has each of them tried.
pub const FEW_VALUES: i64 = 12;
/// A rule that is not enough alone must remove this share of the failures. Less may be chance.
pub const PARTIAL_GAIN: f64 = 0.2;
/// A guessed rule that leaves a node less than this share of its values is taken to be too strict.
pub const VARIETY: f64 = 0.25;
/// Translating a check follows so many variables, since each may double its length.
pub const LOOKUPS: usize = 100;
