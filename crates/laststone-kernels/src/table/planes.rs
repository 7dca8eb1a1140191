//! The heaps that a pass has kept so far, in a bit plane for each residue class.
//!
//! Losing heaps crowd into a few classes. With a plane for each class, one load from a crowded plane
//! strikes many heaps, and a nearly empty plane is a short list that needs no loads.

use std::ops::Range;

use laststone_base::Result;
use laststone_base::memory::filled;

use super::plan::{BANDS, BLOCK_TILES, Band, Plan, at_least, below};
use crate::tile::{self, TILE_BITS, TILE_BYTES, Tile};

/// Empty tiles before each plane, for the loads that straddle either end of one.
const MARGIN: usize = 2;

/// A plane is kept as a list too while it has at most one heap for this many tiles.
const TILES_PER_LISTED: usize = 8;

/// A plane with at most one kept heap in this many is quicker to mark from than to load.
const HEAPS_PER_MARKED: usize = 350;

/// After this many lags, a tile is checked, and skipped if it has no heap left.
const BATCH: usize = 64;

/// The heaps that one plane has kept.
#[derive(Clone, Default)]
struct Kept {
    count: usize,
    /// Their bits, ascending. The list stops growing once the plane is no longer nearly empty.
    listed: Vec<usize>,
    /// For each band, the bit from which the heaps strike through marks, and need no load.
    marked_from: [Option<usize>; BANDS],
}

pub(super) struct Planes<'a> {
    plan: &'a Plan,
    bits: Vec<u8>,
    kept: Vec<Kept>,
    /// For each plane, those that it has moves to: fullest first as of the last [`Self::sort_sources`].
    sources: Vec<Vec<usize>>,
}

impl<'a> Planes<'a> {
    pub(super) fn new(plan: &'a Plan) -> Result<Self> {
        let tiles = plan.modulus * (MARGIN + plan.tiles) + MARGIN;
        Ok(Self {
            plan,
            bits: filled(tiles * TILE_BYTES, 0)?,
            kept: vec![Kept::default(); plan.modulus],
            sources: Vec::from_iter((0..plan.modulus).map(|it| plan.sources(it).collect())),
        })
    }

    /// Where `plane` starts in `bits`, in tiles.
    fn origin(&self, plane: usize) -> usize {
        plane * (MARGIN + self.plan.tiles) + MARGIN
    }

    /// Adds a heap, which must be above all the others.
    pub(super) fn insert(&mut self, plane: usize, index: usize) {
        let bit = self.origin(plane) * TILE_BITS + index;
        tile::set(&mut self.bits, bit);
        let kept = &mut self.kept[plane];
        if kept.count <= self.plan.tiles / TILES_PER_LISTED {
            kept.listed.push(index);
        }
        kept.count += 1;
    }

    /// Puts the fullest planes first, since they empty a tile soonest.
    pub(super) fn sort_sources(&mut self) {
        for sources in &mut self.sources {
            sources.sort_by_key(|&plane| std::cmp::Reverse(self.kept[plane].count));
        }
    }

    /// Clears each heap that has a move of `band` to a kept heap. `tiles` are those of plane
    /// `target` from tile `first` on.
    #[inline(always)]
    pub(super) fn strike(&self, target: usize, first: usize, tiles: &mut [Tile], band: &Band) {
        const { assert!(BLOCK_TILES <= 64) };
        let mut alive = 0u64;
        for (i, tile) in tiles.iter().enumerate() {
            alive |= u64::from(!tile.is_empty()) << i;
        }
        for &source in &self.sources[target] {
            if alive == 0 {
                return;
            }
            let kept @ Kept { count, listed, .. } = &self.kept[source];
            let end = kept.marked_from[band.index].unwrap_or(usize::MAX);
            let Some(&lowest) = listed.first().filter(|&&lowest| lowest < end) else {
                continue;
            };
            let (residue, wrap) = self.plan.link(source, target);
            if listed.len() == *count {
                for lags in &band.lags[residue] {
                    strike_from_list(tiles, first * TILE_BITS, listed, wrap, lags);
                }
                continue;
            }
            // Longer lags pass below every heap of the source, and shorter ones meet only marked heaps.
            let reaching = |lags, tiles: Range<usize>| {
                let lags = below(lags, (tiles.end * TILE_BITS).saturating_sub(lowest));
                at_least(lags, (tiles.start * TILE_BITS).saturating_sub(end))
            };
            let all = first..first + tiles.len();
            let lists = band.lags[residue]
                .iter()
                .map(|lags| reaching(lags, all.clone()));
            for batch in lists.flat_map(|lags| lags.chunks(BATCH)) {
                for i in tile::ones(alive) {
                    let batch = reaching(batch, first + i..first + i + 1);
                    if !batch.is_empty() {
                        let at = (self.origin(source) + first + i) * TILE_BITS - wrap;
                        tiles[i].strike(&self.bits, at, batch);
                        alive ^= u64::from(tiles[i].is_empty()) << i;
                    }
                }
            }
        }
    }

    /// The kept heaps of `plane` in the settled `tiles`, if it has been sparse so far. The caller
    /// must mark what moves to them by `band`, since [`Self::strike`] then leaves them out.
    pub(super) fn take_for_marking(
        &mut self,
        plane: usize,
        tiles: Range<usize>,
        band: &Band,
    ) -> Vec<usize> {
        let firsts = self.kept.iter().filter_map(|other| other.listed.first());
        let heaps_so_far = firsts.min().map_or(0, |it| tiles.end * TILE_BITS - it);
        let (origin, mut taken) = (self.origin(plane), Vec::new());
        let kept = &mut self.kept[plane];
        if kept.count > heaps_so_far / HEAPS_PER_MARKED {
            kept.marked_from[band.index] = None;
            return taken;
        }
        kept.marked_from[band.index].get_or_insert(tiles.start * TILE_BITS);
        for at in tiles {
            let tile = Tile::from_bytes(&self.bits.as_chunks().0[origin + at]);
            tile.for_each(|bit| taken.push(at * TILE_BITS + bit));
        }
        taken
    }

    /// Interleaves the planes into one bit a heap, in place: a copy would double the memory.
    pub(super) fn into_table(mut self) -> Vec<u8> {
        let (modulus, width) = (self.plan.modulus, MARGIN + self.plan.tiles);
        let (tiles, _) = self.bits.as_chunks_mut::<TILE_BYTES>();
        transpose(&mut tiles[..modulus * width], modulus, width);
        for column in 0..self.plan.tiles {
            let (done, rest) = tiles.split_at_mut((MARGIN + column) * modulus);
            let table = done[column * modulus..][..modulus].as_flattened_mut();
            table.fill(0);
            for (plane, tile) in rest[..modulus].iter().enumerate() {
                Tile::from_bytes(tile).for_each(|index| tile::set(table, index * modulus + plane));
            }
        }
        self.bits
    }
}

/// Clears bit `source + wrap + lag - start` of `tiles` for every source and lag that lands there.
fn strike_from_list(
    tiles: &mut [Tile],
    start: usize,
    sources: &[usize],
    wrap: usize,
    lags: &[usize],
) {
    let end = start + tiles.len() * TILE_BITS;
    for source in sources.iter().rev().map(|source| source + wrap) {
        let lags = at_least(lags, start.saturating_sub(source));
        if lags.is_empty() {
            break;
        }
        for lag in lags.iter().take_while(|&lag| source + lag < end) {
            tile::clear(tiles, source + lag - start);
        }
    }
}

/// Transposes a matrix of `rows` by `columns` in place, by following each cycle of the permutation.
fn transpose<T>(cells: &mut [T], rows: usize, columns: usize) {
    let mut placed = vec![false; cells.len()];
    for start in 0..cells.len() {
        let mut from = start;
        while !placed[start] {
            from = from % columns * rows + from / columns;
            cells.swap(start, from);
            placed[from] = true;
        }
    }
}
