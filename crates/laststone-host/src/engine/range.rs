//! Questions about every position of a span, each played alone.

use laststone::{Outcome, Period};
use laststone_base::{Error, Of, Resources};
use laststone_rules::{Access, Each, Ply};

use super::solve::{win_if, wins};
use super::{Engine, Span};
use crate::solvers::Solver;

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
        let (of, test) = (self.outcomes(), span.condition.as_deref());
        let (slot, resources) = self.slot(&span.game);
        let with_nimbers = with_nimbers && of != Of::Misere;
        // A table of nim-values that knows only the rules has the winning moves too.
        let of = if with_nimbers && slot.lacks_theory(of) {
            Of::Nimbers
        } else {
            of
        };

        // The costlier table goes first, so that a refusal comes before any work.
        let mut valued = None;
        if with_nimbers && of != Of::Nimbers {
            let bounds = span.bounds(slot, Of::Nimbers, resources)?;
            let solver = slot.solver(Of::Nimbers);
            let (first, last) = (bounds.low[0], bounds.high[0].min(solver.last_heap()));
            if first <= last {
                solver.prepare_box(&bounds, test, Access::range(first, last, false), resources)?;
                valued = Some((first, last));
            }
        }
        let bounds = span.bounds(slot, of, resources)?;
        let (first, mut same) = (bounds.low[0], bounds.low.clone());
        slot.for_box(
            of,
            &bounds,
            test,
            Access::range(first, bounds.high[0], true),
            resources,
        )?;
        span.each(&bounds, resources, |offset, pile| {
            let solver = slot.in_box(of, test);
            let best = solver.best_move(pile, resources)?;
            let outcome = win_if(wins(best, of, || solver.value(pile, resources))?);
            let nimber = match valued.filter(|(own, last)| pile[0] - first <= last - own) {
                _ if of == Of::Nimbers => Some(solver.value(pile, resources)?),
                // The nim-values may have another period, and so another heap that stands for this one.
                Some((own, _)) => {
                    same.iter_mut()
                        .zip(pile)
                        .for_each(|(own, number)| *own = *number);
                    same[0] = pile[0] - first + own;
                    Some(slot.solver(Of::Nimbers).value(&same, resources)?)
                }
                None => None,
            };
            let best = simpler.translated(offset, best, resources)?;
            each(Entry {
                offset,
                outcome,
                nimber,
                best,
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
        mut each: impl FnMut(u64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let span = &self.simpler(span, false).span;
        let (slot, resources) = self.slot(&span.game);
        let bounds = span.bounds(slot, Of::Nimbers, resources)?;
        let access = Access::whole(bounds.low[0], bounds.high[0]);
        let (solver, _) = slot.for_box(
            Of::Nimbers,
            &bounds,
            span.condition.as_deref(),
            access,
            resources,
        )?;
        span.each(&bounds, resources, |offset, pile| {
            each(offset, solver.value(pile, resources)?)
        })
    }

    /// Gives `each` the losing heaps, as distances from the first, until it fails.
    ///
    /// ```
    /// use laststone_host::{Engine, Error, Span};
    ///
    /// let (span, mut heaps) = (Span::new("squares".parse()?, 10, 20), Vec::new());
    /// Engine::default().losing(&span, |offset| Ok::<_, Error>(heaps.push(10 + offset)))?;
    /// assert_eq!(heaps, [10, 12, 15, 17, 20]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn losing<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let span = &self.simpler(span, false).span;
        if span.width() > 1 {
            return self.losing_offsets(span, each);
        }
        let (mut result, from) = (Ok(()), span.from.saturated());
        span.pay_for_tests(
            span.ranges()
                .first()
                .map_or(0, |(_, last)| last.saturated() - from),
            &self.resources,
        )?;
        self.losing_runs(span, &mut |(first, last)| {
            result = (first..=last).try_for_each(|offset| {
                match span.includes(&[from.wrapping_add(offset)], offset)? {
                    true => each(offset),
                    false => Ok(()),
                }
            });
            result.is_ok()
        })?;
        result
    }

    /// The same for every heap, in runs with both ends included. One may go on where another ends.
    pub(super) fn losing_runs(&mut self, span: &Span, each: Each<(u64, u64)>) -> Result<(), Error> {
        let (of, span) = (self.outcomes(), &self.simpler(span, false).span);
        if span.width() > 1 {
            let listed = self.losing_offsets(span, |offset| {
                each((offset, offset)).then_some(()).ok_or(None)
            });
            return listed.or_else(|ended| ended.map_or(Ok(()), Err));
        }
        let (slot, resources) = self.slot(&span.game);
        let bounds = span.bounds(slot, of, resources)?;
        let (from, last) = (bounds.low[0], bounds.high[0]);
        let each = &mut |(first, last): (u64, u64)| each((first - from, last - from));
        let (has_theory, test) = (!slot.lacks_theory(of), span.condition.as_deref());
        match slot.for_box(
            of,
            &bounds,
            test,
            Access::range(from, last, false),
            resources,
        )? {
            (solver, _) if !has_theory => {
                solver.losing_positions(&bounds, test, resources, &mut |heap| {
                    each((heap[0], heap[0]))
                })
            }
            (solver, Some(period)) => repeat_losing(solver, period, from, last, resources, each),
            (solver, None) => solver.losing(&bounds.low, last, resources, each),
        }
    }
}

/// [`Solver::losing`] with one period solved and then repeated, so that a long range costs no more
/// than its losing heaps do.
fn repeat_losing(
    solver: &mut dyn Solver,
    period: Period,
    from: u64,
    last: u64,
    resources: &Resources,
    each: Each<(u64, u64)>,
) -> Result<(), Error> {
    const MOST_RUNS: usize = 1 << 14;
    let (start, length) = (from.max(period.preperiod()), period.length());
    let Some(end) = start.checked_add(length - 1).filter(|&end| end < last) else {
        return solver.losing(&[from], last, resources, each);
    };
    let (mut runs, mut wants_more) = (Vec::new(), true);
    solver.losing(&[from], end, resources, &mut |(first, last)| {
        if last >= start && runs.len() <= MOST_RUNS {
            runs.push((first.max(start), last));
        }
        wants_more = each((first, last));
        wants_more
    })?;
    match runs.len() {
        _ if !wants_more => Ok(()),
        0 => Ok(()),
        1..=MOST_RUNS => {
            let shifts = (1..).map_while(|repeats| length.checked_mul(repeats));
            shifts
                .flat_map(|shift| runs.iter().map(move |&(first, end)| (first, end, shift)))
                .map_while(|(first, end, shift)| {
                    let first = first.checked_add(shift).filter(|&first| first <= last)?;
                    Some((first, end.saturating_add(shift).min(last)))
                })
                .all(each);
            Ok(())
        }
        _ => solver.losing(&[end + 1], last, resources, each),
    }
}
