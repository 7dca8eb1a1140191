//! Why a question was not answered, and what would help.

use std::borrow::Cow;
use std::fmt::Display;

use crate::ParseError;
use crate::units::{Bytes, Grouped};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question was not answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The work would pass the memory limit.
    #[error("this needs {} of memory, and the limit is {}", Bytes(*needed), Bytes(*limit))]
    OverMemory {
        /// Bytes at the peak.
        needed: u64,
        /// Bytes allowed.
        limit: u64,
        /// The refusal of steps that more memory would only lead to.
        next: Option<Box<Self>>,
    },
    /// The system would not give the memory.
    #[error("this needs a block of {} of memory, which the system would not give", Bytes(*needed))]
    OutOfMemory {
        /// Bytes asked for.
        needed: u64,
    },
    /// The work would pass the step budget.
    #[error("this needs {} steps, and the budget is {}", roughly(*needed), Grouped(*budget))]
    OverBudget {
        /// Steps, estimated.
        needed: u64,
        /// Steps allowed.
        budget: u64,
    },
    /// The budget ran out before a period was proved.
    #[error("undecided: no period was proved in the first {} heaps", Grouped(*searched))]
    Undecided {
        /// Heaps looked at.
        searched: u64,
    },
    /// A limit ended the search for the period of an octal game.
    #[error("undecided: no period was proved in the first {} heaps, and the {} \
        allows no more", Grouped(*searched), if *is_out_of_memory { "memory limit" } else { "budget" })]
    NoPeriodYet {
        /// Heaps solved.
        searched: u64,
        /// Steps taken.
        steps: u64,
        /// Whether it was the memory that ran out, and not the budget.
        is_out_of_memory: bool,
    },
    /// A long run of an octal game has forgotten values that this heap may need.
    #[error("undecided: heap {} cannot be settled from the nim-values that were kept, and \
        keeping them all needs over {}", Grouped(*heap), Bytes(*needed))]
    Unsettled {
        /// The heap.
        heap: u64,
        /// Bytes of a table that would settle it.
        needed: u64,
    },
    /// A checkpoint could not be written. Its storage knows why.
    #[doc(hidden)]
    #[error("the checkpoint could not be written")]
    Unsaved,
    /// The budget is too small for a search for the period to begin.
    #[error("undecided: a proof of the period needs more than {} heaps, and the \
        budget is {}", Grouped(*least), Grouped(*budget))]
    Unsearched {
        /// The largest move, which every proof passes.
        least: u64,
        /// Heaps allowed.
        budget: u64,
    },
    /// The budget ran out before the rule of an infinite set was proved.
    #[error("undecided: no rule of this infinite set follows from its moves up to {}, \
        which is as far as {} steps go", Grouped(*largest), Grouped(*budget))]
    Unproved {
        /// The largest move that was tried.
        largest: u64,
        /// Steps allowed.
        budget: u64,
    },
    /// The budget ran out in a search of the game tree.
    #[error("undecided: this needs a search of the game tree, and the budget ran out \
        after {} positions", Grouped(*positions))]
    SearchEnded {
        /// Positions solved.
        positions: u64,
    },
    /// The budget ran out before a misère quotient reached the heaps that were asked about.
    #[error("undecided: the misère quotient holds up to heap {}, and the budget ran \
        out at the next", Grouped(*last))]
    QuotientEnded {
        /// The largest heap that it holds for.
        last: u64,
    },
    /// The budget ran out in a search whose positions were still growing.
    #[error("undecided: play had reached the number {} when the search had to stop, and \
        it may never end", Grouped(*reached))]
    Growing {
        /// The largest number that was met.
        reached: u64,
    },
    /// The budget ran out in the automata of a proof.
    #[error("undecided: the automata of a proof need more than their \
        share of {} steps", Grouped(*budget))]
    ProofEnded {
        /// Steps allowed.
        budget: u64,
    },
    /// The rules of a written game go round in a circle, or have no value in some position.
    #[error("{0}")]
    BadRules(String),
    /// A written game has signed numbers of 64 bits.
    #[error("the numbers of this game stop at 2^63-1, unless a rule is proved for it")]
    NumberTooLarge,
    /// No method here could prove an answer, whatever the limits.
    #[error("undecided: {0}")]
    NoProof(&'static str),
    /// The question has no meaning for this game.
    #[error("{0}")]
    Inapplicable(Cow<'static, str>),
    /// The question is past a limit that cannot be raised.
    #[error("{0}")]
    Limit(Cow<'static, str>),
    /// Some text could not be read.
    #[error(transparent)]
    Text(Box<ParseError>),
    /// An error, and a better remedy than its kind suggests. Only our front ends add one.
    #[doc(hidden)]
    #[error("{0}")]
    Advised(Box<Self>, Remedy),
    /// The game's condition has no value for some take.
    #[error("the condition {fault} at t = {take}, n = {heap}")]
    Condition {
        /// Such as "divides by zero".
        fault: &'static str,
        /// The value of `t`.
        take: u64,
        /// The value of `n`.
        heap: u64,
    },
    /// The rules do not allow the move.
    #[error("that move is not legal")]
    IllegalMove,
    /// A table or a window would have to play a move above 2^32-1.
    #[error(
        "a move above 2^32-1 can be played here, and only a single range, or a set with a \
         common factor, may have one"
    )]
    MoveTooLarge,
    /// The heap needs a period, and there is none to use.
    #[error("a heap above 2^64-1 is answered only by a proved rule, and none is proved here")]
    HeapTooLarge,
    /// A range has more heaps than could ever be listed.
    #[error("a range can list at most 2^64 heaps")]
    RangeTooLong,
    /// A nim-value of the k-multiple game is past its limit.
    #[error("nim-values of the k-multiple game, which sums need, stop \
        at {} stones", Grouped(*last))]
    BeyondNimbers {
        /// The largest heap that has one.
        last: u64,
    },
    /// The core refused.
    #[error(fmt = of_core)]
    Core(#[from] laststone::Error),
}

/// What would get an answer in place of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Another question: this one has no meaning, or its game's rules have a fault.
    BadInput,
    /// A higher memory limit, perhaps.
    Memory,
    /// A larger budget, perhaps.
    Budget,
    /// Nothing: the question is past a limit that cannot be raised, or no method here decides it.
    OutOfReach,
}

/// What would help. Each front end words it in its own terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// What to write instead, in words that suit any front end.
    Rewrite(String),
    MoreMemory,
    MoreSteps,
    /// A budget of ten to this power goes further.
    Budget(u32),
    /// No method could prove a rule, but the values can be listed.
    ListValues,
    /// There is no rule to export, but a table up to this number would do.
    ExportTable(u64),
}

impl Error {
    /// Its kind, which is all that most callers need to tell apart.
    pub fn kind(&self) -> ErrorKind {
        use laststone::Error::{EmptySet, InvalidMultiplier, InvalidOctal, UnsortedSet, ZeroMove};
        match self {
            Self::Core(EmptySet | ZeroMove | UnsortedSet | InvalidMultiplier | InvalidOctal)
            | Self::Inapplicable(_)
            | Self::IllegalMove
            | Self::Condition { .. }
            | Self::BadRules(_) => ErrorKind::BadInput,
            Self::Text(error) if !error.is_limit() => ErrorKind::BadInput,
            Self::Advised(error, _) => error.kind(),
            // No limit is high enough: a process has 2^48 addresses, and this count has saturated.
            Self::OverMemory { needed, .. } if *needed >= 1 << 48 => ErrorKind::OutOfReach,
            Self::OverBudget { needed, .. } if *needed == u64::MAX => ErrorKind::OutOfReach,
            Self::OverMemory { .. }
            | Self::Unsettled { .. }
            | Self::NoPeriodYet {
                is_out_of_memory: true,
                ..
            } => ErrorKind::Memory,
            Self::OverBudget { .. }
            | Self::Undecided { .. }
            | Self::NoPeriodYet { .. }
            | Self::Unproved { .. }
            | Self::Unsearched { .. }
            | Self::SearchEnded { .. }
            | Self::QuotientEnded { .. }
            | Self::ProofEnded { .. }
            | Self::Growing { .. } => ErrorKind::Budget,
            _ => ErrorKind::OutOfReach,
        }
    }
}

#[doc(hidden)]
impl Error {
    pub const PERIOD_TOO_LONG: Self = Self::NoProof("the period is above the limit of 2^64-1");

    pub fn bad_input(message: impl Display) -> Self {
        Self::Inapplicable(message.to_string().into())
    }

    pub fn limit(message: impl Display) -> Self {
        Self::Limit(message.to_string().into())
    }

    pub fn with(self, remedy: Remedy) -> Self {
        Self::Advised(Box::new(self.cause().clone()), remedy)
    }

    /// The error without the remedy that was added to it.
    pub fn cause(&self) -> &Self {
        match self {
            Self::Advised(cause, _) => cause,
            _ => self,
        }
    }

    pub fn remedy(&self) -> Option<Remedy> {
        match (self, self.kind()) {
            (Self::Advised(_, remedy), _) => Some(remedy.clone()),
            (Self::Text(error), _) => Some(Remedy::Rewrite(error.advice()?.into())),
            (_, ErrorKind::Memory) => Some(Remedy::MoreMemory),
            (_, ErrorKind::Budget) => Some(Remedy::MoreSteps),
            _ => None,
        }
    }

    /// Whether it says only that some number does not fit 64 bits.
    pub fn is_of_size(&self) -> bool {
        matches!(self, Self::HeapTooLarge | Self::NumberTooLarge)
    }

    pub(crate) fn over_memory(needed: u64, limit: u64, next: Option<Self>) -> Self {
        Self::OverMemory {
            needed,
            limit,
            next: next.map(Box::new),
        }
    }

    pub const fn unsettled(heap: u64) -> Self {
        let needed = heap.saturating_mul(size_of::<u16>() as u64);
        Self::Unsettled { heap, needed }
    }
}

impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        Self::Text(Box::new(error))
    }
}

/// A count that is only estimated, and that saturates.
fn roughly(count: u64) -> String {
    match count {
        u64::MAX => "2^64 or more".into(),
        _ => format!("about {}", Grouped(count)),
    }
}

fn of_core(error: &laststone::Error, f: &mut std::fmt::Formatter) -> std::fmt::Result {
    match error {
        laststone::Error::NimberTooLarge => f.write_str(
            "nim-values stop at 65,535, and their period needs a set of at most 65,535 moves",
        ),
        _ => error.fmt(f),
    }
}
