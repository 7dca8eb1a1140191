//! Checks guesses: each rare value below a heap's guess needs a witness, a move that reaches it.
//!
//! The latest heaps are kept in a bit plane for each value. One smaller part then witnesses a value
//! for all those heaps of a tile whose larger part is in one plane, which is one load. The parts that
//! are worth loading are learnt from the heaps that the known ones miss.

use super::history::History;
use super::rare::Mask;
use super::splits::Takes;
use super::witnesses::{self, GROUP, Witness, Witnesses};
use crate::kernels::tile::{self, TILE_BITS, TILE_BYTES, Tile};
use crate::memory::Buffer;
use crate::{Error, Resources};

/// The heaps that the planes keep, for each value that there could be.
const DEPTH_PER_VALUE: usize = 256;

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
    pub steps: u64,
}

impl Checker {
    /// Goes on from `values`. They and all guesses are below `bound`.
    pub fn new(
        mask: Mask,
        values: &[u16],
        bound: usize,
        resources: &Resources,
    ) -> Result<Self, Error> {
        // Less than half way, so that a witness's two parts always differ.
        let depth = (DEPTH_PER_VALUE * bound).min(values.len() / 2 - 1);
        let latest = &values[values.len() - depth..];
        let mut frequency = resources.buffer(bound as u64, 0)?;
        latest
            .iter()
            .for_each(|&value| frequency[usize::from(value)] += 1);
        let mut planes = History::new(bound, depth.div_ceil(8), resources)?;
        let first = planes.at * 8 - depth;
        record(&mut planes, first, latest);
        Ok(Self {
            mask,
            planes,
            depth,
            frequency,
            steps: 2 * depth as u64,
        })
    }

    /// Checks `values` from heap `from` on, whole tiles but for the very last, and tells how many
    /// heaps are now right. The heap after them, if it was guessed, is rare.
    #[inline(always)]
    pub fn check(
        &mut self,
        takes: &Takes,
        learnt: &mut Learnt,
        values: &[u16],
        from: usize,
        resources: &Resources,
    ) -> Result<usize, Error> {
        while learnt.witnesses.len() < self.frequency.len() {
            learnt.witnesses.push(Witnesses::new(resources)?);
        }
        let mut end = values.len();
        for start in (from..end).step_by(TILE_BITS) {
            let Some(guesses) = values.get(start..end.min(start + TILE_BITS)) else {
                break;
            };
            let (at, stride) = (self.planes.at * 8, self.planes.stride * 8);
            record(&mut self.planes, at, guesses);
            self.steps += guesses.len() as u64;
            let mut above = Tile::first(guesses.len());
            let (planes, past) = (&*self.planes.cells, self.frequency.len() * stride);
            // How many bits a witness's larger parts lie before the tile in a plane past the last.
            let lag = |witness: &Witness| {
                past - usize::from(witness.larger) * stride + witness.back as usize
            };
            for (value, witnesses) in (0..=u16::MAX).zip(&mut learnt.witnesses) {
                above.subtract(planes, usize::from(value) * stride + at);
                if above.is_empty() {
                    break;
                }
                let mut open = above
                    .of_parities([start, start + 1].map(|heap| !self.mask.is_common(heap, value)));
                for group in witnesses.groups() {
                    if open.is_empty() {
                        break;
                    }
                    let mut lags = [0; GROUP];
                    lags.iter_mut()
                        .zip(group)
                        .for_each(|(slot, witness)| *slot = lag(witness));
                    open.strike(planes, past + at, &lags[..group.len()]);
                    self.steps += 5 + 2 * group.len() as u64;
                }
                while let Some(lane) = open.lowest().filter(|lane| start + lane < end) {
                    let heap = start + lane;
                    let worth = |back: usize| self.frequency[usize::from(values[heap - back])];
                    let Some(back) =
                        witnesses::search(takes, &values[..heap], value, self.depth, worth)
                    else {
                        (end, self.steps) = (heap, self.steps + heap as u64 / 32);
                        break;
                    };
                    learnt.reach = learnt.reach.max(back);
                    self.steps += 200 + back as u64 / 16;
                    if back <= self.depth {
                        let witness = Witness {
                            back: back as u32,
                            larger: values[heap - back],
                        };
                        witnesses.add(witness, resources)?;
                        open.subtract(planes, past + at - lag(&witness));
                    }
                    tile::clear(std::slice::from_mut(&mut open), lane);
                }
            }
            self.planes.advance(TILE_BYTES);
        }
        Ok(end)
    }
}

/// Sets the bits of `values` in their planes, from bit `first` on.
#[inline(always)]
fn record(planes: &mut History<u8>, first: usize, values: &[u16]) {
    let (stride, cells) = (planes.stride * 8, &mut *planes.cells);
    for (bit, &value) in (first..).zip(values) {
        tile::set(cells, usize::from(value) * stride + bit);
    }
}
