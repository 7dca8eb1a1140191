//! The moves, sorted once into the order in which a sieve uses them.
//!
//! Heap `modulus * i + r` is bit `i` of plane `r`. A move `modulus * lag + residue` then joins
//! planes that are `residue` apart, at a distance of `lag` bits, or one more if the planes wrap.

use std::ops::Range;

use crate::Error;
use crate::kernels::cpu::Cpu;
use crate::kernels::tile::{self, TILE_BITS, TILE_BYTES};
use crate::memory::filled;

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
    /// For each residue of the move, ascending runs of lags that agree mod 8.
    pub(super) lags: Vec<Vec<Vec<usize>>>,
}

pub(super) struct Plan {
    pub(super) cpu: Cpu,
    pub(super) heaps: usize,
    pub(super) modulus: usize,
    /// The tiles in each plane.
    pub(super) tiles: usize,
    pub(super) bands: [Band; BANDS],
    /// By residue, the lags that can start and end in one column: the same tile of every plane.
    /// They are a bitmap between two empty tiles.
    pub(super) short_lags: Vec<Option<[[u8; TILE_BYTES]; 3]>>,
}

impl Plan {
    /// Plans heaps `0..heaps` for the ascending moves that `takes` lists.
    pub(super) fn new<I: Iterator<Item = usize>>(
        takes: impl Fn() -> I,
        heaps: usize,
        modulus: usize,
        cpu: Cpu,
    ) -> Result<Self, Error> {
        let lags = || takes().map(|take| (take / modulus, take % modulus));
        let run_of = |lag: usize, residue: usize| {
            let band = SPANS.iter().position(|span| lag >= span * TILE_BITS);
            (band.unwrap_or(BANDS - 1) * modulus + residue) * 8 + lag % 8
        };
        // Counted first, since primes are many and a growing vector could not be refused.
        let mut lens = vec![0; BANDS * modulus * 8];
        lags().for_each(|(lag, residue)| lens[run_of(lag, residue)] += 1);
        let runs = lens.into_iter().map(|len| filled(len, 0));
        let mut runs = runs.collect::<Result<Vec<_>, _>>()?;
        runs.iter_mut().for_each(Vec::clear);

        let mut short_lags = vec![None; modulus];
        for (lag, residue) in lags() {
            runs[run_of(lag, residue)].push(lag);
            if lag < TILE_BITS {
                let [_, bits, _] = short_lags[residue].get_or_insert([[0; _]; _]);
                tile::set(bits, lag);
            }
        }
        let mut runs = runs.into_iter();
        let mut next_residue = || {
            runs.by_ref()
                .take(8)
                .filter(|run| !run.is_empty())
                .collect()
        };
        let bands = std::array::from_fn(|index| Band {
            index,
            span: SPANS[index],
            lags: (0..modulus).map(|_| next_residue()).collect(),
        });
        let tiles = heaps.div_ceil(modulus * TILE_BITS);
        Ok(Self {
            cpu,
            heaps,
            modulus,
            tiles,
            bands,
            short_lags,
        })
    }

    /// The residue of the moves from plane `target` down to plane `source`, and what the wrap
    /// adds to their lags.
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
    pub(super) fn column(&self) -> usize {
        self.modulus * TILE_BITS
    }

    /// The tiles of each block, in order.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.tiles)
            .step_by(BLOCK_TILES)
            .map(|first| first..self.tiles.min(first + BLOCK_TILES))
    }
}

/// The first of the ascending `lags`, those under `limit`.
pub(super) fn below(lags: &[usize], limit: usize) -> &[usize] {
    match lags.last() {
        Some(&last) if last < limit => lags,
        _ => &lags[..lags.partition_point(|&lag| lag < limit)],
    }
}

/// The last of the ascending `lags`, those of at least `limit`.
pub(super) fn at_least(lags: &[usize], limit: usize) -> &[usize] {
    match lags.first() {
        Some(&first) if first >= limit => lags,
        _ => &lags[lags.partition_point(|&lag| lag < limit)..],
    }
}
