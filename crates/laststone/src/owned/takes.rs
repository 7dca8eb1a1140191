//! A game's takes within a table, paid for one by one, and kept between calls.

use super::Budget;
use crate::error::saturate;
use crate::subtraction::{Primes, TakeCursor};
use crate::{Moves, SubtractionSet};

/// The steps that striking the multiples of one number counts as.
const STRIKE_STEPS: u32 = 5;

/// [`SlicedTakes::advance`] for one kind of [`Moves`], given the list of a finite set. It is a
/// pointer, so that firmware links no other kind.
pub type Advance = fn(&mut SlicedTakes, &[u32], usize, &mut Budget) -> Option<Option<usize>>;

pub const LISTED: Advance = |takes, list, limit, budget| {
    let moves = Moves::Set(SubtractionSet::checked_before(list));
    takes.advance(moves, limit, budget)
};

#[inline(always)]
pub const fn advance_for(moves: Moves<'_>) -> Advance {
    macro_rules! each {
        ($($name:ident)*) => {
            match moves {
                Moves::Set(_) => LISTED,
                $(Moves::$name => |takes, _, limit, budget| takes.advance(Moves::$name, limit, budget),)*
            }
        };
    }
    each!(Squares Cubes Triangular Primes PowersOfTwo FibonacciNumbers)
}

/// The next prime can take long to find, so that work too is done in steps.
#[derive(Clone, Copy, Debug)]
pub struct SlicedTakes {
    /// A [`TakeCursor`], as narrow as a table is.
    take: usize,
    seed: usize,
    /// The primes after the first.
    primes: Option<Primes>,
}

impl SlicedTakes {
    pub const START: Self = Self {
        take: 0,
        seed: 0,
        primes: None,
    };

    /// At the start, unless that is slow and the takes up to `above` can be skipped.
    pub fn before(above: usize) -> Self {
        let primes = (above >= 2).then(|| Primes::above(above as u64));
        Self {
            primes,
            ..Self::START
        }
    }

    /// The next take, unless it is more than `limit`; `None` if the budget runs out first.
    #[inline(always)]
    fn advance(
        &mut self,
        moves: Moves<'_>,
        limit: usize,
        budget: &mut Budget,
    ) -> Option<Option<usize>> {
        if let (Moves::Primes, Some(primes)) = (moves, &mut self.primes) {
            while !primes.is_ready() {
                budget.spend(STRIKE_STEPS)?;
                primes.strike();
            }
            budget.spend(1)?;
            return Some(Some(saturate(primes.next_prime())).filter(|&take| take <= limit));
        }
        budget.spend(1)?;
        if matches!(moves, Moves::Primes) {
            self.primes = Some(Primes::ODD);
        }
        let (take, seed) = (self.take as u64, self.seed as u64);
        let mut cursor = TakeCursor { take, seed };
        let found = cursor.advance(moves, limit as u64);
        (self.take, self.seed) = (cursor.take as usize, cursor.seed as usize);
        Some(found.map(|take| take as usize))
    }
}
