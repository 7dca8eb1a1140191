//! The losing positions of a span.

use laststone::Period;
use laststone_base::{Error, Resources, Result};
use laststone_rules::Each;

use super::{Engine, Span};
use crate::solvers::{Area, EachRun, Solver};

impl Engine {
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
        if span.width() != 1 {
            let if_lost = |offset, value| if value == 0 { each(offset) } else { Ok(()) };
            return self.each_value(span, self.outcomes(), if_lost);
        }
        let (mut result, from) = (Ok(()), span.from.saturated());
        span.pay_for_tests(span.ranges()[0].1.saturated() - from, &self.resources)?;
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

    /// Gives `each` the numbers of the losing positions, in dictionary order, until it fails.
    /// Wythoff's pairs come once each, with the smaller heap first.
    ///
    /// ```
    /// use laststone_host::{Engine, Error, Span};
    ///
    /// let (span, mut losing) = (Span::new("euclid".parse()?, 2, 3), Vec::new());
    /// Engine::default().losing_positions(&span, |pair| Ok::<_, Error>(losing.push(pair.to_vec())))?;
    /// assert_eq!(losing, [[2, 3], [3, 2]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn losing_positions<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        span.to.to_u64().ok_or(Error::HeapTooLarge)?;
        let simpler = self.simpler(span, false);
        let (span, from) = (&simpler.span, span.from.saturated());
        if span.width() == 1 {
            return self.losing(span, |offset| each(&simpler.numbers(&[from + offset])));
        }
        let (of, mut result) = (self.outcomes(), Ok(()));
        let (slot, resources) = self.slot(&span.game);
        let area = span.area(slot, of, resources)?;
        slot.prepare(of, &area, area.in_order(false), resources)?;
        span.pay_for_tests(area.bounds.sides().max().unwrap_or(0), resources)?;
        let solver = slot.solver_in(of, &area);
        solver.losing(&area, resources, &mut |pile, _| {
            result = each(&simpler.numbers(pile));
            result.is_ok()
        })?;
        result
    }

    /// [`Engine::losing_positions`] for a game of two heaps.
    pub fn losing_pairs<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut([u64; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        match span.width() {
            2 => self.losing_positions(span, |pair| each([pair[0], pair[1]])),
            _ => Err(Error::bad_input("only a game of two heaps has losing pairs").into()),
        }
    }

    /// [`Engine::losing`] of a simplest span in runs, with both ends included. One may go on where
    /// another ends. Heaps that fail the span's condition may be among them.
    pub(super) fn losing_runs(&mut self, span: &Span, each: Each<(u64, u64)>) -> Result<()> {
        if span.width() > 1 {
            let listed = self.losing(span, |at| each((at, at)).then_some(()).ok_or(None));
            return listed.or_else(|ended| ended.map_or(Ok(()), Err));
        }
        let of = self.outcomes();
        let (slot, resources) = self.slot(&span.game);
        let area = span.area(slot, of, resources)?;
        let from = area.ends().0;
        let each = &mut |first: &[u64], last| each((first[0] - from, last - from));
        match slot.prepare(of, &area, area.in_order(false), resources)? {
            Some(period) if !slot.lacks_theory(of) => {
                repeat_losing(slot.solver(of), period, &area, resources, each)
            }
            _ => slot.solver_in(of, &area).losing(&area, resources, each),
        }
    }
}

/// [`Solver::losing`] with one period solved and then repeated, so that a long range costs no more
/// than its losing heaps do.
fn repeat_losing(
    solver: &mut dyn Solver,
    period: Period,
    area: &Area,
    resources: &Resources,
    each: EachRun,
) -> Result<()> {
    const MOST_RUNS: usize = 1 << 14;
    let (from, last) = area.ends();
    let (start, length) = (from.max(period.preperiod()), period.length());
    let Some(end) = start.checked_add(length - 1).filter(|&end| end < last) else {
        return solver.losing(area, resources, each);
    };
    let (mut runs, mut wants_more) = (Vec::new(), true);
    solver.losing(&area.between(from, end), resources, &mut |first, last| {
        if last >= start && runs.len() <= MOST_RUNS {
            runs.push((first[0].max(start), last));
        }
        wants_more = each(first, last);
        wants_more
    })?;
    if wants_more && runs.len() > MOST_RUNS {
        solver.losing(&area.between(end + 1, last), resources, each)?;
    } else if wants_more && !runs.is_empty() {
        let mut shifts = (1..).map_while(|repeats| length.checked_mul(repeats));
        shifts.all(|shift| {
            runs.iter().all(|&(first, end)| {
                let first = first.checked_add(shift).filter(|&first| first <= last);
                first.is_some_and(|first| each(&[first], end.saturating_add(shift).min(last)))
            })
        });
    }
    Ok(())
}
