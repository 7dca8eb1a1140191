//! Nim-values of dense sets, by a sliding tally of the values within reach.
//!
//! From one heap to the next, a range of moves gains one option and loses one. So a heap costs two
//! updates a range, not one a move, and a two-level bit set of the absent values gives the mex.

use laststone::SubtractionSet;

use super::ranges;
use crate::Error;
use crate::memory::filled;

#[derive(Clone)]
pub(super) struct Tally {
    /// For each range, how far back lie the option that it gains and the one that it loses.
    edges: Vec<(usize, usize)>,
    ring: Vec<u16>,
    heap: usize,
    /// How many options have each value.
    counts: Vec<u16>,
    /// A bit for each value that some option has.
    present: Vec<u64>,
    /// A bit for each word of `present` that is full.
    full: [u64; 16],
}

/// Rough nanoseconds a heap.
pub(super) fn cost(set: SubtractionSet) -> f64 {
    2.0 + 6.0 * ranges(set.as_slice()).count() as f64
}

fn ring_length(set: SubtractionSet) -> u64 {
    (u64::from(set.largest()) + 1).next_power_of_two()
}

/// A bound on the memory of a [`Tally`].
pub(super) fn bytes(set: SubtractionSet) -> u64 {
    2 * ring_length(set) + 20 * set.as_slice().len() as u64
}

impl Tally {
    /// The tally at heap 0 of a set of `size` moves.
    pub(super) fn new(set: SubtractionSet, size: u16) -> Result<Self, Error> {
        let edges = ranges(set.as_slice())
            .map(|range| (range[0] as usize, range[0] as usize + range.len()));
        let values = usize::from(size) + 1;
        // Heaps below 0 get the value `size`. With one such option the others cannot cover every
        // lower value, so it never changes a mex.
        let mut tally = Self {
            edges: super::collect(edges)?,
            ring: filled(ring_length(set) as usize, size)?,
            heap: 0,
            counts: filled(values, 0)?,
            present: filled(values.div_ceil(64), 0)?,
            full: [0; 16],
        };
        tally.counts[usize::from(size)] = size - 1;
        tally.gain(size.into());
        Ok(tally)
    }

    pub(super) fn nimbers(&mut self, values: &mut [u16]) {
        let mask = self.ring.len() - 1;
        for value in values {
            for index in 0..self.edges.len() {
                let (gained, lost) = self.edges[index];
                self.lose(self.ring[self.heap.wrapping_sub(lost) & mask].into());
                self.gain(self.ring[self.heap.wrapping_sub(gained) & mask].into());
            }
            *value = self.mex() as u16;
            self.ring[self.heap & mask] = *value;
            self.heap = self.heap.wrapping_add(1);
        }
    }

    fn gain(&mut self, value: usize) {
        self.counts[value] += 1;
        let word = value / 64;
        self.present[word] |= 1 << (value % 64);
        self.full[word / 64] |= u64::from(self.present[word] == u64::MAX) << (word % 64);
    }

    fn lose(&mut self, value: usize) {
        self.counts[value] -= 1;
        let (word, gone) = (value / 64, u64::from(self.counts[value] == 0));
        self.present[word] &= !(gone << (value % 64));
        self.full[word / 64] &= !(gone << (word % 64));
    }

    fn mex(&self) -> usize {
        let group = self
            .full
            .iter()
            .take_while(|&&full| full == u64::MAX)
            .count();
        let word = 64 * group + self.full[group].trailing_ones() as usize;
        64 * word + self.present[word].trailing_ones() as usize
    }
}
