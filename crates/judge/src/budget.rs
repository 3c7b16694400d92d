//! The one budget of an examination.
//!
//! Work is counted in the effort's own unit: seconds, or inputs with `--cases`. Making and validating
//! an input is work, as running it is. Compiling, and waiting out a time limit, are not.
//!
//! ```text
//! start                     end     backstop   the report
//!   ├── any input ───────────┼─────────┼──────────┤
//!                            └ only what a pass needs
//! ```

use std::time::Duration;

use crate::Effort;
use crate::tuning::budget::{DEFAULT, GRACE, LONGEST, OVERRUN, SHARE, TURNS};
use crate::tuning::size::TINY_SIZE;

#[derive(Clone, Copy)]
pub struct Budget {
    effort: Effort,
    start: Duration,
    /// The time that has gone into waiting out time limits.
    waited: Duration,
}

/// How much of a list of jobs may be done.
#[derive(Clone, Copy)]
pub struct Allotment {
    pub jobs: usize,
    /// No job but the first starts after this.
    pub deadline: Duration,
}

impl Budget {
    pub fn new(effort: Effort, start: Duration) -> Self {
        Self { effort, start, waited: Duration::ZERO }
    }

    /// Leaves this time out of the count.
    pub fn pause(&mut self, time: Duration) {
        self.start += time;
    }

    /// Keeps a wait for a time limit from taking the time that a pass needs.
    pub fn excuse(&mut self, wait: Duration) {
        self.waited += wait;
    }

    /// When the search is to end, if it has what a pass needs.
    pub fn end(&self) -> Duration {
        self.start.saturating_add(self.effort.budget().unwrap_or(Duration::MAX))
    }

    /// When it ends whatever it has.
    pub fn backstop(&self) -> Duration {
        (self.start + self.waited).saturating_add(self.span())
    }

    /// When the stages after the search must end. They always get some time.
    pub fn end_of_follow_up(&self, now: Duration) -> Duration {
        (self.start + self.unit() + 2 * self.grace()).max(now + self.grace())
    }

    /// The time for one step that a verdict can do without.
    pub fn time_for_a_step(&self) -> Duration {
        self.unit().mul_f64(SHARE)
    }

    /// How many times its usual time a diagnosis gets.
    pub fn stretch(&self) -> f64 {
        self.effort.budget().map_or(1.0, |_| self.unit().div_duration_f64(DEFAULT))
    }

    /// What one kind of input gets before the next has its turn.
    pub fn turn(&self, now: Duration) -> Allotment {
        match self.effort {
            Effort::Cases(cases) => Allotment::of_jobs((cases / u64::from(TURNS)).max(TINY_SIZE)),
            Effort::Budget(time) => Allotment::until(now + time.min(LONGEST) / TURNS),
        }
    }

    /// What the tiniest inputs get, where so many have run.
    pub fn first_share(&self, done: u64) -> Allotment {
        match self.effort {
            Effort::Cases(cases) => {
                Allotment::of_jobs(((cases as f64 * SHARE).ceil() as u64).saturating_sub(done))
            }
            Effort::Budget(_) => Allotment::until(self.start + self.span().mul_f64(SHARE)),
        }
    }

    /// All but the share that is kept for small inputs.
    pub fn all_but_a_share(&self) -> Allotment {
        Allotment::until(self.backstop().saturating_sub(self.share_of_time()))
    }

    /// The time that small inputs are owed. With `--cases`, they only have their turns.
    pub fn share_of_time(&self) -> Duration {
        self.effort.budget().unwrap_or_default().mul_f64(SHARE)
    }

    /// The work in a turn that took this time, and did this part of its batch. With `--cases` each
    /// batch counts alike, as a costlier kind of input has a shorter one.
    pub fn work(&self, elapsed: Duration, part_of_batch: f64) -> f64 {
        self.effort.budget().map_or(part_of_batch, |_| elapsed.as_secs_f64().max(f64::EPSILON))
    }

    /// What the steps around the search are measured by. A short search leaves them their usual time.
    fn unit(&self) -> Duration {
        self.effort.budget().unwrap_or(LONGEST).clamp(DEFAULT, LONGEST)
    }

    fn grace(&self) -> Duration {
        self.unit().mul_f64(GRACE)
    }

    /// The longest that the search can take.
    fn span(&self) -> Duration {
        self.effort.budget().map_or(Duration::MAX, |time| {
            time.saturating_mul(OVERRUN).min(time.max(DEFAULT).saturating_add(self.grace()))
        })
    }
}

impl Allotment {
    pub fn until(deadline: Duration) -> Self {
        Self { jobs: usize::MAX, deadline }
    }

    fn of_jobs(jobs: u64) -> Self {
        Self { jobs: jobs.try_into().unwrap_or(usize::MAX), deadline: Duration::MAX }
    }
}
