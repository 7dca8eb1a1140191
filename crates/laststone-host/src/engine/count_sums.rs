//! How many sums of several positions lose.

use itertools::Itertools;
use laststone_base::{Error, Heap, Result};
use num_bigint::{BigInt, BigUint};

use super::{Engine, Span};

impl Engine {
    /// How many sums of `heaps` positions of the span lose: as sequences, or else whatever their
    /// order.
    #[doc(hidden)]
    pub fn count_losing_sums(&mut self, span: &Span, heaps: u64, is_ordered: bool) -> Result<Heap> {
        if self.is_misere {
            return Err(Error::bad_input(
                "sums are counted by nim-values, which describe normal play",
            ));
        }
        let counts = self.counts(span)?;
        let resources = &self.resources;
        // Only nim-sums matter, so the values may be written in a basis of their own.
        let mut basis = Vec::new();
        let places = counts.iter().map(|it| coordinates(it.nimber, &mut basis));
        let places = resources.collect(places)?;
        let size = 1u64 << basis.len().min(63);
        // A sum loses if every mask finds an even number of its values' bits set. So the answer is
        // the mean, over the masks, of the even sums less the odd ones.
        let mut balances = resources.buffer(size, 0i128)?;
        for (&place, count) in places.iter().zip(counts.iter()) {
            balances[place as usize] = count.count as i128;
        }
        for half in (0..size.ilog2()).map(|bit| 1 << bit) {
            for block in balances.chunks_mut(2 * half) {
                let (low, high) = block.split_at_mut(half);
                for (a, b) in low.iter_mut().zip(high) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
            }
        }
        let total = balances[0];
        balances.sort_unstable();
        let distinct = || balances.iter().copied().dedup_with_count();
        let words = heaps.saturating_mul((total + 2).ilog2().into()) / 64 + 4;
        let steps = words.saturating_mul(match is_ordered {
            true => words / 8 + 100,
            false => heaps.saturating_mul(20),
        });
        resources.check_walk(steps.saturating_mul(distinct().count() as u64))?;
        resources.check_limits(words.saturating_mul(128), 0)?;
        let heaps = u32::try_from(heaps).map_err(|_| Error::RangeTooLong)?;
        let term = |(masks, balance): (usize, i128)| match is_ordered {
            true => BigInt::from(balance).pow(heaps) * masks,
            false => multisets(total, balance, heaps) * masks,
        };
        let mean = distinct().map(term).sum::<BigInt>() / size;
        Ok(BigUint::try_from(mean).unwrap_or_default().into())
    }
}

/// A bit for each member of `basis` that is in the nim-sum that makes `value`. It grows as needed.
fn coordinates(mut value: u64, basis: &mut Vec<u64>) -> u64 {
    let mut bits = 0;
    for (at, &member) in basis.iter().enumerate() {
        if value ^ member < value {
            (value, bits) = (value ^ member, bits | 1 << at);
        }
    }
    if value != 0 {
        bits |= 1 << basis.len();
        basis.push(value);
    }
    bits
}

/// The coefficient of x^k in (1-x)^-P (1+x)^-M, where P + M is `total` and P - M is `balance`. The
/// recurrence comes from (1-x²) f' = (`balance` + `total` x) f.
fn multisets(total: i128, balance: i128, k: u32) -> BigInt {
    let next = |(before, last): (BigInt, BigInt), k: u32| {
        let next = (&last * balance + before * (total + i128::from(k) - 1)) / (k + 1);
        (last, next)
    };
    (0..k).fold((BigInt::ZERO, BigInt::from(1)), next).1
}
