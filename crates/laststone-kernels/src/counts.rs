//! The mex of options that come and go, without a look at each of them.

use laststone_base::Result;
use laststone_base::memory::filled;

/// How many options have each value. A bit set of two levels finds the least that none has.
#[derive(Clone)]
pub(super) struct Counts {
    counts: Vec<u32>,
    /// A bit for each value that some option has.
    present: Vec<u64>,
    /// A bit for each word of `present` that is full.
    full: [u64; 17],
}

impl Counts {
    /// No options yet. Their values may be up to `largest`.
    pub(super) fn new(largest: u16) -> Result<Self> {
        let values = usize::from(largest) + 1;
        Ok(Self {
            counts: filled(values, 0)?,
            present: filled(values / 64 + 1, 0)?,
            full: [0; _],
        })
    }

    #[inline]
    pub(super) fn gain(&mut self, value: u16) {
        let (value, word) = (usize::from(value), usize::from(value / 64));
        self.counts[value] += 1;
        self.present[word] |= 1 << (value % 64);
        self.full[word / 64] |= u64::from(self.present[word] == u64::MAX) << (word % 64);
    }

    #[inline]
    pub(super) fn lose(&mut self, value: u16) {
        let (value, word) = (usize::from(value), usize::from(value / 64));
        self.counts[value] -= 1;
        let gone = u64::from(self.counts[value] == 0);
        self.present[word] &= !(gone << (value % 64));
        self.full[word / 64] &= !(gone << (word % 64));
    }

    #[inline]
    pub(super) fn mex(&self) -> usize {
        let group = self.full.iter().take_while(|&&it| it == u64::MAX).count();
        let word = 64 * group + self.full[group].trailing_ones() as usize;
        64 * word + self.present[word].trailing_ones() as usize
    }
}
