//! Every number that was chosen and not derived, with its reason.

use std::time::Duration;

/// A longer source, or a deeper one, is no learner's. It is not edited.
pub const LONGEST_SOURCE: usize = 512 << 10;
pub const DEEPEST_SOURCE: usize = 300;
pub const MOST_LINES: usize = 3;

pub mod time {
    use super::Duration;

    /// How long a diagnosis may take. The judge stops it then.
    pub const WHOLE: Duration = Duration::from_millis(9600);
    /// The budget of the search, since a fix that is found later cannot be tested well enough. A round
    /// of edits may take half of what is left of it.
    pub const BUDGET: Duration = Duration::from_secs(8);
    /// The time for each step that cannot find the fix by itself, such as gathering tests.
    pub const GLANCE: Duration = Duration::from_millis(900);
}

pub mod tests {
    use super::Duration;

    /// How many small inputs are made. About as many more are made by changing those that fail.
    pub const FRESH: usize = 480;
    /// With `--cases`, the number of tests is divided by this and their time multiplied, so that
    /// the clock seldom decides which are made.
    pub const REPEATABLE: usize = 3;
    /// A longer input is not changed to make more.
    pub const MUTABLE_BYTES: usize = 5000;
    /// An edit that mends a test runs on so many that fail, and as many that pass.
    pub const PANEL: usize = 18;
    /// How long the solution gets on a new test, and on the counterexample.
    pub const NEW_TEST_TIME: Duration = Duration::from_millis(40);
    pub const COUNTEREXAMPLE_TIME: Duration = Duration::from_secs(2);
    /// A run that takes so many times as long as another is of a different kind.
    pub const SLOWDOWN: u32 = 6;
    /// Shorter times cannot be told apart.
    pub const NOISE: Duration = Duration::from_millis(2);
}

pub mod edits {
    /// How many names or terms fill a hole, and what each step down the list costs.
    pub const MOST_FILLERS: usize = 10;
    pub const FURTHER: f32 = 0.06;
    /// A statement with more nodes is a table of values, and is not edited.
    pub const LARGEST_STATEMENT: usize = 1500;
    /// Edits up to this cost are also made wherever they fit.
    pub const MOST_REPEATED_COST: f32 = 2.1;
    /// What it costs to edit how a value is read, or which variable first takes it.
    pub const ODD_PLACE: f32 = 0.5;
    /// What each reason to doubt an edit adds to its cost.
    pub const DOUBT: f32 = 1.0;
    /// A number in an input above this may be what makes it fail.
    pub const LARGE_VALUE: u64 = 40_000;
    /// How many lines are rewritten.
    pub const SUSPECTS: usize = 8;
}

pub mod second {
    /// So many first edits are tried, each on a line of its own.
    pub const FIRSTS: usize = 3;
    /// A unit of one's cost weighs as much as this share of the tests.
    pub const COST: f32 = 0.2;
}

pub mod batches {
    /// The text of the edits in one build. A Java method holds 64 KB of code, and a C++ build takes
    /// about as long to start as these add.
    pub const BYTES: usize = 30_000;
    /// So many edits are worth a build however slowly they run, and are few enough to be optimised.
    pub const FEW: usize = 30;
    /// For each shared build, so many edits may get one of their own. C++ is slower to compile.
    pub const ALONE: usize = 4;
    pub const CPP_ALONE: usize = 1;
    /// How often a batch is compiled again, without what was refused or in two parts.
    pub const RETRIES: u32 = 6;
}

pub mod forcing {
    /// The failing tests that are forced, and the first and last evaluations of each place.
    pub const TESTS: usize = 6;
    pub const EVALUATIONS: u32 = 6;
    /// What is added to a value. Tiny inputs have tiny values.
    pub const NUDGES: [i32; 6] = [1, -1, 2, -2, 9, -9];
}

/// What evidence is worth, where an edit that mends every failing test and breaks none has 1.
pub mod evidence {
    /// Nothing is said of a line below this score.
    pub const LEAST_SCORE: f32 = 0.17;
    /// The share of an edit's score that each unit of its cost takes away.
    pub const COST: f32 = 0.06;
    /// Each further piece of evidence for a line weighs this share of the one before.
    pub const FURTHER: f32 = 0.25;
    /// The most that forcing gives.
    pub const FORCED_CONDITION: f32 = 0.5;
    pub const FORCED_VALUE: f32 = 0.3;
    /// The share of the time that makes a statement or a loop the slow one.
    pub const HOT: f64 = 0.4;
}
