//! The first heap of each nim-value, and how often each comes.

use laststone_base::memory::{Buffer, bytes_of};
use laststone_base::{Error, Heap, Of, Resources, Result};
use laststone_kernels::octal::Tally;
use laststone_rules::ply_of;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::solve::win_if;
use super::{Engine, Entry, Span};
use crate::solvers::{Area, Solver};

/// A longer span is cut short by the period, if there is one.
const WALKED: u64 = 10_000_000;
const STEPS_A_HEAP: u64 = 10;

/// How often one nim-value comes in a span. It is for our own front ends.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    pub nimber: u64,
    pub count: u128,
    /// The offset of the first position that has it.
    pub first: u64,
}

/// What the solver has counted of a span by itself, and the positions that are left to visit.
struct Walk<'a> {
    solver: &'a mut dyn Solver,
    resources: &'a Resources,
    tally: Option<Tally>,
    /// The heap that stands for the first of the span.
    origin: u64,
    rest: Option<Area<'a>>,
    /// One period of heaps, which stands for all the later ones too.
    cycle: Option<Cycle>,
}

struct Cycle {
    first: u64,
    /// How often its heaps come again in the span; once less for those after `last_in_all`.
    repeats: u64,
    last_in_all: u64,
}

impl Engine {
    /// Gives `each` the first heap in `span` of each nim-value, until it fails. The entries
    /// describe normal play.
    ///
    /// ```
    /// use laststone_host::{Engine, Error, Span};
    ///
    /// let (span, mut heaps) = (Span::new("squares".parse()?, 0, 30), Vec::new());
    /// Engine::default().records(&span, |entry| Ok::<_, Error>(heaps.push(entry.offset)))?;
    /// assert_eq!(heaps, [0, 1, 4, 25, 28, 29]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn records<E: From<Error>>(
        &mut self,
        span: &Span,
        mut each: impl FnMut(Entry) -> Result<(), E>,
    ) -> Result<(), E> {
        let simpler = self.simpler(span, true);
        let (span, resources) = (&simpler.span, self.resources.clone());
        let mut give = |offset, nimber, best| {
            each(Entry {
                offset,
                outcome: win_if(nimber > 0),
                nimber: Some(nimber),
                best: simpler.translated(offset, best, &resources)?,
            })
        };
        let (walk, mut seen) = (self.walk(span, true)?, Seen::default());
        for first in walk.tally.iter().flat_map(|tally| &tally.firsts) {
            let (nimber, best) = (first.value.into(), first.best().map(ply_of));
            seen.insert(nimber);
            give(first.heap - walk.origin, nimber, best)?;
        }
        let Some(area) = &walk.rest else {
            return Ok(());
        };
        span.each(area, walk.resources, |offset, pile| {
            let nimber = walk.solver.value(pile, walk.resources)?;
            if !seen.insert(nimber) {
                return Ok(());
            }
            let best = (nimber > 0).then(|| walk.solver.best_move(pile, walk.resources));
            let best = best.transpose()?.flatten();
            give(offset + (area.ends().0 - walk.origin), nimber, best)
        })
    }

    /// How often each nim-value comes in `span`, ascending. It is for our own front ends.
    #[doc(hidden)]
    pub fn counts(&mut self, span: &Span) -> Result<Buffer<Count>> {
        let span = &self.simpler(span, false).span;
        let walk = self.walk(span, false)?;
        let resources = walk.resources;
        let (mut counts, mut memory) = (FxHashMap::default(), resources.reserve(0)?);
        let mut add = |nimber, count, first| {
            if counts.len() == counts.capacity() {
                // The old table and the one of twice its size, each with an eighth to spare.
                let entries = 4 * counts.len() as u64;
                memory.raise_to(bytes_of::<(u64, (u128, u64))>(entries), resources)?;
            }
            counts.entry(nimber).or_insert((0, first)).0 += count;
            Ok::<_, Error>(())
        };
        if let Some(tally) = &walk.tally {
            for first in &tally.firsts {
                let count = tally.count(first).into();
                add(first.value.into(), count, first.heap - walk.origin)?;
            }
        }
        if let Some(area) = walk.rest.as_ref().filter(|_| walk.cycle.is_none())
            && let Some(counts) = walk.solver.counts(area, resources)?
        {
            for own in counts.iter() {
                add(own.value, own.count.into(), area.bounds.offset(&own.first))?;
            }
        } else if let Some(area) = &walk.rest {
            let (from, last) = area.ends();
            let (task, mut shown) = (resources.task("counting", last - from), from);
            span.each(area, resources, |offset, pile| {
                task.reach(pile[0], &mut shown);
                let count = walk.cycle.as_ref().map_or(1, |cycle| cycle.times(pile[0]));
                let nimber = walk.solver.value(pile, resources)?;
                add(nimber, count, offset + (from - walk.origin))
            })?;
        }
        let count = |(nimber, (count, first))| Count {
            nimber,
            count,
            first,
        };
        let mut counts = resources.collect(counts.into_iter().map(count))?;
        counts.sort_unstable_by_key(|count| count.nimber);
        Ok(counts)
    }

    fn walk<'a>(&'a mut self, span: &'a Span, with_moves: bool) -> Result<Walk<'a>> {
        let (resuming, of) = (self.resume_tally(span, with_moves)?, Of::Nimbers);
        let (slot, resources) = self.slot(&span.game);
        let resuming = resuming.as_ref().unwrap_or(resources);
        let area = span.area(slot, of, resuming)?;
        let ((origin, mut last), is_whole) = (area.ends(), span.condition.is_none());
        // Nearly every heap of a long range of takes has a value of its own, and each must be kept.
        let interval = span.game.ruleset().interval();
        if let Some((smallest, largest)) = interval.filter(|_| is_whole && !with_moves) {
            let values = (last - origin).min(largest.unwrap_or(u64::MAX)) / smallest;
            resources.check_limits(bytes_of::<Count>(values).saturating_mul(3), 0)?;
        }
        // This kernel counts the values as it finds them, and needs no table. It may stop at a period.
        let kernel = slot.solver(of).octal().filter(|_| is_whole);
        let empty = Tally::new(origin, last.saturating_add(1), with_moves);
        let tally = kernel.map(|it| it.tally(empty, resuming)).transpose()?;
        let from = tally.as_ref().map_or(origin, |tally| tally.next);

        let (mut cycle, heaps) = (None, last.saturating_sub(from));
        let search = resources.within(resources.walk_budget().min(heaps / 8));
        if is_whole
            && heaps > WALKED
            && let Ok(Some(proof)) = slot.period(of, &search)
            && let (first, length) = (from.max(proof.period.preperiod()), proof.period.length())
            && let Some(more) = last.checked_sub(first)
        {
            cycle = Some(Cycle {
                first,
                repeats: more / length,
                last_in_all: first + more % length,
            });
            last = last.min(first.saturating_add(length - 1));
        }
        let rest = (from <= last).then(|| area.between(from, last));
        if let Some(rest) = &rest {
            slot.prepare(of, rest, rest.in_order(false), resources)?;
            resources.check_limits(0, rest.bounds.positions().saturating_mul(STEPS_A_HEAP))?;
        }
        Ok(Walk {
            solver: slot.solver_in(of, &area),
            resources,
            tally,
            origin,
            rest,
            cycle,
        })
    }
}

impl Count {
    /// The count, which can be 2^64.
    pub fn heaps(&self) -> Heap {
        BigUint::from(self.count).into()
    }
}

impl Cycle {
    /// How many heaps of the span this one stands for.
    fn times(&self, heap: u64) -> u128 {
        match heap < self.first {
            true => 1,
            false => u128::from(self.repeats) + u128::from(heap <= self.last_in_all),
        }
    }
}

/// A set of numbers as ascending runs. Nim-values come nearly in order, so there are few.
#[derive(Default)]
struct Seen(Vec<(u64, u64)>);

impl Seen {
    /// Whether `value` is new.
    #[inline]
    fn insert(&mut self, value: u64) -> bool {
        let place = self.0.partition_point(|run| run.1 < value);
        if self.0.get(place).is_some_and(|run| run.0 <= value) {
            return false;
        }
        self.0.insert(place, (value, value));
        self.0.dedup_by(|next, run| {
            let joins = run.1 + 1 == next.0;
            run.1 = if joins { next.1 } else { run.1 };
            joins
        });
        true
    }
}
