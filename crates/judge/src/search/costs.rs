//! The time and memory that the inputs which passed have used.

use std::sync::Arc;
use std::time::Duration;

use crate::Allowed;
use crate::input::Input;
use crate::limits::Resource;
use crate::tuning::run::{FAR_SLOWER, LONG_WAIT, UNSEEN_TIME};
use crate::tuning::verdict::WARN_FROM;
use crate::worker::Outcome;

pub struct Costs {
    allowed: Allowed,
    /// The least time of a fresh run, which is what starting the runtime takes.
    startup: Option<Duration>,
    /// One for each resource.
    peaks: [Peak; 2],
}

#[derive(Default)]
struct Peak {
    /// The costliest warm run that has not been measured since.
    rough: Option<Arc<Outcome>>,
    /// The costliest fresh run and then any other near the limit, each with whether it was made twice.
    exact: Vec<(Arc<Outcome>, bool)>,
}

impl Costs {
    pub fn new(allowed: Allowed) -> Self {
        Self { allowed, startup: None, peaks: Default::default() }
    }

    fn startup(&self) -> Duration {
        self.startup.unwrap_or_default()
    }

    pub fn record(&mut self, outcome: &Arc<Outcome>) {
        if outcome.run.fresh {
            self.startup = self.startup.into_iter().chain([outcome.run.time]).min();
        }
        for (peak, resource) in self.peaks.iter_mut().zip(Resource::ALL) {
            let share = |outcome: &Outcome| self.allowed.share(resource, &outcome.run);
            if !outcome.run.fresh {
                if peak.rough.as_ref().is_none_or(|rough| share(outcome) > share(rough)) {
                    peak.rough = Some(Arc::clone(outcome));
                }
                continue;
            }
            match peak.exact.iter_mut().find(|(other, _)| other.input.id == outcome.input.id) {
                // Of two measurements keep the lower, since noise can only raise one.
                Some(twin) if share(outcome) < share(&twin.0) => {
                    *twin = (Arc::clone(outcome), true);
                }
                Some(twin) => twin.1 = true,
                None => peak.exact.push((Arc::clone(outcome), false)),
            }
            peak.exact.sort_by(|a, b| share(&b.0).total_cmp(&share(&a.0)));
            let near = peak.exact.partition_point(|it| share(&it.0) >= WARN_FROM);
            peak.exact.truncate(near.max(1));
        }
    }

    /// The fresh run that used most of a resource.
    pub fn peak(&self, resource: Resource) -> Option<&Outcome> {
        self.peaks[resource as usize].exact.first().map(|(outcome, _)| &**outcome)
    }

    /// The most time that any run has spent on its input.
    pub fn slowest(&self) -> Duration {
        self.peak(Resource::Time).map_or(Duration::ZERO, |outcome| self.work(outcome))
    }

    /// Whether some run has spent so much on its input that a worse one might near a limit.
    pub fn may_near_a_limit(&self) -> bool {
        let share = |resource: Resource| Some(self.shares(self.peak(resource)?)[resource as usize]);
        Resource::ALL.into_iter().filter_map(share).any(|it| f64::from(FAR_SLOWER) * it >= 1.0)
    }

    /// The shares of the two limits that a run has spent on its input.
    pub fn shares(&self, outcome: &Outcome) -> [f64; 2] {
        let time = self.work(outcome).div_duration_f64(self.allowed.time);
        [time, self.allowed.share(Resource::Memory, &outcome.run)]
    }

    /// An input that may be near a limit, and whose cost is still rough or rests on one run.
    pub fn take_unsure(&mut self) -> Option<Input> {
        self.peaks.iter_mut().zip(Resource::ALL).find_map(|(peak, resource)| {
            let share = |outcome: &Outcome| self.allowed.share(resource, &outcome.run);
            if let Some(rough) = peak.rough.take().filter(|rough| 2.0 * share(rough) >= WARN_FROM) {
                return Some(rough.input.clone());
            }
            let (outcome, is_sure) = peak.exact.first_mut()?;
            let is_due = share(outcome) >= WARN_FROM && outcome.run.time <= LONG_WAIT;
            (!std::mem::replace(is_sure, true) && is_due).then(|| outcome.input.clone())
        })
    }

    /// The time that a run has spent on its input.
    pub fn work(&self, Outcome { run, elapsed, .. }: &Outcome) -> Duration {
        match run.fresh {
            true => run.time.saturating_sub(self.startup()),
            false => run.time + UNSEEN_TIME.min(*elapsed),
        }
    }
}
