//! The engines behind every turnwise puzzle. They are pure: no I/O, no global state.
//!
//! | Module | Question |
//! |---|---|
//! | [`gears`] | Which run of gears turns? |
//! | [`dials`] | Which presses bring every dial to its goal? |
//! | [`ring`] | In what order do items leave a ring? |
//!
//! Everything is numbered from 0. Vector instructions are chosen at run time, so a plain build
//! gets full speed.

pub mod dials;
pub mod gears;
mod prefetch;
pub mod ring;

#[cfg(test)]
mod testing;
