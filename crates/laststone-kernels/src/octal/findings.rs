//! What a search has learnt of a game whose period it has not proved.

use serde::Serialize;

use super::rare::Rare;

/// The most rare heaps that are listed.
const LISTED: usize = 10_000;

/// What is known of the first heaps of an octal game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// How many heaps are solved, from heap 0 on.
    pub heaps: u64,
    /// Their largest nim-value.
    pub largest: u64,
    /// The first heap that has it.
    pub largest_at: u64,
    /// `None` if no mask leaves few of them.
    pub rare: Option<RareHeaps>,
}

/// The heaps above 0 whose nim-values have an even number of the bits of a mask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RareHeaps {
    /// The mask.
    pub mask: u64,
    /// The heaps with this remainder modulo 2 count one more bit.
    pub parity: Option<u64>,
    /// How many there are.
    pub count: u64,
    /// The last, or 0.
    pub last: u64,
    /// All of them, if there are at most 10,000.
    pub heaps: Option<Vec<u64>>,
}

impl RareHeaps {
    pub(super) fn new(rare: &Rare) -> Self {
        let heaps = rare.heaps.iter().map(|&(heap, _)| heap as u64);
        Self {
            mask: rare.mask.bits.into(),
            parity: (0..2).find(|&parity| rare.mask.flips[parity as usize] == 1),
            count: rare.heaps.len() as u64,
            last: rare.last() as u64,
            heaps: (rare.heaps.len() <= LISTED).then(|| heaps.collect()),
        }
    }
}
