//! What a solver is told of the questions to come, and how it hands over moves and positions.

use crate::{Left, Ply, Run, Shape};

/// Takes the items one at a time, and tells whether it wants more.
pub type Each<'a, T> = &'a mut dyn FnMut(T) -> bool;

/// Hands moves to a reader one at a time, until it has enough.
pub struct Listing<'a> {
    each: Each<'a, Run>,
    /// What the wanted moves leave: a nim-value, or 0 for a loss.
    pub value: u64,
    /// Whether the heap stands in for one above 2^64-1, which has more moves.
    pub is_stand_in: bool,
    /// Whether some were left out, though the reader wanted them.
    pub is_cut: bool,
}

/// What is about to be asked.
#[derive(Clone, Copy)]
pub struct Access {
    /// The largest heap.
    pub last: u64,
    /// The largest heap that must be reached before the first answer can be given.
    pub needed_first: u64,
    /// How many heaps in a row, up to `last`, are all asked about; 0 if they are scattered.
    pub run: u64,
    /// How many best moves are asked for.
    pub questions: u64,
}

impl<'a> Listing<'a> {
    /// The most moves that are gone through where there can be no end of them.
    pub const MOST: usize = 100_000;

    #[inline]
    pub fn new(each: Each<'a, Run>) -> Self {
        Self::to(0, each)
    }

    #[inline]
    pub fn to(value: u64, each: Each<'a, Run>) -> Self {
        Self {
            each,
            value,
            is_stand_in: false,
            is_cut: false,
        }
    }

    /// Gives the reader these moves, and tells whether it wants more.
    #[inline]
    pub fn give(&mut self, moves: impl IntoIterator<Item = impl Into<Run>>) -> bool {
        moves.into_iter().all(|run| (self.each)(run.into()))
    }

    /// The most moves of a `heap` that a rule answers. Up to ten million, a list of them all is no
    /// longer than a table.
    pub const fn most_for(heap: u64) -> usize {
        match heap {
            ..=10_000_000 => usize::MAX,
            _ => Self::MOST,
        }
    }

    /// [`Listing::give`] for a `heap` that a period answers, whose moves can be too many to go
    /// through.
    pub fn give_bounded(&mut self, heap: u64, mut moves: impl Iterator<Item = Ply>) {
        let most = Self::most_for(heap);
        self.is_cut |= self.give(moves.by_ref().take(most)) && moves.next().is_some();
    }
}

impl Access {
    /// Heaps up to `last`, in any order.
    pub const fn heaps(last: u64, questions: u64) -> Self {
        Self {
            last,
            needed_first: last,
            run: 0,
            questions,
        }
    }

    /// The heaps from `from` to `last` in order, with or without their best moves.
    pub const fn range(from: u64, last: u64, with_moves: bool) -> Self {
        let run = (last - from).saturating_add(1);
        Self {
            last,
            needed_first: from,
            run,
            questions: if with_moves { run } else { 0 },
        }
    }

    /// The same heaps, of which nothing is shown before the end.
    pub const fn whole(from: u64, last: u64) -> Self {
        Self {
            needed_first: last,
            ..Self::range(from, last, false)
        }
    }

    /// Whether best moves are asked for heap after heap.
    pub const fn is_range(self) -> bool {
        self.run > 0 && self.questions > 0
    }

    /// The same questions, about other heaps.
    pub fn map(self, heap: impl Fn(u64) -> u64) -> Self {
        Self {
            last: heap(self.last),
            needed_first: heap(self.needed_first),
            ..self
        }
    }
}

/// The size to which a table grows from `old`, to hold `needed`. It grows by at least half, so that
/// a batch of rising heaps does not solve it all again for each.
pub fn next_size(old: u64, needed: u64) -> u64 {
    match needed <= old {
        true => old,
        false => needed.max(old.saturating_add(old / 2)),
    }
}

/// Lists each distinct move once: takes by heap and size, and then the rest by what they leave.
/// Tells whether the reader wanted them all.
pub fn list_sorted(moves: &mut [(Ply, Left)], listing: &mut Listing) -> bool {
    let key = |(ply, left): &(Ply, Left)| {
        let is_choice = matches!(ply.shape, Shape::Choice(_));
        (is_choice, ply.index, ply.take, left.sorted())
    };
    moves.sort_unstable_by(|a, b| key(a).cmp(&key(b)).then_with(|| a.1.cmp(&b.1)));
    let alike = moves.chunk_by(|a, b| key(a) == key(b));
    listing.give(alike.map(|same| same[0].0))
}
