//! The outcomes of Wythoff's game. The core answers a pair of any size.

use std::ops::Range;

use laststone::Outcome;
use laststone_base::{Error, Resources};
use laststone_rules::Bounds;
use laststone_rules::expression::Expr;
use laststone_rules::passes;
use laststone_rules::{Listing, Ply, Shape};

use super::solver::{Solver, count_listed};

pub struct Wythoff {
    core: laststone::Wythoff,
    is_misere: bool,
}

impl Wythoff {
    pub fn new(is_misere: bool) -> Self {
        let core = if is_misere {
            laststone::Wythoff::MISERE
        } else {
            laststone::Wythoff::NORMAL
        };
        Self { core, is_misere }
    }

    /// The losing pair of this rank. Both of its heaps grow with the rank.
    fn losing_pair(&self, rank: u64) -> Option<[u64; 2]> {
        // Under misère (0, 1) comes before (2, 2).
        let difference = if self.is_misere && rank < 2 {
            1 - rank
        } else {
            rank
        };
        self.core.losing_pair(difference)
    }

    /// The ranks of the losing pairs that have both heaps from `from` to `last`.
    fn ranks(&self, from: u64, last: u64) -> Range<u64> {
        let ranks_while = |holds: &dyn Fn([u64; 2]) -> bool| {
            (0..u64::BITS - 1).rev().fold(0, |count: u64, bit| {
                let more = count | 1 << bit;
                if self.losing_pair(more - 1).is_some_and(holds) {
                    more
                } else {
                    count
                }
            })
        };
        let start = ranks_while(&|[smaller, _]| smaller < from);
        start..ranks_while(&|[_, larger]| larger <= last).max(start)
    }
}

impl Solver for Wythoff {
    fn value(&mut self, pile: &[u64], _: &Resources) -> Result<u64, Error> {
        Ok((self.core.outcome([pile[0], pile[1]]) == Outcome::Win).into())
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        _: u64,
        _: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        let ply = |[first, second]: [u64; 2]| match (pile[0] - first, pile[1] - second) {
            (take, 0) => Ply::take(take),
            (0, take) => Ply::new(1, take, Shape::Take),
            (take, _) => Ply::new(0, take, Shape::Both),
        };
        let left = self.core.winning_moves([pile[0], pile[1]]);
        listing.give(left.map(ply));
        Ok(())
    }

    /// Each pair once, with its smaller heap first.
    fn losing_positions(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        _: &Resources,
        each: &mut dyn FnMut(&[u64]) -> bool,
    ) -> Result<(), Error> {
        let ranks = self.ranks(bounds.low[0], bounds.high[1]);
        for pair in ranks.filter_map(|rank| self.losing_pair(rank)) {
            if bounds.contains(&pair) && passes(test, &pair)? && !each(&pair) {
                break;
            }
        }
        Ok(())
    }

    fn count_positions(
        &mut self,
        bounds: &Bounds,
        test: Option<&Expr>,
        resources: &Resources,
    ) -> Result<u128, Error> {
        let ranks = self.ranks(bounds.low[0], bounds.high[1]);
        match test {
            None => Ok((ranks.end - ranks.start).into()),
            Some(_) => count_listed(self, bounds, test, resources),
        }
    }
}
