//! Fitting games whose moves are written out here.

use laststone_demo::Display::{self, Matrix, Oled};
use laststone_demo::Position;
use laststone_fit::{Fit, Left, Options, fit};
use std::collections::HashMap;

type Moves = fn(Left) -> Vec<Left>;

const SWAP: Moves = |[a, b, _]| {
    let from_a = (1..=a / 2).map(|t| [a - 2 * t, b + t, 0]);
    from_a
        .chain((1..=b / 2).map(|t| [a + t, b - 2 * t, 0]))
        .collect()
};

fn best(moves: Moves, from: Left, known: &mut HashMap<Left, Option<Left>>) -> Option<Left> {
    if !known.contains_key(&from) {
        known.insert(from, None);
        let winning = moves(from)
            .into_iter()
            .find(|&to| best(moves, to, known).is_none());
        known.insert(from, winning);
    }
    known[&from]
}

fn fitted(
    display: Display,
    numbers: usize,
    start: Option<Position>,
    moves: Moves,
) -> Result<Fit, String> {
    let mut known = HashMap::new();
    let player = |from: Position| {
        let from = from.map(u64::from);
        let best = best(moves, from, &mut known);
        Ok((from[0] != 98).then(|| Options {
            best,
            moves: moves(from),
        }))
    };
    fit(display, numbers, start, player).map_err(|error| error.to_string())
}

#[test]
fn a_start_is_offered_exactly_if_it_has_a_move_and_no_heap_can_outgrow_the_leds() {
    let Fit {
        heaps,
        most,
        can_start,
        start,
    } = fitted(Matrix, 2, None, SWAP).unwrap();
    assert_eq!((heaps, most), (2, [10, 10, 0]));
    for (place, can_start) in (0..).zip(can_start) {
        let (a, b) = (place / 11, place % 11);
        let fits = a + b / 2 <= 10 && b + a / 2 <= 10;
        assert_eq!(can_start, fits && a.max(b) > 1, "{a},{b}");
    }
    assert!(start[0].abs_diff(start[1]) > 1, "{start:?} loses");
}

#[test]
fn parameters_and_limits_are_notes_and_anything_else_is_a_heap() {
    let parameter: Moves = |[n, k, _]| (1..=k.min(n)).map(|t| [n - t, k, 0]).collect();
    let limit: Moves = |[n, m, _]| (1..=m.min(n)).map(|t| [n - t, 2 * t, 0]).collect();
    let both_fall: Moves = |[a, b, _]| (1..=a.min(b)).map(|t| [a - t, b - t, 0]).collect();
    let two_and_k: Moves = |[a, b, k]| {
        let from_a = (1..=k.min(a)).map(|t| [a - t, b, k]);
        from_a
            .chain((1..=k.min(b)).map(|t| [a, b - t, k]))
            .collect()
    };
    for (numbers, moves, heaps) in [
        (2, parameter, 1),
        (2, limit, 1),
        (2, both_fall, 2),
        (3, two_and_k, 2),
    ] {
        assert_eq!(fitted(Oled, numbers, None, moves).unwrap().heaps, heaps);
    }
}

#[test]
fn the_first_start_leaves_room_for_a_game() {
    let large_takes: Moves =
        |[n, ..]| Vec::from_iter([10, 25].iter().filter(|&&t| t <= n).map(|t| [n - t, 0, 0]));
    assert!(fitted(Oled, 1, None, large_takes).unwrap().start[0] >= 60);
}

#[test]
fn each_refusal_gives_its_reason() {
    let thirty: Moves = |[n, ..]| Vec::from_iter(n.checked_sub(30).map(|n| [n, 0, 0]));
    let flood: Moves = |[a, b, _]| Vec::from_iter(a.checked_sub(1).map(|a| [a, b + 40, 0]));
    let round: Moves = |[n, ..]| vec![[n ^ 1, 0, 0]];
    let any_less: Moves = |[a, b, _]| {
        (0..a)
            .flat_map(|a| (0..b).map(move |b| [a, b, 0]))
            .collect()
    };
    let refusals = [
        (Matrix, 1, None, thirty, "no position up to 25 has a move"),
        (
            Oled,
            2,
            None,
            flood,
            "no start will do. From 1,0, play can reach 0,40, and the display shows at most 30",
        ),
        (
            Oled,
            1,
            None,
            round,
            "no start will do. From 0, play can come back to 0",
        ),
        (
            Oled,
            2,
            Some([12, 12, 0]),
            any_less,
            "from 12,12, play can reach 12,12, which has more than 128 moves",
        ),
        (
            Matrix,
            2,
            Some([11, 2, 0]),
            SWAP,
            "a start can be at most 10,10, and so not 11,2",
        ),
        (Oled, 2, Some([1, 1, 0]), SWAP, "1,1 has no move"),
        (
            Oled,
            1,
            Some([98, 0, 0]),
            thirty,
            "98 is not a position of the game",
        ),
    ];
    for (display, numbers, start, moves, reason) in refusals {
        assert_eq!(fitted(display, numbers, start, moves).unwrap_err(), reason);
    }
}
