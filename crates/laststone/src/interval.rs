//! Taking L to R stones, and Nim, in closed form.

use core::ops::RangeInclusive;

use crate::solver::Private;
use crate::wide::div_rem;
use crate::{Error, Solver};

/// The game in which a move takes any number of stones from L to R. It needs no storage, and
/// answers any heap in constant time.
///
/// A heap of n has the nim-value (n mod (L + R)) / L, rounded down.
///
/// ```
/// use laststone::{Interval, Outcome, Solver};
///
/// let game = Interval::new(3, 14)?;
/// assert_eq!(game.outcome(17_000_000_002)?, Outcome::Loss);
/// assert_eq!(game.takes_to(10, 0), Some(8..=10));
/// assert_eq!(Interval::NIM.nimber(u64::MAX), u64::MAX);
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Interval {
    smallest: u64,
    largest: u64,
}

impl Interval {
    /// Nim: a move takes any number of stones.
    pub const NIM: Self = Self {
        smallest: 1,
        largest: u64::MAX,
    };

    /// The moves from `smallest` to `largest`, both included.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroMove`] and [`Error::EmptySet`].
    pub const fn new(smallest: u64, largest: u64) -> Result<Self, Error> {
        if smallest == 0 {
            return Err(Error::ZeroMove);
        }
        if smallest > largest {
            return Err(Error::EmptySet);
        }
        Ok(Self { smallest, largest })
    }

    /// The smallest move.
    pub const fn smallest(self) -> u64 {
        self.smallest
    }

    /// The largest move.
    pub const fn largest(self) -> u64 {
        self.largest
    }

    /// The minimal period of the outcomes and of the nim-values, from heap 0; `None` if it is
    /// above `u64::MAX`.
    pub const fn period(self) -> Option<u64> {
        self.smallest.checked_add(self.largest)
    }

    /// The nim-value of `heap`.
    pub const fn nimber(self, heap: u64) -> u64 {
        div_rem(self.residue(heap), self.smallest).0
    }

    /// The takes from `heap` that leave the nim-value `value`. They are always one run.
    pub fn takes_to(self, heap: u64, value: u64) -> Option<RangeInclusive<u64>> {
        // The residues of that value begin at `low`, in this period or else in the one before.
        let (residue, low) = (self.residue(heap), value.checked_mul(self.smallest)?);
        let (farthest, nearest) = match residue.checked_sub(low) {
            Some(farthest) => (farthest, 0),
            None => {
                let period = self.period().filter(|&period| period <= heap)?;
                (residue + period.checked_sub(low)?, residue + 1)
            }
        };
        let nearest = nearest.max(farthest.saturating_sub(self.smallest - 1));
        let (first, last) = (nearest.max(self.smallest), farthest.min(self.largest));
        (first <= last).then_some(first..=last)
    }

    const fn residue(self, heap: u64) -> u64 {
        match self.period() {
            Some(period) => div_rem(heap, period).1,
            None => heap,
        }
    }
}

impl Solver for &Interval {
    type Position = u64;

    fn winning_moves(self, heap: u64) -> Result<impl Iterator<Item = u64>, Error> {
        Ok(self.takes_to(heap, 0).into_iter().flatten())
    }

    fn misere_equivalent(&self, heap: u64, _: Private) -> Option<u64> {
        heap.checked_sub(self.smallest)
    }
}
