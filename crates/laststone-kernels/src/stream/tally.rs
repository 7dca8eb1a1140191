//! Nim-values of dense sets, by a sliding tally of the values within reach.
//!
//! From one heap to the next, a range of moves gains one option and loses one. So a heap costs two
//! updates a range, not one a move.

use laststone::SubtractionSet;
use laststone_base::Result;
use laststone_base::memory::filled;

use super::ranges;
use crate::counts::Counts;

#[derive(Clone)]
pub(super) struct SlidingTally {
    /// For each range, how far back lie the option that it gains and the one that it loses.
    edges: Vec<(usize, usize)>,
    ring: Vec<u16>,
    heap: usize,
    options: Counts,
}

/// Rough nanoseconds a heap.
pub(super) fn cost(set: SubtractionSet) -> f64 {
    2.0 + 6.0 * ranges(set.as_slice()).count() as f64
}

fn ring_length(set: SubtractionSet) -> u64 {
    (u64::from(set.largest()) + 1).next_power_of_two()
}

/// A bound on the memory of a [`SlidingTally`].
pub(super) fn bytes(set: SubtractionSet) -> u64 {
    2 * ring_length(set) + 21 * set.as_slice().len() as u64
}

impl SlidingTally {
    /// The tally at heap 0 of a set of `size` moves.
    pub(super) fn new(set: SubtractionSet, size: u16) -> Result<Self> {
        let edges = ranges(set.as_slice())
            .map(|range| (range[0] as usize, range[0] as usize + range.len()));
        // Heaps below 0 get the value `size`. With one such option the others cannot cover every
        // lower value, so it never changes a mex.
        let mut options = Counts::new(size)?;
        (0..size).for_each(|_| options.gain(size));
        Ok(Self {
            edges: super::collect(edges)?,
            ring: filled(ring_length(set) as usize, size)?,
            heap: 0,
            options,
        })
    }

    pub(super) fn nimbers(&mut self, values: &mut [u16]) {
        for value in values {
            *value = self.step(|options| options.mex() as u16);
        }
    }

    /// Takes the next heap as solved.
    pub(super) fn follow(&mut self, value: u16) {
        self.step(|_| value);
    }

    #[inline(always)]
    fn step(&mut self, value: impl Fn(&Counts) -> u16) -> u16 {
        let mask = self.ring.len() - 1;
        for &(gained, lost) in &self.edges {
            let option = |back| self.ring[self.heap.wrapping_sub(back) & mask];
            self.options.lose(option(lost));
            self.options.gain(option(gained));
        }
        let value = value(&self.options);
        self.ring[self.heap & mask] = value;
        self.heap = self.heap.wrapping_add(1);
        value
    }
}
