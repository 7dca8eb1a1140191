//! A move of any game.

use std::ops::RangeInclusive;

use laststone_base::Heap;

use crate::MAX_UNKNOWNS;

/// One move in a [`Sum`](crate::Sum).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ply {
    /// Which heap, counted from 0 through all the games. A move that changes several has the
    /// index of the first heap of their position.
    pub index: usize,
    /// How many stones are taken from it; 0 for a [`Shape::Choice`].
    pub take: u64,
    /// What else the move does.
    pub shape: Shape,
}

/// What a move does besides taking stones from its heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Nothing.
    Take,
    /// It splits the rest in two. This is the size of the smaller part.
    Split(u64),
    /// It takes as many from the other heap of a pair.
    Both,
    /// It puts them on the heap before, one step down a staircase.
    Down,
    /// It is more than a take, and [`Sum::leaves`](crate::Sum::leaves) says what it does.
    Choice(Choice),
}

/// One of the moves of a position. It has no meaning in any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    /// Which of the game's moves, and the values of its unknowns.
    pub(crate) rule: u8,
    pub(crate) values: [i64; MAX_UNKNOWNS],
}

impl Ply {
    /// The move that takes `take` stones from the heap `index`.
    pub const fn new(index: usize, take: u64, shape: Shape) -> Self {
        Self { index, take, shape }
    }

    /// The heaps that the move leaves of `heap`, ascending and without zeros.
    pub fn leaves(self, heap: &Heap) -> Vec<Heap> {
        let smaller = match self.shape {
            Shape::Split(smaller) => smaller,
            _ => 0,
        };
        let parts = [smaller.into(), heap.minus(self.take).minus(smaller)];
        parts.into_iter().filter(|part| *part != 0.into()).collect()
    }

    #[doc(hidden)]
    pub const fn choice(rule: u8, values: [i64; MAX_UNKNOWNS]) -> Self {
        Self::new(0, 0, Shape::Choice(Choice { rule, values }))
    }

    #[doc(hidden)]
    pub const fn take(take: u64) -> Self {
        Self::new(0, take, Shape::Take)
    }
}

/// Moves that differ only in their takes, which follow one another. There can be 2^64-1 of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Run {
    /// The move with the smallest take.
    pub first: Ply,
    /// The take of the last move.
    pub largest_take: u64,
}

impl Run {
    /// The moves, by ascending take.
    pub fn plies(self) -> impl DoubleEndedIterator<Item = Ply> + Clone {
        (self.first.take..=self.largest_take).map(move |take| Ply { take, ..self.first })
    }

    /// The moves from its first up to this take.
    #[doc(hidden)]
    pub fn up_to_take(self, largest_take: u64) -> Self {
        Self {
            largest_take,
            ..self
        }
    }

    /// This run and `next` as one, if `next` goes on where it ends.
    pub fn join(self, next: Self) -> Option<Self> {
        let take = self.largest_take.checked_add(1)?;
        (next.first == Ply { take, ..self.first }).then(|| self.up_to_take(next.largest_take))
    }

    #[doc(hidden)]
    pub fn takes(takes: RangeInclusive<u64>) -> Self {
        Self::from(Ply::take(*takes.start())).up_to_take(*takes.end())
    }

    /// The takes from 1 to `largest_take`, if there are any.
    pub(crate) fn up_to(index: usize, largest_take: u64, shape: Shape) -> Option<Self> {
        (largest_take > 0).then(|| Self::from(Ply::new(index, 1, shape)).up_to_take(largest_take))
    }

    /// The same moves, in a pile whose first heap has the index `start`.
    #[inline]
    #[doc(hidden)]
    pub fn at(mut self, start: usize) -> Self {
        self.first.index += start;
        self
    }
}

impl From<Ply> for Run {
    #[inline]
    fn from(only: Ply) -> Self {
        Self {
            first: only,
            largest_take: only.take,
        }
    }
}
