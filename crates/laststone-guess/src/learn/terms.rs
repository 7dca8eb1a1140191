//! The terms that a formula for a sample may be made of.

use itertools::{Itertools, chain, iproduct};
use laststone_base::{Meter, Of};
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::{Expr, Unary};

use super::regularity::Regularity;
use super::{Sample, size};
use crate::algebra::{Form, by, joined, offset};

/// Tests of digits, which no modulus or line can say, and their words.
const IDIOMS: [(&str, &str); 12] = [
    ("(x & (x + 1)) == 0", "{x} is one less than a power of 2"),
    ("(x & (x - 1)) == 0", "{x} is 0 or a power of 2"),
    (
        "(x & -x) % 3 == 1",
        "{x} is an odd number times a power of 4",
    ),
    (
        "(x & -x) % 3 == 2",
        "{x} is twice an odd number times a power of 4",
    ),
    ("is_power(x, 2)", "{x} is a power of 2"),
    ("is_power(x, 3)", "{x} is a power of 3"),
    ("is_power(x, 4)", "{x} is a power of 4"),
    ("x in fibonacci-numbers", "{x} is a Fibonacci number"),
    ("(x | y) < 2", "the larger of {x} and {y} is below 2"),
    ("(x & y) == 0", "{x} & {y} is 0"),
    (
        "y < (x & -x)",
        "{y} is below the largest power of 2 that divides {x}",
    ),
    (
        "(x & -x) == (y & -y)",
        "the largest power of 2 that divides {x} is that of {y}",
    ),
];

/// The same for what no automaton can check, and so can only be observed.
const UNCHECKED: [(&str, &str); 6] = [
    ("is_prime(x)", "{x} is prime"),
    ("is_square(x)", "{x} is a square"),
    ("x in triangular", "{x} is a triangular number"),
    (
        "popcount(x) % 2 == 0",
        "the count of ones in binary {x} is even",
    ),
    ("gcd(x, y) == 1", "gcd({x}, {y}) is 1"),
    (
        "abs(x * x - y * y) < x * y",
        "the larger of {x} and {y} is below the golden ratio times the smaller",
    ),
];

/// A test of digits, the words for it, and what stands for `{x}` and `{y}` in those.
pub type Idiom = (Expr, &'static str, [Expr; 2]);

/// Each way to use an idiom on some of these `numbers`, or on their neighbours.
pub fn idioms(numbers: &[Expr], with_unchecked: bool) -> Vec<Idiom> {
    let unchecked = UNCHECKED.iter().filter(|_| with_unchecked);
    let mut idioms = Vec::new();
    for &(text, words) in IDIOMS.iter().chain(unchecked) {
        let test = Expr::parse(text, &["x", "y"]).expect("an idiom is an expression");
        let shifts: &[[i64; 2]] = match test {
            Expr::Binary(IsPower, _) => &[[0; 2], [1; 2], [-1; 2], [2; 2], [-2; 2], [3; 2]],
            _ if test.uses(1) && text.contains("-x") => &[[0, 0], [1, 0], [1, 1]],
            _ => &[[0; 2]],
        };
        for (x, y, shift) in iproduct!(numbers, numbers, shifts) {
            if (x != y) == test.uses(1) {
                let both = [offset(x, shift[0]), offset(y, shift[1])];
                idioms.push((test.with(&both), words, both));
            }
        }
    }
    idioms
}

/// Sums along the lines of the sample, their remainders by its moduli, nim-sums and idioms.
pub fn terms(
    sample: &Sample,
    of: Of,
    known_moduli: &[i64],
    with_unchecked: bool,
    meter: &Meter,
) -> Option<Vec<Expr>> {
    meter.spend(1_000 * sample.examples.len() as u64).ok()?;
    let Regularity {
        moduli,
        lines,
        slants,
    } = Regularity::of(sample, of);
    let moduli = Vec::from_iter(
        chain(known_moduli, &moduli)
            .copied()
            .filter(|&it| it > 1)
            .unique(),
    );
    let column = |at: usize| {
        sample
            .examples
            .iter()
            .map(move |(position, _)| position[at])
    };
    let largest = Vec::from_iter((0..sample.width()).map(|at| column(at).max().unwrap_or(0)));
    let free = Vec::from_iter((0..sample.width()).filter(|&at| !column(at).all_equal()));
    let numbers = Vec::from_iter(free.iter().copied().map(Expr::Variable));
    let groups = Vec::from_iter(numbers.iter().cloned().powerset().filter(|group| {
        group.len() > 1 && (group.len() == 2 || group.len() == free.len() || free.len() <= 4)
    }));

    let mut sums = numbers.clone();
    for group in &groups {
        for signs in 0..if group.len() > 4 {
            1
        } else {
            1 << (group.len() - 1)
        } {
            let sign = |at| if signs << 1 >> at & 1 == 0 { 1 } else { -1 };
            let parts = group.iter().cloned().zip((0..).map(sign)).collect();
            sums.push(Form { parts, constant: 0 }.expr());
        }
        if group.len() == 2 || group.len() == free.len() {
            sums.extend(
                [Min, Max]
                    .into_iter()
                    .flat_map(|it| joined(it, group.clone())),
            );
        }
        if let [x, y] = &group[..] {
            sums.push(Expr::unary(
                Unary::Abs,
                Expr::binary(Subtract, x.clone(), y.clone()),
            ));
        }
    }
    sums.extend(lines);
    let mut terms = sums.clone();
    terms.extend(iproduct!(&sums, &moduli).map(|(sum, &m)| by(sum, Remainder, m)));
    terms.extend(slants);

    // What one heap may be worth: its remainder, perhaps in blocks as long as the first losses.
    let first_win = sample.examples.iter().filter(|(_, value)| *value > 0);
    let first_win = first_win.map(|(position, _)| size(position).0).min();
    let blocks = moduli.iter().copied().chain(first_win).chain([1]);
    let blocks = Vec::from_iter(blocks.filter(|&block| block > 0).unique());
    let moduli_or_none = moduli.iter().copied().chain([i64::MAX]);
    let worths = Vec::from_iter(iproduct!(moduli_or_none, blocks).filter(|(m, block)| block < m));
    let worth = |x: &Expr, (modulus, block): (i64, i64)| {
        let is_below = matches!(*x, Expr::Variable(at) if largest[at] < modulus);
        let rest = if is_below {
            x.clone()
        } else {
            by(x, Remainder, modulus)
        };
        if block == 1 {
            rest
        } else {
            by(&rest, Divide, block)
        }
    };
    let has_far_loss = (sample.examples.iter())
        .any(|(position, value)| *value == 0 && size(position).0 > sample.reach / 2);
    let is_endless = has_far_loss || of == Of::Nimbers;
    for group in groups.iter().filter(|_| is_endless || free.len() > 2) {
        let by_worth = worths
            .iter()
            .map(|&it| group.iter().map(|x| worth(x, it)).collect());
        let shifted = [1, -1].map(|shift| group.iter().map(|x| offset(x, shift)).collect());
        for parts in by_worth.chain::<[Vec<_>; 2]>(shifted) {
            terms.extend(joined(Equal, parts.clone()).filter(|_| parts.len() == 2));
            if parts.len() > 2 || of == Of::Nimbers {
                terms.extend(joined(Xor, parts));
            } else if group.len() < free.len() || free.iter().any(|&at| largest[at] < 8) {
                terms.extend(joined(Xor, parts).filter(|_| free.len() > 2));
            }
        }
        if let [x, y] = &group[..] {
            let pairs = iproduct!(&moduli, &moduli).filter(|(m, k)| m != k);
            let equal = |(&m, &k)| Expr::binary(Equal, worth(x, (m, 1)), worth(y, (k, 1)));
            terms.extend(pairs.map(equal));
        }
    }
    if of == Of::Nimbers {
        terms.extend(iproduct!(&numbers, &worths).map(|(x, &it)| worth(x, it)));
        let divisors = Vec::from_iter((2..=4).chain(moduli.iter().copied()).unique());
        for (sum, &divisor) in iproduct!(sums.iter().take(12), &divisors) {
            let shifts = 0..if numbers.contains(sum) {
                divisor.min(8)
            } else {
                1
            };
            terms.extend(shifts.map(|shift| by(&offset(sum, shift), Divide, divisor)));
        }
        for x in &numbers {
            let quotient = |(&d, &k)| [Remainder, Multiply].map(|it| by(&by(x, Divide, d), it, k));
            terms.extend(iproduct!(&divisors, &divisors).flat_map(quotient));
            terms.push(Expr::binary(Multiply, Expr::Number(2), x.clone()));
            terms.push(Expr::binary(
                BitAnd,
                x.clone(),
                Expr::unary(Unary::Negate, x.clone()),
            ));
            let unchecked = [Unary::Popcount, Unary::DigitSum, Unary::Isqrt].into_iter();
            terms.extend(
                unchecked
                    .filter(|_| with_unchecked)
                    .map(|it| Expr::unary(it, x.clone())),
            );
        }
    }
    // A few small values are better listed.
    let large = free
        .iter()
        .filter(|&&at| largest[at] >= 8 && is_endless && free.len() <= 3);
    let large = Vec::from_iter(large.copied().map(Expr::Variable));
    terms.extend(
        idioms(&large, with_unchecked)
            .into_iter()
            .map(|(test, ..)| test),
    );
    Some(terms)
}
