//! Octal games and Grundy's game.

use std::collections::BTreeSet;

use laststone::{Error, Nimber, Octal, OctalTable, Split};
use proptest::prelude::*;

use crate::seeded;

/// Each take with the heaps that it leaves, straight from the digits.
fn naive_options(digits: &[u8], heap: u64) -> BTreeSet<(u64, Vec<u64>)> {
    let mut options = BTreeSet::new();
    for (take, digit) in (0..=heap).zip(digits) {
        let rest = heap - take;
        if digit & 1 != 0 && rest == 0 {
            options.insert((take, vec![]));
        }
        if digit & 2 != 0 && rest > 0 {
            options.insert((take, vec![rest]));
        }
        for part in (1..rest).filter(|_| digit & 4 != 0) {
            options.insert((take, vec![part.min(rest - part), part.max(rest - part)]));
        }
    }
    options
}

fn naive_values(digits: &[u8], heaps: u64) -> Vec<u32> {
    let mut values = Vec::new();
    for heap in 0..heaps {
        let sum = |left: Vec<u64>| left.iter().fold(0, |sum, &n| sum ^ values[n as usize]);
        let options = naive_options(digits, heap).into_iter();
        let seen: BTreeSet<u32> = options.map(|(_, left)| sum(left)).collect();
        values.push((0..).find(|value| !seen.contains(value)).unwrap());
    }
    values
}

fn listed(split: Split) -> (u64, Vec<u64>) {
    let left = split.leaves.into_iter().filter(|&heap| heap > 0);
    (split.take, left.collect())
}

fn any_digits() -> impl Strategy<Value = Vec<u8>> {
    let first = prop_oneof![3 => Just(0), 1 => Just(4)];
    (first, prop::collection::vec(0..8u8, 0..=4))
        .prop_map(|(first, rest)| [vec![first], rest].concat())
}

fn table(game: Octal, last: u64) -> OctalTable<'static> {
    OctalTable::build(game, last, vec![0xAAAA; last as usize + 1].leak()).unwrap()
}

fn values(table: &OctalTable, heaps: u64) -> Vec<u32> {
    let value = |heap| table.nimber(heap).unwrap().get();
    (0..heaps).map(value).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn options_follow_the_digits(digits in any_digits(), heap in 0..12u64) {
        let game = Octal::new(&digits).unwrap();
        let options: Vec<_> = game.options(heap).collect();
        prop_assert!(options.iter().copied().map(listed).eq(naive_options(&digits, heap)));
        for code in 0..14 * 14 * 14 {
            let split = Split { take: code % 14, leaves: [code / 14 % 14, code / 196] };
            prop_assert_eq!(game.allows(heap, split), options.contains(&split));
        }
    }

    #[test]
    fn tables_and_their_periods_agree_with_the_naive_solver(digits in any_digits(), last in 0..120u64) {
        let game = Octal::new(&digits).unwrap();
        let (table, naive) = (table(game, last), naive_values(&digits, 300));
        let reach = if table.period().is_some() { 300 } else { last + 1 };
        prop_assert_eq!(values(&table, reach), &naive[..reach as usize]);

        let repeats = |&(from, length): &(usize, usize)| {
            2 * (from.max(1) + length) as u64 + game.largest_take() <= last + 1
                && naive[from + length..] == naive[from..300 - length]
        };
        let candidates = (1..60).flat_map(|length| (0..60).map(move |from| (from, length)));
        let found = table.period().map(|p| (p.preperiod() as usize, p.length() as usize));
        prop_assert_eq!(found, candidates.into_iter().find(repeats));

        for (heap, value) in (0..reach).rev().step_by(7).zip((0..5).cycle()) {
            let sum = |split: &Split| split.leaves.iter().fold(0, |sum, &n| sum ^ naive[n as usize]);
            let expected = game.options(heap).filter(|split| sum(split) == value);
            prop_assert!(table.moves_to(heap, Nimber::new(value)).unwrap().eq(expected));
        }
    }
}

#[test]
fn published_periods_are_proved_by_exactly_the_heaps_that_the_theorem_needs() {
    let published: [(&[u8], _, _); 4] = [
        (&[0, 7, 7], 71, 12),
        (&[0, 0, 7], 53, 34),
        (&[0, 1, 3, 7], 52, 34),
        (&[0, 1, 5, 6], 3479, 349),
    ];
    for (digits, preperiod, length) in published {
        let game = Octal::new(digits).unwrap();
        let heaps = 2 * (preperiod + length) + game.largest_take();
        let table = table(game, heaps - 1);
        let period = table.period().unwrap();
        assert_eq!((period.preperiod(), period.length()), (preperiod, length));
        assert_eq!(game.period(&values(&table, heaps - 1)), None);
    }
}

#[test]
fn published_values_hold() {
    let first_twelve = |game| values(&table(game, 11), 12);
    let kayles = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6];
    assert_eq!(first_twelve(Octal::KAYLES), kayles);
    let grundy = [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2];
    assert_eq!(first_twelve(Octal::GRUNDY), grundy);
}

#[test]
fn values_above_255_agree_with_the_naive_solver() {
    let digits: Vec<u8> = (0..64).map(|take| if take == 0 { 4 } else { 7 }).collect();
    let naive = naive_values(&digits, 330);
    assert!(naive.iter().any(|&value| value > 255));
    let table = table(Octal::new(&digits).unwrap(), 329);
    assert_eq!(values(&table, 330), naive);
}

#[test]
fn grundys_game_splits_unequally_and_proves_no_period() {
    let options = Octal::GRUNDY.options(6).map(listed);
    assert!(options.eq([(0, vec![1, 5]), (0, vec![2, 4])]));
    assert_eq!(Octal::GRUNDY.period(&[0u8; 100]), None);
    let beyond = table(Octal::GRUNDY, 20).nimber(21);
    assert_eq!(beyond, Err(Error::BeyondTable { last: 20 }));
}

#[test]
fn the_moves_of_a_huge_heap_end() {
    let kayles = table(Octal::KAYLES, 200);
    let own = kayles.nimber(u64::MAX).unwrap();
    assert_eq!(kayles.moves_to(u64::MAX, own).unwrap().next(), None);
    for value in (0..own.get()).map(Nimber::new) {
        let split = kayles.moves_to(u64::MAX, value).unwrap().next().unwrap();
        assert!(Octal::KAYLES.allows(u64::MAX, split));
        let [smaller, larger] = split.leaves.map(|heap| kayles.nimber(heap).unwrap());
        assert_eq!(smaller ^ larger, value);
    }
}

#[test]
fn codes_are_checked_and_printed() {
    for digits in [&[][..], &[1, 7], &[0, 8], &[0; 65]] {
        assert_eq!(Octal::new(digits), Err(Error::InvalidOctal));
    }
    assert_eq!(Octal::new(&[0, 7, 7, 0]), Ok(Octal::KAYLES));
    let printed = |digits| Octal::new(digits).unwrap().to_string();
    assert_eq!(printed(&[4]), "4.0");
    assert_eq!(printed(&[0, 1, 0, 6, 0]), "0.106");
    assert_eq!(Octal::GRUNDY.to_string(), "grundy");
    let mut short = [0; 5];
    let refused = OctalTable::build(Octal::KAYLES, 5, &mut short).err();
    assert_eq!(refused, Some(Error::StorageTooSmall { needed: 6 }));
}
