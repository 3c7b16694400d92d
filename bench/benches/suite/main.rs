//! Times turnwise beside its peers: `cargo bench -p turnwise-bench [-- FILTER...]`.
//!
//! A job runs if its name contains every filter. The method is in `docs/performance.md`.

mod catalogue;
mod check;
mod daily;
mod dials;
mod functions;
mod harness;
mod mutants;
mod page;
mod peer;
mod process;
mod solve;

use harness::Bench;

fn main() {
    process::serve_if_asked();
    let bench = Bench::start();
    solve::run(&bench);
    dials::run(&bench);
    check::run(&bench);
    functions::run(&bench);
    daily::run(&bench);
    page::run(&bench);
    catalogue::run(&bench);
    mutants::run(&bench);
}
