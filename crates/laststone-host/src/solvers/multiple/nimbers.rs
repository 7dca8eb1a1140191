//! Nim-values of the k-multiple game.
//!
//! The value of a heap is the mex over its first `limit` takes, so it only grows with the limit.
//! Each heap stores just the limits where it rises, not a cell for every limit.

use laststone::{Multiplier, NimSolver, Nimber, Period, Position};
use laststone_base::memory::Reservation;
use laststone_base::{Error, Resources};
use laststone_rules::{Access, Listing, Ply, position};

use crate::solvers::{Argument, ProvedPeriod, Solver};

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
    pub fn reach(&mut self, last: u64, resources: &Resources) -> Result<&Self, Error> {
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

    /// A bound that the tests check over many k.
    fn bytes(last: u64) -> u64 {
        (last + 1) * (64 + 4 * last.isqrt())
    }

    fn push(&mut self, stones: u64) -> Result<(), Error> {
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
        let limit = self
            .k
            .max_take(Position::after_take(Self::LAST, stones + 1)?);
        self.limits.push(limit as u16);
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
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64, Error> {
        Ok(self
            .reach(pile[0], resources)?
            .nimber(position(pile))?
            .get()
            .into())
    }

    fn moves_to(
        &mut self,
        pile: &[u64],
        value: u64,
        resources: &Resources,
        listing: &mut Listing,
    ) -> Result<(), Error> {
        if let Ok(change) = u32::try_from(self.value(pile, resources)? ^ value) {
            listing.give(
                self.takes_in_sum(position(pile), Nimber::new(change))?
                    .map(Ply::take),
            );
        }
        Ok(())
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>, Error> {
        self.reach(access.last, resources).map(|_| None)
    }

    fn last_heap(&self) -> u64 {
        Self::LAST
    }

    /// The zeros among them are the losing openings, which have no period.
    fn period(&mut self, _: &Resources) -> Result<Option<ProvedPeriod>, Error> {
        Ok(None)
    }

    fn argument(&self) -> Option<Argument> {
        Some(Argument::Gaps(self.k))
    }
}

impl NimSolver for Nimbers {
    type Position = Position;

    fn nimber(&self, position: Position) -> Result<Nimber, laststone::Error> {
        let last = (self.heaps.len() as u64).saturating_sub(1);
        let rises = usize::try_from(position.stones())
            .ok()
            .and_then(|at| self.heaps.get(at));
        let rises = rises.ok_or(laststone::Error::BeyondTable { last })?;
        let limit = self.k.max_take(position);
        let passed = &rises[..rises.partition_point(|rise| u64::from(rise.limit) <= limit)];
        Ok(Nimber::new(
            passed.last().map_or(0, |rise| rise.value.into()),
        ))
    }

    fn options(&self, position: Position) -> impl Iterator<Item = (u64, Position)> {
        (1..).map_while(move |take| Some((take, self.k.play(position, take)?)))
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
            let bytes: usize = nimbers
                .heaps
                .iter()
                .map(|rises| 48 + size_of_val(&**rises))
                .sum();
            assert!(
                bytes as u64 <= Nimbers::bytes(LAST),
                "k={k} takes {bytes} bytes"
            );
        }
    }
}
