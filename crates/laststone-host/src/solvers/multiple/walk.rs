//! The core's walk, held to the budget and with its progress shown.

use std::sync::atomic::{AtomicU64, Ordering};

use laststone::{Multiplier, Walk};
use laststone_base::{Resources, Result};

/// Calls `ask` with a walk that may go up to `stones`, if the budget allows that.
#[inline]
pub fn with_walk<T>(
    k: Multiplier,
    stones: u64,
    resources: &Resources,
    ask: impl FnOnce(Walk) -> Result<T, laststone::Error>,
) -> Result<T> {
    /// Roughly the nanoseconds of a step.
    const COST: u64 = 5;
    let walk = Walk::new(k).with_budget(u64::MAX);
    let needed = walk.steps(stones);
    resources.check_walk(needed)?;
    // A short walk takes little longer than it would to add it to the shared total.
    if needed > 64 {
        resources.count_steps(needed.saturating_mul(COST))?;
    }
    if needed < 1 << 24 {
        return Ok(ask(walk)?);
    }
    let (task, shown) = (resources.task("walking", needed), AtomicU64::new(0));
    let report =
        |steps: u64| task.advance(steps.saturating_sub(shown.swap(steps, Ordering::Relaxed)));
    Ok(ask(walk.with_progress(&report))?)
}
