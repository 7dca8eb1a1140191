//! A subtraction game that plays as another does, on heaps that are counted otherwise.

use laststone::Period;
use laststone_base::{Error, Resources, Result};
use laststone_rules::{Access, Listing, Ply, Run};

use super::solver::{Area, EachRun, ProvedPeriod, Solver, count_runs};

pub struct Scaled {
    other: Box<dyn Solver>,
    /// Misère play is normal play with the smallest move set aside. A smaller heap wins.
    aside: u64,
    /// Moves that have a common factor play as the divided ones do, in units of that factor.
    unit: u64,
}

impl Scaled {
    #[inline]
    pub fn boxed(other: Box<dyn Solver>, aside: u64, unit: u64) -> Box<dyn Solver> {
        match (aside, unit) {
            (0, 1) => other,
            _ => Box::new(Self { other, aside, unit }),
        }
    }

    /// The heap of the other game. The unit is mostly 1, and a test is much quicker than a division.
    #[inline]
    fn units(&self, heap: u64) -> Option<u64> {
        let heap = heap.checked_sub(self.aside)?;
        let divides = self.unit > 1;
        Some(if divides { heap / self.unit } else { heap })
    }

    fn area<'a>(&self, area: &Area<'a>) -> Option<Area<'a>> {
        let (from, last) = area.ends();
        Some(area.between(self.units(from).unwrap_or(0), self.units(last)?))
    }

    fn in_stones(&self, period: Period) -> Result<Period> {
        let scale = |units: u64| units.checked_mul(self.unit).ok_or(Error::PERIOD_TOO_LONG);
        let period = Period::new(scale(period.preperiod())?, scale(period.length())?)?;
        Ok(match self.aside {
            0 => period,
            smallest => period.misere_shift(smallest),
        })
    }
}

impl Solver for Scaled {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        let heap = self.units(pile[0]);
        heap.map_or(Ok(1), |heap| self.other.value(&[heap], resources))
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        let (heap, value) = match self.units(pile[0]) {
            Some(heap) if self.unit == 1 => return self.other.moves(&[heap], listing, resources),
            Some(heap) => (heap, listing.value),
            None => return Ok(()),
        };
        let scale = &mut |run: Run| listing.give([Ply::take(run.first.take * self.unit)]);
        let divided = &mut Listing::to(value, scale);
        self.other.moves(&[heap], divided, resources)
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>> {
        let heap = self.units(pile[0]);
        let best = heap.map_or(Ok(None), |heap| self.other.best_move(&[heap], resources))?;
        Ok(best.map(|best| Ply::take(best.take * self.unit)))
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        let access = access.map(|heap| self.units(heap).unwrap_or(0));
        let period = self.other.prepare(access, resources)?;
        Ok(period.and_then(|period| self.in_stones(period).ok()))
    }

    fn losing(&mut self, area: &Area, resources: &Resources, each: EachRun) -> Result<()> {
        let ((from, last), Some(divided)) = (area.ends(), self.area(area)) else {
            return Ok(());
        };
        self.other.losing(&divided, resources, &mut |first, end| {
            let [first, end] = [first[0], end].map(|units| self.aside + units * self.unit);
            let end = end.saturating_add(self.unit - 1);
            each(&[first.max(from)], end.min(last))
        })
    }

    fn count_losing(&mut self, area: &Area, resources: &Resources) -> Result<u128> {
        match self.area(area) {
            Some(shifted) if self.unit == 1 => self.other.count_losing(&shifted, resources),
            _ => count_runs(self, area, resources),
        }
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        let Some(proof) = self.other.period(resources)? else {
            return Ok(None);
        };
        let stones = |units: u64| units.checked_mul(self.unit)?.checked_add(self.aside);
        let settled = proof.settled.and_then(stones);
        let period = self.in_stones(proof.period)?;
        Ok(Some(ProvedPeriod::new(period, settled)))
    }
}
