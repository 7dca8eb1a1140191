//! A number of stones of any size, which costs no allocation while it fits a word.

use std::fmt;

use num_bigint::BigUint;

/// A number of stones. Only a proved period answers those above `u64::MAX`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heap(Size);

/// `Big` is always above `u64::MAX`, so the derived order is the numeric one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    Word(u64),
    Big(BigUint),
}

impl Heap {
    /// The number, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Size::Word(stones) => Some(stones),
            Size::Big(_) => None,
        }
    }

    /// The number, whatever its size.
    pub fn to_big(&self) -> BigUint {
        match &self.0 {
            Size::Word(stones) => (*stones).into(),
            Size::Big(stones) => stones.clone(),
        }
    }

    /// How many words of memory the number takes.
    #[inline]
    pub fn words(&self) -> u64 {
        match &self.0 {
            Size::Word(_) => 1,
            Size::Big(stones) => stones.bits().div_ceil(64),
        }
    }

    /// The heap with `stones` more.
    #[must_use]
    #[inline]
    pub fn plus(&self, stones: u64) -> Self {
        match self.to_u64().and_then(|heap| heap.checked_add(stones)) {
            Some(heap) => heap.into(),
            None => (self.to_big() + stones).into(),
        }
    }

    /// The heap with `stones` fewer, or an empty one.
    #[must_use]
    pub fn minus(&self, stones: u64) -> Self {
        match &self.0 {
            Size::Word(heap) => heap.saturating_sub(stones).into(),
            Size::Big(heap) => (heap - stones).into(),
        }
    }

    /// The digits, with the middle left out if there are too many to read.
    pub fn brief(&self) -> String {
        let digits = self.to_string();
        match digits.len() {
            ..=40 => digits,
            len => format!("{}...{} ({len} digits)", &digits[..8], &digits[len - 8..]),
        }
    }

    #[doc(hidden)]
    pub fn residue(&self, modulus: u64) -> u64 {
        match &self.0 {
            Size::Word(heap) => heap % modulus,
            Size::Big(heap) => (heap % modulus).iter_u64_digits().next().unwrap_or(0),
        }
    }

    #[doc(hidden)]
    pub fn saturated(&self) -> u64 {
        self.to_u64().unwrap_or(u64::MAX)
    }
}

impl From<u64> for Heap {
    #[inline]
    fn from(stones: u64) -> Self {
        Self(Size::Word(stones))
    }
}

impl From<BigUint> for Heap {
    fn from(stones: BigUint) -> Self {
        Self(u64::try_from(&stones).map_or(Size::Big(stones), Size::Word))
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Size::Word(stones) => stones.fmt(f),
            Size::Big(stones) => stones.fmt(f),
        }
    }
}
