//! Moves of more than 128 stones, 64 heaps a step, by shifted reads from a ring of past losses.
//!
//! A lone move costs one read a word, and one that reaches back a whole batch of words reads them
//! all at once, in vectors. A range of 64 moves or more costs one read too: a loss then marks every
//! heap to the end of the word, and a counter carries the rest.

use laststone_base::Result;
use laststone_base::memory::filled;

use super::ranges;

/// The words of a batch.
const BATCH: usize = 16;
/// The words that are kept twice: a batch, and one on each side for reads that are not aligned.
const OVERLAP: usize = BATCH + 2;

/// The moves, split by how they are applied.
#[derive(Clone)]
pub(super) struct Far {
    /// The lone moves within a batch.
    single: Vec<u32>,
    /// The other lone moves, ordered by their remainder modulo 8.
    batched: Vec<u32>,
    /// The first move and the length of each long range.
    long: Vec<(u32, u32)>,
    ring_words: usize,
}

/// What [`Far`] remembers of one sequence.
#[derive(Clone, Default)]
pub(super) struct Past {
    /// A power of two of words, and then the first few again, so that no read has to wrap.
    ring: Vec<[u8; 8]>,
    /// Where in the ring the word being solved will go.
    at: usize,
    /// The heaps of the current batch that a batched move wins.
    batch_wins: [u64; BATCH],
    /// For each long range, how many of the coming heaps earlier losses have marked.
    marked: Vec<u32>,
}

fn is_long(range: &[u32]) -> bool {
    range.len() >= 64
}

fn is_batched(take: &u32) -> bool {
    *take >= 64 * BATCH as u32
}

/// Rough nanoseconds a heap.
pub(super) fn cost(moves: &[u32]) -> f64 {
    let lone = |take| if is_batched(take) { 0.004 } else { 0.03 };
    let cost = |range| match is_long(range) {
        true => 0.05,
        false => range.iter().map(lone).sum(),
    };
    ranges(moves).map(cost).sum()
}

fn ring_words(moves: &[u32]) -> usize {
    moves.last().map_or(0, |largest| {
        (largest / 64 + 1).next_power_of_two().max(2 * BATCH as u32) as usize + OVERLAP
    })
}

/// A bound on the memory of a [`Far`] and `sequences` of its [`Past`].
pub(super) fn bytes(moves: &[u32], sequences: usize) -> u64 {
    let state = size_of::<Past>() + moves.len() / 16;
    (8 * ring_words(moves) as u64 + state as u64) * sequences as u64 + 4 * moves.len() as u64
}

impl Far {
    /// Splits `moves`, all of which are at least 64.
    pub(super) fn new(moves: &[u32]) -> Result<Self> {
        let long = ranges(moves).filter(|range| is_long(range));
        let short = ranges(moves).filter(|range| !is_long(range));
        let lone = short.flatten().copied();
        let mut batched = super::collect(lone.clone().filter(is_batched))?;
        batched.sort_unstable_by_key(|take| take % 8);
        Ok(Self {
            single: super::collect(lone.filter(|take| !is_batched(take)))?,
            batched,
            long: super::collect(long.map(|range| (range[0], range.len() as u32)))?,
            ring_words: ring_words(moves),
        })
    }

    /// The past before heap 0, in which nothing loses.
    pub(super) fn start(&self) -> Result<Past> {
        Ok(Past {
            ring: filled(self.ring_words, [0; 8])?,
            marked: filled(self.long.len(), 0)?,
            ..Past::default()
        })
    }

    /// The heaps of the next word that one of the moves wins. [`Past::push`] must follow.
    #[inline(always)]
    pub(super) fn wins(&self, past: &mut Past) -> u64 {
        if past.ring.is_empty() {
            return 0;
        }
        if past.at.is_multiple_of(BATCH) {
            past.read_batch(&self.batched);
        }
        let mut wins = past.batch_wins[past.at % BATCH];
        for &take in &self.single {
            wins |= past.losses_below(take);
        }
        for (index, &(first, length)) in self.long.iter().enumerate() {
            let losses = past.losses_below(first);
            let marked = &mut past.marked[index];
            wins |= losses | losses.wrapping_neg() | !u64::MAX.unbounded_shl(*marked);
            *marked = match losses {
                0 => marked.saturating_sub(64),
                _ => length - 1 - losses.leading_zeros(),
            };
        }
        wins
    }
}

impl Past {
    /// The 64 outcomes that start `take` heaps below the word being solved.
    #[inline(always)]
    fn losses_below(&self, take: u32) -> u64 {
        let pair = &self.ring[self.word_below(take)..][..2];
        let [low, high] = [pair[0], pair[1]].map(u64::from_le_bytes);
        shifted(low, high, take % 64)
    }

    /// Fills `batch_wins`. Moves with one remainder modulo 8 differ only in the byte at which their
    /// reads start, so they share one shift.
    fn read_batch(&mut self, takes: &[u32]) {
        self.batch_wins = [0; BATCH];
        for class in takes.chunk_by(|a, b| a % 8 == b % 8) {
            let mut found = [0; 8 * OVERLAP];
            for &take in class {
                let from = 8 * self.word_below(take) - (take % 64 / 8) as usize;
                let bytes = &self.ring.as_flattened()[from..][..found.len()];
                std::iter::zip(&mut found, bytes).for_each(|(found, byte)| *found |= byte);
            }
            let word = |index: usize| u64::from_le_bytes(found.as_chunks().0[index]);
            for (index, wins) in self.batch_wins.iter_mut().enumerate() {
                *wins |= shifted(word(index), word(index + 1), class[0] % 8);
            }
        }
    }

    /// Records the losses of the word just solved.
    #[inline(always)]
    pub(super) fn push(&mut self, losses: u64) {
        if let Some(length) = self.ring.len().checked_sub(OVERLAP) {
            self.ring[self.at] = losses.to_le_bytes();
            if let Some(copy) = self.ring.get_mut(length + self.at) {
                *copy = losses.to_le_bytes();
            }
            self.at = (self.at + 1) & (length - 1);
        }
    }

    /// The word in which a read for `take` starts. It is never word 0, so that a read by bytes can
    /// start just before it.
    fn word_below(&self, take: u32) -> usize {
        (self.at.wrapping_sub(take as usize / 64 + 2) & (self.ring.len() - OVERLAP - 1)) + 1
    }
}

/// The upper half of two words shifted left.
fn shifted(low: u64, high: u64, shift: u32) -> u64 {
    ((u128::from(high) << 64 | u128::from(low)) << shift >> 64) as u64
}
