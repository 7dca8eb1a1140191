//! Rare and common values.
//!
//! A value is common if it has an odd number of the bits of a mask. The nim-sum of two common values
//! is then rare, so a move to a common value must leave a rare heap, and a good mask leaves few.

use laststone_base::memory::Buffer;
use laststone_base::{Resources, Result};
use serde::{Deserialize, Serialize};

use super::splits::TakesByKind;

/// A mask is of use while at most one heap in this many is rare.
const HEAPS_PER_RARE: usize = 6;

/// Which values are common.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mask {
    pub bits: u16,
    /// What is added to the count of bits in even heaps, and in odd ones.
    pub flips: [u32; 2],
}

impl Mask {
    #[inline(always)]
    pub fn is_common(self, heap: usize, value: u16) -> bool {
        ((value & self.bits).count_ones() + self.flips[heap % 2]) % 2 == 1
    }

    /// The place of `value` among the values of its kind. The rank of a nim-sum is the nim-sum of
    /// the ranks, since this only drops the mask's lowest bit, which the others decide.
    #[inline(always)]
    pub fn rank(self, value: u16) -> usize {
        let below = (1 << self.bits.trailing_zeros()) - 1;
        usize::from(value & below | value >> 1 & !below)
    }
}

/// A mask, and its rare heaps so far.
pub(super) struct Rare {
    pub mask: Mask,
    /// Ascending, with their values, and without heap 0, which no split leaves.
    pub heaps: Buffer<(usize, u16)>,
}

impl Rare {
    pub fn new(mask: Mask, values: &[u16], resources: &Resources) -> Result<Self> {
        let heaps = resources.buffer(0, (0, 0))?;
        let mut rare = Self { mask, heaps };
        for (heap, &value) in values.iter().enumerate().skip(1) {
            rare.note(heap, value, resources)?;
        }
        Ok(rare)
    }

    /// The last rare heap, or 0.
    pub fn last(&self) -> usize {
        self.heaps.last().map_or(0, |&(heap, _)| heap)
    }

    /// The furthest that a move to a common value reaches back.
    pub fn reach(&self, takes: &TakesByKind) -> usize {
        self.last() + takes.game.largest_take() as usize
    }

    /// Lists the next heap, if it is rare.
    #[inline]
    pub fn note(&mut self, heap: usize, value: u16, resources: &Resources) -> Result<()> {
        if !self.mask.is_common(heap, value) {
            self.heaps.push((heap, value), resources)?;
        }
        Ok(())
    }
}

/// How often each value has come, in even heaps and in odd ones.
#[derive(Default)]
pub(super) struct Census {
    counts: Vec<[i64; 2]>,
    heaps: usize,
}

impl Census {
    /// Counts the new `values`, and tries every mask below `bound`, a power of two above them all.
    /// `None` if none is of use.
    pub fn best_mask(&mut self, takes: &TakesByKind, values: &[u16], bound: usize) -> Option<Mask> {
        self.counts.resize(bound, [0; 2]);
        for (heap, &value) in values.iter().enumerate().skip(self.heaps) {
            self.counts[usize::from(value)][heap % 2] += 1;
        }
        self.heaps = values.len();
        let mut surplus = self.counts.clone();
        walsh_hadamard(&mut surplus);
        let rare_heaps = |mask: &Mask| {
            let [even, odd] = surplus[usize::from(mask.bits)];
            let [even_sign, odd_sign] = mask.flips.map(|flip| 1 - 2 * i64::from(flip));
            (values.len() as i64 + even_sign * even + odd_sign * odd) as usize / 2
        };

        // The heap's parity can join in if every split changes it in the same way.
        let takes_all = |parity| takes.splitting.iter().all(|take| take % 2 == parity);
        let flips = [
            Some([0, 0]),
            takes_all(0).then_some([0, 1]),
            takes_all(1).then_some([1, 0]),
        ];
        let masks = |flips| (1..=(bound - 1) as u16).map(move |bits| Mask { bits, flips });
        let masks = flips.into_iter().flatten().flat_map(masks);
        let best = masks.min_by_key(rare_heaps);
        best.filter(|mask| rare_heaps(mask) * HEAPS_PER_RARE <= values.len())
    }
}

/// Turns a count for each value into, for each mask, the values of even parity less those of odd.
fn walsh_hadamard(counts: &mut [[i64; 2]]) {
    for width in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for pair in counts.chunks_mut(2 * width) {
            let (low, high) = pair.as_flattened_mut().split_at_mut(2 * width);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
}
