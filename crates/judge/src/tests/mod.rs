//! The stages together, on scripted programs, with 1, 2 and 8 workers.

mod audits;
mod borrowed;
mod budget;
mod failures;
mod fixes;
mod passes;
mod script;
mod timeouts;

use crate::{Conclusion, Failure, Report, Verdict};

const LIST: &str = "n: 1..1000; a[n]: 1..10^6";

#[track_caller]
fn failure(report: Report, verdict: Verdict) -> Failure {
    assert_eq!(report.conclusion(), Conclusion::Failed(verdict), "{:?}", report.warnings);
    report.failure.unwrap()
}

/// The ids of the messages that make a report inconclusive.
fn reasons(report: &Report) -> Vec<&str> {
    let decisive = report.warnings.iter().filter(|warning| warning.is_decisive);
    decisive.map(|warning| warning.text.id()).collect()
}
