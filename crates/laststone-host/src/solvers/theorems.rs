//! The games of several heaps, by their theorems in the core.

use std::ops::Range;

use laststone::{Moore, Outcome, Wythoff};
use laststone_base::memory::bytes_of;
use laststone_base::{Heap, Meter, Resources, Result, Work};
use laststone_rules::{BY_THEOREM, Listing, Ply, Ruleset, Shape, list_sorted, passes};

use super::solver::{Area, EachRun, Solver, count_runs};

pub struct Staircase;

impl Solver for Staircase {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        Ok(laststone::Staircase::nimber(pile))
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, _: &Resources) -> Result<()> {
        let moves = laststone::Staircase::moves_to(pile, listing.value);
        listing.give(moves.map(|step| Ply::new(step.index, step.take, Shape::Down)));
        Ok(())
    }
}

impl Solver for Moore {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        Ok((self.outcome(pile) == Outcome::Win).into())
    }

    /// The theorem gives one winning move. The others are found by trying, if there are few to try.
    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        if self.outcome(pile) == Outcome::Loss {
            return Ok(());
        }
        // Showing what a move leaves takes several copies of the whole position.
        resources.check_limits(bytes_of::<Heap>(4 * pile.len() as u64), 0)?;
        let below = pile.iter().fold(pile.len() as u64, |count, heap| {
            count.saturating_mul(heap.saturating_add(1))
        });
        if below > 10 * Listing::MOST as u64 {
            listing.is_cut = listing.give([BY_THEOREM]);
            return Ok(());
        }
        let mut found = resources.hold(Vec::new())?;
        let meter = &Meter::new(Work::Table, resources);
        self.each_option(pile, meter, &mut |ply, left| {
            if self.outcome(&left.0[0].0) == Outcome::Loss {
                found.push((ply, left.clone()), resources)?;
            }
            Ok(true)
        })?;
        list_sorted(&mut found, listing);
        Ok(())
    }
}

impl Solver for Wythoff {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        Ok((self.outcome([pile[0], pile[1]]) == Outcome::Win).into())
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, _: &Resources) -> Result<()> {
        let ply = |[first, second]: [u64; 2]| match (pile[0] - first, pile[1] - second) {
            (take, 0) => Ply::take(take),
            (0, take) => Ply::new(1, take, Shape::Take),
            (take, _) => Ply::new(0, take, Shape::Both),
        };
        let left = self.winning_moves([pile[0], pile[1]]);
        listing.give(left.map(ply));
        Ok(())
    }

    /// Each pair once, with its smaller heap first.
    fn losing(&mut self, area: &Area, _: &Resources, each: EachRun) -> Result<()> {
        for pair in ranks(*self, area).filter_map(|rank| losing_pair(*self, rank)) {
            if area.bounds.contains(&pair) && passes(area.test, &pair)? && !each(&pair, pair[0]) {
                break;
            }
        }
        Ok(())
    }

    fn count_losing(&mut self, area: &Area, resources: &Resources) -> Result<u128> {
        match (area.test, ranks(*self, area)) {
            (None, ranks) => Ok((ranks.end - ranks.start).into()),
            _ => count_runs(self, area, resources),
        }
    }
}

/// The losing pair of this rank. Both of its heaps grow with the rank.
fn losing_pair(game: Wythoff, rank: u64) -> Option<[u64; 2]> {
    // Under misère (0, 1) comes before (2, 2).
    let is_swapped = game == Wythoff::MISERE && rank < 2;
    game.losing_pair(rank ^ u64::from(is_swapped))
}

/// The ranks of the losing pairs from the least first heap to the greatest second one.
fn ranks(game: Wythoff, area: &Area) -> Range<u64> {
    let ranks_while = |holds: &dyn Fn([u64; 2]) -> bool| {
        (0..u64::BITS - 1).rev().fold(0, |count: u64, bit| {
            let last = losing_pair(game, count + (1 << bit) - 1);
            count | u64::from(last.is_some_and(holds)) << bit
        })
    };
    let start = ranks_while(&|[smaller, _]| smaller < area.bounds.low[0]);
    start..ranks_while(&|[_, larger]| larger <= area.bounds.high[1]).max(start)
}
