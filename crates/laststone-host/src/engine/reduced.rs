//! The winning moves of a sum, from those of a simpler one that plays as it does.

use laststone_base::{Heap, Meter, Result, Work};
use laststone_rules::{Each, Left, Listing, Ply, Run, list_sorted};

use super::{Engine, LargeMove, Solution};
use crate::planner::{Positions, Reduced};

/// The most moves of a pile that are put in the order of a written game's, and so must wait.
const SORTED: usize = 256;

/// Hands on the moves of the simpler sum as those of the original.
struct Translator<'a> {
    reduced: &'a Reduced<'a>,
    meter: Meter,
    listing: Listing<'a>,
    waiting: Vec<(Ply, Left)>,
    count: usize,
    large_move: Option<Box<LargeMove>>,
}

impl Engine {
    pub(super) fn list_reduced(&mut self, reduced: &Reduced, each: Each<Run>) -> Result<Solution> {
        let mut best = None;
        let each = &mut |run: Run| {
            best.get_or_insert(run.first);
            each(run)
        };
        let mut translator = Translator {
            reduced,
            meter: Meter::new(Work::Search, &self.resources),
            listing: Listing::new(each),
            waiting: Vec::new(),
            count: 0,
            large_move: None,
        };
        let mut wants_more = Ok(true);
        let mut solution = self.list(&reduced.sum, |run| {
            wants_more = translator.take(run);
            wants_more == Ok(true)
        })?;
        let is_whole = wants_more? && translator.flush();
        solution.is_cut = translator.listing.is_cut || (solution.is_cut && is_whole);
        solution.large_move = match solution.large_move {
            Some(large) => translator.large(large.start, large.left),
            None => translator.large_move,
        };
        Ok(Solution { best, ..solution })
    }
}

impl Translator<'_> {
    /// Tells whether more moves are wanted.
    fn take(&mut self, run: Run) -> Result<bool> {
        let reduced = self.reduced;
        if let Some(run) = reduced.shifted(run).filter(|_| self.large_move.is_none()) {
            self.count += 1;
            return Ok(self.flush() && self.listing.give([run]));
        }
        let (_, start, values) = reduced.origin(run.first.index);
        for simple in run.plies() {
            let is_full = self.count >= Listing::MOST || self.large_move.is_some();
            let ply = reduced.translated(simple, &self.meter)?;
            self.count += 1;
            let Some(ply) = ply.filter(|_| !is_full) else {
                if self.count > 1 {
                    self.listing.is_cut = self.flush();
                    return Ok(false);
                }
                self.large_move = self.large(simple.index, reduced.sum.left(simple)?);
                continue;
            };
            // With parameters, the moves come as they do with those numbers typed in.
            let has_begun = |first: &(Ply, Left)| {
                first.0.index != start || !values.is_empty() || self.waiting.len() == SORTED
            };
            if self.waiting.first().is_some_and(has_begun) && !self.flush() {
                return Ok(false);
            }
            let pile = |(heaps, count): (Vec<Heap>, u64)| {
                (heaps.iter().map(Heap::saturated).collect(), count)
            };
            let left = reduced.original.left(ply)?.into_iter().map(pile);
            self.waiting.push((ply, Left(left.collect())));
        }
        Ok(true)
    }

    /// Tells whether more moves are wanted.
    fn flush(&mut self) -> bool {
        list_sorted(&mut std::mem::take(&mut self.waiting), &mut self.listing)
    }

    fn large(&self, index: usize, left: Positions) -> Option<Box<LargeMove>> {
        let (sum, (_, start, _)) = (self.reduced.original, self.reduced.origin(index));
        let left = self.reduced.left(index, left);
        Some(Box::new(LargeMove::new(sum, sum.part(start)?, start, left)))
    }
}
