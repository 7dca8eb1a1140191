//! Answers from a proved machine, in time that grows only with the digits of the numbers.

use std::sync::Arc;

use laststone::Period;
use laststone_base::Work;
use laststone_base::{Error, Meter, Of, Resources};
use laststone_check::Automaton;
use laststone_guess::Player;
use laststone_guess::{Read, period};
use laststone_rules::expression::{Binary, Expr};
use laststone_rules::{
    Access, Each, Left, Listing, Pile, Ply, Variables, Written, list_sorted, variables, written_ply,
};
use num_bigint::BigUint;

use super::{Argument, Proof, Solver};

/// Roughly the steps of a nim-value, and of a best move.
pub const VALUE_STEPS: u64 = 10_000;
pub const MOVE_STEPS: u64 = 50_000;
/// A range of more heaps than this is worth a search for the period.
const LONG_RUN: u64 = 1 << 16;
/// The most ways to make one move that are gathered, where they must be sorted.
const GATHERED: usize = 1_000;

pub struct Proved {
    game: Arc<Written>,
    player: Arc<Player>,
    period: Option<Result<Option<Period>, Error>>,
}

fn big(pile: &[u64]) -> Vec<BigUint> {
    pile.iter().copied().map(BigUint::from).collect()
}

impl Proved {
    pub fn new(game: Arc<Written>, player: Arc<Player>) -> Self {
        let period = None;
        Self {
            game,
            player,
            period,
        }
    }

    /// A way to make the move `rule`, if the rules can work it out in 64 bits. Within that, it is
    /// `None` if the rules leave the same heaps only in another order.
    fn ply(&self, rule: usize, pile: &[u64], way: &[BigUint]) -> Option<Option<(Ply, Left)>> {
        let mut tracks: Variables = variables(pile).ok()?;
        for (track, number) in tracks[pile.len()..].iter_mut().zip(way) {
            *track = number.try_into().ok()?;
        }
        let (mut own, checker) = (tracks, self.player.proof.checker());
        let unknowns = &checker.moves[rule].unknowns;
        for (variable, unknown) in own[pile.len()..].iter_mut().zip(unknowns) {
            *variable = unknown.value(&tracks).ok()?;
        }
        let is_legal = self.game.moves[rule].is_legal(&own).ok()?;
        is_legal
            .then(|| written_ply(&self.game, rule, &own))
            .transpose()
            .ok()
    }

    /// The losing positions that have every number from `from` to `last`.
    fn losses(&self, from: u64, last: u64, meter: &Meter) -> Result<Automaton, Error> {
        let (proof, [low, high, ..]) = (&self.player.proof, variables(&[from, last])?);
        let (logic, mut losses) = (proof.logic(meter), proof.losses(meter)?);
        for number in (0..self.game.names.len()).map(Expr::Variable) {
            for (relation, end) in [(Binary::AtLeast, low), (Binary::AtMost, high)] {
                let bound = Expr::binary(relation, number.clone(), Expr::Number(end));
                losses = logic.and(&losses, &logic.truth(&bound)?)?;
            }
        }
        Ok(losses)
    }
}

impl Solver for Proved {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64, Error> {
        let value = self.player.value(&big(pile));
        value.try_into().map_err(|_| Error::NumberTooLarge)
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        _: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        // Takes come in the order in which they are listed.
        let is_sorted = self.game.take().is_some();
        let most = match is_sorted {
            true => Listing::most_for(pile[0]),
            false => GATHERED,
        };
        let (position, mut found) = (big(pile), Vec::new());
        let (mut is_cut, mut fits) = (false, true);
        for rule in 0..self.game.moves.len() {
            let mut count = 0;
            self.player
                .ways(rule, &position, &value.into(), &mut |way| {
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
                });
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
        if access.needed_first == access.last && self.player.proof.goal() == Of::Nimbers {
            let positions = access.run.saturating_pow(self.game.names.len() as u32);
            resources.check_limits(0, positions.saturating_mul(VALUE_STEPS))?;
        }
        Ok(None)
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        self.losing_positions(from, last, resources, &mut |heap| each((heap[0], heap[0])))
    }

    fn losing_positions(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        let losses = self.losses(from[0], last, &Meter::new(Work::Proof, resources))?;
        let word = |number: &BigUint| number.try_into().unwrap_or(last);
        losses.completions(&[], &mut |numbers| {
            each(&Pile::from_iter(numbers.iter().map(word)))
        });
        Ok(())
    }

    fn count_losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        self.count_positions(from, last, resources)
    }

    fn count_positions(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        let meter = &Meter::new(Work::Proof, resources);
        let losses = self.player.proof.losses(meter)?;
        let count = losses.count(&from[0].into(), &last.into(), meter)?;
        count.try_into().map_err(|_| Error::NumberTooLarge)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        let proof = &self.player.proof;
        let find = || {
            period(
                proof.logic(&Meter::new(Work::Proof, resources)),
                proof.machine(),
            )
        };
        Ok(self
            .period
            .get_or_insert_with(find)
            .clone()?
            .map(|period| Proof::new(period, None)))
    }

    fn argument(&self) -> Option<Argument> {
        let mut lines = self.player.grounds.clone();
        lines.push(
            "6. Whether the machine says the same of n and n + p for all n from some s on is such \
             a sentence too. Its automaton gives the least p and s, or shows that there are none."
                .into(),
        );
        Some(Argument::Machine(lines))
    }

    fn reason(&mut self, _: &[u64], _: &Resources) -> Result<Vec<String>, Error> {
        Ok(self.player.reason())
    }
}
