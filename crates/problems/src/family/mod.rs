//! What the problems over one engine share.

pub mod dials;
pub mod gears;
pub mod ring;
