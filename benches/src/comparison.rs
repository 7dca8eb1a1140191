//! One piece of work, the ways to do it, and the check that they all give the same answer.

use std::cell::OnceCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// One way to do the work, with the ratios to the baseline that it must reach and aims for.
pub struct Method {
    /// What the table calls it.
    pub name: String,
    pub(crate) must: Option<f64>,
    pub(crate) aim: Option<f64>,
    /// Runs the work so many times, and gives the time taken and the last answer.
    repeat: Box<dyn Fn(u64) -> (Duration, u64)>,
}

impl Method {
    /// A method whose result is its answer. Pass inputs through `black_box`.
    pub(crate) fn new(name: &str, run: impl Fn() -> u64 + 'static) -> Self {
        Self::digested(name, run, |answer| answer)
    }

    /// A method whose result `digest` boils down to an answer, outside the timing.
    pub(crate) fn digested<T>(
        name: &str,
        run: impl Fn() -> T + 'static,
        digest: impl Fn(T) -> u64 + 'static,
    ) -> Self {
        let repeat = move |times| {
            let start = Instant::now();
            for _ in 1..times {
                black_box(run());
            }
            let result = black_box(run());
            (start.elapsed(), digest(result))
        };
        Self {
            name: name.into(),
            must: None,
            aim: None,
            repeat: Box::new(repeat),
        }
    }

    pub(crate) fn must(mut self, ratio: f64) -> Self {
        self.must = Some(ratio);
        self
    }

    pub(crate) fn aim(mut self, ratio: f64) -> Self {
        self.aim = Some(ratio);
        self
    }

    /// A comparison on `work` with this as its baseline, whose answer is the right one.
    pub(crate) fn on(self, work: impl Into<String>) -> Comparison {
        Comparison {
            work: work.into(),
            long: false,
            methods: vec![self],
            answer: OnceCell::new(),
        }
    }
}

/// A piece of work, a baseline, and our methods to set beside it.
pub struct Comparison {
    /// What is computed.
    pub work: String,
    /// Whether it takes so long that it runs only on request.
    pub long: bool,
    /// The baseline, then ours.
    pub methods: Vec<Method>,
    answer: OnceCell<u64>,
}

impl Comparison {
    /// Holds the baseline too to an answer that is known from elsewhere.
    pub(crate) fn known(mut self, answer: u64) -> Self {
        self.answer = answer.into();
        self
    }

    pub(crate) fn ours(mut self, method: Method) -> Self {
        self.methods.push(method);
        self
    }

    pub(crate) fn long(self) -> Self {
        Self { long: true, ..self }
    }

    /// How long `method` takes to do the work `times` times.
    ///
    /// # Panics
    /// If its answer is wrong.
    pub fn time(&self, method: &Method, times: u64) -> Duration {
        let (elapsed, answer) = (method.repeat)(times);
        let baseline = &self.methods[0];
        let right = self
            .answer
            .get_or_init(|| match std::ptr::eq(method, baseline) {
                true => answer,
                false => (baseline.repeat)(1).1,
            });
        assert_eq!(answer, *right, "{}: {} is wrong", self.work, method.name);
        elapsed
    }
}

/// An answer that depends on every value and on their order.
pub(crate) fn checksum<T: Into<u64>>(values: impl IntoIterator<Item = T>) -> u64 {
    let mix = |sum: u64, value: T| {
        (sum ^ value.into())
            .wrapping_mul(0x100_0000_01b3)
            .wrapping_add(1)
    };
    values.into_iter().fold(0, mix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "sum: hasty is wrong")]
    fn a_wrong_answer_stops_the_timing() {
        let sum = Method::new("careful", || 4).on("sum");
        let sum = sum.ours(Method::new("hasty", || 5));
        sum.time(&sum.methods[1], 1);
    }

    #[test]
    #[should_panic(expected = "sum: careful is wrong")]
    fn the_baseline_is_held_to_a_known_answer() {
        let sum = Method::new("careful", || 4).on("sum").known(5);
        sum.time(&sum.methods[0], 1);
    }
}
