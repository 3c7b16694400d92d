//! Which lines to name, and what to say of each.

pub mod crash;
pub mod evidence;
pub mod hot;
pub mod printing;
