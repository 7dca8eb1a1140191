//! The periodic rule: a table of one period, and a remainder that folds any heap into it.

use super::bits;
use crate::error::tri;
use crate::solver::Private;
use crate::{Error, Moves, Outcome, Period, Solver, SubtractionSet, Table, Window};

/// A proved period of a finite set, which answers any heap in constant time.
///
/// Build it in RAM with [`Rule::build`], or in flash with [`const_rule!`](crate::const_rule).
///
/// ```
/// use laststone::{Outcome, Rule, Solver, SubtractionSet};
///
/// let mut storage = [0; 16];
/// let rule = Rule::build(SubtractionSet::new(&[2, 5, 7])?, 1_000, &mut storage)?;
/// assert_eq!(rule.period().length(), 22);
/// assert_eq!(rule.outcome(22_000_000_000_000_000)?, Outcome::Loss);
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rule<'a> {
    set: SubtractionSet<'a>,
    period: Period,
    table: Table<'a>,
}

impl<'a> Rule<'a> {
    /// The rule of {1, 3, 7, 8}, found and proved by the compiler.
    pub const STONES_1378: Rule<'static> = crate::const_rule!(SubtractionSet::STONES_1378);

    /// The bytes that [`Rule::build`] needs for `set`, if `period` is its minimal one.
    pub const fn storage_len(set: SubtractionSet<'_>, period: Period) -> usize {
        let search = Window::storage_len(set).saturating_mul(2);
        let table = Table::storage_len(period.last_folded(set));
        if search > table { search } else { table }
    }

    /// Finds the period as [`Period::of_outcomes`] does, then solves one repeat in `storage`.
    ///
    /// The size, [`Rule::storage_len`], depends on the period. An
    /// [`OwnedSolver`](crate::OwnedSolver) answers whether the period fits or not.
    ///
    /// # Errors
    ///
    /// [`Error::Undecided`] when the budget runs out. [`Error::StorageTooSmall`] if `storage`
    /// cannot hold the search or, once the period is known, the table.
    pub const fn build(
        set: SubtractionSet<'a>,
        budget: u64,
        storage: &'a mut [u8],
    ) -> Result<Self, Error> {
        let period = tri!(Period::of_outcomes(set, budget, storage));
        let last = period.last_folded(set);
        let table = tri!(Table::build(Moves::Set(set), last, storage));
        Ok(Self { set, period, table })
    }

    /// Proves `period` from a table of a finite set. It need not be minimal.
    ///
    /// # Errors
    ///
    /// [`Error::BeyondTable`] if the table ends before [`Period::last_folded`], and
    /// [`Error::InvalidPeriod`] if it does not repeat so, or its set is infinite.
    pub const fn from_table(table: Table<'a>, period: Period) -> Result<Self, Error> {
        let Moves::Set(set) = table.moves else {
            return Err(Error::InvalidPeriod);
        };
        tri!(table.check(period.last_folded(set)));
        let mut heap = period.preperiod();
        while heap - period.preperiod() < set.largest() as u64 {
            if bits::get(table.bits, heap) != bits::get(table.bits, heap + period.length()) {
                return Err(Error::InvalidPeriod);
            }
            heap += 1;
        }
        Ok(Self { set, period, table })
    }

    /// The moves of the game.
    pub const fn set(&self) -> SubtractionSet<'a> {
        self.set
    }

    /// How the outcomes repeat.
    pub const fn period(&self) -> Period {
        self.period
    }

    #[inline]
    fn takes_to_a_loss(&self, heap: u64) -> impl Iterator<Item = u64> {
        let heap = self.period.fold(self.set, heap);
        self.table
            .takes_to_a_loss(heap, |heap| self.set.up_to(heap))
    }
}

impl Solver for &Rule<'_> {
    type Position = u64;

    #[inline]
    fn outcome(self, heap: u64) -> Result<Outcome, Error> {
        self.table.outcome(self.period.fold(self.set, heap))
    }

    #[inline]
    fn winning_moves(self, heap: u64) -> Result<impl Iterator<Item = u64>, Error> {
        Ok(self.takes_to_a_loss(heap))
    }

    #[inline]
    fn best_move(self, heap: u64) -> Result<Option<u64>, Error> {
        Ok(self.takes_to_a_loss(heap).next())
    }

    fn misere_equivalent(&self, heap: u64, _: Private) -> Option<u64> {
        Moves::Set(self.set).misere_equivalent(heap)
    }
}

/// A `Rule<'static>` that the compiler finds and proves: it costs flash and no RAM.
/// On an AVR, though, every constant is copied to RAM.
///
/// Give it a constant [`SubtractionSet`], or the moves in brackets. A second argument replaces
/// the budget of 100,000 heaps. Invalid moves, or a budget that runs out, stop the build.
///
/// ```
/// use laststone::{Rule, Solver, const_rule};
///
/// static RULE: Rule = const_rule!([1, 3, 4]);
///
/// assert_eq!(RULE.period().length(), 7);
/// assert_eq!(RULE.best_move(u64::MAX)?, Some(1));
/// # Ok::<(), laststone::Error>(())
/// ```
#[macro_export]
macro_rules! const_rule {
    ([$($take:expr),+ $(,)?] $($budget:tt)*) => {
        $crate::const_rule!(
            match $crate::SubtractionSet::new(&[$($take),+]) {
                ::core::result::Result::Ok(set) => set,
                _ => ::core::panic!("the moves must be positive and ascend, with no repeats"),
            }
            $($budget)*
        )
    };
    ($set:expr $(,)?) => {
        $crate::const_rule!($set, 100_000)
    };
    ($set:expr, $budget:expr $(,)?) => {{
        const LASTSTONE_SET: $crate::SubtractionSet<'static> = $set;
        #[allow(long_running_const_eval)]
        const LASTSTONE_PERIOD: $crate::Period = {
            let mut scratch = [0; 2 * $crate::Window::storage_len(LASTSTONE_SET)];
            match $crate::Period::of_outcomes(LASTSTONE_SET, $budget, &mut scratch) {
                ::core::result::Result::Ok(period) => period,
                _ => ::core::panic!("no period was proved within the budget"),
            }
        };
        #[allow(long_running_const_eval)]
        const LASTSTONE_RULE: $crate::Rule<'static> = {
            let table = $crate::const_table!(
                $crate::Moves::Set(LASTSTONE_SET),
                LASTSTONE_PERIOD.last_folded(LASTSTONE_SET),
            );
            match $crate::Rule::from_table(table, LASTSTONE_PERIOD) {
                ::core::result::Result::Ok(rule) => rule,
                _ => ::core::unreachable!(),
            }
        };
        LASTSTONE_RULE
    }};
}
