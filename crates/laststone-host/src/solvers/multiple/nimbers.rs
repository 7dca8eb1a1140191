//! Nim-values of the k-multiple game.
//!
//! The value of a heap is the mex over its first `limit` takes, so it only grows with the limit.
//! Each heap stores just the limits where it rises, not a cell for every limit.

use laststone::{Multiplier, Period, Position};
use laststone_base::memory::Reservation;
use laststone_base::{Error, Resources, Result};
use laststone_rules::{Access, Listing, Ply, position};

use crate::solvers::{ProvedPeriod, Solver};

pub struct Nimbers {
    k: Multiplier,
    /// For each heap, where its value rises, by ascending limit. It is 0 below the first.
    heaps: Vec<Box<[Rise]>>,
    /// For each heap, its value after a move to it from the heap that is solved next.
    cursors: Vec<Cursor>,
    /// For each take from 1, the limit that it sets.
    limits: Vec<u16>,
    memory: Option<Reservation>,
}

/// From this limit on the next take, a heap has this value.
#[derive(Clone, Copy)]
struct Rise {
    limit: u16,
    value: u16,
}

/// A place among one heap's rises. Later moves to that heap take more, and so set higher limits:
/// the cursor never goes back.
#[derive(Clone, Copy, Default)]
struct Cursor {
    value: u16,
    passed: u16,
    next_limit: u16,
}

impl Nimbers {
    /// The largest heap. Time grows with its square.
    pub const LAST: u64 = 30_000;

    pub fn new(k: Multiplier) -> Self {
        Self {
            k,
            heaps: Vec::new(),
            cursors: Vec::new(),
            limits: Vec::new(),
            memory: None,
        }
    }

    /// Solves the heaps up to `last`, if they are not solved yet.
    pub fn reach(&mut self, last: u64, resources: &Resources) -> Result<&Self> {
        if last > Self::LAST {
            return Err(Error::BeyondNimbers { last: Self::LAST });
        }
        let solved = self.heaps.len() as u64;
        if last >= solved {
            let steps = (solved..=last).sum();
            resources.check_limits(0, steps)?;
            resources.raise(&mut self.memory, Self::bytes(last))?;
            resources.count_steps(steps)?;
            let task = resources.task("solving nim-values", steps);
            for stones in solved..=last {
                self.push(stones)?;
                task.advance(stones);
            }
        }
        Ok(self)
    }

    /// The value of a position that has been reached.
    fn at(&self, position: Position) -> u64 {
        let rises = &self.heaps[position.stones() as usize];
        let limit = self.k.max_take(position);
        let passed = &rises[..rises.partition_point(|rise| u64::from(rise.limit) <= limit)];
        passed.last().map_or(0, |rise| rise.value.into())
    }

    /// A bound that the tests check over many k.
    fn bytes(last: u64) -> u64 {
        (last + 1) * (64 + 4 * last.isqrt())
    }

    fn push(&mut self, stones: u64) -> Result<()> {
        let mut seen = vec![false; self.heaps.len() + 1];
        let (mut rises, mut mex) = (Vec::new(), 0);
        let smaller = self.cursors.iter_mut().zip(&self.heaps).rev();
        for (take, ((cursor, below), &limit)) in (1..).zip(smaller.zip(&self.limits)) {
            if limit >= cursor.next_limit {
                cursor.advance(below, limit);
            }
            seen[usize::from(cursor.value)] = true;
            if cursor.value == mex {
                mex += seen[mex.into()..].iter().take_while(|&&seen| seen).count() as u16;
                rises.push(Rise {
                    limit: take,
                    value: mex,
                });
            }
        }
        self.heaps.push(rises.into());
        self.cursors.push(Cursor::default());
        let after = Position::after_take(Self::LAST, stones + 1)?;
        self.limits.push(self.k.max_take(after) as u16);
        Ok(())
    }
}

impl Cursor {
    fn advance(&mut self, rises: &[Rise], limit: u16) {
        self.next_limit = u16::MAX;
        for rise in &rises[self.passed.into()..] {
            if rise.limit > limit {
                self.next_limit = rise.limit;
                return;
            }
            (self.value, self.passed) = (rise.value, self.passed + 1);
        }
    }
}

impl Solver for Nimbers {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        Ok(self.reach(pile[0], resources)?.at(position(pile)))
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        if self.value(pile, resources)? != listing.value {
            let (from, value) = (position(pile), listing.value);
            let options = (1..).map_while(|take| Some((take, self.k.play(from, take)?)));
            let wanted = options.filter(|&(_, left)| self.at(left) == value);
            listing.give(wanted.map(|(take, _)| Ply::take(take)));
        }
        Ok(())
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        self.reach(access.last, resources).map(|_| None)
    }

    /// The zeros among them are the losing openings, which have no period.
    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>> {
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_memory_bound_holds() {
        const LAST: u64 = 3_000;
        for k in [1, 2, 3, 4, 6, 10, 20, 50, 100, 300, 1_000, 10_000] {
            let mut nimbers = Nimbers::new(Multiplier::whole(k).unwrap());
            nimbers.reach(LAST, &Resources::default()).unwrap();
            let sizes = nimbers.heaps.iter().map(|rises| 48 + size_of_val(&**rises));
            let bytes = sizes.sum::<usize>() as u64;
            assert!(bytes <= Nimbers::bytes(LAST), "k={k} takes {bytes} bytes");
        }
    }
}
