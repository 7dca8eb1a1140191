//! The Sprague-Grundy theorem: a sum of heaps loses exactly when their nim-values cancel.

use core::{fmt, ops::BitXor};

use crate::{Error, Outcome};

/// A nim-value: the size of the heap of nim that a position plays like. `^` gives a nim-sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Nimber(u32);

impl Nimber {
    /// The nim-value `value`.
    pub const fn new(value: u32) -> Self {
        Self(value)
    }

    /// The value as a number.
    pub const fn get(self) -> u32 {
        self.0
    }

    /// A loss for zero, and a win for any other value.
    pub const fn outcome(self) -> Outcome {
        Outcome::loss_if(self.0 == 0)
    }
}

impl BitXor for Nimber {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A move in a sum of heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move {
    /// Which heap, counted from 0.
    pub index: usize,
    /// How many stones.
    pub take: u64,
}

/// Nim-values in normal play, and through them sums: a move is made in any one heap.
///
/// For misère sums and mixed games, see [`NimSum`](crate::NimSum). You may implement it for a game
/// of your own: any method that is added will have a default.
///
/// # Errors
///
/// Every question fails with [`Error::BeyondTable`] if a position is out of the solver's reach.
pub trait NimSolver {
    /// The state of one heap.
    type Position: Copy;

    /// The nim-value of one heap.
    fn nimber(&self, position: Self::Position) -> Result<Nimber, Error>;

    /// Each legal take, smallest first, with the position that it leaves.
    ///
    /// Where [`NimSolver::nimber`] answers `position`, it must answer these too.
    fn options(&self, position: Self::Position) -> impl Iterator<Item = (u64, Self::Position)>;

    /// The nim-value of all `heaps` together.
    fn nim_sum(&self, heaps: &[Self::Position]) -> Result<Nimber, Error> {
        let add = |sum, &heap| Ok(sum ^ self.nimber(heap)?);
        heaps.iter().try_fold(Nimber(0), add)
    }

    /// The takes from one heap that win a sum whose nim-sum is `sum`, smallest first.
    fn takes_in_sum(
        &self,
        position: Self::Position,
        sum: Nimber,
    ) -> Result<impl Iterator<Item = u64>, Error> {
        let wanted = self.nimber(position)? ^ sum;
        // No move keeps a heap's value, so a sum of zero has nothing worth trying.
        let options = (sum.outcome() == Outcome::Win).then(|| self.options(position));
        let wins = move |(take, left)| (self.nimber(left) == Ok(wanted)).then_some(take);
        Ok(options.into_iter().flatten().filter_map(wins))
    }

    /// Every move that wins the sum of `heaps`, ordered by heap and then by take.
    fn sum_moves(&self, heaps: &[Self::Position]) -> Result<impl Iterator<Item = Move>, Error> {
        // This answers every heap, so nothing below can fail.
        let sum = self.nim_sum(heaps)?;
        Ok(heaps.iter().enumerate().flat_map(move |(index, &heap)| {
            let takes = self.takes_in_sum(heap, sum).into_iter().flatten();
            takes.map(move |take| Move { index, take })
        }))
    }
}
