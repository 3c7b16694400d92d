//! Versions of the languages, and what a source needs of them. Nothing here runs a tool.

pub mod features;
mod number;
pub mod recursion;

pub use number::Version;
