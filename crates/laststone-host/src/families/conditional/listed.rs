//! A condition on the take alone is a set. It is listed as far as the heaps go, for the kernels.

use std::sync::Arc;

use laststone::Period;

use super::{NO_PROOF, allows, options, rules};
use crate::families::Method;
use crate::families::subtraction::Subtraction;
use crate::family::{Access, Each, Family, LegalMoves, Listed, Outcomes, Pile, Proof};
use crate::game::{Condition, Set};
use crate::memory::{Reservation, bytes_of};
use crate::{Error, Ply, Resources, Run};

pub struct ListedSet {
    condition: Arc<Condition>,
    method: Method,
    is_misere: bool,
    listed: Option<Prefix>,
}

/// The game of the members up to `last`, which is the whole game for heaps up to there.
struct Prefix {
    last: u64,
    normal: Subtraction,
    misere: Option<Box<dyn Outcomes>>,
    _memory: Option<Reservation>,
}

impl ListedSet {
    pub fn new(condition: &Arc<Condition>, method: Method, is_misere: bool) -> Self {
        Self {
            condition: Arc::clone(condition),
            method,
            is_misere,
            listed: None,
        }
    }

    fn prefix(&mut self, heap: u64, resources: &Resources) -> Result<&mut Prefix, Error> {
        let prefix = match self.listed.take() {
            Some(prefix) if prefix.last >= heap => prefix,
            // Room to spare keeps a batch from listing it all again for each new largest heap.
            Some(Prefix { last, .. }) if heap < last + last / 2 => self
                .list(last + last / 2, resources)
                .or_else(|_| self.list(heap, resources))?,
            _ => self.list(heap, resources)?,
        };
        Ok(self.listed.insert(prefix))
    }

    fn list(&self, last: u64, resources: &Resources) -> Result<Prefix, Error> {
        resources.admit_walk(last)?;
        resources.spend(last.saturating_mul(self.condition.steps()))?;
        let (mut runs, mut memory): (Vec<(u64, u64)>, _) = (Vec::new(), None);
        let task = resources.task("moves", last);
        for take in 1..=last {
            match (self.condition.holds(take, take)?, runs.last_mut()) {
                (false, _) => {}
                (true, Some((_, end))) if *end + 1 == take => *end = take,
                (true, _) => {
                    if runs.len() == runs.capacity() {
                        let room = 2 * runs.len() as u64 + 4;
                        resources.raise(&mut memory, bytes_of::<(u64, u64)>(room))?;
                    }
                    runs.push((take, take));
                }
            }
            if take.is_multiple_of(1 << 20) {
                task.advance(1 << 20);
            }
        }
        let normal = Subtraction::new(&Arc::new(Set::beginning_with(runs)), self.method);
        Ok(Prefix {
            last,
            misere: self.is_misere.then(|| normal.misere()).flatten(),
            normal,
            _memory: memory,
        })
    }

    fn alone(&mut self, heap: u64, resources: &Resources) -> Result<&mut dyn Outcomes, Error> {
        let prefix = self.prefix(heap, resources)?;
        Ok(match &mut prefix.misere {
            Some(misere) => &mut **misere,
            None => &mut prefix.normal,
        })
    }
}

impl Outcomes for ListedSet {
    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        self.alone(access.last, resources)?
            .prepare(access, resources)
    }

    fn winning_moves(
        &mut self,
        pile: Pile,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        self.alone(pile.stones, resources)?
            .winning_moves(pile, resources, each)
    }

    fn best_move(&mut self, pile: Pile, resources: &Resources) -> Result<Option<Ply>, Error> {
        self.alone(pile.stones, resources)?
            .best_move(pile, resources)
    }

    fn wins_by_default(&self, pile: Pile) -> bool {
        let misere = self
            .listed
            .as_ref()
            .and_then(|prefix| prefix.misere.as_ref());
        misere.is_some_and(|misere| misere.wins_by_default(pile))
    }

    fn losing(
        &mut self,
        from: Pile,
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        self.alone(last, resources)?
            .losing(from, last, resources, each)
    }

    fn period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        Err(NO_PROOF)
    }
}

impl Family for ListedSet {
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
        let prefix = self.prefix(access.last, resources)?;
        prefix.normal.prepare_nimbers(access, resources)
    }

    fn nimber(&mut self, pile: Pile, resources: &Resources) -> Result<u64, Error> {
        self.prefix(pile.stones, resources)?
            .normal
            .nimber(pile, resources)
    }

    fn moves_to(
        &mut self,
        pile: Pile,
        value: u64,
        resources: &Resources,
        each: Each<Run>,
    ) -> Result<Listed, Error> {
        let prefix = self.prefix(pile.stones, resources)?;
        prefix.normal.moves_to(pile, value, resources, each)
    }

    fn nimber_period(&mut self, _: &Resources) -> Result<Option<Proof>, Error> {
        Err(NO_PROOF)
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn misere(&self) -> Option<Box<dyn Outcomes>> {
        Some(Box::new(Self::new(&self.condition, self.method, true)))
    }
}
