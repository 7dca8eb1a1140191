//! A proved period, and the kinds of proof.

use std::sync::Arc;

use laststone::{Multiplier, Octal, Period};
use laststone_rules::{Set, can_split};

/// A proved, minimal period.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProvedPeriod {
    pub period: Period,
    /// The heap from which the winning moves repeat too, every `stride` heaps, if they ever do.
    pub settled: Option<u64>,
    pub stride: u64,
}

/// What a proof of a period, or that there is none, rests on.
pub(crate) enum Argument {
    /// A window of heaps as long as the largest take comes back.
    Window {
        largest: u64,
    },
    /// The takes are those from a smallest to a largest, if there is one.
    Interval(u64, Option<u64>),
    /// The remainders of an infinite set's members.
    Residues(Arc<Set>),
    /// The set holds a multiple of every number.
    Multiples(Arc<Set>),
    /// The losing openings of the k-multiple game grow ever further apart.
    Gaps(Multiplier),
    /// Misère play is normal play with the smallest move set aside.
    Shift {
        smallest: u64,
    },

    GuyAndSmith {
        largest_take: u64,
    },
    /// The heaps' elements in the misère quotient repeat.
    Quotient,
}

impl ProvedPeriod {
    pub const fn new(period: Period, settled: Option<u64>) -> Self {
        Self {
            period,
            settled,
            stride: period.length(),
        }
    }

    /// The proof for values of an octal game that tell which of its moves win.
    pub fn of_octal(code: Octal, period: Period) -> Self {
        /// A split into halves comes last, so the first moves repeat only in heaps far above any
        /// table.
        const FAR_HEAP: u64 = 1 << 62;
        let settled = match can_split(code) {
            true => FAR_HEAP,
            // A move that leaves no heap has a rule of its own.
            false => period.preperiod().max(1) + code.largest_take(),
        };
        Self::new(period, Some(settled))
    }
}
