//! Subtraction games, where a move takes any member of a set.

mod cache;
mod stretch;
mod takes;
mod values;

use std::sync::Arc;

use laststone::{NimSolver, Nimber, Outcome, Period, Solver};

use self::cache::Cache;
pub use self::cache::{Method, search_budget};
use crate::family::{Access, Each, Family, LegalMoves, Listed, Outcomes, Pile, Proof, list};
use crate::game::Set;
use crate::kernels::stream::{NimStream, OutcomeStream};
use crate::misere::Shifted;
use crate::{Error, Ply, Resources, Run, Shape};

/// A set whose moves have a common factor plays as the divided set does, in units of that factor.
/// The caches hold the divided game.
pub struct Subtraction {
    set: Arc<Set>,
    smallest: u64,
    unit: u64,
    method: Method,
    outcomes: Cache<OutcomeStream>,
    nimbers: Cache<NimStream>,
}

impl Subtraction {
    pub fn new(set: &Arc<Set>, method: Method) -> Self {
        let (unit, divided) = set.divided();
        Self {
            set: Arc::clone(set),
            smallest: set.smallest(),
            unit,
            method,
            outcomes: Cache::new(Arc::clone(&divided), method),
            nimbers: Cache::new(divided, method),
        }
    }

    /// The heap of the divided game; `None` if no move is legal, which needs no table.
    #[inline]
    fn units(&self, stones: u64) -> Option<u64> {
        (stones >= self.smallest).then(|| self.divide(stones))
    }

    /// The test is much quicker than the division, which a batch would otherwise wait on.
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

    fn proof(&self, period: Period) -> Result<Option<Proof>, Error> {
        let period = self.in_stones(period)?;
        let settled = period
            .preperiod()
            .saturating_add(self.set.largest().unwrap_or(0));
        Ok(Some(Proof::new(period, settled)))
    }
}

impl Outcomes for Subtraction {
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        if access.last < self.smallest {
            return Ok(None);
        }
        let access = access.map(|heap| self.divide(heap));
        let stretch = self.outcomes.stretch(access, resources)?;
        if access.is_range {
            stretch.prepare_takes(access.questions, resources);
        }
        let period = stretch.period();
        Ok(period.and_then(|period| self.in_stones(period).ok()))
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let Some(heap) = self.units(pile.stones) else {
            return Ok(Listed::Whole);
        };
        let (table, place) = self
            .outcomes
            .holding(heap, resources)?
            .table(heap, resources)?;
        let takes = table.winning_moves(place)?;
        Ok(list(takes.map(|take| Ply::take(take * self.unit)), each))
    }

    fn best_move(&mut self, pile: Pile, resources: &Resources) -> Result<Option<Ply>, Error> {
        let Some(heap) = self.units(pile.stones) else {
            return Ok(None);
        };
        let stretch = self.outcomes.holding(heap, resources)?;
        Ok(stretch
            .best_take(heap, resources)?
            .map(|take| Ply::take(take * self.unit)))
    }

    fn outcome(&mut self, pile: Pile, resources: &Resources) -> Result<Outcome, Error> {
        let Some(heap) = self.units(pile.stones) else {
            return Ok(Outcome::Loss);
        };
        let (table, place) = self
            .outcomes
            .holding(heap, resources)?
            .table(heap, resources)?;
        Ok(table.outcome(place)?)
    }

    fn losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let (from, unit) = (from.stones, self.unit);
        let Some(end) = self.units(last) else {
            each((from, last));
            return Ok(());
        };
        let stretch = self
            .outcomes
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
        from: Pile,
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        if self.unit > 1 || last < self.smallest {
            return crate::family::count_runs(self, from, last, resources);
        }
        let mut count = 0;
        let stretch = self.outcomes.holding(last, resources)?;
        stretch.losing_words(from.stones, last, resources, |_, losing| {
            count += u128::from(losing.count_ones());
            true
        })?;
        Ok(count)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        if self.set.multiple_of_any().is_some() {
            return Ok(None);
        }
        let period = self.outcomes.period(resources)?;
        self.proof(period)
    }
}

impl Family for Subtraction {
    fn options(&self, pile: Pile) -> LegalMoves {
        let runs = self.set.runs_up_to(pile.stones);
        Box::new(runs.map(|(first, last)| Ok(Run::takes(first..=last))))
    }

    fn allows(&self, _: Pile, ply: Ply) -> Result<bool, Error> {
        Ok(ply.shape == Shape::Take && self.set.contains(ply.take))
    }

    fn prepare_nimbers(&mut self, access: Access, resources: &Resources) -> Result<(), Error> {
        if access.last >= self.smallest {
            let access = access.map(|heap| self.divide(heap));
            self.nimbers.stretch(access, resources)?;
        }
        Ok(())
    }

    fn nimber(&mut self, pile: Pile, resources: &Resources) -> Result<u64, Error> {
        let Some(heap) = self.units(pile.stones) else {
            return Ok(0);
        };
        let (table, place) = self
            .nimbers
            .holding(heap, resources)?
            .table(heap, resources)?;
        Ok(table.nimber(place)?.get().into())
    }

    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let (Some(heap), Ok(value)) = (self.units(pile.stones), u16::try_from(value)) else {
            return Ok(Listed::Whole);
        };
        let (table, place) = self
            .nimbers
            .holding(heap, resources)?
            .table(heap, resources)?;
        let takes = table.takes_in_sum(place, table.nimber(place)? ^ Nimber::new(value.into()))?;
        Ok(list(takes.map(|take| Ply::take(take * self.unit)), each))
    }

    fn nimber_period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        if self.set.multiple_of_any().is_some() {
            return Ok(None);
        }
        let period = self.nimbers.period(resources)?;
        self.proof(period)
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn misere(&self) -> Option<Box<dyn Outcomes>> {
        let normal = Self::new(&self.set, self.method);
        Some(Box::new(Shifted::new(normal, self.smallest)))
    }
}
