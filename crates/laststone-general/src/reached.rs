//! The values that a position's moves reach, and the least that they do not.
//!
//! Where moves leave a long run of cells, the next position's nearly always leave much the same
//! run. So the values in those runs are counted, and only the cells that enter or leave are read.

use std::ops::Range;

use laststone_base::memory::Buffer;
use laststone_base::{Error, Resources};

use crate::grid::UNSOLVED;

pub struct Reached {
    /// For each value, the last `turn` on which a move outside the runs reached it.
    turns: Buffer<u32>,
    turn: u32,
    /// For each value, how many cells of the runs have it.
    counts: Buffer<u32>,
    /// A bit for each value whose count is not 0, and a bit for each full word of those.
    present: [Buffer<u64>; 2],
    runs: Vec<Counted>,
    /// How many of `runs` this position has used.
    used: usize,
}

#[derive(Clone, Default)]
struct Counted {
    /// The cells that the last position offered, and those of them that are counted: all or none.
    offered: Range<usize>,
    cells: Range<usize>,
}

impl Reached {
    pub fn new(resources: &Resources) -> Result<Self, Error> {
        let (values, words) = (|| resources.buffer(0, 0), || resources.buffer(0, 0));
        let mut reached = Self {
            turns: values()?,
            turn: 0,
            counts: values()?,
            present: [words()?, words()?],
            runs: Vec::new(),
            used: 0,
        };
        reached.allow(0, resources).map(|()| reached)
    }

    /// Makes room for `value`, for every nim-sum of values no larger, and for one more.
    #[inline]
    pub fn allow(&mut self, value: u32, resources: &Resources) -> Result<(), Error> {
        let len = (u64::from(value) + 1).next_power_of_two() + 1;
        if len > self.turns.len() as u64 {
            self.counts.grow(len, 0, resources)?;
            self.present[0].grow(len / 64 + 2, 0, resources)?;
            self.present[1].grow(len / 4096 + 2, 0, resources)?;
            self.turns.grow(len, 0, resources)?;
        }
        Ok(())
    }

    /// Forgets the marks of the last position.
    pub fn begin(&mut self) {
        if self.turn == u32::MAX {
            self.turns.fill(0);
        }
        (self.turn, self.used) = (self.turn % u32::MAX + 1, 0);
    }

    /// `None` at a value that is unsolved, for which there is no place.
    #[inline]
    pub fn mark<'a>(&mut self, mut values: impl Iterator<Item = &'a u32>) -> Option<()> {
        let (turns, turn) = (&mut self.turns[..], self.turn);
        values.try_for_each(|&value| turns.get_mut(value as usize).map(|own| *own = turn))
    }

    /// Counts the values of these `cells`, unless they are far from the last position's or not all
    /// solved.
    pub fn count_run(&mut self, cells: Range<usize>, values: &[u32]) -> bool {
        if self.runs.len() == self.used {
            self.runs.push(Counted::default());
        }
        let Counted {
            offered,
            cells: old,
        } = self.runs[self.used].clone();
        let is_near = offered.start.abs_diff(cells.start) + offered.end.abs_diff(cells.end)
            <= cells.len() / 8;
        let is_solved = |run: Range<usize>| values[run].iter().all(|&value| value < UNSOLVED);
        let is_counted = is_near && outside(&cells, &old).into_iter().all(is_solved);
        self.runs[self.used].offered = cells.clone();
        self.recount(self.used, if is_counted { cells } else { 0..0 }, values);
        self.used += 1;
        is_counted
    }

    pub fn mex(&mut self, values: &[u32]) -> u32 {
        while self.runs.len() > self.used {
            self.recount(self.runs.len() - 1, 0..0, values);
            self.runs.pop();
        }
        let mut least = 0;
        loop {
            let uncounted = self.first_uncounted(least);
            let marked = self.turns[uncounted..]
                .iter()
                .take_while(|&&turn| turn == self.turn);
            least = uncounted + marked.count();
            if self.counts[least] == 0 {
                return least as u32;
            }
        }
    }

    fn first_uncounted(&self, from: usize) -> usize {
        let first_clear = |words: &[u64], from: usize| {
            (words[from / 64] | !(u64::MAX << (from % 64))).trailing_ones() as usize
                + from / 64 * 64
        };
        let [bits, full] = &self.present;
        let near = first_clear(bits, from);
        if near / 64 == from / 64 {
            return near;
        }
        let mut word = near / 64;
        while first_clear(full, word) > word {
            word = first_clear(full, word);
        }
        first_clear(bits, word * 64)
    }

    fn recount(&mut self, run: usize, cells: Range<usize>, values: &[u32]) {
        let old = std::mem::replace(&mut self.runs[run].cells, cells.clone());
        for (changed, change) in [(outside(&cells, &old), 1), (outside(&old, &cells), -1)] {
            for value in changed
                .into_iter()
                .flat_map(|cells| &values[cells])
                .map(|&value| value as usize)
            {
                self.counts[value] = self.counts[value].wrapping_add_signed(change);
                let [bits, full] = &mut self.present;
                set_bit(bits, value, self.counts[value] > 0);
                set_bit(full, value / 64, bits[value / 64] == u64::MAX);
            }
        }
    }
}

fn set_bit(words: &mut [u64], at: usize, bit: bool) {
    words[at / 64] = words[at / 64] & !(1 << (at % 64)) | u64::from(bit) << (at % 64);
}

/// The cells of `run` that are before `other`, and those that are after it.
fn outside(run: &Range<usize>, other: &Range<usize>) -> [Range<usize>; 2] {
    let within = |cell: usize| cell.clamp(run.start, run.end);
    [run.start..within(other.start), within(other.end)..run.end]
}
