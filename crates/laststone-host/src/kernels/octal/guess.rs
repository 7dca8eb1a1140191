//! Guesses that no more heaps are rare, so that each has the least common value that it cannot reach.
//!
//! Each heap is kept as one bit, at the rank of its value, in *pages* of 32 ranks. What the splits
//! that leave one rare heap reach, from a whole run of heaps, is then one load. The nim-sum with
//! the rare heap's value permutes those bits, once for all the rare heaps that share it.

use super::history::History;
use super::rare::Rare;
use super::splits::Takes;
use crate::memory::{Buffer, Reservation};
use crate::{Error, Resources};

/// The heaps that are guessed together.
pub(super) const LANES: usize = 32;

/// The ranks in a page.
const PAGE: usize = u32::BITS as usize;

/// A page is worked out for all lanes if one heap in this many needs it, or else heap by heap.
const HEAPS_PER_EAGER: usize = 12;

/// The moves that reach one page, and whose rare parts agree in their ranks within a page.
struct Class {
    rank: usize,
    /// Where each finds its common part in the history, from the oldest column that is kept.
    offsets: Vec<usize>,
}

pub(super) struct Guesser {
    history: History<u32>,
    /// The furthest that a move reaches back.
    pub reach: usize,
    /// For each page, the moves to it.
    pages: Vec<Vec<Class>>,
    /// For the first pages, the ranks that each lane reaches.
    reached: Vec<[u32; LANES]>,
    /// For each rank and each of those pages, what the heaps just after one of that rank reach
    /// through it. The heap itself is in the middle.
    ahead: Buffer<[u32; 2 * LANES]>,
    /// For even lanes and odd ones, the common value of each rank.
    common: [Vec<u16>; 2],
    pub steps_per_heap: u64,
    _lists: Reservation,
}

impl Guesser {
    /// Goes on from `values`, which must pass the last rare heap by more than any take.
    pub fn new(
        takes: &Takes,
        rare: &Rare,
        values: &[u16],
        largest: u16,
        resources: &Resources,
    ) -> Result<Self, Error> {
        let (mask, start) = (rare.mask, values.len());
        let pages = (0..=largest).fold(0, |top, value| top.max(mask.rank(value))) / PAGE + 1;
        let count = takes.single.len() + takes.splitting.len() * rare.heaps.len();
        let lists = resources.reserve(16 * ((pages + 1) * count + 128 * pages) as u64)?;

        // Each move as how far back its common part is, and the rank of its rare part.
        let mut moves = Vec::with_capacity(count);
        let keeps_kind = |&&take: &&usize| mask.is_common(take, 0) == mask.is_common(0, 0);
        moves.extend(
            takes
                .single
                .iter()
                .filter(keeps_kind)
                .map(|&take| (take, 0)),
        );
        for take in &takes.splitting {
            moves.extend(
                rare.heaps
                    .iter()
                    .map(|&part| (take + part, mask.rank(values[part]))),
            );
        }
        moves.sort_by_key(|&(_, rank)| gray_place(rank % PAGE));
        let reach = moves.iter().fold(0, |reach, &(back, _)| back.max(reach));

        let mut history = History::new(pages, reach, LANES, resources)?;
        let (at, stride) = (history.at, history.stride);
        for heap in (start - reach..start).filter(|&heap| mask.is_common(heap, values[heap])) {
            let rank = mask.rank(values[heap]);
            history.cells[rank / PAGE * stride + at + heap - start] = 1 << (rank % PAGE);
        }
        let classes = |page: usize| {
            let offset = |&(back, rank): &(usize, usize)| {
                let source = page ^ (rank / PAGE);
                (source < pages).then(|| source * stride + reach - back)
            };
            let class = |moves: &[(usize, usize)]| Class {
                rank: moves[0].1 % PAGE,
                offsets: moves.iter().filter_map(offset).collect(),
            };
            moves
                .chunk_by(|a, b| a.1 % PAGE == b.1 % PAGE)
                .map(class)
                .collect()
        };

        let latest = &values[start.saturating_sub(1024)..];
        let needing = |page| {
            latest
                .iter()
                .filter(|&&value| mask.rank(value) / PAGE >= page)
                .count()
        };
        let eager = (0..pages)
            .take_while(|&page| needing(page) * HEAPS_PER_EAGER >= latest.len())
            .count();
        let mut ahead = resources.buffer((pages * PAGE * eager) as u64, [0; 2 * LANES])?;
        for &(back, rare_rank) in moves.iter().filter(|&&(back, _)| back < LANES) {
            for (rank, ahead) in ahead.chunks_mut(eager).enumerate() {
                if let Some(page) = ahead.get_mut((rank ^ rare_rank) / PAGE) {
                    page[LANES + back] |= 1 << ((rank ^ rare_rank) % PAGE);
                }
            }
        }
        let common = |heap| (0..=u16::MAX).filter(move |&value| mask.is_common(heap, value));
        Ok(Self {
            history,
            reach,
            pages: (0..pages).map(classes).collect(),
            reached: vec![[0; LANES]; eager],
            ahead,
            common: [start, start + 1].map(|heap| common(heap).take(pages * PAGE).collect()),
            steps_per_heap: (eager * (5 + count / 32)) as u64,
            _lists: lists,
        })
    }

    /// Fills `values`, a multiple of [`LANES`], with the next guesses, and tells how many it made.
    /// It stops for good at a value past its pages.
    #[inline(always)]
    pub fn guess(&mut self, values: &mut [u16]) -> usize {
        let eager = self.reached.len();
        for (run, values) in values.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let at = self.history.at;
            // The lanes read one another as zero here, and are told of one another below.
            for page in 0..eager {
                self.reached[page] = self.reached_from(page, at);
            }
            for (lane, value) in values.iter_mut().enumerate() {
                let mut page = 0;
                let rank = loop {
                    let reached = match self.reached.get(page) {
                        Some(reached) => reached[lane],
                        None if page < self.pages.len() => {
                            self.reached_from::<1>(page, at + lane)[0]
                        }
                        None => return run * LANES + lane,
                    };
                    if reached != u32::MAX {
                        break page * PAGE + reached.trailing_ones() as usize;
                    }
                    page += 1;
                };
                *value = self.common[lane % 2][rank];
                let cell = page * self.history.stride + at + lane;
                self.history.cells[cell] = 1 << (rank % PAGE);
                for (reached, ahead) in self.reached.iter_mut().zip(&self.ahead[rank * eager..]) {
                    *reached = or(*reached, &ahead[LANES - lane..]);
                }
            }
            self.history.advance();
        }
        values.len()
    }

    /// The ranks of `page` that `N` heaps reach, the first of which is in column `at`.
    #[inline(always)]
    fn reached_from<const N: usize>(&self, page: usize, at: usize) -> [u32; N] {
        let cells = &self.history.cells[at - self.reach..];
        // What is gathered is kept permuted by the rank of the class that is being added.
        let (mut reached, mut permuted_by) = ([0; N], 0);
        for class in &self.pages[page] {
            reached = permute(reached, permuted_by ^ class.rank);
            permuted_by = class.rank;
            for &offset in &class.offsets {
                reached = or(reached, &cells[offset..]);
            }
        }
        permute(reached, permuted_by)
    }
}

#[inline(always)]
fn or<const N: usize>(mut words: [u32; N], others: &[u32]) -> [u32; N] {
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
