//! The periodicity theorem of Guy and Smith (1956).

use crate::subtraction::RollingHash;
use crate::{Octal, Period};

impl Octal {
    /// The minimal period and preperiod, if `values`, the nim-values from heap 0 on, prove them.
    ///
    /// By the theorem of Guy and Smith, values that repeat from heap `n` >= 1 with period `p` do so
    /// for ever once they have done so in the first `2n + 2p + t` heaps, where `t` is the largest take.
    /// Grundy's game has no such theorem, and gives `None`. The time is linear.
    pub fn period<T: Copy + Eq + Into<u32>>(self, values: &[T]) -> Option<Period> {
        if self == Self::GRUNDY {
            return None;
        }
        // So the values from `half` on must also stand `p` heaps earlier, and after heap 0.
        let half = values.len().checked_sub(self.largest_take() as usize)? / 2;
        let length = distance_to_repeat(values.get(1..)?, half.checked_sub(1)?)?;
        let mut pairs = values.iter().zip(values.get(length..)?);
        let last_exception = pairs.rposition(|(value, later)| value != later);
        let preperiod = last_exception.map_or(0, |heap| heap + 1);
        Period::new(preperiod as u64, length as u64).ok()
    }
}

/// How far before `start` the values from `start` on last stood. A window is compared only when
/// its rolling hash agrees, or values that nearly repeat would take quadratic time.
fn distance_to_repeat<T: Copy + Eq + Into<u32>>(values: &[T], start: usize) -> Option<usize> {
    let (before, tail) = values.split_at_checked(start)?;
    let mut hash = RollingHash::EMPTY;
    for &value in tail.iter().rev() {
        hash.roll(value.into(), None);
    }
    let wanted = hash.value;
    let steps = before.iter().rev().zip(values.iter().rev());
    for (distance, (&entering, &leaving)) in (1..).zip(steps) {
        hash.roll(entering.into(), Some(leaving.into()));
        if hash.value == wanted && values.get(start - distance..)?.starts_with(tail) {
            return Some(distance);
        }
    }
    None
}
