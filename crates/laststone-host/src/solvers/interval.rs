//! Taking L to R, and Nim. The core has them in closed form.

use laststone::Period;
use laststone_base::{Error, Resources, Sequence};
use laststone_rules::{Access, Each, Listing, Run};

use super::{Argument, ProvedPeriod, Solver};

pub struct Interval {
    rules: laststone::Interval,
    /// Nim has no largest move, so it is not the same game as 1 to 2^64-1 for larger heaps.
    largest: Option<u64>,
    sequence: Sequence,
}

impl Interval {
    pub fn new(rules: laststone::Interval, largest: Option<u64>, sequence: Sequence) -> Self {
        Self {
            rules,
            largest,
            sequence,
        }
    }
}

impl Solver for Interval {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64, Error> {
        Ok(self.rules.nimber(pile[0]))
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        _: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        listing.give(self.rules.takes_to(pile[0], value).map(Run::takes));
        Ok(())
    }

    fn prepare(&mut self, _: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        Ok(self
            .period(resources)
            .ok()
            .flatten()
            .map(|proof| proof.period))
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        _: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let (period, length) = (self.rules.period(), self.rules.smallest());
        let start = period.map_or(0, |period| from[0] - from[0] % period);
        let starts = std::iter::successors(Some(start), |start| start.checked_add(period?));
        starts
            .take_while(|&start| start <= last)
            .map(|start| {
                (
                    start.max(from[0]),
                    start.saturating_add(length - 1).min(last),
                )
            })
            .filter(|(first, last)| first <= last)
            .all(each);
        Ok(())
    }

    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        Ok(match (self.largest, self.sequence) {
            (Some(largest), _) => {
                let length = self.rules.period().ok_or(Error::PERIOD_TOO_LONG)?;
                Some(ProvedPeriod::new(Period::new(0, length)?, Some(largest)))
            }
            // Only heaps with no move lose, and the winning move is never the same twice.
            (None, Sequence::Outcomes) => Some(ProvedPeriod::new(
                Period::new(self.rules.smallest(), 1)?,
                None,
            )),
            (None, Sequence::Nimbers) => None,
        })
    }

    fn argument(&self) -> Option<Argument> {
        Some(Argument::Interval(self.rules.smallest(), self.largest))
    }
}
