//! The search, on a scripted machine.

mod evidence;
mod fixes;
mod script;
mod time;
