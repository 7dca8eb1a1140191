//! Moore's Nim, by the theorem of E. H. Moore, "A generalization of the game called nim" (1910).

use core::{iter::zip, num::NonZeroUsize};

use crate::error::claim;
use crate::{Error, Outcome};

/// A move takes any numbers of stones from 1 to k heaps. In normal play a position loses exactly
/// when, in binary, every column of the heaps adds up to a multiple of k + 1.
///
/// ```
/// use laststone::{Moore, Outcome};
///
/// let game = Moore::new(2.try_into()?);
/// let mut left = [0; 3];
/// assert_eq!(game.winning_move(&[3, 5, 8], &mut left), Ok(Outcome::Win));
/// assert_eq!((left, game.outcome(&left)), ([3, 3, 3], Outcome::Loss));
/// # Ok::<(), core::num::TryFromIntError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Moore {
    k: usize,
}

impl Moore {
    /// The game in which a move takes from at most `k` heaps.
    pub const fn new(k: NonZeroUsize) -> Self {
        Self { k: k.get() }
    }

    /// The most heaps that a move takes from.
    pub const fn k(self) -> usize {
        self.k
    }

    /// Whether the player to move wins.
    pub fn outcome(self, heaps: &[u64]) -> Outcome {
        let ones = |bit: u32| heaps.iter().filter(|&heap| heap >> bit & 1 == 1).count();
        Outcome::loss_if((0..u64::BITS).all(|bit| ones(bit) % self.modulus() == 0))
    }

    /// Writes to `left` the heaps that a winning move leaves, or `heaps` as they are if there is none.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] if `left` is shorter than `heaps`.
    pub fn winning_move(self, heaps: &[u64], left: &mut [u64]) -> Result<Outcome, Error> {
        let (left, _) = claim(left, heaps.len())?;
        left.copy_from_slice(heaps);
        // A heap that has lost a higher bit may have any lower ones, which begin as zeros.
        let mut lowered = 0;
        for bit in (0..u64::BITS).rev().map(|bit| 1 << bit) {
            let excess = left.iter().filter(|&heap| heap & bit != 0).count() % self.modulus();
            let lacking = (self.modulus() - excess) % self.modulus();
            if lacking <= lowered {
                let free = zip(&mut *left, heaps).filter(|(left, heap)| **left < **heap);
                free.take(lacking).for_each(|(left, _)| *left |= bit);
            } else {
                let having = left.iter_mut().filter(|heap| **heap & bit != 0);
                let clear = |heap: &mut u64| *heap &= !(bit | (bit - 1));
                having.take(excess).for_each(clear);
                lowered += excess;
            }
        }
        Ok(Outcome::loss_if(lowered == 0))
    }

    const fn modulus(self) -> usize {
        self.k.saturating_add(1)
    }
}
