//! Questions about every position of a span, each played alone.

use std::ops::Range;

use laststone::Outcome;
use laststone_base::{Error, Of, Result, Sequence};
use laststone_rules::{Access, Game, Ply};

use super::solve::{win_if, wins};
use super::{Engine, Span};
use crate::solvers::multiple::Nimbers;

/// One heap of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// How far the heap is past the first of the span; [`Span::position`] gives its numbers.
    pub offset: u64,
    /// For the player to move.
    pub outcome: Outcome,
    /// Its nim-value, if that was asked for and the game has one for this heap.
    pub nimber: Option<u64>,
    /// The first winning move.
    pub best: Option<Ply>,
}

impl Engine {
    /// Gives `each` an entry for every heap, until it fails. Misère play has no nim-values, and
    /// those of the k-multiple game stop at 30,000 stones.
    ///
    /// ```
    /// use laststone_host::{Engine, Error, Span};
    ///
    /// let (span, mut rows) = (Span::new("squares".parse()?, 4, 6), Vec::new());
    /// Engine::default().table(&span, true, |entry| {
    ///     rows.push((entry.nimber, entry.best.map(|best| best.take)));
    ///     Ok::<_, Error>(())
    /// })?;
    /// assert_eq!(rows, [(Some(2), Some(4)), (Some(0), None), (Some(1), Some(1))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn table<E: From<Error>>(
        &mut self,
        span: &Span,
        with_nimbers: bool,
        mut each: impl FnMut(Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        let simpler = self.simpler(span, true);
        let span = &simpler.span;
        self.resume_to_first_row(span)?;
        let (mut of, with_nimbers) = (self.outcomes(), with_nimbers && !self.is_misere);
        let (slot, resources) = self.slot(&span.game);
        // The costlier table goes first, so that a refusal comes before any work.
        let mut valued = None;
        if with_nimbers && slot.lacks_theory(of) {
            // A table of nim-values that knows only the rules has the winning moves too.
            of = Of::Nimbers;
        } else if with_nimbers {
            let area = span.area(slot, Of::Nimbers, resources)?;
            let most = span.game.multiplier().map_or(u64::MAX, |_| Nimbers::LAST);
            let (first, last) = (area.ends().0, area.ends().1.min(most));
            if first <= last {
                let (solver, access) =
                    (slot.solver(Of::Nimbers), Access::range(first, last, false));
                solver.prepare_area(&area, access, resources)?;
                valued = Some((first, last));
            }
        }
        let area = span.area(slot, of, resources)?;
        let (first, mut same) = (area.ends().0, area.bounds.low.clone());
        slot.prepare(of, &area, area.in_order(true), resources)?;
        span.each(&area, resources, |offset, pile| {
            let solver = slot.solver_in(of, &area);
            let best = solver.best_move(pile, resources)?;
            let outcome = win_if(wins(best, of, || solver.value(pile, resources))?);
            let nimber = match valued.filter(|(own, last)| pile[0] - first <= last - own) {
                _ if of == Of::Nimbers => Some(solver.value(pile, resources)?),
                // The nim-values may have another period, and so another heap that stands for this one.
                Some((own, _)) => {
                    same.iter_mut().zip(pile).for_each(|(to, from)| *to = *from);
                    same[0] = pile[0] - first + own;
                    Some(slot.solver(Of::Nimbers).value(&same, resources)?)
                }
                None => None,
            };
            each(Entry {
                offset,
                outcome,
                nimber,
                best: simpler.translated(offset, best, resources)?,
            })
        })
    }

    /// Gives `each` every heap, as its distance from the first, with its nim-value in normal play.
    ///
    /// ```
    /// use laststone_host::{Engine, Error, Span};
    ///
    /// let (span, mut values) = (Span::new("kayles".parse()?, 0, 7), Vec::new());
    /// Engine::default().nimbers(&span, |_, value| Ok::<_, Error>(values.push(value)))?;
    /// assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nimbers<E: From<Error>>(
        &mut self,
        span: &Span,
        each: impl FnMut(u64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.each_value(span, Of::Nimbers, each)
    }

    pub(super) fn each_value<E: From<Error>>(
        &mut self,
        span: &Span,
        of: Of,
        mut each: impl FnMut(u64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let span = &self.simpler(span, false).span;
        let (slot, resources) = self.slot(&span.game);
        let area = span.area(slot, of, resources)?;
        slot.prepare(of, &area, area.at_once(), resources)?;
        let solver = slot.solver_in(of, &area);
        span.each(&area, resources, |offset, pile| {
            each(offset, solver.value(pile, resources)?)
        })
    }

    /// The nim-values of a few `heaps`; for outcomes, 0 for a loss and 1 for a win.
    pub(super) fn values(
        &mut self,
        game: &Game,
        heaps: Range<u64>,
        sequence: Sequence,
    ) -> Result<Vec<u64>> {
        let span = Span::new(game.clone(), heaps.start, heaps.end - 1);
        let mut values = vec![1; heaps.count()];
        let mut set = |offset: u64, value| {
            values[offset as usize] = value;
            Ok::<_, Error>(())
        };
        match sequence {
            Sequence::Outcomes => self.losing(&span, |offset| set(offset, 0))?,
            Sequence::Nimbers => self.nimbers(&span, set)?,
        }
        Ok(values)
    }
}
