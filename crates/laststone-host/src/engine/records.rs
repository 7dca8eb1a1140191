//! The first heap of each nim-value, and how often each comes.

use laststone_base::memory::{Buffer, bytes_of};
use laststone_base::{Error, Heap, Of, Result};
use laststone_general::General;
use laststone_kernels::octal::Tally;
use laststone_rules::{Ply, ply_of};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::solve::win_if;
use super::{Engine, Entry, Span};
use crate::solvers::Octal;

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

/// Finds the winning move of a count's first position.
type Best<'a> = &'a mut dyn FnMut() -> Result<Option<Ply>>;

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
        let (resources, mut seen) = (self.resources.clone(), Seen::default());
        self.walk(&simpler.span, true, |count, best| {
            if !seen.insert(count.nimber) {
                return Ok(());
            }
            let best = if count.nimber > 0 { best()? } else { None };
            each(Entry {
                offset: count.first,
                outcome: win_if(count.nimber > 0),
                nimber: Some(count.nimber),
                best: simpler.translated(count.first, best, &resources)?,
            })
        })
    }

    /// How often each nim-value comes in `span`, ascending. It is for our own front ends.
    #[doc(hidden)]
    pub fn counts(&mut self, span: &Span) -> Result<Buffer<Count>> {
        let (span, resources) = (&self.simpler(span, false).span, &self.resources.clone());
        let (mut counts, mut memory) = (FxHashMap::default(), resources.reserve(0)?);
        self.walk(span, false, |more, _| {
            if counts.len() == counts.capacity() {
                // The old table and the one of twice its size, each with an eighth to spare.
                let entries = 4 * counts.len() as u64;
                memory.raise_to(bytes_of::<(u64, (u128, u64))>(entries), resources)?;
            }
            counts.entry(more.nimber).or_insert((0, more.first)).0 += more.count;
            Ok::<_, Error>(())
        })?;
        let count = |(nimber, (count, first))| Count::new(nimber, count, first);
        let mut counts = resources.collect(counts.into_iter().map(count))?;
        counts.sort_unstable_by_key(|count| count.nimber);
        Ok(counts)
    }

    /// Gives `each` counts that add up to those of `span`. Each value comes first with its first
    /// position.
    fn walk<E: From<Error>>(
        &mut self,
        span: &Span,
        with_moves: bool,
        mut each: impl FnMut(Count, Best) -> Result<(), E>,
    ) -> Result<(), E> {
        let (resuming, of) = (&self.resume_tally(span, with_moves)?, Of::Nimbers);
        let (slot, resources) = self.slot(&span.game);
        let area = span.area(slot, of, resuming)?;
        let ((origin, last), is_whole) = (area.ends(), span.condition.is_none());
        // Nearly every heap of a long range of takes has a value of its own, and each must be kept.
        let interval = span.game.ruleset().interval();
        if let Some((smallest, largest)) = interval.filter(|_| is_whole && !with_moves) {
            let values = (last - origin).min(largest.unwrap_or(u64::MAX)) / smallest;
            resources.check_limits(bytes_of::<Count>(values).saturating_mul(3), 0)?;
        }
        // This kernel counts the values as it finds them, and needs no table. It may stop at a period.
        let octal = slot.solver(of).downcast::<Octal>().filter(|_| is_whole);
        let empty = Tally::new(origin, last.saturating_add(1), with_moves);
        let tally = octal.map(|octal| octal.values.tally(empty, resuming));
        let tally = tally.transpose()?;
        let from = tally.as_ref().map_or(origin, |tally| tally.next);

        // One period of heaps stands for all the later ones too.
        let heaps = last.saturating_sub(from);
        let search = resources.within(resources.walk_budget().min(heaps / 8));
        let proof = (is_whole && heaps > WALKED).then(|| slot.period(of, &search).ok()?);
        let period = proof.flatten().map(|proof| proof.period);
        let cycle = period.map(|period| (from.max(period.preperiod()), period.length()));
        let times = |heap: u64| match cycle {
            Some((first, length)) if heap >= first => u128::from((last - heap) / length) + 1,
            _ => 1,
        };
        let end = cycle.map(|(first, length)| first.saturating_add(length - 1));
        let end = end.unwrap_or(last).min(last);
        let rest = &area.between(from, end);
        if from <= last {
            slot.prepare(of, rest, rest.in_order(false), resources)?;
            resources.check_limits(0, rest.bounds.positions().saturating_mul(STEPS_A_HEAP))?;
        }
        if let Some(tally) = &tally {
            for first in &tally.firsts {
                let (nimber, times) = (first.value.into(), tally.count(first).into());
                let count = Count::new(nimber, times, first.heap - origin);
                each(count, &mut || Ok(first.best().map(ply_of)))?;
            }
        }
        let solver = slot.solver_in(of, rest);
        if from > last {
            return Ok(());
        } else if !with_moves
            && cycle.is_none()
            && let Some(general) = solver.downcast::<General>()
        {
            return general.counts(rest, resources)?.iter().try_for_each(|own| {
                let count = Count::new(own.value, own.count.into(), rest.bounds.offset(&own.first));
                each(count, &mut || Ok(None))
            });
        }
        let task = (!with_moves).then(|| resources.task("counting", end - from));
        let mut shown = from;
        span.each(rest, resources, |offset, pile| {
            task.iter().for_each(|task| task.reach(pile[0], &mut shown));
            let nimber = solver.value(pile, resources)?;
            let count = Count::new(nimber, times(pile[0]), offset + (from - origin));
            each(count, &mut || solver.best_move(pile, resources))
        })
    }
}

impl Count {
    fn new(nimber: u64, count: u128, first: u64) -> Self {
        Self {
            nimber,
            count,
            first,
        }
    }

    /// The count, which can be 2^64.
    pub fn heaps(&self) -> Heap {
        BigUint::from(self.count).into()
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
