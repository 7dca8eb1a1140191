//! How long a task has left, said no more firmly than is known.

use std::time::Duration;

/// Samples lie this factor apart in time, so a day's work keeps a few hundred.
const SPACING: f64 = 1.05;
/// Work that has slowed by more than this is expected to slow further.
const SLOWING: f64 = 0.8;
/// Two measures of a power agree if they differ by less than this share.
const STEADY: f64 = 0.2;
const UNITS: [(f64, &str); 4] = [
    (31_536e3, "years"),
    (86_400.0, "days"),
    (3_600.0, "h"),
    (60.0, "min"),
];

pub struct Pace {
    total: u64,
    done: u64,
    /// Seconds from the start, and the units that were done by then.
    samples: Vec<(f64, u64)>,
}

impl Pace {
    pub fn new(total: u64) -> Self {
        Self {
            total,
            done: 0,
            samples: vec![(0.0, 0)],
        }
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn advance(&mut self, units: u64, elapsed: Duration) {
        self.done = self.done.saturating_add(units).min(self.total);
        let now = elapsed.as_secs_f64();
        if (self.samples.last()).is_some_and(|&(then, _)| now > then * SPACING) {
            self.samples.push((now, self.done));
        }
    }

    /// At the speed of the later half of the time so far, if anything was done in it.
    pub fn left(&self, elapsed: Duration) -> Option<String> {
        let now = (elapsed.as_secs_f64(), self.done as f64);
        let (half, quarter) = (self.sample(now.0 / 2.0)?, self.sample(now.0 / 4.0)?);
        let speed = (now.1 - half.1) / (now.0 - half.0);
        let is_slowing = speed * half.0 < SLOWING * half.1;

        // Work whose units cost more and more follows a power of the time, which can be carried on.
        let power = |from: (f64, f64), to: (f64, f64)| (to.1 / from.1).log(to.0 / from.0);
        let is_steady = (power(half, now) / power(quarter, half) - 1.0).abs() < STEADY;
        let seconds = if is_slowing && is_steady {
            now.0 * (self.total as f64 / now.1).powf(power(quarter, now).recip()) - now.0
        } else {
            (self.total as f64 - now.1) / speed
        };
        (speed > 0.0).then(|| in_words(seconds, is_slowing && !is_steady))
    }

    fn sample(&self, by: f64) -> Option<(f64, f64)> {
        let &(time, done) = self.samples.iter().rfind(|(time, _)| *time <= by)?;
        Some((time, done as f64))
    }
}

fn in_words(seconds: f64, is_bound: bool) -> String {
    let (size, unit) =
        (UNITS.into_iter().find(|unit| seconds >= 2.0 * unit.0)).unwrap_or((1.0, "s"));
    let amount = (seconds / size).max(1.0);
    match is_bound {
        _ if amount >= 1e4 => "over 9999 years left".into(),
        true => format!("over {} {unit} left", amount.floor()),
        false => format!("about {} {unit} left", amount.round()),
    }
}
