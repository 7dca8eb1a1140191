//! Published values: contest samples, and OEIS A030193, A014586 and A003411.
//!
//! Inputs pass through `black_box`, so that the CPU does the work and not the compiler.

use crate::{example, games, owned};
use core::hint::black_box;
use laststone::Outcome::{self, Loss, Win};
use laststone::{
    Error, Index, Move, Moves, Multiplier, NimRule, NimSolver, NimTable, NimWindow, Nimber, Period,
    Position, Rule, Solver, SubtractionSet, Table, Walk, Window,
};
use laststone_checks::{scaled, LAST_SQUARES_HEAP, SQUARES_IN_FLASH};

pub type Case = fn() -> Result<(), Error>;

pub const ALL: &[(&str, Case)] = &[
    (scaled("squares to 10^5", "squares to 2,000"), squares),
    (scaled("{1,3,7,8}, 10^7", "{1,3,7,8}, 10^5"), stones_1378),
    ("k-multiple to n = 10^8, k = 10^5", k_multiple),
    ("k-multiple moves", k_multiple_moves),
    ("k-multiple losing openings", k_multiple_openings),
    ("64-bit heaps and fractions of k", k_multiple_edges),
    ("an index of k = 5/2", index),
    ("periods", periods),
    ("wide moves", wide_moves),
    ("misere sets", misere),
    ("misere k-multiple", misere_k_multiple),
    ("nim-values", nim_values),
    ("sums", sums),
    ("refusals", refusals),
    ("primes", primes),
    ("Nim, L to R and misere sums", games::intervals),
    ("Wythoff's game", games::wythoff),
    ("octal games and Grundy's game", games::octal),
    ("an owned solver on sets", owned::sets),
    ("an owned solver on the k-multiple game", owned::k_multiple),
    ("the manual's example", example::example),
    ("the manual's game loop", owned::game_loop),
];

fn set(moves: &[u32]) -> Result<SubtractionSet<'_>, Error> {
    SubtractionSet::new(black_box(moves))
}

fn walk(numerator: u64, denominator: u64) -> Result<Walk<'static>, Error> {
    Multiplier::new(black_box(numerator), black_box(denominator)).map(Walk::new)
}

fn opening(stones: u64) -> Position {
    Position::opening(black_box(stones))
}

fn loss_if(loses: bool) -> Outcome {
    [Win, Loss][usize::from(loses)]
}

fn squares() -> Result<(), Error> {
    let mut dirty = [0x5A; Table::storage_len(LAST_SQUARES_HEAP)];
    let in_ram = Table::build(Moves::Squares, black_box(LAST_SQUARES_HEAP), &mut dirty)?;
    for table in [&in_ram, black_box(&SQUARES_IN_FLASH)] {
        let losing = (0..=LAST_SQUARES_HEAP).filter(|&heap| table.outcome(heap) == Ok(Loss));
        let first = [0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39];
        assert!(losing.clone().take(12).eq(first));
        assert_eq!(losing.count(), scaled(2_781, 184));
        assert_eq!(table.best_move(3)?, Some(1));
        assert!(table.winning_moves(8)?.eq([1]));
    }
    Ok(())
}

fn stones_1378() -> Result<(), Error> {
    const LAST: u64 = scaled(10_000_000, 100_000);
    let rule = black_box(&Rule::STONES_1378);
    let mut window = Window::new(set(&[1, 3, 7, 8])?, &mut [])?;
    for heap in (0..=300).chain(LAST - 30..=LAST) {
        let known = loss_if(matches!(heap % 15, 0 | 2 | 4 | 6));
        assert_eq!(rule.outcome(heap)?, known, "{heap}");
        assert_eq!(window.outcome(heap)?, known, "{heap}");
    }
    assert!(window.winning_moves(LAST)?.eq([8]));
    assert!(rule.winning_moves(LAST)?.eq([8]));
    assert_eq!(rule.outcome(u64::MAX)?, Loss);
    Ok(())
}

fn k_multiple() -> Result<(), Error> {
    let samples = [
        (16, 1, None),
        (11, 1, Some(1)),
        (32, 2, Some(3)),
        (34, 2, None),
        (19, 3, Some(4)),
        (100_000_000, 100_000, Some(912)),
    ];
    for (stones, k, take) in samples {
        let found = walk(k, 1)?.best_move(opening(stones))?;
        assert_eq!(found, take, "{stones}, {k}");
    }
    Ok(())
}

fn k_multiple_moves() -> Result<(), Error> {
    assert!(walk(2, 1)?.winning_moves(opening(17))?.eq([1, 4]));
    Ok(())
}

fn k_multiple_openings() -> Result<(), Error> {
    // Each move of the iterator can copy its 0.5 KB, and an AVR has room for only three.
    let mut openings = walk(3, 1)?.losing_openings(1);
    let openings = openings.as_mut().map_err(|error| *error)?;
    for known in [1u8, 2, 3, 4, 6, 8, 11, 15, 21, 29, 40, 55] {
        assert_eq!(openings.next(), Some(known.into()));
    }
    Ok(())
}

fn k_multiple_edges() -> Result<(), Error> {
    const LAST_FIBONACCI: u64 = 12_200_160_415_121_876_738;
    assert_eq!(walk(2, 1)?.outcome(opening(LAST_FIBONACCI))?, Loss);
    let above = opening(LAST_FIBONACCI + 13);
    assert_eq!(walk(9, 4)?.best_move(above)?, Some(13));
    assert_eq!(walk(3, 2)?.best_move(opening(3 << 62))?, Some(1 << 62));
    Ok(())
}

fn index() -> Result<(), Error> {
    let (last, mut terms) = (scaled(u64::MAX, 1 << 13), [0; scaled(256, 42)]);
    let index = Index::build(Multiplier::new(black_box(5), 2)?, last, &mut terms)?;
    for stones in [1_000, 1 << 32, 1_000_000_000_000_000_000, u64::MAX] {
        let position = opening(stones.min(last));
        assert!(walk(5, 2)?
            .winning_moves(position)?
            .eq(index.winning_moves(position)?));
    }
    Ok(())
}

fn periods() -> Result<(), Error> {
    let known: [(&[u32], _, _); 5] = [
        (&[1, 3, 7, 8], (0, 15), (0, 15)),
        (&[2, 4, 7], (4, 3), (8, 3)),
        (&[1, 4, 10], (11, 11), (16, 11)),
        (&[4, 6, 11, 14], (12, 17), (18, 34)),
        (&[1, 8, 31, 38, 39], (0, 11_757), (57, 11_757)),
    ];
    let pair = |period: Period| (period.preperiod(), period.length());
    for (moves, outcomes, nimbers) in known {
        match Rule::build(set(moves)?, 50_000, &mut [0; scaled(1_500, 8)]) {
            Ok(rule) => assert_eq!(pair(rule.period()), outcomes),
            Err(error) => {
                let period = Period::of_outcomes(set(moves)?, 50_000, &mut [])?;
                let needed = Rule::storage_len(set(moves)?, period);
                assert_eq!(pair(period), outcomes);
                assert_eq!(error, Error::StorageTooSmall { needed });
            }
        }
        let period = Period::of_nimbers(set(moves)?, 50_000, &mut [0; 80])?;
        assert_eq!(pair(period), nimbers);
    }
    Ok(())
}

/// With one move m, runs of m losses and m wins alternate.
fn wide_moves() -> Result<(), Error> {
    for only in [31, 32, 33, 63, 64, 65, 128, scaled(10_000, 1_000)] {
        let (moves, mut ring) = ([only], [0xFF; scaled(2_600, 260)]);
        let window = Window::new(set(&moves)?, &mut ring)?;
        for (heap, outcome) in (0..5 * only).zip(window) {
            assert_eq!(outcome, loss_if(heap / only % 2 == 0), "{only}, {heap}");
        }
    }
    Ok(())
}

fn misere() -> Result<(), Error> {
    let mut storage = [0; 8];
    let rule = Rule::build(set(&[1, 2, 3])?, 100, &mut storage)?;
    for heap in 0..40 {
        assert_eq!(rule.misere().outcome(heap)?, loss_if(heap % 4 == 1));
    }
    assert_eq!(black_box(&SQUARES_IN_FLASH).misere().outcome(18)?, Loss);
    let mut window = Window::new(set(&[2, 5])?, &mut [])?;
    assert_eq!(window.misere().outcome(1)?, Win);
    Ok(())
}

fn misere_k_multiple() -> Result<(), Error> {
    let largest = walk(2, 1)?.misere().winning_moves(opening(34))?.last();
    assert_eq!(largest, Some(33));
    Ok(())
}

fn nim_values() -> Result<(), Error> {
    const CYCLE: [u32; 15] = [0, 1, 0, 1, 0, 1, 0, 1, 2, 3, 2, 3, 2, 3, 2];
    let (stones, mut storage) = (set(&[1, 3, 7, 8])?, [0x5A5A; 32]);
    let window = NimWindow::new(stones, &mut storage)?;
    let known = CYCLE.into_iter().cycle().take(150);
    assert!(window.take(150).map(Nimber::get).eq(known));
    let rule = NimRule::build(stones, 1_000, &mut storage)?;
    assert_eq!(rule.nimber(u64::MAX - 6)?.get(), CYCLE[9]);

    let squares = NimTable::build(black_box(Moves::Squares), 31, &mut storage)?;
    for (heap, value) in (0..).zip([0, 1, 0, 1, 2].into_iter().cycle().take(25).chain([3])) {
        assert_eq!(squares.nimber(heap)?.get(), value);
    }
    Ok(())
}

/// The sample of S-Nim.
fn sums() -> Result<(), Error> {
    let mut storage = [0; 32];
    let rule = NimRule::build(set(&[2, 5])?, 1_000, &mut storage)?;
    let samples: [(&[u64], _); 3] = [(&[5, 12], Loss), (&[2, 4, 7], Win), (&[2, 3, 7, 12], Win)];
    for (heaps, outcome) in samples {
        assert_eq!(rule.nim_sum(heaps)?.outcome(), outcome);
    }
    let first = rule.sum_moves(&[2, 4, 7])?.next();
    assert_eq!(first, Some(Move { index: 0, take: 2 }));
    Ok(())
}

/// The losing heaps are OEIS A025043.
fn primes() -> Result<(), Error> {
    assert_eq!(black_box(Moves::Primes).up_to(10_000).count(), 1_229);
    let mut storage = [0; Table::storage_len(100)];
    let table = Table::build(black_box(Moves::Primes), 100, &mut storage)?;
    let losing = (0..=100).filter(|&heap| table.outcome(heap) == Ok(Loss));
    assert!(losing.eq([0u8, 1, 9, 10, 25, 34, 35, 49, 55, 85, 91, 100].map(u64::from)));
    Ok(())
}

/// Sizes and heaps that a 16-bit or 32-bit `usize` would cut short.
fn refusals() -> Result<(), Error> {
    let too_large = Table::build(Moves::Squares, black_box(1 << 35), &mut [0; 8]).err();
    let (needed, last) = (usize::MAX, LAST_SQUARES_HEAP);
    assert_eq!(too_large, Some(Error::StorageTooSmall { needed }));
    let beyond = SQUARES_IN_FLASH.outcome(black_box(1 << 35));
    assert_eq!(beyond, Err(Error::BeyondTable { last }));
    let value = NimTable::build(Moves::Squares, 3, &mut [0; 4])?.nimber(black_box(1 << 32));
    assert!(value.is_err());
    let long = walk(1 << 32, 1)?.best_move(opening(u64::MAX));
    assert!(matches!(long, Err(Error::OverBudget { .. })));
    Ok(())
}
