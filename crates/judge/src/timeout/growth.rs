//! How a solution's time grows, from runs on its slow input at a few smaller sizes.

use std::sync::Arc;
use std::time::Duration;

use turnwise_shape::{Scaled, Values};
use turnwise_text::{Message, message};

use crate::input::Input;
use crate::input::spell;
use crate::oracle::Ask;
use crate::trouble::{Interrupt, Step};
use crate::tuning::run::{BRIEF, UNSEEN_TIME, wait_after};
use crate::tuning::search::HIGHEST_POWER;
use crate::worker::{Method, Outcome, Worker};
use crate::{CATALOGUE, Curve};

/// Two times must differ by this factor to show a rate.
const APART: f64 = 1.5;
/// Bisection ends here if it has found no two such times.
const MOST_BISECTIONS: u32 = 7;
const CURVE_POINTS: u32 = 200;

/// Two measured runs, and the sizes of the input that timed out.
pub struct Growth {
    lower: Point,
    upper: Point,
    end: Vec<(String, i64)>,
}

#[derive(Clone)]
struct Point {
    fraction: f64,
    sizes: Vec<(String, i64)>,
    /// Without the start of the runtime. `None` if the run was cut short.
    seconds: Option<f64>,
}

struct Ladder<'a, 'w> {
    worker: &'a mut Worker<'w>,
    values: Values<'a>,
    /// The time of the first and smallest run, which is taken for the start of the runtime.
    startup: Option<Duration>,
    /// In the order of their fractions.
    points: Vec<Point>,
    /// The smallest input that was cut short.
    cut: Option<Arc<Outcome>>,
}

/// What the runs at smaller sizes have shown.
#[derive(Default)]
pub struct Measured {
    pub growth: Option<Growth>,
    /// The smallest scaled input that was cut short.
    pub cut: Option<Arc<Outcome>>,
    points: Vec<Point>,
    /// The sizes of the input that timed out.
    end: Vec<(String, i64)>,
}

pub fn measure(worker: &mut Worker, input: &Input, deadline: Duration) -> Step<Measured> {
    let context = worker.context;
    let values = context.setup.searchable_shape().and_then(|shape| shape.read(input.text()).ok());
    let Some(values) = values else { return Ok(Measured::default()) };
    let end = values.scaling_sizes();
    let largest = end.iter().map(|(_, size)| size.unsigned_abs()).max().unwrap_or(0);
    let mut ladder = Ladder { worker, values, startup: None, points: Vec::new(), cut: None };
    let is_short = |point: &Point| point.seconds.is_some_and(|it| it < BRIEF.as_secs_f64());
    for halvings in (1..=largest.max(1).ilog2()).rev() {
        if context.now() >= deadline || !ladder.points.last().is_none_or(is_short) {
            break;
        }
        ladder.climb_to(0.5f64.powi(halvings as i32))?;
    }
    for _ in 0..MOST_BISECTIONS {
        let low = ladder.points.iter().take_while(|point| is_short(point)).count();
        let [low, high] = [low.checked_sub(1), Some(low)]
            .map(|index| ladder.points.get(index?).map(|point| point.fraction));
        if context.now() >= deadline
            || ladder.growth(&end).is_some()
            || !ladder.climb_to(low.unwrap_or(0.0).midpoint(high.unwrap_or(1.0)))?
        {
            break;
        }
    }
    Ok(Measured { growth: ladder.growth(&end), cut: ladder.cut, points: ladder.points, end })
}

impl Measured {
    /// Against the largest size, for an input whose run was `stopped` after so long.
    pub fn curve(&self, stopped: Duration, limit: Duration) -> Option<Curve> {
        let (which, (name, end)) =
            self.end.iter().enumerate().max_by_key(|(_, it)| it.1.unsigned_abs())?;
        let measured = Vec::from_iter(
            self.points.iter().filter_map(|it| Some((it.sizes.get(which)?.1, it.seconds?))),
        );
        let stopped = (*end, stopped.max(limit).as_secs_f64());
        let fractions = (0..=CURVE_POINTS).map(|step| f64::from(step) / f64::from(CURVE_POINTS));
        let expected = fractions
            .filter_map(|it| Some((it * *end as f64, self.growth.as_ref()?.seconds_at(it))));
        let expected = expected.take_while(|it| it.1 <= stopped.1).collect();
        (!measured.is_empty()).then(|| Curve {
            name: name.clone(),
            measured,
            expected,
            stopped,
            limit: limit.as_secs_f64(),
        })
    }
}

impl Ladder<'_, '_> {
    /// Returns whether that gave a new point.
    fn climb_to(&mut self, fraction: f64) -> Step<bool> {
        let is_new = |scaled: &Scaled| {
            scaled.sizes != self.values.scaling_sizes()
                && self.points.iter().all(|point| point.sizes != scaled.sizes)
        };
        let Some(Scaled { case, sizes }) = self.values.scaled(fraction).filter(is_new) else {
            return Ok(false);
        };
        // Only a fresh run's time is exact, and it is worth a process once there is some to measure.
        let is_measurable = self.points.iter().any(|point| point.seconds != Some(0.0));
        let fresh = is_measurable || self.startup.is_none();
        let method = Method {
            fresh,
            ..Method::quick(wait_after(BRIEF) + self.startup.unwrap_or_default(), Ask::Never)
        };
        let outcome = match self.worker.test(case.into(), method) {
            Ok(Some(outcome)) => outcome,
            Err(Interrupt::Cancelled) => return Err(Interrupt::Cancelled),
            _ => return Ok(false),
        };
        let startup = *self.startup.get_or_insert(outcome.run.time) * u32::from(outcome.run.fresh);
        let time = outcome.run.time.saturating_sub(startup);
        let time = if is_measurable || 3 * time >= UNSEEN_TIME { time } else { Duration::ZERO };
        let seconds = (!outcome.timed_out()).then_some(time.as_secs_f64());
        if outcome.timed_out() {
            self.cut = Some(Arc::clone(&outcome));
        }
        let place = self.points.partition_point(|point| point.fraction < fraction);
        self.points.insert(place, Point { fraction, sizes, seconds });
        Ok(true)
    }

    fn growth(&self, end: &[(String, i64)]) -> Option<Growth> {
        let upper = self.points.iter().rfind(|point| point.seconds.is_some())?;
        let measurable = UNSEEN_TIME.as_secs_f64()..=upper.seconds? / APART;
        let is_lower = |point: &&Point| point.seconds.is_some_and(|it| measurable.contains(&it));
        let lower = self.points.iter().rfind(is_lower)?;
        Some(Growth { lower: lower.clone(), upper: upper.clone(), end: end.to_vec() })
    }
}

impl Growth {
    /// The time that the input which timed out would take, if the growth were a power.
    pub fn seconds_at_end(&self) -> f64 {
        self.seconds() * self.upper.fraction.powf(-self.power())
    }

    fn seconds_at(&self, fraction: f64) -> f64 {
        let (upper, lower) = (self.upper.fraction, self.lower.fraction);
        self.seconds()
            * match self.power() > HIGHEST_POWER {
                true => self.ratio().powf((fraction - upper) / (upper - lower)),
                false => (fraction / upper).powf(self.power()),
            }
    }

    pub fn message(&self) -> Message {
        let (sizes, seconds) = (spell(&self.upper.sizes), rounded(self.seconds()));
        // An exponent is the smallest of the sizes that differ, since it could not be a large one.
        let steps = self.upper.sizes.iter().zip(&self.lower.sizes);
        let step =
            steps.map(|(upper, lower)| (upper.1 - lower.1, &upper.0)).filter(|it| it.0 > 0).min();
        let message = match step.filter(|_| self.power() > HIGHEST_POWER) {
            Some((step, name)) => {
                let factor = self.ratio().powf(1.0 / step as f64);
                message!("grows-exponentially", factor = rounded(factor), name = name)
            }
            None => message!(
                "grows",
                factor = rounded(self.power().exp2()),
                total = rounded(self.seconds_at_end()),
                end = spell(&self.end),
            ),
        };
        message.with("seconds", seconds).with("sizes", sizes)
    }

    fn seconds(&self) -> f64 {
        self.upper.seconds.unwrap_or_default()
    }

    fn ratio(&self) -> f64 {
        self.seconds() / self.lower.seconds.unwrap_or_default()
    }

    fn power(&self) -> f64 {
        self.ratio().log(self.upper.fraction / self.lower.fraction)
    }
}

/// To two figures, which is as many as a measurement has.
fn rounded(value: f64) -> String {
    let exact: f64 = format!("{value:.1e}").parse().unwrap_or(value);
    exact.to_string()
}
