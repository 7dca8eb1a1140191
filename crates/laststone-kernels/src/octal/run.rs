//! A stretch with no rare heap: one thread guesses a chunk while the others check the chunk before.

use laststone_base::{Cpu, Resources, Result};

use super::check::{Checker, Learnt};
use super::guess::{self, Guesser};
use super::rare::Rare;
use super::reached::FAR;
use super::splits::TakesByKind;
use crate::tile::TILE_BITS;

/// The most tiles in a chunk.
const CHUNK_TILES: usize = 32;
const _: () = assert!(CHUNK_TILES * TILE_BITS <= FAR);

pub(super) struct GuessedRun {
    guesser: Guesser,
    checker: Checker,
    /// The heaps before the run, forgotten or not, and those that it has solved.
    before: u64,
    age: u64,
}

/// The steps that a heap of a run counts as. They do not depend on the witnesses, which a checkpoint
/// does not keep, so that a budget ends at the same heap after any break.
pub(super) fn steps_per_heap(rare: &Rare, largest: u16) -> u64 {
    (5 + guess::pages(rare.mask, largest) * (3 + rare.heaps.len() / 32)) as u64
}

impl GuessedRun {
    /// Goes on from `values`, of which `largest` is the largest that was not guessed.
    pub fn new(
        takes: &TakesByKind,
        rare: &Rare,
        (values, forgotten): (&[u16], u64),
        largest: u16,
        cpu: Cpu,
        resources: &Resources,
    ) -> Result<Self> {
        let bound = super::bound(largest);
        Ok(Self {
            guesser: Guesser::new(takes, rare, values, largest, cpu, resources)?,
            checker: Checker::new(takes, rare.mask, values, bound, cpu, resources)?,
            before: values.len() as u64 + forgotten,
            age: 0,
        })
    }

    /// A run is tuned to the values at its start, so it is renewed as they drift.
    pub fn is_stale(&self) -> bool {
        self.age / 3 >= self.before
    }

    /// Solves `values` from heap `from` on, a whole number of tiles, and tells how many heaps are now
    /// solved. If that is not all, the run is over. More than one of `threads` are taken from the pool
    /// that this is called in.
    pub fn extend(
        &mut self,
        takes: &TakesByKind,
        learnt: &mut Learnt,
        (values, from): (&mut [u16], usize),
        threads: usize,
        resources: &Resources,
    ) -> Result<usize> {
        let (mut solved, mut guessed, mut end) = (from, from, values.len());
        loop {
            // Chunks are small enough to keep the threads busy, and for a young run to end cheaply.
            let heaps = (self.age / 4).min((end - from) as u64 / 16) as usize;
            let chunk = (heaps / TILE_BITS).clamp(1, CHUNK_TILES) * TILE_BITS;
            let (known, chunk) = values[..end.min(guessed + chunk)].split_at_mut(guessed);
            let wanted = chunk.len();
            let mut guess = || self.guesser.guess(known, chunk, threads);
            let mut check = || {
                self.checker
                    .check(takes, learnt, (known, solved), threads, resources)
            };
            let (made, checked) = match threads {
                1 => (guess(), check()),
                _ => rayon::join(guess, check),
            };
            solved = checked?;
            if solved < guessed || made == 0 {
                return Ok(solved);
            }
            guessed += made;
            self.age += made as u64;
            if made < wanted {
                end = guessed;
            }
        }
    }
}
