//! The least period and preperiod of values that are known to repeat.

use std::convert::Infallible;

use laststone::Period;
use laststone_base::primes::prime_factors;

/// The minimal period and preperiod of `value`, which is known to repeat with `period`.
pub fn minimal_period<T: Eq>(period: Period, mut value: impl FnMut(u64) -> T) -> Period {
    let start = period.preperiod();
    let Ok(length) = minimal_length::<Infallible>(period.length(), |known, shorter| {
        Ok((start..start + known - shorter).all(|heap| value(heap) == value(heap + shorter)))
    });
    let last_exception = (0..start).rfind(|&heap| value(heap) != value(heap + length));
    Period::new(last_exception.map_or(0, |heap| heap + 1), length).unwrap_or(period)
}

/// The minimal period of a cycle of this `length`. `repeats` tells whether values with one known
/// period also have a shorter one, which divides it.
pub(super) fn minimal_length<E>(
    mut length: u64,
    mut repeats: impl FnMut(u64, u64) -> Result<bool, E>,
) -> Result<u64, E> {
    // The minimal period divides every other.
    for prime in prime_factors(length) {
        while length.is_multiple_of(prime) && repeats(length, length / prime)? {
            length /= prime;
        }
    }
    Ok(length)
}
