//! Answers from a proved machine, in time that grows only with the digits of the numbers.

use std::sync::Arc;

use laststone::Period;
use laststone_base::{Error, Meter, Of, Resources, Work};
use laststone_guess::ProvedRule;
use laststone_rules::expression::Expr;
use laststone_rules::{
    Access, Bounds, Left, Listing, Pile, Ply, Variables, Written, as_cube, list_sorted, variables,
    written_ply,
};
use num_bigint::{BigInt, BigUint};

use super::{ProvedPeriod, Solver};

/// Roughly the steps of a nim-value, and of a best move.
pub const VALUE_STEPS: u64 = 10_000;
pub const MOVE_STEPS: u64 = 50_000;
/// A range of more heaps than this is worth a search for the period.
const LONG_RUN: u64 = 1 << 16;
/// The most ways to make one move that are gathered, where they must be sorted.
const GATHERED: usize = 1_000;
/// Up to this number a table might have answered, so the moves are listed as fully as it would.
const SMALL: u64 = 100_000;

/// The solver of a proved rule. It refuses a position that the rule does not cover.
pub struct RuleSolver {
    game: Arc<Written>,
    of: Of,
    rule: Arc<dyn ProvedRule>,
    period: Option<Result<Option<Period>, Error>>,
}

impl RuleSolver {
    pub fn new(game: Arc<Written>, of: Of, rule: Arc<dyn ProvedRule>) -> Self {
        Self {
            game,
            of,
            rule,
            period: None,
        }
    }

    fn position(&self, pile: &[u64]) -> Result<Vec<BigUint>, Error> {
        let position = Vec::from_iter(pile.iter().copied().map(BigUint::from));
        let outside = Error::NoProof("the rule that was proved does not cover this position");
        self.rule
            .covers(&position)
            .then_some(position)
            .ok_or(outside)
    }

    /// A way to make the move `rule`, if the rules can work it out in 64 bits. Within that, it is
    /// `None` if the rules leave the same heaps only in another order.
    fn ply(&self, rule: usize, pile: &[u64], way: &[BigInt]) -> Option<Option<(Ply, Left)>> {
        let mut variables: Variables = variables(pile).ok()?;
        for (variable, number) in variables[pile.len()..].iter_mut().zip(way) {
            *variable = number.try_into().ok()?;
        }
        let is_legal = self.game.moves[rule].is_legal(&variables).ok()?;
        is_legal
            .then(|| written_ply(&self.game, rule, &variables))
            .transpose()
            .ok()
    }
}

impl Solver for RuleSolver {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64, Error> {
        let value = self.rule.value(&self.position(pile)?);
        value.try_into().map_err(|_| Error::NumberTooLarge)
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        // Takes come in the order in which they are listed.
        let is_sorted = self.game.take().is_some();
        let most = match is_sorted {
            true => Listing::most_for(pile[0]),
            false if pile.iter().all(|&number| number <= SMALL) => SMALL as usize,
            false => GATHERED,
        };
        let (position, mut found) = (self.position(pile)?, Vec::new());
        let (mut is_cut, mut fits) = (false, true);
        let meter = &Meter::new(Work::Table, resources);
        for rule in 0..self.game.moves.len() {
            let mut count = 0;
            self.rule
                .ways(rule, &position, &value.into(), meter, &mut |way| {
                    count += 1;
                    is_cut |= count > most;
                    match self.ply(rule, pile, way) {
                        _ if count > most => return false,
                        Some(Some((ply, _))) if is_sorted => return listing.give([ply]),
                        Some(way) => found.extend(way),
                        None if is_sorted && count > 1 => is_cut = true,
                        None => fits = false,
                    }
                    fits && !(is_cut && is_sorted)
                })?;
        }
        if !fits {
            return Err(Error::NumberTooLarge);
        }
        listing.is_cut |= list_sorted(&mut found, listing) && is_cut;
        Ok(())
    }

    /// With no period, nim-values that are all needed at once must be within the budget.
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        if access.run > LONG_RUN
            && self.game.names.len() == 1
            && let Ok(Some(proof)) = self.period(resources)
        {
            return Ok(Some(proof.period));
        }
        if access.needed_first == access.last && self.of == Of::Nimbers {
            let positions = access.run.saturating_pow(self.game.names.len() as u32);
            resources.check_limits(0, positions.saturating_mul(VALUE_STEPS))?;
        }
        Ok(None)
    }

    fn losing_positions(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        resources: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        let (ends, test) = as_cube(&bounds.ranges(), test)?;
        let word = |number: &BigUint| number.try_into().unwrap_or(u64::MAX);
        let each = &mut |numbers: &[BigUint]| each(&Pile::from_iter(numbers.iter().map(word)));
        self.rule.losses(
            self.of,
            ends.each_ref(),
            test.as_ref(),
            &Meter::new(Work::Proof, resources),
            each,
        )
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        let find = || {
            self.rule
                .period(self.of, 0, None, &Meter::new(Work::Proof, resources))
        };
        Ok(self
            .period
            .get_or_insert_with(find)
            .clone()?
            .map(|period| ProvedPeriod::new(period, None)))
    }
}
