//! What every solver answers about one pile, and about many.

use std::any::Any;

use laststone::{Octal, Period};
use laststone_base::{Error, Resources, Result};
pub use laststone_rules::Area;
use laststone_rules::{Access, Listing, Ply, Run, can_split, passes};

const NO_METHOD: Error = Error::NoProof("no method here proves a period from these rules");

/// One kind of value of one game, with the tables that it keeps between questions. A pile loses
/// exactly when its value is 0. Only the first two methods must be written: the rest have defaults,
/// which a solver replaces where it does better.
pub trait Solver: Any + Send {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64>;

    /// Lists the moves that leave the value of `listing`, by index, take and the heaps left. That is
    /// 0 for outcomes, and never the pile's own nim-value.
    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()>;

    /// The first winning move.
    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>> {
        first_move(0, |listing| self.moves(pile, listing, resources))
    }

    /// Readies one table for many questions, or refuses them before any work. Gives a period that
    /// holds at least as far as they go, if it finds one on the way.
    fn prepare(&mut self, _: Access, _: &Resources) -> Result<Option<Period>> {
        Ok(None)
    }

    /// The same for an area, whose first number `access` describes.
    fn prepare_area(
        &mut self,
        _: &Area,
        access: Access,
        resources: &Resources,
    ) -> Result<Option<Period>> {
        self.prepare(access, resources)
    }

    /// Gives `each` the losing positions, in dictionary order. A set's solver ignores the test.
    fn losing(&mut self, area: &Area, resources: &Resources, each: EachRun) -> Result<()> {
        scan_losing(self, area, resources, each)
    }

    fn count_losing(&mut self, area: &Area, resources: &Resources) -> Result<u128> {
        count_runs(self, area, resources)
    }

    /// The minimal period, or `None` if there is proved to be none.
    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>> {
        Err(NO_METHOD)
    }
}

impl dyn Solver {
    /// The solver as what it is, for the questions that only one kind answers.
    pub fn downcast<T: Solver>(&mut self) -> Option<&mut T> {
        (self as &mut dyn Any).downcast_mut()
    }
}

/// A game of one heap that goes to one solver or another, by how large the heaps are.
pub trait ByHeap: Any + Send {
    fn up_to(&mut self, heap: u64, resources: &Resources) -> Result<&mut dyn Solver>;

    /// The solver that can tell the period, if any.
    fn for_all(&mut self, _: &Resources) -> Result<&mut dyn Solver> {
        Err(NO_METHOD)
    }
}

impl<T: ByHeap> Solver for T {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        self.up_to(pile[0], resources)?.value(pile, resources)
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        let solver = self.up_to(pile[0], resources)?;
        solver.moves(pile, listing, resources)
    }

    fn best_move(&mut self, pile: &[u64], resources: &Resources) -> Result<Option<Ply>> {
        self.up_to(pile[0], resources)?.best_move(pile, resources)
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        let solver = self.up_to(access.last, resources)?;
        solver.prepare(access, resources)
    }

    fn losing(&mut self, area: &Area, resources: &Resources, each: EachRun) -> Result<()> {
        let solver = self.up_to(area.ends().1, resources)?;
        solver.losing(area, resources, each)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        self.for_all(resources)?.period(resources)
    }
}

/// Takes a pile, and the last of the heaps from its first number on that are like it. Tells whether
/// it wants more.
pub type EachRun<'a> = &'a mut dyn FnMut(&[u64], u64) -> bool;

/// A proved, minimal period.
#[derive(Clone, Copy, Debug)]
pub struct ProvedPeriod {
    pub period: Period,
    /// The heap from which the winning moves repeat too, every `stride` heaps, if they ever do.
    pub settled: Option<u64>,
    pub stride: u64,
}

impl ProvedPeriod {
    pub const fn new(period: Period, settled: Option<u64>) -> Self {
        Self {
            period,
            settled,
            stride: period.length(),
        }
    }

    /// The proof for values of an octal game that tell which of its moves win.
    pub fn of_octal(code: Octal, period: Period) -> Self {
        let settled = match can_split(code) {
            // A split into halves comes last, so the first moves repeat only far above any table.
            true => 1 << 62,
            // A move that leaves no heap has a rule of its own.
            false => period.preperiod().max(1) + code.largest_take(),
        };
        Self::new(period, Some(settled))
    }
}

/// The first of the moves to `value` that `list` gives.
pub fn first_move(
    value: u64,
    list: impl FnOnce(&mut Listing) -> Result<()>,
) -> Result<Option<Ply>> {
    let mut first = None;
    let keep = &mut |run: Run| first.replace(run.first).is_some();
    list(&mut Listing::to(value, keep)).map(|()| first)
}

/// [`Solver::losing`], by asking about every pile.
pub fn scan_losing(
    solver: &mut (impl Solver + ?Sized),
    area: &Area,
    resources: &Resources,
    each: EachRun,
) -> Result<()> {
    let (mut shown, last) = area.ends();
    resources.check_walk(area.bounds.positions().saturating_sub(1))?;
    solver.prepare(area.in_order(true), resources)?;
    let task = resources.task("solving", last - shown);
    area.bounds.each(|pile| {
        task.reach(pile[0], &mut shown);
        let loses = passes(area.test, pile)? && solver.value(pile, resources)? == 0;
        Ok(!loses || each(pile, pile[0]))
    })
}

/// [`Solver::count_losing`], by listing.
pub fn count_runs(
    solver: &mut (impl Solver + ?Sized),
    area: &Area,
    resources: &Resources,
) -> Result<u128> {
    let mut count = 0;
    solver.losing(area, resources, &mut |pile, last| {
        count += u128::from(last - pile[0]) + 1;
        true
    })?;
    Ok(count)
}
