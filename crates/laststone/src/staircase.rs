//! Staircase Nim, which is Nim on every other step.

use crate::Move;

/// A move carries any number of stones one step down. Those on the first step, at index 0, stay.
///
/// What arrives on an odd step can be carried on at once, so only steps 2, 4, 6, ... count.
///
/// ```
/// use laststone::{Move, Staircase};
///
/// assert_eq!(Staircase::nimber(&[1, 1, 1, 1]), 0);
/// assert!(Staircase::moves_to(&[0, 2, 1], 0).eq([Move { index: 1, take: 2 }]));
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Staircase;

impl Staircase {
    /// The nim-value, in normal play. The player to move loses if it is 0.
    pub fn nimber(steps: &[u64]) -> u64 {
        let counted = steps.iter().skip(1).step_by(2);
        counted.fold(0, |sum, stones| sum ^ stones)
    }

    /// The moves that leave the nim-value `value`, by the step that they take from.
    pub fn moves_to(steps: &[u64], value: u64) -> impl Iterator<Item = Move> {
        let change = Self::nimber(steps) ^ value;
        (1..steps.len()).step_by(2).filter_map(move |even| {
            let (stones, wanted) = (steps[even], steps[even] ^ change);
            let (index, take) = (even + usize::from(wanted > stones), stones.abs_diff(wanted));
            (1..=*steps.get(index)?)
                .contains(&take)
                .then_some(Move { index, take })
        })
    }
}
