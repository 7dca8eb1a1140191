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
        least = (number > 1).then(|| least_factor(number, least))?;
        while number.is_multiple_of(least) {
            number /= least;
        }
        Some(least)
    })
}

/// The least prime that divides `number`, which has none below `least`.
fn least_factor(number: u64, least: u64) -> u64 {
    const TRIED: u64 = 1 << 12;
    if is_prime(number) {
        return number;
    }
    let small = (least..TRIED).find(|&divisor| number.is_multiple_of(divisor));
    small.unwrap_or_else(|| {
        let part = proper_divisor(number);
        least_factor(part, TRIED).min(least_factor(number / part, TRIED))
    })
}

/// Pollard's rho method (1975). Squaring runs into a cycle modulo a prime factor p after about
/// sqrt(p) steps, and there the difference of two values is a multiple of p.
fn proper_divisor(composite: u64) -> u64 {
    let (mut shift, mut slow, mut fast) = (1, 2u64, 2);
    loop {
        let next = |x: u64| ((u128::from(x).pow(2) + shift) % u128::from(composite)) as u64;
        (slow, fast) = (next(slow), next(next(fast)));
        match num_integer::gcd(slow.abs_diff(fast), composite) {
            1 => {}
            // All the factors met their cycles at once.
            whole if whole == composite => (shift, slow, fast) = (shift + 1, 2, 2),
            part => return part,
        }
    }
}

/// The divisors of a positive number, ascending.
pub fn divisors(number: u64) -> Vec<u64> {
    let mut divisors = vec![1];
    for prime in prime_factors(number) {
        let known = divisors.len();
        let powers = powers(prime, number).skip(1);
        for power in powers.take_while(|&power| number.is_multiple_of(power)) {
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
