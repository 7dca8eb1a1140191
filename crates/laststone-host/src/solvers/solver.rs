//! What every solver answers about one pile.

use laststone::Period;

use laststone_base::memory::Buffer;
use laststone_base::{Error, Resources};
use laststone_general::Count;
use laststone_kernels::octal::{Findings, Tally};
use laststone_rules::expression::Expr;
use laststone_rules::{Access, Bounds, Each, Listing, passes};
use laststone_rules::{Pile, Ply, Run};

use super::period::{Argument, ProvedPeriod};

/// One kind of value of one game, with the tables that it keeps between questions. A pile loses
/// exactly when its value is 0. Only the first two methods must be written: the rest have defaults,
/// which a solver replaces where it does better.
pub(crate) trait Solver: Send {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error>;

    /// Lists the moves that leave `value`, by index, take and the heaps left. That is 0 for
    /// outcomes, and never the pile's own nim-value.
    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error>;

    /// The first winning move.
    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>, Error> {
        let mut best = None;
        let keep = &mut |run: Run| best.replace(run.first).is_some();
        self.moves_to(pile, 0, resources, &mut Listing::new(keep))?;
        Ok(best)
    }

    /// Readies one table for many questions, or refuses them before any work. Gives a period that
    /// holds at least as far as they go, if it finds one on the way.
    fn prepare(&mut self, _: Access, _: &Resources) -> Result<Option<Period>, Error> {
        Ok(None)
    }

    /// The same for a box of positions, whose first number `access` describes.
    fn prepare_box(
        &mut self,
        _: &Bounds,
        _test: Option<&Expr>,
        access: Access,
        resources: &Resources,
    ) -> Result<Option<Period>, Error> {
        self.prepare(access, resources)
    }

    /// The largest heap that has a value.
    fn last_heap(&self) -> u64 {
        u64::MAX
    }

    /// Gives `each` the losing heaps from that of `from` to `last`, as runs with both ends
    /// included.
    fn losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
        each: Each<(u64, u64)>,
    ) -> Result<(), Error> {
        scan_losing(self, from, last, resources, each)
    }

    fn count_losing(
        &mut self,
        from: &[u64],
        last: u64,
        resources: &Resources,
    ) -> Result<u128, Error> {
        count_runs(self, from, last, resources)
    }

    /// Gives `each` the losing positions of a box that pass `test`, in dictionary order.
    fn losing_positions(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        resources: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        if let [first] = bounds.low[..] {
            let mut result = Ok(true);
            self.losing(&[first], bounds.high[0], resources, &mut |(first, last)| {
                (first..=last).all(|heap| {
                    result = passes(test, &[heap]).map(|passes| !passes || each(&[heap]));
                    result == Ok(true)
                })
            })?;
            return result.map(drop);
        }
        bounds.each(|pile| {
            Ok(!passes(test, pile)? || self.value(pile, resources)? != 0 || each(pile))
        })
    }

    fn count_positions(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        resources: &Resources,
    ) -> Result<u128, Error> {
        count_listed(self, bounds, test, resources)
    }

    /// How often each value comes among those positions, if it can tell without a call for each.
    fn counts(
        &mut self,
        _: &Bounds,
        _test: Option<&Expr>,
        _: &Resources,
    ) -> Result<Option<Buffer<Count>>, Error> {
        Ok(None)
    }

    /// The minimal period, or `None` if there is proved to be none.
    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        Err(Error::NoProof(
            "no method here proves a period from these rules",
        ))
    }

    /// The minimal period of the outcomes, where the values have this `period`.
    fn outcome_period(&mut self, period: Period, resources: &Resources) -> Result<Period, Error> {
        let loses = |heap| self.value(&[heap], resources).map(|value| value == 0);
        Ok(laststone_kernels::minimal::minimal_period(period, loses))
    }

    /// What a search for the period has learnt, while it is undecided.
    fn findings(&self) -> Option<Findings> {
        None
    }

    /// Counts the values as it finds them, if that spares it a table. It may stop at a period.
    fn tally(&mut self, _: Tally, _: &Resources) -> Result<Option<Tally>, Error> {
        Ok(None)
    }

    /// How [`Solver::period`] is proved, if that can be put in words.
    fn argument(&self) -> Option<Argument> {
        None
    }
}

/// [`Solver::losing`], by asking about every heap.
pub(crate) fn scan_losing(
    solver: &mut (impl Solver + ?Sized),
    from: &[u64],
    last: u64,
    resources: &Resources,
    each: Each<(u64, u64)>,
) -> Result<(), Error> {
    const REPORT: u64 = 1 << 16;
    resources.check_walk(last - from[0])?;
    solver.prepare(Access::range(from[0], last, true), resources)?;
    let (task, mut pile) = (
        resources.task("solving", last - from[0]),
        Pile::from_slice(from),
    );
    for heap in from[0]..=last {
        pile[0] = heap;
        if solver.value(&pile, resources)? == 0 && !each((heap, heap)) {
            break;
        }
        if (heap - from[0]) % REPORT == REPORT - 1 {
            task.advance(REPORT);
        }
    }
    Ok(())
}

/// [`Solver::count_losing`], by listing.
pub(crate) fn count_runs(
    solver: &mut (impl Solver + ?Sized),
    from: &[u64],
    last: u64,
    resources: &Resources,
) -> Result<u128, Error> {
    let mut count = 0;
    solver.losing(from, last, resources, &mut |(first, last)| {
        count += u128::from(last - first) + 1;
        true
    })?;
    Ok(count)
}

/// [`Solver::count_positions`], by listing.
pub(crate) fn count_listed(
    solver: &mut (impl Solver + ?Sized),
    bounds: &Bounds,
    test: Option<&Expr>,
    resources: &Resources,
) -> Result<u128, Error> {
    let mut count = 0;
    solver.losing_positions(bounds, test, resources, &mut |_| {
        count += 1;
        true
    })?;
    Ok(count)
}
