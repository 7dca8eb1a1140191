//! Patterns in the values of one heap that no automaton checks, and that no formula can say.

use itertools::{Itertools, iproduct};
use laststone_base::Of;
use laststone_base::primes::prime_factors;
use laststone_base::units::all_of;

use crate::plus;

type Feature = (&'static str, fn(u64) -> u32);
type Test = (&'static str, fn(i64) -> bool);

const FEATURES: [Feature; 7] = [
    ("the bit length of", |n| n.ilog2() + 1),
    ("the exponent of 2 in", u64::trailing_zeros),
    ("the number of prime factors, with repeats, of", factors),
    ("the number of distinct prime factors of", |n| {
        prime_factors(n).count() as u32
    }),
    ("the number of odd prime factors, with repeats, of", |n| {
        factors(n) - n.trailing_zeros()
    }),
    ("the number of ones in binary", u64::count_ones),
    ("the number of decimal digits of", |n| n.ilog10() + 1),
];

/// The first heaps may be exceptions.
const STARTS: std::ops::RangeInclusive<usize> = 1..=4;

/// A pattern of the `values` of the heaps from 0, in words.
pub fn pattern(values: &[u32], n: &str, goal: Of) -> Option<String> {
    let values = &values[..values.len().min(1 << 16)];
    let by_feature = iproduct!(STARTS, FEATURES).find_map(|(start, feature)| {
        let words = by_feature(values, start, feature, n, goal)?;
        Some(format!("from {n} = {start} on, {words}"))
    });
    by_feature.or_else(|| match goal {
        Of::Nimbers => (2..=6).find_map(|modulus| recurrences(values, modulus, n)),
        _ => next_loss(values),
    })
}

fn by_feature(
    values: &[u32],
    start: usize,
    (name, feature): Feature,
    n: &str,
    goal: Of,
) -> Option<String> {
    let pairs = || {
        (start..values.len()).map(|heap| (i64::from(feature(heap as u64)), i64::from(values[heap])))
    };
    if goal == Of::Nimbers {
        let offset = pairs()
            .map(|(feature, value)| value - feature)
            .all_equal_value()
            .ok()?;
        return Some(format!(
            "g({n}) is {}",
            plus(&format!("{name} {n}"), offset)
                .replace(" + ", ", plus ")
                .replace(" - ", ", less ")
        ));
    }
    let tests: [Test; 3] = [
        ("even", |x| x % 2 == 0),
        ("odd", |x| x % 2 == 1),
        ("1", |x| x == 1),
    ];
    let (what, _) = tests
        .iter()
        .find(|(_, test)| pairs().all(|(feature, value)| test(feature) == (value == 0)))?;
    Some(format!("losing exactly when {name} {n} is {what}"))
}

/// Such as "g(2n) = n and g(2n + 1) = g(n)".
fn recurrences(values: &[u32], modulus: usize, n: &str) -> Option<String> {
    let times = |factor: usize| match factor {
        1 => n.to_string(),
        _ => format!("{factor}{n}"),
    };
    let heaps = 1..values.len() / modulus - 1;
    let one = |rest: usize| {
        let offset = |other: &dyn Fn(usize) -> usize| {
            let gap = |heap| i64::from(values[modulus * heap + rest]) - other(heap) as i64;
            heaps.clone().map(gap).all_equal_value().ok()
        };
        let linear = (0..=modulus).find_map(|factor| {
            let offset = offset(&|heap| factor * heap)?;
            Some(if factor == 0 {
                offset.to_string()
            } else {
                plus(&times(factor), offset)
            })
        });
        let right = linear.or_else(|| {
            iproduct!(1..modulus, 0..modulus).find_map(|(factor, shift)| {
                let offset = offset(&|heap| values[factor * heap + shift] as usize)?;
                Some(plus(
                    &format!("g({})", plus(&times(factor), shift as i64)),
                    offset,
                ))
            })
        })?;
        Some(format!(
            "g({}) = {right}",
            plus(&times(modulus), rest as i64)
        ))
    };
    let all: Vec<_> = (0..modulus)
        .map(one)
        .collect::<Option<_>>()
        .filter(|_| heaps.len() > 8)?;
    Some(format!("from {n} = 1 on, {}", all_of(all.into_iter())))
}

/// Losses that each follow from the one before, such as 0, 1, 2, 4, 7, 11, 17.
fn next_loss(values: &[u32]) -> Option<String> {
    let losses = Vec::from_iter(values.iter().positions(|&value| value == 0));
    let (first, last) = (
        *losses.get(2).filter(|_| losses.len() > 8)?,
        losses[losses.len() - 1],
    );
    let ratios = iproduct!(1..=9, 2..=10, 0..=20).filter(|(below, above, _)| below < above);
    ratios.into_iter().find_map(|(below, above, offset)| {
        let next = |loss: usize| (above * loss + offset) / below;
        let fits = losses[2..]
            .iter()
            .tuple_windows()
            .all(|(&loss, &later)| next(loss) == later);
        let rule = plus(&format!("{above}x"), offset as i64);
        let rule = if below == 1 {
            rule
        } else {
            format!("({rule}) / {below}, rounded down")
        };
        let begin = format!("{}, {} and {first}", losses[0], losses[1]);
        (fits && next(last) >= values.len())
            .then(|| format!("the losses begin {begin}, and after that x is followed by {rule}"))
    })
}

fn factors(n: u64) -> u32 {
    let powers = |prime: u64| {
        (1..)
            .take_while(|&k| {
                prime
                    .checked_pow(k)
                    .is_some_and(|power| n.is_multiple_of(power))
            })
            .count() as u32
    };
    prime_factors(n).map(powers).sum()
}
