//! The program, run as its users run it. One binary, so that it is linked once.

#[macro_use]
extern crate turnwise_testing;

use turnwise_testing::main;

mod browser;
mod catalogues;
mod check;
mod class;
mod collections;
mod designs;
mod diagnosis;
mod docs;
mod explain;
mod folders;
mod functions;
mod input;
mod judges;
mod launching;
mod left_out;
#[cfg(target_os = "linux")]
mod memory;
mod nodes;
mod packages;
mod problem_files;
mod program;
mod puzzles;
mod rates;
mod references;
mod replacing;
mod shapes;
mod solutions;
mod solve;
mod stored;
mod stress;
mod ui;
mod usage;
mod watch;
