//! Checks guesses: each rare value below a heap's guess needs a witness, a move that reaches it.
//!
//! The latest heaps are kept in a bit plane for each value. One smaller part then witnesses a value
//! for all those heaps of a tile whose larger part is in one plane, which is one load. The parts that
//! are worth loading are learnt from the heaps that the known ones miss. Each value has its own
//! witnesses, so threads share out the values.

use laststone_base::memory::Buffer;
use laststone_base::{Cpu, Resources, Result};
use rayon::prelude::*;

use super::history::History;
use super::rare::Mask;
use super::splits::TakesByKind;
use super::witnesses::{self, Witness, Witnesses};
use crate::tile::{self, TILE_BITS, TILE_BYTES, Tile};

/// The heaps that the planes keep, for each value that there could be.
pub(super) const DEPTH_PER_VALUE: usize = 256;

/// The tiles that are put in the planes, and then checked, together.
const BATCH_TILES: usize = 8;

/// So few heaps of a tile try the other witnesses one by one, which is quicker than for the whole tile.
const FEW_HEAPS: u32 = 3;

/// Every share passes over all the planes, so it must have enough values to be worth that.
const VALUES_PER_SHARE: usize = 32;

/// What checks have learnt, which outlives a run.
#[derive(Default)]
pub(super) struct Learnt {
    witnesses: Vec<Witnesses>,
    /// The furthest that any witness has reached back, learnt or not.
    pub reach: usize,
}

pub(super) struct Checker {
    mask: Mask,
    planes: History<u8>,
    depth: usize,
    /// How often each value came just before the start.
    frequency: Buffer<u32>,
    cpu: Cpu,
}

/// The values that one thread checks.
struct Share<'a> {
    /// For each value, its witnesses, if it is of this share and has not failed.
    witnesses: Vec<Option<&'a mut Witnesses>>,
    /// The first heap that lacks a witness.
    end: usize,
    reach: usize,
}

impl Learnt {
    fn shares(&mut self, count: usize, end: usize) -> Vec<Share<'_>> {
        let share = |_| Share {
            witnesses: Vec::from_iter(self.witnesses.iter().map(|_| None)),
            end,
            reach: 0,
        };
        let mut shares = Vec::from_iter((0..count).map(share));
        for (value, witnesses) in self.witnesses.iter_mut().enumerate() {
            // Of two neighbours often only one is rare.
            shares[value / 2 % count].witnesses[value] = Some(witnesses);
        }
        shares
    }
}

impl Checker {
    /// Goes on from `values`. They and all guesses are below `bound`.
    pub fn new(
        takes: &TakesByKind,
        mask: Mask,
        values: &[u16],
        bound: usize,
        cpu: Cpu,
        resources: &Resources,
    ) -> Result<Self> {
        // Less than half way, so that a witness's two parts always differ.
        let depth = (DEPTH_PER_VALUE * bound).min(values.len() / 2 - 1);
        let depth = depth.min(takes.deepest);
        let latest = &values[values.len() - depth..];
        let mut frequency = resources.buffer(bound as u64, 0)?;
        for &value in latest {
            frequency[usize::from(value)] += 1;
        }
        let ahead = BATCH_TILES * TILE_BYTES + 64;
        let mut planes = History::new(bound, depth.div_ceil(8), ahead, resources)?;
        let first = planes.at * 8 - depth;
        record(&mut planes, first, latest);
        Ok(Self {
            mask,
            planes,
            depth,
            frequency,
            cpu,
        })
    }

    /// Checks `values` from heap `from` on, whole tiles but for the very last, and tells how many
    /// heaps are now right. The heap after them, if it was guessed, is rare. More than one of
    /// `threads` are taken from the pool that this is called in.
    pub fn check(
        &mut self,
        takes: &TakesByKind,
        learnt: &mut Learnt,
        (values, from): (&[u16], usize),
        threads: usize,
        resources: &Resources,
    ) -> Result<usize> {
        let bound = self.frequency.len();
        while learnt.witnesses.len() < bound {
            learnt.witnesses.push(Witnesses::new(resources)?);
        }
        for start in (from..values.len()).step_by(BATCH_TILES * TILE_BITS) {
            let values = &values[..values.len().min(start + BATCH_TILES * TILE_BITS)];
            let at = self.planes.at * 8;
            record(&mut self.planes, at, &values[start..]);
            let mut shares = learnt.shares(threads.min(bound / VALUES_PER_SHARE), values.len());
            let check = |share: &mut Share| {
                self.cpu.run(
                    #[inline(always)]
                    || self.check_share(share, takes, values, start, resources),
                )
            };
            match &mut shares[..] {
                [only] => check(only)?,
                shares => shares.par_iter_mut().try_for_each(check)?,
            }
            let end = shares.iter().fold(usize::MAX, |end, it| it.end.min(end));
            let reach = shares.iter().fold(0, |reach, it| it.reach.max(reach));
            learnt.reach = learnt.reach.max(reach);
            if end < values.len() {
                return Ok(end);
            }
            let tiles = (end - start).div_ceil(TILE_BITS);
            self.planes.advance(tiles * TILE_BYTES);
        }
        Ok(values.len())
    }

    /// Each value goes on until it fails itself, so what is learnt does not depend on the shares.
    #[inline(always)]
    fn check_share(
        &self,
        share: &mut Share,
        takes: &TakesByKind,
        values: &[u16],
        from: usize,
        resources: &Resources,
    ) -> Result<()> {
        let (planes, stride) = (&*self.planes.cells, self.planes.stride * 8);
        // `strike` counts back from one place. From a plane after the last, it can reach any plane.
        let past = self.frequency.len() * stride;
        let lag =
            |witness: &Witness| past - usize::from(witness.larger) * stride + witness.back as usize;
        for start in (from..values.len()).step_by(TILE_BITS) {
            let at = self.planes.at * 8 + (start - from);
            let mut above = Tile::first(TILE_BITS.min(values.len() - start));
            for (value, slot) in (0..=u16::MAX).zip(&mut share.witnesses) {
                above.subtract(planes, usize::from(value) * stride + at);
                if above.is_empty() {
                    break;
                }
                let Some(witnesses) = slot else { continue };
                let mut open = above
                    .of_parities([start, start + 1].map(|heap| !self.mask.is_common(heap, value)));
                let mut groups = witnesses.groups();
                while open.count() > FEW_HEAPS
                    && let Some(group) = groups.next()
                {
                    open.strike_each(planes, past + at, group, lag);
                }
                if open.is_empty() {
                    continue;
                }
                open.clone().for_each(
                    #[inline(always)]
                    |lane| {
                        let holds =
                            |it: &Witness| values[start + lane - it.back as usize] == it.larger;
                        if groups.clone().any(|group| group.iter().any(holds)) {
                            tile::clear(std::slice::from_mut(&mut open), lane);
                        }
                    },
                );
                drop(groups);
                while let Some(lane) = open.lowest() {
                    let heap = start + lane;
                    let worth = |back: usize| self.frequency[usize::from(values[heap - back])];
                    let Some(back) =
                        witnesses::search(takes, &values[..heap], value, self.depth, worth)
                    else {
                        (share.end, *slot) = (share.end.min(heap), None);
                        break;
                    };
                    share.reach = share.reach.max(back);
                    if back <= self.depth {
                        let (back, larger) = (back as u32, values[heap - back]);
                        let witness = Witness { back, larger };
                        witnesses.add(witness, resources)?;
                        open.subtract(planes, past + at - lag(&witness));
                    }
                    tile::clear(std::slice::from_mut(&mut open), lane);
                }
            }
        }
        Ok(())
    }
}

/// Sets the bits of `values` in their planes, from bit `first` on.
fn record(planes: &mut History<u8>, first: usize, values: &[u16]) {
    let (stride, cells) = (planes.stride * 8, &mut *planes.cells);
    for (bit, &value) in (first..).zip(values) {
        tile::set(cells, usize::from(value) * stride + bit);
    }
}
