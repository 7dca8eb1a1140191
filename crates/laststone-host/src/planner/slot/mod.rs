//! One game in the engine: its solvers, its proofs, and which of them answers.

mod large;

use laststone::Period;
use laststone_base::{Error, Meter, Of, Resources, Result, Work};
use laststone_rules::expression::Expr;
use laststone_rules::{Access, Game, Kind, Listing, Ply, Ruleset, Run};

pub use self::large::Located;
use super::proofs::{Proofs, Rule, Scope, region_around};
use super::reduce::Shape;
use super::{Plan, plan, race};
use crate::misere::Misere;
use crate::solvers::proved::{MOVE_STEPS, RuleSolver, VALUE_STEPS};
use crate::solvers::{Area, Method, Octal, ProvedPeriod, Solver};

pub const SEVERAL_HEAPS: &str = "this game has several heaps, and a period is for games of one";

pub struct Slot {
    pub game: Game,
    pub(super) shape: Option<Box<Shape>>,
    method: Method,
    /// The outcomes of a game that splits are read from its nim-values.
    splits: bool,
    solvers: [Option<Box<dyn Solver>>; 3],
    proofs: Option<Box<Proofs>>,
    /// For each kind of value of a written game: whether a proof may do better than the solver.
    is_raced: [bool; 3],
}

impl Slot {
    #[inline]
    pub fn new(game: Game, method: Method) -> Self {
        let is_raced =
            |of| matches!(game.0, Kind::Written(_)) && Plan::new(&game, of).lacks_theory();
        Self {
            is_raced: [Of::Outcomes, Of::Misere, Of::Nimbers].map(is_raced),
            splits: game.splits(),
            game,
            shape: None,
            method,
            solvers: [None, None, None],
            proofs: None,
        }
    }

    pub fn drop_tables(&mut self) {
        self.solvers = [None, None, None];
    }

    /// Whether its solver knows nothing but the rules of a written game.
    pub fn lacks_theory(&self, of: Of) -> bool {
        self.is_raced[of as usize]
    }

    /// The solver that the plan names, whatever has been proved.
    #[inline(always)]
    pub fn solver(&mut self, of: Of) -> &mut dyn Solver {
        let of = source(of, self.splits);
        let new = || plan::solver(&self.game, of, self.method);
        &mut **self.solvers[of as usize].get_or_insert_with(new)
    }

    /// The solver of its misère play, if that solves sums too.
    pub fn misere(&mut self) -> Option<&mut Misere> {
        self.solver(Of::Misere).downcast()
    }

    /// The game's rule in `region`, if a search proves one within the budget.
    pub fn rule(&mut self, of: Of, region: Option<&Expr>, resources: &Resources) -> Result<Rule> {
        let splits = self.game.written().is_some_and(|written| written.splits());
        let scope = Scope(source(of, splits), region.cloned());
        let proofs = self.proofs.get_or_insert_default();
        proofs.find(&self.game, scope, resources)
    }

    fn proofs(&mut self) -> &mut Proofs {
        self.proofs.get_or_insert_default()
    }

    /// The rule that has been proved for every position, if any.
    pub fn known_rule(&self, of: Of) -> Option<Rule> {
        let scope = Scope(source(of, self.splits), None);
        self.proofs.as_ref()?.known(&scope)
    }

    /// The place of the solver of a proof that has won a race, and holds in `region`.
    fn winner(&self, of: Of, region: impl FnOnce() -> Option<Expr>) -> Option<usize> {
        let winners = &self.proofs.as_ref()?.winners;
        let wanted = winners.first().map(|_| Scope(of, region()))?;
        winners.iter().position(|(own, _)| own.covers(&wanted))
    }

    /// Lets a proof answer in `region`, if a search finds one within the budget.
    pub(super) fn prove(
        &mut self,
        of: Of,
        region: Option<Expr>,
        resources: &Resources,
    ) -> Option<&mut RuleSolver> {
        let rule = self.rule(of, region.as_ref(), resources).ok()?;
        let (game, proofs) = (self.game.written()?, self.proofs());
        let region = region.filter(|_| proofs.known(&Scope(of, None)).is_none());
        let solver = RuleSolver {
            game,
            of,
            rule,
            period: None,
        };
        proofs.winners.push((Scope(of, region), solver));
        proofs.winners.last_mut().map(|(_, solver)| solver)
    }

    /// The rule that answers for `pile`, if one has won a race.
    pub fn rule_for(&self, of: Of, pile: &[u64]) -> Option<&Rule> {
        let place = self.winner(of, || region_around(pile))?;
        Some(&self.proofs.as_ref()?.winners[place].1.rule)
    }

    /// Puts a `question` about `pile` to the solver or to a proof. It must hand nothing out before it fails.
    #[inline]
    fn ask<T>(
        &mut self,
        mut of: Of,
        pile: &[u64],
        resources: &Resources,
        question: impl Fn(&mut dyn Solver, &Resources) -> Result<T>,
    ) -> Result<T> {
        if !self.lacks_theory(of) {
            return question(self.solver(of), resources);
        } else if let Some(place) = self.winner(of, || region_around(pile)) {
            return question(&mut self.proofs().winners[place].1, resources);
        } else if of == Of::Outcomes && self.proofs().valued[..] == *pile {
            of = Of::Nimbers;
        }
        let by_solver = |slot: &mut Self, within: &_| question(slot.solver(of), within);
        let answer = race(self, resources, by_solver, |slot, within| {
            let solver = slot.prove(of, region_around(pile), within)?;
            Some(question(solver, resources))
        })?;
        if of == Of::Nimbers {
            self.proofs().valued = pile.into();
        }
        Ok(answer)
    }

    #[inline]
    pub fn value(&mut self, of: Of, pile: &[u64], resources: &Resources) -> Result<u64> {
        self.ask(of, pile, resources, |it, within| it.value(pile, within))
    }

    #[inline]
    pub fn best_move(
        &mut self,
        of: Of,
        pile: &[u64],
        resources: &Resources,
    ) -> Result<Option<Ply>> {
        self.ask(of, pile, resources, |it, within| it.best_move(pile, within))
    }

    pub fn moves(
        &mut self,
        of: Of,
        pile: &[u64],
        listing: &mut Listing,
        resources: &Resources,
    ) -> Result<()> {
        if !self.lacks_theory(of) {
            return self.solver(of).moves(pile, listing, resources);
        } else if let Some(place) = self.winner(of, || region_around(pile)) {
            let (_, winner) = &mut self.proofs().winners[place];
            return winner.moves(pile, listing, resources);
        }
        // A turn of a race can fail late, so the moves are gathered first.
        let (runs, is_cut) = self.ask(of, pile, resources, |solver, within| {
            let (mut runs, mut kept) = (resources.hold(Vec::new())?, Ok(()));
            let keep = &mut |run: Run| {
                kept = runs.push(run, resources);
                kept.is_ok()
            };
            let mut gathering = Listing::to(listing.value, keep);
            solver.moves(pile, &mut gathering, within)?;
            let [budget, needed] = [within, resources].map(Resources::walk_budget);
            match gathering.is_cut {
                // A later turn may have the steps for them all.
                true if budget < needed => Err(Error::OverBudget { needed, budget }),
                is_cut => kept.map(|()| (runs, is_cut)),
            }
        })?;
        listing.is_cut |= listing.give(runs.iter().copied()) && is_cut;
        Ok(())
    }

    /// Readies [`Slot::solver_in`] for an `area`. Gives the period that it finds on the way, if any.
    pub fn prepare(
        &mut self,
        of: Of,
        area: &Area,
        access: Access,
        resources: &Resources,
    ) -> Result<Option<Period>> {
        if self.lacks_theory(of) && self.winner(of, || area.test.cloned()).is_none() {
            // A proof saves only what it does not spend on reading each answer.
            let reading = area.bounds.positions().saturating_mul(match of {
                _ if access.questions > 0 => MOVE_STEPS,
                Of::Nimbers => VALUE_STEPS,
                _ => 0,
            });
            let by_solver = |slot: &mut Self, within: &_| {
                let solver = slot.solver(of);
                match solver.prepare_area(area, access, within) {
                    Err(Error::OverBudget { needed, .. }) if needed < reading => {
                        solver.prepare_area(area, access, resources)
                    }
                    prepared => prepared,
                }
            };
            race(self, resources, by_solver, |slot, within| {
                slot.prove(of, area.test.cloned(), within).map(|_| Ok(None))
            })?;
        }
        let solver = self.solver_in(of, area);
        solver.prepare_area(area, access, resources)
    }

    #[inline]
    pub fn solver_in(&mut self, of: Of, area: &Area) -> &mut dyn Solver {
        match self.winner(of, || area.test.cloned()) {
            Some(place) => &mut self.proofs().winners[place].1,
            None => self.solver(of),
        }
    }

    /// The minimal period, or `None` if there is proved to be none.
    pub fn period(&mut self, of: Of, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        if self.game.ruleset().width() != Some(1) {
            return Err(Error::bad_input(SEVERAL_HEAPS));
        }
        match self.solver(of).period(resources) {
            // The moves still repeat with the nim-values, whose period can be longer.
            Ok(Some(proof)) if of == Of::Outcomes => {
                let octal = self.solver(of).downcast::<Octal>();
                let own = octal.map(|octal| octal.values.prove_outcome_period(resources));
                let period = own.unwrap_or(Ok(proof.period))?;
                Ok(Some(ProvedPeriod { period, ..proof }))
            }
            Err(unproved @ Error::NoProof(_)) if self.lacks_theory(of) => {
                let rule = self.rule(of, None, resources).or(Err(unproved))?;
                let period = rule.period(of, 0, None, &Meter::new(Work::Proof, resources))?;
                Ok(period.map(|period| ProvedPeriod::new(period, None)))
            }
            period => period,
        }
    }
}

/// The values that are worked out when these are asked for.
#[inline]
fn source(of: Of, splits: bool) -> Of {
    match of {
        Of::Outcomes if splits => Of::Nimbers,
        _ => of,
    }
}
