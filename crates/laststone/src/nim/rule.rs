//! The periodic rule for nim-values.

use crate::error::tri;
use crate::{Error, Moves, NimSolver, NimTable, Nimber, Period, SubtractionSet};

/// A proved period of a finite set's nim-values, which answers any heap in constant time.
///
/// ```
/// use laststone::{NimRule, NimSolver, Outcome, SubtractionSet};
///
/// let mut storage = [0; 32];
/// let rule = NimRule::build(SubtractionSet::STONES_1378, 1_000, &mut storage)?;
/// assert_eq!(rule.nimber(15_000_000_000_000_009)?.get(), 3);
/// assert_eq!(rule.nim_sum(&[1, 8, 9])?.outcome(), Outcome::Loss);
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NimRule<'a> {
    set: SubtractionSet<'a>,
    period: Period,
    table: NimTable<'a>,
}

impl<'a> NimRule<'a> {
    /// Finds the period as [`Period::of_nimbers`] does, then solves one repeat in `storage`.
    ///
    /// # Errors
    ///
    /// Those of [`Period::of_nimbers`], and [`Error::StorageTooSmall`] if, once the period is
    /// known, `storage` cannot hold the table.
    pub const fn build(
        set: SubtractionSet<'a>,
        budget: u64,
        storage: &'a mut [u16],
    ) -> Result<Self, Error> {
        let period = tri!(Period::of_nimbers(set, budget, storage));
        let table = tri!(NimTable::build(
            Moves::Set(set),
            period.last_folded(set),
            storage
        ));
        Ok(Self { set, period, table })
    }

    /// How the nim-values repeat.
    pub const fn period(&self) -> Period {
        self.period
    }

    /// The smallest take that wins `heap` by itself. For several, see [`NimSolver::sum_moves`].
    ///
    /// # Errors
    ///
    /// None: the `Result` is that of [`Solver::best_move`](crate::Solver::best_move).
    pub fn best_move(&self, heap: u64) -> Result<Option<u64>, Error> {
        Ok(self.takes_in_sum(heap, self.nimber(heap)?)?.next())
    }
}

impl NimSolver for NimRule<'_> {
    type Position = u64;

    #[inline]
    fn nimber(&self, heap: u64) -> Result<Nimber, Error> {
        self.table.nimber(self.period.fold(self.set, heap))
    }

    fn options(&self, heap: u64) -> impl Iterator<Item = (u64, u64)> {
        self.table.options(heap)
    }
}
