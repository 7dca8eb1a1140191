//! One pass of the sieve: the open heaps with no move to an earlier heap that the pass has kept.
//!
//! The longest moves are applied first, to a whole block, so that its tiles share their loads and
//! each plane can have a thread. Shorter moves are applied to ever smaller parts of it, down to a
//! column, whose few remaining candidates are settled one at a time.

use std::ops::Range;

use laststone_base::Result;
use rayon::prelude::*;

use super::column::Column;
use super::marks::Marks;
use super::plan::{BLOCK_TILES, Band, Plan};
use super::planes::Planes;
use crate::tile::{TILE_BITS, Tile};

pub(super) struct Pass<'a> {
    plan: &'a Plan,
    planes: Planes<'a>,
    /// The heaps of the block that may yet be kept, a plane after a plane.
    candidates: Vec<Tile>,
    marks: Option<Marks<'a>>,
    column: Column<'a>,
    parallel: bool,
}

impl<'a> Pass<'a> {
    /// A `parallel` pass shares its work with the thread pool that it runs in. Marks double its
    /// memory, and speed up one whose planes are sparse, but not nearly empty.
    pub(super) fn new(plan: &'a Plan, parallel: bool, has_marks: bool) -> Result<Self> {
        Ok(Self {
            plan,
            planes: Planes::new(plan)?,
            candidates: Vec::new(),
            marks: has_marks.then(|| Marks::new(plan)).transpose()?,
            column: Column::new(plan),
            parallel,
        })
    }

    /// Sieves the next block, whose `open` heaps are given a plane after a plane (`None` opens all),
    /// and calls `keep(plane, index)` for each heap that it keeps.
    pub(super) fn sieve(
        &mut self,
        block: Range<usize>,
        open: Option<&[Tile]>,
        keep: &mut impl FnMut(usize, usize),
    ) {
        self.candidates.clear();
        self.candidates.extend(open.unwrap_or_default());
        let tiles = block.len() * self.plan.modulus;
        self.candidates.resize(tiles, Tile::FULL);
        self.planes.sort_sources();
        self.descend(block, &self.plan.bands, keep);
    }

    /// Finishes `tiles`, to which all moves longer than those of `bands` have been applied.
    fn descend(
        &mut self,
        tiles: Range<usize>,
        bands: &[Band],
        keep: &mut impl FnMut(usize, usize),
    ) {
        let width = self.candidates.len() / self.plan.modulus;
        let Some((band, shorter)) = bands.split_first() else {
            let first = tiles.start % BLOCK_TILES;
            let column = self.candidates[first..].iter().step_by(width);
            let keep = |plane, index| {
                let index = tiles.start * TILE_BITS + index;
                self.planes.insert(plane, index);
                keep(plane, index);
            };
            return self.plan.cpu.run(
                #[inline(always)]
                || self.column.settle(column, keep),
            );
        };
        for first in tiles.clone().step_by(band.span) {
            let part = first..tiles.end.min(first + band.span);
            // A single column has too few heaps to be worth marking, or waking a thread for.
            let is_wide = band.span > 1;
            let strike = |(plane, candidates): (usize, &mut [Tile])| {
                let tiles = &mut candidates[first % BLOCK_TILES..][..part.len()];
                self.plan.cpu.run(
                    #[inline(always)]
                    || {
                        if is_wide && let Some(marks) = &self.marks {
                            marks.strike(plane, first, tiles);
                        }
                        self.planes.strike(plane, first, tiles, band);
                    },
                );
            };
            if is_wide && self.parallel {
                let planes = self.candidates.par_chunks_mut(width).with_max_len(1);
                planes.enumerate().for_each(strike);
            } else {
                let planes = self.candidates.chunks_mut(width);
                planes.enumerate().for_each(strike);
            }
            self.descend(part.clone(), shorter, keep);
            if is_wide && let Some(marks) = &mut self.marks {
                for plane in 0..self.plan.modulus {
                    let kept = self.planes.take_for_marking(plane, part.clone(), band);
                    marks.add(plane, &kept, band);
                }
            }
        }
    }

    pub(super) fn into_table(self) -> Vec<u8> {
        self.planes.into_table()
    }
}
