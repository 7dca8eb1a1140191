//! Answers from a proved machine, in time that grows only with the digits of the numbers.

use std::sync::Arc;

use laststone::Period;
use laststone_base::{Error, Meter, Of, Resources, Result, Work};
use laststone_guess::ProvedRule;
use laststone_rules::{Access, Left, Listing, Pile, Ply, Written};
use laststone_rules::{as_cube, list_sorted, variables, written_ply};
use num_bigint::{BigInt, BigUint};

use super::solver::{Area, EachRun, ProvedPeriod, Solver};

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
    pub game: Arc<Written>,
    pub of: Of,
    pub rule: Arc<dyn ProvedRule>,
    /// It is found once.
    pub period: Option<Result<Option<Period>>>,
}

impl RuleSolver {
    fn position(&self, pile: &[u64]) -> Result<Vec<BigUint>> {
        let position = Vec::from_iter(pile.iter().copied().map(BigUint::from));
        let outside = Error::NoProof("the rule that was proved does not cover this position");
        let is_covered = self.rule.covers(&position);
        is_covered.then_some(position).ok_or(outside)
    }

    /// A way to make the move `rule`, if the rules can work it out in 64 bits. Within that, it is
    /// `None` if the rules leave the same heaps only in another order.
    fn ply(&self, rule: usize, pile: &[u64], way: &[BigInt]) -> Option<Option<(Ply, Left)>> {
        let mut variables = variables(pile).ok()?;
        for (variable, number) in variables[pile.len()..].iter_mut().zip(way) {
            *variable = number.try_into().ok()?;
        }
        if !self.game.moves[rule].is_legal(&variables).ok()? {
            return Some(None);
        }
        written_ply(&self.game, rule, &variables).ok().map(Some)
    }
}

impl Solver for RuleSolver {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        let value = self.rule.value(&self.position(pile)?);
        value.try_into().map_err(|_| Error::NumberTooLarge)
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        // Takes come in the order in which they are listed.
        let is_sorted = self.game.take().is_some();
        let most = match is_sorted {
            true => Listing::most_for(pile[0]),
            false if pile.iter().all(|&number| number <= SMALL) => SMALL as usize,
            false => GATHERED,
        };
        let (position, mut found) = (self.position(pile)?, Vec::new());
        let (mut is_cut, mut fits) = (false, true);
        let (value, meter) = (&listing.value.into(), &Meter::new(Work::Table, resources));
        for rule in 0..self.game.moves.len() {
            let mut count = 0;
            self.rule.ways(rule, &position, value, meter, &mut |way| {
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
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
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

    fn losing(&mut self, area: &Area, resources: &Resources, each: EachRun) -> Result<()> {
        let ([from, to], test) = as_cube(&area.bounds.ranges(), area.test)?;
        let each = &mut |numbers: &[BigUint]| {
            let pile = Pile::from_iter(numbers.iter().map(|n| n.try_into().unwrap_or(u64::MAX)));
            each(&pile, pile[0])
        };
        let (rule, meter) = (&self.rule, &Meter::new(Work::Proof, resources));
        rule.losses(self.of, [&from, &to], test.as_ref(), meter, each)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        let meter = &Meter::new(Work::Proof, resources);
        let find = || self.rule.period(self.of, 0, None, meter);
        let period = self.period.get_or_insert_with(find).clone()?;
        Ok(period.map(|period| ProvedPeriod::new(period, None)))
    }
}
