//! Taking L to R, Nim, and their sums in normal and misère play.

use std::collections::HashMap;

use laststone::{Error, Interval, NimSum, Outcome, Solver};
use proptest::prelude::*;

use crate::{naive, seeded, wins_with};

/// The winning moves of a sum, as a heap's index and a take, by a search of the whole tree.
fn search(
    games: &[Interval],
    heaps: &[u64],
    misere: bool,
    known: &mut HashMap<Vec<u64>, Outcome>,
) -> (Outcome, Vec<(usize, u64)>) {
    let (mut stuck, mut winning) = (true, Vec::new());
    for (index, game) in games.iter().enumerate() {
        for take in game.smallest()..=game.largest().min(heaps[index]) {
            let mut next = heaps.to_vec();
            (next[index], stuck) = (heaps[index] - take, false);
            if !known.contains_key(&next) {
                let outcome = search(games, &next, misere, known).0;
                known.insert(next.clone(), outcome);
            }
            winning.extend((known[&next] == Outcome::Loss).then_some((index, take)));
        }
    }
    let wins = !winning.is_empty() || (stuck && misere);
    (if wins { Outcome::Win } else { Outcome::Loss }, winning)
}

fn any_interval() -> impl Strategy<Value = Interval> {
    let bounded =
        (1..6u64, 0..9u64).prop_map(|(low, more)| Interval::new(low, low + more).unwrap());
    let open = (1..4u64).prop_map(|low| Interval::new(low, u64::MAX).unwrap());
    prop_oneof![3 => bounded, 1 => open]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn values_and_takes_agree_with_plain_mex(game in any_interval()) {
        let moves = Vec::from_iter(game.smallest() as u32..=game.largest().min(60) as u32);
        let values = naive::nimbers(&moves, 60);
        for heap in 0..=60 {
            prop_assert_eq!(game.nimber(heap), u64::from(values[heap as usize]));
            for value in 0..20 {
                let legal = game.smallest()..=game.largest().min(heap);
                let takes = legal.filter(|take| values[(heap - take) as usize] == value);
                prop_assert!(game.takes_to(heap, value.into()).into_iter().flatten().eq(takes));
            }
            let (outcome, moves) = search(&[game], &[heap], true, &mut HashMap::new());
            prop_assert_eq!(game.misere().outcome(heap), Ok(outcome));
            prop_assert!(game.misere().winning_moves(heap)?.eq(moves.iter().map(|each| each.1)));
        }
    }

    #[test]
    fn sums_agree_with_the_game_tree(
        parts in prop::collection::vec((any_interval(), 0..11u64), 1..4),
        misere: bool,
    ) {
        let (games, heaps): (Vec<_>, Vec<_>) = parts.iter().copied().unzip();
        let sum = parts.iter().fold(NimSum::EMPTY, |sum, (game, heap)| sum.plus(game.nimber(*heap)));
        let moves = parts.iter().enumerate().flat_map(|(index, (game, heap))| {
            let value = game.nimber(*heap);
            let target = if misere { sum.misere_target(value) } else { sum.target(value) };
            let takes = target.and_then(|target| game.takes_to(*heap, target));
            takes.into_iter().flatten().map(move |take| (index, take))
        });
        let outcome = if misere { sum.misere_outcome() } else { sum.outcome() };
        prop_assert_eq!((outcome, moves.collect()), search(&games, &heaps, misere, &mut HashMap::new()));
    }
}

#[test]
fn bounds_and_heaps_reach_the_end_of_a_word() {
    const MAX: u64 = u64::MAX;
    assert_eq!(wins_with(&Interval::NIM, MAX), [MAX]);
    assert_eq!(Interval::NIM.takes_to(MAX, MAX), None);
    assert_eq!(Interval::NIM.period(), None);
    let last = Interval::new(MAX, MAX).unwrap();
    assert_eq!((last.nimber(MAX - 1), last.nimber(MAX)), (0, 1));
    assert_eq!(wins_with(&last, MAX), [MAX]);
    let wide = Interval::new(1 << 62, 1 << 63).unwrap();
    assert_eq!(wide.takes_to(1 << 63, 0), Some((1 << 62) + 1..=1 << 63));
    assert_eq!(wide.takes_to(MAX, 2), Some(1 << 62..=(1 << 63) - 1));
    assert_eq!(wide.takes_to(MAX, MAX), None);
    assert_eq!(Interval::new(0, 1), Err(Error::ZeroMove));
    assert_eq!(Interval::new(2, 1), Err(Error::EmptySet));
}
