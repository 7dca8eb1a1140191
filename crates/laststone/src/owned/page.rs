//! The forward sieve, a step at a time, on a page of heaps that can be turned both ways.
//!
//! The last max(S) outcomes of a page decide the next page, which starts with a copy of them: its
//! overlap. To turn back, overlaps are kept as checkpoints. Slot `i` has that of the latest page
//! whose number ends in exactly `i` zero bits, so those of recent pages lie close together.

use super::Budget;
use super::takes::SlicedTakes;
use crate::Moves;
use crate::subtraction::bits;

/// Enough to turn back through a million pages.
const MOST_SLOTS: u32 = 20;
/// The steps that copying a byte counts as, or filling this many.
const PREPARE_STEPS: u32 = 2;
const BYTES_FILLED: usize = 32;

/// The storage holds the page, and after it the slots.
#[derive(Clone, Debug)]
pub struct Page {
    len: usize,
    overlap: usize,
    slots: u32,
    number: u64,
    /// Where the overlap is copied from.
    source: usize,
    /// How many bytes are ready for the sieve.
    prepared: usize,
    /// How many heaps of the page have made their marks, and how far the next one has got.
    pub passed: usize,
    takes: SlicedTakes,
}

impl Page {
    /// The first page, which takes all `len` bytes, and is never turned.
    pub const fn whole(len: usize) -> Self {
        Self {
            len,
            overlap: 0,
            slots: 0,
            number: 0,
            source: 0,
            prepared: 0,
            passed: 0,
            takes: SlicedTakes::START,
        }
    }

    /// The first page, with up to half of the `room` given to checkpoints.
    pub fn turning(room: usize, overlap: usize) -> Self {
        let mut page = Self::whole(room);
        page.overlap = overlap;
        while page.slots < MOST_SLOTS && page.len - overlap >= (room / 2).max(2 * overlap) {
            (page.len, page.slots) = (page.len - overlap, page.slots + 1);
        }
        page
    }

    pub const fn is_full(&self) -> bool {
        self.passed == self.len * 8
    }

    #[inline(never)]
    pub const fn first_heap(&self) -> u64 {
        self.number * ((self.len - self.overlap) as u64 * 8)
    }

    /// Turns back, if need be, until `heap` and its options are on this page or a later one.
    #[inline(never)]
    pub fn rewind(&mut self, heap: u64) {
        while self.number > 0 && heap < self.first_heap() + self.overlap as u64 * 8 {
            self.number &= self.number - 1;
            match self.slot() {
                Some(slot) => self.open(self.number, slot),
                None => self.open(0, 0),
            }
        }
    }

    #[inline(never)]
    pub const fn turn(&mut self) {
        self.open(self.number + 1, self.len - self.overlap);
    }

    const fn open(&mut self, number: u64, source: usize) {
        (self.number, self.source, self.prepared) = (number, source, 0);
        (self.passed, self.takes) = (0, SlicedTakes::START);
    }

    /// Where this page's checkpoint goes, if it has one.
    fn slot(&self) -> Option<usize> {
        let slot = self.number.trailing_zeros();
        (slot < self.slots).then(|| self.len + slot as usize * self.overlap)
    }

    /// Has one more heap make its marks, unless the budget runs out first.
    #[inline(never)]
    pub fn pass(&mut self, moves: Moves<'_>, bytes: &mut [u8], budget: &mut Budget) -> Option<()> {
        while self.prepared < self.len {
            budget.spend(PREPARE_STEPS)?;
            self.prepare(bytes);
        }
        let (heap, last) = (self.passed as u64, self.len as u64 * 8 - 1);
        if bits::get(bytes, heap) {
            loop {
                self.takes.prepare(budget)?;
                match self.takes.advance(moves, last - heap) {
                    Some(take) => bits::clear(bytes, heap + take),
                    None => break,
                }
            }
            // The marks are made, so this step is counted and never waits.
            self.takes = SlicedTakes::START;
            budget.spend(1);
        } else {
            budget.spend(1)?;
        }
        self.passed += 1;
        Some(())
    }

    /// Copies a byte of the overlap, or else fills a few of those after it.
    #[inline(never)]
    fn prepare(&mut self, bytes: &mut [u8]) {
        let at = self.prepared;
        if self.number > 0 && at < self.overlap {
            let byte = bytes.get(self.source + at).copied();
            for start in [0, self.slot().unwrap_or(0)] {
                if let (Some(copy), Some(byte)) = (bytes.get_mut(start + at), byte) {
                    *copy = byte;
                }
            }
            self.prepared += 1;
        } else {
            self.prepared = self.len.min(at + BYTES_FILLED);
            bits::set_all(bytes.get_mut(at..self.prepared).unwrap_or_default());
        }
    }
}
