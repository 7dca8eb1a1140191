//! Games in which a condition says which takes are legal.

mod listed;
mod tables;

use std::sync::Arc;

use itertools::Itertools;
use laststone::Period;

use self::listed::ListedSet;
use self::tables::{Losses, Nimbers};
use super::Method;
use crate::family::{Access, Each, Family, LegalMoves, Listed, Outcomes, Pile, Proof};
use crate::game::Condition;
use crate::{Error, Ply, Resources, Run, Shape};

const NO_PROOF: Error = Error::NoProof("no method here proves a period from this condition");

pub fn family(condition: &Arc<Condition>, method: Method) -> Box<dyn Family> {
    match condition.has_heap() {
        true => Box::new(Conditional::new(condition, false)),
        false => Box::new(ListedSet::new(condition, method, false)),
    }
}

/// The legal takes depend on the heap. Such a game need not be tame, nor its misère play a shift.
struct Conditional {
    condition: Arc<Condition>,
    is_misere: bool,
    losses: Losses,
    nimbers: Nimbers,
}

impl Conditional {
    fn new(condition: &Arc<Condition>, is_misere: bool) -> Self {
        Self {
            condition: Arc::clone(condition),
            is_misere,
            losses: Losses::default(),
            nimbers: Nimbers::default(),
        }
    }

    /// The losing heaps up to `last`, ascending.
    fn losses(&mut self, last: u64, resources: &Resources) -> Result<&[u32], Error> {
        self.losses
            .up_to(last, &self.condition, self.is_misere, resources)
    }
}

fn rules(condition: &Condition) -> Option<String> {
    Some(format!(
        "A move takes t stones from a heap of n, where {condition}."
    ))
}

/// The legal takes, in runs of bounded length, so that the first comes at once from any heap.
fn options(condition: &Arc<Condition>, heap: u64) -> LegalMoves {
    const LONGEST: u64 = 1 << 20;
    let condition = Arc::clone(condition);
    let legal = (1..=heap).filter_map(move |take| match condition.holds(take, heap) {
        Ok(holds) => holds.then(|| Ok(Run::from(Ply::take(take)))),
        Err(fault) => Some(Err(fault)),
    });
    Box::new(legal.coalesce(|run, next| match (run, next) {
        (Ok(own), Ok(more)) if own.largest_take - own.first.take < LONGEST => {
            own.join(more).map(Ok).ok_or((run, next))
        }
        apart => Err(apart),
    }))
}

fn allows(condition: &Condition, pile: Pile, ply: Ply) -> Result<bool, Error> {
    Ok(ply.shape == Shape::Take && ply.take > 0 && condition.holds(ply.take, pile.stones)?)
}

/// Gives `each` the legal ones among the moves from `heap` to `targets`.
fn list_legal(
    condition: &Condition,
    heap: u64,
    targets: impl Iterator<Item = u64>,
    each: Each<Run>,
) -> Result<Listed, Error> {
    for take in targets.map(|left| heap - left).filter(|&take| take > 0) {
        if condition.holds(take, heap)? && !each(Ply::take(take).into()) {
            break;
        }
    }
    Ok(Listed::Whole)
}

impl Outcomes for Conditional {
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        self.losses(access.last, resources).map(|_| None)
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let condition = Arc::clone(&self.condition);
        let losses = self.losses(pile.stones, resources)?.iter().rev();
        list_legal(
            &condition,
            pile.stones,
            losses.map(|&left| left.into()),
            each,
        )
    }

    fn wins_by_default(&self, pile: Pile) -> bool {
        let may_be_legal = |take| self.condition.holds(take, pile.stones) != Ok(false);
        self.is_misere && !(1..=pile.stones).any(may_be_legal)
    }

    fn losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        let losses = self
            .losses(last, resources)?
            .iter()
            .map(|&heap| u64::from(heap));
        losses
            .filter(|&heap| heap >= from.stones)
            .all(|heap| each((heap, heap)));
        Ok(())
    }

    fn period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        Err(NO_PROOF)
    }
}

impl Family for Conditional {
    fn rules(&self) -> Option<String> {
        rules(&self.condition)
    }

    fn options(&self, pile: Pile) -> LegalMoves {
        options(&self.condition, pile.stones)
    }

    fn allows(&self, pile: Pile, ply: Ply) -> Result<bool, Error> {
        allows(&self.condition, pile, ply)
    }

    fn prepare_nimbers(&mut self, access: Access, resources: &Resources) -> Result<(), Error> {
        self.nimber(Pile::of(access.last), resources).map(drop)
    }

    fn nimber(&mut self, pile: Pile, resources: &Resources) -> Result<u64, Error> {
        let values = self
            .nimbers
            .up_to(pile.stones, &self.condition, resources)?;
        Ok(values[pile.stones as usize].into())
    }

    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let values = self
            .nimbers
            .up_to(pile.stones, &self.condition, resources)?;
        let has_value = |&left: &u64| u64::from(values[left as usize]) == value;
        let targets = (0..pile.stones).rev().filter(has_value);
        list_legal(&self.condition, pile.stones, targets, each)
    }

    fn nimber_period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        Err(NO_PROOF)
    }

    fn misere(&self) -> Option<Box<dyn Outcomes>> {
        Some(Box::new(Self::new(&self.condition, true)))
    }
}
