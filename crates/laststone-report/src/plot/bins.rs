//! Totals over the cells of a grid, in memory that does not depend on how much is added.

/// The points from one corner to another, both included.
pub type Block = [[u64; 2]; 2];

/// The numbers from 0 to `last`, cut into parts of one size. The last part also takes what is left
/// over, so that no part is too small to be a fair sample.
#[derive(Clone, Copy)]
pub struct Parts {
    pub size: u64,
    pub count: u64,
    pub last: u64,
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

    fn ends(&self, index: u64) -> [u64; 2] {
        match index + 1 == self.count {
            true => [index * self.size, self.last],
            false => [index * self.size, (index + 1) * self.size - 1],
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

    /// Moves the top of the grid up to `y`. Rather than have more than `most` rows, it joins them in
    /// pairs.
    pub fn grow_to(&mut self, y: u64, most: u64) {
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

    /// The cells whose total is not 0, row by row, each with what `of` makes of it.
    pub fn filled<T>(&self, of: impl Fn(Block, u64) -> T) -> Vec<(Block, T)> {
        let filled = (0..).zip(&self.totals).filter(|(_, total)| **total > 0);
        Vec::from_iter(filled.map(|(at, &total)| {
            let x = self.x.ends(at % self.x.count);
            let y = self.y.ends(at / self.x.count);
            let block = [[x[0], y[0]], [x[1], y[1]]];
            (block, of(block, total))
        }))
    }
}
