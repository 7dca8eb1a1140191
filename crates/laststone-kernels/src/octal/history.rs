//! Rows that record the latest heaps, and slide back when they fill.

use laststone_base::memory::Buffer;
use laststone_base::{Resources, Result};

/// Rows of cells, which start as zero.
pub(super) struct History<T> {
    pub cells: Buffer<T>,
    /// The length of a row.
    pub stride: usize,
    /// The current column.
    pub at: usize,
    /// The columns before it that are kept.
    kept: usize,
    /// The columns from it on that may be read or written.
    ahead: usize,
}

impl<T: Copy + Default> History<T> {
    pub fn new(rows: usize, kept: usize, ahead: usize, resources: &Resources) -> Result<Self> {
        let kept = kept.next_multiple_of(64);
        // An odd number of cache lines, so that the rows do not all fall in the same sets.
        let stride = (kept + (kept / 4).next_multiple_of(64) + 2 * ahead + 1024) | 64;
        Ok(Self {
            cells: resources.buffer(rows as u64 * stride as u64, T::default())?,
            stride,
            at: kept,
            kept,
            ahead,
        })
    }

    #[inline]
    pub fn advance(&mut self, columns: usize) {
        self.at += columns;
        if self.at + self.ahead > self.stride {
            for row in self.cells.chunks_mut(self.stride) {
                row.copy_within(self.at - self.kept.., 0);
                row[self.stride - (self.at - self.kept)..].fill(T::default());
            }
            self.at = self.kept;
        }
    }
}
