//! The one step that goes heap by heap: moves that start and end in the same column.
//!
//! Few candidates get this far, and in few planes. Each kept heap clears the heaps above it a tile
//! at a time, by subtracting a bitmap of the moves, shifted by the heap.

use super::plan::Plan;
use crate::tile::{TILE_BITS, Tile};

/// The moves from one plane's candidates down to another's.
struct Link<'a> {
    target: usize,
    lags: &'a [u8],
    /// The bit of `lags` that lines up with the target's first heap, for the source's first heap.
    at: usize,
}

pub(super) struct Column<'a> {
    plan: &'a Plan,
    tiles: Vec<Tile>,
    /// The planes that have a candidate.
    planes: Vec<usize>,
    /// For each of those as the source, its links with the others.
    links: Vec<Vec<Link<'a>>>,
    /// Each candidate as `index << 16 | plane`, so that they sort as their heaps do.
    queue: Vec<u32>,
}

impl<'a> Column<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            tiles: vec![Tile::FULL; plan.modulus],
            planes: Vec::new(),
            links: (0..plan.modulus).map(|_| Vec::new()).collect(),
            queue: Vec::new(),
        }
    }

    /// Takes a tile of candidates from each plane. Calls `keep(plane, index)`, lowest heap first,
    /// for each that has no move to a kept one.
    #[inline(always)]
    pub(super) fn settle<'t>(
        &mut self,
        tiles: impl Iterator<Item = &'t Tile>,
        mut keep: impl FnMut(usize, usize),
    ) {
        self.planes.clear();
        self.queue.clear();
        for (plane, tile) in tiles.enumerate() {
            if !tile.is_empty() {
                tile.for_each(|index| self.queue.push((index << 16 | plane) as u32));
                self.tiles[plane] = *tile;
                self.planes.push(plane);
            }
        }
        self.queue.sort_unstable();
        self.link_planes();
        for &candidate in &self.queue {
            let (index, plane) = (candidate as usize >> 16, candidate as usize & 0xffff);
            if self.tiles[plane].contains(index) {
                for link in &self.links[plane] {
                    self.tiles[link.target].subtract(link.lags, link.at - index);
                }
                keep(plane, index);
            }
        }
    }

    fn link_planes(&mut self) {
        for &source in &self.planes {
            self.links[source].clear();
            self.links[source].extend(self.planes.iter().filter_map(|&target| {
                let (residue, wrap) = self.plan.link(source, target);
                let lags = self.plan.short_lags[residue].as_ref()?.as_flattened();
                let at = TILE_BITS - wrap;
                Some(Link { target, lags, at })
            }));
        }
    }
}
