//! Taking L to R, and Nim. The core has them in closed form.

use std::iter::successors;

use laststone::Period;
use laststone_base::{Error, Of, Resources, Result};
use laststone_rules::{Access, Listing, Run};

use super::solver::{Area, EachRun, ProvedPeriod, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub takes: laststone::Interval,
    /// Nim has no largest move, so it is not the same game as 1 to 2^64-1 for larger heaps.
    pub largest: Option<u64>,
    pub of: Of,
}

impl Solver for Interval {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        Ok(self.takes.nimber(pile[0]))
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, _: &Resources) -> Result<()> {
        listing.give(self.takes.takes_to(pile[0], listing.value).map(Run::takes));
        Ok(())
    }

    fn prepare(&mut self, _: Access, resources: &Resources) -> Result<Option<Period>> {
        let proof = self.period(resources).unwrap_or(None);
        Ok(proof.map(|proof| proof.period))
    }

    fn losing(&mut self, area: &Area, _: &Resources, each: EachRun) -> Result<()> {
        let ((from, last), period) = (area.ends(), self.takes.period());
        let start = period.map_or(0, |period| from - from % period);
        let starts = successors(Some(start), |start| start.checked_add(period?));
        starts.take_while(|&start| start <= last).all(|start| {
            let end = start.saturating_add(self.takes.smallest() - 1);
            end < from || each(&[start.max(from)], end.min(last))
        });
        Ok(())
    }

    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>> {
        let period = match (self.largest, self.of) {
            (Some(_), _) => Period::new(0, self.takes.period().ok_or(Error::PERIOD_TOO_LONG)?)?,
            (None, Of::Nimbers) => return Ok(None),
            // Only heaps with no move lose, and the winning move is never the same twice.
            (None, _) => Period::new(self.takes.smallest(), 1)?,
        };
        Ok(Some(ProvedPeriod::new(period, self.largest)))
    }
}
