//! Checks guesses: each rare value below a heap's guess needs a witness, a move that reaches it.
//!
//! The latest heaps are kept in a bit plane for each value. One smaller part then witnesses a value
//! for all those heaps of a tile whose larger part is in one plane, which is one load. The parts that
//! are worth loading are learnt from the heaps that the known ones miss.

use super::history::History;
use super::rare::Mask;
use super::splits::Takes;
use crate::kernels::tile::{self, TILE_BITS, TILE_BYTES, Tile};
use crate::memory::Buffer;
use crate::{Error, Resources};

/// The most heaps that the planes keep.
const DEPTH: usize = 1 << 17;

/// Witnesses between two looks at whether a tile has any heap left.
const BATCH: usize = 8;

/// Of this many witnesses for one heap, the one that should serve most others is learnt.
const TRIED: usize = 4;

/// A move whose larger part is `back` stones smaller than the heap, if that part has this value.
#[derive(Clone, Copy, Default)]
struct Witness {
    back: u32,
    larger: u16,
}

/// For each value, the witnesses that have been learnt. They hold for any mask and any later heap.
#[derive(Default)]
pub(super) struct Witnesses {
    lists: Vec<Buffer<Witness>>,
    /// The furthest that any witness has reached back, learnt or not.
    pub reach: usize,
}

pub(super) struct Checker {
    mask: Mask,
    planes: History<u8>,
    depth: usize,
    /// How often each value came just before the start.
    frequency: Buffer<u32>,
    pub steps: u64,
}

impl Checker {
    /// Goes on from `values`. They and all guesses are below `bound`.
    pub fn new(
        mask: Mask,
        values: &[u16],
        bound: usize,
        resources: &Resources,
    ) -> Result<Self, Error> {
        // No deeper than half way, so that a witness's two parts always differ.
        let depth = DEPTH.min(values.len().saturating_sub(1) / 2);
        let mut frequency = resources.buffer(bound as u64, 0)?;
        for &value in values.iter().rev().take(depth.min(8192)) {
            frequency[usize::from(value)] += 1;
        }
        let mut planes = History::new(bound, depth.div_ceil(8), TILE_BYTES, resources)?;
        let first = planes.at * 8 - depth;
        record(&mut planes, first, &values[values.len() - depth..]);
        Ok(Self {
            mask,
            planes,
            depth,
            frequency,
            steps: depth as u64,
        })
    }

    /// Checks `values` from heap `from` on, whole tiles but for the very last, and tells how many
    /// heaps are now right. The heap after them, if it was guessed, is rare.
    #[inline(always)]
    pub fn check(
        &mut self,
        takes: &Takes,
        witnesses: &mut Witnesses,
        values: &[u16],
        from: usize,
        resources: &Resources,
    ) -> Result<usize, Error> {
        while witnesses.lists.len() < self.frequency.len() {
            witnesses
                .lists
                .push(resources.buffer(0, Witness::default())?);
        }
        let (mut end, reach) = (values.len(), &mut witnesses.reach);
        for start in (from..end).step_by(TILE_BITS) {
            let Some(guesses) = values.get(start..end.min(start + TILE_BITS)) else {
                break;
            };
            let (at, stride) = (self.planes.at * 8, self.planes.stride * 8);
            record(&mut self.planes, at, guesses);
            self.steps += guesses.len() as u64;
            let mut above = Tile::first(guesses.len());
            for (value, witnesses) in (0..=u16::MAX).zip(&mut witnesses.lists) {
                above.subtract(&self.planes.cells, usize::from(value) * stride + at);
                if above.is_empty() {
                    break;
                }
                let is_rare = [start, start + 1].map(|heap| !self.mask.is_common(heap, value));
                let mut open = above.of_parities(is_rare);
                let mut tried = 0;
                while let Some(lane) = open.lowest().filter(|lane| start + lane < end) {
                    if tried < witnesses.len() {
                        let batch = &witnesses[tried..witnesses.len().min(tried + BATCH)];
                        for witness in batch {
                            let bit =
                                usize::from(witness.larger) * stride + at - witness.back as usize;
                            open.subtract(&self.planes.cells, bit);
                        }
                        tried += batch.len();
                        continue;
                    }
                    let heap = start + lane;
                    let found = self.search(takes, &values[..heap], value);
                    *reach = found.unwrap_or(0).max(*reach);
                    match found {
                        Some(back) if back <= self.depth => {
                            let witness = Witness {
                                back: back as u32,
                                larger: values[heap - back],
                            };
                            witnesses.push(witness, resources)?;
                        }
                        Some(_) => tile::clear(std::slice::from_mut(&mut open), lane),
                        None => end = heap,
                    }
                }
                self.steps += 4 * tried as u64;
            }
            self.planes.advance();
        }
        Ok(end)
    }

    /// How far back the larger part of a move to `value` is, from the heap after the `smaller` ones.
    #[inline(always)]
    fn search(&mut self, takes: &Takes, smaller: &[u16], value: u16) -> Option<usize> {
        let heap = smaller.len();
        let mut found: Vec<usize> = takes
            .single
            .iter()
            .copied()
            .filter(|take| smaller[heap - take] == value)
            .collect();
        // All takes go deeper together, and further for a first witness than for a choice of them.
        let (mut from, mut to) = (1, 256);
        while from <= heap / 2 && (found.is_empty() || found.len() < TRIED && to <= self.depth) {
            for splits in takes.splits(smaller) {
                let mut next = from;
                while found.len() < TRIED
                    && let Some(part) = splits.find(value, next, to)
                {
                    found.push(splits.take + part);
                    next = part + 1;
                }
                self.steps += 20 + (to - from) as u64 / 32;
            }
            (from, to) = (to, 2 * to);
        }
        let worth = |&back: &usize| {
            (
                back <= self.depth,
                self.frequency[usize::from(smaller[heap - back])],
            )
        };
        found.into_iter().rev().max_by_key(worth)
    }
}

/// Sets the bits of `values` in their planes, from bit `first` on.
#[inline(always)]
fn record(planes: &mut History<u8>, first: usize, values: &[u16]) {
    let (stride, cells) = (planes.stride * 8, &mut *planes.cells);
    for (bit, &value) in (first..).zip(values) {
        tile::set(cells, usize::from(value) * stride + bit);
    }
}
