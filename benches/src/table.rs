//! Times comparisons side by side, and lays them out as a Markdown table of ratios.

use std::time::Duration;

use crate::{Comparison, Method};

/// The header of the table.
pub const HEADER: &str = "| Work | Baseline | Time | laststone | Time | Ratio | Must reach | Aim |\n|---|---|--:|---|--:|--:|---|---|";

const ROUNDS: usize = 7;
/// A quick method repeats until one timing lasts this long.
const LEAST_TIMING: Duration = Duration::from_millis(5);
/// A slow method sits out the rounds that are left once it has run this long.
const ENOUGH: Duration = Duration::from_secs(2);

struct Timing {
    times: u64,
    spent: Duration,
    best_seconds: f64,
}

/// Runs `comparison`, and gives a row for each of our methods. Each counts its best of rounds in
/// which they take turns, since a shared machine only ever adds time.
pub fn rows(comparison: &Comparison) -> Vec<String> {
    let Comparison { work, methods, .. } = comparison;
    let mut timings = Vec::from_iter(methods.iter().map(|_| Timing {
        times: 1,
        spent: Duration::ZERO,
        best_seconds: f64::INFINITY,
    }));
    for _ in 0..ROUNDS {
        for (method, timing) in methods.iter().zip(&mut timings) {
            while timing.spent < ENOUGH {
                let elapsed = comparison.time(method, timing.times);
                timing.spent += elapsed;
                if elapsed >= LEAST_TIMING {
                    let each = elapsed.as_secs_f64() / timing.times as f64;
                    timing.best_seconds = timing.best_seconds.min(each);
                    break;
                }
                timing.times *= 2;
            }
        }
    }
    let timed = |place: usize| (&methods[place], timings[place].best_seconds);
    Vec::from_iter((1..methods.len()).map(|ours| row(work, timed(0), timed(ours))))
}

fn row(work: &str, (baseline, slow): (&Method, f64), (ours, fast): (&Method, f64)) -> String {
    let ratio = slow / fast;
    let verdict = |target: Option<f64>, missed| match target {
        None => String::new(),
        Some(target) if ratio >= target => format!("{target}x: met"),
        Some(target) => format!("{target}x: {missed}"),
    };
    let cells = [
        work,
        &baseline.name,
        &duration(slow),
        &ours.name,
        &duration(fast),
        &format!("{}x", rounded(ratio)),
        &verdict(ours.must, "**missed**"),
        &verdict(ours.aim, "not met"),
    ];
    format!("| {} |", cells.join(" | "))
}

fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let fitting = units.into_iter().find(|&(scale, _)| seconds >= scale);
    let (scale, unit) = fitting.unwrap_or((1e-9, "ns"));
    format!("{} {unit}", rounded(seconds / scale))
}

/// Two significant figures, or every whole one.
fn rounded(value: f64) -> String {
    format!("{value:.*}", (1.0 - value.log10().floor()) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_tells_a_missed_target_from_a_met_one() {
        let baseline = Method::new("old", || 0);
        let ours = Method::new("new", || 0).must(5.0).aim(20.0);
        assert_eq!(
            row("sum", (&baseline, 1.5), (&ours, 0.25)),
            "| sum | old | 1.5 s | new | 250 ms | 6.0x | 5x: met | 20x: not met |"
        );
        assert_eq!(
            row("sum", (&baseline, 42e-9), (&ours, 2e-6)),
            "| sum | old | 42 ns | new | 2.0 µs | 0.021x | 5x: **missed** | 20x: not met |"
        );
    }
}
