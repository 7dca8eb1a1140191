//! Brent's cycle finding on the rolling window. A window that repeats proves a period.

use core::num::NonZeroU64;

use crate::error::{claim, tri};
use crate::wide::{add, divide, less, subtract};
use crate::{Error, SubtractionSet, Window};

/// How the values of a game repeat: from heap `preperiod` on, every `length` heaps.
///
/// ```
/// use laststone::{Period, SubtractionSet};
///
/// let set = SubtractionSet::new(&[2, 4, 7])?;
/// let period = Period::of_outcomes(set, 1_000, &mut [])?;
/// assert_eq!((period.preperiod(), period.length()), (4, 3));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Period {
    preperiod: u64,
    length: NonZeroU64,
}

/// A hash of the values in a window, kept up as the window rolls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RollingHash {
    pub(crate) value: u32,
    /// That of the oldest value, as it leaves.
    weight: u32,
}

impl RollingHash {
    pub(crate) const EMPTY: Self = Self {
        value: 0,
        weight: 1,
    };
    /// Odd, so that no heap of a window drops out of its hash.
    const BASE: u32 = 0x9E37_79B1;

    /// No value is `leaving` until the window is full.
    #[inline]
    pub(crate) const fn roll(&mut self, entering: u32, leaving: Option<u32>) {
        self.value = self.value.wrapping_mul(Self::BASE).wrapping_add(entering);
        match leaving {
            Some(oldest) => self.value = self.value.wrapping_sub(self.weight.wrapping_mul(oldest)),
            None => self.weight = self.weight.wrapping_mul(Self::BASE),
        }
    }
}

/// The search, for both kinds of window: a `const fn` cannot be generic over them.
macro_rules! search {
    ($Window:ident, $set:ident, $budget:ident, $scratch:ident) => {{
        let (width, len) = ($set.largest(), $Window::storage_len($set));
        let (scratch, _) = tri!(claim($scratch, len.saturating_mul(2)));
        let (first, second) = tri!(claim(scratch, len));
        // Borrowed where they lie: on a small processor, moving them out would link `memcpy`.
        let hare = &mut $Window::new($set, first);
        let tortoise = &mut $Window::new($set, second);
        let (hare, tortoise) = match (hare, tortoise) {
            (Ok(hare), Ok(tortoise)) => (hare, tortoise),
            (Err(error), _) | (_, Err(error)) => return Err(*error),
        };

        // The tortoise waits at heaps that double, from the first full window on. Windows are
        // compared only when their rolling hashes agree, or wide sets would take quadratic time.
        let (mut hash, mut waiting_hash) = (RollingHash::EMPTY, 0);
        let (mut heap, mut waiting_at) = (0, 0);
        let length = loop {
            if heap == $budget {
                return Err(Error::Undecided { searched: heap });
            }
            let leaving = if heap < width as u64 {
                None
            } else {
                Some(hare.recent(width) as u32)
            };
            hash.roll(hare.step() as u32, leaving);
            heap += 1;

            if waiting_at > 0 && hash.value == waiting_hash {
                let mut back = width;
                while back > 0 && hare.recent(back) == tortoise.recent(back) {
                    back -= 1;
                }
                if back == 0 {
                    break heap - waiting_at;
                }
            }
            if heap >= width as u64 && heap - waiting_at >= waiting_at {
                tortoise.seek(heap);
                (waiting_at, waiting_hash) = (heap, hash.value);
            }
        };

        // The preperiod ends after the last heap that differs from the heap one period later.
        tortoise.restart();
        hare.seek(length);
        let (mut heap, mut preperiod) = (0, 0);
        while heap - preperiod < width as u64 {
            heap += 1;
            if tortoise.step() != hare.step() {
                preperiod = heap;
            }
        }
        Self::new(preperiod, length)
    }};
}
pub(crate) use search;

impl Period {
    /// A period that was found elsewhere. [`Rule::from_table`](crate::Rule::from_table) proves it.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPeriod`] for a length of zero.
    pub const fn new(preperiod: u64, length: u64) -> Result<Self, Error> {
        match NonZeroU64::new(length) {
            Some(length) => Ok(Self { preperiod, length }),
            None => Err(Error::InvalidPeriod),
        }
    }

    /// Finds and proves the minimal period and preperiod of the outcomes of `set`.
    ///
    /// The search looks at no more than `budget` heaps, and passes over each a few times. Three
    /// times the sum of preperiod, period and largest move is always enough.
    ///
    /// # Errors
    ///
    /// [`Error::Undecided`] when the budget runs out, and [`Error::StorageTooSmall`] if `scratch`
    /// is shorter than twice [`Window::storage_len`].
    pub const fn of_outcomes(
        set: SubtractionSet<'_>,
        budget: u64,
        scratch: &mut [u8],
    ) -> Result<Self, Error> {
        search!(Window, set, budget, scratch)
    }

    pub(crate) const fn starting_at(self, preperiod: u64) -> Self {
        Self { preperiod, ..self }
    }

    /// The first heap of the part that repeats.
    pub const fn preperiod(self) -> u64 {
        self.preperiod
    }

    /// The number of heaps in one repeat.
    pub const fn length(self) -> u64 {
        self.length.get()
    }

    /// The smallest heap that has the value of `heap` by this period.
    #[inline]
    pub const fn first_like(self, heap: u64) -> u64 {
        self.fold_from(&self.preperiod, heap)
    }

    #[inline]
    pub(crate) const fn fold_from(&self, start: &u64, mut heap: u64) -> u64 {
        if !less(&heap, start) {
            subtract(&mut heap, start);
            divide(&mut heap, &self.length.get());
            add(&mut heap, start);
        }
        heap
    }

    /// The minimal period of misère outcomes, when this is the minimal one of the outcomes of `set`.
    pub const fn misere(self, set: SubtractionSet<'_>) -> Self {
        self.misere_shift(set.smallest() as u64)
    }

    /// The same as [`Period::misere`] for any subtraction game, finite or not, by its smallest move.
    pub const fn misere_shift(self, smallest: u64) -> Self {
        // Misère play puts min(S) wins in front. With no preperiod every repeat starts, as heap 0
        // does, with min(S) losses, so it also ends with min(S) wins and those in front fit in.
        if self.preperiod == 0 {
            return self;
        }
        self.starting_at(self.preperiod.saturating_add(smallest))
    }

    /// The smallest heap from which `set` plays as it does from `heap`, move for move.
    ///
    /// It is below the sum of the preperiod, the length and the largest move.
    #[inline]
    pub const fn fold(self, set: SubtractionSet<'_>, heap: u64) -> u64 {
        let start = self.preperiod.saturating_add(set.largest() as u64);
        self.fold_from(&start, heap)
    }

    /// The largest heap that [`Period::fold`] gives: where the table of a rule must reach.
    pub const fn last_folded(self, set: SubtractionSet<'_>) -> u64 {
        let end = self.preperiod.saturating_add(self.length.get());
        end.saturating_add(set.largest() as u64 - 1)
    }
}
