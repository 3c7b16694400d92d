//! The numbers that were chosen and not derived, with their reasons.

use std::time::Duration;

use turnwise_runner::Limits;

/// A megabyte, as judges count it.
pub const MB: u64 = 1 << 20;

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// What a verdict rests on.
pub mod verdict {
    use super::*;

    /// This machine is not the judge's. From this share of a limit a pass gets a warning, from the
    /// whole limit it is inconclusive, and from `FAIL_FROM` it is a failure.
    pub const WARN_FROM: f64 = 0.75;
    pub const FAIL_FROM: f64 = 1.5;
    /// Where a judge's allowance is only guessed, less memory than this never fails.
    pub const SURELY_TOO_MUCH: u64 = 512 * MB;
    /// A size counts as reached at this share, as a validator may refuse the very last value.
    pub const REACHED: f64 = 0.9;
    /// So many of the simplest inputs come before any that may be slow.
    pub const TINIEST: usize = 300;
    /// A pass needs this many inputs. A solution that takes a second a run still gets there.
    pub const FAIR_INPUTS: u64 = 20;
    /// A pass needs this many answers. A factorial brute force on one number gives little more.
    pub const FAIR_ANSWERS: u64 = 5;
    /// With a fixed number of cases, a search this long has had every chance to reach the limits.
    pub const THOROUGH_CASES: u64 = 500;
}

/// How time is shared out. `budget.rs` derives every deadline from these.
pub mod budget {
    use super::*;

    pub const DEFAULT: Duration = ms(10_000);
    /// The steps around the search grow with the budget up to this one, which is also theirs with
    /// `--cases`. Only a very slow solution runs into it.
    pub const LONGEST: Duration = ms(120_000);
    /// What any one step gets of the time, where others come after it.
    pub const SHARE: f64 = 0.25;
    /// The turns in a budget: enough that a time-out is met early.
    pub const TURNS: u32 = 25;
    /// To get what a pass needs, a search may go this share past the budget, and then shrinking as far
    /// again. That keeps the default's wait under 15 s.
    pub const GRACE: f64 = 0.15;
    /// A short budget may take as long as the default to get there, up to so many times itself.
    pub const OVERRUN: u32 = 10;
    /// A fix's budget, and the fewest cases that it gets with `--cases`.
    pub const FIX: Duration = ms(3500);
    pub const FIX_CASES: u64 = 2000;
    /// A class's solutions share three default budgets. Each gets at least this, in which Python runs
    /// a thousand small inputs.
    pub const LEAST_IN_CLASS: Duration = ms(1000);
    pub const CLASS: Duration = ms(30_000);
    /// How many inputs a step after the search runs in vain before it gives up, and how many it may
    /// look at to find those that are worth a run.
    pub const STEP_RUNS: usize = 1000;
    pub const STEP_LOOKS: usize = 6000;
}

/// The classes of inputs, the smallest first.
pub mod size {
    use super::*;

    /// Every size up to this one is in every sweep.
    pub const TINY_SIZE: u64 = 12;
    /// Sizes above this are large, and share their time.
    pub const SMALL_SIZE: u64 = 128;
    /// Any reference must cope with so many atoms, none of them above the second figure.
    pub const TINY_ATOMS: u64 = 20;
    pub const TINY_MAGNITUDE: u64 = 100;
    /// A failure that needs more atoms comes of the input's bulk, and not of any one value.
    pub const BULK_ATOMS: u64 = 200;
    /// A longer input is too long to read or to mutate, and costs more than the start of a run.
    pub const HUGE_BYTES: usize = 3000;
    /// An input with more atoms is made again at smaller sizes before it is edited. One with more than
    /// the second figure takes too long to edit at all.
    pub const RESIZED_ATOMS: u64 = 50_000;
    pub const EDITABLE_ATOMS: u64 = 500_000;
    /// A judge's input is seldom longer than this.
    pub const LIKELY_BYTES: u64 = 2 * MB;
    /// An input of this length counts as reaching the limits.
    pub const LONGEST_INPUT: u64 = 64 * MB;
}

/// One run. The times are in rising order.
pub mod run {
    use super::*;

    /// What Python needs to read a number. Every short wait is longer by this for each in the input.
    pub const READING: Duration = Duration::from_micros(1);
    /// A shorter time is mostly noise, and a warm run's shows as zero.
    pub const UNSEEN_TIME: Duration = ms(20);
    /// A program that takes longer on an input is slow there: that run costs as much as a hundred others.
    pub const QUICK: Duration = ms(50);
    /// Growth is measured on runs of about this length, and an input like one that has ended gets as
    /// long at least.
    pub const BRIEF: Duration = ms(200);
    /// So many times are the calls that a reference refuses taken out of an input. C++ tells one each time.
    pub const SURVEYS: usize = 16;
    /// A reference that draws one of two answers gives the same so many times once in a million.
    pub const DRAWS: u64 = 20;
    /// A longer run is a suspect at once, so that the limit is not waited out again and again.
    pub const PATIENCE: Duration = ms(1000);
    /// The least that a reference gets for an input, until it fails. A real solution usually needs less.
    pub const FULL_TIME: Duration = ms(2000);
    /// A run that may last longer than this is never made twice, and its input is shown meanwhile.
    pub const LONG_WAIT: Duration = ms(3000);
    /// What any helper is held to. Its output limit is also a solution's, where no answer is known.
    pub const HELPER: Limits = Limits { time: ms(10_000), memory: 2048 * MB, output: 256 * MB };
    /// A validator that makes an input writes its trace as well as its text.
    pub const TRACING: Limits = Limits { memory: 4096 * MB, output: 500 * MB, ..HELPER };
    /// A run that takes so many times as long as another is far slower.
    pub const FAR_SLOWER: u32 = 4;
    /// A warm run's limits are raised by this factor, so that a run which breaks them will also
    /// break the real limits in a new process.
    pub const WARM_MARGIN: f64 = 1.15;
    /// A warm failure that passes in a new process is repeated so often.
    pub const REPEATS: u32 = 12;
    /// Output may be this much longer than twice the answer.
    pub const SPARE_OUTPUT: u64 = MB;
    /// Under a tolerance, a number may be printed with this many more digits.
    pub const SPARE_DIGITS: u64 = 64;
    /// Each worker may hold a JVM and a huge input.
    pub const MOST_WORKERS: usize = 16;
    /// The answers that are kept for later stages and solutions, in bytes.
    pub const KEPT_BYTES: usize = 32 << 20;

    /// How long to wait on an input like one that took this long.
    pub fn wait_after(took: Duration) -> Duration {
        BRIEF.max(FAR_SLOWER * took)
    }
}

/// Someone else's problem.
pub mod borrowed {
    use super::*;

    /// An input that takes a reference this share of a limit may be past what the judge gives, so it
    /// fails no solution on that limit.
    pub const STRAINED: f64 = 0.5;
    /// A reference's memory limit is raised to this, as smaller figures are mostly measuring noise.
    pub const LEAST_MEMORY: u64 = 16 * MB;
    /// A program's infinity is more than this. A smaller constant is more often a limit.
    pub const LEAST_INFINITY: u64 = 2_000_000;
    /// The limit that a validator has for a number of test cases where the statement gives none.
    pub const UNSTATED_CASES: i64 = 100_000;
    /// A judge's input then seldom has more cases than this.
    pub const LIKELY_CASES: i64 = 100;
    /// How many of its examples a validator is learnt from.
    pub const EXAMPLES: usize = 12;
    /// How many of its faults a report tells.
    pub const FAULTS: usize = 3;
}

/// Which inputs are tried.
pub mod search {
    /// How many of the simplest inputs there are to try.
    pub const SIMPLEST: usize = 800;
    /// The small inputs in a batch. Workers idle at its end, and mutation needs many generations.
    pub const BATCH: usize = 300;
    /// A space of up to this many inputs is gone through. Python does it in about 10 s.
    pub const SMALL_SPACE: u64 = 100_000;
    /// After so many inputs in a row that are invalid or not new, no more are expected: among the
    /// small ones, and in each costlier stream.
    pub const SMALL_RUN_DRY: usize = 20_000;
    pub const COSTLY_RUN_DRY: usize = 150;
    /// The kinds of answer that are told apart, and the inputs kept for each.
    pub const KINDS: usize = 256;
    pub const INPUTS_PER_KIND: usize = 8;
    /// How many words in answers get a class of their own, beside the two programs' string literals.
    pub const KIND_WORDS: usize = 16;
    /// Worst cases are ranked on at least this part of the full length, or quadratic time would not
    /// stand out.
    pub const SCREENING_PARTS: u64 = 32;
    /// Worst cases in a generation.
    pub const GENERATION: usize = 8;
    /// A worst case is run at full size if it is this much worse than the last that was.
    pub const WORSE: f64 = 1.25;
    /// Far from the limits, the climb ends after so many generations with no gain.
    pub const STALLED: u32 = 3;
    /// Growth by a higher power of the size than this is taken to be exponential.
    pub const HIGHEST_POWER: f64 = 5.0;
}

/// Stored tests that are run with no search.
pub mod stored {
    use super::*;

    /// The first tests are run in new processes. For so few, a host is not worth starting.
    pub const FRESH: usize = 8;
    /// A warm run's memory is only sampled. One too brief to be sampled cannot fill this much.
    pub const ROOMY: u64 = 100 * MB;
}

/// Running other builds.
pub mod audit {
    use super::*;

    /// How many small inputs the checked build runs.
    pub const CHECKED: usize = 150;
    /// How many of the largest inputs both run: so many with a known answer, and so many without.
    pub const LARGE: usize = 4;
    /// A sanitizer holds back 256 MB of freed memory, and keeps a shadow of the rest.
    pub const CHECKED_MEMORY: u64 = 512 * MB;
    pub const MOST_LINES: usize = 3;
}

/// Naming a mistake.
pub mod naming {
    /// How many inputs are run whatever the candidates predict.
    pub const PLAIN_RUNS: u32 = 100;
    /// Inputs stay below this size, as the models are plain and slow.
    pub const MAX_SIZE: u64 = 150;
    /// How much evidence a model needs, and how much is sought. A predicted failure counts 1.
    pub const EVIDENCE_NEEDED: u32 = 8;
    pub const EVIDENCE_SOUGHT: u32 = 60;
    /// What a time-out counts, as each takes a second, and a long output, which cannot fit by chance.
    pub const STRONG: u32 = 3;
    pub const LONG_OUTPUT: usize = 8;
    /// A model that predicts no output must also predict passes, or any crashing program would fit.
    pub const PASSES_NEEDED: u32 = 3;
}
