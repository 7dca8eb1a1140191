//! The common values that heaps reach, a row of heaps at a time.
//!
//! Each common heap is kept as one bit, at the rank of its value, in *pages* of 32 ranks. What a
//! whole row reaches by leaving one rare heap is then one load. The nim-sum with that heap's value
//! permutes the bits, once for all the rare heaps that share the value.

use laststone_base::memory::Reservation;
use laststone_base::{Cpu, Resources, Result};
use rayon::prelude::*;

use super::history::History;
use super::rare::{Mask, Rare};
use super::splits::TakesByKind;

/// The heaps in a row.
pub(super) const LANES: usize = 64;

/// Room for a row, and for the later heaps from which a take leaves one of it.
const AHEAD: usize = 8 * LANES;

/// The ranks in a page.
pub(super) const PAGE: usize = u32::BITS as usize;

/// Rare heaps from this one on are few, and read the values themselves: pages that reached back so
/// far would take ten times the memory.
pub(super) const FAR: usize = if cfg!(test) { 1 << 16 } else { 1 << 21 };

/// The rows in a block. Beside a rare heap of a block's size or more, the other part lies before the
/// block, so threads can share out the rows. That pays from so many such heaps and pages.
const BLOCK_ROWS: usize = 16;
const PARALLEL_READS: usize = 2_000;

/// For each page and each heap, a bit for the rank of each common heap that is one of `takes` smaller.
struct AfterTakes {
    history: History<u32>,
    takes: Vec<usize>,
}

/// The rare heaps whose ranks agree within a page, as they lead to one page.
struct Class {
    rank: usize,
    /// For each, where the other parts of its splits are, counted from the oldest column that is kept.
    offsets: Vec<usize>,
}

/// What the rows of a block reach by leaving the large rare heaps.
struct Block {
    /// For each eager page, the classes of the small rare heaps, and those of the large ones.
    small: Vec<Vec<Class>>,
    large: Vec<Vec<Class>>,
    /// For each row that is left, the last first, what it reaches in each eager page.
    rows: Vec<[u32; LANES]>,
}

pub(super) struct Reached {
    splitting: AfterTakes,
    single: AfterTakes,
    /// For each page, its classes.
    pages: Vec<Vec<Class>>,
    block: Option<Block>,
    mask: Mask,
    /// The moves that leave a far rare heap: how far back the common part is, and the other's rank.
    far: Vec<(usize, usize)>,
    /// The furthest that any other move reaches back.
    kept: usize,
    _lists: Reservation,
}

impl Reached {
    /// Goes on from `values`, which must pass the last rare heap by more than any take and a row. Of the
    /// `pages`, the first are `eager`: they are asked for by the row.
    pub fn new(
        takes: &TakesByKind,
        rare: &Rare,
        values: &[u16],
        (pages, eager): (usize, usize),
        resources: &Resources,
    ) -> Result<Self> {
        let mask = rare.mask;
        let lists = (pages + eager + 2 + takes.splitting.len()) * rare.heaps.len() + 512 * pages;
        let lists = resources.reserve(16 * lists as u64)?;
        let near = rare.heaps.partition_point(|&(part, _)| part < FAR);
        let (parts, far) = rare.heaps.split_at(near);
        let largest_take = takes.game.largest_take() as usize;
        let kept = parts.last().map_or(0, |&(part, _)| part) + largest_take;
        let keeps_kind = |&take: &usize| mask.is_common(take, 0) == mask.is_common(0, 0);
        let single = AfterTakes {
            history: History::new(pages, 0, AHEAD, resources)?,
            takes: takes.single.iter().copied().filter(keeps_kind).collect(),
        };
        let splitting = AfterTakes {
            history: History::new(pages, kept, AHEAD, resources)?,
            takes: takes.splitting.clone(),
        };

        let parts = parts.iter().map(|&(part, value)| (part, mask.rank(value)));
        let mut parts: Vec<_> = parts.collect();
        parts.sort_by_key(|&(_, rank)| gray_place(rank % PAGE));
        let classes = |page: usize, parts: &[(usize, usize)]| {
            let offset = |&(part, rank): &(usize, usize)| {
                let source = page ^ (rank / PAGE);
                (source < pages).then(|| source * splitting.history.stride + kept - part)
            };
            let class = |parts: &[(usize, usize)]| Class {
                rank: parts[0].1 % PAGE,
                offsets: parts.iter().filter_map(offset).collect(),
            };
            let alike = parts.chunk_by(|a, b| a.1 % PAGE == b.1 % PAGE);
            alike.map(class).collect()
        };
        let by_page = |pages, parts: &[_]| (0..pages).map(|page| classes(page, parts)).collect();
        let is_small = |&&(part, _): &&(usize, usize)| part < BLOCK_ROWS * LANES;
        let (small, large): (Vec<_>, Vec<_>) = parts.iter().partition(is_small);
        let block = (large.len() * eager >= PARALLEL_READS).then(|| Block {
            small: by_page(eager, &small),
            large: by_page(eager, &large),
            rows: Vec::new(),
        });
        let pages = by_page(pages, &parts);
        let mut reached = Self {
            splitting,
            single,
            pages,
            block,
            mask,
            far: splits(&takes.splitting, far, mask),
            kept,
            _lists: lists,
        };

        // A rare heap is given a rank in no page.
        let rank = |heap: usize| match mask.is_common(heap, values[heap]) {
            true => mask.rank(values[heap]) as u32,
            false => u32::MAX,
        };
        for first in (values.len() - kept.next_multiple_of(LANES)..values.len()).step_by(LANES) {
            reached.record(&std::array::from_fn(|lane| rank(first + lane)));
        }
        Ok(reached)
    }

    /// The moves whose common part is less than `distance` back: how far, and the other part's rank.
    pub fn moves_within(&self, distance: usize, rare: &Rare) -> Vec<(usize, usize)> {
        let parts = &rare.heaps[..rare.heaps.partition_point(|&(part, _)| part < distance)];
        let singles = self.single.takes.iter().map(|&take| (take, 0));
        let mut moves = splits(&self.splitting.takes, parts, self.mask);
        moves.extend(singles);
        moves.retain(|&(back, _)| back < distance);
        moves
    }

    /// Gets ready for the current row, which starts at heap `first`. More than one of `threads` are
    /// taken from the pool that this is called in.
    #[inline(always)]
    pub fn start_row(&mut self, known: &[u16], first: usize, cpu: Cpu, threads: usize) {
        if let Some(Block { large, rows, .. }) = &mut self.block {
            rows.truncate(rows.len().saturating_sub(large.len()));
            if rows.is_empty() && threads > 1 {
                let (history, kept) = (&self.splitting.history, self.kept);
                let fill = |index: usize| {
                    let lane = (BLOCK_ROWS - 1 - index / large.len()) * LANES;
                    let cells = &history.cells[history.at + lane - kept..];
                    cpu.run(
                        #[inline(always)]
                        || gather(&large[index % large.len()], cells),
                    )
                };
                let indices = (0..BLOCK_ROWS * large.len()).into_par_iter();
                indices.map(fill).collect_into_vec(rows);
            }
        }
        // The far moves need no permuting afterwards, so they join the moves that leave one heap.
        let (stride, at) = (self.single.history.stride, self.single.history.at);
        let cells = &mut self.single.history.cells;
        for &(back, rare_rank) in &self.far {
            for (lane, &value) in known[first - back..][..LANES].iter().enumerate() {
                let rank = self.mask.rank(value) ^ rare_rank;
                if let Some(cell) = cells.get_mut(rank / PAGE * stride + at + lane) {
                    *cell |=
                        u32::from(self.mask.is_common(first - back + lane, value)) << (rank % PAGE);
                }
            }
        }
    }

    /// Takes in the `ranks` of the current row, and moves on to the next.
    #[inline(always)]
    pub fn record(&mut self, ranks: &[u32; LANES]) {
        for AfterTakes { history, takes } in [&mut self.splitting, &mut self.single] {
            for page in 0..self.pages.len() {
                let mut bits = [0; LANES];
                for lane in 0..LANES {
                    bits[lane] = 1u32.unbounded_shl(ranks[lane] ^ (page * PAGE) as u32);
                }
                for take in takes.iter() {
                    let cells =
                        &mut history.cells[page * history.stride + history.at + take..][..LANES];
                    cells.copy_from_slice(&or(bits, cells));
                }
            }
            history.advance(LANES);
        }
    }

    /// The ranks of an eager `page` that each heap of the current row reaches in earlier rows.
    #[inline(always)]
    pub fn ranks_of_row(&self, page: usize) -> [u32; LANES] {
        let block = self.block.as_ref().filter(|block| !block.rows.is_empty());
        let classes = block.map_or(&self.pages[page], |block| &block.small[page]);
        let ranks = self.ranks(classes, page, 0);
        match block {
            Some(Block { large, rows, .. }) => or(ranks, &rows[rows.len() - large.len() + page]),
            None => ranks,
        }
    }

    /// The same for one heap of the row, in any page.
    #[inline(always)]
    pub fn ranks_of_heap(&self, page: usize, lane: usize) -> u32 {
        self.ranks::<1>(&self.pages[page], page, lane)[0]
    }

    /// For `N` heaps from `lane` on, by way of these `classes` or by leaving one heap.
    #[inline(always)]
    fn ranks<const N: usize>(&self, classes: &[Class], page: usize, lane: usize) -> [u32; N] {
        let (splitting, single) = (&self.splitting.history, &self.single.history);
        let by_splits = gather(classes, &splitting.cells[splitting.at + lane - self.kept..]);
        or(
            by_splits,
            &single.cells[page * single.stride + single.at + lane..],
        )
    }
}

/// The ranks that `N` heaps reach by leaving the rare heaps of `classes`. The `cells` begin at the
/// oldest column that the first of the heaps may read.
#[inline(always)]
fn gather<const N: usize>(classes: &[Class], cells: &[u32]) -> [u32; N] {
    let last_offset = cells.len().checked_sub(N).expect("a row has room");
    // What is gathered is kept permuted by the rank of the class that is being added.
    let (mut reached, mut permuted_by) = ([0; N], 0);
    for class in classes {
        reached = permute(reached, permuted_by ^ class.rank);
        permuted_by = class.rank;
        for &offset in &class.offsets {
            // With this one test the compiler drops those of the slice.
            assert!(offset <= last_offset);
            reached = or(reached, &cells[offset..offset + N]);
        }
    }
    permute(reached, permuted_by)
}

/// The splits that leave one of the rare `parts`: how far back the other part is, and its own rank.
fn splits(takes: &[usize], parts: &[(usize, u16)], mask: Mask) -> Vec<(usize, usize)> {
    let split = |(take, &(part, value)): (_, &(usize, _))| (take + part, mask.rank(value));
    itertools::iproduct!(takes, parts).map(split).collect()
}

#[inline(always)]
pub(super) fn or<const N: usize>(mut words: [u32; N], others: &[u32]) -> [u32; N] {
    let others = &others[..N];
    for i in 0..N {
        words[i] |= others[i];
    }
    words
}

/// Moves each bit `i` of each word to bit `i ^ rank`.
#[inline(always)]
fn permute<const N: usize>(mut words: [u32; N], mut rank: usize) -> [u32; N] {
    const LOWER: [u32; 5] = [
        0x5555_5555,
        0x3333_3333,
        0x0F0F_0F0F,
        0x00FF_00FF,
        0x0000_FFFF,
    ];
    while rank != 0 {
        let bit = rank.trailing_zeros();
        let (lower, width) = (LOWER[bit as usize], 1 << bit);
        for word in &mut words {
            *word = (*word & lower) << width | *word >> width & lower;
        }
        rank &= rank - 1;
    }
    words
}

/// The place of `rank` in the Gray code, in whose order each permutation is one swap from the last.
fn gray_place(rank: usize) -> usize {
    (0..PAGE.ilog2()).fold(0, |place, shift| place ^ rank >> shift)
}
