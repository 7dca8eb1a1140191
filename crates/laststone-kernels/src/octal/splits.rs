//! The moves of one heap, as the kernel reads them: runs of splits, searched a vector at a time.

use std::ops::Range;

use laststone::{Octal, Split};

/// Splits that are compared between two looks at whether one has matched.
const BATCH: usize = 256;
const VECTOR: usize = 16;

/// The takes of a game, sorted once by what the core allows them to leave.
#[derive(Clone)]
pub(super) struct TakesByKind {
    pub game: Octal,
    /// Those that may leave one heap.
    pub single: Vec<usize>,
    /// Those that may leave two.
    pub splitting: Vec<usize>,
    /// Once values are forgotten, the splits are known only for smaller parts below this.
    pub deepest: usize,
}

/// The splits that follow one take from one heap.
#[derive(Clone, Copy)]
pub(super) struct Splits<'a> {
    pub take: usize,
    /// The values from heap 0 to the rest that is split.
    values: &'a [u16],
    /// The smaller part is from 1 to below this.
    pub end: usize,
    /// The part that would leave equal heaps, where they are not allowed; or else 0.
    forbidden: usize,
}

impl TakesByKind {
    pub fn new(game: Octal) -> Self {
        let leaving = |leaves: [u64; 2]| {
            let allowed = |&take: &u64| game.allows(take + 3, Split { take, leaves });
            let takes = (0..=game.largest_take()).filter(allowed);
            takes.map(|take| take as usize).collect()
        };
        Self {
            game,
            single: leaving([0, 3]),
            splitting: leaving([1, 2]),
            deepest: usize::MAX,
        }
    }

    /// Whether a move from `heap` may leave just these two heaps.
    #[inline(always)]
    pub fn allows(&self, heap: usize, leaves: [usize; 2]) -> bool {
        let (heap, leaves) = (heap as u64, leaves.map(|part| part as u64));
        let take = heap - leaves[0] - leaves[1];
        self.game.allows(heap, Split { take, leaves })
    }

    /// The splits of the heap after the `smaller` ones.
    #[inline(always)]
    pub fn splits<'a>(&self, smaller: &'a [u16]) -> impl Iterator<Item = Splits<'a>> {
        let heap = smaller.len();
        let takes = self.splitting.iter().filter(move |&&take| take + 2 <= heap);
        takes.map(move |&take| {
            let rest = heap - take;
            let may_halve = self.allows(heap, [rest / 2, rest - rest / 2]);
            Splits {
                take,
                values: &smaller[..rest],
                end: (rest / 2 + usize::from(may_halve)).min(self.deepest),
                forbidden: if may_halve { 0 } else { rest / 2 },
            }
        })
    }
}

impl Splits<'_> {
    /// The value of the part that is left beside one of `part` stones, if they make a split.
    #[inline(always)]
    pub fn beside(&self, part: usize) -> Option<u16> {
        let others = &self.values[1..];
        let other = others.get(others.len().wrapping_sub(part));
        other.copied().filter(|_| part != self.forbidden)
    }

    /// The value of the split with this smaller `part`.
    #[inline(always)]
    pub fn value(&self, part: usize) -> u16 {
        self.values[part] ^ self.values[self.values.len() - part]
    }

    /// The values of the `N` splits whose smaller parts are just below `to`.
    #[inline(always)]
    pub fn below<const N: usize>(&self, to: usize) -> [u16; N] {
        let smaller = &self.values[to - N..][..N];
        let larger = &self.values[self.values.len() + 1 - to..][..N];
        let mut values = [0; N];
        for i in 0..N {
            values[i] = smaller[i] ^ larger[N - 1 - i];
        }
        values
    }

    /// The first batch of the smaller `parts` in which a split may have this `value`. There is one
    /// exactly when a split has it among those parts or, since batches overlap, a little before them.
    #[inline(always)]
    pub fn find(&self, value: u16, parts: Range<usize>) -> Option<Range<usize>> {
        self.find_by::<BATCH>(value, parts)
    }

    /// The first of the smaller `parts` whose split has this `value`.
    #[inline(always)]
    pub fn position(&self, value: u16, mut parts: Range<usize>) -> Option<usize> {
        let batch = self.find(value, parts.clone())?;
        parts = self.find_by::<VECTOR>(value, batch)?;
        parts.find(|&part| self.value(part) == value)
    }

    #[inline(always)]
    fn find_by<const N: usize>(&self, value: u16, parts: Range<usize>) -> Option<Range<usize>> {
        let (mut from, end) = (parts.start, parts.end.min(self.end));
        if end <= N {
            let has_value = (from..end).any(|part| self.value(part) == value);
            return has_value.then_some(from..end);
        }
        while from < end {
            let to = end.min(from + N);
            let smaller = &self.values[to - N..][..N];
            let larger = &self.values[self.values.len() + 1 - to..][..N];
            let mut least = u16::MAX;
            for i in 0..N {
                least = least.min(smaller[i] ^ larger[N - 1 - i] ^ value);
            }
            if least == 0 {
                return Some(from..to);
            }
            from = to;
        }
        None
    }
}
