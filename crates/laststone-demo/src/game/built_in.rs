//! The games that every board has, each played by a solver of the core.

use super::{Game, Position};
use crate::kind::{Kind, heap};
use laststone::{NimSum, Wythoff};
use laststone_play::Player;

pub(crate) static BUILT_IN: [&Game; 6] = [&STONES_1378, &SQUARES, &DOUBLE, &TRIPLE, &NIM, &WYTHOFF];

/// The position of these four games is the heap, and the last take, which is not shown.
const STONES_1378: Game = Game {
    name: "1, 3, 7, 8",
    rule: "Take 1, 3, 7 or 8 stones",
    goal: "Take the last one to win",
    is_misere: false,
    letters: &["n"],
    heaps: 1,
    // Whoever starts can win from here, in each of the four.
    start: [24, 0, 0],
    // A smaller heap has no opening move in the k-multiple game.
    can_start: |[stones, ..]| stones >= 2,
    any_move: |from, test| any_take(Kind::Stones1378, from, test),
    best_move: |from| best_take(Kind::Stones1378, from),
};

const SQUARES: Game = Game {
    name: "Squares",
    rule: "Take 1, 4, 9, 16, 25 or\nanother square number",
    any_move: |from, test| any_take(Kind::Squares, from, test),
    best_move: |from| best_take(Kind::Squares, from),
    ..STONES_1378
};

const DOUBLE: Game = Game {
    name: "Double",
    rule: "Take up to 2 times the\nlast take (the first take\nmust leave a stone)",
    any_move: |from, test| any_take(Kind::Multiple(2), from, test),
    best_move: |from| best_take(Kind::Multiple(2), from),
    ..STONES_1378
};

const TRIPLE: Game = Game {
    name: "Triple",
    rule: "Take up to 3 times the\nlast take (the first take\nmust leave a stone)",
    any_move: |from, test| any_take(Kind::Multiple(3), from, test),
    best_move: |from| best_take(Kind::Multiple(3), from),
    ..STONES_1378
};

const NIM: Game = Game {
    name: "Nim",
    rule: "Take any number of\nstones from one heap",
    letters: &["a", "b", "c"],
    heaps: 3,
    start: [3, 4, 5],
    can_start: |heaps| !heaps.contains(&0),
    any_move: any_nim_move,
    best_move: |from| {
        let add = |sum: NimSum, &heap: &u8| sum.plus(heap.into());
        let sum = from.iter().fold(NimSum::EMPTY, add);
        (0..from.len()).find_map(|heap| {
            let left = sum.target(from[heap].into())? as u8;
            (left < from[heap]).then(|| with(from, heap, left))
        })
    },
    ..STONES_1378
};

const WYTHOFF: Game = Game {
    name: "Wythoff",
    rule: "Take any number from one\nheap, or the same number\nfrom both",
    letters: &["a", "b"],
    heaps: 2,
    start: [6, 8, 0],
    can_start: |[a, b, _]| a > 0 && b > 0,
    any_move: |from @ [a, b, _], test| {
        any_nim_move(from, test) || (1..=a.min(b)).any(|take| test([a - take, b - take, 0]))
    },
    best_move: |[a, b, _]| {
        let [a, b] = Wythoff::NORMAL.winning_moves([a.into(), b.into()]).next()?;
        Some([a as u8, b as u8, 0])
    },
    ..STONES_1378
};

fn any_nim_move(from: Position, test: &mut dyn FnMut(Position) -> bool) -> bool {
    (0..3).any(|heap| (1..=from[heap]).any(|take| test(with(from, heap, from[heap] - take))))
}

fn with(mut position: Position, heap: usize, stones: u8) -> Position {
    position[heap] = stones;
    position
}

/// `Iterator::any` over what the legal takes leave.
fn any_take(kind: Kind, [n, last, _]: Position, test: &mut dyn FnMut(Position) -> bool) -> bool {
    kind.rules().is_ok_and(|rules| {
        let game = laststone_play::Game::single(rules, heap(n.into(), last.into()), Player::Human);
        let mut takes = game.legal_takes(0).map(|take| take as u8);
        takes.any(|take| test([n - take, take, 0]))
    })
}

/// No solver refuses a heap as small as these.
fn best_take(kind: Kind, [n, last, _]: Position) -> Option<Position> {
    let take = kind.best_take(heap(n.into(), last.into())).ok()?? as u8;
    Some([n - take, take, 0])
}
