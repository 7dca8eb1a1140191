//! A stretch with no rare heap: one thread guesses a chunk while another checks the chunk before.

use super::check::{Checker, Learnt};
use super::guess::Guesser;
use super::rare::Rare;
use super::reached::FAR;
use super::splits::Takes;
use crate::kernels::cpu::Cpu;
use crate::kernels::tile::TILE_BITS;
use crate::{Error, Resources};

/// The most tiles in a chunk.
const CHUNK_TILES: usize = 32;
const _: () = assert!(CHUNK_TILES * TILE_BITS <= FAR);

pub(super) struct Run {
    guesser: Guesser,
    checker: Checker,
    cpu: Cpu,
    pub start: usize,
    solved: usize,
}

impl Run {
    /// Goes on from `values`, of which `largest` is the largest that was not guessed.
    pub fn new(
        takes: &Takes,
        rare: &Rare,
        values: &[u16],
        largest: u16,
        cpu: Cpu,
        resources: &Resources,
    ) -> Result<Self, Error> {
        Ok(Self {
            guesser: Guesser::new(takes, rare, values, largest, resources)?,
            checker: Checker::new(rare.mask, values, super::bound(largest), resources)?,
            cpu,
            start: values.len(),
            solved: values.len(),
        })
    }

    /// The furthest that a move to a common value reaches back.
    pub fn reach(&self) -> usize {
        self.guesser.reach()
    }

    /// The steps since this was last asked.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.guesser.steps) + std::mem::take(&mut self.checker.steps)
    }

    /// Solves the rest of `values`, a whole number of tiles, and tells how many heaps are now
    /// solved. If that is not all, the run is over. A `parallel` run uses the pool that it is in.
    pub fn extend(
        &mut self,
        takes: &Takes,
        learnt: &mut Learnt,
        values: &mut [u16],
        parallel: bool,
        resources: &Resources,
    ) -> Result<usize, Error> {
        let (from, cpu) = (self.solved, self.cpu);
        let (mut guessed, mut end) = (from, values.len());
        loop {
            // Chunks are small enough to keep both threads busy, and for a young run to end cheaply.
            let heaps = ((guessed - self.start) / 4).min((end - from) / 16);
            let chunk = (heaps / TILE_BITS).clamp(1, CHUNK_TILES) * TILE_BITS;
            let (known, chunk) = values[..end.min(guessed + chunk)].split_at_mut(guessed);
            let wanted = chunk.len();
            let mut guess = || {
                cpu.run(
                    #[inline(always)]
                    || self.guesser.guess(known, chunk),
                )
            };
            let mut check = || {
                cpu.run(
                    #[inline(always)]
                    || {
                        self.checker
                            .check(takes, learnt, known, self.solved, resources)
                    },
                )
            };
            let (made, checked) = if parallel {
                rayon::join(guess, check)
            } else {
                (guess(), check())
            };
            self.solved = checked?;
            if self.solved < guessed || made == 0 {
                return Ok(self.solved);
            }
            guessed += made;
            if made < wanted {
                end = guessed;
            }
        }
    }
}
