//! The engines behind every turnwise puzzle. They are pure: no I/O, no global state.

pub mod dials;
#[cfg(test)]
mod testing;
