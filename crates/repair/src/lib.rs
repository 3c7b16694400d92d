//! Points at the faulty line of a solution, and searches for a fix.
//!
//! ```text
//! gather tests ─> screen slips ─> force places ─> screen rewrites ─> a second edit
//!                      └───────────────┬─────────────────┴────────────────┘
//!                                   finals ─> verify ─> Fix
//! ```
//!
//! It goes by behaviour alone, and never sees a reference's source. It starts no program either: the
//! judge runs edited sources for it through a [`Bench`], and tests a fix as a [`Verifier`].

#[cfg(test)]
#[macro_use]
extern crate turnwise_testing;

#[cfg(test)]
use turnwise_testing::main;

mod build;
mod change;
mod corpus;
mod diagnose;
mod edits;
mod finding;
mod forcing;
mod lab;
mod locate;
mod program;
mod screen;
mod search;
mod second;
#[cfg(test)]
mod tests;
mod tuning;

pub use diagnose::{Subject, diagnose};
pub use finding::{Diagnosis, Fix, Hunk, Line};
pub use lab::{Attempt, Bench, Lab, Stopped, Test, Verified, Verifier, Wish};
pub use tuning::time::WHOLE as TIME;

turnwise_text::catalogue!("../locales/repair");
