//! Questions about every position of a span, each played alone.

use laststone::{Outcome, Period};
use laststone_base::{Error, ErrorKind, Heap, Of, Resources};
use laststone_rules::{Access, Each, Ply};
use num_bigint::BigUint;

use super::{Engine, Solution, Span};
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
        self.resume_to_first_row(span)?;
        let of = self.outcomes();
        let (slot, resources) = self.slot(&span.game);
        // The costlier table goes first, so that a refusal comes before any work.
        let mut valued = None;
        if with_nimbers && of != Of::Misere {
            let (from, last) = span.ends(slot, Of::Nimbers, resources)?;
            let solver = slot.solver(Of::Nimbers);
            let last = last.min(solver.last_heap());
            if from[0] <= last {
                solver.prepare(Access::range(from[0], last, false), resources)?;
                valued = Some((from[0], last));
            }
        }
        let (from, last) = span.ends(slot, of, resources)?;
        slot.solver(of)
            .prepare(Access::range(from[0], last, true), resources)?;
        let mut same = from.clone();
        span.each(&from, last, |offset, pile| {
            let solver = slot.solver(of);
            let Solution { outcome, best, .. } = Solution::of_pile(
                solver.best_move(pile, resources)?,
                solver,
                of,
                pile,
                resources,
            )?;
            // The nim-values may have another period, and so another heap that stands for this one.
            let nimber = valued
                .filter(|(first, last)| pile[0] - from[0] <= last - first)
                .map(|(first, _)| {
                    same.iter_mut()
                        .zip(pile)
                        .for_each(|(own, number)| *own = *number);
                    same[0] = pile[0] - from[0] + first;
                    slot.solver(Of::Nimbers).value(&same, resources)
                });
            each(Entry {
                offset,
                outcome,
                nimber: nimber.transpose()?,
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
        let (slot, resources) = self.slot(&span.game);
        let (from, last) = span.ends(slot, Of::Nimbers, resources)?;
        let solver = slot.solver(Of::Nimbers);
        solver.prepare(Access::whole(from[0], last), resources)?;
        span.each(&from, last, |offset, pile| {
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
        if span.width() > 1 {
            return self.losing_offsets(span, each);
        }
        let (mut result, from) = (Ok(()), span.from.saturated());
        self.losing_runs(span, &mut |(first, last)| {
            result = (first..=last).try_for_each(|offset| {
                match span.includes(&[from.wrapping_add(offset)])? {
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
        let of = self.outcomes();
        let (slot, resources) = self.slot(&span.game);
        let (from, last) = span.ends(slot, of, resources)?;
        let each = &mut |(first, last): (u64, u64)| each((first - from[0], last - from[0]));
        let solver = slot.solver(of);
        match solver.prepare(Access::range(from[0], last, false), resources)? {
            Some(period) => repeat_losing(solver, period, from[0], last, resources, each),
            None => solver.losing(&from, last, resources, each),
        }
    }

    /// How many positions lose, or in Wythoff's game how many pairs in either order. Whole periods,
    /// and runs of losing heaps, are counted without a visit.
    ///
    /// ```
    /// use laststone_host::{Engine, Heap, Span};
    ///
    /// let span = Span::new("1-3".parse()?, 1, "4e30".parse::<Heap>()?);
    /// assert_eq!(Engine::default().count_losing(&span)?, "1e30".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_losing(&mut self, span: &Span) -> Result<Heap, Error> {
        if let Some(count) = self.count_by_proof(span, None) {
            return Ok(count);
        }
        self.count_by_solver(span)
            .or_else(|error| match error.kind() {
                ErrorKind::BadInput => Err(error),
                _ => self.count_by_proof(span, Some(error.clone())).ok_or(error),
            })
    }

    fn count_by_solver(&mut self, span: &Span) -> Result<Heap, Error> {
        if span.width() != 1 || span.condition.is_some() {
            return self.count_positions(span);
        }
        let (of, from) = (self.outcomes(), span.pile(span.from.saturated()));
        let (slot, resources) = self.slot(&span.game);
        let last = slot.stand_in(&span.to, 0, of, resources)?;
        let solver = slot.solver(of);
        let Some(period) = solver.prepare(Access::whole(from[0].min(last), last), resources)?
        else {
            return Ok(BigUint::from(solver.count_losing(&from, last, resources)?).into());
        };
        let (start, length) = (period.preperiod(), period.length());
        let mut count = |first: u64, heaps: u64| match heaps {
            0 => Ok(0),
            _ => solver.count_losing(&span.pile(first), first + (heaps - 1), resources),
        };
        let (early, repeated) = (count(0, start)?, count(start, length)?);
        let mut below = |end: BigUint| match u64::try_from(&end) {
            Ok(end) if end <= start => count(0, end).map(BigUint::from),
            _ => {
                let rest = Heap::from(&end - start).residue(length);
                Ok((end - start) / length * repeated + early + count(start, rest)?)
            }
        };
        Ok((below(span.to.to_big() + 1u8)? - below(span.from.to_big())?).into())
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
