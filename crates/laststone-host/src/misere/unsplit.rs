//! One heap of an octal game that never splits. It never becomes a sum, so its outcome follows from
//! those of a few heaps before it, even where the game has no finite quotient.

use laststone::{Octal, Period, Split};
use laststone_base::memory::Buffer;
use laststone_base::{Error, Resources, Result};
use laststone_rules::{Access, Listing, ply_of};

use crate::solvers::{ProvedPeriod, Solver};

/// Roughly the nanoseconds of each take of each heap.
const STEPS_A_TAKE: u64 = 5;

pub struct Unsplit {
    code: Octal,
    wins: Option<Buffer<bool>>,
    period: Option<Period>,
}

impl Unsplit {
    pub fn new(code: Octal) -> Self {
        Self {
            code,
            wins: None,
            period: None,
        }
    }

    /// Solves the heaps up to `last`, unless a period comes first.
    fn reach(&mut self, last: u64, resources: &Resources) -> Result<()> {
        let wins = match &mut self.wins {
            Some(wins) => wins,
            none => none.insert(resources.buffer(1, true)?),
        };
        while self.period.is_none() && wins.len() as u64 <= last {
            let searched = wins.len() as u64;
            let steps = searched * STEPS_A_TAKE * (self.code.largest_take() + 1);
            if 2 * steps > resources.walk_budget() {
                return Err(Error::NoPeriodYet {
                    searched,
                    steps,
                    is_out_of_memory: false,
                });
            }
            resources.count_steps(steps)?;
            wins.grow(2 * searched, true, resources)?;
            for heap in searched..2 * searched {
                let mut options = self.code.options(heap).peekable();
                let is_winning = |split: Split| !wins[split.leaves[1] as usize];
                wins[heap as usize] = options.peek().is_none() || options.any(is_winning);
            }
            self.period = self.code.period(wins);
        }
        Ok(())
    }

    fn loses(&self, heap: u64) -> bool {
        let heap = self.period.map_or(heap, |period| period.first_like(heap));
        self.wins.as_ref().is_some_and(|wins| !wins[heap as usize])
    }
}

impl Solver for Unsplit {
    fn value(&mut self, pile: &[u64], resources: &Resources) -> Result<u64> {
        self.reach(pile[0], resources)?;
        Ok((!self.loses(pile[0])).into())
    }

    fn moves(&mut self, pile: &[u64], listing: &mut Listing, resources: &Resources) -> Result<()> {
        self.reach(pile[0], resources)?;
        let is_winning = |split: &Split| self.loses(split.leaves[1]);
        listing.give(self.code.options(pile[0]).filter(is_winning).map(ply_of));
        Ok(())
    }

    fn prepare(&mut self, access: Access, resources: &Resources) -> Result<Option<Period>> {
        self.reach(access.last, resources).map(|()| self.period)
    }

    fn period(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        self.reach(u64::MAX, resources)?;
        Ok(self.period.map(|it| ProvedPeriod::of_octal(self.code, it)))
    }
}
