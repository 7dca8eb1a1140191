//! Striking heap by heap, ahead of the sieve.
//!
//! A load costs the same however few kept heaps it brings. So the heaps of a sparse plane mark the
//! heaps that can move to them instead, and that plane is not loaded.

use std::cell::Cell;

use laststone_base::Result;
use laststone_base::memory::filled;

use super::plan::{Band, Plan, below};
use crate::tile::{TILE_BITS, TILE_BYTES, Tile};

/// This many marks share one read of each lag.
const GROUP: usize = 4;
/// This many lags are applied to all the marks, while the bytes that they reach are in the cache.
const BATCH: usize = 100;

/// A byte of a plane, and a bit of that byte.
type Mark = (usize, u8);

/// A bit for each heap that is known to have a move to a kept one, a plane after a plane.
pub(super) struct Marks<'a> {
    plan: &'a Plan,
    bits: Vec<u8>,
    marks: Vec<Mark>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(plan: &'a Plan) -> Result<Self> {
        Ok(Self {
            plan,
            // A read of the last tile goes a little past it.
            bits: filled((plan.modulus * plan.tiles + 1) * TILE_BYTES, 0)?,
            marks: Vec::new(),
        })
    }

    /// Marks each heap with a move of `band` to one of the ascending `kept` bits of plane `source`.
    pub(super) fn add(&mut self, source: usize, kept: &[usize], band: &Band) {
        let planes = self.bits.chunks_mut(self.plan.tiles * TILE_BYTES);
        for (target, plane) in (0..self.plan.modulus).zip(planes) {
            let (residue, wrap) = self.plan.link(source, target);
            for lags in &band.lags[residue] {
                // The lags of a list are whole bytes apart, so each heap marks the same bit for all.
                let bits = kept.iter().map(|index| index + wrap + lags[0] % 8);
                self.marks.clear();
                self.marks.extend(bits.map(|bit| (bit / 8, 1 << (bit % 8))));
                scatter(plane, &self.marks, lags);
            }
        }
    }

    /// Clears the marked heaps from `tiles`, which are those of `plane` from tile `first` on.
    #[inline(always)]
    pub(super) fn strike(&self, plane: usize, first: usize, tiles: &mut [Tile]) {
        for (tile, at) in tiles.iter_mut().zip(plane * self.plan.tiles + first..) {
            tile.subtract(&self.bits, at * TILE_BITS);
        }
    }
}

/// Sets each of the ascending `marks`, moved up by the whole bytes of each of `lags`.
fn scatter(plane: &mut [u8], marks: &[Mark], lags: &[usize]) {
    let Some((lowest, _)) = marks.first() else {
        return;
    };
    let plane = Cell::from_mut(plane).as_slice_of_cells();
    let (groups, rest) = marks.as_chunks::<GROUP>();
    for lags in below(lags, 8 * plane.len().saturating_sub(*lowest)).chunks(BATCH) {
        for group in groups {
            let done = set(plane, *group, lags);
            if done < lags.len() {
                let lags = &lags[done..];
                group.iter().for_each(|&mark| _ = set(plane, [mark], lags));
            }
        }
        rest.iter().for_each(|&mark| _ = set(plane, [mark], lags));
    }
}

/// Sets `marks` for each of `lags` until one would fall outside `plane`, and counts the lags done.
/// It is not inlined, since it would then run short of registers.
#[inline(never)]
fn set<const N: usize>(plane: &[Cell<u8>], marks: [Mark; N], lags: &[usize]) -> usize {
    let Some(room) = plane.len().checked_sub(marks[N - 1].0) else {
        return 0;
    };
    let rows = marks.map(|(byte, bit)| (&plane[byte..][..room], bit));
    for (done, lag) in lags.iter().enumerate() {
        if lag / 8 >= room {
            return done;
        }
        for (row, bit) in rows {
            row[lag / 8].update(|byte| byte | bit);
        }
    }
    lags.len()
}
