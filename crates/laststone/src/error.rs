//! The one error type.

use core::fmt;

/// Why a game could not be described, or a question answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A subtraction set has no moves.
    EmptySet,
    /// A move, or a last take, is of zero stones.
    ZeroMove,
    /// The moves of a set are not in strictly ascending order.
    UnsortedSet,
    /// A multiplier is less than one, or its denominator is zero.
    InvalidMultiplier,
    /// A period is zero, or the table does not repeat with it.
    InvalidPeriod,
    /// A nim-value could be above 65,535, the most that a cell holds.
    NimberTooLarge,
    /// The caller's slice is too short.
    StorageTooSmall {
        /// The length it needs, in its own elements; `usize::MAX` if no slice is long enough.
        needed: usize,
    },
    /// The heap is larger than the table was built for.
    BeyondTable {
        /// The largest heap that the table answers.
        last: u64,
    },
    /// The work was not started, since it could take more steps than the budget allows.
    OverBudget {
        /// A budget that is enough.
        needed: u64,
    },
    /// The budget ran out before a period was proved.
    Undecided {
        /// How many heaps were looked at.
        searched: u64,
    },
    /// An octal code does not start with 0 or 4, has a digit above 7, or has over 63 after the point.
    InvalidOctal,
    /// An [`OwnedSolver`](crate::OwnedSolver) has used its budget. Ask again, and it goes on.
    Unfinished,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptySet => f.write_str("a set needs at least one move"),
            Self::ZeroMove => f.write_str("a move must take at least one stone"),
            Self::UnsortedSet => f.write_str("the moves must ascend, with no repeats"),
            Self::InvalidMultiplier => f.write_str("the multiplier must be a number of at least 1"),
            Self::InvalidPeriod => f.write_str("the game does not repeat with that period"),
            Self::NimberTooLarge => f.write_str("nim-values could pass the limit of 65535"),
            Self::StorageTooSmall { needed } => write!(f, "the storage needs a length of {needed}"),
            Self::BeyondTable { last } => write!(f, "the table ends at heap {last}"),
            Self::OverBudget { needed } => write!(f, "this needs a budget of {needed} steps"),
            Self::Undecided { searched } => write!(f, "no period was proved in {searched} heaps"),
            Self::Unfinished => f.write_str("the work is not finished: ask again"),
            Self::InvalidOctal => {
                f.write_str("an octal code is 0 or 4, a point, and up to 63 digits from 0 to 7")
            }
        }
    }
}

impl core::error::Error for Error {}

/// The `?` operator, which a `const fn` cannot use.
macro_rules! tri {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}
pub(crate) use tri;

/// A storage length as a `usize`, saturating so that no slice can pass for it.
pub(crate) const fn saturate(len: u64) -> usize {
    if len > usize::MAX as u64 {
        usize::MAX
    } else {
        len as usize
    }
}

/// The first `needed` elements of the caller's storage, and the rest.
pub(crate) const fn claim<T>(
    storage: &mut [T],
    needed: usize,
) -> Result<(&mut [T], &mut [T]), Error> {
    match storage.split_at_mut_checked(needed) {
        Some(parts) => Ok(parts),
        None => Err(Error::StorageTooSmall { needed }),
    }
}
