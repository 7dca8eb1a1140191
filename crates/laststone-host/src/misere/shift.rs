//! One heap of a subtraction game: misère play is normal play with the smallest move set aside.

use laststone::Period;

use crate::family::{Access, Each, Listed, Outcomes, Pile, Proof};
use crate::{Error, Ply, Resources, Run};

pub struct Shifted<T> {
    normal: T,
    smallest: u64,
}

impl<T: Outcomes> Shifted<T> {
    pub fn new(normal: T, smallest: u64) -> Self {
        Self { normal, smallest }
    }

    /// The heap whose normal play is the same; `None` if no move is legal.
    #[inline]
    fn equivalent(&self, pile: Pile) -> Option<Pile> {
        Some(pile.with(pile.stones.checked_sub(self.smallest)?))
    }

    fn equivalent_range(&self, from: Pile, last: u64) -> Option<(Pile, u64)> {
        let last = self.equivalent(Pile::of(last))?.stones;
        Some((self.equivalent(from).unwrap_or_default(), last))
    }
}

impl<T: Outcomes> Outcomes for Shifted<T> {
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        let access = access.map(|heap| heap.saturating_sub(self.smallest));
        let period = self.normal.prepare(access, resources)?;
        Ok(period.map(|period| period.misere_shift(self.smallest)))
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        self.equivalent(pile).map_or(Ok(Listed::Whole), |pile| {
            self.normal.winning_moves(pile, resources, each)
        })
    }

    fn best_move(&mut self, pile: Pile, resources: &Resources) -> Result<Option<Ply>, Error> {
        self.equivalent(pile)
            .map_or(Ok(None), |pile| self.normal.best_move(pile, resources))
    }

    fn wins_by_default(&self, pile: Pile) -> bool {
        self.equivalent(pile).is_none()
    }

    fn losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let shift = self.smallest;
        let each = &mut |(first, last)| each((first + shift, last + shift));
        self.equivalent_range(from, last)
            .map_or(Ok(()), |(from, last)| {
                self.normal.losing(from, last, resources, each)
            })
    }

    fn count_losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        self.equivalent_range(from, last)
            .map_or(Ok(0), |(from, last)| {
                self.normal.count_losing(from, last, resources)
            })
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        Ok(self.normal.period(resources)?.map(|proof| Proof {
            period: proof.period.misere_shift(self.smallest),
            settled: proof.settled.saturating_add(self.smallest),
            ..proof
        }))
    }
}
