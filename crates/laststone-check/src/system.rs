//! The ways to write a number in digits.

use std::fmt;
use std::ops::{Add, Mul};

use num_bigint::BigUint;

/// A number system. In each, a number has one spelling apart from leading zeros, and spellings of
/// one length compare as their numbers do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum System {
    /// The places are worth 1, b, b², ...
    Base(u8),
    /// The first places are worth 1 and a + 1, and each other a times the last plus the one before.
    /// The digits are 0 to a, and only 0 may follow a. With a = 1 these are Zeckendorf's digits.
    Metallic(u8),
}

impl System {
    pub const BINARY: Self = Self::Base(2);
    pub const FIBONACCI: Self = Self::Metallic(1);

    /// How many digits there are.
    pub fn radix(self) -> usize {
        match self {
            Self::Base(base) => base.into(),
            Self::Metallic(a) => usize::from(a) + 1,
        }
    }

    /// Whether only 0 may follow `digit`.
    pub fn forces_zero(self, digit: usize) -> bool {
        matches!(self, Self::Metallic(a) if digit == a.into())
    }

    /// Appends `digit` to some digits. They are known by their value and, where the system needs
    /// it, by their value with each place worth as much as the one below it.
    pub fn append<N>(self, [value, lower]: [N; 2], digit: N) -> [N; 2]
    where
        N: Clone + From<u8> + Add<Output = N> + Mul<Output = N>,
    {
        match self {
            Self::Base(base) => [value * base.into() + digit, 0.into()],
            Self::Metallic(a) => [
                value.clone() * a.into() + lower + digit.clone(),
                value + digit,
            ],
        }
    }

    /// What each place is worth, from the last. `N` must hold as many as are taken, and one more.
    pub fn places<N>(self) -> impl Iterator<Item = N>
    where
        N: Clone + From<u8> + Add<Output = N> + Mul<Output = N>,
    {
        let next = move |place: &[N; 2]| Some(self.append(place.clone(), 0.into()));
        std::iter::successors(Some([1.into(), 1.into()]), next).map(|[value, _]| value)
    }

    /// The digits of `number`, highest first, with no leading zero.
    pub fn digits(self, number: &BigUint) -> Vec<u8> {
        if let Self::Base(base) = self {
            let digits = number.to_radix_be(base.into());
            return digits.into_iter().skip_while(|&digit| digit == 0).collect();
        }
        // Up to the highest place and down again, since a list of all the places could be huge.
        let (mut place, mut count) = ([1u8, 1].map(BigUint::from), 0);
        while place[0] <= *number {
            (place, count) = (self.append(place, BigUint::ZERO), count + 1);
        }
        let ([mut above, mut place], mut rest) = (place, number.clone());
        let digit = |_| {
            let mut digit = 0;
            while rest >= place {
                rest -= &place;
                digit += 1;
            }
            above -= &place * (self.radix() - 1);
            std::mem::swap(&mut above, &mut place);
            digit
        };
        (0..count).map(digit).collect()
    }

    pub fn number(self, digits: &[u8]) -> BigUint {
        let append = |so_far, &digit: &u8| self.append(so_far, digit.into());
        let [value, _] = digits.iter().fold([BigUint::ZERO; 2], append);
        value
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Base(base) => write!(f, "base {base}"),
            Self::FIBONACCI => f.write_str("Fibonacci digits (places 1, 2, 3, 5, 8, ...)"),
            Self::Metallic(_) => {
                f.write_str("the digits of a recurrence (places ")?;
                let mut places = self.places::<u64>().take(5);
                places.try_for_each(|place| write!(f, "{place}, "))?;
                f.write_str("...)")
            }
        }
    }
}
