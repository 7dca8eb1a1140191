//! A move of any game.

use std::ops::RangeInclusive;

use crate::Heap;

/// One move in a [`Sum`](crate::Sum).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ply {
    /// Which heap, counted from 0 through all the games. A take from both heaps of a pair has the
    /// index of the first.
    pub index: usize,
    /// How many stones are taken from it.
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
            Shape::Take | Shape::Both => 0,
        };
        let parts = [smaller.into(), heap.minus(self.take).minus(smaller)];
        parts.into_iter().filter(|part| *part != 0.into()).collect()
    }

    pub(crate) const fn take(take: u64) -> Self {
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

    /// This run and `next` as one, if `next` goes on where it ends.
    pub fn join(self, next: Self) -> Option<Self> {
        let following = Ply {
            take: self.largest_take.checked_add(1)?,
            ..self.first
        };
        (next.first == following).then_some(Self {
            largest_take: next.largest_take,
            ..self
        })
    }

    pub(crate) fn takes(takes: RangeInclusive<u64>) -> Self {
        Self {
            first: Ply::take(*takes.start()),
            largest_take: *takes.end(),
        }
    }

    /// The same moves, in a pile whose first heap has the index `start`.
    #[inline]
    pub(crate) fn at(mut self, start: usize) -> Self {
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
