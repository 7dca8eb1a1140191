//! Wythoff's game, by Zeckendorf forms. The golden ratio as a float would fail on large heaps.

use crate::Outcome;

/// Wythoff's game: a move takes any number from one of two heaps, or the same number from both.
///
/// It needs no storage, and a question takes a few hundred additions at most.
///
/// ```
/// use laststone::{Outcome, Wythoff};
///
/// assert_eq!(Wythoff::NORMAL.outcome([8, 13]), Outcome::Loss);
/// assert_eq!(Wythoff::NORMAL.losing_pair(3), Some([4, 7]));
/// assert!(Wythoff::NORMAL.winning_moves([10, 13]).eq([[8, 13], [4, 7], [10, 6]]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wythoff {
    is_misere: bool,
}

impl Wythoff {
    /// Whoever cannot move loses.
    pub const NORMAL: Self = Self { is_misere: false };

    /// Whoever cannot move wins. Then (0, 1) and (2, 2) lose in place of (0, 0) and (1, 2). They
    /// use the same heaps and the same differences, so every larger pair stays as it is.
    pub const MISERE: Self = Self { is_misere: true };

    /// The one losing pair whose heaps differ by `difference`, smaller heap first; `None` if it
    /// passes `u64::MAX`.
    pub fn losing_pair(self, difference: u64) -> Option<[u64; 2]> {
        let smaller = match (difference, self.is_misere) {
            (0, true) => 2,
            (0, false) | (1, true) => 0,
            _ => difference.checked_add(shift_down(difference - 1).0)?,
        };
        Some([smaller, smaller.checked_add(difference)?])
    }

    /// The one heap that makes a losing pair with `heap`; `None` if it is above `u64::MAX`.
    pub fn partner(self, heap: u64) -> Option<u64> {
        match (heap, self.is_misere, shift_down(heap)) {
            (0 | 1, true, _) => Some(1 - heap),
            (2, true, _) => Some(2),
            (_, _, (down, true)) => heap.checked_add(down),
            (_, _, (down, false)) => Some(down),
        }
    }

    /// Whether the player to move wins.
    pub fn outcome(self, [first, second]: [u64; 2]) -> Outcome {
        Outcome::loss_if(self.partner(first) == Some(second))
    }

    /// The heaps that each winning move leaves. There are at most three, ordered by what they take
    /// from the first heap (both heaps before one), and with a take from the second alone last.
    pub fn winning_moves(self, [first, second]: [u64; 2]) -> impl Iterator<Item = [u64; 2]> {
        let from_first = self.partner(second).map(|left| [left, second]);
        let from_both = self.losing_pair(first.abs_diff(second)).map(|[low, high]| {
            if first < second {
                [low, high]
            } else {
                [high, low]
            }
        });
        let from_second = self.partner(first).map(|left| [first, left]);
        let [early, late] = match (from_first, from_both) {
            (Some([one, _]), Some([both, _])) if one > both => [from_first, from_both],
            _ => [from_both, from_first],
        };
        let is_move = move |&[a, b]: &[u64; 2]| a < first || b < second;
        [early, late, from_second]
            .into_iter()
            .flatten()
            .filter(is_move)
    }
}

/// The Zeckendorf form of `number` with each term replaced by the Fibonacci number before it, and
/// whether that form ends in an even number of zeros, as the smaller heap of a losing pair does.
fn shift_down(number: u64) -> (u64, bool) {
    let (mut before, mut term, mut is_even) = (1, 1, true);
    while before <= number.saturating_sub(term) {
        (before, term, is_even) = (term, term + before, !is_even);
    }
    let (mut rest, mut shifted) = (number, 0);
    loop {
        if term <= rest {
            (rest, shifted) = (rest - term, shifted + before);
        }
        if rest == 0 {
            return (shifted, is_even);
        }
        (before, term, is_even) = (term - before, before, !is_even);
    }
}
