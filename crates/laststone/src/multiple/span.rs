//! The walk for a small k, in constant time a term, where the cursor would be many levels deep.
//!
//! It keeps the terms from the current step up to the current term. Going up, the two ends add up
//! to the next term. Going down, the difference of the top two gives back the step that was dropped.

use crate::Multiplier;

/// Below this k a span fits. Terms grow by a factor of at least 1 + 1/k, and the ends of a span
/// are at most a factor of k apart, so it holds no more than 1 + ln 20 / ln 1.05 < 63 of them.
pub const K_LIMIT: u64 = 20;
const SLOTS: usize = 64;

/// Gives the greedy terms of `rest`, largest first, for k from 2 up to [`K_LIMIT`].
#[inline(never)]
pub fn each_term(k: &Multiplier, mut rest: u64, mut each: impl FnMut(u64)) {
    let mut ring = [1u64; SLOTS];
    let (mut step, mut step_at, mut term, mut term_at) = (1, 0, 1, 0);
    while step <= rest.saturating_sub(term) {
        term += step;
        term_at += 1;
        ring[term_at % SLOTS] = term;
        if !k.reaches(&step, &term) {
            step_at += 1;
            step = ring[step_at % SLOTS];
        }
    }
    while rest > 0 {
        if term <= rest {
            each(term);
            rest -= term;
        }
        term_at = term_at.wrapping_sub(1);
        let below = ring[term_at % SLOTS];
        if term.wrapping_sub(below) < step {
            step = term.wrapping_sub(below);
            step_at = step_at.wrapping_sub(1);
            ring[step_at % SLOTS] = step;
        }
        term = below;
    }
}

#[cfg(test)]
mod tests {
    use super::super::cursor;
    use super::*;

    #[test]
    fn the_span_and_the_cursor_give_the_same_terms() {
        let patterns = [u64::MAX, 0x9e37_79b9_7f4a_7c15];
        let large = (0..64).flat_map(|shift| patterns.map(|bits| bits >> shift));
        for sixths in 15..=6 * K_LIMIT {
            let k = Multiplier::new(sixths, 6).unwrap();
            for stones in (0..300).chain(large.clone()) {
                let [mut ours, mut expected] = [const { heapless::Vec::<u64, 64>::new() }; 2];
                each_term(&k, stones, |term| ours.push(term).unwrap());
                cursor::each_term(&k, stones, &|_| {}, &mut |term| {
                    expected.push(term).unwrap()
                });
                assert_eq!(ours, expected, "k = {k}, {stones} stones");
            }
        }
    }
}
