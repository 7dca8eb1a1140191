//! Tables, windows and rules.

use laststone::{Error, Moves, Outcome, Rule, Solver, Table, Window, const_rule, const_table};
use proptest::prelude::*;

use crate::{answers, any_moves, naive, seeded, set, wins_with};

const DIRTY: u8 = 0xA5;

fn agree_with_the_rules(moves: &[u32]) {
    const LAST: u64 = 700;
    let set = set(moves);
    let mut storage = [DIRTY; Table::storage_len(LAST)];
    let table = Table::build(Moves::Set(set), LAST, &mut storage).unwrap();
    let mut storage = vec![DIRTY; 1 << 16];
    let rule = Rule::build(set, 1 << 18, &mut storage).unwrap();
    let mut storage = vec![DIRTY; Window::storage_len(set)];
    let mut window = Window::new(set, &mut storage).unwrap();

    let normal = naive::subtraction(moves, LAST as usize, false);
    assert!(
        normal
            .iter()
            .all(|(outcome, _)| window.next() == Some(*outcome))
    );
    for (heap, expected) in (0..).zip(normal) {
        assert_eq!(answers!(table, heap), expected, "{moves:?} {heap}");
        assert_eq!(answers!(rule, heap), expected, "{moves:?} {heap}");
        assert_eq!(answers!(window, heap), expected, "{moves:?} {heap}");
    }
    for (heap, expected) in (0..).zip(naive::subtraction(moves, LAST as usize, true)) {
        assert_eq!(answers!(table.misere(), heap), expected);
        assert_eq!(answers!(table.misere().misere(), heap), expected);
        assert_eq!(answers!(rule.misere(), heap), expected);
        assert_eq!(answers!(window.misere(), heap), expected);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn finite_sets_agree_with_the_rules(moves in any_moves()) {
        agree_with_the_rules(&moves);
    }
}

#[test]
fn word_boundaries_agree_with_the_rules() {
    for wide in [63, 64, 65, 127, 128, 129] {
        agree_with_the_rules(&[wide]);
        agree_with_the_rules(&[1, wide]);
        agree_with_the_rules(&[2, 7, wide - 1, wide]);
    }
}

/// This reaches past the first gap of over 128, where a whole word of the sieve has no prime.
#[test]
fn the_primes_are_counted_right() {
    assert_eq!(Moves::Primes.up_to(1_000_000).count(), 78_498);
    let around_the_gap = Moves::Primes
        .up_to(1_357_340)
        .skip_while(|&prime| prime < 1_357_200);
    assert!(around_the_gap.eq([1_357_201, 1_357_333, 1_357_337]));
}

#[test]
fn infinite_sets_agree_with_the_rules() {
    const LAST: u32 = 1_500;
    let square = |n: u32| n.isqrt().pow(2) == n;
    let sets: [(Moves, &dyn Fn(u32) -> bool); 6] = [
        (Moves::Squares, &square),
        (Moves::Cubes, &|n| (1..=n).any(|root| root.pow(3) == n)),
        (Moves::Triangular, &|n| square(8 * n + 1)),
        (Moves::Primes, &|n| n > 1 && (2..n).all(|d| n % d != 0)),
        (Moves::PowersOfTwo, &u32::is_power_of_two),
        (Moves::FibonacciNumbers, &|n| {
            square(5 * n * n + 4) || square(5 * n * n - 4)
        }),
    ];
    for (moves, is_member) in sets {
        let members: Vec<u32> = (1..=LAST).filter(|&n| is_member(n)).collect();
        assert!(
            moves
                .up_to(LAST.into())
                .eq(members.iter().map(|&n| u64::from(n)))
        );
        let mut storage = [DIRTY; 200];
        let table = Table::build(moves, LAST.into(), &mut storage).unwrap();
        for (heap, expected) in (0..).zip(naive::subtraction(&members, LAST as usize, false)) {
            assert_eq!(answers!(table, heap), expected, "{moves:?} {heap}");
        }
        for (heap, expected) in (0..).zip(naive::subtraction(&members, LAST as usize, true)) {
            assert_eq!(answers!(table.misere(), heap), expected, "{moves:?} {heap}");
        }
    }
}

#[test]
fn moves_stop_short_of_overflow() {
    assert_eq!(Moves::PowersOfTwo.up_to(u64::MAX).last(), Some(1 << 63));
    assert_eq!(Moves::FibonacciNumbers.up_to(u64::MAX).count(), 92);
    assert_eq!(
        Moves::Cubes.up_to(u64::MAX).last(),
        Some(2_642_245u64.pow(3))
    );
}

/// The losing heaps are OEIS A030193.
#[test]
fn squares_have_the_published_losing_heaps() {
    let mut storage = vec![DIRTY; Table::storage_len(1_000_000)];
    let table = Table::build(Moves::Squares, 1_000_000, &mut storage).unwrap();
    let losing = |last| (0..=last).filter(|&heap| table.outcome(heap) == Ok(Outcome::Loss));
    assert!(losing(39).eq([0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39]));
    assert_eq!(losing(100_000).count(), 2_781);
    assert_eq!(losing(1_000_000).count(), 13_952);
}

#[test]
fn squares_are_won_by_neither_square_heaps_alone_nor_greed() {
    static SQUARES: Table = const_table!(Moves::Squares, 100);
    assert_eq!(wins_with(&SQUARES, 3), [1]);
    assert_eq!(wins_with(&SQUARES, 8), [1]);
}

#[test]
fn a_heap_beyond_the_table_is_an_error_and_not_a_loss() {
    let table = const_table!(Moves::Squares, 9);
    let beyond = Error::BeyondTable { last: 9 };
    assert_eq!(table.last(), 9);
    assert_eq!(table.outcome(10), Err(beyond));
    assert_eq!(table.best_move(u64::MAX), Err(beyond));
}

#[test]
fn short_storage_names_the_size_needed() {
    let short = |needed| Some(Error::StorageTooSmall { needed });
    assert_eq!(
        Table::build(Moves::Squares, 100_000, &mut [0; 12_500]).err(),
        short(12_501)
    );
    assert_eq!(Table::from_bits(Moves::Squares, 8, &[0]).err(), short(2));
    assert_eq!(Window::storage_len(set(&[64])), 0);
    assert_eq!(Window::new(set(&[65]), &mut [0; 16]).err(), short(17));
    assert_eq!(
        Rule::build(set(&[65]), 1_000, &mut [0; 33]).err(),
        short(34)
    );
    assert_eq!(
        Rule::build(set(&[1, 3, 7, 8]), 1_000, &mut [0; 2]).err(),
        short(3)
    );
}

#[test]
fn stones_1378_loses_at_four_residues_of_15() {
    let loses = |heap: u64| [0, 2, 4, 6].contains(&(heap % 15));
    for heap in (0..100).chain(u64::MAX - 100..=u64::MAX) {
        let winning = [1, 3, 7, 8]
            .into_iter()
            .filter(|&take| take <= heap && loses(heap - take));
        assert_eq!(wins_with(&Rule::STONES_1378, heap), Vec::from_iter(winning));
    }
}

#[test]
fn a_wide_window_rolls_past_a_million() {
    // Odd moves change the parity of the heap, so the even heaps lose.
    let set = set(&[1, 999_999]);
    let mut storage = vec![DIRTY; Window::storage_len(set)];
    let mut window = Window::new(set, &mut storage).unwrap();
    assert_eq!(answers!(window, 3_000_000), (Outcome::Loss, vec![]));
    assert_eq!(
        answers!(window, 3_000_001),
        (Outcome::Win, vec![1, 999_999])
    );
}

#[test]
fn a_wide_rule_is_built_by_the_compiler() {
    static RULE: Rule = const_rule!([70], 1_000);
    assert_eq!(RULE.period().length(), 140);
    assert_eq!(wins_with(&RULE, 1_470), [70]);
}
