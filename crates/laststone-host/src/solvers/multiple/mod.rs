//! The k-multiple game, where each take is at most k times the one before.

mod nimbers;
mod odometer;

mod terms;
mod walk;

use laststone::{Multiplier, Period, Position};
use laststone_base::{Error, Resources};
use laststone_rules::{Access, Each, Listing, Ply, position};

pub use self::nimbers::Nimbers;
use self::terms::Terms;
pub use self::walk::with_walk;
use super::solver::{count_runs, scan_losing};
use super::{Argument, ProvedPeriod, Solver};

pub struct Multiple {
    k: Multiplier,
    is_misere: bool,
    terms: Terms,
}

impl Multiple {
    #[inline]
    pub fn new(k: Multiplier, is_misere: bool) -> Self {
        Self {
            k,
            is_misere,
            terms: Terms::new(k),
        }
    }

    /// The position that normal play is asked about; `None` for a misère win with no move.
    #[inline]
    fn normal(&self, pile: &[u64]) -> Option<Position> {
        match self.is_misere {
            true => position(pile).misere_equivalent(),
            false => Some(position(pile)),
        }
    }
}

impl Solver for Multiple {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        Ok((self.best_move(pile, resources)?.is_some() || self.normal(pile).is_none()).into())
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        _: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        self.normal(pile).map_or(Ok(()), |position| {
            self.terms
                .winning_moves(position, resources, |take| listing.give([Ply::take(take)]))
        })
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>, Error> {
        let Some(position) = self.normal(pile) else {
            return Ok(None);
        };
        Ok(self.terms.best_move(position, resources)?.map(Ply::take))
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        let access = access.map(|heap| heap.saturating_sub(self.is_misere.into()));
        self.terms.prepare(access, resources).map(|()| None)
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        if from[1] > 0 {
            return scan_losing(self, from, last, resources, each);
        }
        // Under misère the first player leaves one stone, or has no move: every opening wins.
        if !self.is_misere {
            let from = from[0];
            let openings = with_walk(self.k, from, resources, |walk| {
                Ok(walk.losing_openings(from)?)
            })?;
            openings
                .take_while(|&heap| heap <= last)
                .all(|heap| each((heap, heap)));
        }
        Ok(())
    }

    fn count_losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        if from[1] > 0 || self.is_misere {
            return count_runs(self, from, last, resources);
        }
        let up_to = |last| {
            with_walk(self.k, last, resources, |walk| {
                Ok(walk.count_losing_openings(last)?)
            })
        };
        Ok(up_to(last)? - from[0].checked_sub(1).map_or(Ok(0), up_to)?)
    }

    /// The losing openings never end, and the gaps between them grow without bound.
    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        let every_opening_wins = ProvedPeriod::new(Period::new(0, 1)?, None);
        Ok(self.is_misere.then_some(every_opening_wins))
    }

    fn argument(&self) -> Option<Argument> {
        Some(Argument::Gaps(self.k))
    }
}
