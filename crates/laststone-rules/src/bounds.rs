//! A box of positions.

use crate::Pile;

/// The positions whose every number is from its `low` to its `high`, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Pile,
    pub high: Pile,
}

impl Bounds {
    /// Every number from `low` to `high`.
    pub fn cube(width: usize, low: u64, high: u64) -> Self {
        Self {
            low: Pile::from_elem(low, width),
            high: Pile::from_elem(high, width),
        }
    }

    /// How many values each number has. It saturates.
    pub fn sides(&self) -> impl DoubleEndedIterator<Item = u64> {
        let ends = self.low.iter().zip(&self.high);
        ends.map(|(low, high)| (high - low).saturating_add(1))
    }

    /// How many positions it has. It saturates.
    pub fn positions(&self) -> u64 {
        self.sides().fold(1, u64::saturating_mul)
    }

    /// Gives `each` the positions in dictionary order, while it wants more.
    #[inline]
    pub fn each<E>(&self, mut each: impl FnMut(&[u64]) -> Result<bool, E>) -> Result<(), E> {
        let mut pile = self.low.clone();
        let (pile, low, high) = (&mut pile[..], &self.low[..], &self.high[..]);
        while each(pile)? {
            let Some(place) = (0..pile.len()).rfind(|&place| pile[place] < high[place]) else {
                break;
            };
            pile[place] += 1;
            if place + 1 < pile.len() {
                pile[place + 1..].copy_from_slice(&low[place + 1..]);
            }
        }
        Ok(())
    }
}
