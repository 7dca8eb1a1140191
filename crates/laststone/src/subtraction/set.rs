//! A finite set of moves, checked once.

use crate::Error;

/// The moves of a finite subtraction game: at least one, none zero, in ascending order.
///
/// ```
/// use laststone::{Error, SubtractionSet};
///
/// assert_eq!(SubtractionSet::new(&[2, 5, 7])?.largest(), 7);
/// assert_eq!(SubtractionSet::new(&[0, 1]), Err(Error::ZeroMove));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SubtractionSet<'a>(&'a [u32]);

impl<'a> SubtractionSet<'a> {
    /// The set {1, 3, 7, 8}.
    pub const STONES_1378: SubtractionSet<'static> = SubtractionSet(&[1, 3, 7, 8]);

    /// Checks `moves` and borrows them.
    ///
    /// # Errors
    ///
    /// [`Error::EmptySet`], [`Error::ZeroMove`] or [`Error::UnsortedSet`].
    pub const fn new(moves: &'a [u32]) -> Result<Self, Error> {
        if moves.is_empty() {
            return Err(Error::EmptySet);
        }
        let (mut previous, mut rest) = (0, moves);
        while let [take, larger @ ..] = rest {
            if *take == 0 {
                return Err(Error::ZeroMove);
            }
            if *take <= previous {
                return Err(Error::UnsortedSet);
            }
            (previous, rest) = (*take, larger);
        }
        Ok(Self(moves))
    }

    /// For moves that [`SubtractionSet::new`] has accepted before.
    pub(crate) const fn checked_before(moves: &'a [u32]) -> Self {
        Self(moves)
    }

    /// The moves, ascending.
    pub const fn as_slice(self) -> &'a [u32] {
        self.0
    }

    /// The takes that are legal from `heap`. [`Moves::up_to`](crate::Moves::up_to) gives the same,
    /// but can link the code of every infinite set.
    #[inline]
    pub(super) fn up_to(self, heap: u64) -> impl Iterator<Item = u64> + use<'a> {
        let takes = self.0.iter().map(|&take| u64::from(take));
        takes.take_while(move |&take| take <= heap)
    }

    /// The smallest move.
    pub const fn smallest(self) -> u32 {
        if let [take, ..] = self.0 { *take } else { 0 }
    }

    /// The largest move.
    pub const fn largest(self) -> u32 {
        if let [.., take] = self.0 { *take } else { 0 }
    }
}
