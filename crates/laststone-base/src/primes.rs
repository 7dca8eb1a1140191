//! Primes, factors and divisors.

use std::iter::successors;
use std::sync::LazyLock;

pub fn is_prime(number: u64) -> bool {
    const SIEVED: u64 = 1 << 18;
    static SIEVE: LazyLock<primal_sieve::Sieve> =
        LazyLock::new(|| primal_sieve::Sieve::new(SIEVED as usize));
    match number {
        // So that the smallest prime costs no sieve.
        ..4 => number > 1,
        4..SIEVED => SIEVE.is_prime(number as usize),
        _ => primal_check::miller_rabin(number),
    }
}

/// The primes that divide `number`, each once and ascending.
pub fn prime_factors(mut number: u64) -> impl Iterator<Item = u64> {
    let mut least = 2;
    std::iter::from_fn(move || {
        least = match is_prime(number) {
            true => number,
            false => (least..number).find(|&divisor| number.is_multiple_of(divisor))?,
        };
        while number.is_multiple_of(least) {
            number /= least;
        }
        Some(least)
    })
}

/// The divisors of a positive number, ascending.
pub fn divisors(number: u64) -> Vec<u64> {
    let mut divisors = vec![1];
    for prime in prime_factors(number) {
        let known = divisors.len();
        for power in powers(prime, number)
            .skip(1)
            .take_while(|&power| number.is_multiple_of(power))
        {
            (0..known).for_each(|at| divisors.push(divisors[at] * power));
        }
    }
    divisors.sort_unstable();
    divisors
}

/// From 1 to `last`.
pub fn powers(base: u64, last: u64) -> impl Iterator<Item = u64> {
    successors(Some(1u64), move |power| power.checked_mul(base))
        .take_while(move |&power| power <= last)
}
