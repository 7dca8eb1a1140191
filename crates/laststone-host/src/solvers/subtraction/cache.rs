//! Picks the solver for a set, and keeps its work: a period, a rolling window or a whole table.

use std::sync::Arc;

use laststone::{Period, SubtractionSet};
use laststone_base::{Error, Resources, Result, Sequence};
use laststone_kernels::stream::{self, Stream};
use laststone_rules::{Access, Set, next_size};

use super::stretch::{MoveList, Stretch};
use crate::solvers::ProvedPeriod;

/// Above this many nanoseconds a heap, the kernel for whole tables beats a stream of nim-values.
const SLOW_STREAM: f64 = 1_000.0;

/// How a finite set is solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Whichever is sooner: the period is given up when rolling to the heap would be as quick.
    #[default]
    Auto,
    /// Prove the period first.
    Rule,
    /// Roll up to the heap, and never use the period.
    Window,
}

/// How many heaps a search for a period may pass: the budget that was set, or else 10^9, and fewer
/// for a set so large that those would take more than about ten seconds.
fn search_budget(set: SubtractionSet, sequence: Sequence, resources: &Resources) -> u64 {
    let affordable = 1e10 / stream::steps_per_heap(set, sequence);
    resources.budget_or(10u64.pow((affordable.clamp(1e4, 1e9) as u64).ilog10()))
}

pub struct Cache<V: Stream> {
    set: Arc<Set>,
    smallest: u64,
    method: Method,
    /// The period of the whole set, once it is proved.
    period: Option<Period>,
    stretch: Option<Stretch<V>>,
}

impl<V: Stream> Cache<V> {
    pub fn new(set: Arc<Set>, method: Method) -> Self {
        Self {
            smallest: set.smallest(),
            set,
            method,
            period: None,
            stretch: None,
        }
    }

    /// The period of the whole set, or `None` if there is proved to be none.
    pub fn proof(&mut self, resources: &Resources) -> Result<Option<ProvedPeriod>> {
        if self.set.multiple_of_any().is_some() {
            return Ok(None);
        }
        let (period, largest) = (self.prove(resources)?, self.set.largest().unwrap_or(0));
        let settled = period.preperiod().checked_add(largest);
        Ok(Some(ProvedPeriod::new(period, settled)))
    }

    fn prove(&mut self, resources: &Resources) -> Result<Period> {
        if let Some(period) = self.period {
            return Ok(period);
        }
        if self.method == Method::Window || !self.set.is_finite() {
            return Err(Error::NoProof("a window never uses the period"));
        }
        self.stretch = None;
        let moves = MoveList::of(&self.set, u64::MAX, resources)?;
        let budget = search_budget(moves.set(), V::SEQUENCE, resources);
        let period = search::<V>(moves.set(), budget, resources)?;
        Ok(*self.period.insert(period))
    }

    /// Solved heaps that can answer for `heap`.
    #[inline]
    pub fn holding(&mut self, heap: u64, resources: &Resources) -> Result<Option<&mut Stretch<V>>> {
        self.stretch(Access::heaps(heap, 1), resources)
    }

    /// Solved heaps that serve `access`: those of the last question, if they go far enough. `None`
    /// if no move is legal, which needs no table.
    #[inline]
    pub fn stretch(
        &mut self,
        access: Access,
        resources: &Resources,
    ) -> Result<Option<&mut Stretch<V>>> {
        let serves = |own: &Stretch<V>| access.last <= own.last && access.needed_first <= own.reach;
        if access.last < self.smallest {
            return Ok(None);
        } else if !self.stretch.as_ref().is_some_and(serves) {
            self.replace(access, resources)?;
        }
        Ok(self.stretch.as_mut())
    }

    #[cold]
    fn replace(&mut self, access: Access, resources: &Resources) -> Result<()> {
        let last = match self.stretch.take() {
            Some(outgrown) => next_size(outgrown.last, outgrown.last.saturating_add(1)),
            None if access.questions > 2 && !access.is_range() => {
                access.last.saturating_add(access.last / 64)
            }
            None => 0,
        };
        let larger = (last > access.last).then(|| self.build(Access { last, ..access }, resources));
        self.stretch = Some(match larger {
            Some(Ok(stretch)) => stretch,
            Some(Err(error @ Error::Undecided { .. })) => return Err(error),
            _ => self.build(access, resources)?,
        });
        Ok(())
    }

    fn build(&mut self, access: Access, resources: &Resources) -> Result<Stretch<V>> {
        let Some(largest) = self.set.largest() else {
            return Stretch::whole(&self.set, access.last, resources);
        };
        if self.method == Method::Rule {
            self.prove(resources)?;
        }
        if self.period.is_some() {
            let moves = MoveList::of(&self.set, u64::MAX, resources)?;
            return Stretch::rolling(moves, self.period, u64::MAX, resources);
        }
        // Moves above the largest heap are never played.
        let (first, last) = (access.needed_first, access.last);
        let moves = MoveList::of(&self.set, last, resources)?;
        let cost = stream::steps_per_heap(moves.set(), V::SEQUENCE);
        let steps = (first as f64 * cost) as u64;
        let can_walk = resources.check_walk(first);
        let can_roll = can_walk.and(resources.check_total(steps));
        if self.method == Method::Window {
            return can_roll.and_then(|()| Stretch::rolling(moves, None, last, resources));
        }

        // A search for the period is several times slower than rolling, so it goes only an eighth
        // of the way. A range gives its first rows early, so its search is kept short too.
        let budget = search_budget(moves.set(), V::SEQUENCE, resources);
        let part = (first / 8).max((last / 8).min(budget / 64)).min(budget);
        let budget = if can_roll.is_ok() { part } else { budget };
        let unproved = match search::<V>(moves.set(), budget, resources) {
            Ok(period) if largest <= last => {
                self.period = Some(period);
                return Stretch::rolling(moves, self.period, u64::MAX, resources);
            }
            Ok(period) => return Stretch::rolling(moves, Some(period), last, resources),
            Err(unproved) => unproved,
        };
        // No stream has the nim-values of more moves than they have bits for.
        let is_too_long = moves.set().as_slice().len() > u16::MAX.into();
        if V::SEQUENCE == Sequence::Nimbers && (is_too_long || cost > SLOW_STREAM) {
            let table = Stretch::whole(&self.set, last, resources);
            if table.is_ok() || is_too_long {
                return table;
            }
        }
        match can_roll {
            Ok(()) => Stretch::rolling(moves, None, last, resources),
            // For a near heap, the cost of rolling to it says more than "no period was proved".
            Err(refusal) if first <= resources.walk_budget() => Err(refusal),
            Err(_) => Err(unproved),
        }
    }
}

/// The period of `set`, if it is proved within `budget` heaps.
fn search<V: Stream>(set: SubtractionSet, budget: u64, resources: &Resources) -> Result<Period> {
    let least = set.largest().into();
    if budget <= least {
        return Err(Error::Unsearched { least, budget });
    }
    resources.check_total(0)?;
    let period = stream::period(set, V::SEQUENCE, budget, resources);
    let searched = match period {
        Ok(period) => period.last_folded(set),
        Err(Error::Undecided { searched }) => searched,
        Err(_) => 0,
    };
    resources.add_steps((searched as f64 * stream::steps_per_heap(set, V::SEQUENCE)) as u64);
    period
}
