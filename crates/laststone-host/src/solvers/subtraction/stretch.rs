//! A stretch of solved heaps, which the core's tables answer from.
//!
//! For an infinite set it is the whole table. For a finite set it is filled from a stream as far as
//! it is asked, and rolls on when it is full. A stretch that holds a heap and the max(S) heaps
//! before it answers for that heap as a table from 0 would, so the core needs no second query.

use std::sync::Arc;

use laststone::{Moves, NimTable, Period, Solver, SubtractionSet, Table};
use laststone_base::memory::{Buffer, bytes_of};
use laststone_base::{Resources, Result};
use laststone_kernels::stream::{self, NimStream, OutcomeStream, Stream};
use laststone_rules::Set;

use super::takes::TakeFinder;

/// How many cells are solved at a time.
const CHUNK: u64 = 1 << 14;
/// After this many questions about heaps that it has rolled past, it keeps every heap, or
/// snapshots.
const REWINDS: u64 = 3;
const MAX_SNAPSHOTS: u64 = 256;
const MAX_SNAPSHOT_BYTES: u64 = 64 << 20;

self_cell::self_cell!(
    /// Moves that have been listed and checked once.
    pub struct MoveList {
        owner: Buffer<u32>,
        #[covariant]
        dependent: SubtractionSet,
    }
);

impl MoveList {
    /// The members of `set` up to `last`.
    pub fn of(set: &Arc<Set>, last: u64, resources: &Resources) -> Result<Self> {
        let moves = set.listed(last, resources)?;
        Ok(Self::try_new(moves, |moves| SubtractionSet::new(moves))?)
    }

    #[inline]
    pub fn set(&self) -> SubtractionSet<'_> {
        *self.borrow_dependent()
    }
}

pub struct Stretch<V: Stream> {
    moves: MoveSource,
    /// The largest heap that it answers.
    pub last: u64,
    /// The largest heap that one question may make it roll to, within the budget.
    pub reach: u64,
    /// It holds as far as `last`.
    pub period: Option<Period>,
    /// `None` for a whole table.
    roll: Option<Roll<V>>,
    finder: Option<Box<TakeFinder>>,
    cells: Buffer<V::Cell>,
    /// Which cell of the game `cells` begins with, and how many of them are solved.
    first: u64,
    filled: usize,
}

enum MoveSource {
    Named(Moves<'static>),
    Listed(MoveList),
}

impl MoveSource {
    #[inline]
    fn get(&self) -> Moves<'_> {
        match self {
            Self::Named(moves) => *moves,
            Self::Listed(list) => Moves::Set(list.set()),
        }
    }
}

/// The stream that fills a stretch, and the places where it can start again.
struct Roll<V: Stream> {
    /// `None` stands for a new stream at heap 0.
    stream: Option<V>,
    /// The cells that the largest move spans.
    window: u64,
    /// The cell after the last one that can be asked for.
    end: u64,
    steps_a_cell: f64,
    rewinds: u64,
    /// Ascending, and at least `spacing` cells apart.
    snapshots: Vec<Snapshot<V>>,
    spacing: u64,
}

/// A place to roll on from: the stream, and the window of cells behind it.
struct Snapshot<V: Stream> {
    stream: V,
    first: u64,
    cells: Buffer<V::Cell>,
}

impl<V: Stream> Stretch<V> {
    /// Heaps 0 to `last`, solved at once.
    pub fn whole(set: &Arc<Set>, last: u64, resources: &Resources) -> Result<Self> {
        let solve = |moves: Moves| resources.hold(V::table(moves, last, resources)?);
        let list = || MoveList::of(set, last, resources);
        let (cells, moves) = match set.as_named() {
            // The core runs through a list of the primes much faster than it can find them.
            Some(Moves::Primes) => (solve(Moves::Primes)?, MoveSource::Listed(list()?)),
            Some(named) => (solve(named)?, MoveSource::Named(named)),
            None => {
                resources.check_limits(bytes_of::<V::Cell>(last / V::HEAPS_A_CELL), last)?;
                let list = list()?;
                (solve(Moves::Set(list.set()))?, MoveSource::Listed(list))
            }
        };
        Ok(Self {
            moves,
            last,
            reach: last,
            period: None,
            roll: None,
            finder: None,
            first: 0,
            filled: cells.len(),
            cells,
        })
    }

    /// Heaps 0 to `last`, solved when they are asked for. A period folds them into one repeat.
    pub fn rolling(
        moves: MoveList,
        period: Option<Period>,
        last: u64,
        resources: &Resources,
    ) -> Result<Self> {
        let set = moves.set();
        let solved = period.map_or(last, |period| period.last_folded(set).min(last));
        let end = (solved / V::HEAPS_A_CELL).saturating_add(1);
        let window = u64::from(set.largest()).div_ceil(V::HEAPS_A_CELL);
        let len = end.min(window + (window / 8).max(4 * CHUNK));
        resources.check_limits(bytes_of::<V::Cell>(len), 0)?;
        let roll = Roll {
            stream: Some(V::new(set, resources)?),
            window,
            end,
            steps_a_cell: stream::steps_per_heap(set, V::SEQUENCE) * V::HEAPS_A_CELL as f64,
            rewinds: 0,
            snapshots: Vec::new(),
            spacing: u64::MAX,
        };
        Ok(Self {
            moves: MoveSource::Listed(moves),
            last,
            reach: period.map_or(resources.walk_budget(), |_| last),
            period,
            roll: Some(roll),
            finder: None,
            cells: resources.buffer(len, V::Cell::default())?,
            first: 0,
            filled: 0,
        })
    }

    /// Brings `heap` into the stretch, with all that it can move to, and gives its place there.
    #[inline]
    fn seek(&mut self, heap: u64, resources: &Resources) -> Result<u64> {
        let (Some(roll), MoveSource::Listed(list)) = (&self.roll, &self.moves) else {
            return Ok(heap);
        };
        let fold = |period: Period| period.fold(list.set(), heap);
        let heap = self.period.map_or(heap, fold);
        let cell = heap / V::HEAPS_A_CELL;
        if cell.saturating_sub(roll.window) < self.first || cell - self.first >= self.filled as u64
        {
            self.roll_to(cell, resources)?;
        }
        Ok(heap - self.first * V::HEAPS_A_CELL)
    }

    #[cold]
    fn roll_to(&mut self, cell: u64, resources: &Resources) -> Result<()> {
        self.start_near(cell, resources);
        let (Some(roll), MoveSource::Listed(list)) = (&mut self.roll, &self.moves) else {
            return Ok(());
        };
        let window = roll.window as usize;
        let distance = (cell + 1).saturating_sub(self.first + self.filled as u64);
        // A slow stream is asked for less at a time, so that rows and progress are shown often.
        let chunk = ((1e7 / roll.steps_a_cell) as u64).clamp(64, CHUNK);
        let cells = distance.max(chunk.min(roll.end));
        resources.count_steps((cells as f64 * roll.steps_a_cell) as u64)?;
        let task = (distance > chunk).then(|| resources.task("solving", distance));
        while self.first + self.filled as u64 <= cell.min(roll.end - 1) {
            if self.filled == self.cells.len() {
                self.cells.copy_within(self.filled - window.., 0);
                self.first += (self.filled - window) as u64;
                self.filled = window;
                roll.save(self.first, &self.cells[..window], resources);
            }
            let end = (self.cells.len() as u64).min(roll.end - self.first);
            let len = chunk.min(end - self.filled as u64);
            let stream = match &mut roll.stream {
                Some(stream) => stream,
                none => none.insert(V::new(list.set(), resources)?),
            };
            stream.fill(&mut self.cells[self.filled..][..len as usize]);
            self.filled += len as usize;
            task.iter().for_each(|task| task.advance(len));
        }
        let next = cell.saturating_add(CHUNK + 1);
        self.reach = self.reach.max(next.saturating_mul(V::HEAPS_A_CELL));
        Ok(())
    }

    /// Starts again from a snapshot or from heap 0, if `cell` has been passed or a snapshot is
    /// nearer.
    fn start_near(&mut self, cell: u64, resources: &Resources) {
        let (Some(roll), MoveSource::Listed(list)) = (&mut self.roll, &self.moves) else {
            return;
        };
        let needed = cell.saturating_sub(roll.window);
        let is_passed = needed < self.first;
        roll.rewinds += u64::from(is_passed);
        if is_passed && roll.rewinds == REWINDS {
            // Keeping every heap must leave room for the other tables of a batch.
            let fits = bytes_of::<V::Cell>(roll.end) <= resources.free_memory() / 4 * 3;
            let empty = V::Cell::default();
            if !fits || self.cells.grow(roll.end, empty, resources).is_err() {
                let each = V::bytes(list.set()) + bytes_of::<V::Cell>(roll.window);
                let room = (resources.free_memory() / 2).min(MAX_SNAPSHOT_BYTES);
                roll.spacing = roll.end / (room / each).clamp(1, MAX_SNAPSHOTS);
            }
        }
        let saved = roll.snapshots.iter().rfind(|saved| saved.first <= needed);
        if is_passed || saved.is_some_and(|saved| saved.first > self.first + self.filled as u64) {
            // The old stream goes first, so that two are never held.
            (roll.stream, self.first, self.filled) = (None, 0, 0);
            if let Some(saved) = saved
                && let Ok(stream) = saved.stream.try_clone(resources)
            {
                self.cells[..saved.cells.len()].copy_from_slice(&saved.cells);
                (roll.stream, self.first, self.filled) =
                    (Some(stream), saved.first, saved.cells.len());
            }
        }
    }
}

impl<V: Stream> Roll<V> {
    /// Adds a snapshot, if one is due and fits. It only saves time, so it may be left out.
    fn save(&mut self, first: u64, window: &[V::Cell], resources: &Resources) {
        let latest = self.snapshots.last().map_or(0, |saved| saved.first);
        if first.saturating_sub(latest) >= self.spacing.max(1)
            && let Some(stream) = &self.stream
            && let Ok(stream) = stream.try_clone(resources)
            && let Ok(cells) = resources.hold(window.to_vec())
        {
            self.snapshots.push(Snapshot {
                stream,
                first,
                cells,
            });
        }
    }
}

impl Stretch<OutcomeStream> {
    /// A table, and the heap in it that plays as `heap` does.
    #[inline(always)]
    pub fn table(&mut self, heap: u64, resources: &Resources) -> Result<(Table<'_>, u64)> {
        let place = self.seek(heap, resources)?;
        let table = Table::from_bits(self.moves.get(), place, &self.cells[..self.filled])?;
        Ok((table, place))
    }

    /// Readies [`Stretch::best_take`] for so many heaps in a row.
    pub fn prepare_takes(&mut self, heaps: u64, resources: &Resources) {
        // Going through a whole table costs about as much as a few hundred scans of its moves.
        if heaps > 256 {
            let whole = Table::from_bits(self.moves.get(), self.last, &self.cells).ok();
            let whole = whole.filter(|_| self.roll.is_none());
            self.finder = TakeFinder::new(self.moves.get(), whole, resources).map(Box::new);
        }
    }

    /// The smallest winning take.
    #[inline]
    pub fn best_take(&mut self, heap: u64, resources: &Resources) -> Result<Option<u64>> {
        let place = self.seek(heap, resources)?;
        let table = Table::from_bits(self.moves.get(), place, &self.cells[..self.filled])?;
        match &mut self.finder {
            Some(finder) => finder.best_take(&table, heap),
            None => Ok(table.best_move(place)?),
        }
    }

    /// Gives `each` the heaps from `from` to `to` in words, while it wants more: a heap, and a bit
    /// for it and each of the 55 after it that is set if it loses. Words of only wins are left out.
    pub fn losing_words(
        &mut self,
        mut from: u64,
        to: u64,
        resources: &Resources,
        mut each: impl FnMut(u64, u64) -> bool,
    ) -> Result<()> {
        // One load holds this many heaps at any alignment.
        const WORD: u64 = 56;
        loop {
            let place = self.seek(from, resources)?;
            let more = (self.filled as u64 * 8 - 1 - place).min(to - from);
            for offset in (0..=more).step_by(WORD as usize) {
                let bytes = &self.cells[((place + offset) / 8) as usize..];
                let word = match bytes.first_chunk() {
                    Some(&whole) => u64::from_le_bytes(whole),
                    None => bytes.iter().rfold(0, |word, &it| word << 8 | u64::from(it)),
                };
                let mask = (1 << WORD.min(more - offset + 1)) - 1;
                let losing = word >> ((place + offset) % 8) & mask;
                if losing != 0 && !each(from + offset, losing) {
                    return Ok(());
                }
            }
            if more == to - from {
                return Ok(());
            }
            from += more + 1;
        }
    }
}

impl Stretch<NimStream> {
    /// A table, and the heap in it that plays as `heap` does.
    #[inline(always)]
    pub fn table(&mut self, heap: u64, resources: &Resources) -> Result<(NimTable<'_>, u64)> {
        let place = self.seek(heap, resources)?;
        let table = NimTable::from_values(self.moves.get(), &self.cells[..self.filled])?;
        Ok((table, place))
    }
}
