//! The codes that a position's moves reach, and the least that they do not.
//!
//! Where moves leave a long run of cells, the next position's nearly always leave much the same
//! run. So the codes in those runs are counted, and only the cells that enter or leave are read.

use std::ops::Range;

use laststone_base::memory::Buffer;
use laststone_base::{Resources, Result};

use crate::cells::{Cell, FLAGS, LOSS, UNSOLVED, code};
use crate::lines::Sets;

pub struct Reached {
    /// For each code, the last `turn` on which a single move reached it.
    turns: Buffer<u32>,
    turn: u32,
    /// For each code, how many cells of the runs have it.
    counts: Buffer<u32>,
    /// A bit for each code whose count is not 0, and a bit for each full word of those.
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
    pub fn new(resources: &Resources) -> Result<Self> {
        let (codes, words) = (|| resources.buffer(0, 0), || resources.buffer(0, 0));
        Ok(Self {
            turns: codes()?,
            turn: 1,
            counts: codes()?,
            present: [words()?, words()?],
            runs: Vec::new(),
            used: 0,
        })
    }

    /// Makes room for the values up to `last`.
    pub fn allow(&mut self, last: u64, resources: &Resources) -> Result<()> {
        let len = last + u64::from(LOSS) + 1;
        self.counts.grow(len, 0, resources)?;
        self.present[0].grow(len / 64 + 2, 0, resources)?;
        self.present[1].grow(len / 4096 + 2, 0, resources)?;
        self.turns.grow(len, 0, resources)
    }

    #[inline(always)]
    pub fn mark(&mut self, codes: impl Iterator<Item = impl Cell>) {
        let (turns, turn) = (&mut self.turns[..], self.turn);
        codes.for_each(|own| turns[code(own) as usize] = turn);
    }

    #[inline]
    pub fn has(&self, code: u32) -> bool {
        self.turns[code as usize] == self.turn
    }

    /// Counts the codes of a `run`, unless it is far from the last position's or not all solved.
    #[inline]
    pub fn count_run(&mut self, run: Range<usize>, cells: &[impl Cell]) -> bool {
        if self.runs.len() == self.used {
            self.runs.push(Counted::default());
        }
        let own = &mut self.runs[self.used];
        self.used += 1;
        if own.cells == run {
            return true;
        }
        let shift = own.offered.start.abs_diff(run.start) + own.offered.end.abs_diff(run.end);
        let is_solved = |run: Range<usize>| cells[run].iter().all(|&own| code(own) != UNSOLVED);
        let [before, after] = outside(&run, &own.cells);
        let is_counted = shift <= run.len() / 8 && is_solved(before) && is_solved(after);
        own.offered = run.clone();
        if is_counted || !own.cells.is_empty() {
            self.recount(self.used - 1, if is_counted { run } else { 0..0 }, cells);
        }
        is_counted
    }

    /// Ends the position's runs, and gives a bit for each of the first 64 codes in them.
    #[inline]
    pub fn counted(&mut self, cells: &[impl Cell]) -> u64 {
        while self.runs.len() > self.used {
            self.recount(self.runs.len() - 1, 0..0, cells);
            self.runs.pop();
        }
        self.used = 0;
        self.present[0][0]
    }

    /// The least code of a value that is not reached, or `UNSOLVED`. It then forgets the marks.
    #[inline]
    pub fn mex(&mut self, sets: &Sets) -> u32 {
        let mut least = LOSS as usize;
        if self.has(UNSOLVED) {
            least = UNSOLVED as usize;
        } else if !sets.taken.is_empty() {
            least = self.first_outside(sets);
        } else {
            loop {
                let is_marked = |&&turn: &&u32| turn == self.turn;
                least += self.turns[least..].iter().take_while(is_marked).count();
                if self.counts[least] == 0 {
                    break;
                }
                least = self.first_uncounted(least);
            }
        }

        if self.turn == u32::MAX {
            self.turns.fill(0);
        }
        self.turn = self.turn % u32::MAX + 1;
        least as u32
    }

    fn first_outside(&self, sets: &Sets) -> usize {
        for (word, counted) in self.present[0].iter().enumerate() {
            let mut free = !(sets.word(word) | counted | if word == 0 { FLAGS } else { 0 });
            while free != 0 {
                let code = 64 * word + free.trailing_zeros() as usize;
                if !self.has(code as u32) {
                    return code;
                }
                free &= free - 1;
            }
        }
        unreachable!("there is room for one value more than any that is reached")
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

    fn recount(&mut self, place: usize, run: Range<usize>, cells: &[impl Cell]) {
        let old = std::mem::replace(&mut self.runs[place].cells, run.clone());
        let [before, after] = outside(&run, &old);
        let [gone_before, gone_after] = outside(&old, &run);
        self.add(before, 1, cells);
        self.add(after, 1, cells);
        self.add(gone_before, -1, cells);
        self.add(gone_after, -1, cells);
    }

    #[inline(always)]
    fn add(&mut self, run: Range<usize>, change: i32, cells: &[impl Cell]) {
        for cell in run {
            let (code, [bits, full]) = (code(cells[cell]) as usize, &mut self.present);
            let before = self.counts[code];
            self.counts[code] = before.wrapping_add_signed(change);
            if before == 0 || self.counts[code] == 0 {
                set_bit(bits, code, before == 0);
                set_bit(full, code / 64, bits[code / 64] == u64::MAX);
            }
        }
    }
}

/// The places of the set bits of `words`, ascending.
#[inline]
pub fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(at, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| 64 * at + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            bit
        })
    })
}

fn set_bit(words: &mut [u64], at: usize, bit: bool) {
    words[at / 64] = words[at / 64] & !(1 << (at % 64)) | u64::from(bit) << (at % 64);
}

/// The cells of `run` that are before `other`, and those that are after it.
#[inline]
fn outside(run: &Range<usize>, other: &Range<usize>) -> [Range<usize>; 2] {
    let within = |cell: usize| cell.max(run.start).min(run.end);
    [run.start..within(other.start), within(other.end)..run.end]
}
