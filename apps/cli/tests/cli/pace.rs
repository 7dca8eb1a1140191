//! The time left that the progress bar gives.

#[path = "../../src/output/pace.rs"]
mod estimate;

use std::time::Duration;

use self::estimate::Pace;

/// What is said after `seconds` of a task that is `share(t)` done at time t.
fn said(seconds: u32, share: impl Fn(f64) -> f64) -> String {
    let mut pace = Pace::new(1_000_000_000_000);
    let step = Duration::from_millis(10);
    for time in (1..=100 * seconds).map(|steps| steps * step) {
        pace.advance(
            (1e12 * share(time.as_secs_f64())) as u64 - pace.done(),
            time,
        );
    }
    pace.left(100 * seconds * step).unwrap_or_default()
}

#[test]
fn even_work_is_estimated() {
    assert_eq!(said(1, |t| t / 50.0), "about 49 s left");
    assert_eq!(said(60, |t| t / 900.0), "about 14 min left");
    assert_eq!(said(2, |t| t / 1e9), "about 32 years left");
}

#[test]
fn a_slow_start_is_forgotten() {
    assert_eq!(said(10, |t| (t - 4.0).max(0.0) / 100.0), "about 94 s left");
}

#[test]
fn work_that_slows_steadily_is_estimated() {
    assert_eq!(said(1, |t| (t / 900.0).sqrt()), "about 15 min left");
}

#[test]
fn work_that_slows_suddenly_gets_a_lower_bound_or_nothing() {
    assert!(said(10, |t| (t.min(5.0) + t / 10.0) / 100.0).starts_with("over 1"));
    assert_eq!(said(10, |t| t.min(1.0) / 100.0), "");
}
