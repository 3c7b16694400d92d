//! Inputs from a testlib validator.
//!
//! Built with our header, a validator writes the valid input that is nearest to some wishes, and
//! traces any input that it reads. From such runs a shape is learnt: a field for each place that
//! reads, a repeat for each loop, and a rule for each check that random values fail.
//!
//! ```text
//! source ─> the learnt shape's builder ─> wishes ─> validator ─> text and trace ─> atoms
//! ```
//!
//! So generating, mutating and shrinking are those of any shape. The learnt shape is only a guess,
//! and the validator has the last word on every input.

mod atoms;
mod blueprint;
mod driver;
mod fit;
mod fixup;
mod formula;
mod growth;
mod guesses;
mod learn;
mod refusal;
mod repair;
mod rule;
mod sketch;
mod source;
mod tuning;
mod wire;

pub use blueprint::Blueprint;
pub use source::with_marked_loops;
pub use wire::Validator;

/// The headers that a validator is to be built with, by name and content.
pub const HEADERS: [(&str, &str); 3] = [
    ("testlib.h", include_str!("../support/testlib.h")),
    ("turnwise_pattern.h", include_str!("../support/turnwise_pattern.h")),
    ("turnwise_trace.h", include_str!("../support/turnwise_trace.h")),
];
