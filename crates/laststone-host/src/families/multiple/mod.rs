//! The k-multiple game, where each take is at most k times the one before.

mod nimbers;
mod odometer;
mod reason;
mod terms;

use laststone::{Multiplier, NimSolver, Nimber, Period, Position};

use self::nimbers::Nimbers;
use self::terms::{Terms, with_walk};
use crate::family::{
    Access, Each, Family, Form, LegalMoves, Listed, Outcomes, Pile, Proof, count_runs, list,
    scan_losing,
};
use crate::{Error, Ply, Resources, Run, Shape};

pub const LAST_NIMBER: u64 = Nimbers::LAST;

pub struct Multiple {
    k: Multiplier,
    is_misere: bool,
    terms: Terms,
    nimbers: Option<Box<Nimbers>>,
}

impl Multiple {
    #[inline]
    pub fn new(k: Multiplier) -> Self {
        Self {
            k,
            is_misere: false,
            terms: Terms::new(k),
            nimbers: None,
        }
    }

    /// The position that normal play is asked about; `None` for a misère win with no move.
    #[inline]
    fn normal(&self, pile: Pile) -> Option<Position> {
        match self.is_misere {
            true => position(pile).misere_equivalent(),
            false => Some(position(pile)),
        }
    }

    fn nimbers(&mut self, last: u64, resources: &Resources) -> Result<&Nimbers, Error> {
        let nimbers = self
            .nimbers
            .get_or_insert_with(|| Box::new(Nimbers::new(self.k)));
        nimbers.reach(last, resources)
    }
}

#[inline]
fn position(pile: Pile) -> Position {
    Position::after_take(pile.stones, pile.second).unwrap_or(Position::opening(pile.stones))
}

impl Outcomes for Multiple {
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        let access = access.map(|heap| heap.saturating_sub(self.is_misere.into()));
        self.terms.prepare(access, resources).map(|()| None)
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        if let Some(position) = self.normal(pile) {
            self.terms
                .winning_moves(position, resources, |take| each(Ply::take(take).into()))?;
        }
        Ok(Listed::Whole)
    }

    fn best_move(&mut self, pile: Pile, resources: &Resources) -> Result<Option<Ply>, Error> {
        let Some(position) = self.normal(pile) else {
            return Ok(None);
        };
        Ok(self.terms.best_move(position, resources)?.map(Ply::take))
    }

    fn wins_by_default(&self, pile: Pile) -> bool {
        self.normal(pile).is_none()
    }

    fn losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        if from.second > 0 {
            return scan_losing(self, from, last, resources, each);
        }
        // Under misère the first player leaves one stone, or has no move: every opening wins.
        if !self.is_misere {
            let from = from.stones;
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
        from: Pile,
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        if from.second > 0 || self.is_misere {
            return count_runs(self, from, last, resources);
        }
        let up_to = |last| {
            with_walk(self.k, last, resources, |walk| {
                Ok(walk.count_losing_openings(last)?)
            })
        };
        Ok(up_to(last)? - from.stones.checked_sub(1).map_or(Ok(0), up_to)?)
    }

    /// The losing openings never end, and the gaps between them grow without bound.
    fn period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        let every_opening_wins = Proof::new(Period::new(0, 1)?, u64::MAX);
        Ok(self.is_misere.then_some(every_opening_wins))
    }

    fn reason(&mut self, pile: Pile, resources: &Resources) -> Result<Vec<String>, Error> {
        reason::lines(self, pile, resources)
    }
}

impl Family for Multiple {
    fn form(&self) -> Form {
        Form::Limited
    }

    fn rules(&self) -> Option<String> {
        let k = self.k;
        Some(format!(
            "The first take from a heap may be any but all; later ones, up to {k} times the last."
        ))
    }

    fn options(&self, pile: Pile) -> LegalMoves {
        let limit = self.k.max_take(position(pile));
        Box::new((limit > 0).then(|| Ok(Run::takes(1..=limit))).into_iter())
    }

    fn allows(&self, pile: Pile, ply: Ply) -> Result<bool, Error> {
        Ok(ply.shape == Shape::Take && self.k.play(position(pile), ply.take).is_some())
    }

    fn prepare_nimbers(&mut self, access: Access, resources: &Resources) -> Result<(), Error> {
        self.nimbers(access.last, resources).map(drop)
    }

    fn last_nimber(&self) -> u64 {
        LAST_NIMBER
    }

    fn nimber(&mut self, pile: Pile, resources: &Resources) -> Result<u64, Error> {
        let nimbers = self.nimbers(pile.stones, resources)?;
        Ok(nimbers.nimber(position(pile))?.get().into())
    }

    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let (nimbers, position) = (self.nimbers(pile.stones, resources)?, position(pile));
        let Ok(value) = u32::try_from(value) else {
            return Ok(Listed::Whole);
        };
        let takes =
            nimbers.takes_in_sum(position, nimbers.nimber(position)? ^ Nimber::new(value))?;
        Ok(list(takes.map(Ply::take), each))
    }

    /// The zeros among them are the losing openings, which have no period.
    fn nimber_period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        Ok(None)
    }

    fn misere(&self) -> Option<Box<dyn Outcomes>> {
        Some(Box::new(Self {
            is_misere: true,
            ..Self::new(self.k)
        }))
    }
}
