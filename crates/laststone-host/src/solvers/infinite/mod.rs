//! An infinite set that may have a rule. Small heaps go to a table, and large ones to the rule.

mod rule;

use std::sync::Arc;

use itertools::Itertools;
use laststone::Period;
use laststone_base::{Error, Resources, Sequence};
use laststone_rules::{Access, Each, Listing, Ply, Set};

pub use self::rule::Rule;
use super::{Argument, ProvedPeriod, Solver};

/// The default budget of a proof.
const PROOF_STEPS: u64 = 300_000_000;
/// Up to this heap a table is quicker than a proof.
const TABLE_HEAPS: u64 = 1 << 22;

pub struct Infinite {
    set: Arc<Set>,
    table: Box<dyn Solver>,
    attempts: Attempts,
}

/// The best attempt at a proof so far.
struct Attempts {
    sequence: Sequence,
    budget: u64,
    result: Result<Rule, Error>,
}

/// The steps that a proof of the rule of an infinite set may take.
pub fn proof_budget(resources: &Resources) -> u64 {
    resources.budget_or(PROOF_STEPS)
}

impl Attempts {
    fn new(sequence: Sequence) -> Self {
        let (largest, budget) = (0, 0);
        Self {
            sequence,
            budget,
            result: Err(Error::Unproved { largest, budget }),
        }
    }

    #[inline]
    fn prove(
        &mut self,
        set: &Arc<Set>,
        budget: u64,
        resources: &Resources,
    ) -> Result<&Rule, Error> {
        if self.result.is_err() && budget > self.budget {
            self.budget = budget;
            self.result = Rule::prove(set, self.sequence, budget, resources);
        }
        self.result.as_ref().map_err(Error::clone)
    }

    /// The rule, if it is proved in a small part of the time that a table to `heap` would take.
    #[inline]
    fn for_heap(&mut self, set: &Arc<Set>, heap: u64, resources: &Resources) -> Option<&Rule> {
        let budget = match heap {
            ..=TABLE_HEAPS => 0,
            // By powers of 4, so that a batch of growing heaps tries only a few times.
            _ => proof_budget(resources).min(1 << ((heap / 4).ilog2() & !1)),
        };
        self.prove(set, budget, resources).ok()
    }
}

impl Infinite {
    pub fn new(set: &Arc<Set>, sequence: Sequence, table: Box<dyn Solver>) -> Self {
        Self {
            set: Arc::clone(set),
            table,
            attempts: Attempts::new(sequence),
        }
    }
}

/// The moves of the finite part that leave `value`. They are the smallest, and reach every value
/// below the heap's own.
fn first_moves(rule: &Rule, heap: u64, value: u64) -> impl Iterator<Item = u64> {
    let legal = rule.part.iter().map(|&take| u64::from(take));
    legal
        .take_while(move |&take| take <= heap)
        .filter(move |take| rule.value(heap - take) == value)
}

/// Every move that leaves `value`, by the rule.
fn moves_to(set: &Arc<Set>, rule: &Rule, heap: u64, value: u64, listing: &mut Listing) {
    let (start, length) = (rule.period.preperiod(), rule.period.length());
    if !listing.give(first_moves(rule, heap, value).map(Ply::take)) {
        return;
    }
    // The other takes end in the cycle, where their remainder decides, or else before it.
    let in_cycle = heap.saturating_sub(start);
    let wanted = Vec::from_iter((0..length).map(|residue| {
        let left = in_cycle.checked_sub(residue).map(|left| start + left);
        rule.residues[residue as usize] && left.is_some_and(|left| rule.value(left) == value)
    }));
    let early = (0..start.min(heap)).filter(|&left| rule.value(left) == value);
    let has_more = wanted.contains(&true) || early.clone().next().is_some();
    let into_cycle = set
        .candidates(in_cycle, &wanted)
        .filter(|take| wanted[(take % length) as usize]);
    // Of a larger heap, a take that ends before the cycle is too large to list.
    let is_stand_in = listing.is_stand_in;
    let before_cycle =
        (early.rev().map(|left| heap - left)).filter(|&take| !is_stand_in && set.contains(take));
    let takes = into_cycle.chain(before_cycle).dedup();
    let moves = takes.filter(|&take| take > rule.largest()).map(Ply::take);
    listing.give_bounded(heap, moves);
    listing.is_cut |= is_stand_in && has_more;
}

impl Solver for Infinite {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        match self.attempts.for_heap(&self.set, pile[0], resources) {
            Some(rule) => Ok(rule.value(pile[0])),
            None => self.table.value(pile, resources),
        }
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        match self.attempts.for_heap(&self.set, pile[0], resources) {
            Some(rule) if rule.value(pile[0]) == value => {}
            Some(rule) => moves_to(&self.set, rule, pile[0], value, listing),
            None => self.table.moves_to(pile, value, resources, listing)?,
        }
        Ok(())
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>, Error> {
        match self.attempts.for_heap(&self.set, pile[0], resources) {
            Some(rule) => Ok(first_moves(rule, pile[0], 0).next().map(Ply::take)),
            None => self.table.best_move(pile, resources),
        }
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        match self.attempts.for_heap(&self.set, access.last, resources) {
            Some(rule) => Ok(Some(rule.period)),
            None => self.table.prepare(access, resources),
        }
    }

    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let Some(rule) = self.attempts.for_heap(&self.set, last, resources) else {
            return self.table.losing(from, last, resources, each);
        };
        let mut losing = (from[0]..=last).filter(|&heap| rule.value(heap) == 0);
        losing.all(|heap| each((heap, heap)));
        Ok(())
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        let rule = self
            .attempts
            .prove(&self.set, proof_budget(resources), resources)?;
        Ok(Some(ProvedPeriod::new(
            rule.period,
            Some(rule.period.preperiod() + rule.largest()),
        )))
    }

    fn argument(&self) -> Option<Argument> {
        Some(Argument::Residues(Arc::clone(&self.set)))
    }
}
