//! The rolling window for nim-values: a ring of the last max(S) of them.

use super::mex::{behind, mex};
use crate::error::{claim, saturate, tri};
use crate::subtraction::{RollingHash, search};
use crate::{Error, Moves, Nimber, Period, SubtractionSet};

/// The nim-values of a finite set for heaps 0, 1, 2, …, in memory that does not grow.
///
/// ```
/// use laststone::{NimWindow, Nimber, SubtractionSet};
///
/// let mut storage = [0; 4];
/// let window = NimWindow::new(SubtractionSet::new(&[1, 3, 4])?, &mut storage)?;
/// assert!(window.take(8).map(Nimber::get).eq([0, 1, 0, 1, 2, 3, 2, 0]));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NimWindow<'a> {
    set: SubtractionSet<'a>,
    /// The heap that comes next, and its place in the ring.
    heap: u64,
    at: usize,
    ring: &'a mut [u16],
}

impl<'a> NimWindow<'a> {
    /// The cells that `set` needs: as many as its largest move.
    pub const fn storage_len(set: SubtractionSet<'_>) -> usize {
        saturate(set.largest() as u64)
    }

    /// Starts at heap 0, in `storage`, whatever it holds now.
    ///
    /// # Errors
    ///
    /// [`Error::NimberTooLarge`] for more than 65,535 moves, and [`Error::StorageTooSmall`] below
    /// [`NimWindow::storage_len`].
    pub const fn new(set: SubtractionSet<'a>, storage: &'a mut [u16]) -> Result<Self, Error> {
        if set.as_slice().len() > u16::MAX as usize {
            return Err(Error::NimberTooLarge);
        }
        let (ring, _) = tri!(claim(storage, Self::storage_len(set)));
        Ok(Self {
            set,
            heap: 0,
            at: 0,
            ring,
        })
    }

    pub(crate) const fn restart(&mut self) {
        self.heap = 0;
    }

    /// The value of the heap `back` places before the next one, for `back` up to max(S).
    pub(crate) const fn recent(&self, back: u32) -> u16 {
        behind(self.ring, self.at, back as usize)
    }

    #[inline]
    pub(crate) const fn step(&mut self) -> u16 {
        // No value exceeds the number of moves, which `new` has checked.
        let Ok(value) = mex(Moves::Set(self.set), self.heap, self.ring, self.at) else {
            return u16::MAX;
        };
        if self.at < self.ring.len() {
            self.ring[self.at] = value;
        }
        self.at = if self.at + 1 < self.ring.len() {
            self.at + 1
        } else {
            0
        };
        self.heap = self.heap.saturating_add(1);
        value
    }

    pub(crate) const fn seek(&mut self, heap: u64) {
        if heap < self.heap {
            self.restart();
        }
        while self.heap < heap {
            self.step();
        }
    }
}

impl Iterator for NimWindow<'_> {
    type Item = Nimber;

    #[inline]
    fn next(&mut self) -> Option<Nimber> {
        Some(Nimber::new(u32::from(self.step())))
    }
}

impl Period {
    /// The same as [`Period::of_outcomes`] for nim-values, whose period can be longer.
    ///
    /// # Errors
    ///
    /// [`Error::Undecided`] when the budget runs out, [`Error::StorageTooSmall`] if `scratch` is
    /// shorter than twice [`NimWindow::storage_len`], and those of [`NimWindow::new`].
    pub const fn of_nimbers(
        set: SubtractionSet<'_>,
        budget: u64,
        scratch: &mut [u16],
    ) -> Result<Self, Error> {
        search!(NimWindow, set, budget, scratch)
    }
}
