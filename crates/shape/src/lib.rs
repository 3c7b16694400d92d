//! A small language that says what a valid input is. One description reads and validates
//! ([`Shape::read`]), generates ([`Shape::generate`]) and shrinks ([`Shape::shrink`]).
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

mod alphabet;
mod arguments;
pub mod backend;
mod build;
mod condition;
mod decimals;
mod describe;
mod dictionary;
mod draft;
mod expr;
mod generate;
mod graph;
mod ids;
mod interrupt;
pub mod memory;
mod model;
mod mutate;
mod numbers;
mod parse;
mod read;
mod scale;
mod shrink;
mod stamp;
mod tree;

#[cfg(test)]
mod tests;

pub use arguments::{Binding, Value};
pub use build::Stream;
pub use dictionary::Dictionary;
pub use expr::{Aggregate, Expr, Operator};
pub use generate::{Recipe, Settings};
pub use interrupt::{interruptible, is_interrupted};
pub use model::{Case, Linked, Shape, Values, Weight};
pub use read::{Input, Misfit};
pub use scale::Scaled;
pub use shrink::{Edit, Stop, shrink_text};
