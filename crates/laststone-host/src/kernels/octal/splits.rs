//! The moves of one heap, as the kernel reads them: runs of splits, searched a vector at a time.

use laststone::{Octal, Split};

/// Splits that are compared between two looks at whether one has matched.
const BATCH: usize = 128;

/// The takes of a game, sorted once by what the core allows them to leave.
pub(super) struct Takes {
    pub game: Octal,
    /// Those that may leave one heap.
    pub single: Vec<usize>,
    /// Those that may leave two.
    pub splitting: Vec<usize>,
}

/// The splits that follow one take from one heap.
#[derive(Clone, Copy)]
pub(super) struct Splits<'a> {
    pub take: usize,
    /// The values from heap 0 to the rest that is split.
    values: &'a [u16],
    /// The smaller part is from 1 to below this.
    pub end: usize,
}

impl Takes {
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
        }
    }

    /// The splits of the heap after the `smaller` ones.
    #[inline(always)]
    pub fn splits<'a>(&self, smaller: &'a [u16]) -> impl Iterator<Item = Splits<'a>> {
        let heap = smaller.len();
        let takes = self.splitting.iter().filter(move |&&take| take + 2 <= heap);
        takes.map(move |&take| {
            let rest = heap - take;
            let halves = Split {
                take: take as u64,
                leaves: [rest / 2, rest - rest / 2].map(|part| part as u64),
            };
            Splits {
                take,
                values: &smaller[..rest],
                end: rest / 2 + usize::from(self.game.allows(heap as u64, halves)),
            }
        })
    }
}

impl Splits<'_> {
    /// The value of the split that has a part of `part` stones, if there is one.
    #[inline(always)]
    pub fn value(&self, part: usize) -> Option<u16> {
        let other = self.values.len().checked_sub(part)?;
        (other > 0 && part.min(other) < self.end).then(|| self.values[part] ^ self.values[other])
    }

    /// The values of the smaller parts in `from..to`, and those of their other parts, backwards.
    #[inline(always)]
    pub fn parts(&self, from: usize, to: usize) -> (&[u16], &[u16]) {
        let to = to.min(self.end);
        let (from, after) = (from.min(to), self.values.len() + 1);
        (
            &self.values[from..to],
            &self.values[after - to..after - from],
        )
    }

    /// The first smaller part in `from..to` whose split has this `value`.
    #[inline(always)]
    pub fn find(&self, value: u16, from: usize, to: usize) -> Option<usize> {
        let (smaller, larger) = self.parts(from, to);
        let batches = smaller.as_chunks::<BATCH>().0.iter();
        let mut skipped = 0;
        for (smaller, larger) in batches.zip(larger.as_rchunks::<BATCH>().1.iter().rev()) {
            let mut least = u16::MAX;
            for i in 0..BATCH {
                least = least.min(smaller[i] ^ larger[BATCH - 1 - i] ^ value);
            }
            if least == 0 {
                break;
            }
            skipped += BATCH;
        }
        let larger = &larger[..larger.len() - skipped];
        let mut pairs = smaller[skipped..].iter().zip(larger.iter().rev());
        let offset = pairs.position(|(smaller, larger)| smaller ^ larger == value)?;
        Some(from + skipped + offset)
    }
}
