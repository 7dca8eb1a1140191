//! The rolling window: only the last max(S) outcomes decide the next.
//!
//! With moves of up to 64 they fit one word, and a heap costs a mask and a shift. Wider sets run
//! the forward sieve in a ring, so that only losing heaps pay for the size of the set.

use super::bits;
use crate::error::{claim, saturate, tri};
use crate::solver::Private;
use crate::{Error, Moves, Outcome, Solver, SubtractionSet};

/// The outcomes of a finite set for heaps 0, 1, 2, …, in memory that does not grow.
///
/// As a [`Solver`] it rolls on to the heap it is asked about, one step a heap, and starts again
/// for an earlier one. It refuses no heap, however far: to bound the time or to share the
/// processor, ask in smaller hops. After a question, the iterator's next item is that same heap.
/// In a game, where heaps shrink, use an [`OwnedSolver`](crate::OwnedSolver).
///
/// ```
/// use laststone::{Outcome, Solver, SubtractionSet, Window};
///
/// // Moves of up to 64 need no storage.
/// let mut window = Window::new(SubtractionSet::STONES_1378, &mut [])?;
/// assert_eq!(window.next(), Some(Outcome::Loss)); // heap 0
/// assert_eq!(window.best_move(10_000)?, Some(8));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Window<'a> {
    set: SubtractionSet<'a>,
    /// The heap that comes next.
    heap: u64,
    state: State<'a>,
}

#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum State<'a> {
    /// Bit `s - 1` is set in `losing` if taking `s` reaches a loss, and in `moves` if `s` is a move.
    Word { losing: u64, moves: u64 },
    /// The next heap is at bit `at`, with max(S) finished heaps behind and as many marks ahead.
    Ring { ring: &'a mut [u8], at: u64 },
}

impl<'a> Window<'a> {
    /// The bytes that `set` needs: none for moves of up to 64, else a quarter of the largest move.
    pub const fn storage_len(set: SubtractionSet<'_>) -> usize {
        if set.largest() <= u64::BITS {
            0
        } else {
            saturate(set.largest() as u64 / 4 + 1)
        }
    }

    /// Starts at heap 0, in `storage`, whatever it holds now.
    ///
    /// # Errors
    ///
    /// [`Error::StorageTooSmall`] below [`Window::storage_len`].
    pub const fn new(set: SubtractionSet<'a>, storage: &'a mut [u8]) -> Result<Self, Error> {
        let (ring, _) = tri!(claim(storage, Self::storage_len(set)));
        let state = if ring.is_empty() {
            let (mut moves, mut rest) = (0, set.as_slice());
            while let [take, larger @ ..] = rest {
                (moves, rest) = (moves | 1 << (*take - 1), larger);
            }
            State::Word { losing: 0, moves }
        } else {
            bits::set_all(ring);
            State::Ring { ring, at: 0 }
        };
        Ok(Self {
            set,
            heap: 0,
            state,
        })
    }

    /// The heap that the iterator gives next. A question about an earlier one starts from 0.
    pub const fn heap(&self) -> u64 {
        self.heap
    }

    pub(super) const fn restart(&mut self) {
        self.heap = 0;
        match &mut self.state {
            State::Word { losing, .. } => *losing = 0,
            State::Ring { ring, .. } => bits::set_all(ring),
        }
    }

    /// Whether the heap `back` places before the next one loses, for `back` up to max(S).
    #[inline]
    pub(super) const fn recent(&self, back: u32) -> bool {
        match &self.state {
            State::Word { losing, .. } => *losing >> (back - 1) & 1 == 1,
            State::Ring { ring, at } => {
                let behind = ring.len() as u64 * 8 - back as u64;
                bits::get(ring, ahead(ring, *at, behind))
            }
        }
    }

    /// Whether the next heap loses.
    #[inline]
    const fn peek(&self) -> bool {
        match &self.state {
            State::Word { losing, moves } => *losing & *moves == 0,
            State::Ring { ring, at } => bits::get(ring, *at),
        }
    }

    /// Moves past the next heap, and tells whether it loses.
    #[inline]
    pub(super) const fn step(&mut self) -> bool {
        let loses = self.peek();
        self.heap = self.heap.wrapping_add(1);
        match &mut self.state {
            State::Word { losing, .. } => *losing = *losing << 1 | loses as u64,
            State::Ring { ring, at } => {
                let mut rest = if loses { self.set.as_slice() } else { &[] };
                while let [take, larger @ ..] = rest {
                    bits::clear(ring, ahead(ring, *at, *take as u64));
                    rest = larger;
                }
                *at = ahead(ring, *at, 1);
                bits::set(ring, ahead(ring, *at, self.set.largest() as u64));
            }
        }
        loses
    }

    pub(super) const fn seek(&mut self, heap: u64) {
        if heap < self.heap {
            self.restart();
        }
        if let State::Word { losing, moves } = &mut self.state {
            // Locals stay in registers, which halves the time of a step.
            let (mut word, mut left) = (*losing, heap - self.heap);
            while left > 0 {
                word = word << 1 | (word & *moves == 0) as u64;
                left -= 1;
            }
            (*losing, self.heap) = (word, heap);
        }
        while self.heap < heap {
            self.step();
        }
    }
}

/// The bit `distance` places after `at`, round the ring.
#[inline]
const fn ahead(ring: &[u8], at: u64, distance: u64) -> u64 {
    let (index, len) = (at + distance, ring.len() as u64 * 8);
    if index < len { index } else { index - len }
}

impl Iterator for Window<'_> {
    type Item = Outcome;

    #[inline]
    fn next(&mut self) -> Option<Outcome> {
        Some(Outcome::loss_if(self.step()))
    }
}

impl Solver for &mut Window<'_> {
    type Position = u64;

    fn outcome(self, heap: u64) -> Result<Outcome, Error> {
        self.seek(heap);
        Ok(Outcome::loss_if(self.peek()))
    }

    fn winning_moves(self, heap: u64) -> Result<impl Iterator<Item = u64>, Error> {
        self.seek(heap);
        let takes = self.set.up_to(heap);
        Ok(takes.filter(|&take| self.recent(take as u32)))
    }

    fn misere_equivalent(&self, heap: u64, _: Private) -> Option<u64> {
        Moves::Set(self.set).misere_equivalent(heap)
    }
}
