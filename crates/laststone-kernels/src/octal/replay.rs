//! Forgotten values, made again from the milestones. Once a period is proved, no guess needs a check.

use laststone::Period;
use laststone_base::memory::Buffer;
use laststone_base::{Cpu, Error, Resources, Result};

use super::guess::Guesser;
use super::milestones::Milestones;
use super::moves::Table;
use super::rare::Rare;
use super::solver::Solver;
use super::splits::TakesByKind;

/// The heaps that are guessed at a time.
const CHUNK: usize = 1 << 13;

/// The values of a game whose period was proved by a run that forgot most of them.
pub(super) struct Replay {
    source: Source,
    cursor: Cursor,
    pub period: Period,
}

struct Source {
    takes: TakesByKind,
    rare: Rare,
    largest: u16,
    cpu: Cpu,
    first: Buffer<u16>,
    milestones: Milestones,
}

/// A stretch of values that slides forwards.
struct Cursor {
    cells: Buffer<u16>,
    /// The heap in the first cell, which is even, and the cells that are filled.
    start: u64,
    len: usize,
    guesser: Option<Guesser>,
}

impl Replay {
    /// Takes over from a run in which the window `mark` came again after `length` heaps.
    pub fn new(
        mut solver: Solver,
        values: Buffer<u16>,
        milestones: Milestones,
        (mark, length): (usize, u64),
        resources: &Resources,
    ) -> Result<Self> {
        let source = Source {
            takes: solver.takes.clone(),
            rare: solver.rare.take().expect("only a run with a mask forgets"),
            largest: solver.largest,
            cpu: solver.cpu,
            first: resources.hold(values[..milestones.layout.kept].to_vec())?,
            milestones,
        };
        drop((solver, values));
        let mut cursor = source.cursor(resources)?;

        // The windows that come again are those in the cycle.
        let (mut outside, mut inside) = (0, mark);
        while outside < inside {
            let middle = outside.midpoint(inside);
            let (start, window) = source.milestones.window(middle);
            let last = start + length + window.len() as u64 - 1;
            match source.up_to(&mut cursor, last, window.len(), resources)? == window {
                true => inside = middle,
                false => outside = middle + 1,
            }
        }
        let periodic = Period::new(source.milestones.window(inside).0, length)?;
        let period = source.earliest(&mut cursor, periodic, |a, b| a == b, resources)?;
        Ok(Self {
            source,
            cursor,
            period,
        })
    }

    /// The minimal period and preperiod of the outcomes.
    pub fn outcome_period(&mut self, resources: &Resources) -> Result<Period> {
        let (source, cursor) = (&self.source, &mut self.cursor);
        if [0, 1].map(|heap| source.rare.mask.is_common(heap, 0)) == [false; 2] {
            let last_loss = source.rare.heaps.iter().rfind(|&&(_, value)| value == 0);
            let preperiod = last_loss.map_or(1, |&(heap, _)| heap as u64 + 1);
            return Ok(Period::new(preperiod, 1)?);
        }
        let (start, alike) = (self.period.preperiod(), |a, b| (a == 0) == (b == 0));
        let length = super::minimal_length(self.period.length(), |known, by| {
            let mut repeats = true;
            let compare = |_, earlier: &[u16], later: &[u16]| {
                repeats = earlier.iter().zip(later).all(|(&a, &b)| alike(a, b));
                repeats
            };
            source.pairs(cursor, (start, start + known - by), by, compare, resources)?;
            Ok::<_, Error>(repeats)
        })?;
        source.earliest(cursor, Period::new(start, length)?, alike, resources)
    }

    /// The values of the preperiod and one period.
    pub fn table(&mut self, resources: &Resources) -> Result<Buffer<u16>> {
        let mut table = resources.buffer(self.period.preperiod() + self.period.length(), 0)?;
        for (last, cells) in (0..).step_by(CHUNK).zip(table.chunks_mut(CHUNK)) {
            let (last, len) = (last + cells.len() as u64 - 1, cells.len());
            cells.copy_from_slice(self.source.up_to(&mut self.cursor, last, len, resources)?);
        }
        Ok(table)
    }

    /// The first heap that has the same value as `heap`, and the same values just before it.
    #[inline]
    fn first_like(&self, heap: u64) -> u64 {
        let kept = self.source.first.len() as u64;
        heap.checked_sub(kept)
            .map_or(heap, |rest| self.period.first_like(rest) + kept)
    }

    /// Makes `heap` answerable, until another is reached.
    #[inline]
    pub fn reach(&mut self, heap: u64, resources: &Resources) -> Result<()> {
        let (heap, kept) = (self.first_like(heap), self.source.first.len());
        let len = (kept as u64).min(heap + 1) as usize;
        let values = self.source.up_to(&mut self.cursor, heap, len, resources);
        values.map(drop)
    }

    /// What is held of the heaps up to the one that was reached.
    #[inline]
    pub fn up_to(&self, heap: u64) -> Table<'_> {
        let Cursor { cells, start, .. } = &self.cursor;
        let latest = &cells[..=(self.first_like(heap) - start) as usize];
        let latest = &latest[latest.len().saturating_sub(self.source.first.len())..];
        Table::ends(&self.source.first, latest, heap, &self.source.rare)
    }
}

impl Source {
    fn cursor(&self, resources: &Resources) -> Result<Cursor> {
        let kept = self.first.len();
        Ok(Cursor {
            cells: resources.buffer((kept + kept / 2 + CHUNK) as u64, 0)?,
            start: 0,
            len: 0,
            guesser: None,
        })
    }

    /// The `len` values that end with heap `last`. They may be as many as the run kept.
    #[inline]
    fn up_to<'a>(
        &self,
        cursor: &'a mut Cursor,
        last: u64,
        len: usize,
        resources: &Resources,
    ) -> Result<&'a [u16]> {
        let from = last + 1 - len as u64;
        if from < cursor.start || last >= cursor.start + cursor.len as u64 {
            self.seek(cursor, from, last, resources)?;
        }
        Ok(&cursor.cells[(from - cursor.start) as usize..][..len])
    }

    fn seek(&self, cursor: &mut Cursor, from: u64, last: u64, resources: &Resources) -> Result<()> {
        let milestone = self.milestones.before(from);
        let (start, known) = milestone.map_or((0, &*self.first), |at| self.milestones.window(at));
        let end = cursor.start + cursor.len as u64;
        let is_on_the_way = cursor.start <= from && start + known.len() as u64 <= end;
        let mut guesser = match cursor.guesser.take().filter(|_| is_on_the_way) {
            Some(guesser) => guesser,
            None => {
                cursor.cells[..known.len()].copy_from_slice(known);
                (cursor.start, cursor.len) = (start, known.len());
                let (takes, rare) = (&self.takes, &self.rare);
                Guesser::new(takes, rare, known, self.largest, self.cpu, resources)?
            }
        };
        while cursor.start + cursor.len as u64 <= last {
            if cursor.len + CHUNK > cursor.cells.len() {
                let gone = cursor.len - self.first.len();
                cursor.cells.copy_within(gone..cursor.len, 0);
                (cursor.start, cursor.len) = (cursor.start + gone as u64, cursor.len - gone);
            }
            let (known, chunk) = cursor.cells[..cursor.len + CHUNK].split_at_mut(cursor.len);
            let made = guesser.guess(known, chunk, 1);
            assert_eq!(made, CHUNK, "these guesses were made before");
            cursor.len += CHUNK;
        }
        cursor.guesser = Some(guesser);
        Ok(())
    }

    /// Gives `each` the heaps from `from` to below `end` in chunks, until it returns false: a chunk's
    /// first heap, its values, and those that are `by` heaps later.
    fn pairs(
        &self,
        cursor: &mut Cursor,
        (from, end): (u64, u64),
        by: u64,
        mut each: impl FnMut(u64, &[u16], &[u16]) -> bool,
        resources: &Resources,
    ) -> Result<()> {
        let ahead = &mut self.cursor(resources)?;
        for first in (from..end).step_by(CHUNK) {
            let last = end.min(first + CHUNK as u64) - 1;
            let len = (last + 1 - first) as usize;
            let earlier = self.up_to(cursor, last, len, resources)?;
            let later = self.up_to(ahead, last + by, len, resources)?;
            if !each(first, earlier, later) {
                break;
            }
        }
        Ok(())
    }

    /// `period` with the least preperiod from which values a period apart are `alike`.
    fn earliest(
        &self,
        cursor: &mut Cursor,
        period: Period,
        alike: impl Fn(u16, u16) -> bool,
        resources: &Resources,
    ) -> Result<Period> {
        let (mut end, mut exception) = (period.preperiod(), None);
        while end > 0 && exception.is_none() {
            let milestone = self.milestones.before(end - 1);
            let from = milestone.map_or(0, |at| self.milestones.window(at).0);
            let compare = |first, earlier: &[u16], later: &[u16]| {
                let last = earlier.iter().zip(later).rposition(|(&a, &b)| !alike(a, b));
                exception = last.map(|last| first + last as u64).or(exception);
                true
            };
            self.pairs(cursor, (from, end), period.length(), compare, resources)?;
            end = from;
        }
        let preperiod = exception.map_or(0, |heap| heap + 1);
        Ok(Period::new(preperiod, period.length())?)
    }
}
