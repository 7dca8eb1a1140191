//! Rows that record the latest heaps, and slide back when they fill.

use crate::memory::Buffer;
use crate::{Error, Resources};

/// Rows of cells. Those from `at` on are still zero.
pub(super) struct History<T> {
    pub cells: Buffer<T>,
    /// The length of a row.
    pub stride: usize,
    /// The column that is written next.
    pub at: usize,
    /// The columns before it that are kept.
    kept: usize,
    step: usize,
}

impl<T: Copy + Default> History<T> {
    /// Rows that keep `kept` columns, and advance by `step` with two steps of room ahead.
    pub fn new(
        rows: usize,
        kept: usize,
        step: usize,
        resources: &Resources,
    ) -> Result<Self, Error> {
        let kept = kept.next_multiple_of(step);
        // An odd number of steps, so that the rows do not all fall in the same sets of the cache.
        let stride = ((kept / step * 5 / 4 + 16) | 1) * step;
        Ok(Self {
            cells: resources.buffer(rows as u64 * stride as u64, T::default())?,
            stride,
            at: kept,
            kept,
            step,
        })
    }

    #[inline]
    pub fn advance(&mut self) {
        self.at += self.step;
        if self.at + 2 * self.step > self.stride {
            for row in self.cells.chunks_mut(self.stride) {
                row.copy_within(self.at - self.kept..self.at, 0);
                row[self.kept..].fill(T::default());
            }
            self.at = self.kept;
        }
    }
}
