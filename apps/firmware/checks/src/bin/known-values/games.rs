//! Published values of the games that are not a set or a k: contest samples, and Achim
//! Flammenkamp's table of octal games.

use core::hint::black_box;
use laststone::Outcome::{Loss, Win};
use laststone::{Error, Interval, NimSum, Octal, OctalTable, Solver, Wythoff};

fn sum(game: Interval, heaps: &[u64]) -> NimSum {
    let values = black_box(heaps).iter().map(|&heap| game.nimber(heap));
    values.fold(NimSum::EMPTY, NimSum::plus)
}

/// The samples of CSES 1730 and 1098, and of HDU 1907.
pub fn intervals() -> Result<(), Error> {
    let (nim, up_to_3) = (Interval::NIM, Interval::new(black_box(1), 3)?);
    assert_eq!(sum(nim, &[5, 7, 2, 5]).outcome(), Win);
    assert_eq!(sum(nim, &[3, 5, 6]).outcome(), Loss);
    assert_eq!(sum(up_to_3, &[4, 1]).outcome(), Win);
    assert_eq!(sum(up_to_3, &[4, 4, 4]).outcome(), Loss);
    assert_eq!(sum(nim, &[3, 5, 1]).misere_outcome(), Win);
    assert_eq!(sum(nim, &[1]).misere_outcome(), Loss);
    assert_eq!(sum(nim, &[u64::MAX, 1]).misere_target(u64::MAX), Some(0));
    assert_eq!(up_to_3.best_move(black_box(u64::MAX))?, Some(3));
    let from_3_to_14 = Interval::new(black_box(3), 14)?;
    assert_eq!(from_3_to_14.takes_to(10, 0), Some(8..=10));
    Ok(())
}

pub fn wythoff() -> Result<(), Error> {
    let game = Wythoff::NORMAL;
    let pairs = [[0, 0], [1, 2], [3, 5], [4, 7], [6, 10], [8, 13]];
    for (difference, pair) in (0..).zip(pairs) {
        assert_eq!(game.losing_pair(black_box(difference)), Some(pair));
    }
    // Every other pair of neighbouring Fibonacci numbers loses. These are the last that fit.
    let [low, high] = black_box([7_540_113_804_746_346_429, 12_200_160_415_121_876_738]);
    assert_eq!(game.outcome([high, low]), Loss);
    let mut moves = game.winning_moves([low, high + 1]);
    assert!(moves.any(|left| left == [low, high]));
    Ok(())
}

pub fn octal() -> Result<(), Error> {
    let mut storage = [0x5A5A; 200];
    let periods: [(&[u8], _); 3] = [
        (&[0, 7, 7], (71, 12)),
        (&[0, 0, 7], (53, 34)),
        (&[0, 1, 3, 7], (52, 34)),
    ];
    for (code, known) in periods {
        let period = OctalTable::build(Octal::new(black_box(code))?, 199, &mut storage)?.period();
        let found = period.map(|period| (period.preperiod(), period.length()));
        assert_eq!(found, Some(known));
    }
    let starts = [
        (Octal::KAYLES, [0u8, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]),
        (Octal::GRUNDY, [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2]),
    ];
    for (game, values) in starts {
        let table = OctalTable::build(black_box(game), 11, &mut storage)?;
        for (heap, value) in (0..).zip(values) {
            assert_eq!(table.nimber(heap)?.get(), value.into());
        }
    }
    Ok(())
}
