//! The terms that a formula for a sample may be made of.

use itertools::{Itertools, chain, iproduct};
use laststone_base::{Meter, Of};
use laststone_check::family::op;
use laststone_rules::expression::Binary::*;
use laststone_rules::expression::{Expr, Unary};

use super::regularity::Regularity;
use super::{Sample, idioms, size};
use crate::algebra::{Form, by, joined, offset};

/// What a heap may be worth: its remainder by a modulus, in blocks of some length.
type Worth = (i64, i64);

/// Sums along the lines of the sample, their remainders by its moduli, nim-sums and idioms.
pub fn terms(
    sample: &Sample,
    of: Of,
    known_moduli: &[i64],
    with_unchecked: bool,
    meter: &Meter,
) -> Option<Vec<Expr>> {
    meter.spend(1_000 * sample.examples.len() as u64).ok()?;
    let regular = Regularity::of(sample, of);
    let moduli = chain(known_moduli, &regular.moduli).copied();
    let moduli = Vec::from_iter(moduli.filter(|&it| it > 1).unique());
    let column = |at: usize| sample.examples.iter().map(move |it| it.0[at]);
    let largest = Vec::from_iter((0..sample.width()).map(|at| column(at).max().unwrap_or(0)));
    let free = Vec::from_iter((0..sample.width()).filter(|&at| !column(at).all_equal()));
    let numbers = Vec::from_iter(free.iter().copied().map(Expr::Variable));
    let groups = Vec::from_iter(numbers.iter().cloned().powerset().filter(|group| {
        group.len() > 1 && (group.len() == 2 || group.len() == free.len() || free.len() <= 4)
    }));

    let mixed = groups.iter().flat_map(|group| sums(group, free.len()));
    let sums = Vec::from_iter(chain!(numbers.clone(), mixed, regular.lines));
    let rests = iproduct!(&sums, &moduli).map(|(sum, &modulus)| by(sum, Remainder, modulus));
    let mut terms = Vec::from_iter(chain!(sums.clone(), rests, regular.slants));

    // A block may be as long as the first losses.
    let wins = sample.examples.iter().filter(|(_, value)| *value > 0);
    let first_win = wins.map(|(position, _)| size(position).0).min();
    let blocks = chain!(moduli.clone(), first_win, [1]).filter(|&block| block > 0);
    let blocks = blocks.unique().collect_vec();
    let worths = iproduct!(chain(moduli.clone(), [i64::MAX]), blocks);
    let worths = Vec::from_iter(worths.filter(|(modulus, block)| block < modulus));
    let worth = |x: &Expr, (modulus, block): Worth| {
        let rest = match *x {
            Expr::Variable(at) if largest[at] < modulus => x.clone(),
            _ => by(x, Remainder, modulus),
        };
        op(Divide, &rest, &block.into())
    };
    let has_far_loss = (sample.examples.iter())
        .any(|(position, value)| *value == 0 && size(position).0 > sample.reach / 2);
    let is_endless = has_far_loss || of == Of::Nimbers;
    for group in groups.iter().filter(|_| is_endless || free.len() > 2) {
        let by_worth = |&it| Vec::from_iter(group.iter().map(|x| worth(x, it)));
        let shifted = [1, -1].map(|shift| group.iter().map(|x| offset(x, shift)).collect());
        for parts in chain(worths.iter().map(by_worth), shifted) {
            terms.extend(joined(Equal, parts.clone()).filter(|_| parts.len() == 2));
            terms.extend(joined(Xor, parts).filter(|_| free.len() > 2 || of == Of::Nimbers));
        }
        if let [x, y] = &group[..] {
            let pairs = iproduct!(&moduli, &moduli).filter(|(m, k)| m != k);
            let equal = |(&m, &k)| Expr::binary(Equal, worth(x, (m, 1)), worth(y, (k, 1)));
            terms.extend(pairs.map(equal));
        }
    }
    if of == Of::Nimbers {
        terms.extend(iproduct!(&numbers, &worths).map(|(x, &it)| worth(x, it)));
        terms.extend(values(&numbers, &sums, &moduli, with_unchecked));
    }
    // A few small values are better listed.
    let is_large = |at: &usize| largest[*at] >= 8 && is_endless && free.len() <= 3;
    let large = Vec::from_iter(free.iter().copied().filter(is_large).map(Expr::Variable));
    terms.extend(idioms(&large, with_unchecked).into_iter().map(|it| it.0));
    Some(terms)
}

/// The sums and differences of a `group` of the numbers, of which so many vary, and its extremes.
fn sums(group: &[Expr], varying: usize) -> Vec<Expr> {
    let sum = |signs: i32| {
        let sign = |at| if signs << 1 >> at & 1 == 0 { 1 } else { -1 };
        let parts = group.iter().cloned().zip((0..).map(sign)).collect();
        Form { parts, constant: 0 }.expr()
    };
    let signed = if group.len() > 4 { 0 } else { group.len() - 1 };
    let mut sums = Vec::from_iter((0..1 << signed).map(sum));
    if group.len() == 2 || group.len() == varying {
        sums.extend([Min, Max].iter().flat_map(|&it| joined(it, group.to_vec())));
    }
    if let [x, y] = group {
        sums.push(Expr::unary(Unary::Abs, Expr::binary(Subtract, x, y)));
    }
    sums
}

/// What only a nim-value needs: quotients, multiples and digits.
fn values(numbers: &[Expr], sums: &[Expr], moduli: &[i64], with_unchecked: bool) -> Vec<Expr> {
    let divisors = Vec::from_iter((2..=4).chain(moduli.iter().copied()).unique());
    let mut terms = Vec::new();
    for (sum, &divisor) in iproduct!(sums.iter().take(12), &divisors) {
        let shifts = if numbers.contains(sum) { divisor } else { 1 };
        terms.extend((0..shifts.min(8)).map(|shift| by(&offset(sum, shift), Divide, divisor)));
    }
    for x in numbers {
        let quotient = |(&d, &k)| [Remainder, Multiply].map(|it| by(&by(x, Divide, d), it, k));
        terms.extend(iproduct!(&divisors, &divisors).flat_map(quotient));
        let unary = |operator| Expr::unary(operator, x.clone());
        terms.push(Expr::binary(Multiply, 2, x));
        terms.push(Expr::binary(BitAnd, x, unary(Unary::Negate)));
        if with_unchecked {
            terms.extend([Unary::Popcount, Unary::DigitSum, Unary::Isqrt].map(unary));
        }
    }
    terms
}
