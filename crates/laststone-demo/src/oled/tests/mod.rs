//! The menus and screens on the host. `cargo xtask emulate` covers the driver and whole games.

extern crate std;

mod heaps;

use super::frame::{Frame, HEIGHT, WIDTH};
use super::screens;
use crate::app::Shortcut::{Digit, Next, Previous};
use crate::app::{Advice, App, Key, Menu, Offer, Phase, Rival, Round, Screen, Shortcut, Turn};
use crate::buttons::Gesture::{self, Back, Confirm, Step};
use crate::buttons::Hold;
use crate::display::Display;
use laststone_play::Player;
use std::string::String;

fn press(app: &mut App, gestures: &[Gesture]) {
    for &gesture in gestures {
        assert!(app.advance(1, Some(gesture), false));
        // Debug builds panic on a pixel off the screen.
        picture(app, Hold::default());
    }
}

fn type_in(app: &mut App, shortcuts: &[Shortcut]) {
    for &shortcut in shortcuts {
        app.follow(shortcut);
        picture(app, Hold::default());
    }
}

fn picture(app: &App, hold: Hold) -> String {
    let mut frame = Frame::new();
    screens::draw(&mut frame, app);
    screens::draw_footer(&mut frame, app, hold);
    let is_lit = |x: usize, y: usize| frame.pages[y / 8][x] >> (y % 8) & 1 == 1;
    let row = |y| {
        (0..WIDTH as usize)
            .map(move |x| if is_lit(x, y) { '#' } else { '.' })
            .chain(['\n'])
    };
    (0..HEIGHT as usize).flat_map(row).collect()
}

/// Returns how many presses it took.
fn enter(app: &mut App, number: &str) -> usize {
    let digits = number.chars().filter_map(|digit| digit.to_digit(10));
    let mut keys = digits.map(Key::Digit).chain([Key::Ok]).peekable();
    let mut presses = 0;
    while let (Some(&key), Screen::Number(_, keypad)) = (keys.peek(), &app.screen) {
        assert!(keypad.offers(key), "{key:?} is not offered in {number}");
        keys.next_if(|_| keypad.key() == Some(key));
        press(app, &[if keypad.is_on(key) { Confirm } else { Step }]);
        presses += 1;
    }
    presses
}

/// At the first turn of a game that is set up by its places in the menus.
fn set_up(game: usize, stones: &str, rival: usize, first: usize) -> App {
    let mut app = App::new(Display::Oled, None);
    choose(&mut app, 1);
    choose(&mut app, game);
    enter(&mut app, stones);
    choose(&mut app, rival);
    if app.menu().is_some() {
        choose(&mut app, first);
    }
    app
}

fn choose(app: &mut App, place: usize) {
    press(app, &[Step; 6][..place]);
    press(app, &[Confirm]);
}

fn round(app: &App) -> &Round {
    match &app.screen {
        Screen::Round(round) => round,
        other => panic!("no game: {other:?}"),
    }
}

fn score(app: &App) -> [u32; 2] {
    [Player::Human, Player::Computer].map(|side| app.wins(side))
}

fn ask(game: usize, numbers: &[&str]) -> Advice<u64> {
    let mut app = App::new(Display::Oled, None);
    choose(&mut app, 2);
    choose(&mut app, game);
    for number in numbers {
        enter(&mut app, number);
    }
    let Screen::Answer(advice) = app.screen else {
        panic!("no answer: {:?}", app.screen)
    };
    advice
}

#[test]
fn ask_answers_known_positions_up_to_the_limits() {
    assert_eq!(ask(0, &["300"]), Advice::Lost);
    assert_eq!(ask(0, &["10,000,000"]), Advice::Take(8));
    assert_eq!(ask(1, &["0"]), Advice::Lost);
    assert_eq!(ask(1, &["8"]), Advice::Take(1));
    assert_ne!(ask(1, &["100,000"]), Advice::Lost);
    assert_eq!(ask(2, &["31", "9"]), Advice::Take(2));
    assert_eq!(ask(3, &["100,000", "100,000,000", "0"]), Advice::Take(912));
    assert_eq!(
        ask(3, &["100,000", "100,000,000", "100,000,000"]),
        Advice::Take(912)
    );
}

#[test]
fn long_numbers_take_few_presses() {
    for (number, presses) in [("9,876,543", 34), ("10,000,000", 14)] {
        let mut app = App::new(Display::Oled, None);
        press(&mut app, &[Step, Step, Confirm, Confirm]);
        assert_eq!(enter(&mut app, number), presses);
    }
}

#[test]
fn confirming_again_and_again_loses_every_game_to_the_hard_robot() {
    for game in 0..4 {
        let mut app = set_up(game, "24", 1, 0);
        while app.menu().is_none() {
            press(&mut app, &[Confirm]);
        }
        assert_eq!(score(&app), [0, 1]);
    }
}

#[test]
fn another_game_has_another_heap_that_the_person_can_win() {
    for (chosen, near) in [("2", 2..=8), ("24", 18..=30), ("99", 93..=99)] {
        for (first, starter_wins) in [true, false].into_iter().enumerate() {
            let mut app = set_up(0, chosen, 1, first);
            for _ in 0..20 {
                while app.menu().is_none() {
                    press(&mut app, &[Confirm]);
                }
                let last = round(&app).start[0];
                press(&mut app, &[Confirm]);
                let stones = round(&app).start[0];
                let advice = (app.game().best_move)([stones, 0, 0]);
                assert!(stones != last && near.contains(&stones));
                assert_eq!(advice.is_some(), starter_wins, "{stones}");
            }
        }
    }
}

#[test]
fn digits_and_arrows_choose_a_take() {
    let mut app = set_up(1, "99", 2, 0);
    let mut take_after = |pause_ms, shortcuts: &[Shortcut]| {
        app.advance(pause_ms, None, false);
        type_in(&mut app, shortcuts);
        round(&app).marked().size()
    };
    assert_eq!(take_after(0, &[Digit(2), Digit(5)]), 25);
    assert_eq!(take_after(0, &[Digit(4)]), 4);
    assert_eq!(take_after(2_000, &[Digit(9)]), 9, "49 was too slow");
    assert_eq!(take_after(0, &[Digit(7)]), 9, "7 is not a square");
    assert_eq!(take_after(0, &[Next, Next, Previous]), 16);
    assert_eq!(take_after(0, &[Digit(1), Previous]), 81);
}

#[test]
fn digits_and_arrows_ask_a_question() {
    let mut app = App::new(Display::Oled, None);
    let keys: [&[_]; 3] = [&[Previous], &[Digit(2)], &[Digit(1), Digit(8)]];
    for shortcuts in keys {
        type_in(&mut app, shortcuts);
        press(&mut app, &[Confirm]);
    }
    assert!(matches!(app.screen, Screen::Answer(Advice::Take(1))));
    type_in(&mut app, &[Previous]);
    assert!(matches!(app.screen, Screen::Answer(Advice::Lost)));
}

#[test]
fn hints_run_out() {
    for (rival, allowed) in [3, 1, 0].into_iter().enumerate() {
        let (mut app, mut hints) = (set_up(0, "99", rival, 0), 0);
        while app.menu().is_none() {
            if round(&app).offers_hint() && round(&app).offer().is_some() {
                press(&mut app, &[Step, Step, Step, Step, Confirm]);
                hints += usize::from(round(&app).hint.is_some());
            }
            press(&mut app, &[Confirm]);
        }
        assert_eq!(hints, allowed);
    }
}

#[test]
fn taps_too_many_are_undone_one_for_one() {
    let mut app = set_up(2, "99", 2, 0);
    let mut offer_after = |gestures: &[Gesture]| {
        press(&mut app, gestures);
        round(&app).marked().size()
    };
    assert_eq!(offer_after(&[Step; 12]), 13);
    assert_eq!(offer_after(&[Back]), 12);
    assert_eq!(offer_after(&[Step; 3]), 9);
    // A pause has the taps count up again.
    assert_eq!(offer_after(&[Back, Confirm, Step]), 10);
}

#[test]
fn two_players_start_by_turns_and_have_a_score_of_their_own() {
    let mut app = set_up(0, "3", 2, 0);
    for (first, after) in [(1, [1, 0]), (2, [1, 1]), (1, [2, 1])] {
        assert_eq!(round(&app).player_number(), Some(first));
        while app.menu().is_none() {
            assert!(!app.advance(60_000, None, false), "no robot moves");
            let advice = (app.game().best_move)(round(&app).position);
            type_in(
                &mut app,
                &[Digit(advice.map_or(1, |[_, take, _]| take.into()))],
            );
            press(&mut app, &[Confirm]);
        }
        assert_eq!(score(&app), after);
        press(&mut app, &[Confirm]);
    }
    press(
        &mut app,
        &[Back, Step, Confirm, Step, Confirm, Confirm, Confirm, Step],
    );
    assert_eq!((app.menu(), score(&app)), (Some(Menu::Rival), [0, 0]));
}

#[test]
fn the_robot_waits_while_a_button_is_held_or_the_game_is_paused() {
    let mut app = set_up(0, "24", 0, 1);
    assert!(!app.advance(60_000, None, true));
    press(&mut app, &[Back]);
    assert!(!app.advance(60_000, None, false));
    press(&mut app, &[Confirm]);
    assert!(app.advance(60_000, None, false));
    assert!(matches!(round(&app).phase, Phase::Taking(_)));
}

#[test]
fn any_presses_keep_to_the_screen_and_leave_a_way_home() {
    let mut noise = 1u32;
    let games = heaps::OWN_GAMES.iter().chain(crate::game::BUILT_IN);
    for own in games.map(Some).chain([None]).cycle().take(60) {
        let mut app = App::new(Display::Oled, own);
        for _ in 0..150 {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            press(
                &mut app,
                &[[Step, Step, Step, Confirm, Confirm, Confirm, Confirm, Back]
                    [(noise >> 29) as usize]],
            );
            match noise >> 20 & 31 {
                digit @ 0..10 => type_in(&mut app, &[Digit(digit)]),
                10 => type_in(&mut app, &[Next]),
                11 => type_in(&mut app, &[Previous]),
                _ => {}
            }
            assert!(!matches!(app.screen, Screen::Failed(_)));
        }
        for _ in 0..16 {
            match app.screen {
                Screen::Paused(_) if app.choice(Menu::Pause) == 0 => {
                    press(&mut app, &[Step, Confirm])
                }
                _ => press(&mut app, &[Back]),
            }
        }
        assert_eq!(app.menu(), Some(Menu::Home));
    }
}

#[test]
fn a_turn_looks_as_pictured() {
    let mut app = set_up(0, "24", 1, 0);
    press(&mut app, &[Confirm, Confirm, Confirm, Step]);
    let picture = picture(
        &app,
        Hold {
            confirms: true,
            progress: 0,
        },
    );
    assert!(
        picture == include_str!("turn.txt"),
        "turn.txt is not this:\n{picture}"
    );
}
