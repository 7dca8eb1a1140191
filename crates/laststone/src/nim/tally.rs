//! Who wins a sum, from its heaps' nim-values: in normal play, and in misère play of tame games.

use crate::Outcome;

/// The nim-values of a sum's heaps, added up. The heaps may belong to different games.
///
/// Its normal-play answers hold for every game. Its misère answers hold only if every game is
/// tame, as all subtraction games and Nim are (Ferguson, 1974; Gurvich and Ho, arXiv 1508.06343).
/// Kayles and the k-multiple game are not.
///
/// ```
/// use laststone::{Interval, NimSum, Outcome};
///
/// let sum = NimSum::EMPTY.plus(3).plus(4).plus(5);
/// assert_eq!((sum.nimber(), sum.outcome()), (2, Outcome::Win));
/// assert_eq!(sum.target(3), Some(1));
/// assert_eq!(Interval::NIM.takes_to(3, 1), Some(2..=2));
/// assert_eq!(NimSum::EMPTY.plus(1).plus(1).misere_outcome(), Outcome::Win);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NimSum {
    nimber: u64,
    /// How many values are above 1. Only none, one and more need telling apart.
    large: u8,
}

impl NimSum {
    /// The sum of no heaps.
    pub const EMPTY: Self = Self {
        nimber: 0,
        large: 0,
    };

    /// The sum with one more heap, whose nim-value is `value`.
    #[must_use]
    pub const fn plus(self, value: u64) -> Self {
        Self {
            nimber: self.nimber ^ value,
            large: self.large.saturating_add((value > 1) as u8),
        }
    }

    /// The nim-value of the whole sum.
    pub const fn nimber(self) -> u64 {
        self.nimber
    }

    /// Normal play is lost exactly when the nim-values cancel.
    pub const fn outcome(self) -> Outcome {
        Outcome::loss_if(self.nimber == 0)
    }

    /// Misère play goes as normal play, except that the outcome is reversed if no value is above 1.
    pub const fn misere_outcome(self) -> Outcome {
        Outcome::loss_if(self.nimber == (self.large == 0) as u64)
    }

    /// The nim-value that a winning move leaves in a heap of this sum that has `value` now; `None`
    /// if the sum is lost. Not every heap has such a move.
    pub const fn target(self, value: u64) -> Option<u64> {
        changed(value, self.nimber ^ value)
    }

    /// The same as [`NimSum::target`] for misère play.
    pub const fn misere_target(self, value: u64) -> Option<u64> {
        let others_are_small = self.large == (value > 1) as u8;
        changed(value, self.nimber ^ value ^ others_are_small as u64)
    }
}

/// No move keeps a heap's nim-value.
const fn changed(value: u64, target: u64) -> Option<u64> {
    if target == value { None } else { Some(target) }
}
