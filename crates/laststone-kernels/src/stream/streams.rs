//! Outcomes and nim-values from heap 0 on, in any lengths and fixed memory.

use laststone::{Moves, SubtractionSet};
use laststone_base::memory::Reservation;
use laststone_base::{Resources, Result, Sequence};

use super::near::Near;
use super::planes::{self, ValuePlanes};
use super::tally::{self, SlidingTally};
use crate::table;

/// One kind of value of a finite set under normal play, from heap 0 on.
pub trait Stream: Sized + Send {
    type Cell: Copy + Default + Send;
    const SEQUENCE: Sequence;
    /// The bits of one heap; a divisor of 64.
    const BITS: usize;
    /// The heaps in a word.
    const LANES: usize = 64 / Self::BITS;
    const HEAPS_A_CELL: u64 = (8 * size_of::<Self::Cell>() / Self::BITS) as u64;

    /// What it reserves.
    fn memory(set: SubtractionSet) -> u64;

    /// A stream at heap 0. It fails if the window does not fit the memory limit, or if the
    /// nim-values may pass 65,535.
    fn new(set: SubtractionSet, resources: &Resources) -> Result<Self>;

    /// A second stream at the same heap.
    fn try_clone(&self, resources: &Resources) -> Result<Self>;

    /// Writes the next heaps, laid out as in the core's tables.
    fn fill(&mut self, cells: &mut [Self::Cell]);

    /// Writes the next heaps, each word's first in its lowest bits.
    fn fill_words(&mut self, words: &mut [u64]);

    /// Makes a stream that has just started go on after `words`: a window or more, in 64s of heaps.
    fn follow(&mut self, set: SubtractionSet, words: &[u64]);

    /// The same cells up to `last` for any set, solved all at once.
    fn table(moves: Moves, last: u64, resources: &Resources) -> Result<Vec<Self::Cell>>;

    /// A bound on its memory, with the table for its near moves.
    fn bytes(set: SubtractionSet) -> u64 {
        size_of::<Near>() as u64 + Self::memory(set)
    }
}

pub struct OutcomeStream {
    planes: ValuePlanes,
    spare: Spare<u8, 8>,
    memory: Reservation,
}

impl Stream for OutcomeStream {
    type Cell = u8;
    const SEQUENCE: Sequence = Sequence::Outcomes;
    const BITS: usize = 1;

    fn memory(set: SubtractionSet) -> u64 {
        planes::bytes(set, 1)
    }

    fn new(set: SubtractionSet, resources: &Resources) -> Result<Self> {
        Ok(Self {
            memory: resources.reserve(Self::memory(set))?,
            planes: ValuePlanes::new(set, 1)?,
            spare: Spare::new(),
        })
    }

    fn try_clone(&self, resources: &Resources) -> Result<Self> {
        Ok(Self {
            memory: resources.reserve(self.memory.bytes())?,
            planes: self.planes.clone(),
            spare: self.spare.clone(),
        })
    }

    fn fill(&mut self, bits: &mut [u8]) {
        self.spare.fill(bits, |words| self.planes.outcomes(words));
    }

    fn fill_words(&mut self, words: &mut [u64]) {
        self.fill(bytemuck::cast_slice_mut(words));
        words.iter_mut().for_each(|it| *it = u64::from_le(*it));
    }

    fn follow(&mut self, set: SubtractionSet, words: &[u64]) {
        for &losses in words {
            self.planes.follow(set, |_| losses);
        }
    }

    fn table(moves: Moves, last: u64, resources: &Resources) -> Result<Vec<u8>> {
        table::losing_bits(moves, last, resources)
    }
}

pub struct NimStream {
    kernel: Kernel,
    memory: Reservation,
}

#[derive(Clone)]
enum Kernel {
    Planes(ValuePlanes, Spare<u16, 64>),
    Tally(SlidingTally),
}

impl Stream for NimStream {
    type Cell = u16;
    const SEQUENCE: Sequence = Sequence::Nimbers;
    const BITS: usize = 16;

    fn memory(set: SubtractionSet) -> u64 {
        planes_for(set).map_or_else(|| tally::bytes(set), |count| planes::bytes(set, count))
    }

    fn new(set: SubtractionSet, resources: &Resources) -> Result<Self> {
        let size = u16::try_from(set.as_slice().len()).or(Err(laststone::Error::NimberTooLarge))?;
        let memory = resources.reserve(Self::memory(set))?;
        let kernel = match planes_for(set) {
            Some(count) => Kernel::Planes(ValuePlanes::new(set, count)?, Spare::new()),
            None => Kernel::Tally(SlidingTally::new(set, size)?),
        };
        Ok(Self { kernel, memory })
    }

    fn try_clone(&self, resources: &Resources) -> Result<Self> {
        Ok(Self {
            memory: resources.reserve(self.memory.bytes())?,
            kernel: self.kernel.clone(),
        })
    }

    fn fill(&mut self, values: &mut [u16]) {
        match &mut self.kernel {
            Kernel::Planes(planes, spare) => spare.fill(values, |words| planes.nimbers(words)),
            Kernel::Tally(tally) => tally.nimbers(values),
        }
    }

    fn fill_words(&mut self, words: &mut [u64]) {
        let values = bytemuck::cast_slice_mut(words);
        self.fill(values);
        values.iter_mut().for_each(|value| *value = value.to_le());
        words.iter_mut().for_each(|it| *it = u64::from_le(*it));
    }

    fn follow(&mut self, set: SubtractionSet, words: &[u64]) {
        for words in words.chunks(Self::BITS) {
            let value = |heap: usize| (words[heap / 4] >> (heap % 4 * Self::BITS)) as u16;
            let members = |plane| {
                let bits = (0..64).map(|heap| u64::from(usize::from(value(heap)) == plane) << heap);
                bits.sum()
            };
            match &mut self.kernel {
                Kernel::Planes(planes, _) => planes.follow(set, members),
                Kernel::Tally(tally) => (0..64).for_each(|heap| tally.follow(value(heap))),
            }
        }
    }

    fn table(moves: Moves, last: u64, resources: &Resources) -> Result<Vec<u16>> {
        table::nimbers(moves, last, resources)
    }
}

/// How many planes make the nim-values of `set`, unless the tally serves better.
pub(super) fn planes_for(set: SubtractionSet) -> Option<usize> {
    /// How much more memory than the tally the planes may take for being faster.
    const EXTRA_BYTES: u64 = 64 << 20;
    // No value is above the number of moves, and that one needs no plane.
    let count = set.as_slice().len().next_multiple_of(2);
    let is_faster = planes::cost(set) * (count as f64) < tally::cost(set);
    (is_faster && planes::bytes(set, count) <= tally::bytes(set) + EXTRA_BYTES).then_some(count)
}

/// The part of a kernel's last word of `N` items that has not been asked for yet.
#[derive(Clone)]
struct Spare<T, const N: usize> {
    word: [T; N],
    used: usize,
}

impl<T: Copy + Default, const N: usize> Spare<T, N> {
    fn new() -> Self {
        Self {
            word: [T::default(); N],
            used: N,
        }
    }

    fn fill(&mut self, out: &mut [T], mut kernel: impl FnMut(&mut [[T; N]])) {
        let (words, tail) = self.give(out).as_chunks_mut();
        kernel(words);
        if !tail.is_empty() {
            kernel(std::slice::from_mut(&mut self.word));
            self.used = 0;
            self.give(tail);
        }
    }

    /// Fills the front of `out`, and returns the rest.
    fn give<'a>(&mut self, out: &'a mut [T]) -> &'a mut [T] {
        let (front, rest) = out.split_at_mut(out.len().min(N - self.used));
        front.copy_from_slice(&self.word[self.used..][..front.len()]);
        self.used += front.len();
        rest
    }
}
