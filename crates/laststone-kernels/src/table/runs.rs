//! Nim-values for moves that come in long runs: one sweep, and no passes.
//!
//! From one heap to the next, a run of moves gains one option and loses one.

use laststone_base::memory::{bytes_of, filled};
use laststone_base::{Resources, Result};

use crate::counts::Counts;

/// With runs this long on average, the sweep takes as long as a hundred passes would.
const LONG: usize = 64;

const HEAPS_PER_REPORT: usize = 1 << 14;

fn runs(takes: &[u32]) -> impl Iterator<Item = &[u32]> {
    takes.chunk_by(|low, high| high - low == 1)
}

pub(super) fn are_long(takes: &[u32]) -> bool {
    runs(takes).count() <= takes.len() / LONG
}

/// The nim-values of heaps `0..heaps`, for ascending `takes`.
pub(super) fn nimbers(takes: &[u32], heaps: usize, resources: &Resources) -> Result<Vec<u16>> {
    // The smallest take of each run, and the first that is past it.
    let ends = runs(takes).map(|run| (run[0] as usize, run[0] as usize + run.len()));
    let ends = resources.collect(ends)?;
    let largest = u16::try_from(takes.len()).unwrap_or(u16::MAX);
    let bytes = bytes_of::<u16>(heaps as u64).saturating_add(5 * u64::from(largest));
    let steps = (heaps as u64).saturating_mul(2 + 6 * ends.len() as u64);
    resources.check_limits(bytes, steps)?;
    let _reservation = resources.reserve(bytes)?;
    resources.count_steps(steps)?;

    let (mut values, mut options) = (filled(heaps, 0)?, Counts::new(largest)?);
    let task = resources.task("nim-values", (heaps / HEAPS_PER_REPORT) as u64);
    for heap in 1..heaps {
        for &(first, past) in ends.iter().take_while(|&&(first, _)| first <= heap) {
            options.gain(values[heap - first]);
            if past <= heap {
                options.lose(values[heap - past]);
            }
        }
        values[heap] =
            u16::try_from(options.mex()).map_err(|_| laststone::Error::NimberTooLarge)?;
        if heap % HEAPS_PER_REPORT == 0 {
            task.advance(1);
        }
    }
    Ok(values)
}
