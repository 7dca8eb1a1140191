//! Totals over the cells of a grid, in memory that does not depend on how much is added.

use std::ops::RangeInclusive;

use super::chart::Block;

/// The numbers from 0 to `last`, cut into parts of one size. The last part also takes what is left
/// over, so that no part is too small to be a fair sample.
#[derive(Clone, Copy)]
pub struct Parts {
    pub size: u64,
    pub count: u64,
    last: u64,
}

impl Parts {
    /// Up to about `most` parts, whose size is a multiple of `unit`.
    pub fn new(last: u64, most: u64, unit: u64) -> Self {
        let size = last.div_ceil(most).max(1).next_multiple_of(unit);
        let count = ((last + 1) / size).max(1);
        Self { size, count, last }
    }

    #[inline]
    fn index(&self, value: u64) -> usize {
        (value / self.size).min(self.count - 1) as usize
    }

    fn range(&self, index: u64) -> RangeInclusive<u64> {
        let is_last = index + 1 == self.count;
        let first = index * self.size;
        first..=if is_last {
            self.last
        } else {
            first + self.size - 1
        }
    }
}

pub struct Bins {
    pub x: Parts,
    pub y: Parts,
    /// Row by row.
    totals: Vec<u64>,
}

impl Bins {
    pub fn new(x: Parts, y: Parts) -> Self {
        let totals = vec![0; (x.count * y.count) as usize];
        Self { x, y, totals }
    }

    #[inline]
    pub fn add(&mut self, [x, y]: [u64; 2], amount: u64) {
        self.totals[self.y.index(y) * self.x.count as usize + self.x.index(x)] += amount;
    }

    /// Moves the top of the grid up to `y`, if it is lower. Rather than have more than `most` rows,
    /// it joins them in pairs.
    #[inline]
    pub fn grow_to(&mut self, y: u64, most: u64) {
        if y <= self.y.last {
            return;
        }
        let columns = self.x.count as usize;
        while y / self.y.size >= most {
            for from in columns..self.totals.len() {
                let total = std::mem::take(&mut self.totals[from]);
                self.totals[from / columns / 2 * columns + from % columns] += total;
            }
            self.y.size *= 2;
        }
        (self.y.last, self.y.count) = (y, y / self.y.size + 1);
        self.totals.resize(self.y.count as usize * columns, 0);
    }

    pub fn top(&self) -> u64 {
        self.y.last
    }

    /// The cells whose total is not 0, each with what `share` makes of that total.
    pub fn shares(
        &self,
        share: impl Fn(&Block, u64) -> f64 + Clone,
    ) -> impl Iterator<Item = (f64, Block)> + Clone {
        self.filled()
            .map(move |(block, total)| (share(&block, total), block))
    }

    /// The cells whose total is not 0, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Block, u64)> + Clone {
        let filled = (0..).zip(&self.totals).filter(|(_, total)| **total > 0);
        filled.map(|(place, &total)| {
            let x = self.x.range(place % self.x.count);
            let y = self.y.range(place / self.x.count);
            (Block { x, y }, total)
        })
    }
}

pub fn length(range: &RangeInclusive<u64>) -> u64 {
    range.end() - range.start() + 1
}
