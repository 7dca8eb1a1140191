//! Rare and common values.
//!
//! A value is common if it has an odd number of the bits of a mask. The nim-sum of two common values
//! is then rare, so a move to a common value must leave a rare heap, and a good mask leaves few.

use super::splits::Takes;
use crate::memory::Buffer;
use crate::{Error, Resources};

/// A mask is of use while at most one heap in this many is rare.
const HEAPS_PER_RARE: usize = 6;

/// Which values are common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mask {
    bits: u16,
    /// What is added to the count of bits in even heaps, and in odd ones.
    flips: [u32; 2],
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

/// The best mask for the heaps so far, and its rare heaps.
pub(super) struct Rare {
    pub mask: Mask,
    /// Ascending, and without heap 0, which no split leaves.
    pub heaps: Buffer<usize>,
}

impl Rare {
    /// Tries every mask below `bound`, a power of two above all `values`. `None` if none is of use.
    pub fn choose(
        takes: &Takes,
        values: &[u16],
        bound: usize,
        resources: &Resources,
    ) -> Result<Option<Self>, Error> {
        let mut counts = resources.buffer(bound as u64, [0i64; 2])?;
        for (heap, &value) in values.iter().enumerate() {
            counts[usize::from(value)][heap % 2] += 1;
        }
        walsh_hadamard(&mut counts);

        // The heap's parity can join in if every split changes it in the same way.
        let takes_all = |parity| takes.splitting.iter().all(|take| take % 2 == parity);
        let flips = [
            ([0, 0], true),
            ([0, 1], takes_all(0)),
            ([1, 0], takes_all(1)),
        ];
        let flips = flips
            .into_iter()
            .filter_map(|(flips, fits)| fits.then_some(flips));
        let masks =
            flips.flat_map(|flips| (1..=(bound - 1) as u16).map(move |bits| Mask { bits, flips }));
        let rare_heaps = |mask: &Mask| {
            let surplus = |parity: usize| {
                counts[usize::from(mask.bits)][parity] * (1 - 2 * i64::from(mask.flips[parity]))
            };
            (values.len() as i64 + surplus(0) + surplus(1)) as usize / 2
        };
        let best = masks.min_by_key(rare_heaps);
        let Some(mask) = best.filter(|mask| rare_heaps(mask) * HEAPS_PER_RARE <= values.len())
        else {
            return Ok(None);
        };
        let mut heaps = resources.buffer(0, 0)?;
        for heap in (1..values.len()).filter(|&heap| !mask.is_common(heap, values[heap])) {
            heaps.push(heap, resources)?;
        }
        Ok(Some(Self { mask, heaps }))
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
