//! Factors, against trial division and against products of known primes.

use laststone_base::primes::{divisors, prime_factors};

#[test]
fn small_numbers_agree_with_trial_division() {
    for number in (1..500).chain(4099 * 4099 - 5..4099 * 4099 + 5) {
        let tried = (1..=number).filter(|divisor| number % divisor == 0);
        assert_eq!(divisors(number), Vec::from_iter(tried));
    }
}

#[test]
fn products_of_large_primes_are_split() {
    let primes = [
        2,
        4093,
        4099,
        4111,
        65_537,
        2_097_143,
        999_999_929,
        999_999_937,
        4_294_967_291,
    ];
    for (at, &p) in primes.iter().enumerate() {
        for &q in &primes[at + 1..] {
            for product in [1, p, q]
                .into_iter()
                .filter_map(|more| u64::checked_mul(p * q, more))
            {
                assert_eq!(Vec::from_iter(prime_factors(product)), [p, q]);
            }
        }
        assert_eq!(Vec::from_iter(prime_factors(p * p)), [p]);
    }
}
