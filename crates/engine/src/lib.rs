//! The engines behind every turnwise puzzle. They are pure: no I/O, no global state.

#[cfg(test)]
mod testing;
