//! Nim-values for so few moves that a word holds a bit for each value: one sweep, and no passes.

use laststone_base::memory::filled;
use laststone_base::{Cpu, Resources, Result};

/// A value is at most the number of moves, so with this many its bit is still in a word.
pub(super) const MOST_MOVES: usize = u64::BITS as usize - 1;

/// Moves of at least this length are applied to this many heaps at once.
const ROW: usize = 64;

const ROWS_PER_REPORT: usize = 1 << 12;

/// The nim-values of heaps `0..heaps`, for at most [`MOST_MOVES`] ascending `takes`.
pub(super) fn nimbers(
    takes: &[usize],
    heaps: usize,
    cpu: Cpu,
    resources: &Resources,
) -> Result<Vec<u16>> {
    let mut values = filled(heaps.next_multiple_of(ROW), 0)?;
    let task = resources.task("nim-values", (values.len() / ROW) as u64);
    // The bits of the values of the last row, and of this one.
    let mut recent = [0; 2 * ROW];
    for first in (0..values.len()).step_by(ROW * ROWS_PER_REPORT) {
        let rows = (first..values.len()).step_by(ROW).take(ROWS_PER_REPORT);
        cpu.run(
            #[inline(always)]
            || {
                for start in rows.clone() {
                    solve_row(takes, &mut values[..start + ROW], &mut recent);
                }
            },
        );
        task.advance(rows.len() as u64);
    }
    values.truncate(heaps);
    Ok(values)
}

/// Solves the last row of `values`.
#[inline(always)]
fn solve_row(takes: &[usize], values: &mut [u16], recent: &mut [u64; 2 * ROW]) {
    let (smaller, row) = values.split_at_mut(values.len() - ROW);
    let (near, far) = takes.split_at(takes.partition_point(|&take| take < ROW));
    let mut reached = [0u64; ROW];
    for &take in far.iter().take_while(|&&take| take < smaller.len() + ROW) {
        // The first heaps of the row may be too small for the move.
        let too_small = take.saturating_sub(smaller.len());
        let left = &smaller[smaller.len() + too_small - take..];
        for (reached, &value) in reached[too_small..].iter_mut().zip(left) {
            *reached |= 1u64.unbounded_shl(value.into());
        }
    }
    recent.copy_within(ROW.., 0);
    for lane in 0..ROW {
        let reached = near.iter().rfold(reached[lane], |reached, take| {
            reached | recent[ROW + lane - take % ROW]
        });
        recent[ROW + lane] = !reached & (reached + 1);
        row[lane] = reached.trailing_ones() as u16;
    }
}
