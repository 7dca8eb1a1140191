//! Who wins a position: one pile by its game, a sum by nim-values, and the rest as misère sums.

use std::ops::ControlFlow;

use laststone::{NimSum, Outcome};
use laststone_base::{Error, Heap, Of, Resources};
use laststone_rules::sum::Part;
use laststone_rules::{Access, Each, Game, Listing, Pile, Ply, Run, Sum};

use super::Engine;
use super::slot::Slot;
use crate::solvers::Solver;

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
    pub(super) fn new(best: Option<Ply>, wins: bool) -> Self {
        Self {
            outcome: win_if(wins),
            nimber: None,
            best,
            is_cut: false,
        }
    }

    /// Only in misère play can a pile win with no winning move.
    #[inline]
    pub(super) fn of_pile(
        best: Option<Ply>,
        solver: &mut dyn Solver,
        of: Of,
        pile: &[u64],
        resources: &Resources,
    ) -> Result<Self, Error> {
        Ok(Self::new(
            best,
            best.is_some() || (of == Of::Misere && solver.value(pile, resources)? != 0),
        ))
    }
}

pub(super) const fn win_if(wins: bool) -> Outcome {
    if wins { Outcome::Win } else { Outcome::Loss }
}

impl Engine {
    /// Who wins `sum`, and its first winning move.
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
    pub fn solve(&mut self, sum: &Sum) -> Result<Solution, Error> {
        self.retrying_afresh(|engine| match sum.only_pile() {
            Some(part) => {
                let pile = engine.lone_pile(sum, part)?;
                engine.solve_pile(&part.game, &pile)
            }
            None => engine.list_sum(sum, &mut |_| false),
        })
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
    pub fn outcome(&mut self, sum: &Sum) -> Result<Outcome, Error> {
        self.retrying_afresh(|engine| match (sum.only_pile(), engine.is_misere) {
            (Some(part), _) => {
                let (pile, of) = (engine.lone_pile(sum, part)?, engine.outcomes());
                let (slot, resources) = engine.slot(&part.game);
                Ok(win_if(slot.solver(of).value(&pile, resources)? != 0))
            }
            (None, false) => Ok(engine.nim_sum(sum)?.outcome()),
            (None, true) if sum.is_tame() => Ok(engine.nim_sum(sum)?.misere_outcome()),
            (None, true) => engine.wins_misere(sum).map(win_if),
        })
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
    pub fn nimber(&mut self, sum: &Sum) -> Result<u64, Error> {
        self.retrying_afresh(|engine| engine.nim_sum(sum))
            .map(NimSum::nimber)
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
    ) -> Result<Solution, Error> {
        // Once a move has been given out, it is too late to begin again.
        let mut refusal = None;
        self.retrying_afresh(|engine| {
            refusal.take().map_or(Ok(()), Err)?;
            let mut has_begun = false;
            let each = &mut |run| {
                has_begun = true;
                each(run).is_continue()
            };
            let listed = match sum.only_pile() {
                Some(part) => engine.lone_pile(sum, part).and_then(|pile| {
                    engine.list_pile(&part.game, &pile, sum.heaps()[0].to_u64().is_none(), each)
                }),
                None => engine.list_sum(sum, each),
            };
            refusal = listed.as_ref().err().filter(|_| has_begun).cloned();
            listed
        })
    }

    /// Readies one table for all of `positions` of `game`, where each would otherwise outgrow the
    /// last. One that is out of reach fails when it is solved.
    pub fn prepare<'a>(&mut self, game: &Game, positions: impl IntoIterator<Item = &'a [Heap]>) {
        let of = self.outcomes();
        let (slot, resources) = self.slot(game);
        let [mut singles, mut sums] = [Access::heaps(0, 0); 2];
        for heaps in positions {
            let access = if Some(heaps.len()) == game.ruleset().width() {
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
            slot.solver(of).prepare(singles, resources).ok();
        }
        if sums.questions > 2 && (of != Of::Misere || game.ruleset().is_subtraction()) {
            slot.solver(Of::Nimbers).prepare(sums, resources).ok();
        }
    }

    /// Asks again without the tables of earlier questions, if they may have been in the way.
    #[inline]
    pub(crate) fn retrying_afresh<T>(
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
        self.sums = None;
        self
    }

    #[inline]
    pub(crate) fn solve_pile(&mut self, game: &Game, pile: &[u64]) -> Result<Solution, Error> {
        let of = self.outcomes();
        let (slot, resources) = self.slot(game);
        let solver = slot.solver(of);
        Solution::of_pile(
            solver.best_move(pile, resources)?,
            solver,
            of,
            pile,
            resources,
        )
    }

    /// The pile that stands for a sum of one.
    #[inline]
    pub(super) fn lone_pile(&mut self, sum: &Sum, part: &Part) -> Result<Pile, Error> {
        if sum.heaps().iter().all(|heap| heap.to_u64().is_some()) {
            return Ok(sum.pile(part, 0));
        }
        let of = self.outcomes();
        let (slot, resources) = self.slot(&part.game);
        stand_in_pile(slot, sum, part, 0, of, resources)
    }

    #[inline]
    pub(crate) fn list_pile(
        &mut self,
        game: &Game,
        pile: &[u64],
        is_stand_in: bool,
        mut each: impl FnMut(Run) -> bool,
    ) -> Result<Solution, Error> {
        let (of, mut best) = (self.outcomes(), None);
        let (slot, resources) = self.slot(game);
        let solver = slot.solver(of);
        let each = &mut |run: Run| {
            best.get_or_insert(run.first);
            each(run)
        };
        let mut listing = Listing::new(each);
        listing.is_stand_in = is_stand_in;
        solver.moves_to(pile, 0, resources, &mut listing)?;
        let is_cut = listing.is_cut;
        Ok(Solution {
            is_cut,
            ..Solution::of_pile(best, solver, of, pile, resources)?
        })
    }

    pub(super) fn nim_sum(&mut self, sum: &Sum) -> Result<NimSum, Error> {
        let mut total = NimSum::EMPTY;
        for part in sum.parts() {
            let (slot, resources) = self.slot(&part.game);
            let heaps = &sum.heaps()[part.heaps.clone()];
            if let Some(last) = heaps.iter().max() {
                let last = slot.stand_in(last, 0, Of::Nimbers, resources)?;
                slot.solver(Of::Nimbers)
                    .prepare(Access::heaps(last, 0), resources)?;
            }
            for start in part.starts() {
                let pile = stand_in_pile(slot, sum, part, start, Of::Nimbers, resources)?;
                total = total.plus(slot.solver(Of::Nimbers).value(&pile, resources)?);
            }
        }
        Ok(total)
    }

    fn list_sum(&mut self, sum: &Sum, each: Each<Run>) -> Result<Solution, Error> {
        let misere = self.is_misere;
        if misere && !sum.is_tame() {
            return self.list_misere(sum, each);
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
                let pile = stand_in_pile(slot, sum, part, start, Of::Nimbers, resources)?;
                let value = slot.solver(Of::Nimbers).value(&pile, resources)?;
                let Some(target) = (if misere {
                    total.misere_target(value)
                } else {
                    total.target(value)
                }) else {
                    return Ok(solution);
                };
                let mut wants_more = true;
                let each = &mut |run: Run| {
                    solution.best.get_or_insert(run.at(start).first);
                    wants_more = each(run.at(start));
                    wants_more
                };
                let mut listing = Listing::new(each);
                listing.is_stand_in = sum.heaps()[start].to_u64().is_none();
                slot.solver(Of::Nimbers)
                    .moves_to(&pile, target, resources, &mut listing)?;
                solution.is_cut |= listing.is_cut;
                if !wants_more {
                    return Ok(solution);
                }
            }
        }
        Ok(solution)
    }
}

/// The pile of `part` that begins with the heap `start`, or one that plays as it does.
#[inline]
pub(super) fn stand_in_pile(
    slot: &mut Slot,
    sum: &Sum,
    part: &Part,
    start: usize,
    of: Of,
    resources: &Resources,
) -> Result<Pile, Error> {
    let mut pile = sum.pile(part, start);
    for (number, heap) in pile.iter_mut().zip(&sum.heaps()[start..][..part.width]) {
        *number = slot.stand_in(heap, 0, of, resources)?;
    }
    Ok(pile)
}
