//! A game's takes, paid for one by one, and kept between calls.

use super::Budget;
use crate::Moves;
use crate::subtraction::{Primes, TakeCursor};

/// The steps that striking the multiples of one number counts as.
const STRIKE_STEPS: u32 = 5;

/// The next prime can take long to find, so that work too is done in steps.
#[derive(Clone, Copy, Debug)]
pub struct SlicedTakes {
    cursor: TakeCursor,
    primes: Primes,
}

impl SlicedTakes {
    pub const START: Self = Self {
        cursor: TakeCursor::START,
        primes: Primes::ODD,
    };

    /// Makes the next take quick to find, and pays for it.
    pub fn prepare(&mut self, budget: &mut Budget) -> Option<()> {
        while !self.primes.is_ready() {
            budget.spend(STRIKE_STEPS)?;
            self.primes.strike();
        }
        budget.spend(1)
    }

    /// The next take, unless it is more than `heap`.
    pub fn advance(&mut self, moves: Moves<'_>, heap: u64) -> Option<u64> {
        if matches!(moves, Moves::Primes) && self.cursor.has_started() {
            return Some(self.primes.next_prime()).filter(|&take| take <= heap);
        }
        self.cursor.advance(moves, heap)
    }
}
