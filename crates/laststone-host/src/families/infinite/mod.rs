//! An infinite set that may have a rule. Small heaps go to a table, and large ones to the rule.

mod rule;

use std::sync::Arc;

use itertools::Itertools;
use laststone::{Outcome, Period};

pub use self::rule::Rule;
use super::subtraction::{Method, Subtraction};
use crate::family::{
    Access, Each, Family, LegalMoves, Listed, Outcomes, Pile, Proof, list_bounded, win_if,
};
use crate::game::Set;
use crate::misere::Shifted;
use crate::{Error, Ply, Resources, Run, Sequence};

/// The default budget of a proof.
const PROOF_STEPS: u64 = 300_000_000;
/// Up to this heap a table is quicker than a proof.
const TABLE_HEAPS: u64 = 1 << 22;

pub struct Infinite {
    set: Arc<Set>,
    method: Method,
    table: Subtraction,
    outcomes: Attempts,
    nimbers: Attempts,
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
        self.result.as_ref().map_err(|error| *error)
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

    fn proof(&mut self, set: &Arc<Set>, resources: &Resources) -> Result<Option<Proof>, Error> {
        let rule = self.prove(set, proof_budget(resources), resources)?;
        let settled = rule.period.preperiod() + rule.largest();
        Ok(Some(Proof::new(rule.period, settled)))
    }
}

impl Infinite {
    /// `None` if the set is finite or has no period, or `method` forbids the use of one.
    pub fn of(set: &Arc<Set>, method: Method) -> Option<Self> {
        let may_have_rule = !set.is_finite() && set.multiple_of_any().is_none();
        (may_have_rule && method != Method::Window).then(|| Self::new(set, method))
    }

    fn new(set: &Arc<Set>, method: Method) -> Self {
        Self {
            set: Arc::clone(set),
            method,
            table: Subtraction::new(set, method),
            outcomes: Attempts::new(Sequence::Outcomes),
            nimbers: Attempts::new(Sequence::Nimbers),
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
fn moves_to(set: &Arc<Set>, rule: &Rule, pile: Pile, value: u64, each: Each<Run>) -> Listed {
    let (heap, start, length) = (pile.stones, rule.period.preperiod(), rule.period.length());
    if !first_moves(rule, heap, value).all(|take| each(Ply::take(take).into())) {
        return Listed::Whole;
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
    let before_cycle = (early.rev().map(|left| heap - left))
        .filter(|&take| !pile.is_representative() && set.contains(take));
    let takes = into_cycle.chain(before_cycle).dedup();
    let moves = takes.filter(|&take| take > rule.largest()).map(Ply::take);
    match list_bounded(heap, moves, each) {
        _ if pile.is_representative() && has_more => Listed::Cut,
        listed => listed,
    }
}

impl Outcomes for Infinite {
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        match self.outcomes.for_heap(&self.set, access.last, resources) {
            Some(rule) => Ok(Some(rule.period)),
            None => self.table.prepare(access, resources),
        }
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        match self.outcomes.for_heap(&self.set, pile.stones, resources) {
            Some(rule) if rule.value(pile.stones) == 0 => Ok(Listed::Whole),
            Some(rule) => Ok(moves_to(&self.set, rule, pile, 0, each)),
            None => self.table.winning_moves(pile, resources, each),
        }
    }

    fn best_move(&mut self, pile: Pile, resources: &Resources) -> Result<Option<Ply>, Error> {
        match self.outcomes.for_heap(&self.set, pile.stones, resources) {
            Some(rule) => Ok(first_moves(rule, pile.stones, 0).next().map(Ply::take)),
            None => self.table.best_move(pile, resources),
        }
    }

    fn outcome(&mut self, pile: Pile, resources: &Resources) -> Result<Outcome, Error> {
        match self.outcomes.for_heap(&self.set, pile.stones, resources) {
            Some(rule) => Ok(win_if(rule.value(pile.stones) != 0)),
            None => self.table.outcome(pile, resources),
        }
    }

    fn losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let Some(rule) = self.outcomes.for_heap(&self.set, last, resources) else {
            return self.table.losing(from, last, resources, each);
        };
        let mut losing = (from.stones..=last).filter(|&heap| rule.value(heap) == 0);
        losing.all(|heap| each((heap, heap)));
        Ok(())
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        self.outcomes.proof(&self.set, resources)
    }
}

impl Family for Infinite {
    fn options(&self, pile: Pile) -> LegalMoves {
        self.table.options(pile)
    }

    fn allows(&self, pile: Pile, ply: Ply) -> Result<bool, Error> {
        self.table.allows(pile, ply)
    }

    fn prepare_nimbers(&mut self, access: Access, resources: &Resources) -> Result<(), Error> {
        match self.nimbers.for_heap(&self.set, access.last, resources) {
            Some(_) => Ok(()),
            None => self.table.prepare_nimbers(access, resources),
        }
    }

    fn nimber(&mut self, pile: Pile, resources: &Resources) -> Result<u64, Error> {
        match self.nimbers.for_heap(&self.set, pile.stones, resources) {
            Some(rule) => Ok(rule.value(pile.stones)),
            None => self.table.nimber(pile, resources),
        }
    }

    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        match self.nimbers.for_heap(&self.set, pile.stones, resources) {
            Some(rule) => Ok(moves_to(&self.set, rule, pile, value, each)),
            None => self.table.moves_to(pile, value, resources, each),
        }
    }

    fn nimber_period(&mut self, resources: &Resources) -> Result<Option<Proof>, Error> {
        self.nimbers.proof(&self.set, resources)
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn misere(&self) -> Option<Box<dyn Outcomes>> {
        let normal = Self::new(&self.set, self.method);
        Some(Box::new(Shifted::new(normal, self.set.smallest())))
    }
}
