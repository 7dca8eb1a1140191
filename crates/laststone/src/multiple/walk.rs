//! The small-stack walk: the k-multiple game with no table.

use core::{fmt, iter};

use super::cursor::{self, Cursor};
use super::greedy::{Greedy, WinningMoves};
use super::span;
use crate::solver::Private;
use crate::wide::{HAS_64_BIT_REGISTERS, div_rem};
use crate::{Error, Multiplier, Position, Solver};

/// Solves the k-multiple game for any `u64` heap, in under 1 KB of stack and no other memory.
///
/// For k below 5/2, which includes Fibonacci nim, it needs only a few words. A question takes
/// about min(n/k, k ln n) steps, so a k near the root of a huge n needs billions. Such a question
/// is refused before it starts, unless [`Walk::with_budget`] allows it.
///
/// ```
/// use laststone::{Multiplier, Position, Solver, Walk};
///
/// let fibonacci = Walk::new(Multiplier::FIBONACCI_NIM);
/// assert!(fibonacci.winning_moves(Position::after_take(31, 9)?)?.eq([2, 10]));
///
/// let large = Walk::new(Multiplier::whole(100_000)?);
/// assert_eq!(large.best_move(Position::opening(100_000_000))?, Some(912));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    k: Multiplier,
    budget: u64,
    report: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Walk<'a> {
    /// A solver with a budget of 10^9 steps a question.
    pub const fn new(k: Multiplier) -> Self {
        Self {
            k,
            budget: 1_000_000_000,
            report: &|_| {},
        }
    }

    /// Refuses the questions for which [`Walk::steps`] is above `budget`.
    #[must_use]
    pub const fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Calls `report` now and then during a long question, with the steps taken so far.
    ///
    /// That is every 2^20 steps on a 64-bit processor, and every 2^8 on a smaller one. The count
    /// starts again when the walk does, for what is left after the largest term.
    #[must_use]
    pub const fn with_progress(self, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { report, ..self }
    }

    /// The k of the game.
    pub const fn multiplier(&self) -> Multiplier {
        self.k
    }

    /// An upper bound on the steps that it takes to walk up to `stones`.
    ///
    /// A step passes all the losing openings that have one difference, in about log_k(n) additions.
    pub const fn steps(&self, stones: u64) -> u64 {
        self.k.terms_bound(div_rem(stones, self.k.floor().get()).0)
    }

    /// The losing openings that add up to `stones`, each the largest that fits; largest first.
    ///
    /// For k = 2 this is the Zeckendorf representation. The player to move wins exactly when the
    /// last of them is a legal take.
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`].
    pub fn decompose(&self, stones: u64) -> Result<impl Iterator<Item = u64> + use<>, Error> {
        self.admit(stones)?;
        // Each term is at least twice the next, so they all fit.
        let mut terms = heapless::Vec::<u64, 64>::new();
        self.each_term(stones, |term| terms.push(term).unwrap_or(()));
        Ok(terms.into_iter())
    }

    /// The openings of at least `from` stones that lose, ascending. Zero is one of them.
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`] if the walk up to `from` is too long.
    pub fn losing_openings(&self, from: u64) -> Result<impl Iterator<Item = u64> + use<>, Error> {
        self.admit(from)?;
        let mut cursor = Cursor::new(self.k);
        cursor.seek(from.max(1), self.report);
        let first = [0, cursor.term()]
            .into_iter()
            .filter(move |&term| term >= from);
        Ok(first.chain(iter::from_fn(move || cursor.next_term()).fuse()))
    }

    /// How many openings of up to `last` stones lose, without listing them. Zero is one of them.
    ///
    /// # Errors
    ///
    /// [`Error::OverBudget`].
    pub fn count_losing_openings(&self, last: u64) -> Result<u128, Error> {
        self.admit(last)?;
        Ok(match last {
            0 => 1,
            _ => 2 + u128::from(Cursor::new(self.k).seek(last, self.report)),
        })
    }

    #[inline]
    fn admit(&self, stones: u64) -> Result<(), Error> {
        // No walk has more steps than stones, which spares small heaps the estimate.
        if stones > self.budget && self.steps(stones) > self.budget {
            let needed = self.steps(stones);
            return Err(Error::OverBudget { needed });
        }
        Ok(())
    }
}

impl Greedy for Walk<'_> {
    fn multiplier(&self) -> &Multiplier {
        &self.k
    }

    fn each_term(&self, stones: u64, mut each: impl FnMut(u64)) {
        // The span only saves time, so smaller processors are spared its code.
        let spans = HAS_64_BIT_REGISTERS && !self.k.reaches(&1, &span::K_LIMIT);
        // The first test folds for a constant k of 1 or 2, which then links no cursor.
        match (self.k.numerator() > 2 && self.k.reaches(&2, &5), spans) {
            (true, true) => span::each_term(&self.k, stones, each),
            (true, false) => cursor::each_term(&self.k, stones, self.report, &mut each),
            _ if self.k.reaches(&1, &2) => each_fibonacci_term(stones, each),
            _ => each_power_of_two(stones, each),
        }
    }
}

/// The terms for 1 ≤ k < 2.
fn each_power_of_two(mut rest: u64, mut each: impl FnMut(u64)) {
    while let Some(bit) = rest.checked_ilog2() {
        each(1 << bit);
        rest -= 1 << bit;
    }
}

/// The terms for 2 ≤ k < 5/2: one pair of Fibonacci numbers walks up, and then back down.
fn each_fibonacci_term(mut rest: u64, mut each: impl FnMut(u64)) {
    let (mut before, mut term) = (1, 1);
    while before <= rest.saturating_sub(term) {
        (before, term) = (term, term + before);
    }
    while rest > 0 {
        if term <= rest {
            each(term);
            rest -= term;
        }
        (before, term) = (term - before, before);
    }
}

impl Solver for &Walk<'_> {
    type Position = Position;

    fn winning_moves(self, position: Position) -> Result<impl Iterator<Item = u64>, Error> {
        self.admit(position.stones())?;
        // The slow walks are those with a large k, and so with few terms: one pass does for them.
        Ok(WinningMoves::<_, 4>::new(self, position))
    }

    fn best_move(self, position: Position) -> Result<Option<u64>, Error> {
        self.admit(position.stones())?;
        Ok(self.smallest_winning(position))
    }

    fn misere_equivalent(&self, position: Position, _: Private) -> Option<Position> {
        position.misere_equivalent()
    }
}

impl fmt::Debug for Walk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut walk = f.debug_struct("Walk");
        walk.field("k", &self.k)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Walk<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        let Self { k, budget, .. } = self;
        defmt::write!(f, "Walk {{ k: {}, budget: {=u64}, .. }}", k, budget);
    }
}
