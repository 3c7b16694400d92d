//! A small language that says what a valid input is.
//!
//! ```
//! use turnwise_shape::Shape;
//!
//! let shape = Shape::parse("n: 1..1000; notes[n]: -n..n except 0")?;
//! assert_eq!(shape.read("3\n1 -3 2\n")?.numbers("notes"), [1, -3, 2]);
//!
//! let error = shape.read("3\n1 4 2\n").unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "2:3: notes[2] is out of range; expected a whole number from -3 to 3, except 0",
//! );
//! # Ok::<(), turnwise_text::Diagnostic>(())
//! ```

mod describe;
mod expr;
mod graph;
mod numbers;
mod parse;
mod read;
mod tree;

pub use read::{Input, Values};
pub use tree::Shape;
