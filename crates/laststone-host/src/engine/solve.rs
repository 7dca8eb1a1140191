//! Who wins a position: one pile by its game, a sum by nim-values, and the rest as misère sums.

use std::ops::ControlFlow;

use laststone::{NimSum, Outcome};
use laststone_base::{Error, Heap, Of, Result};
use laststone_rules::sum::Part;
use laststone_rules::{Access, Each, Game, Listing, Ply, Run, Sum};

use super::{Engine, LargeMove};
use crate::planner::Reduced;

/// Who wins a position, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// For the player to move.
    pub outcome: Outcome,
    /// The nim-sum, for a sum in normal play, if it fits. [`Engine::nim_value`] gives any.
    pub nimber: Option<u64>,
    /// The first winning move. A misère position with no legal move wins without one.
    pub best: Option<Ply>,
    /// A winning move, where the numbers are too large for `best`.
    pub large_move: Option<Box<LargeMove>>,
    /// Whether [`Engine::winning_moves`] left some out: a huge heap can have too many to list.
    pub is_cut: bool,
}

impl Solution {
    #[inline]
    pub(super) fn new(best: Option<Ply>, wins: bool) -> Self {
        Self {
            outcome: win_if(wins),
            nimber: None,
            best,
            large_move: None,
            is_cut: false,
        }
    }
}

/// Only in misère play can a pile win with no winning move.
#[inline]
pub(super) fn wins(best: Option<Ply>, of: Of, value: impl FnOnce() -> Result<u64>) -> Result<bool> {
    Ok(best.is_some() || (of == Of::Misere && value()? != 0))
}

pub(super) const fn win_if(wins: bool) -> Outcome {
    if wins { Outcome::Win } else { Outcome::Loss }
}

impl Engine {
    /// Who wins `sum`, and its first winning move. Its numbers may be of any size.
    ///
    /// ```
    /// use laststone::Outcome;
    /// use laststone_host::{Engine, Sum};
    ///
    /// let solution = Engine::default().solve(&Sum::new("fibonacci-nim".parse()?, [100])?)?;
    /// assert_eq!(solution.outcome, Outcome::Win);
    /// assert_eq!(solution.best.map(|best| best.take), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn solve(&mut self, sum: &Sum) -> Result<Solution> {
        let is_simplest = |_: &_| !self.planner.can_reduce(sum, &self.resources);
        let Some(part) = sum.only_pile().filter(is_simplest) else {
            return self.winning_moves(sum, |_| ControlFlow::Break(()));
        };
        let of = self.outcomes();
        let solution = self.retrying_afresh(|engine| {
            let (slot, resources) = engine.slot(&part.game);
            let pile = slot.pile(sum, part, 0, of, resources)?;
            let best = slot.best_move(of, &pile, resources)?;
            let wins = wins(best, of, || slot.value(of, &pile, resources))?;
            Ok(Solution::new(best, wins))
        });
        solution.or_else(|refusal| self.solve_large(sum, refusal))
    }

    /// Who wins `sum`. It looks for no move, unless the game has no quicker way to tell.
    ///
    /// ```
    /// use laststone::Outcome;
    /// use laststone_host::{Engine, Heap, Sum};
    ///
    /// let sum = Sum::new("1-3".parse()?, ["1e100".parse::<Heap>()?])?;
    /// assert_eq!(Engine::default().outcome(&sum)?, Outcome::Loss);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&mut self, sum: &Sum) -> Result<Outcome> {
        let of = self.outcomes();
        let reduced = self.reduce(sum, self.of_piles(sum, of))?;
        let sum = reduced.as_ref().map_or(sum, |reduced| &reduced.sum);
        let outcome = self.retrying_afresh(|engine| match (sum.only_pile(), engine.is_misere) {
            (Some(part), _) => {
                let (slot, resources) = engine.slot(&part.game);
                let pile = slot.pile(sum, part, 0, of, resources)?;
                Ok(win_if(slot.value(of, &pile, resources)? != 0))
            }
            (None, false) => Ok(engine.nim_sum(sum)?.outcome()),
            (None, true) if sum.is_tame() => Ok(engine.nim_sum(sum)?.misere_outcome()),
            (None, true) => engine.wins_misere(sum).map(win_if),
        });
        outcome.or_else(|refusal| Ok(self.solve_large(sum, refusal)?.outcome))
    }

    /// The nim-value of `sum`, which describes normal play.
    ///
    /// ```
    /// use laststone_host::{Engine, Sum};
    ///
    /// let sum = Sum::new("kayles".parse()?, [5])?.plus("nim".parse()?, [3])?;
    /// assert_eq!(Engine::default().nimber(&sum)?, 4 ^ 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nimber(&mut self, sum: &Sum) -> Result<u64> {
        self.nim_value(sum)?.to_u64().ok_or(Error::NumberTooLarge)
    }

    /// [`Engine::nimber`] of any size.
    ///
    /// ```
    /// use laststone_host::{Engine, Heap, Sum};
    ///
    /// let heap: Heap = "1e30".parse()?;
    /// assert_eq!(Engine::default().nim_value(&Sum::new("nim".parse()?, [heap.clone()])?)?, heap);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nim_value(&mut self, sum: &Sum) -> Result<Heap> {
        let reduced = self.reduce(sum, Some(Of::Nimbers))?;
        let sum = reduced.as_ref().map_or(sum, |reduced| &reduced.sum);
        match self.retrying_afresh(|engine| engine.nim_sum(sum)) {
            Err(refusal) if refusal.is_of_size() => self.large_nim_sum(sum),
            total => Ok(total?.nimber().into()),
        }
    }

    /// The same as [`Engine::solve`], and gives `each` the winning moves as they are found, until
    /// it breaks. They come ordered by heap, take and the heaps left.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use laststone_host::{Engine, Sum};
    ///
    /// let (sum, mut moves) = (Sum::new("nim".parse()?, [3, 5, 7])?, Vec::new());
    /// Engine::default().winning_moves(&sum, |run| {
    ///     moves.extend(run.plies().map(|ply| (ply.index, ply.take)));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(moves, [(0, 1), (1, 1), (2, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn winning_moves(
        &mut self,
        sum: &Sum,
        mut each: impl FnMut(Run) -> ControlFlow<()>,
    ) -> Result<Solution> {
        let mut each = |run| each(run).is_continue();
        match self.reduce(sum, self.of_piles(sum, self.outcomes()))? {
            Some(reduced) => self.list_reduced(&reduced, &mut each),
            None => self.list(sum, each),
        }
    }

    /// Which values of its piles decide `sum`, if any do. `of` is what is wanted of one pile alone.
    #[inline]
    pub(super) fn of_piles(&self, sum: &Sum, of: Of) -> Option<Of> {
        match sum.only_pile() {
            Some(_) => Some(of),
            None => (!self.is_misere || sum.is_tame()).then_some(Of::Nimbers),
        }
    }

    /// A simpler sum that plays as `sum` does, if there is one.
    #[inline(always)]
    pub(super) fn reduce<'a>(
        &mut self,
        sum: &'a Sum,
        of: Option<Of>,
    ) -> Result<Option<Box<Reduced<'a>>>> {
        if !self.planner.can_reduce(sum, &self.resources) {
            return Ok(None);
        }
        Ok(Some(self.planner.reduce(sum, of, &self.resources)?.into()))
    }

    /// [`Engine::winning_moves`] of a sum that is reduced already.
    #[inline]
    pub(super) fn list(
        &mut self,
        sum: &Sum,
        mut each: impl FnMut(Run) -> bool,
    ) -> Result<Solution> {
        // Once a move has been given out, it is too late to begin again.
        let (mut has_begun, mut refusal) = (false, None);
        let listed = self.retrying_afresh(|engine| {
            refusal.take().map_or(Ok(()), Err)?;
            let mut each = |run| {
                has_begun = true;
                each(run)
            };
            let listed = match sum.only_pile() {
                Some(part) => engine.list_pile(sum, part, each),
                None => engine.list_sum(sum, &mut each),
            };
            refusal = listed.as_ref().err().filter(|_| has_begun).cloned();
            listed
        });
        listed.or_else(|refusal| {
            let mut solution = self.solve_large(sum, refusal)?;
            match has_begun {
                true => solution.is_cut = true,
                false => drop(solution.best.map(|best| each(best.into()))),
            }
            Ok(solution)
        })
    }

    /// Readies one table for all of `positions` of `game`, where each would otherwise outgrow the
    /// last. One that is out of reach fails when it is solved.
    pub fn prepare<'a>(&mut self, game: &Game, positions: impl IntoIterator<Item = &'a [Heap]>) {
        let (of, game) = (self.outcomes(), &self.known(game));
        let (slot, resources) = self.slot(game);
        if slot.lacks_theory(of) {
            return;
        }
        let [mut singles, mut sums] = [Access::heaps(0, 0); 2];
        for heaps in positions {
            let is_single = Some(heaps.len()) == game.ruleset().width();
            let access = if is_single { &mut singles } else { &mut sums };
            let largest = heaps.iter().max().map_or(0, Heap::saturated);
            let last = access.last.max(largest);
            *access = Access::heaps(last, access.questions + heaps.len() as u64);
        }
        if singles.questions > 1 {
            slot.solver(of).prepare(singles, resources).ok();
        }
        if sums.questions > 2 && (of != Of::Misere || game.ruleset().is_subtraction()) {
            slot.solver(Of::Nimbers).prepare(sums, resources).ok();
        }
    }

    /// Asks again without the tables of earlier questions, if they may have been in the way.
    #[inline(always)]
    fn retrying_afresh<T>(&mut self, mut ask: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        let is_fresh = self.planner.games().len() == 0;
        match ask(self) {
            Err(Error::OverMemory { .. } | Error::SearchEnded { .. }) if !is_fresh => {
                self.planner.drop_tables();
                ask(self)
            }
            answer => answer,
        }
    }

    #[inline]
    fn list_pile(
        &mut self,
        sum: &Sum,
        part: &Part,
        mut each: impl FnMut(Run) -> bool,
    ) -> Result<Solution> {
        let (of, mut best) = (self.outcomes(), None);
        let (slot, resources) = self.slot(&part.game);
        let pile = slot.pile(sum, part, 0, of, resources)?;
        let each = &mut |run: Run| {
            best.get_or_insert(run.first);
            each(run)
        };
        let mut listing = Listing::new(each);
        listing.is_stand_in = sum.heaps()[0].to_u64().is_none();
        slot.moves(of, &pile, &mut listing, resources)?;
        Ok(Solution {
            is_cut: listing.is_cut,
            ..Solution::new(best, wins(best, of, || slot.value(of, &pile, resources))?)
        })
    }

    fn nim_sum(&mut self, sum: &Sum) -> Result<NimSum> {
        let (mut total, of) = (NimSum::EMPTY, Of::Nimbers);
        for part in sum.parts() {
            let (slot, resources) = self.slot(&part.game);
            let largest = sum.heaps()[part.heaps.clone()].iter().max();
            if let Some(largest) = largest.filter(|_| !slot.lacks_theory(of)) {
                let last = slot.stand_in(largest, 0, of, resources)?;
                slot.solver(of).prepare(Access::heaps(last, 0), resources)?;
            }
            for start in part.starts() {
                let pile = slot.pile(sum, part, start, of, resources)?;
                total = total.plus(slot.value(of, &pile, resources)?);
            }
        }
        Ok(total)
    }

    fn list_sum(&mut self, sum: &Sum, each: Each<Run>) -> Result<Solution> {
        if self.is_misere && !sum.is_tame() {
            return self.list_misere(sum, each);
        }
        let (total, of) = (self.nim_sum(sum)?, Of::Nimbers);
        let (outcome, target): (_, fn(_, _) -> _) = match self.is_misere {
            true => (total.misere_outcome(), NimSum::misere_target),
            false => (total.outcome(), NimSum::target),
        };
        let wins = outcome == Outcome::Win;
        let mut solution = list_piles(sum, wins, each, |part, start, listing| {
            let (slot, resources) = self.slot(&part.game);
            let pile = slot.pile(sum, part, start, of, resources)?;
            let Some(value) = target(total, slot.value(of, &pile, resources)?) else {
                return Ok(());
            };
            listing.value = value;
            slot.moves(of, &pile, listing, resources)
        })?;
        solution.nimber = (!self.is_misere).then_some(total.nimber());
        Ok(solution)
    }
}

/// Each pile of `sum`, by its part and its first heap.
pub(super) fn piles(sum: &Sum) -> impl Iterator<Item = (&Part, usize)> {
    let parts = sum.parts().iter();
    parts.flat_map(|part| part.starts().map(move |start| (part, start)))
}

/// If `sum` wins, gives `each` the moves that `list` finds in one pile after another.
pub(super) fn list_piles(
    sum: &Sum,
    wins: bool,
    each: Each<Run>,
    mut list: impl FnMut(&Part, usize, &mut Listing) -> Result<()>,
) -> Result<Solution> {
    let (mut solution, mut wants_more) = (Solution::new(None, wins), wins);
    for (part, start) in piles(sum) {
        if !wants_more {
            break;
        }
        let each = &mut |run: Run| {
            solution.best.get_or_insert(run.at(start).first);
            wants_more = each(run.at(start));
            wants_more
        };
        let mut listing = Listing::new(each);
        listing.is_stand_in = sum.heaps()[start].to_u64().is_none();
        list(part, start, &mut listing)?;
        solution.is_cut |= listing.is_cut;
    }
    Ok(solution)
}
