//! Who wins a position: one pile by its game, a sum by nim-values, and the rest by a search.

use std::ops::ControlFlow;

use laststone::{NimSum, Outcome};

use super::Engine;
use super::slot::{Of, Slot};
use crate::family::{Access, Each, Form, Listed, Pile, win_if};
use crate::sum::Part;
use crate::{Error, Game, Heap, Ply, Resources, Run, Sum};

/// Who wins a position, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// For the player to move.
    pub outcome: Outcome,
    /// The nim-sum, for a sum in normal play. [`Engine::nimber`] gives it for one heap too.
    pub nimber: Option<u64>,
    /// The first winning move. A misère position with no legal move wins without one.
    pub best: Option<Ply>,
    /// Whether [`Engine::winning_moves`] left some out: a huge heap can have too many to list.
    pub is_cut: bool,
}

impl Solution {
    #[inline]
    fn new(best: Option<Ply>, wins_by_default: impl FnOnce() -> bool) -> Self {
        Self {
            outcome: win_if(best.is_some() || wins_by_default()),
            nimber: None,
            best,
            is_cut: false,
        }
    }
}

impl Engine {
    /// Who wins `sum`, and its first winning move.
    #[inline]
    pub fn solve(&mut self, sum: &Sum) -> Result<Solution, Error> {
        self.with_room(|engine| match sum.only_pile() {
            Some(part) => {
                let pile = engine.lone_pile(sum, part)?;
                engine.solve_pile(&part.game, pile)
            }
            None => engine.list_sum(sum, &mut |_| false),
        })
    }

    /// Who wins `sum`. It looks for no move, unless the game has no quicker way to tell.
    pub fn outcome(&mut self, sum: &Sum) -> Result<Outcome, Error> {
        self.with_room(|engine| match (sum.only_pile(), engine.is_misere) {
            (Some(part), misere) => {
                let pile = engine.lone_pile(sum, part)?;
                let (slot, resources) = engine.slot(&part.game);
                slot.alone(misere).outcome(pile, resources)
            }
            (None, false) => Ok(engine.nim_sum(sum)?.outcome()),
            (None, true) if engine.is_tame(sum) => Ok(engine.nim_sum(sum)?.misere_outcome()),
            (None, true) => Ok(engine.search_sum(sum, &mut |_| false)?.outcome),
        })
    }

    /// The nim-value of `sum`, which describes normal play.
    pub fn nimber(&mut self, sum: &Sum) -> Result<u64, Error> {
        self.with_room(|engine| engine.nim_sum(sum))
            .map(NimSum::nimber)
    }

    /// The same as [`Engine::solve`], and gives `each` the winning moves as they are found, until it
    /// breaks. They come ordered by heap, take and the heaps left, and none is stored.
    #[inline]
    pub fn winning_moves(
        &mut self,
        sum: &Sum,
        mut each: impl FnMut(Run) -> ControlFlow<()>,
    ) -> Result<Solution, Error> {
        // Once a move has been given out, it is too late to begin again.
        let mut refusal = None;
        self.with_room(|engine| {
            refusal.map_or(Ok(()), Err)?;
            let mut has_begun = false;
            let each = &mut |run| {
                has_begun = true;
                each(run).is_continue()
            };
            let listed = match sum.only_pile() {
                Some(part) => engine
                    .lone_pile(sum, part)
                    .and_then(|pile| engine.list_pile(&part.game, pile, each)),
                None => engine.list_sum(sum, each),
            };
            refusal = listed.err().filter(|_| has_begun);
            listed
        })
    }

    /// Readies one table for all of `positions` of `game`, where each would otherwise outgrow the
    /// last. One that is out of reach fails when it is solved.
    pub fn prepare<'a>(&mut self, game: &Game, positions: impl IntoIterator<Item = &'a [Heap]>) {
        let misere = self.is_misere;
        let (slot, resources) = self.slot(game);
        let [mut singles, mut sums] = [Access::heaps(0, 0); 2];
        for heaps in positions {
            let access = if heaps.len() == 1 {
                &mut singles
            } else {
                &mut sums
            };
            let last = heaps
                .iter()
                .map(Heap::saturated)
                .fold(access.last, u64::max);
            *access = Access::heaps(last, access.questions + heaps.len() as u64);
        }
        if singles.questions > 1 {
            slot.alone(misere).prepare(singles, resources).ok();
        }
        if sums.questions > 2 && (!misere || slot.family.is_tame()) {
            slot.family.prepare_nimbers(sums, resources).ok();
        }
    }

    /// Asks again without the tables of earlier questions, if they may have been in the way.
    #[inline]
    pub(crate) fn with_room<T>(
        &mut self,
        mut ask: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let is_fresh = self.slots.is_empty();
        match ask(self) {
            Err(Error::OverMemory { .. } | Error::SearchEnded { .. }) if !is_fresh => {
                ask(self.cleared())
            }
            answer => answer,
        }
    }

    #[cold]
    fn cleared(&mut self) -> &mut Self {
        self.slots.iter_mut().for_each(Slot::clear);
        self.search = None;
        self
    }

    #[inline]
    pub(crate) fn solve_pile(&mut self, game: &Game, pile: Pile) -> Result<Solution, Error> {
        let misere = self.is_misere;
        let (slot, resources) = self.slot(game);
        let alone = slot.alone(misere);
        let best = alone.best_move(pile, resources)?;
        Ok(Solution::new(best, || alone.wins_by_default(pile)))
    }

    /// The pile that stands for a sum of one.
    #[inline]
    pub(super) fn lone_pile(&mut self, sum: &Sum, part: &Part) -> Result<Pile, Error> {
        if sum.heaps().iter().all(|heap| heap.to_u64().is_some()) {
            return Ok(sum.pile(part, 0));
        }
        let of = Of::Outcomes {
            misere: self.is_misere,
        };
        let (slot, resources) = self.slot(&part.game);
        represent(slot, sum, part, 0, of, resources)
    }

    #[inline]
    pub(crate) fn list_pile(
        &mut self,
        game: &Game,
        pile: Pile,
        mut each: impl FnMut(Run) -> bool,
    ) -> Result<Solution, Error> {
        let (misere, mut best) = (self.is_misere, None);
        let (slot, resources) = self.slot(game);
        let alone = slot.alone(misere);
        let listed = alone.winning_moves(pile, resources, &mut |run| {
            best.get_or_insert(run.first);
            each(run)
        })?;
        Ok(Solution {
            is_cut: listed == Listed::Cut,
            ..Solution::new(best, || alone.wins_by_default(pile))
        })
    }

    pub(super) fn is_tame(&mut self, sum: &Sum) -> bool {
        sum.parts()
            .iter()
            .all(|part| self.slot(&part.game).0.family.is_tame())
    }

    pub(super) fn nim_sum(&mut self, sum: &Sum) -> Result<NimSum, Error> {
        let mut total = NimSum::EMPTY;
        for part in sum.parts() {
            let (slot, resources) = self.slot(&part.game);
            let heaps = &sum.heaps()[part.heaps.clone()];
            if let Some(last) = heaps.iter().max() {
                let last = slot.representative(last, 0, Of::Nimbers, resources)?;
                slot.family
                    .prepare_nimbers(Access::heaps(last, 0), resources)?;
            }
            for start in part.starts() {
                let pile = represent(slot, sum, part, start, Of::Nimbers, resources)?;
                total = total.plus(slot.family.nimber(pile, resources)?);
            }
        }
        Ok(total)
    }

    fn list_sum(&mut self, sum: &Sum, each: Each<Run>) -> Result<Solution, Error> {
        let misere = self.is_misere;
        if misere && !self.is_tame(sum) {
            return self.search_sum(sum, each);
        }
        let total = self.nim_sum(sum)?;
        let mut solution = Solution {
            outcome: if misere {
                total.misere_outcome()
            } else {
                total.outcome()
            },
            nimber: (!misere).then_some(total.nimber()),
            best: None,
            is_cut: false,
        };
        for part in sum.parts() {
            let (slot, resources) = self.slot(&part.game);
            for start in part.starts() {
                let pile = represent(slot, sum, part, start, Of::Nimbers, resources)?;
                let value = slot.family.nimber(pile, resources)?;
                let Some(target) = (if misere {
                    total.misere_target(value)
                } else {
                    total.target(value)
                }) else {
                    return Ok(solution);
                };
                let mut wants_more = true;
                let listed = slot.family.moves_to(pile, target, resources, &mut |run| {
                    solution.best.get_or_insert(run.at(start).first);
                    wants_more = each(run.at(start));
                    wants_more
                })?;
                solution.is_cut |= listed == Listed::Cut;
                if !wants_more {
                    return Ok(solution);
                }
            }
        }
        Ok(solution)
    }

    fn search_sum(&mut self, sum: &Sum, each: Each<Run>) -> Result<Solution, Error> {
        if sum.heaps().iter().any(|heap| heap.to_u64().is_none()) {
            return Err(Error::HeapTooLarge);
        }
        let (mut starts, mut members) = (Vec::new(), Vec::new());
        for part in sum.parts() {
            let place = self.place(&part.game);
            starts.extend(part.starts());
            members.extend(part.starts().map(|start| (place, sum.pile(part, start))));
        }
        let families = Vec::from_iter(self.slots.iter().map(|slot| &*slot.family));
        let (search, mut best) = (self.search.get_or_insert_default(), None);
        let has_move =
            search.winning_moves(&families, &members, &self.resources, &mut |(place, ply)| {
                let run = Run::from(ply).at(starts[place]);
                best.get_or_insert(run.first);
                each(run)
            })?;
        Ok(Solution::new(best, || !has_move))
    }
}

/// The pile of `part` that begins with the heap `start`, or one that plays as it does.
#[inline]
pub(super) fn represent(
    slot: &mut Slot,
    sum: &Sum,
    part: &Part,
    start: usize,
    of: Of,
    resources: &Resources,
) -> Result<Pile, Error> {
    if part.form == Form::Pair && sum.heaps()[start + 1].to_u64().is_none() {
        return Err(Error::HeapTooLarge);
    }
    let stones = slot.representative(&sum.heaps()[start], 0, of, resources)?;
    let mut pile = sum.pile(part, start).with(stones);
    if part.form == Form::Heap {
        pile.second = sum.heaps()[start].to_u64().is_none().into();
    }
    Ok(pile)
}
