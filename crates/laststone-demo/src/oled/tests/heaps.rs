//! Games of several numbers: picking a move, and keeping to the screen.

extern crate std;

use super::*;
use crate::game::{BUILT_IN, Game, Position};
use std::{collections::BTreeSet, vec::Vec};

const PLAIN: Game = Game {
    name: "Your game",
    rule: "one\ntwo\nthree\nfour",
    goal: "The last move wins",
    is_misere: false,
    letters: &["a", "b", "c"],
    heaps: 3,
    start: [15; 3],
    can_start: |[a, ..]| a > 0,
    any_move: |_, _| false,
    best_move: |_| None,
};

/// Each layout at its fullest. The rules are chosen for the questions that they need.
pub(super) static OWN_GAMES: [Game; 5] = [
    // Three questions, and more ways to pick heaps than one row holds.
    Game {
        any_move: |[a, b, c], test| {
            let near = |heap: u8| heap.saturating_sub(2)..=(heap + 1).min(15);
            let sum = |heaps: Position| heaps.iter().sum::<u8>();
            let mut test = |to| sum(to) < a + b + c && test(to);
            near(a).any(|a| near(b).any(|b| near(c).any(|c| test([a, b, c]))))
        },
        ..PLAIN
    },
    Game {
        letters: &["a", "b"],
        heaps: 2,
        start: [30, 15, 0],
        can_start: |[a, b, _]| a > 1 && b + a / 2 <= 30,
        any_move: |[a, b, _], test| (1..=a / 2).any(|t| test([a - 2 * t, b + t, 0])),
        ..PLAIN
    },
    Game {
        heaps: 2,
        any_move: |[a, b, k], test| {
            (1..=a).any(|t| test([a - t, b, k]) || t <= b && test([a, b - t, k]))
        },
        ..PLAIN
    },
    Game {
        heaps: 1,
        start: [45, 20, 20],
        is_misere: true,
        any_move: |[n, k, _], test| (1..=n).any(|t| test([n - t, k, 5 * t])),
        ..PLAIN
    },
    // A lone heap that can grow, and that cannot start from every size.
    Game {
        letters: &["n"],
        heaps: 1,
        start: [89, 0, 0],
        can_start: |[n, ..]| n % 10 == 9 && n < 99,
        any_move: |[n, ..], test| {
            n > 0 && test([n / 2, 0, 0])
                || n % 4 == 1
                    && n > 1
                    && (test([n + 1, 0, 0]) || n > 20 && n < 90 && test([n + 10, 0, 0]))
        },
        ..PLAIN
    },
];

fn moves(game: &Game, from: Position) -> BTreeSet<Position> {
    let mut moves = BTreeSet::new();
    (game.any_move)(from, &mut |to| moves.insert(to) && moves.is_empty());
    moves
}

/// What each way of answering the turn's questions leaves.
fn reachable(mut round: Round) -> Vec<Position> {
    let (mut found, Phase::Choosing(dial)) = (Vec::new(), round.phase) else {
        panic!("nobody is choosing");
    };
    for _ in 0..dial.places {
        let mut confirmed = round.clone();
        confirmed.confirm();
        match round.offer() {
            Some(Offer::Take(_)) => found.push(confirmed.position),
            Some(Offer::Pick(_)) => found.extend(reachable(confirmed)),
            _ => {}
        }
        round.turn(Turn::Tap);
    }
    found
}

#[test]
fn each_legal_move_can_be_picked_in_exactly_one_way() {
    for game in OWN_GAMES.iter().chain(BUILT_IN) {
        for start in game.starts(Display::Oled, [0; 3], [99, 4, 3]).step_by(3) {
            let mut picked = reachable(Round::new(game, start, Rival::Easy, Player::Human, 0));
            picked.sort();
            assert!(picked.into_iter().eq(moves(game, start)), "{start:?}");
        }
    }
}

#[test]
fn nim_and_wythoffs_game_are_played_as_a_naive_solver_plays_them() {
    for game in &BUILT_IN[4..] {
        let most = Display::Oled.largest_start(game.heaps, game.heaps);
        let mut losses = BTreeSet::new();
        let all = (0..=most[0]).flat_map(|a| (0..=most[1]).map(move |b| (a, b)));
        for from in all.flat_map(|(a, b)| (0..=most[2]).map(move |c| [a, b, c])) {
            let winning = &moves(game, from) & &losses;
            match (game.best_move)(from) {
                Some(to) => assert!(winning.contains(&to), "{from:?}"),
                None => assert!(winning.is_empty() && losses.insert(from), "{from:?}"),
            }
        }
    }
}

#[test]
fn going_back_undoes_a_tap_then_the_heap_and_then_pauses() {
    let mut app = App::new(Display::Oled, Some(BUILT_IN[4]));
    press(&mut app, &[Confirm, Step, Confirm, Step, Step]);
    let mut left_after = |gestures: &[Gesture]| {
        press(&mut app, gestures);
        round(&app).marked().to
    };
    assert_eq!(left_after(&[]), [3, 1, 5]);
    assert_eq!(left_after(&[Back]), [3, 2, 5]);
    assert_eq!(left_after(&[Back]), [2, 4, 5]);
    press(&mut app, &[Back]);
    assert_eq!(app.menu(), Some(Menu::Pause));
}

#[test]
fn a_heap_that_cannot_start_is_asked_for_again() {
    let mut app = App::new(Display::Oled, Some(&OWN_GAMES[4]));
    press(&mut app, &[Step, Confirm, Confirm]);
    enter(&mut app, "41");
    assert!(matches!(&app.screen, Screen::Number(_, keypad) if keypad.value() == 39));
    press(&mut app, &[Confirm]);
    assert_eq!((app.menu(), app.start()), (Some(Menu::Rival), [39, 0, 0]));
}

#[test]
fn a_later_heap_shrinks_if_an_earlier_one_leaves_it_no_room() {
    let mut app = App::new(Display::Oled, Some(&OWN_GAMES[1]));
    press(&mut app, &[Step, Confirm, Confirm, Step, Confirm]);
    type_in(&mut app, &[Digit(2), Digit(9)]);
    assert_eq!(app.start(), [2, 29, 0]);
    press(&mut app, &[Back, Step, Step]);
    assert_eq!(app.start(), [4, 28, 0]);
}

#[test]
fn a_long_rule_is_shown_a_page_at_a_time() {
    let mut app = App::new(Display::Oled, Some(&OWN_GAMES[0]));
    press(&mut app, &[Step, Confirm]);
    let [first, second, third] = [0, 4_000, 4_000].map(|ms| {
        app.advance(ms, None, false);
        picture(&app, Hold::default())
    });
    assert!(first != second && first == third);
}
