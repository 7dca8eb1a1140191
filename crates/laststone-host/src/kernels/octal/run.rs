//! A stretch with no rare heap: one thread guesses a chunk while another checks the chunk before.

use super::check::{Checker, Learnt};
use super::guess::Guesser;
use super::rare::Rare;
use super::splits::Takes;
use crate::kernels::cpu::Cpu;
use crate::kernels::tile::TILE_BITS;
use crate::{Error, Resources};

/// The most tiles in a chunk.
const CHUNK_TILES: usize = 32;

pub(super) struct Run {
    guesser: Guesser,
    checker: Checker,
    pub start: usize,
}

/// What [`Run::extend`] did.
pub(super) struct Extended {
    /// The heaps that are now solved. If it is fewer than were asked for, the run is over.
    pub solved: usize,
    pub steps: u64,
}

impl Run {
    pub fn new(
        takes: &Takes,
        rare: &Rare,
        values: &[u16],
        largest: u16,
        resources: &Resources,
    ) -> Result<Self, Error> {
        Ok(Self {
            guesser: Guesser::new(takes, rare, values, largest, resources)?,
            checker: Checker::new(rare.mask, values, super::bound(largest), resources)?,
            start: values.len(),
        })
    }

    /// The furthest that a move to a common value reaches back.
    pub fn reach(&self) -> usize {
        self.guesser.reach()
    }

    /// Solves `values` from heap `solved` on, a whole number of tiles.
    pub fn extend(
        &mut self,
        takes: &Takes,
        learnt: &mut Learnt,
        values: &mut [u16],
        mut solved: usize,
        (cpu, parallel): (Cpu, bool),
        resources: &Resources,
    ) -> Result<Extended, Error> {
        let (from, mut guessed, mut stuck) = (solved, solved, false);
        loop {
            // Chunks are small enough to keep both threads busy, and for a young run to end cheaply.
            let heaps = ((guessed - self.start) / 4).min((values.len() - from) / 16);
            let tiles = (heaps / TILE_BITS).clamp(1, CHUNK_TILES);
            let (known, unknown) = values.split_at_mut(guessed);
            let wanted = if stuck {
                0
            } else {
                unknown.len().min(tiles * TILE_BITS)
            };
            let guess = || {
                cpu.run(
                    #[inline(always)]
                    || self.guesser.guess(&mut unknown[..wanted]),
                )
            };
            let check = || {
                cpu.run(
                    #[inline(always)]
                    || self.checker.check(takes, learnt, known, solved, resources),
                )
            };
            let (made, checked) = join(parallel, guess, check);
            solved = checked?;
            if solved < guessed || made == 0 {
                let guessing = (guessed + made - from) as u64 * self.guesser.steps_per_heap;
                let steps = guessing + std::mem::take(&mut self.checker.steps);
                return Ok(Extended { solved, steps });
            }
            guessed += made;
            stuck |= made < wanted;
        }
    }
}

fn join<A: Send, B: Send>(
    parallel: bool,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if parallel {
        rayon::join(a, b)
    } else {
        (a(), b())
    }
}
