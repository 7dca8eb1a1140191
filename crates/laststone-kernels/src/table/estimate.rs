//! What is expected of each set of moves: the best number of planes, and the cost.
//!
//! These figures were measured. They pick a layout, refuse work past a limit and drive the progress
//! bar. No answer depends on them.

use laststone::Moves;

use super::few;
use super::plan::BLOCK_TILES;
use crate::tile::TILE_BYTES;

pub(super) struct Estimate<'a> {
    moves: Moves<'a>,
    last: u64,
    /// The number of planes.
    pub(super) modulus: usize,
    passes: f64,
    /// The bytes for each heap that are held once, however many passes run.
    shared_bytes: f64,
}

impl<'a> Estimate<'a> {
    pub(super) fn outcomes(moves: Moves<'a>, last: u64) -> Self {
        let modulus = match moves {
            Moves::Squares if last > 20_000_000 => 65,
            Moves::Squares if last > 2_000_000 => 5,
            Moves::Triangular if last > 10_000_000 => 15,
            Moves::Primes => 2,
            _ => 1,
        };
        Self {
            moves,
            last,
            modulus,
            passes: 1.0,
            shared_bytes: 0.0,
        }
    }

    pub(super) fn nimbers(moves: Moves<'a>, last: u64) -> Self {
        let heaps = last as f64;
        let values = match moves {
            _ if move_count(moves, last) <= few::MOST_MOVES as f64 => 1.0,
            Moves::Squares => heaps.powf(0.35),
            Moves::Triangular => 1.5 * heaps.powf(0.35),
            Moves::Cubes => heaps.powf(0.25),
            Moves::Primes => 12.0,
            _ => move_count(moves, last),
        };
        let modulus = match moves {
            Moves::Squares if last > 3_000_000 => 5,
            Moves::Primes if last > 1_000_000 => 30,
            Moves::Primes => 2,
            _ => 1,
        };
        Self {
            moves,
            last,
            modulus,
            passes: values + 1.0,
            shared_bytes: 2.125,
        }
    }

    /// Whether nim-values take a single sweep.
    pub(super) fn has_few_moves(&self) -> bool {
        move_count(self.moves, self.last) <= few::MOST_MOVES as f64
    }

    /// The steps in which one pass gets to `heap`.
    pub(super) fn pass_steps(&self, heap: u64) -> f64 {
        let (per_heap, per_move) = match self.moves {
            Moves::Primes => (8.0, 0.0),
            Moves::Squares if self.modulus == 65 => (1.0, 0.0002),
            Moves::Squares | Moves::Triangular => (0.5, 0.001),
            _ => (5.0, 0.001),
        };
        heap as f64 * (per_heap + per_move * move_count(self.moves, heap))
    }

    pub(super) fn steps(&self) -> u64 {
        (self.passes * self.pass_steps(self.last)) as u64
    }

    /// The peak memory with this many passes under way.
    pub(super) fn bytes(&self, passes: usize) -> u64 {
        let heaps = self.last as f64;
        let lags = 8.0 * move_count(self.moves, self.last);
        // Lists of sparse planes add a little to the bits; a block is held twice, beside margins.
        let block = (heaps / 8.0).min((self.modulus * BLOCK_TILES * TILE_BYTES) as f64);
        let pass = heaps / 8.0 * 1.02 + 2.0 * block + 2048.0 * self.modulus as f64;
        (lags + self.shared_bytes * heaps + passes as f64 * pass) as u64
    }

    /// The peak if each pass has marks too; `None` if marks would not make it quicker.
    pub(super) fn bytes_with_marks(&self, passes: usize) -> Option<u64> {
        let marks = self.last / 8 + ((self.modulus + 1) * TILE_BYTES) as u64;
        let gains = self.moves == Moves::Squares && self.modulus > 1;
        gains.then(|| self.bytes(passes) + passes as u64 * marks)
    }
}

/// A close upper bound on the number of moves of at most `last` stones.
pub(super) fn move_count(moves: Moves, last: u64) -> f64 {
    let n = last as f64 + 2.0;
    match moves {
        Moves::Squares => n.sqrt(),
        Moves::Cubes => n.cbrt(),
        Moves::Triangular => (2.0 * n).sqrt(),
        // Rosser and Schoenfeld's bound.
        Moves::Primes => 1.26 * n / n.ln(),
        _ => moves.up_to(last).count() as f64,
    }
}
