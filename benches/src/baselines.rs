//! What a good contest programmer would write. Each takes its moves in ascending order.

use std::mem::take;

/// The textbook DP: whether each heap up to `last` wins, in a cell of type `T` a heap.
pub(crate) fn textbook_dp<T: Copy + PartialEq + From<bool>>(moves: &[u32], last: usize) -> Vec<T> {
    let mut wins = vec![T::from(false); last + 1];
    for heap in 1..=last {
        let takes = moves.iter().map(|&take| take as usize);
        let mut legal = takes.take_while(|&take| take <= heap);
        wins[heap] = legal.any(|take| wins[heap - take] == T::from(false)).into();
    }
    wins
}

/// The forward sieve: whether each heap up to `last` wins, marked from the losing heaps below it.
pub(crate) fn forward_sieve(moves: &[u32], last: usize) -> Vec<u8> {
    let mut wins = vec![0; last + 1];
    for heap in 0..=last {
        if wins[heap] == 0 {
            let above = moves.iter().map(|&take| heap + take as usize);
            for winner in above.take_while(|&winner| winner <= last) {
                wins[winner] = 1;
            }
        }
    }
    wins
}

/// Plain mex: the nim-values up to `last`, with a "seen" array that is stamped, never cleared.
pub(crate) fn plain_mex(moves: &[u32], last: usize) -> Vec<u16> {
    let mut values = vec![0u16; last + 1];
    let mut seen = vec![0u32; 1 << u16::BITS];
    let mut legal = 0;
    for heap in 1..=last {
        legal += usize::from(moves.get(legal).is_some_and(|&take| take as usize == heap));
        for &take in &moves[..legal] {
            seen[usize::from(values[heap - take as usize])] = heap as u32;
        }
        let mex = seen.iter().take_while(|&&stamp| stamp == heap as u32);
        values[heap] = mex.count() as u16;
    }
    values
}

/// The nim-values up to `last`, from the `cgt` crate.
#[cfg(feature = "cgt")]
pub(crate) fn cgt_nimbers(moves: &[u32], last: usize) -> Vec<u16> {
    let game = cgt::short::impartial::games::subtraction::Sub::new(moves.to_vec());
    let sequence = game.grundy_sequence().take(last + 1);
    sequence.map(|nimber| nimber.value() as u16).collect()
}

/// The plain window: one heap a step in a `u128`, with Brent's cycle finding. Gives the period of
/// the outcomes, or `None` after `budget` heaps.
pub(crate) fn plain_window(moves: &[u32], budget: u64) -> Option<u64> {
    let options: u128 = moves.iter().map(|take| 1 << (take - 1)).sum();
    let width = u128::MAX >> options.leading_zeros();
    let (mut losses, mut heaps, mut lap) = (0u128, 0, 1);
    while heaps < budget {
        let saved = losses;
        for distance in 1..=lap.min(budget - heaps) {
            losses = (losses << 1 | u128::from(losses & options == 0)) & width;
            if losses == saved {
                return Some(distance);
            }
        }
        heaps += lap;
        lap *= 2;
    }
    None
}

/// The tables of the two-table method. Like a contest program's static arrays, they are allocated
/// once and filled again for each question.
#[derive(Default)]
pub(crate) struct TwoTables {
    /// Each losing size, and the largest sum that it can head. As two arrays they can fall on the
    /// same cache sets, which made this up to four times slower.
    rows: Vec<(u64, u64)>,
}

impl TwoTables {
    /// The smallest winning first take from `n` stones when k is `numerator / denominator`, or
    /// `None` if the opening loses.
    pub(crate) fn first_take(&mut self, n: u64, numerator: u64, denominator: u64) -> Option<u64> {
        let mut rows = take(&mut self.rows);
        rows.clear();
        let (mut size, mut sum, mut below) = (0, 0, 0);
        while sum < n {
            size = sum + 1;
            // No product overflows: `rows[below]` stays within a few terms of `size / k`.
            while below < rows.len() && rows[below].0 * numerator < size * denominator {
                below += 1;
            }
            sum = size + below.checked_sub(1).map_or(0, |index| rows[index].1);
            rows.push((size, sum));
        }
        let mut rest = n;
        let smallest = rows.iter().map(|row| row.0).rev().find(|&size| {
            if size <= rest {
                rest -= size;
            }
            rest == 0
        });
        self.rows = rows;
        smallest.filter(|_| size != n)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn baselines_give_the_published_values() {
        let wins = textbook_dp::<u8>(&[1, 3, 4], 9);
        assert_eq!(wins, [0, 1, 0, 1, 1, 1, 1, 0, 1, 0]);
        assert_eq!(plain_mex(&[1, 3, 4], 8), [0, 1, 0, 1, 2, 3, 2, 0, 1]);
        assert_eq!(plain_window(&[1, 8, 31, 38, 39], 100_000), Some(11_757));
        assert_eq!(plain_window(&[1, 8, 31, 38, 39], 10_000), None);
        let first_take = |(n, k)| TwoTables::default().first_take(n, k, 1);
        let takes = [(16, 1), (11, 1), (32, 2), (34, 2), (19, 3)].map(first_take);
        assert_eq!(takes, [None, Some(1), Some(3), None, Some(4)]);
        assert_eq!(first_take((100_000_000, 100_000)), Some(912));
    }
}
