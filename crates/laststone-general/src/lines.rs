//! What a table remembers of long lines of cells, so that it need not read them again.

use std::ops::Range;

use laststone_base::Resources;
use laststone_base::memory::{Buffer, Reservation, bytes_of};
use rustc_hash::FxHashMap;

use crate::cells::{Cell, UNSOLVED, WIN, code};
use crate::grid::FIRST;

const HINTS: usize = 1 << 13;

/// The set of codes along each line. A move that goes any distance reaches a line whose far end is
/// fixed, so each next position adds one cell to it at most.
#[derive(Default)]
pub struct Sets {
    /// By a line's lowest cell and its step, where its record begins.
    places: FxHashMap<(usize, usize), usize>,
    /// A quicker guess at that, in which lines that lie side by side are neighbours.
    hints: Vec<u32>,
    /// Each is those two numbers, how many cells were read, and then a bit for each code.
    records: Vec<u64>,
    record_len: usize,
    /// Where the sets begin that the present position reaches.
    pub taken: Vec<usize>,
    most_bytes: u64,
    memory: Option<Reservation>,
}

/// The runs of cells that are not known to win. Only a move to one of those can matter to an
/// outcome, and in most games with many moves they are few.
pub struct Losses {
    /// `None` once they are too many.
    runs: Option<Buffer<Range<usize>>>,
    /// How many cells have been looked at.
    end: usize,
}

impl Sets {
    /// For the codes below `codes`.
    pub fn new(codes: u64, most_bytes: u64) -> Self {
        Self {
            record_len: codes as usize / 64 + 4,
            most_bytes,
            ..Self::default()
        }
    }

    /// Takes the set of `count` cells from `low` on for the present position, and tells how many
    /// it read. A line is first only noted, since it may never come again.
    #[inline]
    pub fn take(
        &mut self,
        [low, step, count]: [usize; 3],
        cells: &[impl Cell],
        resources: &Resources,
    ) -> Option<usize> {
        (self.record_len < count).then_some(())?;
        let hint = (low % step + 1_021 * (step % HINTS)) % HINTS;
        let mut place = self.hints.get(hint).map_or(0, |&place| place as usize);
        if !matches!(self.records[place.min(self.records.len())..], [a, b, ..] if (a, b) == (low as u64, step as u64))
        {
            let Some(&known) = self.places.get(&(low, step)) else {
                self.note((low, step), resources);
                return None;
            };
            self.hints.resize(HINTS, 0);
            (place, self.hints[hint]) = (known, known as u32);
        }
        let (read, set) = self.records[place + 2..place + self.record_len].split_first_mut()?;
        let more = count.checked_sub(*read as usize)?;
        for at in *read as usize..count {
            let code = code(cells[low + at * step]);
            (code != UNSOLVED).then_some(())?;
            set[code as usize / 64] |= 1 << (code % 64);
            *read += 1;
        }
        self.taken.push(place + 3);
        Some(more)
    }

    fn note(&mut self, line: (usize, usize), resources: &Resources) {
        let len = self.records.len() + self.record_len;
        // Twice, since both grow by doubling.
        let bytes = 2 * bytes_of::<u64>((len + 4 * self.places.len()) as u64);
        if bytes <= self.most_bytes && resources.raise(&mut self.memory, bytes).is_ok() {
            self.places.insert(line, self.records.len());
            self.records.extend([line.0 as u64, line.1 as u64]);
            self.records.resize(len, 0);
        } else if self.taken.is_empty() {
            self.places.clear();
            self.records.clear();
        }
    }

    /// One word of the union of the sets that are taken.
    #[inline]
    pub fn word(&self, word: usize) -> u64 {
        let words = self.taken.iter().map(|set| self.records[set + word]);
        words.fold(0, |all, own| all | own)
    }
}

impl Losses {
    pub fn new(resources: &Resources) -> Self {
        Self {
            runs: resources.hold(Vec::new()).ok(),
            end: FIRST as usize,
        }
    }

    /// Those of its runs that meet the cells of `span`.
    #[inline]
    pub fn among(
        &mut self,
        span: Range<usize>,
        cells: &[impl Cell],
        resources: &Resources,
    ) -> Option<&[Range<usize>]> {
        let runs = self.runs.as_mut().filter(|_| span.end <= cells.len())?;
        for cell in (self.end..span.end).filter(|&cell| code(cells[cell]) != WIN) {
            let has_room = runs.len() < 1024 + cells.len() / 64;
            if let Some(last) = runs.last_mut().filter(|last| last.end == cell) {
                last.end += 1;
            } else if !has_room || runs.push(cell..cell + 1, resources).is_err() {
                self.runs = None;
                return None;
            }
        }
        self.end = self.end.max(span.end);
        let runs = &self.runs.as_ref()?[..];
        let runs = &runs[..from_the_end(runs, |run| run.start < span.end)];
        Some(&runs[from_the_end(runs, |run| run.end <= span.start)..])
    }
}

/// `partition_point`, for a point that is likely to be near the end.
#[inline]
fn from_the_end<T>(items: &[T], is_before: impl Fn(&T) -> bool) -> usize {
    let (mut end, mut step) = (items.len(), 1);
    while end >= step && !is_before(&items[end - step]) {
        (end, step) = (end - step, 2 * step);
    }
    let start = end.saturating_sub(step - 1);
    start + items[start..end].partition_point(is_before)
}
