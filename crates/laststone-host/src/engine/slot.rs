//! One game in the engine, and the 64-bit heaps that stand in for its larger ones.

use std::sync::Arc;

use laststone_base::Work;
use laststone_base::{Error, Heap, Meter, Of, Resources};
use laststone_guess::ProvedRule;
use laststone_rules::Game;

use crate::solvers::{self, Proof, Proofs, Proving, Solver};
use crate::{Method, Periodicity};

pub struct Slot {
    pub game: Game,
    /// The result of the short search for a period that reasons quote, once it has been made.
    pub short_period: Option<Box<Option<Periodicity>>>,
    method: Method,
    /// The outcomes of a game that splits are read from its nim-values.
    splits: bool,
    solvers: [Option<Box<dyn Solver>>; 3],
    proofs: Option<Proofs>,
}

impl Slot {
    #[inline]
    pub fn new(game: Game, method: Method) -> Self {
        Self {
            splits: game.splits(),
            game,
            method,
            short_period: None,
            solvers: [None, None, None],
            proofs: None,
        }
    }

    /// Gives up the tables.
    pub fn clear(&mut self) {
        *self = Self::new(self.game.clone(), self.method);
    }

    #[inline]
    pub fn solver(&mut self, of: Of) -> &mut dyn Solver {
        let of = if self.splits && of == Of::Outcomes {
            Of::Nimbers
        } else {
            of
        };
        &mut **self.solvers[of as usize].get_or_insert_with(|| {
            let solver = solvers::of(&self.game, of, self.method);
            match solvers::lacking_theory(&self.game) {
                Some(game)
                    if self.method != Method::Window && !(self.splits && of == Of::Misere) =>
                {
                    let proofs = self.proofs.get_or_insert_default().clone();
                    Box::new(Proving::new(game, of, solver, proofs))
                }
                _ => solver,
            }
        })
    }

    /// The game's proved machine, if a search finds it in a small part of the steps that it
    /// `saves`.
    pub fn player(
        &mut self,
        of: Of,
        saves: u64,
        resources: &Resources,
    ) -> Result<Arc<dyn ProvedRule>, Error> {
        let proofs = self.proofs.get_or_insert_default();
        proofs.get(&self.game, of, saves, resources)
    }

    pub fn period(&mut self, of: Of, resources: &Resources) -> Result<Option<Proof>, Error> {
        if self.game.ruleset().width() != Some(1) {
            return Err(Error::bad_input(
                "this game has several heaps, and a period is for games of one",
            ));
        }
        let is_from_nimbers = self.splits && of == Of::Outcomes;
        let solver = self.solver(of);
        match solver.period(resources)? {
            // The moves still repeat with the nim-values, whose period can be longer.
            Some(proof) if is_from_nimbers => Ok(Some(Proof {
                period: solver.outcome_period(proof.period, resources)?,
                ..proof
            })),
            None if is_from_nimbers => {
                let player = self.player(of, u64::MAX, resources).or(Err(Error::NoProof(
                    "the nim-values have no period, and no method here tells whether \
                     the outcomes do",
                )))?;
                let period = player.period(of, 0, None, &Meter::new(Work::Proof, resources))?;
                Ok(period.map(|period| Proof::new(period, None)))
            }
            proof => Ok(proof),
        }
    }

    /// A 64-bit heap that plays as `heap` does. The next `more` heaps after the two match as well.
    #[inline]
    pub fn stand_in(
        &mut self,
        heap: &Heap,
        more: u64,
        of: Of,
        resources: &Resources,
    ) -> Result<u64, Error> {
        match heap.to_u64() {
            Some(heap) if heap.checked_add(more).is_some() => Ok(heap),
            _ => self.congruent(heap, more, of, resources),
        }
    }

    /// The largest such heap that leaves room for `more`, so that it is far past the preperiod.
    #[cold]
    fn congruent(
        &mut self,
        heap: &Heap,
        more: u64,
        of: Of,
        resources: &Resources,
    ) -> Result<u64, Error> {
        let proof = match self.period(of, resources) {
            Ok(Some(proof)) if proof.settled.is_some() => proof,
            Ok(_) | Err(Error::NoProof(_) | Error::Unproved { .. } | Error::Inapplicable(_)) => {
                return Err(Error::HeapTooLarge);
            }
            Err(error) => return Err(error),
        };
        let (top, residue) = (u64::MAX - more, heap.residue(proof.stride));
        let congruent = top
            .checked_sub(residue)
            .map(|span| top - span % proof.stride);
        let too_large = if more == 0 {
            Error::HeapTooLarge
        } else {
            Error::RangeTooLong
        };
        congruent
            .filter(|&heap| Some(heap) >= proof.settled)
            .ok_or(too_large)
    }
}
