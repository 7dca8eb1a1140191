//! The terms, stored once, so that each question is a few searches.

use super::greedy::{Greedy, WinningMoves};
use crate::error::{claim, saturate, tri};
use crate::solver::Private;
use crate::wide::div_rem;
use crate::{Error, Multiplier, Position, Solver};

/// An index with fewer terms than this stays in the cache.
const LONG: usize = 1 << 14;
const LANDMARKS: usize = 1 << 10;

/// The losing openings of one k in the caller's storage, for many questions about that game.
///
/// It gives the answers of a [`Walk`](crate::Walk), and trades about k ln(n/k) words for speed.
///
/// ```
/// use laststone::{Index, Multiplier, Position, Solver};
///
/// let mut storage = [0; 128];
/// let index = Index::build(Multiplier::whole(3)?, 1_000_000, &mut storage)?;
/// assert_eq!(index.best_move(Position::opening(19))?, Some(4));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Index<'a> {
    k: Multiplier,
    last: u64,
    terms: &'a [u64],
}

impl<'a> Index<'a> {
    /// The words that heaps of up to `last` stones need, rounded up by a bound that is quick to find.
    pub const fn storage_len(k: Multiplier, last: u64) -> usize {
        saturate(k.terms_bound(last))
    }

    /// Lists the losing openings up to `last` in `storage`, whatever it holds now.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] below [`Index::storage_len`].
    pub const fn build(k: Multiplier, last: u64, storage: &'a mut [u64]) -> Result<Self, Error> {
        let (storage, _) = tri!(claim(storage, Self::storage_len(k, last)));
        let (mut term, mut step) = (0, 1);
        let (mut count, mut step_at) = (0, 0);
        while step <= last - term && count < storage.len() {
            term += step;
            storage[count] = term;
            if !k.reaches(&step, &term) && step_at < count {
                step_at += 1;
                step = storage[step_at];
            }
            count += 1;
        }
        let (terms, _) = tri!(claim(storage, count));
        Ok(Self { k, last, terms })
    }

    /// The largest heap that the index answers.
    pub const fn last(&self) -> u64 {
        self.last
    }

    /// How many terms are at most `limit`, given that they are all among `terms`.
    #[inline]
    fn count_up_to(&self, limit: u64, terms: &[u64]) -> usize {
        if self.terms.len() < LONG {
            return terms.partition_point(|&term| term <= limit);
        }
        // A long index is bound by cache misses. So bisect only among a few landmarks, which
        // every question shares, and go on from the one above by Newton's method.
        let (mut end, mut stride) = (self.terms.len(), self.terms.len() / 2);
        while stride > self.terms.len() / LANDMARKS {
            let above = matches!(self.terms.get(end - stride), Some(&term) if term > limit);
            end -= if above { stride } else { 0 };
            stride /= 2;
        }
        // Steps only shrink on the way down, so no jump passes a term that fits.
        while let Some(&[.., below, top]) = self.terms.get(..end)
            && top > limit
        {
            end -= div_rem(top - limit - 1, top - below).0 as usize + 1;
        }
        if limit == 0 { 0 } else { end }
    }

    fn check(&self, position: Position) -> Result<(), Error> {
        if position.stones() > self.last {
            return Err(Error::BeyondTable { last: self.last });
        }
        Ok(())
    }
}

impl Greedy for Index<'_> {
    fn multiplier(&self) -> &Multiplier {
        &self.k
    }

    fn each_term(&self, stones: u64, mut each: impl FnMut(u64)) {
        let (mut rest, mut terms) = (stones, self.terms);
        while let Some([smaller @ .., term]) = terms.get(..self.count_up_to(rest, terms)) {
            each(*term);
            (rest, terms) = (rest - term, smaller);
            // Every number up to k is a term, which spares most questions their second search.
            if terms.get(saturate(rest).wrapping_sub(1)) == Some(&rest) {
                return each(rest);
            }
            if rest == 0 {
                return;
            }
        }
    }
}

impl Solver for &Index<'_> {
    type Position = Position;

    fn winning_moves(self, position: Position) -> Result<impl Iterator<Item = u64>, Error> {
        self.check(position)?;
        Ok(WinningMoves::<_, 32>::new(self, position))
    }

    fn best_move(self, position: Position) -> Result<Option<u64>, Error> {
        self.check(position)?;
        Ok(self.smallest_winning(position))
    }

    fn misere_equivalent(&self, position: Position, _: Private) -> Option<Position> {
        position.misere_equivalent()
    }
}
