//! Patterns that nothing proves. One is reported only if it predicts ample data that it was not
//! fitted to.

use std::iter::successors;

use itertools::{Itertools, iproduct};
use laststone_base::primes::prime_factors;
use laststone_base::units::all_of;
use laststone_base::{Meter, Of, Resources, Work};
use laststone_rules::expression::Expr;

use crate::learn::{self, Sample, size};
use crate::table::largest_value;
use crate::{Phrases, Repeat, Table};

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

/// The fewest positions in which a pattern is looked for, and the most steps of learning one.
const AMPLE: usize = 100;
const STEPS: u64 = 400_000_000;

/// Whether enough positions of a `table` are in the `domain` for it to show anything.
pub fn is_ample(table: &Table, domain: Option<&Expr>) -> bool {
    let mut count = 0;
    table.visit(usize::MAX, domain, |_, _| count += 1);
    count > AMPLE
}

/// A pattern of the positions of a `table` that are in the `domain`: in words, and as a formula if
/// it has one.
pub fn pattern(
    table: &Table,
    domain: Option<&Expr>,
    of: Of,
    names: &[String],
    resources: &Resources,
) -> Option<(String, Option<Expr>)> {
    let most = largest_value(of);
    let (mut count, mut last, mut later) = (0, 0, (u32::MAX, 0));
    table.visit(usize::MAX, domain, |position, _| {
        (count, last) = (count + 1, size(position).0.max(last));
    });
    table.visit(usize::MAX, domain, |position, value| {
        if size(position).0 > last / 2 {
            later = (later.0.min(value.min(most)), later.1.max(value.min(most)));
        }
    });
    // A pattern is fitted to a third of the positions. But one long run of a value may be only the
    // last of many, each some times as long as the one before.
    let fitted = count / if later.0 >= later.1 { 64 } else { 3 };
    if count <= AMPLE {
        return None;
    }

    let meter = &Meter::new(Work::Proof, resources);
    let _memory = learn::reserve(count, meter).ok()?;
    let mut sample = Sample::of_table(table, domain, false);
    sample.examples.truncate(fitted);
    sample.reach = sample.reach.min(size(&sample.examples.last()?.0).0 / 2);
    let formula = meter.within(STEPS, || {
        let terms = learn::terms(&sample, of, &[], true, meter)?;
        learn::fit(&sample, of, &terms, meter)
    });
    let formula = formula.filter(|formula| table.first_against(of, formula, domain).is_none());
    let by_formula = formula
        .as_ref()
        .map(|formula| Phrases::new(names).rule(formula, of));
    let is_plain = formula
        .as_ref()
        .is_some_and(|it| !matches!(it, Expr::If(_)));
    let of_heap = match names {
        [n] if count == table.values.len() && !is_plain => {
            let values = Vec::from_iter(table.values.iter().map(|&value| value.min(most)));
            let repeat = Repeat::apparent(&values).filter(|it| it.values.len() <= fitted);
            (repeat.map(|it| it.in_words(n, of))).or_else(|| by_numbers(&values, n, of))
        }
        _ => None,
    };
    Some((of_heap.or(by_formula)?, formula))
}

/// A pattern of the `values` of the heaps from 0 that no formula can say.
fn by_numbers(values: &[u32], n: &str, goal: Of) -> Option<String> {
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
        let mut offsets = pairs().map(|(feature, value)| value - feature);
        let offset = offsets.all_equal_value().ok()?;
        let more = plus("", offset)
            .replace(" +", ", plus")
            .replace(" -", ", less");
        return Some(format!("g({n}) is {name} {n}{more}"));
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
            Some(match factor {
                0 => offset.to_string(),
                _ => plus(&times(factor), offset),
            })
        });
        let right = linear.or_else(|| {
            iproduct!(1..modulus, 0..modulus).find_map(|(factor, shift)| {
                let offset = offset(&|heap| values[factor * heap + shift] as usize)?;
                let smaller = plus(&times(factor), shift as i64);
                Some(plus(&format!("g({smaller})"), offset))
            })
        })?;
        let heap = plus(&times(modulus), rest as i64);
        Some(format!("g({heap}) = {right}"))
    };
    let all: Option<Vec<_>> = (0..modulus).map(one).collect();
    let all = all.filter(|_| heaps.len() > 8)?;
    Some(format!("from {n} = 1 on, {}", all_of(all.into_iter())))
}

/// Losses that each follow from the one before, such as 0, 1, 2, 4, 7, 11, 17.
fn next_loss(values: &[u32]) -> Option<String> {
    let losses = Vec::from_iter(values.iter().positions(|&value| value == 0));
    let first = *losses.get(2).filter(|_| losses.len() > 8)?;
    let last = *losses.last()?;
    let ratios = iproduct!(1..=9, 2..=10, 0..=20).filter(|(below, above, _)| below < above);
    ratios.into_iter().find_map(|(below, above, offset)| {
        let next = |loss: usize| (above * loss + offset) / below;
        let fits = losses[2..].windows(2).all(|pair| next(pair[0]) == pair[1]);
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
    let quotients = |prime| successors(Some(n), move |it| (it % prime == 0).then(|| it / prime));
    prime_factors(n)
        .map(|prime| quotients(prime).count() as u32 - 1)
        .sum()
}

/// Such as "n - 1". The `term` binds at least as tightly as a sum.
fn plus(term: &str, number: i64) -> String {
    match number {
        0 => term.into(),
        1.. => format!("{term} + {number}"),
        _ => format!("{term} - {}", -number),
    }
}
