//! Taking L to R, and Nim. The core has them in closed form.

use laststone::Period;

use crate::family::{Access, Each, Family, LegalMoves, Listed, Outcomes, Pile, Proof, list};
use crate::game::Set;
use crate::misere::Shifted;
use crate::{Error, Ply, Resources, Run, Shape};

#[derive(Clone, Copy)]
pub struct Interval {
    rules: laststone::Interval,
    /// Nim has no largest move, so it is not the same game as 1 to 2^64-1 for larger heaps.
    is_nim: bool,
}

impl Interval {
    pub const NIM: Self = Self {
        rules: laststone::Interval::NIM,
        is_nim: true,
    };

    pub fn of(set: &Set) -> Option<Self> {
        let (smallest, largest) = set.as_interval()?;
        Some(Self {
            rules: laststone::Interval::new(smallest, largest).ok()?,
            is_nim: false,
        })
    }

    fn proof(&self) -> Result<Option<Proof>, Error> {
        let period = Period::new(0, self.rules.period().ok_or(Error::PERIOD_TOO_LONG)?)?;
        Ok(Some(Proof::new(period, self.rules.largest())))
    }
}

impl Outcomes for Interval {
    fn prepare(&mut self, _: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        Ok(self
            .period(resources)
            .ok()
            .flatten()
            .map(|proof| proof.period))
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        self.moves_to(pile, 0, resources, each)
    }

    fn losing(
        &mut self,
        from: Pile,
        last: u64,
        _: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let (period, length) = (self.rules.period(), self.rules.smallest());
        let start = period.map_or(0, |period| from.stones - from.stones % period);
        let starts = std::iter::successors(Some(start), |start| start.checked_add(period?));
        starts
            .take_while(|&start| start <= last)
            .map(|start| {
                (
                    start.max(from.stones),
                    start.saturating_add(length - 1).min(last),
                )
            })
            .filter(|(first, last)| first <= last)
            .all(each);
        Ok(())
    }

    fn period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        if !self.is_nim {
            return self.proof();
        }
        // Only the empty heap loses, and the winning move is never the same twice.
        Ok(Some(Proof::new(Period::new(1, 1)?, u64::MAX)))
    }
}

impl Family for Interval {
    fn rules(&self) -> Option<String> {
        self.is_nim
            .then(|| "A move takes any number of stones from one heap.".into())
    }

    fn options(&self, pile: Pile) -> LegalMoves {
        let takes = self.rules.smallest()..=self.rules.largest().min(pile.stones);
        Box::new(
            (!takes.is_empty())
                .then(|| Ok(Run::takes(takes)))
                .into_iter(),
        )
    }

    fn allows(&self, _: Pile, ply: Ply) -> Result<bool, Error> {
        let takes = self.rules.smallest()..=self.rules.largest();
        Ok(ply.shape == Shape::Take && takes.contains(&ply.take))
    }

    fn nimber(&mut self, pile: Pile, _: &Resources) -> Result<u64, Error> {
        Ok(self.rules.nimber(pile.stones))
    }

    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        _: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        Ok(list(
            self.rules.takes_to(pile.stones, value).map(Run::takes),
            each,
        ))
    }

    fn nimber_period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        // A heap of Nim is its own nim-value.
        if self.is_nim { Ok(None) } else { self.proof() }
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn misere(&self) -> Option<Box<dyn Outcomes>> {
        Some(Box::new(Shifted::new(*self, self.rules.smallest())))
    }
}
