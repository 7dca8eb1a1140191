//! Outcomes and nim-values from heap 0 on, in any lengths and fixed memory.

use std::fmt;

use laststone::SubtractionSet;
use laststone_base::memory::Reservation;
use laststone_base::{Error, Resources};

use super::frame::Source;
use super::planes::{self, ValuePlanes};
use super::tally::{self, SlidingTally};

/// The outcomes of a finite set under normal play, from heap 0 on.
pub struct OutcomeStream {
    planes: ValuePlanes,
    spare: Spare<u8, 8>,
    memory: Reservation,
}

impl OutcomeStream {
    /// A stream at heap 0.
    ///
    /// # Errors
    /// If the window of the set does not fit the memory limit.
    pub fn new(set: SubtractionSet, resources: &Resources) -> Result<Self, Error> {
        Ok(Self {
            memory: resources.reserve(Self::memory(set))?,
            planes: ValuePlanes::new(set, 1)?,
            spare: Spare::new(),
        })
    }

    /// Writes the next `8 * bits.len()` heaps, laid out as in a [`laststone::Table`].
    pub fn fill(&mut self, bits: &mut [u8]) {
        self.spare.fill(bits, |words| self.planes.outcomes(words));
    }

    /// A second stream at the same heap.
    pub fn try_clone(&self, resources: &Resources) -> Result<Self, Error> {
        Ok(Self {
            memory: resources.reserve(self.memory.bytes())?,
            planes: self.planes.clone(),
            spare: self.spare.clone(),
        })
    }
}

impl fmt::Debug for OutcomeStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutcomeStream").finish_non_exhaustive()
    }
}

impl Source for OutcomeStream {
    const BITS: usize = 1;

    fn memory(set: SubtractionSet) -> u64 {
        planes::bytes(set, 1)
    }

    fn start(set: SubtractionSet, resources: &Resources) -> Result<Self, Error> {
        Self::new(set, resources)
    }

    fn follow(&mut self, set: SubtractionSet, words: &[u64]) {
        for &losses in words {
            self.planes.follow(set, |_| losses);
        }
    }

    fn fill_raw(&mut self, words: &mut [u64]) {
        self.fill(bytemuck::cast_slice_mut(words));
    }
}

/// The nim-values of a finite set, from heap 0 on.
pub struct NimStream {
    kernel: Kernel,
    memory: Reservation,
}

#[derive(Clone)]
enum Kernel {
    Planes(ValuePlanes, Spare<u16, 64>),
    Tally(SlidingTally),
}

impl NimStream {
    /// A stream at heap 0.
    ///
    /// # Errors
    /// If the set has more than 65,535 moves, or its window does not fit the memory limit.
    pub fn new(set: SubtractionSet, resources: &Resources) -> Result<Self, Error> {
        let size =
            u16::try_from(set.as_slice().len()).map_err(|_| laststone::Error::NimberTooLarge)?;
        let choice = KernelChoice::new(set);
        let memory = resources.reserve(choice.bytes)?;
        let kernel = if choice.planes {
            Kernel::Planes(
                ValuePlanes::new(set, planes::for_nimbers(set))?,
                Spare::new(),
            )
        } else {
            Kernel::Tally(SlidingTally::new(set, size)?)
        };
        Ok(Self { kernel, memory })
    }

    /// Writes the next `values.len()` heaps.
    pub fn fill(&mut self, values: &mut [u16]) {
        match &mut self.kernel {
            Kernel::Planes(planes, spare) => spare.fill(values, |words| planes.nimbers(words)),
            Kernel::Tally(tally) => tally.nimbers(values),
        }
    }

    /// A second stream at the same heap.
    pub fn try_clone(&self, resources: &Resources) -> Result<Self, Error> {
        Ok(Self {
            memory: resources.reserve(self.memory.bytes())?,
            kernel: self.kernel.clone(),
        })
    }

    /// Rough nanoseconds a heap.
    pub(super) fn cost(set: SubtractionSet) -> f64 {
        KernelChoice::new(set).cost
    }
}

impl fmt::Debug for NimStream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NimStream").finish_non_exhaustive()
    }
}

impl Source for NimStream {
    const BITS: usize = 16;

    fn memory(set: SubtractionSet) -> u64 {
        KernelChoice::new(set).bytes
    }

    fn start(set: SubtractionSet, resources: &Resources) -> Result<Self, Error> {
        Self::new(set, resources)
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

    fn fill_raw(&mut self, words: &mut [u64]) {
        let values = bytemuck::cast_slice_mut(words);
        self.fill(values);
        values.iter_mut().for_each(|value| *value = value.to_le());
    }
}

/// Which kernel makes the nim-values of a set, and what it takes.
struct KernelChoice {
    planes: bool,
    bytes: u64,
    cost: f64,
}

impl KernelChoice {
    /// How much more memory than the tally the planes may take for being faster.
    const EXTRA_BYTES: u64 = 64 << 20;

    fn new(set: SubtractionSet) -> Self {
        let count = planes::for_nimbers(set);
        let planes = Self {
            planes: true,
            bytes: planes::bytes(set, count),
            cost: planes::cost(set) * count as f64,
        };
        let tally = Self {
            planes: false,
            bytes: tally::bytes(set),
            cost: tally::cost(set),
        };
        if planes.cost < tally.cost && planes.bytes <= tally.bytes + Self::EXTRA_BYTES {
            planes
        } else {
            tally
        }
    }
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
