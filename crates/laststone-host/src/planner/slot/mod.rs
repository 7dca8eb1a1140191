//! One game in the engine: its solvers, its proofs, and which of them answers.

mod large;

use std::sync::Arc;

use laststone::Period;
use laststone_base::{Error, Meter, Of, Resources, Work};
use laststone_guess::ProvedRule;
use laststone_rules::expression::Expr;
use laststone_rules::{Access, Bounds, Game, Kind, Listing, Pile, Ply, Ruleset, Run};

pub(crate) use self::large::Located;
use super::proofs::{Proofs, region_around};
use super::reduce::Shape;
use super::{Plan, plan, race};
use crate::misere::Misere;
use crate::solvers::{MOVE_STEPS, Method, ProvedPeriod, RuleSolver, Solver, VALUE_STEPS};

pub struct Slot {
    pub game: Game,
    pub(super) shape: Option<Box<Shape>>,
    method: Method,
    /// The outcomes of a game that splits are read from its nim-values.
    splits: bool,
    solvers: [Option<Box<dyn Solver>>; 3],
    misere: Option<Box<Misere>>,
    proofs: Proofs,
    /// For each kind of value of a written game: whether a proof may do better than the solver.
    is_raced: [bool; 3],
    /// The solvers of the proofs that have won a race, with the region that each was for.
    proved: Vec<(Of, Option<Expr>, RuleSolver)>,
    /// The last pile whose nim-value was raced. Its outcome needs no second table.
    valued: Pile,
}

impl Slot {
    #[inline]
    pub fn new(game: Game, method: Method) -> Self {
        let is_raced = match game.0 {
            Kind::Written(_) => [Of::Outcomes, Of::Misere, Of::Nimbers]
                .map(|of| Plan::new(&game, of).lacks_theory()),
            _ => [false; 3],
        };
        Self {
            splits: game.splits(),
            game,
            shape: None,
            method,
            solvers: [None, None, None],
            misere: None,
            proofs: Proofs::default(),
            is_raced,
            proved: Vec::new(),
            valued: Pile::new(),
        }
    }

    pub fn drop_tables(&mut self) {
        (self.solvers, self.misere) = ([None, None, None], None);
    }

    /// Whether its solver knows nothing but the rules of a written game.
    pub fn lacks_theory(&self, of: Of) -> bool {
        self.is_raced[of as usize]
    }

    /// The values that are worked out when these are asked for.
    #[inline]
    fn source(&self, of: Of) -> Of {
        if self.splits && of == Of::Outcomes {
            Of::Nimbers
        } else {
            of
        }
    }

    /// The solver that the plan names, whatever has been proved.
    #[inline]
    pub fn solver(&mut self, of: Of) -> &mut dyn Solver {
        let of = self.source(of);
        if self.splits && of == Of::Misere && self.misere().is_some() {
            return self.misere.as_deref_mut().expect("it has just been made");
        }
        let new = || Plan::new(&self.game, of).solver(&self.game, of, self.method);
        &mut **self.solvers[of as usize].get_or_insert_with(new)
    }

    /// The solver of its misère play, if that solves sums too.
    pub fn misere(&mut self) -> Option<&mut Misere> {
        if self.misere.is_none() && Plan::new(&self.game, Of::Misere) == Plan::Quotient {
            self.misere = Some(Box::new(plan::misere(vec![self.game.clone()], self.method)));
        }
        self.misere.as_deref_mut()
    }

    /// The game's rule in `region`, if a search of so many `steps` proves one.
    pub fn rule(
        &mut self,
        of: Of,
        region: Option<&Expr>,
        steps: u64,
        resources: &Resources,
    ) -> Result<Arc<dyn ProvedRule>, Error> {
        let splits = self.game.written().is_some_and(|written| written.splits());
        let of = if splits && of == Of::Outcomes {
            Of::Nimbers
        } else {
            of
        };
        self.proofs.find(&self.game, of, region, steps, resources)
    }

    /// The place of the solver of a proof that has won a race, and holds in `region`.
    fn winner(&self, of: Of, region: impl FnOnce() -> Option<Expr>) -> Option<usize> {
        let region = self.proved.first().map(|_| region())?;
        let serves = |(own, within, _): &(Of, Option<Expr>, RuleSolver)| {
            (*own == of || (*own, of) == (Of::Nimbers, Of::Outcomes))
                && (within.is_none() || *within == region)
        };
        self.proved.iter().position(serves)
    }

    /// The same, if a search of so many `steps` makes one.
    fn prove(
        &mut self,
        of: Of,
        region: Option<Expr>,
        steps: u64,
        resources: &Resources,
    ) -> Option<usize> {
        let rule = self.rule(of, region.as_ref(), steps, resources).ok()?;
        let region = region.filter(|_| self.proofs.known(of, None).is_none());
        self.proved
            .push((of, region, RuleSolver::new(self.game.written()?, of, rule)));
        Some(self.proved.len() - 1)
    }

    /// The rule that answers for `pile`, if one has won a race.
    pub fn rule_for(&self, of: Of, pile: &[u64]) -> Option<Arc<dyn ProvedRule>> {
        let place = self.winner(of, || region_around(pile))?;
        self.proofs
            .known(self.source(of), self.proved[place].1.as_ref())
    }

    /// Lets a proof answer for `pile` and its like, if a search of so many `steps` finds one.
    pub(super) fn prove_for(
        &mut self,
        of: Of,
        pile: &[u64],
        steps: u64,
        resources: &Resources,
    ) -> bool {
        self.prove(of, region_around(pile), steps, resources)
            .is_some()
    }

    /// Puts a `question` about `pile` to the solver or to a proof. It must hand nothing out before it fails.
    #[inline]
    fn ask<T>(
        &mut self,
        of: Of,
        pile: &[u64],
        resources: &Resources,
        question: impl Fn(&mut dyn Solver, &Resources) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !self.lacks_theory(of) {
            return question(self.solver(of), resources);
        } else if let Some(place) = self.winner(of, || region_around(pile)) {
            return question(&mut self.proved[place].2, resources);
        }
        let of = if of == Of::Outcomes && self.valued[..] == *pile {
            Of::Nimbers
        } else {
            of
        };
        let by_proof = |slot: &mut Self, steps| {
            let place = slot.prove(of, region_around(pile), steps, resources)?;
            Some(question(&mut slot.proved[place].2, resources))
        };
        let answer = race(
            self,
            resources,
            |slot, within| question(slot.solver(of), within),
            by_proof,
        )?;
        if of == Of::Nimbers {
            self.valued = pile.into();
        }
        Ok(answer)
    }

    #[inline]
    pub fn value(&mut self, of: Of, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        self.ask(of, pile, resources, |solver, within| {
            solver.value(pile, within)
        })
    }

    #[inline]
    pub fn best_move(
        &mut self,
        of: Of,
        pile: &[u64],
        resources: &Resources,
    ) -> Result<Option<Ply>, Error> {
        self.ask(of, pile, resources, |solver, within| {
            solver.best_move(pile, within)
        })
    }

    #[inline]
    pub fn moves_to(
        &mut self,
        of: Of,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        match self.lacks_theory(of) {
            true => self.race_for_moves(of, pile, value, resources, listing),
            false => self.solver(of).moves_to(pile, value, resources, listing),
        }
    }

    /// A turn of a race can fail late, so the moves are gathered first.
    fn race_for_moves(
        &mut self,
        of: Of,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        if let Some(place) = self.winner(of, || region_around(pile)) {
            return self.proved[place]
                .2
                .moves_to(pile, value, resources, listing);
        }
        let (runs, is_cut) = self.ask(of, pile, resources, |solver, within| {
            let (mut runs, mut kept) = (resources.hold(Vec::new())?, Ok(()));
            let keep = &mut |run: Run| {
                kept = runs.push(run, resources);
                kept.is_ok()
            };
            let mut gathering = Listing::new(keep);
            solver.moves_to(pile, value, within, &mut gathering)?;
            let (is_cut, [budget, needed]) = (
                gathering.is_cut,
                [within, resources].map(Resources::walk_budget),
            );
            // A later turn may have the steps for them all.
            match is_cut && budget < needed {
                true => Err(Error::OverBudget { needed, budget }),
                false => kept.map(|()| (runs, is_cut)),
            }
        })?;
        listing.is_cut |= listing.give(runs.iter().copied()) && is_cut;
        Ok(())
    }

    /// A solver that is ready for the positions of `bounds` that pass `test`, and the period that it
    /// has found on the way, if any.
    pub fn for_box(
        &mut self,
        of: Of,
        bounds: &Bounds,
        test: Option<&Expr>,
        access: Access,
        resources: &Resources,
    ) -> Result<(&mut dyn Solver, Option<Period>), Error> {
        if self.lacks_theory(of) && self.winner(of, || test.cloned()).is_none() {
            let each = match (access.questions, of) {
                (1.., _) => MOVE_STEPS,
                (_, Of::Nimbers) => VALUE_STEPS,
                _ => 0,
            };
            // A proof saves only what it does not spend on reading each answer.
            let reading = bounds.positions().saturating_mul(each);
            let solver = |slot: &mut Self, within: &Resources| {
                match slot.solver(of).prepare_box(bounds, test, access, within) {
                    Err(Error::OverBudget { needed, .. }) if needed < reading => {
                        slot.solver(of).prepare_box(bounds, test, access, resources)
                    }
                    prepared => prepared,
                }
                .map(drop)
            };
            race(self, resources, solver, |slot, steps| {
                slot.prove(of, test.cloned(), steps, resources)
                    .map(|_| Ok(()))
            })?;
        }
        let solver = self.in_box(of, test);
        let period = solver.prepare_box(bounds, test, access, resources)?;
        Ok((solver, period))
    }

    /// The solver that [`Slot::for_box`] has readied.
    #[inline]
    pub fn in_box(&mut self, of: Of, test: Option<&Expr>) -> &mut dyn Solver {
        match self.winner(of, || test.cloned()) {
            Some(place) => &mut self.proved[place].2,
            None => self.solver(of),
        }
    }

    /// The minimal period, or `None` if there is proved to be none.
    pub fn period(&mut self, of: Of, resources: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        if self.game.ruleset().width() != Some(1) {
            return Err(Error::bad_input(
                "this game has several heaps, and a period is for games of one",
            ));
        }
        let is_from_nimbers = self.source(of) != of;
        let solver = self.solver(of);
        let unproved = match solver.period(resources) {
            // The moves still repeat with the nim-values, whose period can be longer.
            Ok(Some(proof)) if is_from_nimbers => {
                let period = solver.outcome_period(proof.period, resources)?;
                return Ok(Some(ProvedPeriod { period, ..proof }));
            }
            Err(unproved @ Error::NoProof(_)) if self.lacks_theory(of) => unproved,
            period => return period,
        };
        let rule = self
            .rule(of, None, Work::Proof.budget(resources), resources)
            .or(Err(unproved))?;
        let period = rule.period(of, 0, None, &Meter::new(Work::Proof, resources))?;
        Ok(period.map(|period| ProvedPeriod::new(period, None)))
    }

    /// The rule that has been proved for every position, if any.
    pub fn known_rule(&self, of: Of) -> Option<Arc<dyn ProvedRule>> {
        self.proofs.known(self.source(of), None)
    }
}
