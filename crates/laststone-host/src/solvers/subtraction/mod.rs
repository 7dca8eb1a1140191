//! Subtraction games, where a move takes any member of a set.

mod cache;
mod stretch;
mod takes;

use std::sync::Arc;

use laststone::{NimSolver, Nimber, Outcome, Period, Solver as _};
use laststone_base::{Resources, Result, Sequence};
use laststone_kernels::stream::{NimStream, OutcomeStream};
use laststone_rules::{Access, Listing, Ply, Set};

use self::cache::Cache;
pub use self::cache::Method;
use super::solver::{Area, EachRun, ProvedPeriod, Solver};

pub fn solver(set: Arc<Set>, sequence: Sequence, method: Method) -> Box<dyn Solver> {
    match sequence {
        Sequence::Outcomes => Box::new(Cache::<OutcomeStream>::new(set, method)),
        Sequence::Nimbers => Box::new(Cache::<NimStream>::new(set, method)),
    }
}

impl Solver for Cache<OutcomeStream> {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        let Some(stretch) = self.holding(pile[0], resources)? else {
            return Ok(0);
        };
        let (table, place) = stretch.table(pile[0], resources)?;
        Ok((table.outcome(place)? == Outcome::Win).into())
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        if let Some(stretch) = self.holding(pile[0], resources)? {
            let (table, place) = stretch.table(pile[0], resources)?;
            listing.give(table.winning_moves(place)?.map(Ply::take));
        }
        Ok(())
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>> {
        match self.holding(pile[0], resources)? {
            Some(stretch) => Ok(stretch.best_take(pile[0], resources)?.map(Ply::take)),
            None => Ok(None),
        }
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        let Some(stretch) = self.stretch(access, resources)? else {
            return Ok(None);
        };
        if access.is_range() {
            stretch.prepare_takes(access.questions, resources);
        }
        Ok(stretch.period)
    }

    fn losing(&mut self, area: &Area, resources: &Resources, each: EachRun) -> Result<()> {
        let (from, last) = area.ends();
        let Some(stretch) = self.stretch(area.in_order(false), resources)? else {
            each(&[from], last);
            return Ok(());
        };
        stretch.losing_words(from, last, resources, |heap, mut losing| {
            while losing != 0 {
                let skipped = losing.trailing_zeros();
                let end = skipped + (losing >> skipped).trailing_ones();
                losing &= u64::MAX << end;
                if !each(&[heap + u64::from(skipped)], heap + u64::from(end - 1)) {
                    return false;
                }
            }
            true
        })
    }

    fn count_losing(&mut self, area: &Area, resources: &Resources) -> Result<u128> {
        let ((from, last), mut count) = (area.ends(), 0);
        let Some(stretch) = self.holding(last, resources)? else {
            return Ok(u128::from(last - from) + 1);
        };
        stretch.losing_words(from, last, resources, |_, losing| {
            count += u128::from(losing.count_ones());
            true
        })?;
        Ok(count)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        self.proof(resources)
    }
}

impl Solver for Cache<NimStream> {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        let Some(stretch) = self.holding(pile[0], resources)? else {
            return Ok(0);
        };
        let (table, place) = stretch.table(pile[0], resources)?;
        Ok(table.nimber(place)?.get().into())
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        if let Ok(value) = u16::try_from(listing.value)
            && let Some(stretch) = self.holding(pile[0], resources)?
        {
            let (table, place) = stretch.table(pile[0], resources)?;
            let change = table.nimber(place)? ^ Nimber::new(value.into());
            listing.give(table.takes_in_sum(place, change)?.map(Ply::take));
        }
        Ok(())
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        self.stretch(access, resources).map(|_| None)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        self.proof(resources)
    }
}
