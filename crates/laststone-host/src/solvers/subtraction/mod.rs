//! Subtraction games, where a move takes any member of a set.

mod cache;
mod stretch;
mod takes;
mod values;

use std::sync::Arc;

use laststone::{NimSolver, Nimber, Outcome, Period, Solver as _};
use laststone_base::{Error, Resources};
use laststone_kernels::stream::{NimStream, OutcomeStream};
use laststone_rules::{Access, Each, Listing, Ply, Set};

use self::cache::Cache;
pub use self::cache::Method;
use self::values::Values;
use super::solver::count_runs;
use super::{Argument, ProvedPeriod, Solver};

/// A set whose moves have a common factor plays as the divided set does, in units of that factor.
/// The cache holds the divided game.
struct Subtraction<V: Values> {
    set: Arc<Set>,
    smallest: u64,
    unit: u64,
    cache: Cache<V>,
}

pub fn outcomes(set: &Arc<Set>, method: Method) -> Box<dyn Solver> {
    Box::new(Subtraction::<OutcomeStream>::new(set, method))
}

pub fn nimbers(set: &Arc<Set>, method: Method) -> Box<dyn Solver> {
    Box::new(Subtraction::<NimStream>::new(set, method))
}

impl<V: Values> Subtraction<V> {
    fn new(set: &Arc<Set>, method: Method) -> Self {
        let (unit, divided) = set.divided();
        Self {
            set: Arc::clone(set),
            smallest: set.smallest(),
            unit,
            cache: Cache::new(divided, method),
        }
    }

    /// The heap of the divided game; `None` if no move is legal, which needs no table.
    #[inline]
    fn units(&self, stones: u64) -> Option<u64> {
        (stones >= self.smallest).then(|| self.divide(stones))
    }

    /// The unit is nearly always 1, and testing for that is much quicker than dividing.
    #[inline]
    fn divide(&self, stones: u64) -> u64 {
        if self.unit > 1 {
            stones / self.unit
        } else {
            stones
        }
    }

    fn in_stones(&self, period: Period) -> Result<Period, Error> {
        let scale = |units: u64| units.checked_mul(self.unit).ok_or(Error::PERIOD_TOO_LONG);
        Ok(Period::new(
            scale(period.preperiod())?,
            scale(period.length())?,
        )?)
    }

    fn proof(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        if self.set.multiple_of_any().is_some() {
            return Ok(None);
        }
        let period = self.cache.period(resources)?;
        let period = self.in_stones(period)?;
        let settled = period
            .preperiod()
            .checked_add(self.set.largest().unwrap_or(0));
        Ok(Some(ProvedPeriod::new(period, settled)))
    }

    fn proof_argument(&self) -> Argument {
        let largest = self.set.largest();
        largest.map_or(Argument::Multiples(Arc::clone(&self.set)), |largest| {
            Argument::Window { largest }
        })
    }
}

impl Solver for Subtraction<OutcomeStream> {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        let Some(heap) = self.units(pile[0]) else {
            return Ok(0);
        };
        let (table, place) = self
            .cache
            .holding(heap, resources)?
            .table(heap, resources)?;
        Ok((table.outcome(place)? == Outcome::Win).into())
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        _: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        if let Some(heap) = self.units(pile[0]) {
            let (table, place) = self
                .cache
                .holding(heap, resources)?
                .table(heap, resources)?;
            listing.give(
                table
                    .winning_moves(place)?
                    .map(|take| Ply::take(take * self.unit)),
            );
        }
        Ok(())
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>, Error> {
        let Some(heap) = self.units(pile[0]) else {
            return Ok(None);
        };
        let stretch = self.cache.holding(heap, resources)?;
        Ok(stretch
            .best_take(heap, resources)?
            .map(|take| Ply::take(take * self.unit)))
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        if access.last < self.smallest {
            return Ok(None);
        }
        let access = access.map(|heap| self.divide(heap));
        let stretch = self.cache.stretch(access, resources)?;
        if access.is_range() {
            stretch.prepare_takes(access.questions, resources);
        }
        let period = stretch.period();
        Ok(period.and_then(|period| self.in_stones(period).ok()))
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let (from, unit) = (from[0], self.unit);
        let Some(end) = self.units(last) else {
            each((from, last));
            return Ok(());
        };
        let stretch = self
            .cache
            .stretch(Access::range(from / unit, end, false), resources)?;
        stretch.losing_words(from / unit, end, resources, |heap, mut losing| {
            while losing != 0 {
                let skipped = losing.trailing_zeros();
                let length = (losing >> skipped).trailing_ones();
                losing &= u64::MAX << (skipped + length);
                let first = (heap + u64::from(skipped)) * unit;
                let final_stone = first.saturating_add(u64::from(length).saturating_mul(unit) - 1);
                if !each((first.max(from), final_stone.min(last))) {
                    return false;
                }
            }
            true
        })
    }

    fn count_losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        if self.unit > 1 || last < self.smallest {
            return count_runs(self, from, last, resources);
        }
        let mut count = 0;
        let stretch = self.cache.holding(last, resources)?;
        stretch.losing_words(from[0], last, resources, |_, losing| {
            count += u128::from(losing.count_ones());
            true
        })?;
        Ok(count)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        self.proof(resources)
    }

    fn argument(&self) -> Option<Argument> {
        Some(self.proof_argument())
    }
}

impl Solver for Subtraction<NimStream> {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        let Some(heap) = self.units(pile[0]) else {
            return Ok(0);
        };
        let (table, place) = self
            .cache
            .holding(heap, resources)?
            .table(heap, resources)?;
        Ok(table.nimber(place)?.get().into())
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        if let (Some(heap), Ok(value)) = (self.units(pile[0]), u16::try_from(value)) {
            let (table, place) = self
                .cache
                .holding(heap, resources)?
                .table(heap, resources)?;
            let takes =
                table.takes_in_sum(place, table.nimber(place)? ^ Nimber::new(value.into()))?;
            listing.give(takes.map(|take| Ply::take(take * self.unit)));
        }
        Ok(())
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        if access.last >= self.smallest {
            let access = access.map(|heap| self.divide(heap));
            self.cache.stretch(access, resources)?;
        }
        Ok(None)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        self.proof(resources)
    }

    fn argument(&self) -> Option<Argument> {
        Some(self.proof_argument())
    }
}
