//! Wythoff's game.

use laststone::{Outcome, Wythoff};
use proptest::prelude::*;

use crate::seeded;

#[test]
fn every_small_position_agrees_with_the_rules() {
    const SIDE: u64 = 90;
    for (game, misere) in [(Wythoff::NORMAL, false), (Wythoff::MISERE, true)] {
        let mut losing = std::collections::HashSet::new();
        for [a, b] in (0..SIDE * SIDE).map(|cell| [cell / SIDE, cell % SIDE]) {
            let both = |take| b.checked_sub(take).map(|left| [a - take, left]);
            let from_first = (1..=a).flat_map(|take| both(take).into_iter().chain([[a - take, b]]));
            let options = from_first.chain((1..=b).map(|take| [a, b - take]));
            let winning = Vec::from_iter(options.filter(|left| losing.contains(left)));
            assert_eq!(Vec::from_iter(game.winning_moves([a, b])), winning);
            let loses = winning.is_empty() && !(misere && a + b == 0);
            assert_eq!(game.outcome([a, b]) == Outcome::Loss, loses, "{a} {b}");
            losing.extend(loses.then_some([a, b]));
        }
    }
}

#[test]
fn published_pairs() {
    let pairs = (0..6).map(|m| Wythoff::NORMAL.losing_pair(m).unwrap());
    assert!(pairs.eq([[0, 0], [1, 2], [3, 5], [4, 7], [6, 10], [8, 13]]));
    assert_eq!(Wythoff::NORMAL.losing_pair(u64::MAX), None);
    assert!(
        Wythoff::NORMAL
            .winning_moves([u64::MAX; 2])
            .any(|left| left == [0, 0])
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    /// a = floor(m φ) exactly when a(a - m) < m² < (a + 1)(a + 1 - m), since φ² = φ + 1.
    #[test]
    fn large_pairs_are_exact(m in 1..7_046_029_254_386_353_130u64) {
        let [a, b] = Wythoff::NORMAL.losing_pair(m).unwrap();
        let (wide, square) = (u128::from(a), u128::from(m).pow(2));
        prop_assert!(wide * u128::from(a - m) < square && square < (wide + 1) * u128::from(a + 1 - m));
        prop_assert_eq!((Wythoff::NORMAL.partner(a), Wythoff::NORMAL.partner(b)), (Some(b), Some(a)));
        prop_assert_eq!(b - a, m);
    }
}
