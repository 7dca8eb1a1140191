//! One heap of a subtraction game: misère play is normal play with the smallest move set aside.

use laststone::Period;
use laststone_base::{Error, Of, Resources};
use laststone_rules::{Access, Each, Listing, Ply};

use super::{Argument, ProvedPeriod, Solver};

pub struct Shifted {
    normal: Box<dyn Solver>,
    smallest: u64,
}

impl Shifted {
    /// The solver of `normal` play as it is, unless play is misère.
    pub fn for_play(normal: Box<dyn Solver>, of: Of, smallest: u64) -> Box<dyn Solver> {
        if of == Of::Misere {
            Box::new(Self { normal, smallest })
        } else {
            normal
        }
    }

    /// The heap whose normal play is the same; `None` if no move is legal.
    #[inline]
    fn equivalent(&self, heap: u64) -> Option<u64> {
        heap.checked_sub(self.smallest)
    }
}

impl Solver for Shifted {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        self.equivalent(pile[0])
            .map_or(Ok(1), |heap| self.normal.value(&[heap], resources))
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        self.equivalent(pile[0]).map_or(Ok(()), |heap| {
            self.normal.moves_to(&[heap], value, resources, listing)
        })
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>, Error> {
        self.equivalent(pile[0])
            .map_or(Ok(None), |heap| self.normal.best_move(&[heap], resources))
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        let access = access.map(|heap| heap.saturating_sub(self.smallest));
        let period = self.normal.prepare(access, resources)?;
        Ok(period.map(|period| period.misere_shift(self.smallest)))
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let (shift, from) = (self.smallest, from[0].saturating_sub(self.smallest));
        let each = &mut |(first, last)| each((first + shift, last + shift));
        self.equivalent(last).map_or(Ok(()), |last| {
            self.normal.losing(&[from], last, resources, each)
        })
    }

    fn count_losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        let from = from[0].saturating_sub(self.smallest);
        self.equivalent(last).map_or(Ok(0), |last| {
            self.normal.count_losing(&[from], last, resources)
        })
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        Ok(self.normal.period(resources)?.map(|proof| ProvedPeriod {
            period: proof.period.misere_shift(self.smallest),
            settled: proof
                .settled
                .and_then(|heap| heap.checked_add(self.smallest)),
            ..proof
        }))
    }

    fn argument(&self) -> Option<Argument> {
        Some(match self.normal.argument()? {
            direct @ (Argument::Window { .. } | Argument::Interval(1, Some(_))) => direct,
            _ => Argument::Shift {
                smallest: self.smallest,
            },
        })
    }
}
