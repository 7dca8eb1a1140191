//! The outcomes of Wythoff's game. The core answers a pair of any size.

use std::ops::Range;

use laststone::Outcome;
use laststone_base::{Resources, Result};
use laststone_rules::{Listing, Ply, Shape, passes};

use super::solver::{Area, EachRun, Solver, count_runs};

pub struct Wythoff(pub laststone::Wythoff);

impl Wythoff {
    /// The losing pair of this rank. Both of its heaps grow with the rank.
    fn losing_pair(&self, rank: u64) -> Option<[u64; 2]> {
        // Under misère (0, 1) comes before (2, 2).
        let is_swapped = self.0 == laststone::Wythoff::MISERE && rank < 2;
        self.0.losing_pair(rank ^ u64::from(is_swapped))
    }

    /// The ranks of the losing pairs from the least first heap to the greatest second one.
    fn ranks(&self, area: &Area) -> Range<u64> {
        let ranks_while = |holds: &dyn Fn([u64; 2]) -> bool| {
            (0..u64::BITS - 1).rev().fold(0, |count: u64, bit| {
                let last = self.losing_pair(count + (1 << bit) - 1);
                count | u64::from(last.is_some_and(holds)) << bit
            })
        };
        let start = ranks_while(&|[smaller, _]| smaller < area.bounds.low[0]);
        start..ranks_while(&|[_, larger]| larger <= area.bounds.high[1]).max(start)
    }
}

impl Solver for Wythoff {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64> {
        Ok((self.0.outcome([pile[0], pile[1]]) == Outcome::Win).into())
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, _: &Resources) -> Result<()> {
        let ply = |[first, second]: [u64; 2]| match (pile[0] - first, pile[1] - second) {
            (take, 0) => Ply::take(take),
            (0, take) => Ply::new(1, take, Shape::Take),
            (take, _) => Ply::new(0, take, Shape::Both),
        };
        let left = self.0.winning_moves([pile[0], pile[1]]);
        listing.give(left.map(ply));
        Ok(())
    }

    /// Each pair once, with its smaller heap first.
    fn losing(&mut self, area: &Area, _: &Resources, each: EachRun) -> Result<()> {
        for pair in self.ranks(area).filter_map(|rank| self.losing_pair(rank)) {
            if area.bounds.contains(&pair) && passes(area.test, &pair)? && !each(&pair, pair[0]) {
                break;
            }
        }
        Ok(())
    }

    fn count_losing(&mut self, area: &Area, resources: &Resources) -> Result<u128> {
        match (area.test, self.ranks(area)) {
            (None, ranks) => Ok((ranks.end - ranks.start).into()),
            _ => count_runs(self, area, resources),
        }
    }
}
