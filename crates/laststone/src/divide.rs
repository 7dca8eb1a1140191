//! 64-bit division, which on a Cortex-M0 would otherwise link 1.3 KB of library code.

use core::num::NonZeroU64;

/// The ARM cores that lack atomics lack a divider too, and so do 8-bit and 16-bit chips.
const HAS_NO_DIVIDER: bool = cfg!(any(
    all(target_arch = "arm", not(target_has_atomic = "32")),
    target_pointer_width = "16"
));

/// The quotient and the remainder. Dividing by zero leaves it all as the remainder.
#[inline(always)]
pub const fn div_rem(dividend: u64, divisor: u64) -> (u64, u64) {
    match NonZeroU64::new(divisor) {
        None => (0, dividend),
        Some(divisor) if HAS_NO_DIVIDER => long_division(dividend, divisor),
        Some(divisor) => (dividend / divisor.get(), dividend % divisor.get()),
    }
}

#[inline(never)]
const fn long_division(mut rest: u64, divisor: NonZeroU64) -> (u64, u64) {
    let (mut shifted, mut quotient) = (divisor.get(), 0);
    while shifted <= rest / 2 {
        shifted *= 2;
    }
    while shifted >= divisor.get() {
        quotient *= 2;
        if shifted <= rest {
            (rest, quotient) = (rest - shifted, quotient + 1);
        }
        shifted /= 2;
    }
    (quotient, rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_division_agrees_with_the_operators() {
        let edges = (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, u64::MAX / (bit + 1)]);
        let numbers = edges.chain(0..50);
        for divisor in numbers.clone().filter_map(NonZeroU64::new) {
            for n in numbers.clone() {
                assert_eq!(long_division(n, divisor), (n / divisor, n % divisor));
            }
        }
    }
}
