//! The moves, sorted once into the order in which a sieve uses them.
//!
//! Heap `modulus * i + r` is bit `i` of plane `r`. A move `modulus * lag + residue` then joins
//! planes that are `residue` apart, at a distance of `lag` bits, or one more if the planes wrap.

use std::ops::Range;

use laststone_base::memory::filled;
use laststone_base::{Cpu, Result};

use crate::tile::{self, TILE_BITS, TILE_BYTES};

/// The tiles of a plane that are solved together. A lag this long reaches only earlier blocks.
pub(super) const BLOCK_TILES: usize = 64;

pub(super) const BANDS: usize = 3;

/// How many tiles each band of lags serves at once, longest lags first.
const SPANS: [usize; BANDS] = [BLOCK_TILES, 8, 1];

/// The moves whose lags are at least `span` tiles, and too short for the band before. The last
/// band holds all the rest.
pub(super) struct Band {
    /// Its place among the bands.
    pub(super) index: usize,
    pub(super) span: usize,
    /// For each residue of the move, ascending lists of lags that agree mod 8.
    pub(super) lags: Vec<Vec<Vec<usize>>>,
}

pub(super) struct Plan {
    pub(super) cpu: Cpu,
    pub(super) heaps: usize,
    pub(super) modulus: usize,
    /// The tiles in each plane.
    pub(super) tiles: usize,
    pub(super) bands: [Band; BANDS],
    /// By residue, a bit for each lag that is short enough to start and end in one column. An empty
    /// tile on each side lets it be read at any shift.
    pub(super) short_lags: Vec<Option<[[u8; TILE_BYTES]; 3]>>,
}

impl Plan {
    /// Plans heaps `0..heaps` for the ascending moves that `takes` lists.
    pub(super) fn new<I: Iterator<Item = usize>>(
        takes: impl Fn() -> I,
        heaps: usize,
        modulus: usize,
        cpu: Cpu,
    ) -> Result<Self> {
        let lags = || takes().map(|take| (take / modulus, take % modulus));
        let list_of = |lag: usize, residue: usize| {
            let band = SPANS.iter().position(|span| lag >= span * TILE_BITS);
            (band.unwrap_or(BANDS - 1) * modulus + residue) * 8 + lag % 8
        };
        // Counted first: primes are many, and a vector that grows aborts if memory runs out.
        let mut lens = vec![0; BANDS * modulus * 8];
        lags().for_each(|(lag, residue)| lens[list_of(lag, residue)] += 1);
        let lists = lens.into_iter().map(|len| filled(len, 0));
        let mut lists = lists.collect::<Result<Vec<_>, _>>()?;
        lists.iter_mut().for_each(Vec::clear);

        let mut short_lags = vec![None; modulus];
        for (lag, residue) in lags() {
            lists[list_of(lag, residue)].push(lag);
            if lag < TILE_BITS {
                let [_, bits, _] = short_lags[residue].get_or_insert([[0; _]; _]);
                tile::set(bits, lag);
            }
        }
        let mut lists = lists.into_iter();
        let mut next_residue = || {
            let own = lists.by_ref().take(8);
            own.filter(|list| !list.is_empty()).collect()
        };
        let bands = std::array::from_fn(|index| Band {
            index,
            span: SPANS[index],
            lags: (0..modulus).map(|_| next_residue()).collect(),
        });
        Ok(Self {
            cpu,
            heaps,
            modulus,
            tiles: heaps.div_ceil(modulus * TILE_BITS),
            bands,
            short_lags,
        })
    }

    /// The residue of the moves from plane `target` down to plane `source`, and what to add to
    /// their lags: 1 if `source` is the higher plane, as a subtraction borrows.
    pub(super) fn link(&self, source: usize, target: usize) -> (usize, usize) {
        let wrap = usize::from(source > target);
        (target + wrap * self.modulus - source, wrap)
    }

    /// The planes that some move reaches from plane `target`.
    pub(super) fn sources(&self, target: usize) -> impl Iterator<Item = usize> {
        (0..self.modulus).filter(move |&source| {
            let (residue, _) = self.link(source, target);
            self.bands.iter().any(|band| !band.lags[residue].is_empty())
        })
    }

    /// The heaps in one column.
    pub(super) fn heaps_per_column(&self) -> usize {
        self.modulus * TILE_BITS
    }

    /// The tiles of each block, in order.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        let block = |first| first..self.tiles.min(first + BLOCK_TILES);
        (0..self.tiles).step_by(BLOCK_TILES).map(block)
    }
}

/// Those of the ascending `lags` that are under `limit`.
pub(super) fn below(lags: &[usize], limit: usize) -> &[usize] {
    match lags.last() {
        Some(&last) if last < limit => lags,
        _ => &lags[..lags.partition_point(|&lag| lag < limit)],
    }
}

/// Those of the ascending `lags` that are at least `limit`.
pub(super) fn at_least(lags: &[usize], limit: usize) -> &[usize] {
    match lags.first() {
        Some(&first) if first >= limit => lags,
        _ => &lags[lags.partition_point(|&lag| lag < limit)..],
    }
}
